"""The gauntlet: an exact old-school fight of one against like foes who only count down.

The foes fall one at a time, and the one in front never heals, so the expected visits to each of
that foe's HP follow from those to the HP above.
"""

from collections.abc import Iterable, Iterator
from functools import reduce

import numpy as np
from msgspec.structs import replace

from mantlet.engine.morale import Strength, checks_due
from mantlet.lab.match import Match, Order
from mantlet.lab.results import Losses, Tally
from mantlet.lab.solve.countdown import (
    Countdown,
    Floats,
)
from mantlet.lab.solve.lone_fighter import LoneFighter
from mantlet.lab.solve.obstacles import NotExactError
from mantlet.lab.tactics.osr import OsrTactics
from mantlet.osr.attack.declare import Blow

_MOST_WORK = 3e10
_ENDLESS_VISITS = 1e9
_INVERTED_WHOLE = 50


class _Gauntlet:
    """The fight, one foe at a time."""

    def __init__(self, tactics: OsrTactics, match: Match, lone: int, foes: Countdown) -> None:
        (squad,), self.count, sent = match.sides[lone], match.sizes[1 - lone], foes.volley
        volleys = [
            [blow for each in sent if (blow := tactics.placed(each, place)) is not None]
            for place in range(self.count)
        ]
        blows = list(dict.fromkeys(blow for volley in (*volleys, *foes.opening) for blow in volley))
        self.fighter = LoneFighter(tactics, tactics.own(squad.fighter), blows)
        self.foe_hp, states = foes.hp, len(self.fighter.start)
        if self.count * (states + len(self.foe_hp)) * (states**2 + 10_000) > _MOST_WORK:
            raise NotExactError("time")
        self.foes_shield_lost = foes.shield_lost
        self.goes_on = match.day > 1 and match.goes_on == lone
        self.dealt = {volley: foes.hp_lost(volley) for volley in self.fighter.turns}
        self.taken: list[Floats] = [np.eye(states)]  # a round's blows from each number of foes
        products: dict[tuple[Blow, ...], Floats] = {}
        for volley in map(tuple, volleys):
            if volley and volley not in products:
                products[volley] = self._product(volley)
            so_far = self.taken[-1]
            if volley:
                so_far = products[volley] if so_far is self.taken[0] else so_far @ products[volley]
            self.taken.append(so_far)
        self.opening = [*map(self._product, foes.opening)]

    def _product(self, volley: Iterable[Blow]) -> Floats:
        matrices = [*map(self.fighter.blows.__getitem__, volley)]
        return reduce(np.matmul, matrices) if matrices else self.taken[0]

    def run(self, share: float, early: float, tied: float, late: float) -> Tally:
        """A share of the fights, given the chances to go before, with and after the foes.

        The lone fighter's side comes first in the tally.
        """
        fighter, fallen = self.fighter, self.fighter.hp == 0
        hp = np.arange(len(self.foe_hp))
        fresh, measures = float(self.foe_hp @ hp), np.array([np.ones(len(hp)), hp], float)
        # The chance that the foe in front survives each volley, and that times the HP left.
        spared = {
            volley: np.array([np.convolve(dealt, each)[: len(hp)] for each in (hp > 0, hp)])
            for volley, dealt in self.dealt.items()
        }
        arriving, beaten = share * fighter.start, np.zeros(len(fighter.start))
        rounds, foes_left = 0.0, np.zeros(2)
        for count in range(self.count, 0, -1):
            behind, ends, onward = (
                (count - 1) * fresh,
                np.zeros((2, len(fallen))),
                np.zeros(len(fallen)),
            )
            for visits, taken in self._stages(arriving, count, early + tied, late):
                rounds += float(visits.sum())
                # The chance, and the chance times the HP, of falling to the foe in front.
                struck = late * (measures @ visits)
                for volley, turn in fighter.turns.items():
                    struck = struck + (early + tied) * fighter.then(spared[volley] @ visits, turn)
                    kills = (1 - spared[volley][0]) @ visits
                    acted = fighter.then(kills, turn)
                    onward += early * acted @ self.taken[count - 1] + tied * acted @ taken
                    onward += late * fighter.then(kills @ taken, turn)
                ends += struck @ taken
            chance, hp_left = ends @ fallen
            beaten += ends[0] * fallen
            foes_left += hp_left + chance * behind, chance * count
            if count > 1:
                beaten += onward * fallen
                foes_left += onward @ fallen * np.array([behind, count - 1])
            arriving = fighter.then(onward, fighter.new_round)
        wins, draws, losses = float(onward @ ~fallen), float(onward @ fallen), float(beaten.sum())
        shield_lost, fled, helpless = ((onward + beaten) @ fighter.marks).tolist()
        down = draws + losses - fled - helpless
        mine = Losses(wins, down, 0, fled, float(onward @ fighter.hp), shield_lost, helpless)
        felled = share * self.count - float(foes_left[1])
        shields = share * self.count if self.foes_shield_lost else 0
        theirs = Losses(losses, felled, 0, 0, float(foes_left[0]), shields)
        winners = fighter.by_gear(onward) if self.goes_on else ()
        return Tally(0, (mine, theirs), draws, rounds, winners=winners)

    def _stages(
        self, arriving: Floats, count: int, first: float, late: float
    ) -> Iterator[tuple[Floats, Floats]]:
        """Each round of any opening, and then all the others together, with the blows taken.

        A stage is the expected rounds that start in each state, for each HP of the foe in front.
        """
        joint = np.outer(self.foe_hp, arriving)
        for taken in self.opening:
            yield joint, taken
            before, joint = joint, np.zeros_like(joint)
            for dealt, step in self._steps(taken, first, late):
                moved = before @ step
                for lost, chance in enumerate(dealt):
                    joint[1 : len(joint) - lost] += chance * moved[1 + lost :]
        taken = self.taken[count]
        yield self._visits(joint, self._steps(taken, first, late)), taken

    def _steps(self, taken: Floats, first: float, late: float) -> list[tuple[Floats, Floats]]:
        """A round, for each volley that the fighter may send: the HP dealt, and their own moves."""
        fighter, steps = self.fighter, []
        for volley, turn in fighter.turns.items():
            step = fighter.then(fighter.before(first * turn, taken), fighter.new_round)
            step += fighter.then(taken, late * turn @ fighter.new_round)
            steps.append((self.dealt[volley], step))
        return steps

    def _visits(self, joint: Floats, steps: list[tuple[Floats, Floats]]) -> Floats:
        staying = sum(dealt[0] * step for dealt, step in steps)
        try:
            fundamental = _inverse(self.taken[0] - staying, len(self.fighter.new_round))
        except np.linalg.LinAlgError:
            raise NotExactError("endless") from None
        if fundamental.max() > _ENDLESS_VISITS:
            raise NotExactError("endless")
        most = len(joint)
        visits = np.zeros((2 * most, len(fundamental)))
        onward = [(dealt[1:], step) for dealt, step in steps if len(dealt) > 1]
        for hp in range(most - 1, 0, -1):
            inflow = joint[hp]
            for dealt, step in onward:
                inflow = inflow + dealt @ visits[hp + 1 : hp + 1 + len(dealt)] @ step
            visits[hp] = inflow @ fundamental
        return visits[:most]


def _inverse(matrix: Floats, gears: int) -> Floats:
    """The inverse of a matrix over [HP, gear]. HP never rise, so it is block triangular."""
    if len(matrix) <= max(gears, _INVERTED_WHOLE):
        return np.linalg.inv(matrix).astype(np.float64, copy=False)
    cut, inverse = len(matrix) // gears // 2 * gears, np.zeros(matrix.shape)
    low = inverse[:cut, :cut] = _inverse(matrix[:cut, :cut], gears)
    high = inverse[cut:, cut:] = _inverse(matrix[cut:, cut:], gears)
    inverse[cut:, :cut] = -high @ matrix[cut:, :cut] @ low
    return inverse


def _may_flee(tactics: OsrTactics, match: Match) -> bool:
    return match.morale and any(
        checks_due(tactics.turns.morale, Strength(squad.count, fallen, wounded=True))
        for (squad,) in match.sides
        if squad.fighter.morale is not None
        for fallen in range(squad.count)
    )


def solve_gauntlet(
    tactics: OsrTactics, match: Match, lone: int, foes: Countdown, budget: int
) -> Tally:
    """Solve the fight of the side `lone` against its `foes`, or raise NotExactError."""
    if not budget:
        raise NotExactError("memory")
    if _may_flee(tactics, match):
        raise NotExactError("morale")
    gauntlet = _Gauntlet(tactics, match, lone, foes)
    turn_about: tuple[Order, ...] = ("first", "together", "second")
    orders = [match.orders.get(order, 0.0) for order in turn_about[:: -1 if lone else 1]]
    # An order that is rolled once holds for the whole fight.
    runs = [(1.0, orders)] if match.initiative == "side" else zip(orders, np.eye(3), strict=True)
    tally = sum((gauntlet.run(share, *run) for share, run in runs if share), Tally(1))
    return replace(tally, sides=tally.sides[::-1]) if lone else tally
