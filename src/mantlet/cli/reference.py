"""`rules`, `examples`, `show` and `schema`: what mantlet knows, and what it reads."""

from pathlib import Path

import click

from mantlet.cli.output import force_option, json_option, reporting, save
from mantlet.cli.output import show as print_report
from mantlet.engine.remarks import Remark
from mantlet.osr.games import SYSTEMS
from mantlet.readers.reading import ReadOptions
from mantlet.readers.scenarios import example_text, open_example
from mantlet.render.document import Grid, Report, Text

_system = click.Choice(["gurps", "gurps3", *SYSTEMS], case_sensitive=False)


@click.command()
@click.argument("rule", required=False)
@click.option("--system", type=_system, help="Only this game's.")
@click.option("--all", "full", is_flag=True, help="Add the book's rules, sources and commands.")
@reporting
def rules(rule: str | None, system: str | None, full: bool) -> Report:
    """The rules, our rulings, and their switches."""
    from mantlet.render.registers import GAME_NAMES
    from mantlet.render.reports.rules import rules_report

    games = ["osr" if system in SYSTEMS else "gurps"] if system else list(GAME_NAMES)
    return rules_report(games, rule, full)


@click.command()
@click.argument("name", required=False)
@json_option
def examples(name: str | None, as_json: bool) -> None:
    """List the bundled examples, or print one to start from."""
    if name:
        report = Report("", [], open_example(name).document)
        if not as_json:
            click.echo(example_text(name), nl=False)
            return
    else:
        from mantlet.render.replies.reference import examples_reply

        data = examples_reply()
        rows = [[each, keys["system"], keys["title"]] for each, keys in data["examples"].items()]
        hint = Text(Remark("", "To start your own: mantlet examples NAME > mine.toml"), "aside")
        report = Report("", [Grid(["Name", "System", "Scene"], rows), hint], data)
    print_report(report, "json" if as_json else "text")


@click.command()
@click.argument("file")
@click.option("--system", type=_system, help="The game to read it for.")
@click.option("--pick", help="One fighter, from a text with several.")
@click.option("--weapon", help="The weapon to hold, by name.")
@click.option("--shield", help="The shield to use, by name.")
@click.option("--ac-runs", type=click.Choice(["ascending", "descending"], case_sensitive=False))
@click.option("--shield-in-ac/--no-shield-in-ac", default=None, help="Does the AC count a shield?")
@click.option("--toml", "as_toml", is_flag=True, help="Print the fighter as TOML, to edit.")
@click.option("-o", "--output", type=click.Path(path_type=Path), help="Write that TOML to a file.")
@force_option
@json_option
def show(
    file: str,
    weapon: str | None,
    shield: str | None,
    as_toml: bool,
    output: Path | None,
    force: bool,
    as_json: bool,
    **settled: str | bool | None,
) -> None:
    """What was read from a sheet, stat block or roster, assumed, and ignored.

    FILE may be - for standard input.
    """
    from mantlet.api.characters import as_scenario_toml, characters
    from mantlet.errors import blame
    from mantlet.readers.characters import read_file
    from mantlet.readers.checking import check
    from mantlet.render.reports.characters import characters_report

    readings = read_file(file, check(settled, ReadOptions))
    with blame(file=file):
        found = characters(readings, weapon, shield)
    if output:
        save(output, as_scenario_toml(found).encode(), force)
    if as_toml and not as_json:
        click.echo(as_scenario_toml(found), nl=False)
    elif as_json or not output:
        print_report(characters_report(found), "json" if as_json else "text")


@click.command()
@click.argument("kind", type=click.Choice(["scenario", "rules"]), default="scenario")
@click.option("-o", "--output", type=click.Path(path_type=Path), help="Default: standard output.")
@force_option
@json_option
def schema(kind: str, output: Path | None, force: bool, as_json: bool) -> None:
    """The JSON Schema of a scenario or a rule file, for editors."""
    from mantlet.readers.schema import rules_schema, scenario_schema
    from mantlet.render.formats import to_json

    content = to_json(scenario_schema() if kind == "scenario" else rules_schema())
    if output:
        save(output, content, force)
    else:
        click.echo(content, nl=False)
