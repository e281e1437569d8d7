"""GURPS stat blocks, as books, blogs and forums print them.

A text goes through `plain` (markup), `blocks` (one stretch for each fighter) and `parts` (figures,
attacks, lists and notes), and then `fighter`, which asks one module for each kind of value. Each
claims what it reads of a `passage`, and `leftovers` names the rest.
"""

import re
from functools import partial
from itertools import islice

from mantlet.errors import InputError, blame, pick_name
from mantlet.readers.keys import MAX_COUNT
from mantlet.readers.pasted import check_length
from mantlet.readers.reading import Reading, gather
from mantlet.readers.sheets.assembly import assemble
from mantlet.readers.sheets.printed.blocks import FighterText, find_blocks
from mantlet.readers.sheets.printed.fighter import read_character
from mantlet.readers.sheets.printed.plain import plain_text
from mantlet.readers.sheets.printed.refusals import WHAT_A_BLOCK_NEEDS, refuse_near_miss
from mantlet.readers.sheets.weapons import numbered

__all__ = ["WHAT_A_BLOCK_NEEDS", "read_printed", "sounds_like_gurps"]

_ATTRIBUTE = re.compile(r"(?i:dx)|\b(?:IQ|HT|Dodge)\b")
_GURPS_WORD = re.compile(r"\b(?:DX|IQ|HT|Dodge|Parry|Basic Speed|GURPS)\b", re.IGNORECASE)
_TELLING = 2


def read_printed(text: str, pick: str | None = None) -> list[Reading]:
    """A fighter for each GURPS block in the text, or only for the one that `pick` names."""
    if not _ATTRIBUTE.search(text):
        return []
    check_length(text)
    plain = plain_text(text)
    blocks = list(islice(find_blocks(plain), MAX_COUNT + 1))
    if not blocks:
        refuse_near_miss(plain)
    if len(blocks) > MAX_COUNT:
        raise InputError(f"it holds more fighters than the limit of {MAX_COUNT:,}.")
    unnamed = "Fighter" if len(blocks) > 1 else ""
    named = dict(zip(numbered([each.name or unnamed for each in blocks]), blocks, strict=True))
    with blame("pick"):
        names = [pick_name("fighter", pick, named)] if pick and len(named) > 1 else list(named)
    return gather((name, partial(_read, name, named[name])) for name in names)


def sounds_like_gurps(text: str) -> bool:
    """Whether a text speaks in GURPS's terms."""
    return len(set(_GURPS_WORD.findall(text))) >= _TELLING


def _read(name: str, block: FighterText) -> Reading:
    return assemble(read_character(name, block))
