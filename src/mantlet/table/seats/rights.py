"""What a seat may do. Whatever is not allowed here is the GM's."""

from collections.abc import Collection

from mantlet.errors import ForbiddenError
from mantlet.readers.checking import plain_keys
from mantlet.table.actions import Act, Action, Attack, Guard, Next, Use
from mantlet.table.draft import Draft, Drafting, F
from mantlet.table.pending import Pending
from mantlet.table.seats.model import Seat, Sharing, present
from mantlet.table.state import Fight

# What an attacker decides. Where they stand, any modifier and the defense are for others to say.
ATTACK_KEYS = (
    "weapon", "location", "range", "velocity", "deceptive", "rapid_strike", "flurry",
    "mighty_blows", "dual_weapon", "quick_shot", "on_failure",
)  # fmt: skip
POWER_KEYS = ("level", "instead")


def whose_turn(seat: Seat, sharing: Sharing, fight: Fight) -> str | None:
    """The seat's fighter whose turn it is, if the GM lets it take turns."""
    is_theirs = any(each.name == fight.current for each in present(seat.fighters, fight))
    is_allowed = seat.acts and not sharing.is_curtained(fight)
    return fight.current if is_allowed and is_theirs else None


def check_answer(seat: Seat, fight: Fight, pending: Pending) -> None:
    """Refuse a seat that is not the one asked."""
    if all(each.name != pending.request.who for each in present(seat.fighters, fight)):
        raise ForbiddenError("that question is someone else's to answer.")


def check_action(seat: Seat, sharing: Sharing, fight: Fight, action: Action) -> None:
    """Refuse anything but a turn of the seat's own fighter, within the rules."""
    if not seat.acts:
        raise ForbiddenError("this seat answers its own questions, and the GM takes the turns.")
    if not isinstance(action, Attack | Act | Use | Guard | Next):
        raise ForbiddenError("only the GM can do that.")
    if (name := whose_turn(seat, sharing, fight)) is None:
        raise ForbiddenError("it is not your turn.")
    if not isinstance(action, Next):
        Drafting(fight).run(_check_turn, name, action)


def _check_turn(draft: Draft[F], name: str, action: Attack | Act | Use | Guard) -> None:
    me = draft.roster[name]
    if draft.everyone_in(action.who) != [name]:
        raise ForbiddenError(f"it is {name}'s turn, and you act for nobody else.")
    if draft.has_acted(me) and not isinstance(action, Guard):
        raise ForbiddenError(f"{name} has acted this turn.")
    if isinstance(action, Attack):
        _refuse_any(plain_keys(action.attack), ATTACK_KEYS)
        refuse_given(defense=action.defense, times=action.times > 1)
    elif isinstance(action, Use):
        refuse_given(new=action.new, keep=action.keep, modifiers=action.modifiers)
        named = (each for each in me.fighter.powers if each.name == action.power)
        left_open = [key for power in named for key in power.unknown]
        _refuse_any(plain_keys(action.values), (*POWER_KEYS, *left_open))


def _refuse_any(keys: Collection[str], but: Collection[str]) -> None:
    refuse_given(**{key: True for key in keys if key not in but})


def refuse_given(**given: object) -> None:
    """Refuse the first of these keys that has a value."""
    for key in filter(given.get, given):
        raise ForbiddenError("that is for the GM to say.", key)
