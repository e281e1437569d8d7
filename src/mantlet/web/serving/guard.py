"""What keeps other sites and strangers out, and tells a seat's request from the GM's."""

import secrets
from pathlib import Path

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from mantlet.errors import ForbiddenError
from mantlet.table.seats.model import Seat
from mantlet.table.store.seating import seating_if_sound
from mantlet.web.hosting import LOOPBACK, Hosting, without_port
from mantlet.web.routing import is_api, json_refusal, plain_page, sentence

SEAT = "mantlet.seat"  # where the ASGI scope has the id of the caller's seat, or None for the GM
_GM_COOKIE, _SEAT_COOKIE = "mantlet-token", "mantlet-seat"
_COOKIE_SECONDS = 400 * 24 * 60 * 60  # the most that browsers allow
_NO_TOKEN = (
    "this page needs an invitation. Players: ask the GM for your link. "
    "GM: open the address that mantlet printed when it started."
)
_WRONG_TOKEN = "this link no longer works. Ask the GM for a new one."
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'; base-uri 'none'; "
        "form-action 'self'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class Guard:
    """Refuses a foreign Host (DNS rebinding), a foreign Origin, and a missing or wrong token."""

    def __init__(self, app: ASGIApp, folder: Path, hosting: Hosting) -> None:
        self.app, self.folder, self.hosting = app, folder, hosting
        self.hosts = {host.lower() for host in (*LOOPBACK, *hosting.addresses)}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return
        request, cookies = Request(scope), Response()

        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                for cookie in cookies.headers.getlist("set-cookie"):
                    headers.append("set-cookie", cookie)
            await send(message)

        try:
            self._check_origin(request)
            respond = self._admit(request, cookies)
        except ForbiddenError as error:
            respond = _refusal(request, error)
        await respond(scope, receive, with_headers)

    def _check_origin(self, request: Request) -> None:
        headers = request.headers
        host = headers.get("host", "").lower()
        if without_port(host) not in self.hosts:
            raise ForbiddenError("this server does not answer to that host name.")
        embedded = headers.get("sec-fetch-dest", "document") != "document"
        from_elsewhere = headers.get("sec-fetch-site") in ("cross-site", "same-site")
        if headers.get("origin", f"http://{host}").lower() != f"http://{host}" or (
            from_elsewhere and embedded
        ):
            raise ForbiddenError("requests from other sites are refused.")

    def _admit(self, request: Request, cookies: Response) -> ASGIApp:
        """What is to answer a caller who has a right to be here."""
        scheme, _, bearer = request.headers.get("authorization", "").partition(" ")
        linked = request.query_params.get("token") if request.method in ("GET", "HEAD") else None
        # A token that is sent on purpose outranks any cookie, so each tab can be another seat.
        sent = bearer.strip() if scheme.lower() == "bearer" else linked
        seat = self._by_cookie(request) if sent is None else self._by_token(sent)
        request.scope[SEAT] = seat.id if seat else None
        if seat:
            self.hosting.hear_from(seat.id)
        if linked and linked == sent:
            name = _SEAT_COOKIE if seat else _GM_COOKIE
            cookies.set_cookie(name, linked, _COOKIE_SECONDS, httponly=True, samesite="lax")
            if not seat:  # the GM's stays out of the address bar
                return RedirectResponse(request.url.remove_query_params("token"))
        return self.app

    def _by_cookie(self, request: Request) -> Seat | None:
        gm, cookies = self.hosting.token, request.cookies
        if gm is None or _is_same(cookies.get(_GM_COOKIE, ""), gm):
            return None
        if _SEAT_COOKIE not in cookies:
            raise ForbiddenError(_NO_TOKEN)
        return self._by_token(cookies[_SEAT_COOKIE])

    def _by_token(self, token: str) -> Seat | None:
        """The seat that has this token, or None if it is the GM's."""
        seating = seating_if_sound(self.folder)
        seats = [each for each in seating.seats if _is_same(token, each.token)]
        # Without `--lan` the GM needs no token, but their bookmark may still have it.
        if not (seats or _is_same(token, self.hosting.token or seating.gm_token)):
            raise ForbiddenError(_WRONG_TOKEN)
        return seats[0] if seats else None


def _is_same(given: str, token: str) -> bool:
    return bool(token) and secrets.compare_digest(given.encode(errors="replace"), token.encode())


def _refusal(request: Request, error: ForbiddenError) -> Response:
    """JSON for a program, and a plain page for a person, at whatever address."""
    is_a_person = "text/html" in request.headers.get("accept", "")
    if is_api(request.scope["path"]) and not is_a_person:
        reply = json_refusal(error, 403)
    else:
        reply = plain_page(sentence(error), 403)
    return Response(reply.content, reply.status, media_type=reply.media_type)
