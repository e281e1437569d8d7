"""A sweep as a table, with curves or a heat map."""

from typing import Literal

from mantlet.engine.remarks import led_by
from mantlet.gurps.model import DEFENSES, DefenseId
from mantlet.lab.sweep import Measure, Sweep
from mantlet.render.document import (
    Cell,
    Chart,
    Element,
    Figure,
    Grid,
    Report,
    notes,
    number,
    percent,
)
from mantlet.render.replies.sweeps import sweep_reply

_TITLES: dict[Measure, str] = {
    "injury": "Mean injury from one attack",
    "p-injury": "Chance of injury from one attack",
    "shield-damage": "Mean damage to the shield from one attack",
    "attacker-wins": "The attacker's chance to win",
    "defender-wins": "The defender's chance to win",
    "rounds": "Mean rounds a fight",
}
_CHANCES = ("p-injury", "attacker-wins", "defender-wins")
_MOST_CURVES = 6


def _label(value: object) -> str:
    return " + ".join(map(str, value)) if isinstance(value, list) else str(value)


def sweep_report(sweep: Sweep, chart: Literal["lines", "heat"] | None = None) -> Report:
    """The first key runs down the table and along the chart."""
    (key, values), *rest = sweep.keys.items()
    curves: dict[str, list[float | None]] = {}
    best: dict[str, list[float | None]] = {}  # in the table, but it would hide a defense's curve
    if rest:
        others = rest[0][1]
        for index, other in enumerate(others):
            curves[_label(other)] = [cell.value for cell in sweep.cells[index :: len(others)]]
    elif offered := _defenses(sweep):
        curves = {name: [cell.by_defense.get(name) for cell in sweep.cells] for name in offered}
        best["best"] = [cell.value for cell in sweep.cells]
    else:
        curves[sweep.measure] = [cell.value for cell in sweep.cells]
    series = curves | best
    chance = sweep.measure in _CHANCES
    rows: list[list[Cell]] = [
        [
            Figure(value, str(value)) if isinstance(value, int) else _label(value),
            *("" if each is None else (percent if chance else number)(each) for each in row),
        ]
        for value, row in zip(values, zip(*series.values(), strict=True), strict=True)
    ]
    title = f"{_TITLES[sweep.measure]}, by {' and '.join(sweep.keys)}"
    kind = chart or ("heat" if rest and len(series) > _MOST_CURVES else "lines")
    remarks: list[str] = []
    if margin := max(cell.margin for cell in sweep.cells):
        within = percent(margin) if chance else number(margin)
        remarks.append(f"Some figures are simulated, within {within} at 95%.")
    remarks += dict.fromkeys(led_by("A gap:", cell.why) for cell in sweep.cells if cell.why)
    y_label = rest[0][0] if rest and kind == "heat" else ""
    blocks: list[Element] = [
        Grid([f"{key} \\ {rest[0][0]}" if rest else key, *series], rows),
        Chart(kind, title, [*map(_label, values)], dict(curves), key, y_label, chance),
        *notes("", remarks[:6]),
        *notes("", sweep.notes[:6], "warning"),
    ]
    return Report(title, blocks, sweep_reply(sweep))


def _defenses(sweep: Sweep) -> list[DefenseId]:
    """Those on offer anywhere, in the usual order, and then any that house rules add."""
    offered = dict.fromkeys(name for cell in sweep.cells for name in cell.by_defense)
    return [name for name in dict.fromkeys([*DEFENSES, *offered]) if name in offered]
