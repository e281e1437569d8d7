"""The GM's direct changes: what each one changes, what it leaves alone, and what the log says."""

import pytest
from scenes import gurps, osr

from mantlet import InputError
from mantlet.table.restaging import restaged
from mantlet.table.roster import party_of


@pytest.mark.parametrize(
    ("action", "summary"),
    [
        ({"type": "damage", "amount": 2}, "Guard loses 2 HP"),
        ({"type": "heal", "amount": 2, "to": "shield"}, "Guard's shield regains up to 2 HP"),
        ({"type": "set", "values": {"hp_left": 5}}, "Guard: HP left 12 → 5"),
    ],
)
def test_the_log_says_what_was_changed(table, action, summary):
    assert table(gurps()).saved.act(action | {"who": "Guard"}).summary == summary


BOW = {"name": "bow", "kind": "arrow", "skill": 12, "damage": "1d imp", "two_handed": True}


@pytest.mark.parametrize("changes", [{}, {"defender__weapon": BOW}], ids=["sword", "bow"])
def test_a_weapon_is_damaged_and_mended(table, changes):
    fight = table(gurps(**changes))
    fight.do("damage", who="Guard", amount=5, to="weapon")
    assert fight["Guard"].weapon.hp == 12 - 5
    fight.do("heal", who="Guard", amount=3, to="weapon")
    assert fight["Guard"].weapon.hp == 12 - 5 + 3


def test_a_ruined_shield_works_again_only_above_0_hp(table):
    fight = table(gurps())
    fight.do("set", who="Guard", values={"shield_hp": -4, "shield_state": "disabled"})
    fight.do("heal", who="Guard", amount=4, to="shield")
    assert fight["Guard"].shield.state == "disabled"
    fight.do("heal", who="Guard", amount=1, to="shield")
    assert fight["Guard"].shield.state == "ready"


def test_a_ruined_shield_is_not_stowed(table):
    fight = table(gurps())
    fight.do("set", who="Guard", values={"shield_state": "destroyed"})
    fight.do("swap", who="Guard", shield="none")
    assert fight["Guard"].stowed == []


@pytest.mark.parametrize(("left", "carried"), [("dropped", "ready"), ("disabled", "disabled")])
def test_between_fights_a_shield_is_picked_up_but_not_mended(table, left, carried):
    fight = table(gurps())
    fight.do("set", who="Guard", values={"shield_hp": 0, "shield_state": left})
    (guard,) = party_of(fight.fight, "gurps", fight["Guard"].side).living
    assert (guard.fighter.status.shield.state, guard.fighter.status.shield.damage) == (carried, 20)


@pytest.mark.parametrize(("scene", "other"), [(gurps, "ose"), (osr, "gurps")])
def test_a_party_cannot_go_on_to_the_other_game(table, scene, other):
    with pytest.raises(InputError, match=r"and the new one is (GURPS|Old-School)"):
        party_of(table(scene()).fight, other)


def test_a_retreat_is_spent_until_it_is_overruled(table):
    fight = table(gurps(initiative="attacker"))

    def retreated():
        return next(e for e in fight.fight.combatants if e.name == "Guard").fighter.status.retreated

    blow = {"who": "Raider", "whom": "Guard", "attack": {"retreat": True}, "defense": "dodge"}
    fight.do("attack", {"attack": 10, "defense": 10}, **blow)
    fight.do("set", who="Guard", values={"hp_left": 11})
    assert retreated() == "Raider"
    fight.do("set", who="Guard", values={"retreated": "no"})
    assert retreated() is None


def test_the_weapon_in_hand_changes_only_when_it_is_named(table):
    weapons = [
        {"name": "axe", "skill": 14, "damage": "2d+1 cut"},
        {"name": "knife", "skill": 11, "damage": "1d-1 imp"},
    ]
    fight = table(gurps(attacker={"name": "Raider", "weapons": weapons}))
    fight.do("set", who="Raider", values={"use_weapon": "knife"})
    assert fight.saved.odds("Raider", "Guard").exchange.blow.weapon.name == "knife"
    fight.do("maneuver", who="Raider", maneuver="ready", item="axe")
    fight.do("set", who="Raider", values={"dr": 3})
    assert fight.saved.odds("Raider", "Guard").exchange.blow.weapon.name == "axe"


def test_only_the_blow_that_fells_says_so(table):
    fight = table(osr())
    said = ["is out" in fight.do("damage", who="Hild", amount=4) for _ in range(3)]
    assert said == [False, True, False]


def test_one_who_acts_out_of_turn_is_named(table):
    fight = table(osr(initiative="attacker", attacker__count=2))
    assert "Hild acts out of turn" in fight.do("attack", {"attack": 2}, who="Hild", whom="Orc 1")


def test_players_come_first_when_a_fight_goes_to_the_lab(table):
    fight = table(osr(attacker__side="A", attacker__asked=False, defender__side="B"))
    assert [each.name for each in restaged(fight.fight).build().fighters] == ["Hild", "Orc"]
