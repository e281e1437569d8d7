"""The lab's work as jobs: what each tells while it runs, and when it is done.

The lab and NumPy are imported only as a job starts, so that the page loads without them.
"""

from __future__ import annotations

import hashlib
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec import json

import mantlet
from mantlet.errors import MantletError
from mantlet.lab.casts import Cast
from mantlet.lab.compare.rows import Row
from mantlet.lab.questions import USUAL_SYSTEM, Question, posed
from mantlet.render.document import Report, percent
from mantlet.render.formats import to_csv
from mantlet.render.html import to_html
from mantlet.scenario import Scenario
from mantlet.web.forms.rule import builder_query
from mantlet.web.job_status import Failed, JobRunning, ReportTexts, RowSoFar
from mantlet.web.jobs import Tell, Work
from mantlet.web.routing import problem_of, templates

if TYPE_CHECKING:
    from mantlet.lab.workers import Progress

Ready = Callable[[Row], None]
Options = dict[str, Any]
Task = Callable[["Progress", Ready], Report]


@cache
def _fingerprint() -> bytes:
    """A digest of mantlet itself, so that no answer outlives the code that gave it."""
    digest, root = hashlib.sha256(), Path(mantlet.__file__).parent
    for file in sorted(root.rglob("*.*")):
        if "__pycache__" not in file.parts and file.is_file():
            digest.update(file.read_bytes())
    return digest.digest()


def key_of(question: Question) -> str:
    """What a question's job, and its answer in a browser's storage, are found by."""
    return hashlib.sha256(_fingerprint() + json.encode(question)).hexdigest()[:16]


def answering(question: Question) -> Work:
    """The Lab view's work. In a survey, the verdict on the user's own rules is told first."""
    first = None
    if question.is_survey and question.cast.setting.get("house_rules"):
        first = partial(_ask, posed(question.ask, question.cast, day=question.day))
    has_survey = bool(question.tries) and not question.is_survey
    return partial(run, partial(_ask, question), first=first, has_survey=has_survey)


def warm_up(tell: Tell) -> None:
    """Work that tells nothing. It loads the lab, and plays the typical fighter's baselines."""
    import numpy.random  # noqa: F401

    answering(posed("rule", Cast.empty(USUAL_SYSTEM), tries=["ac-bonus"]))(lambda news: None)


def run(task: Task, tell: Tell, first: Task | None = None, has_survey: bool = False) -> None:
    """Do a task as a job's `Work`. The verdict of any that comes `first` is told meanwhile."""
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
        if first:
            summary = first(lambda done, total: None, lambda row: None).summary
            so_far["verdict"] = templates().get_template("lab_verdict.html").render(summary=summary)
            tell(so_far.copy())
        report = task(progress, ready)
    except MantletError as error:
        told = problem_of(error)
        tell(
            Failed(
                state="failed", error=told["message"], problem=told["problem"], fact=told["fact"],
                key=error.key,
            )
        )  # fmt: skip
        return
    found = [(title, builder_query(rule)) for title, rule in report.designs]
    texts: ReportTexts = {
        "html": to_html(report),
        "md": to_markdown(report),
        "csv": to_csv(report),
        "verdict": blocks_to_markdown(report.summary),
    }
    template = templates().get_template("lab_result.html")
    fragment = template.render(report=report, found=found, has_survey=has_survey)
    tell({"state": "done", "result": report.data, "html": fragment, "texts": texts})


def _ask(question: Question, progress: Progress, ready: Ready) -> Report:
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
