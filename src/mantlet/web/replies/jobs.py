"""The lab's jobs, in each of their states."""

from typing import Annotated, Literal, NotRequired, TypedDict

from mantlet.readers.keys import RawKeys, doc
from mantlet.render.replies import holds


class JobStarted(TypedDict):
    """A job to ask after, at `/api/lab/{id}`."""

    id: str


class RowSoFar(TypedDict):
    """An option that a comparison has finished. `wins` is `p_win` as a percentage."""

    title: str
    p_win: float
    wins: str


class _Progress(TypedDict):
    done: int
    total: Annotated[int, doc("How much work there is. It is 0 until that is known.")]
    rows: NotRequired[list[RowSoFar]]


class JobRunning(_Progress):
    """A job that has yet to end."""

    state: Literal["running"]


class ReportTexts(TypedDict):
    """A report in each format. `verdict` is the part that is worth posting, in Markdown."""

    html: str
    md: str
    csv: str
    verdict: str


class JobDone(_Progress):
    """A finished job."""

    state: Literal["done"]
    result: Annotated[RawKeys, holds("JobResult")]
    texts: ReportTexts
    html: Annotated[str, doc("The report as mantlet's own page shows it.")]


class JobFailed(_Progress):
    """A job that was refused, or that ran out of time. `problem` is `error` without its key."""

    state: Literal["failed"]
    error: str
    problem: NotRequired[str]


class JobCancelled(_Progress):
    """A job that was stopped."""

    state: Literal["cancelled"]


JobStatus = JobRunning | JobDone | JobFailed | JobCancelled
