"""What a command has to say, apart from how it is shown. All text in it is plain text."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from mantlet.engine.steps import Step
from mantlet.narration.words import percentage, points
from mantlet.readers.keys import RawKeys

MOST_BOXES = 60


class Figure(Struct, frozen=True):
    """A number and how people should see it. A spreadsheet gets the number."""

    value: float
    text: str

    def __str__(self) -> str:
        return self.text


Cell = str | int | Figure


class Heading(Struct, frozen=True):
    """The start of a section."""

    text: str


class Text(Struct, frozen=True):
    """A paragraph."""

    text: str
    tone: Literal["plain", "strong", "aside", "warning"] = "plain"


class Bullets(Struct, frozen=True):
    """A list, perhaps under a lead-in."""

    items: Sequence[str]
    lead: str = ""
    tone: Literal["plain", "aside", "warning"] = "plain"


class Steps(Struct, frozen=True):
    """Sentences with the reasons for their numbers."""

    steps: Sequence[Step]


class Grid(Struct, frozen=True):
    """Rows under column names. The row numbered `marked` is the one to notice.

    Those in `baselines` are there to be measured against.
    """

    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    marked: int | None = None
    baselines: Collection[int] = ()

    @classmethod
    def of_columns(
        cls,
        columns: Mapping[str, Sequence[Cell]],
        marked: int | None = None,
        baselines: Collection[int] = (),
    ) -> "Grid":
        """A table from each column's name and cells."""
        return cls(list(columns), list(zip(*columns.values(), strict=True)), marked, baselines)

    @property
    def numeric_columns(self) -> list[bool]:
        """Whether each column is numeric."""
        return [*map(self.is_numeric, range(len(self.columns)))]

    def is_numeric(self, column: int) -> bool:
        """Whether a column holds numbers, and so lines up on the right."""
        return any(not isinstance(row[column], str) for row in self.rows)


class Chart(Struct, frozen=True):
    """Series of values over `x`. In a heat map, each series is a row. None is a gap.

    `baselines` numbers the bars or series that are there to be measured against.
    """

    kind: Literal["bars", "lines", "heat"]
    title: str
    x: Sequence[str]
    series: dict[str, Sequence[float | None]]
    x_label: str = ""
    y_label: str = ""
    percent: bool = True
    baselines: Collection[int] = ()

    def label(self, value: float | None, places: int = 1) -> str:
        """A value as the chart shows it."""
        if value is None:
            return ""
        if not self.percent:
            return f"{value:,.{places + 1}f}"
        return percentage(value) if places == 1 else f"{value:.{places}%}"


class Boxes(Struct, frozen=True):
    """Boxes to tick off on paper as HP are lost. Past `MOST_BOXES`, each stands for several."""

    label: str
    hp: int
    lost: int = 0

    @property
    def each(self) -> int:
        """The HP that one box stands for."""
        least = -(-self.hp // MOST_BOXES)
        return least if least <= 2 else -(-least // 5) * 5

    @property
    def caption(self) -> str:
        """The label, with the worth of a box where that is not 1."""
        return f"{self.label} ({self.each} HP a box)" if self.each > 1 else self.label

    @property
    def ticks(self) -> list[bool]:
        """Whether each box is ticked already."""
        return [hp + self.each <= self.lost for hp in range(0, self.hp, self.each)]

    def __str__(self) -> str:
        marks = "".join("☒" if ticked else "☐" for ticked in self.ticks)
        return f"{self.caption} {' '.join(marks[i : i + 5] for i in range(0, len(marks), 5))}"


Element = Heading | Text | Bullets | Steps | Grid | Chart | Boxes


class Report(Struct, frozen=True):
    """A result in two forms: `blocks` for people, and `data`, one of `replies`, for programs.

    `sheet` is what CSV gets, where that is not the first table. `verbatim` is text to print as
    it is, in place of the blocks. `summary` is the few blocks that are worth posting alone.
    `designs` holds the title and keys of each shield rule that the reader may take away.
    """

    title: str
    blocks: Sequence[Element]
    data: Mapping[str, object]
    sheet: Grid | None = None
    template: str = "report.html"
    verbatim: str = ""
    summary: Sequence[Element] = ()
    designs: Sequence[tuple[str, RawKeys]] = ()

    def opened(self, title: str, line: str) -> "Report":
        """The report under another title, with a line before all else."""
        blocks, summary = ([Text(line), *each] for each in (self.blocks, self.summary))
        return replace(self, title=title, blocks=blocks, summary=summary)

    def warned(self, warnings: Sequence[str]) -> "Report":
        """The report with these warnings under its verdict, which is its first section."""

        def under_verdict(blocks: Sequence[Element]) -> list[Element]:
            breaks = (i for i, each in enumerate(blocks) if i and isinstance(each, Heading | Grid))
            end = next(breaks, len(blocks))
            return [*blocks[:end], *notes("", warnings, "warning"), *blocks[end:]]

        return replace(self, blocks=under_verdict(self.blocks), summary=under_verdict(self.summary))


def percent(chance: Fraction | float) -> Figure:
    """A chance to one decimal, never rounded to certainty or to nothing."""
    return Figure(float(chance), percentage(float(chance)))


def number(value: Fraction | float, places: int = 2) -> Figure:
    """An average, to so many decimals."""
    return Figure(float(value), f"{float(value):,.{places}f}")


def gain(chance: float, before: float) -> Figure:
    """The change in a chance, in points."""
    return Figure(chance - before, points(chance, before))


def signed(value: int) -> Figure:
    """A modifier, with its sign."""
    return Figure(value, f"{value:+}" if value else "0")


def amount(value: float) -> Figure:
    """A weight or price, with no more decimals than it needs."""
    return Figure(value, f"{value:,.2f}".rstrip("0").rstrip("."))


def notes(
    lead: str, items: Iterable[str], tone: Literal["aside", "warning"] = "aside"
) -> list[Element]:
    """A list of notes, or nothing if there are none."""
    found = list(items)
    return [Bullets(found, lead, tone)] if found else []
