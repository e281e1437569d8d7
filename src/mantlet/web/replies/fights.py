"""What the routes of saved fights answer."""

from typing import TypedDict

from mantlet.render.replies.fights import ChangeEntry, FightState, Question


class Change(TypedDict):
    """What was done, undone or redone, and the fight after it."""

    entry: ChangeEntry
    fight: FightState


class Waiting(Question):
    """The fight holds the action, and waits for the roll that it `needs` or for its `choice`."""

    fight: FightState


class CalledOff(TypedDict):
    """The fight, as it was before the action that it held."""

    fight: FightState


class FightNames(TypedDict):
    """The names of the saved fights."""

    fights: list[str]


class Saved(TypedDict):
    """A fight under its new name."""

    fight: FightState


class Deleted(TypedDict):
    """The name of the fight that is gone."""

    deleted: str
