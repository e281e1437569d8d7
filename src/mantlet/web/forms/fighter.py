"""The fighter's form in either game, as the actions that it comes to."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from mantlet.engine.dice import RandomDice
from mantlet.errors import InputError, MantletError
from mantlet.gurps.model import Fighter as GurpsFighter
from mantlet.osr.model import Fighter as OsrFighter
from mantlet.osr.rules import Rules as OsrRules
from mantlet.readers.keys import RawKeys
from mantlet.readers.powers import as_keys, with_stock
from mantlet.readers.stock_powers import stock_powers
from mantlet.scenario import AnyFighter
from mantlet.table.actions import parse_action
from mantlet.table.apply import apply
from mantlet.table.draft import Draft, Drafting
from mantlet.table.roster import FOES, PLAYERS
from mantlet.table.standings import standings
from mantlet.table.state import Combatant, Fight
from mantlet.web.forms import abilities, gurps, osr
from mantlet.web.forms.choices import CHOICES
from mantlet.web.forms.filled import Fields, Filled, rows, shown
from mantlet.web.routing import on_the_page

_ROW = re.compile(r"(?:weapons|attacks)\[([0-9]+)\]\.(\w+)(?:\[[0-9]+\])?(.*)")
_ENTRY = re.compile(r"(powers|conditions)\[([0-9]+)\](.*)")


def find(fight: Fight, who: str) -> Combatant[AnyFighter]:
    """A combatant by name, or by an id such as `#3`."""
    return Drafting(fight).run(Draft.find, who)


def sides_to_join(fight: Fight) -> dict[str, bool]:
    """The sides on offer to a newcomer, and whether their choices are asked for."""
    sides = {each.side: each.fighter.asked for each in reversed(fight.combatants)}
    taken = {side.casefold() for side in sides}
    for side, asked in ((PLAYERS, True), (FOES, False)):
        if asked not in sides.values() and side.casefold() not in taken:
            sides[side] = asked
    return dict(sorted(sides.items(), key=lambda pair: (not pair[1], pair[0])))


def fields_of(fight: Fight, who: str | None) -> Fields:
    """What the form shows: of this fighter, or of a new one."""
    if who is None:
        usual = osr.new(fight.rules) if isinstance(fight.rules, OsrRules) else gurps.NEW
        return usual | {"count": "1"} | abilities.fields_of({}, as_keys)
    combatant = find(fight, who)
    fighter, standing = combatant.fighter, standings(fight)[fight.combatants.index(combatant)]
    if isinstance(fighter, GurpsFighter):
        fields = gurps.fields_of(fighter, combatant.keys, standing)
    else:
        assert isinstance(fight.rules, OsrRules)
        fields = osr.fields_of(fighter, combatant.keys, fight.rules)
    fields |= abilities.fields_of(combatant.keys, _power_reader(fight))
    common = {
        "name": fighter.name, "side": fighter.side, "asked": fighter.asked,
        "hp_left": fighter.hp_left, "fleeing": combatant.routed,
    }  # fmt: skip
    return fields | {name: shown(value) for name, value in common.items()}


def _power_reader(fight: Fight) -> abilities.PowerReader:
    rules = fight.rules
    return partial(with_stock, game=rules.base) if isinstance(rules, OsrRules) else as_keys


class _OrBlank(Fields):
    def __missing__(self, name: str) -> str:
        return ""


def context(fight: Fight, who: str | None, **more: str) -> dict[str, Any]:
    """What the form's template needs, with any `more` fields."""
    return {
        "game": fight.game,
        "choices": CHOICES[fight.game],
        "v": _OrBlank(fields_of(fight, who) | more),
        "rows": rows,
        "stock_powers": stock_powers(fight.rules.base) if isinstance(fight.rules, OsrRules) else {},
        "pivot": fight.rules.base.pivot if isinstance(fight.rules, OsrRules) else None,
    }


@contextmanager
def blaming_fields(form: Filled) -> Iterator[None]:
    """Make a refusal name the form's own field."""
    try:
        yield
    except MantletError as error:
        raise on_the_page(error, _field_at_fault(error.key, form)) from None


def actions_from(fight: Fight, who: str | None, form: Filled) -> list[RawKeys]:
    """The actions that the form asks for, tried out."""
    with blaming_fields(form):
        actions = _edit(fight, find(fight, who), form) if who else _add(fight, form)
        for action in actions:
            fight, _ = apply(fight, parse_action(action), RandomDice(0))
    return actions


def keys_from(fight: Fight, old: Combatant[AnyFighter] | None, form: Filled) -> RawKeys:
    """The keys and conditions that the form changes, other than name and side."""
    fighter, keys = (old.fighter, old.keys) if old else (None, {})
    shared = abilities.keys_from(form, keys, _power_reader(fight))
    if isinstance(fight.rules, OsrRules):
        theirs = fighter if isinstance(fighter, OsrFighter) else None
        return shared | osr.keys_from(form, theirs, keys, fight.rules)
    own = fighter if isinstance(fighter, GurpsFighter) else None
    return shared | gurps.keys_from(form, own, keys)


def _add(fight: Fight, form: Filled) -> list[RawKeys]:
    if not form["name"]:
        raise InputError("give the fighter a name.", "name")
    side = form["side"] or form["other_side"]
    if not side:
        raise InputError("name the side, or press one of the others.", "other_side")
    keys = {key: value for key, value in keys_from(fight, None, form).items() if value is not None}
    asked = sides_to_join(fight).get(side, False) if form["side"] else bool(form["players"])
    keys |= {"name": form["name"], "asked": asked}
    add = {"type": "add", "fighter": keys, "side": side, "count": form["count"] or 1}
    # The first sheet says how this table writes AC.
    sets_style = form["ac.runs"] == "descending" and not fight.combatants
    return [{"type": "rules", "ac_style": "descending"}, add] if sets_style else [add]


def _edit(fight: Fight, old: Combatant[AnyFighter], form: Filled) -> list[RawKeys]:
    values = keys_from(fight, old, form) | form.values("name", "side", "hp_left")
    values |= form.ticks("asked", "fleeing")
    who, part = f"#{old.id}", form["of"] or "body"
    actions: list[RawKeys] = [{"type": "set", "who": who, "values": values}] if values else []
    hurts = (kind for kind in ("damage", "heal") if form[kind] not in ("", "0"))
    return actions + [
        {"type": kind, "who": who, "amount": form[kind], "to": part} for kind in hurts
    ]


def _field_at_fault(key: str, form: Filled) -> str:
    if row := _ROW.match(key):
        number, column = form.used_rows()[int(row[1])], row[2].removeprefix("attack_")
        return f"on_hit.{number}{row[3]}" if column == "on_hit" else f"attack.{number}.{column}"
    if entry := _ENTRY.match(key):
        return f"{entry[1]}.{abilities.row_of(form, entry[1], int(entry[2]))}{entry[3]}"
    if key == "amount":
        return "damage" if form["damage"] else "heal"
    key = key.replace("traits.", "trait.")
    return key if key in form.now else key.partition(".")[0]
