import io
import json
import zipfile
from datetime import datetime
from pathlib import Path

import pytest
from scenes import gurps, osr

from mantlet import InputError, SavedFight
from mantlet.table.store.backup import Restored, back_up, restore
from mantlet.table.store.listing import saved_fights

DATA = Path(__file__).parents[1] / "data"


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


@pytest.fixture
def gate(home):
    saved = SavedFight("Night 3: युद्ध?")
    saved.start(gurps())
    saved.act({"type": "damage", "who": "Guard", "amount": 3})
    saved.act({"type": "next"})
    saved.undo()
    return saved


def test_every_fight_comes_back_with_what_was_undone(gate, home, tmp_path):
    SavedFight("Crypt").start(osr())
    assert sorted(restore(back_up(home), tmp_path).added) == ["Crypt", "Night 3: युद्ध?"]
    twin = SavedFight(gate.name, tmp_path)
    assert twin.history() == gate.history()
    assert twin.now().can_redo


def test_restoring_overwrites_nothing_and_adds_nothing_twice(gate, home):
    backup = back_up(home)
    assert restore(backup, home) == Restored(already_here=[gate.name])
    gate.act({"type": "damage", "who": "Guard", "amount": 4})
    assert restore(backup, home) == Restored(added=[f"{gate.name} (2)"])
    assert restore(backup, home) == Restored(already_here=[f"{gate.name} (2)"])
    assert gate.now().fight.combatants[1].fighter.status.injury == 7


def test_a_damaged_fight_is_backed_up_as_it_is_and_stops_no_other(gate, home, tmp_path):
    (home / "fight-torn.sqlite").write_bytes(b"\0torn")
    backup = back_up(home)
    assert zipfile.ZipFile(io.BytesIO(backup)).read("fight-torn.sqlite") == b"\0torn"
    restored = restore(backup, tmp_path)
    assert (sorted(restored.added), restored.unread) == ([gate.name, "torn"], {})
    assert (tmp_path / "fight-torn.sqlite").read_bytes() == b"\0torn"
    assert "torn" in restore(backup, tmp_path).already_here
    (tmp_path / "fight-torn.sqlite").write_bytes(b"another")
    assert restore(backup, tmp_path).added == ["torn (2)"]


def test_a_folder_of_old_exports_that_was_zipped_by_hand(home):
    export = (DATA / "fight-version-1-osr.json").read_bytes()
    files = {"old/": "", "old/a.json": export, "__MACOSX/old/._a.json": b"\0", "old/notes": "{"}
    restored = restore(zipped(files), home)
    assert len(restored.added) == 1
    assert list(restored.unread) == ["notes"]


@pytest.mark.parametrize("length", [2, 100])
def test_a_backup_that_was_cut_short_is_refused(gate, home, length):
    with pytest.raises(InputError, match="not a whole backup"):
        restore(back_up(home)[:length], home)


def test_one_export_is_restored_too_and_keeps_its_date(home):
    export = (DATA / "fight-version-1-osr.json").read_bytes()
    assert restore(export, home).added == ["version-1-osr"]
    (listed,) = saved_fights()
    assert listed.played == datetime.fromisoformat(json.loads(export)["log"][-1]["entry"]["at"])


def test_a_part_with_no_name_is_passed_over(home):
    assert restore(zipped({"x": "{"}).replace(b"x", b"\0"), home) == Restored()
