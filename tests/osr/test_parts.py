"""The parts of rules that referees pass around. Each figure is worked out by hand."""

from fractions import Fraction

import pytest

import mantlet
from mantlet.narration.osr.sentences import sentences
from mantlet.readers.shield_rules import OSR_RULES


def scene(rule, system="ose", **changes):
    """An orc who needs a 14, for 1d8, against a bearer whose shield gives no AC of itself."""
    own = [] if isinstance(rule, str) else [rule | {"id": "mine"}]
    keys = {
        "system": system,
        "rules": ["mine" if own else rule],
        "house_rules": own,
        "attacker": {"name": "Orc", "hp": 9, "ac": 11, "damage": "1d8", "attack_bonus": 0},
        "defender": {"name": "Hild", "hp": 20, "ac": 14, "damage": "1d6", "shield": "medium"},
    }
    return mantlet.load(keys, {key.replace("__", "."): value for key, value in changes.items()})


def blow(scenario, **rolls):
    return mantlet.attack(scenario, mantlet.TypedDice(rolls, seed=1))


def told(strike):
    return " ".join(step.text for step in mantlet.tell(strike))


HIT = Fraction(7, 20)
THRICE = {"attacker__damage": ["1d8"] * 3}


@pytest.mark.parametrize(
    ("rule", "changes", "injured"),
    [
        ("one-less", {}, HIT * Fraction(7, 8)),
        ("d4-off", {}, HIT * Fraction(7 + 6 + 5 + 4, 32)),
        ("shrinking-die", {}, HIT * Fraction(28, 96)),
        ("save-to-block", {"defender__save": 15}, HIT * Fraction(14, 20)),
        ("save-to-block", {}, HIT),
        ("beat-the-damage", {}, HIT * (1 - Fraction(3 + 2 + 1, 32))),
        ("shield-wall", {}, Fraction(6, 20)),
        ("shield-wall", {"defender__beside_shield": True}, Fraction(5, 20)),
        ("shield-wall", {"attack__kind": "missile"}, Fraction(4, 20)),
        ("shield-hp", {}, HIT / 2),
        ("grows-with-level", {"defender__level": 2}, Fraction(6, 20)),
        ("grows-with-level", {"defender__level": 9}, Fraction(3, 20)),
        ("d4-off", {"attack__from": "rear"}, HIT),
    ],
)
def test_the_chance_of_injury(rule, changes, injured):
    assert mantlet.odds(scene(rule, **changes)).p_injury == injured


def test_damage_is_reduced_after_the_save():
    breath = scene({"reduce": 2}, attack__kind="magic", defender__save=11)
    assert blow(breath, save=11, damage=7).injury == 7 // 2 - 2


def test_the_die_shrinks_only_when_damage_gets_through():
    strike = blow(
        scene("shrinking-die", **THRICE), attack=[19] * 3, damage=[5, 8, 6], shield=[5, 3, 1]
    )
    assert [str(each.exchange.reductions[0].dice) for each in strike.swings] == [
        "1d12",
        "1d12",
        "1d10",
    ]
    assert (strike.injury, strike.defender.status.shield_lost) == (5 + 5, True)
    assert "shield breaks on that roll" in told(strike)


@pytest.mark.parametrize(
    ("system", "save", "roll", "stopped", "breaks"),
    [
        ("ose", 15, 15, True, False),
        ("ose", 15, 1, False, True),
        ("od2", 8, 1, True, False),
        ("od2", 8, 20, False, True),
    ],
)
def test_a_save_to_block_breaks_on_its_worst_face(system, save, roll, stopped, breaks):
    strike = blow(scene("save-to-block", system, defender__save=save), attack=19, save=roll)
    assert (strike.injury == 0, strike.defender.status.shield_lost) == (stopped, breaks)


def test_magic_that_a_save_fails_to_stop_is_saved_against():
    odds = mantlet.odds(scene("save-to-block", attack__kind="magic", defender__save=11))
    assert odds.mean_injury == Fraction(1, 2) * (Fraction(9, 2) + Fraction(16, 8)) / 2


def test_a_miss_does_not_spend_the_rounds_one_try():
    strike = blow(scene("beat-the-damage", **THRICE), attack=[2, 19, 19], damage=[3, 1], shield=4)
    assert strike.injury == 1


def test_a_shield_loses_what_it_stops():
    rolls = {"attack": [19] * 3, "shield": [1, 1], "damage": [8, 5, 2]}
    strike = blow(scene("shield-hp", **THRICE), **rolls)
    assert [each.defender.status.shield_damage for each in strike.swings] == [8, 0, 0]
    assert (strike.injury, strike.defender.status.shield_lost) == (2, True)
    assert "loses 8 hp, and has 2 left" in told(strike)


@pytest.mark.parametrize(
    ("shield", "survives"), [("medium", Fraction(2, 6)), ("medium +2", Fraction(4, 6))]
)
def test_a_sacrificed_shield_may_survive(shield, survives):
    odds = mantlet.odds(scene("may-survive", defender__shield=shield, defender__sacrifice="always"))
    assert (odds.p_injury, odds.p_shield_lost) == (0, odds.swings[0].p_hit * (1 - survives))


def test_a_buckler_cannot_be_splintered():
    always = {"defender__sacrifice": "always"}
    assert mantlet.odds(scene("shield-wall", **always)).p_injury == 0
    assert mantlet.odds(scene("shield-wall", defender__shield="buckler", **always)).p_injury > 0


@pytest.mark.parametrize(("kind", "damage"), [("melee", ["1d8", "1d3"]), ("missile", ["1d8"])])
def test_a_bash_is_a_melee_attack(kind, damage):
    odds = mantlet.odds(scene("shield-bash", attacker__shield="small", attack__kind=kind))
    assert [str(each.exchange.blow.damage) for each in odds.swings] == damage


def test_a_shield_wears_in_a_saved_fight_and_a_new_one_is_whole():
    saved = mantlet.SavedFight("wear")
    saved.start(scene("book", initiative="attacker"))
    plank = {"id": "plank", "reduce": 3, "hp": 5}
    saved.act({"type": "rules", "house_rules": [plank], "rules": ["plank"]})
    attack = {"type": "attack", "who": "Orc", "whom": "Hild"}
    saved.act(attack, mantlet.TypedDice({"attack": 19, "damage": 4}))

    def hild():
        standing = mantlet.standings(saved.now().fight)[1]
        return standing.hp, standing.shield.hp

    assert hild() == (19, 2)
    saved.act({"type": "damage", "who": "Hild", "amount": 2, "to": "shield"})
    assert hild() == (19, 0)
    saved.act({"type": "swap", "who": "Hild", "shield": "small"})
    assert hild() == (19, 5)


def test_the_slow_strike_last_whatever_the_initiative():
    saved = mantlet.SavedFight("slow")
    saved.start(scene("book", attacker__slow=True), mantlet.TypedDice({"initiative": [6, 1]}))
    assert saved.now().fight.current == "Hild"
    saved.act({"type": "attack", "who": "Hild", "whom": "Orc"}, mantlet.TypedDice({"attack": 1}))


@pytest.mark.parametrize("battles", [50, 5000])
def test_one_slow_fighter_on_a_side_goes_after_the_foe(battles):
    sure = {"hp": 1, "ac": 10, "attack_bonus": 20, "damage": "1"}
    fighters = [
        sure | {"name": "Zweihander", "side": "A", "slow": True},
        sure | {"name": "Porter", "side": "A", "damage": []},
        sure | {"name": "Orc", "side": "B"},
    ]
    scenario = mantlet.load({"system": "sw", "initiative": "attacker", "fighters": fighters})
    assert mantlet.battle(scenario, battles, seed=1).p_defender_wins == 1


@pytest.mark.parametrize(
    ("keys", "key", "cause"),
    [
        ({"ac": 1, "lasts": 2}, "lasts", "does nothing without"),
        ({"survives_on": 2}, "survives_on", "sacrifice"),
        ({"reduce": -1}, "reduce", "above 0"),
        ({"reduce": 2, "shrinks": True}, "shrinks", "needs dice"),
        ({"stop": {"die": 6}}, "stop.die", "at_or_under"),
        ({"stop": {"breaks_on": 1}}, "stop.die", "give the die"),
        ({"stop": {"save": True, "die": 6, "at_or_under": 2}}, "stop.save", "not by both"),
        ({"stop": {"die": 6, "at_or_under": 2, "breaks_on": 7}}, "stop.breaks_on", "never shows 7"),
    ],
)
def test_a_rule_that_makes_no_sense_is_refused(keys, key, cause):
    with pytest.raises(mantlet.InputError, match=cause) as refusal:
        OSR_RULES.read(keys | {"id": "mine"})
    assert refusal.value.key == key


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ({"ac": {"default": 1, "missile": 3}}, "+1 AC (+3 against missiles)."),
        (
            {"reduce": "d4", "lasts": 1},
            "No AC. The shield takes 1d4 off each hit. "
            "The shield breaks once it has stopped or reduced 1 hit. "
            "This works against breath and the like too.",
        ),
        (
            {"ac": [0, 1, 1, "d4"]},
            "+0/+1/+1/+1d4 AC. (Buckler/small/medium/big.)",
        ),
        ({}, "A shield does nothing."),
    ],
)
def test_a_rules_sentence(keys, said):
    assert sentences(OSR_RULES.read(keys | {"id": "mine"})[0]) == said
