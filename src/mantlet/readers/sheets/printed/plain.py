"""Pasted text without its markup, and the means to look past its asides."""

import re
import unicodedata

from mantlet.engine.dice import plain_signs
from mantlet.readers.pasted import without_markup
from mantlet.readers.sheets.printed.labels import GRID_LABELS, SPELLED_OUT

_GLYPHS = str.maketrans({"×": "x", "¥": "x", "’": "'", "“": '"', "”": '"', "|": " ", "•": " "})
_MARKUP = (
    (re.compile(r"(?i)\[/?(?:tr|\*|list|code|quote)\]"), "\n"),
    (re.compile(r"(?i)</t[dh]>|\[/t[dh]\]"), " "),
    (re.compile(r"(?i)\[/?(?:[bius]|t[dh]|h[1-6]|[a-z]{3,8}=[^\[\]\n]{0,200})\]"), ""),
    (re.compile(r"(?i)\[/[a-z]{3,8}\]|\[(?:table|center|indent|spoiler)\]|'{2,5}(?=\w|:| )"), ""),
    (re.compile(r"(?<=[0-9]d)\*(?=[0-9])"), "x"),
)
_MARGIN = re.compile(r"^(?:[>#=]{1,6} ?|[+-] (?![0-9])){1,5}|(?<!=)={2,6}$")
_RULE = re.compile(r"[-=:+~ ]{3,}")
_BROKEN_WORD = re.compile(r"(?<=[a-z]{2})-\n{1,2}(?=[a-z]{2})(?!up\b)")
_COLUMN_HEADS = re.compile(rf"{GRID_LABELS}(?: {GRID_LABELS}){{1,15}}")
# A table that is copied from a page may lose the spaces between its cells.
_GLUED = re.compile(
    rf"(?:(?<=[0-9)\]a-z.])|(?<=N/A)|(?<=NA)|(?<=[0-9][UF]))(?<!Basic)"
    rf"(?=(?:Basic ?)?{GRID_LABELS}(?:/{GRID_LABELS})?(?: ?:| ?[+-]?[0-9])|Reach [0-9C])"
    r"|(?:(?<=[0-9)\]])|(?<=[a-z0-9C]\.)|(?<=N/A))(?=[A-Z][a-z]{2}[\w' -]{0,30}(?:\([0-9]+\))?:)"
)
_ATTRIBUTE_TWICE = re.compile(
    rf"(?i)\b(?:{SPELLED_OUT}) ?\((\w\w)\)|\b(\w\w) ?\((?:{SPELLED_OUT})\)"
)
_ASIDE = re.compile(r"\([^()]{0,400}\)|\[[^\[\]]{0,80}\]")
_DEEPEST_ASIDE = 3


def plain_text(text: str) -> str:
    """The text without HTML, Markdown or BBCode, with single spaces and plain signs."""
    text = without_markup(unicodedata.normalize("NFC", text), _MARKUP).translate(_GLYPHS)
    text = _ATTRIBUTE_TWICE.sub(_short_label, text)
    rows = _GLUED.sub(" ", text).split("\n")
    lines: list[str] = []
    for row in rows:
        line = _MARGIN.sub("", " ".join(plain_signs(row).split())).strip()
        if _RULE.fullmatch(line) or not (line or (lines and lines[-1])):
            continue
        if lines and _COLUMN_HEADS.fullmatch(lines[-1]) and line.count(" ") == lines[-1].count(" "):
            line = " ".join(map(" ".join, zip(lines.pop().split(), line.split(), strict=False)))
        lines.append(line)
    return _BROKEN_WORD.sub("", "\n".join(lines))


def _short_label(both: re.Match[str]) -> str:
    short = both[1] or both[2]
    return short if re.fullmatch(GRID_LABELS, short) else both[0]


def masked(text: str) -> str:
    """The text at the same length, with everything in brackets turned to underscores."""
    for _ in range(_DEEPEST_ASIDE):
        text = _ASIDE.sub(lambda aside: "_" * len(aside[0]), text)
    return text


def one_line(text: str) -> str:
    """The text unwrapped."""
    return " ".join(text.split())
