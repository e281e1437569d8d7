"""The page's own words: rules by name, and remarks with no keys in them."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from mantlet.narration.figures import numbers
from mantlet.narration.rules import rule_name, rules_in_force
from mantlet.narration.words import register
from mantlet.render.document import Bullets, Element, Report, Text

_RULINGS = "Rulings that bore on this: "
# Advice that only someone with a scenario file or a terminal could follow.
_FOR_FILES = re.compile(r"`|(?:^| )--[a-z]|\b[Tt]he key \w|\(key ")
_SENTENCE = re.compile(r"(?<=[.?]) (?=[A-Z`]|--)")
_KEY = re.compile(r"`([\w.+-]+)`")


def rulings_in(text: str, game: str) -> list[tuple[str, str]]:
    """The name and sentence of each ruling that a step names, if it is such a step."""
    ids = text.removeprefix(_RULINGS).rstrip(".").split(", ") if text.startswith(_RULINGS) else []
    return [
        (rule_name(id), for_players(register(game)[id].text)) for id in ids if id in register(game)
    ]


def for_players(text: str) -> str:
    """A remark less its advice about keys and flags. What it says was taken is kept."""
    first, *rest = _SENTENCE.split(text)
    kept = [each for each in rest if not _is_advice(each)]
    return _KEY.sub(lambda key: key[1].replace("_", " "), " ".join([first, *kept]))


def report_for_players(report: Report) -> Report:
    """A report with all of its remarks put so."""

    def plainly(block: Element) -> Element:
        if isinstance(block, Bullets):
            return replace(block, items=[*map(for_players, block.items)])
        return replace(block, text=for_players(block.text)) if isinstance(block, Text) else block

    blocks, summary = ([*map(plainly, each)] for each in (report.blocks, report.summary))
    return replace(report, blocks=blocks, summary=summary)


def _is_advice(sentence: str) -> bool:
    gives_orders = sentence.startswith(("`", "--", "Set ", "The key ", "If ", "Say ", "Turn on "))
    return gives_orders and bool(_FOR_FILES.search(sentence) or sentence.startswith("Set "))


FILTERS: tuple[Callable[..., object], ...] = (
    numbers,
    rule_name,
    rules_in_force,
    rulings_in,
    for_players,
)
