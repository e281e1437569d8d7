"""GURPS shields and weapons, from their checked keys."""

import re

from msgspec.structs import replace

from mantlet.engine.dice import plain_signs
from mantlet.engine.remarks import Remark
from mantlet.errors import InputError, blame, quoted, unknown
from mantlet.gurps import catalog
from mantlet.gurps.body import BodyPart
from mantlet.gurps.damage_dice import Damage, motion_of, parse_damage
from mantlet.gurps.model import MELEE, Shield, Weapon
from mantlet.readers.effects import GURPS, build_rider
from mantlet.readers.keys import GurpsShieldKeys, GurpsWeaponKeys

USUAL_WEAPON_POUNDS = 3
NEEDS_ST = "damage from sw or thr needs the fighter's ST. Give it, or dice."
_PARRY = re.compile(r"([+-]?[0-9]{1,2})? ?([uf]{0,2})")
_KNIFE = re.compile(r"(?i)knife|dagger|dirk|stiletto|kukri|main.gauche|poniard")
_LIMBS: dict[BodyPart, re.Pattern[str]] = {
    "leg": re.compile(r"(?i)\b(kick|knee|hoo[fv]|stamp|stomp|trampl)"),
    "neck": re.compile(r"(?i)\b(bite|teeth|fang|beak|horn|tusk|head|butt|gore)"),
}


def build_shield(
    keys: GurpsShieldKeys, edition: int, combat_reflexes: bool, assumed: list[str]
) -> Shield:
    """The shield that these keys describe. What had to be assumed is added to `assumed`."""
    skill = keys.skill
    if keys.block is not None:
        skill = 2 * (keys.block - 3 * (edition == 4) - combat_reflexes - keys.block_bonus)
        if keys.skill is not None and keys.skill // 2 != skill // 2:
            disagree = "Block and Shield skill disagree. Give one; Block leaves out DB."
            raise InputError(disagree, "block")
        skill = skill if keys.skill is None else keys.skill
    db, design = _third_edition(keys) if edition == 3 else _fourth_edition(keys)
    if edition == 4 and (keys.dr is None or keys.hp is None):
        figures = [f"DR {design.dr}"] * (keys.dr is None) + [f"HP {design.hp}"] * (keys.hp is None)
        source = "extrapolated" if design.extrapolated else design.source
        assumed.append(f"shield {', '.join(figures)}, as a {design.base} shield ({source})")
    name = keys.name or "shield"
    if catalog.stock_id(name) in catalog.STOCK and not re.search("(?i)shield|cloak", name):
        name = f"{name.casefold()} shield"
    return Shield(
        db=db,
        dr=design.dr if keys.dr is None else keys.dr,
        hp=design.hp if keys.hp is None else keys.hp,
        skill=skill,
        name=name,
        sized_for=keys.sized_for,
        grip_sm=keys.grip_sm,
        buckler=keys.buckler,
        block_bonus=keys.block_bonus,
        weight=design.weight
        if keys.weight is None and (keys.base or keys.db is None)
        else keys.weight,
        wall_bonus=int("argive" in name.casefold()) if keys.wall_bonus is None else keys.wall_bonus,
    )


def _fourth_edition(keys: GurpsShieldKeys) -> tuple[int, catalog.Design]:
    """The listed DB, and the stock design that fills in whatever is left out."""
    base = keys.base or keys.name or ""
    if catalog.stock_id(base) == "buckler" and keys.db is None:
        raise InputError(
            Remark("a buckler is a grip, not a size.", 'Give name = "small", buckler = true.')
        )
    if keys.base or keys.db is None or catalog.stock_id(base) in catalog.STOCK:
        if not base:
            raise InputError('give its DB, or a stock name such as "medium".')
        with blame("base" if keys.base else "name"):
            design = catalog.build_shield(base, _buildable(keys.sized_for), iron=keys.iron)
        return design.db if keys.db is None else keys.db, design
    listed = min(max(keys.db, 1), 3)
    built_for = _buildable(keys.sized_for + keys.db - listed)
    return keys.db, catalog.build_for_db(listed, built_for, iron=keys.iron)


def _buildable(sm: int) -> int:
    return min(max(sm, catalog.BUILD_SMS[0]), catalog.BUILD_SMS[-1])


def _third_edition(keys: GurpsShieldKeys) -> tuple[int, catalog.Design]:
    pd = keys.db
    if pd is None:
        name = catalog.stock_id(keys.base or keys.name or "")
        if name not in catalog.THIRD_EDITION_PD:
            raise unknown("shield", keys.name, catalog.THIRD_EDITION_PD, "name")
        pd = catalog.THIRD_EDITION_PD[name]
    return pd, catalog.STOCK["medium"]


def unnamed(number: int) -> str:
    """What a weapon with no name is called, by its place in the list from 0."""
    return "weapon" if number == 0 else f"weapon {number + 1}"


def build_weapon(keys: GurpsWeaponKeys, number: int, st: int | None) -> Weapon:
    """The weapon that these keys describe. `number` is its place in the fighter's list."""
    kind = keys.kind or ("thrust" if motion_of(keys.damage or "") == "thr" else "swing")
    name = keys.name or unnamed(number)
    with blame("damage"):
        damage = None if keys.damage is None else _damage(keys.damage, st)
    parry, marks = _parry(0 if keys.parry is None else keys.parry)
    solid = kind == "bullet" or (kind in MELEE and damage is not None and damage.type == "cr")
    return Weapon(
        name=name,
        skill=keys.skill,
        damage=damage and replace(damage, cause=keys.cause),
        kind=kind,
        item=keys.item or name,
        reach=1 if keys.reach is None else _reach(keys.reach),
        parry=parry if kind in MELEE else None,
        parry_bonus=keys.parry_bonus,
        unbalanced="u" in marks,
        fencing="f" in marks,
        flail=keys.flail,
        two_handed=bool(keys.two_handed),
        natural=keys.natural or kind in ("unarmed", "breath", "spell"),
        weight=keys.weight,
        dr=catalog.WEAPON_DR[keys.material or "metal"] if keys.dr is None else keys.dr,
        hp=keys.hp or catalog.weapon_hp(keys.weight or USUAL_WEAPON_POUNDS),
        sized_for=keys.sized_for,
        knife=bool(_KNIFE.search(f"{keys.item} {name}")) if keys.knife is None else keys.knife,
        sturdy=solid if keys.sturdy is None else keys.sturdy,
        limb=next((limb for limb, pattern in _LIMBS.items() if pattern.search(name)), "arm"),
        stowed=keys.stowed,
        acc=keys.acc or 0,
        half_range=keys.half_range,
        max_range=keys.max_range,
        area=False if keys.jet and keys.area is None else keys.area,
        on_hit=build_rider(keys.on_hit, GURPS),
    )


def _damage(given: str, st: int | None) -> Damage:
    if motion_of(given) and not st:
        raise InputError(NEEDS_ST)
    return parse_damage(given, st)


def _parry(given: int | str) -> tuple[int | None, str]:
    text = plain_signs(str(given)).casefold().strip()
    if text in ("no", "none", "-", "false"):
        return None, ""
    match = _PARRY.fullmatch(text)
    if match is None or not text:
        raise InputError(f"{quoted(given)} will not do. Give -1, 0U, 0F, no or the like.", "parry")
    if abs(int(match[1] or 0)) > 5:
        raise InputError(
            f"{quoted(given)} looks like a score. Give the weapon's modifier, such as 0 or -1; "
            "the score comes from the skill.",
            "parry",
        )
    return int(match[1] or 0), match[2]


def _reach(given: int | str) -> int:
    text = plain_signs(str(given)).casefold()
    if not re.fullmatch(r"[c0-9][c0-9,*\- ]*", text):
        raise InputError(f"{quoted(given)} will not do. Give yards, such as 1, C or 1,2.", "reach")
    return max(map(int, re.findall("[0-9]{1,3}", text)), default=0)
