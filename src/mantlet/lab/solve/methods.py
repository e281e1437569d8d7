"""The quickest exact method that a match allows. Each one checks what it assumes."""

from contextlib import suppress
from functools import partial

from mantlet.lab.match import Match
from mantlet.lab.results import Tally
from mantlet.lab.solve.by_layer import chains_of, solve_by_layer
from mantlet.lab.solve.by_round import solve_by_round
from mantlet.lab.solve.countdown import Countdown
from mantlet.lab.solve.days import solve_day
from mantlet.lab.solve.gauntlet import solve_gauntlet
from mantlet.lab.solve.obstacles import NotExactError
from mantlet.lab.solve.race import solve_race
from mantlet.lab.states.merging import merged_if_possible
from mantlet.lab.tactics.osr import OsrTactics
from mantlet.lab.workers import uncollected
from mantlet.osr.rules import Rules as OsrRules

MEMORY_MB = 700


def has_a_method(match: Match) -> bool:
    """Whether it is a duel, or one old-school fighter against like foes."""
    like_foes = isinstance(match.rules, OsrRules) and all(len(side) == 1 for side in match.sides)
    return match.sizes == [1, 1] or (like_foes and 1 in match.sizes)


@uncollected()
def solve(match: Match, memory_mb: float = MEMORY_MB) -> Tally:
    """The exact tally of a match that `has_a_method`. Raises NotExactError with the reason."""
    if match.has_formation or match.is_guarded:
        raise NotExactError("formation")
    if match.day == 1:
        return _solve_one(match, memory_mb)
    if not isinstance(match.rules, OsrRules) or match.sizes[match.goes_on] > 1:
        raise NotExactError("day")
    return match.run(solve_day, partial(_solve_one, memory_mb=memory_mb))


def _solve_one(match: Match, memory_mb: float) -> Tally:
    budget = int(memory_mb * 2**20)
    if isinstance(match.rules, OsrRules):
        if tally := _by_countdown(OsrTactics(match.rules, match.attacks), match, budget):
            return tally
    elif match.initiative != "side":
        return merged_if_possible(lambda each: solve_by_layer(each, chains_of(each, budget)), match)
    return merged_if_possible(lambda each: solve_by_round(each, budget), match)


def _by_countdown(tactics: OsrTactics, match: Match, budget: int) -> Tally | None:
    """A race or a gauntlet; or None for a duel that is neither, since that has another method."""
    squads = [squad for (squad,) in match.sides]
    if match.sizes != [1, 1]:
        lone = match.sizes.index(1)
        foes = Countdown(tactics, squads[1 - lone], squads[lone])
        return solve_gauntlet(tactics, match, lone, foes, budget)
    counting = {}
    for side in (0, 1):
        with suppress(NotExactError):
            counting[side] = Countdown(tactics, squads[side], squads[1 - side])
    if len(counting) == 2 and not any(each.opening for each in counting.values()):
        return solve_race(match, counting[0], counting[1])
    for side, foes in sorted(counting.items(), key=lambda each: not each[1].opening):
        with suppress(NotExactError):
            return solve_gauntlet(tactics, match, 1 - side, foes, budget)
    return None
