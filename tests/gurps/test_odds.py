"""Exact odds against closed forms, icepool, and rolled dice."""

import re
from collections import Counter
from fractions import Fraction
from typing import get_args

import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st
from icepool import d6
from scenes import chance, gurps

import mantlet
from benchmarks import peers
from mantlet.gurps.attack.odds import choose_defense
from mantlet.gurps.model import Direction, Kind, Location, OnFailure
from mantlet.gurps.rules import HOUSE_RULES
from mantlet.gurps.status import POSTURES

SCENES = st.fixed_dictionaries(
    {
        "rules": st.lists(st.sampled_from(HOUSE_RULES), unique=True),
        "attacker__weapon__skill": st.integers(10, 22),
        "attacker__weapon__damage": st.sampled_from(
            ["1d+6 imp", "1d+8 cut", "1d+3(2) pi", "1d cr"]
        ),
        "attacker__weapon__weight": st.sampled_from([2, 9, 30]),
        "defender__weapon__weight": st.just(3),
        "defender__sm": st.integers(-3, 3),
        "defender__posture": st.sampled_from(POSTURES),
        "attack__kind": st.sampled_from(get_args(Kind)),
        "attack__location": st.sampled_from(
            [each for each in get_args(Location) if each != "random"]
        ),
        "attack__from": st.sampled_from(("front", "front", *get_args(Direction))),
        "attack__on_failure": st.sampled_from(get_args(OnFailure)),
    }
)


def test_a_dodge_in_closed_form():
    dodge = mantlet.odds(gurps(defender__shield=False)).defenses["dodge"]
    assert dodge.p_injury == chance(4) + (chance(14) - chance(4)) * (1 - chance(8))


@pytest.mark.parametrize("skill", [9, 15, 18])
@pytest.mark.parametrize("defense", ["block", "desperate-block"])
def test_icepool_agrees(skill, defense):
    effects = mantlet.odds(gurps(attacker__weapon__skill=skill)).defenses[defense].effects
    theirs = peers.gurps_block(skill, 9, 2, 2 @ d6 + 1, defense == "desperate-block")
    assert dict(effects.map(lambda each: (each.toll.injury, each.toll.shield_damage))) == {
        outcome: Fraction(count, theirs.denominator()) for outcome, count in theirs.items()
    }


def test_best_is_least_injury_and_then_least_damage_to_gear():
    assert mantlet.odds(gurps()).best == "desperate-block"
    harmless = mantlet.odds(gurps(defender__dr=20))
    assert harmless.defenses[harmless.best].mean_shield_damage == 0


def playable(**changes):
    """The scene, if its attack is allowed. Hypothesis fails a test that rejects most scenes."""
    scene = gurps(**changes)
    try:
        mantlet.attack(scene, mantlet.RandomDice(1), "none")
    except mantlet.RuleError:
        reject()
    return scene


@settings(max_examples=20)
@given(SCENES)
def test_odds_sum_to_one_and_match_following_every_roll(changes):
    scene = playable(defender__hp=200, **changes)
    defense, odds = list(mantlet.odds(scene).defenses.items())[-1]
    played = mantlet.exact(lambda dice: mantlet.attack(scene, dice, defense).injury)
    assert sum(odds.injury.values()) == 1
    assert dict(odds.injury) == dict(played)


@given(SCENES)
def test_the_policy_picks_the_defense_that_the_odds_call_best(changes):
    scene = playable(**changes)
    odds = mantlet.odds(scene)
    assert choose_defense(scene.defender, odds.exchange) == odds.best


@given(SCENES)
def test_the_reasons_shown_sum_to_the_number_shown(changes):
    strike = mantlet.attack(playable(**changes), mantlet.RandomDice(1))
    explained = [step for step in mantlet.tell(strike) if step.reasons]
    assert explained
    for step in explained:
        counted = sum(reason.amount for reason in step.reasons if not reason.off)
        if step.reasons[0].rule != "dr":
            assert re.search(f"against {counted}[:,]", step.text)
        elif "(2)" not in changes["attacker__weapon__damage"]:  # DR's reasons omit a divisor
            assert re.search(rf"DR {counted}\b", step.text)


@pytest.mark.parametrize("defense", ["parry", "desperate-block", "desperate-unarmed"])
def test_rolled_frequencies_match(defense):
    scene, dice, count = gurps(attack__location="face"), mantlet.RandomDice(7), 2500
    rolled = Counter(mantlet.attack(scene, dice, defense).injury for _ in range(count))
    for injury, p in mantlet.odds(scene).defenses[defense].injury.floats():
        assert abs(rolled[injury] - count * p) <= 4.5 * (count * p * (1 - p)) ** 0.5 + 1
