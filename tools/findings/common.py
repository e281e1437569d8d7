"""What the findings of both games are made of."""

from collections.abc import Iterator
from typing import Any

import mantlet
from mantlet.render.document import Element

Blocks = Iterator[Element | str]  # a string is a paragraph of Markdown
BATTLES = 100_000


def scene(example: str, changes: dict[str, Any]) -> Any:
    return mantlet.load(example, {key.replace("__", "."): value for key, value in changes.items()})


def points(gain: float) -> str:
    return f"{100 * gain:.1f} points"


def fallen_to_arrows(example: str, **changes: Any) -> float:
    """The share of the defenders who fall in five rounds of shooting."""
    fight = scene(example, changes)
    side = mantlet.battle(fight, BATTLES, approach=5, rounds=5, morale=False, seed=1).sides[1]
    return side.fallen.value / side.size
