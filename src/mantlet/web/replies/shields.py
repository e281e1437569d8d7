"""GURPS shields, in a shop and in the hand."""

from typing import Annotated, TypedDict

from mantlet.engine.steps import Reason
from mantlet.readers.keys import doc


class WieldedShield(TypedDict):
    """A shield in one pair of hands."""

    db: Annotated[int, doc("The effective DB; PD in `gurps3`.")]
    shield_sm: int
    shield_skill: Annotated[int, doc("The modifier to Shield skill.")]
    melee_attack: Annotated[int, doc("The modifier to melee attacks.")]
    dodge: Annotated[int, doc("The modifier to Dodge, apart from DB.")]
    vision: Annotated[int, doc("The modifier to Vision.")]
    can_see: bool
    can_attack: bool
    can_bash: bool
    can_rush: bool
    can_defend: bool
    full_cover: bool
    drawbacks: list[str]
    warnings: list[str]
    reasons: list[Reason]
    rulings: list[str]


class NamedShield(TypedDict):
    """A shield as a scenario names it."""

    name: str
    sized_for: int
    iron: bool


class ShieldDesign(TypedDict):
    """A shield as a shop would list it. `db` holds for a wielder of SM `sized_for`."""

    name: str
    base: str
    iron: bool
    db: int
    sized_for: int
    shield_sm: int
    weight: float
    cost: float
    dr: int
    hp: int
    cover_dr: int
    extrapolated: Annotated[bool, doc("The figures are mantlet's own, and not a book's.")]
    source: str
    scenario: NamedShield
