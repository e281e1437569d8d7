"""What a comparison says, against figures that are known beforehand."""

import re

import pytest
from scenes import osr

import mantlet
from mantlet.lab.compare.gurps_verdict import GurpsVerdict
from mantlet.lab.compare.rows import (
    AS_GIVEN,
    BASELINE,
    BOOK,
    NO_SHIELD,
    TWO_HANDED,
    Meeting,
    Row,
    Trial,
    named,
)
from mantlet.lab.results import Estimate, Fate


def row(group, name, wins, margin=0.0, both=None, falls=None):
    def trials(p):
        kinds = (Fate("Bo", falls),) if falls else ()
        return (Trial(Estimate(p, p - margin, p + margin), 5, 0, 1, kinds),) if p else ()

    return Row(group, name, trials(wins), 0, (), title=name, against=AS_GIVEN, both=trials(both))


def gurps_said(*rows, wins=0.5, margin=0.0, falls=None):
    usual = (NO_SHIELD, TWO_HANDED, BOOK, AS_GIVEN)
    baselines = [row(BASELINE, name, wins, margin, falls=falls) for name in usual]
    verdict = GurpsVerdict([*baselines, *rows], "Ann", [Meeting("Orc", 1)], True).on_all()
    return " ".join(verdict.paragraphs)


@pytest.mark.parametrize(
    ("wins", "said"),
    [(0.549, "no clear difference"), (0.551, "worth it"), (0.449, "not worth it")],
)
def test_a_gain_must_pass_both_margins_together(wins, said):
    """Margins of 3 and 4 points make one of 5."""
    tried = row("postures", "Kneeling", wins, 0.04)
    assert gurps_said(tried, margin=0.03).startswith(f"Kneeling: {said} for Ann.")


def test_a_gain_that_the_foes_would_undo_says_so():
    said = gurps_said(row("postures", "Kneeling", 0.52, both=0.4))
    assert said.startswith("Kneeling: worth a little for Ann, but a loss if the foes use it too.")


def test_a_fight_that_is_no_contest_is_not_judged_unless_it_spares_an_ally():
    idle, guarding = (row("guarding", "A guard", 0.996, falls=p) for p in (0.6, 0.2))
    assert "nearly always won. Try stronger foes." in gurps_said(idle, wins=0.99, falls=0.6)
    said = gurps_said(guarding, wins=0.99, falls=0.6)
    assert said.startswith("A guard: worth it for Bo.")
    assert "Bo falls 20% of the time, against 60%." in said


def test_many_options_are_sorted_by_worth():
    wins = {"large": 0.9, "medium": 0.6, "small": 0.502, "tiny": 0.3}
    assert gurps_said(*(row("shields", *each) for each in wins.items())).endswith(
        "Worth it: large (+40.0); medium (+10.0). No clear difference: small (+0.2). "
        "Not worth it: tiny (-20.0)."
    )


def test_an_own_rule_is_likened_to_ac_unless_it_is_ac():
    """By the published figures, +3 AC wins 90.6%, the book 83.1%, and no shield 79.3%."""

    def said(**parts):
        scene = mantlet.load("fighter-and-orc", {"house_rules": [{"id": "own"} | parts]})
        (verdict,) = mantlet.compare(scene, tries=["own"]).verdict
        return verdict

    assert said(ac=3) == (
        "own. +3 AC. Under it Fighter wins 90.6%: +7.5 points over the book's shield, and +11.3 "
        "over none. At the table it adds no extra roll, and nothing to track."
    )
    assert "plays like +3 AC" in said(ac=3, save=1)


def test_a_verdict_says_how_the_gain_changes_with_level():
    (verdict,) = mantlet.compare(
        mantlet.load("across-levels"), tries=["grows-with-level"], levels=[1, 9]
    ).verdict
    assert "Its gain over none grows with level" in verdict


@pytest.mark.parametrize(
    ("example", "rule"),
    [("shield-trials", {"ac": 2, "sacrifice": True}), ("sword-and-board", {"shield_dr": 1})],
)
def test_a_verdict_is_within_100_words_however_long_the_rule(example, rule):
    own = {"id": "own", "name": "The long rule of the north", "text": "It is so. " * 40} | rule
    scene = mantlet.load(example, {"house_rules": [own]})
    (verdict,) = mantlet.compare(scene, tries=["own"], fights=200).verdict
    assert (len(verdict.split()), "At the table" in verdict) == (100, True)


def test_the_articles_rules_come_first_by_their_names_and_none_is_crowned():
    comparison = mantlet.compare(mantlet.load("fighter-and-orc"))
    titles = [row.title for row in comparison.rows if row.group != BASELINE]
    assert titles.index("Option 4: Cover") < titles.index("Shields Shall Be Splintered")
    assert "Block Value (+6.1); Option 1 (+7.5)" in comparison.verdict[1]
    assert not re.search("best|leads|does most", " ".join(comparison.verdict))


def test_nobody_is_desperate_in_that_baseline_with_a_shield_or_without():
    def scene(**policy):
        fighter = {"hp": 6, "dodge": 7, "weapon": {"skill": 12, "damage": "1d+1 cut"}} | policy
        shield = {"shield": {"name": "small", "skill": 12}}
        ours = [
            fighter | {"name": "Ann", "side": "A"} | shield,
            fighter | {"name": "Bo", "side": "A"},
        ]
        return mantlet.load(
            {"system": "gurps", "fighters": [*ours, fighter | {"side": "B", "count": 2}]}
        )

    tried = mantlet.compare(scene(), tries=["desperate-defenses"], party=True, fights=1500)
    wins = mantlet.battle(scene(policy="never-desperate"), 1500, seed=1).p_attacker_wins
    assert named(tried.rows, "nobody desperate").p_win == pytest.approx(wins)


@pytest.mark.parametrize(
    ("light", "heavy"), [("1d6", "1d8"), ("2d4", "2d4+1"), ("1d6+2", "1d8+2"), ("1d20", "1d20+1")]
)
def test_two_hands_mean_the_next_die_or_else_one_more_point(light, heavy):
    rows = mantlet.compare(osr(system="sw", defender__damage=light), tries=["book"]).rows
    alone = mantlet.duel(osr(system="sw", defender__damage=heavy, defender__shield=False))
    assert named(rows, TWO_HANDED).p_win == pytest.approx(alone.p_defender_wins)


def test_a_bash_is_one_more_roll_for_each_attack_met():
    scene = osr(house_rules=[{"id": "own", "bash": "1d4"}])
    assert mantlet.compare(scene, tries=["own"]).rows[-1].extra_rolls == 1


def test_a_two_handed_weapon_is_put_away_for_a_shield():
    staff = {"name": "staff", "skill": 16, "damage": "3d cr", "two_handed": True}
    knife = {"name": "knife", "skill": 12, "damage": "1d cut"}
    changes = {
        "defender.weapon": None,
        "defender.shield": False,
        "defender.weapons": [staff, knife],
    }
    scene = mantlet.load("sword-and-board", changes)
    tried = mantlet.compare(scene, fighter="Guard", tries=["small"], fights=3000)
    changes |= {"defender.shield": {"name": "small", "skill": 10}, "defender.weapons": [knife]}
    same = mantlet.duel(mantlet.load("sword-and-board", changes), simulate=3000, seed=1)
    assert named(tried.rows, "small").p_win == pytest.approx(same.p_defender_wins)
    assert "in place of the staff" in tried.caveats[0]


def test_an_attack_that_names_such_a_weapon_is_made_with_another():
    staff = {"name": "staff", "skill": 16, "damage": "3d cr", "two_handed": True}
    knife = {"name": "knife", "skill": 12, "damage": "1d cut"}
    changes = {"attacker.weapon": None, "attacker.shield": False, "attack.weapon": "staff"}
    scene = mantlet.load("sword-and-board", changes | {"attacker.weapons": [staff, knife]})
    rows = mantlet.compare(scene, fighter="Raider", tries=["small"], fights=500).rows
    assert 0 < named(rows, "small").p_win < named(rows, AS_GIVEN).p_win


def test_an_own_extra_in_every_row_does_not_make_every_rule_ones_own():
    own = {"house_rules": [{"id": "rim", "extra": True, "reduce": 1}], "rules": ["book", "rim"]}
    comparison = mantlet.compare(mantlet.load("fighter-and-orc", own), tries=["all"])
    assert comparison.featured == ("book + rim",)
    assert "three-splinters + rim" in [row.name for row in comparison.rows]
