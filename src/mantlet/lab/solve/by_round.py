"""Exact duels of few states, under any initiative: step the joint chances a round at a time.

The joint chances are a matrix P, with a row for each of the first side's states. Given what
passes between them in a round the sides are independent, so a round is a sum of terms L.T @ P @ R.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from math import isqrt

import numpy as np
from msgspec.structs import replace

from mantlet.lab.match import Match, Order
from mantlet.lab.results import Tally
from mantlet.lab.solve.countdown import Floats
from mantlet.lab.solve.ends import tally_of_ends, winners_of
from mantlet.lab.solve.obstacles import NotExactError
from mantlet.lab.solve.race import LEFT_OVER
from mantlet.lab.states.merging import both_sides
from mantlet.lab.states.side import FIRST_STANDING, Numbering, States, Volley

# All that a side's round does to the foe: a volley, and whether the fight is over before they act.
Message = tuple[Volley, bool]
# One term of a round, for one side: its order, the message that it sends and the one it takes.
Term = tuple[Order, Message, Message]
_NOTHING: Message = (), False
_OTHER: dict[Order, Order] = {"first": "second", "second": "first", "together": "together"}
_MOST_WORK = 2e11
_ROUND_OVERHEAD = 200_000
_FEWEST_ROUNDS = 100  # even a short fight takes this many to leave nothing over


class _Side:
    """One side's states at the start of a round, and its moves between them in each term."""

    def __init__(self, states: States, orders: list[Order]) -> None:
        self.states, self.orders = states, orders
        self.rows: Numbering[int] = Numbering()
        self.start = [(self.rows(state), p) for state, p in states.mustered(states.squads[0])]
        self.moves: dict[Term, dict[tuple[int, int], float]] = defaultdict(
            lambda: defaultdict(float)
        )
        self._row_after: dict[int, int] = {}
        self.sent: Numbering[Message] = Numbering(_NOTHING)
        self._done: set[tuple[int, Message]] = set()

    def explore(self, foe: "_Side", most_rows: int) -> bool:
        """Follow every state under every message known so far. Returns whether any was new."""
        done = len(self._done)
        for row, state in enumerate(self.rows.things):
            if row > most_rows:
                raise NotExactError("memory")
            for taken in foe.sent.things:
                if state >= FIRST_STANDING and (row, taken) not in self._done:
                    self._done.add((row, taken))
                    for order in self.orders:
                        for sent, end, p in self._round(state, order, taken):
                            self.sent(sent)
                            self.moves[order, sent, taken][row, self._next_row(end)] += p
        return len(self._done) > done

    def _round(
        self, state: int, order: Order, taken: Message
    ) -> Iterator[tuple[Message, int, float]]:
        states, volleys, (blows, is_over) = self.states, self.states.volleys.things, taken
        if order == "second":
            for struck, p in states.receive(state, blows).items():
                if is_over or struck < FIRST_STANDING:
                    yield _NOTHING, struck, p
                else:
                    for (end, sent), q in states.act(struck):
                        yield (volleys[sent], False), end, p * q
        elif not is_over:
            for (acted, sent), p in states.act(state):
                message = volleys[sent], order == "first" and acted < FIRST_STANDING
                # The foe may go first next round, and meet defenses that are still spent.
                spread = states.receive(acted, blows, turn_next=len(self.orders) == 1)
                yield from ((message, end, p * q) for end, q in spread.items())

    def _next_row(self, end: int) -> int:
        """The row after `new_round`. The last round gets one too, so it must not change a tally."""
        if (row := self._row_after.get(end)) is None:
            states, renewed = self.states, self.states.new_round(end)
            if states.tallied(renewed) != states.tallied(end):
                raise NotExactError("between-rounds", states.fighter(end).name)
            row = self._row_after[end] = self.rows(renewed)
        return row

    def matrix(self, term: Term) -> Floats:
        """The moves of one term."""
        matrix = np.zeros((len(self.rows.things),) * 2)
        for place, chance in self.moves[term].items():
            matrix[place] = chance
        return matrix


def solve_by_round(match: Match, budget: int) -> Tally:
    """Solve a duel within `budget` bytes. A fight that cannot end leaves the tally short."""
    orders, (mine, theirs) = match.orders, match.run(both_sides)
    first = _Side(mine, list(orders))
    second = _Side(theirs, [_OTHER[order] for order in orders])
    most_rows = isqrt(budget // (8 * 50))
    while first.explore(second, most_rows) | second.explore(first, most_rows):
        pass

    matched = [s for s in first.moves if (_OTHER[s[0]], s[2], s[1]) in second.moves]
    sizes = len(first.rows.things), len(second.rows.things)
    work_a_round = len(matched) * (sizes[0] * sizes[1] * sum(sizes) + _ROUND_OVERHEAD)
    most_rounds = int(_MOST_WORK / work_a_round)
    if 8 * len(matched) * (sizes[0] ** 2 + sizes[1] ** 2) > budget:
        raise NotExactError("memory")
    if most_rounds < _FEWEST_ROUNDS:
        raise NotExactError("time")
    terms = [
        (order, first.matrix((order, sent, taken)).T, second.matrix((_OTHER[order], taken, sent)))
        for order, sent, taken in matched
    ]
    start = np.zeros(sizes)
    for (row, p), (column, q) in product(first.start, second.start):
        start[row, column] = p * q
    states = first.rows.things, second.rows.things
    going = np.outer(*(np.array(each) >= FIRST_STANDING for each in states)).astype(np.float64)

    if match.initiative == "side":
        runs = [(1.0, [(orders[order] * left, right) for order, left, right in terms])]
    else:
        runs = [
            (p, [term[1:] for term in terms if term[0] == order]) for order, p in orders.items()
        ]
    ends, rounds = np.zeros(sizes), 0.0
    for chance, round_terms in runs:
        ended, length = _run(chance * start, round_terms, going, most_rounds)
        ends, rounds = ends + ended, rounds + length
    sides, ours = (first.states, second.states), match.goes_on
    tally = tally_of_ends(ends, sides, states, rounds)
    if match.day == 1:
        return tally
    winners = winners_of(ends.T if ours else ends, sides[ours], states[ours], states[1 - ours])
    return replace(tally, winners=winners)


def _run(
    joint: Floats, terms: list[tuple[Floats, Floats]], going: Floats, most_rounds: int
) -> tuple[Floats, float]:
    """The chance of each end, and the mean rounds. A stalemate's states count as ends too."""
    ends, rounds = np.zeros_like(joint), 0.0
    for _ in range(most_rounds):
        left_over = float(joint.sum())
        rounds += left_over
        after = sum((left @ joint @ right for left, right in terms), np.zeros_like(joint))
        if left_over < LEFT_OVER or np.abs(after - joint).sum() < LEFT_OVER * left_over:
            return ends + after, rounds
        joint = after * going
        ends += after - joint
    raise NotExactError("time")
