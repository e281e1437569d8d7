// What each form of the fighters' dialog sends, and the files that wait to be added.

import { Refusal } from "./api.js";
import { keepFiles, keptFiles } from "./drafts.js";
import { held, post, postOnce, thisFight, untilOver } from "./fight.js";
import { base64Of, valuesOf } from "./forms.js";

const byId = (id) => document.getElementById(id);
let files = keptFiles(thisFight.fight_id);
let formsSent = 0;

function setFiles(now) {
  files = now;
  keepFiles(thisFight.fight_id, files);
}

export function listFiles() {
  byId("files").textContent = files.map((file) => file.name).join(", ");
  byId("forget-files").hidden = !files.length;
}

// A file that is picked again takes its own place.
export function addFiles([...more]) {
  setFiles([...files.filter((old) => !more.some(({ name, size }) => name === old.name && size === old.size)), ...more]);
}

export function forgetFiles(which = files) {
  setFiles(files.filter((each) => !which.includes(each)));
  listFiles();
}

// The form makes way for any question that the action leads to.
async function once(action, file) {
  const sendIt = () => postOnce(formsSent, "actions", { ...held(action), file });
  if ((await sendIt()).entry) return;
  byId("fighter-dialog").close();
  await untilOver();
  await sendIt(); // a repeat changes nothing, and is refused if the action was called off
}

// What cannot be read stays in the form, and holds up none of the rest.
async function addRead(form, submitter) {
  const { text, other_side, side = other_side, count, players, ...fighter } = valuesOf(form, submitter);
  if (!side) throw new Refusal({ message: "Name the side, or press one of the others.", key: "other_side" });
  if (!text && !files.length) throw new Refusal({ message: "Paste or pick something first.", key: "text" });
  const action = { type: "add", side, count, own_sides: true, fighter: { ...fighter, asked: "asked" in submitter.dataset } };
  const [refusals, tried] = [[], files.length + Boolean(text)];
  const noting = (name) => (error) => {
    if (!(error instanceof Refusal) || error.key === "pending") throw error;
    refusals.push(name ? new Refusal({ message: `${name}: ${error.message}`, key: "file" }) : error);
  };
  if (text) await once({ ...action, text }).then(() => (form.elements.text.value = ""), noting());
  for (const file of files) {
    await base64Of(file).then((content) => once(action, content)).then(() => forgetFiles([file]), noting(file.name));
  }
  if (!refusals.length) return;
  const [message, { key }] = [refusals.map((each) => each.message).join(" "), refusals[0]];
  if (refusals.length === tried) throw new Refusal({ message, key });
  return new Refusal({ message: `${message} The rest were added.`, key });
}

async function save(form, submitter, who) {
  const { was, ...fields } = Object.fromEntries(new FormData(form, submitter));
  for (const action of (await post("form", { who, was: JSON.parse(was), fields })).actions) await once(action);
}

async function useTool(form, submitter, one) {
  const who = byId("who-form") ? [...new FormData(byId("who-form")).values()] : [one];
  for (const action of (await post("tool", { who, fields: Object.fromEntries(new FormData(form, submitter)) })).actions) await once(action);
}

// Resolves once the fight has changed, with the `refusal` of any part that was left.
export async function send(form, submitter, who) {
  const addKept = () => once({ type: "add", fighters: JSON.parse(form.elements.fighters.value) });
  const usual = "tool" in form.dataset ? useTool : () => once(valuesOf(form, submitter));
  const act = { "read-form": addRead, "fighter-form": save, "kept-form": addKept }[form.getAttribute("id")] ?? usual;
  const refusal = await act(form, submitter, who);
  formsSent += 1;
  return { refusal };
}
