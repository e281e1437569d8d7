"""The two tables for a critical miss (B556, B557)."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from mantlet.engine.dice import Dice
from mantlet.gurps.attack.aftermath import Aftermath
from mantlet.gurps.attack.criticals import is_second_half
from mantlet.gurps.attack.damage import Harm, Landing, inflict
from mantlet.gurps.attack.effect import toll_of
from mantlet.gurps.attack.injury import give_way, injure
from mantlet.gurps.attack.weapons import BASH, RUSH
from mantlet.gurps.attack.wounds import Impact, bare_wound, target_of
from mantlet.gurps.body import BODY, PIERCING, BodyPart
from mantlet.gurps.checks import ONE_DIE, THREE_DICE
from mantlet.gurps.damage_dice import Damage, thrust
from mantlet.gurps.model import MELEE, SHIELD, Fighter, Weapon
from mantlet.gurps.traits import having

Fumble = Literal[
    "breaks", "hits-self", "grazes-self", "off-balance", "unready", "dropped", "flies", "strains",
    "falls", "knocked-out", "sprains", "jars", "bruises", "stumbles", "trips", "tears",
]  # fmt: skip


class FumbleRoll(Struct, frozen=True):
    """A roll on a table for a critical miss, and what it gave. `again` sets it aside."""

    fumbler: Fighter
    roll: int
    result: Fumble
    again: bool = False


def _by_roll(rows: dict[Fumble, tuple[int, ...]]) -> dict[int, Fumble]:
    return {roll: result for result, rolls in rows.items() for roll in rolls}


_ARMED = _by_roll(
    {
        "breaks": (3, 4, 17, 18), "hits-self": (5,), "grazes-self": (6,), "off-balance": (7, 13),
        "unready": (8, 12), "dropped": (9, 10, 11), "flies": (14,), "strains": (15,),
        "falls": (16,),
    }
)  # fmt: skip
_UNARMED = _by_roll(
    {
        "knocked-out": (3, 18), "sprains": (4, 17), "jars": (5, 16), "bruises": (6,),
        "stumbles": (7, 14), "falls": (8,), "off-balance": (9, 10, 11, 13), "trips": (12,),
        "tears": (15,),
    }
)  # fmt: skip
_SELF_HITS = ("hits-self", "grazes-self")
_TORN_MUSCLE = Dice.of(1, 6, -3)


def has_table(weapon: Weapon) -> bool:
    """Whether either table fits this attack. Neither does a breath or other innate missile."""
    return not weapon.natural or weapon.kind in MELEE


def fumble(after: Aftermath, weapon: Weapon | None, *, parry: bool) -> None:
    """Roll and apply a critical miss with this weapon, or with none a bare-handed parry's."""
    if after.fighter.status.out:
        return
    if weapon and weapon.natural and weapon.item in (BASH, RUSH):
        weapon = replace(weapon, item=SHIELD, natural=False)
    if weapon and not weapon.natural:
        _armed(after, weapon, _roll_armed(after, weapon, parry))
    else:
        roll = _roll(after, _UNARMED)
        result = "falls" if parry and _UNARMED[roll] == "stumbles" else _UNARMED[roll]
        after.play.note(FumbleRoll(after.fighter, roll, result))
        _unarmed(after, weapon.limb if weapon else "arm", result)


def _roll(after: Aftermath, table: dict[int, Fumble]) -> int:
    return after.play.roll("critical", THREE_DICE, after.fighter.name, table.get, of="miss")


def _roll_armed(after: Aftermath, weapon: Weapon, parry: bool) -> Fumble:
    ranged, damage = weapon.kind not in MELEE, weapon.damage
    pointed = ranged or (not parry and damage is not None and damage.type in PIERCING)
    result = first = _ARMED[roll := _roll(after, _ARMED)]
    if (first == "breaks" and weapon.sturdy) or (first in _SELF_HITS and pointed):
        after.play.note(FumbleRoll(after.fighter, roll, first, again=True))
        result = _ARMED[roll := _roll(after, _ARMED)]
        if first == "breaks" and result != "breaks":
            result = "dropped"
    if result == "falls" and ranged:
        result = "off-balance"
    elif result == "flies" and (parry or weapon.kind != "swing"):
        result = "dropped"
    after.play.note(FumbleRoll(after.fighter, roll, result))
    return result


def _armed(after: Aftermath, weapon: Weapon, result: Fumble) -> None:
    who, play = after.fighter.name, after.play
    match result:
        case "breaks":
            after.spoil(weapon.item, "destroyed")
        case "unready" | "dropped":
            after.spoil(weapon.item, result)
        case "flies":
            after.spoil(weapon.item, "dropped")
            after.record("flies", weapon.item, amount=play.roll("distance", ONE_DIE, who))
        case "hits-self" | "grazes-self" if weapon.damage:
            leg = is_second_half(play.roll("location", ONE_DIE, who, is_second_half, of="own"))
            damage = replace(weapon.damage, halved=result == "grazes-self")
            _hit_self(after, "leg" if leg else "shield-arm", damage)
        case "strains":
            after.afflict("useless", "shield-arm" if weapon.item == SHIELD else "arm")
        case "off-balance":
            after.afflict("off-balance")
        case "falls":
            after.fall()


def _unarmed(after: Aftermath, limb: BodyPart, result: Fumble) -> None:
    fighter = after.fighter
    match result:
        case "knocked-out" if not having(fighter.traits, "unstoppable"):
            after.collapse("unconscious")
        case "knocked-out" | "falls":
            after.fall()
        case "sprains":
            _hurt_self(after, limb, 1)
            if BODY[limb].limb and not (fighter.stays_whole or having(fighter.traits, "shapeless")):
                after.afflict("useless", limb)
                give_way(after, limb)
        case "jars" | "bruises":
            _hit_self(
                after, limb, Damage(thrust(fighter.strength), "cr", halved=result == "bruises")
            )
        case "stumbles":
            after.afflict("back-turned")
        case "off-balance":
            after.afflict("off-balance")
        case "trips":
            after.keep_feet()
        case "tears":
            faces = after.play.roll("damage", _TORN_MUSCLE, fighter.name)
            _hurt_self(after, limb, max(0, _TORN_MUSCLE.value(faces)))
            after.afflict("wrenched")


def _hit_self(after: Aftermath, part: BodyPart, damage: Damage) -> None:
    target, impact = target_of(after.fighter), Impact(damage, shoves=False)
    harm = inflict(target, Landing(part), impact, after.fighter.name, after.play)
    injure(after, toll_of(harm, target))


def _hurt_self(after: Aftermath, part: BodyPart, amount: int) -> None:
    target = target_of(after.fighter)
    after.play.note(hurt := bare_wound(target, part, amount))
    injure(after, toll_of(Harm(wounds=(hurt,)), target))
