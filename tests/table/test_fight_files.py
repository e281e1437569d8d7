"""Making and renaming fights: odd names, races, kills and full disks."""

import multiprocessing
import signal
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from scenes import gurps

import mantlet
from mantlet import InputError, MissingError, SavedFight, StoreError
from mantlet.table.store.backup import back_up, restore
from mantlet.table.store.listing import saved_fights

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs fork and a limit on files")


@pytest.fixture
def gate():
    saved = SavedFight("Gate")
    saved.start(gurps())
    saved.act({"type": "damage", "who": "Guard", "amount": 3})
    return saved


def listed():
    return sorted(each.name for each in saved_fights())


def when_files_stop_at(size, work, *, killed):
    """Work in another process, whose write past this size fails, or kills it. Returns its end."""

    def limited():
        import resource

        signal.signal(signal.SIGXFSZ, signal.SIG_DFL if killed else signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))
        try:
            work()
        except StoreError:
            sys.exit(2)

    process = multiprocessing.get_context("fork").Process(target=limited)
    process.start()
    process.join()
    return process.exitcode


@pytest.mark.parametrize(
    "name",
    ["Straße" + "x" * 54, "İ" * 60, "ﬃ" * 60, "ΐ" * 37 + "abcde", "ß\u0301", "ǰ\u0323", "ᾼ\u0301"],
    ids=range(7),
)
def test_a_name_that_case_folding_changes_works_everywhere(gate, home, name):
    gate.rename(name).copy("Twin").delete()
    SavedFight(name).rename("Twin").copy(name)
    SavedFight("Twin").delete()
    (folded,), (shown,) = SavedFight.names(), listed()
    assert SavedFight(folded).now().name == shown == SavedFight(name).name
    backup = back_up(home)
    SavedFight(folded).act({"type": "next"})
    (numbered,) = restore(backup, home).added
    assert numbered.endswith(" (2)")
    SavedFight(numbered).delete()
    SavedFight(folded).delete()
    assert restore(backup, home).added == [shown]


def test_only_a_fight_that_is_there_has_a_name_over_the_limit(gate):
    gate.rename("ß" * 60)
    alias = SavedFight("s" * 120)
    alias.delete()
    with pytest.raises(InputError, match="60 characters"):
        alias.start(gurps())


def test_a_rename_gives_the_capitals_asked_for(gate):
    for name in ("Wall", "GATE", "gate", "Wall", "wall", "WALL", "Gate"):
        gate = gate.rename(name)
        assert (gate.now().name, listed()) == (name, [name])


def test_of_those_who_race_for_a_name_one_gets_it(gate):
    rivals = [gate.copy(f"Rival {n}") for n in range(3)]
    takers = [each.rename for each in rivals] + [gate.copy] * 3

    def wins(take):
        try:
            return bool(take("Wall"))
        except StoreError:
            return False

    with ThreadPoolExecutor(6) as threads:
        won = list(threads.map(wins, takers))
    assert won.count(True) == 1
    losers = [each.name for each, has_won in zip(rivals, won, strict=False) if not has_won]
    assert listed() == ["Gate", *losers, "Wall"]


@on_linux
@pytest.mark.parametrize("killed", [True, False], ids=["killed", "full disk"])
@pytest.mark.parametrize("how", ["start", "copy", "import", "restore"])
def test_a_fight_that_is_half_made_is_not_there(gate, home, how, killed):
    export, backup = mantlet.export_fight(gate).decode(), back_up(home)
    source = gate.rename("Source")

    def restore_or_refuse():
        if unread := restore(backup, home).unread:
            raise StoreError(str(unread))

    make = {
        "start": lambda: gate.start(gurps()),
        "copy": lambda: source.copy("Gate"),
        "import": lambda: mantlet.import_fight(export),
        "restore": restore_or_refuse,
    }[how]
    for look in (lambda: None, listed):
        assert when_files_stop_at(10_000, make, killed=killed) == (-signal.SIGXFSZ if killed else 2)
        assert look() in (None, ["Source"])
        make()
        assert listed() == ["Gate", "Source"]
        gate.delete()


@on_linux
@pytest.mark.parametrize(
    ("name", "status", "after"), [("Wall", 0, "Wall"), ("GATE", 2, "Gate")], ids=["moved", "kept"]
)
def test_a_rename_on_a_full_disk_is_done_or_changes_nothing(gate, name, status, after):
    assert when_files_stop_at(0, lambda: gate.rename(name), killed=False) == status
    assert listed() == [after]


def test_finding_a_fight_never_waits_for_a_writer(gate):
    # That writer may itself be waiting for a read that this thread has under way.
    with ThreadPoolExecutor(1) as thread, closing(sqlite3.connect(gate.path)) as writer:
        writer.execute("BEGIN EXCLUSIVE")
        writer.execute("UPDATE fight SET revision = 9")
        assert thread.submit(SavedFight.names).result(timeout=20) == ["gate"]


def test_an_empty_file_is_no_fight(home):
    home.mkdir()
    (home / "fight-gate.sqlite").touch()
    with pytest.raises(MissingError):
        SavedFight("gate").now()
