"""Fights that cannot end, found by following every state that they can still reach."""

from collections.abc import Sequence

from mantlet.lab.states.side import FIRST_STANDING, NO_BLOW, States, Volley
from mantlet.lab.tactics.protocol import MOST_IN_MELEE

_MOST_STATES = 2_000  # past this the search gives up, and the fight is played on
Volleys = frozenset[Volley]
_NONE: Volleys = frozenset()


class Stalemates:
    """Answers for one match. Each is worked out once."""

    def __init__(self, first: States, second: States) -> None:
        self._sides = first, second
        self._sent: dict[tuple[int, int, Volleys], Volleys | None] = {}

    def holds(self, mine: Sequence[int], theirs: Sequence[int]) -> bool:
        """Whether nothing that a result counts can change again, with the sides in these states.

        Then nobody's target changes either. What each can send depends on what they take, so both
        grow to a fixed point.
        """
        lines = [[state for state in line if state >= FIRST_STANDING] for line in (mine, theirs)]
        able = [
            [s for s in line if side.is_able(s)]
            for side, line in zip(self._sides, lines, strict=True)
        ]
        for side, line in enumerate(lines):  # nobody strikes the others, who may yet come round
            if any(self._sends(side, each, _NONE) is None for each in {*line} - {*able[side]}):
                return False
        taken = [[_NONE] * len(line) for line in able]
        while True:
            before = [list(each) for each in taken]
            for side, line in enumerate(able):
                targets = taken[1 - side]
                for rank, state in enumerate(line):
                    if (sent := self._sends(side, state, taken[side][rank])) is None:
                        return False
                    targets[rank % len(targets)] |= sent
            if taken == before:
                return True

    def _sends(self, side: int, state: int, taken: Volleys) -> Volleys | None:
        if (key := (side, state, taken)) not in self._sent:
            self._sent[key] = _ever_sent(self._sides[side], state, taken)
        return self._sent[key]


def _ever_sent(side: States, start: int, taken: Volleys) -> Volleys | None:
    """Every volley that a fighter may send from now on; or None if their tally may change."""
    sent: set[int] = set()

    def act(states: set[int]) -> set[int]:
        turns = [outcome for state in states for outcome, _ in side.act(state)]
        sent.update(volley for _, volley in turns)
        return {after for after, _ in turns}

    def take(states: set[int]) -> set[int]:
        return states.union(*(side.receive(s, blows, False) for s in states for blows in taken))

    def new_round(states: set[int]) -> set[int]:
        return set(map(side.new_round, states))

    def may_change(state: int) -> bool:
        return side.tallied(state) != tallied or side.has_uncounted_condition(state)

    tallied, seen, waiting = side.tallied(start), {start}, [start]
    while waiting:
        state = waiting.pop()
        for steps in ((new_round, take, act), (new_round, act, take)):
            reached = {state}
            for step in steps:
                reached = step(reached)
                if len(seen) > _MOST_STATES or any(map(may_change, reached)):
                    return None
            waiting += reached - seen
            seen |= reached
    places = range(min(MOST_IN_MELEE, sum(squad.count for squad in side.squads)))
    volleys = (side.volleys.things[volley] for volley in sent)
    placed = ([side.placed(blow, place) for blow in each] for each in volleys for place in places)
    return frozenset(tuple(blow for blow in blows if blow != NO_BLOW) for blows in placed)
