"""Sheets from GURPS Character Sheet, in JSON versions 1 to 5.

A sheet stores its defenses with bonuses and some shields' DB mixed in, halved when the character
is hurt or tired, and sometimes plain wrong. So they are worked out from its features instead.
"""

import re
from typing import TYPE_CHECKING

from mantlet.errors import InputError
from mantlet.readers.sheets.character import Character, Remarks, label
from mantlet.readers.sheets.defenses import encumbered_move, plain_dodge
from mantlet.readers.sheets.gcs.armor import is_dr_trait, read_spots
from mantlet.readers.sheets.gcs.attacks import is_spare_shield, read_attacks
from mantlet.readers.sheets.gcs.load import read_encumbrance
from mantlet.readers.sheets.gcs.rows import DEFENSES, GcsItem, attribute_bonuses, old_style_db
from mantlet.readers.sheets.gcs.sheet import Sheet
from mantlet.readers.sheets.gcs.shields import find_shields, large_shield_penalties, read_shields
from mantlet.readers.sheets.gcs.spells import read_spells
from mantlet.readers.sheets.gcs.weapon import Wielder
from mantlet.readers.sheets.modifiers import parse_trait, sets_a_condition
from mantlet.readers.sheets.node import Node
from mantlet.readers.sheets.shields import is_db
from mantlet.readers.sheets.traits import name_modifiers

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

_OWN_DODGE_SINCE = 4  # before this version, an attribute named `dodge` was only for show
_LISTS = ("traits", "advantages", "skills", "spells", "equipment", "notes")
_DEFENSE_TRAIT = re.compile(r"combat reflexes|enhanced (?:dodge|parry|block)", re.IGNORECASE)
_DEFENSE = re.compile(r"\b(?:dodge|parry|block)\b", re.IGNORECASE)
_SCORES = {"st", "dx", "ht", "hp", "sm", "basic_speed", "basic_move", "speed", "move"}
_NOT_A_CHARACTER = "it is a GCS {}, not a character. Add it to a character in GCS, and save that."


def read(root: Node) -> Character | None:
    """The character in a file, if it is GCS's."""
    kind = root.text("type")
    if "rows" in root or kind.endswith("_list"):
        raise InputError(_NOT_A_CHARACTER.format("library"))
    if kind == "character" or (not kind and ("profile" in root or "attributes" in root)):
        return _character(Sheet(root))
    if kind == "template" or ("version" in root and any(key in root for key in _LISTS)):
        raise InputError(_NOT_A_CHARACTER.format("template"))
    return None


def refuse_xml(root: "Element") -> None:
    """Refuse the XML that GCS wrote until 2020, saying what it is."""
    if root.tag == "character":
        raise InputError(
            "it is in GCS's old XML format, which is not read. Save it as JSON from a release "
            "of GCS that reads both, or type the fighter in."
        )
    if root.tag == "template" or root.tag.endswith("_list"):
        raise InputError(_NOT_A_CHARACTER.format("template or library in the old XML format"))


def _character(sheet: Sheet) -> Character:
    profile = sheet.root["profile"]
    if not sheet.trusts_cache:
        sheet.remarks.assumed.append(
            "This old sheet lacks reliable totals, so skills, damage and DR are worked out from "
            "its points and features, by the Basic Set."
        )
    encumbrance = read_encumbrance(sheet)
    wielder = Wielder(sheet, encumbrance, any(map(_is_combat_reflexes, sheet.traits)))
    shields = find_shields(wielder)
    penalties = large_shield_penalties(shields)
    _report_left_out(sheet)
    return Character(
        format=f"GCS version {sheet.version}",
        name=profile.text("name"),
        sm=int(profile.number("SM") + sheet.bonuses["sm"]),
        st=max(0, sheet.whole("st")),
        dx=sheet.whole("dx"),
        ht=sheet.whole("ht"),
        hp=sheet.whole("hp"),
        hp_left=sheet.points_left("hp"),
        iq=sheet.whole("iq"),
        will=sheet.whole("will"),
        per=sheet.whole("per"),
        fp=sheet.fatigue_points(),
        fp_left=sheet.points_left("fp"),
        speed=max(0, sheet.attribute("basic_speed") or 0),
        move=encumbered_move(_move(sheet), encumbrance),
        dodge=_dodge(sheet, encumbrance),
        combat_reflexes=wielder.combat_reflexes,
        parry_bonus=wielder.bonus("parry"),
        left_handed=profile.text("handedness").casefold().startswith("left"),
        body=sheet.root["settings"]["body_type"].text("name"),
        traits=[
            trait.printed for trait in sheet.traits if trait.is_held and not is_dr_trait(trait)
        ],
        skills=wielder.skills.levels(),
        spots=read_spots(sheet),
        shields=read_shields(wielder, shields, penalties),
        attacks=read_attacks(wielder, list(shields), penalties),
        spells=read_spells(sheet),
        remarks=sheet.remarks,
    )


def _is_combat_reflexes(trait: GcsItem) -> bool:
    """Known by what it does, since its name may be translated, or be Enhanced Time Sense."""
    steadies = attribute_bonuses(trait.features)["fright_check"] > 0
    named = "combat reflexes" in trait.name.casefold()
    return (steadies or named) and old_style_db(trait.features) > 0


def _move(sheet: Sheet) -> int:
    """As in GCS, an attribute named `move` takes the place of Basic Move."""
    return sheet.whole("basic_move" if sheet.attribute("move") is None else "move")


def _dodge(sheet: Sheet, encumbrance: int) -> int:
    stored = [int(score) for score in sheet.root["calc"].numbers("dodge")]
    if sheet.version >= _OWN_DODGE_SINCE and sheet.attribute("dodge") is not None:
        # An attribute's value holds its bonuses already, and is never halved.
        unencumbered = sheet.whole("dodge") - sheet.db_in_scores
        sheet.remarks.assumed.append("The sheet has its own formula for Dodge, which is kept.")
    else:
        speed = max(0, sheet.attribute("basic_speed") or 0)
        unencumbered = plain_dodge(speed) + sheet.defense_bonus("dodge")
    dodge = max(1, unencumbered - encumbrance)
    if stored and stored[0] != max(1, unencumbered + sheet.db_in_scores):
        sheet.remarks.assumed.append(
            "The sheet's Dodge does not fit its Speed and traits (GCS halves it at low HP or FP), "
            f"so it is worked out again: {dodge}."
        )
    return dodge


def _report_left_out(sheet: Sheet) -> None:
    remarks = sheet.remarks
    remarks.ignore("Not equipped", (row.name for row in sheet.stowed if is_spare_shield(row)))
    remarks.ignore(
        "Adds to no defense on the sheet, so adds to none here",
        (row.name for row in sheet.traits if _DEFENSE_TRAIT.match(row.name) and not _defends(row)),
    )
    for row in sheet.traits:
        _name_narrowed(row, remarks)
    remarks.ignore(
        "Conditional modifiers",
        (
            f"{feature.amount:+g} {label(situation)} ({row.name})"
            for rows, may_have_db in ((sheet.traits, False), (sheet.items, True))
            for row in rows
            for feature in row.features
            if feature.type == "conditional_modifier"
            and _DEFENSE.search(situation := feature.node.text("situation"))
            and not (may_have_db and is_db(situation))
        ),
    )


def _name_narrowed(trait: GcsItem, remarks: Remarks) -> None:
    """Name the traits whose modifiers limit a bonus, since GCS counts it in full."""
    raised = {name.partition(" ")[0] for name, n in attribute_bonuses(trait.features).items() if n}
    if _defends(trait) or raised & _SCORES:
        others = [each for each in trait.all_modifiers if not each.own_features]
        conditions = list(filter(sets_a_condition, trait.details))
        printed = parse_trait(trait.printed_with(others, conditions))
        if any(each.effect == "condition" for each in printed.modifiers):
            name_modifiers(printed, "defending" if _defends(trait) else "always", remarks)


def _defends(trait: GcsItem) -> bool:
    bonuses = attribute_bonuses(trait.features)
    picky = any(f.type in ("weapon_parry_bonus", "weapon_block_bonus") for f in trait.features)
    return picky or any(bonuses[defense] for defense in DEFENSES)
