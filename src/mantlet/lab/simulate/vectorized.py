"""Many fights at once, in NumPy. It runs as the plain loop does, on tables from the same rules."""

from itertools import product
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from mantlet.engine import morale
from mantlet.engine.dice import exact
from mantlet.lab.match import Match
from mantlet.lab.results import Tally, with_side
from mantlet.lab.simulate.ranks import Counts, Mask, Ranks
from mantlet.lab.simulate.side_tables import SideTables
from mantlet.lab.simulate.stalemates import Stalemates
from mantlet.lab.simulate.tables import Draws, Ints
from mantlet.lab.states.side import FIRST_STANDING

_FIRST, _SECOND, _TOGETHER = range(3)
_ORDERS = {"first": _FIRST, "second": _SECOND, "together": _TOGETHER}
_QUIET_ROUNDS = 4  # after so many in which no fight ends, look for those that cannot


class PastHorizonError(Exception):
    """A fight has reached the horizon, so a condition that is not counted down might end."""


class _Winners(NamedTuple):
    """The side that goes on, in some days that are not over. The last axis of each is the day.

    `rounds` and `felled` are those of the day so far.
    """

    states: Ints
    dents: Ints
    checks: Counts
    rounds: Ints
    felled: Ints


class _Batch:
    """A batch of fights, all in the same round. In a day of fights, `winners` go on to the next."""

    def __init__(
        self,
        match: Match,
        tables: tuple[SideTables, SideTables],
        fights: int,
        random: np.random.Generator,
    ) -> None:
        self.match, self.random = match, random
        self.winners: list[_Winners] = []
        self._in_strict_turns = match.sizes == [1, 1] and match.initiative != "side"
        self._so_far = np.zeros((2, fights if match.day > 1 else 0), np.intp)
        self.sides = [Ranks(each, fights, self.random) for each in tables]
        self.orders, self.morale_rolls = Draws(), Draws()
        self.orders.add([(_ORDERS[order], p) for order, p in match.orders.items()])
        self.morale_rolls.add(exact(lambda dice: dice.roll("morale", morale.TWO_DICE)).floats())
        self.order = np.zeros(fights, np.intp)
        self._stalemates = Stalemates(tables[0].states, tables[1].states)

    @property
    def undecided(self) -> Mask:
        return (self.sides[0].standing > 0) & (self.sides[1].standing > 0)

    def go_on_with(self, winners: _Winners) -> None:
        """Make this the next fight of those days."""
        self.sides[self.match.goes_on].go_on(winners.states, winners.dents, winners.checks)
        self._so_far = np.stack([winners.rounds, winners.felled])

    def play(self, is_last: bool) -> Tally:
        """Play every fight to its end, a round at a time."""
        match, tally, quiet = self.match, Tally(), 0
        for number in range(1, match.rounds + 1):
            going = len(self.order)
            self.play_round(number)
            tally += self.retire(~self.undecided | (number == match.rounds), number, is_last)
            quiet = 0 if len(self.order) < going or number <= match.approach else quiet + 1
            if quiet >= _QUIET_ROUNDS and quiet.bit_count() == 1:  # they last until called off
                tally += self.retire(self.stalemates(), match.rounds, is_last)
            if not len(self.order):
                break
        return tally

    def play_round(self, number: int) -> None:
        match, far = self.match, number <= self.match.approach
        if (
            match.horizon
            and number >= match.horizon
            and any(map(Ranks.any_uncounted_condition, self.sides))
        ):
            raise PastHorizonError
        if number == 1 or match.initiative == "side":
            self.order = self.orders(np.zeros_like(self.order), self.random)
        for side in self.sides if number > 1 else ():
            side.change(side.tables.new_round)
            if number - 1 == match.approach:
                side.change(side.tables.in_melee)
        early = self.order != _SECOND, self.order != _FIRST
        for slow, due in product(match.waves, (early, (~early[0], ~early[1]))):
            undecided = self.undecided
            acting = [mask & undecided for mask in due]
            for side, mask in zip(self.sides, acting, strict=True) if match.staggered else ():
                mask &= side.wave(slow).any(axis=0)
            turns = zip(acting, self.sides, self.sides[::-1], strict=True)
            sent = [
                (me, foe, me.act(mask, foe, slow, far)) for mask, me, foe in turns if mask.any()
            ]
            for me, foe, volleys in sent:
                foe.take(volleys, me.tables.swings(), far, self._in_strict_turns)
            changed = [foe for _, foe, _ in sent]
            changed += [me for me, _, each in sent if not isinstance(each.volleys, int)]
            for side in self.sides:
                if side in changed:
                    side.recount()
            if match.morale:
                self._check_morale(acting, number)

    def _check_morale(self, acted: list[Mask], number: int) -> None:
        if shaken := [side for side in self.sides if side.tables.minds_morale]:
            undecided = self.undecided & (acted[0] | acted[1])
            if number == 1 and any(surprised := self.match.surprised_sides()):
                undecided &= acted[surprised.index(False)]
            for side in shaken:
                side.check_morale(undecided, self.morale_rolls)

    def stalemates(self) -> Mask:
        """The fights that cannot end. The first of each side meet, and they rule out most."""
        mine, theirs = (
            np.take_along_axis(side.states, side.rank.argmin(axis=0)[None], 0)
            for side in self.sides
        )
        stuck = self._hold(mine, theirs)
        stuck[stuck] = self._hold(*(side.states[:, stuck] for side in self.sides))
        return stuck

    def _hold(self, mine: Ints, theirs: Ints) -> Mask:
        everyone = np.vstack([mine, theirs]).clip(FIRST_STANDING - 1)
        distinct, each = np.unique(everyone, axis=1, return_inverse=True)
        split, holds = len(mine), self._stalemates.holds
        stuck = [holds(fight[:split], fight[split:]) for fight in distinct.T.tolist()]
        return np.array(stuck, np.bool_)[each.ravel()]

    def retire(self, ended: Mask, rounds: int, is_last: bool) -> Tally:
        """Take some fights out of the batch, and tally them."""
        (over,), (going,) = ended.nonzero(), (~ended).nonzero()
        if not (count := len(over)):
            return Tally()
        first, second = (side.standing[over] > 0 for side in self.sides)
        wins = first & ~second, second & ~first
        mine, theirs = (
            s.losses(over, int(won.sum())) for s, won in zip(self.sides, wins, strict=True)
        )
        draws = int((~first & ~second).sum())
        tally = Tally(count, (mine, theirs), draws, count * rounds, count * rounds**2)
        if self.match.day > 1:
            tally = self._in_the_day(tally, over, wins[self.match.goes_on] & (not is_last), rounds)
            self._so_far = self._so_far[:, going]
        self.order = self.order[going]
        for side in self.sides:
            side.keep(going)
        return tally

    def _in_the_day(self, tally: Tally, over: Ints, goes_on: Mask, rounds: int) -> Tally:
        """These fights' part in their days. The side that goes on is tallied as its day ends."""
        ours = self.match.goes_on
        us, felled = self.sides[ours], self.sides[1 - ours].fallen(over)
        rounds_before, felled_before = self._so_far[:, over]
        kept, so_far = over[goes_on], (rounds_before + rounds, felled_before + felled)
        self.winners.append(
            _Winners(
                us.states[:, kept],
                us.dents[:, kept],
                us.checks[kept],
                *(each[goes_on] for each in so_far),
            )
        )
        mine = us.losses(over[~goes_on], int(tally.sides[ours].wins) - len(kept))
        # A day's square is the sum of each fight's square, and twice its product with those before.
        foes = tally.sides[1 - ours]
        foes = replace(foes, fallen_squared=foes.fallen_squared + 2 * int(felled @ felled_before))
        return replace(
            with_side(with_side(tally, ours, mine), 1 - ours, foes),
            fights=len(over) - len(kept),
            rounds_squared=tally.rounds_squared + 2 * rounds * int(rounds_before.sum()),
        )


def play_vectorized(
    match: Match, tables: tuple[SideTables, SideTables], fights: int, seed: list[int]
) -> Tally:
    """Many fights, or many days of them, all a round at a time."""
    random = np.random.Generator(np.random.SFC64(seed))
    batch = _Batch(match, tables, fights, random)
    tally = batch.play(is_last=match.day == 1)
    for number in range(2, match.day + 1):
        winners = _Winners(
            *(np.concatenate(each, axis=-1) for each in zip(*batch.winners, strict=True))
        )
        if not len(winners.checks):
            break
        batch = _Batch(match, tables, len(winners.checks), random)
        batch.go_on_with(winners)
        tally += batch.play(is_last=number == match.day)
    return tally
