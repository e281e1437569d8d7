"""The form for a GURPS fighter."""

from mantlet.errors import InputError
from mantlet.gurps.body import BODY, BodyPart
from mantlet.gurps.catalog import STOCK, stock_id
from mantlet.gurps.model import MELEE, Fighter
from mantlet.gurps.rules import Rules
from mantlet.gurps.traits import TRAITS
from mantlet.readers.checking import check, plain_keys
from mantlet.readers.gurps_fighters import build_fighter
from mantlet.readers.gurps_traits import traits_table
from mantlet.readers.keys import GurpsFighterKeys, RawKeys
from mantlet.readers.sheets import causes, character, kinds, traits
from mantlet.readers.sheets.defenses import plain_dodge
from mantlet.readers.sheets.notation import split_damage
from mantlet.table.standings import Standing
from mantlet.web.forms.abilities import rider_fields, rider_from
from mantlet.web.forms.filled import BY_NAME, SPARE_ROWS, Fields, Filled, shown

CRIPPLES = tuple(part for part, place in BODY.items() if place.cripples_at)
_SCORES = ("hp", "st", "dx", "ht", "speed", "sm", "dodge", "morale", "fp", "will", "acrobatics")
_BOXES = ("combat_reflexes", "shield_wall_training", "male")
_COLUMNS = ("name", "kind", "skill", "damage", "parry")
_REGIONS: dict[str, tuple[BodyPart, ...]] = {
    "dr.head": ("skull", "face", "eye", "neck"),
    "dr.arms": ("arm", "shield-arm", "hand", "shield-hand"),
    "dr.legs": ("leg", "foot"),
}

NEW: Fields = {
    "st": "10", "dx": "10", "ht": "10", "sm": "0",
    "dr": "0", "shield": "", "shield.skill": "12", "policy": "least-injury",
    **{f"attack.{n}.{column}": "" for n in range(1 + SPARE_ROWS) for column in _COLUMNS},
    **{f"attack.{n}.kind": BY_NAME for n in range(1 + SPARE_ROWS)},
    "attack.0.name": "Sword", "attack.0.skill": "12", "attack.0.damage": "1d+1 cut",
}  # fmt: skip


def _weapons(keys: RawKeys) -> list[RawKeys]:
    listed = [keys["weapon"]] if keys.get("weapon") else []
    return [plain_keys(each) for each in (*listed, *keys.get("weapons", ()))]


def fields_of(fighter: Fighter, keys: RawKeys, standing: Standing) -> Fields:
    """What the form shows of a fighter in a fight."""
    status, shield, torso = fighter.status, fighter.shield, fighter.armor.at("torso")
    held = traits_table(fighter.traits)
    values = {name: getattr(fighter, name) for name in (*_SCORES, *_BOXES)}
    values |= {f"trait.{id}": level for id, level in held.items()}
    values |= {
        "trait.vulnerability": "; ".join(
            f"{t.cause} x{t.level}" for t in fighter.traits if t.cause
        ),
        "energy_reserve": fighter.energy_reserve or None,
        "dr": torso,
        **{
            region: None if (dr := fighter.armor.at(parts[0])) == torso else dr
            for region, parts in _REGIONS.items()
        },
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
    spare: list[RawKeys] = [{"kind": BY_NAME}] * SPARE_ROWS
    for number, weapon in enumerate(_weapons(keys) + spare):
        row = {"kind": "swing"} | weapon
        values |= {f"attack.{number}.{column}": row.get(column) for column in _COLUMNS}
        values |= rider_fields(row.get("on_hit"), f"on_hit.{number}.")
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
    if form["end_ailments"]:
        keys["ailments"] = "none"
    if form.changed("dr"):
        keys["dr"] = _armor(form, old)
    if form.changed("attack", "on_hit"):
        keys["weapons"] = _attacks(form, _weapons(old_keys))
        keys |= {"weapon": None} if old_keys.get("weapon") else {}
        keys |= (
            {"use_weapon": None}
            if old_keys.get("use_weapon") and form.changed(*_names(form))
            else {}
        )
    if form.changed("trait"):
        keys["traits"] = _traits(form)
    if old and form.changed("crippled"):
        ticked = [part for part in CRIPPLES if form[f"crippled.{part}"]]
        kept = [part for part in old.status.crippled if part in ticked]  # both legs stay both
        keys["crippled"] = kept + [part for part in ticked if part not in kept]
    return keys | _shield(form)


def _plain_dodge(form: Filled) -> int:
    scores = {name: form[name] for name in ("dx", "ht", "speed") if form[name]}
    speed = build_fighter(check(scores, GurpsFighterKeys), Rules(), []).speed
    return plain_dodge(speed) + bool(form["combat_reflexes"])


def _names(form: Filled) -> list[str]:
    return [name for name in form.was if name.startswith("attack.") and name.endswith(".name")]


def _shield(form: Filled) -> RawKeys:
    keys = {key: form[f"shield.{key}"] or None for key in ("skill", "pair", "wall_bonus")}
    if form["shield"] != form.was.get("shield", ""):
        given = {key: value for key, value in keys.items() if value or key == "skill"}
        return {"shield": {"name": form["shield"]} | given if form["shield"] else False}
    changed = (key for key in keys if form["shield"] and form.changed(f"shield.{key}"))
    return {f"shield.{key}": keys[key] for key in changed}


def _armor(form: Filled, old: Fighter | None) -> RawKeys:
    """A region that is left blank follows the body. One that was not touched keeps its places."""
    dr: dict[BodyPart, object] = dict.fromkeys(BODY, form["dr"] or 0)
    for region, parts in _REGIONS.items():
        if form[region]:
            untouched = old is not None and not form.changed(region)
            dr |= {
                part: old.armor.at(part) if old and untouched else form[region] for part in parts
            }
    return {str(part): points for part, points in dr.items()}


def _attacks(form: Filled, old: list[RawKeys]) -> list[RawKeys]:
    def typed(number: int) -> RawKeys:
        cells = {column: f"attack.{number}.{column}" for column in _COLUMNS}
        return {column: form[cell] or None for column, cell in cells.items() if form.changed(cell)}

    retrained = {
        _skill_of(weapon): typed(number)["skill"]
        for number, weapon in enumerate(old)
        if weapon.get("item") and "skill" in typed(number)
    }
    attacks = []
    for number in form.used_rows():
        weapon = dict(old[number]) if number < len(old) else {}
        if _skill_of(weapon) in retrained:
            weapon["skill"] = retrained[_skill_of(weapon)]
        weapon |= typed(number)
        weapon["on_hit"] = rider_from(form, f"on_hit.{number}.", weapon.get("on_hit"))
        if weapon.get("damage") and not weapon.get("skill"):
            raise InputError("give the skill with it.", f"attack.{number}.skill")
        if form[f"attack.{number}.kind"] == BY_NAME:
            weapon["kind"] = _likely_kind(weapon)
        if form.changed(f"attack.{number}.name"):
            weapon |= _cause_by_name(weapon)
        attacks.append({key: value for key, value in weapon.items() if value is not None})
    return attacks


def _skill_of(weapon: RawKeys) -> tuple[object, ...]:
    """What one item's attacks share when they are made with one skill."""
    return weapon.get("item"), weapon.get("skill"), weapon.get("kind", "swing") in MELEE


def _likely_kind(weapon: RawKeys) -> str:
    name, (damage, _) = weapon.get("name") or "weapon", split_damage(weapon.get("damage") or "")
    shot = character.Attack(item=name, gear=True, ranged=True)
    if kind := kinds.stated_kind(shot):
        return kind
    shot.ranged = (
        damage is not None and damage.type.startswith("pi") and not kinds.names_the_body(name)
    )
    return "unarmed" if kinds.names_the_body(name) else kinds.likely_kind(shot, damage)


def _cause_by_name(weapon: RawKeys) -> RawKeys:
    """The cause that a name such as Ice Bolt gives. Any other name leaves it as it was."""
    name, (damage, _) = weapon.get("name") or "", split_damage(weapon.get("damage") or "")
    if damage is None or not causes.cause_named_in(name):
        return {}
    return {"cause": causes.unusual_cause(character.Attack(item=name), damage.type, "")}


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
