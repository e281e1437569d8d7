"""Rules that were designed to order."""

from mantlet.lab.compare.rows import by_level
from mantlet.lab.compare.wording import cost_of
from mantlet.lab.find import Found, Search
from mantlet.narration.words import percentage, points
from mantlet.render.document import Bullets, Element, Heading, Report, Text, notes
from mantlet.render.replies.lab import search_reply
from mantlet.render.reports import comparison
from mantlet.scenario import Scenario


def search_report(scenario: Scenario, search: Search) -> Report:
    """The rules that were found, the simplest first, with their figures."""
    found, meetings = [each.row for each in search.found], search.meetings
    rows = [*search.baselines, *found]
    verdict: list[Element] = [
        Heading("Verdict"),
        Text(_lead(search)),
        Bullets([_line(search, f) for f in search.found]),
    ]
    basis = comparison.basis_of(scenario, rows, meetings, search.fights, search.seed)
    blocks: list[Element] = [
        *verdict,
        Heading(f"{search.fighter}'s chance to win"),
        *comparison.win_tables(rows, rows, meetings),
        *comparison.win_charts(rows, [rows[0], *found], meetings),
        *notes("", [warning for row in found for warning in row.warnings], "warning"),
        *comparison.costs(found),
        *comparison.assumptions(scenario, search.cast, [basis, *search.notes]),
    ]
    summary = [*verdict, *comparison.posted(rows, rows, meetings, search.cast, basis)]
    title, sheet = (
        f"A shield worth {100 * search.wanted:g} points",
        comparison.sheet_of(rows, meetings),
    )
    designs = [(each.row.title, each.rule) for each in search.found]
    report = Report(title, blocks, search_reply(search), sheet, summary=summary, designs=designs)
    return report.warned(search.caveats)


def _lead(search: Search) -> str:
    start = f"{search.fighter} wins {percentage(search.baselines[0].p_win)} with no shield."
    wanted = f"{100 * search.wanted:g} points to that, give or take {100 * search.within:g}"
    if not search.found[0].on_target:
        return f"{start} Of {search.tried} rules tried, none adds {wanted}. These come nearest."
    return f"{start} These add {wanted}, the simplest first."


def _line(search: Search, found: Found) -> str:
    row, bare = found.row, search.baselines[0]
    gains = [100 * (row.among(its) - bare.among(its)) for its in by_level(search.meetings).values()]
    spread = f", from {min(gains):+.0f} to {max(gains):+.0f} by level" if gains else ""
    missed = "" if found.on_target or not search.found[0].on_target else ", a near miss"
    gain, cost = points(row.p_win, bare.p_win), cost_of(row.extra_rolls, row.tracks)
    return f"{row.title}: {gain} points{spread}{missed}. {row.text} {cost}"
