// The Lab's form for one fighter. What is typed there is kept until it is saved.

import { Refusal, load } from "./api.js";
import { fillIn, typedIn } from "./drafts.js";
import { attempt, turnWithScale } from "./forms.js";
import { inTab } from "./host.js";

const dialog = document.getElementById("fighter-dialog");
const kept = JSON.parse(inTab.get("lab drafts")) ?? { drafts: {} };
const store = () => inTab.set("lab drafts", JSON.stringify(kept));
let queryNow;
let typing;

export async function typeIn(side, name) {
  const response = await load(`lab/fighter?${queryNow()}&${new URLSearchParams({ side, name: name ?? "" })}`);
  if (!response.ok) throw new Refusal({ message: "That fighter cannot be shown in this game." });
  if (dialog.open) return;
  dialog.innerHTML = await response.text();
  const form = dialog.querySelector("form");
  const was = name ? Object.fromEntries(new FormData(form)) : {};
  typing = { side, name, was, key: JSON.stringify([form.dataset.game, side, name, was]) };
  fillIn(form, kept.drafts[typing.key]);
  kept.open = { side, name };
  store();
  dialog.showModal();
}

// `edit` makes a change to the fighters of the question that `query` gives.
export async function typedFighters(query, edit) {
  queryNow = query;
  dialog.addEventListener("submit", (event) => {
    event.preventDefault();
    const { key, ...place } = typing;
    attempt(event.target, async () => {
      await edit({ ...place, fields: Object.fromEntries(new FormData(event.target)) });
      delete kept.drafts[key];
      dialog.close();
    });
  });
  dialog.addEventListener("input", ({ target }) => {
    turnWithScale(target);
    kept.drafts[typing.key] = typedIn(target.form);
    store();
  });
  dialog.addEventListener("click", ({ target }) => "close" in target.dataset && dialog.close());
  dialog.addEventListener("close", () => {
    delete kept.open;
    store();
  });
  const { open } = kept;
  delete kept.open;
  store();
  if (open) await typeIn(open.side, open.name);
}
