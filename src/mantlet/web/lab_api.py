"""The lab's routes, which start jobs."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Final

from msgspec import Meta
from msgspec.structs import asdict

from mantlet.engine.remarks import Remark
from mantlet.errors import InputError, MissingError
from mantlet.lab.match import MAX_DAY
from mantlet.lab.questions import MOST_FOUND
from mantlet.readers.checking import check
from mantlet.readers.keys import Keys, Level, Name, doc
from mantlet.render.document import Report
from mantlet.scenario import Scenario
from mantlet.web import lab_jobs
from mantlet.web.forms.question import Asked
from mantlet.web.job_status import JobStarted, JobStatus
from mantlet.web.jobs import Job
from mantlet.web.messages import Call, Query, download
from mantlet.web.operations import Handler, Operation
from mantlet.web.replies.files import ReportFile
from mantlet.web.routing import Body, api
from mantlet.web.scenario_bodies import PairBody, ScenarioBody

MOST_FIGHTERS = 500
_SUFFIXES: Final = ("html", "md", "csv")
Day = Annotated[int, Meta(ge=1, le=MAX_DAY), doc("Fights in a row, on one shield.")]
Fights = Annotated[int, Meta(ge=1, le=1_000_000)]


class _ComparingBody(ScenarioBody):
    fighter: Name | None = None
    fights: Annotated[int, Meta(ge=100, le=200_000)] | None = None
    seed: int = 1
    levels: Annotated[list[Level], Meta(max_length=40)] | None = None
    weights: dict[str, float] = {}
    party: bool = False
    day: Day = 1


class LabBody(_ComparingBody, rename={"tries": "try"}):
    """The arguments of `compare`."""

    tries: Annotated[list[Name], Meta(max_length=40)] = []
    two_handed: Name | None = None


class FindBody(_ComparingBody, kw_only=True):
    """The arguments of `find`."""

    gain: float
    within: float = 1
    extra_roll: bool = True
    tracking: bool = True
    count: Annotated[int, Meta(ge=1, le=MOST_FOUND)] = 4


class DuelBody(PairBody):
    """The arguments of `duel`."""

    simulate: Fights | None = None
    full: bool = False
    keep: list[Name] = []
    seed: int | None = None
    day: Day = 1


class BattleBody(ScenarioBody):
    """The arguments of `battle`."""

    battles: Fights | None = None
    morale: bool = True
    approach: int = 0
    rounds: int | None = None
    full: bool = False
    keep: list[Name] = []
    seed: int | None = None


class AskBody(Keys):
    """The query of the Lab view's address."""

    query: str | None = None


def _within_limits(scenario: Scenario) -> Scenario:
    scenario.between()  # refuses a scenario with one side
    if sum(scenario.counts) > MOST_FIGHTERS:
        too_many = f"the page plays up to {MOST_FIGHTERS} fighters."
        raise InputError(Remark(too_many, "The command takes more."))
    return scenario


def _start(call: Call, keys: ScenarioBody, task: Callable[..., Report]) -> JobStarted:
    scenario = keys.source().build()
    if isinstance(keys, PairBody):
        scenario = scenario.between(keys.attacker, keys.defender)
    options = {k: v for k, v in asdict(keys).items() if k not in PairBody.__struct_fields__}
    work = partial(lab_jobs.run, partial(task, _within_limits(scenario), options))
    return {"id": call.jobs.start(work)}


def _start_comparison(call: Call, keys: LabBody) -> JobStarted:
    """Start to compare shields and rules, as `mantlet compare` does."""
    return _start(call, keys, lab_jobs.compare)


def _start_search(call: Call, keys: FindBody) -> JobStarted:
    """Start to design an old-school shield rule, as `mantlet find` does."""
    return _start(call, keys, lab_jobs.find)


def _start_duel(call: Call, keys: DuelBody) -> JobStarted:
    """Start to solve or simulate a duel, as `mantlet duel` does."""
    return _start(call, keys, lab_jobs.duel)


def _start_battle(call: Call, keys: BattleBody) -> JobStarted:
    """Start to simulate a battle, as `mantlet battle` does."""
    return _start(call, keys, lab_jobs.battle)


def _ask(call: Call, body: Body) -> JobStarted:
    """Start to answer the Lab view's question. With none, get ready for one."""
    if (query := check(body, AskBody).query) is None:
        call.jobs.warm_up(lab_jobs.warm_up)
        return {"id": ""}
    question = Asked(Query(query)).question()
    _within_limits(question.cast.scenario())
    return {"id": call.jobs.answer(lab_jobs.key_of(question), lab_jobs.answering(question))}


def _job(call: Call) -> Job:
    return call.jobs.get(call.params["id"])


def _status(call: Call) -> JobStatus:
    """Show a job's progress, or its result. The job may be of any kind."""
    return _job(call).status


def _cancel(call: Call) -> JobStatus:
    """Cancel a job of any kind. One that has ended stays as it is."""
    _job(call).cancel()
    return _status(call)


def _download_report(call: Call) -> ReportFile:
    """Download a finished job's report."""
    suffix = next((each for each in _SUFFIXES if each == call.params["suffix"]), None)
    if suffix and (status := _job(call).status)["state"] == "done":
        content = status["texts"][suffix].encode()
        return download(content, f"comparison.{suffix}", "application/octet-stream")
    raise MissingError("a finished job has report.html, report.md and report.csv.")


_STARTERS: dict[str, Handler] = {
    "lab": _start_comparison,
    "find": _start_search,
    "duel": _start_duel,
    "battle": _start_battle,
}
ROUTES = [
    api("POST", "/lab/ask", _ask),
    *(Operation("POST", f"/{kind}", start, refuses=(409,)) for kind, start in _STARTERS.items()),
    *(
        Operation(method, f"/{kind}/{{id}}", handler, name=f"{verb}_{kind}_job")
        for method, verb, handler in (("GET", "get", _status), ("DELETE", "cancel", _cancel))
        for kind in _STARTERS
    ),
    Operation("GET", "/lab/{id}/report.{suffix}", _download_report),
]
