"""Who strikes first."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from mantlet.engine.dice import Dice
from mantlet.engine.play import Play

# `side` is rolled each round, and its ties stand. `coin` is rolled once, until there is no tie.
# `check` is rolled once too: characters who pass go before the monsters, and the rest after.
Initiative = Literal["side", "attacker", "coin", "speed", "check"]
Rank = tuple[int, ...]  # the highest goes first
D6 = Dice.of(1, 6)
D20 = Dice.of(1, 20)
_MOST_THROWS = 20


class Roller(Struct, frozen=True):
    """A fighter or a side. `bonus` adds to a roll each round, and a `check` is against `score`.

    One with no score is a monster, and makes no check.
    """

    name: str
    side: str
    bonus: int = 0
    score: int | None = None


class InitiativeRolled(Struct, frozen=True):
    """What each side or fighter rolled, with `bonuses` in it. The `tied` go at the same moment."""

    rolls: dict[str, int]
    tied: bool
    bonuses: dict[str, int] = {}


class InitiativeChecked(Struct, frozen=True):
    """One character's check."""

    who: str
    roll: int
    score: int
    passed: bool


class ChecksTied(Struct, frozen=True):
    """Foes have come out level, or `nobody_checked`, so the sides toss for it."""

    nobody_checked: bool


def is_rolled(initiative: Initiative, round_number: int) -> bool:
    """Whether initiative is rolled as this round starts."""
    return initiative == "side" or (initiative in ("coin", "check") and round_number == 1)


def throw(initiative: Initiative, rollers: Sequence[Roller], play: Play) -> list[int]:
    """One throw, with any ties left in it. The highest goes first."""
    if initiative == "check":
        return [_check(each, play) for each in rollers]
    bonuses = (each.bonus if initiative == "side" else 0 for each in rollers)
    return [play.roll("initiative", D6, e.name) + b for e, b in zip(rollers, bonuses, strict=True)]


def roll_initiative(initiative: Initiative, rollers: Sequence[Roller], play: Play) -> list[Rank]:
    """Each one's rank for the round, or if it is rolled once, for the fight."""
    if initiative == "coin":
        return [(roll,) for roll in _toss([each.name for each in rollers], play).values()]
    thrown = dict(zip(rollers, throw(initiative, rollers, play), strict=True))
    if initiative == "check":
        return _with_ties_broken(thrown, play)
    rolls = {each.name: roll for each, roll in thrown.items()}
    bonuses = {each.name: each.bonus for each in rollers if each.bonus}
    play.note(InitiativeRolled(rolls, len(set(rolls.values())) < len(rolls), bonuses))
    return [(roll,) for roll in thrown.values()]


def _check(roller: Roller, play: Play) -> int:
    """1 for one who goes before the monsters, -1 for one who goes after, and 0 for a monster."""
    if roller.score is None:
        return 0
    roll = play.roll("initiative", D20, roller.name, target=roller.score)
    play.note(InitiativeChecked(roller.name, roll, roller.score, roll <= roller.score))
    return 1 if roll <= roller.score else -1


def _with_ties_broken(checks: dict[Roller, int], play: Play) -> list[Rank]:
    tossed: dict[str, int] = {}
    if len({(each.side, check) for each, check in checks.items()}) > len(set(checks.values())):
        play.note(ChecksTied(nobody_checked=not any(checks.values())))
        tossed = _toss(list(dict.fromkeys(each.side for each in checks)), play)
    return [(check, tossed.get(each.side, 0)) for each, check in checks.items()]


def _toss(names: Sequence[str], play: Play) -> dict[str, int]:
    """A die for each, thrown again until as few as can be are level."""
    for _ in range(_MOST_THROWS):
        rolls = {name: play.roll("initiative", D6, name) for name in names}
        if len(set(rolls.values())) == min(len(names), len(D6.faces)):
            break
    play.note(InitiativeRolled(rolls, tied=False))
    return rolls
