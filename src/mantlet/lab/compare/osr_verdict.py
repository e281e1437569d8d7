"""The verdict on old-school shield rules: on one, or on many together. It ranks none as best."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mantlet.lab.compare.protocol import Verdict
from mantlet.lab.compare.rows import BOOK, NO_SHIELD, TWO_HANDED, Meeting, Row, by_level, named
from mantlet.lab.compare.wording import (
    MOST_VERDICTS,
    brief,
    cost_of,
    on_average,
    spread,
    too_one_sided,
    trend,
)
from mantlet.narration.words import capital, listed, percentage, plural, points

_MOST_NAMED = 6


class Tried(NamedTuple):
    """A rule's row and its `short` name, with any other `ways` to use it, by their phrases.

    One that `is_only_ac` is just its flat bonus, so is not likened to that.
    """

    row: Row
    short: str
    ways: dict[str, Row]
    is_only_ac: bool


class OsrVerdict:
    """The words for one comparison, about the fighter `who`."""

    def __init__(self, rows: Sequence[Row], who: str, meetings: Sequence[Meeting]) -> None:
        self._bare, self._heavy, self._book = (
            named(rows, n) for n in (NO_SHIELD, TWO_HANDED, BOOK)
        )
        self._rows, self._who, self._meetings = rows, who, meetings

    def on(self, tried: Sequence[Tried]) -> Verdict:
        """A paragraph on each of a few rules, or on the user's own; and a survey of any more."""
        if not tried:
            return Verdict([self._baselines()], [])
        asked = tried if len(tried) <= MOST_VERDICTS else [e for e in tried if e.row.is_own]
        others = [each for each in tried if each not in asked]
        if not asked:
            articles = [each.row for each in tried if each.row.from_articles]
            featured = articles or [each.row for each in tried]
            return Verdict([self._baselines(), *self._survey(tried)], featured)
        survey = [
            *(self._likeness(each, others) for each in asked if others),
            *self._survey(others),
        ]
        return Verdict([*map(self._on_one, asked)], [each.row for each in asked], survey)

    def _baselines(self) -> str:
        rows = self._bare, self._heavy, self._book
        bare, heavy, book = (percentage(row.p_win) for row in rows)
        return (
            f"{capital(self._who)} wins {bare} with no shield, {heavy} with a two-handed weapon, "
            f"and {book} with the book's shield. {too_one_sided(self._rows)}"
        ).strip()

    def _on_one(self, tried: Tried) -> str:
        row, bare, book = tried.row, self._bare, self._book
        worth = (
            f"Under it {self._who} wins {percentage(row.p_win)}{on_average(self._meetings)}: "
            f"{points(row.p_win, book.p_win)} points over the book's shield, and "
            f"{points(row.p_win, bare.p_win)} over none."
        )
        changes = too_one_sided([row, bare, book]) or spread(row, bare, self._meetings, "none")
        asides = [f"Used {how}, it wins {percentage(e.p_win)}." for how, e in tried.ways.items()]
        asides += self._against_two_hands(row)
        if row.flat_ac is not None and not tried.is_only_ac:
            asides.append(f"Against weapons it plays like {row.flat_ac:+} AC.")
        findings = [worth, changes, cost_of(row.extra_rolls, row.tracks)]
        return brief(f"{row.title}.", row.text, findings, asides)

    def _against_two_hands(self, row: Row) -> Iterator[str]:
        levels, heavy = by_level(self._meetings), self._heavy
        behind = [str(level) for level, its in levels.items() if heavy.among(its) > row.among(its)]
        if behind and len(behind) < len(levels):
            at = f"level{'s' if len(behind) > 1 else ''} {listed(behind)}"
            yield f"A two-handed weapon beats it at {at}."
        elif heavy.beats(row):
            yield "A two-handed weapon beats it."

    def _likeness(self, own: Tried, others: Sequence[Tried]) -> str:
        def gap(other: Tried) -> float:
            pairs = zip(own.row.trials, other.row.trials, strict=True)
            return sum(a.weight * abs(a.p_win.value - b.p_win.value) for a, b in pairs)

        nearest = min(others, key=gap).row
        return f"{own.row.quoted} plays most like {nearest.quoted}, at {percentage(nearest.p_win)}."

    def _gain(self, tried: Tried) -> str:
        return f"{tried.short} ({points(tried.row.p_win, self._book.p_win)})"

    def _survey(self, tried: Sequence[Tried]) -> Iterator[str]:
        if not tried:
            return
        articles = [each for each in tried if each.row.from_articles]
        rest = sorted((e for e in tried if not e.row.from_articles), key=lambda e: e.row.p_win)
        lead = "In points over the book's shield"
        if articles:
            gains = "; ".join(map(self._gain, articles))
            yield f"{lead}, the rules from the “OSR extras” articles are worth: {gains}."
        if len(rest) > 1:
            these = f"The other {len(rest)}" if articles else f"{lead}, these"
            yield f"{these} run from {self._gain(rest[0])} to {self._gain(rest[-1])}."
        free = [e for e in (*articles, *rest) if not (e.row.extra_rolls or e.row.tracks)]
        if names := [each.short for each in free if each.row.beats(self._book)]:
            yield f"Above the book, with no extra roll and nothing to track: {_some_of(names)}."
        if weak := [each.short for each in tried if self._heavy.beats(each.row)]:
            yield f"A two-handed weapon beats the shield under: {_some_of(weak)}."
        if by_level(self._meetings) and len(tried) > 1:
            order = sorted(tried, key=lambda each: trend(each.row, self._bare, self._meetings))
            yield f"As levels rise, “{order[-1].short}” gains most, and “{order[0].short}” least."
        yield "More is not better. Choose how much a shield should matter, and at what cost."


def _some_of(names: Sequence[str]) -> str:
    more = len(names) - _MOST_NAMED
    return "; ".join(
        [*names[:_MOST_NAMED], *([f"and {plural(more, 'other')}"] if more > 0 else [])]
    )
