// The open fight: its actions, and keeping the page in step with it and with the question it holds.

import { Refusal, call, newId } from "./api.js";
import { ask, bringUp, isRolling, isUp, putAway, stopTyping, tell } from "./asking.js";
import { whoRolls } from "./dice.js";
import { here } from "./host.js";
import { queryOf, refresh, settled } from "./live.js";
import { settle } from "./presses.js";

const live = document.getElementById("live");
const shownRevision = () => Number(live.dataset.revision);
const ids = new Map();
let askedAt = null; // the revision whose question is in the dialog
let whenOver;
let wasOnPhone = false;
let standingInFor; // the player whose questions the GM has taken up

// With its id, a request follows the fight through a rename, and reaches no other of its name.
export const thisFight = { fight_id: live.dataset.id };
export const post = (path, body) => call("POST", `${live.dataset.api}/${path}?${new URLSearchParams(thisFight)}`, body);
const isHolding = () => "pending" in live.dataset;

// While a blow is held there is no form, and the address keeps the plan.
export const plan = () => (isHolding() ? here().searchParams : queryOf(document.getElementById("plan")));

// The plan is kept. The server drops it once the turn has moved on.
export async function show(query = plan()) {
  const isTyping = document.activeElement.matches("#live input:not([type])");
  await refresh(query, thisFight);
  await settled();
  document.getElementById("toast").hidden = true;
  showQuestion(isTyping);
}

// A new blow comes up unasked, unless that would catch keys meant for something else.
// A question that is on a player's phone is left to them.
export function showQuestion(isTyping = false) {
  if (!isHolding()) {
    askedAt = null;
    standingInFor = undefined;
    putAway();
    whenOver?.();
  } else if (askedAt !== shownRevision()) {
    const isFree = !isTyping && !document.querySelector("dialog[open]");
    ask(JSON.parse(live.dataset.pending));
    const { onPhone } = live.dataset;
    if (onPhone && onPhone !== standingInFor) putAway();
    else if (isUp() || ((askedAt === null || wasOnPhone) && isFree)) bringUp();
    [askedAt, wasOnPhone] = [shownRevision(), Boolean(onPhone)];
  }
}

// The GM takes up the question, whoever's it is.
export function takeUp() {
  standingInFor = live.dataset.onPhone;
  bringUp();
}

// Shows the held blow, and resolves once it is over, on whichever screen.
export function untilOver() {
  const over = new Promise((resolve) => (whenOver = resolve));
  show().catch(complain);
  return over;
}

// The same change in the same `context` keeps its id, so it is safe to send again.
export async function postOnce(context, path, body) {
  const what = JSON.stringify([context, path, body]);
  if (!ids.has(what)) ids.set(what, newId());
  return post(path, { ...body, id: ids.get(what) }).catch((error) => {
    if (error.key === "pending") ids.delete(what); // it was called off, so it may be tried anew
    throw error;
  });
}

// A change to the fight as it was seen. If another screen is first, it is refused.
export const change = (revision, path, body) => postOnce(null, path, { ...body, revision });
export const seenRevision = () => askedAt ?? shownRevision();

// The body that has the fight hold an action at each of its questions.
export const held = (action) => ({ action, hold: true, ...whoRolls() });

export async function complain(error) {
  if (!(error instanceof Refusal)) throw error;
  const wasAsked = isUp();
  if (error.key === "revision" || error.isGone) await show();
  tell(wasAsked && error.key === "revision" ? "Another screen was first, so what you pressed was not used." : error.message);
}

// If the fight is gone, showing it leads to a page that says so.
export async function catchUp() {
  const [wasRolling, asked] = [isRolling(), askedAt];
  await show();
  if (!document.querySelector("dialog[open]")) settle();
  if (wasRolling && isUp() && askedAt !== asked) stopTyping();
}
