"""Saves, in a column each or all five in one cell."""

import re

from mantlet.osr.model import SAVE_BY_LETTER, SAVE_KINDS
from mantlet.readers.roster.cleaning import without_strays
from mantlet.readers.roster.columns import OSR
from mantlet.readers.roster.rows import RosterLine

_NUMBER = re.compile(r"[-+]?\d+(?:[.,]\d+)?(?:E\+\d\d)?")
# Some blocks end the five with the level that they are for: "S16 (F1)".
_FIVE = re.compile(
    r"[ ,;/|]{1,3}".join([r"(?:([A-Z])[A-Z]{0,12}[ :]{0,2})?(\d\d?)"] * 5) + r"(?: ?\(\w{1,9}\))?"
)


def read_saves(row: RosterLine) -> None:
    """Give `saves`, and as `save` the one against breath unless the row has another."""
    for key in ("save", *(f"saves.{kind}" for kind in SAVE_KINDS)):
        if key not in row.cells or _NUMBER.fullmatch(without_strays(row.cells[key])):
            row.read(key, OSR)
            continue
        cell = row.cells.pop(key)
        if key == "save" and (five := _five_saves(without_strays(cell))):
            row.values |= {f"saves.{kind}": save for kind, save in five.items()}
        else:
            row.leave_out(key, cell, "is not read as a save", "defending")
    if "saves.breath" in row.values and "save" not in row.values:
        row.values["save"] = row.values["saves.breath"]
        if any(f"saves.{kind}" not in row.values for kind in SAVE_KINDS):
            row.assumed.append("The save against breath serves for those that are not given.")


def _five_saves(cell: str) -> dict[str, int]:
    """`D12 W13 P14 B15 S16` in any order, or `12/13/14/15/16` in that one."""
    found = _FIVE.fullmatch(cell.upper())
    if found is None:
        return {}
    letters, saves = found.groups()[::2], map(int, found.groups()[1::2])
    if not any(letters):
        return dict(zip(SAVE_KINDS, saves, strict=True))
    if set(letters) != set(SAVE_BY_LETTER):
        return {}
    return {SAVE_BY_LETTER[letter]: save for letter, save in zip(letters, saves, strict=True)}
