// Keeps #live in step with the server's HTML, without disturbing focus or what is being typed.

import { address, load } from "./api.js";
import { here, host, inTab } from "./host.js";

const isTyping = (node) => node === document.activeElement && node.matches("input:not([type]), [type=range], [type=number]");

function morphAttributes(node, next) {
  for (const { name } of [...node.attributes]) {
    if (name !== "open" && !next.hasAttribute(name)) node.removeAttribute(name);
  }
  for (const { name, value } of next.attributes) {
    if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
}

function morph(node, next) {
  // Another button must not take over this one's focus, nor another section its being open.
  const isAnother = node.nodeName !== next.nodeName || node.getAttribute?.("id") !== next.getAttribute?.("id");
  if (isAnother) return node.replaceWith(next);
  if (node.nodeType !== Node.ELEMENT_NODE) {
    if (node.nodeValue !== next.nodeValue) node.nodeValue = next.nodeValue;
    return;
  }
  if ("keep" in node.dataset) return;
  const { value, checked } = next;
  morphAttributes(node, next);
  const [children, wanted] = [[...node.childNodes], [...next.childNodes]];
  wanted.forEach((child, i) => (children[i] ? morph(children[i], child) : node.append(child)));
  children.slice(wanted.length).forEach((child) => child.remove());
  if (node.matches("input, select") && !isTyping(node)) Object.assign(node, { value, checked });
}

let latest = Promise.resolve();
let asked = 0;

// Shows the page for this query, and puts the query in the address, so that a reload keeps it.
// The `unseen` keys go to the server alone.
export function refresh(query, unseen = {}, request = undefined) {
  const url = (path, ...parts) => [path, parts.map(String).filter(Boolean).join("&")].filter(Boolean).join("?");
  const wanted = url(here().pathname, query, new URLSearchParams(unseen));
  const number = ++asked;
  latest = load(wanted, request).then(async (response) => {
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    if (number !== asked) return;
    const next = page.getElementById("live");
    if (!next) return host.go(wanted);
    const { path } = next.dataset; // a fight's own address, which a rename changes
    document.title = page.title;
    morph(document.getElementById("live"), next);
    host.stayAt(url(path ? address(path) : here().pathname, query));
  });
  return latest;
}

// Resolves once the page shows the latest choices.
export async function settled() {
  for (let seen; seen !== latest; ) await (seen = latest).catch(() => {});
}

export function queryOf(form) {
  return new URLSearchParams(form ? [...new FormData(form)].filter(([, value]) => value !== "") : []);
}

export const lastQuery = (view) => new URLSearchParams(inTab.get(`query of ${view}`) ?? "");

// Keeps a view's address for when it is next opened bare. Returns false if it is going there now.
export function remember(view) {
  const [now, last] = [here().searchParams, lastQuery(view)];
  if ([...now.keys()].some((name) => name !== "fight")) {
    inTab.set(`query of ${view}`, String(now));
  } else if (String(last) && !host.isReturning) {
    if (now.has("fight")) last.set("fight", now.get("fight"));
    host.goInstead(`?${last}`);
    return false;
  }
  return true;
}
