"""Turn loosely typed tables into checked structs. Case and punctuation of names are forgiven.

msgspec would stop at `"+1"` or `Medium`, and cannot suggest a key, so this walks the same type
annotations itself.
"""

import re
import unicodedata
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, cast, get_args, get_origin

from msgspec import Meta, Struct, to_builtins
from msgspec.structs import FieldInfo, fields

from mantlet.engine.dice import plain_signs
from mantlet.engine.remarks import Remark, unknown_id
from mantlet.errors import InputError, blame, quoted, unknown

T = TypeVar("T")
S = TypeVar("S", bound=Struct)
U = TypeVar("U", bound=Struct)

_NO_LIMITS = Meta()
_NUMBER = re.compile(r"[+-]?[0-9]{1,12}(\.[0-9]{1,12})?")
_TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


class _WrongTypeError(Exception):
    """The value is not of this type at all, so a union should try its next member."""


class WrongValueError(InputError):
    """A `value` that is of none of the types wanted."""

    value: object = None


def wrong_value(value: object, wanted: str) -> WrongValueError:
    """The refusal of such a value."""
    error = WrongValueError(f"{quoted(value)} will not do. Give {wanted}.")
    error.value = value
    return error


def _plain(text: str) -> str:
    return text if text.isascii() else plain_signs(unicodedata.normalize("NFKC", text))


def slug(text: object) -> str:
    """A key or choice in one spelling, so that `Shield Side` and `shield_side` are the same."""
    spelled = _plain(str(text)).casefold().replace("_", " ")
    return "-".join(spelled.split()).replace("armour", "armor").replace("defence", "defense")


def check(value: object, kind: type[T]) -> T:
    """The value as this type, or an error that names the key and what would do."""
    return cast(T, check_as(value, kind))


def check_parts(table: dict[str, Any], first: type[S], second: type[U]) -> tuple[S, U]:
    """One table as two structs, each with its own keys."""
    mine, theirs = fields_of(first), fields_of(second)
    if strange := [key for key in table if slug(key) not in mine | theirs]:
        names = (each.encode_name for each in (mine | theirs).values())
        raise unknown_id("key", strange[0], names, strange[0][:60])
    return (
        check({key: value for key, value in table.items() if slug(key) in mine}, first),
        check({key: value for key, value in table.items() if slug(key) in theirs}, second),
    )


def check_as(value: object, kind: Any) -> Any:
    """As `check`, for any annotation."""
    try:
        return _convert(value, kind)
    except _WrongTypeError:
        raise wrong_value(value, describe(kind)) from None


def plain_keys(table: dict[str, Any]) -> dict[str, Any]:
    """The table with every key in lower case with underscores."""
    plain: dict[str, Any] = {}
    for key, value in table.items():
        name = slug(key).replace("-", "_")
        if name in plain:
            raise InputError(f"{quoted(key)} is given twice, in different spellings.", name)
        plain[name] = value
    return plain


@cache
def fields_of(struct: type[Struct]) -> dict[str, FieldInfo]:
    """A struct's fields, by their keys as `slug` spells them."""
    return {slug(field.encode_name): field for field in fields(struct)}


def unwrap(kind: Any) -> tuple[Any, Meta]:
    """An annotation's bare type, and its limits."""
    if get_origin(kind) is not Annotated:
        return kind, _NO_LIMITS
    bare, limits, *_ = get_args(kind)
    return bare, limits


def describe(kind: Any) -> str:
    """What a value of this type looks like, in words."""
    kind, limits = unwrap(kind)
    origin = get_origin(kind)
    if origin in (Union, UnionType):
        parts = (describe(member) for member in get_args(kind) if member is not NoneType)
        return ", or ".join(dict.fromkeys(parts))
    if origin is Literal:
        return " or ".join(map(str, get_args(kind)))
    if kind in (int, float):
        span = f" from {limits.ge} to {limits.le}" if limits.le is not None else ""
        return ("a whole number" if kind is int else "a number") + span
    words = {str: "text", bool: "true or false", list: "a list", tuple: "a list"}
    return words.get(origin or kind, "a table")


def _convert(value: object, annotated: Any) -> Any:
    kind, limits = unwrap(annotated)
    origin, members = get_origin(kind), get_args(kind)
    if kind is Any or (kind is NoneType and value is None):
        return value
    if origin in (Union, UnionType):
        return _first_fit(value, members)
    if origin is Literal:
        return _choice(value, members)
    if kind in (int, float):
        number = _number(value, kind)
        too_low = limits.ge is not None and number < limits.ge
        if too_low or (limits.le is not None and number > limits.le):
            raise InputError(f"{quoted(value)} is out of range. Give {describe(annotated)}.")
        return number
    if kind is bool and (isinstance(value, bool) or slug(value) in _TRUTHS):
        return _TRUTHS[slug(value)]
    if kind is str and isinstance(value, str | int) and not isinstance(value, bool):
        return _bounded(_CONTROL.sub(" ", str(value)).strip(), limits, "characters")
    if origin in (list, tuple) and isinstance(value, list | tuple):
        return origin(_items(_bounded(value, limits, "entries"), members[0]))
    if origin is dict and isinstance(value, dict):
        return _mapping(value, *members)
    if isinstance(kind, type) and issubclass(kind, Struct) and isinstance(value, dict | kind):
        return _struct(value if isinstance(value, dict) else to_builtins(value), kind)
    raise _WrongTypeError


def _first_fit(value: object, members: tuple[Any, ...]) -> Any:
    # Text takes nearly anything, so it goes last: "false" and "+1" mean more than their letters.
    for member in sorted(members, key=lambda member: unwrap(member)[0] is str):
        try:
            return _convert(value, member)
        except _WrongTypeError:
            continue
    raise _WrongTypeError


def _choice(value: object, choices: tuple[Any, ...]) -> Any:
    if not isinstance(value, str | int):
        raise _WrongTypeError
    if (found := _by_slug(choices).get(slug(value))) is not None:
        return found
    if not isinstance(value, str):
        raise _WrongTypeError
    raise (unknown_id if _are_ids(choices) else unknown)("choice", value, map(str, choices))


@cache
def _by_slug(choices: tuple[Any, ...]) -> dict[str, Any]:
    return {slug(choice): choice for choice in reversed(choices)}


def _are_ids(choices: tuple[Any, ...]) -> bool:
    """Whether some are no plain word, so that a list of them is not for the page."""
    return any(isinstance(each, str) and not each.isalpha() for each in choices)


def _number(value: object, kind: type) -> int | float:
    if isinstance(value, str):
        text = re.sub(r"^([+-]) ", r"\1", _plain(value).strip())
        value = float(text) if _NUMBER.fullmatch(text) else None
    if isinstance(value, bool) or not isinstance(value, int | float) or value != value:
        raise _WrongTypeError
    if kind is float:
        return value
    if isinstance(value, float) and not value.is_integer():
        raise _WrongTypeError
    return int(value)


def _bounded(value: Any, limits: Meta, unit: str) -> Any:
    if limits.max_length is not None and len(value) > limits.max_length:
        raise InputError(f"it has {len(value):,} {unit}, and the limit is {limits.max_length:,}.")
    return value


def _items(values: list[object], kind: Any) -> list[Any]:
    items = []
    for index, value in enumerate(values):
        with blame(f"[{index}]"):
            items.append(check_as(value, kind))
    return items


def _mapping(table: dict[str, object], key_kind: Any, value_kind: Any) -> dict[Any, Any]:
    checked = {}
    for key, value in table.items():
        with blame(str(key)[:60]):
            checked[key if key_kind is str else check_as(key, key_kind)] = check_as(
                value, value_kind
            )
    return checked


def _struct(table: dict[str, object], struct: type[Struct]) -> Struct:
    known = fields_of(struct)
    values = {}
    for key, value in plain_keys(table).items():
        field = known.get(slug(key))
        if field is None:
            raise unknown_id("key", key, (each.encode_name for each in known.values()), key[:60])
        if value is not None:
            with blame(field.encode_name):
                values[field.name] = check_as(value, field.type)
    for field in known.values():
        if field.required and field.name not in values:
            raise _missing(field)
    return struct(**values)


def _missing(field: FieldInfo) -> InputError:
    key, wanted = field.encode_name, f"Give {describe(field.type)}."
    if _are_ids(get_args(unwrap(field.type)[0])):
        return InputError(Remark(f"no {key.replace('_', ' ')} is given.", wanted), key)
    return InputError(f"this is missing. {wanted}", key)
