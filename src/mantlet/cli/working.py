"""What the lab's commands share: workers, a progress bar, and the options for simulated figures."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import click

from mantlet.errors import blame
from mantlet.lab.workers import processes

workers_option = click.option(
    "--workers", type=click.IntRange(1, 61), help="Processes to use. Default: one a core, up to 8."
)
fights_option = click.option(
    "--simulate", "fights", type=int, help="Fights for each simulated figure. Default: 20,000."
)
day_option = click.option(
    "--day", type=int, default=1, metavar="N", help="N fights in a row, on one shield."
)
steady_seed_option = click.option("--seed", type=int, default=1, help="For simulated figures.")


@contextmanager
def working(flags: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """The `executor` and `progress` arguments of long work, with a progress bar on a terminal."""
    with ExitStack() as stack:
        bars: list[Any] = []

        def progress(done: int, total: int) -> None:
            if not bars:
                hidden = total == 1 or not sys.stderr.isatty()
                bar = click.progressbar(length=total, file=sys.stderr, hidden=hidden)
                bars.append(stack.enter_context(bar))
            bars[0].update(1)

        stack.enter_context(blame(file=flags.get("scenario") or ""))
        yield {
            "executor": stack.enter_context(processes(flags.get("workers", 1))),
            "progress": progress,
        }
