"""What a comparison says, against figures that are known beforehand."""

import pytest
from scenes import osr

import mantlet
from mantlet.lab.compare import gurps_verdict
from mantlet.lab.compare.rows import (
    BASELINE,
    BOOK,
    NO_SHIELD,
    TWO_HANDED,
    Meeting,
    Row,
    Trial,
    named,
)
from mantlet.lab.results import Estimate


def row(group, name, wins, margin=0.0):
    trial = Trial(Estimate(wins, wins - margin, wins + margin), 5, 0)
    return Row(group, name, (trial,), 0, (), title=name, against=gurps_verdict.AS_GIVEN)


def gurps_said(*rows, margin=0.0):
    usual = (NO_SHIELD, TWO_HANDED, BOOK, gurps_verdict.AS_GIVEN)
    baselines = [row(BASELINE, name, 0.5, margin) for name in usual]
    return gurps_verdict.verdict_on([*baselines, *rows], "Ann", [Meeting("Orc", 1)]).sentences


@pytest.mark.parametrize(("wins", "said"), [(0.549, "no clear change"), (0.551, "+5.1 points")])
def test_a_gain_must_pass_both_margins_together(wins, said):
    """Margins of 3 and 4 points make one of 5."""
    assert said in gurps_said(row("postures", "kneeling", wins, 0.04), margin=0.03)[0]


def test_the_best_of_each_group_is_named_with_those_that_are_level():
    shields = [row("shields", "large", 0.9), row("shields", "small", 0.6)]
    postures = [row("postures", "crouching", 0.7, 0.02), row("postures", "kneeling", 0.69, 0.02)]
    said = " ".join(gurps_said(*shields, *postures))
    assert "The best shield is “large”: +40.0 points" in said
    assert "The best posture is “crouching”, level with “kneeling”: +20.0 points" in said


def test_an_own_rule_is_ranked_and_likened_to_ac_unless_it_is_ac():
    """By the published figures, +3 AC wins 90.6%, a random bonus 92.4%, and block value 89.2%."""

    def said(**parts):
        scene = mantlet.load("fighter-and-orc", {"house_rules": [{"id": "own"} | parts]})
        return mantlet.compare(scene, tries=["own", "random-ac", "block-value"]).verdict[1]

    assert said(ac=3).startswith("“own”, 2nd of the 3 rules tried, is worth +11.3 points")
    assert "like a flat" not in said(ac=3)
    assert "like a flat +3 AC" in said(ac=3, save=1)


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
