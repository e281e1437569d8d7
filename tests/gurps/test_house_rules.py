"""GURPS house rules as data: what each part does, what is refused, and the rule in words.

The guard has Block 9, Dodge 8 and Parry 9, before a DB of 2. The shield has DR 4 and 20 HP.
"""

import pytest
from msgspec.structs import replace
from scenes import blow, chance, gurps, said, targets

import mantlet
from mantlet.engine.rule_parts import declared
from mantlet.gurps.house_rules import DESPERATE
from mantlet.gurps.parts import DefenseRule, HouseRule, RuleModifier
from mantlet.narration.gurps.sentences import rule_line
from mantlet.readers.gurps_rules import GURPS_RULES
from mantlet.readers.house_rules import read_rules, rule_table

BOOK = {"dodge": 10, "block": 11, "parry": 11}
DIVE = {"id": "dive", "like": "dodge", "bonus": 3}


def own(*on, **parts):
    """The changes that put one rule of the GM's own in play, with these others."""
    return {"rules": [*on, "mine"], "house_rules": [{"id": "mine"} | parts]}


def modifier(to, amount=1, **when):
    return own(modifiers=[{"to": to, "amount": amount} | when])


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        (modifier("defense", -2), {"dodge": 8, "block": 9, "parry": 9}),
        (modifier("parry", kind=["melee"]), BOOK | {"parry": 12}),
        (modifier("parry", kind=["thrust"]), BOOK),
        (modifier("block", damage=["cut"]), BOOK | {"block": 12}),
        (modifier("block", damage=["cr"]), BOOK),
        (modifier("dodge", location=["head"]) | {"attack__location": "face"}, BOOK | {"dodge": 11}),
        (modifier("dodge", location=["head"]) | {"attack__location": "leg"}, BOOK),
        (modifier("dodge", kind=["swing"], location=["legs"]), BOOK),
        (modifier("block", min_db=2), BOOK | {"block": 12}),
        (modifier("block", min_db=3), BOOK),
        (modifier("block", in_wall=True), BOOK),
        (modifier("block", retreating=True), BOOK),
        (
            modifier("block", retreating=True) | {"attack__retreat": True},
            {"dodge": 13, "block": 13, "parry": 12},
        ),
        (modifier("dodge", posture=["crouching"]), BOOK),
        (modifier("dodge", posture=["crouching"]) | {"defender__posture": "crouching"},
         BOOK | {"dodge": 11}),
        (modifier("block", 2, **{"from": ["shield-side"]}) | {"attack__from": "shield-side"},
         {"dodge": 8, "block": 11}),
        (own(db_counts_for=["block", "parry"]), BOOK | {"dodge": 8}),
        (own(db_counts_for=[]), {"dodge": 8, "block": 9, "parry": 9}),
        (own(shield_cover=True), {"dodge": 8, "block": 9, "parry": 9}),
        (own(defenses=[DIVE | {"db_times": 0}]), BOOK | {"dive": 11}),
        (own(defenses=[DIVE | {"kind": ["ranged"]}]), BOOK),
        (own(defenses=[DIVE | {"replaces": "dodge"}]), {"dive": 13, "block": 11, "parry": 11}),
        (own(defenses=[DIVE | {"replaces": "dodge", "kind": ["ranged"]}]), BOOK),
        (own(defenses=[DIVE], modifiers=[{"to": "dodge", "amount": -1}]),
         BOOK | {"dodge": 9, "dive": 12}),
    ],
    ids=str,
)  # fmt: skip
def test_targets(changes, expected):
    assert targets(**changes) == expected


def test_a_family_includes_its_desperate_form():
    found = targets(**modifier("block", 2) | {"rules": ["desperate", "mine"]})
    assert (found["block"], found["desperate-block"]) == (13, 15)


def test_rules_add_up():
    rules = [{"id": each, "modifiers": [{"to": "block", "amount": 1}]} for each in ("a", "b")]
    assert targets(rules=["a", "b", "db-for-block"], house_rules=rules) == {
        "dodge": 8, "block": 13, "parry": 9,
    }  # fmt: skip


def test_modifiers_to_attack_and_damage():
    assert mantlet.odds(gurps(**modifier("attack", -2))).exchange.skill == 12
    strike = blow(gurps(**modifier("damage", 3)), "none", attack=10, damage=2)
    assert strike.injury == (2 + 1 + 3 - 2) * 3 // 2


def test_the_articles_defenses_can_be_written_by_anyone():
    """Read back from their own table under other ids, they have the odds of the article's."""
    table = rule_table(DESPERATE) | {"id": "mine"}
    table["defenses"] = [each | {"id": f"my-{each['id']}"} for each in table["defenses"]]
    for changes in ({}, {"defender__sm": 3, "attacker__sm": 0}, {"attack__kind": "arrow"}):
        on = {"rules": ["shield-damage", "desperate", "mine"], "house_rules": [table]}
        found = mantlet.odds(gurps(**on | changes)).defenses
        articles = [name for name in found if name.startswith("desperate")]
        assert len(articles) >= 2
        for name in articles:
            theirs, mine = (found[each] for each in (name, f"my-{name}"))
            assert mine.target == theirs.target
            assert mine.effects.map(lambda e: e.toll) == theirs.effects.map(lambda e: e.toll)


def test_a_shield_that_breaks_sooner():
    """DR 2 and 7 HP (20 x 0.33, rounded up) give a cover DR of 2 + 1."""
    scene = gurps(**own("shield-damage", shield_dr=-2, shield_hp_times=0.33))
    strike = blow(scene, "block", attack=10, defense=11, damage=5, arm=6)
    assert (strike.shield_damage, strike.injury) == ((6 - 2) * 3 // 2, (6 - 3 - 2) * 3 // 2)


def test_a_shield_as_cover_is_struck_by_a_near_miss():
    scene = gurps(rules=["shield-damage", "always-cover"])
    assert mantlet.odds(scene).exchange.skill == 12
    assert blow(scene, "none", attack=13, damage=6).shield_damage == (7 - 4) * 3 // 2
    assert blow(scene, "none", attack=15).shield_damage == 0


def test_a_shield_as_armor_takes_off_its_dr_and_no_harm():
    scene = gurps(rules=["shield-damage", "shield-as-armor"])
    strike = blow(scene, "none", attack=13, damage=9, arm=6)
    assert (strike.shield_damage, strike.injury) == (0, (10 - 4 - 2) * 3 // 2)


def blocks_in_a_turn(scene, times):
    dice = mantlet.TypedDice({"attack": [10] * times, "defense": [5] * times}, seed=1)
    tried = (each.contact.tried[0].offer for each in mantlet.volley(scene, times, dice, "block"))
    return [offer.target for offer in tried if offer.defense == "block"]


def test_further_blocks_are_cumulative():
    assert blocks_in_a_turn(gurps(rules=[]), 3) == [11]
    assert blocks_in_a_turn(gurps(**own(further_blocks=-3)), 3) == [11, 8, 5]


def test_further_dodges_are_cumulative():
    dice = mantlet.TypedDice({"attack": [10] * 3, "defense": [5] * 3})
    strikes = mantlet.volley(gurps(**own(further_dodges=-1)), 3, dice, "dodge")
    assert [each.contact.tried[0].offer.target for each in strikes] == [10, 9, 8]


@pytest.mark.ruling("second-shield")
def test_two_shields_give_two_blocks_with_the_better_db():
    pair = [{"name": "medium", "skill": 12}, {"name": "small", "skill": 10}]
    assert blocks_in_a_turn(gurps(rules=[], defender__shield=pair), 3) == [11]
    assert blocks_in_a_turn(gurps(rules=["two-shields"], defender__shield=pair), 3) == [11, 10]
    assert blocks_in_a_turn(gurps(rules=["two-shields"]), 3) == [11]


def test_a_defense_costs_its_fp_on_every_try():
    scene = gurps(**own(defenses=[DIVE | {"cost": 2}]), defender__fp=10)
    assert blow(scene, "dive", attack=10, defense=10).defender.fp_left == 8
    assert blow(scene, "dive", attack=10, defense=15, damage=2).defender.fp_left == 8
    assert blow(scene, "dive", attack=16).defender.fp_left == 10


def test_a_policy_does_not_tire_itself_out():
    """At 3 of 9 FP, one more would halve Dodge."""
    scene = gurps(**own(defenses=[DIVE | {"cost": 1}]), defender__fp=9)
    dice = mantlet.TypedDice({"attack": [10] * 8, "defense": [5] * 8})
    assert mantlet.volley(scene, 8, dice)[-1].defender.fp_left == 3


def test_a_new_defense_in_closed_form():
    dive = mantlet.odds(gurps(**own(defenses=[DIVE]))).defenses["dive"]
    assert dive.p_injury == chance(4) + (chance(14) - chance(4)) * (1 - chance(13))


def test_a_number_is_explained_by_its_rules_name():
    scene = gurps(rules=["duck"], attack__location="arm")
    steps = mantlet.tell(blow(scene, "dodge", attack=10, defense=5))
    assert "against 11" in said(steps)
    assert [(r.amount, r.label) for step in steps for r in step.reasons][-1] == (1, "Duck")


@pytest.mark.parametrize(
    ("parts", "key", "cause"),
    [
        ({}, "", "changes nothing"),
        ({"shield_dr": 0, "shield_hp_times": 1}, "", "changes nothing"),
        ({"db_counts_for": ["dodge", "parry", "block"]}, "", "changes nothing"),
        ({"shield_hp_times": 0}, "shield_hp_times", "0"),
        ({"modifiers": [{"to": "block", "amount": 0}]}, "amount", "does nothing"),
        ({"modifiers": [{"to": "block", "amount": n} for n in (2, -2)]}, "amount", "cancels"),
        ({"modifiers": [{"to": "block", "amount": 1, "kind": []}]}, "kind", "never met"),
        ({"modifiers": [{"to": "blok", "amount": 1}]}, "to", "block"),
        ({"modifiers": [{"to": "block", "amount": 1, "kind": ["arow"]}]}, "kind", "arrow"),
        ({"modifiers": [{"to": "block", "amount": 1, "were": "arm"}]}, "", "were"),
        ({"modifiers": [{"to": "block", "amount": 1, "kind": ["bullet"]}]}, "kind", "never made"),
        ({"modifiers": [{"to": "parry", "amount": 1, "from": ["rear"]}]}, "from", "never made"),
        ({"modifiers": [{"to": "attack", "amount": 1, "retreating": True}]}, "retreating", "never"),
        ({"defenses": [{"id": "x", "like": "block"}]}, "like", "no different from a Block"),
        ({"defenses": [DIVE | {"interposes": True}]}, "interposes", "a Dodge uses nothing"),
        ({"defenses": [DIVE | {"missiles": 1}]}, "missiles", "like Parry"),
        ({"defenses": [DIVE | {"id": "block"}]}, "id", "taken"),
        ({"defenses": [DIVE, DIVE]}, "id", "taken"),
        ({"defenses": [DIVE | {"from": ["rear"]}]}, "from", "never on offer"),
        ({"shield_as_armor": True, "shield_hp_times": 2}, "shield_hp_times", "loses no HP"),
        ({"ac": 2}, "", "old-school rule"),
        ({"id": "desperate", "shield_dr": 1}, "", "taken"),
    ],
    ids=str,
)
def test_refusals_name_the_cause(parts, key, cause):
    with pytest.raises(mantlet.InputError, match=cause) as refused:
        gurps(**own(**parts))
    assert key in str(refused.value)


def test_two_rules_may_not_define_one_defense():
    rules = [{"id": each, "defenses": [DIVE]} for each in ("a", "b")]
    with pytest.raises(mantlet.InputError, match="each have a defense called “dive”"):
        gurps(rules=["a", "b"], house_rules=rules)


@pytest.mark.parametrize(
    ("parts", "words"),
    [
        ({"modifiers": [{"to": "block", "amount": 2, "kind": ["arrow", "bolt"]}]},
         "+2 to Block if the attack is an arrow or a bolt."),
        ({"db_counts_for": ["block"], "shield_dr": -2},
         "DB adds to Block alone. Every shield has -2 DR."),
        ({"defenses": [DIVE | {"name": "Dive", "cost": 1}]},
         "Dive is a defense like a Dodge. It is at +3. Each try costs 1 FP."),
    ],
)  # fmt: skip
def test_a_rule_in_words(parts, words):
    assert rule_line(*read_rules({"id": "mine"} | parts, "gurps")) == words


@pytest.mark.parametrize("rule", GURPS_RULES.built_in.values(), ids=lambda rule: rule.id)
def test_a_bundled_rule_has_its_credit_and_reads_back(rule):
    assert rule.text
    assert rule.source != "house rule"
    assert read_rules(rule_table(rule), "gurps") == [rule]
    assert rule_line(replace(rule, text="")).endswith(".")


def test_every_field_is_a_declared_part():
    about = {"id", "name", "text", "source", "ruling"}
    for holder in (HouseRule, DefenseRule, RuleModifier):
        assert set(declared(holder)) == set(holder.__struct_fields__) - about


def test_a_rule_file_is_played_and_carded(cli, tmp_path):
    (tmp_path / "dive.toml").write_text(
        'id = "mine"\ndefenses = [{ id = "dive", name = "Dive", like = "dodge", bonus = 3 }]'
    )
    given = "sword-and-board --rule-file dive.toml --rules mine"
    assert cli.json(f"odds {given}")["defenses"]["dive"]["target"] == 13
    assert "Dive 13" in cli.words(f"card {given}")
