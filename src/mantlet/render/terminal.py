"""Reports as terminal text."""

import re
import shutil
import textwrap
from collections.abc import Iterator

from click import style

from mantlet.narration.words import terms
from mantlet.render.document import (
    Boxes,
    Bullets,
    Chart,
    Element,
    Grid,
    Heading,
    Report,
    Steps,
    Text,
)

WIDEST = 110
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_GAP = "  "
_NARROWEST_COLUMN = 24


def to_terminal(report: Report) -> str:
    """The report with ANSI styles, which click strips where they are not wanted."""
    if report.verbatim:
        return report.verbatim
    width = max(40, min(shutil.get_terminal_size((100, 24)).columns, WIDEST))
    blocks = [Heading(report.title), *report.blocks] if report.title else report.blocks
    parts = ("\n".join(_lines(block, width)) for block in blocks)
    return "\n\n".join(part for part in parts if part)


def _plain(text: object) -> str:
    return _CONTROL.sub(" ", str(text))


def _wrap(text: str, width: int, tone: str = "plain", first: str = "", rest: str = "") -> list[str]:
    lines = textwrap.wrap(
        _plain(text), width, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False
    )
    if tone == "plain":
        return lines
    color = "yellow" if tone == "warning" else None
    bold, dim = tone == "strong" or None, tone == "aside" or None
    return [style(line, fg=color, bold=bold, dim=dim) for line in lines]


def _lines(block: Element, width: int) -> Iterator[str]:
    match block:
        case Heading(text):
            yield from _wrap(text, width, "strong")
        case Text(text, tone):
            yield from _wrap(text, width, tone)
        case Bullets(items, lead, tone):
            yield from _wrap(lead, width, tone)
            for item in items:
                yield from _wrap(item, width, tone, "- ", "  ")
        case Steps(steps):
            for step in steps:
                yield from _wrap(
                    step.with_advice, width, "aside" if step.aside else "plain", "", "  "
                )
                yield from _wrap(", ".join(terms(step.reasons)), width, "aside", "    ", "    ")
        case Grid():
            yield from _table(block, width)
        case Boxes():
            yield from _wrap(str(block), width, "plain", "", "  ")
        case Chart():
            return


def _table(table: Grid, width: int) -> Iterator[str]:
    rows = [[_plain(cell) for cell in row] for row in table.rows]
    count = len(table.columns)
    widths = [
        max([*(len(row[i]) for row in rows), *map(len, table.columns[i].split()), 1])
        for i in range(count)
    ]
    margin = "" if table.marked is None else "  "
    spare = width - len(margin) - len(_GAP) * (count - 1) - sum(widths)
    for i in sorted(range(count), key=lambda i: len(table.columns[i]) - widths[i]):
        extra = len(table.columns[i]) - widths[i]
        if 0 < extra <= spare:
            widths[i], spare = widths[i] + extra, spare - extra
    while spare < 0 and max(widths) > _NARROWEST_COLUMN:
        widths[widths.index(max(widths))] -= 1
        spare += 1
    align = [">" if table.is_numeric(i) else "<" for i in range(count)]

    def laid_out(cells: list[str], at_bottom: bool = False) -> Iterator[str]:
        wrapped = [textwrap.wrap(cell, size) for cell, size in zip(cells, widths, strict=True)]
        height = max(map(len, wrapped))
        if at_bottom:
            wrapped = [[""] * (height - len(cell)) + cell for cell in wrapped]
        padded = [cell + [""] * height for cell in wrapped]
        for line in range(height):
            yield _GAP.join(f"{padded[i][line]:{align[i]}{widths[i]}}" for i in range(count))

    if any(table.columns):
        for line in laid_out([_plain(name) for name in table.columns], at_bottom=True):
            yield style(margin + line.rstrip(), dim=True)
    for index, row in enumerate(rows):
        for line in laid_out(row):
            marked = index == table.marked
            line = line.rstrip()
            if marked:
                yield style(f"> {line}", bold=True)
            else:
                yield margin + (style(line, dim=True) if index in table.baselines else line)
