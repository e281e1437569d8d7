"""Every bundled rule, exact against rolled; and each part against what it declares."""

from math import sqrt

import pytest
from msgspec.structs import asdict

import mantlet
from mantlet.engine.rule_parts import declared, parts_used
from mantlet.lab.fights import settle
from mantlet.lab.match import match_of
from mantlet.lab.simulate.pieces import simulate
from mantlet.lab.solve.by_round import solve_by_round
from mantlet.osr.parts import ShieldRule, Stop
from mantlet.readers.house_rules import rule_table
from mantlet.readers.shield_rules import OSR_RULES

OWN = [
    {"id": "brittle", "reduce": "1d4", "lasts": 2, "attack_penalty": 2},
    {"id": "boss", "stop": {"die": 4, "at_or_under": 2, "breaks_on": 1}, "bash": 2},
    {"id": "plank", "reduce": 3, "hp": 3, "hits_per_round": 1},
    {"id": "early", "reduce": 2, "hits_per_fight": 2},
]
RULES = OSR_RULES.built_in | {rule.id: rule for rule in OSR_RULES.read({"house_rules": OWN})}
every_rule = pytest.mark.parametrize("rule", RULES)


def scene(rule, foes=1, initiative="side", **changes):
    foe = {"hp": "2d4", "ac": 12, "attack_bonus": 3, "damage": ["1d4", "1d3"], "count": foes}
    bearer = {"hp": 9 * foes, "ac": 12, "damage": "1d6", "save": 13, "level": 6, "shield": "small"}
    keys = {"system": "ose", "rules": [rule], "house_rules": OWN, "initiative": initiative}
    return mantlet.load(keys | {"attacker": foe, "defender": bearer | {"block": "always"}}, changes)


def figures(tally):
    each = [(s.wins, s.fallen, s.hp_left, s.shields_lost) for s in tally.sides]
    return [value / tally.fights for value in (*each[0], *each[1], tally.draws, tally.rounds)]


@every_rule
@pytest.mark.parametrize("foes", [1, 3])
def test_exact_against_rolled(rule, foes):
    match = match_of(scene(rule, foes))
    exact = settle(match, None, 1)
    assert exact.method == "exact"
    for fights, rolled in ((400, True), (30_000, False)):
        tally, within = simulate(match, fights, 1, rolled=rolled), 2 / sqrt(fights)
        foe, bearer = tally.sides
        assert bearer.wins / fights == pytest.approx(exact.p_defender_wins, abs=within)
        assert bearer.shields_lost / fights == pytest.approx(
            exact.sides[1].shields_lost, abs=within
        )
        assert foe.fallen / fights == pytest.approx(exact.sides[0].fallen.value, abs=foes * within)
        assert foe.hp_left / fights == pytest.approx(exact.sides[0].hp_left, abs=5 * foes * within)
        assert tally.rounds / fights == pytest.approx(exact.mean_rounds, rel=2 * within)


@every_rule
@pytest.mark.parametrize("initiative", ["side", "coin"])
def test_the_quick_solvers_against_the_general_one(rule, initiative):
    match = match_of(scene(rule, initiative=initiative))
    assert figures(mantlet.lab.fights.solve(match)) == pytest.approx(
        figures(solve_by_round(match, 2**30)), abs=1e-9
    )


@every_rule
def test_a_rule_changes_and_rolls_what_its_parts_declare(rule):
    changes = {"defender.sacrifice": "always", "defender.hp": 90, "attacker.damage": ["1d10"] * 3}
    scenario, changed, rolled = scene(rule, **changes), set(), False
    for seed in range(60):
        before = asdict(scenario.defender.status)
        for strike in mantlet.volley(scenario, 3, dice := mantlet.TypedDice(seed=seed)):
            after = asdict(strike.defender.status)
            changed |= {field for field in before if before[field] != after[field]}
        rolled |= any(roll.name not in ("attack", "damage") for roll in dice.rolls)
    assert changed - {"injury"} == scenario.rules.state
    assert (rolled or bool(RULES[rule].bash or RULES[rule].second_die)) == scenario.rules.adds_rolls


def test_every_field_is_a_declared_part_that_some_rule_tries():
    about = {"id", "name", "text", "source", "extra"}
    assert set(declared(ShieldRule)) == set(ShieldRule.__struct_fields__) - about
    assert set(declared(Stop)) == set(Stop.__struct_fields__)
    tried = {key for rule in RULES.values() for key, _, _ in parts_used(rule)}
    assert tried == {*declared(ShieldRule), *(f"stop.{key}" for key in declared(Stop))}


@every_rule
def test_a_rule_reads_back_as_it_is_written(rule):
    assert OSR_RULES.read(rule_table(RULES[rule])) == [RULES[rule]]
