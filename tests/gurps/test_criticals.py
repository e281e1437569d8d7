"""The critical tables and random locations. The raider's 2d+1 cut meets DR 5 and HP 40."""

from fractions import Fraction

import pytest
from scenes import blow, chance, gurps, said

import mantlet
from mantlet.gurps.conditions import Ailment
from mantlet.gurps.rules import RULE_IDS

TABLES = {"rules": list(RULE_IDS), "defender__dr": 5, "defender__hp": 40}


def critical(roll, location="torso", rolls=None, **changes):
    scene = gurps(**TABLES | {"attacker__weapon__skill": 20} | changes, attack__location=location)
    dice = mantlet.TypedDice(
        {"attack": 3, "critical": roll, "damage": 8, "knockdown": 3} | (rolls or {})
    )
    return mantlet.attack(scene, dice)


@pytest.mark.parametrize(
    ("rolls", "past_dr"),
    [
        ((3, 18), 27 - 5),
        ((4, 17), 9 - 2),
        ((5, 16), 18 - 5),
        ((6, 15), 13 - 5),
        ((7, 8, 9, 10, 11, 12, 13, 14), 9 - 5),
    ],
)
def test_damage_on_the_body(rolls, past_dr):
    for roll in rolls:
        strike = critical(roll, defender__hp=99)
        assert (strike.injury, strike.toll.major) == (past_dr * 3 // 2, roll in (7, 13, 14))


@pytest.mark.parametrize(
    ("rolls", "past_dr"),
    [
        ((3,), 13),
        ((4, 5, 17), 9 - 3),
        ((8, 9, 10, 11, 12, 13, 14), 9 - 5),
        ((15,), 13 - 5),
        ((16,), 18 - 5),
        ((18,), 27 - 5),
    ],
)
def test_damage_on_the_face(rolls, past_dr):
    for roll in rolls:
        strike = critical(roll, "face", defender__hp=99)
        assert (strike.injury, strike.toll.major) == (past_dr * 3 // 2, roll in (4, 5))


def test_a_head_blow_finds_the_eye_unless_it_cannot():
    def struck(**changes):
        (wound,) = critical(6, "skull", **changes).harm.wounds
        return wound.part, wound.injury, wound.crippled

    assert struck() == ("eye", 16, True)
    assert struck(attack__from="rear") == ("skull", (9 - 4) * 4, False)
    assert struck(defender__traits=["no-eyes"]) == ("skull", (9 - 7) * 4, False)
    assert struck(defender__traits=["homogenous"]) == ("skull", 12, False)  # the body's table
    assert struck(attacker__weapon__damage="2d+1 tox") == ("skull", 8, False)


def test_results_that_are_not_damage():
    nerve = critical(8, "arm", defender__hp=19, defender__ht=12).defender.status
    assert (nerve.shock, nerve.ailments) == (8, (Ailment("useless", 4, "arm"),))
    assert nerve.wear("sword").state == "dropped"
    assert critical(8, "leg", defender__ht=16).defender.status.ailments[0].turns == 2
    for strike in (critical(12, defender__dr=20), critical(14, "face")):
        assert strike.defender.status.wear("sword").state == "dropped"
    assert critical(8, "face").defender.status.ails("loses-turn")
    assert "leaves a scar" in said(mantlet.tell(critical(12, "face")))


@pytest.mark.ruling("full-cover-no-table")
def test_full_cover_rolls_on_no_table():
    scene = gurps(**TABLES, defender__shield__db=5)
    assert blow(scene, attack=3, damage=2).injury == 0


@pytest.mark.parametrize(
    ("given", "injury"), [("double", 19), ("triple", 33), ("most", 12), ("half-dr", 10)]
)
def test_the_gm_gives_a_result_with_the_tables_off(given, injury):
    scene = gurps(defender__dr=5, defender__hp=99, attack__critical=given)
    assert blow(scene, attack=3, **({} if given == "most" else {"damage": 8})).injury == injury


@pytest.mark.parametrize(
    ("rolls", "part"),
    [
        ([4], "skull"), ([5], "face"), ([7], "leg"), ([8], "arm"), ([10], "torso"), ([11], "groin"),
        ([12], "shield-arm"), ([13], "leg"), ([15, 3], "hand"), ([15, 4], "shield-hand"),
        ([16], "foot"), ([17], "neck"),
    ],
)  # fmt: skip
def test_random_locations(rolls, part):
    scene = gurps(**TABLES, attack__location="random")
    strike = blow(scene, "none", attack=10, location=rolls, damage=2)
    assert (strike.exchange.skill, strike.harm.wounds[0].part) == (14, part)


def test_a_random_place_is_rolled_only_when_needed():
    scene = gurps(**TABLES, attack__location="random", defender__body="quadruped")
    assert blow(scene, "desperate-block", attack=10, defense=9, damage=2).injury == 0
    behind = gurps(
        **TABLES, attack__location="random", attack__from="rear", defender__body="winged"
    )
    strike = blow(behind, attack=10, location=5, damage=2)
    assert strike.harm.wounds[0].part == "skull"
    assert "body is winged" in said(mantlet.tell(strike))


@pytest.mark.ruling("random-low-target")
def test_a_random_shot_at_a_low_target():
    shot = gurps(attack__location="random", attack__kind="arrow", defender__posture="kneeling")
    assert mantlet.odds(shot).attack_skill == 12


@pytest.mark.ruling("groin")
def test_the_groin():
    kick = {"attack__location": "groin", "attacker__weapon__damage": "9 cr", "defender__st": 20}
    for male, shock, target in ((False, 4, 10), (True, 8, 5)):
        scene = gurps(**kick, defender__hp=10, defender__male=male)
        strike = blow(scene, "none", attack=10, knockdown=3)
        assert (strike.exchange.skill, strike.defender.status.shock) == (11, shock)
        assert strike.events[0].check.target == target


def miss(*rolls, more=None, **changes):
    """The attacker after a critical miss."""
    scene = gurps(**TABLES, attacker__weapon__name="axe", attacker__hp=20, **changes)
    return blow(scene, attack=18, critical=list(rolls), **(more or {})).attacker.status


@pytest.mark.parametrize(
    ("rolls", "state"),
    [((3, 4, 17, 18), "destroyed"), ((8, 12), "unready"), ((9, 10, 11), "dropped")],
)
def test_what_a_miss_does_to_the_weapon(rolls, state):
    assert {miss(roll).wear("axe").state for roll in rolls} == {state}


def test_the_rest_of_the_armed_table():
    mace = {"attacker__weapon__damage": "2d cr"}
    assert [miss(3, n, **mace).wear("axe").state for n in (16, 17)] == ["dropped", "destroyed"]
    assert miss(14, more={"distance": 3}).wear("axe").state == "dropped"
    own = {"location": 4, "damage": 4}
    assert (miss(5, more=own).injury, miss(6, more=own).injury) == (7, 3)
    assert (miss(5, more=own).shock, miss(5, more=own).late_shock) == (0, 3)
    assert miss(5, 7, attacker__weapon__damage="1d imp").ails("off-balance")
    assert miss(13).ails("off-balance")
    assert miss(15).weapon_arm_crippled
    assert miss(16).posture == "lying"
    assert miss(16, attacker__weapon__kind="arrow").ailments == (Ailment("off-balance"),)


def test_the_unarmed_table():
    fist = {"attacker__weapon__kind": "unarmed", "attacker__st": 13, "attacker__dx": 11}
    assert miss(3, **fist).out == "unconscious"
    assert (miss(4, **fist).injury, miss(17, **fist).weapon_arm_crippled) == (1, True)
    assert [miss(n, more={"damage": 5}, **fist).injury for n in (5, 16, 6)] == [5, 5, 2]
    assert miss(7, **fist).ails("back-turned")
    assert miss(8, **fist).fallen
    assert [miss(12, more={"balance": n}, **fist).fallen for n in (11, 12)] == [False, True]
    assert all(miss(n, **fist).ails("off-balance") for n in (9, 10, 11, 13))
    torn = miss(15, more={"damage": 5}, **fist)
    assert (torn.injury, torn.ails("wrenched")) == (2, True)


def test_who_else_makes_a_critical_miss():
    scene = gurps(**TABLES)
    assert blow(scene, "dodge", attack=10, defense=3, critical=16).attacker.status.fallen
    parried = blow(scene, "parry", attack=10, defense=18, damage=2, critical=9)
    assert parried.defender.status.wear("sword").state == "dropped"
    shot = gurps(**TABLES, attack__kind="arrow")
    assert blow(shot, "dodge", attack=10, defense=3).attacker == shot.attacker


def test_the_chance_of_a_critical_miss():
    odds = mantlet.odds(gurps(**TABLES)).defenses
    assert odds["none"].p_critical_miss == Fraction(4, 216)
    hit = chance(14) - chance(4)
    assert odds["dodge"].p_critical_miss == Fraction(4, 216) + hit * chance(4)
    for kind, from_roll in (("swing", 15), ("arrow", 17)):
        poor = gurps(attacker__weapon__skill=5, attack__kind=kind)
        assert mantlet.odds(poor).defenses["none"].p_critical_miss == 1 - chance(from_roll - 1)
