// The Table view: taps become actions, and the server says what they did.

import { bringUp, onResponse } from "./asking.js";
import { catchUp, change, complain, held, isHolding, plan, seenRevision, show, showQuestion } from "./fight.js";
import { open } from "./fighters.js";
import { settled } from "./live.js";

const POLL_MS = 2000;
const POLL_WHILE_HOLDING_MS = 700;
const DOUBLE_TAP_MS = 400;
const OF_ONE_WEAPON = ["damage", "kind", "save_as", "cause", "exploits", "counts_as"];
const byId = (id) => document.getElementById(id);
const plans = new Map();
let busy = false;
let lastTap = -Infinity;

// An action that is `aside` takes no turn, and so leaves the plan and the view as they are.
async function play(work, { undoing = false, aside = false } = {}) {
  if (busy) return;
  busy = true;
  byId("live").ariaBusy = "true";
  const revision = seenRevision(); // before any redrawing that is under way
  try {
    await settled();
    const planned = plan();
    if (!(await work(revision))?.entry || aside) return await show(planned);
    plans.set(planned.get("turn"), planned);
    await show("");
    // An undo comes back to a turn, and so to the plan that was made for it.
    const earlier = undoing && plans.get(byId("plan")?.elements.turn.value);
    if (earlier) await show(earlier);
    // A box that was ticked for the first half of an attack stays ticked for the second.
    const box = document.querySelector("#goes-on input:not(:checked)");
    if (box && !undoing && planned.has(box.name)) box.click();
    // On no button, so a second Enter starts no attack. The link is there once the fight is over.
    (document.querySelector("a#go") ?? byId("latest")).focus({ preventScroll: true });
    if (matchMedia("(max-width: 700px)").matches) byId("latest").scrollIntoView();
  } catch (error) {
    await complain(error);
  } finally {
    [busy, lastTap] = [false, performance.now()];
    byId("live").ariaBusy = "false";
  }
}

function press(revision, id) {
  const action = byId(id)?.dataset.action;
  return action && change(revision, "actions", held(JSON.parse(action)));
}

onResponse((path, body) => play((revision) => change(revision, path, body)));

document.addEventListener("click", (event) => {
  const button = event.target.closest("#live button");
  const { action, step, query, edit } = button?.dataset ?? {};
  // A double tap would otherwise land on the next fighter's button.
  if (event.detail > 1 && event.timeStamp - lastTap < DOUBLE_TAP_MS) return;
  const { on } = event.target.dataset;
  if (on) [...document.getElementsByName("on")].find((chip) => chip.value === on)?.click();
  if (action) play((revision) => press(revision, button.id), { aside: "aside" in button.dataset });
  if (step) play((revision) => change(revision, step), { undoing: step === "undo" });
  if (query) show(query).catch(complain);
  if (button?.id === "resume") bringUp();
  if (edit !== undefined) open(edit).catch(complain);
  for (const menu of document.querySelectorAll(".menu[open]")) menu.open = menu.contains(event.target);
});

byId("live").addEventListener("input", ({ target }) => {
  if (target.id === "target-pick") {
    for (const card of document.getElementsByName("target")) card.checked = card.value === target.value;
  }
  if (target.name === "weapon") {
    for (const field of target.form.elements) if (OF_ONE_WEAPON.includes(field.name)) field.value = "";
  }
  if (target.id !== "real-dice") show().catch(complain);
});
byId("live").addEventListener("submit", (event) => event.preventDefault());

document.addEventListener("keydown", (event) => {
  const elsewhere = event.target.matches("input:not([type]), select, textarea") || document.querySelector("dialog[open]");
  if (elsewhere || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  const button = byId("live").querySelector(`[aria-keyshortcuts="${CSS.escape(event.key)}"]`);
  if (button) event.preventDefault();
  button?.click();
});

// The command line, or another screen, may have acted.
async function poll() {
  if (!busy && !document.hidden) await catchUp().catch(complain);
}

function keepPolling() {
  setTimeout(() => poll().finally(keepPolling), isHolding() ? POLL_WHILE_HOLDING_MS : POLL_MS);
}

keepPolling();
showQuestion();
