"""Ways to attack, ability scores and the five saves. The orc is +1 for 1d8, and Hild has AC 14."""

import json
from fractions import Fraction

import pytest
from scenes import OSR, blow, osr, said

import mantlet
from mantlet import InputError, RuleError
from mantlet.engine.ledger import total

BOW = {"name": "short bow", "kind": "missile", "damage": "1d6"}
BREATH = {"name": "breath", "kind": "magic"}
WAND = {"name": "wand", "kind": "magic", "damage": "2d6", "save_as": "wands"}
ARMED = {"attacker__weapon": "sword", "attacker__attacks": [BOW, BREATH, WAND]}
SAVES = {"death": 10, "wands": 11, "paralysis": 12, "breath": 13, "spells": 14}


def first_blow(**changes):
    exchange = mantlet.odds(osr(**changes)).swings[0].exchange
    return exchange.blow.kind, total(exchange.attack_lines), str(exchange.blow.damage)


@pytest.mark.parametrize(
    ("attack", "expected"),
    [
        ({}, ("melee", 3, "1d8+2")),
        ({"weapon": "sword"}, ("melee", 3, "1d8+2")),
        ({"weapon": "BOW"}, ("missile", 2, "1d6")),
        ({"kind": "missile"}, ("missile", 2, "1d6")),
        ({"weapon": "sword", "kind": "missile"}, ("missile", 2, "1d8")),
        ({"weapon": "bow", "damage": "1d10"}, ("missile", 2, "1d10")),
        ({"damage": "1d4"}, ("melee", 3, "1d4")),
        ({"kind": "magic"}, ("magic", 1, "2d6")),
        ({"weapon": "breath", "damage": "6d6"}, ("magic", 1, "6d6")),
    ],
)
def test_strength_is_for_melee_and_dexterity_for_missiles(attack, expected):
    assert first_blow(**ARMED, attacker__str=16, attacker__dex=13, attack=attack) == expected


@pytest.mark.parametrize(
    ("system", "score", "to_hit", "damage", "missile"),
    [
        ("ose", 3, -3, -3, -3), ("ose", 8, -1, -1, -1), ("ose", 12, 0, 0, 0), ("ose", 15, 1, 1, 1),
        ("bfrpg", 5, -2, -2, -2), ("bfrpg", 17, 2, 2, 2), ("bfrpg", 18, 3, 3, 3),
        ("sw", 6, -1, 0, -1), ("sw", 15, 1, 0, 1), ("sw", 16, 1, 1, 1), ("sw", 18, 2, 3, 1),
        ("od2", 14, 1, 1, 1), ("od2", 15, 2, 2, 2), ("od2", 17, 3, 3, 3), ("od2", 19, 4, 4, 4),
    ],
)  # fmt: skip
def test_each_games_bonuses(system, score, to_hit, damage, missile):
    scores = {"system": system, "attacker__str": score, "attacker__dex": score}
    assert first_blow(**scores) == ("melee", 1 + to_hit, f"1d8{damage:+}".removesuffix("+0"))
    assert first_blow(**scores, attack__kind="missile") == ("missile", 1 + missile, "1d8")


def test_a_bonus_that_the_figures_hold_is_not_added_again():
    held = {"attacker__str": 18, "attacker__str_attack": 0, "attacker__str_damage": 1}
    assert first_blow(**held) == ("melee", 1, "1d8+1")


def test_a_way_with_no_damage_is_refused_by_name():
    with pytest.raises(RuleError, match="no damage given for the breath"):
        first_blow(**ARMED, attack__weapon="breath")
    with pytest.raises(InputError, match="short bow"):
        first_blow(**ARMED, attack__weapon="sling")


def test_a_duels_defender_answers_with_a_melee_weapon():
    archer = {"defender__kind": "missile", "defender__damage": "1d2"}
    archer["defender__attacks"] = [{"name": "sword", "damage": "1d8"}]
    assert mantlet.duel(osr(**archer)).sides[1].p_win == mantlet.duel(osr()).sides[1].p_win


@pytest.mark.parametrize("command", ["odds", "duel", "battle -n 200 --seed 1 --workers 1"])
def test_the_flag_picks_a_way_wherever_an_attack_is_made(cli, tmp_path, command):
    def figures(attacker, flags=""):
        scene = OSR | {"attacker": OSR["attacker"] | attacker}
        (tmp_path / "scene.json").write_text(json.dumps(scene))
        result = cli.json(f"{command} scene.json {flags}")
        return result.get("mean_injury") or result["sides"][0]["p_win"]

    archer = figures({"kind": "missile", "damage": "1d6"})
    assert figures({"attacks": [BOW]}, "--weapon bow") == archer != figures({"attacks": [BOW]})


@pytest.mark.parametrize(
    ("changes", "target"),
    [
        ({}, 13),
        *(({"attack__save_as": kind}, save) for kind, save in SAVES.items()),
        ({"attack__save_as": "poison"}, 10),
        (ARMED, 11),
        (ARMED | {"attack__save_as": "spells"}, 14),
        ({"defender__save": 7, "attack__save_as": "spells"}, 7),
        ({"defender__saves": {"death": 9}}, None),
    ],
)
def test_an_attack_calls_for_its_own_save(changes, target):
    scene = osr(**{"defender__saves": SAVES, "attack__kind": "magic"} | changes)
    assert mantlet.odds(scene).swings[0].exchange.save_target == target


def test_one_save_stands_for_those_that_are_not_given():
    hild = osr(defender__save=15, defender__saves={"death": 9}).defender
    assert (hild.save_against("death"), hild.save_against("spells")) == (9, 15)


def test_the_save_is_named():
    scene = osr(defender__saves=SAVES, attack__kind="magic", attack__save_as="spells")
    told = said(mantlet.tell(blow(scene, save=13, damage=8)))
    assert "save against spells rolls 13, and needs 14 or more: failed" in told


@pytest.mark.ruling("helpless-hit")
@pytest.mark.parametrize("system", ["ose", "bfrpg", "sw", "od2"])
def test_the_helpless_are_hit_in_melee_with_no_roll(system):
    scene = osr("block-value", system=system, defender__helpless=True, defender__ac=30)
    odds = mantlet.odds(scene)
    assert (odds.p_injury, odds.mean_injury) == (1, Fraction(9, 2))
    strike = blow(scene, damage=5)
    assert strike.injury == 5
    assert "Hild is helpless, and is hit with no roll." in said(mantlet.tell(strike))


def test_a_duel_describes_the_attacks_that_it_played(cli, tmp_path):
    archer = {"kind": "missile", "attacks": [{"name": "dagger", "damage": "1d4"}]}
    fighters = {"attacker": OSR["attacker"] | {"attacks": [BOW]}}
    fighters["defender"] = OSR["defender"] | archer
    (tmp_path / "scene.json").write_text(json.dumps(OSR | fighters))
    told = cli.words("duel scene.json --weapon bow")
    assert "short bow +1, 1d6 (missile)" in told
    assert "dagger +0, 1d4" in told


@pytest.mark.parametrize(
    ("on_top", "sword", "bow"),
    [
        ({}, (2, "1d8"), (2, "1d6")),
        ({"damage": "2d6"}, (2, "2d6"), (2, "1d6")),
        ({"attack_bonus": 5}, (5, "1d8"), (5, "1d6")),
        ({"thac0": 15}, (4, "1d8"), (4, "1d6")),
        ({"hd": 7}, (6, "1d8"), (6, "1d6")),
    ],
)
def test_keys_on_top_of_a_block_reach_its_named_ways(on_top, sword, bow):
    block = "Cur: AC 5 [14], HD 3, Att sword (1d8) or bow (1d6), THAC0 17 [+2]"
    ways = mantlet.load(OSR | {"attacker": {"statblock": block, **on_top}}).attacker.every_way
    figures = {way.name: (way.attack_bonus, str(way.routine[0].damage)) for way in ways}
    assert figures == {"sword": sword, "bow": bow}


def test_a_usual_attack_that_is_magic_keeps_its_save():
    block = "Eye: AC 5 [14], HD 3, Att ray (2d6) or bite (1d4), THAC0 17 [+2]"
    usual = mantlet.load(OSR | {"attacker": {"statblock": block}}).attacker.every_way[0]
    assert (usual.name, usual.kind, usual.save_as) == ("ray", "magic", "wands")


def test_what_is_unread_about_a_breath_bears_on_the_breath_alone():
    block = "Drake: AC 2 [17], HD 6, Att bite (2d6) or breath\nBreath: a cone of fire, 90' long."

    def warnings(attack):
        scene = OSR | {"attacker": {"statblock": block}, "attack": attack}
        return " ".join(w for each in mantlet.odds(mantlet.load(scene)).unplayed for w in each.what)

    assert "cone of fire" in warnings({"weapon": "breath", "damage": "4d6"})
    assert "cone of fire" not in warnings({})


@pytest.mark.parametrize(("wis", "is_said"), [(16, True), (10, False)])
def test_it_is_said_that_wisdom_adds_nothing_to_saves(wis, is_said):
    assumed = osr(defender__wis=wis, defender__saves=SAVES).origins["Hild"].assumed
    assert any(f"WIS {wis}" in note for note in assumed) == is_said
