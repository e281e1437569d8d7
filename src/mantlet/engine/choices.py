"""Choices as requests: what is put to a player, and where the answer comes from."""

from typing import Literal, Protocol

from msgspec import Struct

from mantlet.engine.steps import Step

ChoiceName = Literal["defense", "on-failure", "block", "sacrifice", "luck", "guard"]


class Option(Struct, frozen=True):
    """One answer to a choice.

    `outlook` says what may come of it, and `figures` gives the same as numbers. `cost` is what it
    uses up, unless it is `free`. `target` is the number to roll, and `also` its other ids.
    `outward` is the outlook for one who may not know what the choice `gives_away`, if there is any.
    """

    id: str
    label: str
    outlook: str = ""
    cost: str = ""
    target: int | None = None
    figures: dict[str, float] = {}
    also: tuple[str, ...] = ()
    free: bool = False
    outward: str = ""


class ChoiceRequest(Struct, frozen=True):
    """A choice that a rule is waiting for. `story` is what has happened so far.

    `usual` stands if there is no answer. It comes from the fighter's policy, or if `declared`
    from the action itself. `asked` is false for a fighter who is left to their policy, and where
    there is only one option. `refused` says why other ids are not on offer.

    `switches` are answers that change the options, such as a retreat. After one, the choice is
    asked again.

    `gives_away` names any foe of whom the question and the odds tell more than a blow's damage.
    `outward` is the question for one who may not know that, if it differs.
    """

    name: ChoiceName
    who: str
    question: str
    options: tuple[Option, ...]
    usual: str
    refused: dict[str, str] = {}
    story: tuple[Step, ...] = ()
    asked: bool = True
    declared: bool = False
    switches: tuple[Option, ...] = ()
    gives_away: tuple[str, ...] = ()
    outward: str = ""


class Chosen(Struct, frozen=True):
    """A choice that was made. One that was not `answered` went to the usual."""

    name: str
    who: str
    id: str
    answered: bool


class ChoiceSource(Protocol):
    """Anything that can answer a rule's request for a choice."""

    def choose(self, request: ChoiceRequest) -> str | None:
        """An option's id, or None for the usual one."""
