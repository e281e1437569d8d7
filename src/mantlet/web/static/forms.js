// Forms as JSON, with each refusal beside the field at fault.

import { Refusal } from "./api.js";
import { settle } from "./presses.js";

// A form's fields by name. Empty ones are left out.
export function valuesOf(form, submitter) {
  const filled = ([, value]) => typeof value === "string" && value !== "";
  return Object.fromEntries([...new FormData(form, submitter)].filter(filled));
}

export function base64Of(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => {
      const content = reader.result.split(",")[1];
      if (content) resolve(content);
      else reject(new Refusal({ message: "It is empty.", key: "file" }));
    };
    reader.onerror = () => reject(new Refusal({ message: "It cannot be read.", key: "file" }));
    reader.readAsDataURL(file);
  });
}

// Hands over any files that are dropped on the page, with the element that they fell on.
export function onFilesDropped(take) {
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => {
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    take(event.dataTransfer.files, event.target);
  });
}

function fieldAtFault(form, key) {
  const shown = [...form.querySelectorAll("input:not([type=hidden]), select, textarea")];
  return shown.find(({ name }) => `.${key}.`.includes(`.${name}.`) && (key === name || !form.elements[key]));
}

// Puts a refusal by its field, or with none under the form. The focus stays where it is.
export function markRefusal(form, refusal, field) {
  const note = Object.assign(document.createElement("span"), { className: "error", role: "alert" });
  note.textContent = refusal.message;
  field?.closest("label")?.querySelector(".error")?.remove();
  (field?.closest("label") ?? form).append(note);
  field?.setAttribute("aria-invalid", "true");
  return note;
}

// Opens the sections that hide it.
export function reveal(field) {
  for (let part = field; (part = part.parentElement.closest("details")); ) part.open = true;
}

// Marks a refusal, and takes the user there. The field is by default the one that the refusal names.
export function showRefusal(form, refusal, field = refusal.key ? fieldAtFault(form, refusal.key) : null) {
  const note = markRefusal(form, refusal, field);
  reveal(field ?? note);
  field?.focus();
  note.scrollIntoView({ block: "nearest" });
  settle();
}

// Runs `work` once at a time for a form. What was typed stays if it is refused.
export async function attempt(form, work) {
  if (form.ariaBusy === "true") return;
  form.ariaBusy = "true";
  form.querySelectorAll(".error").forEach((note) => note.remove());
  form.querySelectorAll("[aria-invalid]").forEach((field) => field.removeAttribute("aria-invalid"));
  try {
    await work();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    showRefusal(form, error);
  } finally {
    form.ariaBusy = "false";
  }
}

export function onSubmit(form, work) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    attempt(form, () => work(valuesOf(form, event.submitter)));
  });
}

// When a fighter's form changes scale, a number that was not typed is turned round to mean the same.
export function turnWithScale({ name, form }) {
  const scaled = { "ac.runs": "[name=ac]", to_hit: "[name$='.bonus']" }[name];
  for (const field of scaled ? form.querySelectorAll(scaled) : []) {
    if (field.value !== (field.dataset.turned ?? field.defaultValue)) continue;
    const parts = field.value.split("/").filter(Boolean);
    field.value = field.dataset.turned = parts.map((part) => form.querySelector("#pivot").value - part).join("/");
  }
}
