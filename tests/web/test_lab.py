"""The Lab and the Builder, through the web core."""

import json
import subprocess
import sys
import tomllib
from html import unescape
from pathlib import Path
from urllib.parse import urlencode

import pytest
from msgspec.structs import replace
from web.lab import Lab

import mantlet
from mantlet.readers.shield_rules import OSR_RULES
from mantlet.web.core import Core
from mantlet.web.forms.question import Asked
from mantlet.web.forms.rule import builder_query, rule_from
from mantlet.web.messages import Query, Request

OLD_LINKS = Path(__file__).parent.parent / "released" / "lab-links-1.1.json"
MEDUSA = "Medusa: AC 8 [11], HD 4**, Att 1 × snakebites (1d6 + disease), THAC0 16 [+3], ML 8"


def test_a_foe_with_the_fighters_name_does_not_take_their_place(home):
    lab = Lab(home, "ask=rule&source=fighter-and-orc&try=cover")
    lab.paste("them", "Fighter: AC 9 [10], HD 1hp, Att 1 × slap (1), THAC0 19 [0]")
    assert lab.ask()["result"]["rows"][0]["p_win"] > 0.99


def test_what_is_not_played_and_what_is_not_read_are_in_the_verdict(home):
    lab = Lab(home, "ask=rule&source=fighter-and-orc&try=cover")
    lab.paste("them", f"{MEDUSA}\nBlob: AC lots, HD 2, Att 1 × ooze (1d6)\nand some wolves")
    for text in (lab.page(), lab.ask()["texts"]["verdict"]):
        assert "disease" in text
        assert "Blob was left out" in text
        assert "'and some wolves' was not read" in text


def test_a_day_and_a_guard_are_part_of_the_question(home):
    one, two = (Lab(home, f"ask=duel&source=fighter-and-orc&day={n}").ask() for n in (1, 2))
    wins = [
        max(each["result"]["p_attacker_wins"], each["result"]["p_defender_wins"])
        for each in (one, two)
    ]
    assert wins[1] == pytest.approx(wins[0] ** 2)
    assert [each["html"].count("Between them Fighter is healed") for each in (one, two)] == [0, 1]
    lab = Lab(home, "ask=party&source=knight-and-wizard")
    assert 'value="Wizard" selected' in lab.page()


@pytest.mark.parametrize(
    ("example", "rule"), [("knight-and-wizard", {"shield_dr": 1}), ("goblin-mob", {"ac": 2})]
)
def test_the_fighters_of_a_fight_with_a_rule_of_ones_own_can_be_changed(home, example, rule):
    own = {"rules": ["mine"], "house_rules": [{"id": "mine"} | rule]}
    mantlet.SavedFight("ford").start(mantlet.load(example, own), mantlet.RandomDice(1))
    lab = Lab(home, "ask=party&source=fight:ford")
    assert "query" in lab.edit("them", index=0, numbers={"count": "7"})
    assert "mine" in Asked(Query(lab.query)).ruled().scenario().rules.on


def test_thirteen_kinds_of_foe_get_their_reason(home):
    lab = Lab(home, "ask=rule&source=fighter-and-orc")
    lab.paste("them", "\n".join(MEDUSA.replace("Medusa", f"Medusa {n}") for n in "ABCDEFGHIJKLM"))
    assert "13 kinds of foe, and the limit is 12" in lab.ask()["problem"]


def test_four_against_ten_plays_all_four(home):
    lab = Lab(home, "ask=rule&source=fighter-and-orc&try=block-value")
    lab.edit("us", index=0, numbers={"count": "4"})
    lab.edit("them", index=0, numbers={"count": "6"})
    scene = mantlet.load("fighter-and-orc", {"defender.count": 4, "attacker.count": 6})
    wins = mantlet.battle(scene, seed=3).p_defender_wins
    assert lab.ask()["result"]["rows"][-1]["p_win"] == pytest.approx(wins, abs=0.02)
    assert "range" in lab.edit("us", index=0, numbers={"count": "0"})["error"]["problem"]


def test_an_address_outlives_its_saved_fight_and_keeps_its_rule(home):
    saved = mantlet.SavedFight("gate")
    saved.start(mantlet.load("own-rule"))
    lab = Lab(home, "source=fight:gate&try=cover")
    before = lab.ask()["result"]
    saved.delete()
    assert Lab(home, lab.query).ask()["result"] == before
    assert "sturdy" in [row["name"] for row in before["rows"]]


def test_a_fighter_is_typed_in_and_edited(home):
    lab = Lab(home, "ask=duel&rule=block-value")
    sheet = {"name": "Hild", "hp": "8", "ac": "15", "ac.counts_shield": "true", "shield": "medium"}
    sheet |= {"attack.0.bonus": "0", "attack.0.damage": "1d8", "attack.0.kind": "melee"}
    lab.edit("us", fields=sheet)
    assert "beats Orc is 89.2%" in lab.ask()["html"]
    lab.edit("us", index=0, was=sheet, fields=sheet | {"shield": "", "ac": "14"})
    assert "beats Orc is 79.3%" in lab.ask()["html"]


def test_an_address_of_the_first_release(home):
    old = {
        "source": "fighter-and-orc",
        "ac": 16,
        "try": "mine",
        "own": 'id = "mine"\nac = 3',
        "run": 1,
    }
    lab = Lab(home, urlencode(old))
    assert round(lab.ask()["result"]["rows"][-1]["p_win"], 3) == 0.970


@pytest.mark.parametrize("packed", ["x", "eNqrVkpOLC4pVrIyrAUAF0sD2Q", "%ff"])
def test_a_damaged_address_is_refused(home, packed):
    assert Core(home).answer(Request("GET", "/lab", f"q={packed}")).status == 400


@pytest.mark.parametrize(
    ("kind", "body", "key", "expected"),
    [
        ("duel", {}, "method", "exact"),
        ("battle", {"battles": 200, "seed": 4}, "fights", 200),
        ("find", {"gain": 4}, "wanted", 0.04),
    ],
)
def test_jobs_for_bots(home, kind, body, key, expected):
    lab = Lab(home)
    job = lab.call("POST", f"/api/{kind}", example="fighter-and-orc", **body)["id"]
    assert lab.call("GET", f"/api/lab/{job}")["result"][key] == expected


@pytest.mark.parametrize("rule", [id for id in OSR_RULES.built_in if id != "bypass"])
def test_the_builder_can_start_from_any_rule(rule):
    rule = OSR_RULES.built_in[rule]
    built = rule_from(Query(builder_query(rule)))
    assert replace(built, id=rule.id, text=rule.text, source=rule.source) == rule


def test_the_builder_tells_saves_and_refuses(home):
    def get(path, **fields):
        return unescape(Core(home).answer(Request("GET", path, urlencode(fields))).content.decode())

    fields = {
        "name": "Cover",
        "ac": "1/1/2/2",
        "ac.missile": "d4",
        "stop.die": "d6",
        "stop.at_or_under": 2,
    }
    assert "+1/+1/+2/+2 AC (+1d4 against missiles). After a hit, roll d6." in get(
        "/builder", **fields
    )
    assert "16.7%" in get("/builder", **fields)  # 5 in 20 hit, and 4 in 6 of those get past
    (saved,) = OSR_RULES.read(tomllib.loads(get("/builder.toml", **fields)))
    assert (saved.id, saved.stop.die) == ("my-cover", (6, 6, 6, 6))
    assert "no hit would land" in get("/builder", **fields | {"stop.at_or_under": "1-9"})
    assert "does nothing without “It may be broken to cancel a hit”" in get(
        "/builder", survives_on=2
    )


def test_only_the_labs_work_loads_numpy(home):
    code = """
import sys, pathlib
from mantlet.web.core import Core
from mantlet.web.messages import Request
core = Core(pathlib.Path(sys.argv[1]))
print([core.answer(Request("GET", f"/{view}")).status for view in ("lab", "builder", "shield")])
print({"numpy", "matplotlib"} & set(sys.modules))
core.answer(Request("POST", "/api/lab/ask", body=b'{"query": "ask=duel"}'))
print({"numpy", "matplotlib"} & set(sys.modules))
"""
    said = subprocess.check_output([sys.executable, "-c", code, home], text=True)
    assert said.splitlines() == ["[200, 200, 200]", "set()", "{'numpy'}"]


def test_a_link_that_sets_the_party_aside_keeps_it(home):
    lab = Lab(home, "ask=rule&source=fighter-and-orc&try=cover")
    by_level = Lab(home, f"{lab.query}&typical=1&own=%7B%22id%22%3A%22mine%22%2C%22ac%22%3A2%7D")
    assert len(by_level.ask()["result"]["rows"][-1]["by_level"]) == 5
    assert Lab(home, by_level.query.replace("typical=1", "")).ask()["result"]["foes"] == ["Orc"]


def test_a_gurps_duel_is_under_the_house_rules_that_are_left_on(home):
    lab = Lab(home, "ask=duel&source=sword-and-board")
    lab.query += "&off=shield-damage&off=desperate&off=size"
    left_on = {"rules": ["posture", "relative-size"]}
    wins = mantlet.duel(mantlet.load("sword-and-board", left_on)).p_defender_wins
    guard = next(each for each in lab.ask()["result"]["sides"] if each["name"] == "Guard")
    assert guard["p_win"]["value"] == pytest.approx(wins)


@pytest.mark.parametrize("link", json.loads(OLD_LINKS.read_text("utf-8")))
def test_a_link_from_the_last_release_gives_its_figure(home, link):
    """The one with no figure had a fighter who met the typical foes of the wrong level."""
    result = Lab(home, link["query"]).ask()["result"]
    wins = result["rows"][-1]["p_win"] if "rows" in result else result["p_attacker_wins"]
    assert link["p_win"] in (None, round(wins, 3))
