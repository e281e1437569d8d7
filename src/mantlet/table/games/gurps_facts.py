"""A GURPS fighter's facts, for telling what an edit changed."""

from mantlet.gurps.body import BODY, BodyPart
from mantlet.gurps.conditions import STOCK
from mantlet.gurps.model import MELEE, Fighter, Shield, Weapon
from mantlet.gurps.rules import Rules
from mantlet.gurps.shields import shield_of
from mantlet.gurps.traits import TRAITS
from mantlet.narration.effects import rider_line
from mantlet.narration.gurps.names import MANEUVER_NAMES, defense_name, part_name
from mantlet.narration.gurps.powers import power_line
from mantlet.narration.gurps.weapons import parry_text, range_text, reach_text
from mantlet.table.games.facts import Facts, Lists, Values, power_values, shared_values


def facts(fighter: Fighter, rules: Rules) -> Facts:
    """See `Bookkeeper.facts`."""
    armor, used = fighter.armor, fighter.status.used
    values = {
        **shared_values(fighter, STOCK),
        **_scores(fighter),
        **{_dr_label(part): armor.at(part) for part in BODY},
        **_shield(fighter, rules),
        **_traits(fighter, rules),
        **_status(fighter),
    }
    limited = {
        f"vs. {threat}": {
            _dr_label(part): armor.against(threat, part) - armor.at(part) for part in BODY
        }
        for threat in armor.versus
    }
    lists: Lists = {
        "attack": {each.name: _weapon(each, fighter) for each in fighter.weapons},
        "power": {p.name: power_values(p, power_line(p), used) for p in fighter.powers},
        "skill": {name: {"level": level} for name, level in fighter.skills},
        "limited DR": limited,
    }
    places = (part for part in BODY if part != "torso")
    follows = {_dr_label(part): _dr_label(BODY[part].armored_as or "torso") for part in places}
    follows |= {"HP left": "HP", "FP left": "FP", "in hand": "attack", "usual attack": "attack"}
    return Facts(values, lists, follows)


def _dr_label(part: BodyPart) -> str:
    return "DR" if part == "torso" else f"{part_name(part)} DR"


def _scores(fighter: Fighter) -> Values:
    bare = fighter.unarmed
    trained = bare and bare.style != "dx" and f"{bare.style.title()} {bare.skill}"
    return {
        "ST": fighter.st,
        "DX": fighter.dx,
        "HT": fighter.ht,
        "HP": fighter.hp,
        "FP": fighter.full_fp,
        "Will": fighter.will,
        "Speed": fighter.speed,
        "Move": fighter.move,
        "SM": fighter.sm,
        "Dodge": fighter.dodge,
        "PD": fighter.pd,
        "Acrobatics": fighter.acrobatics,
        "Energy Reserve": fighter.energy_reserve,
        "bare-handed skill": trained
        or (bare and ("DX" if bare.skill == fighter.dx else bare.skill)),
        "bare-handed Parry bonus": bare.parry_bonus if bare else 0,
    }


def _shield_name(shield: Shield | None) -> str | None:
    return shield.name.removesuffix(" shield") if shield else None


def _shield(fighter: Fighter, rules: Rules) -> Values:
    shield, wear = shield_of(fighter, rules), fighter.status.shield
    names = {"shield": _shield_name(shield), "second shield": _shield_name(fighter.second_shield)}
    if shield is None:
        return names
    return names | {
        "Shield skill": shield.skill,
        "shield DB": shield.db,
        "shield DR": shield.dr,
        "shield HP": f"{shield.hp - wear.damage}/{shield.hp}",
        "shield is": wear.state,
        "Block bonus": shield.block_bonus,
        "shield's bonus in a wall": shield.wall_bonus,
        "shield built for SM": shield.sized_for,
        "shield's grip for SM": shield.grip_sm,
        "shield held as a buckler": shield.buckler,
        "shield's weight": shield.weight,
    }


def _traits(fighter: Fighter, rules: Rules) -> Values:
    held: dict[str, object] = {}
    for trait in TRAITS.values():
        own = [each for each in fighter.traits if each.id == trait.id]
        levels = [f"{each.cause} x{each.level}" if each.cause else each.level for each in own]
        held[trait.name] = bool(own) if trait.takes == "nothing" else levels
    policy = fighter.policy
    return held | {
        "Combat Reflexes": fighter.combat_reflexes,
        "Shield-Wall Training": fighter.shield_wall_training,
        "male": fighter.male,
        "body": fighter.body or "humanoid",
        "unasked, defends": policy.replace("-", " ")
        if isinstance(policy, str)
        else " then ".join(defense_name(each, rules) for each in policy),
    }


def _status(fighter: Fighter) -> Values:
    status, weapon = fighter.status, fighter.weapon_in_use
    energy = {"Energy Reserve left": max(0, fighter.energy_reserve - status.drained)}
    return {
        "FP left": fighter.fp_left,
        **(energy if fighter.energy_reserve else {}),
        **({} if fighter.luck_left is None else {"Luck is ready": fighter.luck_left}),
        "posture": status.posture,
        "out": part_name(status.out or "no"),
        "stunned": status.stunned,
        "shock": max(status.shock, status.late_shock),
        "crippled": [part_name(part) for part in status.crippled],
        "behind the shield": status.behind_shield,
        "maneuver": MANEUVER_NAMES[status.maneuver],
        "increased defense": status.increased,
        "Block used": status.blocked,
        "parries made": len(status.parried),
        "retreated from": status.retreated,
        "spell in hand": status.missile and status.missile.name,
        "in hand": weapon and weapon.name,
        "usual attack": next((each.name for each in fighter.weapons), None),
    }


def _weapon(weapon: Weapon, fighter: Fighter) -> Values:
    wear, damage = fighter.status.wear(weapon.item), weapon.damage
    fellows = (e.name for e in fighter.weapons if e.item == weapon.item and e is not weapon)
    in_melee = {"Parry": parry_text(weapon), "reach": reach_text(weapon)}
    as_an_item = {
        "is": wear.state,
        "HP": f"{weapon.hp - wear.damage}/{weapon.hp}",
        "DR": weapon.dr,
        "one item with": list(fellows),
    }
    return {
        "skill": weapon.skill,
        "damage": damage,
        "cause": damage and damage.cause,
        "kind": part_name(weapon.kind),
        "hands": 2 if weapon.two_handed else 1,
        **(in_melee if weapon.kind in MELEE else {}),
        "Acc": weapon.acc,
        "range": range_text(weapon),
        "a hit carries": weapon.on_hit and rider_line(weapon.on_hit, STOCK),
        **({} if weapon.natural else as_an_item),
        "weight": weapon.weight,
        "Parry bonus": weapon.parry_bonus,
        "part of the body": weapon.natural,
        "flail": weapon.flail,
        "knife": weapon.knife,
        "hard to break": weapon.sturdy,
        "put away": weapon.stowed,
        "built for SM": weapon.sized_for,
        "fills an area": weapon.area,
    }
