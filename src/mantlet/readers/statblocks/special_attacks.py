"""Attacks whose dice stand in a special line, such as `Breath: a cone of frost, 3d6 damage`."""

import re
from collections.abc import Iterator

from mantlet.readers.statblocks.arms import WEAPON
from mantlet.readers.statblocks.attacks import split_outside
from mantlet.readers.statblocks.blocks import StatBlock
from mantlet.readers.statblocks.damage import ROLL, Damage, read_damage
from mantlet.readers.statblocks.sharing import stems
from mantlet.readers.unclaimed import clauses

MAX_PASSAGE = 600

_TITLE = re.compile(r"([A-Z][\w' -]{2,30})[:.] ")
_BREATH = re.compile(r"\b(?:breath|breathes?)\b(?! (?:under|water|air))", re.IGNORECASE)
_SAVE = re.compile(r"\b(?:vs\.?|versus|against|to) (?:dragon )?breath", re.IGNORECASE)
_DICE = rf"(?>{ROLL})(?:[+-]\d+)?+"
_DAMAGE = re.compile(
    rf"{_DICE}(?= ?(?:[),;.]|$)| (?:hp |points? |hit points? )?(?:of )?(?:[a-z]+ )?"
    r"(?:damage|dmg)\b| (?:fire|cold|acid)\b)",
    re.IGNORECASE,
)
_SCALES = re.compile(r"(?:\bper|/|\beach) ?(?:HD|hit di|level|age|head|round)", re.IGNORECASE)
_WEAPON_WITH_DICE = re.compile(
    rf"(?:^\w+:? |^)(?:\d )?([^\W\d][a-z -]{{2,24}}?)(?: each)? \((?:D |Dmg )?{ROLL}", re.IGNORECASE
)
_MANY_KINDS = re.compile(r"\b(?:spells?|magic)$", re.IGNORECASE)
_COMMA = re.compile(r"[,;]")


def special_attacks(block: StatBlock) -> Iterator[tuple[str, str]]:
    """Each breath in a special line, and each weapon with dice there, as its name and that line."""
    titled = [
        line for text in block.loose for line in text.split("\n") if is_titled(line, "breath")
    ]
    for line in (*block.specials, *titled):
        if _names(line, "breath"):
            yield "breath", line
    for line in block.specials:
        for entry in split_outside(line, _COMMA):
            if (found := _WEAPON_WITH_DICE.match(entry)) and WEAPON.search(found[1]):
                yield found[1], entry


def described_damage(name: str, specials: list[str], prose: list[str]) -> tuple[Damage | None, str]:
    """The one damage that a block's lines give this attack, if any, and the passage about it.

    Prose speaks of much else, so it counts only under the attack's own title, or for a breath.
    """
    lines = (line for text in prose for line in text.split("\n"))
    about = [line for line in lines if _BREATH.search(name) or is_titled(line, name)]
    if _MANY_KINDS.search(name):
        return None, ""
    passages = [each for line in (*specials, *about) for each in _passages(name, line)]
    found = {roll[0]: each for each in passages for roll in _DAMAGE.finditer(each)}
    if len(found) != 1 or any(map(_SCALES.search, found.values())):
        return None, passages[0] if passages else ""
    ((roll, passage),) = found.items()
    return read_damage(roll), passage


def _passages(name: str, line: str) -> Iterator[str]:
    """A whole line that has the attack as its title, or else each phrase that names it."""
    if is_titled(line, name):
        yield line[:MAX_PASSAGE]
    elif _names(line, name):
        phrases = (each for clause in clauses(line) for each in _phrases(clause[:MAX_PASSAGE]))
        yield from (phrase for phrase in phrases if _names(phrase, name))


def _phrases(clause: str) -> list[str]:
    """A clause cut at its commas, but with dice that open a phrase left on the one before."""
    return split_outside(clause, re.compile(rf",(?! ?{ROLL})"))


def is_titled(line: str, name: str) -> bool:
    """Whether the line opens with a title that names this attack."""
    title = _TITLE.match(line)
    return bool(title) and _names(title[1] if title else "", name)


def _names(text: str, name: str) -> bool:
    if _BREATH.search(name):
        return bool(_BREATH.search(_SAVE.sub("", text)))
    return bool(wanted := stems(name)) and wanted <= stems(_SAVE.sub("", text))
