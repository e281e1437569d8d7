"""Timing, with the engine's caches emptied so that no answer is remembered."""

import time
from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeVar

from mantlet.gurps.attack import damage, odds
from mantlet.lab.compare import trials
from mantlet.lab.simulate import pieces as simulation
from mantlet.lab.solve import countdown, lone_fighter
from mantlet.osr.attack import odds as osr_odds
from mantlet.osr.attack.declare import declare

T = TypeVar("T")


class Row(NamedTuple):
    """One line of the results: two times in seconds, or else a `figure`."""

    work: str
    ours: float = 0
    peer: float = 0
    figure: str = ""

    @property
    def result(self) -> str:
        """The figure, or the ratio of the times."""
        if self.figure:
            return self.figure
        ratio = self.peer / self.ours
        return f"{ratio:,.1f}x as fast" if ratio >= 1.05 else f"{1 / ratio:.1f}x as long"


def forget() -> None:
    """Empty every cache that holds the answer to a whole question."""
    for cached in (damage.harms, odds.tolls, odds.defense_odds, odds._ranked, odds._preferred):
        cached.cache_clear()
    old_school = osr_odds.contacts, osr_odds._effects, osr_odds._after_contact, osr_odds._best_way
    for remembered in (*old_school, declare):
        remembered.cache_clear()
    for played in (countdown.starting_hp, countdown._at_every_hp, countdown._only_damage):
        played.cache_clear()
    lone_fighter._fates.cache_clear()
    trials.result_of.cache_clear()
    simulation._worker = simulation._Worker()


def best(work: Callable[[], T], runs: int) -> tuple[float, T]:
    """The shortest of some runs, in seconds, and the answer."""
    times = []
    for _ in range(runs):
        forget()
        start = time.perf_counter()
        answer = work()
        times.append(time.perf_counter() - start)
    return min(times), answer


def _duration(seconds: float) -> str:
    if not seconds:
        return ""
    return f"{seconds:,.1f} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


def print_table(rows: Iterable[Row]) -> None:
    """The rows in Markdown, each as it is ready."""
    print("| Work | mantlet | Peer | Result |\n| --- | ---: | ---: | --- |")
    for row in rows:
        cells = row.work, _duration(row.ours), _duration(row.peer), row.result
        print(f"| {' | '.join(cells)} |", flush=True)
