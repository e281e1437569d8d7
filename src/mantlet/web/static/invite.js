// The GM hands out seats, and says what they are shown. Each change is saved as it is made.

import { Refusal, call, copy, toast } from "./api.js";
import { attempt } from "./forms.js";
import { here } from "./host.js";
import { refresh } from "./live.js";
import { settle } from "./presses.js";

const LOOK_MS = 2500; // for phones that come and go
const live = document.getElementById("live");
const inviting = document.getElementById("inviting");
const thisFight = { fight_id: live.dataset.id };
const ticked = (form) => new FormData(form).getAll("fighters");
const redraw = () => refresh(here().searchParams, thisFight);
const send = (method, path, body) => call(method, `${live.dataset.api}/${path}?${new URLSearchParams(thisFight)}`, body);
let saving = Promise.resolve();
let unsaved = 0;

// One at a time, and with no redrawing in between, which would untick what is yet to be sent.
function save(...request) {
  unsaved += 1;
  saving = saving.then(async () => {
    await send(...request).catch((error) => toast(error.message));
    if (!--unsaved) await redraw().catch(() => {});
  });
  return saving;
}

function invite(body) {
  return attempt(inviting, async () => {
    if (body.fighters?.length === 0) throw new Refusal({ message: "Tick whom they play first." });
    const { id } = await send("POST", "seats", body);
    for (const box of inviting.querySelectorAll("[name=fighters]")) box.checked = false;
    await redraw();
    document.getElementById(`seat-${id}`)?.scrollIntoView({ block: "nearest" });
    settle();
  });
}

live.addEventListener("submit", (event) => {
  event.preventDefault();
  if (event.target === inviting) invite({ fighters: ticked(inviting), acts: inviting.elements.acts.checked });
});

live.addEventListener("change", ({ target }) => {
  const { name, value, checked, form } = target;
  const seat = target.closest("[data-seat]")?.dataset.seat;
  if (seat) save("POST", `seats/${seat}`, name === "acts" ? { acts: checked } : { fighters: ticked(form) });
  if (name === "odds") save("POST", "sharing", { odds: value });
  if (name === "curtain") save("POST", "sharing", { curtain: checked });
  if (name === "reveal") save("POST", "sharing", { [checked ? "reveal" : "hide"]: [value] });
});

live.addEventListener("click", ({ target }) => {
  const { dataset } = target;
  const seat = `seats/${target.closest("[data-seat]")?.dataset.seat}`;
  if (target.id === "add-screen") invite({});
  if (dataset.copy) copy(dataset.copy).then(() => toast("Copied."));
  if ("end" in dataset) save("DELETE", seat).then(settle);
  if ("bring" in dataset) save("POST", seat, {}).then(settle);
  // With `hold` it is refused while a blow is in progress, and so does not end that blow.
  if (dataset.ask) save("POST", "actions", { hold: true, action: { type: "set", who: dataset.ask, values: { asked: true } } });
});

setInterval(() => document.hidden || unsaved || redraw().catch(() => {}), LOOK_MS);
