"""All that a release offered to programs is still on offer."""

import doctest
import json
from pathlib import Path

import pytest

import mantlet
from tools import surface

RELEASES = sorted(Path(__file__).parent.glob("surface-*.json"))


@pytest.fixture(params=RELEASES, ids=lambda path: path.stem)
def released(request):
    return json.loads(request.param.read_text("utf-8"))


def lost(then, now):
    missing = {key: sorted(set(offered) - set(now(key))) for key, offered in then.items()}
    return {key: names for key, names in missing.items() if names}


def test_names_and_routes(released):
    now = {"mantlet": mantlet.__all__, "routes": surface.routes()}
    assert lost(released["names"], now.get) == {}


def test_attributes_of_results(released):
    assert lost(released["attributes"], surface.attributes_at) == {}


def test_flags(released):
    assert lost(released["flags"], surface.flags().get) == {}


def test_json_keys(released):
    assert lost(released["json"], surface.json_keys().get) == {}


def test_every_call_still_binds(released):
    signatures = surface.signatures()
    for name, then in released["signatures"].items():
        now = signatures[name]
        positional = [each.rstrip("=") for each in then if not each.startswith("*")]
        assert [each.rstrip("=") for each in now[: len(positional)]] == positional, name
        assert {each.strip("*=") for each in then} <= {each.strip("*=") for each in now}, name
        required = {each.lstrip("*") for each in now if not each.endswith("=")}
        assert required <= {each.lstrip("*") for each in then}, name


def test_the_first_tutorial_still_runs():
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    assert doctest.testfile("tutorial-1.0.txt", optionflags=flags).failed == 0


def test_find_takes_a_count_past_the_commands_limit():
    assert (
        len(mantlet.find(mantlet.load("fighter-and-orc"), 10, count=21, tracking=False).found) > 1
    )
