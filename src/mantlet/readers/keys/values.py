"""The kinds of value that keys take, with their ranges."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from mantlet.gurps.body import BodyPart
from mantlet.osr import model as osr

MAX_COUNT = 2000
MAX_SWINGS = 24
MAX_UNPLAYED = 60
MAX_CONDITIONS = 20
MAX_GUARDED = 20
MAX_POWERS = 1000

Name = Annotated[str, Meta(max_length=200)]
Text = Annotated[str, Meta(max_length=200_000)]
Sm = Annotated[int, Meta(ge=-20, le=20)]
Skill = Annotated[int, Meta(ge=-20, le=100)]
Bonus = Annotated[int, Meta(ge=-100, le=100)]
Points = Annotated[int, Meta(ge=1, le=100_000)]
PointsLeft = Annotated[int, Meta(ge=-500_000, le=100_000)]
Dr = Annotated[int, Meta(ge=0, le=100_000)]
DrChange = Annotated[int, Meta(ge=-100_000, le=100_000)]
Db = Annotated[int, Meta(ge=-10, le=20)]
Pounds = Annotated[float, Meta(ge=0, le=1_000_000)]
Count = Annotated[int, Meta(ge=1, le=MAX_COUNT)]
Morale = Annotated[int, Meta(ge=2, le=12)]
ArmorClass = Annotated[int, Meta(ge=-50, le=70)]
DiceText = Annotated[str, Meta(max_length=60)] | Annotated[int, Meta(ge=0, le=10_000)]
Yards = Annotated[float, Meta(ge=0, le=1_000_000)]
Turns = Annotated[int, Meta(ge=0, le=100)]
Level = Annotated[int, Meta(ge=0, le=1000)]
ArmorPlace = Literal[BodyPart, "default"]
Save = Annotated[int, Meta(ge=-10, le=40)]
SaveAs = Literal[osr.SaveKind, "poison"]
Ability = Annotated[int, Meta(ge=1, le=30)]
Routine = DiceText | Annotated[list[DiceText], Meta(max_length=MAX_SWINGS)]
RawKeys = dict[str, Any]


def doc(text: str) -> Meta:
    """The description of a key."""
    return Meta(description=text)


class Keys(Struct, forbid_unknown_fields=True):
    """A table of a scenario."""
