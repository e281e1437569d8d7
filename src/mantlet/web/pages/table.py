"""The Table view: a saved fight."""

from typing import NamedTuple

from mantlet.gurps.model import Fighter as GurpsFighter
from mantlet.narration.rounds import ending
from mantlet.narration.rules import GAME_TITLES
from mantlet.readers.checking import check
from mantlet.readers.keys import Keys
from mantlet.render.formats import to_json
from mantlet.render.html import to_html
from mantlet.render.replies.fights import pending_reply
from mantlet.render.reports.card import card_report
from mantlet.render.reports.table import dice_line, waiting_for
from mantlet.table.apply import Entry
from mantlet.table.modifiers import describe
from mantlet.table.seats.model import present
from mantlet.table.standings import Standing, standings
from mantlet.table.state import Fight
from mantlet.table.store.saved import Moment
from mantlet.table.store.seating import seating_if_sound
from mantlet.web.forms import fighter as forms
from mantlet.web.forms import tools
from mantlet.web.forms.choices import CHOICES
from mantlet.web.forms.filled import Fields, Filled
from mantlet.web.messages import Call, Reply, download
from mantlet.web.pages.cast import cast_of
from mantlet.web.pages.kept import kept_fighters
from mantlet.web.pages.plan import parting_blows, plan_from, turn_of
from mantlet.web.routing import Body, api, html, page, saved_fight

_ENTRIES_SHOWN = 25
_MOST_SHOWN = 4


class _FormBody(Keys):
    who: str
    fields: Fields
    was: Fields


class _ToolBody(Keys):
    who: list[str]
    fields: Fields


def _table(call: Call) -> Reply:
    shown = None if "whole-log" in call.query else _ENTRIES_SHOWN + 1
    moment = saved_fight(call).now(shown)
    game, pending, everyone = moment.fight.game, moment.pending, standings(moment.fight)
    plan = None if pending else plan_from(moment.fight, call.query)
    return html(
        call,
        "table.html",
        moment=moment,
        fight=moment.fight,
        game=game,
        choices=CHOICES[game],
        standings=everyone,
        cast=cast_of(moment.fight, everyone),
        parting=parting_blows(everyone) if moment.over else "",
        plan=plan,
        waiting=[e for e in _waiting(moment.fight) if plan and e != plan.attackers[0].name],
        can_guard=moment.fight.has_guarding,
        phones=_phones(call, moment),
        needs_rest=_needs_rest(moment.fight, moment.over, everyone),
        pending_json=pending and to_json(pending_reply(pending)).decode(),
        waiting_for=waiting_for,
        has_earlier=len(moment.entries) == shown,
        games=GAME_TITLES,
        turn=turn_of(moment.fight),
        lately=_lately(moment.entries[-1], everyone),
        dice_line=dice_line,
        ending=ending,
    )


class _Phones(NamedTuple):
    """A fight's seats: how many, whose phones are `connected`, and what is shared with them."""

    seats: int
    connected: dict[str, bool]
    real_dice: bool
    is_curtained: bool


def _phones(call: Call, moment: Moment) -> _Phones:
    seating, connected = seating_if_sound(call.folder), dict[str, bool]()
    seats = seating.at(moment.id)
    for seat in seats:
        is_there = bool(call.hosting and call.hosting.is_connected(seat.id))
        for each in present(seat.fighters, moment.fight):
            connected[each.name] = is_there or connected.get(each.name, False)
    sharing = seating.shared_at(moment.id)
    is_curtained = bool(seats) and sharing.is_curtained(moment.fight, moment.pending)
    return _Phones(len(seats), connected, sharing.real_dice, is_curtained)


def _waiting(fight: Fight) -> list[str]:
    """Those who hold a Wait."""
    fighters = (e.fighter for e in fight.combatants if isinstance(e.fighter, GurpsFighter))
    return [e.name for e in fighters if e.status.maneuver == "wait" and not e.status.out]


def _party(fight: Fight) -> list[str]:
    """The sides that players play: those with anyone whose choices are asked for."""
    standing = [each for each in standings(fight) if not each.out]
    return sorted({each.side for each in standing if each.asked} or {e.side for e in standing})


def _needs_rest(fight: Fight, is_over: bool, everyone: list[Standing]) -> bool:
    """Whether it is between fights, and someone has something to get back."""
    has_begun = fight.round > 1 or any(each.done or each.actions for each in fight.combatants)
    return (is_over or not has_begun) and any(
        not each.out and (each.hp < each.full_hp or each.fp != each.full_fp or status.used)
        for each, status in zip(everyone, (e.fighter.status for e in fight.combatants), strict=True)
    )


def _lately(entry: Entry, everyone: list[Standing]) -> tuple[list[Standing], int]:
    """A few whom the entry concerns, and how many more. Of many, only the hurt count."""
    by_id = {each.id: each for each in everyone}
    ids = dict.fromkeys(entry.ids.get(name, 0) for name in entry.who)
    concerned = [by_id[id] for id in ids if id in by_id]
    if len(concerned) > _MOST_SHOWN:
        concerned = [each for each in concerned if each.hp < each.full_hp] or concerned[-1:]
    return concerned[-_MOST_SHOWN:], len(concerned[:-_MOST_SHOWN])  # the targets come last


def _fighter(call: Call) -> Reply:
    moment, who = saved_fight(call).now(0), call.query.get("who") or None
    fight = moment.fight
    if who in ("several", "rest", "ranks"):
        return html(
            call,
            "tools.html",
            **tools.context(fight),
            game=fight.game,
            choices=CHOICES[fight.game],
            pending=moment.pending,
            sides=fight.sides,
            resting=_party(fight) if who == "rest" else [],
            drawing_up=who == "ranks",
        )
    combatant = forms.find(fight, who) if who else None
    return html(
        call,
        "fighter.html",
        **forms.context(fight, who),
        **(tools.context(fight, f"#{combatant.id}") if combatant else {}),
        combatant=combatant,
        pending=moment.pending,
        sides=forms.sides_to_join(fight),
        others={} if who else kept_fighters(moment, call.folder),
        describe=describe,
    )


def _form(call: Call, body: Body) -> object:
    keys = check(body, _FormBody)
    filled = Filled(keys.fields, keys.was)
    return {"actions": forms.actions_from(saved_fight(call).now(0).fight, keys.who, filled)}


def _tool(call: Call, body: Body) -> object:
    keys, fight = check(body, _ToolBody), saved_fight(call).now(0).fight
    return {"actions": tools.actions_from(fight, keys.who, Filled(keys.fields))}


def _cards(call: Call) -> Reply:
    moment = saved_fight(call).now(0)
    scenario = moment.fight.scenario(*(each.fighter for each in moment.fight.combatants))
    report = card_report(scenario, side := call.query.get("side"))
    name = " ".join(filter(None, (moment.name, side, "cards.html")))
    return download(to_html(report).encode(), name, "text/html")


ROUTES = [
    page("/fights/{name}", _table),
    page("/fights/{name}/fighter", _fighter),
    api("POST", "/fights/{name}/form", _form),
    api("POST", "/fights/{name}/tool", _tool),
    page("/fights/{name}/cards", _cards),
]
