"""Old-school rolls and choices, as they are put to players."""

from fractions import Fraction
from functools import partial

from msgspec.structs import replace

from mantlet.engine.choices import ChoiceRequest, Option
from mantlet.engine.dice.sources import RollName
from mantlet.engine.play import Choice, Id, outcomes
from mantlet.narration.osr.names import entries, save_name
from mantlet.narration.riders import CARRIED, with_rider_named
from mantlet.narration.words import chance, listed
from mantlet.osr.attack.effect import SacrificeChoice
from mantlet.osr.attack.exchange import Exchange, Frailty
from mantlet.osr.attack.lending import LendChoice
from mantlet.osr.attack.odds import damages
from mantlet.osr.attack.resolve import Begins
from mantlet.osr.attack.rolls import BlockChoice, roll_hurt, try_to_stop
from mantlet.osr.effects import saves
from mantlet.osr.games import D20


def purpose(name: RollName, by: str, of: str, attack: Begins | None) -> str:
    """What a roll is for, such as `saving throw to block`. It follows `Pip's`."""
    if name in ("cast", "check"):
        return f"{of} roll".strip()
    stops = {stop.rule for stop in attack.exchange.stops} if attack else set()
    if name == "save" and of and of not in stops:
        return f"saving throw against {of}"
    if attack is None:
        return "saving throw" if name == "save" else name
    exchange = attack.exchange
    if name == "shield":
        label = entries(exchange.rules)[of].label
        return f"{label} roll" if by == exchange.defender else f"roll against {label}"
    if name == "break":
        return "roll for the shield to survive"
    if name == "save" and of:
        return "saving throw to block"
    if name == "attack" and attack.routine > 1:
        return f"attack {attack.number} of {attack.routine}"
    return f"saving throw against {save_name(exchange.blow.save_as)}" if name == "save" else name


def request(choice: Choice[Id]) -> ChoiceRequest:
    """A choice as a question."""
    if isinstance(choice, BlockChoice):
        return with_rider_named(_whether_to_block(choice), choice.exchange.rider)
    if isinstance(choice, LendChoice):
        return with_rider_named(_whether_to_lend(choice), choice.exchange.rider)
    assert isinstance(choice, SacrificeChoice)
    return with_rider_named(_whether_to_sacrifice(choice), choice.rider)


def _whether_to_block(choice: BlockChoice) -> ChoiceRequest:
    blow, needed = choice.exchange.blow, choice.needed
    p_blocked = Fraction(len(needed), len(D20.faces))
    damage = damages(choice.exchange, choice.die == 20).mean(lambda amount: amount)
    left = float(damage * (1 - p_blocked))
    faces = f"{needed[0]} to {needed[-1]}" if len(needed) > 1 else str(needed[0])
    options = (
        Option(
            "yes",
            "Block",
            f"{chance(p_blocked)} to stop it ({faces} on d20), {left:.1f} damage on average",
            "one attack from the next turn",
            needed.start,
            {"p_injury": float(1 - p_blocked), "mean_injury": left},
        ),
        Option(
            "no",
            "Take the hit",
            f"{float(damage):.1f} damage on average{_carrying(choice.exchange)}",
            "nothing",
            figures={"p_injury": 1.0, "mean_injury": float(damage)},
            free=True,
        ),
    )
    question = f"{blow.by} hits with a {choice.die}, for {blow.damage}. Does {choice.who} block?"
    return ChoiceRequest("block", choice.who, question, options, choice.usual)


def _whether_to_lend(choice: LendChoice) -> ChoiceRequest:
    exchange, own, ally = choice.exchange, choice.own, choice.exchange.defender
    p_stopped = outcomes(partial(try_to_stop, own, choice.hit)).mean(
        lambda c: c.result == "stopped"
    )
    unaided = outcomes(
        lambda play: roll_hurt(exchange, try_to_stop(exchange, choice.hit, play), play).damage
    )

    def option(id: str, label: str, lead: str, p_past: Fraction, cost: str = "") -> Option:
        p_injury, mean = (p_past * unaided.mean(figure) for figure in (bool, int))
        outlook = f"{lead}{ally}: {chance(p_injury)} hurt, {float(mean):.1f} damage on average"
        outlook += _carrying(exchange) if id == "no" else ""
        figures = {"p_injury": float(p_injury), "mean_injury": float(mean)}
        also = ("yes",) if id == "block" else ()
        return Option(id, label, outlook, cost or "nothing", None, figures, also, free=not cost)

    at_stake = {
        "one of the shield's uses": own.counts_a_use or own.hit_counters,
        "wear on the shield": own.frailty != Frailty() or any(stop.breaks for stop in own.stops),
    }
    cost = listed(what for what, is_so in at_stake.items() if is_so)
    options = (
        option(
            "block", f"Block for {ally}", f"{chance(p_stopped)} to stop it. ", 1 - p_stopped, cost
        ),
        option("no", "Let it by", "", Fraction(1)),
    )
    blow = exchange.blow
    question = f"{blow.by} is about to hit {ally}, for {blow.damage}. Does {choice.who} step in?"
    return ChoiceRequest("guard", choice.who, question, options, choice.usual)


def _whether_to_sacrifice(choice: SacrificeChoice) -> ChoiceRequest:
    who, struck, damage, rider = choice.who, choice.defender, choice.damage, choice.rider
    hp, is_free = struck.hp_left, not choice.sacrifice.to_destroy
    cancelled = Option(
        "yes",
        "Cancel the hit" if is_free else "Splinter the shield",
        f"no damage, {hp} hp left",
        _sacrifice_cost(choice),
        figures={"p_injury": 0.0, "mean_injury": 0.0},
    )
    taken = Option(
        "no",
        "Let it land" if is_free else "Keep the shield",
        f"{damage} damage, {f'{hp - damage} hp left' if hp > damage else 'out of the fight'}",
        f"{damage} hp",
        figures={"p_injury": 1.0, "mean_injury": float(damage)},
    )
    takes = f"{struck.name} has {hp} hp, and is about to take {damage}"
    does = f"Does {who} {'take it on the shield' if is_free else 'give up the shield'}?"
    asked = ChoiceRequest("sacrifice", who, f"{takes}. {does}", (cancelled, taken), choice.usual)
    if rider is None:
        return asked
    p_effect = outcomes(lambda play: not (rider.immune or saves(rider.save, "", play))).mean(bool)
    options = (
        _risking(cancelled, p_effect if choice.sure else Fraction(0)),
        _risking(taken, p_effect) if hp > damage else taken,
    )
    question = f"{takes}, with its {rider.effect.name}. {does}"
    return replace(asked, question=question, outward=asked.question, options=options)


def _risking(option: Option, p_effect: Fraction) -> Option:
    risk = f"{chance(p_effect)} {CARRIED}" if p_effect else f"no risk of {CARRIED}"
    figures = option.figures | {"p_effect": float(p_effect)}
    return replace(option, outlook=f"{option.outlook}, and {risk}", figures=figures)


def _carrying(exchange: Exchange) -> str:
    return f", and the hit carries {CARRIED}" if exchange.rider else ""


def _sacrifice_cost(choice: SacrificeChoice) -> str:
    sacrifice = choice.sacrifice
    if not sacrifice.to_destroy:
        return "one of the hits that the shield can cancel"
    left = sacrifice.to_destroy - choice.made
    cost = f"one of the {left} splinterings that the shield has left" if left > 1 else "the shield"
    survives_on = sacrifice.survives_on
    return f"{cost}, unless a d6 shows {survives_on} or under" if survives_on else cost
