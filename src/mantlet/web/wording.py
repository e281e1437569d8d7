"""The page's own words: rules by name, and remarks with no keys in them."""

import re

# Advice that only someone with a scenario file or a terminal could follow.
_FOR_FILES = re.compile(r"`|(?:^| )--[a-z]|\b[Tt]he key \w|\(key ")
_SENTENCE = re.compile(r"(?<=[.?]) (?=[A-Z`]|--)")
_KEY = re.compile(r"`([\w.+-]+)`")


def for_players(text: str) -> str:
    """A remark less its advice about keys and flags. What it says was taken is kept."""
    first, *rest = _SENTENCE.split(text)
    kept = [each for each in rest if not _is_advice(each)]
    return _KEY.sub(lambda key: key[1].replace("_", " "), " ".join([first, *kept]))


def _is_advice(sentence: str) -> bool:
    gives_orders = sentence.startswith(("`", "--", "Set ", "The key ", "If ", "Say ", "Turn on "))
    return gives_orders and bool(_FOR_FILES.search(sentence) or sentence.startswith("Set "))
