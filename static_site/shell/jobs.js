// The Lab's jobs each have a worker, so the table never waits. One is kept warm for the next.

const running = new Map();
let idle;

const newWorker = () => new Worker(new URL("lab-worker.js", import.meta.url), { type: "module" });

function warmUp(work) {
  if (idle) return;
  const worker = (idle = newWorker());
  worker.onerror = (event) => {
    event.preventDefault();
    worker.terminate();
    if (idle === worker) idle = undefined;
  };
  worker.postMessage(work);
}

// Job 0 only warms a worker up, and the next waits for that one.
export function startJob(job, work, tell) {
  if (job === 0) return warmUp(work);
  const worker = idle ?? newWorker();
  idle = undefined;
  running.set(job, worker);
  worker.onmessage = ({ data }) => {
    if (data.news) return tell(data.news);
    running.delete(job);
    idle?.terminate();
    idle = worker;
  };
  worker.onerror = (event) => {
    event.preventDefault();
    stopJob(job);
    const error = navigator.onLine
      ? `The work stopped unexpectedly (${event.message?.trim().split("\n").at(-1) ?? "the Lab could not be loaded"}).`
      : "The work stopped. If the Lab has not been downloaded yet, it needs a connection once.";
    tell(JSON.stringify({ state: "failed", error }));
  };
  worker.postMessage(work);
}

export function stopJob(job) {
  running.get(job)?.terminate();
  running.delete(job);
}

export const stopAllJobs = () => [...running.keys()].forEach(stopJob);
