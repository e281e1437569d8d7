"""One weapon row of a GCS sheet: its skill, and the bonuses on its Parry and Block."""

import re
from functools import cached_property

from mantlet.readers.sheets.character import Parry, label
from mantlet.readers.sheets.defenses import plain_defense
from mantlet.readers.sheets.gcs.bonuses import Bonuses
from mantlet.readers.sheets.gcs.rows import Feature, GcsItem
from mantlet.readers.sheets.gcs.sheet import Sheet
from mantlet.readers.sheets.gcs.skills import Default, Roll, Skills
from mantlet.readers.sheets.node import Node
from mantlet.readers.sheets.notation import defense


class Wielder:
    """What all of a sheet's weapon rows draw on."""

    def __init__(self, sheet: Sheet, encumbrance: int, combat_reflexes: bool) -> None:
        self.sheet = sheet
        self.encumbrance = encumbrance
        self.combat_reflexes = combat_reflexes
        self.skills = Skills(sheet, encumbrance)
        self.feature_types = {feature.type for feature in sheet.features}

    def bonus(self, column: str) -> int:
        """What traits add to every `parry` or `block`, besides Combat Reflexes."""
        return self.sheet.defense_bonus(column) - self.combat_reflexes

    def weapons(self, owner: GcsItem) -> list["Weapon"]:
        """The weapon rows of a trait, skill, spell or item."""
        nodes = owner.node.rows("weapons")
        if not nodes:
            return []
        features = _OwnFeatures(owner.features)
        return [Weapon(node, owner, features, self) for node in nodes]


class _OwnFeatures:
    """What an item's features and modifiers do to its own weapons, equipped or not."""

    def __init__(self, features: list[Feature]) -> None:
        self.types = {feature.type for feature in features}
        self.skill = Bonuses(features, "skill_bonus", "skills_with_name")
        turned_off = [
            Feature(each.node.text("switch_type"), 1, each.node)
            for each in features
            if each.type == "weapon_switch" and not each.node.flag("switch_type_value")
        ]
        self.bans = {
            column: Bonuses(turned_off, f"can_{column}", "this_weapon")
            for column in ("parry", "block")
        }


class Weapon:
    """One way to use an item or trait."""

    def __init__(self, node: Node, owner: GcsItem, own: _OwnFeatures, wielder: Wielder) -> None:
        self.node = node
        self.owner = owner
        self.usage = label(owner.filled(node.text("usage")))
        self.defaults = [Default.of(each, owner) for each in node.rows("defaults")]
        self._named = (owner.name, self.usage, owner.tags)
        self._own = own
        self._wielder = wielder

    @property
    def ranged(self) -> bool:
        """Version 5 has no `type`, and starts a ranged weapon's id with a capital."""
        if kind := self.node.text("type"):
            return kind == "ranged_weapon"
        return self.node.text("id").startswith("W") or "range" in self.node

    @property
    def least_strength(self) -> int:
        """The ST that it needs, or 0."""
        match = re.match(r"[0-9]{1,4}", self.node.text("strength"))
        return int(match[0]) if match else 0

    @cached_property
    def roll(self) -> Roll | None:
        """The best of its defaults."""
        return self._wielder.skills.best_roll(self.defaults)

    @cached_property
    def stored_level(self) -> int | None:
        """The level in the file, if it is a skill level. A `block` default stores a Block there."""
        level = int(self.node["calc"].number("level"))
        is_defense = any(default.type in ("block", "parry") for default in self.defaults)
        return level if level > 0 and not is_defense else None

    @cached_property
    def level(self) -> int | None:
        """Skill with it."""
        wielder = self._wielder
        if self.roll is None or (self.stored_level and wielder.sheet.trusts_cache):
            return self.stored_level
        parry = self.modifier("parry")
        return (
            self.roll.level
            + wielder.skills.bonuses.total("weapons_with_name", *self._named)
            + self._own.skill.total("this_weapon", *self._named)
            - max(0, self.least_strength - wielder.sheet.strength("striking"))
            - (wielder.encumbrance if parry and parry.mark == "F" else 0)
        )

    def column(self, name: str) -> str:
        """A column such as `accuracy`. GCS stores it again under `calc` if modifiers change it."""
        return self.node["calc"].text(name) or self.node.text(name)

    def modifier(self, column: str) -> Parry | None:
        """Its own `parry` or `block` modifier, or None if it cannot defend that way."""
        if self.ranged:
            return None
        own, stored = defense(self.node.text(column)), self.node["calc"].text(column)
        if not (stored and self._wielder.sheet.trusts_cache):
            return None if self._own.bans[column].total("this_weapon", *self._named) else own
        # Modifiers can switch the defense itself, or its U or F, on or off.
        score = defense(stored)
        return score and Parry(own.modifier if own else 0, score.mark)

    def stored_score(self, column: str) -> int | None:
        """The Parry or Block in the file, with every bonus and any old-style DB."""
        score = defense(self.node["calc"].text(column))
        return score.modifier if score else None

    def bonus(self, column: str) -> int:
        """What is added to its `parry` or `block`, besides Combat Reflexes and DB."""
        wielder = self._wielder
        score, modifier = self.stored_score(column), self.modifier(column)
        kind = f"weapon_{column}_bonus"
        picky = kind in self._own.types or kind in wielder.feature_types
        if not (picky and score and modifier and self.stored_level):
            return wielder.bonus(column)
        # Some bonuses go to chosen weapons only, and the stored score shows which.
        surplus = score - plain_defense(self.stored_level) - modifier.modifier
        return surplus - wielder.sheet.db_in_scores - wielder.combat_reflexes
