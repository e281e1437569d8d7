"""A printed card says what the Table says. The figures here are worked by hand."""

import pytest
from scenes import gurps, osr

import mantlet
from mantlet.narration.figures import numbers
from mantlet.render.formats import render
from mantlet.render.reports.card import card_report
from mantlet.table.standings import standings
from mantlet.web.core import Core
from mantlet.web.messages import Request

SWORD = {"name": "sword", "skill": 13, "damage": "1d+2 cut"}
BOW = {
    "name": "bow", "skill": 12, "damage": "1d imp", "kind": "arrow", "two_handed": True, "acc": 2,
    "half_range": 150, "max_range": 200,
}  # fmt: skip


def played(scene, who, *actions, **values):
    saved = mantlet.SavedFight("gate")
    saved.start(scene, mantlet.RandomDice(1))
    for action in [*actions, *([{"type": "set", "values": values}] if values else [])]:
        saved.act(action | {"who": who})
    return saved.now().fight


def card_of(fight, who):
    """The card's words and its data, which must hold the Table's marks."""
    scene = fight.scenario(*(each.fighter for each in fight.combatants))
    report = card_report(scene, names=[who])
    data = report.data["fighters"][who]
    assert data["marks"] == next(each for each in standings(fight) if each.name == who).conditions
    return " ".join(render(report, "text").decode().split()), data


def guard(*actions, scene=None, **values):
    return card_of(played(scene or gurps(), "Guard", *actions, **values), "Guard")


def hild(*rules, scene=None, **values):
    return card_of(played(scene or osr(*rules), "Hild", **values), "Hild")


def standing(data):
    defenses = data["postures"]["standing"]["defenses"]
    return [defenses.get(name, {}).get("target") for name in ("dodge", "block", "parry")]


def armed(*weapons):
    return gurps(defender__weapon=None, defender__weapons=list(weapons))


@pytest.mark.parametrize("state", ["destroyed", "disabled", "dropped", "unready"])
def test_a_shield_that_is_out_of_use_gives_no_db_and_no_block(state):
    words, data = guard(shield_state=state)
    assert standing(data) == [8, None, 3 + 13 // 2]
    assert f"Shield {state}. Now: Dodge 8 · Parry 9 · DR 2" in words
    assert data["gear"][0]["state"] == state
    assert "bash" not in words


def test_wounds_and_wear_are_given_in_figures_and_ticked_off():
    words, data = guard(hp_left=3, shield_hp=13)
    assert standing(data) == [8 // 2 + 2, 3 + 12 // 2 + 2, 3 + 13 // 2 + 2]  # reeling
    assert "HP 3 of 12, SM +0 ☒☒☒☒☒ ☒☒☒☒☐ ☐☐" in words
    assert "DR 4, HP 13 of 20, cover DR 9 ☒☒☒☒☒ ☒☒☐☐☐" in words


def test_stun_counts_now_as_on_the_table_and_not_by_posture():
    fight = played(gurps(), "Guard", stunned=True)
    words, data = card_of(fight, "Guard")
    (fighter,) = (each.fighter for each in fight.combatants if each.name == "Guard")
    assert numbers(fighter, fight.rules)[0] == "Dodge 6 · Block 7 · Parry 7 · DR 2"
    assert "Stunned. Now: Dodge 6 · Block 7 · Parry 7 · DR 2" in words
    assert standing(data) == [10, 11, 11]


def test_a_dropped_sword_neither_parries_nor_is_listed_as_ready():
    _, data = guard(weapon_state="dropped")
    assert standing(data) == [10, 11, None]
    assert data["attacks"][0] == "sword 13, 1d+2 cut (the sword is dropped)"


def test_every_gurps_attack_is_listed():
    _, data = guard(scene=armed(SWORD, BOW))
    assert data["attacks"][:2] == [
        "sword 13, 1d+2 cut",
        "bow 12, 1d imp (Acc 2, range 150/200, two hands, puts the shield out of use)",
    ]
    assert "bash 12, 1d-1 cr" in data["attacks"]  # thrust for ST 12
    assert data["foundry"].endswith("[1d+2 cut] [1d imp]")


def test_a_bow_in_hand_puts_the_shield_out_of_use_on_the_table_and_on_paper():
    words, data = guard(scene=armed(BOW, SWORD | {"stowed": True}))
    assert data["marks"] == ["shield out of use: both hands are on the bow"]
    assert standing(data) == [8, None, None]
    assert "sword 13, 1d+2 cut (stowed)" in words


def test_a_two_handed_sword_is_marked_and_leaves_the_shield_counting():
    _, data = guard(scene=armed(SWORD | {"two_handed": True}))
    assert data["marks"] == ["two-handed weapon, but the shield still counts"]
    assert (standing(data), data["attacks"][0]) == ([10, 11, 11], "sword 13, 1d+2 cut (two hands)")


def test_a_modifier_that_counts_is_named():
    dark = {"type": "modifier", "label": "darkness", "amount": -2, "to": "defense", "turns": 3}
    words, data = guard(dark)
    assert standing(data) == [8, 9, 9]
    assert "Darkness -2 to defense, 3 turns." in words


def test_a_splintered_shield_gives_no_ac_and_cannot_be_splintered_again():
    whole = card_report(osr("splintered")).data["fighters"]["Hild"]
    assert whole["against"]["Melee"] == {"ac": "15", "stopped_by": "splinter it"}
    words, data = hild("splintered", shield_lost=True, hp_left=3)
    assert data["against"]["Melee"] == {"ac": "14", "stopped_by": "-"}
    assert "Shield destroyed. No shield." in words
    assert "Hit points 3 of 8 ☒☒☒☒☒ ☐☐☐" in words


def test_a_shrunk_die_is_printed_as_it_now_is():
    scene = osr("mine", house_rules=[{"id": "mine", "reduce": "1d8", "shrinks": True}])
    words, data = hild(scene=scene, shield_shrunk=1)
    assert "1d6" in data["against"]["Melee"]["stopped_by"]
    assert "Shield's die 1 size smaller." in words


def test_an_old_school_shields_hit_points_are_ticked_off():
    scene = osr("mine", house_rules=[{"id": "mine", "reduce": 1, "hp": 6}])
    dent = {"type": "damage", "amount": 4, "to": "shield"}
    words, _ = card_of(played(scene, "Hild", dent), "Hild")
    assert "Shield 2 of 6 ☒☒☒☒☐ ☐" in words


def test_every_old_school_way_to_attack_is_listed():
    ways = [
        {"name": "Axe", "damage": "1d8", "attack_bonus": 2},
        {"name": "Bow", "damage": "1d6", "attack_bonus": 1, "kind": "missile"},
        {"name": "Breath", "damage": "3d6", "kind": "magic"},
    ]
    words, data = hild(scene=osr(defender__damage=None, defender__attacks=ways, defender__str=16))
    assert "Attacks: - Axe +4 for 1d8+2 - Bow +1 for 1d6 (missile) - Breath 3d6 (magic)" in words
    assert data["attacks"] == data["ways"]["Axe"] == ["+4 for 1d8+2"]


def test_the_page_prints_the_fight_as_it_stands(home):
    played(osr("splintered"), "Hild", shield_lost=True)
    page = Core(home).answer(Request("GET", "/fights/gate/cards", "")).content.decode()
    assert "Shield destroyed." in page
    assert "<td>15</td>" not in page
