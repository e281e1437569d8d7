"""Old-school powers, saves and checks, in words."""

from collections.abc import Iterator, Sequence

from mantlet.engine.ledger import Ledger, total
from mantlet.engine.steps import Reason, Step, told
from mantlet.narration.effects import effect_line, figures_line, tell_effect
from mantlet.narration.osr.names import save_name, save_outwardly, why_saved
from mantlet.narration.register import register
from mantlet.narration.words import named_or_counted, reasons, success_or_failure
from mantlet.osr.casting import Living, OutOfReach, PowerRoll
from mantlet.osr.conditions import STOCK
from mantlet.osr.effects import Falls, Save, Saved, save_of
from mantlet.osr.games import GAMES, System
from mantlet.osr.model import Fighter, Power
from mantlet.osr.skill_rolls import ChanceRoll


def power_line(power: Power) -> str:
    """A power's figures, as in `2d8 Hit Dice: asleep`."""
    terms = {
        f"{power.roll} against {power.needs or 'a number'}": power.roll,
        f"{power.hit_dice} Hit Dice": power.hit_dice,
        f"each of {power.most_hit_dice} or fewer": power.most_hit_dice is not None,
        f"level {power.level} of {power.levels}": power.levels > 1,
    }
    does = effect_line(power.effect, STOCK)
    return figures_line(terms, does)


def save_reasons(save: Save) -> tuple[Reason, ...]:
    """The lines that sum to a save's target, or none if it has no modifier."""
    return why_saved(save.score, _why(save.lines), GAMES[save.system])


def power_steps(power: Power, targets: Sequence[Fighter], system: System) -> list[Step]:
    """The saves that a use would call for, and what it takes on trust."""
    saves = (
        save_of(each, power.effect.save, system, power.effect.save_modifier) for each in targets
    )
    unmarked = power.undead_only and targets and not any(each.undead for each in targets)
    warning = told("reminder", "No target is marked as undead, so all of them are taken to be.")
    return ([warning] if unmarked else []) + [
        told("check", saves_on(save), save.who, reasons=save_reasons(save))
        for save in saves
        if save
    ]


def saves_on(save: Save) -> str:
    """What a save needs, as a sentence."""
    if save.target is None:
        return f"{save.who} has no such save, so none is rolled."
    return f"{save.who} saves on {save.target}."


def tell_roll(event: object) -> Iterator[Step]:
    """The steps for one of these events. Any other gives none."""
    yield from tell_effect(event, STOCK.unit)
    match event:
        case Saved():
            who, reasons = event.save.who, save_reasons(event.save)
            outward = save_outwardly(who, event.saved)
            yield told("check", _saved(event), who, reasons=reasons, outward=outward)
        case PowerRoll(who, power, result, modifiers, works):
            added = f" with {total(modifiers):+}" if modifiers else ""
            what, verdict = f"{who}'s {power.name}", "it works" if works else "it fails"
            text = f"{what} rolls {result}{added}, and needs {power.needs}: {verdict}."
            yield told("check", text, who, reasons=_why(modifiers), outward=f"{what}: {verdict}.")
        case OutOfReach(name, targets, most):
            why = (
                "its Hit Dice have run out" if most is None else f"over {most} Hit Dice is too many"
            )
            yield _left_alone(name, targets, why)
        case Living(name, targets):
            yield _left_alone(name, targets, "it is for the undead")
        case ChanceRoll(who, name, chance, modifier, roll, passed):
            needs = f"{chance.faces + modifier} or under" + (
                f", with {modifier:+}" if modifier else ""
            )
            text = (
                f"{who} rolls {roll} on d{chance.die}{name and f' for {name}'}, and needs {needs}: "
                f"{success_or_failure(passed)}."
            )
            yield told("check", text, who)
        case Falls(who, regenerates):
            yield told("condition", f"{who} is out of the fight.", who)
            if regenerates:
                text = f"Whether {who} rises again, and what fire or acid did, is the referee's."
                yield told("reminder", text, who)


def _left_alone(power: str, targets: Sequence[str], why: str) -> Step:
    leaves = f"{power} leaves {named_or_counted(targets)} alone"
    return told("check", f"{leaves}: {why}.", *targets, outward=f"{leaves}.")


def _why(ledger: Ledger) -> tuple[Reason, ...]:
    return reasons(ledger, register("osr"))


def _saved(event: Saved) -> str:
    save = event.save
    against = f" against {save_name(save.kind)}" if save.kind else ""
    if event.roll is None:
        return f"{save.who} has no save{against}, so none is rolled."
    direction = "or under" if GAMES[save.system].saves_roll_under else "or more"
    return (
        f"{save.who}'s save{against} rolls {event.roll}, and needs {save.target} {direction}: "
        f"{'saved' if event.saved else 'failed'}."
    )
