"""A saved fight: how it stands, and the entries of its log."""

from collections.abc import Sequence
from typing import Annotated, Literal, NotRequired, TypedDict

from msgspec import convert, to_builtins

from mantlet.engine.choices import Chosen
from mantlet.engine.dice import Roll, RollRequest
from mantlet.engine.steps import Step
from mantlet.gurps.rules import Rules as GurpsRules
from mantlet.osr.games import System
from mantlet.readers.keys import RawKeys, doc
from mantlet.render.replies import holds
from mantlet.render.replies.pauses import WantedChoice, WantedRoll, choice_reply, roll_reply
from mantlet.table.apply import Entry
from mantlet.table.pending import Pending
from mantlet.table.standings import Standing, standings
from mantlet.table.state import Fight
from mantlet.table.store.saved import Moment


class Question(TypedDict):
    """Either the roll that an action `needs`, or its `choice`."""

    needs: NotRequired[WantedRoll]
    choice: NotRequired[WantedChoice]


def question_reply(pending: Pending) -> Question:
    """A held action's open question, as the stateless reply has it."""
    request, seed = pending.request, pending.asked.seed
    if isinstance(request, RollRequest):
        return {"needs": {**roll_reply(request), "seed": seed}}
    return {"choice": {**choice_reply(request), "seed": seed}}


class HeldAction(Question):
    """An action that waits in the fight, with the roll that it `needs` or its `choice`."""

    name: Annotated[str, doc("The name of the roll or the choice.")]
    who: Annotated[str, doc("Whose it is.")]
    action: Annotated[RawKeys, holds("Action")]
    blows: Annotated[int, doc("How many of its blows are finished. `stop` keeps them.")]
    can_step_back: bool
    ask: Annotated[bool, doc("Its rolls are asked for.")]
    retreat: Annotated[
        bool | None, doc("Whether the defender retreats, while that can be changed.")
    ]


def pending_reply(pending: Pending) -> HeldAction:
    """What a fight is waiting for, and what can be done about it."""
    return {
        **question_reply(pending),
        "name": pending.request.name,
        "who": pending.request.who,
        "action": to_builtins(pending.action),
        "blows": pending.blows,
        "can_step_back": bool(pending.trail),
        "ask": pending.asked.ask_rolls,
        "retreat": pending.retreat,
    }


class FightState(TypedDict):
    """How a fight stands."""

    id: Annotated[str, doc("It outlasts a rename. A new fight of the same name has another.")]
    name: str
    system: Literal["gurps", System]
    rules: Sequence[str]
    round: int
    current: Annotated[str | None, doc("Whose turn it is.")]
    over: bool
    winner: Annotated[str | None, doc("The side that has won.")]
    revision: Annotated[int, doc("It rises with each change.")]
    can_undo: bool
    can_redo: bool
    fighters: Annotated[dict[str, Standing], doc("By name, in turn order.")]
    pending: Annotated[HeldAction | None, doc("`fighters` does not yet show any of it.")]


def system_of(fight: Fight) -> Literal["gurps", System]:
    """A fight's system, as a reply names it."""
    return "gurps" if isinstance(fight.rules, GurpsRules) else fight.rules.system


def fight_reply(moment: Moment) -> FightState:
    """The fight as it stands."""
    fight = moment.fight
    return {
        "name": moment.name,
        "id": moment.id,
        "system": system_of(fight),
        "rules": fight.rules.on,
        "round": fight.round,
        "current": fight.current,
        "over": moment.over,
        "winner": moment.winner,
        "revision": moment.revision,
        "can_undo": moment.can_undo,
        "can_redo": moment.can_redo,
        "fighters": {each.name: each for each in standings(fight)},
        "pending": pending_reply(moment.pending) if moment.pending else None,
    }


class EntryFigures(TypedDict):
    """What an action's attacks cost their targets in all. Gear is counted in GURPS alone."""

    injury: NotRequired[int]
    shield_damage: NotRequired[int]
    weapon_damage: NotRequired[int]
    guard_injury: NotRequired[int]
    guard_shield_damage: NotRequired[int]


class LogEntry(TypedDict):
    """What an action did: its words, dice and choices."""

    summary: str
    steps: Sequence[Step]
    rolls: Sequence[Roll]
    figures: EntryFigures
    round: int
    at: Annotated[str, doc("When, in ISO 8601.")]
    choices: Sequence[Chosen]
    who: Annotated[Sequence[str], doc("The fighters who did it or suffered it.")]
    ids: Annotated[dict[str, int], doc("The id of each fighter whom it or its steps name.")]


def _logged(entry: Entry) -> LogEntry:
    return {
        "summary": entry.summary,
        "steps": entry.steps,
        "rolls": entry.rolls,
        "figures": convert(entry.figures, EntryFigures),
        "round": entry.round,
        "at": entry.at,
        "choices": entry.choices,
        "who": entry.who,
        "ids": entry.ids,
    }


class ChangeEntry(LogEntry, EntryFigures):
    """A log entry, with its `figures` at the top too."""


def entry_reply(entry: Entry) -> ChangeEntry:
    """An entry, with its figures at the top as `attack` has them."""
    logged = _logged(entry)
    return {**logged["figures"], **logged}


class FightLog(FightState):
    """How a fight stands, and every action that led there."""

    log: list[LogEntry]


def log_reply(moment: Moment) -> FightLog:
    """The fight, and each of the moment's entries."""
    return {**fight_reply(moment), "log": [_logged(each) for each in moment.entries]}
