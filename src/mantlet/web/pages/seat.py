"""A player's page, and the table's screen. Its template is given nothing that they may not see."""

from mantlet.narration.rounds import ending
from mantlet.render.replies.pauses import ChoiceOption
from mantlet.render.replies.seats import ENTRIES_TOLD, seen_reply
from mantlet.table.seats.sight import Sight
from mantlet.web.forms.choices import CHOICES
from mantlet.web.messages import Call, Reply, redirect
from mantlet.web.pages.own_turn import own_turn
from mantlet.web.routing import html, page
from mantlet.web.seated import Caller

_FIRST = ("no", "dodge", "block", "desperate-block", "parry", "desperate-parry", "target")


def to_own_seat(call: Call) -> Reply:
    """Send a player who has come to the front page on to theirs."""
    return redirect(f"{call.root}seat?token={Caller.of(call).seat.token}")


def _in_a_fixed_order(options: list[ChoiceOption]) -> list[ChoiceOption]:
    """A button stays where it was, whichever option is now the best."""

    def place(option: ChoiceOption) -> tuple[int, bool, str]:
        id = option["id"]
        return _FIRST.index(id) if id in _FIRST else len(_FIRST), id == "none", id

    return sorted(options, key=place)


def _seat(call: Call) -> Reply:
    me = Caller.of(call)
    if "token" not in call.query:  # the page's scripts take it from the address
        return to_own_seat(call)
    if me.saved is None:
        return html(call, "seat.html", seat=me.own_seat(None), seen=None)
    moment = me.saved.now(ENTRIES_TOLD)
    seen, fight = seen_reply(moment, me.seat, me.seating), moment.fight
    who = seen["your_turn"]
    return html(
        call,
        "seat.html",
        seat=me.own_seat(moment),
        seen=seen,
        turn=who and own_turn(who, Sight.of(me.seat, me.seating, fight), call.query),
        is_a_screen=not me.seat.fighters,
        can_guard=fight.has_guarding,
        choices=CHOICES[fight.game],
        ending=ending,
        in_a_fixed_order=_in_a_fixed_order,
    )


ROUTES = [page("/seat", _seat, for_seats=_seat)]
