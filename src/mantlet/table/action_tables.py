"""The actions as plain dicts, typed so that a checker catches a misspelt one.

`actions` has each key's meaning. A test holds the two in step.
"""

from typing import Any, Literal, Required, TypedDict

from mantlet.engine.formations import Formation
from mantlet.gurps.model import DefenseId
from mantlet.gurps.status import AttackManeuver, Family, Posture
from mantlet.table.actions import Damageable, OtherManeuver


class AttackTable(TypedDict, total=False):
    type: Required[Literal["attack"]]
    who: Required[str | list[str]]
    whom: Required[str | list[str]]
    attack: dict[str, Any]
    maneuver: AttackManeuver | None
    defense: DefenseId | None
    times: int
    end_turn: bool


class ManeuverTable(TypedDict, total=False):
    type: Required[Literal["maneuver"]]
    who: Required[str | list[str]]
    maneuver: Required[OtherManeuver]
    whom: str | None
    item: str | None
    posture: Posture | None
    end_turn: bool
    increased: Family | None


class NextTable(TypedDict):
    type: Literal["next"]


class DamageOrHealTable(TypedDict, total=False):
    type: Required[Literal["damage", "heal"]]
    who: Required[str | list[str]]
    amount: Required[int | str]
    to: Damageable


class UseTable(TypedDict, total=False):
    type: Required[Literal["use"]]
    who: Required[str]
    power: Required[str]
    whom: str | list[str]
    values: dict[str, Any]
    modifiers: list[dict[str, Any]]
    new: bool
    keep: bool
    end_turn: bool


class ConditionTable(TypedDict, total=False):
    type: Required[Literal["condition"]]
    who: Required[str | list[str]]
    condition: Required[str | dict[str, Any]]
    turns: int | str | None
    off: bool


class RollTable(TypedDict, total=False):
    type: Required[Literal["roll"]]
    who: Required[str | list[str]]
    what: Required[str]
    against: str | None
    versus: str | None


class RestTable(TypedDict, total=False):
    type: Required[Literal["rest"]]
    who: Required[str | list[str]]
    heal: bool


class SetTable(TypedDict):
    type: Literal["set"]
    who: str
    values: dict[str, Any]


class SwapTable(TypedDict):
    type: Literal["swap"]
    who: str
    shield: str


class GuardTable(TypedDict, total=False):
    type: Required[Literal["guard"]]
    who: Required[str | list[str]]
    whom: str | list[str]


class FormationTable(TypedDict, total=False):
    type: Required[Literal["formation"]]
    who: Required[str | list[str]]
    formation: Literal[Formation, "none"]


class ModifierTable(TypedDict, total=False):
    type: Required[Literal["modifier"]]
    who: Required[str | list[str]]
    label: Required[str]
    amount: Required[int]
    to: Literal["attack", "defense", "damage"]
    turns: int | None


class AddTable(TypedDict, total=False):
    type: Required[Literal["add"]]
    text: str | None
    fighter: dict[str, Any]
    like: str | None
    side: str | None
    count: int | None
    texts: dict[str, str]
    fighters: list[dict[str, Any]]
    own_sides: bool


class RemoveTable(TypedDict):
    type: Literal["remove"]
    who: str | list[str]


class RulesTable(TypedDict, total=False):
    type: Required[Literal["rules"]]
    rules: list[str] | None
    rulings: dict[str, Any]
    ac_style: Literal["ascending", "descending"] | None
    turn_on: list[str]
    turn_off: list[str]
    house_rules: list[dict[str, Any]]


ActionTable = (
    AttackTable
    | ManeuverTable
    | NextTable
    | DamageOrHealTable
    | UseTable
    | ConditionTable
    | RollTable
    | RestTable
    | SetTable
    | SwapTable
    | GuardTable
    | FormationTable
    | ModifierTable
    | AddTable
    | RemoveTable
    | RulesTable
)
