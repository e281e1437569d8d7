"""What a GURPS weapon's name tells: which item it is, and the figures that it is likely to have."""

import re
from typing import Any

from msgspec.structs import replace

from mantlet.engine.remarks import Remark
from mantlet.gurps import catalog
from mantlet.gurps.damage_dice import motion_of
from mantlet.gurps.model import MELEE, Kind
from mantlet.readers.keys import GurpsWeaponKeys
from mantlet.readers.sheets import kinds
from mantlet.readers.sheets.character import Attack
from mantlet.readers.sheets.notation import split_damage
from mantlet.readers.sheets.printed.arms import book_parry, skill_for

_MODE = r"(?:sw|swing|swung|cut|slash|chop|thr|thrust|stab|thrown?|pommel|[12]h|(?:one|two).handed)"
_MODES = re.compile(
    rf"(?i)^(?:thrown|swung|hurled) |\((?:cr|imp|{_MODE}(?:[, ]+{_MODE})*)\)|(?:^|[ ,:/-]){_MODE}$"
)
_ONE_HAND = re.compile(r"(?i)\b(?:one.hand|1h\b)")
# Each entry of the catalog's, by the names that it goes under. The first that fits is taken.
_SHOT = {
    "pistol crossbow": r"(?:pistol|hand) cross ?bow",
    "crossbow": r"cross ?bow",
    "composite bow": r"composite \w* ?bow",
    "longbow": r"long ?bow",
    "short bow": r"short ?bow",
    "regular bow": r"bow",
    "sling": r"(?<!staff )sling",
}
_THROWN = {
    "javelin": r"javelin",
    "spear": r"spear",
    "hatchet": r"hatchet",
    "throwing axe": r"axe?",
    "dagger": r"dagger",
    "knife": r"knife|knives",
}


def item_named(name: str) -> str:
    """An attack's name less the way that it is made: "Sword (thrust)" is the Sword's."""
    return " ".join(_MODES.sub(" ", name.strip()).split()).strip(" ,:/-")


def is_another_weapon(old: str, new: str) -> bool:
    """Whether a new name is that of another sort of weapon, and not just a new name for it."""
    was, now = _sort_named(old), _sort_named(new)
    only_says_more = old and not was and old.casefold() in new.casefold()
    return now not in ("", was) and not only_says_more


def _sort_named(name: str) -> str:
    name = item_named(name)
    sort = _entry(name, _SHOT) or kinds.sort_named(name)
    return sort and f"{sort}, {skill_for(name, {})}"  # a great axe is no axe


def _entry(name: str, table: dict[str, str]) -> str:
    fits = (id for id, names in table.items() if re.search(rf"(?i)\b(?:{names})s?\b", name))
    return next(fits, "")


def filled_by_name(keys: GurpsWeaponKeys, st: int, assumed: list[str]) -> GurpsWeaponKeys:
    """The keys with what they leave out taken from the name. That is added to `assumed`."""
    name = keys.name or ""
    kind = keys.kind or _likely_kind(name, keys.damage or "")
    likely = _in_melee(name, kind) if kind in MELEE else _at_range(name, kind, st)
    if keys.half_range is not None or keys.max_range is not None:
        likely |= {"half_range": None, "max_range": None}
    filled = {key: value for key, value in likely.items() if value and getattr(keys, key) is None}
    if said := _in_words(filled):
        fact = f"by its name, {name} has {said}"
        assumed.append(Remark(fact, "Keys that are given overrule `by_name`."))
    return replace(keys, kind=kind, **filled)


def _in_words(filled: dict[str, Any]) -> str:
    words = {
        "acc": "Acc {acc}",
        "max_range": "range {half_range:g}/{max_range:g}",
        "reach": "reach {reach}",
        "parry": "Parry {parry}",
        "two_handed": "a two-handed grip",
    }
    return ", ".join(text.format_map(filled) for key, text in words.items() if key in filled)


def _likely_kind(name: str, damage_text: str) -> Kind:
    damage, shot = split_damage(damage_text)[0], Attack(item=name, gear=True, ranged=True)
    if kind := kinds.stated_kind(shot):
        return kind
    if kinds.names_the_body(name):
        return "unarmed"
    if kind := kinds.stated_kind(Attack(item=name, mode=name, gear=True)):
        return kind
    if _entry(name, _THROWN) == "javelin":
        return "thrown"
    if motion := motion_of(damage_text):
        return "swing" if motion == "sw" else "thrust"
    if damage and damage.type == "cr" and kinds.sort_named(name).endswith("sword"):
        return "thrust"  # with a blunt tip
    shot.ranged = damage is not None and damage.type.startswith("pi")
    return kinds.likely_kind(shot, damage)


def _in_melee(name: str, kind: Kind) -> dict[str, Any]:
    if kind == "unarmed":
        return {}
    skill = skill_for(name, {})
    parry, reach = book_parry(name, skill), catalog.TWO_HANDED_REACH.get(skill)
    both_hands = reach or kinds.is_two_handed(Attack(item=name, mode=name))
    return {
        "parry": f"{parry.modifier}{parry.mark}" if parry.modifier or parry.mark else None,
        "reach": reach,
        "two_handed": bool(both_hands) and not _ONE_HAND.search(name),
    }


def _at_range(name: str, kind: Kind, st: int) -> dict[str, Any]:
    is_thrown = kind in ("thrown", "thrown-small")
    listed = catalog.RANGED.get(_entry(name, _THROWN if is_thrown else _SHOT))
    if listed is None:
        return {"two_handed": kinds.is_two_handed(Attack(item=name, mode=name, ranged=True))}
    return {
        "acc": listed.acc,
        "half_range": round(listed.half_range * st, 1),
        "max_range": round(listed.max_range * st, 1),
        "two_handed": listed.two_handed,
    }
