"""The rules, the rulings and their switches."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct, to_builtins

from mantlet.engine.ledger import RegisterEntry
from mantlet.errors import unknown
from mantlet.gurps.rules import Rulings as GurpsRulings
from mantlet.narration.register import register
from mantlet.osr.rules import Rulings as OsrRulings
from mantlet.readers.checking import slug
from mantlet.readers.shield_rules import built_in_rules
from mantlet.render.document import Cell, Element, Grid, Heading, Report, Text

GAME_NAMES = {"gurps": "GURPS", "osr": "Old-school"}
_SWITCHES: dict[str, Struct] = {"gurps": GurpsRulings(), "osr": OsrRulings()}
_SECTIONS = {"house": "rules", "ruling": "rulings", "book": "book rules"}


def entries_of(game: str) -> list[RegisterEntry]:
    """Every rule and ruling of `gurps` or `osr`."""
    shield_rules = [
        RegisterEntry(
            rule.id, "house", rule.text, rule.name, rule.source,
            f"odds ogre-at-the-gate --rules {rule.id}",
        )
        for rule in (built_in_rules().values() if game == "osr" else ())
    ]  # fmt: skip
    return [*shield_rules, *register(game).values()]


def switches_of(game: str) -> dict[str, Any]:
    """The rulings that can be changed, with their defaults."""
    return dict(to_builtins(_SWITCHES[game]))


def rules_report(games: Iterable[str], wanted: str | None = None, full: bool = False) -> Report:
    """The register. `wanted` narrows it to ids that hold that text; `full` adds every detail."""
    blocks: list[Element] = []
    data: dict[str, Any] = {}
    games = list(games)
    for game in games:
        switches = switches_of(game)
        entries = [entry for entry in entries_of(game) if slug(wanted or "") in entry.id]
        data[game] = [
            to_builtins(entry) | ({"default": switches[entry.id]} if entry.id in switches else {})
            for entry in entries
        ]
        for kind, section in _SECTIONS.items():
            found = [entry for entry in entries if entry.kind == kind]
            if found and (full or wanted or kind != "book"):
                blocks.append(Heading(f"{GAME_NAMES[game]} {section}"))
                blocks.append(_table(found, switches, full or bool(wanted)))
    if not blocks:
        raise unknown("rule", wanted, (entry.id for game in games for entry in entries_of(game)))
    if not (full or wanted):
        blocks.append(
            Text(
                "Change a switch under [rulings], or with --ruling ID=VALUE. "
                "`mantlet rules ID` gives a rule's source, and a command that shows it.",
                "aside",
            )
        )
    return Report("", blocks, data)


def _table(entries: list[RegisterEntry], switches: dict[str, Any], full: bool) -> Grid:
    columns: dict[str, list[Cell]] = {
        "Id": [entry.id for entry in entries],
        "Rule": [entry.text for entry in entries],
        "Switch": [str(switches.get(entry.id, "")).lower() for entry in entries],
        "Source": [entry.source * full for entry in entries],
        "Shown by": [f"mantlet {e.shown_by}" * bool(full and e.shown_by) for e in entries],
    }
    columns = {name: cells for name, cells in columns.items() if any(cells)}
    return Grid.of_columns(columns)
