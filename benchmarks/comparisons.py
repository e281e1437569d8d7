"""Comparisons and searches, and the Lab view's answers."""

import os
import tempfile
import time
from collections.abc import Iterator
from typing import NamedTuple
from unittest.mock import patch

from playwright.sync_api import Browser

import mantlet
from benchmarks.site import browser_at_hand
from benchmarks.timing import Row, best, forget
from mantlet.lab.compare import trials
from tests.servers import Server

_NOTE_THE_VERDICT = """
window.answered = new Promise((resolve) =>
  new MutationObserver(() => document.querySelector("#answer h2") && resolve(Date.now()))
    .observe(document, { subtree: true, childList: true }));
"""
_TYPING_SECONDS = 3


def compare_gurps() -> Iterator[Row]:
    scenario, settle = mantlet.load("sword-and-board"), trials.settle
    ours, shared = best(lambda: mantlet.compare(scenario), 3)
    with patch.object(trials, "settle", lambda *a, **k: forget() or settle(*a, **k)):
        peer, apart = best(lambda: mantlet.compare(scenario), 2)
    assert shared == apart
    yield Row("`compare sword-and-board`, against its fights played one by one", ours, peer)


def compare_old_school() -> Iterator[Row]:
    scenario = mantlet.load("across-levels")
    survey, _ = best(lambda: mantlet.compare(scenario), 3)
    one, _ = best(lambda: mantlet.compare(scenario, tries=["cover"]), 3)
    search, _ = best(lambda: mantlet.find(scenario, 12), 3)
    yield Row("One old-school rule at five levels, against the survey of them all", one, survey)
    yield Row("`find --gain 12`, against that survey", search, survey)


class Waits(NamedTuple):
    """The seconds from a tap in the Builder to a verdict, and from a reload to the same."""

    first: float
    again: float


def waits_for_a_verdict(browser: Browser) -> Waits:
    """A new server's, for a rule that has just been typed."""
    with (
        tempfile.TemporaryDirectory() as folder,
        patch.dict(os.environ, MANTLET_HOME=folder),
        Server() as server,
        browser.new_context() as context,
    ):
        page = context.new_page()
        page.add_init_script(_NOTE_THE_VERDICT)
        page.goto(f"{server.url}/builder")
        page.locator("[name=ac]").fill("1/2/2/3")
        time.sleep(_TYPING_SECONDS)
        tapped = page.evaluate("(document.getElementById('compare').click(), Date.now())")
        page.wait_for_url("**/lab?*")
        first = page.evaluate("answered") - tapped
        page.reload()
        return Waits(
            first / 1000,
            page.evaluate("async () => await answered - performance.timeOrigin") / 1000,
        )


def lab_view() -> Iterator[Row]:
    with browser_at_hand() as browser:
        first, again = map(min, zip(*(waits_for_a_verdict(browser) for _ in range(3)), strict=True))
    yield Row("A Lab link opened again, against the tap that first asked it", again, first)
