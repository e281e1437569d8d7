"""What comes with mantlet: its rules and its examples."""

from typing import Annotated, Literal, NotRequired, TypedDict

from mantlet.readers.keys import RawKeys, doc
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
    default: NotRequired[Annotated[bool | int | str, doc("A switch's value until it is changed.")]]


class Register(TypedDict):
    """Each game's rules and rulings."""

    gurps: list[RegisteredRule]
    osr: list[RegisteredRule]


class Examples(TypedDict):
    """The bundled scenarios, by name."""

    examples: dict[str, Annotated[RawKeys, holds("Scenario")]]
