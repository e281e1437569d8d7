"""The turn that the GM is about to play, as the page's address holds it."""

from contextlib import suppress
from typing import Any, get_args
from urllib.parse import urlencode

from msgspec import Struct

from mantlet.api.odds import GurpsOdds, odds
from mantlet.engine.dice import RandomDice
from mantlet.errors import InputError, MantletError, pick_name
from mantlet.gurps import model as gurps
from mantlet.gurps.attack.declare import why_no_attack
from mantlet.gurps.attack.odds import choose_defense
from mantlet.gurps.attack.weapons import attack_names, usual_weapon, why_unusable
from mantlet.gurps.maneuvers import unready_items
from mantlet.gurps.model import Attack
from mantlet.gurps.rules import Rules
from mantlet.gurps.status import ATTACKING
from mantlet.gurps.turn import attacks_allowed
from mantlet.narration.gurps import names as words
from mantlet.narration.rounds import not_played
from mantlet.osr.attack.odds import Odds, SwingOdds
from mantlet.osr.model import Fighter as OsrFighter
from mantlet.osr.model import Way
from mantlet.render.document import Element, Steps, number, percent
from mantlet.render.odds_steps import attack_steps, defense_steps, osr_steps
from mantlet.scenario import AnyFighter, GurpsScenario, OsrScenario, Scenario
from mantlet.table import actions
from mantlet.table.apply import apply
from mantlet.table.standings import foreseen, standings, turn_is_used_up
from mantlet.table.state import Combatant, Fight
from mantlet.web.messages import Query
from mantlet.web.routing import sentence

_ATTACK_KEYS = (
    "weapon", "kind", "location", "from", "retreat", "deceptive", "on_failure", "limbs", "damage",
    "save", "rolls_to_hit", "blockable", "range", "rapid_strike", "shield_cover", "exploits",
    "critical", "block_die", "velocity", "cause", "save_as",
)  # fmt: skip
_TICKED = ("retreat", "rolls_to_hit", "rapid_strike", "shield_cover")


class Go(Struct):
    """The button that plays the turn."""

    label: str
    action: dict[str, Any]
    figures: list[str] = []


class Plan(Struct):
    """Who acts, on whom and how. `fields` holds each control's value, and `errors` any fault."""

    attackers: list[Combatant[AnyFighter]]
    targets: list[Combatant[AnyFighter]]
    fields: dict[str, str]
    weapons: list[str] = []
    items: list[str] = []
    together: str = ""  # the address of the plan in which the whole side attacks
    headline: str = ""
    go: Go | None = None
    why: list[Element] = []
    warnings: list[str] = []
    errors: dict[str, str] = {}

    @property
    def one_on_one(self) -> bool:
        """Whether there is one attacker and one target."""
        return len(self.attackers) == len(self.targets) == 1


def turn_of(fight: Fight) -> str:
    """What tells this moment of play from others. A plan made at another is stale."""
    made = sum(each.actions + each.done for each in fight.combatants)
    return f"{fight.round} {made} {fight.current}"


def plan_from(fight: Fight, query: Query) -> Plan | None:
    """The plan that the address holds, with whatever it leaves out as the attacker last had it."""
    cast = {each.name: each for each in fight.combatants}
    if query.get("turn", turn_of(fight)) != turn_of(fight):
        query = Query()
    gone = {each.name for each in standings(fight) if each.out or each.fled}
    most = None if query.get("group") else 1
    attackers = [cast[name] for name in query.getlist("attacker") if name in cast][:most]
    attackers = attackers or [each for each in cast.values() if each.name == fight.current]
    if not attackers:
        return None
    lead = attackers[0]
    others = [name for name in cast if all(name != each.name for each in attackers)]
    same_lead = query.get("for", lead.name) == lead.name
    picked = [
        name for name in query.getlist("target") if name in others and (same_lead or not most)
    ]
    foes = [n for n in others if cast[n].side != lead.side and n not in gone]
    usual = [lead.last_target] if lead.last_target in foes else foes[:1]
    targets = [cast[name] for name in (picked[:most] or usual)]

    # A GURPS attack's kind has no control, and goes with the weapon.
    hidden = "kind" if isinstance(fight.rules, Rules) else ""
    remembered = {k: str(v) for k, v in (lead.opening | lead.habit).items() if k != hidden}
    fields = dict(query) if same_lead and "for" in query else remembered
    plan = Plan(attackers, targets, fields)
    allies = [
        e.name for e in cast.values() if e.side == lead.side and not (e.done or e.name in gone)
    ]
    if len(allies) > len(attackers) and lead.name in allies:
        group = {"group": "true", "attacker": allies, "target": [each.name for each in targets]}
        plan.together = urlencode(group, doseq=True)
    try:
        if isinstance(lead.fighter, gurps.Fighter) and isinstance(fight.rules, Rules):
            _fill_gurps(plan, lead.fighter, fight.rules)
        elif isinstance(lead.fighter, OsrFighter):
            fields.setdefault("damage", "")  # so that a call for dice stands beside their box
            if len(ways := lead.fighter.every_way) > 1:
                plan.weapons = [way.name for way in ways]
                if fields is remembered:
                    _show_as_weapon(fields, ways)
        if fields.get("maneuver") in get_args(actions.OtherManeuver):
            _plan_maneuver(plan)
        elif targets:
            _plan_attack(plan, fight)
        else:
            plan.errors[""] = "No foe is standing. Add fighters, or tap someone to target them."
    except MantletError as error:
        key = error.key.rpartition(".")[2]
        key = {"amount": "modifier", "label": "modifier_label"}.get(key, key)
        shown = key in fields and key not in ("maneuver", *_TICKED)
        plan.errors[key if shown else ""] = sentence(error, beside_field=True)
    if lead.name == fight.current and turn_is_used_up(fight):
        plan.warnings.insert(0, f"{lead.name} has already acted this turn. Press Next turn.")
    return plan


def _show_as_weapon(fields: dict[str, str], ways: tuple[Way, ...]) -> None:
    """A remembered kind is shown as the way to attack that it stands for, if there is one."""
    if way := next((way for way in ways if way.kind == fields.get("kind")), None):
        del fields["kind"]
        fields.setdefault("weapon", way.name)
    with suppress(MantletError):
        fields["weapon"] = pick_name("attack", fields.get("weapon", ""), (w.name for w in ways))


def _fill_gurps(plan: Plan, fighter: gurps.Fighter, rules: Rules) -> None:
    fields, status = plan.fields, fighter.status
    plan.weapons = attack_names(fighter, rules)
    weapon = usual_weapon(fighter, Attack(), rules)
    put_away = [each for each in fighter.weapons if status.in_hand not in (None, each.item)]
    spoilt = [each.name for each in fighter.weapons if why_unusable(fighter, each)]
    spoilt += (each.name for each in put_away if not each.natural)
    remembered_in_vain = "for" not in fields and fields.get("weapon") in spoilt
    if fields.get("weapon") not in plan.weapons or remembered_in_vain:
        fields["weapon"] = weapon.name if weapon else next(iter(plan.weapons), "")
    held = dict.fromkeys(each.item for each in fighter.weapons if not each.natural)
    unready, shield = unready_items(fighter), ["shield"] if fighter.has_shield else []
    plan.items = list(dict.fromkeys([*unready, *held, *shield]))
    if "maneuver" not in fields:
        mid_attack = plan.attackers[0].actions and status.maneuver in ATTACKING
        needs = {
            status.maneuver: mid_attack,
            "other": why_no_attack(fighter, rules),
            "change-posture": status.fallen,
            "ready": unready,
        }
        fields["maneuver"] = next((name for name, needed in needs.items() if needed), "attack")
    fields.setdefault("posture", "kneeling" if status.posture == "lying" else "standing")


def _plan_maneuver(plan: Plan) -> None:
    maneuver, lead = plan.fields["maneuver"], plan.attackers[0]
    if len(plan.attackers) > 1:
        raise InputError("only an attack can be made as a group. Pick one fighter to act.")
    usual = {
        "whom": next((each.name for each in plan.targets), None),
        "item": next(iter(plan.items), None),
    }
    key = actions.MANEUVER_DETAIL.get(maneuver, "")
    detail = {key: value} if (value := plan.fields.get(key) or usual.get(key)) else {}
    action = {"type": "maneuver", "who": lead.name, "maneuver": maneuver, "end_turn": True} | detail
    names: dict[Any, str] = words.MANEUVER_NAMES
    label = ": ".join([names[maneuver], *detail.values()])
    plan.go = Go("End the turn" if maneuver == "other" else label, action)


def _plan_attack(plan: Plan, fight: Fight) -> None:
    fields, alone = plan.fields, len(plan.attackers) == 1
    keys: dict[str, Any] = {key: fields[key] for key in _ATTACK_KEYS if fields.get(key)}
    if "for" in fields:  # the form is showing, so a box that is not ticked means no
        unticked = dict.fromkeys(_TICKED, False)
        unticked["blockable"] = True
        keys = {
            key: value for key, value in unticked.items() if key in plan.attackers[0].opening
        } | keys
    if not alone:
        keys.pop("weapon", None)
        if not fields.get("damage"):  # each attacks in their own way
            keys.pop("kind", None)
    if fields.get("modifier", "").strip() not in ("", "0", "-", "+"):
        label, to = fields.get("modifier_label") or "GM's call", fields.get("modifier_to", "attack")
        keys["modifiers"] = [
            *plan.attackers[0].opening.get("modifiers", []),
            {"label": label, "amount": fields["modifier"], "to": to},
        ]
    action = {
        "type": "attack",
        "who": [each.name for each in plan.attackers],
        "whom": [each.name for each in plan.targets],
        "attack": keys,
        "maneuver": fields.get("maneuver"),
        "end_turn": True,
    }
    checked = actions.parse_action(action)
    assert isinstance(checked, actions.Attack)
    label = "Roll to hit" if plan.one_on_one else "Roll for all"
    plan.go = Go(label, action)
    try:
        _forecast(plan, plan.go, foreseen(fight, checked))
    except MantletError as error:
        plan.go = None
        apply(fight, checked, RandomDice(0))  # it raises too, unless only the odds are at fault
        plan.go, plan.headline = Go(label, action), f"No odds: {error.problem}"


def _forecast(plan: Plan, go: Go, scenario: Scenario) -> None:
    if isinstance(scenario, OsrScenario):
        routine = odds(scenario)
        plan.why = [Steps([step for step in osr_steps(routine) if not step.aside])]
        plan.warnings = list(map(not_played, routine.unplayed))
        plan.headline, go.figures = _osr_outlook(routine)
        if plan.one_on_one and not any(each.exchange.rolls_to_hit for each in routine.swings):
            go.label = "Roll"
    else:
        result = odds(scenario)
        defenses = defense_steps(result, words.DEFENSE_NAMES.__getitem__)
        plan.why = [Steps(attack_steps(scenario, result)), Steps(defenses)]
        plan.warnings = list(map(not_played, result.unplayed))
        plan.headline, go.figures = _gurps_outlook(scenario, result)
        made, allowed = plan.attackers[0].actions, attacks_allowed(scenario.attacker)
        if made < allowed and allowed > 1:
            plan.headline = f"Attack {made + 1} of {allowed}. {plan.headline}"
    if not plan.one_on_one:
        plan.headline, go.figures = f"First of them: {plan.headline}", []


def _osr_outlook(routine: Odds) -> tuple[str, list[str]]:
    swings = "; ".join(map(_chances, dict.fromkeys(routine.swings)))
    return swings or "The only attack went on a block", [
        f"{percent(routine.p_injury)} to wound",
        f"{number(routine.mean_injury, 1)} hp on average",
        f"{percent(routine.p_down)} to drop",
    ]


def _chances(swing: SwingOdds) -> str:
    exchange = swing.exchange
    lands = f"hits {percent(swing.p_hit)}" if exchange.rolls_to_hit else "needs no roll to hit"
    if swing.p_through < swing.p_hit:
        lands += f", and gets past the shield {percent(swing.p_through)}"
    save = "" if exchange.save is None else f". The save is on {exchange.save_target}"
    return f"{exchange.blow.damage} {lands}{save}"


def _gurps_outlook(scenario: GurpsScenario, result: GurpsOdds) -> tuple[str, list[str]]:
    usual = result.defenses[choose_defense(scenario.defender, result.exchange)]
    figures = [
        f"{percent(usual.p_injury)} to wound",
        f"{number(usual.mean_injury, 1)} injury on average",
    ]
    return f"Skill {result.attack_skill}, for {result.exchange.blow.damage}", figures
