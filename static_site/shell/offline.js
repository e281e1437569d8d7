// Has the service worker keep this release, and says when it is kept or a newer one is ready.

import { notify, withdraw } from "./notices.js";
import { RELEASE } from "./release.js";

let isWanting = false; // whether the last that was said was of a copy that is missing or old

function hear({ data: { release, isWhole, isNew } }) {
  if (release !== RELEASE) {
    const buttons = { "Use it now": () => location.reload(), Later: () => {} };
    notify("offline", "A new version is ready. Your fights carry over.", { buttons });
    isWanting = true;
  } else if (isWhole) {
    document.documentElement.dataset.offline = "ready";
    if (isNew) notify("offline", "mantlet now works with no signal. Fights are kept in this browser only.");
    else if (isWanting) withdraw("offline");
    isWanting = false;
  }
}

function cannot() {
  const why = isSecureContext ? "this browser could not keep a copy of it" : "this address is not https";
  if (!isWanting) notify("offline", `mantlet will need a connection here, since ${why}.`);
  isWanting = true;
}

const report = () => navigator.serviceWorker.controller?.postMessage(RELEASE);

// A first copy that fails takes its registration with it, so each try registers again.
async function register() {
  try {
    navigator.serviceWorker.onmessage = hear;
    navigator.serviceWorker.oncontrollerchange = report;
    const registration = await navigator.serviceWorker.register("service-worker.js", { updateViaCache: "none" });
    report();
    const first = registration.active ? null : registration.installing;
    first?.addEventListener("statechange", () => first.state === "redundant" && !registration.active && cannot());
    return registration;
  } catch {
    if (!navigator.serviceWorker?.controller) cannot();
  }
}

async function check() {
  if (!document.hidden) (await register())?.update().catch(() => {});
}

export function keepForOffline() {
  document.addEventListener("visibilitychange", check);
  addEventListener("online", check);
  register();
}
