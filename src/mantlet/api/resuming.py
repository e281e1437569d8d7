"""Play that stops to ask for a roll or a choice, and goes on when the answer comes.

Nothing waits in between. The work is abandoned at the question, and run again from the start with
one more answer. The seed keeps any rolled dice the same.
"""

from collections import deque
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Generic, NoReturn, TypeVar, get_args

from msgspec import Struct, field
from msgspec.structs import replace

from mantlet.engine.choices import ChoiceName, ChoiceRequest, ChoiceSource
from mantlet.engine.dice import RollRequest, TypedDice
from mantlet.engine.dice.sources import fresh_seed
from mantlet.engine.remarks import unknown_id
from mantlet.errors import InputError, blame, quoted, unknown
from mantlet.gurps.attack.choosing import SWITCHES
from mantlet.gurps.attack.guards import guard_ids
from mantlet.gurps.attack.to_hit import defense_ids
from mantlet.gurps.model import DEFENSES, Pick
from mantlet.gurps.rules import Rules as GurpsRules
from mantlet.osr.model import YesOrNo
from mantlet.scenario import AnyRules

T = TypeVar("T")
Request = RollRequest | ChoiceRequest
CHOICE_NAMES: tuple[ChoiceName, ...] = get_args(ChoiceName)
_FIXED_IDS: dict[str, tuple[str, ...]] = {
    "on-failure": get_args(Pick),
    "block": get_args(YesOrNo),
    "sacrifice": get_args(YesOrNo),
    "luck": get_args(YesOrNo),
}


def choice_ids(rules: AnyRules) -> dict[str, tuple[str, ...]]:
    """The answers that each choice can have under these rules."""
    if isinstance(rules, GurpsRules):
        defenses, guards = defense_ids(rules), guard_ids(rules)
    else:
        defenses, guards = list(DEFENSES), [*guard_ids(GurpsRules()), "yes"]
    return {"defense": (*defenses, *SWITCHES), "guard": tuple(guards), **_FIXED_IDS}


class TypedChoices:
    """Choices given by name, each in the order that its kind falls due.

    One that was not given is put to `ask`. While there is an `ask`, the given answers are those
    of the fighters who are asked, and pass by the others.
    """

    def __init__(
        self,
        given: Mapping[str, str | Iterable[str | None]] | None = None,
        ask: Callable[[ChoiceRequest], str | None] | None = None,
    ) -> None:
        self._given = {
            name: deque([ids] if isinstance(ids, str) else ids)
            for name, ids in (given or {}).items()
        }
        self._ask = ask
        self.check(_FIXED_IDS)

    def check(self, known: Mapping[str, Collection[str]]) -> None:
        """Refuse a choice of an unknown name, or an id that is not among those `known` for it."""
        with blame("choices"):
            for name, ids in self._given.items():
                if name not in CHOICE_NAMES:
                    raise unknown("choice", name, CHOICE_NAMES)
                for each in ids if name in known else ():
                    if each is not None and each not in known[name]:
                        raise unknown_id("option", each, known[name], name)

    def choose(self, request: ChoiceRequest) -> str | None:
        if self._ask and not request.asked:
            return None
        if waiting := self._given.get(request.name):
            return waiting.popleft()
        return self._ask(request) if self._ask and not request.declared else None

    @property
    def unused(self) -> dict[str, list[str | None]]:
        """The given answers whose choices never fell due."""
        return {name: list(left) for name, left in self._given.items() if left}


def check_choices(choices: ChoiceSource | None, rules: AnyRules) -> None:
    """Refuse given answers that name no defense of these rules, even if they never fall due."""
    if isinstance(choices, TypedChoices) and choices.unused:
        choices.check(choice_ids(rules))


class Answers(Struct, frozen=True, kw_only=True):
    """What to ask for, and every answer so far, by name. It is plain data, so it can be stored.

    None in place of an answer has the roll made, or the choice left to the policy.
    """

    ask_rolls: bool = False
    ask_choices: bool = True
    seed: int = field(default_factory=fresh_seed)
    rolls: dict[str, list[int | None]] = {}
    choices: dict[str, list[str | None]] = {}

    def plus(self, name: str, given: int | str | None, *, is_roll: bool) -> "Answers":
        """These answers and one more."""
        if not is_roll:
            ids = [*self.choices.get(name, ()), None if given is None else str(given)]
            return replace(self, choices=self.choices | {name: ids})
        if isinstance(given, str):
            raise InputError(f"{quoted(given)} will not do. Give the sum of the faces.", name)
        return replace(self, rolls=self.rolls | {name: [*self.rolls.get(name, ()), given]})


class Paused(Struct, Generic[T], frozen=True):
    """Work that is waiting on `request`. Nothing has been changed or saved."""

    request: Request
    answers: Answers
    work: Callable[[TypedDice, TypedChoices], T]

    def answer(self, given: int | str | None = None) -> "T | Paused[T]":
        """Go on, with the sum of the faces or an option's id. A refusal leaves this as it was."""
        is_roll = isinstance(self.request, RollRequest)
        return resumable(self.work, self.answers.plus(self.request.name, given, is_roll=is_roll))


class _UnansweredError(Exception):
    def __init__(self, request: Request) -> None:
        super().__init__(request.name)
        self.request = request


def pause(request: Request) -> NoReturn:
    """Abandon `resumable` work at this question."""
    raise _UnansweredError(request)


def resumable(
    work: Callable[[TypedDice, TypedChoices], T],
    answers: Answers | None = None,
    ask_roll: Callable[[RollRequest], int | None] | None = None,
) -> T | Paused[T]:
    """Run `work` with some dice and choices, to its end or to its first open question.

    With `ask_roll`, each roll that was not given is put to that, which may `pause`.
    """
    answers = answers or Answers()
    dice = TypedDice(
        answers.rolls, answers.seed, ask_roll or (pause if answers.ask_rolls else None)
    )
    choices = TypedChoices(answers.choices, pause if answers.ask_choices else None)
    try:
        return work(dice, choices)
    except _UnansweredError as unanswered:
        return Paused(unanswered.request, answers, work)
