"""Exact duels in which the sides are independent: a race to see who runs out of HP first."""

import numpy as np

from mantlet.lab.match import Match
from mantlet.lab.results import Losses, Tally
from mantlet.lab.solve.countdown import Countdown, Floats
from mantlet.lab.solve.obstacles import NotExactError

LEFT_OVER = 1e-13
_MOST_WORK = 4e9
_ROUND_OVERHEAD = 4000
_ROUNDS_AT_ONCE = 16


class _Survival:
    """One fighter's `curve`: the chance to be standing, and the mean HP left, after each round."""

    def __init__(self, fighter: Countdown, foe: Countdown) -> None:
        self._hp = fighter.hp[1:]
        most, each_round = len(self._hp), fighter.hp_lost(foe.volley)
        self.can_fall = each_round[0] < 1 - LEFT_OVER
        self.cost = most * len(each_round) + _ROUND_OVERHEAD
        self.curve = [np.array([[self._hp.sum(), self._hp @ np.arange(1, most + 1)]])]

        lost, self._in_all = np.zeros((_ROUNDS_AT_ONCE, most)), np.ones(1)
        backwards = each_round[::-1].copy()
        for row in lost:  # the HP lost in 1 round, in 2, and so on
            self._in_all = np.correlate(self._in_all, backwards, "full")[:most]
            row[: len(self._in_all)] = self._in_all
        standing = lost.cumsum(axis=1)
        self._measures = np.stack([standing, standing.cumsum(axis=1)], axis=1)

    def advance(self) -> float:
        """Take several more rounds. Returns the chance to be standing after them."""
        self.curve.append(self._measures @ self._hp)
        self._hp = np.correlate(self._hp, self._in_all, "full")[len(self._in_all) - 1 :]
        return float(self.curve[-1][-1, 0])


def solve_race(match: Match, first: Countdown, second: Countdown) -> Tally:
    """Solve a duel between fighters who only count down."""
    mine, theirs = _Survival(first, second), _Survival(second, first)
    if not (mine.can_fall or theirs.can_fall):
        unhurt = [Losses(hp_left=float(side.curve[0][0, 1])) for side in (mine, theirs)]
        return Tally(1, (unhurt[0], unhurt[1]))
    while mine.advance() * theirs.advance() > LEFT_OVER:
        if len(mine.curve) * _ROUNDS_AT_ONCE * (mine.cost + theirs.cost) > _MOST_WORK:
            raise NotExactError("time")

    # Only the last round's order matters, so one toss and a roll each round work alike.
    orders = match.orders
    a: Floats = np.concatenate(mine.curve)
    b: Floats = np.concatenate(theirs.curve)
    falls_a, falls_b = a[:-1, 0] - a[1:, 0], b[:-1, 0] - b[1:, 0]
    lead_a, lead_b = orders.get("first", 0), orders.get("second", 0)
    wins_a, hp_a = (falls_b @ (lead_a * a[:-1] + (1 - lead_a) * a[1:])).tolist()
    wins_b, hp_b = (falls_a @ (lead_b * b[:-1] + (1 - lead_b) * b[1:])).tolist()
    draws = orders.get("together", 0) * float(falls_a @ falls_b)
    sides = (
        Losses(wins_a, wins_b + draws, hp_left=hp_a, shields_lost=first.shield_lost),
        Losses(wins_b, wins_a + draws, hp_left=hp_b, shields_lost=second.shield_lost),
    )
    return Tally(1, sides, draws, float(a[:, 0] @ b[:, 0]))
