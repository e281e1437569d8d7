"""A match's states: merged as its game allows, or one for each distinct fighter if that fails."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from msgspec.structs import replace

from mantlet.gurps.rules import Rules as GurpsRules
from mantlet.lab.match import Match
from mantlet.lab.states.bodies import Bodies, bodies_key
from mantlet.lab.states.gurps import GurpsStates
from mantlet.lab.states.osr import OsrStates
from mantlet.lab.states.side import CannotMergeError, Numbering, SideStates, States
from mantlet.lab.tactics.gurps import GurpsTactics
from mantlet.lab.tactics.osr import OsrTactics
from mantlet.lab.tactics.protocol import B, E, F, S, Tactics

T = TypeVar("T")


def side_states(
    tactics: Tactics[F, B, S, E],
    match: Match,
    side: int,
    blows: Numbering[Any],
    like: States | None = None,
) -> States:
    """One side's states. They start with what is known of a side of the same `likeness`."""
    if match.merges_states and isinstance(tactics, GurpsTactics):
        bodies = like.known if like and isinstance(like.known, Bodies) else None
        return GurpsStates(tactics, match.sides[side], blows, match.horizon, bodies)
    if match.merges_states and isinstance(tactics, OsrTactics):
        return OsrStates(tactics, match.sides[side], blows, match.horizon)
    return SideStates(tactics, match.sides[side], blows, match.horizon)


def side_key(match: Match, side: int) -> Hashable:
    """All of a match that one side's states depend on."""
    return match.rules, match.merges_states, match.horizon, match.sides[side]


def likeness(match: Match, side: int) -> Hashable:
    """A value that is equal for sides whom wounds affect alike, state for state."""
    if match.merges_states and isinstance(match.rules, GurpsRules):
        return bodies_key(match.rules, match.sides[side], match.horizon)
    return side_key(match, side)


def both_sides(tactics: Tactics[F, B, S, E], match: Match) -> tuple[States, States]:
    """Both sides' states."""
    blows: Numbering[B | None] = Numbering(None)
    return side_states(tactics, match, 0, blows), side_states(tactics, match, 1, blows)


def merged_if_possible(work: Callable[[Match], T], match: Match) -> T:
    """Do some work on merged states. If the engine tells any apart, start again without."""
    try:
        return work(match)
    except CannotMergeError:
        return work(replace(match, merges_states=False))
