"""The GM's direct changes to a fight: damage, healing, any number, shields, rules."""

from contextlib import suppress
from textwrap import shorten
from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from mantlet.engine.dice import Dice
from mantlet.engine.remarks import Remark, as_remark, led_by
from mantlet.engine.steps import told
from mantlet.engine.unplayed import left_out
from mantlet.errors import InputError, MantletError, blame
from mantlet.gurps.catalog import STOCK
from mantlet.gurps.model import Fighter as GurpsFighter
from mantlet.gurps.status import Wear
from mantlet.narration.register import as_set
from mantlet.narration.rules import rule_line, rule_name, rules_in_force
from mantlet.narration.words import listed, named_or_counted, possessive, they
from mantlet.osr.rules import Rules as OsrRules
from mantlet.readers.checking import check, check_as, plain_keys, slug
from mantlet.readers.effects import dice_of
from mantlet.readers.entrants import Files, build_entrant
from mantlet.readers.house_rules import read_tables, with_latest
from mantlet.readers.keys import Name, RawKeys, ScenarioKeys
from mantlet.readers.overrides import parse_value
from mantlet.readers.scenarios import build_rules
from mantlet.table.actions import ChangeRules, Damage, FormUp, Guard, Heal, Overrule, Rest, Swap
from mantlet.table.draft import GM, Draft, F, Summary, is_gurps
from mantlet.table.games.facts import differences
from mantlet.table.morale_checks import set_routed
from mantlet.table.ranks import guard, set_formation
from mantlet.table.roster import rename
from mantlet.table.state import Combatant, Fight, Stowed
from mantlet.table.turn_order import rank_of_newcomer, sort_roster

_WAYS_TO_ATTACK = ("weapon", "weapons", "use_weapon", "kind", "attacks", "damage")
_NOT_FOR_OVERRULING = ("count", "sheet", "statblock")
_LONGEST_SUMMARY = 240


def adjust(draft: Draft[F], action: Damage | Heal) -> Summary:
    """Deal or heal damage directly."""
    heals = isinstance(action, Heal)
    names = draft.everyone_in(action.who, draft.is_alive if heals else draft.is_up)
    draft.play.about = whose = named_or_counted(names)
    dice = dice_of(action.amount, "amount") or Dice()
    if not dice.pools and dice.value(0) < 1:
        raise InputError("give 1 or more.", "amount")
    faces = draft.play.roll("heal" if heals else "damage", dice, GM, of=whose) if dice.pools else 0
    amount = max(0, dice.value(faces))
    for name in names if amount else ():
        fighter, draft.play.about = draft.roster[name].fighter, name
        draft.put(draft.game.adjust(fighter, action.to, amount if heals else -amount, draft.play))
        for unplayed in () if heals else left_out(fighter, "defending"):
            draft.play.note(unplayed)
    verb, points = "regain" if heals else "lose", "FP" if action.to == "fp" else "HP"
    gear = f"{possessive(whose)} {action.to}"
    does = they(names if action.to in ("body", "fp") else [gear], verb)
    rolled = f" ({dice})" if dice.pools else ""
    return Summary(f"{does}{' up to' if heals else ''} {amount} {points}{rolled}", names)


def rest(draft: Draft[F], action: Rest) -> Summary:
    """Give back all that a rest does."""
    names = draft.everyone_in(action.who, draft.is_alive)
    for name in names:
        fighter = draft.roster[name].fighter
        if action.heal:
            fighter = draft.game.overrule(fighter, {"hp_left": fighter.full_hp})
        draft.put(draft.game.refreshed(fighter))
    return Summary(they(names, "rest") + (", with all wounds healed" if action.heal else ""), names)


def overrule(draft: Draft[F], action: Overrule) -> Summary:
    """Set what a fight changes, or any of a fighter's keys."""
    names = draft.everyone_in(action.who)
    values = {
        key: parse_value(value) if isinstance(value, str) and key not in ("name", "side") else value
        for key, value in plain_keys(action.values).items()
    }
    if not values:
        raise InputError(Remark("give something to change.", "Set hp_left = 5, say."), "values")
    now_called, alike = [], dict[tuple[str, ...], list[str]]()
    for name in names:
        before = draft.game.facts(draft.roster[name].fighter)
        now_called.append(_overrule(draft, name, dict(values)))
        after = draft.game.facts(draft.roster[now_called[-1]].fighter)
        alike.setdefault(tuple(differences(before, after)), []).append(name)
    return Summary(_what_changed(draft, alike), now_called)


def _what_changed(draft: Draft[F], alike: dict[tuple[str, ...], list[str]]) -> str:
    """A line of the changes, for fighters whose changes are `alike`. A long one is told in full."""
    lines = [
        f"{named_or_counted(names)}: {', '.join(changes) or 'no figure changes'}"
        for changes, names in alike.items()
    ]
    if len(whole := "; ".join(lines)) <= _LONGEST_SUMMARY:
        return whole
    for line in lines:
        draft.tell("note", f"{line}.")
    return shorten(whole, _LONGEST_SUMMARY, placeholder=" …")


def _overrule(draft: Draft[F], name: str, values: dict[str, Any]) -> str:
    """Returns the fighter's name, which may be one of the changes."""
    if "name" in values:
        with blame("name"):
            old, name = name, check_as(values.pop("name") or "", Name)
        rename(draft, old, name)
    if "fleeing" in values:
        with blame("fleeing"):
            set_routed(draft, name, check(values.pop("fleeing"), bool))
    if "guards" in values:
        guard(draft, check({"who": name, "whom": values.pop("guards") or []}, Guard))
    if "formation" in values:
        formation = check(
            {"who": name, "formation": values.pop("formation") or "none"}, FormUp
        ).formation
        set_formation(draft, name, None if formation == "none" else formation)
    # Keys go first, so that hp and hp_left can rise together.
    if keys := {key: value for key, value in values.items() if key not in draft.game.status_keys}:
        rebuild(draft, name, keys)
    status = {key: value for key, value in values.items() if key not in keys}
    draft.put(draft.game.overrule(draft.roster[name].fighter, status))
    return name


def rebuild(draft: Draft[F], name: str, changes: RawKeys) -> None:
    """Change the keys that a fighter is built from."""
    old = draft.roster[name]
    for key in changes:
        if key == "shield.hp_left":
            other_name = Remark("this has another name in a fight.", "It is called shield_hp.")
            raise InputError(other_name, key)
        if key in _NOT_FOR_OVERRULING:
            raise InputError("this cannot be overruled. Add a fighter, and remove this one.", key)
    last_shield = old.keys["shield"] if old.fighter.has_shield else old.last_shield
    keys = old.keys | ({"shield": last_shield} if "shield" in changes else {})
    new, keys = draft.game.rebuild(old.fighter, keys, changes, draft.play)
    new = replace(new, side=draft.side_called(new.side))
    draft.update(name, fighter=new, keys=keys, last_shield=last_shield)
    shield = new.shield if isinstance(new, GurpsFighter) and "shield" in changes else None
    if shield and shield.skill is None:
        unskilled = f"{name} has no Shield skill, and cannot block."
        draft.tell("reminder", Remark(unskilled, "Set `shield.skill` to give one."), name)
    assumed = _renew_assumed(draft, old, keys)
    if any(key.partition(".")[0] in _WAYS_TO_ATTACK for key in changes):
        _forget_old_attacks(draft, old)
        if assumed:
            draft.tell("assumed", led_by(f"Assumed for {name}:", *assumed), name, aside=True)
    if draft.fight.initiative == "speed":
        draft.update(name, rank=rank_of_newcomer(draft, draft.roster[name]))
    sort_roster(draft)


def _forget_old_attacks(draft: Draft[F], old: Combatant[F]) -> None:
    """Drop the fighter's habit, and any opening attack that they no longer have."""
    now = draft.roster[old.name]
    had, has = (draft.game.facts(each.fighter).lists["attack"] for each in (old, now))
    gone = [name for name in had if name not in has]
    opening = dict(now.opening)
    if any(slug(opening.get("weapon")) in slug(name) for name in gone):
        opening.pop("weapon", None)
    draft.update(old.name, habit={}, opening=opening)


def _renew_assumed(draft: Draft[F], old: Combatant[F], keys: RawKeys) -> list[str]:
    """Forget what only the old keys left to be assumed. Returns what only the new ones do."""

    def assumed(table: RawKeys) -> tuple[str, ...]:
        with suppress(MantletError):  # the old keys may name a rule that has been turned off
            return build_entrant(table, draft.fight.rules, Files(None)).origin.assumed
        return ()

    before, after = assumed(old.keys), assumed(keys)
    stale = {as_remark(each).fact for each in before if each not in after}
    fresh = [each for each in after if each not in before]
    kept = (each for each in old.assumed if each not in stale)
    draft.update(old.name, assumed=(*kept, *(as_remark(each).fact for each in fresh)))
    return fresh


def _stowed_as(stowed: tuple[Stowed, ...], given: str) -> Stowed | None:
    """The stowed shield that this names. Part of a name will do, unless it is a stock id."""
    wanted = slug(given)
    whole = [each for each in stowed if slug(each.name) == wanted]
    partly = [each for each in stowed if wanted in slug(each.name) and wanted not in STOCK]
    return next(iter(whole + partly), None)


def swap(draft: Draft[F], action: Swap) -> Summary:
    """Take up another shield, or none."""
    with blame("who"):
        name = draft.find(action.who).name
    if is_gurps(draft):
        _stow_and_take_up(draft, name, action.shield)
    else:
        rebuild(draft, name, {"shield": action.shield})
    gauge = draft.game.gear(draft.roster[name].fighter)[0]
    what = f"takes up the {gauge.name}" if gauge else "puts the shield away"
    return Summary(f"{name} {what}", [name])


def _stow_and_take_up(draft: Draft[GurpsFighter], name: str, shield: str) -> None:
    """A GURPS shield that is put away keeps its wear, unless it is ruined."""
    old = draft.roster[name]
    taken, wear = _stowed_as(old.stowed, shield), old.fighter.status.shield
    stowed = [each for each in old.stowed if each is not taken]
    if old.fighter.shield and not wear.ruined:
        stowed.append(Stowed(old.keys["shield"], wear))
    draft.update(name, stowed=tuple(stowed))
    rebuild(draft, name, {"shield": taken.keys if taken else shield})
    fighter = draft.roster[name].fighter
    if fighter.shield:
        draft.put(fighter.but(shield=Wear(taken.wear.damage if taken else 0)))


def under_other_rules(fight: Fight, action: ChangeRules) -> Fight:
    """The fight with these changes. A rule that is defined again replaces the one of its id."""
    old, own = (
        fight.rules,
        with_latest([*fight.own_rules, *read_tables(action.house_rules, fight.system)]),
    )
    style = "descending" if isinstance(old, OsrRules) and old.descending else None
    off = set(map(slug, action.turn_off))
    kept = [id for id in (old.on if action.rules is None else action.rules) if slug(id) not in off]
    keys = {
        "system": fight.system,
        "rules": list(dict.fromkeys([*kept, *action.turn_on])),
        "rulings": plain_keys(to_builtins(old.rulings)) | plain_keys(action.rulings),
        "ac_style": action.ac_style or style,
    }
    return replace(fight.with_own_rules(own), rules=build_rules(check(keys, ScenarioKeys), own))


def change_rules(draft: Draft[F], action: ChangeRules) -> Summary:
    """Play on under other rules or rulings."""
    old, draft.fight = draft.fight.rules, under_other_rules(draft.fight, action)
    rules = draft.fight.rules
    switches = to_builtins(rules.rulings)
    before, after = (as_set(switches, each.rulings) for each in (old, rules))
    changed = [ruling for ruling in after if ruling not in before]
    for ruling in changed:
        text = f"The ruling on {ruling.id.replace('-', ' ')} is now {str(ruling.value).lower()}."
        draft.play.note(replace(told("rulings", text), rulings=(ruling,)))
    for rule in (each for each in rules.parts if each not in old.parts):
        draft.tell("rulings", f"{rule.name} is in play. {rule_line(rule, rules.rulings)}")
    if changed and rules.on == old.on:
        return Summary(f"Rulings changed: {listed(rule_name(each.id) for each in changed)}")
    return Summary(f"Rules: {rules_in_force(rules)}")
