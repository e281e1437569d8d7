"""GURPS maneuvers that are not attacks, in a saved fight."""

from msgspec.structs import replace

from mantlet.engine.ledger import Modifier
from mantlet.errors import InputError, blame
from mantlet.narration.gurps.names import MANEUVER_NAMES
from mantlet.table.actions import Act, Attack
from mantlet.table.attacks import declared
from mantlet.table.draft import Draft, F, Summary
from mantlet.table.state import Combatant, Lasting
from mantlet.table.turn_order import claim_turn, release_turn

_AT_A_FOE = {"feint": "feint at", "aim": "aim at", "evaluate": "evaluate"}


def maneuver(draft: Draft[F], action: Act) -> Summary:
    """Take a maneuver that is not an attack."""
    with blame("who"):
        name = draft.find(action.who).name
    if (joined := claim_turn(draft, [name])) is None:
        return Summary(f"{name} faints before acting", [name])
    before = draft.roster[name].fighter
    if action.maneuver in _AT_A_FOE:
        action = replace(action, whom=_foe(draft, name, action))
    is_a_step = draft.game.is_a_step(before, action)
    mid_attack = 0 < draft.roster[name].actions < draft.turns.actions_allowed(before)
    if mid_attack and not is_a_step and action.maneuver != "feint":
        second = f"{name} has attacked this turn, so this is a second maneuver."
        draft.tell("turn", second, name, aside=True)
    draft.put(after := draft.game.maneuver(before, action, draft.play))
    if action.maneuver == "feint" and action.whom:
        _feint(draft, draft.roster[name], draft.roster[action.whom])
    if action.maneuver in _AT_A_FOE:
        draft.update(name, last_target=action.whom)
    draft.forget_habit_if_rearmed(before, after)
    draft.update(name, actions=draft.roster[name].actions + (not is_a_step))
    release_turn(draft, [name], joined, action.end_turn)
    text = f"{name} rises" if is_a_step else f"{name}: {MANEUVER_NAMES[action.maneuver]}"
    return Summary(text, [name])


def _foe(draft: Draft[F], name: str, action: Act) -> str:
    with blame("whom"):
        if action.whom is None:
            raise InputError(f"say whom to {_AT_A_FOE[action.maneuver]}.")
        if (foe := draft.find(action.whom).name) == name:
            raise InputError(f"a fighter cannot {_AT_A_FOE[action.maneuver]} themselves.")
        return foe


def _feint(draft: Draft[F], me: Combatant[F], foe: Combatant[F]) -> None:
    name = me.name
    draft.play.about = f"{name} feints at {foe.name}"
    plan = declared(Attack(name, foe.name), me, foe)
    fighter, penalty = draft.game.feint(me.fighter, foe.fighter, plan, draft.play)
    kept = [
        each
        for each in me.modifiers
        if each.against is None and (each.turns or each.modifier.to != "attack")
    ]
    if penalty:
        ends_the_turn = me is draft.current and me.actions + 1 >= draft.turns.actions_allowed(
            fighter
        )
        kept.append(Lasting(Modifier("Feint", -penalty, "defense"), 1, foe.name, ends_the_turn))
    draft.update(name, fighter=fighter, modifiers=tuple(kept))
