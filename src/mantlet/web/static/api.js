// Talking to the server, and showing its refusals.

import { host } from "./host.js";

export class Refusal extends Error {
  constructor({ message, fact, key }, status) {
    super(fact ?? message); // a message may name keys, which are not for the page
    this.status = status;
    this.key = key ?? "";
    this.isGone = status === 404 || key === "fight_id";
  }
}

// An address under the page's root, wherever the page is served from.
export const address = (path) => new URL(`../${path}`, import.meta.url).href;

// Fetches a page or a part of one. A refusal with no `status` means that no reply came.
export function load(url, request) {
  return host.fetch(url, request).catch(() => {
    throw new Refusal({ message: host.whenSilent });
  });
}

export async function call(method, path, body, { headers, signal } = {}) {
  const request = { method, signal, headers: { "Content-Type": "application/json", ...headers } };
  if (body) request.body = JSON.stringify(body);
  const response = await load(address(path), request);
  const answer = await response.json().catch(() => {
    throw new Refusal({ message: "The server failed." });
  });
  if (answer.error && !response.ok) throw new Refusal(answer.error, response.status);
  return answer;
}

// Has the Lab's worker loaded before it is needed. A failure will show when a question is asked.
export const warmUpTheLab = () => call("POST", "api/lab/ask", {}).catch(() => {});

export function newId() {
  return crypto.getRandomValues(new Uint32Array(3)).join("-");
}

export async function copy(text) {
  if (navigator.clipboard) return navigator.clipboard.writeText(text);
  // A page that came over the local network has no clipboard to write to.
  const box = document.body.appendChild(Object.assign(document.createElement("textarea"), { value: text }));
  box.select();
  document.execCommand("copy");
  box.remove();
}

let hiding;

export function toast(message) {
  const box = document.getElementById("toast");
  box.textContent = message;
  box.hidden = false;
  clearTimeout(hiding);
  hiding = setTimeout(() => (box.hidden = true), 6000);
}
