"""Saved fights. Each action stores its log entry and the whole state after it.

So acting never replays history, undo only moves a pointer, and a later release that corrects a
rule leaves old results alone.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from msgspec import Struct

from mantlet.api.odds import AnyOdds, odds
from mantlet.api.resuming import Answers, Paused, resumable
from mantlet.engine.choices import ChoiceSource
from mantlet.engine.dice import DiceSource, RandomDice
from mantlet.engine.powers import PowerOdds
from mantlet.errors import InputError, MissingError, StaleError, unknown
from mantlet.gurps.status import AttackManeuver
from mantlet.scenario import Scenario
from mantlet.table import apply
from mantlet.table import pending as holding
from mantlet.table.action_tables import ActionTable
from mantlet.table.actions import Action, Attack, Use, parse_action
from mantlet.table.apply import Entry
from mantlet.table.pending import Applied, Pending
from mantlet.table.powers import planned
from mantlet.table.roster import party_of
from mantlet.table.seats.moving import carried_on
from mantlet.table.standings import foreseen, outcome
from mantlet.table.state import Fight
from mantlet.table.store import files
from mantlet.table.store.database import pack, unpack
from mantlet.table.store.old_files import up_to_date
from mantlet.table.store.records import Records, create
from mantlet.table.store.seating import change_seating, seating_if_sound

Result = Entry | Pending | None


class Moment(Struct, frozen=True):
    """A fight as it stands, with its latest entries, oldest first.

    `revision` rises with every change, undo included. `id` is this fight's alone, and outlasts a
    rename. `pending` is the action that waits for an answer, which `fight` does not yet show.
    """

    name: str
    fight: Fight
    entries: list[Entry]
    revision: int
    can_undo: bool
    can_redo: bool
    id: str = ""
    pending: Pending | None = None

    @property
    def over(self) -> bool:
        """Whether at most one side fights on."""
        return outcome(self.fight).over

    @property
    def winner(self) -> str | None:
        """The side left standing, once the fight is over."""
        return outcome(self.fight).winner


class SavedFight:
    """One fight on disk. Any number of these, in any number of processes, may share it.

    Given an `id`, it raises StaleError if another fight has taken the name.

    A change that is sent again with the same `request` id applies once. With the `revision` that
    its sender saw, it raises StaleError if the fight has moved on.
    """

    def __init__(self, name: str, folder: Path | None = None, *, id: str | None = None) -> None:
        self.folder, self._pinned_id = folder or files.home(), id
        self.name = files.checked_name(name, self.folder)

    @property
    def path(self) -> Path:
        """The fight's file."""
        return files.find(self.name, self.folder) or files.usual_file(self.name, self.folder)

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
        """Begin the fight. One `side` of the fight that it comes `after` carries its wounds in.

        Their players' seats come with them.
        """
        if side and not after:
            raise InputError("a side carries over only from another fight. Name that too.", "side")
        before = after.now(0) if after else None
        party = party_of(before.fight, scenario.system, side) if before else None
        fight, entry = apply.begin(scenario, dice or RandomDice(), party)
        self.restore([(entry, fight)], 0)
        if before and party and seating_if_sound(self.folder).at(before.id):
            now = self.now(0)
            change_seating(self.folder, lambda seats: carried_on(seats, before, now, party))
        return entry

    def restore(self, history: Iterable[tuple[Entry, Fight]], head: int) -> None:
        """Create the fight from a whole history."""
        if self._pinned_id:
            raise StaleError("a new fight cannot have an earlier one's id.", "fight_id")
        rows = ((pack(entry), pack(fight)) for entry, fight in history)
        create(self.name, self.folder, rows, head, None)

    def now(self, entries: int | None = 1) -> Moment:
        """The fight as it stands, with so many of its latest entries, or all for None."""
        with records_of(self) as kept:
            return Moment(
                kept.name, kept.fight, kept.entries(entries), kept.revision,
                kept.head > 0, kept.head < kept.last, kept.id, kept.pending,
            )  # fmt: skip

    def history(self) -> tuple[list[tuple[Entry, Fight]], int]:
        """Every entry with the state after it, undone ones too; and the number of the current."""
        with records_of(self) as kept:
            return [(unpack(e, Entry), unpack(s, Fight)) for e, s in kept.rows()], kept.head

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

        Like `undo` and `redo`, it first stops any action that is held.
        """
        checked, dice = parse_action(action), dice or RandomDice()

        def applied(kept: Records, stopped: Pending | None) -> Entry:
            fight, entry = apply.apply(kept.fight, checked, dice, choices)
            return kept.append(fight, holding.after_stopping(entry, stopped))

        return self._change_log(applied, request, revision)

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

    def hold(
        self,
        action: Action | ActionTable,
        answers: Answers | None = None,
        request: str | None = None,
        *,
        revision: int | None = None,
        own_dice: Mapping[str, bool] | None = None,
    ) -> Entry | Pending:
        """As `play`, but the fight keeps the open question, for anyone to `answer`.

        `own_dice` says of some fighters whether their rolls are asked for, whatever `answers` says.
        """
        checked = parse_action(action)

        def begin(kept: Records) -> Result:
            if kept.pending:
                who = kept.pending.request.who
                problem = f"the fight is waiting on {who}. Answer that, or call it off, first."
                raise StaleError(problem, "pending")
            return kept.keep(holding.hold(kept.fight, checked, answers or Answers(), own_dice))

        return _not_dropped(self._change(begin, request, revision))

    def answer(
        self, given: int | str | None, request: str | None = None, *, revision: int | None = None
    ) -> Entry | Pending:
        """Answer with the sum of the faces, or an option's id. None rolls, or takes the usual."""
        return _not_dropped(
            self._change_pending(lambda f, held: holding.answer(f, held, given), request, revision)
        )

    def step_back(
        self, request: str | None = None, *, revision: int | None = None
    ) -> Entry | Pending:
        """Take back the last answer, and ask its question again."""
        return _not_dropped(self._change_pending(holding.step_back, request, revision))

    def retreat(
        self, retreats: bool, request: str | None = None, *, revision: int | None = None
    ) -> Entry | Pending:
        """Ask for the pending defense again, with or without a retreat."""
        change = partial(holding.retreat, retreats=retreats)
        return _not_dropped(self._change_pending(change, request, revision))

    def stop(self, request: str | None = None, *, revision: int | None = None) -> Entry | None:
        """Log the held action's finished blows, if it has any, and drop the rest."""
        result = self._change_pending(holding.stop, request, revision)
        return None if result is None else _finished(result)

    def discard(self, request: str | None = None, *, revision: int | None = None) -> None:
        """Drop the held action, with its finished blows."""
        self._change_pending(lambda *_: None, request, revision)

    def has_taken(self, request: str) -> bool:
        """Whether a change with this `request` id has been applied."""
        with records_of(self) as kept:
            return kept.has_answered(request)

    def odds(
        self,
        who: str,
        whom: str,
        attack: Mapping[str, Any] | None = None,
        maneuver: AttackManeuver | None = None,
    ) -> AnyOdds:
        """The exact odds if `who` attacks `whom` now. `attack` takes the keys of `[attack]`."""
        action = parse_action(Attack(who, whom, dict(attack or {}), maneuver))
        assert isinstance(action, Attack)
        return odds(foreseen(self.now(0).fight, action))

    def power_odds(
        self,
        who: str,
        power: str,
        whom: str | Sequence[str] = (),
        values: Mapping[str, Any] | None = None,
    ) -> PowerOdds:
        """The exact odds if `who` uses this power now, with any of its keys changed by `values`."""
        targets = whom if isinstance(whom, str) else list(whom)
        action = parse_action(Use(who, power, targets, dict(values or {})))
        assert isinstance(action, Use)
        return planned(self.now(0).fight, action).odds

    def undo(self, request: str | None = None, *, revision: int | None = None) -> Entry:
        """Take back the latest action, and return its entry."""
        return self._change_log(lambda kept, _: kept.undo(), request, revision)

    def redo(self, request: str | None = None, *, revision: int | None = None) -> Entry:
        """Put back the action last undone, with the same dice, and return its entry."""
        return self._change_log(lambda kept, _: kept.redo(), request, revision)

    def delete(self) -> None:
        """Remove the fight for good."""
        if self._pinned_id:
            self.now(0)
        with files.refusing(file := self._file(), "deleted"):
            file.unlink()

    def copy(self, name: str) -> "SavedFight":
        """Save the fight again under another name, with its whole history."""
        twin = SavedFight(name, self.folder)
        with records_of(self) as kept:
            create(twin.name, twin.folder, kept.rows(), kept.head, kept.pending)
        if played := files.played(self._file()):  # a copy is not the fight that was played last
            files.mark_played(twin.path, played - 1)
        return twin

    def rename(self, name: str) -> "SavedFight":
        """Give the fight another name. Returns it under that one."""
        renamed = SavedFight(name, self.folder, id=self._pinned_id)
        with records_of(self) as kept:
            stored = kept.stored_name
        # Only one of these two steps shows, so the rename is never half done. See `shown_name`.
        is_respelled = files.is_same_name(renamed.name, self.name)
        if is_respelled or files.is_same_name(renamed.name, stored):
            with records_of(self, write=True) as kept:
                kept.respell(renamed.name)
        if not is_respelled:
            with (
                files.claiming(renamed.name, self.folder, keep_case=True) as new_file,
                files.refusing(file := self._file(), "renamed"),
            ):
                file.replace(new_file)
        return renamed

    def _file(self) -> Path:
        if not (file := files.find(self.name, self.folder)):
            raise MissingError(unknown("fight", self.name, self.names(self.folder)).problem)
        return file

    def _change(
        self, change: Callable[[Records], Result], request: str | None, revision: int | None
    ) -> Result:
        with records_of(self, write=True) as kept:
            if request and kept.has_answered(request):
                return kept.reply_to(request)
            kept.advance(revision)
            result = change(kept)
            if request:
                kept.remember(request, result)
            return result

    def _change_log(
        self,
        change: Callable[[Records, Pending | None], Entry],
        request: str | None,
        revision: int | None,
    ) -> Entry:
        def after_stopping(kept: Records) -> Entry:
            if held := kept.pending:
                kept.keep(holding.stop(kept.fight, held))
            return change(kept, held)

        return _finished(self._change(after_stopping, request, revision))

    def _change_pending(
        self,
        change: Callable[[Fight, Pending], Applied | Pending | None],
        request: str | None,
        revision: int | None,
    ) -> Result:
        def of_the_held(kept: Records) -> Result:
            if not (held := kept.pending):
                raise StaleError("no action is waiting for an answer. Look again.", "pending")
            return kept.keep(change(kept.fight, held))

        return self._change(of_the_held, request, revision)


@contextmanager
def records_of(saved: SavedFight, *, write: bool = False) -> Iterator[Records]:
    """One transaction on a fight's file, for the store's own use."""
    with up_to_date(file := saved._file(), write=write) as db:
        kept = Records(db, file)
        if saved._pinned_id not in (None, kept.id):
            problem = f"that fight is gone, and another fight is now named {saved.name!r}."
            raise StaleError(problem, "fight_id")
        yield kept


def _not_dropped(result: Result) -> Entry | Pending:
    if result is None:
        raise StaleError("that action was called off, so nothing was done.", "pending")
    return result


def _finished(result: Result) -> Entry:
    if not isinstance(result, Entry):
        raise StaleError("that request's id belongs to an action that is not finished.")
    return result
