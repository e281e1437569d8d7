"""Types as the description's named schemas, and references between them."""

import json
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import msgspec

from mantlet.readers.schema import Schema

Named = dict[str, Schema]
_PREFIX = "#/components/schemas/"


def reference(name: str) -> Schema:
    """A pointer to a named schema."""
    return {"$ref": _PREFIX + name}


def name_of(pointer: Schema) -> str:
    """The name that a pointer leads to."""
    return str(pointer["$ref"]).rpartition("/")[2]


def any_of(schemas: list[Schema]) -> Schema:
    """A schema that any of these satisfies."""
    return schemas[0] if len(schemas) == 1 else {"anyOf": schemas}


def discriminated(key: str, members: Named) -> Schema:
    """One of some named schemas, by the value of a key, which lets a generator pick the class."""
    mapping = {
        value: _PREFIX + name
        for name, schema in members.items()
        for value in schema["properties"][key]["enum"]
    }
    return {
        "oneOf": [reference(name) for name in members],
        "discriminator": {"propertyName": key, "mapping": mapping},
    }


def of_types(kinds: Iterable[Any]) -> tuple[list[Schema], Named]:
    """A schema for each type, and the named schemas that they point to."""
    roots, named = msgspec.json.schema_components(tuple(kinds))
    return [for_openapi(root) for root in roots], from_defs(named)


def from_defs(definitions: Named) -> Named:
    """The `$defs` of a JSON Schema, under the description's names."""
    return {
        _plain_name(name): {
            key: value for key, value in for_openapi(schema).items() if key != "title"
        }
        for name, schema in definitions.items()
    }


def for_openapi(schema: Schema) -> Schema:
    """A copy of msgspec's schema that points into the description, at any depth."""
    schema = _map_children(schema, for_openapi)
    if "$ref" in schema:
        schema |= reference(_plain_name(name_of(schema)))
    if "holds" in schema:
        del schema["type"]
        schema |= any_of([reference(name) for name in schema.pop("holds")])
    if "description" in schema:
        schema["description"] = " ".join(schema["description"].split())
    if "enum" in schema and all(isinstance(value, str) for value in schema["enum"]):
        schema["type"] = "string"  # without it, some generators fall back to any value
    return schema


def for_generators(schema: Schema) -> Schema:
    """A copy that says, at any depth, what client generators would otherwise misread.

    They make a key with a `default` required, or send that value unasked, where it overrules a
    fighter's habit or sheet. So defaults go in words. And they take a bare object for an empty one.
    """
    schema = _map_children(schema, for_generators)
    if (default := schema.pop("default", None)) not in (None, "", [], {}, ()):
        said = f"Default: `{default if isinstance(default, str) else json.dumps(default)}`."
        schema["description"] = f"{schema.get('description', '')} {said}".lstrip()
    if schema.get("type") == "object" and "properties" not in schema:
        schema.setdefault("additionalProperties", True)
    return schema


def used_by(document: object, named: Named) -> Named:
    """The named schemas that a document leads to, in order of name."""
    found: Named = {}
    waiting = list(_names_in(document))
    while waiting:
        if (name := waiting.pop()) not in found:
            found[name] = named[name]
            waiting += _names_in(found[name])
    return dict(sorted(found.items()))


def joined(*groups: Named) -> Named:
    """Several groups as one. Two schemas of one name would silently hide each other."""
    every: Named = {}
    for group in groups:
        if twice := sorted(every.keys() & group.keys()):
            raise ValueError(f"two schemas share a name: {', '.join(twice)}")
        every |= group
    return every


def _plain_name(name: str) -> str:
    """msgspec tells namesakes apart by module: `mantlet.osr.rules.Rulings` is `OsrRulings` here."""
    *path, last = name.split(".")
    return path[1].title() + last if path else last


def _map_children(schema: Schema, change: Callable[[Schema], Schema]) -> Schema:
    # Only these keywords hold schemas. A property may itself be called `type` or `description`.
    copy = dict(schema)
    for key, value in schema.items():
        if key in ("items", "additionalProperties", "propertyNames") and isinstance(value, dict):
            copy[key] = change(value)
        elif key in ("anyOf", "oneOf", "prefixItems"):
            copy[key] = [change(each) for each in value]
        elif key == "properties":
            copy[key] = {name: change(each) for name, each in value.items()}
    return copy


def _names_in(value: object) -> Iterator[str]:
    if isinstance(value, dict):
        if str(value.get("$ref")).startswith(_PREFIX):
            yield name_of(value)
        value = list(value.values())
    if isinstance(value, list):
        for each in value:
            yield from _names_in(each)
