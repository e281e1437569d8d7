"""A cell as the value of its key, whatever a spreadsheet has done to it."""

import re
from collections.abc import Callable
from typing import Any

from mantlet.engine.dice import parse_dice, plain_signs
from mantlet.errors import AmbiguousError, InputError, quoted
from mantlet.gurps.damage_dice import parse_damage
from mantlet.osr.games import parse_hit_dice
from mantlet.readers.checking import check_as, describe
from mantlet.readers.roster.cleaning import without_strays
from mantlet.readers.roster.columns import GURPS, OSR, Game, column_types

_DICE: dict[str, Callable[[str], object]] = {
    "damage": parse_dice,
    "hp": parse_dice,
    "hd": parse_hit_dice,
    "weapon.damage": lambda text: parse_damage(text, st=10),  # any ST will do to check the form
}
_TICKS = dict.fromkeys(("x", "y", "✓", "1"), "yes") | dict.fromkeys(("n", "0", "none"), "no")
_DECIMAL = r"[-+]?\d+([.,]\d+|([.,]\d+)?[eE][-+]\d\d)"
_MONTH = "(?:jan|feb|m[aä]r|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]*"
_DATE = re.compile(
    rf"\d+[-./ ]+{_MONTH}.*|{_MONTH}[-./ ]+\d.*|\d{{1,4}}([-./])\d\d?\1\d{{2,4}}([ T].*)?|"
    r"[34]\d{4}|\d\d?/\d\d?",
    re.IGNORECASE,
)


def refuse_date(cell: str) -> None:
    """Refuse what a spreadsheet has made of dice."""
    if _DATE.fullmatch(cell[:60]):
        raise InputError(
            f"{quoted(cell)} looks like a date, which spreadsheets make of 1-6 or 1/2. "
            "Format the column as text, or write dice such as 1d6."
        )


def cell_value(cell: str, key: str, game: Game) -> Any:
    """The checked value of one cell."""
    kind = column_types(game)[key]
    if key in ("name", "side"):
        return check_as(cell, kind)
    if key.endswith(".name"):
        return check_as(without_strays(cell), kind)
    cell = plain_signs(cell)
    if key not in ("hd", "weapon.reach"):  # where a star means something
        cell = without_strays(cell)
    if key == "hd" and cell == "1/2":
        return cell
    if key in _DICE:
        refuse_date(cell)
    if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", cell):
        raise AmbiguousError(f"{quoted(cell)} may be thousands or decimals. Write it plainly.")
    if key != "weapon.reach" and re.fullmatch(_DECIMAL, cell):
        cell = f"{float(cell.replace(',', '.')):.12g}"
    if key == "ac" and (pair := re.fullmatch(r"-?\d+ ?\[(\d+)\]", cell)):
        cell = pair[1]
    # In GURPS a shield of 1 is a DB, and not a tick.
    if "true or false" in describe(kind) and not (
        cell == "1" and key == "shield" and game is GURPS
    ):
        cell = _TICKS.get(cell.lower(), cell)
    is_list = key in ("damage", "attack_bonus", "policy", "immune") or (key, game) == (
        "shield",
        OSR,
    )
    entries = re.split(r" ?[/,;] ?", cell) if is_list else [cell]
    value = check_as(entries if len(entries) > 1 else cell, kind)
    if key in _DICE and not isinstance(value, int):
        for entry in entries:
            _DICE[key](entry)
    return value


def listed(value: Any) -> list[Any]:
    """The value of a key that holds one thing or several, as a list."""
    if value is None:
        return []
    return value if isinstance(value, list) else [value]
