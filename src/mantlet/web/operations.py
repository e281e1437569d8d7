"""A route of the published API. Its handler's signature is both checked and described."""

from collections.abc import Callable
from functools import partial
from inspect import get_annotations
from typing import Any, Concatenate

from msgspec import Struct
from msgspec.structs import replace

from mantlet.readers.checking import check, check_parts
from mantlet.web.messages import Call, Reply, json_reply
from mantlet.web.routing import MAX_BODY_BYTES, Body, Route, api

Handler = Callable[Concatenate[Call, ...], object]


class Operation(Route):
    """A JSON route that the OpenAPI description lists.

    After the `Call`, the handler takes up to two structs, each with some of the body's keys. Its
    docstring is the summary, and its name the operation's id unless `name` gives one. It returns
    a type of `render.replies` or `web.replies`.
    A seat is answered by the handler `for_seats`, which takes the same structs, or else is refused.
    `refuses` adds to the error statuses that follow from having a body or a name in the path.
    """

    def __init__(
        self,
        method: str,
        path: str,
        handler: Handler,
        *,
        name: str = "",
        refuses: tuple[int, ...] = (),
        most_bytes: int = MAX_BODY_BYTES,
        for_seats: Handler | None = None,
    ) -> None:
        def route(to: Handler) -> Route:
            return api(method, path, partial(self._checked, to), most_bytes)

        plain, to_a_seat = route(handler), route(for_seats).answer if for_seats else None
        super().__init__(method, plain.path, plain.answer, most_bytes, to_a_seat)
        self.handler, self.seat_handler, self.refuses = handler, for_seats, refuses
        self.name = name or handler.__name__.lstrip("_")
        taken = [kind for key, kind in get_annotations(handler).items() if key != "return"]
        self.parts: list[type[Struct]] = taken[1:]

    def _checked(self, handler: Handler, call: Call, body: Body) -> Any:
        if len(self.parts) > 1:
            return handler(call, *check_parts(body, *self.parts))
        return handler(call, *(check(body, part) for part in self.parts))


class Watched(Operation):
    """One whose reply has a `stamp`. Given that back as `since`, it waits for something newer."""

    def _checked(self, handler: Handler, call: Call, body: Body) -> Reply:
        result = super()._checked(handler, call, body)
        return replace(json_reply(result), is_old=result["stamp"] == call.query.get("since"))
