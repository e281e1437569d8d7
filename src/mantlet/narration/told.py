"""Play for people: events become steps, and rolls and choices become questions."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Protocol, cast

from msgspec.structs import replace

from mantlet.engine.choices import ChoiceRequest, ChoiceSource, Chosen
from mantlet.engine.dice import Dice, DiceSource, Roll, RollRequest, TypedDice
from mantlet.engine.dice.sources import Grader, RollName
from mantlet.engine.play import Choice, Id, Play
from mantlet.engine.remarks import Remark
from mantlet.engine.steps import Step
from mantlet.errors import InputError, quoted
from mantlet.narration.effects import effect_purpose
from mantlet.narration.rounds import SHARED_PURPOSES, tell_shared
from mantlet.narration.words import possessive

SharedRolls = dict[tuple[str, Dice, int], int]


class Narrator(Protocol):
    """One game's wording. It gets events in order, and keeps track of the current attack."""

    def tell(self, event: object) -> Iterable[Step]:
        """An event in sentences."""

    def purpose(self, name: RollName, by: str, of: str) -> str:
        """What a roll is for, such as `HT roll against death`. It follows `Pip's`."""

    def request(self, choice: Choice[Id]) -> ChoiceRequest:
        """A choice as a question, with what each option costs."""


class Story:
    """Turns a growing list of events into steps. A repeated aside is dropped."""

    def __init__(self, narrator: Narrator) -> None:
        self.narrator = narrator
        self._heard = 0
        self._steps: list[Step] = []
        self._asides: set[Step] = set()

    def of(self, events: Sequence[object]) -> tuple[Step, ...]:
        """The steps for all these events. Those seen in an earlier call are not told again."""
        for event in events[self._heard :]:
            for step in tell_shared(event) or self.narrator.tell(event):
                if step not in self._asides:
                    self._steps.append(step)
                if step.aside:
                    self._asides.add(step)
        self._heard = len(events)
        return tuple(self._steps)


class ToldPlay(Play):
    """A `Play` that keeps the story, and a record of every roll and choice.

    Fighters in `left_to_policy` are not asked to choose, and choices in `declared` were made by the
    action itself. `about` and `later` are copied to each `RollRequest`.
    """

    keeps_story = True

    def __init__(
        self, narrator: Narrator, dice: DiceSource, choices: ChoiceSource | None = None
    ) -> None:
        super().__init__(dice)
        self._told, self._choices = Story(narrator), choices
        self.left_to_policy: Collection[str] = ()
        self.declared: Collection[str] = ()
        self.about, self.later = "", False
        self.rolls: list[Roll] = []
        self.chosen: list[Chosen] = []
        self._shared: tuple[SharedRolls, Counter[tuple[str, Dice]]] | None = None

    @property
    def steps(self) -> tuple[Step, ...]:
        """The story so far."""
        return self._told.of(self.story)

    def note(self, event: object) -> None:
        self.story.append(event)

    @contextmanager
    def sharing(self, rolled: SharedRolls) -> Iterator[None]:
        """Play one target of an area attack. All its targets share the dice in `rolled`."""
        self._shared = rolled, Counter()
        try:
            yield
        finally:
            self._shared = None

    def roll(
        self,
        name: RollName,
        dice: Dice,
        by: str,
        grade: Grader | None = None,
        target: int | None = None,
        of: str = "",
    ) -> int:
        if self._shared is None or name not in ("attack", "damage"):
            return self._roll(name, dice, by, grade, target, of)
        rolled, used = self._shared
        used[name, dice] += 1
        if (key := (name, dice, used[name, dice])) not in rolled:
            rolled[key] = self._roll(name, dice, by, None, target, of)
        return rolled[key]

    def _roll(
        self, name: RollName, dice: Dice, by: str, grade: Grader | None, target: int | None, of: str
    ) -> int:
        source = self.dice
        if not isinstance(source, TypedDice):
            faces = source.roll(name, dice, grade, target)
            if dice.pools:
                self.rolls.append(Roll(name, str(dice.bare), faces, typed=False))
            return faces

        def describe(request: RollRequest) -> RollRequest:
            story = self.steps
            what = SHARED_PURPOSES.get(name) or effect_purpose(name, of)
            purpose = f"{possessive(by)} {what or self._told.narrator.purpose(name, by, of)}"
            about = self.about or by
            return replace(
                request, about=about, who=by, purpose=purpose, story=story, later=self.later
            )

        made, source.describe = len(source.rolls), describe
        try:
            faces = source.roll(name, dice, grade, target)
        finally:
            source.describe = None
        self.rolls += source.rolls[made:]
        return faces

    def choose(self, choice: Choice[Id]) -> Id:
        if self._choices is None:
            return choice.usual
        story, request = self.steps, self._told.narrator.request(choice)
        request = replace(
            request,
            story=story,
            asked=len(request.options) > 1 and choice.who not in self.left_to_policy,
            declared=request.name in self.declared,
        )
        answer = self._choices.choose(request)
        picked = choice.usual if answer is None else cast(Id, _on_offer(answer, request))
        self.chosen.append(Chosen(request.name, choice.who, picked, answer is not None))
        return picked


def _on_offer(answer: str, request: ChoiceRequest) -> str:
    for option in (*request.options, *request.switches):
        if answer in (option.id, *option.also):
            return option.id
    why = f": {request.refused[answer]}" if answer in request.refused else ""
    offered = ", ".join(option.id for option in (*request.options, *request.switches))
    raise InputError(
        Remark(f"{quoted(answer)} is not on offer to {request.who}{why}.", f"On offer: {offered}."),
        f"choices.{request.name}",
    )
