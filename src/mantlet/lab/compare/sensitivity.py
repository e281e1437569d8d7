"""Sensitivity of a verdict: fights too one-sided to tell, and where another option leads."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from mantlet.lab.compare.rows import Meeting, Row, by_level
from mantlet.narration.words import listed, ordinal

_FOREGONE = 0.03  # a chance this near to 0 or 1 under every option tells nothing
_CLEARLY = 0.005


def one_sided(rows: Sequence[Row], meetings: Sequence[Meeting]) -> Iterator[str]:
    """A sentence about any fights that every option wins, or every option loses."""
    chances = [[row.trials[index].p_win.value for row in rows] for index in range(len(meetings))]
    pairs = list(zip(meetings, chances, strict=True))
    lost = [meeting.foe for meeting, each in pairs if max(each) < _FOREGONE]
    won = [meeting.foe for meeting, each in pairs if min(each) > 1 - _FOREGONE]
    ends = [
        f"nearly always {end} against {listed(foes)}"
        for end, foes in (("won", won), ("lost", lost))
        if foes
    ]
    if len(lost) + len(won) == len(meetings):
        yield f"This is too one-sided to tell: it is {listed(ends)}. Try a closer match."
    elif ends:
        yield f"Some fights are too one-sided to tell: whatever is tried, it is {listed(ends)}."


def lead_changes(best: Row, rivals: Sequence[Row], meetings: Sequence[Meeting]) -> Iterator[str]:
    """Sentences on where another row leads: at some levels, or without one level or foe."""
    every, levels = range(len(meetings)), by_level(meetings)

    def ahead(among: Sequence[int]) -> list[Row]:
        bar = best.among(among) + _CLEARLY + best.margin
        return sorted((r for r in rivals if r.among(among) > bar), key=lambda r: -r.among(among))

    tops = {level: (*ahead(its), best)[0] for level, its in levels.items()}
    if len(set(tops.values())) > 1:
        runs = groupby(tops, tops.__getitem__)
        spans = "; ".join(f"{row.quoted} at {_span([*run])}" for row, run in runs)
        yield f"The lead changes with level: {spans}."
    elif levels:
        yield f"{best.quoted} leads at every level."
    without = {f"level {level}": its for level, its in levels.items()}
    without |= {m.foe: [i for i in every if meetings[i].foe == m.foe] for m in meetings}
    upsets = {
        name: passed
        for name, gone in without.items()
        if len(gone) < len(meetings) and (passed := ahead([i for i in every if i not in gone]))
    }
    if upsets:
        name = max(upsets, key=lambda each: len(upsets[each]))
        yield (
            f"First place turns on {name}. Leave that out, and {upsets[name][0].quoted} leads, "
            f"with {best.quoted} {ordinal(len(upsets[name]) + 1)}."
        )


def _span(levels: list[int]) -> str:
    return f"level {levels[0]}" if len(levels) == 1 else f"levels {levels[0]} to {levels[-1]}"
