"""The GM's direct changes to a fight: damage, healing, any number, shields, modifiers, rules."""

from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from mantlet.engine.ledger import Modifier
from mantlet.engine.steps import Ruling, told
from mantlet.engine.unplayed import left_out
from mantlet.errors import InputError, blame
from mantlet.gurps.catalog import STOCK
from mantlet.gurps.status import Wear
from mantlet.narration.rules import rules_in_force
from mantlet.narration.words import named_or_counted, plural
from mantlet.osr.rules import Rules as OsrRules
from mantlet.readers.checking import check, check_as, plain_keys, slug
from mantlet.readers.entrants import Files, build_entrant
from mantlet.readers.keys import Name, ScenarioKeys
from mantlet.readers.overrides import parse_value, with_overrides
from mantlet.readers.scenarios import build_rules
from mantlet.readers.shield_rules import read_rules
from mantlet.scenario import AnyRules
from mantlet.table.actions import ChangeRules, Damage, Heal, Modify, Overrule, Swap
from mantlet.table.draft import Draft, F, Summary
from mantlet.table.morale_checks import set_routed
from mantlet.table.roster import rename
from mantlet.table.state import Combatant, Fight, Lasting, Stowed
from mantlet.table.turn_order import rank_of_newcomer, sort_roster

MOST_MODIFIERS = 20
_WAYS_TO_ATTACK = ("weapon", "weapons", "use_weapon", "kind", "attacks", "damage")
_NOT_FOR_OVERRULING = ("count", "sheet", "statblock")


def _subject(draft: Draft[F], who: str) -> Combatant[F]:
    with blame("who"):
        return draft.find(who)


def adjust(draft: Draft[F], action: Damage | Heal) -> Summary:
    """Deal or heal damage directly."""
    subject, heals = _subject(draft, action.who), isinstance(action, Heal)
    draft.play.about = subject.name
    change = action.amount if heals else -action.amount
    draft.put(draft.game.adjust(subject.fighter, action.to, change, draft.play))
    for unplayed in () if heals else left_out(subject.fighter, "defending"):
        draft.play.note(unplayed)
    whose = subject.name if action.to == "body" else f"{subject.name}'s {action.to}"
    verb = "regains up to" if heals else "loses"
    return Summary(f"{whose} {verb} {action.amount} HP", [subject.name])


def overrule(draft: Draft[F], action: Overrule) -> Summary:
    """Set conditions, or any of a fighter's keys."""
    with blame("who"):
        names = draft.group(action.who)
    values = {
        key: parse_value(value) if isinstance(value, str) and key not in ("name", "side") else value
        for key, value in plain_keys(action.values).items()
    }
    if not values:
        raise InputError("give something to change, such as hp_left = 5.", "values")
    said = ", ".join(
        filter(None, (_said(key, value, draft.fight.rules) for key, value in values.items()))
    )
    now_called = [_overrule(draft, name, dict(values)) for name in names]
    return Summary(f"{named_or_counted(names)}: {said[:300]}", now_called)


def _said(key: str, value: object, rules: AnyRules) -> str:
    if key == "ac" and isinstance(value, int) and isinstance(rules, OsrRules):
        return f"AC {rules.shown_ac(value)} before any shield"
    what = key.replace("_", " ").replace(".", " ")
    if isinstance(value, bool):
        return what if value else f"not {what}"
    if value is None or isinstance(value, list | dict):
        return f"{what} changed"
    return f"{what} {value}"


def _overrule(draft: Draft[F], name: str, values: dict[str, Any]) -> str:
    """Returns the fighter's name, which may be one of the changes."""
    if "name" in values:
        with blame("name"):
            old, name = name, check_as(values.pop("name") or "", Name)
        rename(draft, old, name)
    if "fleeing" in values:
        with blame("fleeing"):
            set_routed(draft, name, check(values.pop("fleeing"), bool))
    # Keys go first, so that hp and hp_left can rise together.
    keys = {key: value for key, value in values.items() if not draft.game.is_condition(key)}
    if keys:
        _refit(draft, name, keys)
    conditions = {key: value for key, value in values.items() if key not in keys}
    draft.put(draft.game.overrule(draft.roster[name].fighter, conditions))
    return name


def _refit(draft: Draft[F], name: str, changes: dict[str, Any]) -> None:
    old = draft.roster[name]
    for key in changes:
        if key == "shield.hp_left":
            raise InputError("in a fight this is called shield_hp.", key)
        if key in _NOT_FOR_OVERRULING:
            raise InputError("this cannot be overruled. Add a fighter, and remove this one.", key)
    last_shield = old.keys["shield"] if old.fighter.has_shield else old.last_shield
    keys = old.keys | ({"shield": last_shield} if "shield" in changes else {})
    if any(key.startswith("weapon.") for key in changes):
        keys |= draft.game.keys_in_use(old.fighter)
    keys = with_overrides(keys, changes)
    keys = {key: value for key, value in keys.items() if key != "hp_left" and value is not None}
    entrant = build_entrant(keys, draft.fight.rules, Files(None))
    side = draft.side_called(entrant.fighter.side) if "side" in changes else old.side
    new = replace(
        draft.own(Combatant(entrant.fighter, keys)).fighter, name=name, side=side or old.side
    )
    if "hp" in changes:
        new = draft.turns.muster(new, draft.play)
    draft.update(
        name,
        fighter=draft.game.refit(old.fighter, new, set(changes)),
        keys=keys,
        last_shield=last_shield,
    )
    if any(key.partition(".")[0] in _WAYS_TO_ATTACK for key in changes):
        draft.update(name, habit={})
    if draft.fight.initiative == "speed":
        draft.update(name, rank=rank_of_newcomer(draft, draft.roster[name]))
    sort_roster(draft)


def _stowed_as(stowed: tuple[Stowed, ...], given: str) -> Stowed | None:
    """The stowed shield that this names. Part of a name will do, unless it is a stock id."""
    wanted = slug(given)
    whole = [each for each in stowed if slug(each.name) == wanted]
    partly = [each for each in stowed if wanted in slug(each.name) and wanted not in STOCK]
    return next(iter(whole + partly), None)


def swap(draft: Draft[F], action: Swap) -> Summary:
    """Take up another shield, or none."""
    old = _subject(draft, action.who)
    fighter, taken = old.fighter, _stowed_as(old.stowed, action.shield)
    stowed = [each for each in old.stowed if each is not taken]
    if wear := draft.game.wear_to_stow(fighter):
        stowed.append(Stowed(old.keys["shield"], wear))
    _refit(draft, old.name, {"shield": taken.keys if taken else action.shield})
    after = draft.game.take_up(
        draft.roster[old.name].fighter, taken.wear if taken else Wear(), draft.play
    )
    draft.update(old.name, fighter=after, stowed=tuple(stowed))
    gauge = draft.game.gear(after)[0]
    what = f"takes up the {gauge.name}" if gauge else "puts the shield away"
    return Summary(f"{old.name} {what}", [old.name])


def modify(draft: Draft[F], action: Modify) -> Summary:
    """Add, replace or remove a labelled modifier."""
    subject = _subject(draft, action.who)
    if not action.label:
        raise InputError("give the reason, such as darkness.", "label")
    kept = [
        each
        for each in subject.modifiers
        if each.modifier.label != action.label or (action.amount and each.modifier.to != action.to)
    ]
    if len(kept) >= MOST_MODIFIERS:
        raise InputError(f"a fighter can have {MOST_MODIFIERS} modifiers. Remove one.", "label")
    if not action.amount:
        draft.update(subject.name, modifiers=tuple(kept))
        return Summary(f"{subject.name}: {action.label} is removed", [subject.name])
    has_acted = subject is draft.current and subject.actions > 0
    late = has_acted and action.to != "defense"
    added = Lasting(Modifier(action.label, action.amount, action.to), action.turns, late=late)
    draft.update(subject.name, modifiers=(*kept, added))
    return Summary(f"{subject.name}: {describe(added)}", [subject.name])


def describe(lasting: Lasting) -> str:
    """A modifier in a few words."""
    modifier = lasting.modifier
    if lasting.against:
        return f"{modifier.label} {modifier.amount:+} on {lasting.against}"
    span = plural(lasting.turns, "turn") if lasting.turns else "one roll"
    return f"{modifier.label} {modifier.amount:+} to {modifier.to}, {span}"


def _with_house_rules(fight: Fight, action: ChangeRules) -> Fight:
    """The fight with the rules that the action defines. One of the same id is replaced."""
    if action.house_rules and not isinstance(fight.rules, OsrRules):
        raise InputError("this key is for old-school games, not GURPS.", "house_rules")
    rules = (*fight.house_rules, *read_rules({"house_rules": action.house_rules}))
    return replace(fight, house_rules=tuple({rule.id: rule for rule in rules}.values()))


def changed_rules(fight: Fight, action: ChangeRules) -> AnyRules:
    """The fight's rules with these changes."""
    old = fight.rules
    style = "descending" if isinstance(old, OsrRules) and old.descending else None
    off = set(map(slug, action.turn_off))
    kept = [id for id in (old.on if action.rules is None else action.rules) if slug(id) not in off]
    keys = {
        "system": fight.system,
        "rules": list(dict.fromkeys([*kept, *action.turn_on])),
        "rulings": plain_keys(to_builtins(old.rulings)) | plain_keys(action.rulings),
        "ac_style": action.ac_style or style,
    }
    return build_rules(check(keys, ScenarioKeys), fight.house_rules)


def change_rules(draft: Draft[F], action: ChangeRules) -> Summary:
    """Play on under other rules or rulings."""
    old, fight = draft.fight.rules, _with_house_rules(draft.fight, action)
    rules = changed_rules(fight, action)
    draft.change(rules=rules, house_rules=fight.house_rules)
    before, after = to_builtins(old.rulings), to_builtins(rules.rulings)
    for ruling in (each for each in after if after[each] != before[each]):
        text = f"The ruling on {ruling.replace('-', ' ')} is now {str(after[ruling]).lower()}."
        draft.play.note(replace(told("rulings", text), rulings=(Ruling(ruling, after[ruling]),)))
    return Summary(f"Rules: {rules_in_force(rules)}")
