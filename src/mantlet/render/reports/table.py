"""A saved fight: how it stands, what just happened, and its log."""

from itertools import groupby

from msgspec.structs import replace

from mantlet.engine.choices import ChoiceRequest
from mantlet.engine.remarks import Remark
from mantlet.engine.steps import Step
from mantlet.narration.rounds import ending
from mantlet.narration.words import plural, with_uses
from mantlet.render.document import Cell, Element, Grid, Heading, Report, Steps, Text
from mantlet.render.replies.fights import entry_reply, fight_reply, log_reply
from mantlet.table.apply import Entry
from mantlet.table.games.protocol import Gauge
from mantlet.table.pending import Pending
from mantlet.table.standings import Standing, standings
from mantlet.table.store.saved import Moment


def _gauge(gauge: Gauge | None) -> str:
    if gauge is None:
        return ""
    return gauge.name if gauge.hp is None else f"{gauge.name} {gauge.hp}/{gauge.full}"


def _reserves(fighter: Standing) -> str:
    """FP and any Energy Reserve, for one who has spent some or has powers to spend them on."""
    if fighter.fp is None or (fighter.fp == fighter.full_fp and not fighter.powers):
        return ""
    energy = "" if fighter.energy is None else f", reserve {fighter.energy}/{fighter.full_energy}"
    return f"{fighter.fp}/{fighter.full_fp}{energy}"


def _standing(moment: Moment) -> list[Element]:
    fight, everyone = moment.fight, standings(moment.fight)
    columns: dict[str, list[Cell]] = {
        "Fighter": [each.name for each in everyone],
        "Side": [each.side for each in everyone],
        "HP": [f"{each.hp}/{each.full_hp}" for each in everyone],
        "FP": [_reserves(each) for each in everyone],
        "Shield": [_gauge(each.shield) for each in everyone],
        "Weapon": [_gauge(each.weapon) for each in everyone],
        "Stowed": [", ".join(each.stowed) for each in everyone],
        "Now": ["; ".join(each.conditions + each.modifiers) for each in everyone],
    }
    columns = {name: cells for name, cells in columns.items() if any(cells)}
    if not columns:
        return [
            Text(Remark("Nobody is in this fight yet.", "Add fighters with `mantlet fight add`."))
        ]
    names = columns["Fighter"]
    turn = f" It is {fight.current}'s turn." if fight.current else ""
    if moment.over:
        turn = f" {ending(moment.winner)}"
    return [
        Grid.of_columns(columns, names.index(fight.current) if fight.current in names else None),
        Text(f"Round {fight.round}.{turn}", "strong"),
    ]


def waiting_for(pending: Pending) -> str:
    """A held action's open question, and how much of the action is finished."""
    request = pending.request
    if isinstance(request, ChoiceRequest):
        question = request.question
    else:
        question = f"Still to roll: {request.purpose} ({request.dice})."
    if not pending.blows:
        return question
    struck = plural(pending.blows, "blow")
    return f"{question} So far {struck} struck; wounds show once the attack ends or is stopped."


def standing_report(moment: Moment) -> Report:
    """Everyone in turn order, with their wounds and wear, and what the fight is waiting for."""
    blocks = _standing(moment)
    for each in standings(moment.fight):
        if each.powers and not each.out:
            powers = ", ".join(with_uses(power.name, power.uses_left) for power in each.powers)
            blocks.append(Text(f"{each.name}: {powers}.", "aside"))
    if pending := moment.pending:
        blocks += [
            Text(f"Waiting on {pending.request.who}. {waiting_for(pending)}", "strong"),
            Text("Answer it on the page. A change made here stops it, and keeps what is finished."),
        ]
    return Report(moment.name, blocks, fight_reply(moment))


def action_report(entry: Entry, moment: Moment, lead: str = "", told: bool = True) -> Report:
    """What an action did, and how the fight stands after it."""
    blocks: list[Element] = [Steps(entry.steps if told else ()), *_standing(moment)]
    return Report(f"{lead}{entry.summary}", blocks, {**entry_reply(entry), **fight_reply(moment)})


def dice_line(entry: Entry) -> str:
    """Every die of an entry, with the real ones marked."""
    runs = groupby(entry.rolls, key=lambda roll: f"{roll.name} {roll.dice}")
    return "; ".join(
        f"{what} = {', '.join(str(roll.faces) + ' (real)' * roll.typed for roll in rolls)}"
        for what, rolls in runs
    )


def log_report(moment: Moment, advice: bool = True) -> Report:
    """Every action, with each die and reason."""
    blocks: list[Element] = [Text(moment.fight.title)] if moment.fight.title else []
    round_number = None
    for entry in moment.entries:
        if entry.round != round_number:
            blocks.append(Heading(f"Round {(round_number := entry.round)}"))
        dice = [Step(f"Dice: {dice_line(entry)}.", aside=True)] * bool(entry.rolls)
        steps = [each if advice else replace(each, advice="") for each in entry.steps]
        blocks += [Text(entry.summary, "strong"), Steps([*steps, *dice])]
    blocks += [Heading("As it stands"), *_standing(moment)]
    return Report(moment.name, blocks, log_reply(moment))
