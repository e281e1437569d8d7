// What the user is told of where their fights are, and how safe.

import { notify, withdraw } from "./notices.js";

const TROUBLES = {
  denied: "This browser does not let mantlet store anything, so fights last only until you close or reload this tab. Export those that you want to keep.",
  full: "This browser's storage is full, and the last change was not made. Back up your fights, then delete some or free some space.",
  failing: "This browser's storage is not working, and the last change was not made. Try again, or reload.",
};
let isDenied = false;
let hasAsked = false;

export function storageIs(state) {
  isDenied ||= state === "denied";
  if (state === "working") withdraw("storage");
  else notify("storage", TROUBLES[state], { urgent: true });
}

// Some browsers put this to the user, so it waits until there is something of theirs to keep.
export function askToPersist() {
  if (!hasAsked && !isDenied) navigator.storage?.persist().catch(() => {});
  hasAsked = true;
}

export async function whereKept() {
  if (isDenied) return TROUBLES.denied;
  const where = "Fights are kept in this browser, on this device, and are sent nowhere. Clearing the browser's site data deletes them.";
  const isPersistent = await navigator.storage?.persisted().catch(() => false);
  if (isPersistent) return `${where} The browser has agreed not to clear them by itself.`;
  return `${where} So may the browser itself, when it is short of space or you stay away for long. Installing mantlet on the home screen makes that less likely.`;
}
