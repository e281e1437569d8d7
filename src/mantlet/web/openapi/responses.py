"""What each operation answers: the reply that its handler is typed with, and its errors."""

from collections.abc import Iterable
from inspect import get_annotations
from types import UnionType
from typing import Annotated, Any, Union, get_args, get_origin

from mantlet.readers.schema import Schema
from mantlet.render.replies.lab import JobResult
from mantlet.web.openapi.schemas import (
    Named,
    any_of,
    discriminated,
    for_generators,
    name_of,
    of_types,
    reference,
)
from mantlet.web.operations import Operation
from mantlet.web.replies.errors import Refusal
from mantlet.web.replies.files import Download

ERRORS = {
    400: ("BadInput", "The input is malformed, or the rules forbid it."),
    403: ("Forbidden", "The Host, Origin or token will not do, or this is not the seat's to do."),
    404: ("NotFound", "There is no such fight, seat, job, report or address."),
    405: ("WrongMethod", "The address takes other methods, which `Allow` lists."),
    409: ("Conflict", "The name is taken, the fight is stale or damaged, or the lab is busy."),
    413: ("TooLarge", "The body is over the size limit."),
    415: ("NotJson", "The body was not sent as `application/json`."),
    500: ("Fault", "mantlet itself failed."),
}
_DISCRIMINATORS = ("state", "system")


def json_content(schema: Schema) -> Schema:
    """A JSON body of this schema."""
    return {"application/json": {"schema": for_generators(schema)}}


def error_responses() -> Named:
    """The response of each error status, by name."""
    content = json_content(reference(Refusal.__name__))
    return {name: {"description": why, "content": content} for name, why in ERRORS.values()}


def reply_schemas(operations: Iterable[Operation]) -> Named:
    """The named schemas of these operations' replies.

    They allow other keys, so that a client made for this release can read a later one's replies.
    """
    results = _members(JobResult)
    kinds = [kind for each in operations for kind in _members(_content(each))]
    _, named = of_types([Refusal, *results, *kinds])
    for schema in named.values():
        for key, value in schema["properties"].items():
            # Only a struct's field has a default, and a struct is written with all its fields.
            if "default" in value:
                del value["default"]
                schema["required"].append(key)
    return named | {"JobResult": any_of([reference(kind.__name__) for kind in results])}


def responses_of(operation: Operation, named: Named) -> Named:
    """An operation's responses, by status."""
    errors = {
        str(status): {"$ref": f"#/components/responses/{ERRORS[status][0]}"}
        for status in sorted(_error_statuses(operation))
    }
    return {"200": _success(operation, named), **errors}


def _error_statuses(operation: Operation) -> set[int]:
    statuses = {403, 500, *operation.refuses}
    if operation.parts:
        statuses |= {400, 413, 415}
    if "{id}" in operation.path:
        statuses |= {404}
    if "{name}" in operation.path:  # a name that will not do, or a fight that is gone or damaged
        statuses |= {400, 404, 409}
    return statuses


def _success(operation: Operation, named: Named) -> Schema:
    roots, _ = of_types(_members(_content(operation)))
    if (file := _download(operation)) is None:
        return {"description": "The reply.", "content": json_content(_union(roots, named))}
    disposition = {"description": "The file's name.", "schema": {"type": "string"}}
    return {
        "description": "A file to save.",
        "headers": {"Content-Disposition": disposition},
        "content": json_content(any_of(roots)) if roots else _file_content(file.media_type),
    }


def _file_content(media_type: str) -> Schema:
    content = {"type": "string", "contentMediaType": media_type}
    if media_type.startswith("text/"):
        return {media_type: {"schema": content}}
    # Some generators know bytes under one media type alone, and drop a reply of any other.
    binary = {"schema": content | {"format": "binary"}}
    return {media_type: binary, "application/octet-stream": binary}


def _union(roots: list[Schema], named: Named) -> Schema:
    members = {name_of(root): named[name_of(root)] for root in roots if len(roots) > 1}
    for key in _DISCRIMINATORS:
        if members and all(key in each["required"] for each in members.values()):
            return discriminated(key, members)
    return any_of(roots)


def _returns(operation: Operation) -> Any:
    return get_annotations(operation.handler)["return"]


def _download(operation: Operation) -> Download | None:
    kind = _returns(operation)
    marks = get_args(kind) if get_origin(kind) is Annotated else ()
    return next((mark for mark in marks if isinstance(mark, Download)), None)


def _content(operation: Operation) -> Any:
    """The type of an operation's JSON, or None if it sends another format."""
    if file := _download(operation):
        return file.content
    for_seats = get_annotations(operation.seat_handler or operation.handler)["return"]
    return _returns(operation) | for_seats if operation.seat_handler else for_seats


def _members(kind: Any) -> tuple[Any, ...]:
    """A union's members, since msgspec takes no union of several tables."""
    if kind is None:
        return ()
    return get_args(kind) if get_origin(kind) in (Union, UnionType) else (kind,)
