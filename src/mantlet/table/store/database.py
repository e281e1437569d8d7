"""A fight's SQLite file: its schema, its version, and transactions on it."""

import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import lru_cache
from pathlib import Path, PurePath
from typing import Any, TypeVar
from urllib.parse import quote

import msgspec

from mantlet.errors import InputError, StoreError

T = TypeVar("T")

FORMAT_VERSION = 4
APPLICATION_ID = int.from_bytes(b"MNTL")
MAX_VALUE_BYTES = 128 * 1024 * 1024
# A file up to this size is cheap to read whole at every use.
SMALL_FILE_BYTES = 1_000_000

_FIRST_SCHEMA = (
    "CREATE TABLE fight (name TEXT NOT NULL, head INTEGER NOT NULL, revision INTEGER NOT NULL)",
    "CREATE TABLE log (number INTEGER PRIMARY KEY, entry BLOB NOT NULL, state BLOB NOT NULL)",
    "CREATE TABLE requests (id TEXT PRIMARY KEY, entry BLOB NOT NULL)",
    f"PRAGMA application_id = {APPLICATION_ID}",
)
SCHEMA_CHANGES = (
    "ALTER TABLE fight ADD COLUMN id TEXT",
    "ALTER TABLE fight ADD COLUMN pending BLOB",
    "CREATE TABLE pending_requests (id TEXT PRIMARY KEY)",
    f"PRAGMA user_version = {FORMAT_VERSION}",
)
_DURABLY = "PRAGMA synchronous = EXTRA"
_WAIT_SECONDS = 30
_NOT_THE_FILES_FAULT = (
    "SQLITE_BUSY", "SQLITE_FULL", "SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_IOERR",
)  # fmt: skip


class DamageError(sqlite3.DatabaseError):
    """Damage that SQLite cannot see. `refusing` reports it like any other."""


def too_new(version: int, file: str = "") -> StoreError:
    """The refusal of a fight from a later release."""
    return StoreError(
        f"this fight is format version {version}, from a newer mantlet; this one reads up to "
        f"{FORMAT_VERSION}. Upgrade mantlet. The fight was left as it is.",
        file=file,
    )


@contextmanager
def refusing(path: Path) -> Iterator[None]:
    """Turn SQLite's errors into refusals that name the file."""
    try:
        yield
    except (sqlite3.Error, UnicodeDecodeError) as error:  # its message may quote damaged bytes
        problem = f"this saved fight is damaged ({error}). It was left as it is."
        if getattr(error, "sqlite_errorname", "").startswith(_NOT_THE_FILES_FAULT):
            problem = f"cannot be used now: {error}."
        raise StoreError(problem, file=str(path)) from None


def pack(value: object) -> bytes:
    """A value as it is stored: compressed JSON, whose checksum also shows damage."""
    try:
        text = msgspec.json.encode(value)
    except UnicodeEncodeError:
        raise InputError("some text in this is not valid Unicode. Type it again.") from None
    if len(text) > MAX_VALUE_BYTES:
        raise InputError("this would make the fight too large to save.")
    return zlib.compress(text, 3)


def unpack(blob: bytes, kind: type[T]) -> T:
    """The value that was packed."""
    inflater = zlib.decompressobj()
    try:
        text = inflater.decompress(blob, MAX_VALUE_BYTES + 1)
        if not inflater.eof:
            raise DamageError("part of it has no end")
        return msgspec.json.decode(text, type=kind)
    except (zlib.error, msgspec.DecodeError, TypeError, UnicodeError, RecursionError) as error:
        raise DamageError(error) from None


def one_row(db: sqlite3.Connection, query: str, *values: object) -> Any:
    """A row that every sound file has."""
    row = db.execute(query, values).fetchone()
    if row is None or None in row:
        raise DamageError("part of it is missing")
    return row


def is_old(db: sqlite3.Connection) -> bool:
    """Whether it is in an earlier format."""
    return bool(one_row(db, "PRAGMA user_version")[0] < FORMAT_VERSION)


@lru_cache
def address(path: PurePath, mode: str) -> str:
    """The URI from which SQLite gets back the path exactly as the system spells it."""
    # Slashes are escaped too: `as_uri` makes a network share's server a host, which SQLite refuses.
    return f"file:{quote(bytes(path), safe='')}?mode={mode}"


@contextmanager
def _connected(path: Path, mode: str, wait: float = _WAIT_SECONDS) -> Iterator[sqlite3.Connection]:
    with refusing(path):
        uri = address(path.absolute(), mode)
        db = sqlite3.connect(uri, timeout=wait, isolation_level=None, uri=True)
        with closing(db):
            yield db


@contextmanager
def transaction(path: Path, *, write: bool) -> Iterator[sqlite3.Connection]:
    """A sound file of this version or an older one. Its changes are all saved, or none are."""
    with _connected(path, "rw") as db:
        if write:
            db.execute(_DURABLY)
        db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
        (owner,) = one_row(db, "PRAGMA application_id")
        (version,) = one_row(db, "PRAGMA user_version")
        if owner != APPLICATION_ID or version < 1:
            raise DamageError("it is not a mantlet fight")
        if version > FORMAT_VERSION:
            raise too_new(version, str(path))
        if is_small(path) and one_row(db, "PRAGMA quick_check(1)") != ("ok",):
            raise DamageError("its pages do not add up")
        yield db
        db.execute("COMMIT")  # closing without this rolls back


def is_small(path: Path) -> bool:
    """Whether it is cheap to read whole."""
    return path.stat().st_size <= SMALL_FILE_BYTES


@contextmanager
def draft(path: Path) -> Iterator[sqlite3.Connection]:
    """Empty tables, to fill and then `save` at `path`. Nothing of them outlasts the process."""
    with refusing(path), closing(sqlite3.connect("")) as db:
        for statement in (*_FIRST_SCHEMA, *SCHEMA_CHANGES):
            db.execute(statement)
        yield db


def save(drafted: sqlite3.Connection, path: Path) -> None:
    """Write a draft to a new file, in one transaction."""
    drafted.commit()
    try:
        with _connected(path, "rwc") as db:
            db.execute(_DURABLY)
            drafted.backup(db)
    except StoreError:
        with suppress(OSError):
            path.unlink()
        raise


@lru_cache
def journal_of(path: Path) -> Path:
    """Where SQLite keeps what it needs to roll a transaction back."""
    return path.with_name(f"{path.name}-journal")


def recover(path: Path) -> None:
    """Roll back what a killed process left half written. A half-made file becomes empty.

    It never waits: whoever holds the file is alive, and may be waiting for this very thread.
    """
    with suppress(StoreError), _connected(path, "rw", wait=0) as db:
        db.execute("PRAGMA user_version")


@contextmanager
def lock(path: Path) -> Iterator[None]:
    """Keep other threads and processes waiting. The system lets go if this one is killed."""
    with _connected(path, "rwc") as db:
        db.execute("PRAGMA journal_mode = MEMORY")
        db.execute("BEGIN EXCLUSIVE")
        yield
