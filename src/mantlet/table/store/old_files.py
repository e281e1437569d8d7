"""Files of an earlier format, which are upgraded before anything reads their log."""

import hashlib
import os
import sqlite3
from collections import defaultdict, deque
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import lru_cache
from pathlib import Path

from mantlet.errors import StoreError
from mantlet.table.store import database
from mantlet.table.store.database import DamageError, one_row, pack, unpack
from mantlet.table.store.migrations import WRONG_SHAPE, Json, upgraded


@contextmanager
def up_to_date(path: Path, *, write: bool) -> Iterator[sqlite3.Connection]:
    """A transaction on a fight in today's format.

    A write upgrades the file. A read upgrades a copy in memory, so that the old release can still
    open the file; but a long fight would be too slow for that, and is upgraded at its first read.
    """
    with database.transaction(path, write=write) as db:
        if write:
            _upgrade(db)
        if write or not database.is_old(db):
            yield db
            return
    if not database.is_small(path):
        with suppress(StoreError, OSError), _keeping_time(path):  # as on a read-only or full disk
            _upgrade_file(path)
    with database.transaction(path, write=False) as db:
        if database.is_old(db):
            with _in_memory(_upgraded_image(db.serialize())) as copy:
                yield copy
        else:
            yield db


def fight_id(db: sqlite3.Connection) -> str:
    """The fight's id. An old file has none, so it is made from what tells that fight apart."""
    if not database.is_old(db):
        return str(one_row(db, "SELECT id FROM fight")[0])
    beginning = one_row(db, "SELECT name, entry, state FROM fight, log WHERE number = 0")
    return hashlib.sha256(repr(beginning).encode()).hexdigest()[:32]


def _upgrade_file(path: Path) -> None:
    with database.transaction(path, write=True) as db:
        _upgrade(db)


@contextmanager
def _keeping_time(path: Path) -> Iterator[None]:
    """The list of fights goes by the file's time."""
    before = path.stat()
    try:
        yield
    finally:
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


@contextmanager
def _in_memory(image: bytes) -> Iterator[sqlite3.Connection]:
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as db:
        db.deserialize(image)
        yield db


@lru_cache(maxsize=24)  # the page reads the latest twenty fights, to offer their fighters
def _upgraded_image(image: bytes) -> bytes:
    with _in_memory(image) as db:
        _upgrade(db)
        return db.serialize()


def _upgrade(db: sqlite3.Connection) -> None:
    if not database.is_old(db):
        return
    made_id = fight_id(db)
    for statement in database.SCHEMA_CHANGES:
        db.execute(statement)
    db.execute("UPDATE fight SET id = ?", (made_id,))
    try:
        _upgrade_entries_and_states(db)
    except WRONG_SHAPE as error:
        raise DamageError(f"an old state cannot be read: {error!r}") from None


def _upgrade_entries_and_states(db: sqlite3.Connection) -> None:
    """A row that is damaged stays as it is, and is refused when something needs it."""
    requests: defaultdict[bytes, list[str]] = defaultdict(list)
    for request, blob in db.execute("SELECT id, entry FROM requests"):
        requests[blob].append(request)
    (current,) = one_row(db, "SELECT state FROM log, fight WHERE number = head")
    in_hand: deque[tuple[int, bytes]] = deque()

    def readable_rows() -> Iterator[tuple[Json, Json]]:
        for (number,) in db.execute("SELECT number FROM log ORDER BY number").fetchall():
            with suppress(DamageError):
                entry, state = one_row(db, "SELECT entry, state FROM log WHERE number = ?", number)
                row = unpack(entry, Json), unpack(state, Json)
                in_hand.append((number, entry))
                yield row

    def answer(ids: list[str], entry: Json) -> None:
        db.executemany(
            "UPDATE requests SET entry = ? WHERE id = ?", ((pack(entry), i) for i in ids)
        )

    for entry, state in upgraded(readable_rows()):
        number, old_entry = in_hand.popleft()
        row = pack(entry), pack(state), number
        db.execute("UPDATE log SET entry = ?, state = ? WHERE number = ?", row)
        answer(requests.pop(old_entry, []), entry)
    # The other requests' entries were undone and replaced, so the current state stands in.
    for blob, ids in requests.items():
        with suppress(DamageError):
            ((entry, _),) = upgraded([(unpack(blob, Json), unpack(current, Json))])
            answer(ids, entry)
