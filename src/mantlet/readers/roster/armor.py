"""Which way a row's AC runs, and whether it counts the shield."""

import re
from typing import Any

from mantlet.engine.dice import plain_signs
from mantlet.engine.remarks import Remark
from mantlet.errors import AmbiguousError
from mantlet.osr.games import BaseGame
from mantlet.readers.reading import ReadOptions
from mantlet.readers.roster.cleaning import without_strays
from mantlet.readers.roster.columns import OSR
from mantlet.readers.roster.rows import RosterLine
from mantlet.readers.shield_in_ac import without_shield

UNARMORED_AC = 10
_SHIELD_KEYS = ("shield", "shield.size", "shield.plus")


def refuse_doubtful_ac(rows: list[RosterLine]) -> None:
    """A bare AC below 10, in any row, may mean that the whole column is descending."""
    for row in rows:
        cell = without_strays(plain_signs(row.cells.get("ac", "")))
        ac = re.fullmatch(r"(-?\d{1,3})([.,]0+)?", cell)
        if ac and int(ac[1]) < UNARMORED_AC and "ac_runs" not in row.cells:
            raise AmbiguousError(
                Remark(
                    f"row {row.number} has AC {ac[1]}, so the column may be descending. "
                    "Say which way its AC runs, or title it DAC.",
                    "Give --ac-runs ascending or --ac-runs descending (key ac_runs).",
                )
            )


def settle_ac(row: RosterLine, game: BaseGame, options: ReadOptions) -> None:
    """Leave `ac` ascending or `dac` descending, and neither with a shield in it."""
    is_bare = "[" not in row.cells.get("ac", "[")
    for key in ("ac", "dac", "armor", "ac_runs", "shield_in_ac", *_SHIELD_KEYS):
        row.read(key, OSR)
    if row.values.pop("ac_runs", options.ac_runs) == "descending" and is_bare:
        row.values["dac"] = row.values.pop("ac")
    said = row.values.pop("shield_in_ac", options.shield_in_ac)
    if row.values.keys() & {"ac", "dac"}:
        _settle_shield(row, game, said, options.given_shield)


def _settle_shield(row: RosterLine, game: BaseGame, said: bool | None, given_shield: bool) -> None:
    """As in a stat block, the AC counts the row's own shield, and not one that a scenario gives."""
    values = row.values
    if said and not row.titles.keys() & set(_SHIELD_KEYS):
        values.setdefault("shield", "medium")
    has_own = bool(values.get("shield", values.keys() & set(_SHIELD_KEYS)))
    key = "ac" if "ac" in values else "dac"
    printed = values[key]
    row.printed_ac = printed if key == "ac" else game.pivot - printed
    if not has_own and not given_shield:
        return
    is_armor_alone = "armor" in values and row.printed_ac == game.armor_class(values["armor"])
    likely = has_own and not is_armor_alone
    values[key], note = without_shield(
        printed, _plus(values), said=said, likely=likely, descending=key == "dac"
    )
    if key == "ac" and "dac" in values:
        values["dac"] += printed - values["ac"]
    row.assumed.append(note)


def _plus(values: dict[str, Any]) -> int:
    """The magical plus of the row's shield, or of the better of two."""
    pluses = re.findall(r"[+-]\d\d?", str(values.get("shield")).replace(" ", ""))
    return int(values.get("shield.plus", max(map(int, pluses), default=0)))
