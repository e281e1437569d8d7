"""Where a rule's dice come from. The source decides whether the rule plays or computes."""

import random
from collections import deque
from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Literal, Protocol

from msgspec import Struct

from mantlet.engine.dice.notation import Dice
from mantlet.engine.steps import Step
from mantlet.errors import InputError

Grader = Callable[[int], Hashable]
RollName = Literal[
    "attack", "defense", "damage", "arm", "shield", "save", "break", "knockdown", "death", "gear",
    "consciousness", "recovery", "feint", "resist", "morale", "initiative", "hp",
    "location", "critical", "balance", "distance", "cast", "heal", "fatigue", "duration",
    "hit-dice", "will", "acrobatics", "ready", "check", "guard",
]  # fmt: skip


class DiceSource(Protocol):
    """Anything that can answer a rule's request for a roll."""

    def roll(
        self, name: str, dice: Dice, grade: Grader | None = None, target: int | None = None
    ) -> int:
        """The sum of the faces, before adds.

        `grade` is the rule's promise that sums of equal grade lead to the same result, so that
        exact odds need follow only one of them. `target` is for showing to whoever rolls.
        """


class RollRequest(Struct, frozen=True):
    """A roll that a rule is waiting for.

    `who` rolls it, and `purpose` says what for, as in "Pip's Desperate Block". `story` is what has
    happened so far. In a saved fight, `about` names the attack or the turn that it belongs to, and
    a roll is `later` if it follows from an action that is itself finished.
    """

    name: str
    dice: Dice
    target: int | None = None
    about: str = ""
    who: str = ""
    purpose: str = ""
    story: tuple[Step, ...] = ()
    later: bool = False


class Roll(Struct, frozen=True):
    """A roll that was made."""

    name: str
    dice: str
    faces: int
    typed: bool


def fresh_seed() -> int:
    """A seed to report, so that an unseeded run can be repeated."""
    return random.SystemRandom().randrange(1_000_000)


class RandomDice:
    """Rolled dice. The same seed gives the same rolls."""

    def __init__(self, seed: int | str | None = None) -> None:
        self._random = random.Random(seed).random

    def roll(
        self, name: str, dice: Dice, grade: Grader | None = None, target: int | None = None
    ) -> int:
        draw = self._random  # random() alone is promised to stay the same across Python versions
        faces = 0
        if dice.keeps:
            for count, sides, keep in dice.kept:
                thrown = sorted((int(draw() * sides) + 1 for _ in range(count)), reverse=keep > 0)
                faces += sum(thrown[: abs(keep)])
            return faces
        for count, sides in dice.pools:
            for _ in range(count):
                faces += int(draw() * sides) + 1
        return faces


class TypedDice:
    """Real dice, given by name, with a record of every roll.

    A roll that was not given is put to `ask`. If there is no `ask`, or None is given or answered,
    the roll is made from `seed`. A caller may set `describe`, to fill in the request.
    """

    def __init__(
        self,
        given: Mapping[str, int | Iterable[int | None]] | None = None,
        seed: int | str | None = None,
        ask: Callable[[RollRequest], int | None] | None = None,
    ) -> None:
        self._given = {
            name: deque([faces] if isinstance(faces, int) else faces)
            for name, faces in (given or {}).items()
        }
        self._random = RandomDice(seed)
        self._ask = ask
        self.rolls: list[Roll] = []
        self.describe: Callable[[RollRequest], RollRequest] | None = None

    def roll(
        self, name: str, dice: Dice, grade: Grader | None = None, target: int | None = None
    ) -> int:
        if not dice.pools:
            return 0
        typed = None
        if self._given.get(name):
            typed = self._given[name].popleft()
        elif self._ask:
            request = RollRequest(name, dice.bare, target)
            typed = self._ask(self.describe(request) if self.describe else request)
        if typed is not None:
            check_faces(name, dice, typed)
        faces = self._random.roll(name, dice) if typed is None else typed
        self.rolls.append(Roll(name, str(dice.bare), faces, typed is not None))
        return faces

    @property
    def unused(self) -> dict[str, list[int | None]]:
        """The given rolls that no rule has called for."""
        return {name: list(left) for name, left in self._given.items() if left}


def check_faces(name: str, dice: Dice, faces: int) -> None:
    """Refuse a sum that these dice cannot show."""
    if faces not in dice.faces:
        raise InputError(
            f"{dice.bare} cannot show {faces}. Give the sum of the faces, before any adds: "
            f"{dice.faces[0]} to {dice.faces[-1]}.",
            key=f"roll.{name}",
        )
