"""Conditions, and what a power or a hit does, from their checked keys."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import fields, replace

from mantlet.engine.conditions import FIGURES, OWN, Bonuses, Condition, Conditions, Stock, gained
from mantlet.engine.dice import Dice, parse_dice
from mantlet.engine.effects import PowerEffect
from mantlet.engine.remarks import Remark, unknown_id
from mantlet.errors import InputError, blame, unknown
from mantlet.gurps import conditions as gurps_conditions
from mantlet.osr import conditions as osr_conditions
from mantlet.osr.model import SAVE_NAMES
from mantlet.readers.checking import slug
from mantlet.readers.keys import ConditionKeys, EffectKeys, Keys

_NOUNS = {"paralyzed": "paralysis", "asleep": "sleep", "blind": "blindness", "charmed": "charm"}
_SPELLINGS = {"paralysed": "paralyzed", "blinded": "blind", "sleeping": "asleep"} | {
    noun: condition for condition, noun in _NOUNS.items()
}


class Vocabulary(Struct, frozen=True):
    """A game's stock conditions and its saves, by each spelling. `foreign` keys are the other's."""

    game: str
    stock: Stock[Any]
    saves: Mapping[str, str]
    foreign: tuple[str, ...]


GURPS = Vocabulary(
    "GURPS",
    gurps_conditions.STOCK,
    {"ht": "ht", "will": "will"},
    ("delay", "roll", "needs", "hit_dice", "most_hit_dice", "at_least_one", "undead_only"),
)
OSR = Vocabulary(
    "old-school games",
    osr_conditions.STOCK,
    SAVE_NAMES,
    (
        "dr",
        "db",
        "fatigue",
        "heal_fp",
        "skill",
        "cost",
        "full_cost",
        "wounds_hinder",
        "time",
        "missile",
    ),
)


def as_list(given: Any) -> list[Any]:
    """A key that takes one entry or several, as a list."""
    return given if isinstance(given, list) else [given]


def build_conditions(
    given: ConditionKeys | str | list[ConditionKeys | str], words: Vocabulary
) -> Conditions:
    """A fighter's `conditions`."""
    conditions: Conditions = ()
    for index, entry in enumerate(as_list(given)):
        with blame(f"conditions[{index}]"):
            condition, duration = build_condition(entry, words)
            if duration:
                raise InputError("give a number. Only a power or a hit rolls for it.", "turns")
        conditions = gained(conditions, condition)
    return conditions


def build_condition(
    entry: ConditionKeys | str, words: Vocabulary, level: int = 1
) -> tuple[Condition, Dice | None]:
    """A condition, and the dice for its turns if they are to be rolled."""
    keys = ConditionKeys(id=entry) if isinstance(entry, str) else entry
    _refuse_foreign(keys, words)
    bonuses = Bonuses(**{figure: getattr(keys, figure) * level for figure in FIGURES})
    is_plain = bonuses == Bonuses()
    if keys.id is not None or (is_plain and _stock_id(keys.name or "") in words.stock.offered):
        condition = _from_stock(keys.id or keys.name or "", words.stock)
        if not is_plain or (keys.id and keys.name):
            raise InputError(
                Remark(
                    "a stock condition takes only a number of turns.",
                    "For one of your own, give a `name` and no `id`.",
                )
            )
    elif keys.name:
        condition = Condition(OWN, name=keys.name, bonuses=bonuses, delay=keys.delay)
    else:
        raise InputError(Remark("it needs a name.", "Give a stock `id`, or a `name` of your own."))
    if (turns := dice_of(keys.turns, "turns")) is None:
        return condition, None
    if turns.pools:
        return condition, turns
    if turns.value(0) < 1:
        raise InputError("give 1 or more, or none for a condition that lasts.", "turns")
    return replace(condition, turns=turns.value(0)), None


def _stock_id(given: str) -> str:
    return slug(usual_spelling(given))


def _from_stock(given: str, stock: Stock[Any]) -> Condition:
    if _stock_id(given) not in stock.offered:
        raise unknown_id("condition", given, stock.offered)
    return stock.new(_stock_id(given))


def dice_of(given: int | str | None, key: str, level: int = 1) -> Dice | None:
    """The dice that a key gives, if it is given, once for each level."""
    with blame(key):
        return None if given is None else parse_dice(str(given)).repeated(level)


def build_effect(keys: EffectKeys, words: Vocabulary, level: int = 1) -> PowerEffect:
    """What a power or a hit does, at this level."""
    _refuse_foreign(keys, words)
    if keys.save is not None and slug(keys.save) not in (*words.saves, "none"):
        raise unknown("save", keys.save, words.saves, "save")
    condition = duration = None
    if keys.condition is not None:
        with blame("condition"):
            condition, duration = build_condition(keys.condition, words, level)
    return PowerEffect(
        keys.name or _name_for(keys, condition, words),
        words.saves.get(slug(keys.save)),
        keys.save_modifier,
        keys.saved,
        dice_of(keys.damage, "damage", level),
        dice_of(keys.heal, "heal", level),
        dice_of(keys.fatigue, "fatigue", level),
        condition,
        duration,
        labels(keys.ends),
        keys.kills,
        dice_of(keys.heal_fp, "heal_fp", level),
    )


def build_rider(keys: EffectKeys | None, words: Vocabulary) -> PowerEffect | None:
    """An `on_hit`. An empty table is none."""
    with blame("on_hit"):
        return None if keys is None or keys == EffectKeys() else build_effect(keys, words)


def labels(given: str | list[str]) -> tuple[str, ...]:
    """Some ids or names, with each stock id in its usual spelling."""
    return tuple(usual_spelling(each) for each in as_list(given) if each)


def usual_spelling(given: str) -> str:
    """A stock condition's id for another spelling of it. Any other name is left alone."""
    return _SPELLINGS.get(slug(given), given)


def _name_for(keys: EffectKeys, condition: Condition | None, words: Vocabulary) -> str:
    """What to call a rider that has no name."""
    if slug(keys.save) in ("poison", "paralysis"):
        return slug(keys.save)
    if condition:
        return _NOUNS.get(condition.id) or words.stock.name_of(condition)
    return "follow-up"


def _refuse_foreign(keys: Keys, words: Vocabulary) -> None:
    for field in fields(keys):
        if field.name in words.foreign and getattr(keys, field.name) != field.default:
            raise InputError(f"this is not for {words.game}.", field.name)
