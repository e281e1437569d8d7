"""The stock shields, what is extrapolated from them, and the figures of common weapons."""

from fractions import Fraction
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from mantlet.errors import InputError, unknown

BUILD_SMS = range(-6, 11)
Material = Literal["wood", "wood-and-metal", "metal"]
WEAPON_DR: dict[Material, int] = {"wood": 2, "wood-and-metal": 4, "metal": 6}
THIRD_EDITION_PD = {"buckler": 1, "small": 2, "medium": 3, "large": 4}

_HEIGHTS = (2, 3, 5, 7, 10, 15)  # yards at SM 0 to +5; ten times as much every six steps
_PRINTED_FACTORS = {-4: Fraction("0.09"), -3: Fraction("0.16"), -1: Fraction("0.64")}


class Design(Struct, frozen=True):
    """A shield as a shop would list it. `db` holds for a wielder of SM `sized_for`."""

    base: str
    db: int
    cost: float
    weight: float
    dr: int
    hp: int
    source: str
    sized_for: int = 0
    iron: bool = False

    @property
    def name(self) -> str:
        """What to call it, such as `iron medium shield for SM +2`."""
        kind = (
            self.base.replace("-cloak", " cloak") if "cloak" in self.base else f"{self.base} shield"
        )
        name = f"iron {kind}" if self.iron else kind
        return f"{name} for SM {self.sized_for:+}" if self.extrapolated else name

    @property
    def extrapolated(self) -> bool:
        """Whether these figures are ours and not a book's."""
        return self.sized_for != 0


STOCK = {
    design.base: design
    for design in (
        Design("light", 1, 25, 2, 5, 20, "B287"),
        Design("small", 1, 40, 8, 6, 30, "B287"),
        Design("medium", 2, 60, 15, 7, 40, "B287"),
        Design("large", 3, 90, 25, 9, 60, "B287"),
        Design("light-cloak", 1, 20, 2, 1, 3, "B287"),
        Design("heavy-cloak", 2, 50, 5, 1, 5, "B287"),
        Design("small-light", 1, 30, 3, 2, 12, "Low-Tech p. 116"),
        Design("small-heavy", 1, 40, 6, 4, 15, "Low-Tech p. 116, HP derived"),
        Design("medium-light", 2, 45, 7, 2, 16, "Low-Tech p. 116"),
        Design("medium-heavy", 2, 60, 14, 4, 20, "Low-Tech p. 116"),
        Design("large-light", 3, 68, 10, 2, 18, "Low-Tech p. 116, HP derived"),
        Design("large-heavy", 3, 90, 20, 4, 22, "Low-Tech p. 116, HP derived"),
    )
}


class Ranged(Struct, frozen=True):
    """A muscle-powered weapon's Acc, and its ranges as multiples of ST."""

    acc: int
    half_range: float
    max_range: float
    two_handed: bool = False


RANGED = {  # B275-276
    "short bow": Ranged(1, 10, 15, two_handed=True),
    "regular bow": Ranged(2, 15, 20, two_handed=True),
    "longbow": Ranged(3, 15, 20, two_handed=True),
    "composite bow": Ranged(3, 20, 25, two_handed=True),
    "crossbow": Ranged(4, 20, 25, two_handed=True),
    "pistol crossbow": Ranged(1, 15, 20),
    "sling": Ranged(0, 6, 10),
    "spear": Ranged(2, 1, 1.5),
    "javelin": Ranged(3, 1.5, 2.5),
    "throwing axe": Ranged(2, 1, 1.5),
    "hatchet": Ranged(1, 1.5, 2.5),
    "knife": Ranged(0, 0.8, 1.5),
    "dagger": Ranged(0, 0.5, 1),
}
# The skills whose weapons take both hands, with the reach of most of those (B272-274).
TWO_HANDED_REACH = {
    "two-handed sword": 2, "two-handed axe/mace": 2, "two-handed flail": 2, "staff": 2,
    "polearm": 3,
}  # fmt: skip


def stock_id(name: str) -> str:
    """A shield's name in the form of an id, so that "Small Shield, Light" is `small-light`."""
    words = name.casefold().replace(",", " ").replace("-", " ").replace("_", " ").split()
    return "-".join(word for word in words if word != "shield")


def height(sm: int) -> Fraction:
    """The height in yards that goes with an SM (B19)."""
    return _HEIGHTS[sm % 6] * Fraction(10) ** (sm // 6)


def size_factor(sm: int) -> Fraction:
    """How weight and cost scale with SM (Low-Tech Companion 2, p. 21; past it, height squared)."""
    return _PRINTED_FACTORS.get(sm) or (height(sm) / 2) ** 2


def _times_cube_root(number: int, factor: Fraction) -> int:
    """number x the cube root of factor, rounded up, with no floating-point slip at whole roots."""
    result = max(1, int(number * float(factor) ** (1 / 3)) - 1)
    while result**3 < number**3 * factor:
        result += 1
    return result


def build_shield(base: str, for_sm: int = 0, *, iron: bool = False) -> Design:
    """A stock shield made for another SM. Thickness stays, so DR does."""
    design = STOCK.get(stock_id(base))
    if design is None:
        raise unknown("shield", base, STOCK)
    if for_sm not in BUILD_SMS:
        raise InputError(f"shields are built for SM -6 to +10, not {for_sm:+}.")
    if iron:
        if "cloak" in design.base:
            raise InputError("a cloak cannot be made of iron. Choose a shield, or leave iron out.")
        design = replace(
            design,
            cost=design.cost * 5,
            weight=design.weight * 2,
            dr=design.dr + 3,
            hp=design.hp * 2,
            iron=True,
        )
    factor = size_factor(for_sm)
    return replace(
        design,
        cost=float(Fraction(design.cost) * factor),
        weight=float(Fraction(design.weight) * factor),
        hp=_times_cube_root(design.hp, factor),
        sized_for=for_sm,
    )


def build_for_db(db: int, for_sm: int = 0, *, iron: bool = False) -> Design:
    """The shield that gives this DB at this SM: past DB 1 to 3, a small or large one rescaled."""
    listed = min(max(db, 1), 3)
    if for_sm + db - listed not in BUILD_SMS:
        raise InputError(
            f"DB {db} needs a shield built for SM {for_sm + db - listed:+}, "
            "and shields are built for SM -6 to +10."
        )
    return build_shield(("small", "medium", "large")[listed - 1], for_sm + db - listed, iron=iron)


def weapon_hp(pounds: float) -> int:
    """A solid object's HP: 8 x the cube root of its weight (B558)."""
    return _times_cube_root(8, Fraction(str(pounds)))
