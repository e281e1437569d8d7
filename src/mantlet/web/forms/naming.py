"""The id that a rule, or a defense, gets from the name that is typed for it."""

import re
from collections.abc import Container

from mantlet.readers.checking import slug

USUAL_NAME = "My rule"


def id_from(name: str, taken: Container[str]) -> str:
    """The name's words with hyphens between, and marked as the user's own if that is taken."""
    made = slug(" ".join(re.findall(r"[^\W_]+", name.replace("+", " plus ")))) or "mine"
    return f"my-{made}" if made in taken else made
