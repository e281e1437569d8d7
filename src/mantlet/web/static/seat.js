// A player's page: it follows the fight, and sends their answers and turns.

import { call, newId, toast } from "./api.js";
import { here } from "./host.js";
import { queryOf, refresh, settled } from "./live.js";
import { settle } from "./presses.js";

const WATCH_MS = 12_000; // longer than the server holds a request
const SEND_MS = 8000;
const RETRY_MS = 800;
const byId = (id) => document.getElementById(id);
const shown = byId("live").dataset;
const token = here().searchParams.get("token");
const rest = () => new Promise((resolve) => setTimeout(resolve, RETRY_MS));
let watching = new AbortController();
let isSending = false;
let wasTapped = false; // until then a browser refuses to buzz

// Makes a request until it is answered, for as long as the signal is lost.
async function untilAnswered(request) {
  for (;;) {
    try {
      const answer = await request();
      byId("signal").hidden = true;
      return answer;
    } catch (error) {
      if (error.status) throw error;
      byId("signal").hidden = false;
      await rest();
    }
  }
}

const ask = (method, path, body, signal = AbortSignal.timeout(SEND_MS)) =>
  call(method, path, body, { signal, headers: { Authorization: `Bearer ${token}` } });

// A seat that was taken back gets a page that says so.
async function show() {
  const [wanted, query] = [shown.wanted, queryOf(byId("plan"))];
  query.set("token", token);
  await untilAnswered(() => refresh(query, {}, { signal: AbortSignal.timeout(SEND_MS) }));
  await settled();
  if (wanted === shown.wanted) return;
  settle();
  byId("latest")?.scrollTo(0, byId("latest").scrollHeight);
  if (!shown.wanted) return;
  byId("live").scrollIntoView();
  byId("faces")?.elements.faces.focus();
  // eslint-disable-next-line baseline/use-baseline -- a phone that cannot buzz does without
  if (wasTapped && !isSending) navigator.vibrate?.(150);
}

// The id and the revision make it safe to send again, however much later. The fight goes by its id,
// since its name may be a spoiler.
async function send(path, content) {
  if (isSending) return;
  isSending = byId("live").ariaBusy = true;
  const { id, revision } = shown;
  try {
    await settled();
    const body = { ...content(), id: newId(), revision: Number(revision) };
    await untilAnswered(() => ask("POST", `api/fights/mine/${path}?fight_id=${id}`, body));
    byId("toast").hidden = true;
  } catch (error) {
    toast(error.key === "revision" ? "Someone else was first, so what you pressed was not used." : error.message);
  } finally {
    await show();
    isSending = byId("live").ariaBusy = false;
  }
}

// A hidden tab holds no request, since a browser has only six for all its tabs.
async function nextStamp() {
  if (document.hidden) await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
  const mine = (watching = new AbortController());
  const timer = setTimeout(() => mine.abort(), WATCH_MS);
  // After a silence it asks for a reply at once, so that the notice goes as soon as it can.
  const since = byId("signal").hidden ? shown.stamp : "";
  try {
    return (await ask("GET", `api/seat?since=${since}`, null, mine.signal)).stamp;
  } catch (error) {
    if (mine.signal.reason === "anew") return null;
    throw error;
  } finally {
    clearTimeout(timer);
  }
}

async function watch() {
  for (;;) {
    const stamp = await untilAnswered(nextStamp).catch(rest);
    if (stamp !== shown.stamp) await show();
  }
}

function aimAt(name) {
  const foes = [...document.querySelectorAll("select[name=target] option")];
  const foe = foes.find((each) => each.value === name);
  if (!foe) return;
  foe.selected = true;
  show();
}

document.addEventListener("click", ({ target }) => {
  wasTapped = true;
  aimAt(target.closest("#order li")?.dataset.name);
  const button = target.closest("#now button");
  const { answer, action } = button?.dataset ?? {};
  if (answer !== undefined) send("answer", () => ({ answer: answer || null }));
  // The plan may be redrawn before it is sent, if a field has only just changed.
  if (action) send("actions", () => ({ action: JSON.parse((byId(button.id) ?? button).dataset.action) }));
});
document.addEventListener("submit", (event) => {
  event.preventDefault();
  const answer = event.target.elements.faces?.valueAsNumber;
  if (event.target.id === "faces") send("answer", () => ({ answer }));
});
document.addEventListener("input", ({ target }) => {
  if (target.name === "own_dice") untilAnswered(() => ask("POST", "api/seat", { own_dice: target.value === "true" })).catch(show);
  else if (target.form?.id === "plan") show();
});

// A request that was made before the phone slept may never be answered.
const watchAnew = () => watching.abort("anew");
document.addEventListener("visibilitychange", watchAnew);
addEventListener("online", watchAnew);
watch();
