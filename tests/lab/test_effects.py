"""Conditions, riders, fatigue and limited uses, in fights simple enough to work out by hand."""

from math import sqrt

import pytest
from msgspec.structs import replace
from scenes import chance

import mantlet
from mantlet.lab.fights import settle
from mantlet.lab.match import match_of
from mantlet.render.reports.fights import fight_report, story_report

# Exact, one die at a time, and from tables.
every_method = pytest.mark.parametrize("fights", [None, 150, 4000])
few_and_many = pytest.mark.parametrize("fights", [1, 1100])
PARALYSIS = {"name": "Paralysis", "condition": {"id": "paralyzed", "turns": "2d4x60"}}
# Swords & Wizardry has no natural 1, so the first always hits AC 10. The second does half the time.
UNERRING = {"attack_bonus": 9, "damage": "1"}
EVEN = {"attack_bonus": -1, "damage": "1"}
PINPRICK = {"name": "pin", "skill": 16, "damage": "1 pi", "parry": "no"}
DEADLY = PINPRICK | {"damage": "999 cut"}
SURE = float(chance(16))


def scene(system, attacker, defender, **keys):
    sides = {"attacker": {"name": "A"} | attacker, "defender": {"name": "D"} | defender}
    return mantlet.load({"system": system, "initiative": "attacker", "rules": []} | sides | keys)


def band(system, ours, theirs, **keys):
    fighters = [
        {"name": f"{side}{number}", "side": side} | each
        for side, members in (("A", ours), ("D", theirs))
        for number, each in enumerate(members)
    ]
    return mantlet.load({"system": system, "initiative": "attacker", "fighters": fighters} | keys)


def duel(pair, fights):
    result = mantlet.duel(pair, simulate=fights, seed=1)
    assert (result.method == "exact") == (fights is None)
    return result


def near(expected, fights, spread=0.5):
    return pytest.approx(float(expected), abs=4 * spread / sqrt(fights) if fights else 1e-9)


def said(report):
    return " ".join(getattr(block, "text", "") for block in report.blocks)


@every_method
@pytest.mark.parametrize(
    ("rider", "end"),
    [(PARALYSIS, "helpless"), ({"condition": "charmed"}, "fled"), ({"kills": True}, "fallen")],
)
def test_a_rider_ends_a_duel(fights, rider, end):
    """Each touch is saved against half the time, and half of the answering blows kill."""
    ghoul = UNERRING | {"hp": 1, "damage": 0, "on_hit": rider | {"save": "paralysis"}}
    result = duel(scene("sw", ghoul, EVEN | {"save": 11}), fights)
    side = result.sides[1]
    ends = {"helpless": side.helpless, "fled": side.fled, "fallen": side.fallen.value}
    assert result.p_attacker_wins == near(2 / 3, fights)
    assert ends.pop(end) == pytest.approx(result.p_attacker_wins)
    assert list(ends.values()) == pytest.approx([0, 0])
    assert result.mean_rounds == near(4 / 3, fights, 0.7)


@every_method
def test_a_gurps_rider_ends_a_duel(fights):
    """HT 10 resists half the time. The foe cannot answer, and has too many HP to fall."""
    weapon = PINPRICK | {"on_hit": PARALYSIS | {"save": "ht"}}
    result = duel(scene("gurps", {"weapon": weapon}, {"hp": 60}), fights)
    assert result.sides[1].helpless == pytest.approx(1)
    assert result.mean_rounds == near(2 / SURE, fights, 1.5)


@every_method
def test_the_rest_of_a_routine_is_not_struck_at_the_helpless(fights):
    """A second claw would wake the sleeper."""
    claws = UNERRING | {"damage": ["1", "1"], "on_hit": [{"condition": "asleep"}, {}]}
    result = duel(scene("sw", claws, {"hp": 2}), fights)
    assert (result.sides[1].helpless, result.mean_rounds) == pytest.approx((1, 1))


def test_one_against_two_ghouls_is_exact():
    """The hero fells one a round, and must save against two touches and then against one."""
    ghouls = UNERRING | {"count": 2, "hp": 1, "on_hit": PARALYSIS | {"save": "paralysis"}}
    result = settle(match_of(scene("sw", ghouls, UNERRING | {"save": 11})), None, 1)
    hero = result.sides[1]
    assert result.method == "exact"
    assert (hero.p_win.value, hero.helpless, hero.fallen.value) == pytest.approx((1 / 8, 7 / 8, 0))
    assert hero.hp_left == pytest.approx((10 - 3) / 8)


@every_method
@pytest.mark.parametrize(
    ("attacker", "conditions", "rounds"),
    [
        # 9 hp go at 3 a round, at 1 + 2 a round, or at 2 a round for two rounds and then at 1.
        ({"on_hit": {"damage": 2}}, [], 3),
        ({"on_hit": {"condition": {"name": "Poison", "each_turn": -2}}}, [], 3),
        ({}, [{"name": "Poison", "each_turn": -1, "turns": 2}], 7),
        # Blows of 2 leave 7 and 5, and then 1 comes back each round: 3 + 1, 2 + 1, 1 + 1 and 0.
        ({"damage": "2"}, [{"name": "Regeneration", "each_turn": 1, "delay": 2}], 6),
        ({"damage": "2"}, [{"name": "Regeneration", "each_turn": 1}], 8),
    ],
)
def test_hit_points_that_come_and_go(fights, attacker, conditions, rounds):
    pair = scene("sw", UNERRING | attacker, {"hp": 9, "conditions": conditions})
    assert duel(pair, fights and fights // 3).mean_rounds == pytest.approx(rounds)


@every_method
def test_a_breath_does_the_hit_points_left_until_it_is_spent(fights):
    """It does 10 and 9, and then claws do the last 3."""
    breath = {"name": "Breath", "kind": "magic", "damage": "hp", "uses": 2}
    dragon = UNERRING | {"hp": 10, "attacks": [breath]}
    result = duel(scene("sw", dragon, UNERRING | {"hp": 22}, attack={"weapon": "Breath"}), fights)
    assert (result.mean_rounds, result.sides[0].hp_left) == pytest.approx((5, 6))


@every_method
def test_two_who_cannot_hurt_each_other(fights):
    wight = UNERRING | {"hurt_only_by": "silver"}
    result = duel(scene("sw", wight, wight), fights and fights // 3)
    assert (result.p_unfinished, result.rounds) == (1, None)
    assert "A's attack cannot hurt D." in result.notes


@few_and_many
@pytest.mark.parametrize(
    ("condition", "turns", "rounds"), [("held", 2, 5), ("charmed", 2, 5), ("held", 61, 64)]
)
def test_the_sidelined_fight_again_when_it_runs_out(fights, condition, turns, rounds):
    held = UNERRING | {"conditions": [{"id": condition, "turns": turns}]}
    result = mantlet.battle(band("sw", [held, {}], [{"hp": 3}]), fights, seed=1)
    assert (result.mean_rounds, result.sides[0].helpless, result.sides[0].fled) == (rounds, 0, 0)


@few_and_many
def test_the_helpless_are_passed_over_while_poison_goes_on(fights):
    asleep = {"hp": 1, "conditions": ["paralyzed"]}
    poisoned = {"hp": 2, "conditions": ["paralyzed", {"name": "Poison", "each_turn": -1}]}
    result = mantlet.battle(
        band("sw", [UNERRING], [asleep, poisoned, {"conditions": "charmed"}, {"hp": 3}]),
        fights,
        seed=1,
    )
    side = result.sides[1]
    assert (result.p_attacker_wins, result.mean_rounds) == (1, 3)
    assert (side.fallen.value, side.helpless, side.fled) == (2, 1, 1)


@few_and_many
def test_a_sleeper_whom_poison_wakes_has_that_turn(fights):
    woken = UNERRING | {"conditions": ["asleep", {"name": "Poison", "each_turn": -1}]}
    assert mantlet.battle(band("sw", [woken, {}], [{"hp": 1}]), fights, seed=1).mean_rounds == 1


@few_and_many
def test_morale_is_not_checked_by_the_helpless_nor_for_them(fights):
    """A morale of 2 less 1 always breaks, and one of 2 and 10 more never does."""
    coward = {"hp": 1, "morale": 2, "conditions": [{"name": "Dread", "morale": -1}]}
    brave = coward | {"conditions": [{"name": "Blessed", "morale": 10}]}
    held = coward | {"conditions": ["held"]}
    sides = [
        mantlet.battle(band("sw", [foe], [coward, coward, brave, held]), fights, rounds=1).sides[1]
        for foe in (UNERRING | {"damage": 0, "on_hit": PARALYSIS}, UNERRING)
    ]
    assert [(e.fallen.value, e.fled, e.helpless) for e in sides] == [(0, 0, 2), (1, 1, 1)]


@pytest.mark.parametrize("system", ["ose", "gurps"])
def test_a_side_that_starts_helpless_has_lost(system):
    pair = scene(system, {"conditions": ["asleep"]}, {"hp": 7})
    for result in (mantlet.duel(pair), mantlet.battle(pair), mantlet.narrate(pair)[0]):
        assert (result.p_defender_wins, result.mean_rounds, result.sides[1].hp_left) == (1, 0, 7)
        assert (result.sides[0].helpless, result.sides[0].fallen.value) == (1, 0)
        assert result.notes[0].startswith("A is helpless from the start")
    assert "over before it starts" in said(fight_report(pair, mantlet.duel(pair)))


def test_a_paralyzed_loser_is_not_said_to_fall():
    ghoul = UNERRING | {"on_hit": PARALYSIS}
    pair, pack = scene("sw", ghoul, {}), scene("sw", ghoul, {"count": 2})
    assert "A wins in round 1. D is helpless." in said(story_report(pair, *mantlet.narrate(pair)))
    report = fight_report(pack, mantlet.battle(pack, 5), 1)
    assert "loses 0.0 of its 2 fighters, and 2.0 are left helpless" in said(report)


def skilled(skill, **keys):
    return DEADLY | {"skill": skill} | keys


@every_method
@pytest.mark.parametrize(
    ("attacker", "attack", "misses"),
    [
        ({"weapon": skilled(8), "conditions": ["berserk"]}, {}, [12]),
        ({"weapon": skilled(20), "conditions": ["severe-pain", "grappled"]}, {}, [12]),
        ({"weapons": [skilled(14), skilled(16, name="dirk")]}, {"dual_weapon": "main"}, [10, 8]),
        ({"weapons": [skilled(14), skilled(16, name="dirk")]}, {"dual_weapon": "off"}, [10, 8]),
    ],
)
def test_a_turn_of_gurps_blows(fights, attacker, attack, misses):
    """Any hit kills, so the fight lasts until one of each turn's rolls is made."""
    p_spared = 1
    for skill in misses:
        p_spared *= 1 - chance(skill)
    result = duel(scene("gurps", attacker, {}, attack=attack), fights)
    assert result.mean_rounds == near(1 / (1 - p_spared), fights, 1)


@every_method
def test_a_quick_shot_takes_two_rolls(fights):
    archer = {"weapon": skilled(15, kind="arrow"), "traits": ["heroic-archer"]}
    result = duel(scene("gurps", archer, {}, attack={"quick_shot": True}), fights)
    assert result.mean_rounds == near(1 / chance(12) ** 2, fights, 1.3)


@every_method
def test_pain_and_flurries_run_out(fights):
    """Flurries are at 10 while 2 FP are spare. Then a Rapid Strike is at 7. Pain takes 4 off 14."""
    flurry = {"rapid_strike": True, "flurry": True}
    result = duel(scene("gurps", {"weapon": skilled(13), "fp": 3}, {}, attack=flurry), fights)
    assert result.mean_rounds == near(1 + 1 / 4 / (1 - (1 - chance(7)) ** 2), fights, 2)
    assert "A uses extra effort at every chance, until 1 FP is left." in result.notes

    hurting = {"weapon": skilled(14), "conditions": [{"id": "severe-pain", "turns": 1}]}
    result = duel(scene("gurps", hurting, {}), fights)
    assert result.mean_rounds == near(1 + 1 / 2 / chance(14), fights, 0.7)


@pytest.mark.parametrize("fights", [60, 2000])
def test_mighty_blows_are_not_spent_before_the_sides_close(fights):
    """Two blows of 1 + 2, and then two of 1."""
    pair = scene("gurps", {"weapon": PINPRICK, "fp": 3}, {"hp": 100}, attack={"mighty_blows": True})
    result = mantlet.battle(pair, fights, approach=2, rounds=6, seed=1)
    assert 100 - result.sides[1].hp_left == near(8 * SURE, fights, 0.7)


@every_method
def test_a_feverish_defense_while_fp_are_spare(fights):
    """Skill 14 is critical on 4 or less. The first hit is dodged at 10, and later ones at 8."""
    hit, critical = chance(14) - chance(4), chance(4)
    tired = 1 / (critical + hit * (1 - chance(8)))
    pair = scene("gurps", {"weapon": skilled(14)}, {"dodge": 8, "fp": 2}, attack={"feverish": True})
    expected = (1 + hit * chance(10) * tired) / chance(14)
    assert duel(pair, fights).mean_rounds == near(expected, fights, 1.1)


@every_method
def test_a_feint_before_each_attack(fights):
    """The foe resists at 10 and dodges at 12, less the margin by which the Feint wins."""
    ways = {n: chance(n) - (chance(n - 1) if n > 3 else 0) for n in range(3, 15)}
    margins = {10 - n: p for n, p in ways.items() if n <= 10}
    margins[0] += 1 - chance(10)
    dodged = (1 - chance(14)) * chance(12) + sum(
        p * q * chance(max(4, 12 - max(0, 14 - roll - resisted)))
        for roll, p in ways.items()
        for resisted, q in margins.items()
    )
    p_kill = chance(4) + (chance(14) - chance(4)) * (1 - dodged)
    pair = scene("gurps", {"weapon": skilled(14), "maneuver": "all-out-feint"}, {"dodge": 12})
    assert duel(pair, fights).mean_rounds == near(1 / p_kill, fights, 1.6)


def test_one_who_is_too_blind_to_hit_is_named():
    result = mantlet.duel(scene("gurps", {"weapon": skilled(12), "conditions": ["blind"]}, {}))
    assert "A has too little skill left, and makes no attack." in result.notes


def test_poison_finishes_off_the_supernaturally_durable():
    poison = [{"name": "Poison", "each_turn": -2}]
    pair = scene(
        "gurps", {}, {"hp": 2, "traits": ["supernatural-durability"], "conditions": poison}
    )
    assert mantlet.duel(pair).mean_rounds == pytest.approx(6)


def test_a_long_gurps_condition_is_simulated_and_says_so():
    blessed = {"weapon": DEADLY, "conditions": [{"name": "Blessed", "attack": 1, "turns": 600}]}
    result = settle(match_of(scene("gurps", blessed, {})), None, 1, fallback=5)
    assert result.method == "simulated"
    assert "so long a condition on A" in result.notes[-1]


def test_a_rider_that_ends_a_stun_is_the_same_with_states_merged():
    club = PINPRICK | {"damage": "2 cr", "on_hit": {"save": "ht", "condition": "berserk"}}
    match = match_of(scene("gurps", {"weapon": club, "hp": 1}, {"weapon": DEADLY, "hp": 3}))
    merged, apart = (settle(replace(match, merges_states=on), None, 1) for on in (True, False))
    assert merged.p_attacker_wins == pytest.approx(apart.p_attacker_wins)


def test_what_a_fighter_would_have_to_choose_is_named():
    spells = [{"name": f"Spell {number}"} for number in range(40)]
    weapon = DEADLY | {"on_hit": {"name": "Curse"}}
    wizard = {"weapon": weapon, "powers": spells, "traits": ["luck"]}
    (note, _) = mantlet.duel(scene("gurps", wizard, {})).notes
    assert note.endswith("Luck; Curse; Spell 0, Spell 1, Spell 2 and 37 more powers.")


def test_shield_rules_against_a_ghoul():
    """It needs 15 against AC 16, and the save fails 13 times in 20. Block Value stops 3 in 8."""
    comparison = mantlet.compare(
        mantlet.load("ghouls-at-the-door"), tries=["block-value,splintered"]
    )
    rows = {row.name: row for row in comparison.rows}
    for name, p_wound in (("no shield", 6 / 20), ("book", 5 / 20), ("block-value", 6 / 20 * 5 / 8)):
        assert rows[name].p_effect == pytest.approx(1 - (1 - p_wound * 13 / 20) ** 3)
    assert not any(row.margin for row in comparison.rows)
    assert rows["splintered (first wound)"].beats(rows["splintered"])


def test_a_comparison_that_takes_away_the_second_weapon():
    weapon = DEADLY | {"on_hit": {"save": "ht", "damage": 1}}
    hero = {"weapon": DEADLY, "shield": {"db": 1, "skill": 12}}
    pair = scene("gurps", hero, {"weapon": weapon}, attack={"dual_weapon": "main"})
    bare = mantlet.compare(pair, tries=["small"], fights=50).rows[0]
    assert bare.p_effect == pytest.approx(SURE / 2)
    assert bare.p_win > 0.85
