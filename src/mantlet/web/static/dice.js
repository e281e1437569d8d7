// Whether the table rolls its own dice. Every tab of a browser shows, and uses, the same answer.

import { inBrowser } from "./host.js";

const LEVELS = ["off", "on", "all"]; // `all` takes in hit points, which few would roll for a mob
const level = () => Math.max(0, LEVELS.indexOf(inBrowser.get("real-dice")));
const levelOf = (box) => LEVELS.indexOf(box.dataset.dice);

// The keys of a request that say which rolls are asked for. A null has that roll made.
export const whoRolls = () => ({ ask: level() > 0, rolls: level() > 1 ? {} : { hp: Array(500).fill(null) } });

export function showDice() {
  for (const box of document.querySelectorAll("[data-dice]")) box.checked = level() >= levelOf(box);
}

document.addEventListener("change", ({ target }) => {
  if (!target.dataset.dice) return;
  inBrowser.set("real-dice", LEVELS[levelOf(target) - (target.checked ? 0 : 1)]);
  showDice();
});
for (const type of ["storage", "pageshow"]) addEventListener(type, showDice);
showDice();
