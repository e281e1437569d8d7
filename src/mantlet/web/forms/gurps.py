"""The form for a GURPS fighter."""

from typing import Any

from mantlet.errors import InputError
from mantlet.gurps.body import BODY
from mantlet.gurps.catalog import STOCK, stock_id
from mantlet.gurps.model import Fighter
from mantlet.gurps.rules import Rules
from mantlet.gurps.traits import TRAITS
from mantlet.readers.checking import check
from mantlet.readers.gurps_fighters import build_fighter
from mantlet.readers.gurps_gear import build_shield
from mantlet.readers.gurps_traits import traits_table
from mantlet.readers.keys import GurpsFighterKeys, GurpsShieldKeys, RawKeys
from mantlet.readers.overrides import value_at, with_overrides
from mantlet.readers.sheets import character, traits
from mantlet.readers.sheets.defenses import plain_dodge
from mantlet.table.standings import Standing
from mantlet.web.forms import gurps_armor, gurps_attacks
from mantlet.web.forms.filled import Fields, Filled, shown

CRIPPLES = tuple(part for part, place in BODY.items() if place.cripples_at)
_SCORES = ("hp", "st", "dx", "ht", "speed", "sm", "dodge", "morale", "fp", "will", "acrobatics")
_FOLLOWERS = ("hp", "speed")  # blank, for as long as they follow from other scores
_TRAININGS = ("combat_reflexes", "shield_wall_training")  # `traits` may hold these too
_BOXES = (*_TRAININGS, "male")

_USUAL = {
    "st": 10, "dx": 10, "ht": 10, "sm": 0, "dr": 0, "shield": "", "shield.skill": 12,
    "policy": "least-injury", **gurps_attacks.new(name="Sword", skill="12", damage="1d+1 cut"),
}  # fmt: skip
NEW: Fields = {name: shown(value) for name, value in _USUAL.items()}


def fields_of(fighter: Fighter, keys: RawKeys, standing: Standing) -> Fields:
    """What the form shows of a fighter in a fight."""
    status, shield = fighter.status, fighter.shield
    held = traits_table(fighter.traits)
    values = {name: getattr(fighter, name) for name in (*_SCORES, *_BOXES)}
    values |= {name: None for name in _FOLLOWERS if keys.get(name) is None}
    values |= {f"trait.{id}": level for id, level in held.items()}
    values |= {
        "trait.vulnerability": "; ".join(
            f"{t.cause} x{t.level}" for t in fighter.traits if t.cause
        ),
        "energy_reserve": fighter.energy_reserve or None,
        "shield": shield and _stock_name(shield.name.removesuffix(" shield")),
        "shield.skill": shield and shield.skill,
        "shield.pair": fighter.second_shield is not None,
        "shield.wall_bonus": (shield and shield.wall_bonus) or None,
        "policy": fighter.policy if isinstance(fighter.policy, str) else "their own order",
        "posture": status.posture,
        "out": status.out or "no",
        "shock": max(status.shock, status.late_shock),
        "parries": len(status.parried),
        "stunned": status.stunned,
        "blocked": status.blocked,
        "behind_shield": status.behind_shield,
        **{f"crippled.{part}": part in status.crippled for part in CRIPPLES},
    }
    for item, gauge in (("shield", standing.shield), ("weapon", standing.weapon)):
        values |= {f"{item}_hp": gauge.hp, f"{item}_state": gauge.state} if gauge else {}
    left = {"fp_left": standing.fp, "energy_left": standing.energy, "luck": standing.luck}
    values |= {name: value for name, value in left.items() if value is not None}
    values |= gurps_armor.fields_of(fighter.armor) | gurps_attacks.fields_of(keys)
    return {name: shown(value) for name, value in values.items()}


def _stock_name(name: str) -> str:
    return stock_id(name) if stock_id(name) in STOCK else name


def keys_from(form: Filled, old: Fighter | None, old_keys: RawKeys) -> RawKeys:
    """The keys and conditions that the form changes."""
    keys = form.values(*_SCORES, "policy", "posture", "out", "shock", "parries")
    keys |= form.values("shield_hp", "shield_state", "weapon_hp", "weapon_state")
    keys |= form.values("fp_left", "energy_left")
    keys |= form.ticks(*_BOXES, "stunned", "blocked", "behind_shield", "luck")
    if form.changed("energy_reserve"):
        keys["energy_reserve"] = form["energy_reserve"] or 0
    if form["end_missile"]:
        keys["missile"] = "no"
    if old is None and not form["dodge"]:
        keys["dodge"] = _plain_dodge(form)
    elif old and old.dodge is not None and not form.changed("dodge"):
        gain = _plain_dodge(form) - _plain_dodge(Filled(form.was))
        keys |= {"dodge": old.dodge + gain} if gain else {}
    if form["end_ailments"]:
        keys["ailments"] = "none"
    if form.changed("dr"):
        keys["dr"] = gurps_armor.dr_from(form)
    if form.changed("attack", "on_hit"):
        keys |= gurps_attacks.keys_from(form, old_keys)
    if form.changed("trait") or (old_keys.get("traits") and form.changed(*_TRAININGS)):
        keys |= {"traits": _traits(form)} | {name: True for name in _TRAININGS if form[name]}
    if old and form.changed("crippled"):
        ticked = [part for part in CRIPPLES if form[f"crippled.{part}"]]
        kept = [part for part in old.status.crippled if part in ticked]  # both legs stay both
        keys["crippled"] = kept + [part for part in ticked if part not in kept]
    return keys | _shield(form, old, old_keys.get("shield"))


def _plain_dodge(form: Filled) -> int:
    scores = {name: form[name] for name in ("dx", "ht", "speed") if form[name]}
    speed = build_fighter(check(scores, GurpsFighterKeys), Rules(), []).speed
    return plain_dodge(speed) + bool(form["combat_reflexes"])


def _shield(form: Filled, old: Fighter | None, old_keys: Any) -> RawKeys:
    keys: RawKeys = {key: form[f"shield.{key}"] or None for key in ("skill", "wall_bonus")}
    keys["pair"] = bool(form["shield.pair"])
    changed = {key: value for key, value in keys.items() if form.changed(f"shield.{key}")}
    if form["shield"] != form.was.get("shield", ""):
        given = {key: value for key, value in keys.items() if value} | changed
        return {"shield": {"name": form["shield"]} | given if form["shield"] else False}
    if not form["shield"]:
        if form.was and any(changed.values()):
            raise InputError("pick the shield too.", "shield")
        return {}
    if value_at(old_keys, "block") is not None and form.changed("combat_reflexes"):
        changed["skill"] = keys["skill"]  # or else it is worked out anew from that Block
    if old and changed and isinstance(old_keys, list):
        return {"shield": _one_of_several(old, old_keys, changed)}
    return {f"shield.{key}": value for key, value in changed.items()}


def _one_of_several(fighter: Fighter, tables: list[RawKeys], changed: RawKeys) -> list[RawKeys]:
    """A list of shields, with the one in use changed."""
    checked = (check(each, GurpsShieldKeys) for each in tables)
    built = [build_shield(each, 4, fighter.combat_reflexes, []) for each in checked]
    others = list(tables)
    in_use = others.pop(next(n for n, each in enumerate(built) if each == fighter.shield))
    return [with_overrides(in_use, changed), *([] if "pair" in changed else others)]


def _traits(form: Filled) -> RawKeys:
    table: RawKeys = {id: form[f"trait.{id}"] for id in TRAITS if form[f"trait.{id}"]}
    if causes := table.pop("vulnerability", ""):
        printed, remarks = (
            [f"Vulnerability ({each})" for each in causes.split(";")],
            character.Remarks(),
        )
        table |= traits.traits_table(printed, remarks)
        if remarks.unplayed:
            raise InputError("write it like crushing x2; silver x4.", "trait.vulnerability")
    return table
