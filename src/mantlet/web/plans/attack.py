"""A planned attack, with its odds."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from mantlet.api.odds import GurpsOdds, odds
from mantlet.engine.dice import RandomDice
from mantlet.errors import MantletError
from mantlet.gurps.attack.odds import choose_defense
from mantlet.gurps.attack.resolve import wielding
from mantlet.gurps.turn import attacks_allowed
from mantlet.narration.rounds import not_played
from mantlet.osr.attack.odds import Odds, SwingOdds
from mantlet.render.document import Steps, number, percent
from mantlet.render.odds_steps import attack_steps, defense_steps, osr_steps
from mantlet.scenario import GurpsScenario, OsrScenario, Scenario
from mantlet.table import actions
from mantlet.table.apply import apply
from mantlet.table.standings import foreseen
from mantlet.table.state import Fight
from mantlet.web.plans.model import Go, Plan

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
    action = {
        "type": "attack",
        "who": [each.name for each in plan.attackers],
        "whom": [each.name for each in plan.targets],
        "attack": _keys(plan),
        "maneuver": plan.fields.get("maneuver"),
        "end_turn": True,
    }
    checked = actions.parse_action(action)
    assert isinstance(checked, actions.Attack)
    label = "Roll to hit" if plan.one_on_one else "Roll for all"
    plan.go = Go(label, action)
    if len(plan.attackers) > 1:
        plan.warnings.append("Once their targets are down or helpless, the rest pick other foes.")
    try:
        _forecast(plan, plan.go, foreseen(fight, checked))
    except MantletError as error:
        plan.go = None
        apply(fight, checked, RandomDice(0))  # it raises too, unless only the odds are at fault
        plan.go, plan.headline = Go(label, action), f"No odds: {error.problem}"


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
    return keys


def _forecast(plan: Plan, go: Go, scenario: Scenario) -> None:
    if isinstance(scenario, OsrScenario):
        routine = odds(scenario)
        plan.why = [Steps([step for step in osr_steps(routine) if not step.aside])]
        plan.warnings += map(not_played, routine.unplayed)
        plan.headline, go.figures = _osr_outlook(routine)
        if plan.one_on_one and not any(each.exchange.rolls_to_hit for each in routine.swings):
            go.label = "Roll"
    else:
        result = odds(scenario)
        defenses = defense_steps(result, by_name=True)
        plan.why = [Steps(attack_steps(scenario, result)), Steps(defenses)]
        plan.warnings += map(not_played, result.unplayed)
        plan.headline, go.figures = _gurps_outlook(scenario, result)
        made = plan.attackers[0].actions
        armed = wielding(scenario.attacker, result.exchange.blow)
        if made < (allowed := attacks_allowed(armed, scenario.attack)) and allowed > 1:
            plan.headline = f"Attack {made + 1} of {allowed}. {plan.headline}"
    if not plan.one_on_one:
        plan.headline, go.figures = f"First of them: {plan.headline}", []


def _osr_outlook(routine: Odds) -> tuple[str, list[str]]:
    swings = "; ".join(map(_chances, dict.fromkeys(routine.swings)))
    riders = (swing.exchange.blow.on_hit for swing in routine.swings)
    return swings or "The only attack went on a block", [
        f"{percent(routine.p_injury)} to wound",
        f"{number(routine.mean_injury, 1)} hp on average",
        f"{percent(routine.p_down)} to drop",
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
