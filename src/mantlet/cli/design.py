"""`compare` and `find`."""

from pathlib import Path
from typing import Any

import click

from mantlet.cli import inputs
from mantlet.cli.output import options, reporting, save
from mantlet.cli.working import (
    day_option,
    fights_option,
    steady_seed_option,
    workers_option,
    working,
)
from mantlet.errors import InputError, blame, quoted
from mantlet.lab.compare.bouts import TYPICAL
from mantlet.lab.questions import MOST_FOUND
from mantlet.readers.checking import check
from mantlet.readers.scenarios import open_source
from mantlet.render.document import Report
from mantlet.scenario import Scenario

_comparing_options = options(
    inputs.scenario_argument(required=False),
    inputs.fighter_options,
    inputs.weapon_option,
    click.option("--fighter", help="Whose shield to test. Default: the defender's."),
    click.option("--levels", help="Old-school: some of 1,3,5,7,9, or all, with typical fighters."),
    click.option(
        "--weight", "weights", multiple=True, metavar="FOE=N", help="How much a foe counts."
    ),
    click.option("--party", is_flag=True, help="Their whole side, against all the foes at once."),
    day_option,
    fights_option,
    steady_seed_option,
)
try_option = click.option(
    "--try",
    "tries",
    multiple=True,
    metavar="RULES",
    help="Only these, such as cover+bypass, or all. GURPS also: a shield, a posture, "
    "desperate-defenses, guarding, wall, shield-wall-training, house-rules, rules, shields, "
    "postures, policies.",
)
effort_limits = options(
    click.option(
        "--extra-roll/--no-extra-roll", default=True, help="Whether a rule may add a roll."
    ),
    click.option("--tracking/--no-tracking", default=True, help="Or anything to keep track of."),
)


def _scenario(flags: dict[str, Any]) -> Scenario:
    """The scenario named. With none, the bundled one: at every level, unless flags change it."""
    if flags["scenario"]:
        return inputs.source_from(flags).build()
    is_gurps = "gurps" in (flags["system"] or "").lower()
    usual = open_source("sword-and-board" if is_gurps else "shield-trials")
    source = inputs.source_from(flags, usual)
    if any(source.value(key) != usual.value(key) for key in ("attacker", "defender", "fighters")):
        return source.changed({"title": "Your fighter against the bundled foes"}).build()
    if is_gurps or flags["fighter"]:
        return source.build()
    return inputs.source_from(flags, open_source(TYPICAL)).build()


def _comparing_arguments(flags: dict[str, Any]) -> dict[str, Any]:
    chosen = {key: flags[key] for key in ("fighter", "party", "fights", "seed", "day")}
    if (levels := flags["levels"]) is not None:
        with blame("--levels"):
            chosen["levels"] = [] if levels == "all" else check(levels.split(","), list[int])
    weights = {}
    for text in flags["weights"]:
        foe, equals, weight = text.rpartition("=")
        with blame("--weight"):
            if not equals:
                raise InputError(f"{quoted(text)} will not do. Write it like Ogre=2.")
            weights[foe] = check(weight, float)
    return chosen | {"weights": weights}


@click.command()
@options(_comparing_options, try_option)
@click.option("--two-handed", metavar="DAMAGE", help="The two-handed weapon's damage.")
@workers_option
@reporting
def compare(**flags: Any) -> Report:
    """Shield rules side by side, from level 1 to 9 or for your own fighter, with a verdict.

    \b
    mantlet compare
    mantlet compare --levels 1,3 --weight "Fire hound=0"
    mantlet compare --ac 16 --hp 30 --shield big -o report.html
    mantlet compare sword-and-board --try shields
    """
    from mantlet.lab.compare import run
    from mantlet.render.reports.comparison import comparison_report

    scenario, chosen = _scenario(flags), _comparing_arguments(flags)
    chosen |= {key: flags[key] for key in ("tries", "two_handed")}
    with working(flags) as work:
        return comparison_report(scenario, run.compare(scenario, **chosen, **work))


@click.command()
@click.option("--gain", type=float, required=True, help="Points more wins than with no shield.")
@click.option("--within", type=float, default=1, show_default=True, help="Give or take so many.")
@options(effort_limits, _comparing_options)
@click.option("--count", type=click.IntRange(1, MOST_FOUND), default=4, show_default=True)
@click.option("--budget", type=float, default=60, metavar="SECONDS", help="Refuse a longer search.")
@click.option(
    "--save",
    "folder",
    type=click.Path(path_type=Path, file_okay=False, exists=True),
    help="Write each rule's file in this folder.",
)
@reporting
def find(**flags: Any) -> Report:
    """Design an old-school rule: the simplest few that make a shield worth so much.

    \b
    mantlet find --gain 12 --no-extra-roll --no-tracking
    mantlet find fighter-and-orc --gain 8 --save .
    """
    from mantlet.lab.find import find as find_rules
    from mantlet.render.reports.search import search_report
    from mantlet.render.rule_file import rule_file

    scenario, chosen = _scenario(flags), _comparing_arguments(flags)
    chosen |= {key: flags[key] for key in ("within", "extra_roll", "tracking", "count", "budget")}
    with working(flags) as work:
        search = find_rules(scenario, flags["gain"], progress=work["progress"], **chosen)
    for each in search.found if flags["folder"] else ():
        save(flags["folder"] / f"{each.rule['id']}.toml", rule_file(each.rule).encode(), False)
    return search_report(scenario, search)
