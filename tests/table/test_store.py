"""Saved fights: nothing acknowledged is lost, and nothing is half applied."""

import json
import shutil
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path, PureWindowsPath

import pytest
from scenes import gurps

import mantlet
from mantlet import InputError, SavedFight, StoreError
from mantlet.table.store import database

DATA = Path(__file__).parent.parent / "data"
SCRATCH = {"type": "damage", "who": "Guard", "amount": 1}
SCRATCHING = f"""
import mantlet
while True:
    mantlet.SavedFight("test").act({SCRATCH})
    print("done", flush=True)
"""


@pytest.fixture
def saved():
    fight = SavedFight("test")
    fight.start(gurps(defender__hp=100_000))
    return fight


def injury(saved):
    return 100_000 - mantlet.standings(saved.now().fight)[1].hp


def test_undo_redo_and_a_new_branch(saved):
    for amount in (1, 2):
        saved.act(SCRATCH | {"amount": amount})
    saved.undo()
    assert injury(saved) == 1
    saved.redo()
    assert injury(saved) == 3
    saved.undo()
    saved.act(SCRATCH | {"amount": 10})
    assert (injury(saved), saved.now().can_redo) == (11, False)
    saved.undo()
    saved.undo()
    with pytest.raises(mantlet.RuleError, match="nothing to undo"):
        saved.undo()


def test_a_refused_action_changes_nothing(saved):
    before = saved.path.read_bytes()
    with pytest.raises(InputError, match="19"):
        saved.act(
            {"type": "attack", "who": "Raider", "whom": "Guard"},
            mantlet.TypedDice({"attack": 10, "defense": 19}),
        )
    assert saved.path.read_bytes() == before


def test_many_at_once_lose_nothing_and_a_double_tap_applies_once(saved):
    with ThreadPoolExecutor(4) as threads:
        list(
            threads.map(
                lambda n: SavedFight("test").act(SCRATCH, request=f"tap {n // 2}"), range(40)
            )
        )
    assert injury(saved) == 20
    saved.undo("once")
    saved.undo("once")
    assert injury(saved) == 19


@pytest.mark.parametrize("delay", [0, 0.003, 0.011, 0.05])
def test_an_acknowledged_action_survives_kill_9(saved, delay):
    with subprocess.Popen([sys.executable, "-c", SCRATCHING], stdout=subprocess.PIPE) as writer:
        writer.stdout.readline()
        time.sleep(delay)
        writer.kill()
        acknowledged = 1 + writer.stdout.read().count(b"done")
    assert injury(saved) in (acknowledged, acknowledged + 1)
    assert len(saved.now(None).entries) == 1 + injury(saved)


def _from_the_future(path):
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 99")


def _with_a_flipped_byte(path):
    data = bytearray(path.read_bytes())
    data[data.rindex(b"\x78\x5e") + 40] ^= 0xFF
    path.write_bytes(data)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (_from_the_future, "newer mantlet"),
        (_with_a_flipped_byte, "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:6000]), "damaged"),
        (
            lambda path: path.write_bytes(path.read_bytes().replace(b"TABLE", b"T\xffBLE")),
            "damaged",
        ),
        (lambda path: path.write_bytes(b"my notes"), "damaged"),
    ],
)
def test_a_newer_or_damaged_file_is_refused_and_left_alone(cli, saved, spoil, cause):
    spoil(saved.path)
    before = saved.path.read_bytes()
    for command in ("show test", "next test"):
        assert cause in cli.refusal(f"fight {command}")
    assert "already" in cli.refusal("fight new test sword-and-board")
    assert cause in cli.words("fight list")
    assert saved.path.read_bytes() == before


def test_a_version_1_file_takes_the_new_version_only_when_it_is_played(saved):
    shutil.copy(Path(__file__).parent.parent / "data" / "fight-version-1-gurps.sqlite", saved.path)

    def version():
        with closing(sqlite3.connect(saved.path)) as db:
            return db.execute("PRAGMA user_version").fetchone()[0]

    dr = saved.now().fight.combatants[-1].fighter.armor.at
    assert (dr("eye", "imp"), dr("groin", "imp"), version()) == (
        dr("face", "imp"),
        dr("torso", "imp"),
        1,
    )
    saved.act({"type": "next"})
    assert version() == 4


@pytest.mark.parametrize("source", ["sqlite", "json"])
@pytest.mark.parametrize(
    ("game", "name", "hp", "shield", "line"),
    [
        ("2-gurps", "Guard", 12, ("medium-heavy shield", "ready", 16), "Raider feints"),
        ("2-osr", "Orc", 1, None, "Fighter attacks Orc (missile)"),
        (
            "1-gurps",
            "Guard",
            9,
            ("medium-heavy shield", "ready", 7),
            "The medium-heavy shield loses 13 HP",
        ),
        ("1-osr", "Fighter", 8, ("medium shield", "destroyed", None), "lets the shield splinter"),
    ],
)
def test_fights_stored_by_each_release_open_whole(home, cli, source, game, name, hp, shield, line):
    stored = DATA / f"fight-version-{game}.{source}"
    home.mkdir()
    if source == "json":
        cli.text(["fight", "import", stored])
    else:
        shutil.copy(stored, home)
    saved = SavedFight(f"version-{game}")
    fighter = next(each for each in mantlet.standings(saved.now().fight) if each.name == name)
    gauge = fighter.shield and (fighter.shield.name, fighter.shield.state, fighter.shield.hp)
    assert (fighter.hp, gauge) == (hp, shield)
    assert line in cli.words(f"fight log {saved.name}")
    then = json.loads(stored.with_suffix(".json").read_text())["log"]
    assert [(e.summary, e.figures, e.at) for e, _ in saved.history()[0]] == [
        (each["entry"]["summary"], each["entry"]["figures"], each["entry"]["at"]) for each in then
    ]
    if saved.now().can_redo:
        saved.redo()
    assert saved.act({"type": "next"}).summary.endswith("turn ends")


def test_an_import_is_checked_and_never_replaces_a_fight(saved):
    export = json.loads(mantlet.export_fight(saved))
    with pytest.raises(StoreError, match="already"):
        mantlet.import_fight(json.dumps(export))
    with pytest.raises(StoreError, match="newer"):
        mantlet.import_fight(json.dumps(export | {"version": 5}), "other")
    for broken in (
        json.dumps(export)[:500],
        json.dumps(export | {"head": 5}),
        json.dumps(export).replace("[[2, 6]]", "[[99999, 6]]"),
    ):
        with pytest.raises(InputError):
            mantlet.import_fight(broken, "other")
    assert SavedFight.names() == ["test"]


@pytest.mark.parametrize("name", ["../up", "a/b", "a\\b", "", ".", "x" * 61])
def test_a_name_cannot_leave_the_folder(name):
    with pytest.raises(InputError):
        SavedFight(name)


@pytest.mark.skipif(sys.platform == "win32", reason="these would be real shares and drives")
@pytest.mark.parametrize(
    "spelled",
    [
        r"\\server\share\mantlet\fight-a.sqlite",
        r"\\server\our games\#1 at 100%\fight-é%3f.sqlite",
        r"\\?\UNC\server\share\fight-a.sqlite",
        r"C:\Users\Zoë\fight-a.sqlite",
    ],
)
def test_sqlite_is_given_a_windows_path_as_windows_spells_it(tmp_path, monkeypatch, spelled):
    # Here a backslash is a letter like any other, so the file's name shows what SQLite understood.
    monkeypatch.chdir(tmp_path)
    with closing(
        sqlite3.connect(database.address(PureWindowsPath(spelled), "rwc"), uri=True)
    ) as db:
        db.execute("CREATE TABLE t (x)")
    assert [file.name for file in tmp_path.iterdir()] == [spelled]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows allows no ? in a folder's name")
@pytest.mark.parametrize("slash", ["", "/"], ids=["plain", "two slashes"])
def test_the_signs_of_a_uri_mean_nothing_in_a_folder_or_a_name(tmp_path, slash):
    folder = Path(f"{slash}{tmp_path}/a?mode=ro&b #c %41")
    SavedFight("Who? #1 100%", folder).start(gurps(defender__hp=100_000))
    SavedFight("Who? #1 100%", folder).act(SCRATCH)
    assert injury(SavedFight("Who? #1 100%", folder)) == 1
    assert [file.name for file in folder.glob("[!.]*")] == ["fight-who%3f #1 100%25.sqlite"]


def test_a_fight_from_the_terminal(cli, tmp_path):
    cli.text("fight new Gate sword-and-board")
    cli.text("fight attack gate raider guard --defense block --ask", "10\n11\n12\n3\n")
    guard = cli.json("fight show gate")["fighters"]["Guard"]
    assert (guard["hp"], guard["shield_hp"]) == (9, 7)
    assert "block" not in cli.json("fight odds gate raider guard")["defenses"]
    for line in (
        "heal gate guard 2",
        "modifier gate guard defense:mud=-1 --turns 2",
        "set gate guard dodge=9",
        "next gate",
        "maneuver gate guard change-posture crouching",
        "add gate --like raider --count 2",
        "remove gate 'Raider 2'",
        "rules gate --ruling desperate-parry-db=yes",
    ):
        cli.text(f"fight {line}")
    assert cli.json("fight odds gate 'Raider 1' guard")["defenses"]["dodge"]["target"] == 9 + 3 - 1
    cli.text("fight log gate -o log.md")
    assert "attack 3d6 = 10 (real)" in (tmp_path / "log.md").read_text()
    assert "Did you mean 'gate'" in cli.refusal("fight show gat")
    cli.text("fight delete gate --yes")
    assert cli.json("fight list") == {"fights": []}
