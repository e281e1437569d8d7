"""The Lab view: a question, the fighters that it is about, and its answer."""

from contextlib import suppress
from typing import Any, NamedTuple

from mantlet.errors import MantletError
from mantlet.gurps.rules import HOUSE_RULES
from mantlet.lab.casts import SIDES, Cast, Member, Side
from mantlet.lab.compare.rows import EVERY_RULE
from mantlet.lab.questions import USUAL_GAIN
from mantlet.lab.stand_ins import EXAMPLES
from mantlet.narration.figures import described
from mantlet.narration.rules import ARTICLES, GAME_TITLES, rule_title
from mantlet.osr.model import SIZES
from mantlet.osr.rules import Rulings
from mantlet.readers.checking import check
from mantlet.render.asked import GURPS_OPTIONS, QUESTIONS, question_line
from mantlet.scenario import game_of
from mantlet.table.store.listing import saved_fights
from mantlet.web.forms import gurps_rule, rule
from mantlet.web.forms import member as member_form
from mantlet.web.forms.casting import Edit, edited
from mantlet.web.forms.question import SEVERAL, Asked
from mantlet.web.forms.starting import SAVED, started
from mantlet.web.lab_jobs import key_of
from mantlet.web.messages import Call, Query, Reply, redirect
from mantlet.web.routing import Body, api, html, page, playable_examples, sentence

_DAYS = {
    "1": "One fight",
    **{str(n): f"{n} in a row, on one shield" for n in (2, 3, 4, 5, 6, 8, 10)},
}
_FIELDS = ("gain", "day", "about")


class _Listed(NamedTuple):
    """A member as the page lists them."""

    member: Member
    figures: str = ""
    assumed: tuple[str, ...] = ()


def _listed(cast: Cast) -> dict[Side, list[_Listed]]:
    scenario = cast.scenario()
    return {
        side: [
            _Listed(member, described(each, scenario.rules), scenario.origins[each.name].assumed)
            for member, each in zip(cast.side(side), cast.fighters(side, scenario), strict=True)
        ]
        for side in SIDES
    }


def _as_understood(asked: Asked) -> dict[str, Any]:
    """The fighters, and the question in a line; or else what is wrong, by its field."""
    cast, shown = asked.chosen, dict[str, Any](errors={}, rulings=Rulings(), line="", key="")
    with suppress(MantletError):  # it is told of below
        cast = asked.cast
    shown |= {"cast": cast, "sides": {s: [*map(_Listed, cast.side(s))] for s in SIDES}}
    try:
        shown["sides"] = _listed(asked.ruled())
        if asked.game == "osr":
            shown["rulings"] = check(cast.setting.get("rulings", {}), Rulings)
        question = asked.question()
        shown |= {
            "line": question_line(question, question.cast.scenario()),
            "key": key_of(question),
        }
    except MantletError as error:
        if error.key in _FIELDS:
            shown["errors"] = {error.key: sentence(error)}
        else:
            shown["errors"] = {"fighters": _cast_error(error, cast)}
    return shown


def _view(call: Call) -> Reply:
    saved = {each.name: each.system for each in saved_fights(call.folder) if each.system}
    asked = Asked(call.query)
    if set(call.query) == {"fight"} and (system := saved.get(call.query["fight"])):
        asked = Asked(Query(call.query.changed(system=system)))
    if (query := started(asked, call.folder)) is not None:
        return redirect(f"{call.root}lab?{query}")
    other = asked.kept.casts.get("osr" if asked.game == "gurps" else "gurps")
    own = [each.get("id") for each in asked.kept.own]
    rules = sorted(
        asked.known_rules("osr").values(),
        key=lambda each: (each.id not in own, each.id != "book", each.id not in ARTICLES),
    )
    return html(
        call,
        "lab.html",
        asked=asked,
        questions=QUESTIONS,
        games=GAME_TITLES,
        asks={s: [ask for ask in EXAMPLES if game_of(s) in EXAMPLES[ask]] for s in GAME_TITLES},
        about=_about(rules, own),
        worth=_worth(asked),
        rules=rules,
        gurps_rules=asked.known_rules("gurps").values(),
        days=_DAYS,
        house_rules=HOUSE_RULES,
        sizes=SIZES,
        gain=USUAL_GAIN,
        examples=playable_examples(by_level=True, game=asked.game if asked.own.has_own else None),
        saved={SAVED + name: name for name in saved},
        waiting=other.system if other and other.has_own and other.system in GAME_TITLES else "",
        builder_query=(gurps_rule if asked.game == "gurps" else rule).builder_query,
        **_as_understood(asked),
    )


def _about(rules: list[Any], own: list[Any]) -> dict[str, str]:
    """What can be tried in an old-school game, starting with the user's own rules."""
    mine = {each.id: f"Your rule: {each.name}" for each in rules if each.id in own}
    bundled = {e.id: rule_title(e) for e in rules if not e.extra and e.id not in (*own, "book")}
    return mine | {EVERY_RULE: "Every rule", SEVERAL: "Several, which I will tick"} | bundled


def _worth(asked: Asked) -> dict[str, str]:
    """The same in GURPS."""
    known, mine = asked.known_rules("gurps"), [each["id"] for each in asked.kept.own_gurps]
    own = {id: f"Your rule: {each.name}" for id, each in known.items() if id in mine}
    return (
        own | GURPS_OPTIONS | {id: f"House rule: {each.name}" for id, each in known.items()} | own
    )


def _cast_error(error: MantletError, cast: Cast) -> str:
    """An error in the fighters, led by the name of the one at fault in place of their key."""
    names = (m.name for n, (_, m) in enumerate(cast.in_order()) if f"fighters[{n}]" in error.key)
    return ": ".join([*names, sentence(error)])


def _fighter(call: Call) -> Reply:
    place = {key: call.query.get(key) or None for key in ("side", "name", "index")}
    asked = Asked(call.query)
    member = check(place | {"query": ""}, Edit).member(asked)
    context = member_form.context(asked.chosen, member)
    return html(call, "lab_fighter.html", combatant=None, member=member, **context)


def _edit(call: Call, body: Body) -> object:
    return {"query": edited(check(body, Edit))}


ROUTES = [page("/lab", _view), page("/lab/fighter", _fighter), api("POST", "/lab/cast", _edit)]
