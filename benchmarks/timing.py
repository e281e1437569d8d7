"""Timing, with the engine's caches emptied so that no answer is remembered."""

import time
from collections.abc import Callable
from typing import NamedTuple, TypeVar

from mantlet.gurps.attack import damage, odds
from mantlet.lab.simulate import pieces as simulation
from mantlet.lab.solve import countdown, gauntlet
from mantlet.osr.attack import odds as osr_odds
from mantlet.osr.attack.declare import declare

T = TypeVar("T")


class Row(NamedTuple):
    """One line of the results."""

    work: str
    ours: float
    peer: float
    figure: str
    target: str
    met: bool | None


def faster(work: str, ours: float, peer: float, target: float | None) -> Row:
    """A row for work that should be so many times as fast as the peer's."""
    ratio = peer / ours
    wanted = f"{target:g}x" if target else ""
    figure = f"{ratio:,.1f}x as fast" if ratio >= 1 else f"{1 / ratio:.1f}x as long"
    return Row(work, ours, peer, figure, wanted, ratio >= target if target else None)


def slower(work: str, ours: float, peer: float, limit: float) -> Row:
    """A row for work that should take at most so many times as long as its baseline."""
    return Row(
        work, ours, peer, f"{ours / peer:.1f}x as long", f"at most {limit:g}x", ours <= limit * peer
    )


def forget() -> None:
    """Empty every cache that holds the answer to a whole question."""
    for cached in (damage.harms, odds.tolls, odds.defense_odds, odds._ranked, odds._preferred):
        cached.cache_clear()
    old_school = osr_odds.contacts, osr_odds._effects, osr_odds._after_contact, osr_odds._best_way
    for remembered in (*old_school, declare):
        remembered.cache_clear()
    for played in (countdown.starting_hp, countdown._at_every_hp, countdown._only_damage):
        played.cache_clear()
    gauntlet._fates.cache_clear()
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
