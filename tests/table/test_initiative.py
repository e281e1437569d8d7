"""Each old-school game's own initiative, at the table and in the lab."""

import pytest
from scenes import osr, said

import mantlet

# The first hit ends it, and each hits on all but a natural 1.
DEADLY = {
    f"{who}__{key}": value
    for who in ("attacker", "defender")
    for key, value in (("attack_bonus", 30), ("damage", "20"), ("hp", 1))
}
HITS = 19 / 20


def order(fight):
    return [each.name for each in fight.fight.combatants]


def opening(fight):
    return said(fight.saved.history()[0][0][0].steps)


@pytest.mark.parametrize("system", ["ose", "bfrpg", "sw"])
def test_typed_rolls_go_to_the_sides_as_listed_in_every_round(table, system):
    scene = osr(system=system, attacker__side="Zealots", defender__side="Abbey")
    fight = table(scene, initiative=[1, 6])
    assert order(fight) == ["Hild", "Orc"]
    fight.do("next")
    fight.do("next", {"initiative": [6, 1]})
    assert order(fight) == ["Orc", "Hild"]


def test_basic_fantasy_adds_dexterity(table):
    fight = table(osr(system="bfrpg", defender__dex=16), initiative=[5, 4])
    assert order(fight) == ["Hild", "Orc"]
    assert "Hild 6 (with +2 for Dexterity) and Orc 5" in opening(fight)


def test_old_school_essentials_does_not(table):
    assert order(table(osr(defender__dex=18), initiative=[5, 4])) == ["Orc", "Hild"]


@pytest.mark.parametrize(
    ("rolls", "expected"),
    [([14, 15], ["Hild 1", "Orc", "Hild 2"]), ([20, 1], ["Hild 2", "Orc", "Hild 1"])],
)
def test_old_dragon_characters_go_before_or_after_the_monsters(table, rolls, expected):
    scene = osr(system="od2", defender__dex=9, defender__wis=14, defender__count=2)
    fight = table(scene, initiative=rolls)
    for _ in range(3):
        assert order(fight) == expected
        fight.do("next")
    assert (fight.fight.round, order(fight)) == (2, expected)


def test_a_character_who_joins_late_rolls_and_a_monster_does_not(table):
    fight = table(osr(system="od2", defender__dex=12), initiative=[13])
    fight.do("next")
    fight.do("add", fighter={"name": "Wolf", "hp": 4}, side="attacker")
    fight.do("add", {"initiative": 3}, fighter={"name": "Ana", "hp": 4, "wis": 9}, side="defender")
    assert order(fight) == ["Ana", "Orc", "Wolf", "Hild"]


@pytest.mark.ruling("initiative-check")
def test_with_no_scores_the_sides_toss_for_it(table):
    fight = table(osr(system="od2"), initiative=[3, 3, 2, 5])
    assert order(fight) == ["Hild", "Orc"]
    assert "Nobody has DEX or WIS given" in opening(fight)


def test_foes_who_both_pass_toss_for_it(table):
    fight = table(osr(system="od2", attacker__dex=10, defender__dex=10), initiative=[1, 9, 2, 5])
    assert order(fight) == ["Hild", "Orc"]


def hild_wins(leads, ties=0):
    """Her chance when a hit kills, and she leads a round with this chance."""
    trails, misses = 1 - leads - ties, 1 - HITS
    return HITS * (leads + (trails + ties) * misses) / (1 - misses**2)


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"system": "bfrpg"}, hild_wins(15 / 36, 6 / 36)),
        ({"system": "bfrpg", "defender__dex": 16}, hild_wins(26 / 36, 4 / 36)),
        ({"system": "od2"}, hild_wins(1 / 2)),
        ({"system": "od2", "defender__dex": 15}, hild_wins(3 / 4)),
        ({"system": "od2", "defender__dex": 15, "attacker__wis": 10}, hild_wins(5 / 8)),
    ],
)
def test_the_lab_plays_the_same_initiative(changes, expected):
    scene = osr(**DEADLY, **changes)
    assert mantlet.duel(scene).sides[1].p_win.value == pytest.approx(expected)
    for fights, margin in ((1000, 0.05), (40_000, 0.01)):  # the plain loop, and then the tables
        rolled = mantlet.duel(scene, simulate=fights, seed=1)
        assert rolled.sides[1].p_win.value == pytest.approx(expected, abs=margin)


def test_a_battle_says_that_a_side_rolls_as_one():
    result = mantlet.battle(osr(system="bfrpg", defender__dex=16, defender__count=3), 10, seed=1)
    assert "defender rolls initiative as one, at its mean bonus of +2." in result.notes


def test_the_rolls_of_sides_with_plural_names():
    asked = []
    dice = mantlet.TypedDice(seed=1, ask=lambda request: asked.append(request.purpose))
    scene = osr(initiative="side", attacker__side="Foes", defender__side="Party")
    mantlet.SavedFight("f").start(scene, dice)
    assert [purpose.split()[0] for purpose in asked] == ["Foes'", "Party's"]
