"""Whether a modifier or a defense could ever count, found by setting blows against a fighter."""

from collections.abc import Iterator
from itertools import product
from typing import Any, get_args

from msgspec.structs import replace

from mantlet.engine.dice import Dice
from mantlet.engine.formations import Post
from mantlet.engine.ledger import HOUSE_RULE
from mantlet.engine.rule_parts import declared, parts_used
from mantlet.errors import RuleError
from mantlet.gurps.attack.declare import declare
from mantlet.gurps.attack.to_hit import confront
from mantlet.gurps.damage_dice import Damage, DamageType
from mantlet.gurps.model import Attack, Direction, Fighter, Kind, Shield, Unarmed, Weapon
from mantlet.gurps.parts import DefenseRule, HouseRule, RuleModifier, spelled_out
from mantlet.gurps.rules import Rules, Rulings
from mantlet.gurps.status import Posture, Status, Wear

_SKILL = 40  # enough for any blow
_LENIENT = Rules(("posture", "shield-damage", "desperate"), Rulings(breath_block="any"))
_Entry = RuleModifier | DefenseRule


def why_never(entry: _Entry) -> Iterator[tuple[str, str]]:
    """The key and the reason, if this could count on no occasion."""
    if first_occasion(entry):
        return
    narrowing = [(key, part) for key, part, _ in parts_used(entry) if part.topic == "when"]
    fatal = [(key, part) for key, part in narrowing if first_occasion(_without(entry, key))]
    what = "this roll is never made" if isinstance(entry, RuleModifier) else "it is never on offer"
    for key, part in (fatal or narrowing)[:1]:
        reason = f"as “{part.label}” is set, {what}, so this could do nothing."
        yield "from" if key == "direction" else key, reason


def _without(entry: _Entry, key: str) -> _Entry:
    _, absent = declared(type(entry))[key]
    return replace(entry, **{key: absent})


def first_occasion(entry: _Entry) -> tuple[Fighter, Attack] | None:
    """One who makes the roll, and an attack, for which this counts; or None if there are none."""
    if isinstance(entry, DefenseRule):
        rules = _LENIENT.with_parts([HouseRule("", "", defenses=(entry,))])
    else:
        rules = _LENIENT.with_parts([HouseRule("", "", modifiers=(entry,))])
    for roller, attack in _occasions(entry):
        try:
            if isinstance(entry, DefenseRule):
                counts = confront(roller, declare(_foe(roller), attack, rules), rules).has(entry.id)
            elif entry.to in ("attack", "damage"):
                met = confront(_foe(roller), declare(roller, attack, rules), rules)
                counts = any(e.rule == HOUSE_RULE for e in met.lines + met.blow.damage_lines)
            else:
                met = confront(roller, declare(_foe(roller), attack, rules), rules)
                counts = any(e.rule == HOUSE_RULE for offer in met.offers for e in offer.lines)
        except RuleError:
            continue
        if counts:
            return roller, attack
    return None


def _foe(fighter: Fighter) -> Fighter:
    return replace(fighter, name="Foe", shield=Shield(1, 1, 1), status=Status())


def _occasions(entry: _Entry) -> Iterator[tuple[Fighter, Attack]]:
    """A fighter who is ready for anything, and an attack, for each occasion that is named."""
    kinds = [each for each in get_args(Kind) if each in spelled_out(entry.kind) or not entry.kind]
    places: Any = sorted(spelled_out(entry.location)) or ["torso"]
    retreats = isinstance(entry, RuleModifier) and entry.retreating
    postures: tuple[Posture, ...] = entry.posture or ("standing",)
    types: tuple[DamageType, ...] = entry.damage or ("cut", "imp")
    for posture, damage_type in product(postures, types):
        weapon = Weapon("weapon", _SKILL, Damage(Dice.of(1, 6), damage_type))
        status = Status(
            posture=posture, behind_shield=False, post=Post(1) if entry.in_wall else None
        )
        fighter = Fighter(
            dodge=10, shield=Shield(entry.min_db or 0, 1, 1, _SKILL), weapons=(weapon,),
            unarmed=Unarmed(_SKILL), status=status,
        )  # fmt: skip
        bare_handed = fighter.but(weapons=(("weapon", Wear(state="dropped")),))
        for kind, place, side in product(kinds, places, entry.direction or get_args(Direction)):
            attack = Attack(kind=kind, location=place, direction=side, retreat=retreats)
            yield fighter, attack
            yield bare_handed, attack
