"""A planned attack, with its odds."""

from collections.abc import Iterable
from contextlib import suppress
from fractions import Fraction
from itertools import cycle
from typing import Any

from msgspec.structs import replace

from mantlet.api.odds import GurpsOdds, odds
from mantlet.engine.dice import RandomDice
from mantlet.engine.remarks import fact
from mantlet.errors import MantletError
from mantlet.gurps.attack.odds import choose_defense
from mantlet.gurps.attack.resolve import wielding
from mantlet.gurps.turn import attacks_allowed
from mantlet.narration.rounds import not_played
from mantlet.osr.attack.declare import declare, is_area
from mantlet.osr.attack.odds import Odds, SwingOdds
from mantlet.render.document import Steps, number, percent
from mantlet.render.odds_steps import attack_steps, defense_steps, osr_steps
from mantlet.scenario import GurpsScenario, OsrScenario, Scenario
from mantlet.table import actions
from mantlet.table.apply import apply
from mantlet.table.standings import foreseen
from mantlet.table.state import Fight
from mantlet.web.plans.model import Go, Plan, Share

TICKED = (
    "retreat", "rolls_to_hit", "rapid_strike", "shield_cover", "flurry", "mighty_blows",
    "quick_shot", "feverish", "acrobatic", "drop", "backstab", "dual_weapon",
)  # fmt: skip
_KEYS = (
    *TICKED, "weapon", "kind", "location", "from", "deceptive", "on_failure", "limbs", "damage",
    "save", "blockable", "range", "exploits", "critical", "block_die", "velocity", "cause",
    "save_as", "counts_as",
)  # fmt: skip
_UNTICKED = dict.fromkeys(TICKED, False) | {"blockable": True, "dual_weapon": None}


def plan_attack(plan: Plan, fight: Fight) -> None:
    """Set the plan's button and odds. Raises the refusal that the attack would."""
    if len(plan.attackers) > 1:
        plan.warnings.append("Once their targets are down or helpless, the rest pick other foes.")
        _share_out(plan, {f"at.fighter.{each.id}": each.name for each in plan.attackers})
    elif fight.game == "osr":
        with suppress(MantletError):  # the attack itself says what is wrong
            _share_routine(plan, foreseen(fight, _checked(_action(plan))))
    go = Go("Roll to hit", _action(plan))
    try:
        _forecast(plan, go, fight)
    except MantletError as error:
        apply(fight, _checked(go.action), RandomDice(0))  # it raises too, unless only the odds fail
        plan.headline = f"No odds: {fact(error.problem)}"
    if all(each.fighter.status.fleeing for each in fight.combatants if each.name in plan.struck):
        go.label = "Strike a parting blow" if plan.one_on_one else "Strike parting blows"
    elif not plan.one_on_one:
        go.label = "Roll for all"
    plan.go = go


def _action(plan: Plan) -> dict[str, Any]:
    is_shared = plan.shares and len(plan.struck) > 1
    return {
        "type": "attack",
        "who": [each.name for each in plan.attackers],
        "whom": [each.target for each in plan.shares] if is_shared else plan.struck,
        "attack": _keys(plan),
        "maneuver": plan.fields.get("maneuver"),
        "end_turn": True,
    }


def _checked(action: dict[str, Any]) -> actions.Attack:
    checked = actions.parse_action(action)
    assert isinstance(checked, actions.Attack)
    return checked


def _share_routine(plan: Plan, scenario: Scenario) -> None:
    """Offer a target for each blow, if the routine has several that can go their own ways."""
    if isinstance(scenario, OsrScenario) and not is_area(scenario.attacker, scenario.attack):
        _, blows = declare(scenario.attacker, scenario.attack, scenario.rules)
        if len(blows) >= max(2, len(plan.targets)):
            named = (f"Attack {n}, {each.damage}" for n, each in enumerate(blows, 1))
            _share_out(plan, {f"at.blow.{n}": label for n, label in enumerate(named)})


def _share_out(plan: Plan, labels: dict[str, str]) -> None:
    """Give each of these fields a target: the one picked for it, or the next in turn."""
    in_reach = {each.name for group in plan.in_reach.values() for each in group}
    for (field, label), usual in zip(labels.items(), cycle(plan.targets)):
        picked = plan.fields.get(field, "")
        target = picked if picked in in_reach else usual.name
        plan.shares.append(Share(field, label, usual.name, target))


def _keys(plan: Plan) -> dict[str, Any]:
    fields, opening = plan.fields, plan.attackers[0].opening
    keys: dict[str, Any] = {key: fields[key] for key in _KEYS if fields.get(key)}
    if "for" in fields:  # the form is showing, so a box that is not ticked means no
        keys = {key: value for key, value in _UNTICKED.items() if key in opening} | keys
    if fields.get("flurry", "").casefold() == "true":
        keys["rapid_strike"] = True
    if len(plan.attackers) > 1:
        keys.pop("weapon", None)
        if not fields.get("damage"):  # each attacks in their own way
            keys.pop("kind", None)
    if typed := plan.modifiers():
        keys["modifiers"] = [*opening.get("modifiers", []), *typed]
    return {k: value for k, value in keys.items() if plan.may_set is None or k in plan.may_set}


def _forecast(plan: Plan, go: Go, fight: Fight) -> None:
    attack = _checked(go.action)
    if plan.shares and len(plan.attackers) == 1 < len(plan.struck):
        _forecast_split(plan, fight, attack)
        return
    if isinstance(scenario := foreseen(fight, attack), OsrScenario):
        _forecast_osr(plan, go, scenario)
    else:
        _forecast_gurps(plan, go, scenario)
    if not plan.one_on_one:
        plan.headline, go.figures = f"First of them: {plan.headline}", []


def _forecast_split(plan: Plan, fight: Fight, attack: actions.Attack) -> None:
    scenarios = {name: foreseen(fight, replace(attack, whom=name)) for name in plan.struck}
    routines = {name: odds(e) for name, e in scenarios.items() if isinstance(e, OsrScenario)}
    blows = enumerate(each.target for each in plan.shares)
    lines = (f"At {name}, {_chances(routines[name].swings[n])}" for n, name in blows)
    plan.headline = ". ".join(dict.fromkeys(lines))
    plan.warnings += dict.fromkeys(not_played(e) for r in routines.values() for e in r.unplayed)


def _forecast_osr(plan: Plan, go: Go, scenario: OsrScenario) -> None:
    routine = odds(scenario)
    plan.why = [Steps([step for step in osr_steps(routine) if not step.aside])]
    plan.warnings += map(not_played, routine.unplayed)
    plan.headline, go.figures = _osr_outlook(routine)
    if not any(each.exchange.rolls_to_hit for each in routine.swings):
        go.label = "Roll"


def _forecast_gurps(plan: Plan, go: Go, scenario: GurpsScenario) -> None:
    result = odds(scenario)
    defenses = defense_steps(result, by_name=True)
    plan.why = [Steps(attack_steps(scenario, result)), Steps(defenses)]
    plan.warnings += map(not_played, result.unplayed)
    plan.headline, go.figures = _gurps_outlook(scenario, result)
    made = plan.attackers[0].actions
    armed = wielding(scenario.attacker, result.exchange.blow)
    if made < (allowed := attacks_allowed(armed, scenario.attack)) and allowed > 1:
        plan.headline = f"Attack {made + 1} of {allowed}. {plan.headline}"


def _osr_outlook(routine: Odds) -> tuple[str, list[str]]:
    swings = "; ".join(map(_chances, dict.fromkeys(routine.swings)))
    riders = (swing.exchange.blow.on_hit for swing in routine.swings)
    return swings or "The only attack went on a block", [
        f"{percent(routine.p_injury)} to wound",
        f"{number(routine.mean_injury, 1)} hp on average",
        f"{percent(routine.p_down)} to drop",
        *_carried(routine.p_shield_lost or None, ["to cost the shield"]),
        *_carried(routine.p_effect, (each.name for each in riders if each)),
    ]


def _chances(swing: SwingOdds) -> str:
    exchange = swing.exchange
    lands = f"hits {percent(swing.p_hit)}" if exchange.rolls_to_hit else "needs no roll to hit"
    if exchange.harmless:
        return f"{exchange.blow.damage} {lands}, but does no harm"
    if swing.p_through < swing.p_hit:
        lands += f", and gets past the shield {percent(swing.p_through)}"
    save = "" if exchange.save is None else f". The save is on {exchange.save_target}"
    return f"{exchange.blow.damage} {lands}{save}"


def _gurps_outlook(scenario: GurpsScenario, result: GurpsOdds) -> tuple[str, list[str]]:
    usual = result.defenses[choose_defense(scenario.defender, result.exchange)]
    rider = result.exchange.rider
    figures = [
        f"{percent(usual.p_injury)} to wound",
        f"{number(usual.mean_injury, 1)} injury on average",
        *_carried(usual.p_effect, [rider.effect.name] if rider else []),
    ]
    blow = result.exchange.blow
    caveat = "" if blow.melee or scenario.attack.range is not None else ", with no range counted"
    guarded = f". {guard.name} may step in" if (guard := result.exchange.guard) else ""
    return f"Skill {result.attack_skill}, for {blow.damage}{caveat}{guarded}", figures


def _carried(chance: Fraction | None, names: Iterable[str]) -> list[str]:
    return [] if chance is None else [f"{percent(chance)} {' or '.join(dict.fromkeys(names))}"]
