"""A saved fight: how it stands, and the entries of its log."""

from collections.abc import Sequence
from typing import Annotated, Literal, NotRequired, TypedDict

from msgspec import convert

from mantlet.engine.choices import Chosen
from mantlet.engine.dice import Roll
from mantlet.engine.steps import Step
from mantlet.gurps.rules import Rules as GurpsRules
from mantlet.osr.games import System
from mantlet.readers.keys import doc
from mantlet.table.apply import Entry
from mantlet.table.standings import Standing, standings
from mantlet.table.store.saved import Moment


class FightState(TypedDict):
    """How a fight stands."""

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


def fight_reply(moment: Moment) -> FightState:
    """The fight as it stands."""
    fight = moment.fight
    return {
        "name": moment.name,
        "system": "gurps" if isinstance(fight.rules, GurpsRules) else fight.rules.system,
        "rules": fight.rules.on,
        "round": fight.round,
        "current": fight.current,
        "over": moment.over,
        "winner": moment.winner,
        "revision": moment.revision,
        "can_undo": moment.can_undo,
        "can_redo": moment.can_redo,
        "fighters": {each.name: each for each in standings(fight)},
    }


class EntryFigures(TypedDict):
    """What an action's attacks cost their targets in all. Gear is counted in GURPS alone."""

    injury: NotRequired[int]
    shield_damage: NotRequired[int]
    weapon_damage: NotRequired[int]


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
