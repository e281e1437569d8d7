"""The parts that a house rule is made of, in either game.

Each is declared once, on its field. The keys of a rule file, the page's form, a rule's sentence
and what the lab knows of it are all made from these declarations.
"""

from collections.abc import Iterator
from functools import cache
from typing import Any, Literal

from msgspec import NODEFAULT, Struct
from msgspec.structs import fields

Shape = Literal[
    "flag", "count", "limit", "sides", "dice", "size", "directions", "amount-by-size",
    "penalty-by-size", "count-by-size", "dice-by-size", "sides-by-kind", "amount-by-kind",
    "dice-by-kind", "stop", "amount", "penalty", "times", "factor", "one-of", "some-of", "entries",
]  # fmt: skip


class RulePart(Struct, frozen=True):
    """What all but the engine need to know of one part.

    `says` is its sentence, with its value as `{signed}` or `{plain}`. `state` holds the fields of
    the bearer's status that it changes, and `tracks` is what the table must remember for it.
    It `rolls` if it adds a roll even when its value is not dice. `reads` is a key of the fighter
    that it turns on. It makes no sense without one of the parts that it `needs`.
    `options` pairs each word that it takes with that word's name.
    """

    topic: str
    shape: Shape
    label: str
    doc: str
    says: str
    state: tuple[str, ...] = ()
    tracks: str = ""
    rolls: bool = False
    reads: str = ""
    needs: tuple[str, ...] = ()
    options: tuple[tuple[str, str], ...] = ()


@cache
def declared(holder: type[Struct]) -> dict[str, tuple[RulePart, Any]]:
    """Each part by its field's name, with the value that leaves it out, or `NODEFAULT`.

    They are in order of topic, since a new field goes last to keep released calls working.
    """
    parts = {
        field.name: (field.type.__metadata__[0], field.default)
        for field in fields(holder)
        if hasattr(field.type, "__metadata__")
    }
    topics = [part.topic for part, _ in parts.values()]
    return dict(sorted(parts.items(), key=lambda each: topics.index(each[1][0].topic)))


def is_required(holder: type[Struct], key: str) -> bool:
    """Whether a part cannot be left out."""
    return declared(holder)[key][1] is NODEFAULT


def parts_used(holder: Struct, prefix: str = "") -> Iterator[tuple[str, RulePart, Any]]:
    """The key, declaration and value of each part that a rule has, such as `stop.die`."""
    for key, (part, absent) in declared(type(holder)).items():
        if (value := getattr(holder, key)) != absent:
            yield prefix + key, part, value
            if part.shape == "stop":
                yield from parts_used(value, f"{key}.")
