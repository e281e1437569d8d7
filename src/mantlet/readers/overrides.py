"""Overrides such as `defender.sm=-2`, applied to a scenario before it is checked."""

import copy
import re
from collections.abc import Iterable, Mapping
from typing import Any

from mantlet.engine.remarks import Remark
from mantlet.errors import InputError, MantletError, blame, quoted, unknown
from mantlet.gurps.attack.weapons import pick_weapon
from mantlet.gurps.model import Weapon
from mantlet.readers.checking import slug
from mantlet.readers.gurps_gear import unnamed
from mantlet.readers.text import parse_document

Overrides = Mapping[str, Any] | Iterable[str]

# Keys that say one thing in different ways: an override of one replaces the others.
_RIVALS = ({"ac", "dac", "armor"}, {"attack-bonus", "thac0"}, {"skill", "block"})
_REPLACES = {"save": {"saves"}}  # one save stands for them all
_TRAINING = ("skill", "block", "block_bonus")
_MAX_PARTS = 8


def parse_value(text: str) -> Any:
    """A value as typed at a prompt: TOML if it is a list, a table or quoted, and else text."""
    text = text.strip()
    if text[:1] not in ("[", "{", '"', "'"):
        return text
    try:
        return parse_document(f"value = {text}")["value"]
    except MantletError:
        # A shell strips the quotes from ["a", "b"] unless the whole is quoted.
        if re.fullmatch(r"\[[^\[\]{}\"']*\]", text):
            return [item.strip() for item in text[1:-1].split(",") if item.strip()]
        return text


def rule_ids(text: str) -> list[str]:
    """The ids in `cover,bypass` or `cover+bypass`."""
    return re.findall(r"[^,+ ]+", text)


def as_pairs(overrides: Overrides) -> list[tuple[str, Any]]:
    """Overrides as keys and values, from a mapping or from `key=value` texts."""
    if isinstance(overrides, Mapping):
        return list(overrides.items())
    pairs = []
    for text in overrides:
        key, equals, value = text.partition("=")
        if not equals or not key.strip():
            raise InputError(
                Remark(f"{quoted(text)} will not do.", "Write it like defender.sm=-2."), "--set"
            )
        pairs.append((key.strip(), parse_value(value)))
    return pairs


def with_overrides(document: Mapping[str, Any], overrides: Overrides) -> dict[str, Any]:
    """A copy of the document with each override in place."""
    changed = copy.deepcopy(dict(document))
    # `weapon.damage` means the weapon in use, so a change of that comes first.
    for path, value in sorted(as_pairs(overrides), key=lambda pair: not _picks_weapon(pair[0])):
        parts = [part for part in re.split(r"[.\[\]]+", path) if part]
        if not 0 < len(parts) <= _MAX_PARTS:
            raise InputError(
                Remark("this names nothing.", "Write a key like defender.shield.db."), path[:60]
            )
        if slug(parts[0]) in ("attacker", "defender"):
            parts = _fighter_path(changed, slug(parts[0])) + parts[1:]
        if [slug(part) for part in parts] == ["rules"] and isinstance(value, str):
            value = rule_ids(value)
        _assign(changed, parts, copy.deepcopy(value), path)
    return changed


def _picks_weapon(path: str) -> bool:
    return slug(path.rpartition(".")[2]) == "use-weapon"


def weapon_index(weapons: list[Any], name: object) -> int:
    """Where the weapon that `use_weapon` names stands in a fighter's list. With none, the first."""
    if name is None:
        return 0
    names = [str(value_at(each, "name") or unnamed(index)) for index, each in enumerate(weapons)]
    items = (str(value_at(each, "item") or names[index]) for index, each in enumerate(weapons))
    listed = tuple(Weapon(n, None, None, item=item) for n, item in zip(names, items, strict=True))
    with blame("use_weapon"):
        return names.index(pick_weapon(str(name), listed))


def value_at(table: Any, key: str) -> Any:
    """The value under this key in any spelling, or None."""
    if not isinstance(table, dict):
        return None
    return next((value for name, value in table.items() if slug(name) == slug(key)), None)


def _fighter_path(document: dict[str, Any], role: str) -> list[str]:
    """Where the attacker or defender stands, in a scenario that may list `[[fighters]]`."""
    fighters = value_at(document, "fighters")
    if value_at(document, role) is not None or not isinstance(fighters, list) or not fighters:
        return [role]
    attacker = value_at(document, "attacker")
    if role == "attacker":
        return ["fighters", "0"]
    side = value_at(attacker or fighters[0], "side")
    for index, fighter in enumerate(fighters):
        if (attacker or index) and (side is None or slug(value_at(fighter, "side")) != slug(side)):
            return ["fighters", str(index)]
    return [role]


def _assign(node: Any, parts: list[str], value: Any, path: str) -> None:
    for depth, part in enumerate(parts):
        last = depth == len(parts) - 1
        key = _index(node, part, path) if isinstance(node, list) else _key(node, part, last)
        if last:
            is_shield = isinstance(node, dict) and slug(part) == "shield"
            if isinstance(node, dict) and slug(part) == "damage":
                fit_riders(node, value)
            node[key] = another_shield(node.get(key), value) if is_shield else value
            return
        if isinstance(node, dict):
            if slug(part) == "weapon" and (weapon := _listed_weapon_in_use(node)) is not None:
                _assign(weapon, parts[depth + 1 :], value, path)
                if slug(parts[-1]) == "name" and value_at(node, "use_weapon"):
                    node[_key(node, "use_weapon", last=True)] = value
                return
            node[key] = _as_table(slug(part), node.get(key), slug(parts[depth + 1]))
        node = node[key]
        if not isinstance(node, dict | list):
            raise InputError(
                Remark(
                    "this has no parts to set.", f"{part} is {quoted(node)}, which has no keys."
                ),
                path[:60],
            )


def _listed_weapon_in_use(fighter: dict[str, Any]) -> dict[str, Any] | None:
    """The entry of `weapons` that is in use, unless the one under `weapon` is."""
    own, listed = value_at(fighter, "weapon"), value_at(fighter, "weapons")
    if not (isinstance(listed, list) and listed):
        return None
    weapons = listed if own is None else [own, *listed]
    weapon = weapons[weapon_index(weapons, value_at(fighter, "use_weapon"))]
    return weapon if isinstance(weapon, dict) and weapon is not own else None


def another_shield(old: Any, new: Any) -> Any:
    """A GURPS shield that takes another's place: the bearer's skill carries over to it."""
    training = {key: found for key in _TRAINING if (found := value_at(old, key)) is not None}
    if isinstance(new, str) and slug(new) not in ("none", "false", "no", "true", "yes", ""):
        named = {"name" if any(map(str.isalpha, new)) else "db": new}
        return training | named if training else new
    if type(new) is int:
        return training | {"db": new} if training else new
    if isinstance(new, dict) and all(value_at(new, key) is None for key in ("skill", "block")):
        return {key: found for key, found in training.items() if value_at(new, key) is None} | new
    return new


def _as_table(key: str, value: Any, inner: str) -> Any:
    """A value in its long form, so that one key inside it can be changed."""
    if key == "shield" and isinstance(value, str):
        return {"size" if inner in ("size", "plus") else "name": value}
    if key in ("shield", "dr") and type(value) is int:
        return {"db" if key == "shield" else "default": value}
    return {} if value is None or isinstance(value, bool) else value


def fit_riders(table: dict[str, Any], damage: Any) -> None:
    """Fit a list under `on_hit` to this damage. Attacks that carry nothing are the first to go."""
    key = _key(table, "on_hit", last=False)
    if not isinstance(table.get(key), list) or len(table[key]) < 2 or damage in (None, []):
        return
    riders, count = table[key], len(damage) if isinstance(damage, list) else 1
    kept = sorted(range(len(riders)), key=lambda place: not riders[place])[:count]
    table[key] = [riders[place] for place in sorted(kept)] + [{} for _ in range(count - len(kept))]


def drop_rivals(table: dict[str, Any], key: str) -> None:
    """Remove the keys that would contradict a new value of this one."""
    others = next((rivals - {slug(key)} for rivals in _RIVALS if slug(key) in rivals), set())
    others |= _REPLACES.get(slug(key), set())
    for name in [name for name in table if slug(name) in others]:
        del table[name]


def _key(table: dict[str, Any], part: str, last: bool) -> str:
    if last:
        drop_rivals(table, part)
    return next((name for name in table if slug(name) == slug(part)), part)


def _index(items: list[Any], part: str, path: str) -> int:
    """A list's entry, by its number from 0 or by its name."""
    if part.isascii() and part.isdigit() and len(part) < 9 and int(part) < len(items):
        return int(part)
    names = [str(value_at(item, "name") or index) for index, item in enumerate(items)]
    for index, name in enumerate(names):
        if slug(name) == slug(part):
            return index
    raise unknown("entry", part, names, path[:60])
