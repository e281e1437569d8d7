"""A hurried GM in real Chromium: second presses, changes of mind, and screens side by side."""

import pytest
from playwright.sync_api import expect
from scenes import gurps, osr
from servers import Server
from web.playing import PHONE, assert_accessible, card, roll, sheet_file

import mantlet


@pytest.fixture
def server(home):
    with Server() as running:
        yield running


def fight(scenario, name="gate"):
    saved = mantlet.SavedFight(name)
    saved.start(scenario, mantlet.RandomDice(1))
    return saved


def log(saved):
    return [each.summary for each in saved.now(None).entries[1:]]


def at_rest(tab):
    expect(tab.locator("#live")).not_to_have_attribute("aria-busy", "true")
    expect(tab.locator("body.settling")).to_have_count(0)


def tap_twice(tab, button):
    """As a finger does: two taps that the browser does not count as one double click."""
    at_rest(tab)
    box = button.bounding_box()
    tab.evaluate("() => { const now = Date.now(); window.thaw = Date.now; Date.now = () => now; }")
    for _ in range(2):
        tab.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        at_rest(tab)
    tab.evaluate("() => { Date.now = thaw; }")


def test_a_second_tap_or_key_answers_no_second_question(tab, server):
    mob = {"attacker__count": 3, "attacker__attack_bonus": 20, "attacker__damage": "5"}
    saved = fight(osr("splintered", **mob, defender__hp=12, initiative="attacker"))
    attack = {"type": "attack", "who": "attacker", "whom": "Hild"}
    saved.hold(attack, mantlet.Answers(rolls={"attack": [15, 15, 15]}))
    tab.goto(f"{server.url}/fights/gate")
    keep = tab.locator("#options button", has_text="Keep")
    place = keep.bounding_box()
    tap_twice(tab, keep)
    assert saved.now().pending.blows == 1
    tab.keyboard.type("11")
    expect(tab.locator("#options .usual")).to_contain_text("plinter")  # the third blow would kill
    assert (saved.now().pending.blows, keep.bounding_box()["y"]) == (2, place["y"])
    tab.keyboard.press("Escape")
    expect(tab.locator("#latest")).to_be_focused()


def test_enter_adds_nobody_and_a_reload_or_a_bad_file_loses_nothing(tab, server):
    tab.goto(f"{server.url}/new")
    tab.locator("#new-fight [name=name]").fill("Barrow")
    tab.keyboard.press("Enter")
    tab.get_by_label("Game, if").select_option("ose")
    tab.reload()
    expect(tab.locator("#new-fight [name=name]")).to_have_value("Barrow")
    expect(tab.get_by_label("Game, if")).to_have_value("ose")
    tab.get_by_label("Game, if").select_option("gurps")
    tab.get_by_role("button", name="Start").click()
    tab.wait_for_url("**/fights/Barrow")
    tab.locator("#add").click()
    bad = {"name": "map.txt", "mimeType": "text/plain", "buffer": b"Here be dragons"}
    tab.get_by_label("Or pick or drop").set_input_files([bad, sheet_file("Ann")])
    tab.locator("#fighter-form summary", has_text="Another side").click()
    for field, text in (("name", "Half"), ("count", "2"), ("other_side", "Lads")):
        tab.locator(f"#fighter-form [name={field}]").fill(text)
        tab.keyboard.type("x")
        tab.keyboard.press("Backspace")
        tab.keyboard.press("Enter")
    tab.reload()
    expect(tab.locator("#files")).to_have_text("map.txt, Ann.gcs")
    tab.locator("#read-form").get_by_role("button", name="Add to Party").click()
    expect(tab.locator("#read-form .error")).to_contain_text("map.txt")
    expect(tab.locator("#files")).to_have_text("map.txt")
    tab.locator("#fighter-form").get_by_role("button", name="Add as players").click()
    expect(tab.locator(".team h2")).to_have_text(["Party", "Lads"])
    assert log(mantlet.SavedFight("Barrow")) == ["Ann joins", "Half 1 and Half 2 join"]


def test_save_sends_all_that_was_typed_and_close_sends_none_of_it(tab, server):
    saved = fight(gurps())
    tab.goto(f"{server.url}/fights/gate")
    tab.get_by_label("Edit Guard").click()
    tab.get_by_label("Heals").fill("1")
    tab.keyboard.press("Escape")
    expect(tab.locator("#unsent")).to_be_visible()
    tab.get_by_role("button", name="Close").click()
    tab.get_by_label("Edit Guard").click()
    expect(tab.get_by_label("Heals")).to_have_value("")
    tab.get_by_role("button", name="Put them back").click()
    expect(tab.get_by_label("Heals")).to_have_value("1")
    tab.get_by_label("Heals").fill("")
    tab.locator("#fighter-form [name=hp_left]").fill("9")
    tab.get_by_text("Modifiers", exact=True).click()
    tab.locator("#modifier-action [name=label]").fill("Blessed")
    tab.locator("#modifier-action [name=amount]").fill("1")
    tab.get_by_role("button", name="Save").dblclick()
    expect(card(tab, "Guard")).to_contain_text("Blessed")
    assert log(saved) == ["Guard: HP left 12 → 9", "Guard: Blessed +1 to attack, one roll"]


def test_every_tab_shows_the_same_dice_and_rules(tab, server, context):
    saved = fight(osr("block-value"))
    tab.goto(f"{server.url}/fights/gate")
    other = context.new_page()
    other.goto(f"{server.url}/fights/gate")
    tab.locator("#add").click()
    tab.get_by_label("Roll hit points by hand").check()
    expect(other.get_by_label("Real dice")).to_be_checked()
    tab.get_by_label("Paste one").fill("Ogre: AC 5 [14], HD 4+1, Att 1 × club (1d10), ML 10")
    tab.locator("#read-form").get_by_role("button", name="Add to attacker").click()
    roll(tab, ("hit points", 20))
    expect(card(tab, "Ogre")).to_contain_text("21/21")
    other.get_by_label("Real dice").uncheck()
    expect(tab.get_by_label("Real dice")).not_to_be_checked()
    other.get_by_role("link", name="Rules", exact=True).click()
    expect(other.locator("[value=block-value]")).to_be_checked()
    saved.act({"type": "rules", "rules": ["splintered"]})
    expect(other.locator("[value=splintered]")).to_be_checked()


def test_twenty_fit_a_laptop_and_a_phone_opens_on_the_turn(tab, server):
    saved = fight(mantlet.load("delvers-and-spiders"))
    goblin = {"name": "Goblin", "hp": 9, "dodge": 8, "shield": {"name": "small", "skill": 11}}
    saved.act({"type": "add", "fighter": goblin, "count": 13, "side": "Spiders"})
    fight(mantlet.load("bridge-skirmish"), "first")
    tab.goto(f"{server.url}/fights/gate")
    expect(tab.locator(".fighter")).to_have_count(20)
    for each in tab.locator(".fighter").all():
        expect(each).to_be_in_viewport(ratio=0.99)
    assert_accessible(tab)

    tab.set_viewport_size(PHONE)
    tab.emulate_media(color_scheme="dark")
    tab.goto(f"{server.url}/fights/first")
    for part in ("#welcome", "#round", "#pair", "#go"):
        expect(tab.locator(part)).to_be_in_viewport(ratio=0.99)
    assert_accessible(tab)
    tab.locator(".fighter").last.scroll_into_view_if_needed()
    expect(tab.locator("#undo")).to_be_in_viewport(ratio=0.99)
