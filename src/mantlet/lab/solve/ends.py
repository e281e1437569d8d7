"""The tally of a duel, from the chance of each pair of states that it can end in."""

from collections.abc import Iterable, Sequence

import numpy as np

from mantlet.lab.results import Losses, Tally
from mantlet.lab.solve.countdown import Floats
from mantlet.lab.states.side import FIRST_STANDING, FLED, States
from mantlet.scenario import AnyFighter


def losses_in(side: States, ends: Iterable[tuple[int, float]]) -> Losses:
    """A side's losses, given how many of it end in each state on average."""
    fallen = fled = hp_left = shields = helpless = 0.0
    for state, share in ends:
        fallen += share * (state < FLED)
        fled += share * side.has_fled(state)
        hp_left += share * side.hp_left(state)
        shields += share * side.shield_lost(state)
        helpless += share * side.is_helpless(state)
    return Losses(0, fallen, 0, fled, hp_left, shields, helpless)


def winners_of(
    ends: Floats, side: States, mine: Sequence[int], theirs: Sequence[int]
) -> tuple[tuple[AnyFighter, float], ...]:
    """The chance that a side wins in each of its states, which run down `ends`."""
    chances = (ends @ (np.array(theirs) < FIRST_STANDING)).tolist()
    pairs = zip(mine, chances, strict=True)
    return tuple((side.fighter(state), p) for state, p in pairs if state >= FIRST_STANDING and p)


def tally_of_ends(
    ends: Floats, sides: Sequence[States], states: Sequence[Sequence[int]], rounds: float
) -> Tally:
    """`ends[i, j]` is the chance of ending with the sides in `states[0][i]` and `states[1][j]`."""
    standing = [np.array(each) >= FIRST_STANDING for each in states]

    def losses(me: int, mine_first: Floats) -> Losses:
        wins = Losses(wins=float(standing[me] @ mine_first @ ~standing[1 - me]))
        chances = mine_first.sum(axis=1).tolist()
        return wins + losses_in(sides[me], zip(states[me], chances, strict=True))

    draws = float(~standing[0] @ ends @ ~standing[1])
    return Tally(1, (losses(0, ends), losses(1, ends.T)), draws, rounds)
