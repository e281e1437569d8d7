"""The short texts in a sheet's columns: weights, Parry, reach, range and damage."""

import re

from mantlet.engine.dice import plain_signs
from mantlet.errors import InputError
from mantlet.gurps.damage_dice import Damage, parse_damage
from mantlet.readers.sheets.character import Parry

LOWEST_SCORE = 4  # a lower Parry or Block is the modifier that the weapon tables print

# GURPS counts a kilogram as two pounds (B9).
_POUNDS = {"": 1, "#": 1, "lb": 1, "oz": 1 / 16, "tn": 2000, "kg": 2, "g": 1 / 500, "t": 2000}
_WEIGHT = re.compile(r"([+-]?(?:[0-9]{1,15}(?:\.[0-9]*)?|\.[0-9]+)) ?([a-z#]*?)s?\.?")
_THOUSANDS = re.compile(r"(?<=[1-9]),(?=[0-9]{3}\b)|(?<=[0-9]0),(?=[0-9]{3}\b)")
_DEFENSE = re.compile(r"([+-]?[0-9]{1,4})? ?([UF]?)")
_DAMAGE = re.compile(
    r"[0-9][0-9d+\-x* ]*(?:\([0-9.]+\) ?)?(?:pi(?:\+\+|[+-])(?![0-9])|[a-z]{2,})", re.IGNORECASE
)
_RANGE = re.compile(r"(?i)(\bx ?|[×*] ?)?([0-9]{1,6}(?:\.[0-9]+)?|\.[0-9]+)( ?mi| ?km)?")


def pounds(text: str, unit: str = "lb") -> float | None:
    """A weight such as "1,450 lb" or "2.5 kg". A bare number is in `unit`."""
    match = _WEIGHT.fullmatch(_THOUSANDS.sub("", text[:60].strip().lower()).replace(",", "."))
    factor = match and _POUNDS.get(match[2] or unit)
    return float(match[1]) * factor if match and factor else None


def defense(text: str) -> Parry | None:
    """A Parry or Block column such as "+0", "-1" or "11U". None for "No", a dash or a blank."""
    match = _DEFENSE.match(plain_signs(text).strip().upper())
    if match is None or not (match[1] or text.strip().upper() in ("U", "F")):
        return None
    return Parry(int(match[1] or 0), match[2])


def longest_reach(text: str) -> int | str:
    """The longest of "C,1" or "1-2*", or `C` for close combat alone."""
    yards = [int(number) for number in re.findall(r"(?<![0-9.])[0-9]{1,4}", text)]
    return max(yards, default="C" if text.upper().startswith("C") else 1)


def accuracy(text: str) -> int | None:
    """A weapon's own Acc, from "3" or "6+2". None if it has none."""
    found = re.match(r"\+?([0-9]{1,2})", text.strip())
    return (found and int(found[1])) or None


def ranges(text: str, st: int | None) -> tuple[float | None, float | None]:
    """Half-damage and maximum range in yards, from "200/500", "x15/x20" or a maximum alone."""
    found = _RANGE.findall(_THOUSANDS.sub("", text[:60]).replace("1/2D", ""))
    by_st = any(times for times, _, _ in found)
    if not 0 < len(found) < 3 or any(unit for _, _, unit in found) or (by_st and not st):
        return None, None
    *half, most = (float(number) * (st if times and st else 1) for times, number, _ in found)
    return half[0] if half and 0 < half[0] < most else None, most or None


def split_damage(text: str) -> tuple[Damage | None, str]:
    """The damage that "2d+1 cr ex [1d]" opens with, and whatever follows it."""
    plain = " ".join(plain_signs(text[:200]).split())
    match = _DAMAGE.match(plain)
    if match is None:
        return None, plain
    try:
        return parse_damage(match[0]), plain[match.end() :].strip(" ,;.")
    except InputError:
        return None, plain
