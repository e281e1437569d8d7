"""Cards for play without a screen. Each game's card fills in its type as it is laid out."""

from collections.abc import Mapping, Sequence
from typing import TypedDict

from mantlet.gurps.model import DefenseId
from mantlet.gurps.status import GearState, Posture
from mantlet.scenario import Scenario


class CardDefense(TypedDict):
    """A defense's target number, and the rolls on which it succeeds only by DB."""

    target: int
    strikes_shield: list[int]


class CardPosture(TypedDict):
    """The defenses in one posture."""

    db: int
    defenses: dict[DefenseId, CardDefense]


class CardGear(TypedDict):
    """A shield or a weapon."""

    name: str
    dr: int
    hp: int
    cover_dr: int
    hp_left: int
    state: GearState


class GurpsCard(TypedDict):
    """One GURPS fighter. `foundry` is their rolls as text for Foundry's chat.

    `marks` are those that the Table shows, such as `stunned`.
    """

    postures: dict[Posture, CardPosture]
    gear: list[CardGear]
    traits: list[str]
    attacks: list[str]
    marks: list[str]
    foundry: str


class CardThreat(TypedDict):
    """AC or the save against one kind of attack, and what else stops it."""

    ac: str
    stopped_by: str


class OsrCard(TypedDict):
    """One old-school fighter. `foundry` is their rolls as text for Foundry's chat.

    `ways` has the blows of each way to attack, by its name. `attacks` are the usual way's.
    """

    against: dict[str, CardThreat]
    attacks: list[str]
    ways: dict[str, list[str]]
    marks: list[str]
    foundry: str


class Cards(TypedDict):
    """Each fighter's card, by name."""

    system: str
    rules: Sequence[str]
    fighters: Mapping[str, GurpsCard | OsrCard]


def cards_reply(scenario: Scenario, cards: Mapping[str, GurpsCard | OsrCard]) -> Cards:
    """The cards, with the game and the rules that they are for."""
    return {"system": scenario.system, "rules": scenario.rules.on, "fighters": cards}
