"""The Rules view: a fight's switches, and every rule and ruling in a line."""

from typing import Literal, get_args, get_origin

from msgspec import to_builtins
from msgspec.structs import fields

from mantlet.engine.ledger import RegisterEntry
from mantlet.gurps.rules import RULE_IDS
from mantlet.narration.osr.sentences import rule_line
from mantlet.narration.words import register
from mantlet.readers.shield_rules import with_own_rules
from mantlet.render.reports.rules import GAME_NAMES, entries_of
from mantlet.table.store.saved import SavedFight
from mantlet.web.messages import Call, Reply
from mantlet.web.routing import html, page, saved_fight


def _by_kind(game: str) -> dict[str, list[RegisterEntry]]:
    titles = {"house": "house rules", "ruling": "rulings", "book": "book rules"}
    return {
        title: [e for e in entries_of(game) if e.kind == kind] for kind, title in titles.items()
    }


def _view(call: Call) -> Reply:
    names = SavedFight.names(call.folder)
    name = call.query.get("fight") or next(iter(names), None)
    reference = {title: _by_kind(game) for game, title in GAME_NAMES.items()}
    if name is None:
        return html(call, "rules.html", moment=None, reference=reference)
    moment = saved_fight(call, name).now(0)
    rules, game = moment.fight.rules, moment.fight.game
    entries, values = register(game), to_builtins(rules.rulings)
    switches = [
        (
            entries[field.encode_name],
            values[field.encode_name],
            get_args(field.type) if get_origin(field.type) is Literal else (),
        )
        for field in fields(rules.rulings)
    ]
    if game == "gurps":
        offered = [(str(rule), entries[rule].name, entries[rule].text, True) for rule in RULE_IDS]
    else:
        known = with_own_rules(moment.fight.house_rules).values()
        offered = [(rule.id, rule.name, rule_line(rule), rule.extra) for rule in known]
    return html(
        call, "rules.html",
        moment=moment, game=game, offered=offered, switches=switches, reference=reference,
    )  # fmt: skip


ROUTES = [page("/rules", _view)]
