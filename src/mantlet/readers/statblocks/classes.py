"""A character's class and level, and the figures that the class tables give for them."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import TypeVar

from msgspec import Struct, convert

from mantlet.engine.dice import Dice, parse_dice
from mantlet.osr.games import GAMES, System

_Row = TypeVar("_Row")
LAST_HIT_DIE = 9

# Each class that has tables, with the words for it and for the classes that use its tables.
_WORDS = {
    "fighter": "fighter|fighting[- ]man|ftr|warrior|paladin|pal|ranger|rgr|barbarian|knight|"
    "guerreiro|guerrero",
    "cleric": "cleric|clr|priest(?:ess)?|pr|druid|clérig[oa]",
    "magic-user": "magic[- ]?user|m-?u|mage|magician|wizard|wiz|illusionist|mag[oa]",
    "thief": "thief|thf|rogue|assassin|bard|acrobat|ladrão|ladrón",
    "elf": "elf",
    "dwarf": "dwarf",
    "halfling": "halfling",
}
_BY_INITIAL = {role[0]: role for role in _WORDS} | {"l": "fighter"}
_WORD = f"(?:{'|'.join(_WORDS.values())})"
_TRAIT = (
    r"(?:lawful|neutral|chaotic|good|evil|[lnc][gne]|male|female|human|(?:half-)?(?:elf|orc)|"
    r"elven|elvish|dwarf|dwarven|halfling|gnome),? "
)
_ROLES = rf"(?:{_TRAIT}){{0,4}}{_WORD}(?: ?/ ?{_WORD}){{0,2}}"
_LEVEL = r"(?:level|lvl|lv|nível|nivel)\.?"
_ORDINAL = rf"\d\d?(?:st|nd|rd|th)[ -]{_LEVEL}"
_SPELLED_OUT = (
    rf"(?i:(?:{_TRAIT}){{0,4}}(?:{_ORDINAL}|(?:{_LEVEL}|l):? ?\d\d?),? {_ROLES}"
    rf"|{_ROLES}(?:[,:]? ?(?:{_LEVEL}:? ?|l)?\d\d?(?:/(?:{_WORD} ?)?\d\d?){{0,2}}"
    rf"|,? {_ORDINAL}| \((?:{_ORDINAL}|(?:{_LEVEL} ?)\d\d?)\)))"
)
# D8 may be a die, so a dwarf's initial counts only before the AC.
_INITIALS = r"(?:[FCMTE]|[DH](?=\d\d?\W{1,3}AC))\d\d?(?:/[FCMT]U?\d\d?){0,2}"
_LEVEL_ALONE = rf"(?i:{_LEVEL}:? ?\d\d?|{_ORDINAL})"
IN_A_NAME = re.compile(rf"\b{_SPELLED_OUT}(?![\w/])")
CLAUSE = re.compile(
    rf"(?:^|(?<=[\n,;:(\[])|(?<= -)|(?<=\.)) ?"
    rf"(?:(?i:{_TRAIT}){{0,4}}{_INITIALS}|{_SPELLED_OUT}|{_LEVEL_ALONE}|(?i:class: {_ROLES}))"
    r"(?= ?(?:[\n,;:.()\[\]]|- |$))"
)
_ROLE = re.compile(rf"(?<![^\W\d])(?:{_WORD}(?![^\W\d])|[fcmtedh](?=\d))", re.IGNORECASE)
_RACE = re.compile(r"(?<!half-)\b(?:(dwar)(?:f|ven)|(halfling)|el(?:f|ven|vish))\b", re.IGNORECASE)
_IS_RACE = ("elf", "dwarf", "halfling")


class ClassTable(Struct, frozen=True):
    """One class in one game, as `classes.toml` has it."""

    die: int
    past_nine: int
    attack: dict[int, int]
    saves: dict[int, list[int]]


class Calling(Struct, frozen=True):
    """A class and level. Level 0 is a normal human."""

    role: str
    level: int
    race: str = ""

    def __str__(self) -> str:
        return f"a level {self.level} {self.role}" if self.level else "a normal human"

    def game(self, system: System) -> System:
        """The game whose table is used: this one, or OSE if it has none for the class."""
        return system if self.role in _tables().get(system, {}) else "ose"

    def source(self, system: System) -> str:
        """Where a figure came from, for a note."""
        return f"for {self}, by the {GAMES[self.game(system)].name} table"

    def attack_bonus(self, system: System) -> int:
        """The bonus before any for Strength or Dexterity."""
        return self._row(self._table(system).attack)

    def saves(self, system: System) -> list[int]:
        """The five saves, in the order of `SAVE_KINDS`, before any bonus for race."""
        return self._row(self._table(system).saves)

    def hit_points(self, system: System, per_die: int) -> Dice:
        """The dice for hit points, with a modifier on each die."""
        table, dice = self._table(system), min(max(self.level, 1), LAST_HIT_DIE)
        add = dice * per_die + max(0, self.level - LAST_HIT_DIE) * table.past_nine
        return parse_dice(f"{dice}d{table.die if self.level else 4}{add:+}")

    def _table(self, system: System) -> ClassTable:
        return _tables()[self.game(system)][self.role if self.level else "fighter"]

    def _row(self, rows: dict[int, _Row]) -> _Row:
        return rows[max(start for start in rows if start <= self.level)]


def roles_in(text: str) -> list[str]:
    """The classes that a text names. A race is one only where no other is named."""
    roles = [role_named(word) for word in _ROLE.findall(text)]
    return [role for role in roles if role not in _IS_RACE] or roles


def role_named(word: str) -> str:
    """The class whose tables go with a word such as `Paladin`, `MU` or `F`."""
    named = (role for role, words in _WORDS.items() if re.fullmatch(words, word, re.IGNORECASE))
    return next(named, None) or _BY_INITIAL.get(word[0].casefold(), "fighter")


def race_in(text: str) -> str:
    """`dwarf`, `halfling` or `elf`, if the text names one."""
    found = _RACE.search(text)
    if found is None:
        return ""
    return "dwarf" if found[1] else "halfling" if found[2] else "elf"


@cache
def _tables() -> dict[str, dict[str, ClassTable]]:
    tables = tomllib.loads(Path(__file__).with_name("classes.toml").read_text(encoding="utf-8"))
    return convert(tables, dict[str, dict[str, ClassTable]], str_keys=True)
