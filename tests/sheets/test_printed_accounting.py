"""Every clause of a GURPS stat block is read, or is of no use in a fight, or is named."""

from functools import cache

import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st

from mantlet.errors import InputError
from mantlet.readers.characters import read_fighter
from mantlet.readers.sheets.printed import read_printed

GRID = """ST: {st} HP: {hp} Speed: {speed}.25
DX: 12 Will: 10 Move: {speed}
IQ: 9 Per: 10
HT: 12 FP: 12 SM: 0
Dodge: {dodge} Parry: {parry} DR: {dr}
Spear ({skill}): {dice}d+1 impaling. Reach 1.
Bite (12): 1d cutting. Reach C.
Short Bow (13): 1d-1 impaling. Ranged, with Acc 1, 1/2D 110, Max 165, Shots 1(2), Bulk -6.
Traits: Appearance (Ugly); Hard to Kill 2; High Pain Threshold; Night Vision 5.
Skills: Bow-13; Brawling-12; Spear-{skill}; Stealth-12.
Spells: Light-12; Minor Healing-13.
Class: Mundane.
Notes: Will not negotiate."""
RUN_IN = """ST {st} [10]; DX 12 [40]; IQ 9 [-20]; HT 12 [20].
Damage 1d-1/1d+1; BL 24 lbs.; HP {hp} [0]; Will 10 [5]; Per 10 [5]; FP 12 [0].
Basic Speed {speed}.25 [0]; Basic Move {speed} [0]; Dodge {dodge}; Parry {parry} (Spear); DR {dr}.
5'9"; 160 lbs.
Advantages: Hard to Kill 2 [4]; High Pain Threshold [10].
Disadvantages: Greed (12) [-15].
Quirks: Hums at work [-1].
Languages: Common (Native) [0].
Skills: Cooking (A) IQ+1 [4]-10; Spear (A) DX+2 [8]-{skill}.
Equipment: Spear ({dice}d+1 imp, Reach 1)."""
FORUM = """[b]ST[/b] {st}, [b]DX[/b] 12, [b]IQ[/b] 9, [b]HT[/b] 12
HP {hp}, Will 10, Per 10, FP 12
Speed {speed}.25, Move {speed}
Dodge {dodge}, Parry {parry}
DR {dr}

[b]Attacks[/b]
- Spear-{skill}, {dice}d+1 imp, Reach 1
- Punch-12, 1d-1 cr

[b]Advantages[/b]
- Hard to Kill 2
- High Pain Threshold

[b]Skills[/b]
- Spear-{skill}
- Stealth-12"""

# Each has a word that no block has, and says whether it bears on a fight.
FOREIGN = [
    ("Takes double damage from quicksilver", "quicksilver", True),
    ("Its mantle gives DR 9 against arrows", "mantle", True),
    ("Chieftains have HP 30 and Parry 13", "Chieftains", True),
    ("When enraged it has Dodge 14", "enraged", True),
    ("Effective ST 19 when hauling", "hauling", True),
    ("Explodes for 3d crushing when slain", "Explodes", True),
    ("Miasma: anyone adjacent takes 1d toxic", "Miasma", True),
    ("Heals 2 HP each turn in moonlight", "moonlight", True),
    ("Cannot be harmed by thrown cutlery", "cutlery", True),
    ("Habitat: reed beds and old sluices", "sluices", False),
    ("It smells faintly of aniseed", "aniseed", False),
    ("Zorbic Plume", "Zorbic", False),
]


@st.composite
def blocks(draw):
    figures = {
        key: draw(st.integers(8, 20)) for key in ("st", "hp", "speed", "dr", "skill", "dice")
    }
    figures |= {"dodge": figures["speed"] + 3, "parry": figures["skill"] // 2 + 3}
    return draw(st.sampled_from([GRID, RUN_IN, FORUM])).format(**figures)


@st.composite
def spliced(draw, block, clause):
    """The block with the clause as a line of its own, or after a semicolon or a full stop."""
    places = [(len(block), f"\n{clause}")]
    for at, char in enumerate(block):
        if char == "\n":
            places += [(at, f"\n{clause}"), (at, f"\n{clause}."), (at, f"\n\n{clause}.\n")]
        elif char in ";." and block[at + 1 : at + 2] in " \n":
            places.append((at + 1, f" {clause}{char}"))
    at, text = draw(st.sampled_from(places))
    return block[:at] + text + block[at:]


@given(blocks())
def test_an_ordinary_block_leaves_nothing_to_name(block):
    reading = read_fighter(f"Reed Stalker\n{block}")
    assert (reading.ignored, reading.unplayed) == ([], [])


@cache  # Hypothesis tries many clauses on each block
def clean_table(block):
    return read_fighter(f"Reed Stalker\n{block}").table


@settings(max_examples=300)
@given(blocks(), st.sampled_from(FOREIGN), st.data())
def test_a_foreign_clause_is_named_and_changes_no_figure(block, foreign, data):
    clause, word, bears = foreign
    reading = read_fighter(f"Reed Stalker\n{data.draw(spliced(block, clause))}")
    assert reading.table == clean_table(block)
    assert word in " ".join(reading.ignored)
    assert any(word in each.what for each in reading.unplayed) == bears


@settings(max_examples=300)
@given(blocks(), st.data())
def test_an_unknown_word_between_any_two_is_never_lost(block, data):
    at = data.draw(st.sampled_from([at for at, char in enumerate(block) if char in " \n"]))
    try:
        (reading,) = read_printed(f"Reed Stalker\n{block[:at]} zorbic harm{block[at:]}")
    except InputError:
        reject()
    names = [each["name"] for each in (*reading.table["weapons"], *reading.table.get("powers", []))]
    assert "zorbic" in " ".join([*reading.ignored, *names]).lower()


HEAD = "Newt\nST 12; DX 11; IQ 9; HT 12; HP 12; Speed 6.00; SM 0; Dodge 9"


@pytest.mark.parametrize(
    ("rest", "tail", "when", "weapon"),
    [
        (" (12 under water).", "12 under water", "defending", None),
        ("; Parry 8 (x2).", "x2", "defending", None),
        ("; DR 4 (halved by silver).", "halved by silver", "defending", None),
        (".\nBite (12): 1d cut. Reach C. A hit starts a grapple.", "grapple", "attacking", "Bite"),
        (".\nBite (12): 1d cut. Regenerates in water.", "Regenerates", "defending", None),
        (".\nBite (12; HT-2 resists): 1d cut.", "HT-2 resists", "attacking", "Bite"),
        (".\nRifle (12): 5d pi. Acc 4, RoF 9.", "RoF 9", "attacking", "Rifle"),
        (".\nTraits: Fit; Immunity to Fire.", "Immunity to Fire", "defending", None),
        (".\nGear: Rope; Scale Armor.", "Scale Armor", "defending", None),
    ],
)
def test_what_bears_on_a_fight_reaches_the_results(rest, tail, when, weapon):
    reading = read_fighter(HEAD + rest)
    assert tail in " ".join(reading.ignored)
    assert [(e.when, e.weapon) for e in reading.unplayed if tail in e.what] == [(when, weapon)]


def test_unknown_traits_are_named_in_one_line():
    names = [f"Knack {letter}" for letter in "BCDEFGHIJKLM"]
    reading = read_fighter(f"{HEAD}.\nBite (12): 1d cut.\nTraits: Fit; {'; '.join(names)}.")
    assert reading.ignored == [f"Traits that no rule here knows: {'; '.join(names)}."]


def test_text_above_the_figures_is_named():
    reading = read_fighter(HEAD.replace("Newt", "From my notes.\n\nNewt\nIt is immune to fire."))
    assert reading.ignored == ['Not read: "It is immune to fire".', 'Not read: "From my notes".']
    assert [each.what for each in reading.unplayed] == ['"It is immune to fire"']


def test_an_early_end_is_named():
    reading = read_fighter(f"{HEAD}.\nTraits: Fit.\nSkills: Knife-9.\nTraits: Unliving; DR 3.")
    assert reading.table["traits"] == {"fit": True}
    assert "from 'Traits: Unliving; DR 3.' on" in " ".join(reading.ignored)


def test_text_past_the_length_limit_is_named():
    reading = read_fighter(f"{HEAD}.\nNotes: {'Mud. ' * 5000}\nDR: 5")
    assert any("20,000th character" in each.what for each in reading.unplayed)


def test_the_end_of_a_long_attack_is_named():
    reading = read_fighter(f"{HEAD}.\nBite (12): 1d cut. {'Ow. ' * 250}It swallows on a hit.")
    assert "It swallows on a hit" in " ".join(reading.ignored)


def test_half_a_block_lends_nothing_to_the_one_above():
    reading = read_fighter(f"{HEAD}.\nBite (12): 1d cut.\n\nEft\nST 20; DX 9.\nAxe (15): 4d cut.")
    assert [weapon["name"] for weapon in reading.table["weapons"]] == ["Bite"]
    assert "from 'ST 20; DX 9." in " ".join(reading.ignored)


def test_a_later_sentence_does_not_make_a_bite_a_breath():
    reading = read_fighter(f"{HEAD}.\nBite (12): 1d cut. Some also sneeze a cone of sparks.")
    assert reading.table["weapons"][0]["kind"] == "unarmed"
    assert "sneeze a cone of sparks" in " ".join(reading.ignored)
