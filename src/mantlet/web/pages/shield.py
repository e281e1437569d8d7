"""The Shield view: a shield of any size in any hands."""

from typing import Annotated
from urllib.parse import urlencode

from msgspec import Meta
from msgspec.structs import replace

from mantlet.api.shields import shield
from mantlet.errors import MantletError, blame
from mantlet.gurps import fitting
from mantlet.gurps.catalog import BUILD_SMS, STOCK, build_shield
from mantlet.gurps.model import Fighter
from mantlet.gurps.status import POSTURES, Posture
from mantlet.readers.checking import check
from mantlet.readers.keys import Keys, Name
from mantlet.render.drawbacks import drawbacks
from mantlet.render.reports.build import design_report, fits_report
from mantlet.render.reports.shield import shield_report
from mantlet.web.messages import Call, Reply, download
from mantlet.web.pages.drawing import draw
from mantlet.web.routing import html, page, sentence

Size = Annotated[int, Meta(ge=BUILD_SMS[0], le=BUILD_SMS[-1])]

_FIRST_SHOWN = {"sm": "-2"}  # a halfling with a human's shield, to show the size rule at work


class _Choices(Keys):
    base: Name = "small"
    for_sm: Size = 0
    iron: bool = False
    sm: Size | None = None
    st: Annotated[int, Meta(ge=1, le=2000)] | None = None
    posture: Posture = "standing"
    training: bool = False
    forgo: bool = False
    old_grip: bool = False

    @property
    def size(self) -> int:
        """The wielder's SM, which unless it is given is the one that the shield was built for."""
        return self.for_sm if self.sm is None else self.sm

    def wielder(self) -> Fighter:
        strength = self.st or fitting.usual_st(self.size)
        return Fighter(sm=self.size, st=strength, shield_wall_training=self.training)

    def fit(self) -> fitting.Fit:
        with blame("iron" if self.base in STOCK else "base"):
            return fitting.fit(build_shield(self.base, self.for_sm, iron=self.iron), self.wielder())


def _given(call: Call) -> dict[str, str]:
    return {key: value for key, value in call.query.items() if value.strip() and key != "fight"}


def _view(call: Call) -> Reply:
    given, errors = _given(call) or dict(_FIRST_SHOWN), {}
    while True:  # a bad field keeps its text and its error, and its default is used
        try:
            chosen = check(given, _Choices)
            fit = chosen.fit()
            break
        except MantletError as error:
            errors[error.key] = sentence(error)
            if given.pop(error.key, None) is None:
                raise
    held = shield(
        fit.design.base,
        sm=chosen.size,
        posture=chosen.posture,
        grip_sm=chosen.for_sm if chosen.old_grip else None,
        sized_for=chosen.for_sm,
        shield_wall_training=chosen.training,
        behind_shield=not chosen.forgo,
        iron=chosen.iron,
    )
    wielder = chosen.wielder()
    return html(
        call,
        "shield.html",
        chosen=chosen,
        errors=errors,
        bases=list(STOCK),
        postures=POSTURES,
        sizes=BUILD_SMS,
        wielder=wielder,
        db=held.wielded.db,
        drawbacks=drawbacks(held.wielded),
        in_hand=shield_report(held),
        stats=design_report(replace(fit, wielded=held.wielded), wielder),
        suited=fits_report(fitting.fits(wielder, iron=chosen.iron), wielder),
        drawing=draw(chosen.size, held.wielded.shield_sm, chosen.posture, held.wielded.full_cover),
        eqp_query=urlencode(given),
    )


def _eqp(call: Call) -> Reply:
    from mantlet.render.eqp import to_eqp

    chosen = check(_given(call), _Choices)
    fit = chosen.fit()
    return download(to_eqp([fit], chosen.size), f"{fit.design.name}.eqp", "application/json")


ROUTES = [page("/shield", _view), page("/shield.eqp", _eqp)]
