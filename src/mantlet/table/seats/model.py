"""Who is seated where, and what the GM shares with them. This is stored, beside the fights."""

from collections.abc import Collection, Iterable
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from mantlet.scenario import AnyFighter
from mantlet.table.actions import Attack
from mantlet.table.pending import Pending
from mantlet.table.state import Combatant, Fight

MAX_SEATS = 16  # in one fight
# `own` is the odds of a player's own defenses, and of whatever concerns only those they know.
OddsShown = Literal["none", "own", "all"]
_ABSENT = 0  # no fighter has this id


class FighterRef(Struct, frozen=True):
    """A fighter as they were when the GM picked them."""

    id: int
    name: str
    side: str

    @classmethod
    def to(cls, fighter: Combatant[AnyFighter]) -> "FighterRef":
        """A reference to this fighter."""
        return cls(fighter.id, fighter.name, fighter.side)

    def find(self, fight: Fight) -> Combatant[AnyFighter] | None:
        """The fighter now. An id alone will not do: after an undo, a foe who joins may get it."""
        same = (e for e in fight.combatants if e.name == self.name or e.side == self.side)
        return next((each for each in same if each.id == self.id), None)

    def among(self, others: Collection["FighterRef"]) -> "FighterRef":
        """The one of this name among another fight's fighters, or else one who is absent."""
        namesakes = (each for each in others if each.name.casefold() == self.name.casefold())
        return next(namesakes, replace(self, id=_ABSENT))


def present(refs: Iterable[FighterRef], fight: Fight) -> list[Combatant[AnyFighter]]:
    """Those of these fighters who are in the fight."""
    return [fighter for each in refs if (fighter := each.find(fight))]


def renewed(refs: Iterable[FighterRef], fight: Fight) -> tuple[FighterRef, ...]:
    """The references, with the names and sides that the fighters have now."""
    return tuple(FighterRef.to(found) if (found := e.find(fight)) else e for e in refs)


class Seat(Struct, frozen=True):
    """One screen's place at a fight. With no `fighters`, it is for the whole table to watch.

    One that `acts` may take its fighters' turns. `own_dice` is None until the player has said.
    `fight_name` is only where to look first, since a fight can be renamed.
    """

    id: int
    token: str
    fight_id: str
    fight_name: str
    fighters: tuple[FighterRef, ...] = ()
    acts: bool = False
    own_dice: bool | None = None


class Sharing(Struct, frozen=True):
    """What the GM has settled for all of a fight's seats.

    With `real_dice`, a player's action asks for the rolls of those who have no say of their own.
    With a `curtain`, seats see no foes and take no turns until the first attack.
    """

    odds: OddsShown = "own"
    revealed: tuple[FighterRef, ...] = ()
    real_dice: bool = False
    curtain: bool = False

    def is_curtained(self, fight: Fight, pending: Pending | None = None) -> bool:
        """Whether the curtain is still down. Healing and other spells beforehand leave it so."""
        is_attacking = pending is not None and isinstance(pending.action, Attack)
        return self.curtain and not (is_attacking or fight.has_come_to_blows)


class Seating(Struct, frozen=True):
    """Every seat, the `sharing` of each fight by its id, and the token that lets the GM in.

    `revision` rises with each change.
    """

    version: Literal[1] = 1
    revision: int = 0
    gm_token: str = ""
    last_id: int = 0
    seats: tuple[Seat, ...] = ()
    sharing: dict[str, Sharing] = {}

    def at(self, fight_id: str) -> list[Seat]:
        """The seats at one fight."""
        return [each for each in self.seats if each.fight_id == fight_id]

    def shared_at(self, fight_id: str) -> Sharing:
        """What one fight's seats are shown."""
        return self.sharing.get(fight_id, Sharing())

    def own_dice(self, fight_id: str, fight: Fight) -> dict[str, bool]:
        """By fighter, whether their player rolls real dice, for those who have said."""
        said = ((seat, seat.own_dice) for seat in self.at(fight_id) if seat.own_dice is not None)
        return {e.name: rolls for seat, rolls in said for e in present(seat.fighters, fight)}

    def with_seat(self, seat: Seat) -> "Seating":
        """With this seat, in place of any that has its id."""
        seats = {each.id: each for each in (*self.seats, seat)}
        return replace(self, seats=tuple(seats.values()), last_id=max(self.last_id, seat.id))

    def with_sharing(self, fight_id: str, sharing: Sharing) -> "Seating":
        """With this for one fight."""
        return replace(self, sharing=self.sharing | {fight_id: sharing})
