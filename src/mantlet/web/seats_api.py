"""The routes by which the GM hands out seats, and a seat learns of itself."""

from collections.abc import Callable
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from mantlet.engine.remarks import Remark
from mantlet.errors import InputError, MissingError, StoreError, blame
from mantlet.readers.keys import Keys, Name, doc
from mantlet.table.draft import Draft, Drafting, F
from mantlet.table.seats.model import (
    MAX_SEATS,
    FighterRef,
    OddsShown,
    Seat,
    Seating,
    Sharing,
    present,
    renewed,
)
from mantlet.table.seats.moving import Venue, brought_to
from mantlet.table.state import MAX_FIGHTERS
from mantlet.table.store.seating import change_seating, new_token, read_seating
from mantlet.web.hosting import Hosting
from mantlet.web.messages import Call
from mantlet.web.operations import Operation, Watched
from mantlet.web.replies.seats import Invitation, OwnSeat, Seats
from mantlet.web.routing import saved_fight
from mantlet.web.seated import Caller

_Fighters = Annotated[list[Name], Meta(max_length=MAX_FIGHTERS)]
_ACTS = doc("The player may attack, use a power or guard an ally on their own turn.")


class _InviteBody(Keys):
    fighters: Annotated[_Fighters, doc("With none, it is a screen for the whole table.")] = []
    acts: Annotated[bool, _ACTS] = False


class _SeatBody(Keys):
    fighters: Annotated[_Fighters | None, doc("In place of those that it has.")] = None
    acts: Annotated[bool | None, _ACTS] = None


class _SharingBody(Keys):
    odds: Annotated[OddsShown | None, doc("`own` leaves out the odds against hidden foes.")] = None
    reveal: Annotated[_Fighters, doc("Fighters or sides whose figures every seat may see.")] = []
    hide: Annotated[
        _Fighters, doc("Those to hide again. A player always sees their own side.")
    ] = []
    real_dice: Annotated[bool | None, doc("A player's action asks the GM for foes' rolls.")] = None
    curtain: Annotated[bool | None, doc("Seats see no foes until the first attack.")] = None


class _DiceBody(Keys):
    own_dice: Annotated[bool, doc("Ask for this seat's rolls, from the next action on.")]


def _hosting(call: Call) -> Hosting:
    if call.hosting is None:
        raise InputError(Remark("no phone can reach this browser.", "Seats need `mantlet serve`."))
    return call.hosting


def _venue(call: Call) -> Venue:
    _hosting(call)
    return saved_fight(call).now(0)


def _picked(draft: Draft[F], names: list[str], key: str) -> tuple[FighterRef, ...]:
    with blame(key):
        everyone = dict.fromkeys(draft.group(names) if names else ())
    return tuple(FighterRef.to(draft.roster[name]) for name in everyone)


def _pick(venue: Venue, names: list[str], key: str = "fighters") -> tuple[FighterRef, ...]:
    return Drafting(venue.fight).run(_picked, names, key)


def seat_link(origin: str, seat: Seat) -> str:
    """The address of a seat's page."""
    return f"{origin}/seat?token={seat.token}"


def _invitation(call: Call, venue: Venue, seat: Seat) -> Invitation:
    hosting = _hosting(call)
    return {
        "id": seat.id,
        "token": seat.token,
        "link": seat_link(hosting.origins(call.host)[0], seat),
        "fighters": [each.name for each in present(seat.fighters, venue.fight)],
        "acts": seat.acts,
        "connected": hosting.is_connected(seat.id),
    }


def seats_reply(call: Call, venue: Venue, seating: Seating) -> Seats:
    """A fight's seats, for its GM."""
    sharing = seating.shared_at(venue.id)
    return {
        "seats": [_invitation(call, venue, each) for each in seating.at(venue.id)],
        "odds": sharing.odds,
        "revealed": [each.name for each in present(sharing.revealed, venue.fight)],
        "real_dice": sharing.real_dice,
        "curtain": sharing.curtain,
    }


def _within_the_limit(call: Call, venue: Venue, seat_in: Callable[[Seating], Seat]) -> Seating:
    """Save a new or a changed seat, if the fight has room for it."""

    def placed(seating: Seating) -> Seating:
        seating = seating.with_seat(seat_in(seating))
        if len(seating.at(venue.id)) > MAX_SEATS:
            raise StoreError(f"a fight has up to {MAX_SEATS} seats. Take one back first.", "seats")
        return seating

    return change_seating(call.folder, placed)


def _addressed(call: Call, seating: Seating) -> Seat:
    for each in seating.seats:
        if str(each.id) == call.params["seat"]:
            return each
    raise MissingError("there is no such seat. It may have been taken back.")


def _list_seats(call: Call) -> Seats:
    """List a fight's seats, with their tokens."""
    return seats_reply(call, _venue(call), read_seating(call.folder))


def _invite(call: Call, keys: _InviteBody) -> Invitation:
    """Make a seat for a player, or for the table's screen."""
    venue = _venue(call)
    seat = Seat(0, new_token(), venue.id, venue.name, _pick(venue, keys.fighters), keys.acts)
    seating = _within_the_limit(call, venue, lambda had: replace(seat, id=had.last_id + 1))
    return _invitation(call, venue, seating.seats[-1])


def _change_seat(call: Call, keys: _SeatBody) -> Invitation:
    """Change a seat, and bring it to this fight if it is at another. Its token stays the same."""
    venue = _venue(call)

    def changed(seating: Seating) -> Seat:
        seat = brought_to(venue, _addressed(call, seating))
        fighters = seat.fighters if keys.fighters is None else _pick(venue, keys.fighters)
        return replace(seat, fighters=fighters, acts=seat.acts if keys.acts is None else keys.acts)

    return _invitation(call, venue, _addressed(call, _within_the_limit(call, venue, changed)))


def _take_seat_back(call: Call) -> Seats:
    """End a seat. Its token stops working at once."""
    venue = _venue(call)

    def without(seating: Seating) -> Seating:
        gone = _addressed(call, seating)
        return replace(seating, seats=tuple(each for each in seating.seats if each != gone))

    return seats_reply(call, venue, change_seating(call.folder, without))


def _share(call: Call, keys: _SharingBody) -> Seats:
    """Choose what a fight's seats are shown."""
    venue = _venue(call)
    reveal, hide = _pick(venue, keys.reveal, "reveal"), _pick(venue, keys.hide, "hide")

    def shared(seating: Seating) -> Seating:
        old = seating.shared_at(venue.id)
        revealed = dict.fromkeys((*renewed(old.revealed, venue.fight), *reveal))
        new = Sharing(
            keys.odds or old.odds,
            tuple(each for each in revealed if each not in hide),
            old.real_dice if keys.real_dice is None else keys.real_dice,
            old.curtain if keys.curtain is None else keys.curtain,
        )
        return seating.with_sharing(venue.id, new)

    return seats_reply(call, venue, change_seating(call.folder, shared))


def _get_own_seat(call: Call) -> OwnSeat:
    """For a seat: say which fight it is at, and wait for news of it."""
    me = Caller.of(call)
    return me.own_seat(me.saved.now(0) if me.saved else None)


def _choose_dice(call: Call, keys: _DiceBody) -> OwnSeat:
    """For a seat: say whether its player rolls real dice."""
    me = Caller.of(call).seat

    def chosen(seating: Seating) -> Seating:
        seats = (replace(e, own_dice=keys.own_dice) if e.id == me.id else e for e in seating.seats)
        return replace(seating, seats=tuple(seats))

    change_seating(call.folder, chosen)
    return _get_own_seat(call)


ROUTES = [
    Operation("GET", "/fights/{name}/seats", _list_seats),
    Operation("POST", "/fights/{name}/seats", _invite),
    Operation("POST", "/fights/{name}/seats/{seat}", _change_seat),
    Operation("DELETE", "/fights/{name}/seats/{seat}", _take_seat_back),
    Operation("POST", "/fights/{name}/sharing", _share),
    Watched("GET", "/seat", _get_own_seat, for_seats=_get_own_seat),
    Operation("POST", "/seat", _choose_dice, for_seats=_choose_dice),
]
