"""Seats over HTTP: joining, answering, taking turns, and lasting."""

import io
import json
import os
import re
import stat
import zipfile
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from servers import Server
from web.seats import CAVE, DEN, PIP, RAIDER, Caller, a_gm

import mantlet
from mantlet.web.core import Core
from mantlet.web.hosting import Hosting
from mantlet.web.messages import Request

ATTACK = {"type": "attack", "who": "Pip", "whom": "Raider"}
WIZARD = PIP | {
    "powers": [
        {"name": "Zap", "skill": 15, "cost": 1, "damage": "1d", "levels": 3},
        {"name": "Balm", "ask": ["heal"]},
    ]
}


@pytest.fixture
def gm():
    return a_gm()


def test_the_bearer_chooses_their_own_desperate_block(gm):
    pip, bo = gm.invite("Pip"), gm.invite("Bo")
    gm.swing(rolls={"attack": 10, "defense": 9, "damage": 8})
    options = {each["id"]: each for each in pip.fight()["pending"]["choice"]["options"]}
    # Shield 12 gives Block 9. It has +2 for DB, and +2 for being desperate.
    assert options["desperate-block"]["target"] == 13
    assert options["desperate-block"]["cost"] == "the turn's one Block, and shield HP"
    assert options["none"]["p_injury"] == 1  # 2d+1 against DR 2
    assert (bo.fight()["pending"], bo.fight()["waiting_on"]) == (None, "Pip")
    bo.answer("none", 403)
    after = pip.answer("Desperate Block")["fight"]
    assert (after["pending"], after["fighters"]["Pip"]["shield_hp"]) == (None, 20 - 7)  # (9-4)x1.5
    assert gm("GET", "log").json()["log"][-1]["choices"][0]["id"] == "desperate-block"


def test_the_gm_answers_for_anyone_and_the_slower_is_told(gm):
    pip = gm.invite("Pip")
    seen = gm.swing()["fight"]["revision"]
    gm.answer("dodge", revision=seen)
    assert pip.answer("block", 409, revision=seen)["error"]["key"] == "revision"
    assert pip.answer("block", 409)["error"]["key"] == "pending"
    assert [each["id"] for each in gm("GET", "log").json()["log"][-1]["choices"]] == ["dodge"]


def test_of_two_who_answer_at_once_one_counts(gm):
    callers = gm, gm.invite("Pip"), gm.invite("Pip")
    for _ in range(5):
        body = {
            "answer": "dodge",
            "revision": gm.swing(rolls={"attack": 10, "defense": 4})["fight"]["revision"],
        }
        with ThreadPoolExecutor(3) as pool:
            replies = pool.map(lambda each, body=body: each("POST", "answer", body, None), callers)
        assert sorted(each.status_code for each in replies) == [200, 409, 409]
    assert len(gm("GET", "log").json()["log"]) == 1 + 5


def test_an_answer_that_is_sent_again_counts_once(gm):
    pip = gm.invite("Pip")
    keys = {"id": "a", "revision": gm.swing(ask=True)["fight"]["revision"]}
    first = pip.answer("dodge", **keys)
    assert first["needs"]["purpose"] == "Pip's Dodge"
    assert pip.answer("dodge", **keys) == first
    pip.answer(4)
    gm.swing(whom="Bo", id="a")  # a seat's ids are its own
    assert pip.answer("dodge", **keys)["fight"]["waiting_on"] == "the GM"
    assert gm.fight()["pending"]["who"] == "Bo"


def test_each_player_rolls_their_own_dice_or_the_pages(gm):
    pip, bo = gm.invite("Pip"), gm.invite("Bo")
    pip("POST", "/api/seat", {"own_dice": True})
    bo("POST", "/api/seat", {"own_dice": False})
    gm.swing(rolls={"attack": 10, "damage": 2})
    assert pip.answer("dodge")["needs"]["dice"] == "3d6"
    pip.answer(19, 400)
    assert (
        "Pip's Dodge rolls 5 against 10" in pip.answer(5)["fight"]["story"][-1]["steps"][2]["text"]
    )
    gm.swing(whom="Bo", ask=True, rolls={"attack": 10, "damage": 2}, seed=1)
    assert bo.answer("dodge")["fight"]["waiting_on"] is None


def test_a_players_die_is_not_used_for_someone_elses_roll_of_that_name(gm):
    pip = gm.invite("Pip")
    pip("POST", "/api/seat", {"own_dice": True})
    gm.act(type="roll", who=["Raider", "Pip", "Bo"], what="12", body={"hold": True})
    pip.answer(18)
    rolls = gm("GET", "log").json()["log"][-1]["rolls"]
    assert [(each["typed"], each["typed"] and each["faces"]) for each in rolls] == [
        (False, False), (True, 18), (False, False),
    ]  # fmt: skip


def test_a_players_attack_asks_the_gm_for_the_foes_dice_if_the_gm_rolls_real_ones(gm):
    pip = gm.invite("Pip", acts=True)
    gm("POST", "sharing", {"real_dice": True})
    assert pip.act(**ATTACK)["needs"]["target"] == 13
    assert pip.answer(10)["fight"]["waiting_on"] == "the GM"
    assert gm.fight()["pending"]["needs"]["who"] == "Raider"


def test_a_player_takes_their_own_turn_once_if_the_gm_allows(gm):
    pip = gm.invite("Pip")
    pip.act(403, **ATTACK)
    gm("POST", f"seats/{pip.id}", {"acts": True})
    assert pip.act(type="guard", who="Pip", whom="Bo")["fight"]["fighters"]["Pip"]["guards"] == [
        "Bo"
    ]
    assert pip.act(type="maneuver", who="Pip", maneuver="all-out-defense")["fight"]["your_turn"]
    assert pip.act(403, **ATTACK)["error"]["fact"] == "Pip has acted this turn."
    assert pip.act(type="next")["fight"]["current"] == "Bo"
    assert pip.act(403, type="next")["error"]["fact"] == "It is not your turn."


ZAP = {"type": "use", "who": "Pip", "power": "Zap", "whom": "Raider"}
NOT_THEIRS = [
    *({"type": "attack", "who": who, "whom": "Raider"} for who in ("Bo", "Party", ["Pip", "Bo"])),
    ATTACK | {"defense": "none"},
    ATTACK | {"times": 2},
    *(
        ATTACK | {"attack": keys}
        for keys in (
            {"from": "rear"}, {"Critical": "triple"}, {"retreat": False}, {"guard": "no"},
            {"modifiers": [{"label": "mine", "amount": 9}]},
        )
    ),
    ZAP | {"values": {"damage": "9d"}},
    ZAP | {"values": {"heal": "9d"}},
    ZAP | {"new": True},
    ZAP | {"keep": True},
    ZAP | {"modifiers": [{"label": "mine", "amount": 9}]},
    {"type": "guard", "who": "Bo", "whom": "Pip"},
    {"type": "heal", "who": "Pip", "amount": 1},
    {"type": "set", "who": "Pip", "values": {"side": "Foes"}},
    {"type": "add", "like": "Raider", "side": "Party"},
    {"type": "roll", "who": "Raider", "what": "HT"},
]  # fmt: skip


def test_what_is_the_gms_to_say_is_refused():
    gm = a_gm(DEN | {"fighters": [WIZARD, *DEN["fighters"][1:]]})
    pip = gm.invite("Pip", acts=True)
    for action in NOT_THEIRS:
        pip.act(403, **action)
    for keys in ({"seed": 0}, {"rolls": {"defense": 18}}, {"choices": {"defense": "none"}}):
        pip.act(403, **ATTACK, body=keys)
    assert gm.fight()["revision"] == 0
    pip.act(type="use", who="Pip", power="Balm", whom="Bo", values={"heal": "1d"})
    gm("POST", "undo", {})
    assert pip.act(**ZAP, values={"level": 2}, body={"ask": True})["needs"]["target"] == 15


def test_a_seat_outlasts_a_restart_and_a_rename_until_it_is_taken_back(gm):
    pip = gm.invite("Pip")
    gm.act(type="set", who="Pip", values={"name": "Pippin"})
    gm("POST", "rename", {"name": "lair"})
    gm = a_gm(None)
    pip.client = gm.client
    assert pip("GET", "/api/seat").json()["fight"] == "lair"
    assert pip.fight("LAIR")["yours"] == ["Pippin"]
    assert gm("DELETE", f"/api/fights/lair/seats/{pip.id}").json()["seats"] == []
    pip("GET", "/api/fights/lair", status=403)


def test_seats_follow_their_fighters_into_the_next_fight(gm):
    pip, bo, screen, rival = (gm.invite(*each) for each in (["Pip"], ["Bo"], [], ["Raider"]))
    gm("POST", "sharing", {"odds": "none", "reveal": ["Raider"]})
    gm.act(type="set", who="Bo", values={"out": "dead"})
    foes = [RAIDER, RAIDER | {"name": "Bo"}]  # not the same Raider, and Bo has risen against them
    after = mantlet.SavedFight("den")
    mantlet.SavedFight("two").start(
        mantlet.load(DEN | {"fighters": [*foes, PIP]}), after=after, side="Party"
    )
    pip("GET", status=403)
    assert [each.fight("two")["yours"] for each in (pip, bo, screen)] == [["Pip"], [], []]
    for each in (pip, bo, screen):
        assert [name for name, seen in each.fight("two")["fighters"].items() if "hp" in seen] == [
            "Pip"
        ]
    assert rival.fight("den")["yours"] == ["Raider"]
    assert gm("GET", "/api/fights/two/seats").json()["odds"] == "none"


def test_a_seat_waits_out_a_deleted_fight_and_is_brought_to_another(gm):
    pip = gm.invite("Pip")
    gm("DELETE")
    gm("POST", "/api/fights", {"name": "den", "scenario": DEN})
    pip("GET", status=403)
    assert "Your seat is kept" in pip.page()
    assert gm("POST", f"seats/{pip.id}", {}).json()["token"] == pip.token
    assert pip.fight()["yours"] == ["Pip"]


def test_a_foe_who_is_given_an_undone_fighters_id_is_not_theirs(gm):
    gm.act(type="add", fighter=PIP | {"name": "Cy"})
    cy = gm.invite("Cy")
    gm("POST", "undo", {})
    gm.act(type="add", fighter=RAIDER | {"name": "Lich"})
    assert gm.fight()["fighters"]["Lich"]["id"] == 4
    assert cy.fight()["yours"] == []
    assert "hp" not in cy.fight()["fighters"]["Lich"]


def test_an_invitation_is_for_fighters_who_are_there(gm):
    assert gm("POST", "seats", {"fighters": ["Nobody"]}, 400).json()["error"]["key"] == "fighters"
    assert gm("POST", "seats", {"fighters": ["party", "Pip"]}).json()["fighters"] == ["Pip", "Bo"]


def test_no_token_is_in_an_export_a_backup_a_log_or_a_copy(gm, home):
    pip = gm.invite("Pip", acts=True)
    pip.act(type="next", body={"id": "x"})
    gm("POST", "copy", {"name": "twin"})
    backup = zipfile.ZipFile(io.BytesIO(gm("GET", "/api/backup").content))
    kept = [gm("GET", each).content for each in ("export", "log", "log.md", "/fights/den/cards")]
    kept += [*map(backup.read, backup.namelist()), *(f.read_bytes() for f in home.glob("fight-*"))]
    assert not any(pip.token.encode() in each for each in kept)
    assert gm("GET", "/api/fights/twin/seats").json()["seats"] == []
    assert os.name == "nt" or stat.S_IMODE((home / "seats.json").stat().st_mode) == 0o600


@pytest.mark.parametrize("content", [b"", b"\xff\xfe{", b'{"version": 2}', b'{"seats": 3}'])
def test_a_damaged_file_of_seats_stops_no_fight_and_is_left_alone(gm, home, content):
    pip = gm.invite("Pip")
    (home / "seats.json").write_bytes(content)
    pip("GET", status=403)
    assert "choice" in gm.swing()
    gm("GET", "/fights/den")
    assert "Delete seats.json" in gm("POST", "seats", {}, 409).text
    assert (home / "seats.json").read_bytes() == content


@pytest.mark.parametrize(
    ("addresses", "host", "first"),
    [
        (["10.0.0.5", "10.8.0.2"], "127.0.0.1:8484", "http://10.0.0.5:8484"),
        (["10.0.0.5", "10.8.0.2"], "10.8.0.2:9", "http://10.8.0.2:9"),
        ([], "[::1]:8484", "http://[::1]:8484"),
        ([], "localhost", "http://localhost"),
    ],
)
def test_a_link_is_to_an_address_that_a_phone_can_reach(addresses, host, first):
    assert Hosting(addresses).origins(host)[0] == first


def test_without_a_server_the_page_says_what_seats_need(home):
    mantlet.SavedFight("den").start(mantlet.load(CAVE))
    site = Core(home)
    assert (
        b"players need <b>mantlet serve</b>"
        in site.answer(Request("GET", "/fights/den/invite")).content
    )
    refusal = site.answer(Request("POST", "/api/fights/den/seats", body=b"{}"))
    assert (refusal.status, b"need `mantlet serve`" in refusal.content) == (400, True)


def test_the_gms_token_lasts_and_a_seat_hears_of_the_terminals_change():
    saved = mantlet.SavedFight("den")
    saved.start(mantlet.load(DEN))
    with Server(lan=True) as server, httpx.Client(base_url=server.url, timeout=15) as client:
        first = server.token
        pip = Caller(client, first).invite("Pip")
        stamp = pip("GET", "/api/seat").json()["stamp"]
        with ThreadPoolExecutor(1) as pool:
            news = pool.submit(pip, "GET", f"/api/seat?since={stamp}")
            with pytest.raises(TimeoutError):
                news.result(0.5)
            saved.act({"type": "next"})
            assert news.result().json()["stamp"] != stamp
        server.kill()
        server.start("--new-token")
        assert server.token != first
        Caller(client, first)("GET", status=403)
        assert pip.fight()["current"] == "Bo"


def test_the_seats_that_1_2_stored_still_open(gm, home):
    den = gm.fight()["id"]
    pip = {"id": 1, "name": "Pip", "side": "Party"}
    seat = {
        "id": 1, "token": "pips", "fight_id": den, "fight_name": "den", "fighters": [pip],
        "acts": True, "own_dice": None,
    }  # fmt: skip
    raider = {"id": 3, "name": "Raider", "side": "Foes"}
    sharing = {"odds": "none", "revealed": [raider], "real_dice": False, "curtain": False}
    stored = {
        "version": 1, "revision": 2, "gm_token": "", "last_id": 1, "seats": [seat],
        "sharing": {den: sharing},
    }  # fmt: skip
    (home / "seats.json").write_text(json.dumps(stored))
    seen = Caller(gm.client, "pips").fight()
    assert (seen["your_turn"], seen["fighters"]["Raider"]["hp"]) == ("Pip", 30)


def test_a_players_page_goes_on_with_a_spell_and_says_what_would_lose_it():
    slow = PIP | {"powers": [{"name": "Sleep", "skill": 15, "time": 3, "condition": "asleep"}]}
    gm = a_gm(DEN | {"fighters": [slow, RAIDER]})
    pip = gm.invite("Pip", acts=True)
    pip.act(type="use", who="Pip", power="Sleep", whom="Raider", end_turn=True)
    gm.act(type="next")
    assert "Go on with Sleep on Raider" in pip.page()
    assert "End my turn, and lose Sleep" in pip.page()
    assert "This gives up Sleep" in pip.page("turn=2+0+Pip&power=")


def test_a_players_defenses_keep_their_places_whichever_is_best(gm):
    pip = gm.invite("Pip")
    assert gm.swing()["choice"]["options"][0]["id"] != "dodge"
    assert re.findall(r'class="choice[^>]*data-answer="(.*?)"', pip.page()) == [
        "dodge", "block", "desperate-block", "parry", "desperate-parry", "desperate-unarmed",
        "none",
    ]  # fmt: skip


def test_a_player_is_warned_of_one_healing_for_a_whole_side():
    healer = PIP | {"powers": [{"name": "Balm", "heal": 2}]}
    pip = a_gm(DEN | {"fighters": [healer, *DEN["fighters"][1:]]}).invite("Pip", acts=True)
    assert "One use would heal all 2" in pip.page("turn=1+0+Pip&power=Balm&of=Balm&on=Party")
