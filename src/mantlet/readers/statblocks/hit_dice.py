"""Hit Dice and hit points."""

import re

from mantlet.engine.remarks import Remark
from mantlet.errors import InputError, quoted
from mantlet.osr.games import GAMES, HitDice, System, bonus_for, parse_hit_dice
from mantlet.readers.statblocks.abilities import Score
from mantlet.readers.statblocks.blocks import StatBlock
from mantlet.readers.statblocks.classes import Calling
from mantlet.readers.statblocks.notes import Notes, cited
from mantlet.readers.statblocks.spellings import Field

_POINTS = r"(?:hps?|hit ?points?|pv|pg|pontos? de vida|puntos? de golpe)\b"
_AS_POINTS = re.compile(rf"\d*d\d+(?: ?[+-] ?\d+\b)?|\d+(?: ?- ?\d+)?(?= ?{_POINTS})", re.I)
_FRACTION = re.compile(
    r"(?:1/([248])\b|0[.,]5\b|0\b(?![.,]\d)|(?:<|[Ll]ess than) ?1\b)(?: ?\+ ?(\d+))?"
)
_FRACTION_SIDES = {"2": 4, "4": 2, "8": 1}
_WHOLE = re.compile(r"(\d+)(?![.,]?\d)(?: ?([+-]) ?(\d+)(?![\dd]|-\d))?\+?")
_MORE_CHOICES = re.compile(
    r"(?: ?(?:to|a|,? ?or|ou|,|/|-) ?\d++(?:\+\d+)?(?! ?[a-z]{2}(?<!or|to)))+", re.IGNORECASE
)
_UNIT = re.compile(rf" ?(?:HD\b|Hit Di(?:c?e)\b|{_POINTS})", re.IGNORECASE)
_AS_A_FRACTION = re.compile(rf" ?\((?:1d|1-)([124]) ?{_POINTS}\)", re.IGNORECASE)
_IN_WORDS = re.compile(r"[^,;]*")
_POINTS_BESIDE = re.compile(
    rf"[(\[](?:hp:? ?(\d+)\b|(\d+)(?:(?: ?/ ?| to | a )\d+)* ?{_POINTS})|\[(\d+)\]", re.IGNORECASE
)
_FOR_EACH_DIE = re.compile(
    rf" *(?:{_POINTS} ?)?\(?(?:per|/|(?:for )?each|a|por|x) ?"
    r"(?:HD|hit di|die\b|dice|head|DV|DG|dado|cabe[çz]a)\w*",
    re.IGNORECASE,
)
_HIT_POINTS = re.compile(r"\d+(?:d\d+(?:[+-]\d+)?|-\d+|,\d{3}\b)?")
_MORE_POINTS = re.compile(
    r"(?:(?: ?[,/] ?|,? and | )\d++(?: ?x ?\d+)?(?! ?(?!ea|hp|and)[a-z%]))+", re.I
)
_EACH = re.compile(rf" ?(?:{_POINTS})? ?(?:each\b|ea\b)?", re.IGNORECASE)


def read_hit_dice(block: StatBlock, notes: Notes) -> HitDice | None:
    """The Hit Dice, or the lowest of a range. None if the block gives no number."""
    hd = _hit_dice(block, notes)
    block.take("hd", _UNIT)
    return hd


def _hit_dice(block: StatBlock, notes: Notes) -> HitDice | None:
    text = block["hd"]
    if points := block.take("hd", _AS_POINTS):
        return parse_hit_dice(f"{points[0]}hp")
    if fraction := block.take("hd", _FRACTION):
        sides, add = _FRACTION_SIDES[fraction[1] or "2"], int(fraction[2] or 0)
        if (same := _AS_A_FRACTION.match(block.rest("hd"))) and int(same[1]) == sides:
            block.take("hd", _AS_A_FRACTION)
        if not fraction[0].startswith("1/2"):
            notes.assume(f"Hit Dice of {fraction[0]} are taken as 1d{sides} hit points.")
        return parse_hit_dice("1/2" if (sides, add) == (4, 0) else f"1d{sides}+{add}")
    whole = block.take("hd", _WHOLE)
    if whole is None:
        if text[:1].isdigit():
            return parse_hit_dice(block.take_all("hd"))
        if text and (words := block.take("hd", _IN_WORDS)):
            notes.ignore(
                Remark(f"The Hit Dice {cited(words[0])} are not a number.", "Set the key hd.")
            )
        return None
    count, sign, other = whole.groups()
    # 1-1 and 3-1 subtract, where 5-12 is a range.
    is_range = sign == "-" and int(other) > int(count)
    hd = parse_hit_dice(count if is_range or not sign else f"{count}{sign}{other}")
    if block.take("hd", _MORE_CHOICES) or is_range:
        notes.assume(
            f"Of the Hit Dice {quoted(text)}, the first is used: {hd.text}. "
            "For another, edit the block."
        )
    return hd


def read_hit_points(block: StatBlock, hd: HitDice | None, notes: Notes) -> int | str | None:
    """Hit points printed under their own label or beside the Hit Dice."""
    field: Field
    if listed := block.take("hp", _HIT_POINTS):
        field, points = "hp", listed[0].replace(",", "")
        if block.take("hp", _MORE_POINTS):
            notes.assume(f"Of the hit points {quoted(block['hp'])}, the first is used: {points}.")
    elif beside := block.take_anywhere("hd", _POINTS_BESIDE):
        field, points = "hd", beside[1] or beside[2] or beside[3]
    else:
        return None
    is_for_each_die = hd and hd.count and block.take(field, _FOR_EACH_DIE)
    block.take(field, _EACH)
    if hd and is_for_each_die:
        if not points.isdigit():
            notes.ignore(
                Remark(f"The {points} hit points for each die are not used.", "Set the key hp.")
            )
            return None
        each, points = points, str(max(1, int(points) * hd.count + hd.plus))
        notes.assume(f"{hd.text} HD at {each} hit points each are {points} in all.")
    if not points.isdigit():
        return str(parse_hit_dice(f"{points}hp").dice)
    if not 0 < int(points) <= 10_000:
        raise InputError(f"{quoted(points)} hit points will not do. Give 1 to 10,000.")
    return int(points)


def class_hit_points(calling: Calling, con: Score | None, system: System, notes: Notes) -> str:
    """The dice for a character whose hit points are not printed."""
    per_die = bonus_for(con.value, GAMES["ose"].str_damage, con.modifier) if con else 0
    dice = calling.hit_points(system, per_die)
    with_con = f", with CON {con.value}" if con and per_die else ""
    notes.assume(f"The hit points, {dice}, are {calling.source(system)}{with_con}.")
    return str(dice)
