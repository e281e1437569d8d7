"""An action that waits for a roll or a choice.

Until it is finished it changes nothing. Each answer plays it again from the start, with the same
seed and one more answer.
"""

from msgspec import Struct
from msgspec.structs import replace

from mantlet.api.resuming import Answers, Paused, resumable
from mantlet.engine.choices import ChoiceRequest
from mantlet.engine.dice import RollRequest
from mantlet.errors import RuleError
from mantlet.table.actions import Act, Action, Attack
from mantlet.table.apply import Entry, apply
from mantlet.table.draft import BlowCount
from mantlet.table.state import Fight

Applied = tuple[Fight, Entry]


class Pending(Struct, frozen=True):
    """An `action` that the fight holds, and the roll that it `needs` or its `choice`.

    `asked` is what came with the action, and `trail` holds the answers after each question since.
    So many of its `blows` are finished.
    """

    action: Action
    asked: Answers
    trail: tuple["Answered", ...] = ()
    needs: RollRequest | None = None
    choice: ChoiceRequest | None = None
    blows: int = 0

    @property
    def request(self) -> RollRequest | ChoiceRequest:
        """The open question."""
        request = self.needs or self.choice
        assert request is not None
        return request


class Answered(Struct, frozen=True):
    """One answer, to a question that came after so many finished `blows`."""

    name: str
    is_roll: bool
    given: int | str | None
    blows: int


def hold(fight: Fight, action: Action, answers: Answers) -> Applied | Pending:
    """Play an action to its end, or to its first question."""
    return _play(fight, Pending(action, answers))


def answer(fight: Fight, pending: Pending, given: int | str | None) -> Applied | Pending:
    """Go on with the sum of the faces, or an option's id. None rolls it, or takes the usual."""
    made = Answered(pending.request.name, pending.needs is not None, given, pending.blows)
    return _play(fight, replace(pending, trail=(*pending.trail, made)))


def step_back(fight: Fight, pending: Pending) -> Applied | Pending:
    """Ask the last question again."""
    if not pending.trail:
        raise RuleError("nothing has been answered yet, so there is no step to take back.")
    return _play(fight, replace(pending, trail=pending.trail[:-1]))


def stop(fight: Fight, pending: Pending) -> Applied | None:
    """Keep what is finished, if anything is, and roll whatever follows from it."""
    action, limit, trail = pending.action, None, pending.trail
    if not (pending.needs and pending.needs.later):
        if not (limit := pending.blows):
            return None
        trail = tuple(each for each in trail if each.blows < limit)
    if isinstance(action, Attack | Act):
        action = replace(action, end_turn=False)
    unasked = replace(pending.asked, ask_rolls=False, ask_choices=False)
    done = _play(fight, Pending(action, unasked, trail), limit)
    assert not isinstance(done, Pending)
    return done


def _play(fight: Fight, pending: Pending, limit: int | None = None) -> Applied | Pending:
    answers, blows = pending.asked, BlowCount(limit)
    for each in pending.trail:
        answers = answers.plus(each.name, each.given, is_roll=each.is_roll)
    done = resumable(
        lambda dice, choices: apply(fight, pending.action, dice, choices, blows), answers
    )
    if not isinstance(done, Paused):
        return done
    if isinstance(done.request, RollRequest):
        return replace(pending, needs=done.request, choice=None, blows=blows.finished)
    return replace(pending, needs=None, choice=done.request, blows=blows.finished)
