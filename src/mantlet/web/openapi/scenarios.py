"""A scenario as a request gives it: the schema of `mantlet schema`, with one class a game."""

from mantlet.readers.schema import Schema, scenario_schema
from mantlet.web.openapi.schemas import Named, discriminated, for_openapi, from_defs, name_of

_PLAIN = ("null", "string")
_NAMES_A_FILE = ("sheet", "roster", "rule_files")


def scenario_schemas() -> Named:
    """`Scenario`, and all that it is made of. Client generators cannot follow an `if`."""
    whole = scenario_schema()
    named = from_defs(whole["$defs"])
    for schema in named.values():
        for key in _NAMES_A_FILE:
            schema["properties"].pop(key, None)
    top = named.pop(name_of(whole))
    gurps = whole["if"]["properties"]["system"]["enum"]
    osr = [each for each in top["properties"]["system"]["enum"] if each not in gurps]
    games = {
        "GurpsScenario": _narrowed(top, gurps, whole["then"]),
        "OsrScenario": _narrowed(top, osr, whole["else"]),
    }
    return named | games | {"Scenario": discriminated("system", games)}


def _narrowed(top: Schema, systems: list[str], refinement: Schema) -> Schema:
    properties = dict(top["properties"])
    properties["system"] = properties["system"] | {"enum": systems}
    for key, narrower in refinement["properties"].items():
        if "not" not in narrower:
            properties[key] = refined(properties[key], for_openapi(narrower))
        elif fewer := _without(properties[key], narrower["not"]["enum"]):
            properties[key] = fewer
        else:
            del properties[key]
    return top | {"properties": properties}


def _without(optional: Schema, refused: list[str]) -> Schema | None:
    """An optional choice less some of its values, or None if that leaves none."""
    choice, null = optional["anyOf"]
    left = [value for value in choice["enum"] if value not in refused]
    return optional | {"anyOf": [choice | {"enum": left}, null]} if left else None


def refined(loose: Schema, narrower: Schema) -> Schema:
    """A key's schema, with the table or the list's items in it given a type."""
    if "anyOf" in loose:
        members = [m if m["type"] in _PLAIN else refined(m, narrower) for m in loose["anyOf"]]
        return loose | {"anyOf": members}
    if loose["type"] == "array":
        inner = narrower.get("items", narrower)
        return loose | {"items": refined(loose["items"], inner)}
    kept = {key: value for key, value in loose.items() if (key, value) != ("type", "object")}
    return kept | narrower
