"""Exact duels in which the sides are independent: a race to see who runs out of HP first."""

from collections.abc import Callable, Iterable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from mantlet.engine.play import NO_DICE, Play, outcomes
from mantlet.lab.match import Match, Squad
from mantlet.lab.results import Losses, Tally
from mantlet.lab.states import TooBigError
from mantlet.lab.tactics.protocol import B, E, F, S, Tactics, open_and_send

Floats = NDArray[np.float64]

LEFT_OVER = 1e-13
_MOST_WORK = 4e9
_ROUND_OVERHEAD = 4000
_ROUNDS_AT_ONCE = 16


@lru_cache(maxsize=256)
def starting_hp(muster: Callable[[F, Play], F], fighter: F) -> Floats:
    """The chance to start with each number of HP, from 0 up."""
    starts = outcomes(lambda play: muster(fighter, play).hp_left).floats()
    return np.bincount([hp for hp, _ in starts], [p for _, p in starts]).astype(np.float64)


def hp_lost(tactics: Tactics[F, B, S, E], fighter: F, blows: Iterable[B], most: int) -> Floats:
    """The chance that one who only counts down loses each number of HP below `most`."""
    lost: Floats = np.ones(1)
    each: dict[B, Floats] = {}
    hp_left = fighter.hp_left
    for blow in blows:
        if blow not in each:
            effects = tactics.effects(tactics.situation(fighter, blow)).floats()
            losses = [hp_left - tactics.suffer(fighter, e, NO_DICE).hp_left for e, _ in effects]
            chances = np.bincount([min(loss, most) for loss in losses], [p for _, p in effects])
            each[blow] = chances.astype(np.float64)
        lost = np.convolve(lost, each[blow])[:most]
    return lost


class _Countdown:
    """One fighter's chance to be standing, and HP left, after each round of the foe's blows."""

    def __init__(self, tactics: Tactics[F, B, S, E], squad: Squad, foe: Squad) -> None:
        fighter, attacker = tactics.own(squad.fighter), tactics.own(foe.fighter)
        self.spread = starting_hp(tactics.turns.muster, fighter)[:0:-1]  # by HP lost from the most
        most = len(self.spread)
        self.injury = hp_lost(tactics, fighter, open_and_send(tactics, attacker, NO_DICE)[1], most)
        self.can_fall = self.injury[0] < 1 - LEFT_OVER
        self.cost = most * len(self.injury) + _ROUND_OVERHEAD
        self._measures = np.stack([np.ones(most), np.arange(most, 0, -1)], axis=1)
        self.curve = [self.spread[None] @ self._measures]

    def advance(self) -> float:
        """Take several more rounds. Returns the chance to be standing after them."""
        spread, most, backwards = self.spread, len(self.spread), self.injury[::-1].copy()
        rounds = np.empty((_ROUNDS_AT_ONCE, most))
        for row in rounds:
            row[:] = spread = np.correlate(spread, backwards, "full")[:most]
        self.spread = spread
        self.curve.append(rounds @ self._measures)
        return float(self.curve[-1][-1, 0])


def is_race(tactics: Tactics[F, B, S, E], match: Match) -> bool:
    """Whether it is a duel in which both fighters only count down."""
    fighters = (tactics.own(side[0].fighter) for side in match.sides)
    return match.sizes == [1, 1] and all(map(tactics.only_counts_down, fighters))


def solve_race(tactics: Tactics[F, B, S, E], match: Match) -> Tally:
    """Solve a duel between fighters who only count down."""
    (first,), (second,) = match.sides
    mine, theirs = _Countdown(tactics, first, second), _Countdown(tactics, second, first)
    if not (mine.can_fall or theirs.can_fall):
        unhurt = [Losses(hp_left=float(side.curve[0][0, 1])) for side in (mine, theirs)]
        return Tally(1, (unhurt[0], unhurt[1]))
    while mine.advance() * theirs.advance() > LEFT_OVER:
        if len(mine.curve) * _ROUNDS_AT_ONCE * (mine.cost + theirs.cost) > _MOST_WORK:
            raise TooBigError

    # Only the last round's order matters, so one toss and a roll each round work alike.
    orders = match.orders
    a, b = np.concatenate(mine.curve), np.concatenate(theirs.curve)
    falls_a, falls_b = -np.diff(a[:, 0]), -np.diff(b[:, 0])
    lead_a, lead_b = orders.get("first", 0), orders.get("second", 0)
    wins_a, hp_a = falls_b @ (lead_a * a[:-1] + (1 - lead_a) * a[1:])
    wins_b, hp_b = falls_a @ (lead_b * b[:-1] + (1 - lead_b) * b[1:])
    draws = orders.get("together", 0) * float(falls_a @ falls_b)
    sides = (
        Losses(float(wins_a), float(wins_b + draws), hp_left=float(hp_a)),
        Losses(float(wins_b), float(wins_a + draws), hp_left=float(hp_b)),
    )
    return Tally(1, sides, draws, float(a[:, 0] @ b[:, 0]))
