"""What GURPS sides that differ only in gear, policy or the articles' rules can share."""

from collections import defaultdict
from collections.abc import Hashable
from typing import Literal

from msgspec.structs import astuple, replace

from mantlet.gurps.attack.effect import Effect
from mantlet.gurps.model import Fighter
from mantlet.gurps.rules import HOUSE_RULES, Rules
from mantlet.gurps.status import Status
from mantlet.lab.match import Squad
from mantlet.lab.states.side import Known

Step = Literal["open", "close"]
_Step = tuple[Step, str, Status]  # and whose it is, in what status


class Bodies(Known[Fighter, Effect]):
    """What is known of some fighters, whatever they carry and however they defend."""

    def __init__(self) -> None:
        super().__init__()
        self.damaged: dict[int, tuple[int, int]] = {}  # a state's base, and its shield's damage
        self.with_base: dict[int, dict[int, int]] = defaultdict(dict)  # the reverse
        self.steps: dict[_Step, list[tuple[Status, float]]] = {}
        self.checked: set[_Step] = set()


def bodies_key(rules: Rules, squads: tuple[Squad, ...], horizon: int | None) -> Hashable:
    """What sides must have in common to share their `Bodies`."""
    fighters = [squad.fighter for squad in squads if isinstance(squad.fighter, Fighter)]
    if not any(astuple(rules.detail)):  # with any detail, what is in the hands bears on a wound
        rules = replace(rules, on=tuple(each for each in rules.on if each not in HOUSE_RULES))
        fighters = [body_of(each, Status()) for each in fighters]
    return rules, horizon, *zip(fighters, (squad.count for squad in squads), strict=True)


def body_of(fighter: Fighter, status: Status) -> Fighter:
    """The fighter in a status, without what they carry or how they choose."""
    return replace(
        fighter, status=status, shield=None, second_shield=None, weapons=(), shuns=(),
        policy="least-injury",
    )  # fmt: skip
