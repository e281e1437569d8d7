"""A request and its reply, as the web core sees them. Neither knows how it travels."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from urllib.parse import parse_qsl, quote, urlencode

from msgspec import Struct

from mantlet.render.formats import to_json
from mantlet.web.hosting import Hosting
from mantlet.web.jobs import Jobs


class Query(Mapping[str, str]):
    """An address's query. A key that is repeated gives its last value, or all from `getlist`."""

    def __init__(self, text: str = "") -> None:
        self._pairs = parse_qsl(text, keep_blank_values=True)
        self._last = dict(self._pairs)

    def __getitem__(self, key: str) -> str:
        return self._last[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._last)

    def __len__(self) -> int:
        return len(self._last)

    def getlist(self, key: str) -> list[str]:
        """Every value of this key."""
        return [value for name, value in self._pairs if name == key]

    def changed(self, **fields: str | Sequence[str] | None) -> str:
        """The query as text, with these keys given other values, or by None left out."""
        kept = [(name, value) for name, value in self._pairs if name not in fields]
        given = [(name, value) for name, value in fields.items() if value is not None]
        return urlencode([*kept, *given], doseq=True)


class Request(Struct, frozen=True):
    """`path` is decoded, and starts at the page's own root with a slash.

    It is the GM's, unless the host has found it to be from the `seat` of this id.
    """

    method: str
    path: str
    query: str = ""
    body: bytes = b""
    content_type: str = "application/json"
    host: str = ""
    seat: int | None = None


class Call(Struct, frozen=True):
    """A request that has found its route, with what the route may use."""

    path: str
    params: dict[str, str]
    query: Query
    folder: Path
    jobs: Jobs
    hosting: Hosting | None = None
    host: str = ""
    seat: int | None = None

    @property
    def root(self) -> str:
        """The way back to the page's root, so that addresses work under any prefix."""
        return "../" * (self.path.count("/") - 1) or "./"


class Reply(Struct, frozen=True):
    """What to send back. A host that can wait holds one that `is_old`, and asks again later."""

    content: bytes
    media_type: str
    status: int = 200
    headers: dict[str, str] = {}
    is_old: bool = False


def json_reply(data: object, status: int = 200) -> Reply:
    """Some data as JSON."""
    return Reply(to_json(data), "application/json", status)


def download(content: bytes, name: str, media_type: str) -> Reply:
    """A file for the browser to save."""
    disposition = f"attachment; filename*=UTF-8''{quote(name, safe='')}"
    return Reply(content, media_type, headers={"Content-Disposition": disposition})


def redirect(address: str) -> Reply:
    """Send the browser elsewhere."""
    return Reply(b"", "text/plain", 307, {"Location": address})
