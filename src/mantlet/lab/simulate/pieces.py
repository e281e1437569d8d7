"""A match played many times, in seeded pieces that any number of workers can share."""

import threading
from concurrent.futures import Executor
from contextlib import suppress
from functools import partial
from typing import Any

from msgspec.structs import replace

from mantlet.engine.dice import Dice
from mantlet.errors import InputError
from mantlet.lab.match import Match, Squad
from mantlet.lab.results import Tally
from mantlet.lab.simulate.plain import play_many
from mantlet.lab.simulate.side_tables import TableCache
from mantlet.lab.simulate.vectorized import PastHorizonError, play_vectorized
from mantlet.lab.states.merging import merged_if_possible
from mantlet.lab.tactics.protocol import B, E, F, S, Tactics
from mantlet.lab.workers import Progress, each_result, uncollected

MAX_FIGHTS = 100_000_000
MAX_FIGHTERS_IN_ALL = 2_000_000_000
MAX_ROLLED_FIGHTERS = 10_000_000
_FIRST_HORIZON = 60  # few fights last so many rounds, and it is doubled if any does
_FIGHTERS_IN_A_PIECE = {"vectorized": 1_000_000, "rolled": 1_000}


class _Worker(threading.local):
    """Caches that are kept between pieces. Tables fill as they are used, so threads share none."""

    def __init__(self) -> None:
        self.tables = TableCache()
        self._latest: tuple[Match, Any] | None = None

    def play_rolled(
        self, tactics: Tactics[F, B, S, E], match: Match, count: int, seed: str
    ) -> Tally:
        if self._latest is None or self._latest[0] != match:
            self._latest = match, tactics
        return play_many(self._latest[1], match, count, seed)


_worker = _Worker()


def check_size(fights: int, fighters: int, rolled: bool = False) -> None:
    """Refuse work that would take hours."""
    most = min(MAX_FIGHTS, (MAX_ROLLED_FIGHTERS if rolled else MAX_FIGHTERS_IN_ALL) // fighters)
    if not 1 <= fights <= most:
        raise InputError(
            f"{fights:,} fights will not do. With {fighters:,} fighters, give 1 to {most:,}."
        )


def simulate(
    match: Match,
    fights: int,
    seed: int,
    *,
    rolled: bool = False,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Tally:
    """Play the match `fights` times: from tables, or if `rolled` one die at a time."""
    fighters = sum(match.sizes)
    check_size(fights, fighters * match.day, rolled)
    if match.day > 1 and any(map(_rolls_hp, match.sides[match.goes_on])):
        match = replace(match, merges_states=False)  # healing needs what each of them rolled
    size = max(1, _FIGHTERS_IN_A_PIECE["rolled" if rolled else "vectorized"] // fighters)

    def play(match: Match) -> Tally:
        piece = partial(_play_piece, match, rolled, seed, fights, size)
        return sum(each_result(piece, range(0, fights, size), executor, progress), Tally())

    horizon = _FIRST_HORIZON
    while True:
        with suppress(PastHorizonError):
            return merged_if_possible(play, replace(match, horizon=horizon))
        horizon *= 2


def _rolls_hp(squad: Squad) -> bool:
    return isinstance(hp := squad.fighter.hp, Dice) and bool(hp.pools)


def _play_piece(match: Match, rolled: bool, seed: int, fights: int, size: int, start: int) -> Tally:
    count = min(size, fights - start)
    if rolled:
        return match.run(_worker.play_rolled, count, f"{seed}/{start}")
    with uncollected():
        tables = match.run(_worker.tables.both_sides)
        return play_vectorized(match, tables, count, [abs(seed), seed < 0, start])
