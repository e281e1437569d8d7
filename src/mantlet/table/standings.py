"""A fight as it is shown, and an attack that has yet to be made."""

from msgspec import Struct
from msgspec.structs import replace

from mantlet.scenario import Scenario
from mantlet.table.actions import Attack
from mantlet.table.attacks import parties
from mantlet.table.draft import Draft, Drafting, F, Outcome
from mantlet.table.games.protocol import Gauge
from mantlet.table.modifiers import describe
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
    marks = draft.game.marks(fighter)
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
        [describe(each) for each in combatant.modifiers],
        [shield.name for shield in combatant.stowed],
        fighter.status.fleeing and not out,
        fighter.asked,
        combatant.id,
    )


def outcome(fight: Fight) -> Outcome:
    """Whether the fight is over, and who has won."""
    return Drafting(fight).run(_outcome)


def _outcome(draft: Draft[F]) -> Outcome:
    return draft.outcome


def turn_is_used_up(fight: Fight) -> bool:
    """Whether the one whose turn it is has nothing left to do in it."""
    return Drafting(fight).run(_turn_is_used_up)


def _turn_is_used_up(draft: Draft[F]) -> bool:
    return draft.current is not None and draft.has_acted(draft.current)


def foreseen(fight: Fight, action: Attack) -> Scenario:
    """An attack as a scenario, for its odds. Of a group, it is the first attacker and target."""
    return Drafting(fight).run(_foreseen, action)


def _foreseen(draft: Draft[F], action: Attack) -> Scenario:
    attackers, targets = parties(draft, action)
    group, defender = [draft.roster[name] for name in attackers], draft.roster[targets[0]]
    fighter, attack = draft.game.orders(action, group).declare(group[0], defender)
    pair = replace(fighter, side="attacker"), replace(defender.fighter, side="defender")
    return draft.fight.scenario(*pair, attack=attack)
