// The Table view: taps become actions, and the server says what they did.

import { isUp, onResponse } from "./asking.js";
import { catchUp, change, complain, held, plan, seenRevision, show, showQuestion, takeUp } from "./fight.js";
import { open } from "./fighters.js";
import { settled } from "./live.js";
import { watchPhones } from "./phones.js";
import { settle } from "./presses.js";
import { watchFight } from "./watching.js";

const OF_ONE_WEAPON = ["damage", "kind", "save_as", "cause", "exploits", "counts_as"];
const byId = (id) => document.getElementById(id);
const closeMenu = () => (document.querySelector(".menu").open = false);
const plans = new Map();
let busy = false;

// An action that is `aside` takes no turn, and so leaves the plan and the view as they are.
async function play(work, { undoing = false, aside = false } = {}) {
  if (busy) return;
  busy = true;
  byId("live").ariaBusy = "true";
  const revision = seenRevision(); // before any redrawing that is under way
  try {
    await settled();
    const planned = plan();
    if (!(await work(revision))?.entry || aside) return await show(planned);
    plans.set(planned.get("turn"), planned);
    await show("");
    // An undo comes back to a turn, and so to the plan that was made for it.
    const earlier = undoing && plans.get(byId("plan")?.elements.turn.value);
    if (earlier) await show(earlier);
    // A box that was ticked for the first half of an attack stays ticked for the second.
    const box = document.querySelector("#goes-on input:not(:checked)");
    if (box && !undoing && planned.has(box.name)) box.click();
    // On no button, so a second Enter starts no attack. The link is there once the fight is over.
    (document.querySelector("a#go") ?? byId("latest")).focus({ preventScroll: true });
    byId("tale").scrollTop = 0;
    document.body.classList.add("playing");
    if (matchMedia("(max-width: 700px)").matches) byId("latest").scrollIntoView();
  } catch (error) {
    await complain(error);
  } finally {
    busy = false;
    if (!isUp()) settle();
    byId("live").ariaBusy = "false";
  }
}

function press(revision, id) {
  const action = byId(id)?.dataset.action;
  return action && change(revision, "actions", held(JSON.parse(action)));
}

onResponse((path, body) => play((revision) => change(revision, path, body)));

document.addEventListener("click", (event) => {
  const button = event.target.closest("#live button");
  const { action, step, query, edit } = button?.dataset ?? {};
  const { on } = event.target.dataset;
  if (on) [...document.getElementsByName("on")].find((chip) => chip.value === on)?.click();
  if (action) play((revision) => press(revision, button.id), { aside: "aside" in button.dataset });
  if (step) play((revision) => change(revision, step), { undoing: step === "undo" });
  if (query) show(query).then(() => settle(), complain);
  if (button?.id === "resume") takeUp();
  if (edit !== undefined) open(edit).catch(complain);
  if (!event.target.closest(".menu summary")) closeMenu();
});

byId("live").addEventListener("input", ({ target }) => {
  if (target.id === "target-pick") {
    for (const card of document.getElementsByName("target")) card.checked = card.value === target.value;
  }
  if (target.name === "weapon") {
    for (const field of target.form.elements) if (OF_ONE_WEAPON.includes(field.name)) field.value = "";
  }
  if (!target.dataset.dice) show().catch(complain);
});
byId("live").addEventListener("submit", (event) => event.preventDefault());

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") closeMenu();
  const elsewhere = event.target.matches("input:not([type]), select, textarea") || document.querySelector("dialog[open]");
  if (elsewhere || event.ctrlKey || event.metaKey || event.altKey) return;
  const button = byId("live").querySelector(`[aria-keyshortcuts="${CSS.escape(event.key)}"]`);
  if (button) event.preventDefault();
  button?.click();
});

watchFight(() => catchUp().catch(complain), () => busy);
watchPhones(() => busy);
showQuestion();
