"""Each figure in the GURPS rules, against an answer worked out by hand.

The raider has skill 14. The guard has HP 12, HT 10, DR 2, Dodge 8, Block and both Parries 9, a
DB 2 shield (DR 4, HP 20) and a sword (DR 6, HP 12).
"""

from fractions import Fraction

import pytest
from msgspec.structs import replace
from scenes import HAND_FREE, blow, chance, gurps, targets, targets_with_bare_hand

import mantlet
from mantlet import RuleError
from mantlet.gurps.damage_dice import swing, thrust

DEFENSES = ("dodge", "block", "parry", "unarmed-parry")
DESPERATE = ("desperate-block", "desperate-parry", "desperate-unarmed")
ARROW = {"attack__kind": "arrow"}
THRUST = {"attack__kind": "thrust"}
RETREAT = {"attack__retreat": True}
BASHER = {"attacker__shield": {"name": "medium", "skill": 12}}


def armed(damage, **changes):
    """A scene with a sure hit for this damage, on a guard too strong to be knocked back."""
    weapon = {"attacker__weapon__skill": 25, "attacker__weapon__damage": damage}
    return gurps(**weapon | {"defender__st": 1000} | changes)


def hands_for(defense):
    return HAND_FREE if defense == "unarmed-parry" else {}


def hit(damage, location="torso", **changes):
    """An undefended hit, with every later roll passed."""
    scene = armed(damage, attack__location=location, **changes)
    return mantlet.attack(scene, mantlet.TypedDice({"attack": 10}, ask=lambda _: 3), "none")


def asked(scene, defense="none", **rolls):
    """The targets of the rolls that an attack calls for beyond these, by name. Each is passed."""
    found = {}

    def note(request):
        found.setdefault(request.name, []).append(request.target)
        return 3

    mantlet.attack(scene, mantlet.TypedDice({"attack": 10} | rolls, ask=note), defense)
    return found


def wounds(strike):
    return [(wound.part, wound.injury) for wound in strike.harm.wounds]


def skill(**changes):
    return mantlet.odds(gurps(**changes)).attack_skill


def against(defender, **changes):
    """The target of each defense that is left to this fighter."""
    scene = gurps(**changes)
    defenses = mantlet.odds(replace(scene, fighters=(scene.attacker, defender))).defenses
    return {name: each.target for name, each in defenses.items() if name != "none"}


# The shield in these hands


@pytest.mark.parametrize(
    ("posture", "dodge", "retreating", "melee", "shot_at"),
    [
        ("standing", 8, 11, 14, 14), ("crouching", 8, 11, 12, 12), ("kneeling", 6, 6, 12, 12),
        ("sitting", 6, 6, 12, 12), ("lying", 5, 8, 10, 12), ("crawling", 5, 8, 10, 12),
    ],
)  # fmt: skip
def test_postures(posture, dodge, retreating, melee, shot_at):
    bare = {"defender__posture": posture, "defender__shield": False}
    assert (targets(**bare)["dodge"], targets(**bare, **RETREAT)["dodge"]) == (dodge, retreating)
    assert (skill(attacker__posture=posture), skill(**bare, **ARROW)) == (melee, shot_at)
    assert skill(attacker__posture=posture, **ARROW) == skill(**bare) == 14


@pytest.mark.parametrize(("location", "expected"), [("torso", 12), ("leg", 10), ("arm", 12)])
def test_a_low_target_hides_only_the_torso_and_legs(location, expected):
    low = {"defender__posture": "hunkered", "defender__shield": False}
    assert skill(**low, **ARROW, attack__location=location) == expected
    assert targets(**low) == {}


@pytest.mark.parametrize(
    ("db", "trained", "melee", "ranged", "defenses"),
    [
        (2, False, 14, 14, (10, 11, 11, 8)),
        (3, False, 12, 14, (11, 12, 12, 9)),
        (3, True, 14, 14, (11, 12, 12, 9)),
        (4, False, 12, 12, (11, 12, 12, 9)),
        (4, True, 13, 13, (11, 12, 13, 9)),
    ],
)
def test_large_shields(db, trained, melee, ranged, defenses):
    bearer = {"attacker__shield": db, "attacker__shield_wall_training": trained}
    assert (skill(**bearer), skill(**bearer, **ARROW)) == (melee, ranged)
    found = targets_with_bare_hand(defender__shield__db=db, defender__shield_wall_training=trained)
    assert tuple(map(found.get, DEFENSES)) == defenses


@pytest.mark.parametrize(
    ("changes", "block"),
    [
        ({"defender__shield__db": 5, "rules": []}, 9 + 5),
        ({"defender__shield__db": -2, "rules": []}, 9),
        ({"defender__shield__sized_for": 1, "rules": []}, 9 + 2),
        ({"defender__shield__grip_sm": 2, "rules": []}, 9 + 2),
        ({"defender__shield__sized_for": 1}, 9 + 3),
        ({"defender__shield__grip_sm": 2}, 7 + 2),
        ({"defender__shield__grip_sm": 0, "rulings": {"poor-grip": "forbid"}}, 9 + 2),
        ({"defender__shield__grip_sm": 1, "rulings": {"poor-grip": "forbid"}}, None),
        ({"defender__shield__grip_sm": 2, "rulings": {"poor-grip": "buckler"}}, 7 + 2),
        ({"defender__shield__grip_sm": -2, "rulings": {"poor-grip": "buckler"}}, 8 + 2),
        ({"defender__shield__grip_sm": -2}, 7 + 2),
        ({"defender__shield__db": -1, "defender__shield__grip_sm": 1}, 3 + (12 - 1 - 2) // 2),
    ],
)
def test_size_and_grip(changes, block):
    assert targets(**changes).get("block") == block


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"attacker__shield": 5, "rules": []}, 12),
        ({"attacker__sm": 1, "defender__sm": 2, "rules": []}, 16),
        ({"attack__location": "shield"}, 12),
        ({"attack__location": "shield", "defender__posture": "hunkered"}, 12),
        ({"defender__posture": "hunkered", "attack__from": "shield-side"}, 14),
    ],
)
def test_shields_and_size_in_the_roll_to_hit(changes, expected):
    assert skill(**changes) == expected


@pytest.mark.parametrize(
    ("hp", "velocity", "dice"),
    [
        (25, 1, "1d-3"), (26, 1, "1d-2"), (10, 5, "1d-2"), (17, 3, "1d-1"), (33, 3, "1d-1"),
        (10, 10, "1d"), (149, 1, "1d"), (15, 10, "2d"), (249, 1, "2d"), (25, 10, "3d"),
    ],
)  # fmt: skip
def test_slam_dice(hp, velocity, dice):
    rush = {"attack__weapon": "rush", "attack__velocity": velocity, "attacker__hp": hp}
    scene = gurps(**rush, attacker__shield={"db": 0, "skill": 12})
    assert str(mantlet.odds(scene).exchange.blow.damage) == f"{dice} cr"


@pytest.mark.parametrize(
    ("st", "dice"),
    [(1, "1d-6"), (10, "1d-2"), (12, "1d-1"), (14, "1d"), (18, "1d+2"), (19, "2d-1"), (27, "3d-1")],
)
def test_a_bash_does_thrust(st, dice):
    scene = gurps(**BASHER, attack__weapon="bash", attacker__st=st)
    assert str(mantlet.odds(scene).exchange.blow.damage) == f"{dice} cr"


@pytest.mark.parametrize(
    ("weapon", "shield"),
    [("bash", {"db": -1}), ("rush", {"db": -1}), ("rush", {"db": 1, "buckler": True})],
)
def test_shields_that_cannot_strike(weapon, shield):
    with pytest.raises(RuleError, match=f"cannot {weapon}"):
        skill(attack__weapon=weapon, attacker__shield=shield | {"skill": 12})


def test_third_edition():
    names = ("buckler", "small", "medium", "large")
    assert [mantlet.shield(name, system="gurps3").wielded.db for name in names] == [1, 2, 3, 4]
    old = {"system": "gurps3", "defender__pd": 3}
    assert targets(**old) == {"dodge": 8 + 5, "block": 6 + 5, "parry": 6 + 5}
    assert targets(**old, **HAND_FREE)["unarmed-parry"] == 8
    assert targets(**old, defender__hp_left=1)["dodge"] == 8 + 5
    assert targets(defender__pd=3)["dodge"] == 8 + 2


def test_a_fighter_who_fell_is_not_behind_the_shield():
    fallen = blow(armed("3 cut"), "dodge", attack=10, defense=18).defender
    assert against(fallen)["dodge"] == 8 + 2 - 3
    assert targets(defender__posture="lying")["dodge"] == 8 + 3 - 3


def test_a_miss_spares_full_cover():
    scene = gurps(defender__shield__db=5)
    assert blow(scene, attack=15).shield_damage == 0
    odds = mantlet.odds(scene).defenses["none"]
    assert odds.p_lands == 0


def test_a_hunkered_fighter_cannot_attack_round_a_small_shield():
    with pytest.raises(RuleError, match="hunkered"):
        skill(attacker__posture="hunkered", attacker__shield=1)


# Attack and defense


@pytest.mark.parametrize(
    ("location", "penalty"),
    [
        ("torso", 0), ("arm", 2), ("leg", 2), ("shield-arm", 4), ("hand", 4), ("foot", 4),
        ("shield-hand", 8), ("face", 5), ("neck", 5), ("skull", 7), ("vitals", 3),
    ],
)  # fmt: skip
def test_to_hit_each_location(location, penalty):
    assert skill(attack__location=location, attacker__weapon__damage="1d imp") == 14 - penalty


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"attacker__maneuver": "all-out-determined"}, 18),
        ({"attacker__maneuver": "all-out-determined", **ARROW}, 15),
        ({"attacker__maneuver": "all-out-double"}, 14),
        ({"attacker__maneuver": "move-and-attack", "attacker__weapon__skill": 12}, 8),
        ({"attacker__maneuver": "move-and-attack", "attacker__weapon__skill": 20}, 9),
        ({"attacker__maneuver": "move-and-attack", **ARROW}, 12),
        ({"attack__deceptive": 1}, 12),
        ({"attack__deceptive": 2}, 10),
        ({"attacker__weapon__skill": 3}, 3),
    ],
)
def test_attack_skill(changes, expected):
    assert skill(**changes) == expected


def test_a_deceptive_attack_cannot_leave_9():
    with pytest.raises(RuleError, match="10 or more"):
        skill(attacker__weapon__skill=11, attack__deceptive=1)


@pytest.mark.parametrize(("kind", "basic"), [("swing", 7 + 1 + 2), ("arrow", 7 + 1)])
def test_all_out_attack_strong_is_for_melee(kind, basic):
    scene = gurps(attacker__maneuver="all-out-strong", attack__kind=kind, defender__hp=40)
    assert blow(scene, "none", attack=10, damage=7).harm.basic == basic


@pytest.mark.parametrize(
    ("level", "hits", "criticals"), [(3, 4, 4), (14, 14, 4), (15, 15, 5), (16, 16, 6), (25, 16, 6)]
)
def test_a_critical_hit_allows_no_defense(level, hits, criticals):
    scene = gurps(attacker__weapon__skill=level, defender__shield=False)
    expected = chance(criticals) + (chance(hits) - chance(criticals)) * (1 - chance(8))
    assert mantlet.odds(scene).defenses["dodge"].p_lands == expected


@pytest.mark.parametrize(
    ("dodge", "roll", "posture"),
    [
        (15, 17, "lying"), (16, 17, "standing"), (16, 18, "lying"), (15, 16, "standing"),
        (5, 14, "standing"), (5, 15, "lying"),
    ],
)  # fmt: skip
def test_a_fumbled_dodge_is_a_fall(dodge, roll, posture):
    scene = armed("3 cut", defender__dodge=dodge, defender__shield=False)
    assert blow(scene, "dodge", attack=10, defense=roll).defender.status.posture == posture


@pytest.mark.parametrize(("roll", "injury"), [(4, 0), (5, 1)])
def test_a_defense_below_3_succeeds_on_3_or_4(roll, injury):
    scene = armed("3 cut", defender__dodge=0, defender__shield=False)
    assert blow(scene, "dodge", attack=10, defense=roll).injury == injury


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        (THRUST, (10, 11, 11, 11, 13, 10, 11)),
        ({"attack__kind": "unarmed"}, (10, 11, 11, 11, 13, 10, 11)),
        ({"attack__kind": "thrown"}, (10, 11, 10, 10, 13, 15, 10)),
        ({"attack__kind": "thrown-small"}, (10, 11, 9, 9, 13, 13, 9)),
        ({"attack__kind": "bolt"}, (10, 11, None, None, 13, 9, None)),
        ({"attack__kind": "bullet"}, (10, None, None, None, None, None, None)),
        ({"attack__kind": "breath"}, (10, None, None, None, 13, None, None)),
        ({"attack__from": "shield-side"}, (8, 9, None, 6, 11, None, 6)),
        ({"attack__from": "weapon-side"}, (6, None, 7, 4, None, 8, 6)),
        (RETREAT, (13, 12, 12, 9, 14, 11, 9)),
        ({"defender__stunned": True, **RETREAT}, (6, 7, 7, 4, 9, 6, 4)),
        ({"defender__maneuver": "move-and-attack"} | RETREAT, (10, 11, None, None, 13, None, None)),
        ({"defender__maneuver": "all-out-determined"}, (None,) * 7),
        ({"defender__maneuver": "all-out-double"}, (None,) * 7),
        ({"defender__sm": 2}, (8, 9, 9, 6, 9, 11, 10)),
        ({"attacker__sm": 2}, (10, 11, 11, 8, 13, 10, 8)),
        ({"defender__sm": 3, **ARROW}, (8, 8, None, None, 8, 12, None)),
    ],
)  # fmt: skip
def test_defense_targets(changes, expected):
    assert tuple(map(targets_with_bare_hand(**changes).get, DEFENSES + DESPERATE)) == expected


@pytest.mark.parametrize(
    ("changes", "defense", "target"),
    [
        ({"defender__weapon__parry": -1}, "parry", 10),
        ({"defender__weapon__parry": "no"}, "parry", None),
        ({"defender__weapon__natural": True}, "parry", None),
        ({"defender__weapon__two_handed": True, "attack__from": "shield-side"}, "parry", 9),
        ({"defender__weapon__parry_bonus": 1}, "parry", 12),
        ({"defender__shield__block_bonus": 1}, "block", 12),
        ({"defender__unarmed__parry_bonus": 1, **HAND_FREE}, "unarmed-parry", 9),
        ({"defender__hp_left": 3}, "dodge", 4 + 2),
    ],
)
def test_one_defense(changes, defense, target):
    assert targets(**changes).get(defense) == target


@pytest.mark.parametrize(
    ("style", "swing", "retreat"),
    [("brawling", -3, 1), ("boxing", -3, 3), ("judo", 0, 3), ("karate", 0, 3), ("sumo", -3, 1)],
)
def test_unarmed_styles(style, swing, retreat):
    trained = {"defender__unarmed__style": style, **HAND_FREE}
    assert targets(**trained)["unarmed-parry"] == 11 + swing
    assert targets(**trained, **THRUST, **RETREAT)["unarmed-parry"] == 11 + retreat


@pytest.mark.parametrize(
    ("defense", "parry", "expected"),
    [
        ("parry", "0", [11, 7, 3]),
        ("parry", "0F", [11, 9, 7]),
        ("desperate-parry", "0F", [10, 8, 6]),
        ("unarmed-parry", "0F", [11, 7, 3]),
    ],
)
def test_further_parries(defense, parry, expected):
    dice = mantlet.TypedDice({"attack": [10] * 3, "defense": [3] * 3})
    scene = armed("3 cut", **THRUST, defender__weapon__parry=parry, **hands_for(defense))
    assert [each.offer.target for each in mantlet.volley(scene, 3, dice, defense)] == expected


@pytest.mark.parametrize(
    ("defense", "left"),
    [
        ("dodge", (10, 11, 11, 8)),
        ("block", (10, None, 11, 8)),
        ("parry", (10, 11, 7, 8)),
        ("unarmed-parry", (10, 11, 11, 4)),
    ],
)
def test_a_defense_uses_up_only_itself(defense, left):
    guard = blow(gurps(**hands_for(defense)), defense, attack=10, defense=6).defender
    found = against(guard.but(in_hand="nothing")) | against(guard.but(in_hand="sword"))
    assert tuple(map(found.get, DEFENSES)) == left


@pytest.mark.parametrize(
    ("changes", "parries"),
    [
        ({"attacker__weapon__weight": 20}, (True, True)),
        ({"attacker__weapon__weight": 20.1}, (False, False)),
        ({"attacker__weapon__weight": 40, "defender__weapon__two_handed": True}, (True, False)),
        ({"attacker__weapon__weight": 41, "defender__weapon__two_handed": True}, (False, False)),
        ({"attack__kind": "unarmed", "attacker__st": 200}, (True, True)),
        ({"attack__kind": "unarmed", "attacker__st": 201}, (False, False)),
        ({"attack__weapon": "rush", "attacker__st": 20, **BASHER}, (True, True)),
        ({"attack__weapon": "rush", "attacker__st": 21, **BASHER}, (False, False)),
        ({"attacker__st": 300}, (True, True)),
    ],
)
def test_st_10_parries_up_to_20_pounds_a_hand(changes, parries):
    found = targets_with_bare_hand(defender__st=10, **changes)
    assert ("parry" in found, "unarmed-parry" in found) == parries


@pytest.mark.parametrize(
    ("pounds", "sixths", "injury"), [(5.9, 0, 0), (6, 2, 0), (8, 3, 0), (15.9, 6, 0), (16, 6, 3)]
)
def test_a_two_pound_sword_parries_a_heavy_weapon(pounds, sixths, injury):
    scene = armed("4 cut", attacker__weapon__weight=pounds, defender__weapon__weight=2, rules=[])
    strikes = [
        mantlet.attack(
            scene, mantlet.TypedDice({"attack": 10, "defense": 9, "break": die}), "parry"
        )
        for die in range(1, 7)
    ]
    states = [each.defender.status.wear("sword").state for each in strikes]
    assert states == ["destroyed"] * sixths + ["ready"] * (6 - sixths)
    assert {each.injury for each in strikes} == {injury}


@pytest.mark.parametrize(
    ("defense", "kind", "pick", "struck"),
    [
        ("unarmed-parry", "thrust", "arm", "arm"),
        ("unarmed-parry", "unarmed", "arm", "torso"),
        ("parry", "thrust", "arm", "torso"),
        ("desperate-block", "thrust", "arm", "shield-arm"),
        ("desperate-parry", "thrust", "arm", "arm"),
        ("desperate-unarmed", "unarmed", "arm", "arm"),
        ("desperate-unarmed", "unarmed", "object", "arm"),
        ("desperate-unarmed", "unarmed", "target", "torso"),
    ],
)
def test_the_attackers_pick(defense, kind, pick, struck):
    scene = armed("4 cut", attack__kind=kind, attack__on_failure=pick, **hands_for(defense))
    assert wounds(blow(scene, defense, attack=10, defense=14)) == [(struck, 3)]


@pytest.mark.parametrize(
    ("policy", "hp_left", "defense"),
    [
        ("least-injury", 12, "desperate-block"),
        ("never-desperate", 6, "block"),
        ("desperate-when-hurt", 7, "block"),
        ("desperate-when-hurt", 6, "desperate-block"),
    ],
)
def test_policies(policy, hp_left, defense):
    """Nothing passes the shield, so the highest target is best: Block 13, or 15 desperately."""
    guard = {"defender__policy": policy, "defender__hp_left": hp_left}
    scene = armed("5 cut", **guard, defender__shield__skill=16)
    assert blow(scene, attack=10, defense=6).offer.defense == defense


def test_a_block_stays_used_after_a_dodge():
    scene = gurps(defender__policy=["block", "dodge"])
    dice = mantlet.TypedDice({"attack": [10] * 3, "defense": [6] * 3})
    tried = [each.offer.defense for each in mantlet.volley(scene, 3, dice, "block")]
    assert tried == ["block", "dodge", "dodge"]
    guard = blow(scene, "block", attack=10, defense=6).defender
    parried = blow(replace(scene, fighters=(scene.attacker, guard)), "parry", attack=10, defense=6)
    assert "block" not in against(parried.defender)


def test_a_fumbled_parry_leaves_the_shield_ready():
    strike = blow(armed("3 cut"), "parry", attack=10, defense=18)
    assert strike.defender.status.shield.state == "ready"


def test_the_chance_that_a_weapon_breaks():
    """A hit that is not critical, a parry of 9, and then 2 in 6."""
    weights = {"attacker__weapon__weight": 9, "defender__weapon__weight": 3}
    parry = mantlet.odds(gurps(**weights, defender__shield=False)).defenses["parry"]
    assert parry.p_weapon_breaks == (chance(14) - chance(4)) * chance(9) * Fraction(2, 6)


# Damage to shields


@pytest.mark.parametrize(
    ("roll", "shield_damage", "injury"), [(8, 0, 0), (9, 3, 0), (10, 3, 0), (11, 0, 6)]
)
def test_the_rolls_that_db_turns(roll, shield_damage, injury):
    strike = blow(armed("6 cut"), "dodge", attack=10, defense=roll)
    assert (strike.shield_damage, strike.injury) == (shield_damage, injury)


@pytest.mark.parametrize(
    ("kind", "loss"),
    [
        ("cr", 60), ("burn", 60), ("cut", 90), ("imp", 30), ("pi++", 30), ("pi+", 20), ("pi", 12),
        ("pi-", 6),
    ],
)  # fmt: skip
def test_multipliers_for_objects(kind, loss):
    losses = [hit(f"{n} {kind}", "shield", defender__dr=99).shield_damage for n in (4, 5, 64)]
    assert losses == [0, 1, loss]


@pytest.mark.parametrize(
    ("die", "part"), [(1, "shield-arm"), (2, "shield-arm"), (3, "leg"), (6, "leg")]
)
def test_what_passes_a_shield_hits_its_arm_on_1_or_2(die, part):
    strike = blow(armed("14 cr", attack__location="leg"), "block", attack=10, defense=11, arm=die)
    assert wounds(strike) == [(part, 14 - 9 - 2)]


@pytest.mark.parametrize(
    ("damage", "hp", "loss", "passed"),
    [
        ("9 cr", 23, 5, []), ("10 cr", 23, 6, [1]), ("10 cr", 24, 6, []),
        ("10(2) cr", 23, 8, [6]), ("10(3) cr", 20, 9, [7]),
    ],
)  # fmt: skip
def test_cover_dr(damage, hp, loss, passed):
    strike = hit(damage, "shield", defender__shield__hp=hp, defender__dr=0)
    assert (strike.shield_damage, wounds(strike)) == (loss, [("torso", n) for n in passed])


@pytest.mark.parametrize(("loss", "rolls"), [(39, 0), (40, 1), (60, 2), (119, 4), (120, 0)])
def test_a_shield_rolls_against_12_at_each_multiple(loss, rolls):
    scene = armed(f"{loss + 4} burn", attack__location="shield", defender__dr=200)
    assert asked(scene).get("gear", []) == [12] * rolls


@pytest.mark.parametrize(
    ("damage", "st", "yards"),
    [("7 cr", 10, 0), ("8 cr", 10, 1), ("16 cr", 10, 2), ("5 cr", 2, 5), ("16 imp", 10, 0)],
)
def test_yards_of_knockback(damage, st, yards):
    assert hit(damage, defender__st=st, defender__dr=20).harm.knockback == yards


@pytest.mark.parametrize(
    ("name", "figures"),
    [
        ("light", (1, 25, 2, 5, 20)), ("small-light", (1, 30, 3, 2, 12)),
        ("small", (1, 40, 8, 6, 30)), ("small-heavy", (1, 40, 6, 4, 15)),
        ("medium", (2, 60, 15, 7, 40)), ("medium-light", (2, 45, 7, 2, 16)),
        ("large", (3, 90, 25, 9, 60)), ("medium-heavy", (2, 60, 14, 4, 20)),
        ("light-cloak", (1, 20, 2, 1, 3)), ("large-light", (3, 68, 10, 2, 18)),
        ("heavy-cloak", (2, 50, 5, 1, 5)), ("large-heavy", (3, 90, 20, 4, 22)),
    ],
)  # fmt: skip
def test_stock_shields(name, figures):
    built = mantlet.build_shield(name)
    assert (built.db, built.cost, built.weight, built.dr, built.hp) == figures


@pytest.mark.parametrize(
    ("sm", "factor", "hp"),
    [
        (-6, 0.01, 9), (-5, 0.0225, 12), (-4, 0.09, 18), (-3, 0.16, 22), (-2, 0.25, 26),
        (-1, 0.64, 35), (1, 2.25, 53), (2, 6.25, 74), (3, 12.25, 93), (4, 25, 117),
        (5, 56.25, 154), (6, 100, 186), (7, 225, 244),
    ],
)  # fmt: skip
def test_a_medium_shield_at_each_size(sm, factor, hp):
    built = mantlet.build_shield("medium", sm)
    assert (built.cost, built.weight) == pytest.approx((60 * factor, 15 * factor))
    assert (built.dr, built.hp) == (7, hp)


@pytest.mark.parametrize(
    ("material", "pounds", "dr", "hp"),
    [("wood", 1, 2, 8), ("wood-and-metal", 8, 4, 16), ("metal", 3, 6, 12), ("metal", 27, 6, 24)],
)
def test_weapons_as_objects(material, pounds, dr, hp):
    keys = {"skill": 12, "material": material, "weight": pounds}
    (weapon,) = gurps(defender={"weapon": keys}).defender.weapons
    assert (weapon.dr, weapon.hp) == (dr, hp)


@pytest.mark.parametrize(
    ("changes", "roll"), [({"attack__from": "weapon-side"}, 6), ({"attack__location": "shield"}, 8)]
)
def test_a_dodge_that_had_no_db_spares_the_shield(changes, roll):
    strike = blow(armed("9 cut", **changes), "dodge", attack=10, defense=roll)
    assert (strike.shield_damage, strike.injury) == (0, 0)


def test_a_blow_wears_only_what_it_strikes():
    blocked, parried = (
        blow(armed("8 cr"), defense, attack=10, defense=8)
        for defense in ("desperate-block", "desperate-parry")
    )
    assert (blocked.shield_damage, blocked.weapon_damage) == (4, 0)
    assert (parried.shield_damage, parried.weapon_damage) == (0, 2)


def test_the_shield_arm_is_hit_one_time_in_three():
    scene = armed("10 cr", attack__location="shield", defender__dr={"torso": 1})
    assert mantlet.odds(scene).defenses["none"].p_injury == chance(16) / 3


# Desperate Defenses


@pytest.mark.parametrize(
    ("changes", "target"),
    [
        ({"attack__limbs": 3}, None),
        ({"attack__limb": "leg"}, None),
        ({"attack__limbs": 3, "defender__posture": "sitting"}, 9 + 3 - 2),
        ({"defender__sm": 1}, 9 + 2 + 1),
    ],
)
def test_limbs_in_a_desperate_parry(changes, target):
    assert targets(**THRUST, **changes).get("desperate-unarmed") == target


@pytest.mark.parametrize(
    ("damage", "expected"), [("10 cr", [("arm", 7)]), ("13 cr", [("arm", 7), ("torso", 1)])]
)
def test_an_arm_covers_for_half_hp_and_twice_its_dr(damage, expected):
    strike = blow(armed(damage), "desperate-unarmed", attack=10, defense=8, knockdown=10)
    assert wounds(strike) == expected


def test_a_sitting_fighter_may_take_the_blow_on_a_leg():
    scene = armed("5 cr", attack__limb="leg", defender__posture="sitting")
    assert wounds(blow(scene, "desperate-unarmed", attack=10, defense=6)) == [("leg", 3)]


# Injury


@pytest.mark.parametrize(
    ("kind", "torso", "limb", "neck"),
    [
        ("cr", 12, 12, 18), ("cut", 18, 18, 24), ("imp", 24, 12, 24), ("burn", 12, 12, 12),
        ("pi-", 6, 6, 6), ("pi", 12, 12, 12), ("pi+", 18, 12, 18), ("pi++", 24, 12, 24),
    ],
)  # fmt: skip
def test_multipliers_for_flesh(kind, torso, limb, neck):
    expected = {"torso": torso, "face": torso, "neck": neck, "skull": (12 - 2) * 4}
    expected |= dict.fromkeys(("arm", "shield-arm", "leg", "hand", "shield-hand", "foot"), limb)
    expected |= {"vitals": 12 * 3} if kind.startswith(("imp", "pi")) else {}
    assert {at: hit(f"14 {kind}", at, defender__hp=99).injury for at in expected} == expected


@pytest.mark.parametrize(("kind", "least"), [("cr", 0), ("cut", 1), ("pi-", 1)])
def test_the_least_damage(kind, least):
    strike = blow(armed(f"1d-4 {kind}", defender__dr=0), "none", attack=10, damage=1)
    assert (strike.harm.basic, strike.injury) == (least, least)


@pytest.mark.parametrize(
    ("part", "most"),
    [("arm", 6), ("shield-arm", 6), ("leg", 6), ("hand", 4), ("shield-hand", 4), ("foot", 4)],
)
def test_the_most_that_a_limb_bears(part, most):
    strikes = [hit(f"{amount} cr", part, defender__dr=0) for amount in (most, most + 1, 30)]
    assert [(each.injury, each.defender.status.crippled) for each in strikes] == [
        (most, ()),
        (most + 1, (part,)),
        (most + 1, (part,)),
    ]


@pytest.mark.parametrize(
    ("part", "sword", "left"),
    [
        ("arm", "dropped", (10, 11, None, None, 13, None, 7)),
        ("hand", "dropped", (10, 11, None, None, 13, None, 7)),
        ("shield-arm", "ready", (9, None, 10, None, None, 10, 7)),
        ("shield-hand", "ready", (9, None, 10, None, None, 10, 7)),
    ],
)
def test_what_a_crippled_arm_leaves(part, sword, left):
    guard = hit("9 cr", part).defender
    assert guard.status.wear("sword").state == sword
    assert tuple(map(against(guard).get, DEFENSES + DESPERATE)) == left


@pytest.mark.parametrize("location", ["face", "neck", "skull", "vitals", "arm", "leg", "torso"])
@pytest.mark.parametrize(("level", "roll"), [(12, 13), (12, 14), (16, 17)])
def test_a_miss_by_one(location, level, roll):
    aimed = {"attack__location": location, "attacker__weapon__damage": "3 pi"}
    scene = gurps(**aimed, attacker__weapon__skill=14 + level - skill(**aimed))
    strays = roll == 13 and location in ("face", "neck", "skull", "vitals")
    assert wounds(blow(scene, "none", attack=roll)) == [("torso", 1)] * strays


@pytest.mark.parametrize(
    ("hp", "injury", "shock"),
    [(9, 3, 3), (12, 4, 4), (12, 5, 4), (19, 3, 3), (20, 1, 0), (20, 3, 1), (30, 8, 2)],
)
def test_shock(hp, injury, shock):
    assert hit(f"{injury + 2} cr", defender__hp=hp).defender.status.shock == shock


def test_shock_adds_up_and_spares_defenses():
    dice = mantlet.TypedDice({"attack": [10] * 3})
    guards = [each.defender for each in mantlet.volley(armed("4 cr"), 3, dice, "none")]
    assert [each.status.shock for each in guards] == [2, 4, 4]
    assert against(guards[-1]) == targets()


@pytest.mark.parametrize(
    ("damage", "location", "hp", "expected"),
    [
        ("6 pi", "torso", 12, None), ("7 pi", "torso", 12, 10), ("7 pi", "torso", 13, 10),
        ("6 pi", "neck", 12, None), ("7 pi", "neck", 12, 10),
        ("4 pi", "hand", 12, None), ("5 pi", "hand", 12, 10),
        ("6 pi", "face", 12, 10), ("7 pi", "face", 12, 5), ("1 pi", "face", 20, None),
        ("2 pi", "vitals", 12, 10), ("3 pi", "vitals", 12, 5),
        ("2 pi", "skull", 12, None), ("3 pi", "skull", 12, 10), ("4 pi", "skull", 12, 0),
    ],
)  # fmt: skip
def test_the_knockdown_roll(damage, location, hp, expected):
    scene = armed(damage, attack__location=location, defender__hp=hp, defender__dr=0)
    assert asked(scene) == ({} if expected is None else {"knockdown": [expected]})


@pytest.mark.parametrize(("buckler", "state"), [(False, "ready"), (True, "dropped")])
def test_a_knockdown_drops_a_buckler_and_not_a_strapped_shield(buckler, state):
    scene = armed("9 pi", defender__shield__buckler=buckler)
    assert blow(scene, "none", attack=10, knockdown=11).defender.status.shield.state == state


@pytest.mark.parametrize(
    ("hp_left", "injury", "rolls"),
    [(12, 23, 0), (12, 24, 1), (12, 71, 4), (-12, 11, 0), (-23, 1, 1)],
)
def test_death_rolls(hp_left, injury, rolls):
    scene = armed(f"{injury + 2} pi", defender__hp_left=hp_left, defender__ht=11)
    assert asked(scene).get("death", []) == [11] * rolls


def test_a_death_roll_failed_by_3_kills():
    assert blow(armed("26 pi"), "none", attack=10, death=13).defender.status.out == "dead"


def test_the_figures_of_the_odds():
    """With DR 2, 1d+6 crushing cripples an arm (7 injury or more) on a 3 or more."""
    odds = mantlet.odds(armed("1d+6 cr", attack__location="arm")).defenses["none"]
    assert odds.p_crippling == odds.p_major_wound == chance(16) * Fraction(4, 6)
    assert odds.mean_injury == chance(16) * Fraction(5 + 6 + 4 * 7, 6)


def test_the_exact_chance_of_a_knockout():
    """HT 10 fails by 5 on a 15 or more."""
    scene = armed("9 pi")
    ends = mantlet.exact(lambda dice: mantlet.attack(scene, dice, "none").defender.status.out)
    assert ends["unconscious"] == chance(16) * (1 - chance(14))


def test_a_crippled_shield_arm_cannot_bash():
    scene = gurps(attack__weapon="bash")
    with pytest.raises(RuleError, match="shield arm is crippled"):
        mantlet.odds(replace(scene, fighters=(hit("9 cr", "shield-arm").defender, scene.attacker)))


@pytest.mark.parametrize(
    ("st", "thrusts", "swings"),
    [
        (1, "1d6-6", "1d6-5"), (8, "1d6-3", "1d6-2"), (9, "1d6-2", "1d6-1"), (10, "1d6-2", "1d6"),
        (13, "1d6", "2d6-1"), (16, "1d6+1", "2d6+2"), (20, "2d6-1", "3d6+2"), (26, "2d6+2", "5d6"),
        (27, "3d6-1", "5d6+1"), (30, "3d6", "5d6+2"), (40, "4d6+1", "7d6-1"), (45, "5d6", "7d6+1"),
        (50, "5d6+2", "8d6-1"), (55, "6d6", "8d6+1"), (60, "7d6-1", "9d6"), (65, "7d6+1", "9d6+2"),
        (70, "8d6", "10d6"), (75, "8d6+2", "10d6+2"), (100, "11d6", "13d6"), (110, "12d6", "14d6"),
    ],
)  # fmt: skip
def test_damage_by_strength(st, thrusts, swings):
    assert (str(thrust(st)), str(swing(st))) == (thrusts, swings)


@pytest.mark.parametrize("by_name", [False, True])
@pytest.mark.parametrize(
    ("typed", "damage", "kind"),
    [
        ("sw+1 cut", "2d cut", "swing"),
        ("thr−1 cr", "1d-1 cr", "thrust"),
        ("Swing + 2 (2) cutting", "2d+1(2) cut", "swing"),
        ("thr imp", "1d imp", "thrust"),
    ],
)
def test_typed_damage_from_st_13(typed, damage, kind, by_name):
    keys = {"name": "Heirloom", "skill": 12, "damage": typed, "by_name": by_name}
    (weapon,) = gurps(attacker__st=13, attacker__weapon=keys).attacker.weapons
    assert (str(weapon.damage), weapon.kind) == (damage, kind)


@pytest.mark.parametrize(
    ("st", "typed", "refusal"),
    [
        (None, "sw+1 cut", "weapon.damage: .* needs the fighter's ST"),
        (13, "sw+1", "'sw.1' is not GURPS damage. .* a type, like .* 'sw.1 cut'"),
    ],
)
def test_damage_from_st_says_what_it_lacks(st, typed, refusal):
    with pytest.raises(mantlet.InputError, match=refusal):
        gurps(attacker__st=st, attacker__weapon__damage=typed)


def test_part_of_an_items_name_means_its_first_attack():
    mace = {"item": "Small Mace", "skill": 12, "damage": "1d+3 cr"}
    modes = [mace | {"name": f"Small Mace ({mode})"} for mode in ("swing", "thrown")]
    scene = gurps(attacker__weapons=modes, attack__weapon="mace")
    assert mantlet.odds(scene).exchange.blow.weapon.name == "Small Mace (swing)"
