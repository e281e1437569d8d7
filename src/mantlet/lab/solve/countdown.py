"""Old-school fighters whose hit points are a counter that nothing else depends on.

The race and the gauntlet rest on that, and this checks it. A turn's opening and closing, and the
start of a round, are played at every number of hit points. Attacks cost more to declare and to
take, so those are played at the most hit points and at 1.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from itertools import repeat
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from mantlet.engine.dice import Dice
from mantlet.engine.dice.sources import Grader
from mantlet.engine.play import Play, outcomes
from mantlet.lab.match import Squad
from mantlet.lab.solve.obstacles import NotExactError, Obstacle
from mantlet.lab.tactics.osr import OsrTactics
from mantlet.lab.tactics.protocol import open_and_send, take_turn
from mantlet.osr.attack.declare import Blow
from mantlet.osr.attack.effect import Effect
from mantlet.osr.model import Fighter

Floats = NDArray[np.float64]
_LONGEST_OPENING = 10


class _Refusing(NamedTuple):
    """Dice that must not be rolled."""

    obstacle: Obstacle
    who: str

    def roll(
        self, name: str, dice: Dice, grade: Grader | None = None, target: int | None = None
    ) -> int:
        raise NotExactError(self.obstacle, self.who)


class SteadyTurn(NamedTuple):
    """The blows that a turn sends, the fighter after it, and the same fighter after `new_round`."""

    volley: tuple[Blow, ...]
    after: Fighter
    in_new_round: Fighter


@lru_cache(maxsize=256)
def starting_hp(
    muster: Callable[[Fighter, Play], Fighter], fighter: Fighter
) -> tuple[Fighter, Floats]:
    """The fighter at their highest roll, and the chance to start with each HP from 0 up."""
    starts = outcomes(partial(muster, fighter)).floats()
    hp = [each.hp_left for each, _ in starts]
    chances = np.bincount(hp, [p for _, p in starts]).astype(np.float64)
    return starts[hp.index(max(hp))][0], chances


def with_hp(fighter: Fighter, hp_left: int) -> Fighter:
    """The fighter, wounded down to so many hit points."""
    return replace(fighter, status=replace(fighter.status, injury=fighter.full_hp - hp_left))


@lru_cache(maxsize=64)
def _at_every_hp(fighter: Fighter) -> list[Fighter]:
    """The fighter as they are, and then with each lower number of hit points down to 1."""
    status = fighter.status
    injuries = range(status.injury + 1, fighter.full_hp)
    return [fighter, *[replace(fighter, status=replace(status, injury=n)) for n in injuries]]


def steady_turn(tactics: OsrTactics, fighter: Fighter) -> SteadyTurn:
    """The fighter's turn. Raises NotExactError if it rolls, or changes or depends on their HP."""
    turns, who = tactics.turns, fighter.name
    play = Play(_Refusing("turn-rolls", who))

    def at_any_hp(step: Callable[..., Fighter], start: Fighter, *given: Play) -> Fighter:
        before = _at_every_hp(start)
        after = list(map(step, before, *map(repeat, given)))
        if after == before:
            return start
        if [each.hp_left for each in after] != [each.hp_left for each in before]:
            raise NotExactError("turn-changes-hp", who)
        if after != _at_every_hp(after[0]):
            raise NotExactError("depends-on-hp", who)
        return after[0]

    opened = at_any_hp(turns.open, fighter, play)
    acted, volley = take_turn(tactics, opened, play)
    weakest = take_turn(tactics, _at_every_hp(opened)[-1], play)
    if acted.hp_left != fighter.hp_left or weakest != (_at_every_hp(acted)[-1], volley):
        raise NotExactError("depends-on-hp", who)
    closed = at_any_hp(turns.close, acted, play)
    renewed = at_any_hp(turns.new_round, fighter)
    leaves_early = any(map(turns.is_out, (closed, renewed, weakest[0])))
    if leaves_early or not turns.is_out(with_hp(fighter, 0)):
        raise NotExactError("out-otherwise", who)
    return SteadyTurn(volley, closed, renewed)


def steady_effects(tactics: OsrTactics, fighter: Fighter, blow: Blow) -> list[tuple[Effect, float]]:
    """What a blow may do. Raises NotExactError if the odds depend on the fighter's HP."""
    situation = tactics.situation(fighter, blow)
    if tactics.situation(_at_every_hp(fighter)[-1], blow) != situation:
        raise NotExactError("depends-on-hp", fighter.name)
    return tactics.effects(situation).floats()


class Countdown:
    """A squad in whom neither their own turns nor the foe's blows change anything but HP.

    They may also use up an attack: then the volleys of their `opening` come before the usual one.
    Making one raises NotExactError if that is not so, and so may `hp_lost` for a new blow.
    """

    def __init__(self, tactics: OsrTactics, squad: Squad, foe: Squad) -> None:
        self._tactics, muster = tactics, tactics.turns.muster
        self._fighter, self.hp = starting_hp(muster, tactics.own(squad.fighter))
        self._losses: dict[Blow, Floats] = {}
        self.shield_lost = tactics.shield_lost(self._fighter)

        # Most who fail do so by a shield rule, which the foe's first blows show at once.
        attacker, _ = starting_hp(muster, tactics.own(foe.fighter))
        play = Play(_Refusing("turn-rolls", attacker.name))
        self.hp_lost(open_and_send(tactics, attacker, play)[1])
        self.opening: list[tuple[Blow, ...]] = []
        fighter = self._fighter
        while (turn := steady_turn(tactics, fighter)).after != fighter:
            only_spent = turn.after.but(used=fighter.status.used) == turn.in_new_round == fighter
            if not only_spent or fighter.shields or len(self.opening) == _LONGEST_OPENING:
                break
            self.opening.append(turn.volley)
            fighter = turn.after
        self.volley, *later = turn
        if later != [fighter] * 2 or (self.opening and squad.count > 1):
            raise NotExactError("turn-changes-foes", fighter.name)

    def hp_lost(self, volley: Iterable[Blow]) -> Floats:
        """The chance to lose each number of HP to a volley, up to the most that leaves any."""
        lost: Floats = np.ones(1)
        for blow in volley:
            if (each := self._losses.get(blow)) is None:
                each = self._losses[blow] = self._lost_to(blow)
            lost = np.convolve(lost, each)[: len(self.hp) - 1]
        return lost

    def _lost_to(self, blow: Blow) -> Floats:
        effects = steady_effects(self._tactics, self._fighter, blow)
        suffer, most = self._tactics.suffer, len(self.hp)
        losses = [min(_only_damage(suffer, self._fighter, effect), most) for effect, _ in effects]
        return np.bincount(losses, [p for _, p in effects]).astype(np.float64)


@lru_cache(maxsize=4096)
def _only_damage(
    suffer: Callable[[Fighter, Effect, Play], Fighter], fighter: Fighter, effect: Effect
) -> int:
    """The HP that an effect costs. Raises NotExactError if it does anything else."""
    play, weakest = Play(_Refusing("blows-change-foes", fighter.name)), _at_every_hp(fighter)[-1]
    struck, felled = suffer(fighter, effect, play), suffer(weakest, effect, play)
    loss = struck.status.injury - fighter.status.injury
    expected = [each.but(injury=each.status.injury + loss) for each in (fighter, weakest)]
    if loss < 0 or [struck, felled] != expected:
        raise NotExactError("blows-change-foes", fighter.name)
    return loss
