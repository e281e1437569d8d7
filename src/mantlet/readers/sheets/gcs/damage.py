"""A weapon's damage, worked out for the GCS sheets that do not store it whole."""

import re

from mantlet.gurps.damage_dice import swing, thrust
from mantlet.readers.sheets.gcs.bonuses import Bonuses
from mantlet.readers.sheets.gcs.rows import Feature, GcsItem
from mantlet.readers.sheets.gcs.sheet import Sheet
from mantlet.readers.sheets.gcs.weapon import Weapon

_BASE = re.compile(r"\+?(?:([0-9]{1,4})d6?)?([+-]?[0-9]{1,5})?(x[0-9]{1,4})?")
_BY_SKILL = "weapons_with_required_skill"
_MOST_TIMES_STRENGTH = 3  # a weapon makes use of ST up to three times what it needs (B270)


def motion(weapon: Weapon) -> str:
    """`sw` or `thr` for damage that comes from ST, or else nothing."""
    basis = weapon.node["damage"].text("st")
    return next((each for each in ("sw", "thr") if each in basis), "")


class Damages:
    """The damage of each of a sheet's weapons."""

    def __init__(self, sheet: Sheet) -> None:
        self._sheet = sheet
        self._bonuses = _damage_bonuses(sheet.features)
        self._own_bonuses: dict[GcsItem, Bonuses] = {}

    def of(self, weapon: Weapon) -> str:
        """Damage as GURPS writes it, such as "2d+1 cut"."""
        stored, damage = weapon.node["calc"].text("damage"), weapon.node["damage"]
        base = _BASE.fullmatch(damage.text("base").replace(" ", ""))
        if (stored and self._sheet.trusts_cache) or base is None:
            return stored or damage.text("base")
        dice, add = int(base[1] or 0), int(base[2] or 0)
        times = int(weapon.owner.levels) if damage.flag("leveled") else 1
        dice, add = dice * times, add * times
        if motion(weapon):
            from_strength = (swing if motion(weapon) == "sw" else thrust)(self._strength(weapon))
            times = int(weapon.owner.levels) if "leveled" in damage.text("st") else 1
            dice += from_strength.pools[0][0] * times
            add += from_strength.add * times
        if not dice and not add:
            return stored or damage.text("type")
        add += int(damage.number("modifier_per_die") * dice) + self._bonus(weapon, dice)
        divisor = damage.number("armor_divisor", 1)
        amount = f"{dice}d{add:+}" if dice else str(add)
        return f"{amount}{base[3] or ''}({divisor:g}) {damage.text('type')}"

    def _strength(self, weapon: Weapon) -> int:
        strength = max(1, self._sheet.strength("striking"))
        return min(strength, _MOST_TIMES_STRENGTH * weapon.least_strength or strength)

    def _bonus(self, weapon: Weapon, dice: int) -> int:
        owner, skill = weapon.owner, weapon.roll and weapon.roll.skill
        if owner not in self._own_bonuses:
            self._own_bonuses[owner] = _damage_bonuses(owner.features)
        named = (owner.name, weapon.usage, owner.tags)
        found = [
            *self._own_bonuses[owner].matching("this_weapon", *named),
            *self._bonuses.matching("weapons_with_name", *named),
        ]
        if skill:
            by_skill = (skill.name, skill.specialization, owner.tags)
            found += [
                (bonus, amount)
                for bonus, amount in self._bonuses.matching(_BY_SKILL, *by_skill)
                if bonus.least_relative is None or skill.relative >= bonus.least_relative
            ]
        return int(sum(amount * (dice if bonus.per_die else 1) for bonus, amount in found))


def _damage_bonuses(features: list[Feature]) -> Bonuses:
    return Bonuses(features, "weapon_bonus", _BY_SKILL)
