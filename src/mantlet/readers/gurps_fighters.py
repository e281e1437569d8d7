"""GURPS fighters and attacks, from their checked keys."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from mantlet.engine.remarks import Remark
from mantlet.errors import InputError, blame
from mantlet.gurps.attack.injury import is_fatal, is_past_saving
from mantlet.gurps.attack.to_hit import known_defense
from mantlet.gurps.attack.weapons import pick_weapon
from mantlet.gurps.body import BODY, BodyPart
from mantlet.gurps.damage_dice import motion_of
from mantlet.gurps.model import (
    Armor,
    Attack,
    DefenseId,
    Fighter,
    HouseDefense,
    Shield,
    Unarmed,
    Weapon,
)
from mantlet.gurps.rules import Rules
from mantlet.gurps.shields import under_rules
from mantlet.gurps.status import Status, Wear
from mantlet.readers.checking import slug
from mantlet.readers.effects import GURPS, build_conditions, build_rider, labels
from mantlet.readers.gurps_gear import USUAL_WEAPON_POUNDS, build_shield, build_weapon
from mantlet.readers.gurps_traits import build_traits, by_id, cause_of
from mantlet.readers.keys import GurpsAttackKeys, GurpsFighterKeys, GurpsShieldKeys, UnarmedKeys
from mantlet.readers.powers import build_powers, gurps_power

_AVERAGE = 10


def build_fighter(keys: GurpsFighterKeys, rules: Rules, assumed: list[str]) -> Fighter:
    """The fighter that these keys describe. What had to be assumed is added to `assumed`."""
    edition, formation = rules.edition, keys.drawn_up()
    if edition == 3 and (keys.wards() or formation):
        raise InputError(
            "guards and walls are fourth edition.", "formation" if formation else "guards"
        )
    keys = replace(keys, posture=keys.posture or "hunkered") if formation == "turtle" else keys
    hp, ht = keys.hp or keys.st or _AVERAGE, _AVERAGE if keys.ht is None else keys.ht
    defaults = {
        "SM 0": keys.sm,
        f"HP {hp}": keys.hp,
        f"HT {ht}": keys.ht,
        "DR 0": keys.dr,
    }
    if left_out := [text for text, given in defaults.items() if given is None]:
        assumed.append(", ".join(left_out + ["standing"] * (keys.posture is None)))
    if keys.hp_left is not None and keys.hp_left > hp:
        raise InputError(f"{keys.hp_left} is more than the fighter's {hp} HP.", "hp_left")
    injury = 0 if keys.hp_left is None else hp - keys.hp_left
    with blame("traits"):
        given = by_id(keys.traits)
        traits = build_traits(given)
    keys = replace(
        keys,
        combat_reflexes=keys.combat_reflexes or bool(given.get("combat-reflexes")),
        shield_wall_training=keys.shield_wall_training or bool(given.get("shield-wall-training")),
    )
    with blame("shield"):
        shield, wear, second_shield = _shields(keys, rules, assumed)
    weapons = _usual_first(listed_weapons(keys, assumed), keys.use_weapon)
    speed = ((keys.dx or _AVERAGE) + ht) / 4 if keys.speed is None else keys.speed
    move = int(speed) if keys.move is None else keys.move
    bare = Unarmed(keys.dx) if keys.dx is not None and keys.unarmed is not False else None
    fighter = Fighter(
        name=keys.name or "",
        side=keys.side or "",
        sm=keys.sm or 0,
        hp=hp,
        ht=ht,
        st=keys.st,
        dx=keys.dx,
        speed=speed,
        move=move,
        dodge=keys.move if keys.dodge is None and edition == 3 else keys.dodge,
        armor=Armor(
            _by_place(keys.dr or 0), {kind: _by_place(dr) for kind, dr in keys.dr_versus.items()}
        ),
        pd=keys.pd,
        combat_reflexes=keys.combat_reflexes,
        shield_wall_training=keys.shield_wall_training,
        shield=shield,
        weapons=weapons,
        unarmed=Unarmed(keys.unarmed.skill, keys.unarmed.style, keys.unarmed.parry_bonus)
        if isinstance(keys.unarmed, UnarmedKeys)
        else bare,
        policy=_in_order(keys.policy, rules) if isinstance(keys.policy, list) else keys.policy,
        morale=keys.morale,
        asked=keys.asked,
        traits=traits,
        unplayed=keys.not_played(),
        acrobatics=_acrobatics(keys),
        male=keys.male,
        body=keys.body,
        fp=keys.fp,
        energy_reserve=keys.energy_reserve,
        will=keys.iq if keys.will is None else keys.will,
        skills=_skills(keys),
        powers=build_powers(keys.powers, gurps_power),
        immune=labels(keys.immune),
        guards=keys.wards(),
        formation=formation,
        second_shield=second_shield,
        status=Status(
            injury=injury,
            posture=keys.posture or "standing",
            behind_shield=keys.behind_shield,
            stunned=keys.stunned,
            shield=wear,
            in_hand=weapons[0].item if keys.use_weapon and not weapons[0].natural else None,
            maneuver=keys.maneuver,
            increased=keys.increased,
            conditions=build_conditions(keys.conditions, GURPS),
            fatigue=_fatigue(ht if keys.fp is None else keys.fp, keys.fp_left),
        ),
    )
    fighter = fighter.but(maneuver=fighter.status.attacking_as(keys.maneuver))
    if fighter.full_fp and fighter.fp_left <= -fighter.full_fp:
        fighter = fighter.but(out="unconscious")
    if edition == 4:
        _note_weapon(fighter, keys, assumed)
    return fighter.but(out="dead") if is_past_saving(fighter) else fighter


def build_attack(keys: GurpsAttackKeys) -> Attack:
    """The attack that these keys describe."""
    exploits = keys.exploits.split(",") if isinstance(keys.exploits, str) else keys.exploits
    return Attack(
        weapon=keys.weapon,
        kind=keys.kind,
        location=keys.location,
        direction=keys.direction,
        retreat=keys.retreat,
        deceptive=keys.deceptive,
        on_failure=keys.on_failure,
        limbs=keys.limbs,
        limb=keys.limb,
        velocity=keys.velocity,
        modifiers=tuple(each.built() for each in keys.modifiers),
        shield_cover=keys.shield_cover,
        rapid_strike=keys.rapid_strike,
        range=keys.range,
        aimed=keys.aimed,
        evaluated=keys.evaluated,
        exploits=tuple(map(cause_of, filter(None, exploits))),
        critical=keys.critical,
        cause=keys.cause,
        area=keys.area,
        feverish=keys.feverish,
        acrobatic=keys.acrobatic,
        drop=keys.drop,
        mighty_blows=keys.mighty_blows,
        flurry=keys.flurry,
        dual_weapon=keys.dual_weapon,
        quick_shot=keys.quick_shot,
        on_hit=build_rider(keys.on_hit, GURPS),
        guard=HouseDefense(slug(keys.guard)) if keys.guard else None,
    )


def _in_order(policy: list[str], rules: Rules) -> tuple[DefenseId, ...]:
    return tuple(known_defense(slug(e), rules, f"policy[{n}]") for n, e in enumerate(policy))


def _fatigue(fp: int, left: int | None) -> int:
    if left is not None and not -fp <= left <= fp:
        raise InputError(f"the fighter has {fp} FP, so give {-fp} to {fp}.", "fp_left")
    return 0 if left is None else fp - left


def _skills(keys: GurpsFighterKeys) -> tuple[tuple[str, int], ...]:
    minds = {"IQ": keys.iq, "Per": keys.iq if keys.per is None else keys.per}
    return tuple((name, n) for name, n in (minds | keys.skills).items() if n is not None)


def _acrobatics(keys: GurpsFighterKeys) -> int | None:
    listed = (level for name, level in keys.skills.items() if slug(name) == "acrobatics")
    return next(listed, None) if keys.acrobatics is None else keys.acrobatics


def _by_place(dr: int | Mapping[Any, int]) -> dict[BodyPart, int]:
    table: Mapping[Any, int] = {"default": dr} if isinstance(dr, int) else dr
    return {
        part: table.get(part, table.get(place.armored_as, table.get("default", 0)))
        for part, place in BODY.items()
    }


def _shields(
    keys: GurpsFighterKeys, rules: Rules, assumed: list[str]
) -> tuple[Shield | None, Wear, Shield | None]:
    """The best shield and its wear, and the next best."""
    given = keys.shield
    if given is None or given is False or given == [] or str(given).casefold() == "none":
        return None, Wear(), None
    if given is True:
        raise InputError(
            Remark(
                'say which shield, such as "medium".',
                "Give a stock name, or a table with its `db`.",
            )
        )
    if isinstance(given, int | str):
        given = GurpsShieldKeys(db=given) if isinstance(given, int) else GurpsShieldKeys(name=given)
    options = []
    for each in given if isinstance(given, list) else [given]:
        notes: list[str] = []
        shield = build_shield(each, rules.edition, keys.combat_reflexes, notes)
        options += [(shield, each, notes)] * (2 if each.pair else 1)
    options.sort(
        key=lambda o: (bool(o[0].skill), o[0].db + o[0].sized_for, o[0].skill or 0), reverse=True
    )
    shield, chosen, notes = options[0]
    if len(options) > 1:
        assumed.append(f"two shields never add, so the better is used ({shield.name})")
    assumed += notes
    hp = under_rules(shield, rules).hp
    if chosen.hp_left is not None and chosen.hp_left > hp:
        raise InputError(f"{chosen.hp_left} is more than the shield's {hp} HP.", "hp_left")
    damage = 0 if chosen.hp_left is None else hp - chosen.hp_left
    wear = Wear(damage, "destroyed" if is_fatal(hp, damage) else "ready")
    return shield, wear, options[1][0] if len(options) > 1 else None


def listed_weapons(keys: GurpsFighterKeys, assumed: list[str]) -> tuple[Weapon, ...]:
    """The weapons in the order of their keys. What had to be assumed is added to `assumed`."""
    weapons: dict[str, Weapon] = {}
    places = [("weapon", keys.weapon)] if keys.weapon else []
    places += [(f"weapons[{index}]", each) for index, each in enumerate(keys.weapons)]
    for number, (place, each) in enumerate(places):
        if each.by_name:
            from mantlet.readers.weapon_names import filled_by_name

            each = filled_by_name(each, keys.st or keys.hp or _AVERAGE, assumed)
        with blame(place):
            weapon = build_weapon(each, number, keys.st)
        if motion_of(each.damage or ""):
            assumed.append(f"at ST {keys.st}, {each.damage} is {weapon.damage}")
        if weapon.name in weapons:
            weapon = replace(weapon, name=f"{weapon.name} ({weapon.kind}, {number + 1})")
        weapons[weapon.name] = weapon
    typed = zip(weapons.values(), places, strict=True)
    assumed += _shared_items([w for w, (_, each) in typed if each.by_name and not w.natural])
    return tuple(weapons.values())


def _shared_items(weapons: list[Weapon]) -> list[str]:
    names: dict[str, list[str]] = {}
    for weapon in weapons:
        names.setdefault(weapon.item, []).append(weapon.name)
    shared = ((item, " and ".join(each)) for item, each in names.items() if len(each) > 1)
    return [f"{attacks} are made with one {item}" for item, attacks in shared]


def _usual_first(weapons: tuple[Weapon, ...], usual: str | None) -> tuple[Weapon, ...]:
    if usual is None:
        return weapons
    with blame("use_weapon"):
        name = pick_weapon(usual, weapons)
    return tuple(sorted(weapons, key=lambda weapon: weapon.name != name))


def _note_weapon(fighter: Fighter, keys: GurpsFighterKeys, assumed: list[str]) -> None:
    bow = fighter.held_weapon
    if fighter.shield and bow and bow.kind in ("arrow", "bolt"):
        assumed.append(
            f"the shield does nothing while the two-handed {bow.item} is in hand"
            if bow.two_handed
            else Remark(
                f"the shield counts beside the {bow.item}, which is not two-handed",
                f"Set `two_handed` if the {bow.item} takes both hands.",
            )
        )
    weapon = fighter.parrying_weapon
    if weapon is None:
        return
    if weapon.two_handed and fighter.shield:
        assumed.append(f"the two-handed {weapon.item} is used with a shield, as given")
    given = [each for each in (keys.weapon, *keys.weapons) if each]
    own = next((each for each in given if each.name == weapon.name), given[0])
    if own.dr is None or own.hp is None:
        material = (own.material or "metal").replace("-", " ")
        basis = f"{own.weight or USUAL_WEAPON_POUNDS:g} lb of {material}"
        assumed.append(f"{weapon.item} DR {weapon.dr}, HP {weapon.hp}, as {basis}")
