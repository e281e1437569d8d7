// Notices when the terminal, or another screen, changes the fight that this view shows.

import { call } from "./api.js";

const POLL_MS = 2000;
const POLL_WHILE_OTHERS_PLAY_MS = 700;
const shown = document.getElementById("live").dataset;

// `redraw` is given the fight's name, which may be new. It is called too if the fight is gone.
export function watchFight(redraw, isBusy = () => false) {
  async function look() {
    if (!shown.api || document.hidden || isBusy()) return;
    const now = await call("GET", `${shown.api}?${new URLSearchParams({ fight_id: shown.id })}`).catch(
      (error) => error.isGone && { name: shown.name },
    );
    if (now && !isBusy() && (now.name !== shown.name || now.revision !== Number(shown.revision))) await redraw(now.name);
  }
  const pause = () => ("pending" in shown || "seatsDice" in shown ? POLL_WHILE_OTHERS_PLAY_MS : POLL_MS);
  const keepLooking = () => setTimeout(() => look().finally(keepLooking), pause());
  keepLooking();
  document.addEventListener("visibilitychange", look);
}
