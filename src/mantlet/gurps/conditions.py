"""Every stock GURPS condition, each declared once: how long it lasts, and what it changes."""

from typing import Literal, cast

from msgspec import Struct

from mantlet.engine.conditions import Bonuses, Condition, Stock, StockCondition
from mantlet.gurps.body import BodyPart

# An `ailment` ends when its bearer is put out of the fight.
Quality = Literal["ailment", "defends-as-stunned", "no-actions", "back-turned", "disables", "fled"]

STOCK: Stock[Quality] = Stock(
    StockCondition(
        "recovering", "recovering from stun", "B364",
        "Stun's -4 to defend lasts until the next turn starts.",
        1, "turn-starts", qualities=("ailment", "defends-as-stunned"),
    ),
    StockCondition(
        "off-balance", "off balance", "B556",
        "-2 to defend until the next turn, from a critical miss.",
        1, "turn-starts", Bonuses(defense=-2), qualities=("ailment",),
    ),
    StockCondition(
        "wrenched", "torn muscle", "B557",
        "-1 to attack and defend through the next turn, from a critical miss.",
        2, "turn-starts", Bonuses(attack=-1, defense=-1), qualities=("ailment",),
    ),
    StockCondition(
        "loses-turn", "loses a turn", "B556",
        "Does nothing next turn but defend, from a critical blow to the head.",
        1, "turn-ends", qualities=("ailment", "no-actions"),
    ),
    StockCondition(
        "back-turned", "back turned", "B557",
        "Is attacked from behind until the next turn, from a critical miss.",
        1, "turn-starts", qualities=("ailment", "back-turned"),
    ),
    StockCondition(
        "useless", "useless", "B556",
        "A limb counts as crippled for a time, from a critical hit or miss.",
        None, "turn-starts", qualities=("ailment", "disables"),
    ),
    StockCondition(
        "fleeing", "fleeing", "", "Has failed a morale check, and takes no more turns.",
        qualities=("fled",),
    ),
)  # fmt: skip


class Ailment(Struct, frozen=True):
    """A condition as `Status.ailments` gives it: `turns` is how many more it will see begin."""

    what: str
    turns: int | None = 0
    part: BodyPart | None = None

    @classmethod
    def of(cls, condition: Condition) -> "Ailment":
        """A condition in these terms."""
        turns = condition.turns
        if turns and not condition.late:
            turns -= 1
        return cls(condition.id, turns, cast(BodyPart | None, condition.part))

    @property
    def condition(self) -> Condition:
        """The condition that it stands for."""
        turns = None if self.turns is None else self.turns + 1
        ticks = STOCK.by_id[self.what].ticks
        if ticks == "turn-ends" and self.turns:
            return Condition(self.what, self.turns, ticks, late=True)
        return Condition(self.what, turns, ticks, part=self.part)
