"""An edit's line in the log has each old value and its new one, in the page's words."""

import pytest
from scenes import gurps, osr

BOW = {"name": "bow", "kind": "arrow", "skill": 12, "damage": "1d imp"}


@pytest.mark.parametrize(
    ("scene", "values", "line"),
    [
        (
            gurps,
            {"hp_left": 5, "dr.leg": 0, "shield": "none"},
            "HP left 12 → 5, leg DR 2 → 0, shield medium → none",
        ),
        (gurps, {"weapon.skill": 15}, "sword (skill 13 → 15)"),
        (gurps, {"weapons": [BOW]}, "attack none → bow"),
        (gurps, {"hp": 15}, "HP 12 → 15"),
        (gurps, {"ht": 12}, "HT 10 → 12, FP 10 → 12, Speed 5 → 5.5"),
        (gurps, {"traits.high-pain-threshold": True}, "High Pain Threshold no → yes"),
        (gurps, {"shield_hp": 3}, "shield HP 40/40 → 3/40"),
        (gurps, {"posture": "lying"}, "posture standing → lying"),
        (gurps, {"name": "Captain"}, "name Guard → Captain"),
        (gurps, {"dodge": 8}, "no figure changes"),
        (osr, {"shield_lost": True}, "shield medium → medium (destroyed), AC 15 → 14"),
        (osr, {"damage": "1d10"}, "Attack (damage 1d8 → 1d10)"),
        (osr, {"helpless": True}, "conditions none → helpless"),
    ],
)
def test_the_line(table, scene, values, line):
    fight = table(scene(defender__name="Guard", defender__shield="medium"))
    entry = fight.saved.act({"type": "set", "who": "Guard", "values": values})
    assert entry.summary == f"Guard: {line}"


def test_ac_is_told_on_the_tables_scale(table):
    fight = table(osr(ac_style="descending"))
    entry = fight.saved.act({"type": "set", "who": "Hild", "values": {"ac": 16}})
    assert entry.summary == "Hild: AC 4 → 2"


def test_those_who_change_alike_share_a_line(table):
    fight = table(osr(attacker__count=3))
    fight.do("set", who="Orc 3", values={"hp_left": 2})
    entry = fight.saved.act({"type": "set", "who": "Orc*", "values": {"hp_left": 5}})
    assert entry.summary == "Orc 1 and Orc 2: HP left 8 → 5; Orc 3: HP left 2 → 5"


def test_a_line_that_is_too_long_is_told_in_full_below(table):
    skills = {f"Skill {number}": 12 for number in range(20)}
    entry = table(gurps()).saved.act({"type": "set", "who": "Guard", "values": {"skills": skills}})
    assert entry.summary.endswith(" …")
    assert "skill none → Skill 19" in entry.steps[0].text
