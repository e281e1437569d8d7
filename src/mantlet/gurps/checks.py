"""The success roll: 3d6 at or under a target (B343, B347)."""

from functools import cache
from typing import Literal

from msgspec import Struct

from mantlet.engine.dice import Dice
from mantlet.engine.dice.sources import Grader, RollName
from mantlet.engine.play import Choice, Play, YesOrNo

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

    @property
    def is_critical(self) -> bool:
        """Whether it is a critical success or a critical failure."""
        return self.verdict in ("critical", "fumble")


class LuckChoice(Choice[YesOrNo], frozen=True):
    """Whether to use Luck on this roll, which `by` has made."""

    by: str
    name: RollName
    of: str
    check: Check


class LuckUsed(Struct, frozen=True):
    """Luck has had a roll made three times, and one of them `kept`."""

    who: str
    rolls: tuple[int, ...]
    kept: int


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
    """Make a success roll. One who has Luck may use it on a failure.

    The caller may ask how it stands against `target` and each number in `also`, and with
    `criticals` for its verdict. Exact odds tell nothing else apart.
    """
    grade = _passing((target, *also), criticals, ranged)
    check = Check(target, play.roll(name, THREE_DICE, by, grade, target, of), ranged)
    if play.lucky and not check.passed and name != "gear":
        return with_luck(play, LuckChoice(by, "no", by, name, of, check))
    return check


def with_luck(play: Play, choice: LuckChoice) -> Check:
    """The roll as it stands once a fighter, if they have Luck, has made this choice (B66)."""
    who, check = choice.who, choice.check
    if who not in play.lucky or play.choose(choice) == "no":
        return check
    rolls = [check.roll]
    for _ in range(2):
        rolls.append(play.roll(choice.name, THREE_DICE, choice.by, None, check.target, choice.of))
    kept = min(rolls) if who == choice.by else max(rolls)
    play.lucky = [name for name in play.lucky if name != who]
    play.note(LuckUsed(who, tuple(rolls), kept))
    return Check(check.target, kept, check.ranged)
