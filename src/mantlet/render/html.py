"""Reports as HTML: one self-contained page, or blocks for the web page."""

from collections.abc import Callable, Sequence
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from mantlet.narration.words import terms
from mantlet.render import plots
from mantlet.render.document import Element, Heading, Report

TEMPLATES = Path(__file__).with_name("templates")


def _sections(blocks: Sequence[Element]) -> list[list[Element]]:
    """The blocks before the first heading, and then those under each."""
    sections: list[list[Element]] = [[]]
    for block in blocks:
        if isinstance(block, Heading):
            sections.append([])
        sections[-1].append(block)
    return sections


def environment(*folders: Path, shown: Callable[[str], str] = str) -> Environment:
    """Templates from these folders and the report's own, with all text escaped.

    `shown` picks what the reader sees of a remark. By default that is its fact and its advice.
    """
    templates = Environment(
        loader=FileSystemLoader([*folders, TEMPLATES]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters.update(
        bar=plots.bar,
        plot=plots.plot,
        shade=plots.shade,
        sections=_sections,
        shown=shown,
        worded=lambda step: step.with_advice,
        terms=terms,
        kind=lambda block: type(block).__name__,
    )
    return templates


def to_html(report: Report) -> str:
    """The report as one page that needs no other file."""
    return environment().get_template(report.template).render(report=report)
