"""One resolved attack, or a volley of them."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from mantlet.api.attacks import AnyStrike, figures, tell
from mantlet.api.resuming import TypedChoices
from mantlet.engine.dice import TypedDice
from mantlet.engine.steps import Step
from mantlet.gurps.attack.resolve import Strike as GurpsStrike
from mantlet.narration.gurps import status as gurps_status
from mantlet.narration.osr import names as osr
from mantlet.narration.words import plural, terms
from mantlet.render.document import Element, Report, Steps, Text, notes
from mantlet.render.reports import common
from mantlet.scenario import Scenario


def attack_report(
    scenario: Scenario, strikes: Sequence[AnyStrike], dice: TypedDice, choices: TypedChoices
) -> Report:
    """What happened, with each modifier and its source."""
    told, data = [tell(strike) for strike in strikes], strikes_data(strikes)
    blocks: list[Element] = [Steps(steps) for steps in (_brief(told) if len(told) > 1 else told)]
    blocks += [
        Text(_outcome(strikes, data), "strong"),
        *unused(dice, choices),
        *common.assumptions(scenario),
    ]
    return Report(scenario.title, blocks, data | {"rolls": dice.rolls, "assumed": scenario.assumed})


def strikes_data(strikes: Sequence[AnyStrike]) -> dict[str, Any]:
    """Attacks on one defender as JSON gives them, with their totals at the top."""
    each = [figures(strike) for strike in strikes]
    data: dict[str, Any] = {key: sum(one[key] for one in each) for key in each[0]}
    data |= {
        "hp_left": strikes[-1].defender.hp_left,
        "steps": [step for strike in strikes for step in tell(strike)],
        "attacks": each,
    }
    if isinstance(first := strikes[0], GurpsStrike):
        data |= {"attack_skill": first.exchange.skill, "defense": first.offer.defense}
    if isinstance(last := strikes[-1], GurpsStrike):
        status = last.defender.status
        data["after"] = {"shock": status.shock, "stunned": status.stunned, "out": status.out}
    return data


def unused(dice: TypedDice, choices: TypedChoices) -> list[Element]:
    """A note of the given rolls and choices that nothing called for."""

    def left(given: Mapping[str, Sequence[object]]) -> Iterator[str]:
        return (f"{name} {', '.join(map(str, values))}" for name, values in given.items())

    return [
        *notes("Rolls given but not needed:", left(dice.unused)),
        *notes("Choices given that never fell due:", left(choices.unused)),
    ]


def _brief(told: list[list[Step]]) -> list[list[Step]]:
    """A volley with one paragraph for each attack, and each reason and aside given once."""
    seen: set[object] = set()
    lines, asides = [told[0][0]], []
    for number, steps in enumerate(told, 1):
        spoken = [step for step in steps[1:] if not step.aside]
        lines.append(Step(f"{number}. " + " ".join(step.text for step in spoken)))
        for step in steps[1:]:
            if step.aside and step not in seen:
                asides.append(step)
            elif terms(step.reasons) and step.reasons not in seen:
                asides.append(replace(step, text=f"{number}. {step.text}", aside=True))
            seen.update((step, step.reasons))
    return [lines, asides]


def _outcome(strikes: Sequence[AnyStrike], totals: dict[str, int]) -> str:
    last = strikes[-1]
    if isinstance(last, GurpsStrike):
        marks, left = (
            gurps_status.condition(last.defender),
            f"{last.defender.hp_left} of {last.defender.hp} HP",
        )
    else:
        marks, left = osr.condition(last.defender), f"{last.defender.hp_left} hp"
        left += ", counting from average hit points" * bool(last.defender.hp.pools)
    lead = f"After {plural(len(strikes), 'attack')}, " if len(strikes) > 1 else ""
    taken = f"takes {totals['injury']} injury" if totals["injury"] else "is unhurt"
    gear = "".join(
        f" The {item} loses {totals[key]} HP."
        for item in ("shield", "weapon")
        if totals.get(key := f"{item}_damage")
    )
    state = f" ({', '.join(marks)})" if marks else ""
    return f"{lead}{last.defender.name} {taken}, and has {left}{state}.{gear}"
