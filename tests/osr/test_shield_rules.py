"""The old-school rules. The orc is +1 against AC 14, so it hits on 13: 8 times in 20."""

from collections import Counter
from fractions import Fraction as F  # noqa: N817

import pytest
from scenes import blow, osr, said

import mantlet
from mantlet.readers.shield_rules import OSR_RULES

HIT = F(8, 20)
BREATH = {"attack__kind": "magic", "attacker__damage": "10", "defender__save": 15}


def p_injury(*rules, **changes):
    return mantlet.odds(osr(*rules, **changes)).p_injury


def mean_injury(*rules, **changes):
    return mantlet.odds(osr(*rules, **changes)).mean_injury


@pytest.mark.parametrize(
    ("rule", "kind", "expected"),
    [
        ("book", "melee", [F(7, 20)] * 4),
        ("book-missile", "melee", [F(7, 20)] * 4),
        ("book-missile", "boulder", [F(6, 20)] * 4),
        ("block-value", "melee", [HIT * F(n, 8) for n in (7, 6, 5, 4)]),
        ("block-value", "missile", [HIT * F(n, 6) for n in (5, 4, 3, 2)]),
        ("block-value", "boulder", [HIT * F(n, 12) for n in (11, 10, 9, 8)]),
        ("ac-bonus", "melee", [F(n, 20) for n in (7, 6, 5, 4)]),
        ("ac-bonus-low", "melee", [F(n, 20) for n in (8, 8, 7, 7)]),
        ("cover", "missile", [HIT * F(n, 100) for n in (90, 80, 50, 25)]),
        ("cover", "melee", [HIT * F(n, 100) for n in (95, 90, 75, 63)]),
        ("one-in-six", "melee", [HIT * F(5, 6)] * 4),
        ("plus-two", "melee", [F(6, 20)] * 4),
    ],
)
def test_each_rule_at_each_size(rule, kind, expected):
    sizes = ("buckler", "small", "medium", "big")
    assert [p_injury(rule, attack__kind=kind, defender__shield=size) for size in sizes] == expected


@pytest.mark.ruling("buckler-d2")
def test_random_ac():
    assert p_injury("random-ac", defender__shield="buckler") == F(7 + 6, 40)
    assert p_injury("random-ac", defender__shield="big") == F(7 + 6 + 5 + 4 + 3 + 2 + 1 + 1, 160)


def test_the_default_is_block_value_and_no_main_rule_is_the_book():
    assert mantlet.odds(osr(rules=None)).p_injury == HIT * F(5, 8)
    assert p_injury() == p_injury("bypass") == F(7, 20)


@pytest.mark.ruling("relative-size")
def test_ogres_remorhazes_and_belts():
    assert p_injury("block-value", attacker__size=1) == HIT * F(9, 12)
    assert p_injury("block-value", defender__size=-1) == HIT * F(9, 12)
    assert (
        p_injury("block-value", attacker__size=2)
        == p_injury("block-value", attacker__strong=2)
        == HIT
    )
    assert p_injury("block-value", attacker__size=2, defender__strong=True) == HIT * F(9, 12)


@pytest.mark.ruling("giants-boulder")
def test_a_giants_boulder_can_be_blocked():
    assert p_injury("block-value", attacker__size=2, attack__kind="boulder") == HIT * F(9, 12)


@pytest.mark.ruling("two-shields")
def test_two_shields():
    both = {"defender__shield": ["small", "big"]}
    assert p_injury("block-value", **both) == HIT * F(6, 8) * F(4, 8)
    assert p_injury("ac-bonus", **both) == F(4, 20)
    assert p_injury("book", defender__shield=["big", "buckler +2"]) == F(5, 20)
    hampered = {"attacker__shield": ["buckler", "small"], "defender__shield": False}
    assert p_injury("attack-penalty", **hampered) == F(5, 20)


@pytest.mark.ruling("magic-die")
def test_magic_is_blocked_and_then_saved_against():
    unblocked = F(14, 20) * 10 + F(6, 20) * 5
    assert mean_injury("block-value", **BREATH) == F(9, 12) * unblocked
    assert mean_injury("block-value", **BREATH, rulings={"magic-die": 6}) == F(3, 6) * unblocked
    assert mean_injury("block-value", **BREATH, attack__blockable=False) == unblocked
    assert mean_injury("book", **BREATH, attack__save="negates") == 7
    assert mean_injury("book", **BREATH, attack__rolls_to_hit=True) == F(7, 20) * unblocked


@pytest.mark.parametrize(("system", "saves"), [("ose", 9), ("od2", 18)])
def test_option_1_helps_a_save_in_the_games_own_direction(system, saves):
    assert mean_injury("ac-bonus", **BREATH, system=system) == 10 - 5 * F(saves, 20)


@pytest.mark.ruling("block-natural-20")
def test_a_natural_20_is_blocked_unless_ruled_otherwise():
    assert blow(osr("block-value"), attack=20, shield=3).injury == 0
    assert (
        blow(osr("block-value", rulings={"block-natural-20": False}), attack=20, damage=4).injury
        == 4
    )


@pytest.mark.ruling("block-stops-riders")
@pytest.mark.parametrize(("ruling", "words"), [(True, "stopped too"), (False, "still apply")])
def test_poison_on_a_stopped_hit(ruling, words):
    scene = osr("block-value", rulings={"block-stops-riders": ruling})
    assert words in said(mantlet.tell(blow(scene, attack=15, shield=3)))


@pytest.mark.ruling("no-shield-behind")
@pytest.mark.parametrize("rule", [rule.id for rule in OSR_RULES.built_in.values()])
def test_no_rule_helps_from_behind_or_in_flight(rule):
    assert p_injury(rule, attack__from="rear") == HIT
    assert p_injury(rule, defender__fleeing=True) == F(10, 20)


@pytest.mark.ruling("unaware")
def test_the_surprised_and_helpless_get_nothing():
    assert (
        p_injury("cover", defender__surprised=True)
        == p_injury("cover", defender__helpless=True, attack__kind="missile")
        == HIT
    )


@pytest.mark.ruling("too-big")
def test_bypass_from_the_flank_and_by_size():
    assert p_injury("ac-bonus", attack__from="flank") == F(5, 20)
    assert p_injury("ac-bonus", "bypass", attack__from="flank") == HIT
    assert p_injury("ac-bonus", "bypass", attacker__size=2) == HIT
    assert p_injury("ac-bonus", "bypass", attacker__size=2, rulings={"too-big": 3}) == F(5, 20)


@pytest.mark.ruling("surrounded")
def test_a_shield_meets_three_of_a_mob():
    assert [p_injury("plus-two", "bypass", attack__nth_attacker=n) for n in (3, 4)] == [
        F(6, 20),
        HIT,
    ]
    assert p_injury("plus-two", "bypass", attack__nth_attacker=2, rulings={"surrounded": 1}) == HIT


@pytest.mark.ruling("barrier-stacks")
def test_barriers_and_the_turtle():
    arrows = {"attack__kind": "missile"}
    assert p_injury("block-value", **arrows, defender__barrier="turtle") == HIT * F(10, 100)
    assert p_injury("block-value", **arrows, defender__barrier=20) == HIT * F(3, 6)
    assert p_injury("book", defender__barrier=75, attacker__size=3) == F(7, 20) * F(63, 100)
    assert p_injury("book", defender__barrier=75, attack__from="flank") == F(7, 20)
    stacked = {"defender__barrier": 20, "rulings": {"barrier-stacks": True}}
    assert p_injury("block-value", **arrows, **stacked) == HIT * F(3, 6) * F(80, 100)


@pytest.mark.ruling("magic-shield")
def test_a_magic_shield_adds_to_ac_under_any_rule():
    assert p_injury("block-value", defender__shield="medium +2") == F(6, 20) * F(5, 8)


@pytest.mark.ruling("medium-by-default")
def test_a_shield_of_no_size_is_medium():
    assert p_injury("ac-bonus", defender__shield=True) == F(5, 20)


def test_an_active_block_needs_a_spare_attack_and_a_lower_die():
    assert p_injury("active-block") == F(7, 20)
    spare = osr("active-block", defender__damage=["1d8", "1d8"])
    # The block needs 15, and attack dice of 16 to 20 leave it 1 to 5 faces.
    assert mantlet.odds(spare).p_injury == F(7, 20) - F(1 + 2 + 3 + 4 + 5, 400)
    assert blow(spare, attack=18, shield=17).defender.status.owes_attack
    assert blow(spare, attack=18, shield=18, damage=3).injury == 3


def test_a_shield_splinters_for_the_hit_that_would_drop_its_bearer():
    assert blow(osr("splintered"), attack=19, damage=7).injury == 7
    saved = blow(osr("splintered", attacker__damage=["1d8"] * 2), attack=[19, 13], damage=[8, 2])
    assert (saved.injury, saved.defender.shields_held) == (2, ())


def test_adnd_shields_meet_so_many_attacks_a_round():
    assert mean_injury("adnd", attacker__damage=["1"] * 3) == F(7 + 7 + 8, 20)


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"defender__ac": 30}, F(1, 20)),
        ({"defender__ac": 30, "system": "sw"}, 0),
        ({"defender__ac": 0}, F(19, 20)),
        ({"system": "od2"}, F(6, 20)),
        ({"system": "bfrpg", "attack__from": "rear"}, F(10, 20)),
        ({"defender__dac": 5, "attacker__thac0": 17}, F(8, 20)),
        ({"defender__dac": 5, "attacker__thac0": 17, "system": "bfrpg"}, F(8, 20)),
        ({"defender__armor": "plate", "system": "bfrpg"}, F(4, 20)),
    ],
)
def test_the_base_games(changes, expected):
    assert p_injury("book", **changes) == expected


def test_a_hit_does_at_least_1_and_old_dragon_doubles_the_die():
    assert blow(osr("book", attacker__damage="1d4-3"), attack=19, damage=1).injury == 1
    assert (
        blow(osr("book", system="od2", attacker__damage="1d8+2"), attack=20, damage=5).injury == 12
    )


@pytest.mark.parametrize(
    ("system", "table"),
    [
        (
            "ose",
            {"1/2": 0, "1": 0, "1+1": 1, "4+1": 4, "7": 6, "9": 7, "10": 8, "22": 14, "40": 14},
        ),
        ("bfrpg", {"1/2": 0, "1+1": 1, "9": 8, "11": 9, "15": 11, "19": 12, "20": 13, "32": 16}),
        ("sw", {"1": 1, "9+3": 9, "20": 15}),
    ],
)
def test_attack_bonus_by_hit_dice(system, table):
    def bonus(hd):
        return osr(system=system, attacker={"hd": hd, "damage": "1d6"}).attacker.attack_bonus

    assert {hd: bonus(hd) for hd in table} == table


def test_descending_ac_is_shown_descending(cli):
    words = cli.words("odds fighter-and-orc --rules ac-bonus --set defender.dac=5")
    assert "AC is 2. 5 armor, -3 AC and save bonus" in words


@pytest.mark.parametrize("rule", [rule.id for rule in OSR_RULES.built_in.values()])
def test_rolled_frequencies_match(rule):
    scene = osr(rule, attacker__damage=["1d4", "1d6"], defender__block="always", defender__hp=5)
    dice, count = mantlet.RandomDice(3), 1000
    rolled = Counter(mantlet.attack(scene, dice).injury for _ in range(count))
    odds = mantlet.odds(scene).injury
    assert sum(odds.values()) == 1
    for injury, p in odds.floats():
        assert abs(rolled[injury] - count * p) <= 4.5 * (count * p * (1 - p)) ** 0.5 + 1


def test_a_referees_own_rule_is_data(tmp_path):
    (tmp_path / "mine.toml").write_text(
        'id = "Mine"\nac = "1d2"\nstop = { die = 4, at_or_under = 1 }'
    )
    files = {"rule_files": [str(tmp_path / "mine.toml")]}
    assert p_injury("mine", **files) == F(7 + 6, 40) * F(3, 4)
    assert mantlet.odds(mantlet.load("own-rule")).p_injury == F(7, 20) * F(4, 6)


@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        ({"id": "cover", "ac": 1}, "taken"),
        ({"id": "x", "ac": [1, 2]}, "each size"),
        ({"id": "x", "ac": "__import__('os')"}, "not dice"),
        ({"id": "x", "stop": {"dice": 6}}, "Did you mean 'die'"),
    ],
)
def test_faults_in_a_rule(rule, cause):
    with pytest.raises(mantlet.InputError, match=cause):
        osr(house_rules=[rule])


def test_two_shields_splinter_as_one():
    twice = {"attacker__damage": ["1d8", "1d8"], "defender__hp": 1}
    assert p_injury("splintered", **twice, defender__shield=["small", "big"]) == F(7, 20) * HIT
