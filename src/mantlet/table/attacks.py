"""Attacks in a saved fight: who strikes whom, and what the fight adds to each blow."""

from collections.abc import Iterator
from itertools import groupby, islice

from mantlet.engine.conditions import after_rolls
from mantlet.errors import InputError, RuleError, blame
from mantlet.narration.told import SharedRolls
from mantlet.narration.words import listed, plural, they
from mantlet.table.acting import after_harm, at_the_same_moment, check_able, count_action
from mantlet.table.actions import Attack
from mantlet.table.draft import Draft, F, Summary
from mantlet.table.games.protocol import Orders
from mantlet.table.ranks import guards_against, take_posts
from mantlet.table.state import MAX_FIGHTERS, ONE_OFFS
from mantlet.table.turn_order import claim_turn, release_turn

_FIGURES = {
    "shield_damage": "shield damage", "weapon_damage": "weapon damage",
    "guard_injury": "injury to a guard", "guard_shield_damage": "damage to a guard's shield",
}  # fmt: skip
Blows = Iterator[tuple[str, str]]  # the attacker and target of each blow, once it is struck


def attack(draft: Draft[F], action: Attack) -> Summary:
    """Make an attack, alone or as a group."""
    attackers, targets = parties(draft, action)
    if len(attackers) * action.times > MAX_FIGHTERS:
        raise InputError(f"one action makes up to {MAX_FIGHTERS} attacks.", "times")
    if (joined := claim_turn(draft, attackers)) is None:
        verb = "flee" if draft.roster[attackers[0]].fighter.status.fleeing else "faint"
        return Summary(f"{they(attackers, verb)} before attacking", attackers)
    orders = orders_for(draft, action, attackers, targets)
    draft.play.declared = orders.choices_made
    if len(attackers) > 1:
        blows = _group_attack(draft, orders, attackers, targets, action.times)
    else:
        targets = _with_those_caught(draft, orders, action, attackers[0], targets)
        blows = _lone_attack(draft, orders, attackers[0], targets, action.times)
    pairs = []
    for pair in islice(blows, draft.blows.limit):
        pairs.append(pair)
        draft.blows.finished += 1
    if draft.blows.cut_short:
        draft.tell("turn", f"The attack is stopped after {plural(len(pairs), 'blow')}.")
        attackers = list(dict.fromkeys(name for name, _ in pairs))
    release_turn(draft, attackers, joined, action.end_turn)
    return _summary(draft, attackers, [target for _, target in pairs] or targets)


def _summary(draft: Draft[F], attackers: list[str], targets: list[str]) -> Summary:
    struck = list(dict.fromkeys(targets))
    whom = listed(struck) if len(struck) < 4 else f"{len(struck)} targets"
    costs = [
        f"{amount} {_FIGURES.get(key, key)}" for key, amount in draft.figures.items() if amount
    ]
    text = f"{they(attackers, 'attack')} {whom}: {', '.join(costs) or 'no harm'}"
    return Summary(text, [*attackers, *struck, *draft.stepped_in])


def parties(draft: Draft[F], action: Attack) -> tuple[list[str], list[str]]:
    """The attackers, and the targets. A target may be named twice, to take two of the attacks."""
    attackers = draft.everyone_in(action.who, draft.fights_on, draft.is_up)
    with blame("whom"):
        targets = draft.group(
            action.whom, draft.is_able, draft.stands_ground, draft.is_up, draft.fights_on
        )
        if set(attackers) & set(targets):
            raise InputError("a fighter cannot attack themselves. Pick another target.")
    return attackers, targets


def orders_for(
    draft: Draft[F], action: Attack, attackers: list[str], targets: list[str]
) -> Orders[F]:
    """The action in its game's terms."""
    spreads = len(attackers) == 1 and len(set(targets)) > 1
    return draft.game.orders(action, [draft.roster[name] for name in attackers], spreads)


def _with_those_caught(
    draft: Draft[F], orders: Orders[F], action: Attack, name: str, targets: list[str]
) -> list[str]:
    """The targets, with the helpless of their side too if the attack fills an area."""
    caught = draft.group(action.whom, draft.stands_ground, draft.is_up, draft.fights_on)
    if caught == targets or name in caught:
        return targets
    return caught if orders.spread(draft.roster[name], draft.roster[targets[0]]).area else targets


def _lone_attack(
    draft: Draft[F], orders: Orders[F], name: str, targets: list[str], times: int
) -> Blows:
    check_able(draft, name, "attacks")
    for repeat in range(times):
        if repeat and not any(draft.is_up(draft.roster[target]) for target in targets):
            break
        if len(targets) == 1:
            yield _strike(draft, orders, name, targets[0], insist=not repeat)
        else:
            yield from _spread(draft, orders, name, targets)


def _spread(draft: Draft[F], orders: Orders[F], name: str, targets: list[str]) -> Blows:
    """One fighter against several: an area catches them all, and attacks pair off with them."""
    attacker = draft.roster[name]
    spread = orders.spread(attacker, draft.roster[targets[0]])
    if spread.area:
        rolled: SharedRolls = {}
        for target in dict.fromkeys(targets):
            draft.roster[name] = attacker  # it is all one action
            with draft.play.sharing(rolled):
                struck = _strike(draft, orders, name, target)
            yield struck
    elif len(targets) <= spread.blows:
        pairs = [(index, targets[index % len(targets)]) for index in range(spread.blows)]
        for target, blows in groupby(pairs, key=lambda pair: pair[1]):
            # It is all one action, so a modifier for one roll serves each part of it.
            before = attacker.fighter.status
            unspent = draft.roster[name].fighter.but(conditions=before.conditions, used=before.used)
            draft.update(name, fighter=unspent, poised=attacker.poised, actions=attacker.actions)
            yield _strike(draft, orders, name, target, [index for index, _ in blows])
    elif len(targets) <= spread.attacks:
        for index in range(spread.attacks):
            yield _strike(draft, orders, name, targets[index % len(targets)])
    else:
        most = plural(max(spread.blows, spread.attacks), "attack")
        raise RuleError(
            f"{name} has {most} for {len(targets)} targets. "
            "Only an area attack, such as a breath, catches more.",
            "whom",
        )


def _group_attack(
    draft: Draft[F], orders: Orders[F], names: list[str], targets: list[str], times: int
) -> Blows:
    """Each makes all of their attacks, at their own target while that one stands."""
    refusals = []
    meant = {name for name in targets if not draft.is_able(draft.roster[name])}
    for index, name in enumerate(names):
        if not _still_standing(draft, names, targets, meant):
            idle = names[index:]
            draft.tell("turn", f"No target is left standing for {listed(idle)}.", *idle)
            break
        try:
            check_able(draft, name, "attacks")
            attacks = orders.spread(draft.roster[name], draft.roster[targets[0]]).attacks
            for _ in range(max(times, attacks)):
                if not (standing := _still_standing(draft, names, targets, meant)):
                    break
                own = targets[index % len(targets)]
                target = own if own in standing else standing[index % len(standing)]
                yield _strike(draft, orders, name, target)
        except RuleError as refusal:
            refusals.append(refusal)
            draft.tell("reminder", refusal.problem, name)
            count_action(draft, name)
    if len(refusals) == len(names) and not draft.blows.finished:
        raise refusals[0]


def _still_standing(
    draft: Draft[F], attackers: list[str], targets: list[str], meant: set[str]
) -> list[str]:
    """The targets who are still able; failing them their allies, and failing those any foe.

    Those who were `meant` though they were not able are struck until they fall.
    """
    up = (each for name in dict.fromkeys(targets) if draft.is_up(each := draft.roster[name]))
    named = [each.name for each in up if draft.is_able(each) or each.name in meant]
    friendly = {draft.roster[name].side for name in attackers}
    aimed_at = {draft.roster[name].side for name in targets}
    foes = [e for e in draft.roster.values() if e.side not in friendly and draft.is_able(e)]
    return named or [e.name for e in foes if e.side in aimed_at] or [e.name for e in foes]


def _strike(
    draft: Draft[F],
    orders: Orders[F],
    name: str,
    target: str,
    only: list[int] | None = None,
    insist: bool = False,
) -> tuple[str, str]:
    """One blow, with all of its bookkeeping."""
    attacker = draft.roster[name]
    with at_the_same_moment(draft, name, [target]):
        defender = draft.roster[target]
        draft.play.about = f"{name} attacks {target}"
        guards = guards_against(draft, name, target)
        done = orders.strike(attacker, defender, draft.play, only, insist, guards)
        engaged = (*defender.engaged_by, name) if done.melee else defender.engaged_by
        draft.update(target, fighter=done.defender, engaged_by=tuple(dict.fromkeys(engaged)))
        after_harm(draft, defender)
        for guard in done.guards:
            before = draft.roster[guard.name]
            if guard != before.fighter:
                draft.stepped_in[guard.name] = None
            draft.put(guard)
            after_harm(draft, before)
    take_posts(draft)
    for key, amount in done.figures.items():
        draft.figures[key] = draft.figures.get(key, 0) + amount
    # One who was poised has been struck since, so all that the blow changes in them is its uses.
    since = attacker.fighter.but(used=done.attacker.status.used)
    draft.update(
        name,
        fighter=since if attacker.poised else done.attacker,
        habit=attacker.habit if done.habit is None else done.habit,
        opening={key: value for key, value in attacker.opening.items() if key not in ONE_OFFS},
        last_target=target,
        last_shot=None if done.range is None else (defender.id, done.range),
    )
    count_action(draft, name)
    draft.change_conditions(name, lambda had: after_rolls(had, done.rolled - {"defense"}, target))
    draft.change_conditions(target, lambda had: after_rolls(had, done.rolled & {"defense"}))
    if done.stepped_in:
        draft.change_conditions(done.stepped_in, lambda had: after_rolls(had, ["defense"]))
    return name, target
