"""Saved fights. Each action stores its log entry and the whole state after it.

So acting never replays history, undo only moves a pointer, and a later release that corrects a
rule leaves old results alone.
"""

import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from mantlet.api.odds import AnyOdds, odds
from mantlet.api.resuming import Answers, Paused, resumable
from mantlet.engine.choices import ChoiceSource
from mantlet.engine.dice import DiceSource, RandomDice
from mantlet.errors import (
    InputError,
    MissingError,
    RuleError,
    StaleError,
    StoreError,
    unknown,
)
from mantlet.gurps.status import Maneuver
from mantlet.scenario import Scenario
from mantlet.table import apply
from mantlet.table.action_tables import ActionTable
from mantlet.table.actions import Action, Attack, parse_action
from mantlet.table.apply import Entry
from mantlet.table.roster import party_of
from mantlet.table.standings import foreseen, outcome
from mantlet.table.state import Fight
from mantlet.table.store import database, files

T = TypeVar("T")


class Moment(Struct, frozen=True):
    """A fight as it stands, with its latest entries, oldest first.

    `revision` rises with every change, undo included.
    """

    name: str
    fight: Fight
    entries: list[Entry]
    revision: int
    can_undo: bool
    can_redo: bool

    @property
    def over(self) -> bool:
        """Whether at most one side fights on."""
        return outcome(self.fight).over

    @property
    def winner(self) -> str | None:
        """The side left standing, once the fight is over."""
        return outcome(self.fight).winner


def _pack(value: object) -> bytes:
    try:
        return zlib.compress(msgspec.json.encode(value), 3)  # zlib's checksum also shows damage
    except UnicodeEncodeError:
        raise InputError("some text in this is not valid Unicode. Type it again.") from None


class SavedFight:
    """One fight on disk. Any number of these, in any number of processes, may share it."""

    def __init__(self, name: str, folder: Path | None = None) -> None:
        self.name, self.folder = files.checked_name(name), folder or files.home()
        self.path = files.file_of(self.name, self.folder)

    @staticmethod
    def names(folder: Path | None = None) -> list[str]:
        """The saved fights' names in lower case, the latest played first."""
        return [
            files.name_of(file).casefold() for file in files.latest_first(folder or files.home())
        ]

    def start(
        self,
        scenario: Scenario,
        dice: DiceSource | None = None,
        *,
        after: "SavedFight | None" = None,
        side: str | None = None,
    ) -> Entry:
        """Begin the fight. One `side` of the fight that it comes `after` carries its wounds in."""
        if side and not after:
            raise InputError("a side carries over only from another fight. Name that too.", "side")
        party = party_of(after.now(0).fight, scenario.system, side) if after else None
        fight, entry = apply.begin(scenario, dice or RandomDice(), party)
        self.restore([(entry, fight)], 0)
        return entry

    def restore(self, history: Iterable[tuple[Entry, Fight]], head: int) -> None:
        """Create the fight from a whole history."""
        with database.creation(self.path, self._taken()) as db:
            db.execute("INSERT INTO fight VALUES (?, ?, 0)", (self.name, head))
            rows = ((n, _pack(entry), _pack(fight)) for n, (entry, fight) in enumerate(history))
            db.executemany("INSERT INTO log VALUES (?, ?, ?)", rows)

    def now(self, entries: int | None = 1) -> Moment:
        """The fight as it stands, with so many of its latest entries, or all for None."""
        with self._open(write=False) as db:
            name, head, revision = self._row(db, "SELECT name, head, revision FROM fight")
            if not files.is_same_name(name, self.name):  # the file was copied or renamed by hand
                name = files.name_of(self.path)
            first = 0 if entries is None else head - entries + 1
            rows = db.execute(
                "SELECT entry FROM log WHERE number BETWEEN ? AND ? ORDER BY number", (first, head)
            )
            latest = [self._unpack(blob, Entry) for (blob,) in rows]
            (last,) = self._row(db, "SELECT max(number) FROM log")
            return Moment(name, self._state(db, head), latest, revision, head > 0, head < last)

    def history(self) -> tuple[list[tuple[Entry, Fight]], int]:
        """Every entry with the state after it, undone ones too; and the number of the current."""
        with self._open(write=False) as db:
            rows = db.execute("SELECT entry, state FROM log ORDER BY number")
            whole = [(self._unpack(e, Entry), self._unpack(s, Fight)) for e, s in rows]
            return whole, self._row(db, "SELECT head FROM fight")[0]

    def act(
        self,
        action: Action | ActionTable,
        dice: DiceSource | None = None,
        request: str | None = None,
        *,
        choices: ChoiceSource | None = None,
        revision: int | None = None,
    ) -> Entry:
        """Apply an action to the latest state, and return once it is on disk.

        An action sent again with the same `request` id applies once. With the `revision` that its
        sender saw, it raises StaleError if the fight has moved on.
        """
        checked = parse_action(action)
        with self._open(write=True) as db:
            if repeated := self._repeated(db, request):
                return repeated
            head = self._head(db, revision)
            before = self._state(db, head)
            fight, entry = apply.apply(before, checked, dice or RandomDice(), choices)
            db.execute("DELETE FROM log WHERE number > ?", (head,))
            db.execute("INSERT INTO log VALUES (?, ?, ?)", (head + 1, _pack(entry), _pack(fight)))
            return self._move_head(db, head + 1, entry, request)

    def play(
        self,
        action: Action | ActionTable,
        answers: Answers | None = None,
        request: str | None = None,
        *,
        revision: int | None = None,
    ) -> Entry | Paused[Entry]:
        """As `act`, but pause at each choice, or each roll, that `answers` asks for.

        The fight is not locked in between. If it moves on, the next answer raises StaleError.
        """
        seen = self.now(0).revision if revision is None else revision
        return resumable(
            lambda dice, choices: self.act(action, dice, request, choices=choices, revision=seen),
            answers,
        )

    def odds(
        self,
        who: str,
        whom: str,
        attack: Mapping[str, Any] | None = None,
        maneuver: Maneuver | None = None,
    ) -> AnyOdds:
        """The exact odds if `who` attacks `whom` now. `attack` takes the keys of `[attack]`."""
        action = parse_action(Attack(who, whom, dict(attack or {}), maneuver))
        assert isinstance(action, Attack)
        return odds(foreseen(self.now(0).fight, action))

    def undo(self, request: str | None = None, *, revision: int | None = None) -> Entry:
        """Take back the latest action, and return its entry."""
        return self._step(-1, request, revision)

    def redo(self, request: str | None = None, *, revision: int | None = None) -> Entry:
        """Put back the action last undone, with the same dice, and return its entry."""
        return self._step(+1, request, revision)

    def delete(self) -> None:
        """Remove the fight for good."""
        self._require_file()
        with self._on_disk("deleted"):
            self.path.unlink()

    def copy(self, name: str) -> "SavedFight":
        """Save the fight again under another name, with its whole history."""
        twin = SavedFight(name, self.folder)
        twin.restore(*self.history())
        return twin

    def rename(self, name: str) -> "SavedFight":
        """Give the fight another name. Returns it under that one."""
        renamed = SavedFight(name, self.folder)
        self.now(0)
        if renamed.path != self.path:
            if renamed.path.exists() and renamed.path.stat().st_size:
                raise renamed._taken()
            with self._on_disk("renamed"):
                self.path.replace(renamed.path)
        with renamed._open(write=True) as db:
            db.execute("UPDATE fight SET name = ?", (renamed.name,))
        return renamed

    def _taken(self) -> StoreError:
        return StoreError(f"there is already a fight named {self.name!r}. Pick another.", "name")

    @contextmanager
    def _on_disk(self, done: str) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise StoreError(f"cannot be {done}: {error.strerror}.", file=str(self.path)) from None

    def _step(self, direction: int, request: str | None, revision: int | None) -> Entry:
        with self._open(write=True) as db:
            if repeated := self._repeated(db, request):
                return repeated
            head = self._head(db, revision)
            number = max(head, head + direction)
            row = db.execute("SELECT entry FROM log WHERE number = ?", (number,)).fetchone()
            if row is None or number == 0:
                raise RuleError(f"there is nothing to {'redo' if direction > 0 else 'undo'}.")
            self._state(db, head + direction)
            return self._move_head(db, head + direction, self._unpack(row[0], Entry), request)

    def _head(self, db: sqlite3.Connection, seen: int | None) -> int:
        head, revision = self._row(db, "SELECT head, revision FROM fight")
        if seen not in (None, revision):
            raise StaleError(
                "the fight has moved on since you saw it, so nothing was done. Look again.",
                "revision",
            )
        return int(head)

    def _move_head(
        self, db: sqlite3.Connection, head: int, entry: Entry, request: str | None
    ) -> Entry:
        db.execute("UPDATE fight SET head = ?, revision = revision + 1", (head,))
        if request:
            db.execute("INSERT INTO requests VALUES (?, ?)", (request, _pack(entry)))
        return entry

    def _repeated(self, db: sqlite3.Connection, request: str | None) -> Entry | None:
        row = db.execute("SELECT entry FROM requests WHERE id = ?", (request,)).fetchone()
        return self._unpack(row[0], Entry) if row else None

    def _require_file(self) -> None:
        if not self.path.is_file():
            raise MissingError(unknown("fight", self.name, self.names(self.folder)).problem)

    def _open(self, *, write: bool) -> AbstractContextManager[sqlite3.Connection]:
        self._require_file()
        return database.transaction(self.path, write=write)

    def _row(self, db: sqlite3.Connection, query: str, *values: object) -> Any:
        row = db.execute(query, values).fetchone()
        if row is None or None in row:
            raise database.damaged(self.path, "part of it is missing")
        return row

    def _state(self, db: sqlite3.Connection, number: int) -> Fight:
        return self._unpack(
            self._row(db, "SELECT state FROM log WHERE number = ?", number)[0], Fight
        )

    def _unpack(self, blob: bytes, kind: type[T]) -> T:
        try:
            return msgspec.json.decode(zlib.decompress(blob), type=kind)
        except (zlib.error, msgspec.DecodeError, TypeError) as error:
            raise database.damaged(self.path, error) from None
