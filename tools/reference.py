"""Fill the docs' generated tables, and write the JSON Schemas, from the code itself."""

import re
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Literal, get_args, get_origin

from msgspec import NODEFAULT, Struct
from msgspec.structs import fields

from mantlet.engine.rule_parts import declared
from mantlet.gurps.catalog import STOCK
from mantlet.gurps.parts import Narrowed
from mantlet.gurps.traits import TRAITS
from mantlet.narration.osr.powers import power_line
from mantlet.osr.games import GAMES
from mantlet.readers import gurps_rules, keys, shield_rules
from mantlet.readers.effects import GURPS, OSR
from mantlet.readers.powers import osr_power
from mantlet.readers.schema import rules_schema, scenario_schema
from mantlet.readers.stock_powers import stock_powers
from mantlet.render.formats import to_json
from mantlet.render.registers import GAME_NAMES, entries_of, switches_of
from mantlet.table import actions
from tools.limits import sizes

ROOT = Path(__file__).parent.parent
_STOCKS = {"gurps": GURPS.stock, "osr": OSR.stock}
_REGION = re.compile(r"(<!-- generated: ([\w -]+) -->\n).*?(<!-- end -->)", re.DOTALL)


def _table(columns: list[str], rows: list[list[str]]) -> str:
    return "".join(f"| {' | '.join(row)} |\n" for row in [columns, ["---"] * len(columns), *rows])


def _choices(kind: object) -> list[str]:
    """The words that a key takes, if it takes a fixed set."""
    if get_origin(kind) is Literal:
        return list(get_args(kind))
    members = get_args(kind) if get_origin(kind) not in (dict, list) else ()
    return [word for member in members for word in _choices(member)]


def _keys(struct: type[Struct], but: Collection[str] = ()) -> str:
    rows = []
    for field in fields(struct):
        if field.name in (*struct.__mro__[1].__struct_fields__, *but):
            continue
        kind, *annotations = get_args(field.type)
        notes = [[each.description for each in annotations if each.description][-1]]
        if len(words := _choices(kind)) > 1:
            notes.append(f"One of {', '.join(f'`{word}`' for word in words)}.")
        if field.required:
            notes.append("Required.")
        elif field.default not in (None, NODEFAULT, "", False) and "Default" not in notes[0]:
            notes.append(f"Default: `{str(field.default).lower()}`.")
        rows.append([f"`{field.encode_name}`", " ".join(notes)])
    return _table(["Key", "Meaning"], rows) if rows else "It takes no keys.\n"


def _register(game: str, kind: str) -> str:
    elsewhere = {*_STOCKS[game].offered, *(TRAITS if game == "gurps" else ())}
    listed = (each for each in entries_of(game) if each.id not in elsewhere)
    switches, entries = switches_of(game), [each for each in listed if each.kind == kind]
    columns = {
        "Id": [f"`{entry.id}`" for entry in entries],
        "Rule": [entry.text for entry in entries],
        "Source": [entry.source for entry in entries],
        "Switch": [f"`{switches[e.id]}`".lower() if e.id in switches else "" for e in entries],
        "Shown by `mantlet ...`": [f"`{e.shown_by}`" if e.shown_by else "" for e in entries],
    }
    columns = {name: cells for name, cells in columns.items() if any(cells)}
    return _table(list(columns), [list(row) for row in zip(*columns.values(), strict=True)])


def _traits() -> str:
    takes = {"nothing": "`true`", "level": "A level", "cause": "`{ cr = 2 }`"}
    rows = [[f"`{t.id}`", takes[t.takes], t.text, t.page] for t in TRAITS.values()]
    return _table(["Id", "Takes", "Effect", "Page"], rows)


def _conditions(game: str) -> str:
    offered = _STOCKS[game].offered.values()
    rows = [[f"`{e.id}`", e.text, e.source, "yes" if e.lasting else ""] for e in offered]
    return _table(["Id", "Effect", "Source", "Lasts into the next fight"], rows)


def _stock_powers() -> str:
    games = GAMES["ose"], GAMES["bfrpg"]
    rows = [
        [name, *(power_line(osr_power(name, game)) for game in games)]
        for name in stock_powers(games[0])
    ]
    return _table(["Power", *(game.name for game in games)], rows)


def _actions() -> str:
    parts = (
        f"### `{name}`\n\n{kind.__doc__}\n\n{_keys(kind)}" for name, kind in actions.ACTIONS.items()
    )
    return "\n".join(parts)


def _stock() -> str:
    rows = [
        [f"`{d.base}`", str(d.db), f"{d.cost:g}", f"{d.weight:g}", f"{d.dr}/{d.hp}", d.source]
        for d in STOCK.values()
    ]
    return _table(["Name", "DB", "$", "lb", "DR/HP", "Source"], rows)


def _narrowing() -> str:
    """The keys that defenses and modifiers share, each with the words that it takes."""
    spelled = {each.name: each.encode_name for each in fields(Narrowed)}
    rows = [
        [f"`{spelled[key]}`", part.doc, ", ".join(f"`{word}`" for word, _ in part.options)]
        for key, (part, _) in declared(Narrowed).items()
    ]
    return _table(["Key", "Meaning", "Words"], rows)


def _sizes() -> str:
    return _table(["What", "Limit"], [list(row) for row in sizes().items()])


def _region(name: str) -> str:
    game, _, kind = name.partition(" ")
    if game in GAME_NAMES:
        return _conditions(game) if kind == "conditions" else _register(game, kind)
    tables = {
        "actions": _actions, "sizes": _sizes, "stock": _stock, "stock powers": _stock_powers,
        "traits": _traits, "NarrowingKeys": _narrowing,
    }  # fmt: skip
    if table := tables.get(name):
        return table()
    struct = (vars(gurps_rules) | vars(shield_rules) | vars(keys))[name]
    is_narrowed = struct in (gurps_rules.DefenseKeys, gurps_rules.RuleModifierKeys)
    return _keys(struct, declared(Narrowed) if is_narrowed else ())


def generated() -> Iterator[tuple[Path, str]]:
    """Each file that holds generated text, and what it should hold."""
    yield ROOT / "schema" / "scenario.json", to_json(scenario_schema()).decode()
    yield ROOT / "schema" / "rules.json", to_json(rules_schema()).decode()
    for path in sorted((ROOT / "docs").glob("*.md")):
        text = path.read_text("utf-8")
        if _REGION.search(text):
            yield path, _REGION.sub(lambda found: found[1] + _region(found[2]) + found[3], text)


if __name__ == "__main__":
    for file, content in generated():
        file.write_text(content, "utf-8")
