"""One attack on a guarded ally, or on a wall.

The knight has Block 9, Dodge 8 and Parry 9, before a DB of 2; DR 2; and a shield of cover DR 9.
The wizard has Dodge 8 and no armor. The axe is at 14, for 2d+1 cut.
"""

import pytest
from scenes import blow, chance, guarded, said

import mantlet

DEFENSIBLE = chance(14) - chance(4)


def offered(scene):
    (guard,) = mantlet.odds(scene).exchange.guards
    return {offer.defense: offer.target for offer in guard.exchange.offers}


@pytest.mark.parametrize(
    ("knight", "expected"),
    [
        ({"shield_wall_training": False}, {"dodge": 10}),
        ({}, {"block": 11, "desperate-block": 13, "dodge": 10}),
        (
            {"shield_wall_training": False, "traits": ["sacrificial-block", "sacrificial-parry"]},
            {"block": 11, "desperate-block": 13, "parry": 11, "dodge": 10},
        ),
        ({"shield": False}, {"dodge": 8}),
        ({"maneuver": "all-out-strong"}, {}),
    ],
    ids=str,
)
def test_what_a_guard_can_try(knight, expected):
    assert offered(guarded(knight)) == expected


@pytest.mark.ruling("guard")
def test_a_guard_is_deceived_too_and_never_retreats():
    scene = guarded(attack__deceptive=1, attack__retreat=True)
    assert offered(scene) == {"block": 10, "desperate-block": 12, "dodge": 9}
    assert mantlet.odds(scene).defenses["dodge"].target == 8 - 1 + 3


@pytest.mark.parametrize(
    ("tries", "target"), [(None, 11), ("block", 11), ("dodge", 10), ("parry", 11), ("no", 0)]
)
def test_the_allys_odds_count_the_guard(tries, target):
    fixed = {"attack__guard": tries} if tries else {}
    scene = guarded({"traits": ["sacrificial-parry"]}, rules=[], **fixed)
    gets_by = 1 - (chance(target) if target else 0)
    odds = mantlet.odds(scene).defenses
    assert odds["none"].p_injury == chance(4) + DEFENSIBLE * gets_by
    assert odds["dodge"].p_injury == chance(4) + DEFENSIBLE * gets_by * (1 - chance(8))


def test_the_policy_never_dodges_into_a_blow():
    odds = mantlet.odds(guarded({"shield_wall_training": False})).defenses
    assert odds["none"].p_injury == chance(14)


def test_only_a_plain_hit_from_the_front_is_guarded():
    assert blow(guarded(), "none", attack=3, damage=2).guard is None
    assert blow(guarded(attack__from="shield-side"), "none", attack=10, damage=2).guard is None


def test_a_clean_block_costs_only_the_block():
    strike = blow(guarded(), attack=10, guard=9)
    assert (strike.injury, strike.guard.status.shield.damage) == (0, 0)
    assert strike.guard.status.blocked
    assert "Knight's Block for Wizard rolls 9 against 11" in said(mantlet.tell(strike))


def test_what_passes_the_shield_reaches_the_place_aimed_at():
    """13 cut is 9 past the shield's DR, and 4 past its cover DR, doubled at the neck."""
    scene = guarded({"dr": 9}, attack__location="neck", foe={"skill": 19})
    strike = blow(scene, attack=10, guard=11, damage=12, knockdown=5)
    assert (strike.injury, strike.guard.status.shield.damage) == (8, 9 * 3 // 2)
    assert strike.guard.status.injury == 0


def test_a_failure_costs_the_guard_nothing_and_gives_no_pick():
    scene = guarded(attack__guard="desperate-block", attack__on_failure="object")
    strike = blow(scene, "dodge", attack=10, guard=18, defense=12, damage=2)
    knight = strike.guard.status
    assert (strike.injury, knight.injury, knight.shield.damage) == (4, 0, 0)
    assert knight.shield.state == "ready"


def test_a_dodge_takes_the_blow_on_the_guards_own_armor():
    strike = blow(guarded(attack__guard="dodge"), attack=10, guard=10, damage=5)
    assert (strike.injury, strike.guard.status.injury) == (0, (6 - 2) * 3 // 2)


def test_a_guard_has_one_block_for_a_whole_volley():
    dice = mantlet.TypedDice({"attack": [10, 10], "guard": [5], "damage": [2]}, seed=1)
    first, second = mantlet.volley(guarded(), 2, dice, "none")
    assert (first.injury, second.injury, second.guard) == (0, 4, None)


def test_the_choice_has_the_odds_of_both():
    asked = []

    def note(request):
        asked.append(request)

    dice = mantlet.TypedDice({"attack": 10}, seed=1)
    mantlet.attack(guarded(rules=[]), dice, choices=mantlet.TypedChoices(ask=note))
    request = asked[0]
    assert (request.name, request.who, request.usual) == ("guard", "Knight", "block")
    figures = {option.id: option.figures for option in request.options}
    misses = 1 - chance(8)
    assert figures["no"]["p_injury"] == pytest.approx(misses)
    assert figures["block"]["p_injury"] == pytest.approx((1 - chance(11)) * misses)
    assert figures["dodge"]["guard_p_injury"] == pytest.approx(chance(10))


def test_a_slight_chance_is_not_rounded_up():
    """A Block of 16 and a Dodge of 14 both fail 0.17% of the time."""
    asked, changes = [], {"fighters[1].dodge": 14, "rules": []}
    scene = guarded({"shield": {"db": 2, "skill": 22}}, **changes)
    dice = mantlet.TypedDice({"attack": 10}, seed=1)
    mantlet.attack(scene, dice, choices=mantlet.TypedChoices(ask=asked.append))
    assert asked[0].options[0].outlook.startswith("Wizard: under 1% hurt")


def test_a_new_block_can_be_made_for_an_ally():
    brace = {"id": "mine", "defenses": [{"id": "brace", "like": "block", "bonus": 3}]}
    assert offered(guarded(rules=["mine"], house_rules=[brace]))["brace"] == 14


@pytest.mark.parametrize(
    ("knight", "changes", "cause"),
    [
        ({"guards": "Wizzard"}, {}, "Wizard"),
        ({"guards": "Raider"}, {}, "side"),
        ({"guards": "Knight"}, {}, "themselves"),
        ({}, {"attack__guard": "blok"}, "block"),
        ({}, {"attack__guard": "parry"}, "Sacrificial Parry"),
    ],
)
def test_refusals(knight, changes, cause):
    with pytest.raises(mantlet.MantletError, match=cause):
        mantlet.odds(guarded(knight, **changes))


def wall(count, shield="medium", **attack):
    hoplite = {"name": "Hoplite", "side": "Greeks", "count": count, "formation": "wall"}
    hoplite |= {"dodge": 8, "shield": {"name": shield, "db": 2, "skill": 12}}
    raider = {"name": "Raider", "side": "Foes", "weapon": {"skill": 14, "damage": "2d cut"}}
    keys = {"system": "gurps", "rules": [], "fighters": [raider, hoplite], "attack": attack}
    return mantlet.odds(mantlet.load(keys)).defenses


@pytest.mark.ruling("wall-front")
def test_between_two_shields_every_blow_is_from_the_front():
    assert wall(3, **{"from": "rear"})["block"].target == 11
    assert list(wall(2, **{"from": "rear"})) == ["none"]


def test_nobody_retreats_from_a_wall():
    assert wall(1, retreat=True)["dodge"].target == 13
    assert wall(2, retreat=True)["dodge"].target == 10


def test_an_argive_shield_adds_one_in_a_wall():
    alone, walled = wall(1, "Argive shield"), wall(2, "Argive shield")
    assert [walled[each].target - alone[each].target for each in ("dodge", "block")] == [1, 1]
