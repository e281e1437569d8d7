// The dialog that adds and edits fighters, and acts on several at once.

import { load, toast } from "./api.js";
import { showDice } from "./dice.js";
import { fillIn, isTouched, typedIn } from "./drafts.js";
import { complain, show, thisFight } from "./fight.js";
import { addFiles, forgetFiles, listFiles, send } from "./fighter-forms.js";
import { attempt, onFilesDropped, showRefusal, turnWithScale } from "./forms.js";
import { here, inTab } from "./host.js";
import { settle } from "./presses.js";

const byId = (id) => document.getElementById(id);
const dialog = byId("fighter-dialog");
const key = `drafts of ${thisFight.fight_id}`;
const kept = JSON.parse(inTab.get(key)) ?? { drafts: {} }; // by whom the dialog is about, and then by form
const store = () => inTab.set(key, JSON.stringify(kept));
const idOf = (form) => form.getAttribute("id"); // a field called `id` hides the property
const forms = () => [...dialog.querySelectorAll("form")];
const unsent = () => forms().filter((form) => idOf(form) !== "who-form" && isTouched(form));

function keepDraft() {
  const draft = Object.fromEntries(forms().filter(isTouched).map((form) => [idOf(form), typedIn(form)]));
  kept.drafts[dialog.dataset.who] = unsent().length || dialog.open ? draft : {};
  store();
}

function putBack(draft) {
  for (const form of forms()) fillIn(form, draft[idOf(form)]);
  byId("set-aside").hidden = true;
  keepDraft();
}

// `who` is an id such as #3, or `several`, `rest` or `ranks` for the forms that act on any. Without
// it this is the form for newcomers. Changes that were left in any other are only offered back,
// since closing may have been a change of mind.
export async function open(who = "", { goesOn = !who } = {}) {
  if (dialog.querySelector("[aria-busy=true]")) return toast("The last form is still waiting for an answer.");
  const response = await load(`${here().pathname}/fighter?${new URLSearchParams({ who, ...thisFight })}`);
  if (!response.ok) return show().then(() => toast("That fighter has left the fight."));
  const draft = kept.drafts[who] ?? {};
  dialog.innerHTML = await response.text();
  dialog.dataset.who = kept.open = who;
  store();
  if (!dialog.open) dialog.showModal();
  dialog.querySelector("h2").focus(); // on no button, so that Enter decides nothing
  byId("set-aside").hidden = !Object.keys(draft).length;
  byId("put-back").onclick = () => putBack(draft);
  if (goesOn) putBack(draft);
  if (!who) listFiles();
  showDice();
  settle();
}

// Save sends every form that was touched. Any other button sends its own, and the rest stay open.
async function submit(form, submitter, savesAll = idOf(form) === "fighter-form") {
  const { who } = dialog.dataset;
  let sent;
  await attempt(form, async () => {
    sent = await send(form, submitter, who).catch((error) => {
      if (!dialog.open) dialog.showModal();
      throw error;
    });
  });
  if (!sent) return;
  if (!sent.refusal) form.reset();
  dialog.close();
  keepDraft();
  const goesOn = sent.refusal || (who && unsent().length && idOf(form) !== "remove-action");
  dialog.replaceChildren();
  await show();
  settle();
  if (!goesOn) return;
  await open(who, { goesOn });
  if (sent.refusal) return showRefusal(byId(idOf(form)), sent.refusal);
  const [next] = unsent();
  if (next && savesAll) await submit(next, null, true);
  else if (next) byId("unsent").hidden = false;
}

dialog.addEventListener("submit", (event) => {
  event.preventDefault();
  if (idOf(event.target) !== "who-form") submit(event.target, event.submitter).catch(complain);
});
dialog.addEventListener("input", ({ target }) => {
  turnWithScale(target);
  if (target.type !== "file") return keepDraft();
  addFiles(target.files);
  target.value = "";
  listFiles();
});
dialog.addEventListener("click", ({ target }) => {
  if ("close" in target.dataset) dialog.close();
  if (target.id === "forget-files") forgetFiles();
});
dialog.addEventListener("close", () => {
  if (!dialog.open) delete kept.open;
  store();
});

document.addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || !dialog.open || !dialog.dataset.who || !unsent().length) return;
  event.preventDefault();
  byId("unsent").hidden = false;
});

onFilesDropped((files) => {
  addFiles(files);
  open().catch(complain);
});

if ("open" in kept) open(kept.open, { goesOn: true }).catch(complain);
