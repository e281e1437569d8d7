// What was typed or picked and not yet sent, kept through a reload.

import { base64Of, reveal } from "./forms.js";
import { inTab } from "./host.js";

const fieldsOf = (form) => [...form.querySelectorAll("[name]:is(input:not([type=file], [type=hidden]), select, textarea)")];
const held = (field) => (field.type === "checkbox" ? "checked" : "value");

function asItCame(field) {
  if (field.options) return ([...field.options].find((each) => each.defaultSelected) ?? field.options[0])?.value ?? "";
  return field.type === "checkbox" ? field.defaultChecked : field.defaultValue;
}

// Only the fields that were touched, so that a draft never brings back an old value of another.
export function typedIn(form) {
  const touched = fieldsOf(form).filter((field) => field[held(field)] !== asItCame(field));
  return Object.fromEntries(touched.map((field) => [field.name, field[held(field)]]));
}

export const isTouched = (form) => Object.keys(typedIn(form)).length > 0;

export function fillIn(form, typed = {}) {
  for (const field of fieldsOf(form).filter(({ name }) => name in typed)) {
    if (field.options && ![...field.options].some(({ value }) => value === typed[field.name])) continue;
    field[held(field)] = typed[field.name];
    reveal(field);
  }
}

export async function keepFiles(key, files) {
  const kept = [...files].map(async (file) => [file.name, await base64Of(file).catch(() => "")]);
  inTab.set(`${key} files`, JSON.stringify(await Promise.all(kept)));
}

export function keptFiles(key) {
  const bytesOf = (content) => Uint8Array.from(atob(content), (each) => each.charCodeAt(0));
  return (JSON.parse(inTab.get(`${key} files`)) ?? []).map(([name, content]) => new File([bytesOf(content)], name));
}

export function pick(picker, files) {
  const all = new DataTransfer();
  for (const file of files) all.items.add(file);
  picker.files = all.files;
}

// Keeps a whole form, with its `file` field. Returns a function that forgets it.
export function keepDraft(key, form) {
  const { file } = form.elements;
  fillIn(form, JSON.parse(inTab.get(key)) ?? {});
  pick(file, keptFiles(key));
  if (file.files.length) reveal(file);
  form.addEventListener("input", ({ target }) => {
    if (target === file) keepFiles(key, file.files);
    else inTab.set(key, JSON.stringify(typedIn(form)));
  });
  return () => [key, `${key} files`].forEach((each) => inTab.set(each, null));
}
