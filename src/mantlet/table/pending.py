"""An action that waits for a roll or a choice.

Until it is finished it changes nothing. Each answer plays it again from the start, with the same
seed and one more answer.
"""

from collections import deque
from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from mantlet.api.resuming import Answers, Paused, pause, resumable
from mantlet.engine.choices import ChoiceRequest
from mantlet.engine.dice import RollRequest
from mantlet.engine.steps import told
from mantlet.errors import RuleError
from mantlet.table.actions import Act, Action, Attack, Use
from mantlet.table.apply import Entry, apply
from mantlet.table.draft import BlowCount
from mantlet.table.state import Fight

Applied = tuple[Fight, Entry]


class Pending(Struct, frozen=True):
    """An `action` that the fight holds, and the roll that it `needs` or its `choice`.

    `asked` is what came with the action, and `trail` holds the answers after each question since.
    So many of its `blows` are finished. While the defender may still decide whether to retreat,
    `retreat` says whether they do; otherwise it is None. `own_dice` says of some fighters whether
    their rolls are asked for, whatever holds for the rest.
    """

    action: Action
    asked: Answers
    trail: tuple["Answered", ...] = ()
    needs: RollRequest | None = None
    choice: ChoiceRequest | None = None
    blows: int = 0
    retreat: bool | None = None
    own_dice: dict[str, bool] = {}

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


def hold(
    fight: Fight, action: Action, answers: Answers, own_dice: Mapping[str, bool] | None = None
) -> Applied | Pending:
    """Play an action to its end, or to its first question."""
    return _play(fight, Pending(action, answers, own_dice=dict(own_dice or {})))


def answer(fight: Fight, pending: Pending, given: int | str | None) -> Applied | Pending:
    """Go on with the sum of the faces, or an option's id. None rolls it, or takes the usual."""
    made = Answered(pending.request.name, pending.needs is not None, given, pending.blows)
    return _play(fight, replace(pending, trail=(*pending.trail, made)))


def step_back(fight: Fight, pending: Pending) -> Applied | Pending:
    """Ask the last question again."""
    if not pending.trail:
        raise RuleError("nothing has been answered yet, so there is no step to take back.")
    return _play(fight, replace(pending, trail=pending.trail[:-1]))


def retreat(fight: Fight, pending: Pending, retreats: bool) -> Applied | Pending:
    """Ask for the defense again, with or without a retreat. The dice so far stand."""
    if pending.retreat is None:
        raise RuleError("a retreat is decided with a defense, by one who is able to retreat.")
    if retreats == pending.retreat:
        return pending
    return answer(fight, pending, "retreat" if retreats else "no-retreat")


def stop(fight: Fight, pending: Pending) -> Applied | None:
    """Keep the finished blows, or the whole action if only `later` rolls are left.

    Returns None if nothing is finished. If rolls would be asked for after it, the turn is not
    passed on, so that the next fighter's stay to be made. Any others are rolled.
    """
    limit = None
    if not (pending.needs and pending.needs.later):
        if not (limit := pending.blows):
            return None
        kept = tuple(each for each in pending.trail if each.blows < limit)
        if not isinstance(done := _play(fight, replace(pending, trail=kept), limit), Pending):
            return done
        pending = done
    action = pending.action
    if isinstance(action, Attack | Act | Use):
        action = replace(action, end_turn=False)
    done = _play(fight, replace(pending, action=action), limit, rolls_the_rest=True)
    while isinstance(done, Pending):  # whether to use Luck on one of those rolls
        usual = Answered(done.request.name, False, None, done.blows)
        done = _play(fight, replace(done, trail=(*done.trail, usual)), limit, rolls_the_rest=True)
    return done


def after_stopping(entry: Entry, stopped: Pending | None) -> Entry:
    """An entry, led by a note of any held action that was stopped to make way for it."""
    if stopped is None:
        return entry
    text = f"The action that was waiting on {stopped.request.who} is stopped."
    return replace(entry, steps=(told("turn", text, aside=True), *entry.steps))


def _play(
    fight: Fight, pending: Pending, limit: int | None = None, rolls_the_rest: bool = False
) -> Applied | Pending:
    asked, blows = pending.asked, BlowCount(limit)
    trail = Answers(seed=asked.seed, choices=asked.choices)
    for each in pending.trail:
        trail = trail.plus(each.name, each.given, is_roll=each.is_roll)
    typed = {name: deque(faces) for name, faces in trail.rolls.items()}

    def ask_roll(request: RollRequest) -> int | None:
        """An answer is kept from one who was never asked, though their roll has the same name."""
        if not pending.own_dice.get(request.who, asked.ask_rolls):
            return None
        if typed.get(request.name):
            return typed[request.name].popleft()
        return None if rolls_the_rest else pause(request)

    done = resumable(
        lambda dice, choices: apply(fight, pending.action, dice, choices, blows),
        replace(asked, choices=trail.choices),
        ask_roll if asked.ask_rolls or pending.own_dice else None,
    )
    if not isinstance(done, Paused):
        return done
    waiting = replace(pending, needs=None, choice=None, retreat=None, blows=blows.finished)
    if isinstance(done.request, RollRequest):
        return replace(waiting, needs=done.request)
    switches = {each.id for each in done.request.switches}
    retreat = True if "no-retreat" in switches else False if "retreat" in switches else None
    return replace(waiting, choice=done.request, retreat=retreat)
