"""A fight as one seat may know it. Every key is listed here, and none is taken from the GM's."""

from collections.abc import Sequence
from typing import Annotated, Literal, NotRequired, TypedDict

from mantlet.engine.dice import RollRequest
from mantlet.engine.steps import Step
from mantlet.narration.figures import numbers
from mantlet.osr.games import System
from mantlet.readers.keys import doc
from mantlet.render.replies.fights import system_of
from mantlet.render.replies.pauses import AskedChoice, AskedRoll, choice_reply, roll_reply
from mantlet.table.games.protocol import Gauge
from mantlet.table.pending import Pending
from mantlet.table.seats.looks import Health, Look, ShieldLook, looks
from mantlet.table.seats.model import Seat, Seating, present
from mantlet.table.seats.rights import whose_turn
from mantlet.table.seats.sight import Sight
from mantlet.table.standings import PowerStanding, Standing, standings
from mantlet.table.store.saved import Moment

ENTRIES_TOLD = 12


class _Figures(TypedDict, total=False):
    hp: Annotated[int, doc("This and the keys after it are absent for a foe who is not revealed.")]
    full_hp: int
    shield_hp: int | None
    shield: Gauge | None
    weapon: Gauge | None
    fp: int | None
    full_fp: int | None
    energy: int | None
    full_energy: int | None
    modifiers: list[str]
    guards: list[str]
    powers: list[PowerStanding]
    numbers: Annotated[list[str], doc("Their defenses, attacks and traits, in words.")]


class SeenFighter(_Figures):
    """One fighter. Of a foe who is not revealed, it has only what an onlooker could see."""

    name: str
    id: int
    side: str
    out: bool
    health: Health
    shield_looks: ShieldLook | None
    conditions: list[str]


class SeenEntry(TypedDict):
    """What an action did. `summary` is empty if it would give a foe's figures away."""

    round: int
    summary: str
    steps: Sequence[Step]


class OwnQuestion(TypedDict):
    """The roll that the fight `needs` of one of the seat's fighters, or their `choice`."""

    name: str
    who: str
    needs: NotRequired[AskedRoll]
    choice: NotRequired[AskedChoice]


class SeenFight(TypedDict):
    """How a fight stands, for a seat."""

    id: str
    name: str
    system: Literal["gurps", System]
    round: int
    current: Annotated[str | None, doc("Whose turn it is.")]
    over: bool
    winner: str | None
    revision: int
    fighters: Annotated[dict[str, SeenFighter], doc("By name, in turn order.")]
    yours: Annotated[Sequence[str], doc("The seat's own fighters.")]
    revealed: Annotated[list[str], doc("Those whose figures the GM shows to every seat.")]
    your_turn: Annotated[str | None, doc("The one for whom it may send an action now.")]
    pending: Annotated[OwnQuestion | None, doc("The open question, if it is this seat's.")]
    waiting_on: Annotated[str | None, doc("A player's fighter, or `the GM`.")]
    so_far: Annotated[Sequence[Step], doc("Of the action that waits. `fighters` has none of it.")]
    story: Annotated[list[SeenEntry], doc("The latest actions, oldest first.")]


def seen_reply(moment: Moment, seat: Seat, seating: Seating) -> SeenFight:
    """The fight as this seat may know it."""
    fight, pending, sight = moment.fight, moment.pending, Sight.of(seat, seating, moment.fight)
    sharing = seating.shared_at(moment.id)
    is_curtained = sharing.is_curtained(fight, pending)
    everyone = zip(fight.combatants, standings(fight), looks(fight), strict=True)
    story: list[SeenEntry] = [
        {"round": e.round, "summary": sight.summary(e), "steps": sight.steps(e.steps, e.ids)}
        for e in ([] if is_curtained else moment.entries)
    ]
    return {
        "id": moment.id,
        "name": moment.name,
        "system": system_of(fight),
        "round": fight.round,
        "current": None if is_curtained else fight.current,
        "over": moment.over and not is_curtained,
        "winner": None if is_curtained else moment.winner,
        "revision": moment.revision,
        "fighters": {
            each.name: (
                _known(standing, look, numbers(each.fighter, fight.rules))
                if each.id in sight.known
                else _glimpsed(standing, look)
            )
            for each, standing, look in everyone
            if each.id in sight.known or not is_curtained
        },
        "yours": sight.own,
        "revealed": [each.name for each in present(sharing.revealed, fight)],
        "your_turn": None if pending else whose_turn(seat, sharing, fight),
        "pending": _own_question(pending, sight) if pending else None,
        "waiting_on": _waiting_on(pending, moment, seating) if pending else None,
        "so_far": sight.steps(pending.request.story) if pending and not is_curtained else [],
        "story": [each for each in story if each["summary"] or each["steps"]],
    }


def _glimpsed(fighter: Standing, look: Look) -> SeenFighter:
    return {
        "name": fighter.name,
        "id": fighter.id,
        "side": fighter.side,
        "out": fighter.out,
        "health": look.health,
        "shield_looks": look.shield,
        "conditions": look.marks,
    }


def _known(fighter: Standing, look: Look, lines: list[str]) -> SeenFighter:
    return {
        **_glimpsed(fighter, look),
        "conditions": fighter.conditions,
        "hp": fighter.hp,
        "full_hp": fighter.full_hp,
        "shield_hp": fighter.shield_hp,
        "shield": fighter.shield,
        "weapon": fighter.weapon,
        "fp": fighter.fp,
        "full_fp": fighter.full_fp,
        "energy": fighter.energy,
        "full_energy": fighter.full_energy,
        "modifiers": fighter.modifiers,
        "guards": fighter.guards,
        "powers": fighter.powers,
        "numbers": lines,
    }


def _own_question(pending: Pending, sight: Sight) -> OwnQuestion | None:
    request = pending.request
    if request.who not in sight.own:
        return None
    question: OwnQuestion = {"name": request.name, "who": request.who}
    if isinstance(request, RollRequest):
        return {**question, "needs": roll_reply(sight.roll(request))}
    return {**question, "choice": choice_reply(sight.choice(request))}


def _waiting_on(pending: Pending, moment: Moment, seating: Seating) -> str:
    """That a foe is being asked something would itself tell, as with Luck."""
    seated = (e.name for s in seating.at(moment.id) for e in present(s.fighters, moment.fight))
    return pending.request.who if pending.request.who in seated else "the GM"
