"""Conditions, powers and what a hit carries, in words that both games share."""

from collections.abc import Mapping
from typing import Any

from mantlet.engine.conditions import FIGURES, MODIFIER, OWN, Condition, Figure, Gains, Loses, Stock
from mantlet.engine.effects import Immune, LeftToGm, PointsChanged, PowerEffect, Rolled
from mantlet.engine.powers import Power, Spends, Uses
from mantlet.engine.steps import Step, told
from mantlet.narration.words import capital, listed, named_or_counted, plural

_FIGURES: dict[Figure, str] = {
    "attack": "to attack", "defense": "to defense", "damage": "to damage", "save": "to saves",
    "morale": "to morale", "dr": "DR", "db": "DB", "each_turn": "HP a {unit}",
}  # fmt: skip
_ROLLED = {
    "damage": "damage", "heal": "healing", "fatigue": "FP lost", "duration": "duration",
    "hit-dice": "Hit Dice affected",
}  # fmt: skip
_AMOUNTS = {
    "damage": "does {} damage", "heal": "heals {}", "fatigue": "takes {} FP",
    "hit-dice": "reaches {} Hit Dice",
}  # fmt: skip
_SAVES = {"ht": "HT", "will": "Will"}
_POOLS = {"hp": "HP", "fp": "FP", "energy": "Energy Reserve"}


def condition_name(condition: Condition, stock: Stock[Any]) -> str:
    """A condition with what it changes and has left, as in `Blessed (+1 to attack, 6 turns)`."""
    details = _bonuses(condition, stock.unit)
    if condition.turns and condition.ticks != "round-starts":
        details.append(plural(condition.turns, stock.unit))
    name = stock.name_of(condition)
    return f"{name} ({', '.join(details)})" if details else name


def _bonuses(condition: Condition, unit: str) -> list[str]:
    amounts = ((condition.bonuses.to(each), _FIGURES[each]) for each in FIGURES)
    words = [f"{amount:+} {what.format(unit=unit)}" for amount, what in amounts if amount]
    if (wait := condition.delay - condition.waited) > 0:
        words[-1:] = [f"{''.join(words[-1:])} after {plural(wait, 'round')} hurt"]
    return words


def condition_marks(conditions: tuple[Condition, ...], stock: Stock[Any]) -> list[str]:
    """Each of these conditions in words, the stock ones first. Modifiers are listed apart."""
    order = [*reversed(stock.by_id), OWN]
    shown = sorted((e for e in conditions if e.id != MODIFIER), key=lambda e: order.index(e.id))
    return [condition_name(each, stock) for each in shown]


def outward_conditions(conditions: tuple[Condition, ...], stock: Stock[Any]) -> list[str]:
    """Those that an onlooker can see: the stock ones, without their figures or their time."""
    return [stock.name_of(each) for each in conditions if each.id not in (MODIFIER, OWN)]


def effect_line(effect: PowerEffect, stock: Stock[Any]) -> str:
    """What an effect does, as in `2d6 damage; HT-2 halves`. It is empty if the GM is to say."""
    gained = condition_name(effect.condition, stock) if effect.condition else ""
    does = {
        f"{effect.damage} damage": effect.damage,
        f"heals {effect.heal}": effect.heal,
        f"restores {effect.heal_fp} FP": effect.heal_fp,
        f"{effect.fatigue} FP lost": effect.fatigue,
        gained + (f" for {effect.duration} {stock.unit}s" if effect.duration else ""): gained,
        f"ends {listed(effect.ends)}": effect.ends,
        "death": effect.kills,
    }
    parts = [", ".join(text for text, applies in does.items() if applies)]
    if effect.save:
        modifier = f"{effect.save_modifier:+}" if effect.save_modifier else ""
        roll = _SAVES.get(effect.save, f"a save against {effect.save}{modifier and ' at '}")
        halves = "halves it, and negates the rest" if gained or effect.kills else "halves"
        parts.append(f"{roll}{modifier} {halves if effect.saved == 'half' else 'negates'}")
    return "; ".join(filter(None, parts))


def figures_line(terms: Mapping[str, object], does: str) -> str:
    """A power's terms that apply, and then what it does."""
    applying = ", ".join(text for text, applies in terms.items() if applies)
    return ": ".join(filter(None, (applying, does)))


def rider_line(effect: PowerEffect, stock: Stock[Any]) -> str:
    """What a hit carries, as in `poison (2d6 damage; HT negates)`."""
    line = effect_line(effect, stock)
    return f"{effect.name} ({line})" if line else effect.name


def power_entry(power: Power, line: str) -> str:
    """A power as a sheet or a card lists it, given the `line` of its figures."""
    uses = "" if power.uses is None else f" ({plural(power.uses, 'use')})"
    unknown = f"; {listed(power.unknown)} to be given" if set(power.unknown) - {"needs"} else ""
    return f"{power.name}{uses}{line and f': {line}'}{unknown}"


def effect_purpose(name: str, of: str) -> str:
    """What one of an effect's own rolls is for, or nothing if it is another kind of roll."""
    return f"roll for {_ROLLED[name]} ({of})" if of and name in _ROLLED else ""


def tell_effect(event: object, unit: str) -> list[Step]:
    """The steps for one of these events, with time in this `unit`. Any other gives none."""
    match event:
        case Uses(who, power, targets):
            level = f" at level {power.level}" if power.levels > 1 else ""
            whom = f" on {named_or_counted(targets)}" if targets else ""
            outward = f"{who} uses a power{whom}."
            used = told("maneuver", f"{who} uses {power.name}{level}{whom}.", who, outward=outward)
            note = told("reminder", f"{power.name}: {power.text}", who, aside=True)
            return [used, note] if power.text else [used]
        case Spends(who, name, left):
            return [told("hit-points", f"{who} has {plural(left, 'use')} of {name} left.", who)]
        case LeftToGm(name, targets):
            works = f"{capital(name)} works on {named_or_counted(targets)}."
            return [told("condition", f"{works} What it does is the GM's to say.", *targets)]
        case Rolled(name, what, dice, amount):
            return [told("damage", f"{capital(name)} {_comes_to(what, amount, unit)} ({dice}).")]
        case Immune(who, name):
            return [
                told("check", f"{who} is immune to {name}.", who, outward=f"{who} is unaffected.")
            ]
        case PointsChanged():
            outward = f"{event.who} is {'hurt' if event.change < 0 else 'healed'}."
            shows = event.pool == "hp" and event.change
            text = _points_changed(event)
            return [told("hit-points", text, event.who, outward=outward if shows else "")]
        case Gains():
            outward = "" if event.condition.name else f"{event.who} is {event.name}."
            return [told("condition", _gains(event, unit), event.who, outward=outward)]
        case Loses(who, name, why, own):
            cause = {"time": ": its time is up", "struck": ", after that blow", "ended": ""}[why]
            state = f"under {name}" if own else name
            text = f"{who} is no longer {state}{cause}."
            return [told("condition", text, who, outward="" if own else None)]
    return []


def _comes_to(what: str, amount: int, unit: str) -> str:
    if what == "duration":
        return f"lasts {plural(amount, unit)}"
    return _AMOUNTS[what].format(amount)


def _gains(event: Gains, unit: str) -> str:
    condition = event.condition
    span = f" for {plural(condition.turns, unit)}" if condition.turns else ""
    if not condition.name:
        return f"{event.who} is {event.name}{span}."
    bonuses = f" ({', '.join(words)})" if (words := _bonuses(condition, unit)) else ""
    return f"{event.who} is under {event.name}{bonuses}{span}."


def _points_changed(event: PointsChanged) -> str:
    verb = "loses" if event.change < 0 else "regains"
    times = f", x {event.times} for high HP" if event.times > 1 else ""
    cause = f" ({event.name}{times})" if event.name else ""
    what = f"{abs(event.change)} {_POOLS[event.pool]}{cause}"
    return f"{event.who} {verb} {what}, and has {event.left} of {event.full}."
