"""Which stock shields suit a wielder, and which one to buy."""

from msgspec import Struct
from msgspec.structs import replace

from mantlet.engine.ledger import total
from mantlet.gurps.attack.damage import cover_dr
from mantlet.gurps.catalog import BUILD_SMS, STOCK, Design, build_shield, height
from mantlet.gurps.damage_dice import basic_lift
from mantlet.gurps.model import Fighter, Shield
from mantlet.gurps.rules import Rules
from mantlet.gurps.shields import Wielded, wield
from mantlet.gurps.status import Status

HEAVY_SHARE = 0.75  # of Basic Lift; the rest is left for a weapon


class Fit(Struct, frozen=True):
    """A shield in one wielder's hands. `load` is its weight as a share of their Basic Lift."""

    design: Design
    wielded: Wielded
    load: float

    @property
    def hampers(self) -> bool:
        """Whether its size costs the wielder anything."""
        held = self.wielded
        return bool(held.full_cover or held.melee_attack or held.shield_skill or total(held.dodge))


def usual_st(sm: int) -> int:
    """The ST of an ordinary creature of this size: 10 at 2 yards, in step with height."""
    return max(1, round(5 * height(sm)))


def shield_of(design: Design) -> Shield:
    """A design as a shield to fight with."""
    return Shield(
        design.db, design.dr, design.hp, None, design.name, design.sized_for, weight=design.weight
    )


def fit(design: Design, wielder: Fighter) -> Fit:
    """What this shield does for this wielder, standing, with a grip made to fit."""
    bearer = replace(wielder, shield=shield_of(design), status=Status())
    lift = basic_lift(max(1, wielder.strength))
    return Fit(design, wield(bearer, Rules()), design.weight / lift)


def fits(wielder: Fighter, *, iron: bool = False) -> list[Fit]:
    """Each stock shield made to measure, and any human one that would serve; the best first.

    The best gives the most DB with no drawback and within the wielder's strength. Among equals it
    is the one that stops the most, and then the lightest.
    """
    own = min(max(wielder.sm, BUILD_SMS[0]), BUILD_SMS[-1])
    found = [
        fit(build_shield(base, sm, iron=iron), wielder)
        for sm in dict.fromkeys((own, 0))
        for base in STOCK
        if "cloak" not in base
    ]
    usable = [
        each
        for each in found
        if each.design.sized_for == own or (each.wielded.db and not each.wielded.full_cover)
    ]

    def worth(each: Fit) -> tuple[float, ...]:
        design, overload = each.design, each.load if each.load > HEAVY_SHARE else 0
        return overload, each.hampers, -each.wielded.db, -cover_dr(design.dr, design.hp), each.load

    return sorted(usable, key=worth)
