// Shows each view in a fresh frame, so that its scripts start anew as they do under the server.
// Its address follows the # of ours, since a static host knows only this one page.

import { newId } from "../static/api.js";
import { inTab } from "../static/host.js";
import { ROOT, follow } from "./core.js";
import { askToPersist, whereKept } from "./keeping.js";
import { notify, withdraw } from "./notices.js";

const stage = document.getElementById("stage");
const ours = (url) => `#/${url.href.slice(ROOT.href.length)}`;
const isView = (url) => url.startsWith(ROOT.href);
let visits = 0;
let current;

export function showAddressed() {
  const url = new URL(`./${location.hash.replace(/^#\/?/, "")}`, ROOT);
  return visit(isView(url.href) ? url : ROOT, "replaceState", history.state);
}

// `record` is the method of `history` that notes the visit. The state of each entry there is an id,
// and `earlier` is that of the one which the user has come back to.
async function visit(address, record = "pushState", earlier = null) {
  const number = ++visits;
  try {
    const { response, url } = await follow(address);
    const name = response.headers.get("Content-Disposition")?.split("''")[1];
    if (name) {
      save(await response.blob(), decodeURIComponent(name));
      withdraw("trouble");
      return current || visit(ROOT, "replaceState");
    }
    const text = await response.text();
    if (!response.headers.get("Content-Type").startsWith("text/html")) throw new Error(JSON.parse(text).error.message);
    if (number !== visits) return;
    history[ours(url) === location.hash ? "replaceState" : record](earlier ?? newId(), "", ours(url));
    await draw(text, url, { id: history.state, isReturning: Boolean(earlier) });
    withdraw("trouble");
  } catch (error) {
    if (number !== visits) return;
    const buttons = { Reload: () => location.reload(), Close: () => {} };
    notify("trouble", `That could not be opened. ${error.message}`, { urgent: true, buttons });
  }
}

function save(blob, download) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// The old view stays in sight, out of reach, until the new one is whole.
async function draw(html, url, entry) {
  const frame = (current = Object.assign(document.createElement("iframe"), { src: new URL("frame.html", ROOT), title: "mantlet" }));
  Object.assign(frame, { html, address: url.href, host: hostOf(frame, entry) });
  for (const old of stage.querySelectorAll("iframe")) Object.assign(old, { id: "", inert: true });
  stage.prepend(frame);
  await new Promise((resume) => (frame.onload = resume));
  if (frame !== current) return;
  if (!frame.contentDocument?.querySelector("base")) throw new Error("Part of mantlet is missing.");
  while (frame.nextSibling) frame.nextSibling.remove();
  frame.id = "view";
  document.title = frame.contentDocument.title;
  frame.contentWindow.focus();
  if (url.hash) frame.contentDocument.getElementById(url.hash.slice(1))?.scrollIntoView();
  keepScroll(frame.contentWindow, entry);
}

// The browser would do this for a page, but each visit has a new frame.
function keepScroll(view, { id }) {
  const key = `scroll of ${id}`;
  if (inTab.get(key)) view.scrollTo(0, Number(inTab.get(key)));
  view.addEventListener("scroll", () => inTab.set(key, String(view.scrollY)));
}

// See static/host.js. A view that has been left can go nowhere.
function hostOf(frame, { id, isReturning }) {
  const resolved = (url) => new URL(url, frame.contentDocument.baseURI);
  const whileShown = (work) => (url) => frame === current && work(resolved(url));
  return {
    async fetch(url, request) {
      const isChange = request?.method === "POST";
      if (isChange) askToPersist();
      const { response } = await follow(resolved(url), request);
      if (isChange && response.ok) withdraw("trouble");
      return response;
    },
    go: whileShown(visit),
    goInstead: whileShown((url) => visit(url, "replaceState")),
    stayAt: whileShown((url) => {
      frame.contentDocument.querySelector("base").href = url;
      if (history.state === id) history.replaceState(id, "", ours(url)); // else Back has just left it
    }),
    isReturning,
    whenSilent: "mantlet stopped before it could answer. Try again.",
    whereKept,
    // A link as others could open it, or null if it leads outside.
    shared: (url) => (isView(url) ? new URL(ours(new URL(url)), location).href : null),
  };
}
