"""How a seat's requests about its fight are answered."""

from collections.abc import Callable
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from mantlet.api.resuming import Answers
from mantlet.errors import ForbiddenError, MissingError, StaleError
from mantlet.render.replies.seats import ENTRIES_TOLD, SeenFight, seen_reply
from mantlet.table.actions import parse_action
from mantlet.table.seats.model import Seat, Seating
from mantlet.table.seats.rights import check_action, check_answer, refuse_given
from mantlet.table.store.files import is_same_name
from mantlet.table.store.listing import follow
from mantlet.table.store.records import check_revision
from mantlet.table.store.saved import Moment, SavedFight
from mantlet.table.store.seating import read_seating
from mantlet.web.answering import Answering
from mantlet.web.change_bodies import ActionBody, AnswerBody, StepBody
from mantlet.web.messages import Call
from mantlet.web.replies.seats import OwnSeat, SeenChange


class Caller(Struct, frozen=True):
    """The seat that is calling, among all the others, and its fight unless that is deleted."""

    seat: Seat
    seating: Seating
    saved: SavedFight | None

    @classmethod
    def of(cls, call: Call) -> "Caller":
        """The caller as they are now, which may not be as they were when a held request began."""
        if call.seat is None:
            raise ForbiddenError("this address is for a player. Open a link from Invite.")
        seating, saved = read_seating(call.folder), None
        if (seat := next((e for e in seating.seats if e.id == call.seat), None)) is None:
            raise ForbiddenError("the GM has taken this seat back.")
        with suppress(MissingError, StaleError):
            saved = follow(seat.fight_name, seat.fight_id, call.folder)
        return cls(seat, seating, saved)

    def own_seat(self, moment: Moment | None) -> OwnSeat:
        """The seat as its player sees it."""
        seat, as_the_table = self.seat, self.seating.shared_at(self.seat.fight_id).real_dice
        return {
            "fight": moment.name if moment else None,
            "fight_id": seat.fight_id,
            "acts": seat.acts,
            "own_dice": as_the_table if seat.own_dice is None else seat.own_dice,
            "stamp": f"{self.seating.revision}-{moment.revision if moment else 'gone'}",
        }

    def sees(self, saved: SavedFight) -> SeenFight:
        """What the seat may know of its fight."""
        return seen_reply(saved.now(ENTRIES_TOLD), self.seat, self.seating)


def _at_the_fight(call: Call) -> tuple[Caller, SavedFight]:
    """Any fight but the caller's own is refused alike, whether or not it exists."""
    me, name, id = Caller.of(call), call.params["name"], call.query.get("fight_id")
    if me.saved and (id == me.seat.fight_id if id else is_same_name(name, me.saved.name)):
        return me, me.saved
    raise ForbiddenError("your seat is not at that fight.")


def get_fight(call: Call) -> SeenFight:
    """Show what the seat may know of its fight."""
    me, saved = _at_the_fight(call)
    return me.sees(saved)


def act(call: Call, keys: ActionBody, answering: Answering) -> SeenChange:
    """Take a turn. It is always held, so that each question goes to whoever it is for."""
    me, saved = _at_the_fight(call)
    has_seed = answering.seed is not None
    refuse_given(rolls=answering.rolls, choices=answering.choices, seed=has_seed, file=keys.file)
    sharing = me.seating.shared_at(me.seat.fight_id)
    answers = Answers(ask_rolls=sharing.real_dice)
    seat = replace(me.seat, own_dice=True) if answering.ask else me.seat

    def hold(moment: Moment, request: str | None) -> None:
        check_action(seat, sharing, moment.fight, action := parse_action(keys.action))
        if moment.pending:  # the fight's own refusal would name whom it is waiting on
            raise StaleError("the fight is waiting for an answer. Look again.", "pending")
        own_dice = me.seating.with_seat(seat).own_dice(moment.id, moment.fight)
        saved.hold(action, answers, request, revision=moment.revision, own_dice=own_dice)

    return _change(me, saved, keys, hold)


def answer(call: Call, keys: AnswerBody) -> SeenChange:
    """Answer the seat's own question."""
    me, saved = _at_the_fight(call)

    def give(moment: Moment, request: str | None) -> None:
        if moment.pending:
            check_answer(me.seat, moment.fight, moment.pending)
        saved.answer(keys.given, request, revision=moment.revision)

    return _change(me, saved, keys, give)


def _change(
    me: Caller, saved: SavedFight, keys: StepBody, change: Callable[[Moment, str | None], None]
) -> SeenChange:
    """Check and make a change at one revision, so that nothing can come between the two."""
    request, moment = keys.id and f"seat {me.seat.id} {keys.id}", saved.now(0)
    if not (request and saved.has_taken(request)):
        check_revision(keys.revision, moment.revision)
        change(moment, request)
    fight = me.sees(saved)
    question = fight["pending"]
    if question and "needs" in question:
        return {"fight": fight, "needs": question["needs"]}
    return {"fight": fight, "choice": question["choice"]} if question else {"fight": fight}
