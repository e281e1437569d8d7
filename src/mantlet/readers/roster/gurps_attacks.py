"""A GURPS row's Attack and Weapon cells: a name, a skill, damage, or all three.

Damage and what follows it are set in a small stat block, so that a roster reads them exactly as a
block does.
"""

import re
from typing import Any

from mantlet.engine.dice import plain_signs
from mantlet.errors import InputError, quoted
from mantlet.gurps.model import MELEE
from mantlet.readers.gurps_gear import NEEDS_ST
from mantlet.readers.reading import Reading
from mantlet.readers.roster.cleaning import without_strays
from mantlet.readers.roster.columns import GURPS
from mantlet.readers.roster.rows import AttackCell, RosterLine

_DAMAGE = re.compile(r"\b(?:\d+d6?|sw|thr)(?=[-+(x×]|$| )", re.IGNORECASE)
_FROM_ST = re.compile(r"\b(?:sw|thr)(?=[-+]| [a-z])", re.IGNORECASE)
_SKILL = re.compile(r"(?:^|[-(\[:@]|(?<!\+) )(?:skill:? ?)?([3-9]|[12]\d|30)(?:\.0+)?[)\]]?$", re.I)
_SKILL_LAST = re.compile(r"(?<=[a-z+])(?:,? \(|,? \(?skill:? ?|, )([6-9]|[12]\d|30)\)?$", re.I)
_NEXT_WEAPON = re.compile(r"(?<=[)\d])(?:[,;/]| or) ?(?=[^\W\d])")
_JOINTS = " ([:,;-@"
_LOWEST_LIKELY_SKILL = 6
_STAND_IN = 10


def read_attacks(row: RosterLine) -> None:
    """Give the row's weapons. Its `weapon.` columns are about the first that it names."""
    row.check_attack_length()
    worded = [cell for each in row.attacks if (cell := _unless_figure(row, each))]
    if not worded:
        return
    first, *others = worded
    if not _DAMAGE.search(first.text):
        text, *more = _NEXT_WEAPON.split(first.text)
        others += [first._replace(text=each) for each in more]
        first = first._replace(text=text)
    name, skill, damage = _parts(first.text, "weapon.skill" in row.cells)
    # Beside a Weapon of "Spear", an Attack of "1d+1 imp" or "14, 1d+1 imp" is about the spear.
    if others and not damage and not (rest := _parts(others[0].text))[0]:
        skill, damage, others = skill or rest[1], rest[2], others[1:]
    _offer(row, "weapon.name", first, name)
    _offer(row, "weapon.skill", first, skill)
    for cell in others:
        if not _DAMAGE.search(cell.text):
            row.leave_out(cell.title, cell.text, "has no damage to roll", "over-a-fight")
    others = [cell for cell in others if _DAMAGE.search(cell.text)]
    if damage or (others and "weapon.damage" in row.cells):
        _read_in_full(row, first, damage, others)
        return
    _tell_kind(row)
    for cell in others:
        row.leave_out(cell.title, cell.text, "follows a weapon with no damage", "over-a-fight")


def _unless_figure(row: RosterLine, cell: AttackCell) -> AttackCell | None:
    """The cell, if it has words. A figure alone is the skill, or a number of attacks."""
    text = without_strays(plain_signs(cell.text))
    if re.search(r"[^\W\d]", text):
        return cell._replace(text=text)
    skill = _SKILL.match(text) if text[0].isdigit() else None
    if skill and (cell.heading != "attacks" or int(skill[1]) >= _LOWEST_LIKELY_SKILL):
        _offer(row, "weapon.skill", cell, skill[1])
    elif text != "1" or cell.heading == "weapon":
        row.leave_out(cell.title, cell.text, "is not a skill or a weapon", "attacking")
    return None


def _parts(text: str, has_skill_column: bool = False) -> tuple[str, str, str]:
    """The name, the skill, and the damage with all that follows it. Each may be blank."""
    dice = _DAMAGE.search(text)
    head, damage = (text[: dice.start()], text[dice.start() :]) if dice else (text, "")
    if head.count("(") > head.count(")"):
        damage = re.sub(r"^((?:[^()]|\([^()]*\))*)\)", r"\1", damage)
    head = head.rstrip(_JOINTS)
    skill = _SKILL.search(head)
    if skill is None and (last := _SKILL_LAST.search(damage)):
        return head, last[1], damage[: last.start()]
    # Beside a Skill column, "Glock 17" is all name.
    if skill is None or (has_skill_column and not dice and head[-1].isdigit()):
        return head, "", damage
    return head[: skill.start()].rstrip(_JOINTS), skill[1], damage


def _offer(row: RosterLine, key: str, cell: AttackCell, text: str) -> None:
    """Fill in a key, unless it has a column of its own."""
    if not text:
        return
    if key not in row.cells:
        row.cells[key] = text
        row.titles = {key: cell.title} | row.titles
    elif row.cells[key] != text:
        reason = f"yields to {quoted(row.cells[key])} under {quoted(row.titles[key])}"
        row.leave_out(cell.title, text, reason, "attacking")


def _tell_kind(row: RosterLine) -> None:
    """Set the kind of attack where the default, a swing, is wrong: a bow or a bite."""
    name, damage = row.read("weapon.name", GURPS), row.read("weapon.damage", GURPS)
    if name is None or damage is None or "weapon.kind" in row.cells:
        return
    name = re.split(r"[,;/&]| (?:or|and) ", name)[0]
    weapons = _weapons_named(name, _as_block(row, [f"{name} ({_STAND_IN}): {damage}"]))
    if weapons and (weapons[0].get("kind") not in MELEE or weapons[0].get("natural")):
        told = {key: weapons[0].get(key) for key in ("kind", "natural", "two_handed", "parry")}
        row.values |= {f"weapon.{key}": value for key, value in told.items() if value is not None}
        row.assumed.append(f"By its name, {name} is of the kind {told['kind']}.")


def _read_in_full(
    row: RosterLine, first: AttackCell, damage: str, others: list[AttackCell]
) -> None:
    keys = [key for key in row.cells if key.startswith("weapon.")]
    for key in keys:
        row.read(key, GURPS)
    own = {key.removeprefix("weapon."): row.values.pop(key) for key in keys}
    name, skill = own.pop("name", "Weapon"), own.pop("skill", None)
    lines = [f"{name} ({_STAND_IN if skill is None else skill}): {damage or own['damage']}"]
    with row.blame(first.title):
        if "st" not in row.cells and any(_FROM_ST.search(each.text) for each in (first, *others)):
            raise InputError(NEEDS_ST)
    frame = _as_block(row, [])
    block = _as_block(row, lines + [cell.text for cell in others])
    weapons = [each for each in block.table["weapons"] if each not in frame.table["weapons"]]
    modes = [each for each in _weapons_named(name, block) if each in weapons]
    with row.blame(first.title):
        if not modes:
            raise InputError(
                f"{quoted(first.text)} is not read as an attack. "
                "Write it like 'Broadsword (14): 2d cut'."
            )
    row.adopt_notes(block, frame)
    if damage and own.get("damage", modes[0]["damage"]) != modes[0]["damage"]:
        row.assumed.append(f"{name} does {own['damage']}, and not {modes[0]['damage']}.")
    modes[0].update(own)
    if skill is None:
        row.leave_out(first.title, first.text, "has no skill to roll against", "attacking")
        for mode in modes:
            del mode["skill"]
    for cell in others:
        if not _weapons_named(_parts(cell.text)[0], block):
            row.leave_out(cell.title, cell.text, "is not read as an attack", "over-a-fight")
    row.values["weapons"] = weapons


def _as_block(row: RosterLine, attacks: list[str]) -> Reading:
    from mantlet.readers.sheets.printed import read_printed

    st, dx = (row.read(key, GURPS) or _STAND_IN for key in ("st", "dx"))
    return read_printed("\n".join([f"ST {st}; DX {dx}; IQ 10; HT 10.", *attacks]))[0]


def _weapons_named(name: str, block: Reading) -> list[dict[str, Any]]:
    """The modes of one weapon. A block may have tidied its name."""
    wanted = name.casefold()
    items = ((each, each.get("item", "").casefold()) for each in block.table.get("weapons", ()))
    return [each for each, item in items if item and (item in wanted or wanted in item)]
