"""Guards, walls and a GM's own GURPS rules in a saved fight."""

from fractions import Fraction

import pytest
from scenes import GURPS, OSR, guarded, osr

import mantlet

BRACE = {"id": "mine", "defenses": [{"id": "brace", "name": "Brace", "like": "block", "bonus": 3}]}


def test_whom_a_fighter_guards_shows_on_both_and_follows_changes(table):
    fight = table(guarded({"guards": []}))
    fight.do("guard", who="Knight", whom="Wizard")
    assert (fight["Knight"].guards, fight["Wizard"].guarded_by) == (["Wizard"], ["Knight"])
    fight.do("set", who="Wizard", values={"name": "Mira"})
    assert (fight["Knight"].guards, fight["Mira"].guarded_by) == (["Mira"], ["Knight"])
    fight.do("remove", who="Mira")
    assert fight["Knight"].guards == []
    fight.saved.undo()
    fight.do("guard", who="Knight")
    assert fight["Mira"].guarded_by == []


@pytest.mark.parametrize(("whom", "cause"), [("Raider", "only an ally"), ("Knight", "themselves")])
def test_only_an_ally_is_guarded(table, whom, cause):
    with pytest.raises(mantlet.MantletError, match=cause):
        table(guarded()).do("guard", who="Knight", whom=whom)


def test_an_untrained_guard_is_told_what_they_lack(table):
    fight = table(guarded({"guards": [], "shield_wall_training": False}))
    assert "Shield-Wall Training" in fight.do("guard", who="Knight", whom="Wizard")


def test_a_block_for_an_ally_wears_the_guards_shield_until_it_is_undone(table):
    fight = table(guarded())
    fight.do("attack", {"attack": 10, "guard": 11, "damage": 7}, who="Raider", whom="Wizard")
    assert (fight["Knight"].shield_hp, fight["Wizard"].hp) == (20 - (8 - 4) * 3 // 2, 10)
    assert "Knight" in fight.saved.now().entries[-1].who
    assert "block" not in fight.saved.odds("Raider", "Knight").defenses
    fight.saved.undo()
    assert fight["Knight"].shield_hp == 20


def test_a_fallen_guard_guards_nobody(table):
    fight = table(guarded())
    fight.do("damage", who="Knight", amount=72)
    assert fight.saved.odds("Raider", "Wizard").exchange.guards == ()


def test_a_gurps_wall_opens_where_someone_falls(table):
    foe, ranks = GURPS["attacker"] | {"side": "Foes"}, GURPS["defender"] | {"side": "Wall"}
    fighters = [foe, ranks | {"count": 3, "shield_wall_training": True}]
    fight = table(mantlet.load({"system": "gurps", "fighters": fighters}))

    def met(name, **attack):
        odds = fight.saved.odds("Raider", name, attack)
        return "block" in odds.defenses, [each.name for each in odds.exchange.guards]

    assert "Guard 1, Guard 2 and Guard 3" in fight.do("formation", who="Wall")
    assert met("Guard 2", **{"from": "rear"}) == (True, ["Guard 1"])
    assert met("Guard 3") == (True, ["Guard 2"])
    assert "The line opens beside Guard 2." in fight.do("damage", who="Guard 1", amount=72)
    assert met("Guard 2", **{"from": "rear"}) == (False, [])
    assert met("Guard 3") == (True, ["Guard 2"])
    fight.do("formation", who="Wall", formation="none")
    assert met("Guard 3") == (True, [])


def line_of_four(table, *rules, **foe):
    fighters = [OSR["attacker"] | {"side": "Foes"} | foe]
    fighters += [OSR["defender"] | {"side": "Party", "count": 4}]
    keys = {"system": "ose", "rules": list(rules), "initiative": "attacker"}
    return table(mantlet.load(keys | {"fighters": fighters}))


@pytest.mark.ruling("formation")
def test_an_old_school_wall_lasts_while_either_neighbor_stands(table):
    wall = {"id": "mine", "ac": 1, "beside_shield": 2}
    fight = line_of_four(table)
    fight.do("rules", house_rules=[wall], rules=["mine"])

    def needs(name):
        return 21 - 20 * fight.saved.odds("Orc", name).swings[0].p_hit

    assert needs("Hild 1") == 14
    fight.do("formation", who="Party")
    assert needs("Hild 1") == 16
    fight.do("damage", who="Hild 2", amount=8)
    assert [needs(f"Hild {n}") for n in (1, 3, 4)] == [14, 16, 16]


def test_a_turtle_opens_beside_one_who_falls(table):
    fight = line_of_four(table, kind="missile")
    fight.do("formation", who="Party", formation="turtle")
    fight.do("damage", who="Hild 1", amount=8)
    hurt = [fight.saved.odds("Orc", f"Hild {n}").p_injury for n in (2, 3)]
    assert hurt == [Fraction(7, 20), Fraction(7, 200)]


@pytest.mark.parametrize("who", ["Hild 1", ["Hild 1", "Orc"]])
def test_a_wall_takes_two_shields_of_one_side(table, who):
    with pytest.raises(mantlet.RuleError, match="two or more of one side"):
        line_of_four(table, shield="small").do("formation", who=who)


@pytest.mark.parametrize(
    ("limit", "after_a_round", "after_the_fight"),
    [("hits_per_round", 1, 1), ("hits_per_fight", 3, 1), ("hits_per_day", 3, 3)],
)
def test_a_limit_runs_by_the_round_the_fight_or_the_day(
    table, limit, after_a_round, after_the_fight
):
    rule = {"id": "mine", "reduce": 2, limit: 1}
    fight = table(osr("mine", house_rules=[rule], initiative="attacker", defender__hp=50))

    def taken():
        before = fight["Hild"].hp
        fight.do("attack", {"attack": 19, "damage": 3}, who="Orc", whom="Hild")
        return before - fight["Hild"].hp

    assert (taken(), taken()) == (1, 3)
    while fight.fight.round == 1:
        fight.do("next")
    assert taken() == after_a_round
    survivors = mantlet.SavedFight("next")
    orc = {"system": "ose", "rules": ["mine"], "house_rules": [rule], "attacker": OSR["attacker"]}
    survivors.start(mantlet.load(orc), after=fight.saved, side="defender")
    fight.saved = survivors
    assert taken() == after_the_fight
    fight.do("rest", who="Hild")
    assert taken() == 1


def test_a_rule_joins_a_fight_and_survives_an_export(table):
    fight = table(guarded())
    fight.do("rules", house_rules=[BRACE], turn_on=["mine"])
    rolls = {"attack": 10, "guard": 5}
    told = fight.do("attack", rolls, who="Raider", whom="Wizard", attack={"guard": "brace"})
    assert "Knight's Brace for Wizard rolls 5 against 14" in told
    copy = mantlet.import_fight(mantlet.export_fight(fight.saved), "copy")
    assert copy.now().fight == fight.fight


def test_a_rule_on_shields_comes_and_goes_in_mid_fight(table):
    fight = table(guarded())
    fight.do("damage", who="Knight", amount=3, to="shield")
    fight.do("rules", turn_on=["frail-shields"])
    assert fight["Knight"].shield_hp == 10 - 3
    fight.do("rules", turn_off=["frail-shields"])
    assert fight["Knight"].shield_hp == 20 - 3


def test_the_commands(cli):
    cli.text("fight new gate knight-and-wizard --seed 1")
    cli.text("fight guard gate Wizard Knight")
    shown = cli.json("fight show gate")["fighters"]
    assert (shown["Wizard"]["guards"], shown["Wizard"]["guarded_by"]) == (["Knight"], ["Knight"])
    assert "two or more" in cli.refusal("fight formation gate wall Party")
