"""`compare`, `find` and `ask`."""

from pathlib import Path
from typing import Any, get_args

import click
from msgspec.structs import replace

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
from mantlet.lab.questions import Ask, Cast, Question, Side, cast_of, game_for, usual_cast
from mantlet.readers.characters import read_fighters
from mantlet.readers.checking import check
from mantlet.readers.house_rules import read_rules, rule_table
from mantlet.readers.overrides import rule_ids
from mantlet.readers.scenarios import open_source
from mantlet.readers.text import parse_document, read_text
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
_try_option = click.option(
    "--try",
    "tries",
    multiple=True,
    metavar="RULES",
    help="Only these, such as cover+bypass. GURPS also: a shield, a posture, desperate-defenses, "
    "guarding, wall, shield-wall-training, house-rules, rules, shields, postures, policies.",
)
_effort_limits = options(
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
@options(_comparing_options, _try_option)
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
@options(_effort_limits, _comparing_options)
@click.option("--count", type=click.IntRange(1, 20), default=4, show_default=True)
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


@click.command()
@click.argument("question", type=click.Choice(get_args(Ask)))
@click.option("--us", multiple=True, metavar="FILE", help="Sheets or stat blocks for your side.")
@click.option("--them", multiple=True, metavar="FILE", help="The same for the foes. - is a paste.")
@click.option("--fight", metavar="NAME", help="Start from a saved fight's fighters and rules.")
@click.option("--system", help="gurps, ose, bfrpg, sw or od2. Default: as the fighters are.")
@click.option("--rules", help="Rule ids with commas between. '' is the book.")
@inputs.rule_file_option
@click.option("--gain", type=float, default=10, show_default=True, help="For find.")
@options(_try_option, _effort_limits, day_option, workers_option)
@reporting
def ask(**flags: Any) -> Report:
    """Put a question about any fighters. A side that is not given is a bundled one.

    \b
    duel   Who wins this duel?
    party  How does my party fare?
    rule   Which shield rule suits my game? (old-school)
    find   What rule makes a shield worth so much? (old-school)
    worth  Are Desperate Defenses, or this shield or posture, worth it? (GURPS)

    \b
    mantlet ask party --fight bridge
    mantlet ask worth --us dwarf.gcs --them orc.txt --try kneeling
    """
    from mantlet.render.answers import answer

    usual = ("desperate-defenses",) if flags["question"] == "worth" else ()
    limits = (flags[key] for key in ("gain", "extra_roll", "tracking", "day"))
    question = Question(flags["question"], _cast(flags), flags["tries"] or usual, *limits)
    with working(flags) as work:
        return answer(question, **work)


def _cast(flags: dict[str, Any]) -> Cast:
    sides: tuple[Side, ...] = ("us", "them")
    texts = [(side, file, _text(file)) for side in sides for file in flags[side]]
    if flags["fight"]:
        from mantlet.table.restaging import restaged
        from mantlet.table.store.saved import SavedFight

        cast = cast_of(restaged(SavedFight(flags["fight"]).now(0).fight).build())
    else:
        with blame(file=texts[0][1] if texts else ""):
            system = flags["system"] or (read_fighters(texts[0][2])[0].system if texts else "ose")
        cast = usual_cast(flags["question"], game_for(flags["question"], system))
    setting = cast.setting | ({} if flags["rules"] is None else {"rules": rule_ids(flags["rules"])})
    for file in flags["rule_files"]:
        with blame(file=file):
            own = map(
                rule_table, read_rules(parse_document(read_text(file)), str(setting["system"]))
            )
        setting["house_rules"] = [*setting.get("house_rules", ()), *own]
    cast = replace(cast, setting=setting)
    for side in (side for side in sides if flags[side]):
        cast = cast.with_side(side, ())
    for side, file, text in texts:
        with blame(file=file):
            cast = cast.reading(side, text)
    return cast


def _text(file: str) -> str:
    with blame(file=file):
        return read_text(file)
