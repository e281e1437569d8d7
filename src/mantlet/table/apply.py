"""One action applied to a fight, and the log entry that it leaves."""

from datetime import UTC, datetime

from msgspec import Struct

from mantlet.engine.choices import ChoiceSource, Chosen
from mantlet.engine.dice import DiceSource, Roll
from mantlet.engine.steps import Step
from mantlet.narration.rounds import ending
from mantlet.scenario import OsrScenario, Scenario
from mantlet.table import actions, attacks, edits, maneuvers, roster
from mantlet.table.draft import Draft, Drafting, F, Outcome
from mantlet.table.state import Fight
from mantlet.table.turn_order import advance, settle


class Entry(Struct, frozen=True):
    """What an action did: its words, dice and choices as they were, never worked out again."""

    summary: str
    steps: tuple[Step, ...]
    rolls: tuple[Roll, ...]
    figures: dict[str, int]
    round: int
    at: str
    choices: tuple[Chosen, ...] = ()


def begin(
    scenario: Scenario, dice: DiceSource, party: roster.Party | None = None
) -> tuple[Fight, Entry]:
    """A new fight, and its first entry."""
    own = scenario.house_rules if isinstance(scenario, OsrScenario) else ()
    empty = Fight(scenario.system, scenario.rules, scenario.initiative, scenario.title, own)
    return Drafting(empty, dice).run(_begin, scenario, party or roster.Party())


def apply(
    fight: Fight, action: actions.Action, dice: DiceSource, choices: ChoiceSource | None = None
) -> tuple[Fight, Entry]:
    """The fight after an action. A refusal leaves no trace."""
    return Drafting(fight, dice, choices).run(_apply, action)


def _begin(draft: Draft[F], scenario: Scenario, party: roster.Party) -> tuple[Fight, Entry]:
    roster.seat_everyone(draft, scenario, party)
    return _finish(draft, "The fight begins", 1, Outcome())


def _apply(draft: Draft[F], action: actions.Action) -> tuple[Fight, Entry]:
    round_number, before = max(1, draft.fight.round), draft.outcome
    return _finish(draft, _dispatch(draft, action), round_number, before)


def _finish(
    draft: Draft[F], summary: str, round_number: int, before: Outcome
) -> tuple[Fight, Entry]:
    draft.play.later = True
    settle(draft)
    play, now = draft.play, datetime.now(UTC).isoformat(timespec="seconds")
    if (outcome := draft.outcome).over and outcome != before:
        play.say(ending(outcome.winner))
    elif before.over and not outcome.over and draft.under_way:
        play.say("The fight goes on.")
    entry = Entry(
        summary, play.steps, tuple(play.rolls), draft.figures, round_number, now, tuple(play.chosen)
    )
    return draft.finished(), entry


def _dispatch(draft: Draft[F], action: actions.Action) -> str:
    match action:
        case actions.Attack():
            return attacks.attack(draft, action)
        case actions.Act():
            return maneuvers.maneuver(draft, action)
        case actions.Next():
            ending_turn = draft.fight.current
            advance(draft)
            return f"{ending_turn}'s turn ends" if ending_turn else "Nobody is left to take a turn"
        case actions.Damage() | actions.Heal():
            return edits.adjust(draft, action)
        case actions.Overrule():
            return edits.overrule(draft, action)
        case actions.Swap():
            return edits.swap(draft, action)
        case actions.Modify():
            return edits.modify(draft, action)
        case actions.ChangeRules():
            return edits.change_rules(draft, action)
        case actions.Add():
            return roster.add(draft, action)
        case actions.Remove():
            return roster.remove(draft, action)
