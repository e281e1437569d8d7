"""The fighter's form changes only what was touched, and keeps all that was typed."""

import pytest
from scenes import gurps, osr
from web.screen import Screen

import mantlet
from mantlet.gurps.attack.weapons import attack_names

ARMORED = {"default": 2, "face": 0, "skull": 4, "hand": 0}
AXE = {
    "name": "Axe (swung)", "item": "Axe", "skill": 13, "damage": "2d cut", "parry": "0U",
    "weight": 8, "material": "wood", "sturdy": True, "on_hit": {"name": "venom", "damage": "1d"},
}  # fmt: skip


def added(home, scene, typed):
    screen = Screen(home, scene)
    fields = screen.get("/fighter").forms["fighter-form"] | {"name": "New", "side": "Party"} | typed
    del fields["was"]
    assert screen._post("form", who="", was={}, fields=fields) is None
    return screen


def rows(*attacks):
    cells = ({"skill": "12", "name": name, "damage": damage} for name, damage in attacks)
    return {f"attack.{n}.{key}": text for n, row in enumerate(cells) for key, text in row.items()}


def form_of(screen, who):
    return screen.get("/fighter", who=who).forms["fighter-form"]


def standing(screen, who):
    return next(each for each in mantlet.standings(screen.saved.now().fight) if each.name == who)


def last_entry(screen):
    return screen.saved.now().entries[-1]


def overrule(screen, who, **values):
    screen.saved.act({"type": "set", "who": who, "values": values})
    screen.show()


def test_a_leg_loses_its_dr_and_no_other_place_changes(home):
    screen = Screen(home, gurps(defender__dr=ARMORED))
    before = screen["Guard"].armor.dr
    screen.edit("Guard", {"dr.leg": "0"})
    assert screen["Guard"].armor.dr == before | {"leg": 0}
    assert last_entry(screen).summary == "Guard: leg DR 2 → 0"


def test_the_bodys_dr_passes_by_the_places_that_differ(home):
    screen = Screen(home, gurps(defender__dr=ARMORED))
    shown = {name: text for name, text in form_of(screen, "Guard").items() if name[:2] == "dr"}
    assert {name: text for name, text in shown.items() if text} == {
        "dr": "2", "dr.face": "0", "dr.skull": "4", "dr.hand": "0",
    }  # fmt: skip
    screen.edit("Guard", {"dr": "5"})
    places = ("vitals", "leg", "face", "eye", "skull", "shield-hand")
    assert [screen["Guard"].armor.at(each) for each in places] == [5, 5, 0, 0, 4, 0]
    assert last_entry(screen).summary == "Guard: DR 2 → 5"


@pytest.mark.parametrize("style", ["ascending", "descending"])
@pytest.mark.parametrize(
    ("shield", "splintered", "typed", "before", "after"),
    [
        ("medium", False, {"shield": ""}, 15, 14),
        ("medium +2", False, {"shield": ""}, 17, 14),
        ("medium +2", False, {"shield": "medium"}, 17, 15),
        (False, False, {"shield": "small"}, 14, 15),
        ("medium", True, {"shield": ""}, 14, 14),
        ("medium", True, {"shield": "medium"}, 14, 15),
        ("medium", True, {"ac": 16}, 14, 16),
        ("medium +2", False, {"ac": 16}, 17, 16),
        ("medium", False, {"shield": "", "ac": 12}, 15, 12),
        (False, False, {"shield": "big", "ac": 17}, 14, 17),
    ],
)
def test_ac_follows_the_shield_unless_it_is_typed(
    home, style, shield, splintered, typed, before, after
):
    def scaled(ac):
        return str(ac if style == "ascending" else 19 - ac)

    screen = Screen(home, osr("book", ac_style=style, defender__shield=shield))
    if splintered:
        overrule(screen, "Hild", shield_lost=True)
    assert form_of(screen, "Hild")["ac"] == scaled(before)
    screen.edit("Hild", {key: scaled(v) if key == "ac" else v for key, v in typed.items()})
    assert form_of(screen, "Hild")["ac"] == scaled(after)
    card = mantlet.narration.figures.numbers(screen["Hild"], screen.saved.now().fight.rules)
    assert card[0].split()[:2] == ["AC", scaled(after)]
    assert screen.saved.odds("Orc", "Hild").swings[0].p_hit * 20 == 22 - after  # at +1


def test_turning_the_scale_changes_no_ac(home):
    screen = Screen(home, osr())
    screen.edit("Hild", {"ac": "4", "ac.runs": "descending", "shield": ""})
    assert screen["Hild"].ac == 14


def test_an_axe_retyped_as_a_mace_leaves_nothing_of_the_axe(home):
    unplayed = [{"what": "Axe's 'curse'", "when": "attacking", "weapon": AXE["name"]}]
    scene = gurps(
        attacker__weapon=AXE,
        attacker__use_weapon="axe",
        attacker__unplayed=unplayed,
        attack__weapon="axe",
    )
    screen = Screen(home, scene)
    overrule(screen, "Raider", weapon_hp=3, weapon_state="dropped", parries=1)
    assert screen.edit("Raider", {"attack.0.name": "Mace", "attack.0.damage": "2d cr"}) is None
    raider = screen["Raider"]
    assert "axe" not in repr(raider).casefold()
    (mace,) = raider.weapons
    assert (mace.item, mace.skill, mace.weight, mace.on_hit) == ("Mace", 13, None, None)
    assert (mace.unbalanced, raider.status.in_hand, raider.status.weapons) == (True, "Mace", ())
    assert screen.saved.odds("Raider", "Guard").exchange.blow.weapon == mace
    assert last_entry(screen).summary.startswith("Raider: attack Axe (swung) → Mace, Mace (damage")


def test_what_was_assumed_of_an_attack_goes_with_it(home):
    block = "Orc\nST 12; DX 11; IQ 9; HT 12.\nAxe (13): 2d cut. Reach 1.\nBite (11): 1d cut."
    screen = Screen(home, mantlet.load({"system": "gurps", "attacker": {"statblock": block}}))

    def assumed():
        return " ".join(screen.saved.now().fight.combatants[0].assumed)

    assert "Axe DR" in assumed()
    screen.edit("Orc", {"attack.0.name": "Mace"})
    assert ("Axe DR" in assumed(), "Mace has Parry 0U" in assumed()) == (False, True)


def test_a_weapon_that_is_only_renamed_keeps_its_figures_and_wear(home):
    screen = Screen(home, gurps(attacker__weapon=AXE))
    overrule(screen, "Raider", weapon_hp=3, weapon_state="dropped")
    screen.edit("Raider", {"attack.0.name": "Skullsplitter"})
    assert standing(screen, "Raider").weapon == mantlet.Gauge("Skullsplitter", "dropped", 3, 16)
    assert screen["Raider"].weapons[0].on_hit.name == "venom"


@pytest.mark.parametrize(
    ("first", "second", "item"),
    [
        ("Sword", "sword", "Sword"),
        ("Sword swing", "Sword thrust", "Sword"),
        ("Broadsword", "Broadsword (thrust)", "Broadsword"),
        ("Katana, sw", "Katana - thr", "Katana"),
        ("Rapier", "thrust", "Rapier"),
    ],
)
def test_a_swing_and_a_thrust_are_dropped_together(home, first, second, item):
    screen = added(home, gurps(), rows((first, "2d cut"), (second, "1d cr")))
    swing, thrust = screen["New"].weapons
    assert [(w.item, w.kind) for w in (swing, thrust)] == [(item, "swing"), (item, "thrust")]
    assert f"are made with one {item}." in screen.page.text
    assert f"It shares the {item} with another attack." in screen.get("/fighter", who="New").text
    screen.edit("New", {"weapon_state": "dropped"})
    with pytest.raises(mantlet.RuleError, match=f"the {item} is dropped"):
        screen.saved.odds("New", "Guard", {"weapon": thrust.name})


def test_a_new_row_joins_the_item_of_a_sheet_and_others_stay_apart(home):
    screen = Screen(home, gurps(attacker__weapon=AXE))
    typed = rows(("", ""), ("Thrown axe", "2d cut"), ("Axe (silver)", "2d cut"))
    screen.edit("Raider", {name: text for name, text in typed.items() if ".0." not in name})
    assert [(each.item, each.hp) for each in screen["Raider"].weapons] == [
        ("Axe", 16), ("Axe", 16), ("Axe (silver)", 12),
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("name", "damage", "kind", "acc", "yards", "reach", "two_handed"),
    [
        ("Longbow", "1d+2 imp", "arrow", 3, (180, 240), 1, True),
        ("Short bow", "1d imp", "arrow", 1, (120, 180), 1, True),
        ("Crossbow", "1d+3 imp", "bolt", 4, (240, 300), 1, True),
        ("Sling", "1d+2 pi", "arrow", 0, (72, 120), 1, False),
        ("Thrown spear", "1d+2 imp", "thrown", 2, (12, 18), 1, False),
        ("Spear", "1d+1 imp", "thrust", 0, (None, None), 1, False),
        ("Greatsword", "2d+1 cut", "swing", 0, (None, None), 2, True),
        ("Old Bess", "2d+2 pi", "bullet", 0, (None, None), 1, False),
    ],
)
def test_a_well_known_name_gives_the_figures_of_the_table(
    home, name, damage, kind, acc, yards, reach, two_handed
):
    (weapon,) = added(home, gurps(), rows((name, damage)) | {"st": "12"})["New"].weapons
    assert (weapon.kind, weapon.acc, (weapon.half_range, weapon.max_range)) == (kind, acc, yards)
    assert (weapon.reach, weapon.two_handed) == (reach, two_handed)


def test_what_is_typed_overrules_the_name_and_is_not_called_assumed(home):
    own = {"attack.0.acc": "0", "attack.0.range": "x10/x12", "attack.0.hands": "one"}
    screen = added(home, gurps(), rows(("Longbow", "1d imp")) | own)
    (bow,) = screen["New"].weapons
    assert (bow.acc, bow.half_range, bow.max_range, bow.two_handed) == (0, 100, 120, False)
    assert "By its name" not in screen.page.text
    assert screen.edit("New", {"attack.0.range": "far"})["key"] == "attack.0.range"
    screen.edit("New", {"attack.0.acc": ""})
    assert "By its name, Longbow has Acc 3." in screen.page.text


def test_a_typed_longbow_is_aimed_and_puts_the_shield_out_of_use(home):
    screen = added(home, gurps(), rows(("Longbow", "1d imp")) | {"shield": "medium"})
    assert "By its name, Longbow has Acc 3, range 150/200, a two-handed grip." in screen.page.text
    assert screen.saved.odds("New", "Guard", {"aimed": 1}).exchange.skill == 12 + 3
    idle = "both hands are on the Longbow"
    assert standing(screen, "New").shield.idle == idle
    assert f"shield out of use: {idle}" in screen.page.text
    assert "Dodge 8 · DR 0" in screen.page.text
    screen.edit("New", {"weapon_state": "dropped"})
    assert standing(screen, "New").shield.idle == ""
    assert "Dodge 10 · Block 11 ·" in screen.page.text


@pytest.mark.parametrize(
    ("system", "typed", "slow"),
    [
        ("ose", {"attack.0.name": "Two-handed sword"}, True),
        ("ose", {"attack.0.name": "Battle axe"}, True),
        ("ose", {"attack.0.name": "Two-handed sword", "slow": "no"}, False),
        ("ose", {"attack.0.name": "Long bow"}, False),
        ("bfrpg", {"attack.0.name": "Two-handed sword"}, False),
    ],
)
def test_an_old_school_weapon_in_both_hands(home, system, typed, slow):
    screen = added(home, osr(system=system), typed | {"shield": "medium"})
    assert (screen["New"].slow, "and so strikes last" in screen.page.text) == (slow, slow)
    assert standing(screen, "New").conditions == ["two-handed weapon, but the shield still counts"]
    screen.edit("New", {"attack.0.name": "Sword"})
    assert (screen["New"].slow, standing(screen, "New").conditions) == (False, [])


def test_a_typed_fighter_is_offered_a_punch_and_a_kick(home):
    screen = added(home, gurps(), {})
    offered = attack_names(screen["New"], screen.saved.now().fight.rules)
    assert offered == ["Sword", "punch", "kick", "slam"]


def test_what_is_spent_outlasts_a_new_name(home):
    oil = [{"name": "oil", "kind": "missile", "damage": "1d8", "uses": 2}]
    screen = Screen(home, osr(attacker__attacks=oil))
    screen.saved.act(
        {"type": "attack", "who": "Orc", "whom": "Hild", "attack": {"weapon": "oil"}},
        mantlet.TypedDice({"attack": 2}),
    )
    screen.edit("Orc", {"attack.1.name": "Burning oil"})
    assert "Burning oil: 1 left" in standing(screen, "Orc").conditions


def test_a_shield_skill_with_no_shield_is_refused_and_not_lost(home):
    assert Screen(home, gurps()).edit("Raider", {"shield.skill": "14"})["key"] == "shield"


def test_of_two_shields_the_one_in_use_is_edited(home):
    both = [{"name": "small", "skill": 11}, {"name": "large", "skill": 13}]
    screen = Screen(home, gurps(attacker__shield=both))
    screen.edit("Raider", {"shield.skill": "15"})
    assert (screen["Raider"].shield.skill, screen["Raider"].second_shield.skill) == (15, 11)
    screen.edit("Raider", {"shield.pair": ""})
    assert (screen["Raider"].shield.db, screen["Raider"].second_shield) == (3, None)


@pytest.mark.parametrize(
    ("typed", "dodge"),
    [({"ht": "14"}, 9), ({"combat_reflexes": "true"}, 9), ({"ht": "14", "dodge": "7"}, 7)],
)
def test_dodge_follows_speed_and_combat_reflexes_unless_it_is_typed(home, typed, dodge):
    screen = Screen(home, gurps(defender__dx=10, defender__ht=10))  # Speed 5, and Dodge 8
    screen.edit("Guard", typed)
    assert screen["Guard"].dodge == dodge
