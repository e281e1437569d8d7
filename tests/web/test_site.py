"""What the static site must do that the server need not: its storage, no signal, and upgrades."""

import base64
import gzip
import json
import re
import shutil
import zipfile
from pathlib import Path

import chromium
import pytest
from playwright.sync_api import Error, expect
from scenes import GURPS
from servers import Server
from sheets import other_builders
from web.hosts import SITE, Framed, StaticHost, gzipped_sizes
from web.playing import PHONE, assert_accessible, call, card, roll

import mantlet
from mantlet.web.core import Core
from mantlet.web.messages import Request
from static_site import downloads
from static_site.assemble import assemble
from static_site.python import Python, files_in, write

pytestmark = pytest.mark.site
DATA = Path(__file__).parents[1] / "data"
SLOWLY = 120_000
WOUND = {"action": {"type": "damage", "who": "Guard", "amount": 1}}


@pytest.fixture
def server(tmp_path):
    with StaticHost(shutil.copytree(SITE, tmp_path / "site")) as host:
        yield host


def opened(context, url):
    page = Framed(context.new_page())
    page.goto(url)
    return page


def at_the_gate(page, server):
    page.goto(server.url)
    sturdy = {"defender.hp": 99, "defender.asked": False, "attacker.asked": False}
    call(page, "POST", "fights", {"name": "Gate", "scenario": GURPS, "set": sturdy})
    page.goto(f"{server.url}/fights/gate")


def wait_until_kept(page):
    page.tab.wait_for_selector("[data-offline=ready]", timeout=SLOWLY)


def downloaded(page, link):
    with page.expect_download() as saving:
        page.get_by_role("link", name=link).click()
    return saving.value


def test_a_phone_plays_goes_offline_reloads_and_carries_on(page, server, context):
    page.set_viewport_size(PHONE)
    page.goto(server.root)
    assert not [path for path in server.requests if "numpy" in path]
    page.get_by_label("Real dice").check()
    page.locator("#go").click()
    roll(page, ("Pip's attack", 16))
    expect(page.locator("#round")).to_contain_text("Sela")
    blow = page.locator("#latest h3").inner_text()
    wait_until_kept(page)
    expect(page.tab.locator("#offline")).to_contain_text("kept in this browser")
    assert_accessible(page.tab)
    assert {path[:19] for path in server.requests} == {"/games/our%20table/"}

    server.kill()
    context.set_offline(True)
    context.new_cdp_session(page.tab).send("Network.clearBrowserCache")
    page.reload()
    expect(page.locator("#latest h3")).to_have_text(blow)
    page.locator("#next").click()
    expect(page.locator("#round")).not_to_contain_text("Sela")
    page.goto(f"{server.url}/lab?ask=duel&run=1")
    expect(page.locator("#answer")).to_contain_text("Fighter beats Orc", timeout=SLOWLY)


def test_a_file_in_any_encoding_opens_offline(page, server, context):
    page.goto(server.root)
    wait_until_kept(page)
    server.kill()
    context.set_offline(True)
    context.new_cdp_session(page.tab).send("Network.clearBrowserCache")
    page.reload()
    for encoding in ("utf-8", "cp1252", "utf-16", "utf-16-le", "utf-32-be"):
        saved = "Name,AC,Attack\nRené,12,2 × claw (1–4)\n".encode(encoding)
        shown = call(page, "POST", "show", {"file": base64.b64encode(saved).decode()})
        assert {"René", "1d4"} <= set(flattened(shown).values()), encoding


def test_it_can_be_installed(browser_of_its_own, server):
    page = opened(browser_of_its_own({}), server.root)
    devtools = page.context.new_cdp_session(page.tab)
    assert devtools.send("Page.getInstallabilityErrors") == {"installabilityErrors": []}


def with_stored_files(page, files):
    """Put these in the browser's storage, as 1.1 lays it out. Returns the fights' stamps."""
    return page.tab.evaluate(
        """async (files) => {
          const result = (asked) => new Promise((go) => (asked.onsuccess = () => go(asked.result)));
          const [names, opening] = [["stamps", "files"], indexedDB.open("mantlet", 1)];
          opening.onupgradeneeded = () => names.forEach((e) => opening.result.createObjectStore(e));
          const transaction = (await result(opening)).transaction(names, "readwrite");
          const [stamps, stored] = names.map((name) => transaction.objectStore(name));
          for (const [name, file] of Object.entries(files)) {
            stamps.put(file.stamp, name);
            stored.put({ ...file, bytes: new Uint8Array(file.bytes) }, name);
          }
          return result(stamps.getAll(IDBKeyRange.bound("fight-", "fight.")));
        }""",
        files,
    )


def test_what_1_1_stored_plays_on_and_a_tab_that_closes_at_once_loses_nothing(
    page, server, context
):
    files = json.loads(zipfile.Path(DATA / "site-storage-1.1.zip", "files.json").read_text())
    page.tab.goto(f"{server.root}licences.txt")
    stamps = with_stored_files(page, files)
    page.goto(server.root)
    expect(card(page, "Guard")).to_contain_text("11/12")
    expect(card(page, "Guard")).to_contain_text("mud -1 to defense, 2 turns")
    assert with_stored_files(page, {}) == stamps, "a look changed the stored fights"
    call(page, "POST", "fights/gate/actions", WOUND)
    page.close()
    expect(card(opened(context, server.root), "Guard")).to_contain_text("10/12")


def test_two_tabs_that_act_at_once_overwrite_nothing(page, server, context):
    at_the_gate(page, server)
    tabs = [page, opened(context, page.url)]
    for each in tabs:
        each.evaluate(
            """async (body) => {
              const api = await import(new URL("../static/api.js", document.baseURI));
              const wound = () => api.call("POST", "api/fights/gate/actions", body);
              window.done = Promise.all(Array.from({ length: 40 }, wound));
            }""",
            WOUND,
        )
    seen = [reply["fight"]["revision"] for each in tabs for reply in each.evaluate("done")]
    assert sorted(seen) == list(range(1, 81))
    assert seen != sorted(seen), "the tabs did not overlap"
    for each in tabs:
        each.bring_to_front()
        expect(card(each, "Guard")).to_contain_text("19/99")
    call(page, "POST", "fights/gate/rename", {"name": "Wall"})
    assert call(tabs[1], "GET", "fights")["fights"] == ["wall", "example"]


def test_full_storage_changes_nothing_and_is_said_until_there_is_room(page, server, context):
    devtools = context.new_cdp_session(page.tab)
    origin = {"origin": f"http://127.0.0.1:{server.port}"}
    devtools.send("Storage.overrideQuotaForOrigin", origin | {"quotaSize": 400_000})
    at_the_gate(page, server)
    expect(page.tab.locator("#offline")).to_contain_text("will need a connection")
    for stored in range(2000):  # noqa: B007
        try:
            call(page, "POST", "fights/gate/actions", {"action": {"type": "next"}})
        except Error as refusal:
            said = refusal.message
            break
    assert "That was not done: this browser's storage is full" in said
    expect(page.tab.locator("#storage")).to_contain_text("storage is full")
    assert call(page, "GET", "fights/gate")["revision"] == stored
    expect(page.tab.locator("#storage")).to_be_visible()
    devtools.send("Storage.overrideQuotaForOrigin", origin)
    assert call(page, "POST", "fights/gate/actions", WOUND)["fight"]["revision"] == stored + 1
    expect(page.tab.locator("#storage")).to_have_count(0)
    page.tab.evaluate("dispatchEvent(new Event('online'))")
    expect(page.tab.locator("#offline")).to_contain_text("works with no signal", timeout=SLOWLY)


def test_keys_outlast_a_notice_and_the_browser_is_asked_to_keep_what_they_change(page, server):
    page.add_init_script("StorageManager.prototype.persist = async () => (top.asked = true)")
    page.goto(server.root)
    assert page.tab.evaluate("window.asked") is None
    page.evaluate("frameElement.host.go('../api/fights/gone/export')")
    expect(page.tab.locator("#trouble")).to_contain_text("could not be opened")
    page.tab.get_by_role("button", name="OK").click(timeout=SLOWLY)
    page.keyboard.press("n")
    expect(page.locator("#round")).to_contain_text("Sela")
    expect(page.tab.locator("#trouble")).to_have_count(0)
    assert page.tab.evaluate("window.asked") is True


def test_a_download_in_its_own_tab_leads_to_an_example_that_can_be_deleted_for_good(page, server):
    with page.expect_download(timeout=SLOWLY) as saving:
        page.goto(f"{server.url}/api/fights/example/log.md")
    assert "Pip" in saving.value.path().read_text()
    expect(page.locator("h1")).to_have_text("Example")
    call(page, "DELETE", "fights/example")
    page.reload()
    assert call(page, "GET", "fights")["fights"] == []


@pytest.fixture
def browser_of_its_own(playwright, tmp_path):
    """One with a profile, as a user's has."""
    launched = []

    def launch(preferences):
        write({"Default/Preferences": json.dumps(preferences).encode()}, tmp_path / "profile")
        path = chromium.find(playwright)
        start = playwright.chromium.launch_persistent_context
        launched.append(start(tmp_path / "profile", executable_path=path, args=chromium.THRIFTY))
        return launched[-1]

    yield launch
    for each in launched:
        each.close()


def test_denied_storage_is_said_at_once_and_a_fight_can_be_played(browser_of_its_own, server):
    blocking = {"profile": {"default_content_setting_values": {"cookies": 2}}}
    page = opened(browser_of_its_own(blocking), server.root)
    expect(page.tab.locator("#storage")).to_contain_text("only until you close")
    page.get_by_label("Real dice").check()
    page.locator("#go").click()
    expect(page.locator("#question")).to_contain_text("Pip's attack")


def test_fights_move_to_and_from_the_server(page, server, context, home):
    old = (DATA / "fight-version-1-gurps.json").read_bytes()
    page.goto(f"{server.url}/new")
    expect(page.locator("#where-kept")).to_contain_text("in this browser")
    file = {"name": "old.json", "mimeType": "application/json", "buffer": old}
    page.get_by_label("An exported fight").set_input_files(file)
    page.get_by_role("button", name="Import").click()
    page.wait_for_url("**/fights/*")
    page.locator(".menu summary").click()
    exported = mantlet.import_fight(downloaded(page, "Export").path().read_text(), "exported")
    assert exported.history() == mantlet.import_fight(old.decode(), "as it was").history()
    page.locator(".menu summary").click()
    assert downloaded(page, "Cards to print: defender").suggested_filename.endswith("cards.html")

    page.goto(f"{server.url}/fights")
    backup = downloaded(page, "Back up all").path()
    with Server() as local:
        other = context.new_page()
        other.goto(f"{local.url}/fights")
        other.get_by_label("A backup to restore").set_input_files(backup)
        other.get_by_role("button", name="Restore", exact=True).click()
        expect(other.locator(".listed")).to_have_count(4)
        backup = downloaded(other, "Back up all").path()
    page.get_by_label("A backup to restore").set_input_files(backup)
    page.get_by_role("button", name="Restore", exact=True).click()
    expect(page.locator("#restored")).to_contain_text("Restored: “as it was”, “exported”.")


def test_an_address_opens_the_same_answer_for_someone_else(page, server, browser):
    page.goto(f"{server.url}/lab?ask=duel")
    page.get_by_label("Paste stat blocks").fill("Imp: AC 7 [12], HD 1, Att 1 x pin (1d4), ML 7")
    page.get_by_role("button", name="Put among the foes").click()
    expect(page.locator(".side").last).to_contain_text("Imp")
    page.get_by_role("button", name="Ask").click()
    expect(page.locator("#answer")).to_contain_text("Imp", timeout=SLOWLY)
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.get_by_role("button", name="Copy a link").click()
    link = page.evaluate("navigator.clipboard.readText()")
    with browser.new_context(viewport=PHONE) as elsewhere:
        answer = opened(elsewhere, link).locator("#answer")
        expect(answer).to_have_text(page.locator("#answer").text_content(), timeout=SLOWLY)
        expect(answer.locator("table").first).to_be_in_viewport(ratio=1)


def scroll(page, to):
    page.evaluate("(y) => new Promise((done) => (onscroll = done, scrollTo(0, y)))", to)


def test_back_forward_and_a_link_in_a_new_tab(page, server, context):
    page.set_viewport_size(PHONE | {"height": 400})
    page.goto(server.root)
    scroll(page, 150)
    page.get_by_role("link", name="Shield", exact=True).dispatch_event("click")
    expect(page.tab).to_have_title(re.compile("Shield"))
    assert page.evaluate("scrollY") == 0
    scroll(page, 90)
    page.go_back()
    expect(page.tab).to_have_title(re.compile("Example"))
    assert page.evaluate("scrollY") == 150
    with context.expect_page() as opening:
        page.get_by_role("link", name="Rules", exact=True).click(modifiers=["ControlOrMeta"])
    expect(opening.value).to_have_title(re.compile("Rules"), timeout=SLOWLY)
    page.go_forward()
    expect(page.tab).to_have_title(re.compile("Shield"))
    assert page.evaluate("scrollY") == 90

    page.goto(f"{server.url}/builder")
    name = page.locator("#rule-form [name=name]")
    first = name.input_value()
    page.locator("#start").select_option(index=2)
    expect(name).not_to_have_value(first)
    page.go_back()
    expect(name).to_have_value(first)
    call(page, "GET", "fights")  # answered after any visit that the view has begun
    assert page.url == f"{server.url}/builder"
    for nowhere in ("/nothing", "/fights/%zz"):
        page.goto(server.url + nowhere)
        expect(page.locator("h1")).to_have_text("That did not work")


def flattened(data, path=""):
    if not isinstance(data, dict | list):
        return {path: data}
    items = data.items() if isinstance(data, dict) else enumerate(data)
    return {k: v for key, each in items for k, v in flattened(each, f"{path}.{key}").items()}


def test_webassembly_gives_the_answers_that_this_machine_does(page, server, tmp_path):
    """Its NumPy counts in 32 bits, and its standard library is trimmed."""

    def here(method, path, body=None):
        request = Request(method, f"/api/{path}", body=json.dumps(body or {}).encode())
        return json.loads(core.answer(request).content)

    def there(method, path, body=None):
        while (reply := call(page, method, path, body)).get("state") == "running":
            page.wait_for_timeout(200)
        return reply

    def answer(ask, path, body):
        reply = ask("POST", path, body)
        return ask("GET", f"{path}/{reply['id']}")["result"] if "id" in reply else reply

    core, sheet = Core(tmp_path), other_builders.gca5().encode()
    page.goto(server.root)
    for question in (
        ("odds", {"example": "halfling-and-ogre"}),
        ("attack", {"example": "barrow-of-bones", "seed": 1, "times": 9}),
        ("show", {"file": base64.b64encode(sheet).decode()}),
        ("show", {"text": "Name,AC,HP,Damage\nBrenna,14,8,1d8"}),
        ("duel", {"example": "halfling-and-ogre"}),
        ("duel", {"example": "fighter-and-orc", "set": {"rules": ["cover"]}}),
        ("battle", {"example": "bridge-skirmish", "battles": 2000, "seed": 1}),
        ("battle", {"example": "goblin-mob", "battles": 70_000, "seed": 1}),
        ("lab", {"example": "across-levels", "levels": [3]}),
    ):
        ours, theirs = (flattened(answer(ask, *question)) for ask in (here, there))
        assert theirs == pytest.approx(ours, abs=1e-9), question


def next_release():
    """The built site's files, but with another word on one button."""
    (runtime,), (pack,), (numpy,) = map(SITE.glob, ("python-*", "app-*/*.pack", "numpy-*/*"))
    changed = gzip.decompress(pack.read_bytes()).replace(b"Next turn", b"Pass turn")
    return assemble(Python(files_in(runtime), gzip.compress(changed, 1), numpy.read_bytes()))


def publish(server, files):
    shutil.rmtree(server.folder)
    write(files, server.folder)


def look_for_an_update(page):
    page.tab.evaluate(
        """async () => {
          const registration = await navigator.serviceWorker.ready;
          await registration.update();
          const worker = registration.installing;
          while (worker && !["activated", "redundant"].includes(worker.state)) {
            await new Promise((resume) => (worker.onstatechange = resume));
          }
        }"""
    )


def test_a_new_release_takes_over_whole_and_breaks_no_open_fight(page, server, context):
    at_the_gate(page, server)
    wait_until_kept(page)
    files = next_release()
    (pack,) = (name for name in files if name.endswith("mantlet.pack"))
    publish(server, files | {pack: files[pack][:-9]})  # as in the middle of an upload
    look_for_an_update(page)
    page.reload()
    expect(page.locator("#next")).to_contain_text("Next turn")

    publish(server, files)
    server.requests.clear()
    look_for_an_update(page)
    expect(page.tab.locator("#offline")).to_contain_text("A new version is ready")
    assert not [path for path in server.requests if "/python-" in path or "/numpy-" in path]
    server.kill()
    context.new_cdp_session(page.tab).send("Network.clearBrowserCache")
    newer = opened(context, page.url)
    expect(newer.locator("#next")).to_contain_text("Pass turn")
    wait_until_kept(newer)
    newer.close()

    page.get_by_role("link", name="Shield", exact=True).click()
    page.wait_for_url("**/shield?*")
    page.get_by_role("link", name="Table").click()
    page.get_by_role("button", name="Next turn").click()
    expect(page.locator("#round")).to_contain_text("Guard")
    page.tab.get_by_role("button", name="Use it now").click()
    expect(page.locator("#next")).to_contain_text("Pass turn", timeout=SLOWLY)
    expect(page.locator("#round")).to_contain_text("Guard")
    wait_until_kept(page)
    assert len(page.tab.evaluate("caches.keys()")) == 1


def test_the_table_is_under_8_mb_and_the_whole_under_15():
    table, whole = gzipped_sizes()
    assert table < 8_000_000
    assert whole < 15_000_000


def test_the_licences_name_what_pyodide_bundles_and_leave_no_blank():
    licences = (SITE / "licences.txt").read_text("utf-8")
    for notice in ("error-stack-parser: Copyright", "stackframe: Copyright", "MiniLZ4: Copyright"):
        assert notice in licences
    blanks = r"<[\w ,]+>|\[(?:yyyy|year|name of)[\w ]*\]|\bYEAR\b"
    assert re.findall(blanks, licences) == []


def test_each_download_has_its_licence_and_must_match_its_pin(monkeypatch, tmp_path):
    licences = (SITE / "licences.txt").read_text("utf-8")
    for name in ("Mozilla Public License", "PYTHON SOFTWARE FOUNDATION", *downloads.PINS["wheels"]):
        assert name in licences
    write({downloads.wheel("jinja2").name: b"another file"}, tmp_path)
    monkeypatch.setattr(downloads, "_CACHE", tmp_path)
    with pytest.raises(downloads.BuildError, match="jinja2 is not the file that is pinned"):
        downloads.wheel("jinja2")
