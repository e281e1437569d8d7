"""`duel`, `battle` and `sweep`."""

from typing import Any

import click

from mantlet.cli import inputs
from mantlet.cli.output import options, reporting
from mantlet.cli.working import (
    day_option,
    fights_option,
    steady_seed_option,
    workers_option,
    working,
)
from mantlet.errors import InputError, blame, quoted
from mantlet.gurps.rules import DETAILS, REBOUNDS
from mantlet.lab.sweep import MEASURES
from mantlet.render.document import Report

_detail = options(
    click.option("--full", is_flag=True, help="GURPS: track all that a saved fight does."),
    click.option(
        "--keep",
        multiple=True,
        type=click.Choice([*DETAILS, REBOUNDS]),
        help="GURPS: track this detail too.",
    ),
)


@click.command()
@options(inputs.scenario_argument(required=False), inputs.pair_options, inputs.fighter_options)
@inputs.weapon_option
@click.option("--simulate", type=int, metavar="N", help="Play N duels, in place of solving one.")
@options(_detail, day_option)
@click.option("--narrate", is_flag=True, help="Tell one duel, blow by blow.")
@click.option(
    "--memory", type=click.IntRange(0), default=700, metavar="MB", help="The solver's budget."
)
@options(inputs.seed_option, workers_option)
@reporting
def duel(**flags: Any) -> Report:
    """Fight to the end: the exact chance to win, the length, and what is left.

    \b
    mantlet duel fighter-and-orc --rules cover
    mantlet duel sword-and-board --set defender.policy=never-desperate
    """
    from mantlet.lab import fights
    from mantlet.render.reports.fights import fight_report, story_report

    scenario = inputs.pair_from(flags)
    if flags["narrate"]:
        if flags["keep"] or flags["simulate"] is not None or flags["day"] != 1:
            raise InputError("--narrate tells one duel in full: no --keep, --simulate or --day.")
        return story_report(scenario, *fights.narrate(scenario, seed=flags["seed"]))
    chosen = {key: flags[key] for key in ("simulate", "full", "keep", "seed", "day")}
    with working(flags) as work:
        result = fights.duel(scenario, memory_mb=flags["memory"], **chosen, **work)
    return fight_report(scenario, result, melee_answer=True)


@click.command()
@options(inputs.scenario_argument(), inputs.weapon_option)
@click.option(
    "-n", "--simulate", "--battles", "battles", type=int, metavar="N", help="Default: 10,000."
)
@click.option("--morale/--no-morale", default=True, help="Fighters with a score may flee.")
@click.option("--approach", type=int, default=0, help="Rounds of missile fire before the melee.")
@click.option("--rounds", type=int, help="Call it off after this many rounds.")
@options(_detail, inputs.seed_option, workers_option)
@reporting
def battle(**flags: Any) -> Report:
    """Group against group, simulated many times.

    \b
    mantlet battle goblin-mob
    mantlet battle turtle-under-arrows --approach 5
    """
    from mantlet.lab import fights
    from mantlet.render.reports.fights import fight_report

    scenario = inputs.source_from(flags).build()
    names = ("battles", "morale", "approach", "rounds", "full", "keep", "seed")
    with working(flags) as work:
        result = fights.battle(scenario, **{key: flags[key] for key in names}, **work)
    return fight_report(scenario, result)


@click.command()
@options(inputs.scenario_argument(), inputs.weapon_option)
@click.argument("ranges", nargs=-1, required=True, metavar="KEY=VALUES...")
@click.option("--measure", type=click.Choice(MEASURES), default="injury", show_default=True)
@click.option("--chart", type=click.Choice(["lines", "heat"]))
@options(inputs.defense_option, fights_option, steady_seed_option, workers_option)
@reporting
def sweep(**flags: Any) -> Report:
    """One or two keys over a range, as a table, curves or a heat map.

    \b
    mantlet sweep sword-and-board defender.sm=-2..2
    mantlet sweep fighter-and-orc defender.ac=10..18 rules=book,cover --measure defender-wins
    """
    from mantlet.lab import sweep as sweeps
    from mantlet.render.reports.sweep import sweep_report

    keys = {}
    for text in flags["ranges"]:
        key, equals, values = text.partition("=")
        if not equals or key in keys:
            raise InputError(f"{quoted(text)} will not do. Give each key once: defender.sm=-2..2.")
        with blame(key):
            keys[key] = sweeps.parse_values(values)
    chosen = {key: flags[key] for key in ("measure", "defense", "seed")}
    chosen |= {} if flags["fights"] is None else {"fights": flags["fights"]}
    source = inputs.source_from(flags)
    with working(flags) as work:
        return sweep_report(sweeps.sweep(source, keys, **chosen, **work), flags["chart"])
