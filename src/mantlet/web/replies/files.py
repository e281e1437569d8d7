"""The replies that are files to save."""

from typing import Annotated, Literal, NamedTuple, NotRequired, TypedDict

from mantlet.readers.keys import RawKeys, doc
from mantlet.render.replies.fights import LogEntry
from mantlet.web.messages import Reply

_Stored = Annotated[RawKeys, doc("mantlet's own storage format. Pass it on unread.")]


class Download(NamedTuple):
    """Marks a `Reply` as a file. `content` is its type, if it is JSON."""

    media_type: str
    content: type | None = None


class ExportedAction(TypedDict):
    """An action, and the fight after it: whole for the first, and then as what changed."""

    entry: LogEntry
    state: NotRequired[_Stored]
    changes: NotRequired[_Stored]


class ExportedFight(TypedDict):
    """A whole fight, as `/api/import` takes it. The actions after `head` have been undone."""

    format: Literal["mantlet-fight"]
    version: int
    name: str
    head: int
    log: list[ExportedAction]
    pending: NotRequired[_Stored | None]


ExportFile = Annotated[Reply, Download("application/json", ExportedFight)]
MarkdownFile = Annotated[Reply, Download("text/markdown")]
ReportFile = Annotated[Reply, Download("application/octet-stream")]
BackupFile = Annotated[Reply, Download("application/zip")]
