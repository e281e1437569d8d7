"""The turn that a player is about to take. It has only those parts of a plan that are theirs."""

from urllib.parse import urlencode

from msgspec import Struct

from mantlet.engine.powers import Power
from mantlet.engine.steps import Step
from mantlet.errors import MantletError
from mantlet.narration.words import named_or_counted
from mantlet.readers.checking import check
from mantlet.readers.keys import RawKeys
from mantlet.render.document import Steps
from mantlet.scenario import AnyFighter
from mantlet.table.actions import MANEUVER_DETAIL, Use
from mantlet.table.powers import keys_of, planned
from mantlet.table.seats.rights import ATTACK_KEYS, POWER_KEYS
from mantlet.table.seats.sight import Sight
from mantlet.table.standings import Standing, standings, turn_is_used_up
from mantlet.table.state import Combatant, Fight
from mantlet.web.forms.effects import labels_text
from mantlet.web.messages import Query
from mantlet.web.pages.plan import plan_from, turn_of
from mantlet.web.plans import aiming
from mantlet.web.plans.model import Go, Plan, Using
from mantlet.web.plans.power import PREFIX, power_figures, under_way
from mantlet.web.routing import sentence

_BLOW_FIELDS = ("for", "target", "maneuver", *MANEUVER_DETAIL.values(), *ATTACK_KEYS)


class OwnTurn(Struct, kw_only=True):
    """`fields` holds each control's value. `targets` has labels by value, and `on` those picked.

    A plan made at another `moment` is stale.
    """

    who: str
    moment: str
    begun: str = ""  # the power that they are concentrating on
    fields: dict[str, str] = {}
    targets: dict[str, str] = {}
    on: list[str] = []
    weapons: dict[str, str] = {}
    maneuvers: dict[str, str] = {}
    items: list[str] = []
    options: list[str] = []
    levels: int = 1
    asks: list[str] = []
    or_ends: str = ""
    steps: list[Step] = []
    warnings: list[str] = []
    problems: list[str] = []
    go: Go | None = None


def own_turn(who: str, sight: Sight, query: Query) -> OwnTurn:
    """The plan that the address holds for the fighter whose turn it is."""
    fight = sight.fight
    turn = OwnTurn(who=who, moment=turn_of(fight))
    if turn_is_used_up(fight):
        return turn
    me = next(each for each in fight.combatants if each.name == who)
    turn.begun = under_way(me).partition(":")[2]
    if query.get("turn") != turn.moment:
        query = Query(urlencode({"power": turn.begun}))
    power = next((each for each in me.fighter.powers if each.name == query.get("power")), None)
    # `of` is the power that the other fields were shown for. They go when another is picked.
    sent = query if query.get("of", "") == (power.name if power else "") else Query()
    if power:
        _plan_power(turn, sight, me, power, sent)
    else:
        _plan_blow(turn, sight, me, sent)
    return turn


def _plan_blow(turn: OwnTurn, sight: Sight, me: Combatant[AnyFighter], sent: Query) -> None:
    fields = {name: sent[name] for name in _BLOW_FIELDS if name in sent}
    if turn.begun:
        fields["for"] = me.name  # or else the plan would be the power that they are giving up
    plan = plan_from(sight.fight, Query(urlencode(fields)), ATTACK_KEYS)
    assert plan, "it is someone's turn"
    turn.fields = {name: plan.fields[name] for name in _BLOW_FIELDS if name in plan.fields}
    foes = (e for group in plan.in_reach.values() for e in group if e.side != me.side and not e.out)
    turn.targets, turn.on = {each.name: each.name for each in foes}, plan.struck
    turn.weapons, turn.maneuvers, turn.items = plan.weapons, plan.maneuvers, plan.items
    turn.options = [each for each in plan.options if each in ATTACK_KEYS]
    turn.steps = sight.steps(s for e in plan.why if isinstance(e, Steps) for s in e.steps)
    turn.problems = list(plan.errors.values())
    if go := plan.go:
        figures = go.figures if sight.gives_odds_against(plan.struck) else []
        turn.go = Go(go.label, go.action, figures)


def _plan_power(
    turn: OwnTurn, sight: Sight, me: Combatant[AnyFighter], power: Power, sent: Query
) -> None:
    action: RawKeys = {"who": f"#{me.id}", "power": power.name, "end_turn": True}
    values = {k: sent[PREFIX + k] for k in (*POWER_KEYS, *power.unknown) if sent.get(PREFIX + k)}
    turn.fields = {"power": power.name} | {PREFIX + key: value for key, value in values.items()}
    is_begun = not sent and turn.begun == power.name
    picked = me.casting["whom"] if is_begun else sent.getlist("on")
    if "several" in sent or (is_begun and len(picked) > 1):
        turn.fields["several"] = "true"
    keys, everyone = keys_of(sight.fight, check(action, Use)), standings(sight.fight)
    turn.levels, turn.asks = power.levels, list(power.unknown)
    turn.or_ends = labels_text(keys.get("or_ends", []))
    if power.has_targets:
        _aim(turn, sight.fight, everyone, me, keys, picked)
    action |= {"whom": turn.on, "values": values}
    try:
        foreseen = planned(sight.fight, check(action, Use))
    except MantletError as error:
        turn.problems = [sentence(error)]
        return
    struck = [each.name for each in foreseen.odds.targets]
    figures = power_figures(foreseen.odds) if sight.gives_odds_against(struck) else []
    on = f" on {named_or_counted(struck) or 'nobody'}" if power.has_targets else ""
    verb = "Go on with" if turn.begun == power.name else "Use"
    turn.steps = sight.steps(foreseen.steps)
    turn.warnings = [*aiming.warnings(me.side, [e for e in everyone if e.name in struck], keys)]
    turn.go = Go(f"{verb} {power.name}{on}", {"type": "use"} | action, figures)


def _aim(
    turn: OwnTurn,
    fight: Fight,
    everyone: list[Standing],
    me: Combatant[AnyFighter],
    keys: RawKeys,
    picked: list[str],
) -> None:
    using = Using(turn.fields["power"], is_made_up=False, is_own=True)
    able = {each.id for each in everyone if each.is_able and each.side != me.side}
    foes = [each for each in fight.combatants if each.id in able]
    aiming.aim(Plan([me], foes, turn.fields), using, fight, everyone, picked, keys)
    names = {f"#{each.id}": each.name for each in everyone}  # the GM's labels have HP in them
    turn.targets = {value: names.get(value, label) for value, label in using.targets.items()}
    turn.on = using.on
