"""Casting, resisting, Luck and other GURPS rolls, in words."""

from collections.abc import Iterator, Sequence

from mantlet.engine.ledger import Ledger, total
from mantlet.engine.steps import Step, told
from mantlet.gurps.attack.doses import healing_times
from mantlet.gurps.casting import (
    CastRoll,
    Discount,
    Irresistible,
    cast_lines,
    cost_of,
    discount,
    growing,
    reserve_for,
    turns_to_go,
)
from mantlet.gurps.checks import LuckUsed
from mantlet.gurps.conditions import STOCK
from mantlet.gurps.model import Fighter
from mantlet.gurps.powers import Power
from mantlet.gurps.resistance import Resisted, resistance
from mantlet.gurps.skill_rolls import ScoreRoll
from mantlet.gurps.traits import level_of
from mantlet.narration.effects import effect_line, figures_line, tell_effect
from mantlet.narration.gurps.events import graded, rolled
from mantlet.narration.gurps.names import why
from mantlet.narration.words import listed, plural


def power_line(power: Power) -> str:
    """A power's figures, as in `skill 15, 3 FP: heals 8`."""
    cost, missile = cost_of(power), power.missile
    less = f", less {discount(power)}" if discount(power) else ""
    rate = f" ({power.cost // power.level} a level{less})" if power.levels > 1 else ""
    terms = {
        f"skill {power.skill}": power.skill is not None,
        f"level {power.level} of {power.levels}": power.levels > 1,
        f"{cost or 'no'} FP{rate}": power.cost,
        plural(power.time, "turn"): power.time > 1,
    }
    does = effect_line(power.effect, STOCK)
    does = f"a missile of {missile.damage}, thrown at {missile.skill}" if missile else does
    return figures_line(terms, does)


def power_steps(
    user: Fighter, power: Power, targets: Sequence[Fighter], modifiers: Ledger
) -> list[Step]:
    """What a use would take and be rolled against."""
    who, effect, steps = user.name, power.effect, []
    if held := growing(user, power):
        return [told("maneuver", f"This adds to the {held.damage} in hand, with no roll.", who)]
    if (turns := turns_to_go(user, power)) > 1:
        text = f"It takes {plural(turns, 'more turn')} of concentration, and is rolled on the last."
        steps.append(told("maneuver", text, who))
    if lines := cast_lines(user, power, modifiers):
        steps.append(
            told("check", f"Casting needs {total(lines)} or under.", who, reasons=why(lines))
        )
    if cost := cost_of(power):
        reserve = f" and {energy} Energy Reserve" if (energy := reserve_for(user, power)) else ""
        text = f"It costs {cost}, and {who} has {user.fp_left} FP{reserve}."
        if (overdrawn := cost - energy - max(0, user.fp_left)) > 0:
            text += f" So it would cost {overdrawn} HP too (B426)."
        steps.append(told("hit-points", text, who))
    for each in targets:
        if lines := resistance(each, effect.save, effect.save_modifier, power.skill is not None):
            text = f"{each.name} resists at {total(lines)}."
            steps.append(told("check", text, each.name, reasons=why(lines)))
        steps += [told("reminder", text, each.name) for text in _not_counted(power, user, each)]
        if effect.heal and (times := healing_times(each)) > 1:
            steps.append(told("check", f"{each.name} heals x {times}, for high HP.", each.name))
    return steps


def _not_counted(power: Power, user: Fighter, target: Fighter) -> Iterator[str]:
    """What the book changes for some kinds of spell. A power does not know its kind."""
    if power.skill is None:
        return
    if target.sm > 0 and power.cost:
        times = f"{1 + target.sm} times as much"
        yield f"Not counted: a Regular spell costs {times} on {target.name}, for size (B239)."
    heals_self = power.effect.heal and target.name == user.name
    if heals_self and not power.wounds_hinder and (injury := user.status.injury) > 0:
        yield f"Not counted: a spell to heal oneself is at -{injury}, for the HP lost (B248)."
    if level := level_of(target.traits, "resists-magic"):
        yield f"Not counted: {target.name}'s Magic Resistance is also -{level} to cast (B67)."


def tell_roll(event: object) -> Iterator[Step]:
    """The steps for one of these events. Any other gives none."""
    yield from tell_effect(event, STOCK.unit)
    match event:
        case CastRoll(who, name, check, lines):
            text = f"{who} casts {name}, and rolls {rolled(check)}: {graded(check)}."
            outward = f"{who} casts {name}: {graded(check)}."
            yield told("check", text, who, reasons=why(lines), outward=outward)
            if check.verdict == "critical":
                yield told("check", "It costs nothing (B235).", who)
            elif check.verdict == "fumble":
                text = "The Critical Spell Failure Table (B236) is the GM's to roll."
                yield told("reminder", text, who)
        case Discount(who, skill, full, cost):
            yield told("check", f"Skill {skill} takes its cost from {full} to {cost} (B236).", who)
        case Irresistible(who):
            yield told("check", f"{who} cannot resist a critical success (B241).", who)
        case Resisted():
            both = filter(None, (event.who, event.caster))
            outward = (
                f"{event.who} {'resists' if event.resisted else 'fails to resist'} {event.name}."
            )
            yield told("check", _resisted(event), *both, reasons=why(event.lines), outward=outward)
        case ScoreRoll(who, name, check, lines):
            margin = f" by {abs(check.target - check.roll)}"
            text = f"{who} rolls {rolled(check)}{name and f' ({name})'}: {graded(check)}{margin}."
            yield told("check", text, who, reasons=why(lines))
        case LuckUsed(who, rolls, kept):
            text = f"{who} uses Luck: of {listed(map(str, rolls))}, the {kept} stands (B66)."
            yield told("condition", text, who, outward="")


def _resisted(event: Resisted) -> str:
    check, result = event.check, "resisted" if event.resisted else "it takes effect"
    contest = ""
    if event.margin is not None:
        capped = f", at a skill capped to {event.capped}" if event.capped else ""
        contest = (
            f", a margin of {check.target - check.roll} to the caster's {event.margin}{capped}"
        )
    elif check.is_critical:  # in a contest, only the margins count
        result = f"{result}, on {graded(check)}"
    return f"{event.who} rolls {rolled(check)} to resist {event.name}{contest}: {result}."
