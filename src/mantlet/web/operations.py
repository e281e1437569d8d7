"""A route of the published API. Its handler's signature is both checked and described."""

from collections.abc import Callable
from inspect import get_annotations
from typing import Concatenate

from msgspec import Struct

from mantlet.readers.checking import check, check_parts
from mantlet.web.messages import Call
from mantlet.web.routing import MAX_BODY_BYTES, Body, Route, api

Handler = Callable[Concatenate[Call, ...], object]


class Operation(Route):
    """A JSON route that the OpenAPI description lists.

    After the `Call`, the handler takes up to two structs, each with some of the body's keys. Its
    docstring is the summary, and its name the operation's id unless `name` gives one. It returns
    a type of `render.replies` or `web.replies`.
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
    ) -> None:
        plain = api(method, path, self._checked, most_bytes)
        super().__init__(method, plain.path, plain.answer, most_bytes)
        self.handler, self.refuses = handler, refuses
        self.name = name or handler.__name__.lstrip("_")
        taken = [kind for key, kind in get_annotations(handler).items() if key != "return"]
        self.parts: list[type[Struct]] = taken[1:]

    def _checked(self, call: Call, body: Body) -> object:
        if len(self.parts) > 1:
            return self.handler(call, *check_parts(body, *self.parts))
        return self.handler(call, *(check(body, part) for part in self.parts))
