"""Attacks that were resolved outside a saved fight."""

from collections.abc import Sequence
from typing import TypedDict

from mantlet.api.attacks import AnyStrike, GurpsStrike, tell
from mantlet.engine.dice import Roll
from mantlet.engine.steps import Step
from mantlet.gurps.model import DefenseId
from mantlet.gurps.status import Out
from mantlet.scenario import Scenario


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


class _OsrStrikes(OsrToll):
    hp_left: int
    steps: list[Step]
    attacks: list[OsrToll]


class _GurpsStrikes(GurpsToll):
    hp_left: int
    steps: list[Step]
    attacks: list[GurpsToll]
    attack_skill: int
    defense: DefenseId
    after: Aftermath


class _Played(TypedDict):
    rolls: Sequence[Roll]
    assumed: Sequence[str]


class GurpsVolley(_GurpsStrikes, _Played):
    """GURPS attacks, with their totals at the top. The skill and defense are the first one's."""


class OsrVolley(_OsrStrikes, _Played):
    """Old-school attacks, with their total at the top."""


Volley = GurpsVolley | OsrVolley


def volley_reply(scenario: Scenario, strikes: Sequence[AnyStrike], rolls: Sequence[Roll]) -> Volley:
    """Attacks on one defender, with their dice and what the scenario assumed."""
    played: _Played = {"rolls": rolls, "assumed": scenario.assumed}
    if gurps := [each for each in strikes if isinstance(each, GurpsStrike)]:
        return GurpsVolley(**gurps_figures(gurps), **played)
    return OsrVolley(**osr_figures(strikes), **played)


def gurps_figures(strikes: Sequence[GurpsStrike]) -> _GurpsStrikes:
    """GURPS attacks, apart from any scenario."""
    first, defender = strikes[0], strikes[-1].defender
    status = defender.status
    return {
        **gurps_toll(strikes),
        "hp_left": defender.hp_left,
        "steps": [step for each in strikes for step in tell(each)],
        "attacks": [gurps_toll([each]) for each in strikes],
        "attack_skill": first.exchange.skill,
        "defense": first.offer.defense,
        "after": {"shock": status.shock, "stunned": status.stunned, "out": status.out},
    }


def gurps_toll(strikes: Sequence[GurpsStrike]) -> GurpsToll:
    """What some GURPS attacks cost the defender in all."""
    return {
        "injury": sum(each.injury for each in strikes),
        "shield_damage": sum(each.shield_damage for each in strikes),
        "weapon_damage": sum(each.weapon_damage for each in strikes),
    }


def osr_figures(strikes: Sequence[AnyStrike]) -> _OsrStrikes:
    """Old-school attacks, apart from any scenario."""
    return {
        "injury": sum(each.injury for each in strikes),
        "hp_left": strikes[-1].defender.hp_left,
        "steps": [step for each in strikes for step in tell(each)],
        "attacks": [{"injury": each.injury} for each in strikes],
    }
