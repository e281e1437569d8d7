"""A monster's size: as printed, or else from a well-known kind in its name."""

import re
import tomllib
import unicodedata
from functools import cache
from pathlib import Path
from typing import NamedTuple

from mantlet.engine.remarks import Remark
from mantlet.errors import quoted
from mantlet.osr.games import HitDice
from mantlet.readers.statblocks.blocks import StatBlock
from mantlet.readers.statblocks.dialects import Dialect
from mantlet.readers.statblocks.names import OLD_DRAGON_SUBTITLE
from mantlet.readers.statblocks.notes import Notes

LEAST_HIT_DICE = 3
_SCALE = "where a man is 0, an ogre 1 and a giant 2"
_SIZE_ADVICE = "Set the key size for another size."
_SIZE_WORDS = {
    -2: "t tiny miúdo diminuto",
    -1: "s small pequeno pequeño",
    0: "m medium man human médio mediano",
    1: "l large grande",
    2: "h huge imenso enorme",
    3: "g gargantuan colossal",
}
_SIZES = {word: size for size, words in _SIZE_WORDS.items() for word in words.split()}
# "Large undead", alone on the line under a name.
_SUBTITLE = re.compile(r"^(Tiny|Small|Medium|Large|Huge|Gargantuan)(?:-sized)? [a-z]", re.MULTILINE)
# The word, with the height or length that may follow it.
_SIZE = re.compile(r"[^,;(]{0,40}(?:\([^()]{0,40}\))?(?![^,;])|[^\W\d]+")
_PARTS = re.compile(r"[,(:;/\[]| - ")
_QUALIFIER = re.compile(r"(?:^| )(?:of|from|in|with|on|riding) .*")
_LONGEST_KIND = 2


class _Kinds(NamedTuple):
    last: dict[str, int]
    leading: dict[str, int]
    roles: frozenset[str]
    undead: frozenset[str]
    small: frozenset[str]


def read_size(block: StatBlock, hd: HitDice | None, dialect: Dialect, notes: Notes) -> int | None:
    """The size, or None where neither the block nor the name gives one."""
    kind, usual = _kind_named(block.name, dialect.kind_first)
    subtitle = OLD_DRAGON_SUBTITLE.search(block.lead) or _SUBTITLE.search(block.lead)
    printed = block.take("size", _SIZE)
    text = (printed[0] if printed else "") or (subtitle[1] if subtitle else "")
    word = re.match(r"[^\W\d]+", text)
    if word and (size := _SIZES.get(word[0].lower())) is not None:
        read = f"Size {quoted(text)} is {size}, {_SCALE}."
        if usual and usual > size:
            notes.assume(Remark(f"{read} The usual {kind} is {usual}.", _SIZE_ADVICE, about="size"))
        elif size or usual:
            notes.assume(Remark(read, about="size"))
        return size
    if text:
        notes.ignore(f"The size {quoted(text)} is not a size word.")
    if not usual or (hd and hd.count < LEAST_HIT_DICE):
        return None
    notes.assume(
        Remark(f"Size {usual} is the usual {kind}'s, {_SCALE}.", _SIZE_ADVICE, about="size")
    )
    return usual


def _kind_named(name: str, kind_first: bool) -> tuple[str, int]:
    """The kind that `Fell Giant`, `Giant, Stone` or `Grub the Ogre Mage` is, with its size."""
    kinds = _kinds()
    plain = unicodedata.normalize("NFKD", name.casefold()).encode("ascii", "ignore").decode()
    parts = [re.findall("[a-z']+", _QUALIFIER.sub("", part)) for part in _PARTS.split(plain)]
    first, *later = parts
    if any(kinds.small.intersection(part) for part in parts):
        return "", 0
    if kind_first and (found := _lookup([first[:2], first[:1]], kinds.leading)):
        return found
    # "Bear, Cave" is a cave bear, and "Rat, Giant" no giant.
    turned = [word for part in later[:1] for word in part] + first
    for words in (turned, first, *(part for part in later if part != ["giant"])):
        while words:
            endings = [words[-length:] for length in range(_LONGEST_KIND, 0, -1)]
            if found := _lookup(endings, kinds.last):
                return found
            *words, last = words
            last = last.removesuffix("s")
            if last not in kinds.roles and (last not in kinds.undead or words == ["giant"]):
                break
    return "", 0


def _lookup(phrases: list[list[str]], sizes: dict[str, int]) -> tuple[str, int] | None:
    for phrase in map(" ".join, phrases):
        for singular in (phrase, phrase.removesuffix("s"), phrase.removesuffix("es")):
            if singular in sizes:
                return singular, sizes[singular]
    return None


@cache
def _kinds() -> _Kinds:
    table = tomllib.loads(Path(__file__).with_name("sizes.toml").read_text(encoding="utf-8"))

    def listed(text: str) -> frozenset[str]:
        return frozenset(entry.strip() for entry in text.split(","))

    last, leading = (
        {kind: int(size) for size, text in table[order].items() for kind in listed(text)}
        for order in ("kinds", "leading")
    )
    return _Kinds(last, leading, *(listed(table[key]) for key in ("roles", "undead", "small")))
