// What the Table has to do with the players' seats, if the fight has any.

import { call } from "./api.js";
import { whoRolls } from "./dice.js";
import { complain, post, show, thisFight } from "./fight.js";

const LOOK_MS = 3000;
const shown = document.getElementById("live").dataset;

// A player's action asks for the foes' rolls only if the GM rolls real dice.
function tellSeatsOfDice() {
  const { ask: real_dice } = whoRolls();
  if (shown.seatsDice !== String(!real_dice)) return;
  shown.seatsDice = real_dice;
  post("sharing", { real_dice }).catch(complain);
}

// A phone that comes or goes changes no revision.
export function watchPhones(isBusy) {
  setInterval(async () => {
    if (!("connected" in shown) || document.hidden || isBusy()) return;
    const now = await call("GET", `${shown.api}/seats?${new URLSearchParams(thisFight)}`).catch(() => null);
    const there = new Set(now?.seats.flatMap((seat) => (seat.connected ? seat.fighters : [])));
    if (now && !isBusy() && there.size !== Number(shown.connected)) await show().catch(complain);
  }, LOOK_MS);
}

document.addEventListener("change", ({ target }) => target.dataset.dice && tellSeatsOfDice());
document.addEventListener("click", ({ target }) => {
  if (target.id === "raise-curtain") post("sharing", { curtain: false }).then(() => show(), complain);
});
tellSeatsOfDice();
