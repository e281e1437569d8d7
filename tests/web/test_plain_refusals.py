"""Bad values in each field of the page's forms, and bad files, are refused in plain words."""

import base64
import json
from urllib.parse import urlencode

import pytest
from jargon import jargon_in
from web.screen import Page, Screen

import mantlet
from mantlet.web.core import Core
from mantlet.web.messages import Request

BAD = ("zzz", "-99999")
GAMES = pytest.mark.parametrize("example", ["sword-and-board", "fighter-and-orc"])


class View(Page):
    def handle_starttag(self, tag, attrs):
        super().handle_starttag(tag, [("value", ""), *attrs])


def shown(core, path, query=()):
    reply = core.answer(Request("GET", path, urlencode(query)))
    if moved := reply.headers.get("Location"):
        reply = core.answer(Request("GET", path, moved.partition("?")[2]))
    assert reply.status < 500
    return View(reply.content.decode())


def refusal(core, path, **body):
    """What the page would show of a refusal, or nothing if there is none."""
    reply = core.answer(Request("POST", f"/api{path}", body=json.dumps(body).encode()))
    assert reply.status < 500
    return json.loads(reply.content).get("error", {}).get("fact", "")


def spoilt(fields, names=None):
    """The fields, with each bad value in each of them in turn."""
    return [fields | {name: bad} for name in names or fields for bad in BAD]


def plain(texts, least):
    """Whether at least so many different things were said, and none with jargon."""
    said = set(texts) - {""}
    assert not sorted({found for each in said for found in jargon_in(each)})
    return len(said) >= least


@GAMES
def test_a_fighters_form(home, example):
    screen = Screen(home, mantlet.load(example))
    fields = screen.get("/fighter", who="#2").forms["fighter-form"]
    was = json.loads(fields.pop("was"))
    sent = ({"who": "#2", "was": was, "fields": each} for each in spoilt(fields))
    assert plain((refusal(screen.core, "/fights/test/form", **each) for each in sent), 15)


@GAMES
def test_the_forms_that_act_on_several(home, example):
    screen = Screen(home, mantlet.load(example))
    forms = screen.get("/fighter", who="several").forms.values()
    sent = (each for fields in forms if "tool" in fields for each in spoilt(fields))
    assert plain((refusal(screen.core, "/fights/test/tool", who=["#2"], fields=e) for e in sent), 8)


@GAMES
def test_an_attacks_options(home, example):
    screen = Screen(home, mantlet.load(example))
    sent = spoilt(screen.page.forms["plan"], screen.page.controls)
    assert plain((shown(screen.core, "/fights/test", each).text for each in sent), 8)


@pytest.mark.parametrize(
    ("path", "query"),
    [
        ("/shield", {}),
        ("/builder", {"game": "osr"}),
        ("/builder", {"game": "gurps"}),
        ("/lab", {"system": "gurps"}),
        ("/lab", {"system": "ose"}),
    ],
)
def test_the_views_whose_address_is_their_form(home, path, query):
    core = Core(home)
    sent = spoilt(query, shown(core, path, query).controls)
    assert plain((shown(core, path, each).text for each in sent), 4)


FILES = [
    'system = "ose"\n[defender]\nhpleft = 3',
    'system = "ose"\nrules = ["cover", "block-value"]',
    'system = "ose"\nrules = ["blok-value"]',
    'system = "ose"\n[defender]\nac = 12\ndac = 2',
    'system = "gurps3"\nrules = ["shield-damage"]',
    '[defender]\ntraits = ["high-pain-threshold", "low-pain-threshold"]',
    '[defender]\ntraits = ["no-bran"]',
    'id = "mine"\nshrinks = true',
    '{"format": "mantlet-fight", "version": 4, "log": 3}',
    "name,ac,hp,current hp\nHild,15,8,-99999\nOdo,15,8,99999",
    "Ogre: AC 5, HD 4+1, Att 1 x club (1d10)",
    "Knight\nST 12; DX 12; IQ 10; HT 11/13; PD 3; Dodge 6.",
]


@pytest.mark.parametrize("text", FILES)
def test_a_bad_file_wherever_it_is_dropped(home, text):
    core, file = Screen(home, mantlet.load("sword-and-board")).core, base64.b64encode(text.encode())
    file, add = file.decode(), {"type": "add", "side": "Foes"}
    said = [
        refusal(core, "/fights", name="new", file=file),
        refusal(core, "/import", name="new", file=file),
        refusal(core, "/fights/test/actions", action=add, file=file),
        refusal(core, "/builder", game="osr", file=file),
        refusal(core, "/lab/cast", query="", side="us", file=file),
    ]
    assert plain(said, 3)


def test_the_terminal_still_has_the_keys(cli, tmp_path):
    (tmp_path / "typo.toml").write_text(FILES[0])
    assert "Did you mean 'hp_left'?" in cli.refusal("odds typo.toml")


def test_rulings_are_named_on_the_page_and_given_by_id_in_the_terminal(home, cli):
    page = shown(Core(home), "/shield", {"base": "large", "sm": -1}).text
    assert "Rulings that bore on this" in page
    assert not jargon_in(page)
    assert "db4-replaces-db3" in cli.words("shield large --sm=-1")
