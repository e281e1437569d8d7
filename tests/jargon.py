"""What the page may never say: a flag, a key, a rule's id or a command."""

import re

from mantlet.cli import main as command
from mantlet.gurps.model import DEFENSES
from mantlet.gurps.rules import RULE_IDS
from mantlet.narration.register import register
from mantlet.readers.house_rules import rule_format

_IDS = {
    *RULE_IDS, *DEFENSES, *rule_format("gurps").built_in, *rule_format("osr").built_in,
    *register("gurps"), *register("osr"),
}  # fmt: skip
# Ids that are plain English too, as one with no hyphen is.
_WORDS = {"off-hand", "third-edition"}
_KINDS = [
    r"`",
    r"(?<![\w-])--[a-z]",
    r"\b[a-z][a-z0-9]*_[a-z0-9_]+",
    r"\b[a-z]{2,}(\[\d+\])?\.(?!(gcs|json|eqp|csv|md|html|com|blogspot)\b)[a-z]{2,}",
    r"\b[a-z]+ = [\w\"\[{]",
    r"\b[Tt]he key\b|\bthis key\b|\bgurps3\b",
    rf"(?<!a )\bmantlet ({'|'.join(command.list_commands(None))})\b",
    rf"(?<![\w-])({'|'.join(sorted(each for each in _IDS - _WORDS if '-' in each))})(?![\w-])",
]
_JARGON = re.compile("|".join(_KINDS))


def jargon_in(text):
    """Each piece of jargon, with a little of what is around it."""
    return [text[max(0, each.start() - 40) : each.end() + 20] for each in _JARGON.finditer(text)]
