"""Rosters as spreadsheets save them."""

from collections.abc import Callable
from typing import Any

import pytest

from mantlet.api.characters import characters
from mantlet.errors import AmbiguousError, InputError
from mantlet.osr.games import GAMES
from mantlet.readers.reading import Reading, ReadOptions
from mantlet.readers.roster import read_roster
from mantlet.readers.roster.abilities import read_abilities
from mantlet.readers.roster.rows import RosterLine
from mantlet.readers.statblocks import read_statblocks

PARTY = (
    "Name,Side,Count,Armour Class,Hit Points,Attack Bonus,Damage,Shield\n"
    "Brenna,party,1,14,8,+1,1d8,medium\n"
    "Fen Newt,foes,6,12,1d8,-1,1d3/1d3/2-8,\n"
)
BRENNA = {"name": "Brenna", "side": "party", "count": 1, "ac": 13, "hp": 8, "attack_bonus": 1}
NEWT = {"name": "Fen Newt", "side": "foes", "count": 6, "ac": 12, "hp": "1d8", "attack_bonus": -1}
TABLES = [BRENNA | {"damage": "1d8", "shield": "medium"}, NEWT | {"damage": ["1d3", "1d3", "2-8"]}]

SAVES: dict[str, Callable[[str], str]] = {
    "plain": str,
    "semicolons": lambda text: text.replace(",", ";"),
    "tabs": lambda text: text.replace(",", "\t"),
    "sep line": lambda text: "sep=|\n" + text.replace(",", "|"),
    "title row": lambda text: "Tuesday's game,,,\n\n" + text,
    "empty rows": lambda text: text.replace("\n", "\n,,,,,,,\n\n"),
    "windows": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "header case": lambda text: text.replace("Armour Class", "ARMOR_CLASS").replace("Name", "name"),
    "spaces": lambda text: text.replace(",", " , "),
    "apostrophes": lambda text: text.replace(",+", ",'+").replace(",-", ",'–"),
    "decimal commas": lambda text: text.replace(",", ";").replace(";14;8;", ";14,00;8,0;"),
    "exponents": lambda text: text.replace(",14,", ",1.4E+01,"),
    "header again": lambda text: text + text.partition("\n")[0],
    "total row": lambda text: text + "Total,,7,26,,,,\n",
}


def read(text: str, **options: Any) -> list[Reading]:
    readings = read_roster(text, ReadOptions(**options))
    assert readings is not None
    return readings


def row(system=None, **cells):
    """The one fighter of a roster with these cells, under titles in which `_` is a space."""
    cells = {"Name": "Cur"} | ({"HT": 11} if system == "gurps" else {"AC": 12}) | cells
    text = "\t".join(cells).replace("_", " ") + "\n" + "\t".join(map(str, cells.values()))
    (reading,) = read(text, system=system)
    return reading


def fighter(reading):
    return characters([reading])[0].fighter


def swings(way):
    return [(way.attack_bonus + swing.bonus, str(swing.damage)) for swing in way.routine]


def said(notes, words):
    return any(words in note for note in notes)


@pytest.mark.parametrize("save", SAVES)
def test_a_roster_reads_the_same_however_saved(save: str) -> None:
    readings = read(SAVES[save](PARTY))
    assert [reading.table for reading in readings] == TABLES
    assert {reading.system for reading in readings} == {"ose"}


def test_a_gurps_roster_with_dotted_and_natural_columns() -> None:
    (pip,) = read(
        "Name;SM;Basic Speed;DR;dr.skull;Shield;Shield Skill;shield.db;Weapon;weapon.skill;Damage;"
        "Reach;Combat Reflexes\nPip;-2;5,25;2;4;small;13;1;Spear;12;1d+1 imp;1,2;x"
    )
    assert pip.system == "gurps"
    assert pip.table == {
        "name": "Pip",
        "sm": -2,
        "speed": 5.25,
        "dr": {"default": 2, "skull": 4},
        "shield": {"name": "small", "skill": 13, "db": 1},
        "weapon": {"name": "Spear", "skill": 12, "damage": "1d+1 imp", "reach": "1,2"},
        "combat_reflexes": True,
    }


@pytest.mark.parametrize(
    "text",
    [
        "Cur: AC 7 [12], HD 1, Att 1 × bite (1d4), ML 7",
        "Cur\nArmour Class\t7 [12]\nHit Dice\t1\nMorale\t7",
        "Cur\nArmor Class\t7\tHit Dice\t1\tMorale\t7",
        "Name\tCur\nAC\t7 [12]\nHD\t1",
        "Monster\tArmor Class:\t7\tHit Dice:\t1",
        "| Name | AC | HD |\n|---|---|---|\n| Cur | 12 | 1 |",
        "Cur\nSTR, DEX, WIS\nDeath, Wands, Paralysis\nAC 7 [12], HD 1",
        'name = "Cur"\nac = 12',
        '"' + "x" * 200_000,
    ],
    ids=lambda text: text[:20],
)
def test_other_texts_are_left_alone(text: str) -> None:
    assert read_roster(text, ReadOptions()) is None


def test_unknown_columns_and_files_are_ignored() -> None:
    (cur,) = read("Name,AC,Player,Sheet\nCur,12,Sam,secret.gcs")
    assert cur.table == {"name": "Cur", "ac": 12}
    assert ["Player" in cur.ignored[0], "Sheet" in cur.ignored[1]] == [True, True]


def test_a_fault_elsewhere_does_not_block_the_picked_row() -> None:
    (brenna,) = read(PARTY + "Ghost,foes,many,12,4,0,1d6,", pick="bren")
    assert brenna.table == TABLES[0]


def test_the_game_is_asked_for_when_no_column_tells_it() -> None:
    with pytest.raises(AmbiguousError, match="--system"):
        read("Name,HP\nCur,4")
    assert read("Name,HP\nCur,4", system="sw")[0].system == "sw"


@pytest.mark.parametrize(
    "typed", ["RED PACK", "Red Pack.", "red-pack", "RedPack;", "“Red  Pack”", "Red Pack?"]
)
def test_a_side_is_one_side_however_it_is_typed(typed):
    readings = read(f"Name,Side,AC\nCur,Red Pack.,12\nRat,{typed},11")
    assert [reading.table["side"] for reading in readings] == ["Red Pack", "Red Pack"]


def test_sides_that_differ_stay_apart():
    sides = ["A+", "A-", "A", "1.1", "11", "?", "!", "🔴", "🔵"]
    readings = read("Name,Side,AC\n" + "".join(f"Cur,{side},12\n" for side in sides))
    assert [reading.table["side"] for reading in readings] == sides


def test_stray_punctuation_is_no_part_of_any_word_but_a_name():
    table = row(Name="Cur Jr.", Kind="Missile.", Slow="yes!", Shield="none.", Morale="n/a.").table
    assert table == {"name": "Cur Jr.", "ac": 12, "kind": "missile", "slow": True, "shield": False}
    assert fighter(row("gurps", Shield="Medium.")).shield.db == 2


def test_a_low_ac_may_be_descending() -> None:
    text = "Name,AC\nCur,10\nKnight,2"
    with pytest.raises(AmbiguousError, match=r"row 3.*--ac-runs"):
        read(text, pick="Cur")
    assert read(text, ac_runs="descending")[1].table == {"name": "Knight", "dac": 2}
    assert read("Name,AC\nKnight,2 [17]", ac_runs="descending")[0].table["ac"] == 17


@pytest.mark.parametrize(
    ("shield", "options", "ac"),
    [
        ("medium", {}, 14),
        ("medium +2", {}, 12),
        ("medium", {"shield_in_ac": False}, 15),
        ("medium", {"given_shield": True}, 14),
        (None, {}, 15),
        (None, {"given_shield": True}, 15),
        (None, {"given_shield": True, "shield_in_ac": True}, 14),
        (None, {"shield_in_ac": True}, 14),
    ],
)
def test_the_shield_is_settled_as_in_a_stat_block(shield, options, ac):
    roster = f"Name,AC,Shield\nCur,15,{shield}" if shield else "Name,AC\nCur,15"
    beside = f" ({shield.replace('medium', 'medium shield')})" if shield else ""
    (ours,) = read(roster, **options)
    (block,) = read_statblocks(f"Cur: AC 15{beside}, HD 1", ReadOptions(**options))
    assert ours.table["ac"] == block.table["ac"] == ac
    assert ours.table.get("shield") == block.table.get("shield")
    assert ours.printed_ac == block.printed_ac == 15
    assert said(ours.assumed, "a shield") == bool(shield or options)


def test_the_shield_row_by_row():
    assert [each.table["ac"] for each in read(PARTY, shield_in_ac=True)] == [13, 12]
    assert row(Shield="x", Shield_in_AC="no").table["ac"] == 12
    assert row(Weapon="Axe and shield", Damage="1d6").table["ac"] == 11
    assert read("Name,DAC,Shield\nCur,4,x")[0].table["dac"] == 5
    assert [fighter(row(AC=ac, Armor="chain", Shield="x")).ac for ac in (14, 15)] == [14, 14]


@pytest.mark.parametrize(
    ("cells", "routine"),
    [
        ({"Attack": "+2", "Damage": "1d8"}, [(2, "1d8")]),
        ({"Attack": 2, "Damage": "1d8"}, [(2, "1d8")]),
        ({"Atk": "+3/+1", "Damage": "1d8/1d4"}, [(3, "1d8"), (1, "1d4")]),
        ({"Attacks": 2, "Damage": "1d4", "HD": 3}, [(2, "1d4")] * 2),
        ({"Att": 2, "Damage": "1d4", "THAC0": 18}, [(1, "1d4")] * 2),
        ({"Weapon": "Sword", "Attack": "+2", "Damage": "1d8"}, [(2, "1d8")]),
        ({"Weapon": "sword (1d8)", "THAC0": 17}, [(2, "1d8")]),
        ({"Attack": "2 × claw (1d4), bite (1d8)", "HD": 4}, [(3, "1d4"), (3, "1d4"), (3, "1d8")]),
        ({"Weapon": "claw (1d4), bite (1d8)"}, [(0, "1d4"), (0, "1d8")]),
        ({"Attacks": "2 claws, bite", "Damage": "1-4/1-8"}, [(0, "1d4"), (0, "1d4"), (0, "1d8")]),
        ({"Attack": "bite +3 (1d6)"}, [(3, "1d6")]),
        ({"Attack": "sword 1d8 or bow 1d6"}, [(0, "1d8")]),
        ({"Weapons": "sword (1d8), dagger (1d4)"}, [(0, "1d8")]),
        ({"Weapons": "Sword, bow", "Damage": "1d8/1d6"}, [(0, "1d8")]),
        ({"Weapon": "Sword (1d8)", "Damage": "1d8+2"}, [(0, "1d8+2")]),
    ],
    ids=str,
)
def test_an_old_school_attack_cell(cells, routine):
    assert swings(fighter(row(**cells))) == routine


def test_a_weapon_gives_its_name_and_kind():
    archer = fighter(row(Weapon="Longbow", Damage="1d6"))
    assert (archer.weapon.casefold(), archer.kind) == ("longbow", "missile")


def test_a_spreadsheet_drops_the_plus_from_some_bonuses():
    readings = read("Name,AC,Att,Damage\nCur,12,3,1d4\nRat,11,-1,1d3")
    assert [each.table["attack_bonus"] for each in readings] == [3, -1]


@pytest.mark.parametrize("cells", [{"Att": 2}, {"Attack": 19}], ids=str)
def test_a_figure_that_could_be_anything_is_asked_about(cells):
    with pytest.raises(AmbiguousError, match=r"row 2, column 'Att.*Attack Bonus, THAC0 or Attacks"):
        row(Damage="1d6", **cells)


def test_an_attack_gets_no_note_on_the_block_that_it_is_read_in():
    reading = row("ose", Attack="2 x claw (1d4)", HD=2)
    assert (reading.assumed, reading.ignored, reading.unplayed) == ([], [], [])


@pytest.mark.parametrize(
    ("system", "cells", "words"),
    [
        ("ose", {"Weapon": "Old Faithful"}, "Old Faithful"),
        ("ose", {"Attack": "???", "Damage": "1d6"}, "???"),
        ("ose", {"Attack": "bite (1d6 + disease)"}, "disease"),
        ("ose", {"Attack": "+3", "THAC0": 19}, "+3"),
        ("ose", {"Attacks": 3, "Damage": "1d4/1d8"}, "'3'"),
        ("ose", {"Saves": "as dwarf"}, "as dwarf"),
        ("gurps", {"Attack": "+2"}, "+2"),
        ("gurps", {"Attack": "Axe (2d cut)"}, "no skill"),
        ("gurps", {"Weapon": "Axe (13), Sling (11)", "Damage": "2d cut"}, "Sling"),
    ],
    ids=str,
)
def test_a_cell_that_is_not_played_is_named(system, cells, words):
    reading = row(system, **cells)
    assert said(reading.ignored, words)
    assert reading.unplayed


@pytest.mark.parametrize(
    "cells",
    [
        {"Attack": "Broadsword (14): 2d cut"},
        {"Weapon": "Broadsword-14 2d cut"},
        {"Attacks": "Broadsword (14, 2d cutting)"},
        {"Weapon": "Broadsword 2d cut (14)"},
        {"Weapon": "Broadsword (2d cut)", "Skill": 14},
        {"Weapon": "Broadsword (14)", "Damage": "2d cut"},
        {"Weapon": "Broadsword", "Attack": 14, "Damage": "2d cut"},
        {"Weapon": "Broadsword", "Attack": "14, sw+1 cut", "ST": 13},
        {"Weapon": "Broadsword (14)", "Damage": "sw+1 cut", "ST": 13},
        {"Weapon": "Broadsword (14): 1d cut", "Damage": "2d cut"},
    ],
    ids=str,
)
def test_a_gurps_attack_cell(cells):
    (weapon,) = fighter(row("gurps", **cells)).weapons
    assert (weapon.name, weapon.skill, str(weapon.damage)) == ("Broadsword", 14, "2d cut")


def test_several_gurps_attacks_and_their_kinds():
    armed = fighter(row("gurps", Weapons="Axe (13): 2d cut; Bow (12): 1d imp", Reach=2))
    weapons = [(each.name, each.skill, each.kind) for each in armed.weapons]
    assert weapons == [("Axe", 13, "swing"), ("Bow", 12, "arrow")]
    assert armed.weapons[0].reach == 2
    for name, kind in (("Bow", "arrow"), ("Bite", "unarmed"), ("Axe, bow", "swing")):
        (weapon,) = fighter(row("gurps", Weapon=name, Skill=12, Damage="1d imp")).weapons
        assert (weapon.name, weapon.kind) == (name, kind)


@pytest.mark.parametrize(
    "cells",
    [
        {"Saves": "D12 W13 P14 B15 S16"},
        {"SV": "S16, B15, P14, W13, D12 (F1)"},
        {"Saving_Throws": "12/13/14/15/16"},
        {"Death": 12, "Wands": 13, "Paralysis": 14, "Breath": 15, "Spells": 16},
        {"D": 12, "W": 13, "P": 14, "B": 15, "S": 16},
        {"saves.death": 12, "Magic_Wands": 13, "Save_vs_Petrify": 14, "Breath_Save": 15}
        | {"Spells": "Sleep, Light", "Spell_Save": 16},
    ],
    ids=str,
)
def test_five_saves(cells):
    saves = {"death": 12, "wands": 13, "paralysis": 14, "breath": 15, "spells": 16}
    assert row(**cells).table["saves"] == saves


@pytest.mark.parametrize(
    "cells",
    [{"Spells": 3}, {"Breath": "3d6 fire"}, {"STR": "+2"}],
    ids=str,
)
def test_a_column_that_only_sounds_like_a_key(cells):
    reading = row(**cells)
    assert reading.table == {"name": "Cur", "ac": 12}
    assert said(reading.ignored, *cells)


def test_a_save_against_breath_alone_serves_for_all():
    assert fighter(row(Breath_Save=15)).save_against("spells") == 15


def test_ability_scores_do_not_tell_the_game():
    reading = row(Strength="18/76", Dexterity=13, WIS="7 (-1)")
    assert reading.system == "ose"
    assert [reading.table[key] for key in ("str", "dex", "wis")] == [18, 13, 7]
    assert read("Name,Strength,Dexterity,HT\nPip,9,13,11")[0].table["st"] == 9


@pytest.mark.parametrize(
    ("cells", "kept_out"),
    [
        ({"To_Hit": "+3", "Damage": "1d8+2"}, {"str_attack": 0, "dex_attack": 0, "str_damage": 0}),
        ({"Attack": "axe +3 (1d8)"}, {"str_attack": 0, "dex_attack": 0}),
        ({"THAC0": 19, "Damage": "1d8+2"}, {"str_damage": 0}),
        ({"HD": 2, "Weapon": "axe (1d8)"}, {}),
        ({"THAC0": 19, "Damage": "1d8+1", "STR_Damage": 2}, {"str_damage": 2}),
    ],
    ids=str,
)
def test_an_ability_is_not_added_to_a_figure_that_holds_it(cells, kept_out):
    reading = row(STR=16, DEX=13, **cells)
    keys = reading.table.keys() & {"str_attack", "str_damage", "dex_attack"}
    assert {key: reading.table[key] for key in keys} == kept_out
    assert said(reading.assumed, "STR 16 gives +2")


def test_a_bow_beside_a_sword_has_dex_in_place_of_str():
    bow = {"name": "bow", "kind": "missile", "damage": "1d6"}
    values = {"attack_bonus": 3, "damage": "1d8+2", "attacks": [bow]}
    read_abilities(RosterLine(2, {}, {"str": "16", "dex": "13"}, [], values), GAMES["ose"], True)
    assert (values["attack_bonus"], bow["attack_bonus"]) == (3, 3 - 2 + 1)


@pytest.mark.parametrize("cell", ["02-Aug", "Aug-02", "2/8", "8/2/2026", "2026-02-08", "46061"])
def test_dice_that_became_a_date_are_refused(cell: str) -> None:
    with pytest.raises(InputError, match=r"row 2, column 'Damage'.*date"):
        read(f"Name,AC,Damage\nCur,12,{cell}")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Name,AC\n\nCur,tough", "row 3, column 'AC'.*whole number"),
        ("Name,HD\nCur,lots", "row 2, column 'HD'.*not Hit Dice"),
        ("Name,AC,Damage\nCur,12,1d4,1d4", "row 2 has more cells"),
        ("Name,AC,Armor Class\nCur,12,13", "both give ac"),
        ("Name,AC\n", "no fighter"),
        ('Name,AC,HP\n"Cur,12,4\nRat,11,2\nImp,13,3', "quote"),
        ("Name,AC\n" + "Cur,12\n" * 2001, "more rows than the limit of 2,000"),
        ("Name,AC" + ",x" * 499 + "\nCur,12", "more columns than the limit of 500"),
        ("x;" * 5000 + "Name;AC\nCur;12", "more columns than the limit of 500"),
        ("Name,AC\nCur,12" + ",1" * 5000, "row 2 has more columns than the limit of 500"),
        ("Name,AC,Attack\nCur,12,02-Aug", "row 2, column 'Attack'.*date"),
        ("Name,AC,Attack\nCur,12," + "bite " * 200, "row 2, column 'Attack'.*limit of 600"),
        ("Name,HT,Attack\nPip,11,Axe (13): sw+2 cut", "row 2, column 'Attack'.*needs.*ST"),
        ("Name,HT,Attack\nPip,11,Axe (13): 2d zap", "row 2, column 'Attack'.*not read as"),
    ],
    ids=lambda text: text[:20],
)
def test_refusals(text: str, message: str) -> None:
    with pytest.raises(InputError, match=message):
        read(text)


def test_thousands_are_not_taken_for_decimals() -> None:
    with pytest.raises(AmbiguousError, match="thousands"):
        read("Name;AC;HP\nWorm;12;1.000")


def test_empty_columns_to_the_edge_of_a_sheet_do_not_count():
    readings = read(PARTY.replace("\n", "," * 16_000 + "\n"))
    assert [reading.table for reading in readings] == TABLES


def test_a_column_with_no_title_is_named():
    assert read("Name,AC,,\nCur,12,,mangy")[0].ignored == ["Column 4 has no title."]
