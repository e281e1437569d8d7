"""Each kind of value, with its traps. Expected numbers are from the games' own tables."""

from collections.abc import Callable

import pytest

from mantlet.errors import AmbiguousError
from mantlet.readers.reading import Reading

Read = Callable[..., Reading]


def basic_fantasy(hd: str = "1", attacks: str = "1", damage: str = "1d6", save: str = "F1") -> str:
    return f"Cur: AC 14, HD {hd}, #At {attacks}, Dam {damage}, Mv 30', Sv {save}, Ml 8"


def notes(reading: Reading) -> str:
    return " ".join(reading.assumed + reading.ignored)


@pytest.mark.parametrize(
    ("text", "options", "ascending", "note"),
    [
        ("AC 5, HD 1, THAC0 19", {}, 14, "read as descending"),
        ("AC 5, HD 1, THAC0 19", {"system": "bfrpg"}, 15, "20 less AC"),
        ("AC 5, HD 1, THAC0 19", {"ac_runs": "ascending"}, 5, ""),
        ("AC 7, HD 1", {"ac_runs": "descending"}, 12, "19 less AC"),
        ("AC 7, HD 1", {"system": "sw"}, 12, "read as descending"),
        ("AC 15, HD 1", {}, 15, "read as ascending"),
        ("AC -3, HD 1", {}, 22, "read as descending"),
        ("AAC 9, HD 1", {}, 9, ""),
        ("AC 5 [15], HD 1", {}, 15, "does not sum to 19"),
        ("AC 5 [15], HD 1", {"ac_runs": "descending"}, 14, ""),
        ("AC 14 [5], HD 1", {}, 14, "ascending number first"),
        ("AC 10 [9], HD 1", {}, 9, ""),
        ("AC 5 (14), HD 1", {}, 14, ""),
        ("AC 7 [12] or 3 [16] in its shell, HD 1", {}, 12, "shell"),
    ],
)
def test_ac(read: Read, text: str, options: dict[str, str], ascending: int, note: str) -> None:
    reading = read(text, **options)
    assert reading.printed_ac == reading.table["ac"] == ascending
    assert note in notes(reading)


@pytest.mark.parametrize(
    "text", ["AC 7, HD 1, Damage 1d6", "AC 10, HD 2", "AC 5, HD 1, #At 1, Dam 1"]
)
def test_an_ac_that_nothing_decides_is_asked_about(read: Read, text: str) -> None:
    with pytest.raises(AmbiguousError, match=r"--ac-runs ascending.*ac_runs"):
        read(text)


def test_an_ac_in_words(read: Read) -> None:
    assert read("Mold: AC No hit roll required, HD 2").table["ac"] == 0
    worn = read("Armor Class: by armor worn\nHit Dice: 2")
    assert "ac" not in worn.table
    assert "Set the key ac" in notes(worn)


@pytest.mark.parametrize(
    ("ac", "options", "bare", "shield"),
    [
        ("15 (chain and shield)", {}, 14, "medium"),
        ("15 (chain and shield)", {"given_shield": True}, 14, "medium"),
        ("15 (chain and shield)", {"shield_in_ac": False}, 15, "medium"),
        ("4 [15] with shield", {}, 14, "medium"),
        ("15 (14 without shield)", {}, 14, "medium"),
        ("15 (leather, large shield +2)", {}, 12, "big +2"),
        ("15 (+1 buckler)", {}, 13, "buckler +1"),
        ("15; Equipment: mail, shield, axe", {}, 14, "medium"),
        ("15, hp 18, plate mail, shield", {}, 14, "medium"),
        ("15, ML 8, chain mail and shield", {}, 14, "medium"),
        ("15", {"shield_in_ac": True}, 14, "medium"),
        ("15", {"given_shield": True}, 15, None),
        ("15 (no shield)", {"given_shield": True}, 15, None),
        ("15 (16 with shield)", {"given_shield": True}, 15, None),
        ("4 [15] or 3 [16] with shield", {"given_shield": True}, 15, None),
    ],
)
def test_a_shield_is_never_counted_twice(
    read: Read, ac: str, options: dict[str, bool], bare: int, shield: str | None
) -> None:
    reading = read(f"Guard: AC {ac}; HD 1", **options)
    assert (reading.printed_ac, reading.table["ac"], reading.table.get("shield")) == (
        15,
        bare,
        shield,
    )
    assert "shield" in " ".join(reading.assumed)


@pytest.mark.parametrize("rest", ["hp 18, leather, no shield", "Treasure: gems, shield +1"])
def test_a_shield_that_is_not_worn_is_not_given(read: Read, rest: str) -> None:
    assert "shield" not in read(f"Guard: AC 15; HD 1; {rest}").table


def test_a_shield_carried_in_the_closing_remark(read: Read) -> None:
    assert read(basic_fantasy() + ". Each carries a spear and shield.").table["ac"] == 13


def test_a_shield_in_the_description_is_asked_about_when_one_is_given(read: Read) -> None:
    text = basic_fantasy() + "\nThe bolder ones go about in leather, with shields."
    assert read(text).table["ac"] == 14
    assert read(text, given_shield=True, shield_in_ac=True).table["ac"] == 13
    with pytest.raises(AmbiguousError, match="--no-shield-in-ac"):
        read(text, given_shield=True)


def test_a_name_or_a_spell_is_no_shield(read: Read) -> None:
    assert "shield" not in read("Shield Beetle: AC 15, HD 1, Spells: shield, sleep").table


@pytest.mark.parametrize(
    ("printed", "hd", "hp"),
    [
        ("4+1*", "4+1", None),
        ("6 + 3", "6+3", None),
        ("1–1", "1-1", None),
        ("3-1", "3-1", None),
        ("5-12", "5", None),
        ("3 to 7*", "3", None),
        ("½", "1/2", None),
        ("1/2 (1d4 hit points)", "1/2", None),
        ("1/4", "1d2", None),
        ("1d4 hp", "1d4", None),
        ("1-4 hp", "1d4", None),
        ("1 Hit Point", "1hp", None),
        ("9 (+8)", "9", None),
        ("4 (19hp)", "4", 19),
        ("4 (hp 19)", "4", 19),
        ("4, hp 19, 12", "4", 19),
    ],
)
def test_hit_dice(read: Read, printed: str, hd: str, hp: int | None) -> None:
    table = read(basic_fantasy(hd=printed)).table
    assert (table["hd"], table.get("hp")) == (hd, hp)


def test_a_range_of_hit_dice_is_not_settled_silently(read: Read) -> None:
    assert "'5-12', the first is used" in notes(read(basic_fantasy(hd="5-12")))


@pytest.mark.parametrize(
    ("system", "hd", "bonus"),
    [
        ("bfrpg", "32", 16),
        ("bfrpg", "12+3", 10),
        ("bfrpg", "1/2", 0),
        ("ose", "4+1", 4),
        ("ose", "9", 7),
        ("sw", "20", 15),
        ("od2", "3", 3),
    ],
)
def test_attack_bonus_from_hit_dice(read: Read, system: str, hd: str, bonus: int) -> None:
    reading = read(basic_fantasy(hd=hd), system=system)
    assert (reading.system, reading.table["attack_bonus"]) == (system, bonus)
    assert f"bonus {bonus:+} is from" in notes(reading)


@pytest.mark.parametrize(
    ("text", "bonus"),
    [
        ("AC 14, HD 10 (AB +7)", 7),
        ("AC 14, HD 1, AB +3", 3),
        ("AC 5 [14], HD 1, THAC0 20 [−1]", -1),
        ("AC 5 [14], HD 5, THAC0 19 [0]", 0),
        ("AC 14, HD 1, Att 2 claws (+3, 1d4)", 3),
        ("AC 5 [14], HD 1, Att 1 × sword +1 (1d8+1), THAC0 17", 2),
        ("CA 14, DV 3, JP 6\n1 × Chifre +5 (1d8)\n2 × Cascos +2 (1d4)", [5, 2, 2]),
    ],
)
def test_printed_attack_bonus(read: Read, text: str, bonus: int | list[int]) -> None:
    assert read(text).table["attack_bonus"] == bonus


@pytest.mark.parametrize(
    ("attacks", "swings"),
    [
        ("2 x claw (1D4), 1×bite (d8)", "1d4 1d4 1d8"),
        ("1 × pin (1d6 + -1)", "1d6-1"),
        ("1 × pin (1d4−1 or by weapon −1)", "1d4-1"),
        ("1 × bite (1d4 + 1d4/round)", "1d4"),
        ("1 × touch (1d4 + 1 point of Strength)", "1d4"),
        ("1 × bite (1d6 × 10)", "1d6x10"),
        ("1 × bite (1d6), 1 × gaze (sleep for 2d4 turns)", "1d6"),
        ("1 × touch (1 level)", ""),
        ("1 × nip (1hp)", "1"),
        ("1 × weapon (by weapon + 2)", "1d6+2"),
        ("5 to 12 × bite (1d10)", "1d10 1d10 1d10 1d10 1d10"),
        ("1 × gore (2d4) or 1 × trample (2d8)", "2d4"),
        ("bite or sting (1d6)", "1d6"),
        ("shortbow x2 (1d6)", "1d6 1d6"),
        ("3 (1d3/1d3/1d8)", "1d3 1d3 1d8"),
        ("None", ""),
    ],
)
def test_attacks_with_their_own_dice(read: Read, attacks: str, swings: str) -> None:
    assert read(f"AC 5 [14], HD 2, Att {attacks}, NA 3d12").table["damage"] == swings.split()


@pytest.mark.parametrize(
    ("attacks", "damage", "swings"),
    [
        ("5", "1-6/2-8/2-7/2-12/3-12", "1d6 2d4 1d6+1 2d6 3d4"),
        ("2 claws/1 bite", "1d4/1d8", "1d4 1d4 1d8"),
        ("3 tentacles", "1d6 each", "1d6 1d6 1d6"),
        ("3", "1-4 (x2)/1-8", "1d4 1d4 1d8"),
        ("1", "1-6+1", "1d6+1"),
        ("1 bite", "1d4 + 5% chance of disease", "1d4"),
        ("2 legs/1 bite", "grab/grab/2d8", "2d8"),
        ("1 bite or 1 sting", "1d4 sting, 1d8 bite", "1d8"),
        ("2 claws, 1 bite + hug", "1d4 claw, 1d6 bite, 2d6 hug", "1d4 1d4 1d6"),
        ("1 bite or breath, 1 tail", "2d8 bite or breath, 1d6 tail", "2d8 1d6"),
        ("1 horn, 1 weapon", "1d4 horn, 1d8 or by weapon", "1d4 1d8"),
        ("1 touch, weapon, or spell", "1d8, by weapon, or by spell", "1d8"),
        ("2 claws/1 bite or breath/1 tail", "1d4/1d4/2d8 or breath/1d6", "1d4 1d4 2d8 1d6"),
        ("2 claws/1 bite", "1-3 each", "1d3 1d3 1d3"),
        ("2 tendrils", "paralysis", "0 0"),
        ("6 tendrils", "rust", ""),
    ],
)
def test_attacks_joined_to_damage(read: Read, attacks: str, damage: str, swings: str) -> None:
    assert read(basic_fantasy(attacks=attacks, damage=damage)).table["damage"] == swings.split()


def test_other_routines_are_kept_and_riders_named(read: Read) -> None:
    reading = read("AC 5 [14], HD 2, Att bite (1d4 + disease) or spit (2d4)")
    assert "disease" in " ".join(reading.ignored)
    assert reading.table["damage"] == ["1d4"]
    assert [way["damage"] for way in reading.table["attacks"]] == [["2d4"]]


@pytest.mark.parametrize(
    ("attack", "kind"),
    [("longbow", "missile"), ("hurled rock", "boulder"), ("breath", "magic"), ("elbow", "melee")],
)
def test_kind_of_attack(read: Read, attack: str, kind: str) -> None:
    assert read(f"AC 5 [14], HD 2, Att 1 × {attack} (1d6)").table["kind"] == kind


@pytest.mark.parametrize(
    ("system", "printed", "save"),
    [
        ("bfrpg", "F8", 13),
        ("bfrpg", "NM", 16),
        ("bfrpg", "MU6", 14),
        ("bfrpg", "F1 (with Dwarf bonuses)", 12),
        ("ose", "Normal Man", 17),
        ("ose", "Cleric: 9", 11),
        ("ose", "D4", 10),
        ("ose", "D10 W11 P12 B13 S14", 13),
        ("ose", "see below", 10),
        ("sw", "see below", 9),
        ("od2", "15", 6),
    ],
)
def test_save_against_breath(read: Read, system: str, printed: str, save: int) -> None:
    assert read(basic_fantasy(hd="7", save=printed), system=system).table["save"] == save


def test_advanced_morale_is_on_another_scale(read: Read) -> None:
    reading = read("FREQUENCY: Rare\nARMOR CLASS: 5\nHIT DICE: 2\nMORALE: Steady (11-12)")
    assert "morale" not in reading.table
    assert "Steady" in notes(reading)
