"""What an attack is made with: a weapon from the fighter's list, the shield, or the body."""

from mantlet.engine.ledger import Ledger
from mantlet.engine.remarks import Remark
from mantlet.errors import RuleError, blame, pick_name
from mantlet.gurps.attack.bare_hands import (
    BARE_BLOWS,
    BareBlow,
    bare_blow,
    likely_blows,
    why_no_limb,
)
from mantlet.gurps.damage_dice import Damage, slam, thrust
from mantlet.gurps.model import MELEE, Attack, Fighter, Weapon
from mantlet.gurps.rules import Rules
from mantlet.gurps.shields import Wielded, wield

# These names always mean the built-in attack. A punch or a kick may be one of the fighter's own.
BASH, RUSH, SLAM = RESERVED = "bash", "rush", "slam"
BUILT_IN = (*RESERVED, *BARE_BLOWS)
_SLAMS_WITH = frozenset({"dx", "brawling", "sumo"})


def why_unusable(fighter: Fighter, weapon: Weapon, off_hand: bool = False) -> str:
    """Why this weapon can neither attack nor parry now, or nothing if it can."""
    if weapon.natural:
        return ""
    if off_hand and fighter.status.shield_arm_crippled:
        return "the off arm is crippled"
    if not off_hand and fighter.status.weapon_arm_crippled:
        return "the weapon arm is crippled"
    state = fighter.status.wear(weapon.item).state
    return "" if state == "ready" else f"the {weapon.item} is {state}"


def attack_names(attacker: Fighter, rules: Rules) -> list[str]:
    """Every attack that the fighter could name, those that need no weapon last."""
    names = [w.name for w in attacker.arms if w.skill is not None and w.damage is not None]
    held = wield(attacker, rules)
    if attacker.shield and attacker.shield.skill is not None:
        names += [BASH] * held.can_bash + [RUSH] * held.can_rush
    return [*names, *likely_blows(attacker), *[SLAM] * (_slam_skill(attacker) is not None)]


def pick_weapon(given: str, weapons: tuple[Weapon, ...], also: tuple[str, ...] = ()) -> str:
    """The name of the attack that `given` is part of. Of one item's attacks, it is the first."""
    wanted = given.strip().casefold()
    for spellings in ([w.name for w in weapons], [w.item for w in weapons]):
        for weapon, spelling in zip(weapons, spellings, strict=True):
            if spelling.casefold() == wanted:
                return weapon.name
    is_reserved = wanted in also and wanted in RESERVED
    partly = [] if is_reserved else [w for w in weapons if wanted in w.name.casefold()]
    if wanted and len({weapon.item for weapon in partly}) == 1:
        return partly[0].name
    return pick_name(
        "weapon", given, [w.name for w in partly] or [*(w.name for w in weapons), *also]
    )


def usual_weapon(attacker: Fighter, attack: Attack, rules: Rules) -> Weapon | None:
    """The weapon for an attack that names none: usable, of the kind asked for, and in hand."""
    armed = [
        weapon
        for weapon in attacker.arms
        if weapon.skill is not None and (weapon.damage is not None or rules.edition == 3)
    ]
    return min(
        armed,
        key=lambda weapon: (
            bool(why_unusable(attacker, weapon)),
            attack.kind not in (None, weapon.kind),
            attacker.status.in_hand not in (None, weapon.item) and weapon in attacker.weapons,
        ),
        default=None,
    )


def other_hands_attack(attacker: Fighter, item: str, named: str | None = None) -> str:
    """The attack to pair with this item's: the one `named` if it is another, or else the first."""
    items = {weapon.name: weapon.item for weapon in attacker.weapons}
    if named:
        name = pick_weapon(named, attacker.weapons, BUILT_IN)
        if items.get(name, name) != item:
            return name
    if attacker.shield and attacker.status.shield.held and item != BASH:
        return BASH
    armed = (w for w in attacker.weapons if w.skill is not None and w.damage and not w.two_handed)
    for weapon in sorted(armed, key=lambda w: (w.natural, w.kind not in MELEE, w.stowed)):
        if weapon.item != item or weapon.natural:
            return weapon.name
    raise RuleError(f"{attacker.name} has no second weapon.", "attack.dual_weapon")


def take_up(
    attacker: Fighter, attack: Attack, held: Wielded, rules: Rules
) -> tuple[Weapon, Ledger]:
    """The weapon that the attack uses, with any modifiers for handling it."""
    if attack.weapon is None:
        if weapon := usual_weapon(attacker, attack, rules):
            return weapon, ()
        raise RuleError(
            Remark(
                f"{attacker.name} has nothing to attack with.",
                'Give a weapon, such as { skill = 12, damage = "1d+2 cut" }.',
            ),
            "weapon",
        )
    weapons = {weapon.name: weapon for weapon in attacker.arms}
    with blame("attack.weapon"):
        name = pick_weapon(attack.weapon, attacker.arms, BUILT_IN)
        if name in weapons:
            return weapons[name], ()
        if name in BARE_BLOWS:
            return _bare_blow(attacker, name, rules), ()
        if name == SLAM:
            return _slam(attacker, attack), ()
        return _shield_as_weapon(attacker, attack, held, rush=name == RUSH), held.handling


def _bare_blow(attacker: Fighter, blow: BareBlow, rules: Rules) -> Weapon:
    if reason := why_no_limb(attacker, blow):
        raise RuleError(f"{attacker.name} cannot {blow}: {reason}.")
    if (weapon := bare_blow(attacker, blow, rules.edition)) is None:
        lacks = f"{attacker.name} needs DX, Brawling or Karate to {blow}."
        raise RuleError(Remark(lacks, "The key for DX is `dx`."))
    return weapon


def _shield_as_weapon(attacker: Fighter, attack: Attack, held: Wielded, *, rush: bool) -> Weapon:
    shield, name = attacker.shield, RUSH if rush else BASH
    if shield is None or not (held.can_rush if rush else held.can_bash):
        reason = held.useless or "the shield is held as a buckler"
        if not held.useless and not held.can_bash:
            crippled = attacker.status.shield_arm_crippled
            reason = "the shield arm is crippled" if crippled else "the shield is too small"
        raise RuleError(f"{attacker.name} cannot {name}: {reason}.")
    damage, weight = Damage(thrust(attacker.strength), "cr"), shield.weight
    if rush:
        damage = slam_damage(attacker, velocity(attacker, attack)).plus(held.db)
        weight = attacker.st  # B376: a slam weighs as much as the attacker's ST
    return Weapon(
        name, shield.skill, damage, "thrust", name, natural=True, weight=weight, sturdy=True
    )


def velocity(attacker: Fighter, attack: Attack) -> int:
    """The yards run in a rush or slam."""
    return attack.velocity or max(1, attacker.move)


def slam_damage(fighter: Fighter, yards: int) -> Damage:
    """What this fighter's body does in a collision at this speed."""
    return Damage(slam(fighter.hp, yards), "cr")


def _slam_skill(fighter: Fighter) -> int | None:
    bare = fighter.unarmed
    skills = fighter.dx, bare.skill if bare and bare.style in _SLAMS_WITH else None
    return max((skill for skill in skills if skill is not None), default=None)


def _slam(attacker: Fighter, attack: Attack) -> Weapon:
    if (skill := _slam_skill(attacker)) is None:
        lacks = f"{attacker.name} needs DX, Brawling or Sumo Wrestling to slam."
        raise RuleError(Remark(lacks, "The key for DX is `dx`."))
    damage = slam_damage(attacker, velocity(attacker, attack))
    return Weapon(SLAM, skill, damage, "unarmed", SLAM, natural=True, weight=attacker.st)
