"""The rules, the rulings and their switches."""

from collections.abc import Iterable

from mantlet.engine.ledger import RegisterEntry
from mantlet.engine.remarks import Remark
from mantlet.errors import unknown
from mantlet.readers.checking import slug
from mantlet.render.document import Cell, Element, Grid, Heading, Report, Text
from mantlet.render.registers import GAME_NAMES, Switch, entries_of, switches_of
from mantlet.render.replies.reference import RegisteredRule, registered

_SECTIONS = {"house": "rules", "ruling": "rulings", "book": "book rules"}
_HINT = Remark(
    "",
    "Change a switch under [rulings], or with --ruling ID=VALUE. "
    "`mantlet rules ID` gives a rule's source, and a command that shows it.",
)


def rules_report(games: Iterable[str], wanted: str | None = None, full: bool = False) -> Report:
    """The register. `wanted` narrows it to ids that hold that text; `full` adds every detail."""
    blocks: list[Element] = []
    data: dict[str, list[RegisteredRule]] = {}
    games = list(games)
    for game in games:
        switches = switches_of(game)
        entries = [entry for entry in entries_of(game) if slug(wanted or "") in entry.id]
        data[game] = registered(entries, switches)
        for kind, section in _SECTIONS.items():
            found = [entry for entry in entries if entry.kind == kind]
            if found and (full or wanted or kind != "book"):
                blocks.append(Heading(f"{GAME_NAMES[game]} {section}"))
                blocks.append(_table(found, switches, full or bool(wanted)))
    if not blocks:
        raise unknown("rule", wanted, (entry.id for game in games for entry in entries_of(game)))
    if not (full or wanted):
        blocks.append(Text(_HINT, "aside"))
    return Report("", blocks, data)


def _table(entries: list[RegisterEntry], switches: dict[str, Switch], full: bool) -> Grid:
    columns: dict[str, list[Cell]] = {
        "Id": [entry.id for entry in entries],
        "Rule": [entry.text for entry in entries],
        "Switch": [str(switches.get(entry.id, "")).lower() for entry in entries],
    }
    if full:
        columns["Source"] = [entry.source for entry in entries]
        columns["Shown by"] = [f"mantlet {e.shown_by}" if e.shown_by else "" for e in entries]
    columns = {name: cells for name, cells in columns.items() if any(cells)}
    return Grid.of_columns(columns)
