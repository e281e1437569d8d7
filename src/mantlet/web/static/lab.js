// The Lab view: its form and its fighters, all of which its address holds.

import { answer, noteChange } from "./answers.js";
import { Refusal, call, toast, warmUpTheLab } from "./api.js";
import { pick } from "./drafts.js";
import { attempt, base64Of, markRefusal, onFilesDropped, showRefusal } from "./forms.js";
import { here, host, inTab } from "./host.js";
import { queryOf, refresh, remember, settled } from "./live.js";
import { settle } from "./presses.js";
import { typeIn, typedFighters } from "./typed-fighter.js";

const byId = (id) => document.getElementById(id);
const [live, form, pasted, undo] = ["live", "lab-form", "paste-form", "undo"].map(byId);
const complain = (error) => toast(error.message);
const PAUSE_MS = 500;
const before = JSON.parse(inTab.get("lab undo")) ?? [];
let edits = Promise.resolve();
let lastNumber;
let pause;
const editing = () => edits.then(settled);
const asked = () => String(queryOf(form));

async function show(query) {
  await refresh(query);
  remember("lab");
  noteChange();
}

function keepForUndo(...queries) {
  lastNumber = undefined;
  before.splice(0, before.push(...queries) - 10);
  inTab.set("lab undo", JSON.stringify(before));
  undo.disabled = !before.length;
}

// Each change to the question starts from the one before, however quickly it follows.
function inTurn(work) {
  const made = editing().then(work);
  edits = made.catch(() => {});
  return made;
}

function choose(field) {
  const { name } = field;
  const [values, asks] = [queryOf(form).getAll(name), field.selectedOptions?.[0].dataset.asks];
  return inTurn(() => {
    const query = queryOf(form);
    query.delete(name);
    for (const value of values) query.append(name, value);
    if (asks && !asks.includes(query.get("ask"))) query.delete("ask");
    if (name === "ask" && live.dataset.home) query.set("system", live.dataset.home); // where the user's fighters are
    return show(query);
  });
}

// Nothing changes unless all of these changes can be made.
function edit(...changes) {
  return inTurn(async () => {
    const start = asked();
    let query = start;
    for (const { from, ...change } of changes) {
      ({ query } = await call("POST", "api/lab/cast", { query, ...change }).catch((error) => {
        throw from ? new Refusal({ message: `${from}: ${error.message}`, key: "file" }) : error;
      }));
    }
    const { side, name, numbers } = changes[0];
    const number = numbers && JSON.stringify([side, name, ...Object.keys(numbers)]);
    if (!number || number !== lastNumber) keepForUndo(start); // one number is one edit, however slowly it is typed
    lastNumber = number;
    await show(query);
  });
}

// A number that was refused is the last edit, though the question never held it.
async function takeBack() {
  await show(live.querySelector("[data-number][aria-invalid]") ? asked() : before.pop());
  keepForUndo();
}

function setNumber(field) {
  const { side, name, number } = field.dataset;
  clearTimeout(pause);
  if (field.value === field.defaultValue && !field.ariaInvalid) return;
  edit({ side, name, numbers: { [number]: field.value } }).catch((error) => markRefusal(live, error, field));
}

async function paste(side) {
  const { text, file } = pasted.elements;
  if (!text.value.trim() && !file.files.length) throw new Refusal({ message: "Paste or pick something first.", key: "text" });
  const read = (each) =>
    base64Of(each).then(
      (content) => ({ side, file: content, from: each.name }),
      (error) => Promise.reject(new Refusal({ message: `${each.name}: ${error.message}`, key: "file" })),
    );
  const sent = { text: text.value, files: [...file.files] };
  await edit(...(sent.text.trim() ? [{ side, text: sent.text }] : []), ...(await Promise.all(sent.files.map(read))));
  // Whatever was put there meanwhile stays.
  if (file.files[0] === sent.files[0]) file.value = "";
  if (text.value === sent.text) text.value = "";
  inTab.set("lab paste", text.value);
}

function clearPaste() {
  pasted.reset();
  inTab.set("lab paste", null);
}

// Nothing is asked while the form shows something that the question would not hold.
async function ask({ isLinked } = {}) {
  await editing();
  const { text, file } = pasted.elements;
  if (!isLinked && (text.value.trim() || file.value)) {
    return showRefusal(pasted, new Refusal({ message: "These are not in the question yet. Put them on a side, or clear them." }), text.value.trim() ? text : file);
  }
  const fault = [...form.parentElement.querySelectorAll("[aria-invalid], .error:not(:empty)")].find((each) => !pasted.contains(each));
  if (fault) {
    fault.closest("details")?.setAttribute("open", "");
    fault.scrollIntoView({ block: "center" });
    return fault.focus();
  }
  lastNumber = undefined; // Undo comes back to a number that was asked about
  host.stayAt(`?${asked()}&run=1`);
  remember("lab");
  answer();
}

live.addEventListener("input", ({ target }) => {
  if (target.form === form) choose(target).catch(complain);
  if (target.dataset.number) {
    clearTimeout(pause);
    if (Number(target.value) > 0) pause = setTimeout(() => setNumber(target), PAUSE_MS); // so that a reload keeps it
  }
  if (target === pasted.elements.text) inTab.set("lab paste", target.value);
  if (target.id !== "source") return;
  keepForUndo(asked());
  host.go(`?${asked()}&${new URLSearchParams({ source: target.value })}`);
});
live.addEventListener("change", ({ target }) => target.dataset.number && setNumber(target));
live.addEventListener("click", (event) => {
  const { side, name, rule } = event.target.dataset;
  const work = {
    type: () => editing().then(() => typeIn(side, name)),
    remove: () => edit({ side, name, remove: true }),
    first: () => edit({ side, name, first: true }),
    forget: () => edit({ forget_rule: rule }),
    clear: () => attempt(pasted, clearPaste),
    undo: () => inTurn(takeBack),
  }[event.target.dataset.do];
  work?.().then(() => settle(), complain);
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  ask();
});
pasted.addEventListener("submit", (event) => {
  event.preventDefault();
  attempt(pasted, () => paste(event.submitter.value));
});
byId("answer").addEventListener("click", async ({ target }) => {
  if (!("survey" in target.dataset)) return;
  const query = new URLSearchParams(byId("answer").dataset.query);
  query.set(query.get("ask") === "worth" ? "worth" : "about", "all");
  query.delete("run");
  await show(query).then(ask, complain);
});

// A drop on a side joins it. Anywhere else, the side is asked for.
onFilesDropped((files, target) => {
  pick(pasted.elements.file, [...pasted.elements.file.files, ...files]);
  const side = target.closest?.(".side")?.dataset.side;
  if (side) return attempt(pasted, () => paste(side));
  pasted.scrollIntoView({ block: "center" });
  toast("Now say whose side they are on.");
});

keepForUndo();
pasted.elements.text.value = inTab.get("lab paste") ?? "";
if (remember("lab")) {
  typedFighters(asked, edit).catch(complain);
  if (here().searchParams.has("run")) ask({ isLinked: true });
  else for (const kind of ["input", "pointerdown"]) document.addEventListener(kind, warmUpTheLab, { once: true });
}
