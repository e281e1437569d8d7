"""The lab's answer to a question."""

from collections.abc import Callable
from concurrent.futures import Executor

from msgspec.structs import replace

from mantlet.lab.casts import Cast, Side
from mantlet.lab.compare.rows import Row
from mantlet.lab.compare.run import compare
from mantlet.lab.compare.trials import FIGHTS
from mantlet.lab.fights import settle, usual_count
from mantlet.lab.find import find
from mantlet.lab.match import match_of
from mantlet.lab.questions import Question
from mantlet.lab.results import Result
from mantlet.lab.workers import Progress
from mantlet.narration.rounds import day_in_words
from mantlet.narration.words import plural
from mantlet.render.asked import QUESTIONS, question_line
from mantlet.render.document import Report
from mantlet.render.reports.comparison import comparison_report
from mantlet.render.reports.fights import fight_report
from mantlet.render.reports.search import search_report
from mantlet.scenario import Scenario

SEED = 1  # so that a question always has the same answer


def answer(
    question: Question,
    executor: Executor | None = None,
    progress: Progress | None = None,
    ready: Callable[[Row], None] | None = None,
) -> Report:
    """The question in a line, and its answer, with what was left out under the verdict."""
    scenario, cast = question.cast.scenario(), question.cast
    line = question_line(question, scenario)
    ours, theirs = cast.fighters("us", scenario), cast.fighters("them", scenario)
    tested = next((each for each in ours if each.has_shield), ours[0]).name
    caveats, us, day = list(cast.unread), int(cast.leads == "them"), question.day
    if question.ask == "duel":
        pair = {ours[0].name, theirs[0].name}
        scenario = scenario.between(*(f.name for f in scenario.fighters if f.name in pair))
        match = match_of(scenario).for_a_day(day, us)
        result = settle(match, None, SEED, executor=executor, progress=progress)
        report = _fight_report(scenario, result, us, (theirs[0].name, ours[0].name))
        if others := scenario.bystanders:
            caveats.append(
                f"This is one against one, and leaves out {plural(others, 'other fighter')}."
            )
    elif question.ask == "party":
        match = replace(match_of(scenario), morale=True).for_a_day(day, us)
        fights = usual_count(match, FIGHTS)  # as a comparison, so that the two agree
        result = settle(match, fights, SEED, executor=executor, progress=progress)
        names = _called(cast, "them", "the foes"), _called(cast, "us", "the party")
        report = _fight_report(scenario, result, us, names)
    elif question.ask == "find":
        search = find(
            scenario, question.gain, extra_roll=question.extra_roll, tracking=question.tracking,
            fighter=tested, party=True, seed=SEED, progress=progress, day=day,
        )  # fmt: skip
        report = search_report(scenario, search)
    else:
        comparison = compare(
            scenario, fighter=tested, tries=question.tries, party=True,
            seed=SEED, executor=executor, progress=progress, ready=ready, day=day,
        )  # fmt: skip
        report = comparison_report(scenario, comparison)
    report = replace(report, data={"question": line, **report.data})
    return report.warned(caveats).opened(QUESTIONS[question.ask], line)


def _called(cast: Cast, side: Side, together: str) -> str:
    return cast.side(side)[0].name if cast.size(side) == 1 else together


def _fight_report(scenario: Scenario, result: Result, us: int, names: tuple[str, str]) -> Report:
    """The fight, with the foes and our side called by these `names` in its words."""
    ours = result.sides[us]
    day = [day_in_words(result.day, names[1], ours.size > 1)] if result.day > 1 else []
    result = replace(result, notes=(*day, *result.notes))
    return fight_report(scenario, result, us, names=names if us else names[::-1])
