"""Spells, special abilities, follow-ups and the scores behind them, from each GURPS format."""

import pytest
from sheets.builders import item, melee, ranged, read, said, sheet, skill, trait, weapon_named
from sheets.other_builders import actor, gca5, keyed, xml

from mantlet.gurps.rules import Rules
from mantlet.readers.characters import overridden, read_fighter
from mantlet.readers.checking import check
from mantlet.readers.gurps_fighters import build_fighter
from mantlet.readers.keys import GurpsFighterKeys

HEAD = "Newt\nST 12; DX 11; IQ 13; HT 12; HP 12; Speed 6.00; SM 0; Dodge 9.\n"
FIREBALL = {"damage": "1d burn", "skill": 13, "acc": 1, "half_range": 25, "max_range": 50}


def built(table):
    return build_fighter(check(table, GurpsFighterKeys), Rules(), [])


def powers(reading):
    """Each power's keys but for its text. They must build."""
    built(reading.table)
    return {
        power["name"]: {key: value for key, value in power.items() if key not in ("name", "text")}
        for power in reading.table.get("powers", [])
    }


HEALING = {"cost": 1, "wounds_hinder": True}


def spell(name, cost="2", time="1 sec", kind="Regular", **more):
    words = {"casting_cost": cost, "casting_time": time, "spell_class": kind}
    return {"name": name, "calc": {"level": 15}, **words, **more}


def caster(*spells, talent="Magery"):
    return read(sheet(spells=list(spells), traits=[trait(talent, levels=3)]))


def missile(name, damage, cost="1-Magery"):
    row = ranged("", damage, 13, accuracy="1", range="25/50")
    return spell(name, cost, "1-3 sec", "Missile", weapons=[row])


def test_scores_and_skills():
    document = sheet(
        scores={"iq": 13, "will": 14, "per": 11},
        skills=[skill("Acrobatics", 12), skill("Sleight of Hand", 9), skill("Survival", 11, "Bog")],
    )
    next(a for a in document["attributes"] if a["attr_id"] == "fp")["calc"]["current"] = 6
    table = read(document).table
    keys = ("iq", "will", "per", "fp", "fp_left", "acrobatics")
    assert [table[key] for key in keys] == [13, 14, 11, 10, 6, 12]
    assert table["skills"] == {"Acrobatics": 12, "Sleight of Hand": 9, "Survival (Bog)": 11}


def test_those_who_never_tire_have_no_fp():
    golem = sheet()
    golem["attributes"] = [each for each in golem["attributes"] if each["attr_id"] != "fp"]
    assert read(golem).table["fp"] == read(actor(FP={"max": "N/A"})).table["fp"] == 0
    assert "fp" not in read(actor(FP={"max": "lots"})).table


@pytest.mark.parametrize(
    ("row", "keys"),
    [
        (spell("Glow", "3", "2 min"), {"cost": 3, "time": 120}),
        (spell("Glow", "None"), {"cost": 0, "time": 1}),
        (spell("Glow", "1-4"), {"cost": 1, "levels": 4, "time": 1}),
        (spell("Glow", "Varies", "1 sec/HP"), {"ask": ["cost", "time"]}),
        (spell("Glow", "2-10"), {"time": 1, "ask": ["cost"]}),
        (spell("Glow", "1/2", kind="Area"), {"time": 1, "ask": ["cost"]}),
        (spell("Glow", "1-5", kind="Area"), {"time": 1, "ask": ["cost"]}),
        (spell("Glow", kind="Area"), {"cost": 2, "levels": 10, "time": 1}),
        (spell("Glow", time="None", kind="Blocking"), {"cost": 2, "full_cost": True}),
        (
            spell("Glow", resist="Will-1"),
            {"cost": 2, "time": 1, "save": "will", "save_modifier": -1},
        ),
        (spell("Glow", resist="HT or Will"), {"cost": 2, "time": 1}),
        (spell("Minor healing", "1-3"), {"heal": 1, "levels": 3, "time": 1} | HEALING),
        (spell("Major Healing", "1-4"), {"heal": 2, "levels": 4, "time": 1} | HEALING),
        (spell("Shield", "5"), {"cost": 5, "time": 1}),
        (spell("Agonize", duration="1 min"), {"cost": 2, "time": 1}),
    ],
)
def test_a_spells_figures(row, keys):
    assert powers(caster(row)) == {row["name"]: {"skill": 15, **keys}}


@pytest.mark.parametrize(
    ("row", "condition"),
    [
        (spell("Shield", "2 per DB"), {"name": "Shield", "db": 1, "turns": 60}),
        (spell("Armour", "2/DR", duration="2 min"), {"name": "Armor", "dr": 1, "turns": 120}),
        (spell("Sleep", resist="HT", duration="Until awakened"), {"id": "asleep"}),
        (spell("Strike Blind", resist="HT", duration="10 sec"), {"id": "blind", "turns": 10}),
    ],
)
def test_a_spells_condition(row, condition):
    assert powers(caster(row))[row["name"]]["condition"] == condition


def test_the_sheets_words_are_kept():
    row = spell("Ward Off", "1", kind="Blocking", resist="Subject spell", duration="Instant")
    text = caster(row).table["powers"][0]["text"]
    assert said([text], "cost 1", "duration Instant", "Subject spell", "takes nothing off")


@pytest.mark.parametrize("talent", ["Magery", "Power Investiture"])
def test_a_missile_is_no_weapon(talent):
    folder = {"name": "Fire", "children": [missile("Fireball", "1d burn/point")]}
    reading = caster(folder, talent=talent)
    keys = {"skill": 15, "cost": 1, "levels": 3, "time": 1, "missile": FIREBALL}
    assert powers(reading) == {"Fireball": keys}
    assert [each["name"] for each in reading.table["weapons"]] == ["Punch"]
    assert reading.ignored == []


def test_odd_missiles_say_what_is_not_played():
    reading = caster(
        missile("Burst", "1d burn ex/2 points", "2-2×Magery"), missile("Zap", "HT aff")
    )
    found = powers(reading)
    assert (found["Burst"]["cost"], found["Burst"]["missile"]) == (2, FIREBALL)
    assert "missile" not in found["Zap"]
    assert [each.what for each in reading.unplayed] == ["Burst (ex)", "Zap (its attack)"]


def test_spells_of_one_name_are_told_apart():
    assert list(powers(caster(spell("Glow"), spell("Glow"), spell("Glow", "3")))) == [
        "Glow",
        "Glow 2",
    ]


def test_an_old_sheets_spell_is_worked_out():
    """IQ 14, two points in a Hard skill for -1 (B170), and Magery 3."""
    bonus = {"type": "spell_bonus", "match": "all_colleges", "amount": 1, "per_level": True}
    row = {"name": "Glow", "difficulty": "IQ/H", "points": 2, "casting_cost": "1"}
    old = {"type": "character", "version": 1, "ST": 10, "IQ": 14, "HT": 11, "spells": [row]}
    reading = read(old | {"advantages": [trait("Magery", bonus, levels="3")]})
    assert (powers(reading)["Glow"]["skill"], reading.table["fp"]) == (16, 11)


def test_foundry_spells():
    ball = {"name": "Fireball", "import": 16, "class": "Missile", "cost": "1-Magery"}
    daze = {"name": "Daze", "import": "14", "class": "Regular", "cost": "3", "casttime": "2 sec"}
    row = {"name": "Fireball", "import": 13, "damage": "1d burn/point", "acc": 1, "range": "25/50"}
    spells = keyed({"name": "Book", "contains": keyed(ball, daze)})
    found = powers(read(actor(spells=spells, ranged=keyed(row), ads=keyed({"name": "Magery 2"}))))
    dazed = {"id": "dazed", "turns": 60}
    assert found == {
        "Fireball": {"skill": 16, "cost": 1, "levels": 2, "missile": FIREBALL},
        "Daze": {"skill": 14, "cost": 3, "time": 2, "save": "ht", "condition": dazed},
    }


def test_gca5_spells():
    ref = xml("ref", castingcost="3/2", time="2 sec.", **{"class": "Regular/R-Will"})
    spells = xml("spells", xml("trait", ref, name="Muddle", level=14))
    reading = read(
        gca5(Will=13, **{"Fatigue Points": 15}).replace("</traits>", f"{spells}</traits>")
    )
    assert powers(reading) == {"Muddle": {"skill": 14, "cost": 3, "time": 2, "save": "will"}}
    assert (reading.table["will"], reading.table["fp"]) == (13, 15)


def test_printed_spells():
    reading = read_fighter(
        f"{HEAD}Staff (12): 1d cr. Reach 1.\nTraits: Magery 2; Energy Reserve 5 (Magical).\n"
        "Skills: Innate Attack (Projectile)-13.\n"
        "Spells: Fireball-15; Major Healing (VH) IQ+1 [4]-16; Weaken Will-14; Others.\n"
        "Techniques: Kicking-12."
    )
    assert powers(reading) == {
        "Fireball": {"skill": 15, "cost": 1, "levels": 2, "time": 1, "missile": FIREBALL},
        "Major Healing": {"skill": 16, "heal": 2, "levels": 4} | HEALING,
        "Weaken Will": {"skill": 14, "ask": ["cost"]},
    }
    assert reading.table["energy_reserve"] == 5
    assert [line.partition(": ")[2] for line in reading.ignored] == ["Others; Kicking-12."]


def test_a_printed_missile_takes_the_place_of_its_line():
    reading = read_fighter(f"{HEAD}Fireball (13): 1d burn per FP spent.\nSpells: Fireball-15.")
    assert powers(reading)["Fireball"]["missile"] == FIREBALL
    assert "per FP spent" in reading.table["powers"][0]["text"]
    assert [each["name"] for each in reading.table["weapons"]] == ["Punch"]


POISON = {"name": "poison", "damage": "2d"}


@pytest.mark.parametrize(
    ("words", "on_hit"),
    [
        ("2d tox", POISON),
        ("2d tox (HT-4 to resist)", POISON | {"save": "ht", "save_modifier": -4}),
        ("2d toxic, resisted by HT", POISON | {"save": "ht"}),
        ("2d tox, or 1d with successful HT roll", POISON | {"save": "ht", "saved": "half"}),
        ("1 FP", {"name": "follow-up", "fatigue": "1"}),
        ("1 HP of bleeding injury from barbs", {"name": "bleeding", "damage": "1"}),
        ("4d tox, or 1d with successful HT roll", None),
        ("2d tox every hour", None),
        ("2d tox. A victim who fails HT sleeps", None),
        ("rotting curse", None),
    ],
)
def test_a_follow_up_is_played_or_named_in_every_format(words, on_hit):
    note = f"Follow-Up: {words}."
    row = {"name": "Bite", "import": 12, "damage": "1d imp", "notes": note}
    for reading in (
        read(sheet(traits=[trait("Bite", weapons=[melee("", "1d imp", usage_notes=note)])])),
        read(sheet(traits=[trait("Bite", weapons=[melee("", "1d imp")], notes=note)])),
        read(actor(melee=keyed(row))),
        read_fighter(f"{HEAD}Bite (12): 1d impaling + follow-up {words}. Reach C."),
        read_fighter(f"{HEAD}Bite (12): 1d impaling. Reach C. {note}"),
    ):
        built(reading.table)
        assert weapon_named(reading, "Bite").get("on_hit") == on_hit
        assert said(reading.ignored, words[:6]) == (on_hit is None)
        assert said(reading.assumed, "halves its roll") == ("saved" in (on_hit or {}))


def test_what_is_said_after_a_follow_up_is_named():
    blade = item("Saw", weapons=[melee("", "1d cut", usage_notes="Follow-Up: 1 FP. Sticks.")])
    reading = read(sheet(blade))
    assert weapon_named(reading, "Saw")["on_hit"]["fatigue"] == "1"
    assert [each.what for each in reading.unplayed] == ["Saw's 'Sticks'"]


def test_special_abilities_are_offered():
    ray = trait("Numbing Ray", weapons=[ranged("", "HT-2 aff")])
    passive = [trait(name) for name in ("Rapid Healing", "Immunity to Terror", "Night Vision")]
    reading = read(sheet(traits=[ray, trait("Terror", levels=2), *passive]))
    assert powers(reading) == {"Numbing Ray": {"save": "ht", "save_modifier": -2}, "Terror": {}}
    assert said([reading.table["powers"][0]["text"]], "Roll 12 to hit")
    assert reading.ignored == []


def test_printed_abilities_are_offered():
    reading = read_fighter(
        f"{HEAD}Bite (12): 1d cut.\nDread Gaze (14): Resisted by Will. The loser flees.\n"
        "Traits: Healing (Faith Healing).\nNotes: Shy.\nWail: All who hear it weep."
    )
    assert powers(reading) == {
        "Dread Gaze": {"skill": 14, "save": "will"},
        "Wail": {},
        "Healing": {},
    }
    assert reading.ignored == ['Not read: "Shy".']


@pytest.mark.parametrize(
    ("printed", "each_turn", "named"),
    [
        ("Regeneration (Very Fast)", 1, False),
        ("Extreme Regeneration", 10, False),
        ("Regeneration (3 HP/second)", 3, False),
        ("Regeneration (Fast; Bane, Silver)", None, False),
        ("Regeneration (1 HP/minute)", None, False),
        ("Regeneration (Very Fast; Not vs. fire or acid)", 1, True),
        ("Regeneration (Very Fast; Only in water)", None, True),
        ("Regeneration (1 HP/second while in water)", None, True),
        ("Regeneration (1 HP/5 seconds)", None, True),
        ("Regeneration", None, True),
    ],
)
def test_regeneration(printed, each_turn, named):
    reading = read_fighter(f"{HEAD}Traits: {printed}.")
    expected = each_turn and [{"name": "Regeneration", "each_turn": each_turn}]
    assert (reading.table.get("conditions"), bool(reading.unplayed)) == (expected, named)


@pytest.mark.parametrize(
    "note", ["You regain 2 HP per second", "Its wounds close at 2 HP per second"]
)
def test_a_modifiers_note_sets_the_rate(note):
    reading = read(
        sheet(traits=[trait("Regeneration", modifiers=[trait("Very Fast", notes=note)])])
    )
    assert (reading.table["conditions"][0]["each_turn"], reading.ignored) == (2, [])


@pytest.mark.parametrize("luck", ["Luck, Extraordinary", "Ridiculous Luck", "Luck (Ridiculous)"])
def test_a_delvers_traits(luck):
    names = (luck, "Heroic Archer", "Ambidexterity", "Magic Resistance 4")
    reading = read(sheet(traits=[trait(name) for name in names]))
    held = {"luck": True, "heroic-archer": True, "ambidexterity": True, "magic-resistance": 4}
    assert (reading.table["traits"], reading.ignored) == (held, [])


@pytest.mark.parametrize(
    ("printed", "key", "value"),
    [
        ("Immunity to Metabolic Hazards", "immune", ["poison"]),
        ("Resistant to Poison (+3)", "immune", None),
        ("Immunity to Poison (Only by day)", "immune", None),
        ("Energy Reserve (Magical) 6", "energy_reserve", 6),
        ("Energy Reserve 6 (Chi)", "energy_reserve", None),
    ],
)
def test_traits_with_keys_of_their_own(printed, key, value):
    assert read_fighter(f"{HEAD}Traits: {printed}.").table.get(key) == value


def test_typed_keys_override_the_sheets():
    reading = read_fighter(
        f"{HEAD}Bite (12): 1d cut + follow-up 1 FP.\nSkills: Acrobatics-12; First Aid-11; Bow-9."
    )
    reading.table |= {"fp": 12, "fp_left": 10}
    typed = {"fp": 8, "skills": {"first_aid": 14, "acrobatics": 15}, "weapon": {"on_hit": {}}}
    fighter = built(overridden(reading, typed))
    assert (fighter.fp_left, fighter.acrobatics, fighter.weapons[0].on_hit) == (8, 15, None)
    assert fighter.skills[2:] == (("Acrobatics", 15), ("Bow", 9), ("First Aid", 14))


def test_a_rosters_skills():
    reading = read_fighter("Name,HT,DR,Per,Skills,Powers\nUlf,11,2,13,Bow-13; sings well,Smite\n")
    assert (reading.table["per"], reading.table["skills"]) == (13, {"Bow": 13})
    assert said(reading.ignored, "sings well")
    assert said(reading.ignored, "Powers")
