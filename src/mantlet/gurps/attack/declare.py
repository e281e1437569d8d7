"""The attacker's half of an attack: everything that does not depend on who is struck."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from mantlet.engine.conditions import Conditions
from mantlet.engine.effects import PowerEffect
from mantlet.engine.ledger import HOUSE_RULE, Ledger, Line, gm_lines, nonzero, total
from mantlet.engine.unplayed import LeftOut, left_out_of_attack
from mantlet.errors import RuleError
from mantlet.gurps.attack.criticals import BOOSTS
from mantlet.gurps.attack.styles import (
    as_continued,
    check_options,
    effort_lines,
    hand_lines,
    quick_shot_lines,
)
from mantlet.gurps.attack.weapons import RUSH, SLAM, take_up, velocity, why_unusable
from mantlet.gurps.attack.wounds import Impact
from mantlet.gurps.body import BODY, BodyPart
from mantlet.gurps.conditions import STOCK
from mantlet.gurps.damage_dice import Damage
from mantlet.gurps.hindrances import attack_lines, skill_lines
from mantlet.gurps.model import MELEE, Attack, Fighter, Kind, Weapon
from mantlet.gurps.parts import Occasion, Stance
from mantlet.gurps.postures import POSTURE_TABLE, posture_of
from mantlet.gurps.ranges import range_penalty
from mantlet.gurps.rules import Rules
from mantlet.gurps.shields import stance_of, wield
from mantlet.gurps.status import ALL_OUT_ATTACKS, Maneuver, Status, Study
from mantlet.gurps.traits import having

_LEAVES_THE_WEAPON_BEHIND = frozenset({"arrow", "bolt", "bullet", "breath", "spell"})
_OF_ONE_BLOW = ("deceptive", "rapid-strike", "flurry", "dual-weapon")  # they do not hinder a Feint
_NOT_MOVING = "not with Move and Attack"
MOST_STUDY = 3


class Blow(Struct, frozen=True, cache_hash=True):
    """An attack on its way. `weight` is what a parry must stop, where that is known.

    `study_lines` count only against the foe who was `studied`, if one is named, and `feints`
    against those whom they name. A blow that fills an area is a torso hit that `engulfs` these
    other places too. `nth` tells apart like attackers who share a name.

    `damage_lines` are already in `damage`. First comes any Feint at `feint_skill`, or a quick
    shot's `ready_roll`. `paired_at` is the target of the first half of a Dual-Weapon Attack.
    The attacker's `stance` is given if a house rule could ask.
    """

    by: str
    weapon: Weapon
    attack: Attack
    kind: Kind
    damage: Damage | None
    lines: Ledger
    sm: int
    weight: float | None
    on_the_move: bool
    study_lines: Ledger = ()
    studied: str | None = None
    engulfs: tuple[BodyPart, ...] = ()
    nth: int = 1
    feints: Conditions = ()
    damage_lines: Ledger = ()
    feint_skill: int | None = None
    ready_roll: Ledger = ()
    paired_at: str | None = None
    rulings: tuple[str, ...] = ()
    stance: Stance | None = None

    @property
    def on_hit(self) -> PowerEffect | None:
        """What it carries."""
        return self.attack.on_hit or self.weapon.on_hit

    def is_dual_attack_on(self, foe: str) -> bool:
        """Whether it is half of a Dual-Weapon Attack, both of which come at this foe."""
        is_paired = self.attack.dual_weapon is not None and not self.attack.two_foes
        return is_paired and self.paired_at in (None, foe)

    @property
    def area(self) -> bool:
        """Whether it fills an area, and so can catch any number of targets."""
        return bool(self.engulfs)

    @property
    def foe(self) -> str:
        """The one attacker whom a retreat from this blow is from."""
        return self.by if self.nth == 1 else f"{self.by} #{self.nth}"

    @property
    def melee(self) -> bool:
        """Whether it is a melee attack."""
        return self.kind in MELEE

    @property
    def slams(self) -> bool:
        """Whether it is a slam, with a shield or without."""
        return _is_slam(self.weapon)

    @property
    def impact(self) -> Impact | None:
        """All of it that bears on damage."""
        if self.damage is None:
            return None
        attack = self.attack
        return Impact(
            self.damage,
            from_behind=attack.direction == "rear",
            area=self.area or self.kind == "breath",
            shoves=not self.slams,
            exploits=attack.exploits,
            boost=attack.critical and BOOSTS[attack.critical],
            engulfs=self.engulfs,
        )

    def left_out(self, attacker: Fighter, defender: Fighter) -> tuple[LeftOut, ...]:
        """What could change this blow between these two, and is not played."""
        damage_type = self.damage.type if self.damage else None
        return left_out_of_attack(attacker, defender, self.weapon.name, damage_type)

    def from_behind(self) -> "Blow":
        """The same blow at a foe's back."""
        return self.but(direction="rear")

    def but(self, **changes: Any) -> "Blow":
        """The same blow, with some fields of its attack changed."""
        return replace(self, attack=replace(self.attack, **changes))

    def occasion(self, stance: Stance) -> Occasion:
        """The blow as a house rule sees it, for a roll by one who stands like this."""
        damage_type, attack = self.damage.type if self.damage else None, self.attack
        return Occasion(self.kind, attack.location, attack.direction, damage_type, stance)

    def with_house_damage(self, lines: Ledger) -> "Blow":
        """The blow with these as all that house rules add to its damage."""
        others = tuple(line for line in self.damage_lines if line.rule != HOUSE_RULE)
        change = total(others + lines) - total(self.damage_lines)
        damage = self.damage and self.damage.plus(change)
        return replace(self, damage=damage, damage_lines=others + lines)


def why_idle(fighter: Fighter) -> str:
    """Why this fighter can do nothing with a turn, or nothing if they can."""
    status = fighter.status
    if status.out or status.stunned:
        return f"is {(status.out or 'stunned').replace('-', ' ')}"
    if not status.has("no-actions"):
        return ""
    lasting = STOCK.having(STOCK.without(status.conditions, "ailment"), "no-actions")
    return f"is {lasting.name}" if lasting else "loses this turn to a blow on the head"


def why_no_attack(attacker: Fighter, rules: Rules) -> str:
    """Why this fighter cannot attack at all, or nothing if they can."""
    if (idle := why_idle(attacker)) or wield(attacker, rules).can_attack:
        return idle
    return "is hunkered" if posture_of(attacker, rules) == "hunkered" else "is behind full cover"


def declare(attacker: Fighter, attack: Attack, rules: Rules) -> Blow:
    """Declare an attack. Raises RuleError if the attacker cannot make it."""
    if reason := why_no_attack(attacker, rules):
        raise RuleError(f"{attacker.name} {reason}, and cannot attack.")
    held, attack = wield(attacker, rules), as_continued(attacker, attack)
    weapon, handling = take_up(attacker, attack, held, rules)
    if weapon.skill is None or (weapon.damage is None and rules.edition == 4):
        raise RuleError(f"{attacker.name}'s {weapon.name} needs a skill and damage to attack.")
    if reason := why_unusable(attacker, weapon, off_hand=attack.dual_weapon == "off"):
        raise RuleError(f"{attacker.name} cannot attack: {reason}.")

    status, kind = attacker.status, attack.kind or weapon.kind
    melee, posture, maneuver = kind in MELEE, posture_of(attacker, rules), status.maneuver
    if melee and status.rapid == 1:
        attack = replace(attack, rapid_strike=True)
    check_options(attacker, attack, weapon, kind)
    if _is_slam(weapon):
        attack = replace(attack, velocity=velocity(attacker, attack))
    engulfs = _parts_in_an_area(rules) if _is_area(attack, weapon, kind) else ()
    if engulfs and attack.location != "shield":
        attack = replace(attack, location="torso")
    elif status.has("blind"):
        attack = replace(attack, location="random")
    moving = maneuver == "move-and-attack" and not _is_slam(weapon)
    heroic = kind == "arrow" and having(attacker.traits, "heroic-archer") is not None
    nimble = "Heroic Archer" if heroic and rules.rulings.heroic_archer_moves else ""
    yards = 0 if melee else attack.range or 0
    lines = (
        Line("skill", weapon.skill),
        *handling,
        *held.combat,
        *(held.melee if melee else ()),
        *nonzero(
            Line("own-posture", POSTURE_TABLE[posture].melee if melee else 0, posture),
            Line("shock", -status.shock),
            Line("all-out-attack", _all_out_bonus(maneuver, melee)),
            Line("move-and-attack", (-4 if melee else -2) if moving else 0, off=nimble),
            Line("deceptive", -2 * attack.deceptive),
            *effort_lines(attacker, attack),
            *hand_lines(attacker, attack, weapon),
            Line("range", range_penalty(yards), f"{yards:g} yards"),
        ),
        *gm_lines(attack.modifiers, "attack"),
        *attack_lines(attacker),
    )
    study = _study(attacker, attack, melee)
    damage_lines = _damage_lines(weapon, attack, status, melee)
    if heroic:
        lines += nonzero(Line("heroic-archer", weapon.acc, "Acc", _NOT_MOVING if moving else ""))
    quick = quick_shot_lines(attacker) if attack.quick_shot else ()
    feints_first = melee and maneuver == "all-out-feint" and not status.feinted
    return Blow(
        by=attacker.name,
        weapon=weapon,
        attack=attack,
        kind=kind,
        damage=_damage(weapon, attack, total(damage_lines), yards),
        lines=lines + quick,
        sm=attacker.sm,
        weight=_weight(attacker, weapon, kind),
        on_the_move=melee and moving,
        study_lines=_study_lines(study, weapon, moving, heroic) if study else (),
        studied=study.foe if study else None,
        engulfs=engulfs,
        feints=status.conditions and tuple(each for each in status.conditions if each.against),
        damage_lines=damage_lines,
        feint_skill=total(e for e in lines if e.rule not in _OF_ONE_BLOW) if feints_first else None,
        ready_roll=quick and (Line("skill", weapon.skill), *quick, *skill_lines(attacker)),
        paired_at=status.paired.foe if status.paired else None,
        rulings=("heroic-archer-moves",) if heroic and moving else (),
        stance=stance_of(attacker, held, rules) if rules.parts and rules.house.modifiers else None,
    )


def _all_out_bonus(maneuver: Maneuver, melee: bool) -> int:
    if melee:
        return 4 if maneuver == "all-out-determined" else 0
    return 1 if maneuver in ALL_OUT_ATTACKS else 0


def _is_area(attack: Attack, weapon: Weapon, kind: Kind) -> bool:
    """As the attack says, or else its weapon. Where neither does, a breath is one."""
    said = weapon.area if attack.area is None else attack.area
    return kind == "breath" if said is None else said


def _parts_in_an_area(rules: Rules) -> tuple[BodyPart, ...]:
    spared = ("torso",) if rules.rulings.large_area_eye else ("torso", "eye")
    return tuple(part for part in BODY if part not in spared)


def _is_slam(weapon: Weapon) -> bool:
    return weapon.natural and weapon.item in (RUSH, SLAM)


def _damage_lines(weapon: Weapon, attack: Attack, status: Status, melee: bool) -> Ledger:
    lines = gm_lines(attack.modifiers, "damage") + STOCK.lines(status.conditions, "damage")
    if melee and weapon.damage and (attack.mighty_blows or status.maneuver == "all-out-strong"):
        rule = "mighty-blows" if attack.mighty_blows else "all-out-attack"
        lines += (Line(rule, max(2, weapon.damage.dice_count)),)
    return lines


def _damage(weapon: Weapon, attack: Attack, bonus: int, yards: float) -> Damage | None:
    if (damage := weapon.damage) is None:
        return None
    if attack.cause:
        damage = replace(damage, cause=attack.cause)
    damage = damage.plus(bonus)
    return (
        replace(damage, halved=True) if weapon.half_range and yards >= weapon.half_range else damage
    )


def _study(attacker: Fighter, attack: Attack, melee: bool) -> Study | None:
    """The Evaluate or Aim that helps this kind of attack: as the attack says, or as was played."""
    wanted = Study("evaluate", attack.evaluated) if melee else Study("aim", attack.aimed)
    played = attacker.status.study
    return wanted if wanted.turns else played if played and played.how == wanted.how else None


def _study_lines(study: Study, weapon: Weapon, moving: bool, heroic: bool) -> Ledger:
    turns = min(study.turns, MOST_STUDY)
    if study.how == "evaluate":
        return (Line("evaluate", turns),)
    off = _NOT_MOVING if moving else ""
    if heroic:  # they have Acc already, so the first turn is worth +1 (MA45)
        return (Line("aim", min(turns, 2), off=off),)
    return Line("accuracy", weapon.acc, off=off), *nonzero(Line("aim", turns - 1, off=off))


def _weight(attacker: Fighter, weapon: Weapon, kind: Kind) -> float | None:
    if kind in _LEAVES_THE_WEAPON_BEHIND:
        return None
    if kind == "unarmed" and weapon.weight is None and attacker.st is not None:
        return attacker.st / 10
    return weapon.weight
