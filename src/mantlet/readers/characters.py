"""Fighters from whatever a user has. Formats are told apart by content."""

import re
from pathlib import Path
from typing import Any

from mantlet.engine.remarks import Remark
from mantlet.errors import AmbiguousError, InputError, blame, pick_name
from mantlet.readers.checking import plain_keys, slug
from mantlet.readers.overrides import (
    another_shield,
    drop_rivals,
    fit_riders,
    value_at,
    weapon_index,
)
from mantlet.readers.reading import Reading, ReadOptions
from mantlet.readers.text import read_text
from mantlet.scenario import game_name, game_of

_ARMOR_CLASS = re.compile(r"\b(?:AC|Armou?r Class)\b\W{0,6}[0-9]")
_OLD_SCHOOL_FIGURE = re.compile(
    r"\b(AC|CA|HD|DV|THAC[0O]|(?i:Armou?r Class|Hit Dice|Morale|Save As|No\. Appearing))"
    r"\W{0,6}[0-9]"
)
_GURPS_FIGURE = re.compile(r"\b(ST|DX|IQ|HT|DR|FP|SM|Dodge|Parry|Basic Speed)\W{0,6}[0-9]")
_OF_A_SAVE = {"save", "save_modifier", "saved"}
_ABILITY_BONUSES = {
    "str_attack": ("str", "attack_bonus"),
    "str_damage": ("str", "damage"),
    "dex_attack": ("dex", "attack_bonus"),
}


def read_fighters(text: str, options: ReadOptions | None = None) -> list[Reading]:
    """Every fighter in a character sheet, a CSV roster or a text of stat blocks."""
    options = options or ReadOptions()
    readings = _in_any_format(text, options)
    if options.pick and len(readings) > 1:
        with blame("pick"):
            name = pick_name("fighter", options.pick, [reading.name for reading in readings])
        readings = [next(reading for reading in readings if reading.name == name)]
    wanted, found = options.system, readings[0].system
    if wanted and (game_of(wanted) == "gurps") != (found == "gurps"):
        raise _of_another_game(f"a {readings[0].format}", wanted)
    return readings


def _of_another_game(what: str, system: str) -> InputError:
    unusable = f"it is {what}, which cannot be used in {game_name(system)}."
    return InputError(Remark(unusable, f"The `system` here is {system}."))


def _in_any_format(text: str, options: ReadOptions) -> list[Reading]:
    from mantlet.readers.sheets import read_sheets

    if sheets := read_sheets(text):
        return _fourth_edition(sheets, "sheet", options)
    from mantlet.readers.roster import read_roster

    if roster := read_roster(text, options):
        return roster
    return _stat_blocks(text, options)


def _stat_blocks(text: str, options: ReadOptions) -> list[Reading]:
    """Read stat blocks. A text that has both games' is old-school, unless `system` says GURPS."""
    from mantlet.readers.sheets.printed import read_printed, sounds_like_gurps
    from mantlet.readers.statblocks import read_statblocks

    for_gurps = game_of(options.system or "") == "gurps"
    refusal = None
    if not for_gurps and (_ARMOR_CLASS.search(text) or not sounds_like_gurps(text)):
        try:
            return read_statblocks(text, options)
        except InputError as error:
            refusal = error
    if blocks := read_printed(text, options.pick):
        return _fourth_edition(blocks, "stat block", options)
    if not for_gurps and refusal is None:
        try:
            return read_statblocks(text, options)
        except InputError as error:
            refusal = error
    raise _in_its_own_terms(text, refusal, options.system)


def _in_its_own_terms(text: str, old_school: InputError | None, system: str | None) -> InputError:
    """The error for a text that no reader took, from the game that it looks most like."""
    from mantlet.readers.sheets.printed import WHAT_A_BLOCK_NEEDS, sounds_like_gurps

    lead = len(set(_OLD_SCHOOL_FIGURE.findall(text))) - len(set(_GURPS_FIGURE.findall(text)))
    if lead > 0:
        return old_school or _of_another_game("an old-school stat block", system or "gurps")
    if old_school and lead == 0 and not sounds_like_gurps(text):
        return old_school
    return InputError(
        "it is not a GCS, Foundry or GCA5 sheet, a CSV roster or a GURPS stat block. "
        + WHAT_A_BLOCK_NEEDS
    )


def _fourth_edition(readings: list[Reading], what: str, options: ReadOptions) -> list[Reading]:
    if options.system == "gurps3":
        raise _of_another_game(f"a fourth-edition {what}", options.system)
    return readings


def read_file(path: str | Path, options: ReadOptions | None = None) -> list[Reading]:
    """Every fighter in a file, or in standard input for `-`."""
    with blame(file="standard input" if str(path) == "-" else str(path)):
        return read_fighters(read_text(path), options)


def read_fighter(text: str, options: ReadOptions | None = None) -> Reading:
    """The one fighter in a text, or the one that `options.pick` names."""
    first, *others = readings = read_fighters(text, options)
    if others:
        names = ", ".join(reading.name for reading in readings[:20])
        raise AmbiguousError(
            Remark(
                f"it holds {len(readings)} fighters ({names}).", "Name one with `pick`, or --pick."
            )
        )
    return first


def overridden(reading: Reading, overrides: dict[str, Any]) -> dict[str, Any]:
    """A fighter as read, with a scenario's own keys on top."""
    table, overrides = dict(reading.table), dict(overrides)
    if name := overrides.pop("use_shield", None):
        shields = [table["shield"]] if isinstance(table.get("shield"), dict) else []
        named = {each.get("name", "shield"): each for each in [*shields, *reading.spare_shields]}
        with blame("use_shield"):
            table["shield"] = named[pick_name("shield", str(name), named)]
    shield = overrides.get("shield")
    tweaked = isinstance(shield, dict) and not {"name", "base", "db"} & set(plain_keys(shield))
    if shield is not None and not tweaked:
        overrides["shield"] = another_shield(table.pop("shield", None), shield)
    weapon = overrides.get("weapon")
    if isinstance(weapon, dict) and table.get("weapons"):
        weapons = table["weapons"] = list(table["weapons"])
        given = set(plain_keys(weapon))
        is_another = "skill" in given and given & {"name", "damage"}
        if not is_another or (overrides.get("use_weapon") and "name" not in given):
            index = weapon_index(weapons, overrides.get("use_weapon"))
            weapons[index] = _merged(weapons[index], overrides.pop("weapon"))
    if "hd" in overrides and reading.system != "gurps":
        table = _without_hit_dice_figures(table)
    if isinstance(overrides.get("dr"), int | str):
        table.pop("dr_versus", None)
    if "hp" in overrides:
        table.pop("hp_left", None)
    if "fp" in overrides:
        table.pop("fp_left", None)
    if reading.system == "gurps":
        _lay_skills(table, overrides)
    if "damage" in overrides and isinstance(table.get("attack_bonus"), list):
        table["attack_bonus"] = table["attack_bonus"][0]
    if reading.system != "gurps":
        _settle_riders(table, overrides)
    _lay_by_name(table, overrides)
    return _merged(table | _without_abilities(table, overrides), overrides)


def _lay_skills(table: dict[str, Any], overrides: dict[str, Any]) -> None:
    """Lay typed skills on the sheet's, with names as spelled and `acrobatics` kept in step."""
    skills = dict(table.pop("skills", {}))
    names = {slug(name): name for name in skills}
    if "acrobatics" in names and overrides.get("acrobatics") is not None:
        skills[names["acrobatics"]] = overrides["acrobatics"]
    typed = overrides.get("skills", {})
    if isinstance(typed, dict) and skills:
        overrides["skills"] = skills | {names.get(slug(k), k): n for k, n in typed.items()}
        if "acrobatics" in map(slug, typed):
            table.pop("acrobatics", None)


def _settle_riders(table: dict[str, Any], overrides: dict[str, Any]) -> None:
    """Fit an old-school block's riders to the keys on top of it."""
    if {"weapon", "damage"} <= overrides.keys():  # another weapon altogether
        table.pop("on_hit", None)
        table.pop("counts_as", None)
    fit_riders(table, overrides.get("damage"))
    rider, old = overrides.get("on_hit"), table.get("on_hit")
    if isinstance(rider, dict):
        if not rider or plain_keys(rider).keys() - _OF_A_SAVE:
            table.pop("on_hit", None)
        elif isinstance(old, list):
            overrides["on_hit"] = [each and _merged(each, rider) for each in old]


def _lay_by_name(table: dict[str, Any], overrides: dict[str, Any]) -> None:
    """Add typed conditions and powers to those that were read. An empty list clears them."""
    for key in ("conditions", "powers"):
        if (own := overrides.get(key)) and key in table:
            own = own if isinstance(own, list) else [own]
            names = set(map(_name_of, own))
            overrides[key] = [each for each in table[key] if _name_of(each) not in names] + own


def _name_of(entry: Any) -> str:
    return slug(value_at(entry, "name") or entry)


def _without_hit_dice_figures(table: dict[str, Any]) -> dict[str, Any]:
    """Drop the hit points and attack bonuses, which overridden Hit Dice make stale."""
    kept = {key: value for key, value in table.items() if key not in ("hp", "attack_bonus")}
    if "attacks" in kept:
        kept["attacks"] = [_without_hit_dice_figures(way) for way in kept["attacks"]]
    return kept


def _without_abilities(table: dict[str, Any], overrides: dict[str, Any]) -> dict[str, int]:
    """Zero the ability bonus to each overridden figure, since an override is a total."""
    return {
        bonus: 0
        for bonus, (score, figure) in _ABILITY_BONUSES.items()
        if figure in overrides and score not in overrides and table.keys() & {score, bonus}
    }


def _merged(table: dict[str, Any], overrides: dict[str, Any]) -> dict[str, Any]:
    merged = plain_keys(table)
    for key in overrides:
        drop_rivals(merged, key)
    for key, value in plain_keys(overrides).items():
        old = merged.get(key)
        if key == "dr" and isinstance(old, int) and isinstance(value, dict):
            old = {"default": old}
        replaces = key == "dr_versus" or (key == "on_hit" and not value)
        if isinstance(old, dict) and isinstance(value, dict) and not replaces:
            value = _merged(old, value)
        merged[key] = value
    return merged
