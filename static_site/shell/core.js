// Stands in for the server: puts a view's request to the core's worker, and gives a Response.

import { startJob, stopAllJobs, stopJob } from "./jobs.js";
import { storageIs } from "./keeping.js";

// Views see themselves under this address, where their scripts and styles really are.
export const ROOT = new URL("../", import.meta.url);
const waiting = new Map();
let requests = 0;
let worker;

function start() {
  const started = new Worker(new URL("core-worker.js", import.meta.url), { type: "module" });
  started.onerror = () => fail("mantlet could not be loaded");
  started.onmessage = ({ data: { id, reply, failure, job, work, storage, fatal } }) => {
    if (fatal) fail(fatal);
    else if (storage) storageIs(storage);
    else if (work) startJob(job, work, (news) => started.postMessage({ job, news }));
    else if (job !== undefined) stopJob(job);
    else waiting.get(id).resolve(reply ? new Response(reply.content, reply) : refusal(failure));
  };
  return started;
}

// The next request starts afresh, from the stored fights.
function fail(cause) {
  worker?.terminate();
  worker = undefined;
  stopAllJobs();
  for (const { reject } of waiting.values()) reject(new Error(cause));
}

function refusal(message) {
  const body = JSON.stringify({ error: { message, problem: message, key: "" } });
  return new Response(body, { status: 500, headers: { "Content-Type": "application/json" } });
}

// A stray % stands for itself, as it does on the server.
const decoded = (path) => new URLSearchParams(`=${path.replace(/[+&]/g, encodeURIComponent)}`).get("");

function ask(url, { method = "GET", body = "" } = {}) {
  const id = ++requests;
  const request = { method, body, path: decoded(url.pathname.slice(ROOT.pathname.length - 1)), query: url.search.slice(1) };
  (worker ??= start()).postMessage({ id, request });
  return new Promise((resolve, reject) => waiting.set(id, { resolve, reject })).finally(() => waiting.delete(id));
}

// As `ask`, but follows redirects. Resolves to the response and where it came from.
export async function follow(url, request) {
  const response = await ask(url, request);
  const next = response.headers.get("Location");
  return next ? follow(new URL(next, url), request) : { response, url };
}
