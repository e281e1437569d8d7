"""Why a fight has no exact answer."""

from typing import Literal

Obstacle = Literal[
    "memory", "time", "endless", "morale", "heals", "falls-after-striking", "between-rounds",
    "turn-rolls", "turn-changes-hp", "depends-on-hp", "turn-changes-foes", "blows-change-foes",
    "out-otherwise", "long-condition", "formation", "day",
]  # fmt: skip

_GROUPS = "The exact method for a group cannot follow"
_REASONS: dict[Obstacle, str] = {
    "memory": "An exact answer would pass the budget of {memory_mb:,g} MB",
    "time": "An exact answer would take too long",
    "endless": "The exact method cannot follow a fight that may never end",
    "morale": _GROUPS + " morale",
    "formation": _GROUPS + " a wall or a guard",
    "day": "Only one old-school fighter's day has an exact method",
    "heals": "The exact method cannot follow {who} regaining hit points",
    "falls-after-striking": "The exact method cannot follow {who} falling as their own turn ends",
    "between-rounds": "The exact method cannot follow what happens to {who} between rounds",
    "long-condition": "The exact method cannot count down so long a condition on {who}",
    "turn-rolls": _GROUPS + " what {who} rolls each turn besides attacks",
    "turn-changes-hp": _GROUPS + " {who} losing or regaining hit points other than by blows",
    "depends-on-hp": _GROUPS + " {who} fighting differently when wounded",
    "out-otherwise": _GROUPS + " {who} leaving the fight other than at 0 hit points",
    "turn-changes-foes": _GROUPS + " how each {who} changes from round to round",
    "blows-change-foes": _GROUPS + " what blows do to each {who} besides damage",
}


class NotExactError(Exception):
    """A solver has met an `obstacle`, in the fighter `who` if one is the cause."""

    def __init__(self, obstacle: Obstacle, who: str = "") -> None:
        super().__init__(obstacle, who)
        self.obstacle, self.who = obstacle, who

    def note(self, memory_mb: float) -> str:
        """The reason, as a result gives it."""
        reason = _REASONS[self.obstacle].format(who=self.who, memory_mb=memory_mb)
        return f"{reason}, so the fight is simulated."
