"""The Lab view: a question, the fighters that it is about, and its answer."""

from typing import Annotated, Any, NamedTuple

from msgspec import Meta
from msgspec.structs import replace

from mantlet.engine.remarks import fact
from mantlet.errors import InputError, MantletError, blame
from mantlet.gurps.rules import HOUSE_RULES
from mantlet.lab.compare.gurps import POSTURES, SHIELDS, shield_title
from mantlet.lab.questions import Cast, Member, Side
from mantlet.narration.figures import described
from mantlet.narration.rules import GAME_TITLES
from mantlet.osr.model import SIZES
from mantlet.osr.rules import Rulings
from mantlet.readers.checking import check
from mantlet.readers.keys import Keys, Name, RawKeys
from mantlet.table.store.listing import saved_fights
from mantlet.web.forms import gurps_rule, rule
from mantlet.web.forms import member as member_form
from mantlet.web.forms.filled import Fields, Filled
from mantlet.web.forms.question import USUAL_GAIN, Asked
from mantlet.web.forms.starting import SAVED, started
from mantlet.web.messages import Call, Query, Reply, redirect
from mantlet.web.routing import Body, api, html, page, playable_examples, sentence, uploaded

_QUESTIONS = {
    "rule": "Which shield rule suits my game?",
    "find": "What rule makes a shield worth so much?",
    "duel": "Who wins this duel?",
    "party": "How does my party fare?",
    "worth": "Is this worth it in GURPS?",
}
_WORTH: dict[str, str] = {
    "desperate-defenses": "Desperate Defenses",
    "guarding": "Guarding an ally",
    "wall": "A shield wall",
    "shield-wall-training": "Shield-Wall Training",
    **{base: shield_title(base) for base in SHIELDS},
    **{str(posture): posture.capitalize() for posture in POSTURES},
    "shields": "Every shield",
    "postures": "Every posture",
    "all": "Desperate Defenses, shields, postures and your own rules",
}
_DAYS = {
    "1": "One fight",
    **{str(n): f"{n} in a row, on one shield" for n in (2, 3, 4, 5, 6, 8, 10)},
}
_BESIDE_THE_NAME = ("count", "weight", "meets", "guards", "formation")
_SIDES: tuple[Side, ...] = ("us", "them")


class _Listed(NamedTuple):
    """A member as the page lists them."""

    member: Member
    figures: str
    assumed: tuple[str, ...]


class _EditBody(Keys):
    """A change to the Lab's cast. Without an `index`, it is to the whole side."""

    query: str
    side: Side = "us"
    index: Annotated[int, Meta(ge=0, le=1000)] | None = None
    text: str = ""
    file: str | None = None
    fields: Fields | None = None
    was: Fields = {}
    numbers: Fields = {}
    remove: bool = False
    forget_rule: Name | None = None


def _listed(cast: Cast) -> dict[Side, list[_Listed]]:
    scenario = cast.scenario()
    return {
        side: [
            _Listed(member, described(each, scenario.rules), scenario.origins[each.name].assumed)
            for member, each in zip(cast.side(side), cast.fighters(side, scenario), strict=True)
        ]
        for side in _SIDES
    }


def _view(call: Call) -> Reply:
    asked = Asked(call.query)
    if (query := started(call, asked)) is not None:
        return redirect(f"{call.root}lab?{query}")
    context: dict[str, Any] = {"problem": ""}
    rulings = Rulings()
    try:
        context["sides"] = _listed(asked.ruled())
        if asked.game == "osr":
            rulings = check(asked.cast.setting.get("rulings", {}), Rulings)
    except MantletError as error:
        unbuilt = {
            side: [_Listed(each, "", ()) for each in asked.cast.side(side)] for side in _SIDES
        }
        context = {"sides": unbuilt, "problem": _cast_error(error, asked.cast)}
    saved = (each.name for each in saved_fights(call.folder) if each.system)
    return html(
        call,
        "lab.html",
        asked=asked,
        cast=asked.cast,
        questions=_QUESTIONS,
        games=GAME_TITLES,
        worth=_worth(asked),
        rules=asked.known_rules("osr").values(),
        gurps_rules=asked.known_rules("gurps").values(),
        days=_DAYS,
        house_rules=HOUSE_RULES,
        sizes=SIZES,
        gain=USUAL_GAIN,
        examples=playable_examples(by_level=True),
        saved={SAVED + name: name for name in saved},
        rulings=rulings,
        builder_query=(gurps_rule if asked.game == "gurps" else rule).builder_query,
        **context,
    )


def _worth(asked: Asked) -> dict[str, str]:
    """What can be tried in GURPS, starting with the user's own rules."""
    known, mine = asked.known_rules("gurps"), [each["id"] for each in asked.kept.own_gurps]
    own = {id: f"Your rule: {each.name}" for id, each in known.items() if id in mine}
    return own | _WORTH | {id: f"House rule: {each.name}" for id, each in known.items()} | own


def _cast_error(error: MantletError, cast: Cast) -> str:
    """An error in the fighters, led by the name of the one at fault in place of their key."""
    members = cast.us + cast.them if cast.leads == "us" else cast.them + cast.us
    names = (m.keys["name"] for n, m in enumerate(members) if f"fighters[{n}]" in error.key)
    return ": ".join([*names, sentence(MantletError(fact(error.problem)))])


def _member(cast: Cast, side: Side, index: int | None) -> Member | None:
    if index is not None and index >= len(cast.side(side)):
        raise InputError("that fighter is no longer listed.")
    return None if index is None else cast.side(side)[index]


def _fighter(call: Call) -> Reply:
    place = {key: call.query.get(key) or None for key in ("side", "index")}
    cast, at = Asked(call.query).cast, check(place | {"query": ""}, _EditBody)
    member = _member(cast, at.side, at.index)
    context = member_form.context(cast, member)
    return html(call, "lab_fighter.html", combatant=None, member=member, **context)


def _edited(cast: Cast, edit: _EditBody) -> Cast:
    members, old = list(cast.side(edit.side)), _member(cast, edit.side, edit.index)
    place = slice(len(members), None) if edit.index is None else slice(edit.index, edit.index + 1)
    if edit.text or edit.file:
        with blame("file" if edit.file else "text"):
            return cast.reading(edit.side, uploaded(edit.file) if edit.file else edit.text)
    if edit.remove:
        del members[slice(None) if old is None else place]
        cast = replace(cast, unread=()) if old is None else cast
    elif edit.fields is not None:
        members[place] = [member_form.filled_in(cast, old, Filled(edit.fields, edit.was))]
        if style := edit.fields.get("ac.runs"):  # the sheet says how this table writes AC
            cast = replace(cast, setting=cast.setting | {"ac_style": style})
    elif old is not None:
        changes: RawKeys = {k: v for k, v in edit.numbers.items() if k in _BESIDE_THE_NAME}
        if "guards" in changes:
            changes["guards"] = [changes["guards"]] if changes["guards"] else []
        members[place] = [replace(old, keys=old.keys | changes)]
    changed = cast.with_side(edit.side, tuple(members))
    if edit.numbers:
        changed.scenario()  # refuses a number that will not do
    return changed


def _edit(call: Call, body: Body) -> object:
    edit = check(body, _EditBody)
    asked = Asked(Query(edit.query))
    if edit.forget_rule:
        gone, game = edit.forget_rule, asked.game
        kept = asked.kept.with_rules(
            game, (e for e in asked.kept.rules_for(game) if e.get("id") != gone)
        )
        naming = {
            key: [e for e in asked.query.getlist(key) if e != gone]
            for key in ("extra", "on", "worth")
        }
        return {"query": asked.address(kept, run=None, **naming)}
    return {
        "query": asked.address(asked.keeping(_edited(asked.cast, edit)), run=None, typical=None)
    }


ROUTES = [page("/lab", _view), page("/lab/fighter", _fighter), api("POST", "/lab/cast", _edit)]
