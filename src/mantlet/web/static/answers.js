// The Lab's answer: running it, keeping it, showing it, and taking it away.

import { Refusal, call, copy, toast } from "./api.js";
import { showRefusal } from "./forms.js";
import { here, host, inBrowser } from "./host.js";
import { remember } from "./live.js";

const POLL_MS = { first: 40, most: 400 };
const MOST_KEPT = 1_000_000; // characters, of the five million or so that a browser allows
const byId = (id) => document.getElementById(id);
const status = (text, className = "") => Object.assign(byId("lab-status"), { textContent: text, className });
const questionNow = () => byId("live").dataset.question;
let running;
let shown;

// The latest answers, the newest first. Each is found by its question's key.
const keptAnswers = () => JSON.parse(inBrowser.get("lab answers")) ?? [];

function keep(newest) {
  let size = 0;
  const all = [newest, ...keptAnswers().filter(({ key }) => key !== newest.key)];
  inBrowser.set("lab answers", JSON.stringify(all.filter((each) => (size += JSON.stringify(each).length) < MOST_KEPT)));
}

function showProgress({ done, total, verdict, rows = [] }) {
  if (total) Object.assign(byId("working").querySelector("progress"), { max: total, value: done });
  if (verdict && !byId("answer").hasChildNodes()) byId("answer").innerHTML = verdict;
  for (const { title, wins } of rows.slice(byId("so-far").rows.length)) {
    const row = byId("so-far").insertRow();
    row.insertCell().textContent = title;
    Object.assign(row.insertCell(), { textContent: wins, className: "number" });
  }
}

function without(name) {
  const url = here();
  url.searchParams.delete(name);
  return url.href;
}

// The job goes on without this page, which finds it again by asking the same question.
async function workOut(mine, query) {
  byId("so-far").replaceChildren();
  byId("working").querySelector("progress").removeAttribute("value");
  byId("working").hidden = false;
  status("Playing the fights…");
  mine.job = call("POST", "api/lab/ask", { query }).then(({ id }) => `api/lab/${id}`);
  for (let wait = POLL_MS.first; running === mine; wait = Math.min(wait * 1.1, POLL_MS.most)) {
    const job = await call("GET", await mine.job);
    if (job.state === "done") return { html: job.html, texts: job.texts };
    if (job.state === "failed") throw new Refusal({ message: job.fact ?? job.error, key: job.key });
    if (job.state === "cancelled") throw new Refusal({ message: mine.isCancelled ? "Cancelled." : "Stopped for a newer question from another tab or screen. Press Ask again." });
    if (running === mine) showProgress(job);
    await new Promise((resume) => setTimeout(resume, wait));
  }
}

const cancel = (run) => run?.job?.then((job) => call("DELETE", job)).catch(() => {});

export async function answer() {
  const [key, query, link] = [questionNow(), here().search.slice(1), host.shared(new URL(`?${byId("live").dataset.link}`, here()).href)];
  if (running?.key === key) return;
  const [before, mine, kept] = [running, (running = { key }), keptAnswers().find((each) => each.key === key)];
  shown = undefined;
  byId("answer").replaceChildren();
  const { top } = byId("reply").getBoundingClientRect();
  if (top < 0 || top > innerHeight / 2) byId("reply").scrollIntoView();
  const scrolledTo = scrollY;
  try {
    if (kept) cancel(before); // otherwise asking ends it
    const found = kept ?? { key, ...(await workOut(mine, query)) };
    if (running !== mine) return;
    keep(found);
    shown = { key, texts: { ...found.texts, link } };
    byId("answer").innerHTML = found.html;
    byId("answer").dataset.query = query;
    // Until now the page may have been too short to bring the answer to the top.
    if (scrolledTo && scrollY === scrolledTo) byId("reply").scrollIntoView();
    noteChange();
  } catch (error) {
    if (running === mine) refused(error);
  }
  if (running !== mine) return;
  running = undefined;
  byId("working").hidden = true;
}

function refused(error) {
  const form = byId("lab-form");
  const isOfAField = error.key === "gain" && running.key === questionNow();
  if (isOfAField) showRefusal(form, error);
  status(isOfAField ? "" : error.message, "error");
}

// Says whether the answer is still to the question that the form holds.
export function noteChange() {
  const { key } = shown ?? running ?? {};
  if (!key) return byId("lab-status").className === "error" && status("Press Ask.");
  if (key === questionNow()) status(shown ? "" : "Playing the fights…");
  else status("The question has changed since this was asked. Press Ask again.", "warning");
}

function save(suffix) {
  const href = URL.createObjectURL(new Blob([shown.texts[suffix]]));
  Object.assign(document.createElement("a"), { href, download: `mantlet answer.${suffix}` }).click();
}

byId("cancel").addEventListener("click", () => {
  running.isCancelled = true;
  cancel(running);
  host.stayAt(without("run")); // or coming back would ask again
  remember("lab");
});
byId("answer").addEventListener("click", ({ target: { dataset } }) => {
  if (dataset.file) save(dataset.file);
  if (!dataset.copy) return;
  copy(shown.texts[dataset.copy]).then(
    () => toast("Copied. Paste it into a forum or a chat."),
    () => toast("The browser would not let this page copy. Save it as Markdown."),
  );
});
