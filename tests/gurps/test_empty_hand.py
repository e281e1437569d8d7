"""What the hands hold. A bare-handed Parry needs an empty one, and a bow takes both."""

import pytest
from msgspec.structs import replace
from scenes import GURPS, HAND_FREE, blow, gurps, targets

import mantlet
from mantlet.gurps.status import Wear

NO_SHIELD = {"defender__shield": False}


@pytest.mark.parametrize(
    ("changes", "target"),
    [
        ({}, None),
        (NO_SHIELD, 6),
        (HAND_FREE, 8),
        ({"defender__weapon__natural": True}, 8),
        (NO_SHIELD | {"defender__weapon__two_handed": True}, None),
        ({"defender__shield__hp_left": -100}, 6),
    ],
)
def test_what_the_hands_hold(changes, target):
    assert targets(**changes).get("unarmed-parry") == target


@pytest.mark.parametrize(("state", "free"), [("unready", False), ("dropped", True)])
def test_a_dropped_weapon_frees_the_hand(state, free):
    scene = gurps()
    guard = scene.defender.but(weapons=(("sword", Wear(0, state)),))
    defenses = mantlet.odds(replace(scene, fighters=(scene.attacker, guard))).defenses
    assert ("unarmed-parry" in defenses) == free


@pytest.mark.ruling("full-hands")
def test_a_desperate_one_needs_none():
    assert targets()["desperate-unarmed"] == 8


def test_a_failed_one_risks_the_arm_that_made_it():
    scene = gurps(**NO_SHIELD, attack__on_failure="arm")
    strike = blow(scene, "unarmed-parry", attack=10, defense=12, damage=3)
    assert strike.harm.wounds[0].part == "shield-arm"


@pytest.mark.parametrize(
    ("in_use", "defenses"),
    [(None, {"dodge": 8}), ("sword", {"dodge": 8 + 2, "block": 9 + 2, "parry": 9 + 2})],
)
def test_a_bow_and_a_sword_are_not_held_at_once(in_use, defenses):
    bow = {"name": "bow", "kind": "arrow", "skill": 12, "damage": "1d imp", "two_handed": True}
    found = targets(
        rules=[], defender__weapon=None, defender__weapons=[bow, GURPS["defender"]["weapon"]],
        defender__use_weapon=in_use,
    )  # fmt: skip
    assert found == defenses
