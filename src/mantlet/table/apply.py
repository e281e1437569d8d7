"""One action applied to a fight, and the log entry that it leaves."""

from datetime import UTC, datetime

from msgspec import Struct

from mantlet.api.resuming import check_choices
from mantlet.engine.choices import ChoiceSource, Chosen
from mantlet.engine.dice import DiceSource, Roll
from mantlet.engine.steps import Step
from mantlet.narration.rounds import ending
from mantlet.scenario import Scenario
from mantlet.table import (
    actions,
    attacks,
    checks,
    conditions,
    edits,
    maneuvers,
    modifiers,
    powers,
    ranks,
    roster,
)
from mantlet.table.draft import BlowCount, Draft, Drafting, F, Outcome, Summary
from mantlet.table.state import Fight
from mantlet.table.turn_order import end_turn, settle


class Entry(Struct, frozen=True):
    """What an action did: its words, dice and choices as they were, never worked out again.

    `who` did it or suffered it. `ids` gives the id of each fighter whom it or its steps name.
    """

    summary: str
    steps: tuple[Step, ...]
    rolls: tuple[Roll, ...]
    figures: dict[str, int]
    round: int
    at: str
    choices: tuple[Chosen, ...] = ()
    who: tuple[str, ...] = ()
    ids: dict[str, int] = {}


def begin(
    scenario: Scenario, dice: DiceSource, party: roster.Party | None = None
) -> tuple[Fight, Entry]:
    """A new fight, and its first entry."""
    empty = Fight(scenario.system, scenario.rules, scenario.initiative, scenario.title)
    empty = empty.with_own_rules(scenario.house_rules)
    return Drafting(empty, dice).run(_begin, scenario, party or roster.Party())


def apply(
    fight: Fight,
    action: actions.Action,
    dice: DiceSource,
    choices: ChoiceSource | None = None,
    blows: BlowCount | None = None,
) -> tuple[Fight, Entry]:
    """The fight after an action. A refusal leaves no trace."""
    check_choices(choices, fight.rules)
    return Drafting(fight, dice, choices).run(_apply, action, blows or BlowCount())


def _begin(draft: Draft[F], scenario: Scenario, party: roster.Party) -> tuple[Fight, Entry]:
    roster.fill(draft, scenario, party)
    return _finish(draft, Summary("The fight begins"), 1, Outcome())


def _apply(draft: Draft[F], action: actions.Action, blows: BlowCount) -> tuple[Fight, Entry]:
    draft.blows, round_number, before = blows, max(1, draft.fight.round), draft.outcome
    return _finish(draft, _dispatch(draft, action), round_number, before)


def _finish(
    draft: Draft[F], summary: Summary, round_number: int, before: Outcome
) -> tuple[Fight, Entry]:
    draft.play.later = True
    settle(draft)
    ranks.take_posts(draft)
    draft.spend_luck()
    play, now = draft.play, datetime.now(UTC).isoformat(timespec="seconds")
    if (outcome := draft.outcome).over and outcome != before:
        draft.tell("outcome", ending(outcome.winner))
    elif before.over and not outcome.over and draft.under_way:
        draft.tell("outcome", "The fight goes on.")
    named = {*summary.who, *(name for step in play.steps for name in step.who)}
    everyone = (*draft.fight.combatants, *draft.roster.values())  # before the action, and after
    entry = Entry(
        summary.text, play.steps, tuple(play.rolls), draft.figures, round_number, now,
        tuple(play.chosen), tuple(summary.who), {e.name: e.id for e in everyone if e.name in named},
    )  # fmt: skip
    return draft.finished(), entry


def _dispatch(draft: Draft[F], action: actions.Action) -> Summary:
    match action:
        case actions.Attack():
            return attacks.attack(draft, action)
        case actions.Act():
            return maneuvers.maneuver(draft, action)
        case actions.Use():
            return powers.use(draft, action)
        case actions.SetCondition():
            return conditions.set_condition(draft, action)
        case actions.Check():
            return checks.roll(draft, action)
        case actions.Rest():
            return edits.rest(draft, action)
        case actions.Next():
            return end_turn(draft)
        case actions.Damage() | actions.Heal():
            return edits.adjust(draft, action)
        case actions.Overrule():
            return edits.overrule(draft, action)
        case actions.Swap():
            return edits.swap(draft, action)
        case actions.Guard():
            return ranks.guard(draft, action)
        case actions.FormUp():
            return ranks.form_up(draft, action)
        case actions.Modify():
            return modifiers.modify(draft, action)
        case actions.ChangeRules():
            return edits.change_rules(draft, action)
        case actions.Add():
            return roster.add(draft, action)
        case actions.Remove():
            return roster.remove(draft, action)
