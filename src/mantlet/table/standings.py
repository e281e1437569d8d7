"""A fight as it is shown, and an attack that has yet to be made."""

from msgspec import Struct
from msgspec.structs import replace

from mantlet.scenario import Scenario
from mantlet.table.actions import Attack
from mantlet.table.attacks import declared, parties
from mantlet.table.draft import Draft, Drafting, F, Outcome
from mantlet.table.edits import describe
from mantlet.table.games.protocol import Gauge
from mantlet.table.state import Combatant, Fight


class Standing(Struct, frozen=True):
    """One fighter as things stand. `hp` and `shield_hp` are what is left.

    One who is not `asked` leaves their choices to their policy. `id` outlasts a rename.
    """

    name: str
    side: str
    hp: int
    full_hp: int
    out: bool
    shield_hp: int | None
    shield: Gauge | None
    weapon: Gauge | None
    conditions: list[str]
    modifiers: list[str]
    stowed: list[str]
    fled: bool = False
    asked: bool = True
    id: int = 0


def standings(fight: Fight) -> list[Standing]:
    """Everyone, in turn order."""
    return Drafting(fight).run(_standings)


def _standings(draft: Draft[F]) -> list[Standing]:
    return [_standing(draft, each) for each in draft.roster.values()]


def _standing(draft: Draft[F], combatant: Combatant[F]) -> Standing:
    fighter, out = combatant.fighter, not draft.is_up(combatant)
    shield, weapon = draft.game.gear(fighter)
    marks, fled = draft.game.conditions(fighter), combatant.routed and not out
    if fled and "fleeing" not in marks:
        marks.append("fleeing")
    if combatant.last_gasp:
        marks.append("last blow to come")
    return Standing(
        combatant.name,
        combatant.side,
        fighter.hp_left,
        fighter.full_hp,
        out,
        shield.hp if shield else None,
        shield,
        weapon,
        marks,
        [describe(lasting) for lasting in combatant.modifiers],
        [shield.name for shield in combatant.stowed],
        fled,
        fighter.asked,
        combatant.id,
    )


def outcome(fight: Fight) -> Outcome:
    """Whether the fight is over, and who has won."""
    return Drafting(fight).run(_outcome)


def _outcome(draft: Draft[F]) -> Outcome:
    return draft.outcome


def foreseen(fight: Fight, action: Attack) -> Scenario:
    """An attack as a scenario, for its odds. Of a group, it is the first attacker and target."""
    return Drafting(fight).run(_foreseen, action)


def _foreseen(draft: Draft[F], action: Attack) -> Scenario:
    attackers, targets = parties(draft, action)
    attacker, defender = draft.roster[attackers[0]], draft.roster[targets[0]]
    plan = declared(action, attacker, defender, in_group=len(attackers) > 1)
    fighter, attack = draft.game.declare(attacker.striker, plan)
    pair = replace(fighter, side="attacker"), replace(defender.fighter, side="defender")
    return draft.fight.scenario(*pair, attack=attack)
