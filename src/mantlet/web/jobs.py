"""Long work, such as a comparison. Whoever hosts the page supplies the runner."""

import secrets
from collections.abc import Callable
from typing import Literal

from mantlet.errors import MissingError, StoreError
from mantlet.web.job_status import (
    Failed,
    Finished,
    JobCancelled,
    JobDone,
    JobFailed,
    JobProgress,
    JobRunning,
    JobStatus,
)

MOST_RUNNING = 2
MOST_KEPT = 20

News = JobRunning | Finished | Failed
Tell = Callable[[News], None]
Work = Callable[[Tell], None]  # it tells its progress, and last of all how it ended
Stop = Callable[[], None]
# Work that is given nobody to tell is to warm a worker up. The next job waits for that worker.
Runner = Callable[[Work, Tell | None], Stop]


def run_at_once(work: Work, tell: Tell | None) -> Stop:
    """A runner that does the work before it returns."""
    if tell:
        work(tell)
    return lambda: None


class Job:
    """One piece of work. Once it has ended, later news is ignored."""

    def __init__(self) -> None:
        self._progress: JobProgress = JobRunning(state="running", done=0, total=0)
        self._ending: Finished | Failed | Literal["cancelled"] | None = None
        self._stop: Stop = lambda: None

    @property
    def running(self) -> bool:
        """Whether it has yet to end."""
        return self._ending is None

    @property
    def status(self) -> JobStatus:
        """How far it came, and how it ended."""
        progress, ending = self._progress, self._ending
        if ending is None:
            return JobRunning({**progress, "state": "running"})
        if ending == "cancelled":
            return JobCancelled({**progress, "state": "cancelled"})
        if ending["state"] == "done":
            return JobDone({**progress, **ending})
        return JobFailed({**progress, **ending})

    def start(self, runner: Runner, work: Work) -> None:
        """Hand the work to a runner."""
        self._stop = runner(work, self._hear)

    def cancel(self) -> None:
        """Stop it, if it is running."""
        if self.running:
            self._ending = "cancelled"
            self._stop()

    def _hear(self, news: News) -> None:
        if not self.running:
            return
        if news["state"] == "running":
            self._progress = news
        else:
            self._ending = news


class Jobs:
    """The running and recent jobs."""

    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self._jobs: dict[str, Job] = {}
        self._question = Job()

    def answer(self, key: str, work: Work) -> str:
        """End the page's last question, and start on this one unless it is done or under way."""
        known = self._jobs.get(key)
        if known is not self._question:
            self._question.cancel()
        if known is None or known.status["state"] not in ("running", "done"):
            self.start(work, key)
        self._question = self._jobs[key]
        return key

    def warm_up(self, work: Work) -> None:
        """Have the runner load what jobs need, if it has nothing else to do."""
        if not any(job.running for job in list(self._jobs.values())):
            self._runner(work, None)

    def start(self, work: Work, job_id: str | None = None) -> str:
        """Start a job, and return its id."""
        job_id, job = job_id or secrets.token_hex(8), Job()
        self._jobs[job_id] = job  # before counting, so that two starts at once see each other
        known = list(self._jobs.items())
        if sum(each.running for _, each in known) > MOST_RUNNING:
            del self._jobs[job_id]
            raise StoreError(f"{MOST_RUNNING} jobs are running. Wait, or cancel one.")
        for old in [key for key, each in known if not each.running][:-MOST_KEPT]:
            self._jobs.pop(old, None)
        job.start(self._runner, work)
        return job_id

    def get(self, job_id: str) -> Job:
        """One by its id."""
        if job := self._jobs.get(job_id):
            return job
        raise MissingError("there is no such job. Run it again.")

    def cancel_all(self) -> None:
        """Stop whatever is running."""
        for job in list(self._jobs.values()):
            job.cancel()
