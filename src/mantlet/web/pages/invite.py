"""The GM's view of a fight's seats: their links, and what they are shown."""

from functools import lru_cache

from mantlet.table.seats.model import MAX_SEATS
from mantlet.table.standings import standings
from mantlet.table.store.seating import read_seating
from mantlet.web.hosting import Hosting
from mantlet.web.messages import Call, Reply
from mantlet.web.pages.cast import cast_of
from mantlet.web.routing import html, page, saved_fight
from mantlet.web.seats_api import seat_link, seats_reply


@lru_cache(maxsize=2 * MAX_SEATS)
def _qr_code(link: str) -> str:
    """An image's address. It is dark on white in any theme, as cameras expect."""
    import segno  # slow to import, and the static site has none

    return segno.make_qr(link, error="m").svg_data_uri(light="white", omitsize=True)


def _origin(call: Call, hosting: Hosting) -> str:
    origins = hosting.origins(call.host)
    return call.query["at"] if call.query.get("at") in origins else origins[0]


def _invite(call: Call) -> Reply:
    moment, hosting = saved_fight(call).now(0), call.hosting
    if hosting is None:
        return html(call, "invite.html", moment=moment, hosting=None)
    seating, origin = read_seating(call.folder), _origin(call, hosting)
    return html(
        call,
        "invite.html",
        moment=moment,
        hosting=hosting,
        origin=origin,
        origins=hosting.origins(call.host),
        shared=seats_reply(call, moment, seating),
        kept={each.id: each for each in seating.seats},
        seat_link=seat_link,
        elsewhere=[each for each in seating.seats if each.fight_id != moment.id],
        cast=cast_of(moment.fight, standings(moment.fight)),
        most_seats=MAX_SEATS,
        qr_code=_qr_code,
    )


ROUTES = [page("/fights/{name}/invite", _invite)]
