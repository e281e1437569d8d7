"""The Builder view: a house rule of either game made in a form, with its sentence and its odds."""

from collections.abc import Callable
from contextlib import suppress
from types import ModuleType
from typing import Any, Literal, NamedTuple

from msgspec import json
from msgspec.structs import replace

from mantlet.engine.remarks import unknown_id
from mantlet.errors import InputError, MantletError
from mantlet.gurps.house_rules import DESPERATE
from mantlet.lab.compare.gurps import SHIELDS
from mantlet.narration.gurps import sentences as gurps_words
from mantlet.narration.osr import sentences as osr_words
from mantlet.osr.model import SIZES
from mantlet.readers.checking import check
from mantlet.readers.house_rules import rule_format, rule_table
from mantlet.readers.keys import Keys
from mantlet.readers.text import parse_document
from mantlet.render.document import Grid
from mantlet.render.previews.gurps import GURPS_BEARER, SHIELD_SKILL, gurps_preview
from mantlet.render.previews.osr import OSR_BEARER, osr_preview
from mantlet.render.rule_file import rule_file
from mantlet.table.state import Fight
from mantlet.table.store.saved import Moment
from mantlet.web.forms import gurps_rule, rule
from mantlet.web.forms.naming import USUAL_NAME
from mantlet.web.messages import Call, Reply, download, redirect
from mantlet.web.routing import Body, api, html, page, saved_fight, sentence, uploaded


class _Side(NamedTuple):
    """One game's side of the Builder. The odds are for one of its `shields`."""

    form: ModuleType
    sentences: Callable[[Any], str]
    preview: Callable[[Any, str], list[Grid]]
    shields: tuple[str, ...]
    usual_shield: str
    bearer: dict[str, Any]


class _OpenBody(Keys):
    """A rule file as base64, and the side of the Builder that is showing."""

    file: str
    game: Literal["gurps", "osr"]


_SIDES = {
    "osr": _Side(rule, osr_words.sentences, osr_preview, SIZES, "medium", OSR_BEARER),
    "gurps": _Side(
        gurps_rule, gurps_words.sentences, gurps_preview, SHIELDS, "medium-heavy",
        GURPS_BEARER | {"shield_skill": SHIELD_SKILL},
    ),
}  # fmt: skip
# The article's own defenses, each in the place of the original, so that a change to one counts.
_DESPERATE_TO_CHANGE = replace(
    DESPERATE, defenses=tuple(replace(each, replaces=each.id) for each in DESPERATE.defenses)
)


def _open_fight(call: Call) -> Moment | None:
    with suppress(MantletError):
        return saved_fight(call, call.query.get("fight", "")).now(0)
    return None


def _game(call: Call, fight: Fight | None = None) -> str:
    """As the address says. A bare one follows the open fight, and one of old holds an OSR rule."""
    if (game := call.query.get("game")) in _SIDES:
        return game
    return fight.game if fight and set(call.query) == {"fight"} else "osr"


def _view(call: Call) -> Reply:
    query, now = call.query, _open_fight(call)
    fight = now.fight if now else None
    side = _SIDES[game := _game(call, fight)]
    own = fight.own_rules if fight and fight.game == game else ()
    known = {DESPERATE.id: _DESPERATE_TO_CHANGE} if game == "gurps" else {}
    known |= rule_format(game).with_own(own)
    if start := query.get("start"):
        if start not in known:
            raise unknown_id("rule", start, known)
        name = known[start].name + ("" if known[start] in own else ", my way")
        along = query.changed(**dict.fromkeys(set(query) - {"fight", "size"}))
        filled = side.form.builder_query(replace(known[start], name=name))
        return redirect(f"{call.root}builder?{filled}&{along}")
    size = query["size"] if query.get("size") in side.shields else side.usual_shield
    context: dict[str, Any]
    try:
        made = side.form.rule_from(query)
        context = {
            "rule": made,
            "errors": {},
            "sentence": side.sentences(made),
            "odds": side.preview(made, size),
            "table": json.encode(rule_table(made)).decode(),
        }
    except InputError as error:
        context = {"rule": None, "errors": {error.key: sentence(error)}}
    return html(
        call, "builder.html",
        game=game, known=known.values(), form=side.form, usual_name=USUAL_NAME, sizes=side.shields,
        size=size, bearer=side.bearer, can_join=bool(fight and fight.game == game), own=own,
        rules_on=fight.rules.on if fight else (), is_holding=bool(now and now.pending),
        moment=now, **context,
    )  # fmt: skip


def _file(call: Call) -> Reply:
    made = _SIDES[_game(call)].form.rule_from(call.query)
    return download(rule_file(rule_table(made)).encode(), f"{made.id}.toml", "application/toml")


def _open(call: Call, body: Body) -> object:
    """The query for the rule in a file, on the side of whichever game it is for."""
    asked = check(body, _OpenBody)
    document, refusals = parse_document(uploaded(asked.file)), []
    for game in dict.fromkeys((asked.game, *_SIDES)):
        try:
            rules = rule_format(game).read(document)
        except InputError as error:
            refusals.append(error)
            continue
        if len(rules) != 1:
            raise InputError(f"that file has {len(rules)} rules, and the Builder takes one.")
        return {"query": _SIDES[game].form.builder_query(rules[0])}
    raise refusals[0]


ROUTES = [page("/builder", _view), page("/builder.toml", _file), api("POST", "/builder", _open)]
