// Does the Lab's jobs, one at a time. Only this worker loads NumPy.

import { startPython } from "./python.js";

const started = startPython("mantlet", "numpy");

onmessage = async ({ data: work }) => {
  try {
    const [pyodide, adapter] = await started;
    const job = pyodide.toPy(work);
    let hasTold = false;
    adapter.work(job, (news) => {
      hasTold = true;
      postMessage({ news });
    });
    job.destroy();
    if (hasTold) postMessage({ done: true });
  } catch (error) {
    reportError(error);
  }
};
