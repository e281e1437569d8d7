"""What a GM may overrule in a GURPS fighter's status."""

from typing import Annotated, Any, Literal

from msgspec import Meta
from msgspec.structs import replace

from mantlet.engine.powers import once_more
from mantlet.errors import RuleError
from mantlet.gurps.body import BodyPart
from mantlet.gurps.model import BARE_HANDS, LUCK, Fighter
from mantlet.gurps.rules import Rules
from mantlet.gurps.shields import shield_of
from mantlet.gurps.status import Family, GearState, Maneuver, Out, Posture, Wear
from mantlet.readers.keys import Keys, Level, PointsLeft
from mantlet.table.games.protocol import lost


class StatusKeys(Keys):
    """What the GM may set directly."""

    hp_left: PointsLeft | None = None
    shield_hp: PointsLeft | None = None
    shield_state: GearState | None = None
    weapon_hp: PointsLeft | None = None
    weapon_state: GearState | None = None
    posture: Posture | None = None
    behind_shield: bool | None = None
    stunned: bool | None = None
    shock: Annotated[int, Meta(ge=-8, le=8)] | None = None
    out: Literal["no", Out] | None = None
    crippled: list[BodyPart] | Literal[BodyPart, "none"] | None = None
    maneuver: Maneuver | None = None
    blocked: bool | None = None
    parries: Annotated[int, Meta(ge=0, le=20)] | None = None
    retreated: Literal["no"] | None = None
    ailments: Literal["none"] | None = None
    increased: Family | None = None
    fp_left: PointsLeft | None = None
    energy_left: Level | None = None
    luck: bool | None = None
    missile: Literal["no"] | None = None


def overruled(fighter: Fighter, keys: StatusKeys, rules: Rules) -> Fighter:
    """The fighter with these set."""
    fighter = _with_gear(fighter, keys, rules)
    weapon, crippled = fighter.parrying_weapon, keys.crippled
    given: dict[str, Any] = {
        "injury": None if keys.hp_left is None else lost(fighter.hp, keys.hp_left, "hp_left"),
        "posture": keys.posture,
        "fallen": False if keys.posture else None,
        "behind_shield": keys.behind_shield,
        "stunned": keys.stunned,
        "shock": keys.shock and abs(keys.shock),
        "maneuver": keys.maneuver,
        "blocked": keys.blocked,
        "more_blocks": 0 if keys.blocked is False else None,
        "late_shock": None if keys.shock is None else 0,
        "ailments": keys.ailments and (),
        "increased": keys.increased,
    }
    changes = {key: value for key, value in given.items() if value is not None}
    if keys.parries is not None:
        changes["parried"] = (weapon.item if weapon else BARE_HANDS,) * keys.parries
    if keys.fp_left is not None:
        changes["fatigue"] = lost(fighter.full_fp, keys.fp_left, "fp_left", "FP")
    if keys.energy_left is not None:
        changes["drained"] = lost(fighter.energy_reserve, keys.energy_left, "energy_left", "points")
    if keys.luck is not None:
        others = tuple(each for each in fighter.status.used if each[0] != LUCK)
        changes["used"] = others if keys.luck else once_more(others, LUCK)
    if keys.missile:
        changes["missile"] = None
    if keys.out:
        changes["out"] = None if keys.out == "no" else keys.out
    if keys.retreated:
        changes["retreated"] = None
    if crippled is not None:
        parts = crippled if isinstance(crippled, list) else [crippled]
        changes["crippled"] = tuple(sorted(part for part in parts if part != "none"))
    return fighter.but(**changes)


def mended(wear: Wear, hp: int, amount: int) -> Wear:
    """Gear with so many HP given back. Above 0 HP it works again."""
    damage = max(0, wear.damage - amount)
    return Wear(damage, "ready" if wear.ruined and damage < hp else wear.state)


def _wear_as_set(wear: Wear, hp: int, left: int | None, state: GearState | None, key: str) -> Wear:
    if left is not None:
        wear = mended(wear, hp, wear.damage - lost(hp, left, key))
    return Wear(wear.damage, state or wear.state)


def _with_gear(fighter: Fighter, keys: StatusKeys, rules: Rules) -> Fighter:
    shield, weapon = shield_of(fighter, rules), fighter.weapon_in_use
    if keys.shield_hp is not None or keys.shield_state:
        if shield is None:
            raise RuleError(f"{fighter.name} has no shield.", "shield_hp")
        wear = _wear_as_set(
            fighter.status.shield, shield.hp, keys.shield_hp, keys.shield_state, "shield_hp"
        )
        fighter = fighter.but(shield=wear)
    if keys.weapon_hp is not None or keys.weapon_state:
        if weapon is None:
            raise RuleError(f"{fighter.name} holds no weapon.", "weapon_hp")
        wear = fighter.status.wear(weapon.item)
        wear = _wear_as_set(wear, weapon.hp, keys.weapon_hp, keys.weapon_state, "weapon_hp")
        fighter = replace(fighter, status=fighter.status.with_wear(weapon.item, wear))
    return fighter
