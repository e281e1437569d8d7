"""Every stock old-school condition, each declared once: how long it lasts, and what it changes."""

from typing import Literal

from mantlet.engine.conditions import Stock, StockCondition

# One who is `unaware` or has `fled` gets nothing from a shield.
Quality = Literal["fled", "unaware", "no-turn", "no-actions", "hit-in-melee"]

STOCK: Stock[Quality] = Stock(
    StockCondition(
        "fleeing", "fleeing", "Old-School Essentials",
        "A fighter who flees is hit at +2, and gets nothing from a shield.",
        to_be_hit=2, qualities=("fled",),
    ),
    StockCondition(
        "helpless", "helpless", "Old-School Essentials",
        "Cannot attack, gets nothing from a shield, and is hit in melee with no roll.",
        qualities=("unaware", "no-actions", "hit-in-melee"),
    ),
    StockCondition(
        "surprised", "surprised", "Old-School Essentials",
        "Has no turn, and gets nothing from a shield, until the next round.",
        1, "round-starts", qualities=("unaware", "no-turn"),
    ),
)  # fmt: skip
