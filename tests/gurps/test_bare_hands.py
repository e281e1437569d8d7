"""The punch and kick that need no entry among a fighter's weapons (B182, B203, B271)."""

import pytest
from scenes import gurps

import mantlet
from mantlet.gurps.attack.weapons import attack_names

BITE = {"name": "Bite", "kind": "unarmed", "skill": 12, "damage": "1d cut"}


def made_with(weapon, **keys):
    changes = {f"attacker__{key}": value for key, value in ({"st": 13, "dx": 11} | keys).items()}
    return mantlet.odds(gurps(attack__weapon=weapon, **changes)).exchange.blow.weapon


@pytest.mark.parametrize(
    ("blow", "keys", "skill", "damage"),
    [
        ("punch", {}, 11, "1d-1 cr"),
        ("kick", {}, 9, "1d cr"),
        ("punch", {"st": 10}, 11, "1d-3 cr"),
        ("punch", {"unarmed": {"skill": 12, "style": "brawling"}}, 12, "1d-1 cr"),
        ("punch", {"skills": {"Brawling": 13}}, 13, "1d cr"),
        ("punch", {"skills": {"Boxing": 13}}, 13, "1d+1 cr"),
        ("kick", {"skills": {"Boxing": 13}}, 9, "1d cr"),
        ("kick", {"skills": {"Karate": 12}, "st": 21}, 10, "2d+4 cr"),
        ("punch", {"unarmed": {"skill": 15, "style": "judo"}}, 11, "1d-1 cr"),
    ],
)
def test_skill_and_damage_come_from_dx_st_and_training(blow, keys, skill, damage):
    weapon = made_with(blow, **keys)
    assert (weapon.skill, str(weapon.damage), weapon.kind) == (skill, damage, "unarmed")


def test_a_fighters_own_punch_comes_first():
    own = BITE | {"name": "Natural Attacks (Punch)"}
    assert made_with("punch", weapons=[own]).name == own["name"]


def test_a_punch_needs_dx():
    with pytest.raises(mantlet.RuleError, match="needs DX"):
        made_with("punch", dx=None)


@pytest.mark.parametrize(
    ("keys", "crippled", "offered"),
    [
        ({"weapon": None}, (), ["punch", "kick", "slam"]),
        ({"weapon": None}, ("arm", "shield-hand"), ["kick", "slam"]),
        ({"weapon": BITE}, (), ["Bite", "slam"]),
        ({"weapon": BITE | {"name": "Kick"}}, (), ["Kick", "punch", "slam"]),
        ({"body": "serpent"}, (), ["axe", "slam"]),
    ],
)
def test_who_is_offered_them(keys, crippled, offered):
    scene = gurps(attacker__dx=10, **{f"attacker__{key}": value for key, value in keys.items()})
    assert attack_names(scene.attacker.but(crippled=crippled), scene.rules) == offered
