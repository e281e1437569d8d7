"""Many fights at once, in NumPy. It runs as the plain loop does, on tables from the same rules."""

from itertools import product

import numpy as np

from mantlet.engine import morale
from mantlet.engine.dice import exact
from mantlet.lab.match import Match
from mantlet.lab.results import Tally
from mantlet.lab.simulate.army import Army
from mantlet.lab.simulate.ranks import Mask, Ranks
from mantlet.lab.simulate.tables import Draws

_FIRST, _SECOND, _TOGETHER = range(3)
_ORDERS = {"first": _FIRST, "second": _SECOND, "together": _TOGETHER}
_QUIET_ROUNDS = 4  # after so many in which no fight ends, look for those that cannot


class _Field:
    """A batch of fights, all in the same round."""

    def __init__(
        self, match: Match, armies: tuple[Army, Army], fights: int, seed: list[int]
    ) -> None:
        self.match, self.random = match, np.random.Generator(np.random.SFC64(seed))
        self.sides = [Ranks(army, fights, self.random) for army in armies]
        self.orders, self.morale_rolls = Draws(), Draws()
        self.orders.add([(_ORDERS[order], p) for order, p in match.orders.items()])
        self.morale_rolls.add(exact(lambda dice: dice.roll("morale", morale.TWO_DICE)).floats())
        self.order = np.zeros(fights, np.intp)

    @property
    def undecided(self) -> Mask:
        return (self.sides[0].standing > 0) & (self.sides[1].standing > 0)

    def play_round(self, number: int) -> None:
        match = self.match
        if number == 1 or match.initiative == "side":
            self.order = self.orders(np.zeros_like(self.order), self.random)
        if number - 1 == match.approach > 0:
            for side in self.sides:
                side.change(side.army.closed)
        early = self.order != _SECOND, self.order != _FIRST
        for slow, due in product(match.waves, (early, (~early[0], ~early[1]))):
            undecided = self.undecided
            acting = [mask & undecided for mask in due]
            for side, mask in zip(self.sides, acting, strict=True) if match.staggered else ():
                mask &= side.wave(slow).any(axis=0)
            turns = zip(acting, self.sides, self.sides[::-1], strict=True)
            sent = [(me, foe, me.act(mask, foe, slow)) for mask, me, foe in turns if mask.any()]
            for me, foe, volleys in sent:
                foe.take(volleys, me.army.swings(), far=number <= match.approach)
            struck = [foe for _, foe, _ in sent]
            for side in self.sides:
                if side in struck or (sent and side.army.only_volley is None):
                    side.recount()
            if match.morale:
                self._check_morale(acting, number)
        for side in self.sides:
            side.change(side.army.new_round)

    def _check_morale(self, acted: list[Mask], number: int) -> None:
        if shaken := [side for side in self.sides if side.army.minds_morale]:
            undecided = self.undecided & (acted[0] | acted[1])
            if number == 1 and any(napping := self.match.caught_napping()):
                undecided &= acted[napping.index(False)]
            for side in shaken:
                side.check_morale(undecided, self.morale_rolls)

    def stuck(self) -> Mask:
        """The fights in which nobody can do anything to any foe."""
        stuck = np.ones(len(self.order), np.bool_)
        for me, foe in (self.sides, self.sides[::-1]):
            stuck[stuck] = me.is_proof(foe, np.flatnonzero(stuck))
        return stuck

    def retire(self, ended: Mask, rounds: int) -> Tally:
        """Take some fights off the field, and tally them."""
        (over,), (going,) = ended.nonzero(), (~ended).nonzero()
        if not (count := len(over)):
            return Tally()
        first, second = (side.standing[over] > 0 for side in self.sides)
        self.order = self.order[going]
        losses = (
            self.sides[0].retire(over, going, int((first & ~second).sum())),
            self.sides[1].retire(over, going, int((second & ~first).sum())),
        )
        return Tally(
            count, losses, int((~first & ~second).sum()), count * rounds, count * rounds**2
        )


def play_vectorized(match: Match, armies: tuple[Army, Army], fights: int, seed: list[int]) -> Tally:
    """Many fights, all a round at a time."""
    field, tally, quiet = _Field(match, armies, fights, seed), Tally(), 0
    for number in range(1, match.rounds + 1):
        field.play_round(number)
        ended = field.retire(~field.undecided | (number == match.rounds), number)
        tally, quiet = tally + ended, 0 if ended.fights or number <= match.approach else quiet + 1
        if quiet >= _QUIET_ROUNDS and quiet.bit_count() == 1:
            tally += field.retire(field.stuck(), match.rounds)  # they last until called off
        if tally.fights == fights:
            break
    return tally
