"""Small fights whose figures can be worked by hand."""

from math import sqrt

import pytest

import mantlet

# A few fights are played one die at a time, and many from tables.
few_and_many = pytest.mark.parametrize("fights", [300, 20_000])
HARMLESS = {"attack_bonus": -20, "damage": "1"}  # Swords & Wizardry has no natural 20


def swords_and_wizardry(hero, *foes):
    fighters = [{"name": "Hero", "side": "Party", "hp": 9, "ac": 20} | hero]
    fighters += [{"side": "Foes", "ac": 11} | HARMLESS | foe for foe in foes]
    return mantlet.load({"system": "sw", "initiative": "attacker", "fighters": fighters})


@few_and_many
def test_the_margin_of_a_mean_comes_from_the_spread_about_it(fights):
    """Half of the blows hit, and four hits are needed: a negative binomial, of variance 8."""
    scene = swords_and_wizardry({"attack_bonus": 0, "damage": "1"}, {"name": "Post", "hp": 4})
    result = mantlet.duel(scene, simulate=fights, seed=1)
    margin = 1.96 * sqrt(8 / fights)
    assert result.rounds.margin == pytest.approx(margin, rel=0.2)
    assert result.rounds.value == pytest.approx(8, abs=2 * margin)
    assert [side.fallen.margin for side in result.sides] == [0, 0]  # every fight ends alike


@few_and_many
def test_those_who_flee_do_not_bring_a_side_to_half_strength(fights):
    """One of four falls, so there is one check: 2d6 is over 2 in 35 of 36, and over 7 in 15."""
    scene = swords_and_wizardry(
        {"attack_bonus": 20, "damage": "1"},
        {"name": "Victim", "hp": 1},
        {"name": "Coward", "hp": 9, "morale": 2},
        {"name": "Veteran", "hp": 9, "morale": 7, "count": 2},
    )
    foes = mantlet.battle(scene, fights, rounds=2, seed=1).sides[1]
    assert foes.fallen.value == 1
    assert foes.fled == pytest.approx((35 + 2 * 15) / 36, abs=4 / sqrt(fights))


@pytest.mark.parametrize("listed", [("Hare", "Tortoise", "Fox"), ("Fox", "Tortoise", "Hare")])
def test_the_side_with_the_quickest_fighter_goes_first(listed):
    """The fox is quicker than the pair's mean. Any hit kills, and about 1 blow in 25 fails."""
    speeds = {"Hare": 7, "Fox": 6, "Tortoise": 3}
    deadly = {"hp": 5, "dodge": 3, "weapon": {"skill": 16, "damage": "1d+99 cr", "parry": "no"}}
    fighters = [
        deadly | {"name": name, "side": "Fox" if name == "Fox" else "Pair", "speed": speeds[name]}
        for name in listed
    ]
    scene = mantlet.load({"system": "gurps", "fighters": fighters})
    sides = {side.name: side for side in mantlet.battle(scene, 40, rounds=1, seed=1).sides}
    assert sides["Pair"].fallen.value < 0.1
    assert sides["Fox"].fallen.value > 0.9


@few_and_many
def test_a_sword_waits_out_the_approach(fights):
    scene = swords_and_wizardry({"attack_bonus": 20, "damage": "10"}, {"name": "Post", "hp": 22})
    assert mantlet.battle(scene, fights, approach=2, seed=1).rounds.value == 2 + 3


def test_the_hunkered_stay_down_through_the_last_round_of_the_approach():
    scene = mantlet.load("hunkered-line", {"attacker.count": 2, "defender.count": 2})
    last, early = (mantlet.battle(scene, 20_000, approach=n, rounds=2, seed=1) for n in (2, 5))
    assert last.sides[1].hp_left == pytest.approx(early.sides[1].hp_left)


@few_and_many
def test_the_slow_of_both_sides_strike_after_the_quick(fights):
    """The ogre's side has the initiative, but he strikes only if the duellist's blow misses."""
    deadly = {"attack_bonus": 20, "damage": "1"}  # only a natural 1 misses
    fighters = [
        {"name": "Ogre", "side": "A", "slow": True} | deadly,
        {"name": "Page", "side": "A", "damage": []},
        {"name": "Duellist", "side": "B"} | deadly,
        {"name": "Porter", "side": "B", "slow": True, "damage": []},
    ]
    frail = [each | {"hp": 1} for each in fighters]
    scene = mantlet.load({"system": "ose", "initiative": "attacker", "fighters": frail})
    fallen = mantlet.battle(scene, fights, rounds=1, morale=False, seed=1).sides[1].fallen
    assert fallen.value == pytest.approx(1 / 20 * 19 / 20, abs=1 / sqrt(fights))


def against_a_shield(attacker):
    """Any hit kills. A Block of 16 stops 9 blows in 10, and a Dodge of 3 almost none."""
    axe = {"skill": 16, "damage": "1d+99 cr"}
    wall = {"hp": 5, "dodge": 3, "shield": {"db": 0, "dr": 999, "hp": 9, "skill": 26}}
    keys = {"system": "gurps", "rules": [], "initiative": "attacker", "defender": wall}
    return mantlet.load(keys | {"attacker": {"weapon": axe} | attacker})


@pytest.mark.parametrize("fights", [40, 20_000])
@pytest.mark.parametrize("twice", [{"count": 2}, {"maneuver": "all-out-double"}])
def test_one_block_does_not_meet_two_blows(fights, twice):
    assert mantlet.battle(against_a_shield(twice), fights, rounds=1, seed=1).p_attacker_wins > 0.8


def test_nor_does_it_in_an_exact_duel():
    assert mantlet.duel(against_a_shield({"maneuver": "all-out-double"})).rounds.value < 1.2
