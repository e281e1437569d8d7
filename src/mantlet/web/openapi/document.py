"""The OpenAPI document for some routes."""

import inspect
import re
from collections.abc import Mapping, Sequence
from importlib import metadata

from mantlet.readers.schema import Schema
from mantlet.web.hosting import HOLD_SECONDS
from mantlet.web.openapi.requests import body_schema, shared_schemas
from mantlet.web.openapi.responses import error_responses, json_content, reply_schemas, responses_of
from mantlet.web.openapi.schemas import Named, for_generators, joined, reference, used_by
from mantlet.web.operations import Operation, Watched
from mantlet.web.routing import Route

_ABOUT = (
    "Shields and defenses for GURPS and old-school games. Requests are described in their plain "
    'spellings; mantlet also forgives such as `"+1"` and `Medium`. A later release may add keys '
    "to a reply. Every error is a `Refusal`, including the 404 of an unknown address and the 405 "
    "of a wrong method."
)
_PARAMETERS: Named = {
    "name": {"description": "The fight's name, in any case.", "schema": {"type": "string"}},
    "id": {"description": "The job's id.", "schema": {"type": "string"}},
    "seat": {"description": "The seat's id.", "schema": {"type": "integer"}},
    "suffix": {
        "description": "The report's format.",
        "schema": {"type": "string", "enum": ["html", "md", "csv"]},
    },
}
_FIGHT_ID = {
    "name": "fight_id",
    "in": "query",
    "description": "The fight's `id` as you saw it. The request then follows that fight through a "
    "rename, and gets 409 if it is gone and another has its name.",
    "schema": {"type": "string"},
}
_SINCE = {
    "name": "since",
    "in": "query",
    "description": f"The `stamp` that you have. The reply waits up to {HOLD_SECONDS} seconds for "
    "another.",
    "schema": {"type": "string"},
}
_TOKENS = {
    "token": "The GM's. It is needed under `serve --lan` alone.",
    "seat": "A player's. It gets 403 from every operation that does not list it.",
}
_THE_GM: list[Schema] = [{}, {"token": []}]
_SERVERS = [
    {"url": "http://127.0.0.1:8484", "description": "The usual address of `mantlet serve`."},
    {"url": "..", "description": "Whichever server this description came from."},
]


def describe(groups: Mapping[str, Sequence[Route]], version: str | None = None) -> Schema:
    """The description of the operations among these routes. Each group's name is their tag."""
    tags = {
        route: tag
        for tag, routes in groups.items()
        for route in routes
        if isinstance(route, Operation)
    }
    bodies = {_body_name(each): body_schema(each.parts) for each in tags if each.parts}
    named = joined(shared_schemas(), bodies, reply_schemas(tags))
    paths: Named = {}
    for each, tag in tags.items():
        paths.setdefault(each.path, {})[each.method.lower()] = _operation(each, tag, named)
    errors = error_responses()
    schemas = used_by([paths, errors], named)
    return {
        "openapi": "3.1.0",
        "info": {
            "title": "mantlet",
            "version": version or _installed_version(),
            "description": _ABOUT,
            "license": {"name": "MIT", "identifier": "MIT"},
        },
        "servers": _SERVERS,
        "security": _THE_GM,
        "tags": [{"name": tag} for tag in groups],
        "paths": paths,
        "components": {
            "schemas": {name: for_generators(each) for name, each in schemas.items()},
            "responses": errors,
            "securitySchemes": {
                name: {"type": "http", "scheme": "bearer", "description": about}
                for name, about in _TOKENS.items()
            },
        },
    }


def _operation(operation: Operation, tag: str, named: Named) -> Schema:
    summary, _, more = (inspect.getdoc(operation.handler) or "").partition("\n\n")
    described: Schema = {"operationId": operation.name, "tags": [tag], "summary": summary}
    if more:
        described["description"] = more
    if names := re.findall(r"\{(\w+)\}", operation.path):
        described["parameters"] = [
            {"name": name, "in": "path", "required": True, **_PARAMETERS[name]} for name in names
        ]
    if "name" in names:
        described["parameters"].append(_FIGHT_ID)
    if isinstance(operation, Watched):
        described.setdefault("parameters", []).append(_SINCE)
    if for_seats := operation.seat_handler:
        is_shared = for_seats is not operation.handler
        described["security"] = [*(_THE_GM if is_shared else ()), {"seat": []}]
        if is_shared:
            described["description"] = f"With a seat's token: {inspect.getdoc(for_seats)}"
    if operation.parts:
        described["requestBody"] = {
            "description": f"Up to {operation.most_bytes // 2**20} MB.",
            "required": True,
            "content": json_content(reference(_body_name(operation))),
        }
    return described | {"responses": responses_of(operation, named)}


def _body_name(operation: Operation) -> str:
    return operation.name.title().replace("_", "") + "Body"


def _installed_version() -> str:
    try:
        return metadata.version("mantlet")
    except metadata.PackageNotFoundError:  # the source was put on the path, and not installed
        return "unknown"
