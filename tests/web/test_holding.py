"""A blow that the fight holds, over the web core. Each request goes to a new Core."""

import json
import re

import pytest
from scenes import gurps

import mantlet
from mantlet.web.core import Core
from mantlet.web.messages import Request

SWING = {"type": "attack", "who": "attacker", "whom": "Guard", "end_turn": True}


@pytest.fixture
def send(home):
    def request(route, body=None, status=200):
        method, address = route.split()
        path, _, query = address.partition("?")
        sent = json.dumps(body).encode() if body else b""
        reply = Core(home).answer(Request(method, path, query, sent))
        assert reply.status == status, reply.content
        return json.loads(reply.content) if path.startswith("/api") else reply.content.decode()

    return request


@pytest.fixture
def post(send):
    return lambda route, status=200, **body: send(f"POST /api/fights/gate/{route}", body, status)


def start(**changes):
    saved = mantlet.SavedFight("gate")
    saved.start(gurps(initiative="attacker", defender__hp=40, **changes))
    return saved


def guards_hp(reply):
    return reply["fight"]["fighters"]["Guard"]["hp"]


def test_a_blow_is_begun_on_one_core_and_finished_on_another(send, post, cli):
    saved, body = start(), {"action": SWING, "rolls": {"attack": 10}, "ask": True, "seed": 5}
    stateless = post("actions", **body, choose=True)
    reply = post("actions", **body, hold=True)
    pending = send("GET /api/fights/gate")["pending"]
    assert reply["choice"] == pending["choice"] == stateless["choice"]
    assert (pending["name"], pending["who"], pending["can_step_back"]) == (
        "defense",
        "Guard",
        False,
    )
    assert json.loads(mantlet.to_json(saved.now().pending)) == pending
    assert json.loads(cli.text("fight show gate --json"))["pending"] == pending
    assert "Waiting on Guard" in cli.text("fight show gate")
    assert "Waiting on Guard" in send("GET /fights/gate")

    assert post("retreat", retreat=True)["fight"]["pending"]["retreat"] is True
    assert post("answer", answer="Dodge")["needs"]["target"] == 13  # 8, DB 2 and 3 for the retreat
    assert post("back")["choice"]["name"] == "defense"
    post("answer", answer="none")
    post("answer", 400, answer=13)
    done = post("answer", answer="3")
    assert (guards_hp(done), done["fight"]["pending"]) == (37, None)  # (3 + 1 - DR 2) x 1.5
    post("answer", 409, answer=3)


def test_of_two_answers_one_counts_and_a_repeat_decides_nothing(post):
    start()
    seen = post("actions", action=SWING, hold=True, ask=True)["fight"]["revision"]
    first = post("answer", answer=10, revision=seen, id="laptop")
    assert post("answer", 409, answer=None, revision=seen, id="phone")["error"]["key"] == "revision"
    assert post("answer", answer=10, revision=seen, id="laptop") == first


def test_a_hold_asks_for_choices_unless_told_not_to(post):
    start()
    body = {"action": SWING, "hold": True, "rolls": {"attack": 10}}
    assert "entry" in post("actions", **body, choose=False)
    post("undo")
    assert "choice" in post("actions", **body)


def test_a_second_hold_does_not_end_the_first(send, post):
    start()
    pending = post("actions", action=SWING, hold=True, ask=True)["fight"]["pending"]
    post("actions", 409, action={"type": "next"}, hold=True)
    assert send("GET /api/fights/gate")["pending"] == pending


@pytest.mark.parametrize(("keep", "hp"), [(True, 37), (False, 40)])
def test_stopping_with_or_without_the_finished_blows(post, keep, hp):
    start(attacker__count=3)
    given = {"rolls": {"attack": 10, "damage": 3}, "choices": {"defense": "none"}}
    assert post("actions", action=SWING, hold=True, ask=True, **given)["fight"]["pending"]["blows"]
    reply = post("stop", keep=keep)
    assert (guards_hp(reply), "entry" in reply, reply["fight"]["pending"]) == (hp, keep, None)


def test_an_id_follows_its_fight_and_reaches_no_other(send, post):
    mine = f"?fight_id={start().now().id}"
    post("actions", action=SWING, hold=True, ask=True)
    post("rename", name="bridge")
    start()
    assert post(f"answer{mine}", answer=16)["fight"]["name"] == "bridge"
    assert 'data-name="bridge"' in send(f"GET /fights/gate{mine}")

    send("DELETE /api/fights/bridge")
    assert "deleted" in send(f"GET /fights/bridge{mine}", status=404)
    assert "another fight" in send(f"GET /fights/gate{mine}", status=409)
    assert post(f"actions{mine}", 409, action={"type": "next"})["error"]["key"] == "fight_id"
    send(f"DELETE /api/fights/gate{mine}", status=409)
    assert send("GET /api/fights/gate")["revision"] == 0


def test_an_open_form_keeps_its_fighter_when_another_takes_the_name(send, post):
    saved = start()
    who = re.search(r'data-edit="(#\d+)" aria-label="Edit Guard"', send("GET /fights/gate"))[1]
    for old, new in (("Guard", "Captain"), ("Raider", "Guard")):
        saved.act({"type": "set", "who": old, "values": {"name": new}})
    (action,) = post("form", who=who, was={}, fields={"damage": "2"})["actions"]
    assert post("actions", action=action)["fight"]["fighters"]["Captain"]["hp"] == 38


def test_the_latest_entry_shows_its_own_fighters(send):
    def lately():
        shown = re.search(r'<p id="lately">.*', send("GET /fights/gate"))[0]
        return re.findall("<b>(.*?)</b>", shown)

    saved = start(attacker__count=6)
    saved.act(SWING, mantlet.TypedDice({"attack": [16] * 6}))
    assert "Guard" in lately()
    saved.act({"type": "modifier", "who": "Raider 1", "label": "fears the Guard", "amount": -1})
    assert lately() == ["Raider 1"]
