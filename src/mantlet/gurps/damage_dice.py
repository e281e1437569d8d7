"""Damage as GURPS writes it, and the damage that comes from strength and speed."""

import re
from fractions import Fraction
from typing import Literal, get_args

from msgspec import Struct
from msgspec.structs import replace

from mantlet.engine.dice import Dice, parse_dice, plain_signs
from mantlet.errors import InputError, quoted

DamageType = Literal["cr", "cut", "imp", "pi-", "pi", "pi+", "pi++", "burn", "cor", "tox"]
DAMAGE_TYPES: tuple[DamageType, ...] = get_args(DamageType)
Cause = Literal["fire", "cold", "acid", "electricity", "other"]
USUAL_CAUSES: dict[DamageType, Cause] = {"burn": "fire", "cor": "acid"}
Threat = Literal[DamageType, Cause]  # what DR can be limited to

SPELLED_OUT = {
    "crushing": "cr",
    "cutting": "cut",
    "impaling": "imp",
    "piercing": "pi",
    "burning": "burn",
    "corrosion": "cor",
    "toxic": "tox",
}
_DAMAGE = re.compile(
    r"(?P<dice>[0-9d+\-x* ]+?) ?(?:\((?P<divisor>[0-9]{1,3}(?:\.[0-9]{1,2})?)\))? ?"
    r"(?P<type>pi(?:-|\+\+|\+)|[a-ce-wyz][a-z]+)"
)
_FROM_ST = re.compile(
    r"(?i)^\s*(?:(?P<sw>sw(?:ing)?)|thr(?:ust)?)\b(?P<add> ?[+-] ?[0-9]{1,3}(?![0-9d]))?"
)


def threats_of(damage_type: DamageType | None, cause: Cause | None) -> tuple[Threat, ...]:
    """A type and a cause, where there is one. With none named, the cause is the type's usual."""
    if damage_type is None:
        return (cause,) if cause else ()
    cause = cause or USUAL_CAUSES.get(damage_type)
    return (damage_type, cause) if cause else (damage_type,)


class Damage(Struct, frozen=True, cache_hash=True):
    """Dice, a damage type and an armor divisor. `bonus` is added after any multiplier.

    It is `halved` at long range. With no `cause`, it has the usual one for its type.
    """

    dice: Dice
    type: DamageType
    divisor: float = 1
    bonus: int = 0
    halved: bool = False
    cause: Cause | None = None

    @property
    def threats(self) -> tuple[Threat, ...]:
        """Its type and its cause, either of which DR may be limited to."""
        return threats_of(self.type, self.cause)

    def basic(self, faces: int) -> int:
        """Basic damage: at least 0 if crushing, else at least 1 (B378)."""
        basic = max(self.dice.value(faces) + self.bonus, 0 if self.type == "cr" else 1)
        return basic // 2 if self.halved else basic

    @property
    def dice_count(self) -> int:
        """How many dice it comes to, for a bonus of so much a die."""
        return sum(count for count, _ in self.dice.pools) * self.dice.times

    def against(self, dr: int) -> int:
        """What is left of this DR after the armor divisor. Below 1, even bare skin is DR 1."""
        if self.divisor == 1:
            return dr
        return max(int(dr / Fraction(str(self.divisor))), int(self.divisor < 1))

    def plus(self, bonus: int) -> "Damage":
        """The same damage with a further add."""
        if self.dice.times != 1:
            return replace(self, bonus=self.bonus + bonus)
        return replace(self, dice=self.dice.plus(bonus))

    def __str__(self) -> str:
        divisor = f"({self.divisor:g})" if self.divisor != 1 else ""
        dice = re.sub(r"d6(?![0-9])", "d", str(self.dice)) + (
            f"{self.bonus:+}" if self.bonus else ""
        )
        return f"{dice}{divisor} {self.type}" + (", halved" if self.halved else "")


def parse_damage(text: str, st: int | None = None) -> Damage:
    """Read damage such as `2d+1 cut`, `3dx2 cr` or `2d(2) imp`; and given a ST, `sw+1 cut`."""
    plain = " ".join(plain_signs(text[:200]).lower().split())
    match = _DAMAGE.fullmatch(with_dice_of(st, plain) if st else plain)
    kind = match and SPELLED_OUT.get(match["type"], match["type"])
    if match is None or kind not in DAMAGE_TYPES or float(match["divisor"] or 1) == 0:
        other = "sw+1 cut" if st and motion_of(plain) else "2d(2) imp"
        raise InputError(
            f"{quoted(text)} is not GURPS damage. Write dice and a type, like '2d+1 cut' or "
            f"{other!r}. Types: {', '.join(DAMAGE_TYPES)}."
        )
    return Damage(parse_dice(match["dice"]), kind, float(match["divisor"] or 1))


def _in_steps(steps: int) -> Dice:
    """Dice counted up from 1d, where four steps make a die: 1d, 1d+1, 1d+2, 2d-1, 2d."""
    count = max(1, (steps + 5) // 4)
    return Dice.of(count, 6, steps - 4 * (count - 1))


def _steps_above_40(st: int, by_fives: tuple[int, ...], at_70: int) -> int:
    if st < 70:
        return by_fives[(st - 40) // 5]
    return at_70 + (2 * ((st - 70) // 5) if st < 100 else 4 * ((st - 70) // 10))


def thrust(st: int) -> Dice:
    """Thrust damage for this ST (B16)."""
    if st > 40:
        return _in_steps(_steps_above_40(st, (13, 16, 18, 20, 23, 25), 28))
    return _in_steps((st - 13) // 2)


def swing(st: int) -> Dice:
    """Swing damage for this ST (B16)."""
    if st > 40:
        return _in_steps(_steps_above_40(st, (23, 25, 27, 29, 32, 34), 36))
    if st > 26:
        return _in_steps(17 + (st - 27) // 2)
    return _in_steps(st - 10 if st > 8 else (st - 11) // 2)


def motion_of(damage: str) -> Literal["sw", "thr"] | None:
    """Which of ST's dice this damage is based on, as `sw+1 cut` is. None if it gives its own."""
    found = _FROM_ST.match(damage)
    return None if found is None else "sw" if found["sw"] else "thr"


def with_dice_of(st: int, damage: str) -> str:
    """The damage with the dice of this ST in place of `sw` or `thr`: `2d+0 cut` for `sw+1 cut`."""

    def dice(found: re.Match[str]) -> str:
        basic = (swing if found["sw"] else thrust)(st)
        add = basic.add + int((found["add"] or "0").replace(" ", ""))
        return f"{basic.pools[0][0]}d{add:+}"

    return _FROM_ST.sub(dice, damage)


def slam(hp: int, velocity: int) -> Dice:
    """Collision dice: HP x yards a second / 100 (B371)."""
    hundredths = hp * velocity
    if hundredths < 100:
        return Dice.of(1, 6, -3 if hundredths <= 25 else -2 if hundredths <= 50 else -1)
    return Dice.of((hundredths + 50) // 100, 6)


def basic_lift(st: int) -> float:
    """Basic Lift in pounds (B15)."""
    return st * st / 5
