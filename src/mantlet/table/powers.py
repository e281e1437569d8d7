"""Powers in a saved fight: which one is meant, on whom, and what the table keeps of a use."""

from msgspec import Struct, to_builtins
from msgspec.structs import replace

from mantlet.engine.ledger import Ledger, Line
from mantlet.engine.powers import Power, PowerOdds, PowerUse, check_usable, power_odds, use_power
from mantlet.engine.remarks import Remark
from mantlet.engine.steps import Step, told
from mantlet.errors import InputError, blame, pick_name
from mantlet.narration.words import listed, named_or_counted
from mantlet.readers.checking import check, check_as, plain_keys, slug
from mantlet.readers.keys import PowerKeys, RawKeys
from mantlet.readers.keys.effects import Powers
from mantlet.readers.overrides import with_overrides
from mantlet.readers.powers import as_table
from mantlet.table.acting import after_harm, at_the_same_moment, check_able, count_action
from mantlet.table.actions import Use
from mantlet.table.conditions import after_gaining
from mantlet.table.draft import Draft, Drafting, F, Summary
from mantlet.table.edits import rebuild
from mantlet.table.state import Combatant, Fight
from mantlet.table.turn_order import claim_turn, release_turn

_CARRIED_ON = ("power", "whom", "values", "modifiers", "new")


class Plan(Struct, frozen=True):
    """A use that has yet to be made. `line` is the power's figures, and `steps` its rolls."""

    who: str
    line: str
    steps: tuple[Step, ...]
    odds: PowerOdds


def use(draft: Draft[F], action: Use) -> Summary:
    """Use a power, or give it one more turn of concentration."""
    with blame("who"):
        name = draft.find(action.who).name
    if (joined := claim_turn(draft, [name])) is None:
        return Summary(f"{name} is stopped before acting", [name])
    check_able(draft, name, "acts")
    action, power, targets, lines = _settled(draft, draft.roster[name], action)
    if action.keep:
        _keep(draft, name, _table_of(draft, draft.roster[name], action))
    foes = [each for each in targets if draft.roster[each].side != draft.roster[name].side]
    with at_the_same_moment(draft, name, foes):
        done = _play(draft, name, power, targets, lines)
    action = replace(action, whom=[f"#{draft.roster[each].id}" for each in targets])
    carried = {key: to_builtins(getattr(action, key)) for key in _CARRIED_ON}
    draft.update(name, casting={} if done.attempted else carried)
    count_action(draft, name)
    if condition := power.effect.condition:
        for each in done.affected:
            after_gaining(draft, each, condition)
    release_turn(draft, [name], joined, action.end_turn)
    return Summary(_summary(name, power, targets, done), [*dict.fromkeys([name, *targets])])


def _play(draft: Draft[F], name: str, power: Power, targets: list[str], lines: Ledger) -> PowerUse:
    before = {each: draft.roster[each] for each in (name, *targets)}
    fighters = {each: combatant.fighter for each, combatant in before.items()}
    draft.play.about = f"{name} uses {power.name}"
    done = use_power(draft.game.powers, fighters, name, power, targets, lines, draft.play)
    for each, fighter in fighters.items():
        draft.put(fighter)
        if each != name:
            after_harm(draft, before[each])
    if power.effect.damage:
        losses = (before[each].fighter.hp_left - fighters[each].hp_left for each in targets)
        draft.figures["injury"] = sum(max(0, loss) for loss in losses)
    return done


def _summary(name: str, power: Power, targets: list[str], done: PowerUse) -> str:
    if not done.attempted:
        return f"{name} concentrates on {power.name}"
    used = f"{name} uses {power.name}" + (f" on {named_or_counted(targets)}" if targets else "")
    if not done.worked:
        return f"{used}: it fails"
    if len(done.affected) == len(targets):
        return used
    in_full = " in full" if power.effect.saved == "half" else ""
    return f"{used}: it takes{in_full} on {named_or_counted(done.affected) or 'nobody'}"


def _settled(
    draft: Draft[F], user: Combatant[F], action: Use
) -> tuple[Use, Power, list[str], Ledger]:
    """The action in full, its power, targets and modifiers. Raises if it cannot be used."""
    action = _continuing(draft, user, action)
    if action.new or action.values:
        with blame("values"):
            power = draft.game.build_power(check(_table_of(draft, user, action), PowerKeys))
    else:
        power = _own(user, action.power)
    rules, targets = draft.game.powers, _targets(draft, power, action)
    typed = (Line("gm", each.amount, each.label) for each in action.modifiers)
    lines = (*rules.lines_for(user.striker, power, targets), *typed)
    check_usable(rules, user.striker, power, lines)
    if not action.whom and (power.effect.save or not power.effect.is_blank):
        raise InputError(f"say whom {power.name} is for.", "whom")
    return replace(action, power=power.name), power, targets, lines


def _continuing(draft: Draft[F], user: Combatant[F], action: Use) -> Use:
    """The action on top of the one that the user is concentrating on, if it is the same power."""
    begun, wanted = user.casting, action.power.casefold()
    if not (
        begun and draft.game.is_concentrating(user.fighter) and wanted in begun["power"].casefold()
    ):
        return action
    if any(
        each.name.casefold() == wanted != begun["power"].casefold() for each in user.fighter.powers
    ):
        return action
    earlier = check({"who": action.who} | begun, Use)
    present = {f"#{each.id}" for each in draft.roster.values()}
    return replace(
        action,
        power=earlier.power,
        whom=action.whom or [each for each in earlier.whom if each in present],
        values=earlier.values | action.values,
        modifiers=action.modifiers or earlier.modifiers,
        new=earlier.new,
    )


def _own(user: Combatant[F], given: str) -> Power:
    powers: dict[str, Power] = {each.name: each for each in user.fighter.powers}
    try:
        return powers[pick_name(f"power of {user.name}", given, powers)]
    except InputError as error:
        raise InputError(Remark(error.problem, "With `new`, one is made up."), "power") from None


def _listed(draft: Draft[F], user: Combatant[F]) -> list[PowerKeys]:
    """The keys that the user's powers were built from."""
    entries = check_as(user.keys.get("powers", []), Powers)
    return [draft.game.power_keys(each) for each in entries]


def _table_of(draft: Draft[F], user: Combatant[F], action: Use) -> RawKeys:
    """The power's keys, with those that the action changes."""
    if action.new:
        table = as_table(draft.game.power_keys(PowerKeys(name=action.power)))
        if not action.keep:
            table.pop("uses", None)
    else:
        own = _own(user, action.power)
        keys = next(each for each in _listed(draft, user) if slug(each.name) == slug(own.name))
        table = as_table(replace(keys, name=own.name, uses=own.uses))
    if isinstance(table.get("condition"), str):
        table["condition"] = {"id": table["condition"]}
    changed = with_overrides(table, plain_keys(action.values))
    return {key: value for key, value in changed.items() if value not in (None, "")}


def _keep(draft: Draft[F], name: str, table: RawKeys) -> None:
    """Have the fighter keep this power, in the place of any of its name."""
    tables = [as_table(each) for each in _listed(draft, draft.roster[name])]
    same = [index for index, each in enumerate(tables) if slug(each["name"]) == slug(table["name"])]
    kept = [each for index, each in enumerate(tables) if index not in same]
    kept.insert(same[0] if same else len(kept), table)
    rebuild(draft, name, {"powers": kept})


def _targets(draft: Draft[F], power: Power, action: Use) -> list[str]:
    fits = (draft.is_alive,) if power.effect.cures else (draft.stands_ground, draft.is_up)
    with blame("whom"):
        targets = draft.group(action.whom, *fits) if action.whom else []
    return list(dict.fromkeys(targets)) if power.has_targets else []


def planned(fight: Fight, action: Use) -> Plan:
    """A use with its odds, if it were made now. Raises the refusal that making it would."""
    return Drafting(fight).run(_planned, action)


def _planned(draft: Draft[F], action: Use) -> Plan:
    with blame("who"):
        user = draft.find(action.who)
    check_able(draft, user.name, "acts")
    _, power, names, lines = _settled(draft, user, action)
    game, targets = draft.game, [draft.roster[each].fighter for each in names]
    return Plan(
        user.name,
        game.power_line(power),
        (
            *game.power_steps(user.striker, power, targets, lines),
            *_no_effect_warnings(power, targets),
        ),
        power_odds(game.powers, user.striker, power, targets, lines),
    )


def _no_effect_warnings(power: Power, targets: list[F]) -> list[Step]:
    """A warning for each target who is immune, or has nothing that the power would end."""
    effect, steps = power.effect, []
    for each in targets:
        if effect.passes_by(each.immune):
            steps.append(told("check", f"{each.name} is immune.", each.name))
    had = (condition for each in targets for condition in each.status.conditions)
    if effect.ends and not any(each.goes_by(key) for each in had for key in effect.ends):
        text = f"No target has a condition called {listed(effect.ends)}."
        steps.append(told("reminder", text))
    return steps


def keys_of(fight: Fight, action: Use) -> RawKeys:
    """The keys of the power as this action would use it, whether or not it can be used."""
    return Drafting(fight).run(_keys_of, action)


def _keys_of(draft: Draft[F], action: Use) -> RawKeys:
    user = draft.find(action.who)
    return _table_of(draft, user, _continuing(draft, user, action))
