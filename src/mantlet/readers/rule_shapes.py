"""The shapes that a part's value takes in a rule file: how each is checked, read and written."""

from collections.abc import Callable
from typing import Annotated, Any, Literal, NamedTuple

from msgspec import Meta

from mantlet.engine.dice import Dice, parse_dice
from mantlet.engine.rule_parts import RulePart, Shape
from mantlet.errors import InputError, quoted
from mantlet.osr.model import KINDS, SIZES, Direction, Kind, Size
from mantlet.osr.parts import BY_RULING
from mantlet.readers.keys import Name

MAX_FACES = 100

Amount = Annotated[int, Meta(ge=-100, le=100)]
Limit = Annotated[int, Meta(ge=1, le=100)]
Sides = Annotated[int, Meta(ge=0, le=1000)]
KindOrDefault = Literal[Kind, "default"]
AmountBySize = Amount | list[Amount]
DiceBySize = Amount | Name | list[Amount | Name]


class Form(NamedTuple):
    """One shape: its type in a file, and the functions that read and write it."""

    given: Any
    read: Callable[[Any], Any] = lambda value: value
    write: Callable[[Any], Any] = lambda value: value


def _dice(value: int | str) -> Dice:
    dice = Dice(add=value) if isinstance(value, int) else parse_dice(value)
    if len(dice.faces) > MAX_FACES:
        raise InputError(f"{quoted(value)} has more than {MAX_FACES} results.")
    return dice


def _by_size(each: Form, given: Any) -> Form:
    def read(value: Any) -> tuple[Any, ...]:
        values = value if isinstance(value, list) else [value] * len(SIZES)
        if len(values) != len(SIZES):
            raise InputError(f"give one value, or one for each size: {', '.join(SIZES)}.")
        return tuple(map(each.read, values))

    def write(values: tuple[Any, ...]) -> Any:
        return [*map(each.write, values)] if len(set(values)) > 1 else each.write(values[0])

    return Form(given, read, write)


def _by_kind(each: Form) -> Form:
    def read(value: Any) -> tuple[Any, ...]:
        table = value if isinstance(value, dict) else {"default": value}
        return tuple(each.read(table.get(kind, table.get("default", 0))) for kind in KINDS)

    def write(values: tuple[Any, ...]) -> Any:
        melee = values[0]
        others = {kind: each.write(v) for kind, v in zip(KINDS, values, strict=True) if v != melee}
        return {"default": each.write(melee)} | others if others else each.write(melee)

    return Form(each.given | dict[KindOrDefault, each.given], read, write)  # type: ignore[name-defined]


_DICE = Form(Amount | Name, _dice, lambda dice: str(dice) if dice.pools else dice.value(0))
_AMOUNT_BY_SIZE = _by_size(Form(Amount), AmountBySize)

# People write a penalty with or without its sign.
_FORMS: dict[Shape, Form] = {
    "flag": Form(bool),
    "count": Form(Limit),
    "limit": Form(
        Limit | bool,
        lambda value: BY_RULING if value is True else int(value),
        lambda value: value == BY_RULING or value,
    ),
    "sides": Form(Sides),
    "dice": _DICE,
    "amount": Form(Amount),
    "penalty": Form(Amount, lambda amount: -abs(amount)),
    "times": Form(Annotated[int, Meta(ge=0, le=20)]),
    "factor": Form(Annotated[float, Meta(ge=0.01, le=100)]),
    "dice-by-size": _by_size(_DICE, DiceBySize),
    "size": Form(Size),
    "directions": Form(list[Direction], lambda given: tuple(given or ("front", "flank")), list),
    "amount-by-size": _AMOUNT_BY_SIZE,
    "penalty-by-size": _by_size(Form(Amount, abs), AmountBySize),
    "count-by-size": _by_size(Form(Limit), Limit | list[Limit]),
    "sides-by-kind": _by_kind(Form(Sides)),
    "amount-by-kind": _by_kind(_AMOUNT_BY_SIZE),
    "dice-by-kind": _by_kind(_by_size(_DICE, DiceBySize)),
}


def form_of(part: RulePart) -> Form:
    """The form of a part that holds no table. Where it takes a list of words, one alone will do."""
    if not part.options:
        return _FORMS[part.shape]
    word: Any = Literal[tuple(option for option, _ in part.options)]
    if part.shape == "one-of":
        return Form(word)

    def read(given: str | list[str]) -> tuple[str, ...]:
        words = [given] if isinstance(given, str) else given
        if part.topic == "when" and not words:
            raise InputError("an empty list is never met. Name some, or leave this out.")
        return tuple(option for option, _ in part.options if option in words)

    return Form(word | list[word], read, list)
