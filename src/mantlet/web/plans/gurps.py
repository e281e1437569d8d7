"""What a GURPS fighter is offered on their turn, and a maneuver that is not an attack."""

from collections.abc import Container
from contextlib import suppress
from typing import Any

from mantlet.errors import MantletError
from mantlet.gurps.attack.declare import Blow, declare, why_no_attack
from mantlet.gurps.attack.options import why_not
from mantlet.gurps.attack.weapons import (
    attack_names,
    other_hands_attack,
    usual_weapon,
    why_unusable,
)
from mantlet.gurps.maneuvers import unready_items
from mantlet.gurps.model import DEFENSE_OPTIONS, MELEE, Attack, Fighter
from mantlet.gurps.rules import Rules
from mantlet.gurps.status import ATTACKING
from mantlet.narration.gurps.names import MANEUVER_NAMES
from mantlet.narration.words import named_or_counted
from mantlet.table.actions import MANEUVER_DETAIL
from mantlet.web.plans.model import Go, Plan

# Each option, as the engine is asked whether it is allowed.
_OPTIONS: dict[str, dict[str, Any]] = {
    "rapid_strike": {"rapid_strike": True},
    "flurry": {"rapid_strike": True, "flurry": True},
    "mighty_blows": {"mighty_blows": True},
    "dual_weapon": {"dual_weapon": "main"},
    "quick_shot": {"quick_shot": True},
}
_ONLY_IF_OFFERED = (*_OPTIONS, *(each for each in DEFENSE_OPTIONS if each != "retreat"))


def fill(plan: Plan, fighter: Fighter, rules: Rules) -> None:
    """Offer what the fighter can do, and pick what they are likely to."""
    fields, status = plan.fields, fighter.status
    _offer_weapons(plan, fighter, rules)
    held = dict.fromkeys(each.item for each in fighter.weapons if not each.natural)
    unready, shield = unready_items(fighter), ["shield"] if fighter.has_shield else []
    plan.items = list(dict.fromkeys([*unready, *held, *shield]))
    barred = {"concentrate"}  # it comes with a power
    if not any(_blow(fighter, "all-out-feint", each, rules) for each in plan.weapons):
        barred.add("all-out-feint")
    plan.maneuvers = {id: name for id, name in MANEUVER_NAMES.items() if id not in barred}
    if fields.get("maneuver") not in plan.maneuvers:
        mid_attack = plan.attackers[0].actions and status.maneuver in ATTACKING
        needs = {
            status.maneuver: mid_attack,
            "other": why_no_attack(fighter, rules),
            "change-posture": status.fallen,
            "ready": unready and not status.missile,
        }
        needed = (name for name, is_needed in needs.items() if is_needed)
        fields["maneuver"] = next(needed, status.attacking_as("attack"))
    fields.setdefault("posture", "kneeling" if status.posture == "lying" else "standing")
    if fields["maneuver"] in ATTACKING:
        _offer_options(plan, fighter, rules)
        off_the_form = [name for name in _ONLY_IF_OFFERED if name not in plan.options]
    else:
        off_the_form = [*_ONLY_IF_OFFERED, "weapon", "location", "range"]
    plan.set_aside = {name: fields.pop(name) for name in off_the_form if name in fields}


def _offer_weapons(plan: Plan, fighter: Fighter, rules: Rules) -> None:
    fields, status = plan.fields, fighter.status
    plan.weapons = {name: name for name in attack_names(fighter, rules)}
    weapon = usual_weapon(fighter, Attack(), rules)
    put_away = [each for each in fighter.weapons if status.in_hand not in (None, each.item)]
    spoilt = [each.name for each in fighter.weapons if why_unusable(fighter, each)]
    spoilt += (each.name for each in put_away if not each.natural)
    remembered_in_vain = "for" not in fields and (status.missile or fields.get("weapon") in spoilt)
    if fields.get("weapon") not in plan.weapons or remembered_in_vain:
        fields["weapon"] = weapon.name if weapon else next(iter(plan.weapons), "")
    if "for" not in fields and status.study and status.study.how == "aim":
        fields["weapon"] = _aimed_weapon(fighter, plan.weapons, fields["weapon"])
    if (paired := status.paired) and not paired.finished:
        with suppress(MantletError):  # the attack itself says that there is none
            fields["weapon"] = other_hands_attack(fighter, paired.item, fields["weapon"])


def _aimed_weapon(fighter: Fighter, on_offer: Container[str], usual: str) -> str:
    """What one who has aimed means to shoot: their usual weapon, or what is in hand, if it can."""
    ranged = (each for each in fighter.arms if each.kind not in MELEE and each.name in on_offer)
    likely = min(
        (each for each in ranged if not why_unusable(fighter, each)),
        key=lambda each: (each.name != usual, each.item != fighter.status.in_hand, -each.acc),
        default=None,
    )
    return likely.name if likely else usual


def _offer_options(plan: Plan, fighter: Fighter, rules: Rules) -> None:
    fields, status, lead = plan.fields, fighter.status, plan.attackers[0]
    maneuver, weapon = fields["maneuver"], fields["weapon"]
    if (blow := _blow(fighter, maneuver, weapon, rules)) is None:
        return
    barred = {
        "rapid_strike": status.rapid,
        "flurry": status.rapid > 1,
        "dual_weapon": status.paired,
        "quick_shot": len(plan.attackers) > 1,  # it would be asked of them all
    }
    plan.options = [
        name
        for name, keys in _OPTIONS.items()
        if not barred.get(name) and _blow(fighter, maneuver, weapon, rules, **keys)
    ]
    if not blow.melee:
        plan.options.append("range")
    defender = plan.targets[0].fighter if len(plan.targets) == 1 else None
    if isinstance(defender, Fighter) and not defender.asked:  # any other picks them when hit
        plan.options += (e for e in DEFENSE_OPTIONS if not why_not(e, defender, blow, rules))
    # The first arrow is on the string, and one who is aiming has nocked theirs.
    if "for" not in fields and lead.habit.get("weapon") == weapon and not status.study:
        fields.setdefault("quick_shot", "true")


def _blow(fighter: Fighter, maneuver: str, weapon: str, rules: Rules, **keys: Any) -> Blow | None:
    """The attack as it would be declared, or None if it is not allowed."""
    try:
        return declare(fighter.but(maneuver=maneuver), Attack(weapon=weapon, **keys), rules)
    except MantletError:
        return None


def plan_maneuver(plan: Plan) -> None:
    """A maneuver that is not an attack, for one fighter or for each of a group."""
    maneuver, names = plan.fields["maneuver"], [each.name for each in plan.attackers]
    usual = {
        "whom": next((each.name for each in plan.targets), None),
        "item": next(iter(plan.items), None),
    }
    key = MANEUVER_DETAIL.get(maneuver, "")
    value = plan.fields.get(key) or usual.get(key)
    detail = {key: value} if value and (len(names) == 1 or key != "item") else {}
    action = {"type": "maneuver", "who": names, "maneuver": maneuver, "end_turn": True} | detail
    label = ": ".join([plan.maneuvers[maneuver], *detail.values()])
    plan.go = Go("End the turn" if maneuver == "other" else label, action)
    if maneuver == "wait":
        plan.headline = f"When the trigger comes, a button here lets {named_or_counted(names)} act."
