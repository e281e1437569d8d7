"""The gauntlet: an exact old-school fight of one against like foes who only count down.

The lone fighter's state is their HP and their `gear`, which is all else that changes about them.
One who is beaten but has not fallen has 0 HP too, and gear that says how.
The foes fall one at a time, and the one in front never heals, so the expected visits to each of
that foe's HP follow from those to the HP above.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial, reduce

import numpy as np
from msgspec.structs import replace

from mantlet.engine.morale import Strength, checks_due
from mantlet.engine.play import FloatOdds, Play
from mantlet.lab.match import Match, Order
from mantlet.lab.results import Losses, Tally
from mantlet.lab.solve.countdown import (
    Countdown,
    Floats,
    starting_hp,
    steady_effects,
    steady_turn,
    with_hp,
)
from mantlet.lab.solve.obstacles import NotExactError
from mantlet.lab.states.side import Numbering
from mantlet.lab.tactics.osr import OsrTactics
from mantlet.lab.tactics.protocol import is_able
from mantlet.osr.attack.declare import Blow
from mantlet.osr.attack.effect import Effect
from mantlet.osr.conditions import STOCK
from mantlet.osr.model import Fighter, Status

_PLENTY = 10**9  # HP that no blow could take
_MOST_STATES = 1500
_MOST_HP_WITH_RIDERS = 150
_MOST_WORK = 3e10
_ENDLESS_VISITS = 1e9
_INVERTED_WHOLE = 50
# What a blow does to one with more HP than its damage; and the two things it can do to any other.
_HURT, _SAVED, _FELLED = range(3)
_Move = tuple[int, int, int, int, float]  # one of those, gear before and after, damage and chance
_ByHp = list[tuple[int, int, float]]  # HP before and after, and the chance of that
_Block = tuple[int, int, float, _ByHp]  # gear before and after, a chance, and its moves by HP


@lru_cache(maxsize=4096)
def _fates(
    suffer: Callable[[Fighter, Effect, Play], Fighter], fighter: Fighter, effect: Effect
) -> list[tuple[int, Fighter, int, float]]:
    """Each outcome of an effect: its kind, the fighter less the wound, its damage and its chance.

    Raises NotExactError unless all that the fighter's HP decide is whether it would drop them.
    """
    chances, most = FloatOdds(), fighter.hp_left

    def struck_at(hp: int) -> list[tuple[Fighter, int, float]]:
        before = with_hp(fighter, hp)
        struck, injury = chances(partial(suffer, before, effect)), before.status.injury
        return [(with_hp(after, most), after.status.injury - injury, p) for after, p in struck]

    hurt = struck_at(_PLENTY)
    fates = [(_HURT, *each) for each in hurt]
    if not (damages := {damage for _, damage, _ in hurt}) - {0}:
        return fates
    damage, last = max(damages), struck_at(1)
    barely_survives = struck_at(damage + 1) if damage < most else hurt
    if len(damages) > 1 or damage < 0 or barely_survives != hurt or min(n for _, n, _ in last) < 0:
        raise NotExactError("depends-on-hp", fighter.name)
    return fates + [(_FELLED if lost else _SAVED, after, damage, p) for after, lost, p in last]


@lru_cache(maxsize=1024)
def _at_each_hp(
    suffer: Callable[[Fighter, Effect, Play], Fighter], fighter: Fighter, effect: Effect
) -> dict[Fighter, _ByHp]:
    """Each gear that an effect with a rider may leave, and its chances by HP before and after.

    A rider follows only a wound that is survived, and may kill, so it is played at every HP.
    """
    if effect.rider and effect.rider.effect.heal:  # a low roll for HP stands here as a wound
        raise NotExactError("heals", fighter.name)
    chances, most = FloatOdds(), fighter.hp_left
    moves: dict[Status, _ByHp] = defaultdict(list)

    def struck(target: Fighter, play: Play) -> tuple[Status, int]:
        after = suffer(target, effect, play)
        status = after.status
        if after.hp_left > 0 and not (status.fleeing or status.helpless):
            return replace(status, injury=fighter.status.injury), after.hp_left
        ended = Status(fighter.status.injury, status.shield_lost)
        how = "fleeing" if status.fleeing else "helpless"
        return replace(ended, conditions=(STOCK.new(how),)) if after.hp_left > 0 else ended, 0

    for hp in range(1, most + 1):
        for (status, left), p in chances(partial(struck, with_hp(fighter, hp))):
            moves[status].append((hp, left, p))
    return {replace(fighter, status=status): each for status, each in moves.items()}


class _LoneFighter:
    """The lone fighter's moves, as matrices over [HP, gear]. HP 0 is the beaten."""

    def __init__(self, tactics: OsrTactics, fighter: Fighter, blows: list[Blow]) -> None:
        fighter, hp = starting_hp(tactics.turns.muster, fighter)
        self._tactics, self.height = tactics, len(hp)
        self._gear = Numbering(fighter)  # each is at the highest starting HP
        self._fighters = self._gear.things

        turns, renewed = {}, []
        struck: dict[Blow, list[_Move]] = {blow: [] for blow in blows}
        carried: dict[Blow, list[_Block]] = {blow: [] for blow in blows}
        for gear, each in enumerate(self._fighters):
            if len(self._fighters) * self.height > _MOST_STATES:
                raise NotExactError("time")
            if not is_able(tactics.turns, each):
                renewed.append(gear)
                continue
            turn = steady_turn(tactics, each)
            turns[gear] = turn.volley, self._gear(turn.after)
            renewed.append(self._gear(turn.in_new_round))
            for blow in blows:
                self._strike(gear, blow, struck[blow], carried[blow])

        gears = np.eye(len(self._fighters))
        self.start = np.outer(hp, gears[0]).ravel()
        self.hp = np.arange(self.height).repeat(len(gears))
        marks = [
            (tactics.shield_lost(e), e.status.fleeing, e.status.helpless) for e in self._fighters
        ]
        self.marks = np.tile(marks, (self.height, 1))  # shield lost, fled and helpless
        self.new_round = gears[renewed]
        self.turns: dict[tuple[Blow, ...], Floats] = defaultdict(lambda: np.zeros_like(gears))
        for gear, (volley, after) in turns.items():
            self.turns[volley][gear, after] = 1
        self.blows = {blow: self._matrix(struck[blow], carried[blow]) for blow in blows}

    def _strike(self, gear: int, blow: Blow, moves: list[_Move], blocks: list[_Block]) -> None:
        """Add each outcome of a blow to the `moves`, or if it has a rider to the `blocks`."""
        fighter, suffer = self._fighters[gear], self._tactics.suffer
        for effect, p in steady_effects(self._tactics, fighter, blow):
            if not effect.rider:
                for kind, after, damage, q in _fates(suffer, fighter, effect):
                    left = gear if after == fighter else self._gear(after)
                    moves.append((kind, gear, left, min(damage, self.height), p * q))
            elif self.height > _MOST_HP_WITH_RIDERS:
                raise NotExactError("time")
            else:
                ends = _at_each_hp(suffer, fighter, effect)
                blocks += ((gear, self._gear(after), p, chances) for after, chances in ends.items())

    def _matrix(self, moves: list[_Move], blocks: list[_Block]) -> Floats:
        gears, hp = len(self._fighters), np.arange(self.height)
        sizes = np.zeros((3, gears, gears, self.height + 2))  # the last column stays empty
        for kind, gear, after, size, chance in moves:
            sizes[kind, gear, after, size] += chance
        at_least = sizes[..., ::-1].cumsum(axis=-1)[..., ::-1][..., : self.height]
        matrix: Floats = sizes[_HURT][..., np.maximum(hp[:, None] - hp, -1)]
        matrix[..., hp, hp] += at_least[_SAVED]
        matrix[..., 0] = at_least[_FELLED]
        for gear, after, chance, chances in blocks:
            for before, left, p in chances:
                matrix[gear, after, before, left] += chance * p
        matrix[..., 0, 0] = np.eye(gears)
        return matrix.transpose(2, 0, 3, 1).reshape(gears * self.height, -1)

    def by_gear(self, chances: Floats) -> tuple[tuple[Fighter, float], ...]:
        """The chance to be standing with each gear."""
        standing = chances.reshape(self.height, -1)[1:].sum(axis=0).tolist()
        return tuple((each, p) for each, p in zip(self._fighters, standing, strict=True) if p > 0)

    def then(self, chances: Floats, change: Floats) -> Floats:
        """Rows of chances after a change of gear, which only the standing make."""
        gears = len(change)
        after: Floats = (chances.reshape(-1, gears) @ change).reshape(chances.shape)
        after[..., :gears] = 0
        return after

    def before(self, change: Floats, moves: Floats) -> Floats:
        """The moves of those who first make a change of gear."""
        both: Floats = (change @ moves.reshape(self.height, len(change), -1)).reshape(moves.shape)
        both[: len(change)] = 0
        return both


class _Gauntlet:
    """The fight, one foe at a time."""

    def __init__(self, tactics: OsrTactics, match: Match, lone: int, foes: Countdown) -> None:
        (squad,), self.count, sent = match.sides[lone], match.sizes[1 - lone], foes.volley
        volleys = [
            [blow for each in sent if (blow := tactics.placed(each, place)) is not None]
            for place in range(self.count)
        ]
        blows = list(dict.fromkeys(blow for volley in (*volleys, *foes.opening) for blow in volley))
        self.fighter = _LoneFighter(tactics, tactics.own(squad.fighter), blows)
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
