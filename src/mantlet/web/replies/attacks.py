"""Attacks that were resolved outside a saved fight."""

from typing import TypedDict

from mantlet.engine.dice import Roll
from mantlet.engine.steps import Step
from mantlet.gurps.model import Defense
from mantlet.gurps.status import Out


class OsrToll(TypedDict):
    """What an old-school attack cost the defender."""

    injury: int


class GurpsToll(TypedDict):
    """What a GURPS attack cost the defender."""

    injury: int
    shield_damage: int
    weapon_damage: int


class Aftermath(TypedDict):
    """How the attacks left a GURPS defender."""

    shock: int
    stunned: bool
    out: Out | None


class _Told(TypedDict):
    hp_left: int
    steps: list[Step]
    rolls: list[Roll]
    assumed: list[str]


class GurpsVolley(GurpsToll, _Told):
    """GURPS attacks, with their totals at the top. The skill and defense are the first one's."""

    attacks: list[GurpsToll]
    attack_skill: int
    defense: Defense
    after: Aftermath


class OsrVolley(OsrToll, _Told):
    """Old-school attacks, with their total at the top."""

    attacks: list[OsrToll]


Volley = GurpsVolley | OsrVolley
