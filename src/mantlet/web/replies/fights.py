"""Saved fights, and changes to them."""

from typing import Annotated, Literal, NotRequired, TypedDict

from mantlet.engine.choices import Chosen
from mantlet.engine.dice import Roll
from mantlet.engine.steps import Step
from mantlet.osr.games import System
from mantlet.readers.keys import doc
from mantlet.table.standings import Standing


class FightState(TypedDict):
    """How a fight stands."""

    name: str
    system: Literal["gurps", System]
    rules: list[str]
    round: int
    current: Annotated[str | None, doc("Whose turn it is.")]
    over: bool
    winner: Annotated[str | None, doc("The side that has won.")]
    revision: Annotated[int, doc("It rises with each change.")]
    can_undo: bool
    can_redo: bool
    fighters: Annotated[dict[str, Standing], doc("By name, in turn order.")]


class EntryFigures(TypedDict):
    """What an action's attacks cost their targets in all. Gear is counted in GURPS alone."""

    injury: NotRequired[int]
    shield_damage: NotRequired[int]
    weapon_damage: NotRequired[int]


class LogEntry(TypedDict):
    """What an action did: its words, dice and choices."""

    summary: str
    steps: list[Step]
    rolls: list[Roll]
    choices: list[Chosen]
    figures: EntryFigures
    round: int
    at: Annotated[str, doc("When, in ISO 8601.")]


class ChangeEntry(LogEntry, EntryFigures):
    """A log entry, with its `figures` at the top too."""


class Change(TypedDict):
    """What was done, undone or redone, and the fight after it."""

    entry: ChangeEntry
    fight: FightState


class FightLog(FightState):
    """How a fight stands, and every action that led there."""

    log: list[LogEntry]


class FightNames(TypedDict):
    """The names of the saved fights."""

    fights: list[str]


class Saved(TypedDict):
    """A fight under its new name."""

    fight: FightState


class Deleted(TypedDict):
    """The name of the fight that is gone."""

    deleted: str
