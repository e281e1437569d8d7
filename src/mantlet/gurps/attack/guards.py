"""Who may meet a blow for an ally, and with which defenses (B375, MA51)."""

from collections.abc import Sequence
from typing import Final

from msgspec.structs import replace

from mantlet.engine.remarks import unknown_id
from mantlet.errors import RuleError
from mantlet.gurps.attack.defenses import Defender, Offer, Refusal
from mantlet.gurps.attack.to_hit import Exchange, Guard
from mantlet.gurps.attack.wounds import target_of
from mantlet.gurps.model import Attack, Fighter, GuardAnswer
from mantlet.gurps.parts import DefenseRule
from mantlet.gurps.policies import would_try
from mantlet.gurps.resistance import rider_on
from mantlet.gurps.rules import Rules
from mantlet.gurps.shields import wield
from mantlet.gurps.traits import having

LETS_IT_BY: Final = "no"


def guard_rules(rules: Rules) -> list[DefenseRule]:
    """The defenses that can be made for an ally. Only a shield can be put in the way for one."""
    usable = (
        each
        for each in rules.house.defenses
        if each.like != "unarmed-parry" and not (each.like == "parry" and each.interposes)
    )
    return sorted(usable, key=lambda each: ("block", "parry", "dodge").index(each.family))


def guard_ids(rules: Rules) -> list[str]:
    """Every answer to the choice `guard`."""
    return [LETS_IT_BY, *(each.id for each in guard_rules(rules))]


def why_untrained(guard: Fighter, rule: DefenseRule) -> str:
    """What the guard lacks to make this defense for an ally, if anything."""
    if rule.like == "block":
        is_trained = guard.shield_wall_training or having(guard.traits, "blocks-for-allies")
        return "" if is_trained else "it takes Shield-Wall Training or Sacrificial Block"
    if rule.like == "parry" and not having(guard.traits, "parries-for-allies"):
        return "it takes Sacrificial Parry"
    return ""


def can_step_in(guard: Fighter, rules: Rules) -> bool:
    """Whether the guard could ever Block or Parry for an ally. Anyone can dodge into a blow."""
    has_means = {"block": guard.shield, "parry": any(each.can_parry for each in guard.weapons)}
    return any(has_means.get(e.like) and not why_untrained(guard, e) for e in guard_rules(rules))


def can_be_guarded(exchange: Exchange) -> bool:
    """Whether the blow is of a kind that a guard can meet."""
    attack = exchange.blow.attack
    return attack.direction == "front" and attack.location != "shield"


def with_guards(exchange: Exchange, guards: Sequence[Fighter]) -> Exchange:
    """The exchange with those who guard its defender, the readiest first."""
    if not (guards and can_be_guarded(exchange)):
        return exchange
    facing = sorted(
        (_facing(each, number, exchange) for number, each in enumerate(guards) if each.can_guard),
        key=lambda each: (
            each.usual != exchange.blow.attack.guard,
            each.usual == LETS_IT_BY,
            not each.exchange.offers,
        ),
    )
    strayed = exchange.strayed and with_guards(exchange.strayed, guards)
    return replace(exchange, guards=tuple(facing), strayed=strayed)


def _facing(guard: Fighter, number: int, exchange: Exchange) -> Guard:
    """The defender's options are not the guard's, and a guard never retreats."""
    rules, status = exchange.rules, guard.status
    blow = exchange.blow.but(retreat=False, drop=False, feverish=False, acrobatic=False)
    defender = Defender(guard.but(retreated=None), wield(guard, rules), blow, rules)
    considered = [
        Refusal(each.id, why) if (why := why_untrained(guard, each)) else defender.consider(each)
        for each in guard_rules(rules)
    ]
    own = replace(
        exchange,
        blow=blow,
        target=target_of(guard, rules),
        offers=tuple(each for each in considered if isinstance(each, Offer)),
        refusals=tuple(each for each in considered if isinstance(each, Refusal)),
        rulings=("guard",),
        defender=guard.name,
        defends_twice=False,
        defender_aims=status.study is not None and status.study.how == "aim",
        defender_casts=status.casting is not None,
        rider=rider_on(guard, blow.on_hit, blow.by) if blow.on_hit else None,
        strayed=None,
    )
    return Guard(own, _usual(guard, own), number)


def _usual(guard: Fighter, own: Exchange) -> GuardAnswer:
    """As the attack says. Or else a Block, or failing that a Parry, and never a Dodge."""
    if (fixed := own.blow.attack.guard) and (fixed == LETS_IT_BY or own.has(fixed)):
        return fixed
    willing = (e for e in own.offers if e.rule.like != "dodge" and would_try(guard, e.rule))
    best = min(willing, key=lambda e: (e.rule.interposes, e.rule.cost, -e.target), default=None)
    return best.defense if best else LETS_IT_BY


def check_guard(attack: Attack, rules: Rules, guards: Sequence[Guard] = ()) -> None:
    """Refuse an `attack.guard` that is unknown, or that is on offer to none of these guards."""
    if (fixed := attack.guard) is None:
        return
    if fixed not in (known := guard_ids(rules)):
        raise unknown_id("option", fixed, known, "attack.guard")
    for guard in guards[:1]:
        for refusal in guard.exchange.refusals:
            if refusal.defense == fixed:
                problem = f"{fixed} is not on offer to {guard.name}: {refusal.reason}."
                raise RuleError(problem, "attack.guard")
