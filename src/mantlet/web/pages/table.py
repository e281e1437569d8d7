"""The Table view: a saved fight."""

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
from mantlet.table.standings import Standing, standings
from mantlet.web.forms import fighter as forms
from mantlet.web.forms.choices import CHOICES
from mantlet.web.forms.filled import Fields, Filled
from mantlet.web.messages import Call, Reply, download
from mantlet.web.pages.kept import kept_fighters
from mantlet.web.pages.plan import plan_from, turn_of
from mantlet.web.routing import Body, api, html, page, saved_fight

_ENTRIES_SHOWN = 25
_MOST_SHOWN = 4


class _FormBody(Keys):
    who: str
    fields: Fields
    was: Fields


def _table(call: Call) -> Reply:
    shown = None if "whole-log" in call.query else _ENTRIES_SHOWN + 1
    moment = saved_fight(call).now(shown)
    game, pending, everyone = moment.fight.game, moment.pending, standings(moment.fight)
    return html(
        call,
        "table.html",
        moment=moment,
        fight=moment.fight,
        game=game,
        choices=CHOICES[game],
        standings=everyone,
        plan=None if pending else plan_from(moment.fight, call.query),
        pending_json=pending and to_json(pending_reply(pending)).decode(),
        waiting_for=waiting_for,
        has_earlier=len(moment.entries) == shown,
        games=GAME_TITLES,
        turn=turn_of(moment.fight),
        lately=_lately(moment.entries[-1], everyone),
        dice_line=dice_line,
        ending=ending,
    )


def _lately(entry: Entry, everyone: list[Standing]) -> tuple[list[Standing], int]:
    """The last few whom the entry concerns, which are its targets; and how many more there are."""
    ids = {entry.ids.get(name) for name in entry.who[-_MOST_SHOWN:]}
    return [each for each in everyone if each.id in ids], len(entry.who[:-_MOST_SHOWN])


def _fighter(call: Call) -> Reply:
    moment, who = saved_fight(call).now(0), call.query.get("who") or None
    fight = moment.fight
    return html(
        call,
        "fighter.html",
        **forms.context(fight, who),
        combatant=who and forms.find(fight, who),
        pending=moment.pending,
        sides=forms.sides_to_join(fight),
        others={} if who else kept_fighters(moment, call.folder),
        describe=describe,
    )


def _form(call: Call, body: Body) -> object:
    keys = check(body, _FormBody)
    filled = Filled(keys.fields, keys.was)
    return {"actions": forms.actions_from(saved_fight(call).now(0).fight, keys.who, filled)}


def _cards(call: Call) -> Reply:
    moment = saved_fight(call).now(0)
    scenario = moment.fight.scenario(*(each.fighter for each in moment.fight.combatants))
    report = card_report(scenario, call.query.get("side"))
    return download(to_html(report).encode(), f"{moment.name} cards.html", "text/html")


ROUTES = [
    page("/fights/{name}", _table),
    page("/fights/{name}/fighter", _fighter),
    api("POST", "/fights/{name}/form", _form),
    page("/fights/{name}/cards", _cards),
]
