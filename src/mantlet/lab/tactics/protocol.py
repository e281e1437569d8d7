"""What the lab adds to a game's turn: the tactics of fighters whom nobody plays, and caching.

The plain loop plays each blow with `strike`, as a table does. Tables need each step to depend on
one fighter alone, so they split it into `situation`, `effects` and `suffer`.
"""

from collections.abc import Hashable, Iterable
from typing import Protocol, TypeVar

from mantlet.engine.dice import Distribution
from mantlet.engine.play import Play
from mantlet.engine.turns import Turns
from mantlet.narration.told import Narrator
from mantlet.scenario import AnyFighter

F = TypeVar("F", bound=AnyFighter)  # a fighter
B = TypeVar("B", bound=Hashable)  # a blow on its way
S = TypeVar("S", bound=Hashable)  # a blow set against its target
E = TypeVar("E", bound=Hashable)  # what a blow does
FAR = -1  # the place of an attacker who has yet to close
MOST_IN_MELEE = 6


class Tactics(Protocol[F, B, S, E]):
    """A game's fighters, each with the attack that they make."""

    hp_limit: int  # past this a fight would take far too long to solve or to play

    @property
    def turns(self) -> Turns[F]:
        """The game's turn."""

    def narrator(self) -> Narrator:
        """The game's words, for one fight."""

    def own(self, fighter: AnyFighter) -> F:
        """One of the match's fighters, as this game's."""

    def why_no_attack(self, attacker: F, defender: F) -> str:
        """Refuse an attack that is wrongly declared. Returns why none can be made, if so."""

    def caveats(self, fighter: F, foe: F) -> Iterable[str]:
        """What of this fighter's is not played, or is played otherwise than at a table."""

    def muster(self, fighter: F, play: Play) -> F:
        """The fighter as a fight starts, with any hit points rolled."""

    def send(self, fighter: F, play: Play) -> tuple[F, tuple[B, ...]]:
        """Spend a turn that has been opened. Returns the fighter, and the blows that they send."""

    def placed(self, blow: B, place: int) -> B | None:
        """The blow as it comes from this place in a mob, counted from 0. None if it cannot."""

    def strike(self, attacker: F, defender: F, blow: B, play: Play) -> tuple[F, F]:
        """Both fighters after a blow."""

    def again(self, attacker: F, blow: B) -> B | None:
        """A blow still to be struck, now that an earlier one has rebounded. None if it is lost."""

    def situation(self, fighter: F, blow: B) -> S:
        """All that the odds of this blow against this fighter depend on."""

    def effects(self, situation: S) -> Distribution[E]:
        """What the blow may do."""

    def suffer(self, fighter: F, effect: E, play: Play) -> F:
        """The fighter after one of those effects."""

    def lasting(self, effect: E) -> E:
        """The effect without whatever its target's next turn would undo."""

    def undented(self, fighter: F) -> tuple[F, int, int]:
        """The fighter without their dents, how many those are, and the number at which they tell.

        Dents are damage to gear that changes nothing else until then, so one question to the
        engine serves all fighters who differ only in them.
        """

    def dented(self, fighter: F, dents: int) -> F:
        """An undented fighter with so many dents."""

    def dents_of(self, effect: E) -> tuple[E, int]:
        """The effect without its dents, and how many those are."""

    def wind_down(self, fighter: F, play: Play) -> F:
        """Close a turn, leaving out what no blow can tell apart, so that such states are one."""

    def wind_up(self, fighter: F, play: Play) -> F:
        """Make any roll that `wind_down` put off until the next turn."""

    def closed_with(self, fighter: F) -> F:
        """The fighter once the sides have closed to melee."""

    def shield_lost(self, fighter: F) -> bool:
        """Whether the fighter's shield is broken or given up."""

    def wear(self, fighter: F) -> Hashable:
        """What the fighter and their gear have lost. A fight in which it cannot change is stuck."""

    def only_counts_down(self, fighter: F) -> bool:
        """Whether a round of blows changes nothing but injury, and injury nothing but the end."""

    def at_hp(self, fighter: F, hp: int) -> F | None:
        """The fighter with so many HP, if wounds matter only to a blow that would drop them."""

    def among(self, fighter: F, shields: int) -> F:
        """The fighter on a side that starts with so many shields."""

    def rebounds(self, fighter: F) -> bool:
        """Whether the fighter's attack can change the fighter too."""


def open_and_send(tactics: Tactics[F, B, S, E], fighter: F, play: Play) -> tuple[F, tuple[B, ...]]:
    """A fighter's turn, up to the blows that it sends."""
    turns = tactics.turns
    if turns.is_surprised(fighter):
        return fighter, ()
    fighter = turns.open(fighter, play)
    if turns.is_out(fighter) or turns.is_idle(fighter):
        return fighter, ()
    return tactics.send(fighter, play)
