// The Rules view saves each change, and only that change, as an action of the fight.

import { call, newId, toast } from "./api.js";
import { attempt } from "./forms.js";
import { refresh } from "./live.js";
import { watchFight } from "./watching.js";

const form = document.getElementById("rules-form");
let saving = Promise.resolve();

const redraw = (fight) => refresh(new URLSearchParams({ fight }));

function changeOf({ name, type, value, checked }) {
  if (name === "ac_style") return { ac_style: value };
  if (name !== "rules") return { rulings: { [name]: type === "checkbox" ? checked : value } };
  const rivals = type === "radio" ? [...form.querySelectorAll("[type=radio]")].map((each) => each.value) : [];
  return checked ? { turn_on: [value], turn_off: rivals } : { turn_off: [value] };
}

async function save(change) {
  // With `hold` it is refused while a blow is in progress, and so does not end that blow.
  const { fight } = await call("POST", form.dataset.actions, { id: newId(), hold: true, action: { type: "rules", ...change } });
  toast("Saved.");
  return fight;
}

form?.addEventListener("change", ({ target }) => {
  const change = changeOf(target);
  const mine = (saving = saving.then(() =>
    attempt(form, async () => {
      const { name } = await save(change).catch((error) => {
        form.reset(); // to the rules in force
        throw error;
      });
      if (mine === saving) await redraw(name);
    }),
  ));
});
form?.addEventListener("submit", (event) => event.preventDefault());
watchFight(redraw, () => form.ariaBusy === "true");
