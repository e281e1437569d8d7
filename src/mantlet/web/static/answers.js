// The Lab's answer: running it, showing it, and taking it away.

import { call, copy, toast } from "./api.js";
import { here, host } from "./host.js";
import { remember } from "./live.js";

const POLL_MS = 250;
const byId = (id) => document.getElementById(id);
const status = (text, className = "") => Object.assign(byId("lab-status"), { textContent: text, className });
let running;
let texts;

function showProgress({ done, total, rows = [] }) {
  if (total) Object.assign(byId("working").querySelector("progress"), { max: total, value: done });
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

const cancel = (job) => job && call("DELETE", job).catch(() => {});

// The job goes on without this page, which finds it again by asking the same question.
export async function answer() {
  const [before, mine] = [running?.job, (running = {})];
  const link = host.shared(without("fight"));
  byId("answer").replaceChildren();
  byId("so-far").replaceChildren();
  byId("working").querySelector("progress").removeAttribute("value");
  byId("working").hidden = false;
  status("Playing the fights…");
  if (byId("result").getBoundingClientRect().top > innerHeight / 2) byId("result").scrollIntoView();
  const scrolledTo = scrollY;
  try {
    await cancel(before);
    mine.job = `api/lab/${(await call("POST", "api/lab/ask", { query: here().search.slice(1) })).id}`;
    let job;
    while ((job = await call("GET", mine.job)).state === "running" && running === mine) {
      showProgress(job);
      await new Promise((resume) => setTimeout(resume, POLL_MS));
    }
    if (running !== mine) return;
    if (job.state !== "done") throw new Error(job.problem ?? job.error ?? "Cancelled.");
    [byId("answer").innerHTML, texts] = [job.html, { ...job.texts, link }];
    // Until now the page may have been too short to bring the answer to the top.
    if (scrolledTo && scrollY === scrolledTo) byId("result").scrollIntoView();
    if (here().searchParams.has("run")) status("");
    else outdated();
  } catch (error) {
    if (running === mine) status(error.problem ?? error.message, "error");
  }
  if (running === mine) byId("working").hidden = true;
}

export function outdated() {
  if (byId("answer").hasChildNodes()) status("The question has changed since this answer. Press Ask again.", "warning");
}

function save(suffix) {
  const href = URL.createObjectURL(new Blob([texts[suffix]]));
  Object.assign(document.createElement("a"), { href, download: `mantlet answer.${suffix}` }).click();
}

byId("cancel").addEventListener("click", () => {
  cancel(running.job);
  host.stayAt(without("run")); // or coming back would ask again
  remember("lab");
});
byId("answer").addEventListener("click", ({ target: { dataset } }) => {
  if (dataset.file) save(dataset.file);
  if (!dataset.copy) return;
  copy(texts[dataset.copy]).then(
    () => toast("Copied. Paste it into a forum or a chat."),
    () => toast("The browser would not let this page copy. Save it as Markdown."),
  );
});
