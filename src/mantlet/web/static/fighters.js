// Adding and editing fighters, and acting on several at once.

import { Refusal, load, toast } from "./api.js";
import { complain, held, post, postOnce, show, thisFight, untilOver } from "./fight.js";
import { attempt, base64Of, fillIn, turnWithScale, typedIn, valuesOf } from "./forms.js";
import { here, inTab } from "./host.js";

const byId = (id) => document.getElementById(id);
const dialog = byId("fighter-dialog");
const draft = `draft ${thisFight.fight_id}`;
let files = [];
let formsSent = 0;

// The form makes way for any question that the action leads to.
async function once(action, file) {
  const send = () => postOnce(formsSent, "actions", { ...held(action), file });
  if ((await send()).entry) return;
  dialog.close();
  await untilOver();
  await send(); // a repeat changes nothing, and is refused if the action was called off
}

const idOf = (form) => form.getAttribute("id"); // a field called `id` hides the property
const forms = () => [...dialog.querySelectorAll("form")].map((form, index) => [idOf(form) ?? index, form]);

function keepDraft() {
  const typed = Object.fromEntries(forms().map(([key, form]) => [key, typedIn(form)]));
  inTab.set(draft, JSON.stringify({ who: dialog.dataset.who, open: dialog.open, typed }));
}

// A form that has no draft stays as it came. An empty draft would untick its boxes.
function restore({ typed }) {
  for (const [key, form] of forms().filter(([key]) => key in typed)) fillIn(form, typed[key]);
}

function listFiles() {
  byId("files").textContent = files.map((file) => file.name).join(", ");
  byId("forget-files").hidden = !files.length;
}

// `who` is an id such as #3, or `several`, `rest` or `ranks` for the forms that act on any.
// Without it this is the form for newcomers, which keeps what was typed.
export async function open(who = "") {
  if (dialog.querySelector("[aria-busy=true]")) return toast("The last form is still waiting for an answer.");
  const response = await load(`${here().pathname}/fighter?${new URLSearchParams({ who, ...thisFight })}`);
  if (!response.ok) return show().then(() => toast("That fighter has left the fight."));
  const kept = JSON.parse(inTab.get(draft));
  dialog.innerHTML = await response.text();
  dialog.dataset.who = who;
  if (kept?.who === who && (!who || kept.open)) restore(kept);
  if (!who) listFiles();
  if (!dialog.open) dialog.showModal();
}

async function addRead(form, submitter) {
  const { text, other_side, side = other_side, count, ...fighter } = valuesOf(form, submitter);
  if (!side) throw new Refusal({ message: "Name the side, or press one of the others.", key: "other_side" });
  if (!text && !files.length) throw new Refusal({ message: "Paste or pick something first.", key: "text" });
  const action = { type: "add", side, count, fighter: { ...fighter, asked: "asked" in submitter.dataset } };
  if (text) await once({ ...action, text });
  form.elements.text.value = "";
  for (const file of [...files]) {
    await base64Of(file).then((content) => once(action, content)).catch(async (error) => {
      await show();
      throw new Refusal({ message: `${file.name}: ${error.problem}`, key: "file" });
    });
    files.shift();
    listFiles();
  }
}

async function save(form, submitter) {
  const { was, ...fields } = Object.fromEntries(new FormData(form, submitter));
  const body = { who: dialog.dataset.who, was: JSON.parse(was), fields };
  for (const action of (await post("form", body)).actions) await once(action);
}

async function useTool(form, submitter) {
  const ticked = byId("who-form");
  const who = ticked ? [...new FormData(ticked).values()] : [dialog.dataset.who];
  for (const action of (await post("tool", { who, fields: Object.fromEntries(new FormData(form, submitter)) })).actions) await once(action);
}

dialog.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  const addKept = () => once({ type: "add", fighters: JSON.parse(form.elements.fighters.value) });
  const usual = "tool" in form.dataset ? useTool : () => once(valuesOf(form, submitter));
  const act = { "read-form": addRead, "fighter-form": save, "kept-form": addKept }[idOf(form)] ?? usual;
  event.preventDefault();
  if (idOf(form) === "who-form") return;
  attempt(form, async () => {
    await act(form, submitter).catch((error) => {
      if (!dialog.open) dialog.showModal();
      throw error;
    });
    formsSent += 1;
    if (idOf(form) === "read-form") form.reset();
    else dialog.replaceChildren(); // so that no draft of it is kept
    dialog.close();
    keepDraft();
    await show().catch(complain);
  });
});

dialog.addEventListener("input", ({ target }) => {
  turnWithScale(target);
  if (target.type !== "file") return keepDraft();
  files.push(...target.files);
  target.value = "";
  listFiles();
});
dialog.addEventListener("click", ({ target }) => {
  if ("close" in target.dataset) dialog.close();
  if (target.id !== "forget-files") return;
  files = [];
  listFiles();
});
dialog.addEventListener("close", keepDraft);

document.addEventListener("dragover", (event) => event.preventDefault());
document.addEventListener("drop", (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  files.push(...event.dataTransfer.files);
  open().catch((error) => toast(error.message));
});

const left = JSON.parse(inTab.get(draft));
if (left?.open) open(left.who);
