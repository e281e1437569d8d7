"""Shields built for any size."""

from collections.abc import Sequence
from typing import Any

from mantlet.gurps.attack.damage import cover_dr
from mantlet.gurps.catalog import Design
from mantlet.gurps.damage_dice import basic_lift
from mantlet.gurps.fitting import HEAVY_SHARE, Fit
from mantlet.gurps.model import Fighter
from mantlet.gurps.shields import shield_sm
from mantlet.render.document import Cell, Element, Figure, Grid, Report, Text, amount, signed
from mantlet.render.reports.shield import drawbacks

_EXTRAPOLATED = (
    "Figures for any SM but 0 are extrapolated, and not official: weight and cost scale as in "
    "Low-Tech Companion 2 (p. 21), HP by the cube root of that, and DR stays."
)
_STATS = ["Listed DB", "Shield's SM", "lb", "$", "DR", "HP", "Cover DR"]


def design_data(design: Design) -> dict[str, Any]:
    """A design as JSON gives it. `scenario` is the shield as a scenario names it."""
    return {
        "name": design.name,
        "base": design.base,
        "iron": design.iron,
        "db": design.db,
        "sized_for": design.sized_for,
        "shield_sm": shield_sm(design.db, design.sized_for),
        "weight": design.weight,
        "cost": design.cost,
        "dr": design.dr,
        "hp": design.hp,
        "cover_dr": cover_dr(design.dr, design.hp),
        "extrapolated": design.extrapolated,
        "source": design.source,
        "scenario": {"name": design.base, "sized_for": design.sized_for, "iron": design.iron},
    }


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


def _fit_data(fit: Fit) -> dict[str, Any]:
    held = fit.wielded
    extra = {"effective_db": held.db, "drawbacks": drawbacks(held), "share_of_basic_lift": fit.load}
    return design_data(fit.design) | extra


def _load(fit: Fit) -> Figure:
    return Figure(fit.load, f"{fit.load:.0%}")


def _about(wielder: Fighter) -> str:
    lift = amount(basic_lift(wielder.strength))
    return f"SM {wielder.sm:+}, ST {wielder.strength}, Basic Lift {lift} lb"


def design_report(fit: Fit, wielder: Fighter, with_keys: bool = True) -> Report:
    """One shield, and what it does for its wielder. `with_keys` says how a scenario names it."""
    design, held = fit.design, fit.wielded
    keys = f'name = "{design.base}"' + f", sized_for = {design.sized_for}" * design.extrapolated
    in_a_scenario = (
        f"In a scenario: shield = {{ {keys}{', iron = true' * design.iron}, skill = 12 }}"
    )
    blocks: list[Element] = [
        Grid(_STATS, [_stats(design)]),
        Text(
            f"For a wielder of {_about(wielder)}, it is DB {held.db} and weighs {_load(fit)} of "
            f"Basic Lift. Drawbacks: {'; '.join(drawbacks(held)) or 'none'}."
        ),
        *([Text(in_a_scenario, "aside")] if with_keys else []),
        Text(f"Base: {design.source}. {_EXTRAPOLATED * design.extrapolated}".strip(), "aside"),
    ]
    title = design.name[0].upper() + design.name[1:] + " (extrapolated)" * design.extrapolated
    return Report(title, blocks, _fit_data(fit))


def sizes_report(designs: Sequence[Design]) -> Report:
    """Shields at every size."""
    rows: list[list[Cell]] = [
        [each.base, signed(each.sized_for), *_stats(each)] for each in designs
    ]
    blocks: list[Element] = [Grid(["Base", "For SM", *_STATS], rows), Text(_EXTRAPOLATED, "aside")]
    title = f"{'Iron shields' if designs[0].iron else 'Shields'} by SM (extrapolated)"
    return Report(title, blocks, {"shields": [design_data(each) for each in designs]})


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
            "; ".join(drawbacks(each.wielded) + ["heavy"] * (each.load > HEAVY_SHARE)),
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
    data = _fit_data(best) | {"recommended": best.design.name, "shields": [*map(_fit_data, fits)]}
    return Report(f"Shields for a wielder of {_about(wielder)}", blocks, data)
