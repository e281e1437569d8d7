"""The server's runner: each job has a process, so the table never waits.

One that has finished is kept for a while, since starting takes longer than most jobs do.
"""

import multiprocessing
import threading
import time
from contextlib import suppress
from multiprocessing.connection import Connection

from mantlet.lab.workers import serve_the_parent
from mantlet.web.jobs import Stop, Tell, Work

MOST_SECONDS = 180
_IDLE_SECONDS = 900


def _child(parent: Connection) -> None:
    serve_the_parent()
    with suppress(EOFError):
        while True:
            parent.recv()(parent.send)


class _Worker:
    """A process that does one piece of work after another."""

    def __init__(self) -> None:
        spawning = multiprocessing.get_context("spawn")  # a fork would copy the server's locks
        self.pipe, childs_end = spawning.Pipe()
        self.process = spawning.Process(target=_child, args=(childs_end,), daemon=True)
        self.process.start()
        childs_end.close()

    def end(self) -> None:
        self.process.terminate()
        self.process.join()
        self.pipe.close()


class Processes:
    """See `Runner`. The work must pickle."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._idle: _Worker | None = None
        self._retiring = threading.Timer(0, self.close)

    def __call__(self, work: Work, tell: Tell | None) -> Stop:
        idle, is_over = self._swap(None), threading.Event()
        worker = idle if idle and idle.process.is_alive() else _Worker()
        if tell is None:
            if worker is not idle:
                worker.pipe.send(work)
            self._release(worker, is_over)
            return lambda: None
        threading.Thread(
            target=self._attend, args=(worker, work, tell, is_over), daemon=True
        ).start()

        def stop() -> None:
            with self._lock:
                if not is_over.is_set():
                    is_over.set()
                    worker.process.terminate()

        return stop

    def _attend(self, worker: _Worker, work: Work, tell: Tell, is_over: threading.Event) -> None:
        deadline = time.monotonic() + MOST_SECONDS
        why = f"It took over {MOST_SECONDS} seconds. Try fewer rules or fighters."
        try:
            worker.pipe.send(work)
            while worker.pipe.poll(max(0, deadline - time.monotonic())):
                if (news := worker.pipe.recv())["state"] != "running":
                    self._release(worker, is_over)
                    return tell(news)
                tell(news)
        except (EOFError, OSError):
            why = "The work stopped unexpectedly."
        tell({"state": "failed", "error": why})  # a job that has ended does not hear this
        return worker.end()

    def _release(self, worker: _Worker, is_over: threading.Event) -> None:
        with self._lock:
            was_stopped = is_over.is_set()
            is_over.set()
        if spare := worker if was_stopped else self._swap(worker):
            spare.end()

    def _swap(self, worker: _Worker | None) -> _Worker | None:
        """Make this the idle worker, and return the one that was."""
        with self._lock:
            before, self._idle = self._idle, worker
            self._retiring.cancel()
            if worker:
                self._retiring = threading.Timer(_IDLE_SECONDS, self.close)
                self._retiring.daemon = True
                self._retiring.start()
        return before

    def close(self) -> None:
        """End the idle worker."""
        if worker := self._swap(None):
            worker.end()
