"""The tally of a duel, from the chance of each pair of states that it can end in."""

from collections.abc import Sequence

import numpy as np

from mantlet.lab.results import Losses, Tally
from mantlet.lab.solve.countdown import Floats
from mantlet.lab.states.side import FIRST_STANDING, States


def tally_of_ends(
    ends: Floats, sides: Sequence[States], states: Sequence[Sequence[int]], rounds: float
) -> Tally:
    """`ends[i, j]` is the chance of ending with the sides in `states[0][i]` and `states[1][j]`."""
    standing = [np.array(each) >= FIRST_STANDING for each in states]

    def losses(me: int, mine_first: Floats) -> Losses:
        chances, side = mine_first.sum(axis=1), sides[me]
        return Losses(
            wins=float(standing[me] @ mine_first @ ~standing[1 - me]),
            fallen=float(chances @ ~standing[me]),
            hp_left=float(chances @ [side.hp_left(state) for state in states[me]]),
            shields_lost=float(chances @ [side.shield_lost(state) for state in states[me]]),
        )

    draws = float(~standing[0] @ ends @ ~standing[1])
    return Tally(1, (losses(0, ends), losses(1, ends.T)), draws, rounds)
