"""Charts, drawn with matplotlib."""

import io
import math
import textwrap
import threading
import warnings
from typing import Any, Literal

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from mantlet.render.document import Chart

# Okabe and Ito's palette, which colorblind readers can tell apart, and three more.
_COLORS = (
    "#0072b2", "#e69f00", "#009e73", "#d55e00", "#cc79a7", "#56b4e9", "#444444", "#8c6d31",
    "#7b3294", "#999999",
)  # fmt: skip
_BASELINE = "#b5b5b5"
_MARKERS = "osD^vP"
_STYLE: dict[Any, Any] = {
    "font.size": 10,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.titleweight": "bold",
    "axes.titlelocation": "left",
    "grid.color": "#e4e4e4",
    "legend.frameon": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "mantlet",
    "text.parse_math": False,
}
_WIDTH = 7.5
_MOST_TICKS = 16
_ONE_AT_A_TIME = threading.Lock()  # matplotlib's settings are global


def draw(chart: Chart, form: Literal["svg", "png"]) -> bytes:
    """The chart as an image. The same chart gives the same bytes."""
    with _ONE_AT_A_TIME, matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = Figure(layout="constrained", figsize=(_WIDTH, _height(chart)))
        axes = figure.add_subplot()
        {"bars": _bars, "lines": _lines, "heat": _heat_map}[chart.kind](axes, chart)
        figure.suptitle(textwrap.fill(chart.title, 75), x=0.01, ha="left", weight="bold")
        if chart.kind != "heat" and len(chart.series) > 1:
            figure.legend(loc="outside lower center", ncols=min(3, len(chart.series)))
        image = io.BytesIO()
        undated: dict[str, Any] = {"Date": None} if form == "svg" else {}
        figure.savefig(image, format=form, dpi=150, metadata=undated)
    return image.getvalue()


def _height(chart: Chart) -> float:
    if chart.kind == "bars":
        return min(20, 1.3 + len(chart.x) * (0.12 + 0.19 * len(chart.series)))
    if chart.kind == "heat":
        return min(12, 1.6 + 0.36 * len(chart.series))
    return 4 + 0.08 * len(chart.series)


def _label(chart: Chart, value: float, places: int = 1) -> str:
    return chart.label(None if math.isnan(value) else value, places)


def _short(name: str) -> str:
    # matplotlib leaves a label that starts with an underscore out of the legend.
    return (name if len(name) <= 44 else f"{name[:41]}...").replace("_", " _", name[:1] == "_")


def _numbers(chart: Chart) -> dict[str, list[float]]:
    return {
        name: [math.nan if value is None else value for value in values]
        for name, values in chart.series.items()
    }


def _bars(axes: Axes, chart: Chart) -> None:
    thickness = 0.8 / len(chart.series)
    for index, (name, values) in enumerate(_numbers(chart).items()):
        places = [row - 0.4 + thickness * (index + 0.5) for row in range(len(values))]
        color = _COLORS[index % len(_COLORS)]
        colors = [_BASELINE if bar in chart.baselines else color for bar in range(len(chart.x))]
        bars = axes.barh(places, values, thickness * 0.92, color=colors, label=_short(name))
        axes.bar_label(bars, [_label(chart, value) for value in values], padding=3, fontsize=8)
    axes.set_yticks(range(len(chart.x)), [_short(name) for name in chart.x])
    axes.set_ylim(len(chart.x) - 0.5, -0.5)
    axes.set(xlabel=chart.y_label, ylabel=chart.x_label)
    axes.margins(x=0.1)
    axes.grid(axis="x")
    axes.tick_params(axis="y", length=0)
    if chart.percent:
        axes.xaxis.set_major_formatter(PercentFormatter(1))
        axes.set_xticks([tick for tick in axes.get_xticks() if tick <= min(1, axes.get_xlim()[1])])


def _x_ticks(axes: Axes, chart: Chart) -> None:
    places = range(0, len(chart.x), -(-len(chart.x) // _MOST_TICKS))
    labels = [_short(chart.x[place]) for place in places]
    crowded = sum(len(label) + 2 for label in labels) > 85
    axes.set_xticks(
        places, labels, rotation=30 if crowded else 0, ha="right" if crowded else "center"
    )
    axes.set(xlabel=chart.x_label, ylabel=chart.y_label)


def _lines(axes: Axes, chart: Chart) -> None:
    for index, (name, values) in enumerate(_numbers(chart).items()):
        axes.plot(
            values,
            label=_short(name),
            color=_COLORS[index % len(_COLORS)],
            marker=_MARKERS[index % len(_MARKERS)] if len(values) <= 30 else "",
            markersize=4,
            linestyle="--" if index in chart.baselines else "-",
        )
    _x_ticks(axes, chart)
    axes.grid(axis="y")
    if chart.percent:
        axes.yaxis.set_major_formatter(PercentFormatter(1))


def _heat_map(axes: Axes, chart: Chart) -> None:
    grid = list(_numbers(chart).values())
    image = axes.imshow(grid, cmap="Blues", aspect="auto")
    _x_ticks(axes, chart)
    rows = range(0, len(grid), -(-len(grid) // 28))
    axes.set_yticks(rows, [_short(list(chart.series)[row]) for row in rows])
    axes.tick_params(length=0)
    if len(chart.x) > _MOST_TICKS or len(grid) > 28:
        axes.figure.colorbar(image, format=PercentFormatter(1) if chart.percent else None)
        return
    low, high = image.get_clim()
    for y, row in enumerate(grid):
        for x, value in enumerate(row):
            color = "white" if value > low + 0.6 * (high - low) else "black"
            text = _label(chart, value, places=int(len(row) <= 8))
            axes.text(x, y, text, ha="center", va="center", color=color, fontsize=8.5)
