"""Attacks in a saved fight: who strikes whom, and what the fight adds to each blow."""

from collections.abc import Iterator
from itertools import groupby, islice

from msgspec.structs import replace

from mantlet.errors import InputError, RuleError, blame
from mantlet.narration.told import SharedRolls
from mantlet.narration.words import listed, plural, they
from mantlet.readers.checking import plain_keys, slug
from mantlet.table.actions import Attack
from mantlet.table.draft import Draft, F, Summary
from mantlet.table.games.protocol import Declared, Resolved
from mantlet.table.state import MAX_FIGHTERS, Combatant, Lasting
from mantlet.table.turn_order import claim_turn, release_turn

Blows = Iterator[tuple[str, str]]  # the attacker and target of each blow, once it is struck
_ONE_OFFS = ("aimed", "evaluated", "critical")  # in a scenario's `[attack]`, for one blow only


def attack(draft: Draft[F], action: Attack) -> Summary:
    """Make an attack, alone or as a group."""
    attackers, targets = parties(draft, action)
    if len(attackers) * action.times > MAX_FIGHTERS:
        raise InputError(f"one action makes up to {MAX_FIGHTERS} attacks.", "times")
    if (joined := claim_turn(draft, attackers)) is None:
        verb = "flee" if draft.roster[attackers[0]].routed else "faint"
        return Summary(f"{they(attackers, verb)} before attacking", attackers)
    given = {"defense": action.defense, "on-failure": plain_keys(action.attack).get("on_failure")}
    draft.play.declared = [name for name, answer in given.items() if answer]
    if len(attackers) > 1:
        blows = _group_attack(draft, action, attackers, targets)
    else:
        blows = _lone_attack(draft, action, attackers[0], targets)
    pairs = []
    for pair in islice(blows, draft.blows.limit):
        pairs.append(pair)
        draft.blows.finished += 1
    if draft.blows.cut_short:
        draft.tell("turn", f"The attack is stopped after {plural(len(pairs), 'blow')}.")
        attackers = list(dict.fromkeys(name for name, _ in pairs))
    release_turn(draft, attackers, joined, action.end_turn)
    return _summary(attackers, [target for _, target in pairs] or targets, draft.figures)


def _summary(attackers: list[str], targets: list[str], figures: dict[str, int]) -> Summary:
    struck = list(dict.fromkeys(targets))
    whom = listed(struck) if len(struck) < 4 else f"{len(struck)} targets"
    costs = [f"{amount} {key.replace('_', ' ')}" for key, amount in figures.items() if amount]
    text = f"{they(attackers, 'attack')} {whom}: {', '.join(costs) or 'no harm'}"
    return Summary(text, [*attackers, *struck])


def parties(draft: Draft[F], action: Attack) -> tuple[list[str], list[str]]:
    """The attackers, and the targets. A target may be named twice, to take two of the attacks."""
    with blame("who"):
        attackers = list(dict.fromkeys(draft.group(action.who, draft.fights_on, draft.is_up)))
    with blame("whom"):
        targets = draft.group(action.whom, draft.stands_ground, draft.is_up, draft.fights_on)
        if set(attackers) & set(targets):
            raise InputError("a fighter cannot attack themselves. Pick another target.")
    return attackers, targets


def declared(
    action: Attack, attacker: Combatant[F], defender: Combatant[F], in_group: bool = False
) -> Declared:
    """The attack with all that the fight adds to it. In a group, each keeps to their habit."""
    mine, theirs = _bearing(attacker, defender)
    engaged = list(dict.fromkeys([*defender.engaged_by, attacker.name]))
    keys = plain_keys(action.attack)
    if in_group and not {"weapon", "kind"} & set(keys):
        keys = attacker.habit | keys
    return Declared(
        keys,
        attacker.opening,
        tuple(each.modifier for each in mine + theirs),
        action.maneuver,
        action.defense,
        insist=not in_group,
        nth=engaged.index(attacker.name) + 1,
        made=0 if attacker.done else attacker.actions,
        usual_maneuver=slug(attacker.keys.get("maneuver", "attack")),
    )


def _lone_attack(draft: Draft[F], action: Attack, name: str, targets: list[str]) -> Blows:
    _check_able(draft, name)
    for repeat in range(action.times):
        if repeat and not any(draft.is_up(draft.roster[target]) for target in targets):
            break
        if len(targets) == 1:
            _strike(draft, action, name, targets[0], insist=not repeat)
            _count_action(draft, name)
            yield name, targets[0]
        else:
            yield from _spread(draft, action, name, targets)


def _spread(draft: Draft[F], action: Attack, name: str, targets: list[str]) -> Blows:
    """One fighter against several: an area catches them all, and attacks pair off with them."""
    attacker = draft.roster[name]
    plan = declared(action, attacker, draft.roster[targets[0]])
    reach = draft.game.reach(attacker.striker, plan)
    actions = _actions_left(draft, action, name, targets[0])
    if reach.area:
        rolled: SharedRolls = {}
        for target in dict.fromkeys(targets):
            draft.roster[name] = attacker
            with draft.play.sharing(rolled):
                _strike(draft, action, name, target, insist=False)
            _count_action(draft, name)
            yield name, target
    elif len(targets) <= reach.blows:
        pairs = [(index, targets[index % len(targets)]) for index in range(reach.blows)]
        for target, blows in groupby(pairs, key=lambda pair: pair[1]):
            draft.update(name, modifiers=attacker.modifiers, actions=attacker.actions)
            _strike(draft, action, name, target, only=tuple(index for index, _ in blows))
            _count_action(draft, name)
            yield name, target
    elif len(targets) <= actions:
        for index in range(actions):
            _strike(draft, action, name, target := targets[index % len(targets)], insist=False)
            _count_action(draft, name)
            yield name, target
    else:
        raise RuleError(
            f"{name} has {plural(max(reach.blows, actions), 'attack')} for {len(targets)} targets. "
            "Only breath or magic catches more.",
            "whom",
        )


def _group_attack(draft: Draft[F], action: Attack, names: list[str], targets: list[str]) -> Blows:
    """Each makes all of their attacks."""
    refusals = []
    for index, name in enumerate(names):
        if not _still_standing(draft, names, targets):
            idle = names[index:]
            draft.tell("turn", f"No target is left standing for {listed(idle)}.", *idle)
            break
        try:
            _check_able(draft, name)
            for _ in range(
                max(action.times, _actions_left(draft, action, name, targets[0], in_group=True))
            ):
                if not (standing := _still_standing(draft, names, targets)):
                    break
                target = standing[index % len(standing)]
                _strike(draft, action, name, target, in_group=True)
                _count_action(draft, name)
                yield name, target
        except RuleError as refusal:
            refusals.append(refusal)
            draft.tell("reminder", refusal.problem, name)
            _count_action(draft, name)
    if len(refusals) == len(names) and not draft.blows.finished:
        raise refusals[0]


def _still_standing(draft: Draft[F], attackers: list[str], targets: list[str]) -> list[str]:
    """The targets who are still up; failing them their allies, and failing those any foe."""
    named = [name for name in dict.fromkeys(targets) if draft.is_up(draft.roster[name])]
    friendly = {draft.roster[name].side for name in attackers}
    aimed_at = {draft.roster[name].side for name in targets}
    foes = [e for e in draft.roster.values() if e.side not in friendly and draft.stands_ground(e)]
    return named or [e.name for e in foes if e.side in aimed_at] or [e.name for e in foes]


def _check_able(draft: Draft[F], name: str) -> None:
    combatant = draft.roster[name]
    if combatant.routed and draft.is_up(combatant):
        raise RuleError(f"{name} has fled, and attacks no more until rallied (fleeing = no).")
    if draft.turns.is_surprised(combatant.fighter):
        raise RuleError(f"{name} is surprised, and loses this round.")


def _actions_left(
    draft: Draft[F], action: Attack, name: str, target: str, in_group: bool = False
) -> int:
    """How many more attacks the maneuver gives this turn. Out of turn there is always one."""
    attacker = draft.roster[name]
    plan = declared(action, attacker, draft.roster[target], in_group)
    return max(1, draft.game.reach(attacker.striker, plan).attacks - plan.made)


def _count_action(draft: Draft[F], name: str) -> None:
    draft.update(name, actions=draft.roster[name].actions + 1, last_gasp=False)


def _bearing(attacker: Combatant[F], defender: Combatant[F]) -> tuple[list[Lasting], list[Lasting]]:
    """Each one's modifiers that bear on this attack."""
    mine = (each for each in attacker.modifiers if not each.guards)
    return (
        [each for each in mine if each.against in (None, defender.name)],
        [each for each in defender.modifiers if each.guards],
    )


def _strike(
    draft: Draft[F],
    action: Attack,
    name: str,
    target: str,
    *,
    insist: bool = True,
    in_group: bool = False,
    only: tuple[int, ...] | None = None,
) -> None:
    attacker, at_once = draft.roster[name], _strikes_back_at_once(draft, name, target)
    defender = draft.roster[target]
    plan = declared(action, attacker, defender, in_group)
    plan = replace(plan, insist=plan.insist and insist, only=only)
    draft.play.about = f"{name} attacks {target}"
    done = draft.game.strike(attacker.striker, defender.fighter, plan, draft.play)
    for key, amount in done.figures.items():
        draft.figures[key] = draft.figures.get(key, 0) + amount

    mine, theirs = _bearing(attacker, defender)
    if attacker.striker is attacker.fighter:
        draft.put(done.attacker)
    habit = attacker.habit if done.habit is None else done.habit
    opening = {key: value for key, value in attacker.opening.items() if key not in _ONE_OFFS}
    modifiers = _unspent(attacker, mine, done)
    draft.update(name, modifiers=modifiers, habit=habit, opening=opening, last_target=target)
    engaged = (*defender.engaged_by, name) if done.melee else defender.engaged_by
    draft.update(
        target,
        fighter=done.defender,
        modifiers=_unspent(defender, theirs, done),
        engaged_by=tuple(dict.fromkeys(engaged)),
    )
    if target != draft.fight.current and done.defender != defender.fighter:
        draft.update(target, opened=False)  # a turn that was opened and put off has new rolls due
    if at_once and draft.is_up(defender) and draft.turns.is_out(done.defender):
        text = f"{target} still strikes this round, since the blows are simultaneous."
        draft.tell("turn", text, target)
        draft.update(target, last_gasp=True)


def _strikes_back_at_once(draft: Draft[F], name: str, target: str) -> bool:
    """Whether the target's turn comes at this same moment. If so, it is taken as they stand now."""
    defender = draft.roster[target]
    if not draft.strikes_with(defender, draft.moment(draft.roster[name])):
        return False
    if defender.poised is None:
        closed = draft.turns.close(defender.fighter, draft.play)
        draft.update(target, poised=defender.fighter, fighter=closed)
    return True


def _unspent(owner: Combatant[F], bearing: list[Lasting], done: Resolved[F]) -> tuple[Lasting, ...]:
    spent = [each for each in bearing if each.turns is None and each.modifier.to in done.rolled]
    kept = (each for each in owner.modifiers if each not in spent)
    return tuple(replace(e, used=True) if e.against and e in bearing else e for e in kept)
