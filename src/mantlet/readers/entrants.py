"""The fighters of a scenario: typed in, or read from the sheets and stat blocks that it names."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from msgspec import Struct, to_builtins
from msgspec.structs import replace

from mantlet.engine.formations import check_ward
from mantlet.engine.remarks import Remark, as_remark, led_by
from mantlet.errors import InputError, RuleError, blame, pick_name
from mantlet.gurps.rules import Rules as GurpsRules
from mantlet.osr.model import Fighter as OsrFighter
from mantlet.readers import gurps_fighters, osr_fighters
from mantlet.readers.checking import check, check_as, plain_keys
from mantlet.readers.keys import (
    MAX_COUNT,
    MAX_UNPLAYED,
    GurpsFighterKeys,
    OsrFighterKeys,
    ScenarioKeys,
    Text,
)
from mantlet.readers.reading import Reading, ReadOptions
from mantlet.readers.text import read_text
from mantlet.scenario import AnyFighter, AnyRules, Origin

MAX_FIGHTERS = 2 * MAX_COUNT
_HOW_TO_READ = ("pick", "ac_runs", "shield_in_ac")
_NOTHING_TO_READ = Remark(
    "there is no sheet or stat block for this to apply to.", "Give `sheet` or `statblock`."
)


class Files(Struct, frozen=True):
    """The folder in which a scenario's files are found, or None where it may name no files."""

    folder: Path | None

    @contextmanager
    def reading(self, name: str, key: str) -> Iterator[str]:
        """A file's text. A refusal raised while it is being read names the file."""
        if self.folder is None:
            raise InputError("files cannot be named here. Send the content itself.", key)
        path = self.folder / (
            name if Path(self.folder / name).exists() else name.replace("\\", "/")
        )
        with blame(key):
            try:
                text = read_text(path if name != "-" else name)
            except InputError as error:
                raise InputError(led_by(f"{name}:", error.problem)) from None
        with blame(file=name):
            yield text


class Entrant(Struct):
    """A fighter, and how many of them there are. `descending` says how their AC was given."""

    fighter: AnyFighter
    count: int
    origin: Origin
    descending: bool = False


def system_of(rules: AnyRules) -> str:
    """The `system` that these rules belong to."""
    if isinstance(rules, GurpsRules):
        return "gurps3" if rules.edition == 3 else "gurps"
    return rules.system


def build_entrant(
    table: dict[str, Any], rules: AnyRules, files: Files, reading: Reading | None = None
) -> Entrant:
    """Build one fighter. The keys in `table` override any `reading`, sheet or stat block."""
    table = plain_keys(table)
    reading = reading or _naming_unread(_read(table, system_of(rules), files))
    assumed = []
    if reading:
        from mantlet.readers.characters import overridden

        assumed = [note for note in reading.assumed if table.get(as_remark(note).about) is None]
        table = overridden(reading, table)
        if reading.unplayed:
            table.setdefault("unplayed", to_builtins(reading.unplayed[:MAX_UNPLAYED]))
    elif spare := [key for key in (*_HOW_TO_READ, "use_shield") if table.get(key) is not None]:
        raise InputError(_NOTHING_TO_READ, spare[0])
    keys: GurpsFighterKeys | OsrFighterKeys
    fighter: AnyFighter
    if isinstance(rules, GurpsRules):
        keys = check(table, GurpsFighterKeys)
        fighter = gurps_fighters.build_fighter(keys, rules, assumed)
    else:
        keys = check(table, OsrFighterKeys)
        fighter = osr_fighters.build_fighter(keys, rules.base, assumed)
        given = [key for key, value in table.items() if value is not None]
        assumed += osr_fighters.lacking(keys, given, rules, reading)
    spent = ("sheet", "statblock", *_HOW_TO_READ)
    origin = Origin(
        {key: value for key, value in table.items() if key not in spent and value is not None},
        tuple(map(_sentence, assumed)),
        tuple(reading.spare_shields) if reading else (),
        keys.weight,
        keys.meets if isinstance(keys, OsrFighterKeys) else None,
    )
    return Entrant(fighter, keys.count, origin, table.get("dac") is not None)


def _sentence(note: str) -> Remark:
    remark = as_remark(note)
    return Remark(f"{remark.fact[:1].upper()}{remark.fact[1:].rstrip('.')}.", remark.advice)


def _naming_unread(reading: Reading | None) -> Reading | None:
    """Add the file's unread fighters to `assumed`, which is all that a scenario's results show."""
    return reading and replace(reading, assumed=[*reading.assumed, *reading.unread])


def read_options(table: dict[str, Any], system: str) -> ReadOptions:
    """The options for reading a sheet or stat block, taken from a fighter's keys."""
    given = {key: table[key] for key in _HOW_TO_READ if key in table}
    has_shield = str(table.get("shield") or "none").casefold() not in ("none", "false", "no")
    return check({**given, "system": system, "given_shield": has_shield}, ReadOptions)


def _read(table: dict[str, Any], system: str, files: Files) -> Reading | None:
    sheet, statblock = table.get("sheet"), table.get("statblock")
    if sheet is None and statblock is None:
        return None
    from mantlet.readers.characters import read_fighter

    if sheet is not None and statblock is not None:
        both = Remark("give a sheet or a stat block, not both.", "Drop `sheet` or `statblock`.")
        raise InputError(both, "sheet")
    options = read_options(table, system)
    with blame("sheet" if statblock is None else "statblock"):
        text = check_as(sheet if statblock is None else statblock, Text)
        if statblock is not None:
            return read_fighter(statblock if isinstance(statblock, str) else text, options)
    with files.reading(text, "sheet") as content:
        return read_fighter(content, options)


def entrants(keys: ScenarioKeys, rules: AnyRules, files: Files) -> list[Entrant]:
    """All of a scenario's fighters, each with a side and a name of their own."""
    joined: list[tuple[str, Entrant]] = []
    listed = [(f"fighters[{index}]", table) for index, table in enumerate(keys.fighters)]
    leading = [("attacker", keys.attacker)] * (keys.attacker is not None) + listed
    tables = [*leading[:1], ("defender", keys.defender), *leading[1:]]
    for place, table in tables:
        if table is not None:
            with blame(place):
                joined.append((place, build_entrant(table, rules, files)))
    if keys.roster is not None:
        from mantlet.readers.characters import read_fighters

        with files.reading(keys.roster, "roster") as text:
            for reading in read_fighters(text, ReadOptions(system=keys.system)):
                with blame(reading.name):
                    entrant = build_entrant({}, rules, files, _naming_unread(reading))
                joined.append(("roster", entrant))
    if sum(entrant.count for _, entrant in joined) > MAX_FIGHTERS:
        raise InputError(f"there are more than {MAX_FIGHTERS:,} fighters in all.", "fighters")

    names: set[str] = set()
    sides: dict[str, str] = {}
    for number, (place, entrant) in enumerate(joined, 1):
        short = place in ("attacker", "defender")
        name = entrant.fighter.name or (place.title() if short else f"Fighter {number}")
        name = unused_name(name, names)
        names.add(name.casefold())
        side = entrant.fighter.side or (place if short else name)
        side = sides.setdefault(side.casefold(), side)
        entrant.fighter = replace(entrant.fighter, name=name, side=side)
        entrant.origin = replace(entrant.origin, place=place)
    everyone = [entrant for _, entrant in joined]
    for place, entrant in joined:
        with blame(place):
            _find_wards(entrant, everyone)
    _note_missing_saves(everyone, plain_keys(keys.attack))
    return everyone


def _find_wards(entrant: Entrant, everyone: list[Entrant]) -> None:
    """Put the full names of those whom a fighter guards in place of what was typed."""
    guard = entrant.fighter
    if guard.formation and not guard.has_shield:
        raise InputError(
            f"{guard.name} has no shield to form a {guard.formation} with.", "formation"
        )
    if not guard.guards:
        return
    named = {each.fighter.name: each.fighter for each in everyone}
    with blame("guards"):
        wards = tuple(dict.fromkeys(pick_name("fighter", given, named) for given in guard.guards))
        try:
            for ward in wards:
                check_ward(guard, named[ward], is_alone=entrant.count == 1)
        except RuleError as error:  # here the sides are part of the input
            raise InputError(Remark(error.problem, "Give them the same `side`.")) from None
    entrant.fighter = replace(guard, guards=wards)
    entrant.origin = replace(entrant.origin, keys=entrant.origin.keys | {"guards": list(wards)})


def _note_missing_saves(everyone: list[Entrant], attack: dict[str, Any]) -> None:
    """Say who has no save, among those whom a foe attacks with magic."""
    fighters = [(each, each.fighter) for each in everyone if isinstance(each.fighter, OsrFighter)]
    casters = {fighter.side for _, fighter in fighters if fighter.kind == "magic"}
    if fighters and str(attack.get("kind")).casefold() == "magic":
        casters.add(fighters[0][1].side)
    note = _sentence(osr_fighters.NO_SAVE)
    for entrant, fighter in fighters:
        said = entrant.origin.assumed
        has_foe = len(casters) > (fighter.side in casters)
        has_save = fighter.save is not None or fighter.saves
        if has_foe and not has_save and attack.get("save") != "none" and note not in said:
            entrant.origin = replace(entrant.origin, assumed=(*said, note))


def unused_name(name: str, taken: set[str], start: int = 2) -> str:
    """The name, numbered if need be, so that it is none of the lower-cased `taken`."""
    candidate, number = name, start
    while candidate.casefold() in taken:
        candidate, number = f"{name} {number}", number + 1
    return candidate
