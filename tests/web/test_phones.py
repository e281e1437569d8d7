"""A GM and two players, each on a screen of their own, over loopback."""

from contextlib import ExitStack

import pytest
from playwright.sync_api import expect
from servers import Server
from web.playing import PHONE, assert_accessible
from web.seats import DEN, PIP, RAIDER

import mantlet

# The blow cannot get through a shield, so only the dice that are typed decide anything.
STOUT = PIP | {"hp": 30, "dr": 9}
FIGHTERS = [RAIDER | {"hp": 1, "policy": ["none"]}, STOUT, STOUT | {"name": "Bo"}]


@pytest.fixture
def phone(browser):
    """Opens a link on a new phone, which fails the test if its page throws."""
    faults = []
    with ExitStack() as phones:

        def opened(link):
            context = phones.enter_context(browser.new_context(viewport=PHONE))
            context.on("weberror", lambda fault: faults.append(fault.error))
            (page := context.new_page()).goto(link)
            return page

        yield opened
    assert faults == []


def invite(gm, name):
    gm.locator("#inviting").get_by_label(name, exact=True).check()
    gm.get_by_role("button", name="Make their code").dblclick(delay=60)
    seat = gm.get_by_role("article", name=name)
    expect(seat.get_by_role("img", name=f"QR code for {name}")).to_be_visible()
    return seat.locator(".link").inner_text()


def roll(screen, word, faces):
    expect(screen.locator("#question")).to_contain_text(word)
    screen.locator("#faces input").fill(str(faces))
    screen.locator("#faces").get_by_role("button", name="OK").click()


def option(screen, name):
    return screen.locator("#options button").filter(has=screen.get_by_text(name, exact=True))


def test_a_gm_and_two_players_play_a_fight_to_its_end(tab, phone):
    gm, saved = tab, mantlet.SavedFight("den")
    saved.start(mantlet.load(DEN | {"fighters": FIGHTERS}))
    with Server(lan=True) as server:
        gm.goto(f"{server.url}/fights/den?token={server.token}")
        gm.get_by_label("Real dice").check()
        gm.get_by_role("link", name="Invite").click()
        gm.wait_for_url("**/invite")
        pip, bo = phone(invite(gm, "Pip")), phone(invite(gm, "Bo"))
        expect(gm.locator("#seats article")).to_have_count(2)
        assert_accessible(gm)
        gm.goto(f"{server.url}/fights/den?target=Pip")

        gm.locator("#go").click()
        roll(gm, "attack", 10)
        expect(option(pip, "Desperate Block")).to_contain_text(
            "HP off the shield. Costs the turn's"
        )
        expect(gm.locator("#turn")).to_contain_text("Waiting on Pip")
        expect(gm.locator("#asking")).to_be_hidden()
        expect(bo.locator("#now")).to_have_text("Waiting on Pip")
        assert_accessible(pip)

        server.kill()
        option(pip, "Desperate Block").dblclick(delay=60)
        expect(pip.locator("#signal")).to_be_visible()
        server.start()
        roll(pip, "Pip's Desperate Block: roll 3d6 against 13", 9)
        roll(gm, "damage", 6)
        expect(pip.locator("#mine")).to_contain_text("16/20")  # (7 - DR 4) x 1.5

        pip.get_by_role("button", name="Guard Bo").click()
        pip.get_by_role("button", name="Stop guarding Bo").click()
        expect(pip.get_by_role("button", name="Guard Bo", exact=True)).to_be_visible()
        assert_accessible(pip)
        pip.route("**/actions?*", lambda route: (route.fetch(), route.abort()), times=1)
        pip.get_by_role("button", name="End my turn").click()  # its reply is lost
        bo.locator("#go").click()
        expect(bo.locator("#question")).to_contain_text("attack")
        gm.get_by_role("button", name="Answer for Bo").click()
        roll(gm, "Bo's attack", 15)

        expect(gm.locator("#turn h2")).to_contain_text("Raider")
        gm.get_by_label("Target Bo").check()
        bo.context.set_offline(True)
        gm.locator("#go").click()
        roll(gm, "attack", 10)
        expect(pip.locator("#now")).to_have_text("Waiting on Bo")
        bo.context.set_offline(False)
        option(bo, "Desperate Block").click()
        roll(bo, "Bo's Desperate Block", 9)
        roll(gm, "damage", 2)

        expect(pip.locator("#fighter-1")).to_have_text("Raider unhurt", use_inner_text=True)
        pip.locator("#go").click()
        roll(pip, "attack", 10)
        roll(pip, "damage", 6)
        for screen in (pip, bo):
            expect(screen.locator("#now")).to_contain_text("victory for Party")

        gm.goto(f"{server.url}/fights/den/invite")
        seat = gm.get_by_role("article", name="Bo")
        seat.get_by_text("Change whom they play").click()
        seat.get_by_label("Pip", exact=True).check()
        expect(gm.locator("#seats")).to_contain_text("Another seat has Pip too")
        expect(seat.get_by_label("Pip", exact=True)).to_be_visible()
        seat.get_by_text("Take this seat back").click()
        seat.get_by_role("button", name="Take it back").click()
        expect(bo.locator("body")).to_contain_text("This link no longer works")
        bo.wait_for_load_state()
    log = saved.now(None).entries
    chosen = [(each.who, each.id) for entry in log for each in entry.choices if each.answered]
    assert chosen == [("Pip", "desperate-block"), ("Bo", "desperate-block")]
    assert [each.summary for each in log].count("Pip's turn ends") == 1
    assert len(log) == 8
