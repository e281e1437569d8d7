"""The page, in real Chromium under `mantlet serve` and as the static site."""

import json
import re

import pytest
from playwright.sync_api import expect
from scenes import GURPS, gurps, osr
from servers import Server
from web.hosts import viewing
from web.playing import (
    PHONE,
    assert_accessible,
    call,
    card,
    drop,
    new_fight,
    roll,
    sheet_file,
    type_in,
)

import mantlet

OGRE = "Ogre\nST 14; DX 14; IQ 7; HT 14; HP 14; Speed 7; Dodge 10; DR 0.\nClub (14): 1d+1 crushing."
# For tests that ask nothing of their host that another does not, since the site is slow to start.
not_on_the_site = pytest.mark.parametrize("server", ["server"], indirect=True)


def test_a_gurps_fight_to_its_end_with_real_dice(page, server):
    new_fight(page, server, "GURPS")
    page.get_by_label("Real dice").check()
    page.locator("#add").click()
    page.locator("#fighter-form [name=name]").fill("Nobody")
    page.get_by_role("button", name="Close").click()
    for name in ("Ann", "Bea", "Cat"):
        drop(page, name)
    page.locator("#read-form").get_by_role("button", name="Add to Party").click()
    expect(page.locator(".fighter .who b")).to_have_text(["Ann", "Bea", "Cat"])
    page.locator("#add").click()
    expect(page.locator("#fighter-form [name=name]")).to_have_value("Nobody")
    page.get_by_label("Paste one").fill(OGRE)
    assert_accessible(page)
    page.locator("#read-form").get_by_role("button", name="Add to Foes").click()
    expect(page.locator("#turn h2")).to_have_text("Ogre against Ann")

    page.keyboard.press("a")
    roll(page, ("Ogre's attack", 10))
    expect(page.locator("#options")).to_contain_text("% hurt")
    assert_accessible(page)
    expect(page.locator("body")).not_to_have_class("settling")
    page.keyboard.type("13\n")  # meant for a die
    page.locator("#switches button", has_text="Retreat").click()
    expect(page.locator("#options").get_by_role("button", name="Dodge")).to_contain_text("13")
    page.locator("#options").get_by_role("button", name="Dodge").click()
    expect(page.locator("#question")).to_contain_text("Ann's Dodge")
    page.reload()
    expect(page.locator("#story")).to_contain_text("The attack rolls 10")
    page.get_by_role("button", name="Back one step").click()
    page.locator("#options").get_by_role("button", name="Desperate Block").click()
    roll(page, ("Desperate Block", 9), ("damage", 3), ("passes", 6))
    expect(page.locator("#question")).to_contain_text("hold together")  # as Ann's turn starts
    page.get_by_role("button", name="Keep that, and stop here").click()
    expect(card(page, "Ann")).to_contain_text("0/2")
    page.keyboard.press("n")
    roll(page, ("hold together", 13))
    expect(card(page, "Ann")).to_contain_text("shield disabled")

    page.get_by_label("Aimed at").select_option("leg")
    page.locator("#go").click()
    roll(page, ("Ann's attack", 15))
    expect(page.locator("#latest")).to_contain_text("a miss")
    page.keyboard.press("u")
    expect(page.get_by_label("Aimed at")).to_have_value("leg")
    page.get_by_label("Aimed at").select_option("torso")
    page.locator("#go").click()
    roll(page, ("Ann's attack", 10), ("Ogre's", 16), ("damage", 12), ("knockdown", 18))
    expect(page.locator("#turn h2")).to_contain_text("victory for Party")
    expect(page.get_by_role("link", name="Start the next fight")).to_be_focused()
    assert_accessible(page)


@not_on_the_site
def test_an_old_school_fight_from_paper_sheets_on_a_phone(page, server):
    new_fight(page, server, "Old-School Essentials")
    page.goto(f"{server.url}/rules")
    page.get_by_label("Shields Shall Be Splintered").check()
    expect(page.locator("#toast")).to_contain_text("Saved")
    page.get_by_role("link", name="Table").click()
    page.wait_for_url("**/fights/*")
    page.set_viewport_size({"width": 390, "height": 844})
    page.get_by_label("Real dice").check()
    name = '<img src=x> "Hild"'
    form = type_in(page, "Party", {"name": name, "shield": "medium", "attack.0.damage": "1d0"})
    expect(form.locator("label:has([name='attack.0.damage']) .error")).to_contain_text("1d0")
    form.locator("[name='attack.0.damage']").fill("1d8")
    form.get_by_role("button", name="Add to Party").click()
    expect(card(page, name)).to_contain_text("AC 14 with shield")
    page.get_by_role("button", name="Edit").click()
    page.get_by_label("Better AC is").select_option("descending")
    expect(page.locator("#fighter-form [name=ac]")).to_have_value("5")
    page.get_by_role("button", name="Close").click()
    type_in(page, "Foes", {"name": "Ghoul", "hp": "5", "attack.0.damage": "1d3/1d6"})
    roll(page, ("Party's initiative", 1), ("Foes' initiative", 6))

    page.locator("#go").click()
    roll(page, ("attack", 19), ("damage", 2))
    page.locator("#options button", has_text="Keep").click()
    roll(page, ("attack", 19), ("damage", 6))
    page.locator("#options button", has_text="plinter").click()
    expect(page.locator("#lately")).to_contain_text("6/8 HP")
    expect(page.locator("#lately")).to_be_in_viewport(ratio=1)
    expect(page.locator("#go")).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert page.locator("main img").count() == 0
    assert_accessible(page)
    page.locator("#go").click()
    roll(page, ("attack", 18), ("damage", 8))
    expect(page.locator("#turn h2")).to_contain_text("victory for Party")


@not_on_the_site
def test_a_party_heals_uses_luck_and_puts_its_foes_to_sleep(page, server):
    page.goto(server.url)
    call(page, "POST", "fights", {"name": "den", "example": "delvers-and-spiders"})
    hurt = {"type": "set", "who": "Aldric", "values": {"hp_left": 4}}
    call(page, "POST", "fights/den/actions", {"action": hurt})
    page.goto(f"{server.url}/fights/den?attacker=Maud")
    page.get_by_label("Real dice").check()
    page.get_by_label("Spell or power").select_option("own:Major Healing")
    page.locator(".level", has_text="3").click()
    expect(page.locator("#go")).to_contain_text("95.4% to take effect · 5.7 healed")
    assert_accessible(page)
    page.locator("#go").click()
    roll(page, ("cast Major Healing", 10))
    expect(card(page, "Aldric")).to_contain_text("10/14")
    expect(card(page, "Maud")).to_contain_text("10/12 FP")

    page.get_by_label("Edit Aldric").click()
    page.get_by_text("Roll against anything").click()
    page.get_by_label("Roll against").fill("HT-2")
    page.keyboard.press("Enter")
    roll(page, ("HT roll", 15))
    expect(page.locator("#question")).to_contain_text("use Luck?")
    expect(page.locator("body")).not_to_have_class("settling")
    page.keyboard.type("12\n\n")  # meant for a die
    page.get_by_role("button", name="Let it stand").click()
    expect(page.locator("#latest h3")).to_have_text("Aldric rolls against HT-2: a failure")

    expect(page.locator("#fighter-dialog form")).to_have_count(0)
    page.keyboard.press("c")
    page.get_by_label("All Spiders").check()
    page.locator("#condition-tool select").select_option("asleep")
    assert_accessible(page)
    page.get_by_role("button", name="Give it").click()
    expect(page.locator("#turn h2")).to_contain_text("victory for Party")
    page.get_by_label("Target Spider 2").click()
    expect(page.locator("#turn h2")).to_contain_text("against Spider 2")


def test_other_damage_does_not_carry_over_to_another_weapon(tab):
    ways = {"attacker__weapon": "axe", "attacker__attacks": [{"name": "breath", "kind": "magic"}]}
    mantlet.SavedFight("lair").start(osr(**ways, initiative="attacker"))
    with Server() as server:
        tab.goto(f"{server.url}/fights/lair")
        tab.locator("#plan [name=weapon]").select_option("breath")
        tab.get_by_label("Other damage").fill("45")
        expect(tab.locator("#headline")).to_contain_text("45 needs no roll")
        tab.locator("#plan [name=weapon]").select_option("axe")
        expect(tab.locator("#headline")).to_contain_text("1d8 hits")


def test_a_blow_begun_on_one_screen_is_finished_on_another_after_a_restart(tab, browser):
    saved = mantlet.SavedFight("gate")
    saved.start(gurps(initiative="attacker"))
    with Server() as server, browser.new_context(viewport=PHONE) as context:
        tab.goto(server.url)
        tab.get_by_label("Real dice").check()
        tab.locator("#go").click()
        roll(tab, ("Raider's attack", 10))
        expect(tab.locator("#question")).to_contain_text("How does Guard defend?")
        expect(tab.locator("#question")).to_be_focused()  # so a second Enter picks nothing
        saved.step_back()
        expect(tab.locator("#faces input")).to_be_focused()
        saved.answer(10)
        expect(tab.locator("#refused")).to_contain_text("Another screen answered")
        expect(tab.locator("body")).not_to_have_class("settling")
        tab.keyboard.type("11\n")  # meant for the roll
        tab.keyboard.press("Escape")
        expect(tab.locator("#turn h2")).to_have_text("Waiting on Guard")
        assert saved.now().pending.choice.name == "defense"
        server.kill()
        tab.get_by_label("Edit Guard").click()
        expect(tab.locator("#toast")).to_contain_text("not answering")
        saved = saved.rename("bridge")
        server.start()

        phone = context.new_page()
        phone.goto(server.url)
        phone.get_by_role("button", name="No defense").dblclick(delay=100)
        tab.locator("#resume").click()
        expect(tab.locator("#question")).to_contain_text("damage")
        roll(phone, ("damage", 3))
        expect(card(tab, "Guard")).to_contain_text("9/12")  # (3 + 1 - DR 2) x 1.5
        expect(phone.locator("#latest")).to_be_focused()  # so a second Enter starts nothing
        expect(tab.locator("#asking")).to_be_hidden()
        assert "/fights/bridge" in tab.url

        saved.delete()
        mantlet.SavedFight("bridge").start(gurps())
        for each in (tab, phone):
            expect(each.locator("main")).to_contain_text(re.compile("another fight|deleted", re.I))
            each.wait_for_load_state()  # closing a page that is between two addresses can hang


def test_a_laptop_and_a_phone_on_one_fight(tab, browser):
    saved = mantlet.SavedFight("gate")
    unasked = {"defender__asked": False, "attacker__asked": False}
    # The page's own dice are rolled, and a fumbled defense would change the guard's next move.
    saved.start(gurps(attacker__hp=99, defender__hp=99, defender__policy=["none"], **unasked))
    with Server(lan=True) as server, browser.new_context(viewport=PHONE) as context:
        phone = context.new_page()
        assert phone.goto(f"{server.url}/fights/gate").status == 403
        for screen in (tab, phone):
            screen.goto(f"{server.url}/fights/gate?token={server.token}")
        tab.get_by_label("Aimed at").select_option("leg")
        expect(tab.locator("#headline")).to_contain_text("Skill 12")
        phone.get_by_label("Edit Guard").click()
        phone.get_by_label("Takes damage").fill("3")
        phone.route("**/actions?*", lambda route: (route.fetch(), route.abort()), times=1)
        phone.get_by_role("button", name="Save", exact=True).first.click()
        expect(phone.locator("#fighter-form .error")).to_contain_text("not answering")
        phone.get_by_role("button", name="Save", exact=True).first.click()
        expect(phone.locator("#fighter-dialog")).to_be_hidden()
        expect(card(tab, "Guard")).to_contain_text("96/99")
        expect(tab.get_by_label("Aimed at")).to_have_value("leg")

        phone.locator("#go").dblclick(delay=60)
        expect(tab.locator("#round")).to_contain_text("Guard")
        expect(tab.get_by_label("Aimed at")).to_have_value("torso")
        assert len(saved.now(None).entries) == 3


@not_on_the_site
def test_rules_go_by_name_and_a_stale_tab_changes_one(page, server):
    page.goto(server.url)
    for name in ("Older", "Newer"):
        call(page, "POST", "fights", {"name": name, "scenario": GURPS})
    page.goto(f"{server.url}/fights/older")
    for view in ("Shield", "Rules"):
        page.get_by_role("link", name=view, exact=True).click()
        page.wait_for_url(f"**/{view.lower()}?*")
    expect(page.locator("h1")).to_have_text("Rules for Older")
    call(page, "POST", "fights/older/actions", {"action": {"type": "rules", "turn_off": ["size"]}})
    page.get_by_label("Desperate Defenses.").uncheck()
    expect(page.get_by_label("Shields by size.")).not_to_be_checked()
    assert call(page, "GET", "fights/older")["rules"] == [
        "posture",
        "relative-size",
        "shield-damage",
    ]
    assert_accessible(page)


@not_on_the_site
def test_the_list_of_fights(page, server):
    page.goto(server.url)
    call(page, "POST", "fights", {"name": "İzmir", "scenario": GURPS})
    page.goto(f"{server.url}/fights")
    for verb, old, new in (
        ("Copy", "İzmir", "Bob’s fight #2"),
        ("Rename", "İzmir", "Night 3: युद्ध"),
    ):
        page.get_by_label(f"{verb} {old}").click()
        page.get_by_label("New name").fill(new)
        page.keyboard.press("Enter")
        expect(page.get_by_role("link", name=new)).to_be_visible()
    page.get_by_label("Delete Example").click()
    page.locator("#confirm").click()
    expect(page.locator(".listed")).to_have_count(2)
    assert_accessible(page)
    page.get_by_role("link", name="Bob’s fight #2").click()
    page.wait_for_url("**/fights/Bob*")
    page.locator("#next").click()
    expect(page.locator("#round")).to_contain_text("Guard")


@not_on_the_site
def test_two_tabs_on_one_half_played_blow_keep_in_step(page, server, context):
    page.goto(server.url)
    page.get_by_label("Real dice").check()
    page.locator("#go").click()
    expect(page.locator("#question")).to_contain_text("Pip's attack")
    other = viewing(context.new_page(), server)
    other.goto(server.url)
    roll(other, ("Pip's attack", 9))
    expect(page.locator("#story")).to_contain_text("The attack rolls 9")
    other.get_by_role("button", name="Call it off").click()
    expect(page.locator("#asking")).to_be_hidden()


@not_on_the_site
def test_each_fighter_that_is_typed_in_starts_from_the_same_form(page, server):
    new_fight(page, server, "Old-School Essentials")
    for name in ("Hild", "Osric"):
        type_in(page, "Party", {"name": name, "ac": "4 [15]", "shield": "medium"})
        expect(card(page, name)).to_contain_text("AC 15 with shield")


def test_a_link_that_names_someone_elses_fight(page, server):
    page.goto(f"{server.url}/lab?fight=Theirs")
    page.get_by_role("link", name="Table").click()
    expect(page.locator("h1")).to_have_text("Example")
    page.goto(f"{server.url}/fights/Theirs")
    expect(page.locator("main")).to_contain_text("export it there")


@not_on_the_site
def test_the_shield_view(page, server):
    page.goto(f"{server.url}/shield")
    expect(page.locator("#db")).to_have_text("DB 3 -2 to melee attacks")
    page.get_by_label("Posture", exact=False).first.select_option("hunkered")
    expect(page.locator("#db")).to_contain_text("DB 5 full cover")
    page.get_by_label("Built for").fill("-2")
    expect(page.locator("#drawing")).to_have_attribute("aria-label", re.compile("shield 0.3 yd"))
    with page.expect_download() as saving:
        page.get_by_role("link", name="Save for GCS").click()
    assert json.loads(saving.value.path().read_text())["rows"][0]["base_weight"] == "2 lb"


@not_on_the_site
def test_a_gurps_defense_is_invented_weighed_and_made_for_an_ally(page, server):
    page.goto(f"{server.url}/builder")
    page.get_by_role("button", name="A GURPS rule instead").click()
    page.wait_for_url("**/builder?game=gurps*")
    page.get_by_label("Its name").fill("Brace")
    page.get_by_label("Bonus to the roll").first.fill("+3")
    expect(page.locator("#sentence")).to_have_text("Brace is a defense like a Block. It is at +3.")
    assert_accessible(page)
    with page.expect_download() as saving:  # before the page can be redrawn
        page.get_by_label("Cost in FP").first.evaluate("""(cost) => {
          cost.value = 1;
          cost.dispatchEvent(new Event("input", { bubbles: true }));
          document.querySelector("#made [download]").click();
        }""")
    page.get_by_label("Bonus to the roll").first.fill("+1")
    expect(page.locator("#sentence")).to_contain_text("+1")
    page.get_by_label("Or open a rule").set_input_files(saving.value.path())
    expect(page.locator("#sentence")).to_contain_text("+3. Each try costs 1 FP")
    page.get_by_role("link", name="See what it is worth").click()
    expect(page.locator("#answer")).to_contain_text("Brace: worth", timeout=120_000)

    page.get_by_role("link", name="Change Brace").click()
    page.get_by_role("link", name="Play a fight with it").click()
    page.wait_for_url("**/new?*")
    page.get_by_label("Fighters").select_option(label="A knight guards a wizard")
    page.get_by_label("Real dice").check()
    page.get_by_role("button", name="Start").click()
    page.wait_for_url("**/fights/*")
    page.get_by_role("button", name="Unguard Wizard").dblclick()
    expect(card(page, "Wizard")).not_to_contain_text("guarded by Knight")
    page.keyboard.press("u")
    expect(card(page, "Wizard")).to_contain_text("guarded by Knight")
    expect(page.locator("#latest")).to_be_focused()
    page.keyboard.press("n")
    expect(page.locator("#turn h2")).to_contain_text("Brigand 1 against")
    card(page, "Wizard").locator(".who").click()
    expect(page.locator("#turn h2")).to_have_text("Brigand 1 against Wizard")
    page.locator("#go").click()
    roll(page, ("Brigand 1's attack", 10))
    assert_accessible(page)
    page.locator("#options").get_by_role("button", name="Brace for Wizard").click()
    roll(page, ("Knight's Brace", 15), ("damage", 3))
    expect(card(page, "Knight")).to_contain_text("17/20")
    expect(card(page, "Wizard")).to_contain_text("10/10")

    page.get_by_role("link", name="Builder").click()
    expect(page.get_by_label("Its name")).to_have_value("Brace")
    page.wait_for_load_state()  # until then no script hears the typing
    page.get_by_label("Its name").fill("Plant")
    page.get_by_role("button", name="in place of “Brace”").dblclick()
    expect(page.locator("#in-force")).to_contain_text("Critical tables, Plant")


@not_on_the_site
def test_a_rule_is_invented_compared_copied_and_played(page, server):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.set_viewport_size(PHONE)
    page.goto(f"{server.url}/builder")
    page.get_by_label("Start from").select_option(label="One in six")
    page.wait_for_url("**/builder?name=*")
    page.get_by_label("Its name").fill("<i>Boss</i>")
    page.get_by_role("textbox", name="It stops the hit on").fill("two")
    expect(page.locator("#sentence")).to_contain_text("'two' will not do")
    page.get_by_role("textbox", name="It stops the hit on").fill("2")
    expect(page.locator("#sentence")).to_contain_text("stopped on 2 or under")
    assert_accessible(page)

    page.get_by_role("link", name="See how it plays").click()
    page.wait_for_url("**/lab?*")
    page.get_by_role("link", name="Table").click()
    page.wait_for_url("**/fights/*")
    page.get_by_role("link", name="Lab").click()
    expect(page.locator("#answer")).to_contain_text("<i>Boss</i>. ", timeout=120_000)
    assert page.locator("#answer svg.lines").bounding_box()["width"] > 300
    assert page.evaluate(
        "[...document.querySelectorAll('html, .scroll')].every(e => e.scrollWidth <= e.clientWidth)"
    )
    assert_accessible(page)
    page.get_by_role("button", name="Copy the verdict").click()
    assert "| Lv 9 |" in page.evaluate("navigator.clipboard.readText()")

    page.get_by_role("link", name="Change <i>Boss").click()
    page.get_by_role("link", name="Play a fight with it").click()
    page.wait_for_url("**/new?*")
    page.get_by_role("button", name="Start").click()
    expect(page.locator("#in-force")).to_contain_text("<i>Boss</i>")


@not_on_the_site
def test_the_labs_undo_takes_back_one_number(page, server):
    page.goto(f"{server.url}/lab?ask=duel")
    count, undo = page.get_by_label("How many: Orc"), page.get_by_role("button", name="Undo")
    count.fill("5")
    page.get_by_role("button", name="Ask").click()
    expect(page.locator("#answer")).to_contain_text("one of 5", timeout=120_000)
    count.fill("3")
    expect(page.locator("#line")).to_contain_text("one of 3")
    count.fill("0")
    undo.click()
    expect(count).to_have_value("3")
    undo.click()
    expect(count).to_have_value("5")


def test_the_lab_keeps_what_was_typed_cancels_and_saves(page, server):
    page.goto(f"{server.url}/lab?ask=find")
    page.get_by_label("Points more wins").fill("7")
    page.get_by_label("Paste stat blocks").fill(OGRE)
    page.get_by_label("Your question").select_option("worth")
    expect(page.locator(".side").first).to_contain_text("Guard")
    drop = page.get_by_label("Or pick or drop")
    page.get_by_role("button", name="Put among the foes").click()
    expect(page.locator(".side").last).to_contain_text("Club 14")
    drop.set_input_files(sheet_file("Ann"))
    page.get_by_role("button", name="Put on your side").click()
    page.get_by_label("Edit Ann").click()
    page.locator("#fighter-form [name=hp]").fill("17")
    page.reload()
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".side").first).to_contain_text("HP 17")
    page.get_by_label("How many: Ann").fill("0")
    page.get_by_label("Paste stat blocks").click()
    expect(page.locator(".member label .error")).to_be_visible()
    expect(page.get_by_label("Paste stat blocks")).to_be_focused()
    page.get_by_role("button", name="Ask").click()
    expect(page.get_by_label("How many: Ann")).to_be_focused()
    page.get_by_label("How many: Ann").fill("1")
    drop.set_input_files([sheet_file("Bo"), sheet_file("Cy")])
    page.get_by_role("button", name="Put on your side").click()
    page.get_by_label("Remove Ann").dblclick()
    expect(page.locator("#line")).to_contain_text("Bo and Cy against")
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("#line")).to_contain_text("Ann, Bo and Cy against")
    page.get_by_label("What to try").select_option("all")
    page.get_by_role("button", name="Ask").click()
    expect(page.locator("progress")).to_have_attribute("max", re.compile(r"\d+"), timeout=120_000)
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator("#lab-status")).to_have_text("Cancelled.")
    assert "run=" not in page.url
    page.get_by_role("button", name="Ask").click()
    expect(page.locator("#lab-status")).to_have_text("Playing the fights…")

    page.get_by_label("Your question").select_option("find")
    expect(page.get_by_label("Points more wins")).to_have_value("7")
    page.get_by_role("button", name="Ask").click()
    expect(page.locator("#answer")).to_contain_text("These add 7 points", timeout=120_000)
    page.reload()
    expect(page.locator("#answer")).to_contain_text("These add 7 points")
    assert not page.evaluate("performance.getEntries().some((each) => each.name.includes('api/'))")
    server.kill()
    with page.expect_download() as saving:
        page.get_by_role("button", name="CSV").click()
    assert saving.value.path().read_text().startswith("Option,")


@pytest.mark.parametrize("paper", ["A4", "Letter"])
@pytest.mark.parametrize(
    "scenario",
    [
        'sword-and-board --set attacker.count=1 --set \'fighters=[{name="Lizard King of the Southern Marshes", sm=-1, hp=58, dx=12, dodge=9, shield={name="large", skill=14}, weapons=[{name="axe", skill=15, weight=9}, {name="maul", skill=12, weight=30}]}, {name="Second", dx=12, hp=60, dodge=9, shield={name="large", skill=14}, weapon={skill=12}}]\'',  # noqa: E501
        "shield-trials --rules block-value,bypass,attack-penalty --side Foes --set fighters.0.shield=[small,big] --set fighters.2.shield=big",  # noqa: E501
    ],
    ids=["gurps", "osr"],
)
def test_a_card_for_four_fits_one_page(tab, cli, scenario, paper):
    tab.set_content(cli.text(f"card {scenario} --format html"))
    assert tab.locator("section").count() == 4
    assert len(re.findall(rb"/Type\s*/Page\b", tab.pdf(format=paper))) == 1
