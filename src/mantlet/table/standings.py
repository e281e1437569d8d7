"""A fight as it is shown, and an attack that has yet to be made."""

from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from mantlet.engine.formations import Formation
from mantlet.engine.powers import Power, uses_left
from mantlet.narration.words import named_or_counted
from mantlet.scenario import Scenario
from mantlet.table.actions import Attack
from mantlet.table.attacks import orders_for, parties
from mantlet.table.draft import Draft, Drafting, F, Outcome
from mantlet.table.games.protocol import Gauge
from mantlet.table.modifiers import describe
from mantlet.table.ranks import guards_against, guards_by_ward
from mantlet.table.state import Combatant, Fight


class PowerStanding(Struct, frozen=True):
    """One of a fighter's powers. `line` is its figures, and `why_not` what stops its use now.

    It can be used at up to `levels`, and each use must give the keys that are `unknown`.
    """

    name: str
    line: str
    uses_left: int | None
    why_not: str
    levels: int
    unknown: list[str]


class Standing(Struct, frozen=True):
    """One fighter as things stand. `hp` and `shield_hp` are what is left.

    One who is not `asked` leaves their choices to their policy. `id` outlasts a rename. They are
    `under` each condition, by its id or a GM's own name, for so many turns or until it is ended.
    `fp`, `energy` and `luck` are what is left, and None for one who has no such thing. `guards` is
    whom they are set to guard, and `guarded_by` who is there to guard them, in a wall or not.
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
    helpless: bool = False
    under: dict[str, int | bool] = {}
    powers: list[PowerStanding] = []
    fp: int | None = None
    full_fp: int | None = None
    energy: int | None = None
    full_energy: int | None = None
    luck: bool | None = None
    guards: list[str] = []
    guarded_by: list[str] = []
    formation: Formation | None = None

    @property
    def is_able(self) -> bool:
        """Whether they have neither fallen nor fled, and are not helpless."""
        return not (self.out or self.fled or self.helpless)


def standings(fight: Fight) -> list[Standing]:
    """Everyone, in turn order."""
    return Drafting(fight).run(_standings)


def _standings(draft: Draft[F]) -> list[Standing]:
    guards = guards_by_ward(draft)
    return [_standing(draft, each, guards) for each in draft.roster.values()]


def _ranks_marks(combatant: Combatant[F], guards: dict[str, list[str]]) -> list[str]:
    fighter, post = combatant.fighter, combatant.fighter.status.post
    wards = [ward for ward, theirs in guards.items() if fighter.name in theirs]
    marks = {
        f"in a {fighter.formation}{', open on one side' if post and post.gaps else ''}": post,
        f"cut off from the {fighter.formation}": fighter.formation and not post,
        f"guards {named_or_counted(wards)}": wards,
        f"guarded by {named_or_counted(guards.get(fighter.name, []))}": guards.get(fighter.name),
    }
    return [mark for mark, applies in marks.items() if applies]


def _standing(draft: Draft[F], combatant: Combatant[F], guards: dict[str, list[str]]) -> Standing:
    fighter, out = combatant.fighter, not draft.is_up(combatant)
    shield, weapon = draft.game.gear(fighter)
    marks = draft.game.marks(fighter)
    if guards and not out:
        marks += _ranks_marks(combatant, guards)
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
        draft.turns.is_helpless(fighter) and not out,
        {e.key: e.turns or True for e in fighter.status.conditions if e.against is None},
        [_power_standing(draft, combatant, each) for each in fighter.powers],
        **asdict(draft.game.reserves(fighter)),
        guards=list(fighter.guards),
        guarded_by=guards.get(fighter.name, []),
        formation=fighter.formation,
    )


def _power_standing(draft: Draft[F], user: Combatant[F], power: Power) -> PowerStanding:
    return PowerStanding(
        power.name,
        draft.game.power_line(power),
        uses_left(user.fighter.status.used, power.name, power.uses),
        draft.game.powers.why_not(user.striker, power, ()),
        power.levels,
        list(power.unknown),
    )


def scores(fight: Fight, who: str) -> list[str]:
    """The names of what a fighter can roll against."""
    return Drafting(fight).run(_scores, who)


def _scores(draft: Draft[F], who: str) -> list[str]:
    return draft.game.scores(draft.find(who).fighter)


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
    attacker, defender = draft.roster[attackers[0]], draft.roster[targets[0]]
    fighter, attack = orders_for(draft, action, attackers, targets).declare(attacker, defender)
    pair = replace(fighter, side="attacker"), replace(defender.fighter, side="defender")
    guards: tuple[Any, ...] = guards_against(draft, attacker.name, defender.name)
    return replace(draft.fight.scenario(*pair, attack=attack), guards=guards)
