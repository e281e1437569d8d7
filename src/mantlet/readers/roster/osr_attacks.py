"""An old-school row's Attack and Weapon cells: a bonus, a number of attacks, or words."""

import re

from mantlet.engine.dice import plain_signs
from mantlet.errors import AmbiguousError, quoted
from mantlet.osr.games import GAMES, System
from mantlet.readers.keys import MAX_SWINGS
from mantlet.readers.roster.cells import cell_value, listed, refuse_date
from mantlet.readers.roster.cleaning import without_strays
from mantlet.readers.roster.columns import OSR
from mantlet.readers.roster.osr_routines import read_routines, usual_way
from mantlet.readers.roster.rows import AttackCell, RosterLine

_FIGURES = re.compile(r"([-+]? ?\d{1,2}(?: ?[/,] ?[-+] ?\d{1,2})*)(?:[.,]0+| to hit)?")
_SIGNED = re.compile(r"[-+] ?\d")
_RATE = re.compile(r"[135]/[12]")  # three attacks in two rounds, and the like
_WORDS_OR_DICE = re.compile(rf"[^\W\d]|^\d+-\d|^{_RATE.pattern}$")
_LOWEST_LIKELY_THAC0 = 13


def signed_columns(rows: list[RosterLine]) -> set[str]:
    """The titles with a signed figure below. Spreadsheets drop a plus, so the rest are bonuses."""
    cells = ((cell.title, plain_signs(cell.text)) for row in rows for cell in row.attacks)
    return {title for title, text in cells if _SIGNED.match(text) and _FIGURES.fullmatch(text)}


def read_attacks(row: RosterLine, system: System, signed: set[str]) -> bool:
    """Give the row's ways to attack. Returns whether it prints an attack bonus."""
    row.check_attack_length()
    count, worded = None, []
    for cell in row.attacks:
        text = without_strays(plain_signs(cell.text))
        figures = _FIGURES.fullmatch(text)
        if figures and cell.heading != "weapon":
            with row.blame(cell.title):
                is_bonus = _is_bonus(row, cell, figures[1], cell.title in signed)
            if is_bonus:
                _take_bonus(row, cell, figures[1], system)
            else:
                count = int(figures[1])
        elif text.casefold() in ("melee", "missile"):
            row.cells.setdefault("kind", text)
        elif text.casefold() in ("none", "nil"):
            continue
        elif _WORDS_OR_DICE.search(text):
            if " " not in text and not _RATE.fullmatch(text):
                with row.blame(cell.title):
                    refuse_date(text)
            worded.append(cell._replace(text=text))
        else:
            row.leave_out(cell.title, cell.text, "is not read as an attack", "attacking")
    prints_bonus = row.read("attack_bonus", OSR) is not None and row.read("thac0", OSR) is None
    if worded:
        prints_bonus |= read_routines(row, worded, system)
    if count is not None:
        _repeat(row, count)
    return prints_bonus


def _is_bonus(row: RosterLine, cell: AttackCell, figure: str, column_is_signed: bool) -> bool:
    """Whether a figure is an attack bonus, and not a number of attacks."""
    if _SIGNED.match(figure) or "/" in figure or "," in figure or column_is_signed:
        return True
    if cell.heading == "attacks" or (figure != "0" and {"attack_bonus", "thac0"} & {*row.titles}):
        is_bonus = False
    elif figure == "0" or (cell.heading == "attack" and int(figure) < _LOWEST_LIKELY_THAC0):
        is_bonus = True
    elif int(figure) == len(re.split("[/,;]", row.cells.get("damage", ""))):
        is_bonus = False
    else:
        raise AmbiguousError(
            f"{figure} may be a bonus, a THAC0 or a number of attacks. "
            "Title the column Attack Bonus, THAC0 or Attacks."
        )
    meaning = "an attack bonus" if is_bonus else "a number of attacks"
    row.assumed.append(f"The {figure} under {quoted(cell.title)} is taken as {meaning}.")
    return is_bonus


def _take_bonus(row: RosterLine, cell: AttackCell, figures: str, system: System) -> None:
    with row.blame(cell.title):
        bonus = cell_value(figures, "attack_bonus", OSR)
    thac0, given = row.read("thac0", OSR), row.read("attack_bonus", OSR)
    if thac0 is None and given is None:
        row.values["attack_bonus"] = bonus
    elif bonus != (given if thac0 is None else GAMES[system].pivot - thac0):
        row.leave_out(cell.title, cell.text, "yields to the row's other bonus", "attacking")


def _repeat(row: RosterLine, count: int) -> None:
    """Make this many attacks, where the row gives the dice of one."""
    row.read("damage", OSR)
    usual = usual_way(row.values)
    damage = listed(usual.get("damage"))
    if len(damage) == 1 and 1 < count <= MAX_SWINGS:
        usual["damage"] = damage * count
    elif len(damage) != count:
        row.leave_out("Attacks", str(count), "does not match the damage", "attacking")
