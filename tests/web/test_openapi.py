"""The API's description is whole and current, and real requests and replies fit it."""

import base64
import json
import re
import subprocess
import sys
from functools import partial
from importlib import metadata
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator, ValidationError
from scenes import GURPS, OSR
from starlette.testclient import TestClient

import mantlet
from mantlet.table.actions import ACTIONS
from mantlet.web import api, core
from mantlet.web.jobs import run_at_once
from mantlet.web.serving import app
from tools import openapi

PAGES_OWN = {
    "POST /api/builder",
    "POST /api/fights/{name}/form",
    "POST /api/fights/{name}/tool",
    "POST /api/lab/ask",
    "POST /api/lab/cast",
}
DESCRIPTION = api.description()
SCHEMAS = DESCRIPTION["components"]["schemas"]
OPERATIONS = {
    f"{method.upper()} {path}": operation
    for path, methods in DESCRIPTION["paths"].items()
    for method, operation in methods.items()
}
BOTH_GAMES = pytest.mark.parametrize("scene", [GURPS, OSR], ids=["gurps", "osr"])
IMP = "Imp: AC 7 [12], HD 1, Att 1 x pin (1d4), THAC0 19 [0], SV D12 W13 P14 B15 S16 (1), ML 7"
ROSTER = "Name,Side,Count,AC,HP,Attack Bonus,Damage,Shield\nBrenna,party,2,14,8,+1,1d8,medium\n"
KNIGHT = """Knight
ST 12; DX 12; IQ 10; HT 11.
HP 12; Will 10; Per 10; FP 11.
Basic Speed 5.75; Basic Move 5; Dodge 8; Parry 10; Block 10.
DR 4.
Broadsword (14): 1d+3 cut. Reach 1.
Traits: Combat Reflexes; High Pain Threshold.
Skills: Broadsword-14; Shield-13.
Equipment: Medium Shield.
"""


def closed(value):
    """A schema in which no object may have a key that is not described."""
    if isinstance(value, list):
        return [closed(each) for each in value]
    if not isinstance(value, dict):
        return value
    shut = {"additionalProperties": False} if "properties" in value else {}
    return shut | {key: closed(each) for key, each in value.items()}


COMPONENTS = closed(DESCRIPTION["components"])


def validate(data, schema):
    Draft202012Validator(closed(schema) | {"components": COMPONENTS}).validate(data)


def named(name):
    return {"$ref": f"#/components/schemas/{name}"}


def encoded(content):
    return base64.b64encode(content).decode()


class Bot:
    """A client that holds each exchange to the description, and notes the routes that answered."""

    def __init__(self, client):
        self.client, self.answered = client, set()

    def __call__(self, route, body=None, status=200, *, at=None, **sending):
        method, path = route.split()
        address = path.format(**{"name": "gate"} | (at or {}))
        reply = self.client.request(method, address, json=body, **sending)
        assert reply.status_code == status, reply.text
        operation = OPERATIONS[route]
        response = operation["responses"][str(status)]
        if status != 200:
            response = DESCRIPTION["components"]["responses"][response["$ref"].split("/")[-1]]
        elif body is not None:
            validate(body, operation["requestBody"]["content"]["application/json"]["schema"])
        assert ("Content-Disposition" in reply.headers) == ("headers" in response)
        media_type = reply.headers["content-type"].partition(";")[0]
        data = reply.json() if media_type == "application/json" else reply.text
        validate(data, response["content"][media_type]["schema"])
        if status == 200:
            self.answered.add(route)
        return data

    def act(self, action, status=200, **keys):
        return self("POST /api/fights/{name}/actions", {"action": action, **keys}, status)

    def job(self, kind, body):
        return self(f"GET /api/{kind}/{{id}}", at=self(f"POST /api/{kind}", body))


def bot_with(runner, monkeypatch):
    monkeypatch.setattr(app, "Processes", lambda: runner)
    return Bot(TestClient(app.create_app(), "http://127.0.0.1:8484"))


@pytest.fixture
def bot(monkeypatch):
    return bot_with(run_at_once, monkeypatch)


def potion(who):
    keys = {"power": "Potion", "new": True, "values": {"heal": "1d6"}}
    return {"type": "use", "who": who, "whom": who} | keys


def swing(scene):
    return {"type": "attack", "who": scene["attacker"]["name"], "whom": scene["defender"]["name"]}


def test_every_public_route_is_described():
    served = {f"{r.method} {r.path}" for r in core.ROUTES if r.path.startswith("/api/")}
    assert set(OPERATIONS) == served - PAGES_OWN
    assert len({each["operationId"] for each in OPERATIONS.values()}) == len(OPERATIONS)
    for route, operation in OPERATIONS.items():
        assert re.fullmatch(r"[A-Z].+\.", operation["summary"]), route
        assert ("requestBody" in operation) == route.startswith("POST"), route


def test_the_committed_file_is_current():
    current = openapi.FILE.read_text("utf-8") == openapi.generated()
    assert current, "run `python -m tools.openapi`"


def test_it_is_served_with_the_packages_version(bot):
    served = bot("GET /api/openapi.json")
    assert served == json.loads(json.dumps(DESCRIPTION))
    assert served["info"]["version"] == metadata.version("mantlet")


def test_the_core_starts_without_it_and_neither_needs_numpy():
    script = """
import sys, mantlet.web.core
print([name for name in sys.modules if name.startswith("mantlet.web.openapi")])
mantlet.web.api.description()
print("numpy" in sys.modules)
"""
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert printed.stdout.split() == ["[]", "False"], printed.stderr


def test_each_schema_is_sound_and_few_tables_are_left_open():
    def open_tables(value, key=""):
        if isinstance(value, list):
            return {found for each in value for found in open_tables(each, key)}
        if not isinstance(value, dict):
            return set()
        if "properties" in value:
            return {
                f for name, each in value["properties"].items() for f in open_tables(each, name)
            }
        if value.get("type") == "object" and value["additionalProperties"] is True:
            return {key}
        return open_tables(list(value.values()), key)

    for schema in SCHEMAS.values():
        Draft202012Validator.check_schema(schema)
    assert open_tables(list(SCHEMAS.values())) == {"set", "state", "changes", "pending"}


@pytest.mark.parametrize(
    ("schema", "wrong"),
    [
        ("Action", {"type": "dance"}),
        ("Action", {"type": "damage", "who": "Guard"}),
        ("Action", swing(GURPS) | {"attack": {"location": "tail"}}),
        ("Action", {"type": "add", "fighter": {"sheet": "knight.gcs"}}),
        ("Scenario", GURPS | {"defender": OSR["defender"]}),
        ("Action", swing(GURPS) | {"maneuver": "aim"}),
        ("Scenario", GURPS | {"initiative": "check"}),
        ("Scenario", GURPS | {"ac_style": "ascending"}),
        ("Scenario", OSR | {"initiative": "speed"}),
        ("Scenario", OSR | {"rule_files": ["mine.toml"]}),
    ],
)
def test_what_the_server_refuses_does_not_fit_either(bot, schema, wrong):
    with pytest.raises(ValidationError):
        validate(wrong, named(schema))
    bot("POST /api/fights", {"name": "gate", "seed": 1, "scenario": GURPS})
    if schema == "Action":
        bot.act(wrong, 400)
    else:
        bot("POST /api/odds", {"scenario": wrong}, 400)


def values_of(schema, key):
    return SCHEMAS[schema]["properties"][key]["anyOf"][0]["enum"]


def test_each_maneuver_and_initiative_that_is_listed_is_accepted(bot):
    bot("POST /api/fights", {"name": "gate", "seed": 1, "scenario": GURPS})
    assert len(values_of("AttackAction", "maneuver")) == 6
    for maneuver in values_of("AttackAction", "maneuver"):
        bot("POST /api/fights/{name}/odds", swing(GURPS) | {"maneuver": maneuver})
    for schema, scene in (("GurpsScenario", GURPS), ("OsrScenario", OSR)):
        assert len(values_of(schema, "initiative")) == 4
        for initiative in values_of(schema, "initiative"):
            bot("POST /api/odds", {"scenario": scene | {"initiative": initiative}})


def schemas_in(value):
    if isinstance(value, dict):
        yield value
        value = [
            *value.get("properties", {}).values(),
            *(v for k, v in value.items() if k != "properties"),
        ]
    if isinstance(value, list):
        for each in value:
            yield from schemas_in(each)


def test_it_has_nothing_that_openapi_typescript_misreads():
    """That makes a key with a `default` required, and lets a bare object hold no key."""
    for schema in schemas_in(DESCRIPTION):
        assert "default" not in schema
        assert schema.get("type") != "object" or {"properties", "additionalProperties"} & {*schema}
    times = SCHEMAS["AttackAction"]["properties"]["times"]
    assert times["description"] == "Repeat it, as for a volley. Default: `1`."


def play_from_a_seat(bot):
    seats, fighter = "/api/fights/{name}/seats", bot("GET /api/fights/{name}")["current"]
    seat = bot(f"POST {seats}", {"fighters": [fighter]})
    bot(f"POST {seats}/{{seat}}", {"acts": True}, at={"seat": seat["id"]})
    bot("POST /api/fights/{name}/sharing", {"odds": "all", "hide": [fighter]})
    bot(f"GET {seats}")
    player = partial(bot, headers={"Authorization": f"Bearer {seat['token']}"})
    player("POST /api/seat", {"own_dice": True})
    player("GET /api/seat", params={"since": "earlier"})
    foe = next(each for each in player("GET /api/fights/{name}")["fighters"] if each != fighter)
    attack = {"type": "attack", "who": fighter, "whom": foe}
    assert "needs" in player("POST /api/fights/{name}/actions", {"action": attack})
    player("POST /api/fights/{name}/answer", {"answer": 10})
    player("GET /api/fights/{name}/log", None, 403)
    bot(f"DELETE {seats}/{{seat}}", at={"seat": seat["id"]})


@BOTH_GAMES
def test_every_route_answers_as_described(bot, scene):
    for route in ("rules", "examples", "openapi.json"):
        bot(f"GET /api/{route}")
    bot("POST /api/odds", {"scenario": scene})
    bot("POST /api/attack", {"scenario": scene, "times": 5, "seed": 1})
    bot("POST /api/shield", {"shield": "large", "sm": -2, "rulings": {"poor-grip": "forbid"}})
    bot("POST /api/build", {"base": "medium", "for_sm": 2, "iron": True})
    bot("POST /api/show", {"text": KNIGHT if scene is GURPS else IMP})

    bot("POST /api/fights", {"name": "gate", "scenario": scene, "seed": 1})
    bot("POST /api/fights/{name}/odds", swing(scene))
    bot("POST /api/fights/{name}/power-odds", potion(scene["defender"]["name"]))
    bot.act(swing(scene) | {"times": 3}, seed=1, id="first", revision=0)
    for route in ("undo", "redo"):
        bot(f"POST /api/fights/{{name}}/{route}", {})
    bot("POST /api/fights/{name}/undo", {})
    bot.act(swing(scene), hold=True, ask=True)
    hit = {"answer": 10 if scene is GURPS else 19}
    for route, body in (("answer", hit), ("back", {}), ("answer", hit)):
        bot(f"POST /api/fights/{{name}}/{route}", body)
    bot("POST /api/fights/{name}/retreat", {"retreat": True}, 200 if scene is GURPS else 400)
    bot("POST /api/fights/{name}/stop", {})
    play_from_a_seat(bot)
    for route in ("", "/{name}", "/{name}/log", "/{name}/log.md"):
        bot(f"GET /api/fights{route}")
    export = json.dumps(bot("GET /api/fights/{name}/export")).encode()
    bot("POST /api/import", {"file": encoded(export), "name": "imported"})
    bot("GET /api/backup")
    bot("POST /api/restore", {"file": encoded(bot.client.get("/api/backup").content)})
    bot("POST /api/fights/{name}/copy", {"name": "copied"})
    bot("POST /api/fights/{name}/rename", {"name": "renamed"})
    bot("DELETE /api/fights/{name}", at={"name": "renamed"})

    jobs = {
        "duel": {"scenario": scene},
        "battle": {"scenario": scene, "battles": 20, "seed": 1},
        "lab": {"scenario": scene, "fights": 100} | ({"try": ["cover"]} if scene is OSR else {}),
        "find": {"scenario": scene, "gain": 8, "count": 1},
    }
    for kind, body in jobs.items():
        job = bot(f"POST /api/{kind}", body)
        state = "failed" if (kind, scene) == ("find", GURPS) else "done"
        for method in ("GET", "DELETE"):
            assert bot(f"{method} /api/{kind}/{{id}}", at=job)["state"] == state
        for suffix in ("html", "md", "csv"):
            status = 200 if state == "done" else 404
            bot("GET /api/lab/{id}/report.{suffix}", None, status, at=job | {"suffix": suffix})
    gurps_only = {"POST /api/fights/{name}/retreat"} if scene is OSR else set()
    assert bot.answered == set(OPERATIONS) - gurps_only


def test_the_rarer_replies(bot):
    assert bot("POST /api/odds", {"example": "third-edition"})["system"] == "gurps3"
    bot("POST /api/shield", {"shield": 3, "system": "gurps3", "sm": -4, "posture": "kneeling"})
    assert bot("POST /api/show", {"text": ROSTER, "system": "ose", "ac_runs": "ascending"})[
        "shield"
    ]
    assert bot("POST /api/show", {"file": encoded(KNIGHT.encode())})["shield"]
    levels = {"example": "across-levels", "levels": [1, 3], "try": ["cover"], "fights": 100}
    assert bot.job("lab", levels)["result"]["rows"][0]["by_level"]
    harmless = {"attacker.weapon.damage": "1d-6 cr", "defender.weapon.damage": "1d-6 cr"}
    assert bot.job("duel", {"scenario": GURPS, "set": harmless})["result"]["rounds"] is None


@pytest.mark.parametrize("game", ["gurps", "osr"])
def test_a_fight_from_the_first_release(bot, game):
    file = Path(__file__).parent.parent / "data" / f"fight-version-1-{game}.json"
    bot("POST /api/import", {"file": encoded(file.read_bytes()), "name": "gate"})
    assert bot("GET /api/fights/{name}/log")["log"]


def test_every_kind_of_action(bot):
    bot("POST /api/fights", {"name": "gate", "seed": 1, "scenario": GURPS, "critical_tables": True})
    actions = [
        swing(GURPS) | {"attack": {"location": "arm", "from": "front"}, "defense": "block"},
        {"type": "maneuver", "who": "Guard", "maneuver": "evaluate", "whom": "Raider"},
        {"type": "next"},
        {"type": "damage", "who": "Guard", "amount": 2, "to": "shield"},
        {"type": "heal", "who": "Guard", "amount": 1, "to": "shield"},
        {"type": "set", "who": "Guard", "values": {"posture": "kneeling", "weapon.skill": 14}},
        potion("Guard"),
        {"type": "condition", "who": "Guard", "condition": "blind"},
        {"type": "condition", "who": "Guard", "condition": {"name": "Blessed", "attack": 1}},
        {"type": "roll", "who": "Guard", "what": "HT-2"},
        {"type": "rest", "who": "Guard"},
        {"type": "swap", "who": "Guard", "shield": "small"},
        {"type": "modifier", "who": "Guard", "label": "dark", "amount": -2},
        {"type": "add", "fighter": {"name": "Page", "st": 9}, "side": "attacker"},
        {"type": "guard", "who": "Raider", "whom": "Page"},
        {"type": "add", "fighter": {"name": "Serf", "shield": "small"}, "side": "defender"},
        {"type": "set", "who": "Guard", "values": {"posture": "standing"}},
        {"type": "formation", "who": ["Guard", "Serf"]},
        {"type": "rules", "rulings": {"poor-grip": "forbid"}},
        {"type": "remove", "who": ["Page", "Raider"]},
    ]
    for action in actions:
        fight = bot.act(action, rolls={"attack": 16})["fight"]
    assert ({action["type"] for action in actions}, fight["revision"]) == (set(ACTIONS), 20)


def test_an_old_school_fight_takes_its_own_tables(bot):
    own = {"shield_rule": "mine", "house_rules": [{"id": "mine", "ac": 2}]}
    bot("POST /api/fights", {"name": "gate", "seed": 1, "scenario": OSR, **own})
    breath = swing(OSR) | {"attack": {"kind": "magic", "damage": "20d6"}}
    assert bot.act(breath, seed=1)["entry"]["injury"]
    assert bot.act({"type": "next"}, seed=1)["fight"]["winner"] == "attacker"


def test_the_odds_in_a_fight_are_for_attacks_alone(bot):
    bot("POST /api/fights", {"name": "gate", "seed": 1, "scenario": GURPS})
    route = "POST /api/fights/{name}/odds"
    assert bot(route, {"who": "Raider", "whom": "Guard"}) == bot(route, swing(GURPS))
    assert bot(route, {"type": "next"}, 400)["error"]["key"] == "type"


@pytest.mark.parametrize("in_a_fight", [False, True], ids=["alone", "in-a-fight"])
@pytest.mark.parametrize(
    ("scene", "rolls", "answers"),
    [
        (GURPS, {"attack": 10, "defense": 15}, {"defense": "desperate-block", "on-failure": "arm"}),
        (OSR | {"rules": ["splintered"]}, {"attack": 19}, {"sacrifice": "no"}),
        (OSR | {"rules": ["active-block"]}, {"attack": 19}, {"block": "no"}),
    ],
    ids=["gurps", "sacrifice", "block"],
)
def test_pauses(bot, scene, rolls, answers, in_a_fight):
    route, body = "POST /api/attack", {"scenario": scene}
    if in_a_fight:
        bot("POST /api/fights", {"name": "gate", **body, "seed": 1})
        route, body = "POST /api/fights/{name}/actions", {"action": swing(scene)}
    body |= {"ask": True, "choose": True, "rolls": {}, "choices": {}}
    while {"needs", "choice"} & set(reply := bot(route, body)):
        if roll := reply.get("needs"):
            body["rolls"].setdefault(roll["name"], []).append(rolls.get(roll["name"], roll["max"]))
        else:
            name = reply["choice"]["name"]
            body["choices"].setdefault(name, []).append(answers[name])
    assert ("damage" in body["rolls"], set(body["choices"])) == (True, set(answers))


def test_a_new_fight_pauses_too(bot):
    reply = bot("POST /api/fights", {"name": "gate", "seed": 1, "scenario": OSR, "ask": True})
    assert reply["needs"]["name"] == "initiative"


def test_jobs_that_do_not_finish(monkeypatch):
    tellers = []
    bot = bot_with(lambda work, tell: tellers.append(tell) or (lambda: None), monkeypatch)
    first, second = (bot("POST /api/duel", {"scenario": OSR}) for _ in range(2))
    bot("POST /api/duel", {"scenario": OSR}, 409)
    assert bot("GET /api/lab/{id}", at=first)["state"] == "running"
    assert bot("DELETE /api/lab/{id}", at=first)["state"] == "cancelled"
    tellers[1]({"state": "failed", "error": "It took too long."})
    assert bot("GET /api/lab/{id}", at=second)["state"] == "failed"


@pytest.mark.parametrize("route", OPERATIONS)
def test_each_routes_errors(bot, route):
    at = {"name": "gone", "id": "gone", "seat": 1, "suffix": "md"}
    bot(route, None, 403, at=at, headers={"Origin": "http://elsewhere.example"})
    if route.startswith("POST"):
        assert bot(route, {"nonsense": 1}, 400, at=at)["error"]["key"] == "nonsense"
        bot(route, None, 415, at=at, content=b"{}", headers={"Content-Type": "text/plain"})
    elif "{" in route:
        bot(route, None, 404, at=at)


def test_the_other_errors(bot, home):
    new = {"name": "gate", "scenario": GURPS}
    bot("POST /api/fights", new | {"from": "gone", "side": "attacker"}, 404)
    bot("POST /api/fights", new)
    bot("POST /api/fights", new, 409)
    bot.act({"type": "next"}, 409, revision=7)
    bot("GET /api/fights/{name}", None, 400, at={"name": "x" * 100})
    bot("POST /api/odds", {"scenario": " " * 13 * 2**20}, 413)
    (home / "fight-gate.sqlite").write_text("spoilt")
    bot("GET /api/fights/{name}", None, 409)
    Bot(TestClient(app.create_app(token="secret"), "http://localhost"))("GET /api/rules", None, 403)


@pytest.mark.parametrize("path", ["/api", "/api/", "/api/nothing", "/api/no%0Athing"])
@pytest.mark.parametrize("method", ["GET", "POST", "TRACE"])
def test_an_unknown_address(bot, method, path):
    reply = bot.client.request(method, path)
    assert reply.status_code == 404
    validate(reply.json(), named("Refusal"))


@pytest.mark.parametrize("method", ["PUT", "PATCH", "OPTIONS", "TRACE", "PROPFIND"])
def test_a_wrong_method(bot, method):
    reply = bot.client.request(method, "/api/fights")
    assert (reply.status_code, reply.headers["Allow"]) == (405, "GET, HEAD, POST")
    validate(reply.json(), named("Refusal"))


def test_head_is_get_without_the_body(bot):
    head, got = bot.client.head("/api/rules"), bot.client.get("/api/rules")
    assert (head.status_code, head.headers, head.content) == (200, got.headers, b"")
    refused = bot.client.head("/api/odds")
    assert (refused.status_code, refused.headers["Allow"]) == (405, "POST")


def test_a_fault_is_logged_and_answered_without_its_details(bot, monkeypatch, caplog):
    def fail(*_):
        raise RuntimeError("a private detail")

    monkeypatch.setattr(mantlet.table.store.files, "latest_first", fail)
    assert "private" not in str(bot("GET /api/fights", None, 500))
    assert "a private detail" in caplog.text
    page = bot.client.get("/fights")
    assert (page.status_code, "failed unexpectedly" in page.text) == (500, True)
    assert "Content-Security-Policy" in page.headers
