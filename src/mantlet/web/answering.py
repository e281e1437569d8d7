"""Rolls and choices over HTTP: a request gives those that are known, and hears what is wanted."""

from collections.abc import Callable
from typing import Annotated, TypeVar

from msgspec import Meta
from msgspec.structs import replace

from mantlet.api.resuming import Answers, Paused, TypedChoices, resumable
from mantlet.engine.choices import ChoiceName
from mantlet.engine.dice import TypedDice
from mantlet.engine.dice.sources import RollName
from mantlet.readers.checking import slug
from mantlet.readers.keys import Keys, Name, doc
from mantlet.render.replies.pauses import Pause, pause_reply

T = TypeVar("T")
_MOST_ANSWERS = Meta(max_length=5000)


class Answering(Keys, kw_only=True):
    """The keys of a request that may roll dice or make choices."""

    rolls: Annotated[
        dict[RollName, int | Annotated[list[int | None], _MOST_ANSWERS]],
        doc("Sums of real dice by name, in the order that they fall due. `null` has one rolled."),
    ] = {}
    choices: Annotated[
        dict[ChoiceName, Name | Annotated[list[Name | None], _MOST_ANSWERS]],
        doc("Options' ids by the choice's name. `null` leaves one to the fighter's policy."),
    ] = {}
    ask: Annotated[bool, doc("Stop with `needs` at a roll that was not given.")] = False
    choose: Annotated[bool | None, doc("Stop with `choice` at a choice that was not given.")] = None
    seed: Annotated[int | None, doc("Makes the other rolls repeatable.")] = None

    def answers(self) -> Answers:
        """What the request gives, and what it asks for."""
        choices = self.choices.items()
        answers = Answers(
            ask_rolls=self.ask,
            ask_choices=bool(self.choose),
            rolls={name: _listed(faces) for name, faces in self.rolls.items()},
            choices={name: [i and slug(i) for i in _listed(ids)] for name, ids in choices},
        )
        return answers if self.seed is None else replace(answers, seed=self.seed)


def answered(keys: Answering, work: Callable[[TypedDice, TypedChoices], T]) -> T | Pause:
    """The work's reply, or else the roll that it `needs` or the `choice` that it has reached."""
    answers = keys.answers()
    reply = resumable(work, answers)
    return pause_reply(reply.request, answers.seed) if isinstance(reply, Paused) else reply


def _listed(given: T | list[T | None]) -> list[T | None]:
    return given if isinstance(given, list) else [given]
