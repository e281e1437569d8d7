"""Text that a reader did not understand, listed so that none of it is dropped silently."""

import re
from collections.abc import Iterable, Iterator

MOST_NAMED = 40
LONGEST = 200

_BREAK = re.compile(r"[(\[]|[)\]]|[\n;]|(?<=[.!?])\s(?=[A-Z])")


def clauses(text: str) -> Iterator[str]:
    """The text cut at line ends, and at semicolons and full stops that are not in brackets."""
    start = depth = 0
    for mark in _BREAK.finditer(text):
        if mark[0] in "([":
            depth += 1
        elif mark[0] in ")]":
            depth = max(0, depth - 1)
        elif mark[0] == "\n" or not depth:
            yield text[start : mark.start()]
            start, depth = mark.end(), 0
    yield text[start:]


def not_read(leftovers: Iterable[str]) -> list[str]:
    """A line of `ignored` for each piece of text that holds a word or a figure."""
    tidy = (" ".join(each.split()).strip(" #,;:.|-") for each in leftovers)
    distinct = list(dict.fromkeys(each for each in tidy if re.search(r"[^\W_]", each)))
    lines = [f'Not read: "{_shortened(each)}".' for each in distinct[:MOST_NAMED]]
    if (more := len(distinct) - MOST_NAMED) > 0:
        lines.append(f"Not read: {more} more, from {_shortened(distinct[MOST_NAMED])!r} on.")
    return lines


def _shortened(text: str) -> str:
    return text if len(text) <= LONGEST else f"{text[:LONGEST]}..."
