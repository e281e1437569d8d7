"""One resolved attack, or a volley of them."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from mantlet.api.attacks import AnyStrike, tell
from mantlet.api.resuming import TypedChoices
from mantlet.engine.dice import TypedDice
from mantlet.engine.remarks import led_by
from mantlet.engine.steps import Step, told
from mantlet.gurps.attack.resolve import Strike as GurpsStrike
from mantlet.narration.gurps import status as gurps_status
from mantlet.narration.osr import names as osr
from mantlet.narration.words import plural, terms
from mantlet.render.document import Element, Report, Steps, Text, notes
from mantlet.render.replies.attacks import gurps_toll, volley_reply
from mantlet.render.reports import common
from mantlet.scenario import Scenario


def attack_report(
    scenario: Scenario, strikes: Sequence[AnyStrike], dice: TypedDice, choices: TypedChoices
) -> Report:
    """What happened, with each modifier and its source."""
    attacks = [tell(strike) for strike in strikes]
    blocks: list[Element] = [
        Steps(steps) for steps in (_brief(attacks) if len(attacks) > 1 else attacks)
    ]
    blocks += [
        Text(_outcome(strikes), "strong"),
        *unused(dice, choices),
        *common.assumptions(scenario),
    ]
    return Report(scenario.title, blocks, volley_reply(scenario, strikes, dice.rolls))


def unused(dice: TypedDice, choices: TypedChoices) -> list[Element]:
    """A note of the given rolls and choices that nothing called for."""

    def left(given: Mapping[str, Sequence[object]]) -> Iterator[str]:
        return (f"{name} {', '.join(map(str, values))}" for name, values in given.items())

    return [
        *notes("Rolls given but not needed:", left(dice.unused)),
        *notes("Choices given that never fell due:", left(choices.unused)),
    ]


def _brief(attacks: list[list[Step]]) -> list[list[Step]]:
    """A volley with one paragraph for each attack. What the attacks share is given once."""
    seen: set[object] = set()
    lines, asides = [step for step in attacks[0] if step.kind == "attack"][:1], []
    for number, steps in enumerate(attacks, 1):
        events = [step for step in steps if step.kind != "attack"]
        spoken = (step.with_advice for step in events if not step.aside)
        lines.append(told("note", led_by(f"{number}.", *spoken)))
        for step in events:
            if step.aside and step not in seen:
                asides.append(step)
            elif terms(step.reasons) and step.reasons not in seen:
                asides.append(replace(step, text=f"{number}. {step.text}", aside=True))
            seen.update((step, step.reasons))
    return [lines, asides]


def _outcome(strikes: Sequence[AnyStrike]) -> str:
    last, injury, worn = strikes[-1], sum(each.injury for each in strikes), {}
    if isinstance(last, GurpsStrike):
        toll = gurps_toll([each for each in strikes if isinstance(each, GurpsStrike)])
        worn = {"shield": toll["shield_damage"], "weapon": toll["weapon_damage"]}
        marks = gurps_status.condition(last.defender)
        left = f"{last.defender.hp_left} of {last.defender.hp} HP"
    else:
        marks, left = osr.condition(last.defender), f"{last.defender.hp_left} hp"
        if last.defender.hp.pools:
            left += ", counting from average hit points"
    lead = f"After {plural(len(strikes), 'attack')}, " if len(strikes) > 1 else ""
    taken = f"takes {injury} injury" if injury else "is unhurt"
    gear = "".join(f" The {item} loses {hp} HP." for item, hp in worn.items() if hp)
    state = f" ({', '.join(marks)})" if marks else ""
    guards = "".join(map(_guards_toll, strikes))
    return f"{lead}{last.defender.name} {taken}, and has {left}{state}.{gear}{guards}"


def _guards_toll(strike: AnyStrike) -> str:
    if not isinstance(strike, GurpsStrike) or strike.guard is None:
        return ""
    who, toll = strike.guard.name, strike.guard_toll
    worn = f" {who}'s shield loses {toll.shield_damage} HP." if toll.shield_damage else ""
    return f" {who} takes {toll.injury} injury." if toll.injury else worn
