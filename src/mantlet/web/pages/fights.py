"""The ways into a fight: the latest, the list of them all, and a new one."""

from urllib.parse import quote

from mantlet.errors import blame
from mantlet.narration.rules import GAME_TITLES, rule_title
from mantlet.readers.house_rules import read_rules, rule_table
from mantlet.readers.shield_rules import OSR_RULES
from mantlet.readers.text import parse_document
from mantlet.table.store.listing import saved_fights
from mantlet.table.store.saved import SavedFight
from mantlet.web.messages import Call, Reply, redirect
from mantlet.web.pages.seat import to_own_seat
from mantlet.web.routing import html, page, playable_examples, saved_fight, systems_of


def _latest(call: Call) -> Reply:
    if names := SavedFight.names(call.folder):
        return redirect(f"{call.root}fights/{quote(names[0], safe='')}")
    return _new(call)


def _list(call: Call) -> Reply:
    return html(call, "fights.html", fights=saved_fights(call.folder), games=GAME_TITLES)


def _new(call: Call) -> Reply:
    before, taken = call.query.get("after"), SavedFight.names(call.folder)
    number = next(n for n in range(len(taken) + 1, 2 * len(taken) + 2) if f"fight {n}" not in taken)
    moment = saved_fight(call, before).now(0) if before else None
    game = "gurps" if call.query.get("game") == "gurps" else "osr"
    with blame("own"):
        own = read_rules(parse_document(text), game) if (text := call.query.get("own")) else []
    kept = moment.fight.house_rules if moment and not own else ()
    known = OSR_RULES.with_own(kept if game == "gurps" else [*own, *kept])
    return html(
        call,
        "new.html",
        moment=moment,
        own=[*map(rule_table, own)],
        shield_rules={
            rule.id: rule_title(rule) for rule in known.values() if not rule.extra or rule in own
        },
        name=f"Fight {number}",
        game=game if own else None,
        systems=systems_of(game if own else None),
        examples=playable_examples(game=game if own else None),
    )


ROUTES = [page("/", _latest, for_seats=to_own_seat), page("/fights", _list), page("/new", _new)]
