"""The static site in Chromium, from a host on loopback. It needs `make site`."""

import os
import statistics
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

from playwright.sync_api import Browser, Page, sync_playwright

import mantlet
from benchmarks.timing import Row
from static_site.python import stock_runtime, write
from tests import chromium
from tests.servers import Server
from tests.web.hosts import Framed, StaticHost, gzipped_sizes

_STARTS = 7
_ATTACKS = 60
_BARE = {
    "index.html": b'<!doctype html><body><script type="module" src="page.js"></script>',
    "page.js": b"""new Worker("worker.js", { type: "module" }).onmessage = () =>
        (document.body.innerHTML = "<p id=view>Ready</p>");""",
    "worker.js": b"""import { loadPyodide } from "./pyodide.mjs";
        postMessage((await loadPyodide()).runPython("1"));""",
}
_NOTE_WHEN_READY = """
window.ready = new Promise((resolve) =>
  new MutationObserver(() => document.getElementById("view") && resolve(performance.now()))
    .observe(document, { subtree: true, childList: true, attributes: true }));
"""
_START_A_FIGHT = """async (scenario) => {
  const api = await import(new URL("api.js", document.querySelector("[rel=icon]").href));
  await api.call("POST", "api/fights", { name: "Timed", scenario });
}"""
_TIME_AN_ATTACK = """async () => {
  const live = document.getElementById("live");
  const press = (id) => new Promise((resolve) => {
    const start = performance.now();
    new MutationObserver(() => live.ariaBusy === "false" && resolve(performance.now() - start))
      .observe(live, { attributeFilter: ["aria-busy"] });
    document.getElementById(id).click();
  });
  const time = await press("go");
  await press("undo");
  return time;
}"""


@contextmanager
def browser_at_hand() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium.find(playwright))


def _first_visit(browser: Browser, host: StaticHost) -> float:
    with browser.new_context() as context:
        tab = context.new_page()
        tab.add_init_script(_NOTE_WHEN_READY)
        tab.goto(host.root)
        return tab.evaluate("ready") / 1000


def site_size() -> Iterator[Row]:
    table, whole = gzipped_sizes()
    for work, size in (("without NumPy", table), ("whole", whole)):
        yield Row(f"The static site gzipped, {work}", figure=f"{size / 1e6:.2f} MB")


def site_start() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder, browser_at_hand() as browser:
        write(stock_runtime() | _BARE, Path(folder))
        with StaticHost() as ours, StaticHost(Path(folder)) as bare:
            pairs = [[_first_visit(browser, host) for host in (ours, bare)] for _ in range(_STARTS)]
    work = "A first visit until the Table is ready, against a bare Pyodide start"
    yield Row(work, *map(min, zip(*pairs, strict=True)))


def site_attack() -> Iterator[Row]:
    unasked = {"attacker.asked": False, "defender.asked": False}
    scenario = mantlet.open_source("sword-and-board").changed(unasked).document
    with (
        tempfile.TemporaryDirectory() as folder,
        patch.dict(os.environ, MANTLET_HOME=folder),
        browser_at_hand() as browser,
        Server() as server,
        StaticHost() as host,
    ):
        pages: list[Page | Framed] = [Framed(browser.new_page()), browser.new_page()]
        for page, url in zip(pages, (host.url, server.url), strict=True):
            page.goto(url)
            page.evaluate(_START_A_FIGHT, scenario)
            page.goto(f"{url}/fights/timed")
        pages[0].wait_for_selector("[data-offline=ready]")
        pairs = [[page.evaluate(_TIME_AN_ATTACK) / 1000 for page in pages] for _ in range(_ATTACKS)]
    work = "An attack on the site, from tap to result, against `mantlet serve`"
    yield Row(work, *map(statistics.median, zip(*pairs, strict=True)))
