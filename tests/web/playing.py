"""What a user does on the page, under either host."""

import json

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from sheets import builders

PHONE = {"width": 390, "height": 844}


def card(page, name):
    return page.locator(".fighter").filter(has=page.get_by_label(f"Edit {name}", exact=True))


def new_fight(page, server, game):
    page.goto(server.url)
    page.locator(".menu summary").click()
    page.get_by_role("link", name="New fight…").click()
    page.wait_for_url("**/new?*")
    page.get_by_label("Game, if").select_option(label=game)
    page.get_by_role("button", name="Start").click()
    page.wait_for_url("**/fights/Fight*")
    expect(page.get_by_role("heading", name="Add your fighters")).to_be_visible()


def roll(page, *rolls):
    """Type each roll as it is asked for, by a word of its question."""
    for word, faces in rolls:
        expect(page.locator("#question")).to_contain_text(word)
        expect(page.locator("#faces input")).to_have_value("")
        expect(page.locator("#faces input")).to_be_focused()
        page.keyboard.type(str(faces))
        page.keyboard.press("Enter")


def type_in(page, side, fields):
    page.locator("#add").click()
    form = page.locator("#fighter-form")
    for name, value in fields.items():
        field = form.locator(f"[name='{name}']")
        (field.select_option if field.evaluate("f => f.tagName") == "SELECT" else field.fill)(value)
    form.get_by_role("button", name=f"Add to {side}").click()
    return form


def assert_accessible(page):
    expect(page.locator("body.settling")).to_have_count(0)  # until then some buttons are dimmed
    faults = Axe().run(page).response["violations"]
    assert [(each["id"], each["nodes"][0]["html"]) for each in faults] == []


def drop(page, name):
    page.evaluate(
        """([name, text]) => {
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File([text], name));
          document.dispatchEvent(new DragEvent("drop", { dataTransfer }));
        }""",
        [f"{name}.gcs", sheet_file(name)["buffer"].decode()],
    )
    expect(page.locator("#files")).to_contain_text(name)


def sheet_file(name):
    sword = builders.item("Sword", 3, weapons=[builders.melee("Swung", "2d cut", 14)])
    sheet = builders.sheet(builders.shield(local_notes="DR 2, HP 2"), sword, profile={"name": name})
    return {"name": f"{name}.gcs", "mimeType": "text/plain", "buffer": json.dumps(sheet).encode()}


def call(page, method, path, body=None):
    """Call the API from a view, as another screen might."""
    return page.evaluate(
        """async (request) => {
          const api = await import(new URL("api.js", document.querySelector("[rel=icon]").href));
          return api.call(...request);
        }""",
        [method, f"api/{path}", body],
    )
