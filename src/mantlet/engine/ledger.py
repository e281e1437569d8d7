"""Numbers that carry their reasons, and the register of rules that the reasons point to."""

from collections.abc import Iterable, Mapping
from typing import Literal

from msgspec import Struct


class Line(Struct, frozen=True):
    """One term of a target number.

    `rule` is an id in the game's register. `detail` tells this use of the rule from others, such
    as the posture's name. A line with `off` set does not count, and `off` says why.
    """

    rule: str
    amount: int
    detail: str = ""
    off: str = ""


Ledger = tuple[Line, ...]


def total(lines: Iterable[Line]) -> int:
    """The sum of the lines that count."""
    amount = 0
    for line in lines:  # the hottest loop in the lab, and twice as fast as `sum`
        if not line.off:
            amount += line.amount
    return amount


def nonzero(*lines: Line) -> Ledger:
    """The lines worth showing."""
    return tuple([line for line in lines if line.amount])


def rulings_if(bore: Mapping[str, object]) -> tuple[str, ...]:
    """The ids of the rulings whose tests are true."""
    return tuple(ruling for ruling, did in bore.items() if did)


class Modifier(Struct, frozen=True):
    """A bonus or penalty of the GM's own, such as range or darkness."""

    label: str
    amount: int
    to: Literal["attack", "defense", "damage"] = "attack"


HOUSE_RULE = "house-rule"  # the rule of a line that a GM's own rule adds, and its `detail` names


def gm_lines(modifiers: Iterable[Modifier], to: str) -> Ledger:
    """The GM's modifiers to one kind of roll, as ledger lines."""
    if not modifiers:
        return ()
    return tuple(Line("gm", each.amount, each.label) for each in modifiers if each.to == to)


class RegisterEntry(Struct, frozen=True):
    """A rule in a game's register.

    A `house` rule comes from an article, a `book` rule from the base game, and a `ruling` is our
    reading where they are silent. `label` names it in a ledger and `name` in a list of rules, and
    `shown_by` holds the arguments of a mantlet command that shows it at work.
    """

    id: str
    kind: Literal["house", "book", "ruling"]
    text: str
    label: str = ""
    source: str = ""
    shown_by: str = ""
    name: str = ""
