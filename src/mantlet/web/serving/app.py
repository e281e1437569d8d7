"""The web core as an ASGI application, behind its guard."""

import asyncio
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from pathlib import Path

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from mantlet.table.store.files import home
from mantlet.web import messages
from mantlet.web.core import Core
from mantlet.web.hosting import Hosting
from mantlet.web.serving.guard import SEAT, Guard
from mantlet.web.serving.news import News
from mantlet.web.serving.processes import Processes


async def _body(request: Request, most_bytes: int) -> bytes:
    """The body, or enough of it for the core to see that it is too long."""
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > most_bytes:
            break
    return bytes(body)


def create_app(
    folder: Path | None = None, *, token: str | None = None, hosts: tuple[str, ...] = ()
) -> Starlette:
    """The page and its API, for the fights in `folder`.

    It answers to loopback names and to `hosts`. With a `token`, every request must carry it,
    or else a seat's.
    """
    folder, processes, hosting = folder or home(), Processes(), Hosting(hosts, token)
    core, news = Core(folder, processes, hosting), News(folder)
    seats_thread = ThreadPoolExecutor(1)  # the GM then competes with one seat at most

    async def to_a_seat(request: messages.Request) -> messages.Reply:
        return await asyncio.wrap_future(seats_thread.submit(core.answer, request))

    async def answer(request: messages.Request) -> messages.Reply:
        if request.seat is None:
            return await run_in_threadpool(core.answer, request)
        if not messages.Query(request.query).get("since"):
            return await to_a_seat(request)
        async for _ in news.changes():
            if not (reply := await to_a_seat(request)).is_old:
                break
        return reply

    async def endpoint(request: Request) -> Response:
        method, path = request.method, request.scope["path"]
        body = await _body(request, core.most_bytes(method, path))
        query, seat = request.scope["query_string"].decode(errors="replace"), request.scope[SEAT]
        kind, host = request.headers.get("content-type", ""), request.headers["host"].lower()
        reply = await answer(messages.Request(method, path, query, body, kind, host, seat))
        if method not in ("GET", "HEAD"):
            news.note_change()
        return Response(reply.content, reply.status, reply.headers, reply.media_type)

    async def everything(scope: Scope, receive: Receive, send: Send) -> None:
        is_http = scope["type"] == "http"
        respond = await endpoint(Request(scope, receive)) if is_http else app.router.not_found
        await respond(scope, receive, send)

    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        yield
        core.jobs.cancel_all()
        processes.close()

    app = Starlette(middleware=[Middleware(Guard, folder, hosting)], lifespan=lifespan)
    app.state.news = news
    # A starlette route would refuse some methods and paths itself, in plain text.
    app.router.default = everything
    return app
