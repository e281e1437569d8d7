"""The shields among a GCS sheet's equipped items."""

import re

from mantlet.readers.sheets.character import Shield, label
from mantlet.readers.sheets.defenses import plain_defense, skill_behind
from mantlet.readers.sheets.gcs.attacks import penalty_on
from mantlet.readers.sheets.gcs.bonuses import Bonuses
from mantlet.readers.sheets.gcs.load import unit_weight
from mantlet.readers.sheets.gcs.rows import Feature, GcsItem, old_style_db
from mantlet.readers.sheets.gcs.weapon import Weapon, Wielder
from mantlet.readers.sheets.shields import NOT_A_SHIELD, is_db, noted, skill_by_name, stock_db

_LARGE_DB = 3
_ENGLISH = re.compile(r"\b(?:to|on|the|when|for|against|vs|from)\b", re.IGNORECASE)


def find_shields(wielder: Wielder) -> dict[GcsItem, int]:
    """The items that are shields, and the DB listed for each."""
    remarks = wielder.sheet.remarks
    found, blockers, namesakes = {}, [], []
    for item in wielder.sheet.items:
        blocks = _blocking(item, wielder)
        db = _listed_db(item, blocks, remarks.assumed)
        if db is not None:
            found[item] = db
        elif blocks:
            blockers.append(item.name)
        elif stock_db(item.name):
            namesakes.append(item.name)
    remarks.ignore(NOT_A_SHIELD, blockers)
    remarks.ignore("Named like a shield, but with no DB or Block on the sheet", namesakes)
    remarks.ignore(
        "DB that is not a shield's own",
        (
            f"+{db} from {item.name}" + ("" if row is item else f" ({row.name})")
            for item in wielder.sheet.items
            for row in (item, *item.modifiers)
            if (db := _feature_db(row.own_features))
            and (item not in found or (row is not item and _feature_db(item.own_features)))
        ),
    )
    return found


def large_shield_penalties(shields: dict[GcsItem, int]) -> Bonuses:
    """The -2 to attack, where a sheet has built it into its skill levels."""
    features = [f for row, db in shields.items() if db >= _LARGE_DB for f in row.features]
    return Bonuses([f for f in features if f.amount < 0], "skill_bonus", "skills_with_name")


def read_shields(wielder: Wielder, found: dict[GcsItem, int], penalties: Bonuses) -> list[Shield]:
    """Each shield with its bearer's skill."""
    sheet, levels = wielder.sheet, wielder.skills.levels()
    shields = []
    for item, db in found.items():
        shield = Shield(
            name=item.name or "Shield",
            db=db,
            block_bonus=wielder.bonus("block"),
            weight=unit_weight(item, sheet) or None,
            notes="; ".join(row.notes for row in (item, *item.modifiers[:20])),
            modifiers=[modifier.name for modifier in item.modifiers],
        )
        if weapon := max(_blocking(item, wielder), key=_block, default=None):
            _take_block(shield, weapon, wielder, penalties)
        if shield.skill is None:
            shield.skill = skill_by_name(shield.name, levels, sheet.whole("dx"))
            sheet.remarks.assumed.append(
                f"{shield.name} has no Block of its own, so skill {shield.skill} is taken from "
                "the list of skills, or from DX."
            )
        shields.append(shield)
    return shields


def _blocking(item: GcsItem, wielder: Wielder) -> list[Weapon]:
    return [weapon for weapon in wielder.weapons(item) if weapon.modifier("block")]


def _block_modifier(weapon: Weapon) -> int:
    column = weapon.modifier("block")
    return column.modifier if column else 0


def _block(weapon: Weapon) -> int:
    return plain_defense(weapon.level or 0) + _block_modifier(weapon)


def _conditionals(features: list[Feature]) -> list[tuple[int, str]]:
    return [
        (int(feature.amount), feature.node.text("situation"))
        for feature in features
        if feature.type == "conditional_modifier" and feature.amount >= 1
    ]


def _feature_db(features: list[Feature]) -> int:
    """DB in either style. An item that has both means the same DB by them."""
    new_style = (amount for amount, situation in _conditionals(features) if is_db(situation))
    return old_style_db(features) or max(new_style, default=0)


def _listed_db(item: GcsItem, blocks: list[Weapon], assumed: list[str]) -> int | None:
    """The item's DB if it is a shield, or else None."""
    tagged = "shield" in item.tags or "shields" in item.tags
    stated = _feature_db(item.own_features) or noted("DB", item.notes)
    if stated is not None and (blocks or tagged or stock_db(item.name)):
        return stated
    if blocks and not any(weapon.modifier("parry") for weapon in blocks):
        conditionals = _conditionals(item.own_features)
        if foreign := [each for each in conditionals if not _ENGLISH.search(each[1])]:
            db, situation = max(foreign)
            assumed.append(f"{item.name}'s +{db} {label(situation)!r} is taken as its DB.")
            return db
    skills = {each.name for weapon in blocks for each in weapon.defaults if each.modifier == 0}
    if not (skills & {"shield", "cloak"} or (tagged and (blocks or stock_db(item.name)))):
        return None
    if db := _feature_db(item.features):
        return db
    db = stock_db(item.name) or 0
    assumed.append(f"{item.name} states no DB, so it is taken to have DB {db}.")
    return db


def _take_block(shield: Shield, weapon: Weapon, wielder: Wielder, penalties: Bonuses) -> None:
    """Fill in skill and bonus from the row that blocks, and say where the sheet disagrees."""
    sheet = wielder.sheet
    shield.block_bonus = weapon.bonus("block") + _block_modifier(weapon)
    shield.buckler = _held_as_buckler(weapon)
    bonuses = shield.block_bonus + wielder.combat_reflexes
    stored = weapon.stored_score("block")
    if weapon.level:
        shield.skill = weapon.level - penalty_on(weapon, penalties)
        block = plain_defense(shield.skill) + bonuses
        if stored and stored != block + sheet.db_in_scores:
            sheet.remarks.assumed.append(
                f"The sheet's Block {stored} with {shield.name} does not fit skill "
                f"{shield.skill}. It is worked out again: {block} before DB."
            )
    elif stored:
        shield.skill = skill_behind(stored - bonuses - sheet.db_in_scores)
        sheet.remarks.assumed.append(f"Skill with {shield.name} is worked back from its Block.")


def _held_as_buckler(weapon: Weapon) -> bool:
    """Whether it is made for Buckler skill, or allows that skill and is used with it."""
    grips = {each.specialization for each in weapon.defaults if each.modifier == 0}
    used = weapon.roll.default.specialization if weapon.roll else ""
    return "buckler" in grips and ("shield" not in grips or used == "buckler")
