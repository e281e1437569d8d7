"""Why a text that is meant as a GURPS stat block cannot be read."""

import re

from mantlet.engine.remarks import Remark
from mantlet.errors import InputError

WHAT_A_BLOCK_NEEDS = (
    "A GURPS stat block needs ST, DX, IQ and HT, each with its figure, such as "
    "'Orc: ST 12; DX 11; IQ 9; HT 12; Dodge 8; DR 2. Axe (13): 2d cut.'"
)

_ATTRIBUTES = ("ST", "DX", "IQ", "HT")
_GURPS_LABEL = re.compile(r"\b(?:DX|IQ|HT|Dodge|Parry|Basic Speed)(?![A-Za-z])")
_OLD_SCHOOL = re.compile(r"\b(?:AC|Armou?r Class|HD|Hit Dice|THAC[0O]|CA|DV)\b\W{0,6}[0-9]")
_WITH_FIGURE = re.compile(r"\b(ST|DX|IQ|HT)(?: ?[:=])?\s{0,2}\[?[0-9]")
_MODIFIER = re.compile(r"\b(?:ST|DX|IQ|HT):? ?[+-][0-9]|[+-][0-9]{1,2} (?:ST|DX|IQ|HT)\b")
_COLUMNS = re.compile(r"\bST[ ,]DX[ ,]IQ[ ,]HT\b")
_THIRD_EDITION = re.compile(
    r"\bPD(?: ?/ ?DR)?:? ?[0-9]|\b(?:Move|Speed) ?/ ?Dodge\b|\bPassive Defense:? [0-9]"
    r"|\b(?:DX|IQ):? (?:11 \[10|13 \[30|14 \[45)\]"
)
_HT_WITH_HP = re.compile(r"\bHT:? ?[0-9]+/[0-9]")
_TELLING = 2


def refuse_third_edition(figures: str, gear: str = "") -> None:
    """Refuse a block with PD, or with Dodge, HP or costs printed the third edition's way."""
    old_hit_points = _HT_WITH_HP.search(figures) and "HP" not in figures
    if old_hit_points or _THIRD_EDITION.search(f"{figures}\n{gear}"):
        raise InputError(
            Remark(
                "it is a third-edition GURPS stat block, and only the fourth edition's are read.",
                'Type its figures into a scenario with system = "gurps3".',
            )
        )


def refuse_near_miss(text: str) -> None:
    """Say what a text with no block lacks, if it is plainly of GURPS and of no other game."""
    if len(set(_GURPS_LABEL.findall(text))) < _TELLING or _OLD_SCHOOL.search(text):
        return
    refuse_third_edition(text)
    found = set(_WITH_FIGURE.findall(text))
    missing = [name for name in _ATTRIBUTES if name not in found]
    if _COLUMNS.search(text):
        cause = "its ST, DX, IQ and HT head columns, and the row below has not one figure for each"
    elif missing and len(_MODIFIER.findall(text)) >= _TELLING:
        cause = "it is a racial template, with modifiers such as ST+2 in place of scores"
    elif missing:
        names = " or ".join(filter(None, [", ".join(missing[:-1]), missing[-1]]))
        cause = f"no figure for {names} was found in it"
    else:
        cause = "its ST, DX, IQ and HT do not stand together"
    raise InputError(f"{cause}. {WHAT_A_BLOCK_NEEDS}")
