import re
from pathlib import Path

import pytest

from mantlet.render.registers import GAME_NAMES, entries_of, switches_of

ENTRIES = [entry for game in GAME_NAMES for entry in entries_of(game)]


def test_every_ruling_has_a_test():
    tests = "".join(path.read_text("utf-8") for path in Path(__file__).parent.rglob("test_*.py"))
    tested = set(re.findall(r'mark\.ruling\("([\w-]+)"\)', tests))
    assert tested == {entry.id for entry in ENTRIES if entry.kind == "ruling"}


@pytest.mark.parametrize("game", GAME_NAMES)
def test_every_switch_is_a_listed_ruling(cli, game):
    listed = {entry["id"]: entry for entry in cli.json("rules")[game]}
    assert {name: listed[name]["default"] for name in switches_of(game)} == switches_of(game)


def test_every_house_rule_has_a_command():
    assert [entry.id for entry in ENTRIES if entry.kind == "house" and not entry.shown_by] == []


@pytest.mark.parametrize("command", sorted({entry.shown_by for entry in ENTRIES} - {""}))
def test_the_command_that_shows_a_rule_runs(cli, command):
    assert cli.text(command).strip()
