"""The two tables for a critical hit (B556), and the roll for a random location (B552)."""

from typing import Literal

from msgspec import Struct

from mantlet.engine.play import Play
from mantlet.gurps.body import AT_RANDOM, BodyPart
from mantlet.gurps.checks import ONE_DIE, THREE_DICE
from mantlet.gurps.model import Boost
from mantlet.gurps.traits import Traits, lacking


class Critical(Struct, frozen=True):
    """What a critical hit does beyond an ordinary one. `times` multiplies basic damage."""

    times: int = 1
    most_damage: bool = False
    dr: Literal["whole", "half-down", "half-up", "none"] = "whole"
    major: bool = False
    hits_a_nerve: bool = False
    drops: Literal["weapon", "everything"] | None = None
    hits_the_eye: bool = False
    loses_turn: bool = False
    marks: bool = False

    def against(self, dr: int) -> int:
        """What is left of this DR."""
        if self.dr == "whole":
            return dr
        return 0 if self.dr == "none" else (dr + (self.dr == "half-up")) // 2


class CriticalRoll(Struct, frozen=True):
    """A result from one of the tables, or with no `roll` the GM's own."""

    critical: Critical
    roll: int | None = None
    head: bool = False


class LocationRoll(Struct, frozen=True):
    """A roll for where the blow lands."""

    roll: int
    part: BodyPart


def by_roll(rows: dict[tuple[int, ...], Critical]) -> dict[int, Critical]:
    """A table from its rows. Any other roll does nothing more."""
    listed = {roll: result for rolls, result in rows.items() for roll in rolls}
    return {roll: listed.get(roll, ORDINARY) for roll in range(3, 19)}


ORDINARY = Critical()
BOOSTS: dict[Boost, Critical] = {
    "double": Critical(times=2),
    "triple": Critical(times=3),
    "most": Critical(most_damage=True),
    "half-dr": Critical(dr="half-down"),
}
_BODY = by_roll(
    {
        (3, 18): BOOSTS["triple"],
        (4, 17): BOOSTS["half-dr"],
        (5, 16): BOOSTS["double"],
        (6, 15): BOOSTS["most"],
        (7, 13, 14): Critical(major=True),
        (8,): Critical(hits_a_nerve=True),
        (12,): Critical(drops="everything"),
    }
)
_HEAD = by_roll(
    {
        (3,): Critical(most_damage=True, dr="none"),
        (4, 5): Critical(dr="half-up", major=True),
        (6, 7): Critical(hits_the_eye=True),
        (8,): Critical(loses_turn=True),
        (12, 13): Critical(marks=True),
        (14,): Critical(drops="weapon"),
        (15,): BOOSTS["most"],
        (16,): BOOSTS["double"],
        (17,): Critical(dr="half-up"),
        (18,): BOOSTS["triple"],
    }
)


def roll_critical(by: str, head: bool, from_behind: bool, play: Play) -> Critical:
    """Roll on the table for the head, or for anywhere else."""
    table = _HEAD if head else _BODY
    roll = play.roll("critical", THREE_DICE, by, table.get, of="head" if head else "hit")
    critical = table[4 if from_behind and table[roll].hits_the_eye else roll]
    play.note(CriticalRoll(critical, roll, head))
    return critical


def is_second_half(roll: int) -> bool:
    """Whether one die shows 4 to 6."""
    return roll > 3


def roll_location(by: str, traits: Traits, from_behind: bool, play: Play) -> BodyPart:
    """Roll for the place that a blow strikes."""
    roll = play.roll("location", THREE_DICE, by, AT_RANDOM.get)
    part = AT_RANDOM[roll]
    if part == "face" and from_behind:
        part = "skull"
    elif part == "hand" and is_second_half(
        play.roll("location", ONE_DIE, by, is_second_half, of="hand")
    ):
        part = "shield-hand"
    part = or_nearest(part, traits)
    play.note(LocationRoll(roll, part))
    return part


def or_nearest(part: BodyPart, traits: Traits) -> BodyPart:
    """This place, or what is struck in its stead on a body that has none."""
    if not lacking(traits, part):
        return part
    return or_nearest("skull", traits) if part == "eye" else "torso"
