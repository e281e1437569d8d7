"""GURPS shields, in a shop and in the hand."""

from collections.abc import Sequence
from typing import Annotated, TypedDict

from mantlet.api.shields import ShieldInHand
from mantlet.engine.ledger import total
from mantlet.engine.steps import Reason
from mantlet.gurps.attack.damage import cover_dr
from mantlet.gurps.catalog import Design
from mantlet.gurps.fitting import Fit
from mantlet.gurps.shields import shield_sm, wield
from mantlet.narration.gurps.names import why
from mantlet.readers.keys import doc
from mantlet.render.drawbacks import drawbacks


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
    reasons: Sequence[Reason]
    rulings: Sequence[str]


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


class FittedShield(ShieldDesign):
    """A design, and what it does for one wielder."""

    effective_db: int
    drawbacks: list[str]
    share_of_basic_lift: float


class SuitedShields(FittedShield):
    """The shields that suit a wielder. The keys at the top are those of the `recommended` one."""

    recommended: str
    shields: list[FittedShield]


class ShieldSizes(TypedDict):
    """Shields at every size."""

    shields: list[ShieldDesign]


def wielded_reply(result: ShieldInHand) -> WieldedShield:
    """What a shield does for its bearer."""
    held = result.wielded
    return {
        "db": held.db,
        "shield_sm": held.shield_sm,
        "shield_skill": held.shield_skill,
        "melee_attack": held.melee_attack,
        "dodge": total(held.dodge),
        "vision": held.vision,
        "can_see": not held.full_cover,
        "can_attack": held.can_attack,
        "can_bash": held.can_bash,
        "can_rush": held.can_rush,
        "can_defend": held.can_defend,
        "full_cover": held.full_cover,
        "drawbacks": drawbacks(held),
        "warnings": _warnings(result),
        "reasons": why(held.db_lines),
        "rulings": held.rulings,
    }


def _warnings(result: ShieldInHand) -> list[str]:
    bearer = result.bearer
    standing, kneeling = (
        wield(bearer.but(posture=each), result.rules) for each in ("standing", "kneeling")
    )
    if standing.full_cover or not kneeling.full_cover or bearer.status.posture == "hunkered":
        return []
    return [
        "Crouching or kneeling behind this shield makes it full cover, with no active "
        "defense. Forgo the posture's bonus to avoid that."
    ]


def design_reply(design: Design) -> ShieldDesign:
    """A shield that was built to order."""
    return {
        "name": design.name,
        "base": design.base,
        "iron": design.iron,
        "db": design.db,
        "sized_for": design.sized_for,
        "shield_sm": shield_sm(design.db, design.sized_for),
        "weight": design.weight,
        "cost": design.cost,
        "dr": design.dr,
        "hp": design.hp,
        "cover_dr": cover_dr(design.dr, design.hp),
        "extrapolated": design.extrapolated,
        "source": design.source,
        "scenario": {"name": design.base, "sized_for": design.sized_for, "iron": design.iron},
    }


def fitted_reply(fit: Fit) -> FittedShield:
    """A design in its wielder's hands."""
    return {
        **design_reply(fit.design),
        "effective_db": fit.wielded.db,
        "drawbacks": drawbacks(fit.wielded),
        "share_of_basic_lift": fit.load,
    }


def suited_reply(fits: Sequence[Fit]) -> SuitedShields:
    """Some designs for one wielder, of which the first is the best."""
    shields = [fitted_reply(each) for each in fits]
    return {**shields[0], "recommended": fits[0].design.name, "shields": shields}


def sizes_reply(designs: Sequence[Design]) -> ShieldSizes:
    """Some designs, with no wielder."""
    return {"shields": [design_reply(each) for each in designs]}
