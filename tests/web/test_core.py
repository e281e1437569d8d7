"""The web core, with no server: the fighter's form, the plan, and saved fights."""

import base64
import json
import re
import shutil

import pytest
from scenes import gurps, osr

import mantlet
from mantlet.narration.figures import numbers
from mantlet.web.core import Core
from mantlet.web.forms.fighter import actions_from, fields_of, sides_to_join
from mantlet.web.forms.filled import Filled
from mantlet.web.messages import Query, Request
from mantlet.web.pages.plan import plan_from


class Table:
    def __init__(self, scenario):
        self.saved = mantlet.SavedFight("test")
        self.saved.start(scenario)

    @property
    def fight(self):
        return self.saved.now().fight

    def __getitem__(self, name):
        return next(each.fighter for each in self.fight.combatants if each.name == name)

    def submit(self, who, typed):
        shown = fields_of(self.fight, who)
        for action in actions_from(self.fight, who, Filled(shown | typed, shown if who else {})):
            self.saved.act(action)

    def add(self, typed):
        self.submit(None, {"name": "New", "side": "Party"} | typed)
        return self["New"]


def get(home, address):
    reply = Core(home).answer(Request("GET", *address.split("?")))
    assert reply.status == 200
    return reply.content.decode()


def test_ac_is_typed_as_the_sheet_has_it():
    table = Table(osr("book", ac_style="descending"))
    assert table.add({"ac": "4", "shield": "medium"}).ac == 14
    assert table.saved.odds("Orc", "New").swings[0].p_hit * 20 == 7  # AC 15, at +1
    table.submit("New", {"ac": "15", "ac.runs": "ascending", "ac.counts_shield": ""})
    assert (table["New"].ac, fields_of(table.fight, "New")["ac"]) == (15, "3")


def test_the_first_sheet_sets_how_ac_and_to_hit_are_shown(home):
    table = Table(mantlet.load({"system": "ose"}))
    sheet = {"ac": "4 [15]", "ac.runs": "descending", "shield": "medium", "to_hit": "thac0"}
    bow = {"attack.0.bonus": "17", "attack.1.damage": "1d6", "attack.1.kind": "missile"}
    fighter = table.add(sheet | bow)
    assert (fighter.ac, [way.attack_bonus for way in fighter.ways]) == (14, [2, 2])
    assert all(
        words in get(home, "/fights/test")
        for words in ("AC 4 with shield (5 under this rule)", "THAC0 17")
    )
    table.saved.act({"type": "set", "who": "New", "values": {"shield_lost": True}})
    assert "AC 5 ·" in get(home, "/fights/test")


def test_what_the_fields_show_is_used():
    fighter = Table(osr()).add({})
    assert (fighter.ac, fighter.save, fighter.full_hp, len(fighter.routine)) == (14, 15, 8, 1)
    mantlet.SavedFight("test").delete()
    fighter = Table(gurps()).add({"shield": "small"})
    assert (fighter.dodge, fighter.weapons[0].skill, fighter.shield.skill) == (8, 12, 12)


def test_hp_speed_and_dodge_follow_the_attributes():
    archer = Table(gurps()).add({"st": "11", "dx": "13", "ht": "11"})
    assert (archer.hp, archer.speed, archer.dodge) == (11, 6, 9)


def test_a_routine_and_a_bow():
    table = Table(osr("book"))
    bow = {"attack.1.name": "Bow", "attack.1.kind": "missile", "attack.1.damage": "1d6"}
    typed = {"attack.0.damage": "1d3/1d3/1d6", "to_hit": "thac0", "attack.0.bonus": "17"}
    assert len(table.add(typed | bow | {"attack.1.bonus": "15"}).routine) == 3
    (shot,) = table.saved.odds("New", "Orc", {"weapon": "bow"}).swings
    assert (shot.exchange.blow.kind, shot.p_hit * 20) == ("missile", 12)


@pytest.mark.parametrize(
    ("name", "damage", "kind"),
    [
        ("Old Bess", "2d+2 pi", "bullet"),
        ("Longbow", "1d imp", "arrow"),
        ("Bite", "1d cut", "unarmed"),
    ],
)
def test_an_attacks_kind_goes_by_its_name_and_damage(name, damage, kind):
    fighter = Table(gurps()).add({"attack.0.name": name, "attack.0.damage": damage})
    assert fighter.weapons[0].kind == kind


def test_an_edit_changes_what_was_changed_and_nothing_else():
    rapier = {"item": "rapier", "skill": 14, "damage": "1d imp", "parry": "0F"}
    modes = [rapier | {"name": "thrust", "kind": "thrust"}, rapier | {"name": "cut"}]
    armor = {"default": 2, "skull": 6}
    table = Table(
        gurps(
            attacker__weapon=None, attacker__weapons=modes, attacker__dr=armor, attacker__morale=7
        )
    )
    table.saved.act({"type": "set", "who": "Raider", "values": {"crippled": "arm"}})
    typed = {"crippled.leg": "true", "attack.0.skill": "16", "damage": "3", "dr": "4", "morale": ""}
    table.submit("Raider", typed | {"name": "Rogue", "side": "DEFENDER", "trait.unliving": "true"})
    rogue = table["Rogue"]
    assert (rogue.status.crippled, rogue.hp_left, rogue.morale) == (("arm", "leg"), 7, None)
    assert [(each.skill, each.fencing) for each in rogue.weapons] == [(16, True)] * 2
    assert [rogue.armor.dr[part] for part in ("torso", "skull", "face", "arm")] == [4, 6, 4, 4]
    assert (rogue.side, rogue.traits[0].id) == ("defender", "unliving")


@pytest.mark.parametrize(
    "typed", ["D12 W13 P14 B15 S16", "12/13/14/15/16", "spells 16, Breath: 15, p14, wands 13, d 12"]
)
def test_five_saves_in_one_field(typed):
    table = Table(osr(defender__save=9))
    table.submit("Hild", {"save": typed})
    assert fields_of(table.fight, "Hild")["save"] == "D12 W13 P14 B15 S16"
    table.submit("Hild", {"save": "11"})
    assert fields_of(table.fight, "Hild")["save"] == "11"


@pytest.mark.parametrize("typed", ["12 13", "X12 W13", "D12 D13"])
def test_saves_that_cannot_be_told_apart_are_refused(typed):
    with pytest.raises(mantlet.InputError) as refusal:
        Table(osr()).submit("Hild", {"save": typed})
    assert refusal.value.key == "save"


@pytest.mark.parametrize(
    ("counted", "shown"),
    [({}, "+2, 1d8+2"), ({"counted.attack": "true", "counted.damage": "true"}, "+0, 1d8")],
)
def test_strength_is_added_unless_the_figures_count_it(counted, shown):
    table = Table(mantlet.load({"system": "ose"}))
    fighter = table.add({"str": "16"} | counted)
    assert numbers(fighter, table.fight.rules)[1] == f"Sword {shown}"


@pytest.mark.parametrize(
    ("kind", "shown"), [({}, "+1, 1d6 (missile)"), ({"attack.1.kind": "melee"}, "+2, 1d6+2")]
)
def test_a_typed_attack_takes_its_kind_from_its_name(kind, shown):
    table = Table(mantlet.load({"system": "ose"}))
    crossbow = {"attack.1.name": "Crossbow", "attack.1.damage": "1d6"}
    fighter = table.add({"str": "16", "dex": "13"} | crossbow | kind)
    assert numbers(fighter, table.fight.rules)[1] == f"Sword +2, 1d8+2; Crossbow {shown}"


def test_a_renamed_attack_takes_the_kind_of_its_new_name():
    table = Table(mantlet.load({"system": "ose"}))
    table.add({"str": "16", "attack.1.name": "Long bow", "attack.1.damage": "1d6"})
    table.submit("New", {"attack.1.name": "Battle axe"})
    assert numbers(table["New"], table.fight.rules)[1].endswith("Battle axe +2, 1d6+2")


@pytest.mark.parametrize(("renamed", "threat"), [("Flame Jet", "fire"), ("Doom", "cold")])
def test_a_typed_attack_takes_its_cause_from_its_name(renamed, threat):
    table = Table(gurps())
    mage = table.add({"attack.0.name": "Ice Bolt", "attack.0.damage": "3d burn"})
    assert mage.weapons[0].damage.threats == ("burn", "cold")
    table.submit("New", {"attack.0.name": renamed})
    assert table["New"].weapons[0].damage.threats == ("burn", threat)


def test_a_card_shows_limited_dr():
    scenario = gurps(defender__dr=2, defender__dr_versus={"fire": 5})
    assert "DR 2 (7 vs. fire)" in numbers(scenario.defender, scenario.rules)[0]


def test_a_breath_with_no_dice_asks_for_them_and_then_shows_the_save():
    breath = [{"name": "breath", "kind": "magic"}]
    table = Table(osr(attacker__attacks=breath, defender__save=13, initiative="attacker"))
    assert "Give dice" in plan_from(table.fight, Query("for=Orc&weapon=breath")).errors["damage"]
    plan = plan_from(table.fight, Query("for=Orc&weapon=breath&damage=45"))
    assert (plan.headline, plan.go.label) == ("45 needs no roll to hit. The save is on 13", "Roll")


def test_an_edit_to_one_attack_keeps_the_others_whole():
    ways = [
        {"name": "breath", "kind": "magic"},
        {"name": "wand", "kind": "magic", "damage": "2d6", "save_as": "wands"},
    ]
    table = Table(osr(attacker__weapon="axe", attacker__attacks=ways))
    table.submit("Orc", {"attack.0.damage": "1d10"})
    orc = next(each.fighter for each in table.fight.combatants if each.name == "Orc")
    assert [(w.name, [str(s.damage) for s in w.routine], w.save_as) for w in orc.every_way] == [
        ("axe", ["1d10"], "breath"),
        ("breath", [], "breath"),
        ("wand", ["2d6"], "wands"),
    ]


def test_one_with_several_weapons_can_still_cast_a_spell():
    bow = [{"name": "bow", "kind": "missile", "damage": "1d6"}]
    table = Table(osr(attacker__attacks=bow, defender__saves={"spells": 11}, initiative="attacker"))
    fields = "for=Orc&weapon=bow&kind=magic&damage=3d6&save_as=spells"
    plan = plan_from(table.fight, Query(fields))
    assert "Hild saves against spells on 11." in [step.text for step in plan.why[0].steps]


def test_a_refusal_names_the_forms_field():
    table = Table(gurps())
    for typed in ({"attack.2.damage": "lots"}, {"hp": "x"}, {"name": "Raider"}, {"heal": "-1"}):
        with pytest.raises(mantlet.InputError) as refusal:
            table.submit("Guard", {"attack.2.skill": "9"} | typed)
        assert refusal.value.key in typed


def test_the_sides_on_offer():
    table = Table(mantlet.load({"system": "ose"}))
    assert sides_to_join(table.fight) == {"Party": True, "Foes": False}
    assert table.add({}).asked
    assert sides_to_join(table.fight) == {"Party": True, "Foes": False}


def test_a_fighter_with_no_weapon_has_a_form_and_comes_to_another_fight(home):
    Table(gurps(attacker__weapon=None))
    assert 'value="Raider"' in get(home, "/fights/test/fighter?who=Raider")
    mantlet.SavedFight("next").start(mantlet.load({"system": "gurps"}))
    assert "test: Guard" in get(home, "/fights/next/fighter")


def test_a_monster_too_large_for_exact_odds_can_still_attack():
    table = Table(osr("block-value", attacker__damage=["20d100"] * 24, initiative="attacker"))
    plan = plan_from(table.fight, Query())
    assert (plan.go.label, plan.headline[:7]) == ("Roll to hit", "No odds")


def test_a_file_that_is_copied_by_hand_is_its_own_fight(home):
    original = Table(gurps()).saved
    shutil.copy(original.path, home / "fight-My Copy.sqlite")
    assert 'data-api="api/fights/My%20Copy"' in get(home, "/fights/my copy")
    mantlet.SavedFight("My Copy").act({"type": "next"})
    assert original.now().revision == 0


def test_a_long_fight_is_imported_and_read_back_whole(home):
    saved = mantlet.SavedFight("long")
    saved.start(mantlet.load("bridge-skirmish"))
    export = json.loads(mantlet.export_fight(saved))
    text = json.dumps(export | {"log": export["log"] * 801, "head": 800}).encode()
    body = json.dumps({"file": base64.b64encode(text).decode(), "name": "longer"}).encode()
    assert len(body) > 12 * 2**20
    assert Core(home).answer(Request("POST", "/api/import", body=body)).status == 200
    assert "Show the whole log" in get(home, "/fights/longer")
    assert get(home, "/fights/longer?whole-log").count("The fight begins") == 801


def test_the_shield_view_gives_one_answer(home):
    kneeling = get(home, "/shield?base=medium&posture=kneeling&iron=true")
    assert {"<b>DB 3</b>", "it is DB 3"} <= set(re.findall(r"<b>DB \d</b>|it is DB \d", kneeling))
    assert "Recommended: the iron" in kneeling
    giants = json.loads(get(home, "/shield.eqp?base=medium&for_sm=2"))
    assert giants["rows"][0]["features"][0]["amount"] == 2


def test_addresses_are_relative_and_every_error_has_one_shape(home):
    Table(gurps())
    for address in ("/fights", "/fights/test", "/new", "/shield", "/rules", "/lab"):
        assert not re.search(r'(href|src|action)="/', get(home, address))
    for method, path, status in (("GET", "/api/nothing", 404), ("PUT", "/api/odds", 405)):
        reply = Core(home).answer(Request(method, path))
        assert (reply.status, [*json.loads(reply.content)["error"]]) == (
            status,
            ["message", "problem", "fact", "key"],
        )


def test_the_plan_counts_attacks_only_where_there_are_several():
    table = Table(gurps(initiative="attacker"))
    double = Query("for=Raider&maneuver=all-out-double")
    assert not plan_from(table.fight, Query()).headline.startswith("Attack ")
    assert plan_from(table.fight, double).headline.startswith("Attack 1 of 2.")


def test_the_plan_keeps_a_picked_target_until_the_attacker_changes():
    fight = Table(osr(attacker__count=2, defender__count=2, initiative="attacker")).fight

    def plan(query):
        return plan_from(fight, Query(f"target=Hild+2&{query}"))

    assert [each.name for each in plan("attacker=Orc+1&for=Orc+1").targets] == ["Hild 2"]
    assert [each.name for each in plan("attacker=Orc+2&for=Orc+1").targets] == ["Hild 1"]
    both = plan("attacker=Orc+2&attacker=Orc+1&for=Orc+1&group=true")
    assert [each.name for each in both.targets] == ["Hild 2"]
    assert both.headline.startswith("First of them:")
