"""GURPS maneuvers that are not attacks, in a saved fight."""

from msgspec.structs import replace

from mantlet.engine.conditions import after_rolls, from_modifier
from mantlet.engine.ledger import Modifier
from mantlet.engine.play import Play
from mantlet.errors import InputError, RuleError, blame
from mantlet.gurps import maneuvers
from mantlet.gurps.attack.declare import why_idle
from mantlet.gurps.model import Fighter
from mantlet.gurps.rules import Rules
from mantlet.gurps.status import ATTACKING
from mantlet.narration.gurps.names import MANEUVER_NAMES
from mantlet.narration.words import named_or_counted, they
from mantlet.table.actions import Act, Attack
from mantlet.table.draft import Draft, F, Summary, is_gurps
from mantlet.table.games.gurps_orders import GurpsOrders
from mantlet.table.turn_order import claim_turn, release_turn

_WHILE_BERSERK = ("ready", "change-posture", "other")  # what it takes to get at a foe
_AT_A_FOE = {"feint": "feint at", "aim": "aim at", "evaluate": "evaluate"}


def maneuver(draft: Draft[F], action: Act) -> Summary:
    """Take a maneuver that is not an attack."""
    if not (isinstance(rules := draft.fight.rules, Rules) and is_gurps(draft)):
        raise InputError("maneuvers are for GURPS. End the turn, or overrule a number.", "maneuver")
    names = draft.everyone_in(action.who, draft.fights_on, draft.is_up)
    if (joined := claim_turn(draft, names)) is None:
        return Summary(f"{they(names, 'faint')} before acting", names)
    steps, refusals = {}, []
    for name in names:
        try:
            steps[name] = _take(draft, name, action, rules)
        except RuleError as refusal:
            refusals.append(refusal)
            draft.tell("reminder", refusal.problem, name)
    if not steps:
        raise refusals[0]
    release_turn(draft, names, joined, action.end_turn)
    acted = list(steps)
    if all(steps.values()):
        return Summary(they(acted, "rise"), acted)
    return Summary(f"{named_or_counted(acted)}: {MANEUVER_NAMES[action.maneuver]}", acted)


def _take(draft: Draft[Fighter], name: str, action: Act, rules: Rules) -> bool:
    """One fighter takes the maneuver. Returns whether it was only a step."""
    before = draft.roster[name].fighter
    foe = _foe(draft, name, action) if action.maneuver in _AT_A_FOE else ""
    is_a_step = action.maneuver == "change-posture" and maneuvers.is_a_step(before, action.posture)
    mid_attack = 0 < draft.roster[name].actions < draft.turns.actions_allowed(before)
    if mid_attack and not is_a_step and action.maneuver != "feint":
        second = f"{name} has attacked this turn, so this is a second maneuver."
        draft.tell("turn", second, name, aside=True)
    if (why := why_idle(before)) and (before.status.out or action.maneuver != "other"):
        raise RuleError(f"{name} {why}, and can do nothing.", "maneuver")
    if before.status.has("berserk") and action.maneuver not in _WHILE_BERSERK:
        raise RuleError(f"{name} is berserk, and makes only All-Out Attacks.", "maneuver")
    if action.maneuver == "feint":
        after = _feint(draft, name, foe, rules)
    else:
        after = _taken(before, action, foe, draft.play)
    me = draft.roster[name]
    draft.update(
        name,
        fighter=after,
        last_target=foe or me.last_target,
        habit=me.habit if _in_use(before) == _in_use(after) else {},
        actions=me.actions if is_a_step else me.actions + 1,
    )
    return is_a_step


def _foe(draft: Draft[Fighter], name: str, action: Act) -> str:
    with blame("whom"):
        if action.whom is None:
            raise InputError(f"say whom to {_AT_A_FOE[action.maneuver]}.")
        if (foe := draft.find(action.whom).name) == name:
            raise InputError(f"a fighter cannot {_AT_A_FOE[action.maneuver]} themselves.")
        return foe


def _in_use(fighter: Fighter) -> str | None:
    return weapon.item if (weapon := fighter.weapon_in_use) else None


def _taken(fighter: Fighter, action: Act, foe: str, play: Play) -> Fighter:
    match action.maneuver:
        case "aim" | "evaluate":
            return maneuvers.study(fighter, action.maneuver, foe, play)
        case "ready":
            with blame("item"):
                return maneuvers.ready(fighter, action.item, play)
        case "change-posture":
            with blame("posture"):
                if action.posture is None:
                    raise InputError("say which posture to take.")
                return maneuvers.change_posture(fighter, action.posture, play)
    return fighter.but(maneuver=action.maneuver, increased=action.increased)


def _feint(draft: Draft[Fighter], name: str, foe: str, rules: Rules) -> Fighter:
    """The fighter after a Feint, which takes the place of any earlier one."""
    me, them = draft.roster[name], draft.roster[foe]
    draft.play.about = f"{name} feints at {foe}"
    _, attack = GurpsOrders(Attack(name, foe, maneuver="attack"), [me], rules).declare(me, them)
    mid_attack = me.fighter.status.maneuver in ATTACKING and me.actions_this_turn
    fighter = me.fighter if mid_attack else me.fighter.but(maneuver="feint")
    penalty = maneuvers.feint(fighter, them.fighter, attack, rules, draft.play)
    kept = [e for e in after_rolls(fighter.status.conditions, ["attack"]) if e.against is None]
    if penalty:
        last = me is draft.current and me.actions + 1 >= draft.turns.actions_allowed(fighter)
        won = from_modifier(Modifier("Feint", -penalty, "defense"), turns=1)
        kept.append(replace(won, ticks="turn-ends", against=foe, late=last))
    return fighter.but(conditions=tuple(kept))
