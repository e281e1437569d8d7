"""The form for an old-school fighter. AC is as a character sheet has it."""

import re

from mantlet.errors import InputError, blame
from mantlet.narration.figures import to_hit
from mantlet.narration.osr.names import saves_line
from mantlet.osr.games import BOOK_SHIELD
from mantlet.osr.model import SAVE_BY_LETTER, SAVE_KINDS, Abilities, Fighter, Way
from mantlet.osr.rules import Rules
from mantlet.readers.checking import check_as, plain_keys
from mantlet.readers.keys import ArmorClass, RawKeys
from mantlet.readers.osr_fighters import OF_A_WEAPON, has_slow_weapon
from mantlet.readers.overrides import fit_riders
from mantlet.table.games.osr_facts import (
    ac_as_held,
    bonuses_text,
    damage_text,
    named_ways,
    shields_text,
)
from mantlet.web.forms.abilities import rider_fields, rider_from
from mantlet.web.forms.filled import BY_NAME, SPARE_ROWS, Fields, Filled, shown

_BOTH_WAYS = re.compile(r"-?[0-9]{1,2} ?[\[(]([0-9]{1,2})[\])]")  # as in 4 [15]
_REPEATED = re.compile(r"([0-9]{1,2}) ?[x×*] ?(?=[0-9]*d)")
_A_SAVE = re.compile(r"(?:([A-Za-z])[A-Za-z]{0,12}\W{0,3})?([0-9]+)")
_USUAL_ATTACK = ("weapon", "damage", "attack_bonus", "kind", "save_as", *OF_A_WEAPON)
# Past these, a newcomer's numbers were typed for the other scale. That scale can still say them.
_LEAST_LIKELY_AC, _MOST_LIKELY_BONUS = 7, 14
_COUNTED = {"counted.attack": ("str_attack", "dex_attack"), "counted.damage": ("str_damage",)}


def new(rules: Rules) -> Fields:
    """What the form shows for a fighter who has yet to be added."""
    blank = {"name": "", "kind": BY_NAME, "bonus": "", "damage": ""}
    fields = {f"attack.{n}.{k}": v for n in range(1 + SPARE_ROWS) for k, v in blank.items()}
    return fields | _armor_fields(14, rules) | _ability_fields(Abilities(), rules) | {
        "hp": "8", "save": "15", "size": "0", "shield": "", "barrier": "0",
        "to_hit": _to_hit_style(rules),
        "block": "spare", "sacrifice": "to-survive", "level": "1", "slow": BY_NAME,
        "attack.0.name": "Sword", "attack.0.bonus": to_hit(0, rules), "attack.0.damage": "1d8",
    }  # fmt: skip


def _to_hit_style(rules: Rules) -> str:
    return "thac0" if rules.descending else "bonus"


def _armor_fields(ascending: int, rules: Rules) -> Fields:
    runs = "descending" if rules.descending else "ascending"
    return {"ac": str(rules.shown_ac(ascending)), "ac.runs": runs, "ac.counts_shield": "true"}


def _ability_fields(scores: Abilities, rules: Rules) -> Fields:
    values: RawKeys = {
        "str": scores.strength,
        "dex": scores.dex,
        "counted.attack": 0 in (scores.str_attack, scores.dex_attack),
        "counted.damage": scores.str_damage == 0,
    }
    if rules.base.initiative == "check":
        values["wis"] = scores.wis
    return {name: shown(value) for name, value in values.items()}


def fields_of(fighter: Fighter, keys: RawKeys, rules: Rules) -> Fields:
    """What the form shows of a fighter in a fight."""
    from mantlet.readers.statblocks.arms import kind_named

    status, names = fighter.status, ("morale", "size", "barrier", "block", "sacrifice")
    values: RawKeys = {name: getattr(fighter, name) for name in names}
    values |= {name: getattr(fighter, name) for name in ("level", "beside_shield", "undead")}
    is_by_name = keys.get("slow") in (None, BY_NAME)
    is_by_name &= fighter.slow == has_slow_weapon(fighter, rules.base)
    values["slow"] = BY_NAME if is_by_name else "yes" if fighter.slow else "no"
    values["hurt_only_by"] = fighter.hurt_only_by
    values |= {"hp": str(fighter.hp), "surprised": status.surprised, "helpless": status.helpless}
    values |= {
        "shield": shields_text(fighter),
        "to_hit": _to_hit_style(rules),
        "save": saves_line(fighter),
    }
    for number, way in enumerate(named_ways(fighter) + [Way("", "melee", (), 0)] * SPARE_ROWS):
        carried = _carried(way, fighter, keys)
        values |= rider_fields(carried.get("on_hit"), f"on_hit.{number}.") | {
            f"attack.{number}.counts_as": carried.get("counts_as"),
            f"attack.{number}.uses": way.uses,
            f"attack.{number}.consumed": way.consumed,
            f"attack.{number}.name": way.name,
            f"attack.{number}.kind": BY_NAME if way.kind == kind_named(way.name) else way.kind,
            f"attack.{number}.bonus": way.name and bonuses_text(way, rules),
            f"attack.{number}.damage": damage_text(way),
        }
    fields = {name: shown(value) for name, value in values.items()}
    fields |= _ability_fields(fighter.abilities, rules)
    return fields | _armor_fields(ac_as_held(fighter), rules)


def _carried(way: Way, fighter: Fighter, keys: RawKeys) -> RawKeys:
    """The keys for what a way to attack is made of and carries: its own, or the fighter's."""
    shared = {key: keys[key] for key in OF_A_WEAPON if keys.get(key) is not None}
    if way not in fighter.ways:
        return shared if way.name else {}
    listed = plain_keys(keys["attacks"][fighter.ways.index(way)])
    own = {key: listed[key] for key in OF_A_WEAPON if listed.get(key) is not None}
    return shared | own if keys.get("damage") is None and way.kind != "magic" else own


def keys_from(form: Filled, old: Fighter | None, old_keys: RawKeys, rules: Rules) -> RawKeys:
    """The keys and conditions that the form changes."""
    keys = form.values("hp", "morale", "size", "barrier", "block", "sacrifice", "level")
    keys |= form.values("str", "dex", "wis", "hurt_only_by")
    keys |= form.ticks("surprised", "helpless", "beside_shield", "undead")
    if form.changed("slow") or (form["slow"] == BY_NAME and form.changed("attack")):
        keys["slow"] = form["slow"] or None
    for box, bonuses in _COUNTED.items():
        if form.changed(box):
            keys |= dict.fromkeys(bonuses, 0 if form[box] else None)
    if form.changed("save"):
        with blame("save"):
            keys |= _saves(form["save"])
    if form.changed("shield"):
        keys["shield"] = form["shield"] or False
    if form.changed("ac"):
        keys |= _armor(form, old, rules)
    if form.changed("attack", "to_hit", "on_hit"):
        keys |= {key: None for key in _USUAL_ATTACK if key in old_keys}
        ways = dict(enumerate(named_ways(old) if old else ()))
        carried = {n: _carried(way, old, old_keys) for n, way in ways.items() if old}
        keys["attacks"] = [
            _armed(_attack(form, n, ways.get(n), rules), form, n, carried.get(n, {}))
            for n in form.used_rows()
        ]
    return keys


def _armed(way: RawKeys, form: Filled, number: int, carried: RawKeys) -> RawKeys:
    """A way to attack, with its uses and what it is made of and carries."""
    typed = {key: form[f"attack.{number}.{key}"] for key in ("counts_as", "uses", "consumed")}
    way = way | carried | typed
    way["on_hit"] = rider_from(form, f"on_hit.{number}.", carried.get("on_hit"))
    fit_riders(way, way.get("damage"))
    return {key: value for key, value in way.items() if value not in (None, "")}


def _saves(text: str) -> RawKeys:
    """One save for everything; or several, under their letters or else in a sheet's order."""
    found = _A_SAVE.findall(text)
    if len(found) < 2 and not any(letter for letter, _ in found):
        return {"save": text or None}
    letters = [letter.upper() for letter, _ in found]
    if not any(letters) and len(found) == len(SAVE_KINDS):
        letters = list(SAVE_BY_LETTER)
    if not set(letters) <= set(SAVE_BY_LETTER) or len(set(letters)) < len(letters):
        raise InputError("give one save, or all five, like D12 W13 P14 B15 S16.")
    saves = {SAVE_BY_LETTER[letter]: save for letter, (_, save) in zip(letters, found, strict=True)}
    return {"save": None, "saves": saves}


def _ascending(ac: str, runs: str, rules: Rules) -> int:
    both = _BOTH_WAYS.fullmatch(ac)
    with blame("ac"):
        typed: int = check_as(both[1] if both else ac, ArmorClass)
    return rules.base.pivot - typed if runs == "descending" and not both else typed


def _armor(form: Filled, old: Fighter | None, rules: Rules) -> RawKeys:
    """The AC without any shield, if one was typed. Otherwise it stands, whatever the shield."""
    typed, was = _ascending(form["ac"], form["ac.runs"], rules), form.was.get("ac")
    if old is None and form["ac.runs"] != "descending" and typed < _LEAST_LIKELY_AC:
        raise InputError(f"AC {typed} looks as if lower is better. Pick that beside it.", "ac")
    is_recounted = form["shield"] and form.changed("ac.counts_shield")
    if was and typed == _ascending(was, form.was.get("ac.runs", ""), rules) and not is_recounted:
        return {}
    if not (form["shield"] and form["ac.counts_shield"]):
        return {"ac": typed}
    same_shield = old is not None and not form.changed("shield")
    return {"ac": typed - (ac_as_held(old) - old.ac if old and same_shield else BOOK_SHIELD)}


def _attack(form: Filled, number: int, old: Way | None, rules: Rules) -> RawKeys:
    from mantlet.readers.statblocks.arms import kind_named, usual_save

    row, damage = f"attack.{number}", []
    for part in _parts(form[f"{row}.damage"]):
        repeated = _REPEATED.match(part)
        damage += [part[repeated.end() :]] * int(repeated[1]) if repeated else [part]
    given = _parts(form[f"{row}.bonus"]) or _parts(form["attack.0.bonus"])[:1]
    with blame(f"{row}.bonus"):
        if not given:
            raise InputError("give the attack bonus, or THAC0.")
        bonuses = [check_as(each, ArmorClass) for each in given]
    if old is None and form["to_hit"] != "thac0" and max(bonuses) > _MOST_LIKELY_BONUS:
        raise InputError(
            f"{max(bonuses)} to hit looks like a THAC0, so pick that here. If it is a bonus, give "
            f"it as THAC0 {rules.base.pivot - max(bonuses)}.",
            "to_hit",
        )
    name, kind = form[f"{row}.name"] or f"Attack {number + 1}", form[f"{row}.kind"]
    kept_save = old.save_as if old else "breath"
    way: RawKeys = {
        "name": name,
        "kind": kind_named(name) if kind == BY_NAME else kind,
        "save_as": kept_save if old and old.name == name else usual_save(name) or kept_save,
        "attack_bonus": [rules.base.pivot - n if form["to_hit"] == "thac0" else n for n in bonuses],
    }
    if old and old.area is not None:
        way["area"] = old.area
    still_unknown = old is not None and not old.routine and not damage
    return way if still_unknown else way | {"damage": damage}


def _parts(text: str) -> list[str]:
    return [part.strip() for part in re.split("[/,;]", text) if part.strip()]
