"""JSON objects whose values are checked as they are read, so a wrong type names its place."""

import re
from typing import Any, Self

from mantlet.engine.dice import plain_signs
from mantlet.errors import InputError, quoted

_NUMBER = re.compile(r"[+-]?[0-9]{1,18}(?:\.[0-9]{1,20})?")
_DASH = re.compile(r"[-\u2010-\u2015\u2212]{1,3}|n/?a|no(?:ne)?", re.IGNORECASE)
_DECIMAL_COMMA = re.compile(r",(?=[0-9]{1,2}$)")
_LARGEST = 1e19  # GCS writes about -1e15 for "no level"
_MAX_TEXT = 4000


def as_number(text: str) -> float | None:
    """The number that this text spells, if it is nothing but a number."""
    plain = _DECIMAL_COMMA.sub(".", plain_signs(text).strip())
    return float(plain) if _NUMBER.fullmatch(plain) else None


class Node:
    """A JSON object. A null reads as a missing key, and a missing object as an empty one."""

    __slots__ = ("_fields", "_key", "_parent")

    def __init__(self, fields: dict[str, Any], parent: "Node | None" = None, key: str = "") -> None:
        self._fields = fields
        self._parent = parent
        self._key = key

    @classmethod
    def root(cls, document: object) -> Self:
        """A whole file, or one entry of a file that is a list."""
        if not isinstance(document, dict):
            raise InputError("it is a JSON list of something other than character sheets.")
        return cls(document)

    def __contains__(self, key: str) -> bool:
        return self._fields.get(key) is not None

    def __getitem__(self, key: str) -> "Node":
        return self._node(self._fields.get(key), key)

    def names(self) -> list[str]:
        """The object's keys."""
        return list(self._fields)

    def holds_object(self, key: str) -> bool:
        """Whether this key, which differs between versions, holds an object."""
        return isinstance(self._fields.get(key), dict)

    def text(self, *keys: str) -> str:
        """The start of the first of these keys that has any text."""
        for key in keys:
            value = self._fields.get(key)
            if isinstance(value, bool | list | dict):
                raise self._wrong(key, value, "text")
            if value is not None and (text := str(value)[:_MAX_TEXT].strip()):
                return text
        return ""

    def texts(self, key: str) -> list[str]:
        """A list of texts, or one text as a list."""
        values = self._fields.get(key)
        if not isinstance(values, list):
            return [text] if (text := self.text(key)) else []
        if not all(isinstance(value, str) for value in values):
            raise self._wrong(key, values, "a list of text")
        return values

    def is_dash(self, key: str) -> bool:
        """Whether a dash or "N/A" says that there is no such figure."""
        value = self._fields.get(key)
        return isinstance(value, str) and bool(_DASH.fullmatch(self.text(key)))

    def optional(self, key: str) -> float | None:
        """A number, which may be written as text. None if it is missing, blank or a dash."""
        value = self._fields.get(key)
        if value is None or self.is_dash(key) or (isinstance(value, str) and not self.text(key)):
            return None
        number = as_number(self.text(key)) if isinstance(value, str) else value
        if type(number) not in (int, float) or not -_LARGEST < (number or 0) < _LARGEST:
            raise self._wrong(key, value, "a number")
        return number

    def number(self, key: str, default: float = 0) -> float:
        """A number, or the default."""
        number = self.optional(key)
        return default if number is None else number

    def numbers(self, key: str) -> list[float]:
        """A list of numbers."""
        entries = Node({str(i): value for i, value in enumerate(self._list(key))}, self, key)
        return [entries.number(index) for index in entries.names()]

    def flag(self, key: str, default: bool = False) -> bool:
        """True or false."""
        value = self._fields.get(key)
        if value is not None and not isinstance(value, bool):
            raise self._wrong(key, value, "true or false")
        return default if value is None else value

    def rows(self, key: str) -> list["Node"]:
        """A list of objects."""
        return [self._node(row, f"{key}[{index}]") for index, row in enumerate(self._list(key))]

    def keyed_rows(self, key: str) -> list["Node"]:
        """A list of objects that may be stored as an object, under keys such as "00000"."""
        if not self.holds_object(key):
            return self.rows(key)
        rows = self[key]
        return [rows[name] for name in sorted(rows.names())]

    def path(self, key: str) -> str:
        """Where this key is in the file."""
        return f"{self._parent.path(self._key)}.{key[:60]}" if self._parent else key[:60]

    def _list(self, key: str) -> list[object]:
        value = self._fields.get(key)
        if value is not None and not isinstance(value, list):
            raise self._wrong(key, value, "a list")
        return value or []

    def _node(self, value: object, key: str) -> "Node":
        if value is not None and not isinstance(value, dict):
            raise self._wrong(key, value, "an object")
        return Node(value or {}, self, key)

    def _wrong(self, key: str, value: object, wanted: str) -> InputError:
        problem = f"{quoted(value)} is where {wanted} belongs. Save or export the sheet again."
        return InputError(problem, self.path(key))
