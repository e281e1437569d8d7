"""The geometry of charts in HTML, which need no matplotlib and take the page's colors."""

from math import ceil, floor, log10
from typing import NamedTuple

from mantlet.render.document import Chart

WIDTH, HEIGHT = 340, 200  # small, so that its text stays legible on a phone
_LEFT, _RIGHT, _TOP, _BOTTOM = 40, 14, 8, 22
_MOST_TICKS, _SHADES = 7, 8


class Plot(NamedTuple):
    """Lines in a box of `WIDTH` by `HEIGHT`: each series' points, and each axis' marks."""

    lines: dict[str, list[tuple[float, float] | None]]
    x_ticks: list[tuple[float, str]]
    y_ticks: list[tuple[float, str]]
    left: float = _LEFT
    width: float = WIDTH
    height: float = HEIGHT

    def path(self, name: str) -> str:
        """A series as an SVG path, which is broken at each gap."""
        steps, pen = [], "M"
        for point in self.lines[name]:
            steps += [f"{pen}{point[0]} {point[1]}"] if point else []
            pen = "L" if point else "M"
        return "".join(steps)


def _range(chart: Chart) -> tuple[float, float]:
    values = [value for each in chart.series.values() for value in each if value is not None]
    return min(values, default=0), max(values, default=0)


def bar(chart: Chart, value: float | None) -> float:
    """A bar's length, in percent of the longest."""
    return round(100 * max(0, value or 0) / max(_range(chart)[1], 1e-12), 1)


def shade(chart: Chart, value: float | None) -> int:
    """How dark a cell of a heat map is, from 0."""
    low, high = _range(chart)
    return (
        0 if value is None else min(_SHADES - 1, int(_SHADES * (value - low) / (high - low or 1)))
    )


def plot(chart: Chart) -> Plot:
    """Where a line chart's points and marks go."""
    low, high = _range(chart)
    span = high - low or 0.01
    unit = 10 ** floor(log10(span / 4))
    step = next(unit * each for each in (1, 2, 5, 10) if span / (unit * each) <= 5)
    marks: list[float] = [n * step for n in range(floor(low / step), ceil((low + span) / step) + 1)]

    def x(index: int) -> float:
        return round(
            _LEFT + 12 + (WIDTH - _LEFT - _RIGHT - 24) * index / max(1, len(chart.x) - 1), 1
        )

    def y(value: float) -> float:
        share = (value - marks[0]) / (marks[-1] - marks[0])
        return round(HEIGHT - _BOTTOM - share * (HEIGHT - _TOP - _BOTTOM), 1)

    longest = max(map(len, chart.x), default=1)
    every = ceil(len(chart.x) / max(2, min(_MOST_TICKS, 44 // (longest + 1)))) or 1
    return Plot(
        {
            name: [None if value is None else (x(i), y(value)) for i, value in enumerate(values)]
            for name, values in chart.series.items()
        },
        [(x(index), label) for index, label in enumerate(chart.x) if index % every == 0],
        [(y(mark), f"{100 * mark:.3g}%" if chart.percent else f"{mark:.3g}") for mark in marks],
    )
