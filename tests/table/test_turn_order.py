"""Who takes a turn, what a turn holds, and how a fight ends."""

import pytest
from scenes import gurps, osr, said

import mantlet
from mantlet import RuleError
from mantlet.web.messages import Query
from mantlet.web.pages.plan import plan_from

SWING = {"who": "Orc", "whom": "Hild"}
ANSWER = {"who": "Hild", "whom": "Orc"}
BOW = {"name": "bow", "kind": "arrow", "skill": 12, "damage": "1d imp"}


def ending(fight):
    now = fight.saved.now()
    return now.over, now.winner


def next_attack(fight):
    """The keys of the attack that the page would offer next."""
    plan = plan_from(fight.fight, Query())
    return (plan.again or plan.go).action["attack"]


def test_the_surprised_lose_round_one(table):
    fight = table(osr(initiative="attacker"))
    fight.do("set", who="Orc", values={"surprised": True})
    assert fight.fight.current == "Hild"
    with pytest.raises(RuleError, match="surprised"):
        fight.do("attack", **SWING)
    assert "Orc is surprised" in fight.do("attack", {"attack": 2}, **ANSWER, end_turn=True)
    assert (fight.fight.round, fight.fight.current, fight["Orc"].conditions) == (2, "Orc", [])


def test_surprise_outlasts_setting_up(table):
    fight = table(mantlet.load({"system": "ose"}))
    fight.do("add", fighter={"name": "Orc", "damage": "1d6", "surprised": True})
    fight.do("add", {"initiative": [1, 6]}, fighter={"name": "Hild"})
    assert (fight.fight.round, fight.fight.current) == (1, "Hild")


def test_the_last_blow_ends_the_fight_and_rolls_nothing_more(table):
    fight = table(osr(), initiative=[2, 5])
    fight.do("next")
    told = fight.do("attack", {"attack": 19, "damage": 8}, **SWING, end_turn=True)
    assert told.endswith("The fight is over: victory for attacker.")
    fight.do("next")
    assert (ending(fight), fight.fight.current, fight.fight.round) == ((True, "attacker"), None, 1)


def test_a_fight_that_was_over_goes_on_when_a_foe_returns(table):
    fight = table(osr(initiative="attacker"))
    fight.do("attack", {"attack": 19, "damage": 8}, **SWING)
    fight.do("heal", who="Hild", amount=1)
    assert (ending(fight), fight.fight.current) == ((False, None), "Hild")


def test_both_may_fall(table):
    fight = table(osr(), initiative=[3, 3])
    fight.do("attack", {"attack": 19, "damage": 8}, **SWING)
    assert ending(fight) == (False, None)
    fight.do("attack", {"attack": 19, "damage": 8}, **ANSWER)
    assert ending(fight) == (True, None)


def test_one_side_alone_has_not_won_until_a_foe_has_fallen(table):
    fight = table(osr(initiative="attacker"))
    fight.do("remove", who="Orc")
    assert ending(fight) == (False, None)
    fight.saved.undo()
    fight.do("damage", who="Orc", amount=8)
    fight.do("remove", who="Orc")
    assert ending(fight) == (True, "defender")


def mob(table, count, system="ose", **changes):
    keys = {"attacker__count": count, "attacker__morale": 7, "initiative": "attacker"}
    return table(osr(system=system, **keys | changes))


def test_those_who_fail_morale_are_out_until_rallied(table):
    fight = mob(table, 3)
    fight.do("damage", {"morale": 8}, who="Orc 1", amount=8)
    assert ending(fight) == (True, "defender")
    with pytest.raises(RuleError, match="until rallied"):
        fight.do("attack", who="Orc 2", whom="Hild")
    fight.do("set", who="Orc 3", values={"fleeing": False})
    turns = [(fight.fight.current, fight.do("next"))[0] for _ in range(3)]
    assert turns == ["Orc 3", "Hild", "Orc 3"]


def test_half_strength_counts_the_dead_who_were_removed(table):
    fight = mob(table, 8)
    for number, rolls in enumerate([{"morale": 2}, {}, {}, {"morale": 2}, {}, {}], 1):
        fight.do("damage", rolls, who=f"Orc {number}", amount=8)
        fight.do("remove", who=f"Orc {number}")


def test_those_removed_standing_count_only_once_the_fight_is_under_way(table):
    fight = mob(table, 9)
    assert fight.do("remove", who="Orc 9") == ""
    fight.do("next")
    six = [f"Orc {number}" for number in range(1, 7)]
    assert "they hold" in fight.do("remove", {"morale": 7}, who=six)


@pytest.mark.parametrize(
    ("system", "checks"),
    [("ose", [0, 1, 1]), ("sw", [0, 1, 1]), ("bfrpg", [1, 0, 1]), ("od2", [0, 0, 1])],
)
def test_morale_follows_each_game(table, system, checks):
    """At first contact, at the first death, and at half strength."""
    fight = mob(table, 4, system)
    rolls = [{"morale": 2} if due else {} for due in checks]
    assert "a miss" in fight.do("attack", rolls[0] | {"attack": 2}, who="Orc 1", whom="Hild")
    fight.do("damage", rolls[1], who="Orc 3", amount=8)
    fight.do("damage", rolls[2], who="Orc 4", amount=8)


def test_a_lone_basic_fantasy_monster_checks_at_half_hit_points(table):
    fight = mob(table, 1, "bfrpg")
    fight.do("next", {"morale": 2})
    fight.do("damage", who="Orc", amount=3)
    assert "Orc flees" in fight.do("damage", {"morale": 8}, who="Orc", amount=1)


def test_morale_waits_for_simultaneous_blows(table):
    fight = table(osr(defender__count=2, defender__morale=2), initiative=[3, 3])
    fight.do("attack", {"attack": 19, "damage": 8}, who="Orc", whom="Hild 1", end_turn=True)
    assert "flees" in fight.do("attack", {"attack": [2, 2], "morale": 9}, who="Hild*", whom="Orc")


def test_a_group_moves_on_to_another_foe(table):
    fight = table(osr(attacker__count=3, defender__count=2, initiative="attacker"))
    rolls = {"attack": [19, 19, 19], "damage": [8, 1, 2]}
    fight.do("attack", rolls, who="attacker", whom="Hild 1")
    assert (fight["Hild 1"].hp, fight["Hild 2"].hp) == (0, 5)


def test_a_group_of_two_makes_four_all_out_attacks(table):
    fight = table(gurps(attacker__count=2))
    keys = {"who": "Raider*", "whom": "Guard", "maneuver": "all-out-double", "end_turn": True}
    fight.do("attack", {"attack": [16] * 4}, **keys)
    assert fight.fight.current == "Guard"


def test_an_archer_in_a_group_shoots(table):
    fight = table(osr(attacker__count=3, initiative="attacker"))
    fight.do("set", who="Orc 2", values={"kind": "missile"})
    fight.do("attack", {"attack": 2}, who="Orc 3", whom="Hild", attack={"kind": "missile"})
    group = Query("group=true&attacker=Orc 1&attacker=Orc 2&attacker=Orc 3")
    for _ in range(2):
        action = plan_from(fight.fight, group).go.action
        told = said(fight.saved.act(action, mantlet.TypedDice({"attack": [2] * 3})).steps)
        assert (told.count("(melee)"), told.count("(missile)")) == (1, 2)


def test_newcomers_do_not_reopen_a_turn(table):
    fight = table(gurps(attacker__hp_left=0), consciousness=5)
    for speed in (1, 9, 2):
        assert "conscious" not in fight.do("add", fighter={"name": f"At {speed}", "speed": speed})
    assert fight.fight.current == "At 9"
    assert (fight.do("next"), fight.fight.current) == ("", "Raider")


def test_a_defense_modifier_meets_the_coming_attacks(table):
    fight = table(gurps())
    fight.do("modifier", who="Raider", label="wary", amount=2, to="defense", turns=1)
    fight.do("next")
    assert fight["Raider"].modifiers == ["wary +2 to defense, 1 turn"]
    fight.do("next")
    assert fight["Raider"].modifiers == []


def test_an_attack_modifier_added_after_the_attack_waits_for_the_next(table):
    fight, swing = table(gurps()), {"who": "Raider", "whom": "Guard"}
    fight.do("attack", {"attack": 16}, **swing)
    fight.do("modifier", who="Raider", label="angry", amount=1, turns=1)
    fight.do("next")
    fight.do("next")
    assert "against 15" in fight.do("attack", {"attack": 16}, **swing, end_turn=True)
    assert fight["Raider"].modifiers == []


def test_a_readied_weapon_is_the_next_one_used(table):
    fight = table(gurps(attacker__weapons=[BOW], attack__weapon="axe", attack__kind="swing"))
    swing = {"who": "Raider", "whom": "Guard"}
    fight.do("attack", {"attack": 16}, **swing, attack={"weapon": "axe"})
    fight.do("maneuver", who="Raider", maneuver="ready", item="bow")
    assert next_attack(fight)["weapon"] == "bow"
    assert "(bow, arrow" in fight.do("attack", {"attack": 16}, **swing)


def test_a_breath_and_an_aimed_blow_are_one_offs(table):
    fight = table(osr(initiative="attacker", defender__hp=50))
    fight.do("attack", {"damage": 6}, **SWING, attack={"kind": "magic", "damage": "6d6"})
    assert next_attack(fight) == {}
    fight.saved.delete()
    fight = table(gurps())
    fight.do("attack", {"attack": 16}, who="Raider", whom="Guard", attack={"location": "skull"})
    assert next_attack(fight) == {"weapon": "axe"}


@pytest.mark.parametrize(
    ("targets", "hp"), [(["Hild 1", "Hild 2"], (3, 6)), (["Hild 1", "Hild 1", "Hild 2"], (5, 4))]
)
def test_a_routine_can_be_split(table, targets, hp):
    fight = table(osr(attacker__damage=["1d3", "1d3", "1d6"], defender__count=2))
    fight.do("attack", {"attack": [19] * 3, "damage": [1, 2, 4]}, who="Orc", whom=targets)
    assert (fight["Hild 1"].hp, fight["Hild 2"].hp) == hp


def test_two_all_out_attacks_can_be_split(table):
    fight = table(gurps(defender__count=2))
    keys = {"who": "Raider", "whom": "Guard*", "maneuver": "all-out-double", "end_turn": True}
    assert "attacks Guard 2" in fight.do("attack", {"attack": [16, 16]}, **keys)
    assert fight.fight.current == "Guard 1"


def test_the_dead_stay_behind(table):
    fight = table(osr(defender__count=2))
    fight.do("damage", who="Hild 1", amount=8)
    sequel = mantlet.SavedFight("sequel")
    entry = sequel.start(mantlet.load({"system": "ose"}), after=fight.saved, side="defender")
    assert [each.name for each in sequel.now().fight.combatants] == ["Hild 2"]
    assert "Hild 1 stays behind" in said(entry.steps)


def test_a_stunned_fighters_turn_passes_when_the_foe_attacks(table):
    fight = table(gurps(attacker__stunned=True))
    told = fight.do("attack", {"recovery": 18, "attack": 16}, who="Guard", whom="Raider")
    assert "out of turn" not in told


def test_a_group_moves_on_to_a_third_side(table):
    bear = {"name": "Bear", "side": "beasts", "hp": 9, "ac": 10}
    fight = table(osr(attacker__count=2, initiative="attacker", fighters=[bear]))
    fight.do("attack", {"attack": [19, 19], "damage": [8, 2]}, who="attacker", whom="Hild")
    assert (fight["Hild"].hp, fight["Bear"].hp) == (0, 7)
    assert "The fight goes on" not in fight.do("damage", who="Bear", amount=7)
    assert "The fight goes on" in fight.do("heal", who="Bear", amount=1)


def test_one_who_lost_the_first_turn_to_a_newcomer_still_rolls_for_new_wounds(table):
    fight = table(gurps(attacker__hp_left=1))
    wolf = {"name": "Wolf", "speed": 9, "weapon": {"skill": 12, "damage": "2 cut"}}
    fight.do("add", fighter=wolf, side="defender")
    rolls = {"attack": 4, "consciousness": 9}
    assert "stay conscious" in fight.do("attack", rolls, who="Wolf", whom="Raider", end_turn=True)
