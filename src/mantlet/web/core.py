"""The page and its API as one function from a request to a reply.

Nothing here or below starts a thread or a process, or opens a socket. `web.serving` and
`web.in_browser` are the two hosts that do.
"""

import logging
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from mantlet.errors import ForbiddenError, MantletError
from mantlet.readers.scenarios import load
from mantlet.render.html import TEMPLATES
from mantlet.table.store.saved import SavedFight
from mantlet.web import api, fights_api, lab_api, seats_api
from mantlet.web.hosting import Hosting
from mantlet.web.jobs import Jobs, Runner, run_at_once
from mantlet.web.messages import Call, Query, Reply, Request
from mantlet.web.pages import builder, fights, invite, lab, rules, seat, shield, table
from mantlet.web.routing import HttpError, Route, page, refusal

_EXAMPLE = "bridge-skirmish"
# No dot leads this name, since the site stores no hidden file.
_WELCOMED = "example-was-offered"
_FAULT = "this failed unexpectedly. The details are in the terminal, or the browser's console."
# The system's own table is not trusted: Windows can call a script plain text.
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
STATIC_FILES = [TEMPLATES / "report.css", *sorted(Path(__file__).with_name("static").iterdir())]


def _static(file: Path) -> Route:
    def content(_: Call) -> Reply:
        return Reply(file.read_bytes(), _MEDIA_TYPES[file.suffix])

    return page(f"/static/{file.name}", content, for_seats=content)


ROUTES = [
    *fights.ROUTES,
    *table.ROUTES,
    *invite.ROUTES,
    *seat.ROUTES,
    *shield.ROUTES,
    *rules.ROUTES,
    *lab.ROUTES,
    *builder.ROUTES,
    *api.ROUTES,
    *fights_api.ROUTES,
    *seats_api.ROUTES,
    *lab_api.ROUTES,
    *(_static(file) for file in STATIC_FILES if file.suffix in _MEDIA_TYPES),
]


class Core:
    """The page, for the fights in `folder`. Long jobs go to the `runner`.

    Without a server's `hosting`, there are no seats.
    """

    def __init__(
        self, folder: Path, runner: Runner = run_at_once, hosting: Hosting | None = None
    ) -> None:
        self.folder, self.jobs, self.hosting = folder, Jobs(runner), hosting

    def welcome(self) -> None:
        """With no fight saved yet, make an example ready. One that is deleted is not made again."""
        names, mark = SavedFight.names(self.folder), self.folder / _WELCOMED
        # Another server may have just made it, or the folder may be read-only.
        with suppress(MantletError, OSError):
            if not mark.exists():
                if not names:
                    SavedFight("Example", self.folder).start(load(_EXAMPLE))
                mark.touch()

    def most_bytes(self, method: str, path: str) -> int:
        """How much of a request's body is worth reading."""
        return max(
            (route.most_bytes for route, _ in _at(path) if route.method == method), default=0
        )

    def answer(self, request: Request) -> Reply:
        """The reply to a request. Bad input is a reply too, and so is a fault of our own."""
        path, found = request.path, _at(request.path)
        method = "GET" if request.method == "HEAD" else request.method
        route, params = next((each for each in found if each[0].method == method), (None, {}))
        query, caller = Query(request.query), request.seat
        call = Call(path, params, query, self.folder, self.jobs, self.hosting, request.host, caller)
        try:
            if caller:
                answer = route.for_seats if route else None
                return (answer or _not_for_seats)(call, request)
            if route:
                return route.answer(call, request)
            return _unrouted(call, [each.method for each, _ in found])
        except MantletError as error:
            return refusal(call, error)
        except Exception:
            logging.getLogger(__name__).exception("%s %r failed", request.method, path)
            return refusal(call, HttpError(_FAULT, 500))


def _not_for_seats(call: Call, request: Request) -> Reply:
    raise ForbiddenError("that is for the GM alone.")


def _unrouted(call: Call, methods: list[str]) -> Reply:
    if not methods:
        return refusal(call, HttpError("there is nothing at this address.", 404))
    reply = refusal(call, HttpError(f"this address takes {' or '.join(methods)}.", 405))
    allowed = [*methods, "HEAD"] if "GET" in methods else methods
    return replace(reply, headers={"Allow": ", ".join(sorted(allowed))})


def _at(path: str) -> list[tuple[Route, dict[str, str]]]:
    path = path.rstrip("/") or "/"
    return [(route, params) for route in ROUTES if (params := route.params(path)) is not None]
