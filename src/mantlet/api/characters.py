"""Fighters read from a user's file, made ready to play without a scenario around them."""

from typing import Any

from msgspec import Struct

from mantlet.engine.remarks import Remark
from mantlet.errors import InputError, blame
from mantlet.readers.checking import check
from mantlet.readers.entrants import Files, build_entrant
from mantlet.readers.keys import ScenarioKeys
from mantlet.readers.reading import Reading
from mantlet.readers.scenarios import build_rules
from mantlet.scenario import AnyFighter


class Character(Struct, frozen=True):
    """A fighter as read. `table` is the same in a scenario's keys."""

    reading: Reading
    table: dict[str, Any]
    fighter: AnyFighter
    assumed: tuple[str, ...]


def characters(
    readings: list[Reading], weapon: str | None = None, shield: str | None = None
) -> list[Character]:
    """Each reading as a fighter, holding the weapon and shield named."""
    found = []
    for reading in readings:
        if reading.system != "gurps" and (weapon or shield):
            raise InputError(
                Remark("this is not a GURPS sheet.", "--weapon and --shield pick only from one.")
            )
        choices = {
            key: name for key, name in (("use_weapon", weapon), ("use_shield", shield)) if name
        }
        rules = build_rules(check({"system": reading.system}, ScenarioKeys))
        with blame(reading.name if len(readings) > 1 else ""):
            entrant = build_entrant(choices, rules, Files(None), reading)
        origin = entrant.origin
        found.append(Character(reading, origin.keys, entrant.fighter, origin.assumed))
    return found


def as_scenario_toml(found: list[Character]) -> str:
    """The fighters as a scenario file, to edit."""
    import tomli_w

    document = {"system": found[0].reading.system, "fighters": [each.table for each in found]}
    return tomli_w.dumps(document)
