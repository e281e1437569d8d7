"""`card`."""

from typing import Any

import click

from mantlet.cli import inputs
from mantlet.cli.output import reporting
from mantlet.errors import blame
from mantlet.render.document import Report


@click.command()
@inputs.scenario_argument()
@click.option("--side", help="Only this side's fighters.")
@click.option("--fighter", "names", multiple=True, help="Only this fighter. Repeat for more.")
@click.option("--foundry", is_flag=True, help="Print the rolls as text for Foundry's chat.")
@reporting
def card(**flags: Any) -> Report:
    """A page to print, for play without a screen.

    \b
    mantlet card bridge-skirmish --side Party -o party.html
    mantlet card goblin-mob --format markdown
    """
    from mantlet.render.reports.card import card_report

    source = inputs.source_from(flags)
    scenario = source.build()
    with blame(file=source.name):
        return card_report(scenario, flags["side"], flags["names"], flags["foundry"])
