"""The GM says who strikes whom, with what, and on whose side; and the Table does that."""

import pytest
from scenes import GURPS, gurps, osr
from web.screen import Page, Screen

import mantlet
from mantlet.web.messages import Request

GHOUL = {"name": "Ghoul", "side": "Foes", "hp": 9, "ac": 13, "damage": ["1d3", "1d3", "1d4"]}
HILD = {"name": "Hild", "side": "Party", "hp": 20, "ac": 15, "damage": "1d8"}
OSRIC = HILD | {"name": "Osric", "ac": 11}
GOBLINS = {"name": "Goblin", "side": "Foes", "hp": 4, "ac": 12, "damage": "1d6", "count": 3}


def old_school(home, *fighters):
    scenario = {"system": "ose", "initiative": "attacker", "rules": [], "fighters": list(fighters)}
    return Screen(home, mantlet.load(scenario))


def hp(screen, *names):
    return [screen[name].hp_left for name in names]


def test_each_claw_goes_where_it_is_sent(home):
    screen = old_school(home, GHOUL, HILD, OSRIC)
    page = screen.pick(at__blow__2="Osric")
    assert "Ghoul against Hild, Osric" in page.text
    assert "At Hild, 1d3 hits 30.0%. At Osric, 1d4 hits 50.0%" in page.text  # 15+ and 11+ on a d20
    screen.go(attack=[20, 20, 20], damage=[1, 2, 4])
    assert hp(screen, "Hild", "Osric") == [17, 16]


def test_a_claw_that_was_not_sent_follows_the_target(home):
    screen = old_school(home, GHOUL, HILD, OSRIC)
    assert screen.pick(target="Osric").action["whom"] == ["Osric"]


def test_each_of_a_group_strikes_whom_they_are_told_to(home):
    screen = old_school(home, GOBLINS, HILD, OSRIC)
    page = screen.press("together")
    query = {"attacker": page.action["who"], "group": "true", "for": "Goblin 1"}
    screen.show(**query, **{"at.fighter.3": "Osric"})
    screen.go(attack=[20, 20, 20], damage=[1, 2, 4])
    assert hp(screen, "Hild", "Osric") == [17, 16]


def test_one_targets_fall_does_not_move_the_others_attackers(home):
    screen = old_school(home, GOBLINS, HILD | {"hp": 1}, OSRIC, OSRIC | {"name": "Wulf"})
    attack = {"type": "attack", "who": "Foes", "whom": ["Hild", "Osric", "Wulf"]}
    screen.saved.act(attack, mantlet.TypedDice({"attack": [20, 20, 20], "damage": [1, 2, 4]}))
    assert hp(screen, "Osric", "Wulf") == [18, 16]


def test_the_winners_strike_a_parting_blow_at_those_who_flee(home):
    screen = old_school(home, HILD, OSRIC, GOBLINS)
    assert "parting" not in screen.page.buttons
    screen.tool("condition", "Foes", id="fleeing")
    assert "Strike parting blows" in screen.press("parting").text
    screen.go(attack=[10, 9], damage=[3])  # AC 12, at +2
    assert hp(screen, "Goblin 1", "Goblin 2") == [1, 4]


def test_the_dead_come_last_among_the_targets(home):
    screen = old_school(home, HILD, GOBLINS, OSRIC)
    screen.edit("Goblin 1", {"hp_left": "0"})
    screen.edit("Goblin 2", {"fleeing": "true"})
    assert "Target Goblin 3 Goblin 2 Osric Goblin 1" in screen.page.text
    assert screen.page.controls["target"] == ["Hild", "Osric", "Goblin 2", "Goblin 3", "Goblin 1"]


def test_after_an_aim_the_bow_is_picked(home):
    bow = {"name": "bow", "kind": "arrow", "skill": 12, "damage": "1d imp", "acc": 2}
    archer = {"name": "Raider", "weapons": [GURPS["attacker"]["weapon"], bow]}
    screen = Screen(home, mantlet.load(GURPS | {"attacker": archer, "initiative": "attacker"}))
    assert screen.page.forms["plan"]["weapon"] == "axe"
    screen.pick(maneuver="aim")
    screen.go()
    assert screen.press("next").forms["plan"]["weapon"] == "bow"
    assert "Skill 14" in screen.page.text


def test_one_who_has_acted_is_offered_the_next_turn_and_not_the_same_attack(home):
    screen = Screen(home, gurps(initiative="attacker"))
    miss = mantlet.TypedDice({"attack": 16})
    screen.saved.act(screen.page.action | {"end_turn": False}, miss)
    assert screen.show().action == {"type": "next"}
    assert '"attack"' in screen.page.buttons["again"]["data-action"]


@pytest.mark.parametrize(("button", "asked"), [({"players": "true"}, True), ({}, False)])
def test_a_side_with_a_name_of_its_own_is_the_players_or_the_gms(home, button, asked):
    screen = Screen(home, osr())
    fields = screen.get("/fighter").forms["fighter-form"] | button
    fields |= {"name": "Wulf", "other_side": "The Lads"}
    assert screen._post("form", who="", was={}, fields=fields) is None
    assert (screen["Wulf"].side, screen["Wulf"].asked) == ("The Lads", asked)
    screen.press("asks-3")
    assert screen["Wulf"].asked is not asked


def test_a_roster_keeps_its_own_sides(home):
    screen = old_school(home, HILD)
    roster = (
        "Name,Side,Count,AC,HP,Damage\n"
        "Wulf,party,1,14,8,1d8\nOrc,Raiders,2,13,5,1d6\nChief,Raiders,1,15,9,1d8\nDog,,1,12,4,1d4"
    )
    add = {"type": "add", "text": roster, "side": "Foes", "fighter": {"asked": False}}
    screen.saved.act(add | {"own_sides": True})
    found = {name: (screen[name].side, screen[name].asked) for name in ("Wulf", "Chief", "Dog")}
    assert found == {"Wulf": ("Party", True), "Chief": ("Raiders", False), "Dog": ("Foes", False)}
    screen.saved.undo()
    screen.saved.act(add)
    assert screen["Wulf"].side == "Foes"


def test_a_copy_is_not_the_fight_that_was_played_last(home):
    screen = Screen(home, osr())
    screen.saved.copy("test again")
    assert screen.core.answer(Request("GET", "/")).headers["Location"].endswith("fights/test")


def test_like_monsters_share_one_line_of_numbers_until_one_differs(home):
    screen = old_school(home, HILD | {"ac": 17}, GOBLINS | {"shield": "small"})
    cast = screen.page.text.partition("Hild against")[0]
    assert cast.count("AC 13 with shield") == 1
    screen.saved.act({"type": "set", "who": "Goblin 1", "values": {"shield_lost": True}})
    cast = screen.show().text.partition("Hild against")[0]
    assert cast.index("AC 13 with shield") < cast.index("Goblin 1") < cast.index("AC 12")


def test_a_rule_that_takes_anothers_place_leaves_the_extras_on(home):
    screen = Screen(home, osr("block-value", "attack-penalty", "bypass"))
    query = "fight=test&game=osr&name=Mine&ac=2"
    builder = Page(screen.core.answer(Request("GET", "/builder", query)).content.decode())
    assert builder.buttons["join"]["data-ousts"] == "block-value"


def test_a_blank_paste_or_file_adds_nobody(home):
    blank = {"type": "add", "text": " \n", "side": "Foes", "fighter": {"asked": False}}
    with pytest.raises(mantlet.InputError, match="give a sheet or a stat block"):
        Screen(home, osr()).saved.act(blank)


def test_a_second_side_of_players_is_not_the_usual_target(home):
    screen = old_school(home, HILD, OSRIC | {"side": "Temple"})
    assert "Add to Foes" in screen.get("/fighter").text
    screen.saved.act({"type": "add", "fighter": GOBLINS | {"asked": False}})
    assert screen.show().action["whom"] == ["Goblin 1"]


def test_a_shield_that_is_given_with_no_skill_is_said_not_to_block(home):
    screen = Screen(home, gurps())
    screen.edit("Raider", {"shield": "medium"})
    assert "Raider has no Shield skill, and cannot block." in screen.page.text
