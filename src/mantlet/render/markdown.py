"""Reports as Markdown, for a forum post or a campaign's notes."""

import re
from collections.abc import Callable, Iterable, Iterator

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

_MARKUP = re.compile(r"[\\`*\[\]<|~]|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)")
_OPENS_A_BLOCK = re.compile(r"^(?:[#>=]|[-+](?=[ -])|[0-9]+(?=[.)] ))")

ChartLink = Callable[[Chart], str]


def escape(text: object) -> str:
    """Text that Markdown will show as it is."""
    escaped = _MARKUP.sub(lambda mark: "\\" + mark[0], " ".join(str(text).split()))
    return _OPENS_A_BLOCK.sub(lambda m: m[0] + "\\" if m[0].isdigit() else "\\" + m[0], escaped)


def to_markdown(report: Report) -> str:
    """The whole report, without its charts."""
    title = f"# {escape(report.title)}\n\n" if report.title else ""
    return title + blocks_to_markdown(report.blocks)


def blocks_to_markdown(blocks: Iterable[Element], chart_link: ChartLink | None = None) -> str:
    """Some blocks. Charts appear only if `chart_link` says where their images are."""
    parts = ("\n".join(_lines(block, chart_link)) for block in blocks)
    return "\n\n".join(part for part in parts if part) + "\n"


def _lines(block: Element, chart_link: ChartLink | None) -> Iterator[str]:
    match block:
        case Heading(text):
            yield f"## {escape(text)}"
        case Text(text, tone):
            yield f"**{escape(text)}**" if tone == "strong" else escape(text)
        case Bullets(items, lead):
            yield from [escape(lead), ""] if lead else []
            yield from (f"- {escape(item)}" for item in items)
        case Steps(steps):
            for step in steps:
                yield f"- {escape(step.with_advice)}"
                if step.reasons:
                    yield f"  - {escape(', '.join(terms(step.reasons)))}"
        case Grid(columns, rows, marked, baselines):
            yield _row(map(escape, columns))
            yield _row("---:" if block.is_numeric(i) else "---" for i in range(len(columns)))
            for index, row in enumerate(rows):
                mark = "**" if index == marked else "*" if index in baselines else ""
                yield _row(cell and f"{mark}{cell}{mark}" for cell in map(escape, row))
        case Boxes():
            yield escape(block)
        case Chart():
            if chart_link:
                yield f"![{escape(block.title)}]({chart_link(block)})"


def _row(cells: Iterable[str]) -> str:
    return f"| {' | '.join(cells)} |"
