"""Each figure in the "Sizes" table, as the page prints it, is tried: at the limit, and one past."""

import base64
import json
import re
from itertools import chain, repeat
from pathlib import Path
from queue import SimpleQueue
from types import SimpleNamespace

import pytest
from scenes import OSR, osr
from sheets import builders

import mantlet
from mantlet.web.core import Core
from mantlet.web.hosting import Hosting
from mantlet.web.messages import Request
from mantlet.web.serving import processes

PAGE = (Path(__file__).parent.parent / "docs" / "limits.md").read_text("utf-8")
STATED = {
    what: [int(each.replace(",", "")) for each in re.findall(r"[-+]?\b\d+(?:,\d{3})*", limit)]
    for what, limit in re.findall(r"^\| (.*) \| (.*\d.*) \|$", PAGE.partition("## Sizes")[2], re.M)
}
MB = 2**20
ORC = "Orc: AC 6 [13], HD 1, Att 1 x axe (1d6)\n\n"
GUARD = "Guard\nST 11; DX 11; IQ 10; HT 11.\nHP 11; Dodge 8.\nBroadsword (12): 1d+2 cutting.\n\n"


class BegunError(Exception):
    """Work too long for a test was let through."""


class User:
    """Each way of asking answers with the refusal, or with None if there was none."""

    def __init__(self, cli, home):
        self.cli, self.core = (
            cli,
            Core(home, runner=lambda work, tell: lambda: None, hosting=Hosting()),
        )

    def run(self, *lines):
        for line in lines[:-1]:
            self.cli.text(line)
        try:
            result = self.cli.run(lines[-1])
        except BegunError:
            return None
        assert result.exit_code in (0, 2)
        return result.stderr if result.exit_code else None

    def file(self, line, text):
        Path("file").write_bytes(text.encode())
        return self.run(f"{line} file")

    def scene(self, line, fighters, system="ose", **keys):
        return self.file(line, json.dumps({"system": system, "fighters": fighters, **keys}))

    def post(self, path, body, size=0):
        content = json.dumps(body).encode().ljust(size)
        reply = self.core.answer(Request("POST", f"/api/{path}", body=content))
        return None if reply.status < 300 else json.loads(reply.content)["error"]["message"]


def command(line):
    return lambda user, n: user.run(line.format(n))


def post(path, key):
    return lambda user, n: user.post(path, {"example": "fighter-and-orc", key: n})


def crowd(*counts, **keys):
    return [
        OSR["attacker"] | {"name": f"Foe {place}", "side": "Foes", "count": count} | keys
        for place, count in enumerate(counts)
    ]


def hero(**keys):
    return [OSR["defender"] | {"side": "Party"} | keys]


def seats(user, n):
    name = saved(n)
    return [user.post(f"fights/{name}/seats", {}) for _ in range(n)][-1]


def saved(n):
    """The name of a new saved fight, which is another for each figure tried."""
    mantlet.SavedFight(f"f{n}").start(osr(attacker__count=3, defender__hp=10_000))
    return f"f{n}"


def padded(block):
    return lambda user, n: user.file("show", block.ljust(n))


def large_sheet(user, n):
    return user.file("show", json.dumps(builders.sheet()).ljust(n))


def http_import(user, n):
    file = base64.b64encode(mantlet.export_fight(mantlet.SavedFight(saved(n)))).decode()
    return user.post("import", {"file": file, "name": f"new{n}"}, n)


def nested(user, n):
    refusal = user.file("odds", '{"x": ' * n + "1" + "}" * n)
    return refusal if "nested" in refusal else None  # no key goes so deep, so it is refused later


def group_volley(user, n):
    size = next(size for size in range(5, n) if n % size == 0)
    mantlet.SavedFight(f"f{n}").start(osr(attacker__count=size, defender__hp=10_000))
    return user.run(f"fight attack f{n} 'Orc*' Hild --times {n // size}")


def modifiers(user, n):
    name = saved(n)
    return user.run(*(f"fight modifier {name} Hild m{each}=1" for each in range(n)))


def named(key):
    def trial(user, n):
        entries = ", ".join(f'{{name = "E{number}"}}' for number in range(n))
        return user.run(f"{GURPS_ODDS} --set 'attacker.{key}=[{entries}]'")

    return trial


def entries(key, entry):
    def trial(user, n):
        rule = {"id": "mine", key: [*map(entry, range(n))]}
        return user.file(f"{GURPS_ODDS} --rule-file", json.dumps(rule))

    return trial


def guards(user, n):
    names = [f"Foe {place}" for place in range(n)]
    return user.scene("odds", hero() + crowd(*[1] * n) + crowd(1, name="Chief", guards=names))


def jobs(user, n):
    user.core.jobs.cancel_all()
    return [user.post("duel", {"example": "fighter-and-orc"}) for _ in range(n)][-1]


def simulated(line, fighters):
    return lambda user, n: user.run(f"{line} -n {-(-n // fighters)}")


def blocks(block):
    return lambda user, n: user.file("show", block * n)


def listed(entry):
    return lambda n: [{"name": f"w{each}"} | entry for each in range(n)]


ODDS, GURPS_ODDS = "odds fighter-and-orc", "odds sword-and-board"
ROLL = "attack fighter-and-orc --damage "
WEAPONS, WAYS = listed({"skill": 12, "damage": "1d cut"}), listed({"damage": "1d6"})

# For each figure of a row: how to ask for so much, and words from the refusal of any more.
TRIALS = {
    "A sheet, stat block file or roster": [(large_sheet, "limit of {} MB")],
    "GURPS stat blocks": [(padded(GUARD), "{:,} characters"), (blocks(GUARD), "limit of {:,}")],
    "Old-school stat blocks": [(padded(ORC), "{:,} characters"), (blocks(ORC), "limit of {:,}")],
    "A roster": [
        (lambda user, n: user.file("show", "name,ac,hp\n" + "Orc,13,4\n" * n), "limit of {:,}"),
        (
            lambda user, n: user.file("show", "name,ac,hp" + ",x" * (n - 3) + "\nOrc,13,4"),
            "more columns than the limit of {:,}",
        ),
    ],
    "A scenario or rule file": [
        (lambda user, n: user.file("odds", json.dumps(OSR).ljust(n)), "{:,} characters"),
        (nested, "{} levels"),
    ],
    "Dice": [
        (command(ROLL + "{}d2"), "{} dice"),
        (command(ROLL + "1d{}"), "{} sides"),
        (lambda user, n: user.run(f"{ROLL}10d100+1d500+1d{n - 1500}"), "sum to {}"),
        (command(ROLL + "1d6+{}"), "add of {}"),
        (command(ROLL + "1d6x{}"), "multiplier of {}"),
    ],
    "Dice such as `2d8kh1`": [
        (command(ROLL + "{}d6kh1"), "up to {}"),
        (command(ROLL + "2d{}kh1"), "{} sides"),
    ],
    "A GURPS house rule": [
        (entries("modifiers", lambda n: {"to": "block", "amount": 1}), "modifiers"),
        (entries("defenses", lambda n: {"id": f"d{n}", "like": "block", "bonus": 1}), "defenses"),
    ],
    "A guard": [(guards, "guards")],
    "A day (`--day`)": [(command("duel fighter-and-orc --day {}"), "{}")],
    "SM": [(command(GURPS_ODDS + " --skill 30 --sm={}"), "defender.sm")] * 2,
    "A built shield's SM": [(command("build medium --for-sm={}"), "{:+}")] * 2,
    "A GURPS fighter": [
        (command(GURPS_ODDS + " --hp {}"), "to {}"),
        (command(GURPS_ODDS + " --dr {}"), "to {}"),
        (command(GURPS_ODDS + " --set defender.st={}"), "to {}"),
        (lambda user, n: user.scene("card", [{"weapons": WEAPONS(n)}], "gurps"), "weapons"),
    ],
    "An old-school fighter": [
        (command(ODDS + " --hp {}"), "to {}"),
        (lambda user, n: user.scene("card", hero(attacks=WAYS(n))), "attacks"),
    ],
    "An old-school routine": [
        (lambda user, n: user.scene("odds", hero(damage=["1d2"] * n) + crowd(1)), "damage"),
        None,
    ],
    "A fighter's effects": [(named("conditions"), "conditions"), (named("powers"), "powers")],
    "An attack's own modifiers": [
        (lambda user, n: user.run(GURPS_ODDS + " --modifier a=0" * n), "modifiers")
    ],
    "A scenario's fighters": [
        (lambda user, n: user.scene("odds", hero() + crowd(n)), "count"),
        (lambda user, n: user.scene("odds", hero() + crowd(*[1] * (n - 1))), "fighters"),
        (lambda user, n: user.scene("odds", hero() + crowd(1500, 1500, n - 3001)), "{:,} fighters"),
    ],
    "A volley (`--times`)": [
        (command("attack turtle-under-arrows --times {}"), "{:,} attacks"),
        (lambda user, n: user.run(f"fight attack {saved(n)} 'Orc 1' Hild --times {n}"), "<={}"),
        (group_volley, "{} attacks"),
    ],
    "A card": [(lambda user, n: user.scene("card", crowd(*[2] * n)), "1 to {}")],
    "A fight's seats": [(seats, "{} seats")],
    "A saved fight": [
        (lambda user, n: user.scene(f"fight new f{n}", crowd(n)), "{} fighters"),
        (modifiers, "{} modifiers"),
        (lambda user, n: user.run(f"fight new {'x' * n} fighter-and-orc"), "{} characters"),
    ],
    "`fight import`": [None],
    "An export's states": [None, None],  # tests/table/test_exports.py tries these, and a backup's
    "A backup": [None, None],
    "Simulated fights (`-n`, `--simulate`)": [
        (command("battle fighter-and-orc -n {}"), "1 to {:,}"),
        (simulated("battle fighter-and-orc --set attacker.count=99", 100), "will not do"),
        (simulated("battle sword-and-board --full", 2), "will not do"),
    ],
    "HP in the lab": [
        (command("duel sword-and-board --simulate 1 --hp {}"), "{:,} HP"),
        (
            lambda user, n: user.run(f"duel fighter-and-orc --simulate 1 --hp 1d3+{n - 2}"),
            "{:,} HP",
        ),
    ],
    "A simulated fight": [(command("battle fighter-and-orc -n 1 --rounds {}"), "1 to {:,}")],
    "A comparison": [
        (lambda user, n: user.scene("compare --fighter Hild", hero() + crowd(*[1] * n)), "is {}"),
        (
            lambda user, n: user.scene("compare --fighter Hild", hero() + crowd(*[1] * n, meets=0)),
            "1 to {}",
        ),
    ],
    "A sweep": [(command("sweep fighter-and-orc defender.hp=1..{}"), "1 to {:,}")],
    "`ask` and the Lab view": [
        (lambda user, n: user.file("ask party --them", ORC * n), "{} kinds")
    ],
    "`find --count`": [(command("find fighter-and-orc --gain 5 --count {}"), "<={}")],
    "`--workers`": [(command("duel fighter-and-orc --workers {}"), "<={}")],
    "An HTTP request": [
        (lambda user, n: user.post("odds", {"example": "fighter-and-orc"}, n), "{} MB"),
        None,
    ],
    "A volley over HTTP": [(post("attack", "times"), "times")],
    "Simulated fights over HTTP": [
        (post("battle", "battles"), "battles"),
        (post("lab", "fights"), "fights"),
    ],
    "Jobs over HTTP": [
        (jobs, "{} jobs"),
        (
            lambda user, n: user.post(
                "battle", {"scenario": {"system": "ose", "fighters": hero() + crowd(n - 1)}}
            ),
            "{} fighters",
        ),
        None,
    ],
}


@pytest.fixture
def user(cli, home, monkeypatch):
    def begin(*arguments):
        raise BegunError

    for module in ("simulate.pieces", "compare.trials", "sweep"):
        monkeypatch.setattr(f"mantlet.lab.{module}.each_result", begin)
    return User(cli, home)


def test_every_figure_has_a_trial():
    assert {what: len(figures) for what, figures in STATED.items()} == {
        what: len(trials) for what, trials in TRIALS.items()
    }


@pytest.mark.parametrize(
    ("what", "place"),
    [(what, place) for what, row in TRIALS.items() for place, trial in enumerate(row) if trial],
)
def test_the_limit_is_taken_and_one_more_is_refused(user, what, place):
    (ask, words), figure = TRIALS[what][place], STATED[what][place]
    limit = figure * MB if words.endswith("MB") else figure
    assert ask(user, limit) is None
    assert words.format(figure) in (ask(user, limit + (1 if limit > 0 else -1)) or "no refusal")


# The figures that have None for a trial above would take too long to reach.


def test_a_routine_past_the_limit_of_branches_is_refused(user):
    refusal = user.scene("odds", hero(damage=["1d1000"] * 2) + crowd(1))
    assert f"1,002,000 branches, and the limit is {STATED['An old-school routine'][1]:,}" in refusal


def test_an_import_past_its_limit_is_refused(user):
    (megabytes,) = STATED["`fight import`"]
    with Path("file").open("wb") as file:
        file.truncate(megabytes * MB + 1)
    assert f"limit of {megabytes} MB" in user.run("fight import file")


def test_an_import_over_http_may_be_larger_than_any_sheet(user):
    megabytes = STATED["An HTTP request"][1]
    assert http_import(user, 33 * MB) is None
    reply = user.core.answer(Request("POST", "/api/import", body=bytes(megabytes * MB + 1)))
    assert (reply.status, f"{megabytes} MB".encode() in reply.content) == (413, True)


def test_a_job_past_its_time_is_stopped(monkeypatch):
    seconds, told = STATED["Jobs over HTTP"][2], SimpleQueue()
    clock = chain([0], repeat(seconds))
    monkeypatch.setattr(processes, "time", SimpleNamespace(monotonic=lambda: next(clock)))
    processes.Processes()(id, told.put)
    assert f"over {seconds} seconds" in told.get(timeout=30)["error"]
