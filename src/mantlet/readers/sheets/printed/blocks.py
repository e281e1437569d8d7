"""Where each block of a text starts and ends, and what it is called."""

import re
from collections.abc import Iterator

from msgspec import Struct, structs

from mantlet.readers.sheets.printed.labels import GRID_LABELS, LABELS
from mantlet.readers.sheets.printed.parts import HEADINGS

MAX_BLOCK = 20_000

_FIGURE = r"(?: ?[:=])?\s{0,2}(?:\[?[0-9]|n/a|-(?![0-9])|(?<=:\s)\w)"
_ST = re.compile(rf"(?<![\w/])(?<!arm )(?<!ifting )(?<!riking )ST{_FIGURE}", re.IGNORECASE)
_COMPANION = re.compile(rf"(?<![a-z])(DX|IQ|HT|Dodge|Speed){_FIGURE}", re.IGNORECASE)
_NEAR = 400
_SAMPLE = 60
# Figures that are printed before ST. Only SM has a sign: "HP +2" is of a template.
_LEADING_STATS = re.compile(
    rf"(?:\b(?:SM:? ?[+-]|(?:Basic )?{GRID_LABELS}:? ?)[0-9][0-9.]{{0,5}}[;,]?\s{{1,2}}){{1,12}}$"
)
# "Effective ST 15 when grappling" and "Leaders have ST 14." start no block.
_IN_PASSING = re.compile(r"[a-z] ST [0-9]+(?: (?!and|dx|hp)[a-z]{2}|\.(?! DX))")
_MID_SENTENCE = re.compile(r"\b[a-z]+\s$")
_NO_NAME = re.compile(
    rf"(?:{HEADINGS}|(?:\w+ )?stat(?:s|istics| ?block)|character sheet|code|quote|spoiler|"
    r"(?:dire|giant) animal|elder thing|mundane|.*[!…]|"
    r"description|gurps.*|by .*|\(.*|[-0-9,]+[ -](?:points?|pts)\b.*|[0-9]' ?[0-9].*)$|"
    rf".*(?:\b(?:{LABELS})\b:? ?[+-]?[0-9]|[0-9]d\b|- ?[0-9]{{1,2}}$|"
    r"[:;]|[a-z]{4}\. |[,.]$|\[ ?-?[0-9]+ ?\]$)",
    re.IGNORECASE,
)
_NAME_LABEL = re.compile(
    r"^(?:name|monster|npc|creature) ?: ?|^(?:typical )?stats - |^[0-9]{1,3}[.)] ", re.IGNORECASE
)
_AFTER_NAME = re.compile(
    r"(?: ?\[[^\]]*[a-z]{2}[^\]]*\]| ?[(,-]? ?-?[0-9]+[ -](?:points?|pts)\.?\)?)?[ :(,-]*$",
    re.IGNORECASE,
)
_STATS_LABEL = re.compile(r"\b(?:(?:Primary |Basic )?Attributes|(?:Typical )?Stats)[: ]*$")
_LONGEST_NAME = 70


class FighterText(Struct, frozen=True):
    """One fighter's `text`, from its first figure on, and the `lead` between its name and that.

    The first block has the `preamble` above its name. What is past the length limit is `cut`, of
    which only the start is kept.
    """

    name: str
    text: str
    lead: str = ""
    preamble: str = ""
    cut: str = ""


def find_blocks(text: str) -> Iterator[FighterText]:
    """Each block of a plain text. It runs up to the name of the next."""
    block, start = None, 0
    for following in _starts(text):
        floor = max(start, following - MAX_BLOCK)
        name, title = _name_in(text[floor:following], first=block is None)
        lead = text[floor + title.stop : following]
        if block:
            yield _ended(block, text, start, floor + title.start)
        above = text[floor : floor + title.start] if block is None else ""
        if block is None and not name:
            lead, above = above + lead, ""
        start = following - len(_leading_figures(lead))
        skipped = text[:_SAMPLE] if block is None and floor else ""
        block = FighterText(
            name, "", lead[: len(lead) - (following - start)], f"{skipped}\n{above}"
        )
    if block:
        yield _ended(block, text, start, len(text))


def _ended(block: FighterText, text: str, start: int, end: int) -> FighterText:
    limit = min(end, start + MAX_BLOCK)
    cut = text[limit : min(end, limit + _SAMPLE)].strip()
    return structs.replace(block, text=text[start:limit], cut=cut)


def _starts(text: str) -> Iterator[int]:
    """Each ST that the other attributes stand beside. No other game has DX and HT."""
    marks: list[int] = []
    for mark in _ST.finditer(text):
        at = mark.start()
        if not (marks and at - marks[-1] < _NEAR and _IN_PASSING.match(text, at - 2)):
            marks.append(at)
    found = False
    for start, end in zip(marks, [*marks[1:], len(text)], strict=False):
        before = text[max(0, start - 40) : start]
        after = f"{_leading_figures(before)} {text[start : min(end, start + _NEAR)]}"
        near = {name.upper() for name in _COMPANION.findall(after)}
        # "Leaders have ST 12, DX 12..." is a note on the block above.
        aside = found and _MID_SENTENCE.search(before) and not before.endswith("\n")
        if near > {"DX", "HT"} and near & {"IQ", "DODGE"} and not (aside and "DODGE" not in near):
            found = True
            yield start


def _leading_figures(above: str) -> str:
    """The figures that stand right before ST, unless they only end a sentence."""
    found = _LEADING_STATS.search(above[-_NEAR:])
    if not found or _MID_SENTENCE.search(found.string, 0, found.start()):
        return ""
    return found[0]


def _name_in(above: str, first: bool) -> tuple[str, slice]:
    """The last title in the text above a block, and where it stands."""
    *lines, lead_in = above.split("\n")
    end = len(above) - len(_leading_figures(lead_in))
    before = lead_in[: len(lead_in) - (len(above) - end)]
    sentence = re.split(r"(?<!\b[A-Z][a-z])(?<!\b[A-Z])[.!?] ", before[-200:])[-1]
    if name := _title(_STATS_LABEL.sub("", sentence), beside=True):
        return name, slice(end - len(sentence), end)
    offset, beside = len(above) - len(lead_in), True
    for index in range(len(lines) - 1, -1 if first else 0, -1):
        offset -= len(lines[index]) + 1
        previous = lines[index - 1] if index else ""
        set_off = not previous or previous.endswith((".", "!", ")", '"'))
        if (set_off or beside or first) and (name := _title(lines[index], beside and set_off)):
            return name, slice(offset, offset + len(lines[index]))
        beside = beside and not lines[index]
    return "", slice(end, end)


def _title(line: str, beside: bool) -> str:
    """The name on a line, if it is one. Only right `beside` its block may it be in lower case."""
    if len(line) > 2 * _LONGEST_NAME:
        return ""
    name = _AFTER_NAME.sub("", _NAME_LABEL.sub("", line), count=1).strip()
    words = re.findall(r"[^\W\d]{4,}", name.partition("(")[0])
    lower = sum(word.islower() for word in words)
    titled = (len(name.split()) <= 4 and beside) or (lower <= 1 and not name[:1].islower())
    if not titled or len(name) > _LONGEST_NAME or _NO_NAME.match(name):
        return ""
    return name if re.search(r"[^\W\d]", name) and name.count("(") == name.count(")") else ""
