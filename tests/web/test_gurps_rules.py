"""A GURPS rule of the GM's own, guards and walls, through the web core."""

import base64
import json
import tomllib
from html import unescape
from urllib.parse import parse_qsl, urlencode

import pytest
from msgspec.structs import replace
from scenes import chance, guarded
from web.screen import Page, Screen

import mantlet
from mantlet.readers.gurps_rules import GURPS_RULES
from mantlet.web.core import Core
from mantlet.web.forms.gurps_rule import builder_query, rule_from
from mantlet.web.messages import Query, Request

DIVE = {"game": "gurps", "name": "Dive", "defenses.0.like": "dodge", "defenses.0.bonus": "+3"}


def get(home, path, fields):
    core = Core(home)
    reply = core.answer(Request("GET", path, urlencode(fields)))
    if reply.status == 307:
        reply = core.answer(Request("GET", path, reply.headers["Location"].partition("?")[2]))
    return reply.content.decode()


@pytest.mark.parametrize("rule", GURPS_RULES.built_in.values(), ids=lambda rule: rule.id)
def test_the_builder_can_start_from_any_rule(rule):
    built = rule_from(Query(builder_query(rule)))
    defenses = tuple(
        replace(mine, id=theirs.id)
        for mine, theirs in zip(built.defenses, rule.defenses, strict=True)
    )
    assert replace(built, id=rule.id, text=rule.text, source=rule.source, defenses=defenses) == rule


def test_it_can_start_from_the_articles_defenses(home):
    page = Page(get(home, "/builder", {"game": "gurps", "start": "desperate"}))
    assert "DB counts twice" in page.text
    assert "22.5%" in page.text  # as in the README, for the same sword and shield


def test_the_builder_tells_saves_and_refuses(home):
    page = Page(get(home, "/builder", DIVE | {"defenses.0.db_times": 0}))
    assert "Dive is a defense like a Dodge. It is at +3." in page.text
    assert f"11 {float(chance(4) + (chance(14) - chance(4)) * (1 - chance(11))):.1%}" in page.text
    (saved,) = GURPS_RULES.read(tomllib.loads(get(home, "/builder.toml", DIVE)))
    assert [(each.id, each.like, each.bonus) for each in saved.defenses] == [("dive", "dodge", 3)]
    behind = unescape(get(home, "/builder", DIVE | {"defenses.0.from": "rear"}))
    assert "it is never on offer" in behind
    assert "<b>" not in get(home, "/builder", DIVE | {"name": "<b>Dive"}).partition("<main")[2]


@pytest.mark.parametrize("showing", ["gurps", "osr"])
@pytest.mark.parametrize("fields", [DIVE, {"name": "Boss", "ac": "2"}], ids=str)
def test_a_saved_rule_opens_on_its_own_games_side(home, fields, showing):
    def opened(text):
        body = {"file": base64.b64encode(text.encode("utf-16")).decode(), "game": showing}
        sent = Request("POST", "/api/builder", body=json.dumps(body).encode())
        return json.loads(Core(home).answer(sent).content)

    saved = get(home, "/builder.toml", fields)
    again = dict(parse_qsl(opened(saved)["query"]))
    assert get(home, "/builder.toml", again) == saved
    assert "defenses.0.name" not in again  # so it still follows the rule's name
    assert "bonsu" in opened('id = "x"\nbonsu = 1')["error"]["message"]


def test_a_rule_does_not_break_into_a_blow(home):
    screen = Screen(home, guarded())
    assert "middle of a blow" not in get(home, "/builder", DIVE | {"fight": "test"})
    blow = {"type": "attack", "who": "Raider", "whom": "Wizard"}
    screen.saved.hold(blow, mantlet.Answers(rolls={"attack": [10]}))
    assert "disabled>Use it in test" in get(home, "/builder", DIVE | {"fight": "test"})


def test_guards_and_walls_are_set_from_the_table(home):
    screen = Screen(home, guarded({"guards": [], "count": 2}))
    assert screen.tool("guard", "Knight 1", whom="Wizard", dialog="ranks") is None
    assert "guards Wizard" in screen.page.text
    assert "guarded by Knight 1" in screen.page.text
    assert screen.tool("formation", "Party", formation="wall", dialog="ranks") is None
    assert [screen[name].formation for name in ("Knight 2", "Wizard")] == ["wall", None]
