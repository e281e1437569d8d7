"""Work shared out in pieces, with progress, over any `concurrent.futures` Executor."""

import gc
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, Future
from contextlib import contextmanager
from typing import Any, TypeVar

T = TypeVar("T")
U = TypeVar("U")

Progress = Callable[[int, int], None]
_IN_FLIGHT = 4 * (os.cpu_count() or 1)


def each_result(
    work: Callable[[T], U],
    pieces: Sequence[T],
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Iterator[U]:
    """The result of each piece, in order. Few are in flight at once, so memory stays flat.

    `progress` hears how many of how many are done, and may raise to cancel the rest.
    """
    results = (
        _in_flight(work, pieces, executor) if executor and len(pieces) > 1 else map(work, pieces)
    )
    for done, result in enumerate(results, 1):
        if progress:
            progress(done, len(pieces))
        yield result


def _in_flight(work: Callable[[T], U], pieces: Sequence[T], executor: Executor) -> Iterator[U]:
    waiting: deque[Future[U]] = deque()
    try:
        for piece in pieces:
            waiting.append(executor.submit(work, piece))
            if len(waiting) >= _IN_FLIGHT:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        for future in waiting:
            future.cancel()


def serve_the_parent() -> None:
    """In a worker: leave Ctrl-C to the parent, and end when it does, however it ends."""
    import multiprocessing

    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=end_with_parent, daemon=True).start()


@contextmanager
def _ctrl_c_held() -> Iterator[None]:
    """Put off Ctrl-C. A process started meanwhile ignores it, even while it loads."""
    if not hasattr(signal, "pthread_sigmask"):  # Windows
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


@contextmanager
def processes(workers: int | None = None) -> Iterator[Executor | None]:
    """A pool of processes that stop at once on Ctrl-C. One worker needs no pool."""
    workers = workers or min(os.cpu_count() or 1, 8)
    if workers == 1:
        yield None
        return
    import multiprocessing
    from concurrent.futures import ProcessPoolExecutor

    class Pool(ProcessPoolExecutor):
        def submit(self, work: Callable[..., U], /, *given: Any, **named: Any) -> Future[U]:
            with _ctrl_c_held():  # this is where workers start
                return super().submit(work, *given, **named)

    others = set(multiprocessing.active_children())
    pool = Pool(workers, initializer=serve_the_parent)
    try:
        yield pool
    except BaseException:
        for worker in set(multiprocessing.active_children()) - others:
            worker.terminate()
        raise
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def uncollected() -> Iterator[None]:
    """Hold off the cycle collector, which would search a growing table again and again."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()
