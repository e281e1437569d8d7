"""GURPS stat blocks as text. Defenses are checked by hand against B374-376."""

from typing import Any

import pytest

from mantlet.errors import InputError
from mantlet.readers.characters import read_fighter, read_fighters
from mantlet.readers.reading import Reading, ReadOptions

GRID = """Fen Warden
ST: 14 HP: 16 Speed: 6.25
DX: 13 Will: 10 Move: 6
IQ: 9 Per: 12
HT: 12 FP: N/A SM: +1
Dodge: 10 Parry: 11 Block: 10 DR: 4/2*
Broadsword (14): 2d+1 cutting or 1d+2 impaling. Reach 1.
Bite (12): 1d cutting + follow-up 1d toxic. Reach C.
Short Bow (13): 1d-1(2) piercing. Ranged, with Acc 1, 1/2D 140, Max 210.
Traits: Combat Reflexes; High Pain Threshold; Injury Tolerance (No Blood; Unliving).
Skills: Bow-13; Brawling-12; Broadsword-14; Shield-12.
Notes: Carries a small shield. A leader has ST 16, DX 14, IQ 10, HT 13 and DR 6.
"""
RUN_IN = """Mother Ash (150 points)

ST 12 [20]; DX 12 [40]; IQ 11 [20]; HT 11 [10].
Damage 1d-1/1d+2; BL 29 lbs.; HP 13 [2]; Will 11 [0]; Per 11 [0]; FP 11 [0].
Basic Speed 5.75 [0]; Basic Move 5 [0]; Dodge 8; Parry 12 (Staff).

Advantages
Damage Resistance 1 (Tough Skin, -40%) [3]
Hard to Kill 2 [4]

Skills: Knife (E) DX [1]-12; Staff (A) DX+2 [8]-14.
Equipment: Quarterstaff (1d+4 cr, Reach 1, 2); Leather Jacket (DR 1, torso and arms).
"""
HEAD = "Orc: ST 12; DX 11; IQ 9; HT 12; Speed 6.00; "


def weapons(reading: Reading, *keys: str) -> dict[str, Any]:
    return {each["name"]: tuple(each.get(key) for key in keys) for each in reading.table["weapons"]}


def test_the_book_grid() -> None:
    reading = read_fighter(GRID)
    table = reading.table
    figures = [table[key] for key in ("name", "st", "dx", "ht", "hp", "speed", "sm", "dodge")]
    assert figures == ["Fen Warden", 14, 13, 12, 16, 6.25, 1, 10]
    assert (table["dr"]["torso"], table["dr"]["skull"]) == (4, 4)
    assert table["dr_versus"]["cr"]["torso"] == -2
    assert (table["shield"]["db"], table["shield"]["skill"]) == (1, 12)
    assert table["traits"] == {"high-pain-threshold": True, "unliving": True}
    assert weapons(reading, "skill", "damage", "parry") == {
        "Broadsword (cut)": (14, "2d+1 cut", 0),
        "Broadsword (imp)": (14, "1d+2 imp", 0),
        "Bite": (12, "1d cut", "no"),
        "Short Bow": (13, "1d-1(2) pi", "no"),
    }
    assert weapons(reading, "acc", "half_range", "max_range")["Short Bow"] == (1, 140, 210)
    assert weapons(reading, "on_hit")["Bite"] == ({"name": "poison", "damage": "1d"},)
    assert [reading.table[key] for key in ("iq", "will", "per", "fp")] == [9, 10, 12, 0]


def test_the_run_in_style() -> None:
    reading = read_fighter(RUN_IN)
    table = reading.table
    assert [table[key] for key in ("name", "st", "hp", "dodge")] == ["Mother Ash", 12, 13, 8]
    assert table["traits"] == {"hard-to-kill": 2}
    assert (table["dr"]["torso"], table["dr"]["arm"], table["dr"]["leg"]) == (2, 2, 1)
    assert weapons(reading, "skill", "damage", "reach", "parry", "parry_bonus") == {
        "Quarterstaff": (14, "1d+4 cr", 2, 2, None)
    }


def _labels(before: str, after: str) -> str:
    text = GRID
    for label in ("ST:", "HP:", "Dodge:", "DR:", "Traits:", "Skills:", "Bite (12):", "Fen Warden"):
        text = text.replace(label, f"{before}{label}{after}", 1)
    return text


@pytest.mark.parametrize(
    "text",
    [
        pytest.param(GRID.replace("\n", " "), id="no newlines"),
        pytest.param(GRID.replace("\n", "\n\n"), id="double spaced"),
        pytest.param(GRID.replace("\n", "\r\n").replace("-1", "–1"), id="typeset"),
        pytest.param(GRID.replace(": ", ":\n"), id="a cell to a line"),
        pytest.param(GRID.replace(": ", ":\t"), id="tabs"),
        pytest.param(
            GRID.replace("Threshold", "Thresh-\nold").replace(" or", "\nor"), id="wrapped"
        ),
        pytest.param(_labels("**", "**"), id="Markdown"),
        pytest.param(_labels("[b]", "[/b]"), id="BBCode"),
        pytest.param(_labels("<b>", "</b>").replace("\n", "<br>"), id="HTML"),
        pytest.param("".join(f"> {line}\n" for line in GRID.splitlines()), id="quoted"),
        pytest.param(GRID.replace("\n", "\nIt has DR 9 in tales, and\nDodge 3.\n", 1), id="prose"),
    ],
)
def test_layout_changes_nothing(text: str) -> None:
    assert read_fighter(text).table == read_fighter(GRID).table


def test_a_table_with_labels_above_the_figures() -> None:
    table = read_fighter(
        "## Imp\n| ST | DX | IQ | HT |\n|---|---|---|---|\n| 7 | 14 | 9 | 11 |\n\nDodge 9"
    ).table
    assert [table[key] for key in ("name", "st", "dx", "ht", "dodge")] == ["Imp", 7, 14, 11, 9]


# Speed 6 gives Dodge 9, Broadsword-14 gives Parry 10, and Shield-12 gives Block 9.
@pytest.mark.parametrize(
    ("defenses", "gear", "dodge", "db"),
    [
        ("Dodge 9; Parry 10; Block 9", "medium shield", 9, 2),
        ("Dodge 11; Parry 12; Block 11", "medium shield", 9, 2),
        ("Dodge 9; Parry 10; Block 12", "large shield", 9, 3),
        ("Dodge 9 (DB 2); Parry 10 (DB 2); Block 9 (DB 2)", "rope", 9, 2),
        ("Dodge 11 (DB 2); Parry 12 (DB 2); Block 11 (DB 2)", "rope", 9, 2),
        ("Dodge 9+DB; Parry 10+DB; Block 9+DB", "shield (DB 3)", 9, 3),
        ("Dodge 9 (11 with shield); Parry 10 (12); Block 9 (11)", "medium shield", 9, 2),
        ("Dodge 8 (includes +2 for shield); Parry 12; Block 11", "rope", 6, 2),
        ("Dodge 10; Parry 11; Block 10", "rope", 9, 1),
        ("Move 4; Dodge 10; Parry/Block 12/11", "medium shield", 8, 2),
        ("Move 4; Dodge 9; Parry 10; Block 9", "small shield", 9, 1),
        ("Move 3; Dodge 8; Parry 12; Block 11", "medium shield", 8, 2),
        ("Dodge 11; Parry 12", "medium shield", 9, 2),
    ],
)
def test_a_printed_db_is_counted_once(defenses: str, gear: str, dodge: int, db: int) -> None:
    reading = read_fighter(
        f"{HEAD}{defenses}.\nBroadsword (14): 2d cut.\nSkills: Shield-12.\nGear: {gear}."
    )
    shield = reading.table["shield"]
    assert reading.table["dodge"] == dodge
    assert (shield["db"], shield["skill"], shield["block_bonus"]) == (db, 12, 0)
    assert weapons(reading, "parry", "parry_bonus") == {"Broadsword": (0, None)}
    assert any(note.startswith("Dodge") for note in reading.assumed)


@pytest.mark.parametrize("notes", ["Its bite ignores a shield.", "Some carry a medium shield."])
def test_a_shield_in_passing_is_not_carried(notes: str) -> None:
    assert "shield" not in read_fighter(f"{HEAD}Dodge 9; Block N/A.\nNotes: {notes}").table


@pytest.mark.parametrize(
    ("printed", "torso_arm_skull_face"),
    [
        ("3 (Tough Skin)", (3, 3, 3, 3)),
        ("None", (0, 0, 0, 0)),
        ("6 (torso), 2 (limbs)", (6, 2, 0, 0)),
        ("6 (torso, arms); 1 elsewhere", (6, 6, 1, 1)),
        ("torso 5, arms and legs 2, head 4", (5, 2, 4, 4)),
        ("2 (skull 6)", (2, 2, 4, 2)),
        ("4 (not on the head)", (4, 4, 0, 0)),
        ("5 (2 from hide, 3 from a mail shirt)", (5, 5, 5, 5)),
        ("5 (mail shirt and hide)", (5, 5, 5, 5)),
        ("4 on torso; DR 1 on arms", (4, 1, 0, 0)),
        ("2+3", (5, 5, 5, 5)),
        ("1,200", (1200, 1200, 1200, 1200)),
    ],
)
def test_dr_by_place(printed: str, torso_arm_skull_face: tuple[int, ...]) -> None:
    dr = read_fighter(f"{HEAD}Dodge 9\nDR: {printed}\nBite (12): 1d cut.").table["dr"]
    assert tuple(dr[part] for part in ("torso", "arm", "skull", "face")) == torso_arm_skull_face


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Bite (13): 1d+1 large piercing. Reach C.", [(13, "1d+1 pi+")]),
        ("Bite-13, 1d6+1 cut", [(13, "1d+1 cut")]),
        ("Bite (Brawling-13) 1d + 1 cut", [(13, "1d+1 cut")]),
        ("Bite: Skill 13, Damage 1d+1 cut, Reach C", [(13, "1d+1 cut")]),
        ("Attacks: Bite (13): 1d cut; Claw (12): 1d-1 cut", [(13, "1d cut"), (12, "1d-1 cut")]),
        ("Claw-13 (1d cut/1d-1 imp, reach C)", [(13, "1d cut"), (13, "1d-1 imp")]),
        ("Club (13): 2d cr (swing) or 1d cr (thrust)", [(13, "2d cr"), (13, "1d cr")]),
        ("Bite (13): 1d cut.\nHug (15): No damage, but a throw does 3d cr.", [(13, "1d cut")]),
        ("2 Claws (13): 1d cut", [(13, "1d cut")]),
        ("Stomp (13): 3d×2 (0.5) crushing", [(13, "3dx2(0.5) cr")]),
        ("Talons (13): 2d cutting or impaling.", [(13, "2d imp"), (13, "2d cut")]),
        ("Horn (13): 1d imp, or 3d crushing if it charges.", [(13, "1d imp")]),
        ("Sting (13): 1d imp + follow-up 2d toxic, or 1d toxic.", [(13, "1d imp")]),
        ("Sting (13): 1d imp.\nFollow-up: 4d toxic.", [(13, "1d imp")]),
        ("Axe (13): sw+2 cut", [(13, "1d+4 cut")]),
        ("Weapon (13): Axe (2d cut) or mace (2d cr). Reach 1.", [(13, "2d cut"), (13, "2d cr")]),
        ("Bite (13): 1d cut.\nTouch (15): 1d fatigue + 3d toxic.", [(13, "1d cut")]),
    ],
)
def test_attack_lines(line: str, expected: list[tuple[int, str]]) -> None:
    reading = read_fighter(f"{HEAD}Dodge 9.\n{line}")
    assert list(weapons(reading, "skill", "damage").values()) == expected


def test_damage_that_is_not_understood_is_named() -> None:
    reading = read_fighter(
        f"{HEAD}Dodge 9.\nAnyone who stands within a yard of its flaming hide takes 1d burning."
    )
    assert "1d burning" in " ".join(reading.ignored)


def test_a_block_with_no_parry_has_none_bare_handed() -> None:
    reading = read_fighter(f"{HEAD}Parry: N/A.\nBite: 1d cut.\nSkills: Bite-14.")
    assert reading.table["unarmed"] is False
    assert weapons(reading, "skill", "parry") == {"Bite": (14, "no")}


def test_a_cone_is_a_breath() -> None:
    reading = read_fighter(f"{HEAD}Dodge 9.\nFlame (12): 3d burning in a 10-yard-long cone.")
    assert weapons(reading, "kind", "max_range") == {"Flame": ("breath", 10)}


def test_a_parry_names_a_weapon_with_no_damage() -> None:
    reading = read_fighter(f"{HEAD}Parry 10 (Rapier).\nSkills: Brawling-14; Rapier-14.")
    assert weapons(reading, "skill", "damage", "parry")["Rapier"] == (14, None, "0F")


def test_several_blocks_of_which_one_is_of_the_third_edition() -> None:
    old = "Old Wolf\nST: 9 DX: 14 IQ: 5 HT: 12 Move/Dodge: 9/7 PD/DR: 1/1\n"
    text = f"{GRID}\n{old}\n{RUN_IN}"
    first, second = read_fighters(text)
    assert (first.table, second.table) == (read_fighter(GRID).table, read_fighter(RUN_IN).table)
    assert "Old Wolf" in first.unread[0]
    assert read_fighter(text, ReadOptions(pick="mother ash")).name == "Mother Ash"
    with pytest.raises(InputError, match="third-edition"):
        read_fighter(text, ReadOptions(pick="Old Wolf"))


def test_a_conversion_holds_both_games() -> None:
    text = f"Wolf: AC 7 [12], HD 2+2, Att 1 x bite (1d6), THAC0 17 [+2]\n\n{GRID}"
    assert read_fighter(text).name == "Wolf"
    assert read_fighter(text, ReadOptions(system="gurps")).name == "Fen Warden"


@pytest.mark.parametrize(
    ("text", "system", "message"),
    [
        ("Orc: Dodge 8, Parry 9", None, "needs ST, DX, IQ and HT"),
        ("An orc.", "gurps", "needs ST, DX, IQ and HT"),
        (GRID, "gurps3", "fourth-edition stat block"),
        (GRID, "ose", "cannot be used in Old-School Essentials"),
        (GRID.replace("HP: 16", "HP: varies"), None, "'varies' is not a number"),
    ],
)
def test_refusals(text: str, system: str | None, message: str) -> None:
    with pytest.raises(InputError, match=message):
        read_fighter(text, ReadOptions(system=system))
