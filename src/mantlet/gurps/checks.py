"""The success roll: 3d6 at or under a target (B343, B347)."""

from functools import cache
from typing import Literal

from msgspec import Struct

from mantlet.engine.dice import Dice
from mantlet.engine.dice.sources import Grader, RollName
from mantlet.engine.play import Play

Verdict = Literal["critical", "success", "failure", "fumble"]

THREE_DICE = Dice.of(3, 6)
ONE_DIE = Dice.of(1, 6)


def succeeds(roll: int, target: int) -> bool:
    """3 and 4 always succeed, and 17 and 18 always fail."""
    return roll <= 4 or (roll <= target and roll <= 16)


def fumbles_from(target: int, ranged: bool = False) -> int:
    """The lowest failed roll that is a critical failure. At range, a miss by 10 is not one."""
    always = 17 if target <= 15 else 18
    return always if ranged else min(always, target + 10)


def judge(roll: int, target: int, ranged: bool = False) -> Verdict:
    """Success or failure, critical or not."""
    if succeeds(roll, target):
        return "critical" if roll <= min(max(target - 10, 4), 6) else "success"
    return "fumble" if roll >= fumbles_from(target, ranged) else "failure"


class Check(Struct, frozen=True):
    """A success roll that was made."""

    target: int
    roll: int
    ranged: bool = False

    @property
    def passed(self) -> bool:
        """Whether it succeeded."""
        return succeeds(self.roll, self.target)

    @property
    def verdict(self) -> Verdict:
        """How well or badly it went."""
        return judge(self.roll, self.target, self.ranged)


@cache
def _passing(targets: tuple[int, ...], criticals: bool, ranged: bool) -> Grader:
    return lambda roll: (
        criticals and judge(roll, targets[0], ranged),
        *((succeeds(roll, target), roll <= target) for target in targets),
    )


def roll_against(
    play: Play,
    name: RollName,
    by: str,
    target: int,
    *also: int,
    criticals: bool = False,
    ranged: bool = False,
    of: str = "",
) -> Check:
    """Make a success roll.

    The caller may ask how it stands against `target` and each number in `also`, and with
    `criticals` for its verdict. Exact odds tell nothing else apart.
    """
    grade = _passing((target, *also), criticals, ranged)
    return Check(target, play.roll(name, THREE_DICE, by, grade, target, of), ranged)
