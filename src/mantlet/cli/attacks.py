"""`attack`."""

from typing import Any

import click

from mantlet.api.resuming import TypedChoices
from mantlet.cli import asking, inputs
from mantlet.cli.output import options, reporting
from mantlet.engine.choices import ChoiceRequest
from mantlet.engine.dice import TypedDice
from mantlet.errors import blame
from mantlet.render.document import Report


@click.command()
@inputs.one_attack_options
@inputs.defense_option
@click.option("--times", type=int, default=1, help="A volley of this many, in one turn.")
@options(asking.choice_options, asking.dice_options)
@reporting
def attack(**flags: Any) -> Report:
    """Resolve one attack, with the reason for each number.

    \b
    mantlet attack sword-and-board --interactive
    mantlet attack turtle-under-arrows --times 20
    """
    from mantlet.api.attacks import volley
    from mantlet.render.reports.attack import attack_report

    scenario, answers, prompter = (
        inputs.pair_from(flags),
        asking.answers_from(flags),
        asking.Prompter(),
    )

    def choose(request: ChoiceRequest) -> str | None:
        declared = request.name == "on-failure" and flags["on_failure"]
        return None if declared else prompter.choose(request)

    dice = TypedDice(answers.rolls, answers.seed, prompter.roll if answers.ask_rolls else None)
    choices = TypedChoices(answers.choices, choose if answers.ask_choices else None)
    with blame(file=flags["scenario"] or ""):
        strikes = volley(scenario, flags["times"], dice, flags["defense"], choices=choices)
    return attack_report(scenario, strikes, dice, choices)
