"""The gauntlet's lone fighter, as matrices.

Their state is their HP and their `gear`, which is all else that changes about them. One who is
beaten but has not fallen has 0 HP too, and gear that says how.
"""

from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache, partial

import numpy as np
from msgspec.structs import replace

from mantlet.engine.play import FloatOdds, Play
from mantlet.lab.solve.countdown import (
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


class LoneFighter:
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
