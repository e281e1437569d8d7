"""What a fight's file records, read and changed inside one transaction."""

import secrets
import sqlite3
from collections.abc import Iterable, Iterator
from pathlib import Path

from mantlet.errors import RuleError, StaleError
from mantlet.table.apply import Entry
from mantlet.table.pending import Applied, Pending
from mantlet.table.state import Fight
from mantlet.table.store import database, files
from mantlet.table.store.database import DamageError, one_row, pack, unpack

PackedRow = tuple[bytes, bytes]  # an entry, and the state after it


def create(
    name: str, folder: Path, rows: Iterable[PackedRow], head: int, pending: Pending | None
) -> None:
    """Make a new fight, with a new id. It appears whole or not at all."""
    files.require_free(name, folder)  # before the work, as well as after it
    with database.draft(folder) as db:
        values = name, head, secrets.token_hex(16), pending and pack(pending)
        db.execute("INSERT INTO fight VALUES (?, ?, 0, ?, ?)", values)
        db.executemany(
            "INSERT INTO log VALUES (?, ?, ?)", ((n, *row) for n, row in enumerate(rows))
        )
        with files.claiming(name, folder) as file:
            database.save(db, file)


def shown_name(stored: str, file: Path) -> str:
    """The file's name says what a fight is called. The stored name keeps its capitals."""
    filed = files.name_of(file)
    return stored if files.is_same_name(stored, filed) else filed


def check_revision(seen: int | None, revision: int) -> None:
    """Refuse a change that was meant for another revision."""
    if seen not in (None, revision):
        problem = "the fight has moved on since you saw it, so nothing was done. Look again."
        raise StaleError(problem, "revision")


class Records:
    """A fight's log, its pending action and the requests that it has answered.

    `head` is the number of the current entry. Those after it have been undone.
    """

    def __init__(self, db: sqlite3.Connection, file: Path) -> None:
        self._db, self._file = db, file
        row = one_row(db, "SELECT name, id, head, revision FROM fight")
        self.stored_name: str = row[0]
        self.id: str = row[1]
        self.head: int = row[2]
        self.revision: int = row[3]

    @property
    def name(self) -> str:
        """What the fight is called."""
        return shown_name(self.stored_name, self._file)

    @property
    def last(self) -> int:
        """The number of the last entry, undone or not."""
        return int(one_row(self._db, "SELECT max(number) FROM log")[0])

    @property
    def fight(self) -> Fight:
        """The current state."""
        return self._state(self.head)

    @property
    def pending(self) -> Pending | None:
        """The action that waits for an answer."""
        (blob,) = self._db.execute("SELECT pending FROM fight").fetchone()
        return None if blob is None else unpack(blob, Pending)

    def entries(self, count: int | None) -> list[Entry]:
        """So many entries up to the current one, or all for None."""
        first = 0 if count is None else self.head - count + 1
        rows = self._db.execute(
            "SELECT entry FROM log WHERE number BETWEEN ? AND ? ORDER BY number", (first, self.head)
        )
        return [unpack(blob, Entry) for (blob,) in rows]

    def rows(self) -> Iterator[PackedRow]:
        """The whole log, one row at a time."""
        if one_row(self._db, "SELECT count(*) FROM log")[0] != self.last + 1:
            raise DamageError("part of it is missing")
        return self._db.execute("SELECT entry, state FROM log ORDER BY number")

    def respell(self, name: str) -> None:
        """Store the name with other capitals."""
        self._db.execute("UPDATE fight SET name = ?", (name,))

    def advance(self, seen: int | None) -> None:
        """Raise the revision, which must be the one `seen` if that is given."""
        check_revision(seen, self.revision)
        self._db.execute("UPDATE fight SET revision = revision + 1")

    def keep(self, result: Applied | Pending | None) -> Entry | Pending | None:
        """Log a finished action, hold an unfinished one, or for None drop the one that is held."""
        if isinstance(result, Pending):
            self._db.execute("UPDATE fight SET pending = ?", (pack(result),))
            return result
        entry = result and self.append(*result)
        self._db.execute("UPDATE fight SET pending = NULL")
        self._db.execute("INSERT INTO requests SELECT id, ? FROM pending_requests", (pack(entry),))
        self._db.execute("DELETE FROM pending_requests")
        return entry

    def append(self, fight: Fight, entry: Entry) -> Entry:
        """Log an action, in place of all that were undone."""
        self._db.execute("DELETE FROM log WHERE number > ?", (self.head,))
        row = self.head + 1, pack(entry), pack(fight)
        self._db.execute("INSERT INTO log VALUES (?, ?, ?)", row)
        self._move_head(self.head + 1)
        return entry

    def undo(self) -> Entry:
        """Go back one entry, and return the one undone."""
        if self.head == 0:
            raise RuleError("there is nothing to undo.")
        return self._cross(self.head, self.head - 1)

    def redo(self) -> Entry:
        """Go forward one entry, and return it."""
        if self.head >= self.last:
            raise RuleError("there is nothing to redo.")
        return self._cross(self.head + 1, self.head + 1)

    def has_answered(self, request: str) -> bool:
        """Whether this request was made before."""
        return self._is_among("requests", request) or self._is_among("pending_requests", request)

    def reply_to(self, request: str) -> Entry | Pending | None:
        """What has become of an earlier request's action. None if it was dropped."""
        if self._is_among("pending_requests", request):
            return self.pending
        (blob,) = one_row(self._db, "SELECT entry FROM requests WHERE id = ?", request)
        return unpack(blob, Entry | None)  # type: ignore[arg-type]

    def remember(self, request: str, reply: Entry | Pending | None) -> None:
        """Note a request, so that it applies only once."""
        if isinstance(reply, Pending):
            self._db.execute("INSERT INTO pending_requests VALUES (?)", (request,))
        else:
            self._db.execute("INSERT INTO requests VALUES (?, ?)", (request, pack(reply)))

    def _is_among(self, table: str, request: str) -> bool:
        return any(self._db.execute(f"SELECT 1 FROM {table} WHERE id = ?", (request,)))

    def _state(self, number: int) -> Fight:
        return unpack(one_row(self._db, "SELECT state FROM log WHERE number = ?", number)[0], Fight)

    def _cross(self, number: int, head: int) -> Entry:
        self._state(head)  # never move to a damaged state
        self._move_head(head)
        return unpack(one_row(self._db, "SELECT entry FROM log WHERE number = ?", number)[0], Entry)

    def _move_head(self, head: int) -> None:
        self._db.execute("UPDATE fight SET head = ?", (head,))
        self.head = head
