"""What a shield can do only so often, and when that comes back."""

from typing import NamedTuple, get_args

from msgspec.structs import replace

from mantlet.osr.model import Shield, Status
from mantlet.osr.parts import Period
from mantlet.osr.rules import Rules

_PERIODS: tuple[Period, ...] = get_args(Period)


class HitLimit(NamedTuple):
    """The `most` hits that a shield can meet in a `period`, and the status's `counter` of them."""

    period: Period
    counter: str
    most: int


def hit_limits(shield: Shield, rules: Rules) -> list[HitLimit]:
    """Every such limit that these rules put on this shield."""
    limits = []
    for part in rules.parts:
        if part.hits_per_round:
            limits.append(HitLimit("round", "hits", part.hits_per_round[shield.rank]))
        if part.hits_per_fight:
            limits.append(HitLimit("fight", "hits_this_fight", part.hits_per_fight[shield.rank]))
        if part.hits_per_day:
            limits.append(HitLimit("day", "hits_today", part.hits_per_day[shield.rank]))
    return limits


def renewed(status: Status, period: Period, rules: Rules) -> Status:
    """The status once a round, a fight or a day is over."""
    over = _PERIODS[: _PERIODS.index(period) + 1]
    return replace(
        status,
        uses=0,
        hits=0,
        hits_this_fight=0 if "fight" in over else status.hits_this_fight,
        hits_today=0 if "day" in over else status.hits_today,
        cancels=0 if status.cancels and rules.cancels_per in over else status.cancels,
    )
