"""Shields built for any size."""

from collections.abc import Sequence

from mantlet.engine.remarks import Remark
from mantlet.gurps.attack.damage import cover_dr
from mantlet.gurps.catalog import Design
from mantlet.gurps.damage_dice import basic_lift
from mantlet.gurps.fitting import HEAVY_SHARE, Fit
from mantlet.gurps.model import Fighter
from mantlet.gurps.shields import shield_sm
from mantlet.narration.words import capital
from mantlet.render.document import Cell, Element, Figure, Grid, Report, Text, amount, signed
from mantlet.render.drawbacks import drawbacks
from mantlet.render.replies.shields import fitted_reply, sizes_reply, suited_reply

_EXTRAPOLATED = (
    "Figures for any SM but 0 are extrapolated, and not official: weight and cost scale as in "
    "Low-Tech Companion 2 (p. 21), HP by the cube root of that, and DR stays."
)
_STATS = ["Listed DB", "Shield's SM", "lb", "$", "DR", "HP", "Cover DR"]


def _stats(design: Design) -> list[Cell]:
    return [
        design.db,
        signed(shield_sm(design.db, design.sized_for)),
        amount(design.weight),
        amount(design.cost),
        design.dr,
        design.hp,
        cover_dr(design.dr, design.hp),
    ]


def _load(fit: Fit) -> Figure:
    return Figure(fit.load, f"{fit.load:.0%}")


def _about(wielder: Fighter) -> str:
    lift = amount(basic_lift(wielder.strength))
    return f"SM {wielder.sm:+}, ST {wielder.strength}, Basic Lift {lift} lb"


def _advice(design: Design) -> str:
    keys = [f'name = "{design.base}"']
    keys += [f"sized_for = {design.sized_for}"] if design.extrapolated else []
    keys += ["iron = true"] if design.iron else []
    return f"In a scenario: shield = {{ {', '.join(keys)}, skill = 12 }}"


def design_report(fit: Fit, wielder: Fighter) -> Report:
    """One shield, and what it does for its wielder."""
    design, held = fit.design, fit.wielded
    title, base = capital(design.name), f"Base: {design.source}."
    if design.extrapolated:
        title, base = f"{title} (extrapolated)", f"{base} {_EXTRAPOLATED}"
    db, (listed, *stats) = design.db + design.sized_for - wielder.sm, _stats(design)
    columns, cells = [f"DB at SM {wielder.sm:+}", *_STATS[1:]], [max(0, db), *stats]
    if db != listed:
        title = f"DB {max(0, db)}: {title[0].lower()}{title[1:]}"
        columns, cells = [*columns, f"DB at SM {design.sized_for:+}"], [*cells, listed]
    blocks: list[Element] = [
        Grid(columns, [cells]),
        Text(
            f"For a wielder of {_about(wielder)}, it is DB {held.db} and weighs {_load(fit)} of "
            f"Basic Lift. Drawbacks: {'; '.join(drawbacks(held)) or 'none'}."
        ),
        Text(Remark("", _advice(design)), "aside"),
        Text(base, "aside"),
    ]
    return Report(title, blocks, fitted_reply(fit), Grid(_STATS, [_stats(design)]))


def sizes_report(designs: Sequence[Design]) -> Report:
    """Shields at every size."""
    rows: list[list[Cell]] = [
        [each.base, signed(each.sized_for), *_stats(each)] for each in designs
    ]
    blocks: list[Element] = [Grid(["Base", "For SM", *_STATS], rows), Text(_EXTRAPOLATED, "aside")]
    title = f"{'Iron shields' if designs[0].iron else 'Shields'} by SM (extrapolated)"
    return Report(title, blocks, sizes_reply(designs))


def fits_report(fits: Sequence[Fit], wielder: Fighter) -> Report:
    """The shields that suit a wielder, with the one to buy first."""
    best = fits[0]
    rows: list[list[Cell]] = [
        [
            each.design.base,
            signed(each.design.sized_for),
            each.wielded.db,
            amount(each.design.weight),
            _load(each),
            amount(each.design.cost),
            f"{each.design.dr}/{each.design.hp}",
            "; ".join(drawbacks(each.wielded) + (["heavy"] if each.load > HEAVY_SHARE else [])),
        ]
        for each in fits
    ]
    why = (
        f"Of those within {HEAVY_SHARE:.0%} of Basic Lift, it gives the most DB with no drawback, "
        "and then stops the most damage."
        if best.load <= HEAVY_SHARE
        else "Every shield is heavy for this wielder, and this is the lightest."
    )
    columns = ["Shield", "For SM", "DB", "lb", "Of Basic Lift", "$", "DR/HP", "Drawbacks"]
    blocks: list[Element] = [
        Grid(columns, rows, 0),
        Text(f"Recommended: the {best.design.name}, at DB {best.wielded.db}. {why}", "strong"),
        Text(f"A shield built for another size needs a new grip. {_EXTRAPOLATED}", "aside"),
    ]
    return Report(f"Shields for a wielder of {_about(wielder)}", blocks, suited_reply(fits))
