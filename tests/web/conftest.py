import chromium
import pytest
from playwright.sync_api import expect, sync_playwright
from servers import Server
from web.hosts import StaticHost, viewing

expect.set_options(timeout=30_000)


@pytest.fixture(params=["server", pytest.param("site", marks=pytest.mark.site)])
def server(request, home):
    """`mantlet serve`, and then a host of the static site."""
    with (Server if request.param == "server" else StaticHost)() as running:
        yield running


@pytest.fixture(scope="module")
def playwright():
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="module")
def browser(playwright):
    path = chromium.find(playwright)
    assert path, "No Chromium was found. Run `make browser`."
    return playwright.chromium.launch(executable_path=path, args=chromium.THRIFTY)


@pytest.fixture
def context(browser):
    """A browser that fails its test if a page throws, breaks its policy or calls elsewhere."""
    opened, faults = browser.new_context(viewport={"width": 1280, "height": 800}), []
    opened.on("weberror", lambda fault: faults.append(fault.error))
    opened.on("console", lambda said: "Content Security" in said.text and faults.append(said.text))
    opened.on("request", lambda sent: "//127.0.0.1:" in sent.url or faults.append(sent.url))
    yield opened
    opened.close()
    assert faults == []


@pytest.fixture
def tab(context):
    return context.new_page()


@pytest.fixture
def page(tab, server):
    return viewing(tab, server)
