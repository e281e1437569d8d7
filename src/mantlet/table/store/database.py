"""A fight's SQLite file: its schema, its version, and transactions on it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path, PurePath
from urllib.parse import quote

from mantlet.errors import StoreError

# Each version only adds fields, so an older file reads as it stands until it is written to.
FORMAT_VERSION = 3
APPLICATION_ID = int.from_bytes(b"MNTL")

_SCHEMA = (
    "CREATE TABLE fight (name TEXT NOT NULL, head INTEGER NOT NULL, revision INTEGER NOT NULL)",
    "CREATE TABLE log (number INTEGER PRIMARY KEY, entry BLOB NOT NULL, state BLOB NOT NULL)",
    "CREATE TABLE requests (id TEXT PRIMARY KEY, entry BLOB NOT NULL)",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT_VERSION}",
)
_WAIT_SECONDS = 30
# Checking every page of a long fight would slow each action, so past this size only the pages
# that an action reads are checked.
_CHECKED_WHOLE_BYTES = 1_000_000


def damaged(path: Path, cause: object) -> StoreError:
    """The refusal of a file that cannot be trusted."""
    return StoreError(
        f"this saved fight is damaged ({cause}). It was left as it is.", file=str(path)
    )


def too_new(version: int, file: str = "") -> StoreError:
    """The refusal of a fight from a later release."""
    return StoreError(
        f"this fight is format version {version}, from a newer mantlet; this one reads up to "
        f"{FORMAT_VERSION}. Upgrade mantlet. The fight was left as it is.",
        file=file,
    )


def address(path: PurePath, mode: str) -> str:
    """The URI from which SQLite gets back the path exactly as the system spells it."""
    # Slashes are escaped too: `as_uri` makes a network share's server a host, which SQLite refuses.
    return f"file:{quote(bytes(path), safe='')}?mode={mode}"


@contextmanager
def _connected(path: Path, mode: str, begin: str) -> Iterator[sqlite3.Connection]:
    try:
        uri = address(path.absolute(), mode)
        db = sqlite3.connect(uri, timeout=_WAIT_SECONDS, isolation_level=None, uri=True)
        with closing(db):
            db.execute("PRAGMA synchronous = EXTRA")
            db.execute(begin)
            yield db
            db.execute("COMMIT")  # closing without this rolls back
    except sqlite3.Error as error:
        if getattr(error, "sqlite_errorname", "").startswith(
            ("SQLITE_BUSY", "SQLITE_FULL", "SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_IOERR")
        ):
            raise StoreError(f"cannot be used now: {error}.", file=str(path)) from None
        raise damaged(path, error) from None


@contextmanager
def transaction(path: Path, *, write: bool) -> Iterator[sqlite3.Connection]:
    """A sound file that this release can read. Changes are on disk, or none are, when this ends."""
    with _connected(path, "rw", "BEGIN IMMEDIATE" if write else "BEGIN") as db:
        (owner,), (version,) = (
            db.execute(f"PRAGMA {name}").fetchone() for name in ("application_id", "user_version")
        )
        if owner != APPLICATION_ID or version < 1:
            raise damaged(path, "it is not a mantlet fight")
        if version > FORMAT_VERSION:
            raise too_new(version, str(path))
        if path.stat().st_size <= _CHECKED_WHOLE_BYTES:
            (verdict,) = db.execute("PRAGMA quick_check(1)").fetchone()
            if verdict != "ok":
                raise damaged(path, "its pages do not add up")
        if write and version < FORMAT_VERSION:
            db.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
        yield db


@contextmanager
def creation(path: Path, taken: StoreError) -> Iterator[sqlite3.Connection]:
    """A new file. An empty one, as a crash during creation leaves, counts as no file."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and path.stat().st_size:
            raise taken
    except OSError as error:
        raise StoreError(f"cannot be made: {error.strerror}.", file=str(path.parent)) from None
    with _connected(path, "rwc", "BEGIN EXCLUSIVE") as db:
        if db.execute("SELECT count(*) FROM sqlite_master").fetchone()[0]:
            raise taken
        for statement in _SCHEMA:
            db.execute(statement)
        yield db
