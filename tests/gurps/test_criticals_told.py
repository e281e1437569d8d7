"""A roll that is critical is told as critical, whatever else comes of it (B347, B348)."""

import pytest
from scenes import guarded, gurps, said

import mantlet


def story(scene, defense, /, **rolls):
    return said(mantlet.tell(mantlet.attack(scene, mantlet.TypedDice(rolls, seed=1), defense)))


@pytest.mark.parametrize(
    ("defense", "roll", "told"),
    [
        ("dodge", 4, "4 against 10: a critical success."),
        ("dodge", 5, "5 against 10: a success."),
        ("block", 18, "18 against 11: a critical failure."),
        ("desperate-block", 3, "a critical success, and the shield takes the blow."),
        ("desperate-block", 5, "a success, and the shield takes the blow."),
        ("desperate-parry", 4, "a critical success, and the weapon takes the blow."),
    ],
)
def test_a_defense(defense, roll, told):
    assert told in story(gurps(), defense, attack=[10], defense=[roll])


def test_a_parry_that_is_swept_aside():
    scene = gurps(attacker__weapon__weight=16, defender__weapon__weight=2)
    assert "a critical success, but the blow" in story(scene, "parry", attack=[10], defense=[3])


def test_a_guard_who_leaps_into_the_blow():
    scene = guarded(attack__guard="dodge")
    assert "a critical success, and Knight takes" in story(scene, None, attack=[10], guard=[3])


@pytest.mark.parametrize(("roll", "grade"), [(3, "success"), (18, "failure")])
def test_a_roll_against_knockdown(roll, grade):
    told = story(gurps(), "none", attack=[10], damage=[7], knockdown=[roll])
    assert f"knockdown: {roll} against 10, a critical {grade}." in told


def test_a_roll_to_resist():
    scene = gurps(attacker__weapon__on_hit={"save": "ht", "damage": "1d"})
    told = story(scene, "none", attack=[10], damage=[2], save=[18])
    assert "it takes effect, on a critical failure." in told


@pytest.mark.parametrize(
    ("roll", "grade"), [(4, "a critical success"), (9, "a success"), (17, "a critical failure")]
)
def test_the_logs_line_for_a_skill_roll(roll, grade):
    fight = mantlet.SavedFight("gate")
    fight.start(gurps(), mantlet.RandomDice(1))
    fight.act({"type": "roll", "who": "Guard", "what": "HT"}, mantlet.TypedDice({"check": [roll]}))
    assert fight.now().entries[-1].summary.endswith(f": {grade}")
