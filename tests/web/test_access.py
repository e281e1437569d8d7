"""Every route, against every kind of caller. A new route is the GM's until it is listed here."""

import re

import pytest
from web.seats import DEN, Caller, a_gm

from mantlet.web import core

FOR_ANY_SEAT = {"GET /", "GET /seat", "GET /api/seat", "POST /api/seat"}
FOR_A_SEAT_AT_THE_FIGHT = {"GET /api/fights/{name}"}
FOR_THE_ONE_WHO_IS_ASKED = {"POST /api/fights/{name}/answer"}
FOR_THE_ONE_WHOSE_TURN_IT_IS = {"POST /api/fights/{name}/actions"}
NOT_FOR_THE_GM = FOR_ANY_SEAT - {"GET /"}
BODIES = {
    "POST /api/seat": {"own_dice": True},
    "POST /api/fights/{name}/answer": {"answer": "retreat"},
    "POST /api/fights/{name}/actions": {"action": {"type": "next"}},
}
ROUTES = {f"{each.method} {each.path}": each for each in core.ROUTES}
STATIC = {name for name in ROUTES if name.startswith("GET /static/")}
SEATED = STATIC | FOR_ANY_SEAT
WATCHING = SEATED | FOR_A_SEAT_AT_THE_FIGHT
LET_IN = {
    "nobody": set(),
    "a wrong token": set(),
    "a seat that was taken back": set(),
    "a seat at another fight": SEATED,
    "the table's screen": WATCHING,
    "another player": WATCHING,
    "the player who is asked": WATCHING | FOR_THE_ONE_WHO_IS_ASKED,
    "the player whose turn it is": WATCHING | FOR_THE_ONE_WHOSE_TURN_IT_IS,
    "the GM": set(ROUTES) - NOT_FOR_THE_GM,
}


def callers(gm):
    """It is Pip's turn, and Bo is being asked for a defense."""
    gm("POST", "/api/fights", {"name": "other", "scenario": DEN})
    other = gm("POST", "/api/fights/other/seats", {"fighters": ["Bo"], "acts": True}).json()
    gone = gm.invite("Bo")
    gm("DELETE", f"seats/{gone.id}")
    gm.swing(whom="Bo")
    return {
        "nobody": Caller(gm.client, None),
        "a wrong token": Caller(gm.client, "the-gm"),
        "a seat that was taken back": gone,
        "a seat at another fight": Caller(gm.client, other["token"]),
        "the table's screen": gm.invite(acts=True),
        "another player": gm.invite("Raider", acts=True),
        "the player who is asked": gm.invite("Bo", acts=True),
        "the player whose turn it is": gm.invite("Pip", acts=True),
        "the GM": gm,
    }


def reply_to(caller, name):
    route = ROUTES[name]
    path = re.sub(r"\{\w+\}", "1", route.path.replace("{name}", "den"))
    return caller(
        route.method, path, BODIES.get(name, {} if route.method == "POST" else None), None
    )


@pytest.mark.parametrize("who", LET_IN)
def test_who_is_let_in_where(who, home):
    caller = callers(a_gm())[who]
    before = {file: file.read_bytes() for file in home.iterdir()}
    refusals = {name: reply_to(caller, name) for name in set(ROUTES) - LET_IN[who]}
    assert {name for name, reply in refusals.items() if reply.status_code != 403} == set()
    assert {file: file.read_bytes() for file in home.iterdir()} == before
    said = "".join(reply.text for reply in refusals.values())
    assert who == "the GM" or not re.search(r"\bden\b|\bother\b|Raider|<script", said)
    for name in sorted(LET_IN[who], reverse=True):  # a DELETE comes last
        assert reply_to(caller, name).status_code not in (403, 500), name


def test_a_seat_cannot_tell_which_fights_or_addresses_exist():
    gm = a_gm()
    pip = gm.invite("Pip")
    gm("POST", "/api/fights", {"name": "lair", "scenario": DEN})
    lair = gm.fight("lair")["id"]
    tried = ["lair", "lai", "x" * 99, f"den?fight_id={lair}"]
    assert len({pip("GET", f"/api/fights/{each}", status=403).text for each in tried}) == 1
    assert pip("GET", "/api/nothing", status=403).text == pip("GET", "/api/rules", status=403).text
    assert pip.page("fight=lair") == pip.page("fight=lai")


@pytest.mark.parametrize("path", ["/", "/fights/den", "/seat?token=old", "/api/fights"])
def test_a_phone_without_a_token_gets_a_plain_page(path):
    reply = a_gm().client.get(path, headers={"Accept": "text/html,*/*"})
    assert (reply.status_code, reply.headers["content-type"]) == (403, "text/html; charset=utf-8")
    assert "the GM for" in reply.text


def test_a_seats_token_holds_on_loopback_too():
    gm = a_gm(token=None)
    pip = gm.invite("Pip")
    assert "hp" in gm.fight()["fighters"]["Raider"]
    assert "hp" not in pip.fight()["fighters"]["Raider"]
    pip("POST", "undo", {}, 403)
    for unknown in ("nonsense", "a" * 22):
        Caller(gm.client, unknown)("GET", status=403)
    assert gm.client.get("/api/rules", headers={"Authorization": "Bearer "}).status_code == 403


def test_a_seats_cookie_leads_back_to_it_and_never_outranks_the_gms():
    gm = a_gm()
    pip, browser = gm.invite("Pip"), gm.client
    assert browser.get(f"/seat?token={pip.token}").status_code == 200
    assert browser.get("/").headers["location"] == f"./seat?token={pip.token}"
    assert "Back to your seat" in browser.get("/fights/den").text
    assert "max-age=34560000" in browser.get("/?token=the-gms").headers["set-cookie"].lower()
    assert browser.get("/fights/den").status_code == 200
    assert "hp" not in pip.fight()["fighters"]["Raider"]
