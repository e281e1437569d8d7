"""A report in any format, and files that are written whole or not at all."""

import io
import os
from fractions import Fraction
from pathlib import Path
from typing import Any, Literal, get_args

import msgspec

from mantlet.engine.remarks import Remark
from mantlet.errors import InputError, unwritable, writing
from mantlet.render.document import Cell, Chart, Figure, Grid, Report

Format = Literal["text", "json", "csv", "markdown", "html", "svg", "png"]
FORMATS: tuple[Format, ...] = get_args(Format)
SUFFIXES: dict[str, Format] = {
    **{f".{name}": name for name in FORMATS},
    ".txt": "text",
    ".md": "markdown",
    ".htm": "html",
}


def _as_plain(value: object) -> float | str:
    if isinstance(value, Fraction):
        return float(value)
    if isinstance(value, Remark):
        return str(value)
    raise NotImplementedError(type(value))


def to_json(data: Any) -> bytes:
    """Data as JSON, with Fractions as plain numbers."""
    return msgspec.json.format(msgspec.json.encode(data, enc_hook=_as_plain)) + b"\n"


def _for_spreadsheet(cell: Cell) -> str | float:
    if isinstance(cell, Figure):
        return cell.value
    # A leading apostrophe keeps a spreadsheet from running text as a formula.
    is_formula = isinstance(cell, str) and cell.lstrip()[:1] in ("=", "+", "-", "@")
    return f"'{cell}" if is_formula else cell


def to_csv(report: Report) -> str:
    """The report's main table, with numbers unrounded."""
    import csv

    table = report.sheet or next((b for b in report.blocks if isinstance(b, Grid)), None)
    if table is None:
        raise InputError("this result has no table to write as CSV. Choose another format.")
    text = io.StringIO()
    csv.writer(text).writerows(map(_for_spreadsheet, row) for row in [table.columns, *table.rows])
    return text.getvalue()


def render(report: Report, form: Format) -> bytes:
    """The report as the bytes of a file."""
    if form == "json":
        return to_json(report.data)
    if form == "csv":
        return to_csv(report).encode()
    if form == "markdown":
        from mantlet.render.markdown import to_markdown

        return to_markdown(report).encode()
    if form == "html":
        from mantlet.render.html import to_html

        return to_html(report).encode()
    if form == "text":
        from click import unstyle

        from mantlet.render.terminal import to_terminal

        return f"{unstyle(to_terminal(report))}\n".encode()
    from mantlet.render.charts import draw

    chart = next((block for block in report.blocks if isinstance(block, Chart)), None)
    if chart is None:
        raise InputError("this result has no chart. Choose another format.")
    return draw(chart, form)


def check_writable(path: Path, force: bool) -> None:
    """Refuse, before any long work, a path that is taken or cannot be written."""
    try:
        if path.is_dir():
            raise InputError("this is a folder. Give a file's name.", file=str(path))
        if os.path.lexists(path) and not force:
            raise InputError("this file exists. Add --force to overwrite it.", file=str(path))
        if not path.parent.is_dir():
            raise InputError(f"there is no folder {path.parent}.", file=str(path))
    except (OSError, ValueError) as error:
        raise unwritable(path, error) from None


def write_file(path: Path, content: bytes, force: bool = False) -> None:
    """Write a file whole. An interruption leaves the old file, or none."""
    check_writable(path, force)
    if path.exists() and not path.is_file():
        with writing(path):
            path.write_bytes(content)  # a pipe or a device, which a rename would replace
        return
    path = path.resolve()
    partial = path.with_name(f".mantlet-{os.getpid()}.partial")
    with writing(path):
        try:
            partial.write_bytes(content)
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
