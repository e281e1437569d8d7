"""Every bundled GURPS rule, and rules that use each other part: exact against rolled."""

from collections import Counter
from functools import cache

import pytest
from agreement import SMALL_GURPS, assert_agree, assert_shares_agree, rolled
from scenes import guarded

import mantlet
from benchmarks import duels
from mantlet.engine.rule_parts import declared, parts_used
from mantlet.gurps.house_rules import DESPERATE
from mantlet.gurps.parts import DefenseRule, HouseRule, RuleModifier
from mantlet.readers.gurps_rules import GURPS_RULES

OWN = [
    {"id": "dive", "defenses": [{"id": "dive", "like": "dodge", "bonus": 4, "cost": 1}]},
    {"id": "bind", "defenses": [{"id": "bind", "like": "parry", "bonus": 3, "kind": ["swing"]}]},
    {"id": "tiring", "further_dodges": -2},
    {
        "id": "ducking",
        "modifiers": [
            {"to": "attack", "amount": 1, "damage": ["cut"], "from": ["front"], "min_db": 1},
            {"to": "damage", "amount": 2, "location": ["torso"], "posture": ["standing"]},
            {"to": "defense", "amount": 1, "retreating": True},
            {"to": "block", "amount": 1, "in_wall": True},
        ],
    },
]
RULES = GURPS_RULES.with_own(GURPS_RULES.read({"house_rules": OWN}))
TWICE = {"attacker.maneuver": "all-out-double", "defender.policy": ["block"]}
# What it takes for each rule to come into play.
OCCASIONS = {
    "further-blocks": TWICE | {"defender.shield.skill": 22},
    "two-shields": TWICE | {"defender.shield.pair": True},
    "duck": {"attack.location": "face", "attacker.weapon.skill": 17, "defender.policy": ["dodge"]},
    "db-for-block": {"defender.policy": ["dodge"]},
    "block-arrows": {"attack.kind": "arrow"},
    "tiring": TWICE | {"defender.policy": ["dodge"]},
    "dive": {"defender.fp": 3},
}
every_rule = pytest.mark.parametrize("rule", RULES)


def scene(rule, is_on=True):
    on = ["shield-damage", "desperate", *[rule] * is_on]
    changes = SMALL_GURPS | {"rules": on, "house_rules": OWN} | OCCASIONS.get(rule, {})
    return mantlet.load("sword-and-board", changes)


@cache
def wins_without_a_rule(occasion):
    """Most rules need no occasion, and so share one duel."""
    return mantlet.duel(scene(occasion, is_on=False)).p_defender_wins


@every_rule
def test_one_attack_exact_against_rolled(rule):
    scenario, dice = scene(rule), mantlet.RandomDice(1)
    for name, odds in mantlet.odds(scenario).defenses.items():
        strikes = (mantlet.attack(scenario, dice, name) for _ in range(250))
        counts = Counter((each.injury, each.shield_damage) for each in strikes)
        assert_shares_agree(
            counts, odds.effects.map(lambda e: (e.toll.injury, e.toll.shield_damage))
        )


@every_rule
def test_a_duel_exact_against_rolled(rule):
    exact = mantlet.duel(scene(rule))
    without = wins_without_a_rule(rule if rule in OCCASIONS else None)
    assert abs(exact.p_defender_wins - without) > 1e-3
    assert_agree(exact, mantlet.duel(scene(rule), simulate=10_000, seed=5))
    assert_agree(exact, rolled(duels.model(scene(rule)), 300))


def test_every_part_is_tried_by_some_rule():
    rules = [DESPERATE, *RULES.values()]
    holders = [*rules, *(entry for rule in rules for entry in (*rule.defenses, *rule.modifiers))]
    tried = {key for each in holders for key, _, _ in parts_used(each)}
    assert tried == {*declared(HouseRule), *declared(DefenseRule), *declared(RuleModifier)}


@pytest.mark.parametrize("tries", ["block", "desperate-block", "parry", "dodge"])
def test_a_guarded_attack_exact_against_rolled(tries):
    scenario = guarded({"traits": ["sacrificial-parry"]}, attack__guard=tries)
    odds, dice = mantlet.odds(scenario).defenses["dodge"], mantlet.RandomDice(1)
    strikes = [mantlet.attack(scenario, dice, "dodge") for _ in range(1000)]
    assert_shares_agree(
        Counter(e.injury for e in strikes), odds.effects.map(lambda e: e.toll.injury)
    )
    knights = (each.guards[0].status for each in strikes)
    assert_shares_agree(
        Counter((each.injury, each.shield.damage) for each in knights),
        odds.guard_effects.map(lambda e: (e.toll.injury, e.toll.shield_damage)),
    )


def test_a_rule_is_compared_on_top_of_those_in_play():
    comparison = mantlet.compare(scene("bind", False), tries=["bind", "frail-shields", "duck"])
    rows = {row.name: row for row in comparison.rows}
    frail = mantlet.duel(scene("frail-shields")).p_attacker_wins
    assert rows["frail-shields"].p_win == pytest.approx(1 - frail, abs=0.015)
    assert rows["bind"].p_win > rows["as given"].p_win + 0.02
    assert [each for each in comparison.warnings if "changes nothing" in each] == [
        "Duck changes nothing in these fights. Its occasion never comes, or another defense is "
        "always as good."
    ]
