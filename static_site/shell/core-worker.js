// The web core, answering one request at a time. A change is stored before it is answered.

import { startPython } from "./python.js";
import { StorageFault, Store } from "./store.js";

const FOLDER = "/fights";

async function start() {
  const [[{ FS }, adapter], isAllowed] = await Promise.all([startPython("mantlet"), Store.isAllowed()]);
  FS.mkdir(FOLDER);
  const core = adapter.BrowserCore(
    FOLDER,
    (job, work) => postMessage({ job, work: work.toJs() }),
    (job) => postMessage({ job }),
  );
  const onMended = () => postMessage({ storage: "working" });
  const store = isAllowed ? new Store(FS, FOLDER, onMended) : { around: async (work) => work() };
  if (!isAllowed) postMessage({ storage: "denied" });
  await store.around(() => core.welcome()).catch(tellOfStorage);
  return { core, store };
}

function tellOfStorage(error) {
  if (!(error instanceof StorageFault)) throw error;
  postMessage({ storage: error.isFull ? "full" : "failing" });
  return error.isFull ? "this browser's storage is full" : `this browser's storage failed (${error.message})`;
}

function replyTo(core, { method, path, query, body }) {
  const reply = core.fetch(method, path, query, body);
  const { content, headers, media_type, status } = reply;
  try {
    return { content: content.toJs(), headers: { ...headers.toJs(), "Content-Type": media_type }, status };
  } finally {
    [content, headers, reply].forEach((proxy) => proxy.destroy());
  }
}

async function handle({ core, store }, { id, request, job, news }) {
  if (news) return core.hear(job, news);
  try {
    postMessage({ id, reply: await store.around(() => replyTo(core, request)) });
  } catch (error) {
    postMessage({ id, failure: `That was not done: ${tellOfStorage(error)}.` });
  }
}

const started = start();
let queue = started;

// Any other error may have left Python unusable, so the shell starts another worker.
onmessage = ({ data }) => {
  queue = queue.then(async () => handle(await started, data)).catch((error) => postMessage({ fatal: String(error) }));
};
