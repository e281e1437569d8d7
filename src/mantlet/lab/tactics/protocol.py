"""What the lab adds to a game's turn: the tactics of fighters whom nobody plays."""

from collections.abc import Hashable, Iterable, Sequence
from typing import Protocol, TypeVar

from mantlet.engine.conditions import Conditions
from mantlet.engine.dice import Distribution
from mantlet.engine.effects import PowerEffect
from mantlet.engine.play import Play
from mantlet.engine.turns import Turns
from mantlet.engine.unplayed import LeftOut
from mantlet.narration.told import Narrator
from mantlet.scenario import AnyFighter

F = TypeVar("F", bound=AnyFighter)  # a fighter
B = TypeVar("B", bound=Hashable)  # a blow on its way
S = TypeVar("S", bound=Hashable)  # a blow set against its target
E = TypeVar("E", bound=Hashable)  # what a blow does
FAR = -1  # the place of an attacker who has yet to close
MOST_IN_MELEE = 6


class Tactics(Protocol[F, B, S, E]):
    """A game's fighters, each with the attack that they make.

    The plain loop plays blows with `strike`, as a saved fight does. Exact odds need each step to
    depend on one fighter alone, so they split it into `exerted`, `situation`, `effects` and
    `suffer`.
    """

    hp_limit: int  # past this a fight would take far too long to solve or to play
    tires: bool  # whether `exerted` can change anyone

    @property
    def turns(self) -> Turns[F]:
        """The game's turn."""

    def narrator(self) -> Narrator:
        """The game's words, for one fight."""

    def own(self, fighter: AnyFighter) -> F:
        """One of the match's fighters, as this game's type."""

    def why_no_attack(self, attacker: F, defender: F) -> str:
        """Refuse an attack that is wrongly declared. Returns why none will ever be made, if so."""

    def unplayed(self, fighter: F, foe: F) -> Iterable[LeftOut]:
        """What of this fighter's is not played, besides their powers and riders."""

    def riders(self, fighter: F) -> Iterable[PowerEffect]:
        """What the hits of the fighter's attack carry."""

    def caveats(self, fighter: F, foe: F) -> Iterable[str]:
        """What of this fighter's is played otherwise than at a table."""

    def fills_an_area(self, fighter: F) -> bool:
        """Whether the fighter's attack could catch several foes at a table."""

    def stripped(self, fighter: F) -> F:
        """The fighter without powers and skills, which only make states slow to tell apart."""

    def in_melee(self, fighter: F) -> F:
        """The fighter once the rounds of approach are over."""

    def shield_lost(self, fighter: F) -> bool:
        """Whether the fighter's shield is broken or given up."""

    def send(self, fighter: F, play: Play) -> tuple[F, tuple[B, ...]]:
        """Spend a turn that has been opened. Returns the fighter, and the blows that they send."""

    def placed(self, blow: B, place: int) -> B | None:
        """The blow as it comes from this place in a mob, counted from 0. None if it cannot."""

    def strike(
        self, attacker: F, defender: F, blows: Sequence[B], play: Play, guards: tuple[F, ...] = ()
    ) -> tuple[F, F, tuple[F, ...]]:
        """Everyone after one turn's blows. None is struck at one who is no longer able."""

    def steps_in(self, fighter: F) -> bool:
        """Whether the fighter could ever meet a blow for one whom they guard."""

    def rested(self, fighter: F) -> F:
        """The fighter between two fights of a day: healed, with their gear as it was left."""

    def exerted(self, fighter: F, blows: Sequence[B], play: Play) -> F:
        """The fighter once these blows are paid for. `strike` pays for its own."""

    def situation(self, fighter: F, blow: B) -> S:
        """All that the odds of this blow against this fighter depend on."""

    def effects(self, situation: S) -> Distribution[E]:
        """What the blow may do."""

    def suffer(self, fighter: F, effect: E, play: Play) -> F:
        """The fighter after one of those effects."""


def untimed(conditions: Conditions) -> Conditions:
    """Those of these conditions that never run out."""
    return tuple(each for each in conditions if each.turns is None)


def is_able(turns: Turns[F], fighter: F) -> bool:
    """Whether the fighter has not fallen, fled or been left helpless."""
    if turns.is_out(fighter):
        return False
    status = fighter.status
    return not (status.conditions and (status.fleeing or turns.is_helpless(fighter)))


def take_turn(tactics: Tactics[F, B, S, E], fighter: F, play: Play) -> tuple[F, tuple[B, ...]]:
    """Spend a turn that has been opened, if the fighter can. Returns them and their blows."""
    turns = tactics.turns
    if turns.is_surprised(fighter) or not is_able(turns, fighter) or turns.is_idle(fighter):
        return fighter, ()
    return tactics.send(fighter, play)


def open_and_send(tactics: Tactics[F, B, S, E], fighter: F, play: Play) -> tuple[F, tuple[B, ...]]:
    """A fighter's turn, up to the blows that it sends."""
    return take_turn(tactics, tactics.turns.open(fighter, play), play)
