"""What comes with mantlet: its rules and its examples."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Literal, NotRequired, TypedDict

from mantlet.engine.ledger import RegisterEntry
from mantlet.readers.keys import RawKeys, doc
from mantlet.readers.scenarios import example_names, open_example
from mantlet.render.registers import Switch, entries_of, switches_of
from mantlet.render.replies import holds


class RegisteredRule(TypedDict):
    """A `house` rule, a `book` rule of the base game, or a `ruling` where both are silent."""

    id: str
    kind: Literal["house", "book", "ruling"]
    text: str
    label: str
    name: str
    source: str
    shown_by: Annotated[str, doc("The arguments of a mantlet command that shows it at work.")]
    default: NotRequired[Annotated[Switch, doc("A switch's value until it is changed.")]]


class Register(TypedDict):
    """Each game's rules and rulings."""

    gurps: list[RegisteredRule]
    osr: list[RegisteredRule]


class Examples(TypedDict):
    """The bundled scenarios, by name."""

    examples: dict[str, Annotated[RawKeys, holds("Scenario")]]


def register_reply() -> Register:
    """Every rule and ruling of both games."""
    gurps, osr = (registered(entries_of(game), switches_of(game)) for game in ("gurps", "osr"))
    return {"gurps": gurps, "osr": osr}


def registered(
    entries: Iterable[RegisterEntry], switches: Mapping[str, Switch]
) -> list[RegisteredRule]:
    """Some of a game's rules, each switch with its default."""
    rules = []
    for entry in entries:
        rule: RegisteredRule = {
            "id": entry.id,
            "kind": entry.kind,
            "text": entry.text,
            "label": entry.label,
            "source": entry.source,
            "shown_by": entry.shown_by,
            "name": entry.name,
        }
        if entry.id in switches:
            rule["default"] = switches[entry.id]
        rules.append(rule)
    return rules


def examples_reply() -> Examples:
    """The bundled scenarios."""
    return {"examples": {name: open_example(name).document for name in example_names()}}
