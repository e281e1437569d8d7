"""Older fights brought up to date. A file and an export go through the same steps.

Each step works on the stored JSON, so it stays true whatever today's classes become.
"""

from collections.abc import Iterable, Iterator
from typing import Any

from mantlet.table.store.migrations import conditions, from_1_0, steps
from mantlet.table.store.migrations.ids import FighterIds

Json = dict[str, Any]


def upgraded(log: Iterable[tuple[Json, Json]]) -> Iterator[tuple[Json, Json]]:
    """An older version's entries and states, in order, as this version's. States change in place.

    Release 1.1 stamped version 2 on a 1.0 fight that it wrote to, and left the earlier states as
    they were. So every state takes every step, whichever of the two versions it claims.
    JSON of the wrong shape raises one of `WRONG_SHAPE`.
    """
    ids = FighterIds()
    for entry, state in log:
        for combatant in state.get("combatants", ()):
            from_1_0.upgrade(combatant)
            conditions.upgrade(combatant)
            steps.keep_facts_assumed(combatant)
        ids.assign(state)
        yield steps.steps_as_facts(entry, state), state


WRONG_SHAPE = (LookupError, TypeError, AttributeError, ValueError)
