"""The `fight` commands that look at saved fights, or move them about."""

from pathlib import Path
from typing import TypedDict

import click

from mantlet.cli.output import force_option, json_option, options, reporting, save, show
from mantlet.errors import blame
from mantlet.readers.text import read_text
from mantlet.render.document import Cell, Grid, Report, Text
from mantlet.render.reports.table import log_report, standing_report
from mantlet.table.store import transfer
from mantlet.table.store.listing import Listed, saved_fights
from mantlet.table.store.saved import SavedFight

name_argument = click.argument(
    "name",
    shell_complete=lambda ctx, param, typed: [n for n in SavedFight.names() if n.startswith(typed)],
)


@click.command("show")
@name_argument
@reporting
def show_fight(name: str) -> Report:
    """Everyone in turn order, with their wounds and wear."""
    return standing_report(SavedFight(name).now())


@click.command()
@name_argument
@click.option("--last", type=click.IntRange(1, 10**9), help="Only so many entries.")
@reporting
def log(name: str, last: int | None) -> Report:
    """Every action, die and reason. Add -o log.md for Markdown."""
    return log_report(SavedFight(name).now(last))


@click.command("list")
@reporting
def list_fights() -> Report:
    """The saved fights, the latest played first."""
    fights = list(map(_listed, saved_fights()))
    rows: list[list[Cell]] = [
        [e["name"], e["system"], e["round"], e["played"], e["latest"]] for e in fights
    ]
    grid = Grid(["Name", "System", "Round", "Played", "Latest"], rows)
    return Report("", [grid if rows else Text("No fights are saved.")], {"fights": fights})


class _ListedFight(TypedDict):
    name: str
    system: str
    round: int | str  # empty if the fight cannot be opened
    played: str
    latest: str
    id: str


def _listed(fight: Listed) -> _ListedFight:
    return {
        "name": fight.name,
        "system": fight.system,
        "round": fight.round if fight.system else "",
        "played": f"{fight.played.astimezone():%Y-%m-%d %H:%M}",
        "latest": fight.latest,
        "id": fight.id,
    }


@click.command("export")
@name_argument
@click.option("-o", "--output", type=click.Path(path_type=Path), help="Default: standard output.")
@options(force_option, json_option)
def export_fight(name: str, output: Path | None, force: bool, as_json: bool) -> None:
    """The whole fight as JSON."""
    content = transfer.export_fight(SavedFight(name))
    if output:
        save(output, content, force)
    else:
        click.echo(content)


@click.command("import")
@click.argument("file")
@click.option("--name", help="Save it under another name.")
@json_option
def import_fight(file: str, name: str | None, as_json: bool) -> None:
    """Save a fight that was exported."""
    with blame(file=file):
        saved = transfer.import_fight(read_text(file, transfer.MAX_EXPORT_BYTES), name)
    show(standing_report(saved.now()), "json" if as_json else "text")


@click.command()
@name_argument
@click.confirmation_option(prompt="Delete this fight for good?")
@json_option
def delete(name: str, as_json: bool) -> None:
    """Remove a saved fight for good."""
    SavedFight(name).delete()
    show(Report(f"Deleted {name}", [], {"deleted": name}), "json" if as_json else "text")


@click.command()
@options(name_argument, click.argument("new_name"), json_option)
def rename(name: str, new_name: str, as_json: bool) -> None:
    """Give a saved fight another name."""
    show(standing_report(SavedFight(name).rename(new_name).now()), "json" if as_json else "text")


@click.command()
@options(name_argument, click.argument("new_name"), json_option)
def copy(name: str, new_name: str, as_json: bool) -> None:
    """Save a fight again under another name, with its history."""
    show(standing_report(SavedFight(name).copy(new_name).now()), "json" if as_json else "text")


COMMANDS = [show_fight, log, list_fights, export_fight, import_fight, rename, copy, delete]
