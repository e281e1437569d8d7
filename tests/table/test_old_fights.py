"""Fights that each release saved, against what they printed. See tools/old_fights.py."""

import json
import os
import shlex
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

import mantlet
from mantlet import SavedFight, StoreError
from mantlet.table.store import database, old_files
from mantlet.table.store.backup import Restored, back_up, restore
from mantlet.table.store.listing import saved_fights

DATA = Path(__file__).parents[1] / "data"
ARCHIVES = {path.stem: zipfile.Path(path) for path in sorted(DATA.glob("fights-*.zip"))}
RECORDS = {key: json.loads((each / "printed.json").read_bytes()) for key, each in ARCHIVES.items()}
PRINTED = {name: then for record in RECORDS.values() for name, then in record.items()}
NEXT = {"type": "next"}
each_fight = pytest.mark.parametrize("name", PRINTED, ids=lambda name: name[:12])


@pytest.fixture
def old(home):
    """The folder of fights as the old releases left it."""
    home.mkdir()
    files = (file for each in ARCHIVES.values() for file in (each / "files").iterdir())
    for age, file in enumerate(files):
        (home / file.name).write_bytes(file.read_bytes())
        os.utime(home / file.name, (10**9 - age, 10**9 - age))
    return home


@pytest.fixture
def every_file_is_long(monkeypatch):
    monkeypatch.setattr(database, "SMALL_FILE_BYTES", 0)


def as_far_as(then, now):
    """`now`, without the keys that have been added since."""
    if isinstance(then, dict) and isinstance(now, dict):
        return {key: as_far_as(then[key], now[key]) for key in then}
    if isinstance(then, list) and len(then) == len(now):
        return [as_far_as(*pair) for pair in zip(then, now, strict=True)]
    return now


def printed(cli, name, line):
    command, *words = shlex.split(line)
    return cli.text(["fight", command, name, *words])


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.glob("fight-*")}


def version(saved):
    with closing(sqlite3.connect(saved.path)) as db:
        return db.execute("PRAGMA user_version").fetchone()[0]


@each_fight
def test_it_shows_as_its_release_showed_it(old, cli, name):
    then = PRINTED[name]
    assert as_far_as(then["show"], json.loads(printed(cli, name, "show --json"))) == then["show"]
    assert printed(cli, name, "log") == then["log"]


@each_fight
def test_it_plays_on_as_it_did_then(old, cli, name):
    for line, then in PRINTED[name]["played"]:
        now = json.loads(printed(cli, name, line))
        now["step_reasons"] = [each for step in now.get("steps", ()) for each in step["reasons"]]
        if now.get("over") and not then["over"]:  # in 1.1 a helpless goblin kept the mob fighting
            assert as_far_as(then["fighters"], now["fighters"]) == then["fighters"]
            left = [each for each in now["fighters"].values() if not (each["out"] or each["fled"])]
            assert [each["helpless"] for each in left if each["side"] != now["winner"]] == [True]
            return
        assert as_far_as(then, now) == then, line


@pytest.mark.parametrize("release", ARCHIVES)
def test_a_file_an_export_and_a_backup_give_the_same_fight(old, tmp_path, release):
    archive, names = ARCHIVES[release], RECORDS[release]
    backup, restored = (archive / "backup.zip").read_bytes(), tmp_path / "restored"
    # Release 1.1 could not open the last fight by its file's name, and backed it up as the file.
    assert len(restore(backup, restored).added) == len(names)
    for name in names:
        export = (archive / "exports" / f"{name}.json").read_text("utf-8")
        imported = mantlet.import_fight(export, folder=tmp_path / "imported")
        assert imported.history() == SavedFight(name).history(), name
        assert SavedFight(name, restored).history() == imported.history(), name
    assert restore(backup, old).added == []


def test_a_fighter_keeps_one_id_through_a_rename(old):
    history, _ = SavedFight("gurps both").history()
    ids = {(each.name, each.id) for _, fight in history for each in fight.combatants}
    assert dict(ids)["Pip"] == dict(ids)["Pippin"]
    assert len(ids) == len(dict(ids)) == len(set(dict(ids).values())) + 1


def test_looking_leaves_the_files_alone(old):
    before = contents(old)
    assert {each.name for each in saved_fights()} == set(PRINTED)
    SavedFight("gurps 1.0").now(None)
    assert restore(back_up(old), old) == Restored(already_here=[e.name for e in saved_fights()])
    assert contents(old) == before


@pytest.mark.parametrize("name", ["gurps 1.0", "gurps both"])
def test_an_upgrade_keeps_the_id_and_the_answers_to_requests(old, name):
    saved = SavedFight(name)
    listed = next(each for each in saved_fights() if each.name == name)
    before = saved.now(None)
    assert saved.act(NEXT, request="first") in before.entries
    assert saved.act(NEXT, request="replaced").summary.endswith("turn ends")
    assert (version(saved), saved.now(None)) == (4, before)
    assert saved.rename("Other").now().id == before.id == listed.id
    assert len({each.id for each in saved_fights()}) == len(PRINTED)


def test_a_long_fight_is_upgraded_at_its_first_look_and_keeps_its_place(old, every_file_is_long):
    listed, saved = saved_fights(), SavedFight("tied 1.0")
    assert version(saved) == 1
    saved.now()
    assert (version(saved), saved_fights()) == (4, listed)


def test_an_upgrade_that_fails_halfway_changes_nothing(old, every_file_is_long, monkeypatch):
    saved, before, upgraded = SavedFight("tied 1.0"), contents(old), old_files.upgraded

    def failing(log):
        yield next(upgraded(log))
        raise KeyError("fighter")

    monkeypatch.setattr(old_files, "upgraded", failing)
    with pytest.raises(StoreError, match="damaged"):
        saved.act(NEXT)
    assert contents(old) == before


def test_damage_to_an_earlier_state_does_not_stop_play(old):
    saved = SavedFight("mob 1.1")
    with closing(sqlite3.connect(saved.path)) as db, db:
        db.execute("UPDATE log SET state = x'00' WHERE number = 2")
    assert saved.act(NEXT).summary.endswith("turn ends")
    with pytest.raises(StoreError, match="damaged"):
        mantlet.export_fight(saved)
