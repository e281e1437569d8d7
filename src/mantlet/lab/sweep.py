"""One or two scenario keys over a range of values."""

import re
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Executor
from functools import partial
from itertools import product
from math import prod
from typing import Any, Literal, get_args

from msgspec import Struct

from mantlet.api.odds import odds
from mantlet.engine.dice import plain_signs
from mantlet.engine.remarks import Remark
from mantlet.errors import InputError, RuleError, quoted
from mantlet.gurps.attack.odds import Odds
from mantlet.gurps.model import DefenseId
from mantlet.gurps.rules import require_fourth_edition
from mantlet.lab.overruled import overruling
from mantlet.lab.workers import Progress, each_result
from mantlet.narration.rounds import not_played
from mantlet.narration.words import listed
from mantlet.readers.overrides import parse_value
from mantlet.readers.scenarios import Source
from mantlet.scenario import Scenario

Measure = Literal["injury", "p-injury", "shield-damage", "attacker-wins", "defender-wins", "rounds"]
MEASURES: tuple[Measure, ...] = get_args(Measure)
MAX_CELLS = 2500
_LONGEST_LIST = 10_000
_RANGE = re.compile(r"([+-]?[0-9]{1,7})\.\.([+-]?[0-9]{1,7})(?::([1-9][0-9]{0,6}))?")
_OF_ONE_ATTACK = ("injury", "p-injury", "shield-damage")
_QUICK_MB = 20


class Cell(Struct, frozen=True):
    """One point of a sweep. Where the rules forbid it, `value` is None and `why` says so."""

    value: float | None
    by_defense: dict[DefenseId, float] = {}
    margin: float = 0
    why: str = ""
    notes: tuple[str, ...] = ()


class Sweep(Struct, frozen=True):
    """A measure at each combination of values. The last key varies fastest in `cells`."""

    measure: Measure
    keys: dict[str, list[Any]]
    cells: list[Cell]
    notes: tuple[str, ...] = ()


def parse_values(text: str) -> list[Any]:
    """Values from `-2..2`, `0..20:5` or `small,medium,large`."""
    if span := _RANGE.fullmatch(plain_signs(text).replace(" ", "")):
        first, last, step = int(span[1]), int(span[2]), int(span[3] or 1)
        values = range(first, last + 1, step) if first <= last else range(first, last - 1, -step)
        _check_cells(len(values))
        return list(values)
    if ".." in text or not text.strip():
        raise InputError(f"{quoted(text)} will not do. Write -2..2, 0..20:5 or small,medium.")
    if len(text) > _LONGEST_LIST:
        raise InputError(f"a list of values may have up to {_LONGEST_LIST:,} characters.")
    return [parse_value(each) for each in re.split(r",(?![^\[]*\])", text)]


def _check_cells(count: int) -> None:
    if not 1 <= count <= MAX_CELLS:
        raise InputError(f"that is {count:,} points, and a sweep takes 1 to {MAX_CELLS:,}.")


def sweep(
    source: Source,
    keys: Mapping[str, Sequence[Any]],
    measure: Measure = "injury",
    *,
    defense: DefenseId | None = None,
    fights: int = 20_000,
    seed: int = 1,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Sweep:
    """A measure of one attack, or of the whole fight, as one or two keys vary.

    Small duels are exact. Larger ones, and groups, are simulated `fights` times.

    >>> source = mantlet.open_source("fighter-and-orc")
    >>> [cell.value for cell in mantlet.sweep(source, {"defender.ac": [12, 14]}, "p-injury").cells]
    [0.28125, 0.21875]
    """
    if len(keys) not in (1, 2):
        raise InputError("a sweep takes one or two keys, such as defender.sm=-2..2.")
    if defense and measure not in _OF_ONE_ATTACK:
        fact = "in a whole fight the defender's policy picks each defense."
        raise InputError(Remark(fact, "The key for it is `policy`."), "defense")
    _check_cells(prod(map(len, keys.values())))
    points = [dict(zip(keys, values, strict=True)) for values in product(*keys.values())]
    scenarios = [source.changed(point).build() for point in points]
    work = partial(_cell, measure, defense, fights, seed)
    cells = list(each_result(work, scenarios, executor, progress))
    if all(cell.value is None for cell in cells):
        raise RuleError(cells[0].why, file=source.name)
    without_effect = _keys_without_effect(source, keys, points, cells)
    notes = (*without_effect, *dict.fromkeys(note for cell in cells for note in cell.notes))
    return Sweep(measure, {key: list(values) for key, values in keys.items()}, cells, notes)


def _keys_without_effect(
    source: Source,
    keys: Mapping[str, Sequence[Any]],
    points: list[dict[str, Any]],
    cells: list[Cell],
) -> Iterator[str]:
    """A note for each key that others override, or that makes no difference."""
    for key, values in keys.items():
        rests = [str([value for each, value in at.items() if each != key]) for at in points]
        figures = {(rest, cell.value) for rest, cell in zip(rests, cells, strict=True)}
        is_flat = len(values) > 1 and len(figures) == len(set(rests))
        if others := list(overruling(source, key, values)):
            partly = "" if is_flat else " in part"
            yield f"{key} is overridden{partly} by {listed(others)}, which the scenario also gives."
        elif is_flat:
            yield f"{key} changes nothing: the figure does not turn on it, or it is overridden."


def _cell(
    measure: Measure, defense: DefenseId | None, fights: int, seed: int, scenario: Scenario
) -> Cell:
    try:
        if measure in _OF_ONE_ATTACK:
            return _one_attack(scenario, measure, defense)
        return _whole_fight(scenario, measure, fights, seed)
    except RuleError as error:
        return Cell(None, why=error.problem)


def _one_attack(scenario: Scenario, measure: Measure, defense: DefenseId | None) -> Cell:
    result = odds(scenario)
    notes = tuple(map(not_played, result.unplayed))
    if not isinstance(result, Odds):
        if defense or measure == "shield-damage":
            raise InputError("only GURPS has a choice of defense, and damage to shields.")
        return Cell(
            float(result.mean_injury if measure == "injury" else result.p_injury), notes=notes
        )
    require_fourth_edition(result.exchange.rules, "this measure")
    figure = {"injury": "mean_injury", "p-injury": "p_injury"}.get(measure, "mean_shield_damage")
    each = {name: float(getattr(one, figure)) for name, one in result.defenses.items()}
    chosen = result.exchange.offer(defense or result.best).defense
    return Cell(each[chosen], {} if defense else each, notes=notes)


def _whole_fight(scenario: Scenario, measure: Measure, fights: int, seed: int) -> Cell:
    from mantlet.lab.fights import battle, settle
    from mantlet.lab.match import match_of

    if sum(scenario.counts) > 2:
        result = battle(scenario, fights, seed=seed)
    else:
        match = match_of(scenario, melee_answer=True)
        result = settle(match, None, seed, memory_mb=_QUICK_MB, fallback=fights)
    figure = (
        result.rounds if measure == "rounds" else result.sides[measure == "defender-wins"].p_win
    )
    if figure is None:
        return Cell(None, why="the fight may never end.")
    return Cell(figure.value, margin=figure.margin, notes=result.notes)
