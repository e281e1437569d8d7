"""A measure at each combination of one or two keys' values."""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import NotRequired, TypedDict

from mantlet.gurps.model import DefenseId
from mantlet.lab.sweep import Measure, Sweep


class SweepPoint(TypedDict):
    """The measure `at` some values. Where the rules forbid them, it is None and `why` says so."""

    at: dict[str, object]
    value: float | None
    margin: float
    defenses: NotRequired[dict[DefenseId, float]]
    why: NotRequired[str]


class SweepResult(TypedDict):
    """Every point of a sweep. The last key varies fastest."""

    measure: Measure
    keys: Mapping[str, Sequence[object]]
    points: list[SweepPoint]
    notes: Sequence[str]


def sweep_reply(sweep: Sweep) -> SweepResult:
    """A sweep, with each point's values beside it."""
    points = []
    for values, cell in zip(product(*sweep.keys.values()), sweep.cells, strict=True):
        at = dict(zip(sweep.keys, values, strict=True))
        point: SweepPoint = {"at": at, "value": cell.value, "margin": cell.margin}
        if cell.by_defense:
            point["defenses"] = cell.by_defense
        if cell.why:
            point["why"] = cell.why
        points.append(point)
    return {"measure": sweep.measure, "keys": sweep.keys, "points": points, "notes": sweep.notes}
