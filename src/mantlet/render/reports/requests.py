"""A roll or a choice that is wanted."""

from typing import Any

from msgspec import to_builtins

from mantlet.api.resuming import Request
from mantlet.engine.dice import RollRequest


def request_data(request: Request) -> dict[str, Any]:
    """A request as JSON gives it. An option's figures stand beside its id."""
    data: dict[str, Any] = to_builtins(request)
    if isinstance(request, RollRequest):
        faces = request.dice.faces
        return data | {"dice": str(request.dice), "min": faces[0], "max": faces[-1]}
    options = [option.pop("figures") | option for option in data["options"]]
    return data | {"options": options}
