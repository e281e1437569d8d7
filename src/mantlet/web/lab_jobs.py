"""The lab's work as jobs: what each tells while it runs, and when it is done.

The lab and NumPy are imported only as a job starts, so that the page loads without them.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from mantlet.errors import MantletError
from mantlet.lab.compare.rows import Row
from mantlet.lab.questions import Question
from mantlet.render.document import Report, percent
from mantlet.render.formats import to_csv
from mantlet.render.html import to_html
from mantlet.scenario import Scenario
from mantlet.web.forms.rule import builder_query
from mantlet.web.job_status import JobRunning, ReportTexts, RowSoFar
from mantlet.web.jobs import Tell
from mantlet.web.routing import sentence, templates

if TYPE_CHECKING:
    from mantlet.lab.workers import Progress

Ready = Callable[[Row], None]
Options = dict[str, Any]


def run(task: Callable[[Progress, Ready], Report], tell: Tell) -> None:
    """Do a task as a job's `Work`."""
    from mantlet.render.markdown import blocks_to_markdown, to_markdown

    so_far: JobRunning = {"state": "running", "done": 0, "total": 0}

    def progress(done: int, total: int) -> None:
        so_far["done"], so_far["total"] = done, total
        tell(so_far.copy())

    def ready(row: Row) -> None:
        latest = RowSoFar(title=row.title, p_win=row.p_win, wins=str(percent(row.p_win)))
        so_far["rows"] = [*so_far.get("rows", ()), latest]
        tell(so_far.copy())

    try:
        report = task(progress, ready)
    except MantletError as error:
        tell({"state": "failed", "error": sentence(error), "problem": sentence(error, True)})
        return
    found = [(title, builder_query(rule)) for title, rule in report.designs]
    texts: ReportTexts = {
        "html": to_html(report),
        "md": to_markdown(report),
        "csv": to_csv(report),
        "verdict": blocks_to_markdown(report.summary),
    }
    fragment = templates().get_template("lab_result.html").render(report=report, found=found)
    tell({"state": "done", "result": report.data, "html": fragment, "texts": texts})


def ask(question: Question, progress: Progress, ready: Ready) -> Report:
    """The Lab view's task."""
    from mantlet.render.answers import answer

    return answer(question, None, progress, ready)


def compare(scenario: Scenario, options: Options, progress: Progress, ready: Ready) -> Report:
    """What `mantlet compare` does."""
    from mantlet.lab.compare.run import compare
    from mantlet.render.reports.comparison import comparison_report

    return comparison_report(scenario, compare(scenario, progress=progress, ready=ready, **options))


def find(scenario: Scenario, options: Options, progress: Progress, _: Ready) -> Report:
    """What `mantlet find` does."""
    from mantlet.lab.find import find
    from mantlet.render.reports.search import search_report

    return search_report(scenario, find(scenario, progress=progress, **options))


def duel(scenario: Scenario, options: Options, progress: Progress, _: Ready) -> Report:
    """What `mantlet duel` does."""
    from mantlet.lab.fights import duel
    from mantlet.render.reports.fights import fight_report

    return fight_report(scenario, duel(scenario, progress=progress, **options), melee_answer=True)


def battle(scenario: Scenario, options: Options, progress: Progress, _: Ready) -> Report:
    """What `mantlet battle` does."""
    from mantlet.lab.fights import battle
    from mantlet.render.reports.fights import fight_report

    return fight_report(scenario, battle(scenario, progress=progress, **options))
