"""A saved fight as a scenario for the lab."""

from collections import Counter
from typing import Any

from msgspec import to_builtins

from mantlet.osr.rules import Rules as OsrRules
from mantlet.readers.entrants import unused_name
from mantlet.readers.house_rules import rule_table
from mantlet.readers.scenarios import Source
from mantlet.table.state import WOUND_KEYS, Fight


def restaged(fight: Fight) -> Source:
    """The fighters unhurt, with identical ones as one entry and a count. Players come first."""
    tables: list[dict[str, Any]] = []
    kind_of: dict[str, int] = {}
    for each in sorted(
        fight.combatants, key=lambda e: (not e.fighter.asked, e.side, e.place or ())
    ):
        table = {k: v for k, v in each.keys.items() if k not in WOUND_KEYS} | {"side": each.side}
        if table not in tables:
            tables.append(table)
        kind_of[each.name] = tables.index(table)
    counts, taken = Counter(kind_of.values()), set[str]()
    for table in tables:
        table["name"] = unused_name(str(table.get("name") or "Fighter"), taken)
        taken.add(table["name"].casefold())
    for table in (table for table in tables if table.get("guards")):
        table["guards"] = list({tables[kind_of[ward]]["name"]: None for ward in table["guards"]})
    document = {
        "system": fight.system,
        "rules": list(fight.rules.on),
        "rulings": to_builtins(fight.rules.rulings),
        "house_rules": [*map(rule_table, fight.own_rules)],
        "initiative": fight.initiative,
        "fighters": [table | {"count": counts[kind]} for kind, table in enumerate(tables)],
    }
    if isinstance(fight.rules, OsrRules):
        document["ac_style"] = "descending" if fight.rules.descending else "ascending"
    return Source(document)
