"""The printed AC, which way it runs, and the shield that it may count."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from mantlet.engine.remarks import Remark
from mantlet.errors import AmbiguousError, InputError, quoted
from mantlet.osr.games import GAMES, System
from mantlet.readers.reading import ReadOptions
from mantlet.readers.shield_in_ac import without_shield
from mantlet.readers.statblocks.arms import ARMOR
from mantlet.readers.statblocks.blocks import StatBlock
from mantlet.readers.statblocks.dialects import (
    BASIC_FANTASY,
    DUNGEON_CRAWL,
    AcRuns,
    Dialect,
    dialect_of,
)
from mantlet.readers.statblocks.notes import Notes, cited
from mantlet.readers.statblocks.spellings import Field

PAIR_SUM = 19
WORST_DESCENDING = 10
WORST_ASCENDING = 7
_AC_RUNS_ADVICE = "Give --ac-runs ascending or --ac-runs descending (scenario key ac_runs)."

_AC = re.compile(
    r"(?i:(?:overall|body|head|base|AC):? )?"
    r"\[?([+-]? ?\d{1,3})(?![\dd]|\.\d)\]?(?: ?([\[(/]) ?(?:AAC:? )?(-?\d{1,3})\b[\])]?)?"
)
_RANGE = re.compile(r"\d+-\d+")
_NO_ROLL = re.compile(r"always|no (hit|attack) roll|não é necess", re.IGNORECASE)
_SHIELD = re.compile(
    r"(?P<lacking>\b(?:no|without|w/o|sem|sin)(?: an?| its| their| the)? )?"
    r"(?:(?<!\w)\+(?P<pre>\d) )?"
    r"(?:(?P<size>small|medium|large|big|great|tower|kite) )?(?:wooden |steel |iron )?"
    r"\b(?P<noun>shield|buckler|escudo|broquel)s?\b(?![ -](?:wall|spell|bash))"
    r"(?: (?P<tamanho>pequeno|grande))?(?: ?\+(?P<post>\d)\b)?",
    re.IGNORECASE,
)
_CARRIES = re.compile(r"\b(carr|wear|wield|armed|bear|equipped|ha[sv]|uses?\b|with)[^.]*", re.I)
_ANOTHER_AC = re.compile(r"\d[\])]? (?:with|w/|if|when|using|com)[^\d,;(]*$", re.IGNORECASE)
_IN_WORDS = re.compile(r"[^,;]*")
_WORN = (
    rf"(?:{ARMOR.pattern}|\b(?:and|with|in|w|no|none|natural|hide|scales|skin|unarmou?red|dex|"
    r"dexterity|bonus|ring|cloak|bracers|of|protection|defense|small|medium|large|big|great|tower|"
    r"kite|round|wooden|steel|iron|com|e)\b|\+ ?\d\b(?! ?[a-z]{0,2}\d)|[ &+/])"
)
# What the AC is made of, and so is counted already.
_WHAT_IS_WORN = re.compile(
    rf" ?\((?:{_WORN}|,)++\)|{_WORN}++(?:,{_WORN}++)*(?=[,;]|$)", re.IGNORECASE
)
_A_LIST_WORN = re.compile(rf"(?:,{_WORN}++)+(?=[,;]|\.?$)", re.IGNORECASE)
_FIGHTING_VALUES: tuple[Field, ...] = (
    "hd",
    "hp",
    "thac0",
    "bonus",
    "attacks",
    "damage",
    "save",
    "morale",
)
_WITHOUT_SHIELD = re.compile(r"\(\d+ (?:without|w/o|no) shield\)", re.IGNORECASE)
_SIZES = {"small": "small", "pequeno": "small", "": "medium", "medium": "medium"}


def house_style(blocks: list[StatBlock]) -> dict[Dialect, AcRuns]:
    """The way that bare ACs run in each dialect of a text, where most of its monsters agree."""
    bare: Counter[Dialect] = Counter()
    high: Counter[Dialect] = Counter()
    negative: set[Dialect] = set()
    for block in blocks:
        if (match := _AC.match(block["ac"])) and match[2] != "[":
            ac, dialect = int(match[1].replace(" ", "")), dialect_of(block)
            bare[dialect] += ac != WORST_DESCENDING
            high[dialect] += ac > WORST_DESCENDING
            negative |= {dialect} if ac <= 0 else set()
    style: dict[Dialect, AcRuns] = {each: "descending" for each in negative if not high[each]}
    return style | {
        each: "ascending" for each in bare if each not in negative and 2 * high[each] > bare[each]
    }


def printed_ac(
    block: StatBlock,
    dialect: Dialect,
    system: System,
    options: ReadOptions,
    style: AcRuns | None,
    notes: Notes,
) -> int | None:
    """The AC as printed, but ascending, or None if it is in words. `style` is the whole text's."""
    text = block["ac"]
    if not text:
        raise InputError("the block has no Armor Class. Is it cut short?")
    match = block.take("ac", _AC)
    if match is None:
        words = block.take("ac", _IN_WORDS)
        if not _NO_ROLL.search(text):
            notes.ignore(
                Remark(
                    f"The AC {cited(words[0] if words else text)} is not a number.",
                    "Set the key ac.",
                )
            )
        return None
    rest = text[match.end() :].strip(" ,;")
    more_numbers = re.fullmatch(r"[\d ()\[\]ms-]+", rest) and re.match(r"-?\d", rest)
    if more_numbers and block["hd"] and not _RANGE.fullmatch(text):
        raise AmbiguousError(
            f"the AC {quoted(text)} seems to be for several monsters whose columns ran together. "
            "Keep one column, or part the columns with tabs."
        )
    block.take("ac", _WHAT_IS_WORN)
    first = int(match[1].replace(" ", ""))
    if match[3]:
        second = int(match[3])
        if dialect.system == "od2" and match[2] == "/":
            notes.assume(f"AC {first}/{second} is bare and armored. The armored one is used.")
            return second
        if match[2] == "[" or (first + second == PAIR_SUM and dialect.ac_runs != "ascending"):
            return _from_pair(first, second, system, options, notes)
        if dialect is BASIC_FANTASY and match[2] == "(" and second < first and not rest:
            notes.assume(f"AC {first} ({second}) is armored and bare. The armored one is used.")
        elif match[2] == "/" and first + second == PAIR_SUM + 1 and first < second:
            notes.assume(f"AC {first}/{second} is descending and ascending. The first is used.")
            return second if options.ac_runs == "ascending" else _ascending(first, system, notes)
        else:
            # The second figure goes back to the remark that it opens.
            block.unread["ac"] = text[match.start(2) :]
            block.take("ac", _WITHOUT_SHIELD)
    runs = options.ac_runs or _way_it_runs(first, block, dialect, options, style, notes)
    return first if runs == "ascending" else _ascending(first, system, notes)


def _ascending(descending: int, system: System, notes: Notes) -> int:
    pivot = GAMES[system].pivot
    notes.assume(f"Descending AC {descending} is ascending {pivot - descending} ({pivot} less AC).")
    return pivot - descending


def _from_pair(first: int, second: int, system: System, options: ReadOptions, notes: Notes) -> int:
    swapped = first > max(second, WORST_DESCENDING)
    descending, ascending = (second, first) if swapped else (first, second)
    if first + second != PAIR_SUM:
        if options.ac_runs == "descending":
            return _ascending(descending, system, notes)
        notes.assume(
            Remark(
                f"AC {first} [{second}] does not sum to {PAIR_SUM}, so one may be a misprint. The "
                f"ascending {ascending} is used.",
                "--ac-runs descending (key ac_runs) takes the other AC.",
            )
        )
    elif swapped:
        notes.assume(f"AC {first} [{second}] is read with the ascending number first.")
    return ascending


def _way_it_runs(
    ac: int,
    block: StatBlock,
    dialect: Dialect,
    options: ReadOptions,
    style: AcRuns | None,
    notes: Notes,
) -> AcRuns:
    runs: AcRuns
    if block.words & {"aac", "dac"}:
        return "ascending" if "aac" in block.words else "descending"
    lowest = WORST_ASCENDING if dialect is DUNGEON_CRAWL else WORST_DESCENDING
    if dialect.ac_runs == "ascending" and ac >= lowest:
        runs, reason = "ascending", f"as in {dialect.name}"
    elif ac > WORST_DESCENDING:
        runs, reason = "ascending", f"since descending AC stops at {WORST_DESCENDING}"
    elif style == "ascending" and ac >= (
        WORST_DESCENDING if dialect.ac_runs == "descending" else WORST_ASCENDING
    ):
        runs, reason = style, "like the other monsters in the text"
    elif dialect.ac_runs == "descending":
        runs, reason = "descending", f"as in {dialect.name}"
    elif ac <= 0:
        runs, reason = "descending", "since ascending AC is never so low"
    elif dialect.ac_runs is None and block["thac0"][:1].isdigit():
        runs, reason = "descending", "since the block has a THAC0"
    elif dialect.ac_runs is None and options.system in ("ose", "sw") and ac < WORST_DESCENDING:
        runs, reason = "descending", "since the game prints it that way first"
    elif style == "descending":
        runs, reason = style, "like the other monsters in the text"
    else:
        raise AmbiguousError(
            Remark(
                f"AC {ac} could run either way in this block. Say how its AC runs.", _AC_RUNS_ADVICE
            )
        )
    notes.assume(
        Remark(
            f"AC {ac} is read as {runs}, {reason}.",
            "--ac-runs (key ac_runs) says which way AC runs.",
        )
    )
    return runs


def armor_keys(
    block: StatBlock, ac: int | None, options: ReadOptions, notes: Notes
) -> dict[str, Any]:
    """The keys `ac`, without any shield, and `shield`."""
    if ac is None:
        if not _NO_ROLL.search(block["ac"]):
            return {}
        notes.assume("It needs no roll to be hit, so it has ascending AC 0.")
        return {"ac": 0}
    named = _shield_named(block, notes)
    if options.given_shield and options.shield_in_ac is None and not named:
        _refuse_if_described_with_shield(block, ac)
    has_own = bool(named or options.shield_in_ac)
    if not (has_own or options.given_shield):
        return {"ac": ac}
    size, plus = _size_and_plus(named) if named else ("medium", 0)
    bare, note = without_shield(ac, plus, said=options.shield_in_ac, likely=bool(named))
    notes.assume(note)
    if not has_own:
        return {"ac": bare}
    return {"ac": bare, "shield": f"{size} +{plus}" if plus else size}


def _refuse_if_described_with_shield(block: StatBlock, ac: int) -> None:
    """A shield in the prose may be the monster's own, or only its chief's."""
    if _SHIELD.search(block["ac"]):
        return
    mentions = _SHIELD.finditer(" ".join([*block.specials, *block.loose]))
    if any(not mention["lacking"] for mention in mentions):
        raise AmbiguousError(
            Remark(
                f"its description speaks of a shield, which AC {ac} may count already. "
                "Say whether that AC counts a shield.",
                "Give --shield-in-ac or --no-shield-in-ac (scenario key shield_in_ac).",
            )
        )


def _shield_named(block: StatBlock, notes: Notes) -> re.Match[str] | None:
    """The shield that the first printed AC goes with, if the block names one."""
    text = block["ac"]
    if found := _SHIELD.search(text):
        first_ac = _AC.match(text)
        between = text[first_ac.end(1) if first_ac else 0 : found.start()]
        between = re.sub(r"^ ?\[-?\d+\]", "", between)
        if found["lacking"]:
            # "15 (14 without shield)" has one, and "14 (no shield)" has none.
            return found if re.search(r"\d", between) else None
        if not _ANOTHER_AC.search(between):
            return found
        notes.assume(f"Of the ACs in {quoted(text)}, the first is used, which has no shield.")
        return None
    # A colon opens a paragraph of description, such as "Leaders: ...", whose newline was lost.
    carried = (clause[0] for clause in _CARRIES.finditer(block.remark.partition(":")[0]))
    places = (
        block["gear"],
        block["weapons"],
        block["attacks"],
        block.name.partition("(")[2],
        *carried,
        *_worn_after_other_values(block),
    )
    shields = (found for place in places for found in _SHIELD.finditer(place))
    return next((found for found in shields if not found["lacking"]), None)


def _worn_after_other_values(block: StatBlock) -> Iterator[str]:
    """Read the lists of gear that a party's line has anywhere, as in `hp 18, plate, shield`."""
    for field in _FIGHTING_VALUES:
        found = _A_LIST_WORN.search(block.rest(field))
        if found and _SHIELD.search(found[0]):
            block.take_anywhere(field, _A_LIST_WORN)
            yield found[0]


def _size_and_plus(shield: re.Match[str]) -> tuple[str, int]:
    plus = int(shield["pre"] or shield["post"] or 0)
    if shield["noun"].lower() in ("buckler", "broquel"):
        return "buckler", plus
    return _SIZES.get((shield["size"] or shield["tamanho"] or "").lower(), "big"), plus
