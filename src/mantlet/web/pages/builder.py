"""The Builder view: an old-school shield rule made in a form, with its sentence and its odds."""

from contextlib import suppress
from typing import Any

from msgspec import json
from msgspec.structs import replace

from mantlet.api.odds import OsrOdds, odds
from mantlet.errors import InputError, MantletError, unknown
from mantlet.narration.osr.sentences import sentences
from mantlet.osr.model import SIZES
from mantlet.osr.parts import ShieldRule
from mantlet.readers.keys import RawKeys
from mantlet.readers.scenarios import Source
from mantlet.readers.shield_rules import built_in_rules, rule_table
from mantlet.render.document import Cell, Grid, number, percent
from mantlet.render.rule_file import rule_file
from mantlet.table.state import Fight
from mantlet.web.forms import rule as form
from mantlet.web.messages import Call, Reply, download, redirect
from mantlet.web.routing import html, page, saved_fight, sentence

_BEARER = {"ac": 14, "hp": 17, "save": 15, "level": 3, "damage": "1d8"}
_ATTACKS: dict[str, RawKeys] = {
    "An orc's sword (+0, 1d6)": {"damage": "1d6"},
    "An arrow (+0, 1d6)": {"damage": "1d6", "kind": "missile"},
    "An ogre's club (+4, 1d10)": {"damage": "1d10", "attack_bonus": 4, "size": 1},
    "Claw, claw, bite (+4, 1d4/1d4/1d8)": {"damage": ["1d4", "1d4", "1d8"], "attack_bonus": 4},
    "A breath (3d6)": {"damage": "3d6", "kind": "magic"},
}


def _odds(rule: ShieldRule, size: str) -> Grid:
    def against(attacker: RawKeys, shield: str | bool, *rules: str) -> OsrOdds:
        keys = {"system": "ose", "rules": rules, "house_rules": [rule_table(rule)]}
        pair = {"attacker": attacker, "defender": _BEARER | {"shield": shield}}
        found = odds(Source(keys | pair).build())
        assert isinstance(found, OsrOdds)
        return found

    rows: list[list[Cell]] = []
    for name, attacker in _ATTACKS.items():
        bare, book = against(attacker, False), against(attacker, size)
        own = against(attacker, size, rule.id)
        rows.append(
            [name, percent(own.p_injury), *(number(e.mean_injury) for e in (own, book, bare))]
        )
    return Grid(["Attack", "Hurts", "Mean damage", "By the book", "With no shield"], rows)


def _old_school_fight(call: Call) -> Fight | None:
    """The open fight, if a shield rule can be used in it."""
    with suppress(MantletError):
        fight = saved_fight(call, call.query.get("fight", "")).now(0).fight
        return fight if fight.game == "osr" else None
    return None


def _view(call: Call) -> Reply:
    query, fight = call.query, _old_school_fight(call)
    known = built_in_rules() | {rule.id: rule for rule in (fight.house_rules if fight else ())}
    if start := query.get("start"):
        if start not in known:
            raise unknown("rule", start, known)
        name = known[start].name + ("" if start not in built_in_rules() else ", my way")
        along = query.changed(**dict.fromkeys(set(query) - {"fight", "size"}))
        filled = form.builder_query(replace(known[start], name=name))
        return redirect(f"{call.root}builder?{filled}&{along}")
    size = query["size"] if query.get("size") in SIZES else "medium"
    context: dict[str, Any] = {"rule": None, "errors": {}}
    try:
        rule = form.rule_from(query)
        table = json.encode(rule_table(rule)).decode()
        context |= {
            "rule": rule,
            "sentence": sentences(rule),
            "odds": _odds(rule, size),
            "table": table,
        }
    except InputError as error:
        context = {"rule": None, "errors": {error.key: sentence(error, beside_field=True)}}
    return html(
        call, "builder.html",
        known=known.values(), form=form, sizes=SIZES, size=size, bearer=_BEARER,
        can_join=bool(fight), **context,
    )  # fmt: skip


def _file(call: Call) -> Reply:
    rule = form.rule_from(call.query)
    return download(rule_file(rule_table(rule)).encode(), f"{rule.id}.toml", "application/toml")


ROUTES = [page("/builder", _view), page("/builder.toml", _file)]
