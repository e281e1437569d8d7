"""A saved fight as one JSON file, to move between machines.

The log's first item holds the whole `state`, and each later one its `changes`. Before version 4
every item held the whole state. Both ways, only one state is in hand at a time.
"""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from msgspec import DecodeError, Raw, Struct, json

from mantlet.engine.remarks import Remark
from mantlet.errors import InputError, blame
from mantlet.table.apply import Entry
from mantlet.table.pending import Pending
from mantlet.table.store.changes import Changes, SplitState, changed, changes_between, joined, split
from mantlet.table.store.database import FORMAT_VERSION, DamageError, pack, too_new, unpack
from mantlet.table.store.migrations import WRONG_SHAPE, Json, upgraded
from mantlet.table.store.records import PackedRow, Records, create
from mantlet.table.store.saved import SavedFight, records_of
from mantlet.table.store.soundness import StateChecker, check_pending

MAX_EXPORT_BYTES = 512 * 1024 * 1024
# A few bytes of changes stand for a whole state, so what an export expands to has limits too.
MAX_HISTORY_BYTES = 4 * 1024 * 1024 * 1024  # all its states, as JSON
MAX_STORED_BYTES = 512 * 1024 * 1024  # the same, compressed


class _Header(Struct):
    format: Literal["mantlet-fight"]
    version: int


class _Item(Struct):
    entry: Raw
    state: Raw = Raw()
    changes: Raw = Raw()


class Export(_Header):
    """An exported fight, whose log is still JSON."""

    name: str
    head: int
    log: list[_Item]
    pending: Pending | None = None

    def rows(self) -> Iterator[PackedRow]:
        """The log as it is stored. It raises InputError on reaching a fault."""
        stored = 0
        for entry, state in _checked_log(self):
            row = pack(entry), pack(joined(state))
            stored += len(row[1])
            _check_size(self.name, stored=stored)
            yield row

    def save(self, saved: SavedFight) -> None:
        """Create the fight."""
        create(saved.name, saved.folder, self.rows(), self.head, self.pending)


def export_fight(saved: SavedFight) -> bytes:
    """The whole fight, with its history, anything undone, and any action that it holds."""
    with records_of(saved) as kept:
        return write_export(kept)


def import_fight(text: str, name: str | None = None, folder: Path | None = None) -> SavedFight:
    """Save an exported fight, under its own name or another."""
    export = read_export(text)
    saved = SavedFight(name or export.name, folder)
    export.save(saved)
    return saved


def write_export(kept: Records) -> bytes:
    """The export of what a file records. It refuses one that would be too large to import."""
    name, log = kept.name, io.BytesIO()
    history = stored = 0
    before = None
    for entry, blob in kept.rows():
        whole = unpack(blob, Raw)
        try:
            state = split(whole)
            told = {"changes": changes_between(before, state)} if before else {"state": whole}
        except DecodeError as error:
            raise DamageError(error) from None
        log.write(b"," if before else b"[")
        log.write(json.encode({"entry": unpack(entry, Entry), **told}))
        before, history, stored = state, history + state.size, stored + len(blob)
        _check_size(name, history, stored, log.tell())
    log.write(b"]")
    content = json.encode(
        {"format": "mantlet-fight", "version": FORMAT_VERSION, "name": name, "head": kept.head}
        | {"log": Raw(log.getvalue()), "pending": kept.pending}
    )
    _check_size(name, written=len(content))
    return content


def read_export(text: str | bytes) -> Export:
    """An exported fight. One of an older version is checked only as its rows are read."""
    with _reading():
        if (version := json.decode(text, type=_Header).version) > FORMAT_VERSION:
            raise too_new(version)
        export = json.decode(text, type=Export)
    if not 0 <= export.head < len(export.log):
        raise InputError("this exported fight's head is outside its log.", "head")
    if export.pending:
        with blame("pending"):
            check_pending(export.pending)
    if version == FORMAT_VERSION:
        history = 0
        for _, state in _checked_log(export):  # far quicker than storing it
            history += state.size
            _check_size(export.name, history)
    return export


def _checked_log(export: Export) -> Iterator[tuple[Entry, SplitState]]:
    log = _log(export.log) if export.version == FORMAT_VERSION else _old_log(export.log)
    checker = StateChecker()
    for index in range(len(export.log)):
        with blame(f"log[{index}]"), _reading():
            entry, state = next(log)
            checker.check(state)
        yield entry, state


def _log(items: list[_Item]) -> Iterator[tuple[Entry, SplitState]]:
    state = None
    for item in items:
        if state is None or item.state:
            state = split(item.state)
        else:
            state = changed(state, json.decode(item.changes, type=Changes))
        yield json.decode(item.entry, type=Entry), state


def _old_log(items: list[_Item]) -> Iterator[tuple[Entry, SplitState]]:
    old = ((json.decode(e.entry, type=Json), json.decode(e.state, type=Json)) for e in items)
    for entry, state in upgraded(old):
        yield json.decode(json.encode(entry), type=Entry), split(json.encode(state))


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except (DecodeError, RecursionError, UnicodeError) as error:
        raise InputError(Remark("this is not a whole exported fight.", f"{error}.")) from None
    except WRONG_SHAPE:
        raise InputError("this is not a whole exported fight: part of it is missing.") from None


def _check_size(name: str, history: int = 0, stored: int = 0, written: int = 0) -> None:
    if history > MAX_HISTORY_BYTES or stored > MAX_STORED_BYTES or written > MAX_EXPORT_BYTES:
        raise InputError(f"the fight {name!r} has too long a history to export or import.")
