"""Seats that go on to another fight."""

from typing import Protocol

from msgspec.structs import replace

from mantlet.table.roster import Party
from mantlet.table.seats.model import FighterRef, Seat, Seating, present, renewed
from mantlet.table.state import Fight


class Venue(Protocol):
    """What seats need of a saved fight as it stands."""

    @property
    def id(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def fight(self) -> Fight: ...


def carried_on(seating: Seating, old: Venue, new: Venue, party: Party) -> Seating:
    """The seats of a `party` that has gone on to a new fight, with any screen for the table.

    A player whose fighter stayed behind comes too, to watch. If the new fight has no foes yet, it
    is curtained while the GM adds them.
    """
    names = {each.name.casefold() for each in party.living}
    arrived = [FighterRef.to(e) for e in new.fight.combatants if e.name.casefold() in names]
    sides = {
        e.side for e in old.fight.combatants if e.name.casefold() in names or e.name in party.dead
    }
    for seat in seating.at(old.id):
        theirs = present(seat.fighters, old.fight)
        if not theirs or any(each.side in sides for each in theirs):
            fighters = tuple(each.among(arrived) for each in renewed(seat.fighters, old.fight))
            moved = replace(seat, fight_id=new.id, fight_name=new.name, fighters=fighters)
            seating = seating.with_seat(moved)
    sharing, has_foes = seating.shared_at(old.id), len(new.fight.combatants) > len(arrived)
    revealed = tuple(each.among(arrived) for each in renewed(sharing.revealed, old.fight))
    return seating.with_sharing(new.id, replace(sharing, revealed=revealed, curtain=not has_foes))


def brought_to(venue: Venue, seat: Seat) -> Seat:
    """A seat from any other fight. Its fighters are those here of the same name and side."""
    if seat.fight_id == venue.id:
        return seat
    here = list(map(FighterRef.to, venue.fight.combatants))
    fighters = tuple(ref.among([e for e in here if e.side == ref.side]) for ref in seat.fighters)
    return replace(seat, fight_id=venue.id, fight_name=venue.name, fighters=fighters)
