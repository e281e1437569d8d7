"""What is typed into a cell, and is no part of its value."""

from mantlet.engine.dice import plain_signs

_BLANK = {"", "-", "--", "n/a", "null"}
_WRAPPING = " \"'“”‘’`*_,;:!\u200b\u200e\u200f\ufeff"


def without_strays(cell: str) -> str:
    """The cell without quotes around it or a stop after it, unless that is all that it holds."""
    return cell.lstrip(_WRAPPING).rstrip(f"{_WRAPPING}.…") or cell


def is_blank(cell: str) -> bool:
    """Whether the cell says that there is nothing in it."""
    return not cell or without_strays(plain_signs(cell)).lower() in _BLANK
