"""Results as JSON: what `--json` prints, `to_json` returns and the HTTP API sends.

Each reply is a TypedDict beside the function that builds it. mypy checks the function against the
type, and the OpenAPI description is made from it, with its name and docstring.
"""

from msgspec import Meta


def holds(*schemas: str) -> Meta:
    """Marks a table as one of these schemas of the OpenAPI description.

    It is for a table that its own reader checks, once the game or the action is known.
    """
    return Meta(extra_json_schema={"holds": list(schemas)})
