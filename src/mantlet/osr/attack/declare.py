"""The attacker's half of a routine: everything that does not depend on who is struck."""

from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from mantlet.engine.dice import Dice
from mantlet.engine.effects import PowerEffect
from mantlet.engine.ledger import Ledger, Line, gm_lines, nonzero, total
from mantlet.engine.powers import once_more, why_spent
from mantlet.errors import RuleError, blame, pick_name
from mantlet.osr.conditions import STOCK
from mantlet.osr.games import BaseGame, bonus_for
from mantlet.osr.model import UNNAMED, Attack, Fighter, Kind, Material, SaveKind, Swing, Way
from mantlet.osr.rules import Rules


class Blow(Struct, frozen=True, cache_hash=True):
    """One attack of a routine, on its way. `size` counts great strength too.

    `strength` is the part of `damage` that comes from the attacker's score. `damage_lines`, from
    modifiers and conditions, are added once the dice are rolled. A `second_die` counts in their
    place if it is higher.
    """

    by: str
    damage: Dice
    lines: Ledger
    kind: Kind
    size: int
    attack: Attack
    weapon: str = ""
    save_as: SaveKind = "breath"
    strength: int = 0
    damage_lines: Ledger = ()
    on_hit: PowerEffect | None = None
    counts_as: Material | None = None
    blade: bool = True
    is_touch: bool = False
    second_die: Dice | None = None

    def harms(self, hurt_only_by: Material | None) -> bool:
        """Whether it can hurt one who is proof against less. Magic always can."""
        return (
            self.kind == "magic"
            or self.counts_as == "magic"
            or hurt_only_by in (None, self.counts_as)
        )

    @property
    def rolls_to_hit(self) -> bool:
        """Whether it is a kind that takes an attack roll, which magic mostly is not."""
        return self.kind != "magic" or self.attack.rolls_to_hit


def way_for(attacker: Fighter, attack: Attack) -> Way:
    """The way that an attack names; or else the first of its kind; or else the usual one."""
    ways = attacker.every_way
    if len(ways) == 1 and not attack.weapon:
        return ways[0]
    if attack.weapon:
        with blame("attack.weapon"):
            name = pick_name("attack", attack.weapon, (way.name for way in ways))
        return next(way for way in ways if way.name == name)
    of_its_kind = (way for way in ways if attack.kind in (None, way.kind))
    return min(of_its_kind, key=lambda way: not _is_ready(attacker, way), default=ways[0])


def _is_ready(attacker: Fighter, way: Way) -> bool:
    return bool(way.routine) and not why_spent(attacker.status.used, way.name, way.uses)


@lru_cache(maxsize=1024)
def armed_for(attacker: Fighter, attack: Attack) -> Fighter:
    """The attacker with this attack, as it is declared, for their usual one."""
    way = way_for(attacker, attack)
    kind, save_as = attack.kind or way.kind, attack.save_as or way.save_as
    routine = _as_declared(attacker, attack, way)
    return attacker.attacking(replace(way, kind=kind, routine=routine, save_as=save_as))


def _as_declared(attacker: Fighter, attack: Attack, way: Way) -> tuple[Swing, ...]:
    """The way's routine, with what the attack overrules. As many other dice keep its riders."""
    routine = attack.routine or way.routine
    if len(attack.routine) == len(way.routine) and attack.kind in (None, way.kind):
        pairs = zip(way.routine, attack.routine, strict=True)
        routine = tuple(
            replace(own, damage=new.damage, by_hp=new.by_hp, bonus=0) for own, new in pairs
        )
    hp = Dice(add=max(1, attacker.hp_left))
    return tuple(
        replace(
            swing,
            damage=hp if swing.by_hp else swing.damage,
            on_hit=attack.on_hit or swing.on_hit,
            counts_as=attack.counts_as or swing.counts_as,
        )
        for swing in routine
    )


def is_area(attacker: Fighter, attack: Attack) -> bool:
    """As the attack says, or else its way. Where neither does, magic fills an area."""
    way = way_for(attacker, attack)
    said = way.area if attack.area is None else attack.area
    return (attack.kind or way.kind) == "magic" if said is None else said


def ability_lines(fighter: Fighter, game: BaseGame) -> Ledger:
    """What Strength adds to the usual attack in melee, or Dexterity to a missile."""
    scores = fighter.abilities
    if fighter.kind == "magic":
        return ()
    if fighter.kind == "melee":
        return nonzero(
            Line("strength", bonus_for(scores.strength, game.str_attack, scores.str_attack))
        )
    return nonzero(Line("dexterity", bonus_for(scores.dex, game.dex_attack, scores.dex_attack)))


def damage_bonus(fighter: Fighter, game: BaseGame) -> int:
    """What Strength adds to the damage of the usual attack."""
    scores, in_melee = fighter.abilities, fighter.kind == "melee"
    return bonus_for(scores.strength, game.str_damage, scores.str_damage) if in_melee else 0


def with_abilities(fighter: Fighter, game: BaseGame) -> Way:
    """The usual attack as a sheet totals it, with Strength or Dexterity in its figures."""
    way, strength = fighter.every_way[0], damage_bonus(fighter, game)
    routine = tuple(
        swing if swing.is_touch else replace(swing, damage=swing.damage.plus(strength))
        for swing in way.routine
    )
    bonus = way.attack_bonus + total(ability_lines(fighter, game))
    return replace(way, routine=routine, attack_bonus=bonus)


def bonus_lines(fighter: Fighter, swing: Swing, rules: Rules) -> Ledger:
    """What this fighter adds to a roll of the usual attack. Two shields' penalties add."""
    return (
        Line("attack-bonus", fighter.attack_bonus + swing.bonus),
        *ability_lines(fighter, rules.base),
        *nonzero(
            *(
                Line(part.id, -part.attack_penalty[shield.rank], str(shield))
                for part in rules.parts
                for shield in fighter.shields_held
            )
        ),
    )


def routine_of(fighter: Fighter, kind: Kind, rules: Rules) -> tuple[Swing, ...]:
    """The fighter's attacks of this kind, with any that the shield adds."""
    if kind != "melee" or not fighter.shields_held:
        return fighter.routine
    return (*fighter.routine, *(Swing(part.bash) for part in rules.parts if part.bash))


def second_die(fighter: Fighter, kind: Kind, rules: Rules) -> Dice | None:
    """The die that the shield rolls beside the fighter's own damage, if any."""
    if kind != "melee":
        return None
    tables = (part.second_die for part in rules.parts if part.second_die)
    dice = (sizes[shield.rank] for sizes in tables for shield in fighter.shields_held)
    return max(dice, key=lambda each: each.mean, default=None)


def why_idle(fighter: Fighter) -> str:
    """Why this fighter can do nothing, or nothing if they can act."""
    if fighter.hp_left <= 0:
        return "is out of the fight"
    hindrance = STOCK.having(fighter.status.conditions, "no-actions")
    return f"is {hindrance.name}" if hindrance else ""


def why_no_attack(attacker: Fighter, rules: Rules) -> str:
    """Why this fighter cannot attack at all, or nothing if they can."""
    hindrance = rules.base.stock.having(attacker.status.conditions, "no-attacks")
    return why_idle(attacker) or (f"is {hindrance.name}" if hindrance else "")


def why_no_damage(armed: Fighter) -> str:
    """Why a fighter who is `armed_for` an attack has no dice to roll, if so."""
    if armed.routine:
        return ""
    is_named = armed.weapon != UNNAMED
    return f"has no damage given for the {armed.weapon}" if is_named else "has no attack"


@lru_cache(maxsize=1024)
def declare(attacker: Fighter, attack: Attack, rules: Rules) -> tuple[Fighter, tuple[Blow, ...]]:
    """Declare a routine. An attack given up to block is paid for with the last of it."""
    if reason := why_no_attack(attacker, rules):
        raise RuleError(f"{attacker.name} {reason}, and cannot attack.")
    armed = armed_for(attacker, attack)
    if reason := why_no_damage(armed):
        raise RuleError(f'{attacker.name} {reason}. Give dice, such as "1d6".', "damage")
    routine, way = routine_of(armed, armed.kind, rules), way_for(attacker, attack)
    if reason := why_spent(attacker.status.used, way.name, way.uses):
        raise RuleError(f"{attacker.name} cannot use the {way.name}: {reason}.", "attack.weapon")
    if way.uses is not None:
        attacker = attacker.but(used=once_more(attacker.status.used, way.name))
    if attack.backstab:
        if armed.kind == "magic":
            raise RuleError("a backstab needs a weapon.", "attack.backstab")
        attack = replace(attack, direction="rear")
    if attacker.status.owes_attack:
        attacker, routine = attacker.but(owes_attack=False), routine[:-1]
    conditions = attacker.status.conditions
    extra = nonzero(Line("backstab", 4 if attack.backstab else 0))
    extra += gm_lines(attack.modifiers, "attack") + rules.base.stock.lines(conditions, "attack")
    more_damage = gm_lines(attack.modifiers, "damage") + STOCK.lines(conditions, "damage")
    strength = 0 if attack.routine else damage_bonus(armed, rules.base)
    beside = second_die(armed, armed.kind, rules)
    return attacker, tuple(
        Blow(
            by=attacker.name,
            damage=swing.damage.plus(strength),
            lines=bonus_lines(armed, swing, rules) + extra,
            kind=armed.kind,
            size=attacker.size + attacker.strong,
            attack=attack,
            weapon=armed.weapon,
            save_as=armed.save_as,
            strength=strength,
            damage_lines=more_damage,
            on_hit=swing.on_hit,
            counts_as=swing.counts_as,
            blade=swing.blade,
            is_touch=swing.is_touch,
            second_die=beside if number < len(armed.routine) else None,  # not for a bash
        )
        for number, swing in enumerate(routine)
    )
