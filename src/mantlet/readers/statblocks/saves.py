"""The saving throws: printed, or looked up by class and level or by Hit Dice."""

import re
from typing import Any

from msgspec.structs import replace

from mantlet.errors import quoted
from mantlet.osr.games import GAMES, HitDice, System
from mantlet.osr.model import SAVE_BY_LETTER, SAVE_KINDS, SaveKind
from mantlet.readers.statblocks.blocks import StatBlock
from mantlet.readers.statblocks.classes import Calling, race_in, role_named
from mantlet.readers.statblocks.dialects import (
    ADVANCED,
    LABYRINTH_LORD,
    OLD_DRAGON,
    SWORDS_AND_WIZARDRY,
    Dialect,
)
from mantlet.readers.statblocks.notes import Notes, cited
from mantlet.readers.statblocks.unlabelled import DANGERS, NAMED_SAVE

Saves = dict[SaveKind, int]
Order = tuple[SaveKind, ...]

# Only the rows up to 4 HD, and 10 HD, were checked against published blocks.
_SW_BY_HIT_DICE = (18, 17, 16, 14, 13, 12, 11, 9, 8, 6, 5, 4, 3)
_BFRPG_RACES = {"dwarf": (4, 4, 4, 3, 4), "halfling": (4, 4, 4, 3, 4), "elf": (0, 2, 1, 0, 2)}
_OLD_DRAGON: dict[str, Order] = {
    "jpd": ("wands", "breath"),
    "jpc": ("death", "paralysis"),
    "jps": ("spells",),
}
_LABYRINTH_ORDER: Order = ("breath", "death", "paralysis", "wands", "spells")
_FLAME_PRINCESS_ORDER: Order = ("paralysis", "death", "breath", "wands", "spells")
_FIRST_EDITION_ORDER: Order = ("death", "paralysis", "wands", "breath", "spells")

_LETTER = r"([A-Z][A-Z]?) ?:? ?(\d{1,2})\b"
_FIVE_LETTERED = re.compile(rf"{_LETTER}(?:[ ,/;]{{0,3}}{_LETTER}){{4}}", re.IGNORECASE)
_NUMBERS = re.compile(r"\d{1,2}(?:(?:[ ,/;]{1,3}|,? or )\d{1,2}\b(?! ?[%a-z]{2}(?<!or)))+")
_ONE_NUMBER = re.compile(r"([1-9]\d?)(?!\d|th|st|nd|rd)\+?(?!\d)")
_FOR_HIT_DICE = re.compile(r" ?\(?\b\d{1,2} ?HD\)?:?(?: \((?=\d))?|(?<=\d)\)(?=[,;] \d+ ?HD)")
_SEVERAL_HIT_DICE = re.compile(r"\d+(?:\+\d)? ?(?:-|to|or|,|/) ?(?:[2-9]|\d\d)")
_NORMAL_HUMAN = re.compile(r"(?:as )?(?:N[MH]\b|HN\b|normal(?: (?:hu)?man)?|0\b)", re.IGNORECASE)
_SAVES_AS = re.compile(
    r"(?:as )?(f(?:tr|ighter)?|c(?:lr|leric)?|m(?:-?u|agic[- ]?user)?|t(?:hf|hief)?|e(?:lf)?|"
    r"d(?:warf)?|h(?:alfling)?|l)[: ]{0,2}(?:(\d{1,2})(?!\d| [A-Z]\d)|by HD)",
    re.IGNORECASE,
)
# A character sheet's "Saving throw, Fighter: 15" is a save, and not a level.
_WHOSE = re.compile(r"[A-Z][\w-]+: ")
_OTHER_LEVELS = re.compile(r"(?:(?: ?- ?| to |,? or |, )[A-Z]?\d\d?\b)+|\+$")
_AS_HIT_DICE = re.compile(r" ?\((?:same )?as Hit Dice\)", re.IGNORECASE)
_RACE_BONUS = re.compile(r" ?\(?(?:with |\+ ?)?(?:dwarf|halfling|elf) bonus(?:es)?\)?", re.I)
# "(3)" or "(Thief 1)" after five saves says which row of the table they are.
_ROW_OF_TABLE = re.compile(r" ?\((?:N[MH]|HN|(?:[^\W\d][^\d()]{0,12})?\d\d?(?: to \d\d?)?)\)", re.I)


def save_keys(
    block: StatBlock,
    hd: HitDice | None,
    calling: Calling | None,
    game: tuple[Dialect, System],
    notes: Notes,
) -> dict[str, Any]:
    """The keys `save` and `saves`, as numbers to roll against in this system."""
    dialect, system = game
    saves = _printed(block, dialect, notes)
    rolls_under = saves is not None and dialect is OLD_DRAGON
    if isinstance(saves, int) and dialect.system == "od2" and "[" not in block["hd"]:
        way = "or less" if rolls_under else "or more"
        notes.assume(f"JP {saves} is read as in {dialect.name}: a d20 saves on {saves} {way}.")
    if saves is None:
        tables = dialect.system if system == "od2" else system
        saves = _looked_up(block, hd, calling, tables, notes)
    if saves is None:
        return {}
    if rolls_under != GAMES[system].saves_roll_under:
        saves = 21 - saves if isinstance(saves, int) else {k: 21 - n for k, n in saves.items()}
        notes.assume(f"Each save becomes 21 less itself, the same chance in {GAMES[system].name}.")
    if isinstance(saves, int):
        return {"save": saves}
    listed = {kind: saves[kind] for kind in SAVE_KINDS if kind in saves}
    return {"save": saves.get("breath"), "saves": listed}


def _printed(block: StatBlock, dialect: Dialect, notes: Notes) -> Saves | int | None:
    if "saving throw" in block.words and block["class"] and not block["hd"]:
        block.take("save", _WHOSE)
    saves = _named(block, notes) or _lettered(block) or _numbers(block, dialect, notes)
    if saves:
        block.take("save", _ROW_OF_TABLE)
    return saves


def _named(block: StatBlock, notes: Notes) -> Saves:
    """Saves such as `Poison 12, Wands 13`, in any order."""
    saves: Saves = {}
    is_alone = len(NAMED_SAVE.findall(block["save"])) == 1
    if is_alone and not NAMED_SAVE.match(block["save"]):
        return saves
    while found := block.take_anywhere("save", NAMED_SAVE):
        words = found[1].lower()
        named = (kind for kind, form in DANGERS.items() if re.search(rf"\b(?:{form})\b", words))
        kinds = _OLD_DRAGON.get(words) or (next(named, "spells"),)
        if words in _OLD_DRAGON:
            notes.assume(
                "JPD is for breath and wands, JPC for death and paralysis, JPS for spells."
            )
        elif kinds == ("death",) and re.search("para|pp", words):
            _assume_petrification(notes)
        if kinds[0] in saves:
            notes.ignore(f"The save {cited(found[0])} is not used.", "defending")
        else:
            saves |= dict.fromkeys(kinds, int(found[2]))
    return saves


def _assume_petrification(notes: Notes) -> None:
    notes.assume("AD&D's save against petrification is kept as paralysis, and its first as death.")


def _lettered(block: StatBlock) -> Saves:
    """Five saves under their initials. If those are not OSE's, breath's place gives the order."""
    found = _FIVE_LETTERED.match(block["save"])
    pairs = re.findall(_LETTER, found[0], re.IGNORECASE) if found else []
    letters = [letter[0].upper() for letter, _ in pairs]
    if len(set(letters)) <= 2:
        return {}
    block.take("save", _FIVE_LETTERED)
    order = SAVE_KINDS
    if set(letters) == set(SAVE_BY_LETTER):
        order = tuple(SAVE_BY_LETTER[letter] for letter in letters)
    elif letters[0] == "B":
        order = _LABYRINTH_ORDER
    elif letters[2] == "B":
        order = _FLAME_PRINCESS_ORDER
    elif letters[2] in "RW" and letters[1] == "P":
        order = _FIRST_EDITION_ORDER
    return dict(zip(order, (int(number) for _, number in pairs), strict=True))


def _numbers(block: StatBlock, dialect: Dialect, notes: Notes) -> Saves | int | None:
    """One save, five with no names, or a list with one for each Hit Dice."""
    text = _FOR_HIT_DICE.sub("", block["save"]).strip()
    listed = _NUMBERS.match(text)
    if not listed:
        one = block.take("save", _ONE_NUMBER)
        return int(one[1]) if one else None
    block.unread["save"] = text[listed.end() :]
    saves = [int(number) for number in re.findall(r"\d+", listed[0])]
    has_sizes = dialect is SWORDS_AND_WIZARDRY or _SEVERAL_HIT_DICE.match(block["hd"])
    improves = saves == sorted(saves, reverse=True)
    if (
        len(saves) != 5
        or _FOR_HIT_DICE.search(block["save"])
        or (improves and (has_sizes or "or" in text))
    ):
        notes.assume(f"Of the saves {quoted(block['save'])}, the first is used: {saves[0]}.")
        return saves[0]
    order = _usual_order(saves, dialect, notes)
    notes.assume(f"The five saves are taken in the order {', '.join(order)}.")
    return dict(zip(order, saves, strict=True))


def _usual_order(saves: list[int], dialect: Dialect, notes: Notes) -> Order:
    if dialect is LABYRINTH_LORD and saves[0] > saves[1]:
        return _LABYRINTH_ORDER
    if dialect is not ADVANCED:
        return SAVE_KINDS
    _assume_petrification(notes)
    # AD&D's editions swap the second and third. Only a wizard saves better against spells than
    # against death, and only a wizard better against wands than against petrification.
    is_wizard = saves[4] < saves[0]
    return SAVE_KINDS if (saves[1] < saves[2]) == is_wizard else _FIRST_EDITION_ORDER


def _looked_up(
    block: StatBlock, hd: HitDice | None, calling: Calling | None, system: System, notes: Notes
) -> Saves | int | None:
    if printed := _saves_as(block, hd, notes):
        calling = replace(printed, race=printed.race or (calling.race if calling else ""))
    if text := block.rest("save") if block.rest("save") == block["save"] else "":
        notes.ignore(f"The save {cited(text)} was not understood.")
        block.take_all("save")
    if system == "sw" and hd and (calling is None or not calling.level):
        save = _SW_BY_HIT_DICE[0 if calling else min(hd.count, len(_SW_BY_HIT_DICE) - 1)]
        source = calling or f"{hd.text} HD"
        notes.assume(f"The save, {save}, is for {source}, by the {GAMES[system].name} table.")
        return save
    if calling:
        source = calling.source(system)
    elif hd and system != "od2":
        calling = Calling("fighter", hd.count)
        source = f"for {hd.text} HD, by the {GAMES[system].name} table"
    else:
        return None
    saves = calling.saves(system)
    if calling.game(system) == "bfrpg" and calling.race:
        saves = [save - less for save, less in zip(saves, _BFRPG_RACES[calling.race], strict=True)]
        source = f"{source}, with the {calling.race}'s bonuses"
    notes.assume(f"The saves are {source}.")
    return dict(zip(SAVE_KINDS, saves, strict=True))


def _saves_as(block: StatBlock, hd: HitDice | None, notes: Notes) -> Calling | None:
    """The class and level in `Save As: Fighter: 3` or `Sv MU6`."""
    if block.take("save", _NORMAL_HUMAN):
        return Calling("fighter", 0)
    found = _SAVES_AS.match(block["save"])
    if not found or not (found[2] or hd):
        return None
    block.take("save", _SAVES_AS)
    if block.take("save", _OTHER_LEVELS):
        notes.assume(f"Of the saves {quoted(block['save'])}, the first is used.")
    block.take("save", _AS_HIT_DICE)
    race = block.take("save", _RACE_BONUS)
    level = int(found[2] or (hd.count if hd else 0))
    return Calling(role_named(found[1]), level, race_in(race[0]) if race else "")
