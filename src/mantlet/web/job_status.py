"""The lab's jobs, in each of their states."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, NotRequired, TypedDict

from mantlet.readers.keys import doc
from mantlet.render.replies import holds


class JobStarted(TypedDict):
    """A job to ask after, at `/api/lab/{id}`."""

    id: str


class RowSoFar(TypedDict):
    """An option that a comparison has finished. `wins` is `p_win` as a percentage."""

    title: str
    p_win: float
    wins: str


class JobProgress(TypedDict):
    """How far a job has come."""

    done: int
    total: Annotated[int, doc("How much work there is. It is 0 until that is known.")]
    rows: NotRequired[list[RowSoFar]]
    verdict: NotRequired[Annotated[str, doc("For mantlet's own page: HTML to show meanwhile.")]]


class JobRunning(JobProgress):
    """A job that has yet to end."""

    state: Literal["running"]


class ReportTexts(TypedDict):
    """A report in each format. `verdict` is the part that is worth posting, in Markdown."""

    html: str
    md: str
    csv: str
    verdict: str


class Finished(TypedDict):
    """What a job tells when it is done."""

    state: Literal["done"]
    result: Annotated[Mapping[str, Any], holds("JobResult")]
    texts: ReportTexts
    html: Annotated[str, doc("The report as mantlet's own page shows it.")]


class JobDone(JobProgress, Finished):
    """A finished job."""


class Failed(TypedDict):
    """What a job, or its runner, tells when it fails."""

    state: Literal["failed"]
    error: str
    problem: NotRequired[str]
    fact: NotRequired[str]
    key: NotRequired[str]


class JobFailed(JobProgress, Failed):
    """A job that was refused, or that ran out of time.

    `problem` is `error` without its key, and `fact` is that without any advice.
    """


class JobCancelled(JobProgress):
    """A job that was stopped."""

    state: Literal["cancelled"]


JobStatus = JobRunning | JobDone | JobFailed | JobCancelled
