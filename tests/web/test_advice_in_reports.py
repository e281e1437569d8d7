"""Advice about keys and flags reaches terminals and files, and never the page."""

import json

import pytest

from mantlet.engine.remarks import Remark
from mantlet.engine.steps import told
from mantlet.render.document import Bullets, Chart, Report, Steps, Text
from mantlet.render.formats import render
from mantlet.web.core import Core
from mantlet.web.messages import Request
from mantlet.web.routing import templates

REPORT = Report(
    "Pip",
    [
        Text(Remark("Pip is small.", "Set size.")),
        Text(Remark("", "Add --full.")),
        Bullets([Remark("Pip is slow.", "Set speed."), Remark("", "Add --keep.")]),
        Steps([told("assumed", Remark("Pip is brave.", "Set morale."), "Pip")]),
    ],
    {},
)
FACTS = ("Pip is small.", "Pip is slow.", "Pip is brave.")
ADVICE = ("Set size.", "Add --full.", "Set speed.", "Add --keep.", "Set morale.")


def on_the_page(blocks):
    return str(templates().get_template("blocks.html").module.blocks(blocks))


@pytest.mark.parametrize("form", ["text", "markdown", "html"])
def test_a_terminal_and_a_file_get_facts_and_advice(form):
    text = render(REPORT, form).decode()
    assert [each for each in FACTS + ADVICE if each not in text] == []


def test_the_page_gets_facts_alone_and_no_empty_lines():
    html = on_the_page(REPORT.blocks)
    assert [each for each in FACTS + ADVICE if each in html] == list(FACTS)
    assert (html.count("<p"), html.count("<li")) == (1, 2)


def test_a_duels_page_says_what_is_left_out_and_its_file_says_how_to_track_it(tmp_path):
    core, body = Core(tmp_path), {"example": "sword-and-board", "simulate": 5, "seed": 1}
    job = json.loads(
        core.answer(Request("POST", "/api/duel", "", json.dumps(body).encode())).content
    )
    done = json.loads(core.answer(Request("GET", f"/api/duel/{job['id']}")).content)
    assert "weapons take no damage" in done["html"]
    assert ("--keep" in done["html"], "--keep" in done["texts"]["md"]) == (False, True)


def test_a_bar_is_a_baseline_by_its_place_and_not_its_name():
    chart = Chart("bars", "Wins", ["No shield", "No shield"], {"": [0.4, 0.6]}, baselines=[0])
    assert on_the_page([chart]).count('<dt class="baseline">') == 1
