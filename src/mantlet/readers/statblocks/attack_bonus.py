"""The attack bonus: printed, or else from a class and level or from Hit Dice."""

import re

from mantlet.engine.remarks import Remark
from mantlet.osr.games import GAMES, HitDice, System
from mantlet.osr.model import Kind
from mantlet.readers.statblocks.attacks import LEADING_BONUS
from mantlet.readers.statblocks.blocks import StatBlock
from mantlet.readers.statblocks.classes import Calling
from mantlet.readers.statblocks.dialects import Dialect
from mantlet.readers.statblocks.notes import Notes

# "15 (+4)" holds the bonus, but "15 (-2 with maul)" and "15-13" do not.
_THAC0 = re.compile(
    r"(-?\d{1,2}(?!\d))? ?"
    r"(?:\[ ?([+-]? ?\d{1,2}) ?\]|(?:\((?=[+-]\d+\))|(?<!\d)|(?=\+))([+-]\d{1,2})(?!\d)\)?)?"
)
_LABELLED = re.compile(r"([+-]?\d{1,2})\b(?: to hit)?")
_BESIDE_HIT_DICE = re.compile(r" ?\((?:AB:? ?)?([+-]\d{1,2})(?![\dd]| ?hp)\)?", re.IGNORECASE)
_ONE_SIZE = re.compile(r"\d+(?: ?\+ ?\d*| ?- ?1)? ?\(")
_ON_AN_ATTACK = re.compile(r"([+-]\d{1,2}) ?\(")
_FOR_A_KIND = re.compile(r"([+-]\d{1,2})(?: to hit)?(?:$|[,;] ?)")


def printed_attack_bonus(
    block: StatBlock, dialect: Dialect, system: System, notes: Notes
) -> int | None:
    """The bonus for all attacks, as printed or from THAC0. Any other that differs is named."""
    thac0 = block.take("thac0", _THAC0)
    paired = thac0 and (thac0[2] or thac0[3])
    labelled = block.take("bonus", _LABELLED)
    beside = block.take("hd", _BESIDE_HIT_DICE) if _ONE_SIZE.match(block["hd"]) else None
    leading = LEADING_BONUS.match(block["attacks"])
    printed = [int(paired.replace(" ", ""))] if paired else []
    printed += [int(found[1]) for found in (labelled, leading) if found]
    if thac0 and thac0[1] and paired and int(thac0[1]) + printed[0] != 19:
        notes.assume(f"THAC0 {thac0[0]} does not sum to 19. The bonus {printed[0]:+} is used.")
    elif thac0 and thac0[1] and not paired:
        pivot = GAMES[system].pivot
        printed.append(pivot - int(thac0[1]))
        if len(printed) == 1:
            sentence = (
                f"THAC0 {thac0[1]} is an attack bonus of {printed[0]:+} ({pivot} less THAC0)."
            )
            notes.assume(sentence)
    printed += [int(beside[1])] if beside else []
    for other in printed[1:]:
        if other != printed[0]:
            notes.ignore(f"The attack bonus {printed[0]:+} is used, and not {other:+}.")
    if not printed and dialect.bonus_on_attacks:
        printed = [int(each) for each in _ON_AN_ATTACK.findall(block["attacks"])]
    return printed[0] if printed else None


def bonus_by_kind(block: StatBlock) -> dict[Kind, int]:
    """The bonuses in `Melee: +3` and `Missile: +1`."""
    found: dict[Kind, re.Match[str] | None] = {
        "melee": block.take("melee", _FOR_A_KIND),
        "missile": block.take("missile", _FOR_A_KIND),
    }
    return {kind: int(bonus[1]) for kind, bonus in found.items() if bonus}


def usual_attack_bonus(
    hd: HitDice | None, calling: Calling | None, dialect: Dialect, system: System, notes: Notes
) -> int | None:
    """The bonus that the game's table gives for this class and level, or for these Hit Dice."""
    if calling:
        bonus = calling.attack_bonus(system)
        notes.assume(f"The attack bonus {bonus:+} is {calling.source(system)}.")
        return bonus
    game = GAMES[system]
    if game.monster_bonus is None:
        game = GAMES["ose" if dialect.system == "od2" else dialect.system]
    if hd is None or game.monster_bonus is None:
        notes.ignore(
            Remark("There is no attack bonus, nor Hit Dice to give one.", "Set attack_bonus.")
        )
        return None
    bonus = game.monster_bonus(hd)
    notes.assume(f"The attack bonus {bonus:+} is from {hd.text} HD, by the {game.name} table.")
    return bonus
