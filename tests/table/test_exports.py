"""Exports hold what changed, and neither they nor a backup expand without bound."""

import io
import json
import struct
import tracemalloc
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scenes import gurps

import mantlet
from mantlet import InputError, SavedFight, StoreError
from mantlet.table.store import backup, changes, transfer

VALUES = st.recursive(
    st.sampled_from([None, True, 1, 1.0, "a"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from("ab"), inner),
    max_leaves=4,
)
FIGHTERS = st.lists(st.fixed_dictionaries({"id": st.integers(0, 3), "keys": VALUES}), max_size=4)
STATES = st.fixed_dictionaries({"combatants": FIGHTERS, "round": VALUES})


@pytest.fixture
def gate():
    saved = SavedFight("Gate")
    saved.start(gurps())
    saved.act({"type": "damage", "who": "Guard", "amount": 3})
    return saved


@pytest.fixture
def export(gate):
    return json.loads(mantlet.export_fight(gate))


def zipped(content, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        archive.writestr("gate.json", content)
    return packed.getvalue()


def with_field(archive, offset, value):
    """The zip, with a field of its directory's one record overwritten."""
    at = archive.rindex(b"PK\x01\x02") + offset
    return archive[:at] + value + archive[at + len(value) :]


@given(STATES, STATES)
def test_the_changes_give_back_the_very_text(old, new):
    then, now = (changes.split(json.dumps(e, separators=(",", ":")).encode()) for e in (old, new))
    assert changes.changed(then, changes.changes_between(then, now)) == now


def test_an_export_grows_with_what_changed():
    saved = SavedFight("Horde")
    saved.start(mantlet.load("goblin-mob"), mantlet.RandomDice(1))
    saved.act({"type": "add", "like": "Goblin 1", "count": 90})
    size = len(mantlet.export_fight(saved))
    for action in (
        {"type": "damage", "who": "Hild", "amount": 1},
        {"type": "remove", "who": "Goblin 2"},
        {"type": "set", "who": "Osric", "values": {"name": "Wulf"}},
        {"type": "add", "like": "Wulf"},
        {"type": "next"},
    ):
        saved.act(action)
    saved.undo()
    content = mantlet.export_fight(saved)
    assert len(content) - size < 5 * 2_000
    assert mantlet.import_fight(content.decode(), "Twin").history() == saved.history()


@pytest.mark.parametrize(
    ("edits", "fault"),
    [
        ({"fighters": {"0": [[["fighter", "hp"], 0]]}}, "no HP"),
        ({"fighters": {"0": [[["fighter", "hp"], "many"]]}}, "Expected `int`"),
        ({"fighters": {"0": [[["fighter", "status", "conditions"], [{"id": "x"}]]]}}, "condition"),
        ({"fighters": {"0": [[["id"], 7]], "1": [[["id"], 7]]}}, "one id"),
        ({"fighters": {"0": [[["nothing", "here"], 1]]}}, "missing"),
        ({"fighters": {"2": []}}, "missing"),
        ({"rest": [[["system"], "ose"]]}, "another game"),
        ({"order": [0, 0]}, "one name"),
        ({"order": [0, None]}, "null"),
        ({"order": [0] * 501}, "500"),
        (None, "null"),
    ],
)
def test_a_change_is_checked_as_a_whole_state_is(export, edits, fault):
    export["log"][1]["changes"] = edits
    with pytest.raises(InputError, match=fault) as refusal:
        mantlet.import_fight(json.dumps(export), "Twin")
    assert (refusal.value.key, SavedFight.names()) == ("log[1]", ["gate"])


def test_a_small_export_of_a_vast_history_is_refused(export):
    export["log"][0]["state"]["combatants"][0]["keys"]["notes"] = "x" * 2_000_000
    export["log"] += [{"entry": export["log"][1]["entry"], "changes": {}}] * 2_200
    with pytest.raises(InputError, match="'Gate' has too long a history"):
        transfer.read_export(json.dumps(export))


@pytest.mark.parametrize("limit", ["MAX_HISTORY_BYTES", "MAX_STORED_BYTES", "MAX_EXPORT_BYTES"])
def test_a_fight_too_long_to_export_is_backed_up_as_its_file(
    gate, home, tmp_path, monkeypatch, limit
):
    monkeypatch.setattr(transfer, limit, 1_000)
    with pytest.raises(InputError, match="'Gate' has too long a history"):
        mantlet.export_fight(gate)
    assert backup.restore(backup.back_up(home), tmp_path).added == ["gate"]
    assert SavedFight("Gate", tmp_path).history() == gate.history()


def test_a_backup_too_large_to_restore_is_refused_by_name(gate, home, monkeypatch):
    monkeypatch.setattr(backup, "MAX_BACKUP_BYTES", 500)
    with pytest.raises(StoreError, match="with the fight 'gate'"):
        backup.back_up(home)


def test_the_largest_backup_fits_in_a_request(home):
    from mantlet.web.core import Core

    assert Core(home).most_bytes("POST", "/api/restore") > backup.MAX_BACKUP_BYTES * 1.4


def test_a_backup_zipped_again_with_lzma_is_restored_unless_it_is_damaged(home):
    saved = mantlet.SavedFight("gate")
    saved.start(mantlet.load("sword-and-board"))
    sound = zipped(mantlet.export_fight(saved), zipfile.ZIP_LZMA)
    saved.delete()
    assert (
        "damaged" in backup.restore(sound[:60] + bytes(40) + sound[100:], home).unread["gate.json"]
    )
    assert backup.restore(sound, home).added == ["gate"]


def test_a_zip_that_is_odd_or_expands_too_far_is_refused_in_little_memory(home):
    bomb = zipped(b" " * 40_000_000)
    zips = {
        "bzip2": zipped(b"{}", zipfile.ZIP_BZIP2),
        "locked": with_field(zipped(b"{}"), 8, b"\x01"),
        "unzips to 38 MB": bomb,
        "unzips to 600 MB": with_field(zipped(b"{}"), 24, struct.pack("<I", 600 * 2**20)),
        "damaged": with_field(bomb, 24, struct.pack("<I", 100)),
    }
    tracemalloc.start()
    try:
        refusals = {why: backup.restore(each, home).unread for why, each in zips.items()}
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert [why for why, unread in refusals.items() if why not in unread["gate.json"]] == []
    assert peak < 2_000_000


def test_a_head_just_past_the_log_is_refused(export):
    with pytest.raises(InputError, match="outside its log"):
        transfer.read_export(json.dumps(export | {"head": len(export["log"])}))
