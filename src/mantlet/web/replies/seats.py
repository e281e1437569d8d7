"""What the routes of seats answer."""

from typing import Annotated, NotRequired, TypedDict

from mantlet.readers.keys import doc
from mantlet.render.replies.pauses import AskedChoice, AskedRoll
from mantlet.render.replies.seats import SeenFight
from mantlet.table.seats.model import OddsShown


class Invitation(TypedDict):
    """A seat, as the GM sees it."""

    id: int
    token: Annotated[str, doc("Whoever bears it is that player.")]
    link: Annotated[str, doc("The player's page. It holds the token.")]
    fighters: Annotated[list[str], doc("Those of its fighters who are in the fight.")]
    acts: Annotated[bool, doc("The player may take their own turns.")]
    connected: Annotated[bool, doc("It has been heard from in the last few seconds.")]


class Seats(TypedDict):
    """A fight's seats, and what they are shown."""

    seats: list[Invitation]
    odds: OddsShown
    revealed: Annotated[list[str], doc("Fighters whose figures every seat sees.")]
    real_dice: bool
    curtain: bool


class OwnSeat(TypedDict):
    """The caller's seat."""

    fight: Annotated[str | None, doc("The name of its fight, unless that has been deleted.")]
    fight_id: str
    acts: bool
    own_dice: Annotated[bool, doc("Its fighters' rolls are asked for.")]
    stamp: Annotated[str, doc("It changes when the fight or the seat does.")]


class SeenChange(TypedDict):
    """The fight after a seat's action or answer, and the next question if it is that seat's."""

    fight: SeenFight
    needs: NotRequired[AskedRoll]
    choice: NotRequired[AskedChoice]
