"""Shields that wear by count or by force, a second die, limits, and shields that are lent.

The orc is at +1 for 1d8. Hild has AC 14 before her medium shield.
"""

from fractions import Fraction
from itertools import product

import pytest
from scenes import OSR, osr

import mantlet

ALWAYS = {"defender__sacrifice": "always", "defender__hp": 50}


def own(**parts):
    return {"rules": ["mine"], "house_rules": [{"id": "mine"} | parts]}


def injuries(scene, *damage, **rolls):
    """What each of a run of hits does, and the last one."""
    dice = mantlet.TypedDice({"attack": [19] * len(damage), "damage": list(damage)} | rolls)
    strikes = mantlet.volley(scene, len(damage), dice)
    return [each.injury for each in strikes], strikes[-1]


def test_so_many_sacrifices_by_size():
    parts = own(sacrifice=True, sacrifices=[1, 1, 2, 3])
    assert injuries(osr(**parts | ALWAYS), 5, 5, 5, 5)[0] == [0, 0, 5, 5]
    assert injuries(osr(**parts | ALWAYS, defender__shield="big"), 5, 5, 5, 5)[0] == [0, 0, 0, 5]


def test_a_hit_breaks_it_only_above_the_figure():
    assert injuries(osr(**own(reduce=2, breaks_over=4) | ALWAYS), 4, 5, 3)[0] == [2, 3, 3]


def test_a_hit_that_is_stopped_has_its_damage_rolled_to_see_if_it_breaks():
    scene = osr(**own(stop={"die": 6, "at_or_under": 3}, breaks_over=4) | ALWAYS)
    assert injuries(scene, 4, 8, 2, shield=[1, 1])[0] == [0, 0, 2]


@pytest.mark.ruling("higher-damage")
def test_a_second_die_gets_no_adds():
    scene = osr(**own(second_die="1d6"), attacker__damage="1d4+1", attacker__shield="small")
    higher = [max(weapon + 1, other) for weapon, other in product(range(1, 5), range(1, 7))]
    assert mantlet.odds(scene).mean_injury == Fraction(8, 20) * Fraction(sum(higher), 24)


def test_a_second_die_is_for_melee_with_a_shield():
    plain = Fraction(8, 20) * Fraction(9, 2)
    assert mantlet.odds(osr(**own(second_die="1d20"))).mean_injury == plain
    shot = {"attacker__shield": "small", "attacker__kind": "missile"}
    assert mantlet.odds(osr(**own(second_die="1d20") | shot)).mean_injury == plain


def party(*rules, **changes):
    fighters = [
        OSR["attacker"] | {"side": "Foes"},
        {"name": "Mage", "side": "Party", "ac": 10, "hp": 4},
        OSR["defender"] | {"side": "Party", "guards": "Mage"},
    ]
    return mantlet.load({"system": "ose", "rules": list(rules), "fighters": fighters} | changes)


def test_a_stop_roll_is_lent_only_under_a_rule_that_says_so():
    hits = Fraction(12, 20)
    assert mantlet.odds(party("one-in-six")).p_injury == hits
    assert mantlet.odds(party("one-in-six", "lend-a-shield")).p_injury == hits * Fraction(5, 6)
    from_behind = party("one-in-six", "lend-a-shield", attack={"from": "flank"})
    assert mantlet.odds(from_behind).p_injury == hits


def test_a_lent_shield_is_given_up_to_save_the_ally():
    taken, last = injuries(party("splintered", "lend-a-shield"), 1, 3, 2)
    assert taken == [1, 0, 2]
    assert last.guards[0].status.shield_lost


@pytest.mark.parametrize(
    ("parts", "cause"),
    [
        ({"ac": 1, "sacrifices": 2}, "It may be broken to cancel a hit"),
        ({"ac": 1, "breaks_over": 4}, "does nothing without"),
        ({"ac": 1, "lends": True}, "does nothing without"),
        ({"ac": 1, "hits_per_day": 2}, "does nothing without"),
        ({"ac": 1, "cancels_per": "fight"}, "does nothing without"),
        ({"cancels": 1, "cancels_per": "week"}, "round, fight, day"),
        ({"second_die": 1}, "at least 1"),
        ({"further_blocks": -5}, "GURPS rule"),
    ],
    ids=str,
)
def test_refusals(parts, cause):
    with pytest.raises(mantlet.InputError, match=cause):
        osr(**own(**parts))
