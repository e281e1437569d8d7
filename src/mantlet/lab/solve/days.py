"""An exact day of fights: each is solved from every way that the last can leave the winner."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache, partial

from msgspec.structs import replace

from mantlet.engine.play import outcomes
from mantlet.lab.match import Match
from mantlet.lab.results import Tally, with_side
from mantlet.lab.tactics.protocol import B, E, F, S, Tactics


def solve_day(tactics: Tactics[F, B, S, E], match: Match, solve: Callable[[Match], Tally]) -> Tally:
    """The day of a lone fighter, whose hit points are rolled once for all of it."""
    ours, day = match.goes_on, Tally(1)
    (squad,) = match.sides[ours]

    @cache
    def fight(fighter: F) -> Tally:
        side = (replace(squad, fighter=fighter),)
        return solve(
            replace(match, sides=(match.sides[0], side) if ours else (side, match.sides[1]))
        )

    starts = dict(outcomes(partial(tactics.turns.muster, tactics.own(squad.fighter))).floats())
    for left in reversed(range(match.day)):
        onward: dict[F, float] = defaultdict(float)
        for fighter, share in starts.items():
            tally = fight(fighter)
            if left:
                mine = tally.sides[ours]
                winners = [(tactics.own(f), p) for f, p in tally.winners or [(fighter, mine.wins)]]
                for winner, p in winners:
                    onward[tactics.rested(winner)] += share * p
                lost = mine.shields_lost - sum(p for f, p in winners if tactics.shield_lost(f))
                tally = with_side(tally, ours, replace(mine, wins=0, hp_left=0, shields_lost=lost))
            first, second = (side.times(share) for side in tally.sides)
            day += Tally(0, (first, second), share * tally.draws, share * tally.rounds)
        starts = {fighter: share for fighter, share in onward.items() if share > 0}
    return day
