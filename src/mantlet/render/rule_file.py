"""A house rule as a file."""

from typing import Any


def rule_file(table: dict[str, Any]) -> str:
    """The text that `rule_files` reads this rule from."""
    import tomli_w

    return tomli_w.dumps(table)
