"""Log entries that releases 1.0 and 1.1 really wrote, read as facts."""

import copy
import json
from pathlib import Path

import pytest
from msgspec import convert

from mantlet.engine.steps import Ruling, Step
from mantlet.table.store.migrations.steps import keep_facts_assumed, split_advice, steps_as_facts


@pytest.fixture(params=["1.0", "1.1"])
def log(request):
    return json.loads(
        (Path(__file__).parents[1] / f"data/entries-{request.param}.json").read_text()
    )


def steps(log):
    entries = [steps_as_facts(each["entry"], each["state"]) for each in log]
    return [convert(step, Step) for entry in entries for step in entry["steps"]]


def test_rulings_have_the_values_of_their_own_moment(log):
    assert [step.rulings[0] for step in steps(log) if step.kind == "rulings"] == [
        Ruling("desperate-parry-db", True),
        Ruling("desperate-parry-db", False),
        Ruling("magic-die", 8),
    ]


def test_advice_is_split_off_and_any_other_text_is_left_whole(log):
    written = [step["text"] for each in log for step in each["entry"]["steps"]]
    for text, step in zip(written, steps(log), strict=True):
        assert bool(step.advice) == ("--ac-runs" in text or "Turn on" in text)
        assert step.advice or step.text == text
    ogre = next(step for step in steps(log) if "Assumed for Ogre" in step.text)
    assert "as in OSE. Descending AC 5 is ascending 14" in ogre.text
    assert "taken as 1d6. THAC0 15" in ogre.text
    assert "Set the key damage for another." in ogre.advice


def test_it_changes_nothing_that_it_is_given_and_can_be_done_twice(log):
    before = copy.deepcopy(log)
    for each in log:
        once = steps_as_facts(each["entry"], each["state"])
        assert steps_as_facts(once, each["state"]) == once
    assert log == before


@pytest.mark.parametrize(
    ("written", "fact"),
    [
        ("Level 1, since no `level` is given.", "Level 1, since no level is given."),
        ("The usual attack is Axe. `use_weapon` picks another.", "The usual attack is Axe."),
        ("Not read: 'Set traps. If `seen`, flees'.", "Not read: 'Set traps. If `seen`, flees'."),
    ],
)
def test_only_what_those_releases_wrote_is_reworded(written, fact):
    assert split_advice(written)[0] == fact


def test_what_was_assumed_of_a_fighter_keeps_the_fact():
    combatant = {"assumed": ["No AC was given, so it is 10. Set the key ac."]}
    keep_facts_assumed(combatant)
    assert combatant == {"assumed": ["No AC was given, so it is 10."]}
