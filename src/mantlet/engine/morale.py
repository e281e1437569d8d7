"""Morale, as old-school games roll it. GURPS fighters who are given a score use it too."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from mantlet.engine.dice import Dice
from mantlet.engine.play import Play

# `wounded-alone` is half hit points, for a side of one.
Trigger = Literal["contact", "first-loss", "half-strength", "wounded-alone"]
USUAL_TRIGGERS: tuple[Trigger, ...] = ("first-loss", "half-strength")
TWO_DICE = Dice.of(2, 6)


class Strength(Struct, frozen=True):
    """How a side stands. Of those who `started`, some have `fallen` and some `withdrawn` unhurt."""

    started: int
    fallen: int
    withdrawn: int = 0
    engaged: bool = True
    wounded: bool = False


class MoraleCheck(Struct, frozen=True):
    """One roll for a side, the scores that it was set against, and those who broke."""

    side: str
    roll: int
    scores: tuple[int, ...]
    broken: tuple[str, ...]


def checks_due(triggers: tuple[Trigger, ...], side: Strength) -> int:
    """How many checks a side has come to, in all."""
    left = side.started - side.fallen - side.withdrawn
    reached: dict[Trigger, bool] = {
        "contact": side.engaged,
        "first-loss": side.fallen > 0,
        "half-strength": 0 < left * 2 <= side.started,
        "wounded-alone": side.started == 1 and side.wounded,
    }
    due = {trigger for trigger in triggers if reached[trigger]}
    if side.started == 2 and "first-loss" in due:
        due.discard("half-strength")  # one loss is both
    return len(due)


def holds(score: int | None, roll: int) -> bool:
    """Whether a fighter of this morale stands. One with no score always does."""
    return score is None or roll <= score


def check_morale(side: str, scores: Mapping[str, int | None], play: Play) -> tuple[str, ...]:
    """Roll once for a side, given the scores of those still fighting. Returns those who flee."""
    tested = sorted({score for score in scores.values() if score is not None})
    if not tested:
        return ()
    roll = play.roll("morale", TWO_DICE, side, target=tested[0] if len(tested) == 1 else None)
    broken = tuple(name for name, score in scores.items() if not holds(score, roll))
    play.note(MoraleCheck(side, roll, tuple(tested), broken))
    return broken
