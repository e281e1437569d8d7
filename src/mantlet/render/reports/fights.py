"""Duels and battles."""

from collections.abc import Sequence

from msgspec.structs import replace

from mantlet.engine.remarks import Remark
from mantlet.engine.steps import Step
from mantlet.lab.match import MAX_ROUNDS, match_of
from mantlet.lab.results import NEGLIGIBLE, Estimate, Result, SideResult
from mantlet.narration.figures import described
from mantlet.narration.words import counted, listed
from mantlet.render.document import (
    Bullets,
    Cell,
    Chart,
    Element,
    Figure,
    Grid,
    Report,
    Steps,
    Text,
    notes,
    number,
    percent,
)
from mantlet.render.replies.lab import result_reply, story_reply
from mantlet.render.reports import common
from mantlet.scenario import Scenario

_MOST_KINDS = 12
_LEFT_OUT = {
    "weapon-wear": "weapons take no damage",
    "crippling": "limbs are not crippled",
    "falls": "nobody falls or drops a weapon",
    "fumbles": "fumbled defenses cost nothing",
    "battered-shields": "a shield is disabled at 0 HP",
    "death-rolls": "a fighter is out at -1 x HP",
    "rebounds": "a critical miss costs an attacker nothing, and a slam only does its damage",
}


def _chance(estimate: Estimate) -> Figure:
    margin = f" ± {max(0.1, 100 * estimate.margin):.1f}" if estimate.margin else ""
    return Figure(estimate.value, f"{percent(estimate.value)}{margin}")


def _mean(estimate: Estimate) -> Figure:
    margin = f" ± {estimate.margin:.2f}" if estimate.margin else ""
    return Figure(estimate.value, f"{number(estimate.value)}{margin}")


def fight_report(
    scenario: Scenario,
    result: Result,
    ours: int | None = None,
    *,
    melee_answer: bool = False,
    names: Sequence[str] = (),
) -> Report:
    """Who wins, how long it takes, and what it costs. The verdict is for side `ours`, if given.

    `melee_answer` is for a `duel`, whose defender fights hand to hand. The words call the sides
    by any `names`, and the data keeps their own.
    """
    data = result_reply(scenario, result)
    if names:
        first, second = (replace(side, name=names[n]) for n, side in enumerate(result.sides))
        result = replace(result, sides=(first, second))
    alone = all(side.size == 1 for side in result.sides)
    ours = 1 if ours is None and result.day > 1 else ours
    columns: dict[str, list[Cell]] = {
        "Fighter" if alone else "Side": [side.name for side in result.sides],
        "Wins": [_chance(side.p_win) for side in result.sides],
    }
    if alone:
        columns["HP left after a win"] = [
            number(side.hp_left / side.p_win.value, 1)
            if side.p_win.value > 1e-9 and not result.p_unfinished
            else ""
            for side in result.sides
        ]
        if any(side.helpless + side.fled > NEGLIGIBLE for side in result.sides):
            columns["Falls"] = [percent(side.fallen.value) for side in result.sides]
        if any(side.fled > NEGLIGIBLE for side in result.sides):
            columns["Leaves the fight"] = [percent(side.fled) for side in result.sides]
    else:
        columns["Fighters"] = [side.size for side in result.sides]
        columns["Fallen"] = [_mean(side.fallen) for side in result.sides]
        columns["Fled"] = [number(side.fled) for side in result.sides]
    if any(side.helpless > NEGLIGIBLE for side in result.sides):
        columns["Left helpless"] = [
            (percent if alone else number)(side.helpless) for side in result.sides
        ]
    if any(side.shields_lost for side in result.sides):
        columns["Shield breaks" if alone else "Shields broken"] = [
            (percent if alone else number)(side.shields_lost) for side in result.sides
        ]
    ends = {f"Won by {side.name}": side.p_win.value for side in result.sides}
    ends |= {
        name: p for name, p in (("Draw", result.p_draw), ("Unfinished", result.p_unfinished)) if p
    }
    summary: list[Element] = [
        Text(f"{_verdict(result, ours)} {_length(result)}", "strong"),
        *notes("", result.notes, "warning"),
        Grid.of_columns(columns),
        *_who_falls(result),
        Bullets(_fighter_lines(scenario, melee_answer)),
        Text(f"{_method(result)} {common.rules_in_words(scenario)}", "aside"),
    ]
    blocks: list[Element] = [
        *summary,
        Chart("bars", "How the fight ends", list(ends), {"": list(ends.values())}),
        *_left_out(result),
        *common.assumptions(scenario),
    ]
    return Report(scenario.title, blocks, data, summary=summary)


def _who_falls(result: Result) -> list[Element]:
    """The chance that one of each kind falls, on any side of several kinds."""
    kinds = [kind for side in result.sides for kind in side.kinds]
    said = ", ".join(f"{each.name} {percent(each.p_falls)}" for each in kinds)
    return [Text(f"The chance to fall: {said}.")] if 0 < len(kinds) <= _MOST_KINDS else []


def _verdict(result: Result, ours: int | None) -> str:
    if ours is None:
        ours = int(result.p_defender_wins > result.p_attacker_wins)
    side, foe = result.sides[ours], result.sides[1 - ours]
    times = f" {result.day} times running" if result.day > 1 else ""
    said = f"The chance that {side.name} beats {foe.name}{times} is {percent(side.p_win.value)}."
    if side.size > 1:
        said += f" On average it loses {side.fallen.value:.1f} of its {side.size:,} fighters"
        said += f", and {side.helpless:.1f} are left helpless." if side.helpless >= 0.05 else "."
    if foe.size > 1 and foe.fled > foe.fallen.value:
        said += f" More foes flee ({foe.fled:.1f}) than fall ({foe.fallen.value:.1f})."
    return said


def _fighter_lines(scenario: Scenario, melee_answer: bool) -> list[str]:
    match = match_of(scenario.between() if melee_answer else scenario, melee_answer=melee_answer)
    return [
        f"{counted(each.fighter.name, each.count)}: "
        + described(each.fighter, match.rules, each.attack)
        for side in match.sides
        for each in side
    ]


def _length(result: Result) -> str:
    draw = going = ""
    if result.mean_rounds == 0:
        return "The fight is over before it starts."
    if result.p_draw >= 5e-4:
        left = "able to fight" if any(side.helpless for side in result.sides) else "standing"
        draw = f" Neither side is left {left} {percent(result.p_draw)} of the time."
    if result.rounds is None:
        if result.method == "simulated":
            return f"This fight cannot end, or takes more than {MAX_ROUNDS:,} rounds."
        if result.p_unfinished > 1 - 1e-9:
            return "This fight cannot end: neither side can put the other out."
        return f"This fight never ends {percent(result.p_unfinished)} of the time.{draw}"
    if result.p_unfinished:
        going = f" It does not reach an end {percent(result.p_unfinished)} of the time."
    what = "day's fighting" if result.day > 1 else "fight"
    return f"The {what} lasts {_mean(result.rounds)} rounds on average.{draw}{going}"


def _method(result: Result) -> str:
    if result.method == "exact":
        return "Exact."
    return f"Simulated {result.fights:,} times with seed {result.seed}; ± is the 95% margin."


def _left_out(result: Result) -> list[Element]:
    if not result.left_out:
        return []
    effects = listed(_LEFT_OUT[name] for name in result.left_out)
    advice = f"--keep NAME tracks one of these ({', '.join(result.left_out)}), and --full all."
    return [Text(Remark(f"In this model {effects}.", advice), "aside")]


def _ending(result: Result) -> str:
    """How one duel ended, and what became of any loser who did not fall."""
    winner = next((side.name for side in result.sides if side.p_win.value), None)
    fates = [fate for side in result.sides if (fate := _fate(side))]
    drawn = "Neither can fight on" if fates else "Both fall"
    end = f"{winner} wins" if winner else drawn if result.p_draw else "It is called off"
    when = f"in round {result.mean_rounds:.0f}" if result.mean_rounds else "before the first round"
    return " ".join([f"{end} {when}.", *fates])


def _fate(side: SideResult) -> str:
    if side.helpless:
        return f"{side.name} is helpless."
    return f"{side.name} is out of the fight." if side.fled else ""


def story_report(scenario: Scenario, result: Result, steps: list[Step]) -> Report:
    """One fight, blow by blow. Each reason and aside is given the first time only."""
    seen: set[object] = set()
    shown = []
    for step in steps:
        if not (step.aside and step in seen):
            shown.append(replace(step, reasons=()) if step.reasons in seen else step)
        seen.update((step, step.reasons))
    blocks: list[Element] = [
        Steps(shown),
        Text(_ending(result), "strong"),
        *notes("", result.notes, "warning"),
        Text(f"Seed {result.seed}. {common.rules_line(scenario)}", "aside"),
    ]
    return Report(scenario.title, blocks, story_reply(result, steps))
