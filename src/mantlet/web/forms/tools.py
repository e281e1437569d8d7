"""What the GM does to several fighters at once, as the actions that it comes to."""

from typing import Any

from mantlet.engine.conditions import MODIFIER, OWN, Stock
from mantlet.engine.dice import RandomDice
from mantlet.errors import InputError, MantletError
from mantlet.readers.keys import RawKeys
from mantlet.table.actions import parse_action
from mantlet.table.apply import apply
from mantlet.table.draft import Draft, Drafting
from mantlet.table.standings import scores, standings
from mantlet.table.state import Fight
from mantlet.web.forms import effects
from mantlet.web.forms.choices import CHOICES
from mantlet.web.forms.filled import Filled
from mantlet.web.routing import on_the_page

_MOST_SCORED = 50  # fighters whose scores are suggested
_IN_PLAY = "in-play:"  # starts the id of a GM's own condition that somebody has
_HABITS = ("policy", "sacrifice", "block", "asked")
_FIELDS = {
    "roll": ("what", "against", "versus"),
    "damage": ("amount", "to"),
    "heal": ("amount", "to"),
    "modifier": ("label", "amount", "to", "turns"),
    "maneuver": ("maneuver", "whom", "posture"),
    "rest": ("heal",),
    "guard": ("whom",),
    "formation": ("formation",),
}


def context(fight: Fight, who: str | None = None) -> dict[str, Any]:
    """What the forms' template needs, for one fighter or for any."""
    stock: Stock[Any] = CHOICES[fight.game]["stock"]
    cast = [each for each in fight.combatants if who in (None, f"#{each.id}")]
    held = (e for each in cast for e in each.fighter.status.conditions if e.id != MODIFIER)
    known = (name for each in cast[:_MOST_SCORED] for name in scores(fight, f"#{each.id}"))
    return {
        "everyone": standings(fight),
        "held": {each.key: stock.name_of(each) for each in held},
        "in_play": {_IN_PLAY + name: name for name in _own_conditions(fight)},
        "scores": list(dict.fromkeys(known)),
    }


def _own_conditions(fight: Fight) -> dict[str, RawKeys]:
    held = (e for each in fight.combatants for e in each.fighter.status.conditions)
    return {each.name: effects.own_table(each) for each in held if each.id == OWN}


def actions_from(fight: Fight, who: list[str], form: Filled) -> list[RawKeys]:
    """The actions that one of the forms asks for, tried out. `who` holds ids and sides."""
    if not who:
        raise InputError("first tick whom it is for, at the top.")
    try:
        actions = _actions(fight, who, form)
        for action in actions:
            fight, _ = apply(fight, parse_action(action), RandomDice(0))
    except MantletError as error:
        field = error.key.rpartition(".")[2]
        raise on_the_page(error, field if field in form.now else "") from None
    return actions


def _actions(fight: Fight, who: list[str], form: Filled) -> list[RawKeys]:
    match kind := form["tool"]:
        case "condition":
            return [{"type": kind, "who": who, "condition": _condition(fight, form)}]
        case "end":
            return [{"type": "condition", "who": who, "condition": form["held"], "off": True}]
        case "luck":
            names = Drafting(fight).run(Draft.everyone_in, who)
            spent = [e.id for e in standings(fight) if e.name in names and e.luck is False]
            if not spent:
                raise InputError("none of them has used any Luck.")
            return [{"type": "set", "who": f"#{id}", "values": {"luck": True}} for id in spent]
        case "habits":
            if not (values := form.values(*_HABITS)):
                raise InputError("pick something to change.")
            values |= {"asked": form["asked"] == "yes"} if form["asked"] else {}
            return [{"type": "set", "who": each, "values": values} for each in who]
        case "points":
            kind = form["change"]
    if kind not in _FIELDS:
        raise InputError("this form is not one of the page's.")
    ends = {"end_turn": True} if kind == "maneuver" else {}
    return [{"type": kind, "who": who} | form.values(*_FIELDS[kind]) | ends]


def _condition(fight: Fight, form: Filled) -> RawKeys:
    if own := _own_conditions(fight).get(form["id"].removeprefix(_IN_PLAY)):
        return own | form.values("turns")
    if (condition := effects.condition_from(form)) is None:
        raise InputError("pick a condition.", "id")
    return condition
