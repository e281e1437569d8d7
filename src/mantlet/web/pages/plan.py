"""The turn that the GM is about to play, as the page's address holds it."""

from collections.abc import Collection
from typing import get_args
from urllib.parse import urlencode

from mantlet.errors import MantletError
from mantlet.gurps.model import Fighter as GurpsFighter
from mantlet.gurps.rules import Rules as GurpsRules
from mantlet.osr.model import Fighter as OsrFighter
from mantlet.table.actions import OtherManeuver
from mantlet.table.standings import Standing, standings, turn_is_used_up
from mantlet.table.state import Fight
from mantlet.web.forms.filled import shown
from mantlet.web.messages import Query
from mantlet.web.plans import gurps, osr, power
from mantlet.web.plans.attack import TICKED, plan_attack
from mantlet.web.plans.model import Go, Plan
from mantlet.web.routing import sentence


def turn_of(fight: Fight) -> str:
    """What tells this moment of play from others. A plan made at another is stale."""
    made = sum(each.actions + each.done for each in fight.combatants)
    return f"{fight.round} {made} {fight.current}"


def plan_from(fight: Fight, query: Query, may_set: Collection[str] | None = None) -> Plan | None:
    """The plan that the address holds, with whatever it leaves out as the attacker last had it."""
    if query.get("turn", turn_of(fight)) != turn_of(fight):
        query = Query()
    everyone = standings(fight)
    if (plan := _parties(fight, query, everyone)) is None:
        return None
    lead, plan.may_set = plan.attackers[0], may_set
    if len(plan.attackers) == 1:
        standing = next(each for each in everyone if each.id == lead.id)
        plan.powers = power.on_offer(fight, lead, standing, query.get("power", ""))
    plan.fields, plan.in_reach = _fields(fight, plan, query), _in_reach(plan, everyone)
    try:
        if "power" in plan.fields:
            power.plan_power(plan, fight, everyone, query.getlist("on"))
        else:
            _plan_blow(plan, fight)
    except MantletError as error:
        plan.errors[_field_at_fault(plan, error.key)] = sentence(error)
    if lead.name == fight.current and turn_is_used_up(fight):
        plan.again, plan.go = plan.go, Go("Next turn", {"type": "next"}, [f"{lead.name} has acted"])
    return plan


def parting_blows(everyone: list[Standing]) -> str:
    """The address of the plan in which the winners strike at those who flee, if any do."""
    able = [each for each in everyone if each.is_able]
    fled = [e.name for e in everyone if e.fled and able and e.side != able[0].side]
    return _as_a_group([each.name for each in able], fled[: len(able)]) if fled else ""


def _as_a_group(attackers: list[str], targets: list[str]) -> str:
    return urlencode({"group": "true", "attacker": attackers, "target": targets}, doseq=True)


def _in_reach(plan: Plan, everyone: list[Standing]) -> dict[str, list[Standing]]:
    side, acting = plan.attackers[0].side, {each.id for each in plan.attackers}
    groups: dict[str, list[Standing]] = {
        each: [] for each in ("Foes", "Fleeing", "Helpless", "Allies", "Down")
    }
    for each in sorted(everyone, key=lambda each: each.id):
        if each.id not in acting:
            groups[_group_of(each, side)].append(each)
    return {name: members for name, members in groups.items() if members}


def _group_of(target: Standing, side: str) -> str:
    if target.out:
        return "Down"
    if target.side == side:
        return "Allies"
    return "Fleeing" if target.fled else "Helpless" if target.helpless else "Foes"


def _parties(fight: Fight, query: Query, everyone: list[Standing]) -> Plan | None:
    """Who acts, and against whom. Once the fight is over, a target brings up one of their foes."""
    cast = {each.name: each for each in fight.combatants}
    able = [each for each in everyone if each.is_able]
    most, actor = None if query.get("group") else 1, fight.current
    if actor is None and (aimed := cast.get(query.get("target", ""))):
        actor = next((each.name for each in able if each.side != aimed.side), None)
    attackers = [cast[name] for name in query.getlist("attacker") if name in cast][:most]
    if not (attackers := attackers or [each for each in cast.values() if each.name == actor]):
        return None
    lead = attackers[0]
    others = [name for name in cast if all(name != each.name for each in attackers)]
    same_lead = query.get("for", lead.name) == lead.name
    picked = [
        name for name in query.getlist("target") if name in others and (same_lead or not most)
    ]
    opposed = sorted(able, key=lambda each: each.asked == lead.fighter.asked)  # not other players
    foes = [each.name for each in opposed if each.side != lead.side and each.name in others]
    foes = foes or [
        each.name
        for each in everyone
        if each.side != lead.side and each.fled and each.name in others
    ]
    usual = [lead.last_target] if lead.last_target in foes else foes[:1]
    plan = Plan(attackers, [cast[name] for name in (picked[:most] or usual)], {})
    allies = [each.name for each in able if each.side == lead.side and not cast[each.name].done]
    if len(allies) > len(attackers) and lead.name in allies:
        plan.together = _as_a_group(allies, [each.name for each in plan.targets])
    return plan


def _fields(fight: Fight, plan: Plan, query: Query) -> dict[str, str]:
    """The form as it was sent; or for another fighter or after a power, as they last had it."""
    lead = plan.attackers[0]
    offered = {key for group in plan.powers.values() for key in group}
    is_theirs = query.get("for") == lead.name
    if is_theirs and query.get("power") in offered:
        return dict(query)
    if is_theirs and "of" not in query:
        return {name: value for name, value in query.items() if name != "power"}
    if not is_theirs and (begun := power.under_way(lead)) in offered:
        return {"power": begun}
    # A GURPS attack's kind has no control, and goes with the weapon.
    hidden = "kind" if isinstance(fight.rules, GurpsRules) else ""
    keys = lead.opening | lead.habit
    if lead.last_shot and plan.one_on_one and lead.last_shot[0] == plan.targets[0].id:
        keys["range"] = shown(lead.last_shot[1])
    return {key: str(value) for key, value in keys.items() if key != hidden}


def _plan_blow(plan: Plan, fight: Fight) -> None:
    fighter = plan.attackers[0].fighter
    if isinstance(fighter, GurpsFighter) and isinstance(fight.rules, GurpsRules):
        gurps.fill(plan, fighter, fight.rules)
    elif isinstance(fighter, OsrFighter):
        osr.fill(plan, fighter)
    if plan.maneuvers and plan.fields["maneuver"] in get_args(OtherManeuver):
        gurps.plan_maneuver(plan)
    elif plan.targets:
        plan_attack(plan, fight)
    else:
        plan.errors[""] = "No foe is standing. Add fighters, or tap someone to target them."


def _field_at_fault(plan: Plan, key: str) -> str:
    """The field that a refusal stands beside, or nothing if it stands by the button."""
    last = key.rpartition(".")[2]
    last = {"amount": "modifier", "label": "modifier_label"}.get(last, last)
    if plan.using and not last.startswith("modifier"):
        field = power.PREFIX + key.removeprefix("values.")
        is_wanted = key in plan.using.asks or (key == "name" and plan.using.is_made_up)
        return field if is_wanted or field in plan.fields else ""
    return last if last in plan.fields and last not in ("maneuver", *TICKED) else ""
