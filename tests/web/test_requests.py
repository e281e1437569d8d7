"""Small things in a request that must be heeded, and what is taken when it names no target."""

import json
import re

import pytest
from scenes import GURPS, osr
from starlette.testclient import TestClient

import mantlet
from mantlet.web.core import Core
from mantlet.web.messages import Request
from mantlet.web.serving.app import create_app


@pytest.fixture
def post(home):
    core = Core(home)

    def send(path, **body):
        reply = core.answer(Request("POST", f"/api/{path}", body=json.dumps(body).encode()))
        return reply.status, json.loads(reply.content)

    return send


@pytest.mark.parametrize("step", ["undo", "redo"])
def test_undo_and_redo_from_a_screen_that_is_behind_are_refused(post, step):
    post("fights", name="gate", scenario=GURPS)
    for _ in range(2):
        seen = post("fights/gate/actions", action={"type": "next"})[1]["fight"]["revision"]
    latest = post("fights/gate/undo")[1]["fight"]["revision"]
    assert post(f"fights/gate/{step}", revision=seen)[0] == 409
    assert post(f"fights/gate/{step}", revision=latest)[0] == 200


def test_zero_is_a_seed_like_any_other(post, cli):
    assert post("attack", scenario=GURPS, ask=True, seed=0)[1]["needs"]["seed"] == 0
    volley = "attack fighter-and-orc --times 30 --seed 0"
    assert cli.json(volley) == cli.json(volley)
    assert mantlet.duel(osr(), simulate=5, seed=0).seed == 0
    assert mantlet.narrate(osr(), seed=0)[0].seed == 0


def test_the_cookie_with_the_token_is_kept_from_scripts_and_other_sites():
    client = TestClient(create_app(token="secret"), "http://127.0.0.1", follow_redirects=False)
    cookie = client.get("/?token=secret").headers["set-cookie"]
    assert {"httponly", "samesite=lax"} <= set(cookie.lower().split("; "))


def test_the_target_on_offer_is_the_last_one_until_they_fall(home):
    def offered():
        page = Core(home).answer(Request("GET", "/fights/gate", "attacker=Orc")).content.decode()
        return re.search(r"Orc against (Hild \d)", re.sub("<.*?>", "", page))[1]

    saved = mantlet.SavedFight("gate")
    saved.start(osr(defender__count=3, initiative="attacker"))
    assert offered() == "Hild 1"
    saved.act({"type": "attack", "who": "Orc", "whom": "Hild 2"}, mantlet.TypedDice({"attack": 2}))
    assert offered() == "Hild 2"
    for fallen in ("Hild 1", "Hild 2"):
        saved.act({"type": "damage", "who": fallen, "amount": 8})
    assert offered() == "Hild 3"
