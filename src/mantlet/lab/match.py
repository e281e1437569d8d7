"""A fight to be played many times, or solved: two sides, their attacks, and the order of play."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache
from statistics import fmean
from typing import Literal, ParamSpec, Protocol, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from mantlet.engine.initiative import Initiative, Roller, roll_initiative, throw
from mantlet.engine.play import Play, outcomes
from mantlet.engine.remarks import Remark
from mantlet.errors import InputError
from mantlet.gurps.model import Fighter as GurpsFighter
from mantlet.gurps.rules import Rules as GurpsRules
from mantlet.lab.tactics import gurps, osr
from mantlet.lab.tactics.protocol import B, E, F, S, Tactics
from mantlet.scenario import AnyAttack, AnyFighter, AnyRules, Scenario

MAX_ROUNDS = 10_000
MAX_DAY = 20
Order = Literal["first", "second", "together"]  # when the first side goes
_ONE_AFTER_THE_OTHER: tuple[Order, ...] = ("first", "second")
P = ParamSpec("P")
T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)


class Squad(Struct, frozen=True):
    """Some number of like fighters, and the attack that they make."""

    fighter: AnyFighter
    count: int
    attack: AnyAttack


class Work(Protocol[P, T_co]):
    """A function that works with the tactics of any game."""

    def __call__(
        self, tactics: Tactics[F, B, S, E], match: "Match", /, *args: P.args, **kwargs: P.kwargs
    ) -> T_co: ...


class Match(Struct, frozen=True):
    """Two sides. `initiative` is rolled by the sides' `rollers`, or fixed for the first side.

    For the first `approach` rounds only ranged attacks are made. After `rounds` it is called off.
    In one that is `staggered`, some of a side are slow, and go after all who are not.
    `merges_states` is turned off if the engine tells apart states that its game's odds merge.
    States do not count down a condition that will outlast any `horizon`, which is in rounds.
    In a `day` of several fights, the side that `goes_on` meets the other afresh in each.
    """

    rules: AnyRules
    sides: tuple[tuple[Squad, ...], tuple[Squad, ...]]
    initiative: Literal["side", "coin", "check", "first", "second"]
    morale: bool = False
    approach: int = 0
    rounds: int = MAX_ROUNDS
    staggered: bool = False
    rollers: tuple[Roller, Roller] = (Roller("first", "first"), Roller("second", "second"))
    merges_states: bool = True
    horizon: int | None = None
    day: int = 1
    goes_on: int = 1

    @property
    def waves(self) -> tuple[bool | None, ...]:
        """Who acts in each pass through a round: the quick and then the slow, or None for all."""
        return (False, True) if self.staggered else (None,)

    @property
    def sizes(self) -> list[int]:
        """How many fighters each side has."""
        return [sum(squad.count for squad in side) for side in self.sides]

    @property
    def kinds(self) -> list[dict[str, int]]:
        """How many of each kind each side brings, to all of a day's fights."""
        return [
            {
                each.fighter.name: each.count * (1 if index == self.goes_on else self.day)
                for each in side
            }
            for index, side in enumerate(self.sides)
        ]

    @property
    def has_formation(self) -> bool:
        """Whether anyone stands in a wall or a turtle."""
        return any(squad.fighter.formation for side in self.sides for squad in side)

    @property
    def is_guarded(self) -> bool:
        """Whether anyone may meet a blow for another, which no table can follow."""
        guards = (f for f, _ in self.attacks if f.guards or f.formation)
        return any(self.run(_steps_in, fighter) for fighter in guards)

    def for_a_day(self, fights: int, goes_on: int = 1) -> "Match":
        """The match as a day of so many fights."""
        check_day(fights)
        return replace(self, day=fights, goes_on=goes_on) if fights > 1 else self

    @property
    def attacks(self) -> list[tuple[AnyFighter, AnyAttack]]:
        """Each kind of fighter, with the attack that they make."""
        return [(squad.fighter, squad.attack) for side in self.sides for squad in side]

    def run(self, work: Work[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Do some work with fresh tactics of the match's game."""
        if isinstance(self.rules, GurpsRules):
            return work(gurps.GurpsTactics(self.rules, self.attacks), self, *args, **kwargs)
        return work(osr.OsrTactics(self.rules, self.attacks), self, *args, **kwargs)

    def roll_order(self, play: Play) -> Order:
        """When the first side goes. Ask each round under `side`, and otherwise once."""
        if self.initiative == "first" or self.initiative == "second":
            return self.initiative
        return _order(*roll_initiative(self.initiative, self.rollers, play))

    @property
    def orders(self) -> dict[Order, float]:
        """The chance of each order."""
        if self.initiative == "first" or self.initiative == "second":
            return {self.initiative: 1.0}
        return _order_chances(self.initiative, self.rollers)

    def surprised_sides(self) -> list[bool]:
        """Whether each side is wholly surprised, when the other is not."""
        return self.run(_surprised_sides)

    def stripped(self) -> "Match":
        """The match without what its fighters have that the lab never uses."""
        return self.run(_stripped)


def check_day(fights: int) -> None:
    """Refuse a day of no fights, or of too many."""
    if not 1 <= fights <= MAX_DAY:
        raise InputError(f"a day has 1 to {MAX_DAY} fights, not {fights:,}.", "day")


def _order(mine: float | tuple[float, ...], theirs: float | tuple[float, ...]) -> Order:
    return "together" if mine == theirs else "first" if max(mine, theirs) == mine else "second"


@lru_cache(maxsize=256)
def _order_chances(initiative: Initiative, rollers: tuple[Roller, Roller]) -> dict[Order, float]:
    chances = dict(outcomes(lambda play: _order(*throw(initiative, rollers, play))).items())
    if initiative != "side" and (tied := chances.pop("together", None)):  # a fair toss settles it
        for order in _ONE_AFTER_THE_OTHER:
            chances[order] = chances.get(order, Fraction(0)) + tied / 2
    return {order: float(p) for order, p in chances.items()}


def _surprised_sides(tactics: Tactics[F, B, S, E], match: Match) -> list[bool]:
    surprised = [
        all(tactics.turns.is_surprised(tactics.own(squad.fighter)) for squad in side)
        for side in match.sides
    ]
    return [each and not all(surprised) for each in surprised]


def _steps_in(tactics: Tactics[F, B, S, E], match: Match, fighter: AnyFighter) -> bool:
    return tactics.steps_in(tactics.own(fighter))


def _stripped(tactics: Tactics[F, B, S, E], match: Match) -> Match:
    first, second = (
        tuple(replace(each, fighter=tactics.stripped(tactics.own(each.fighter))) for each in side)
        for side in match.sides
    )
    return match if (first, second) == match.sides else replace(match, sides=(first, second))


def match_of(scenario: Scenario, *, melee_answer: bool = False) -> Match:
    """The scenario's two sides. `[attack]` is the first side's; the other's is plain."""
    names = scenario.sides
    scenario.between()  # refuses a scenario with one side
    if len(names) > 2:
        fact = f"a battle has two sides, and this has {len(names)}: {', '.join(names[:9])}."
        raise InputError(Remark(fact, "Give each fighter one of two values of `side`."), "fighters")
    squads: dict[str, list[Squad]] = {name: [] for name in names}
    fighters: tuple[AnyFighter, ...] = scenario.fighters
    for fighter, count in zip(fighters, scenario.counts, strict=True):
        leads = fighter.side == names[0]
        attack = scenario.attack if leads else _plain_attack(fighter, melee_answer)
        squads[fighter.side].append(Squad(fighter, count, attack))
    first, second = map(tuple, squads.values())
    return Match(scenario.rules, (first, second), "first").run(_set_up, scenario.initiative)


def _plain_attack(fighter: AnyFighter, melee: bool) -> AnyAttack:
    if isinstance(fighter, GurpsFighter):
        return gurps.plain_attack(fighter, melee=melee)
    return osr.plain_attack(melee=melee)


def _set_up(tactics: Tactics[F, B, S, E], match: Match, initiative: Initiative) -> Match:
    """Refuse fighters whom the lab cannot play, and settle how the order is found."""
    sides = [[tactics.own(squad.fighter) for squad in side] for side in match.sides]
    for fighter in sides[0] + sides[1]:
        if tactics.turns.is_out(fighter):
            raise InputError(f"{fighter.name} is out of the fight before it starts.", "hp_left")
        if fighter.hp_left > (most := tactics.hp_limit):
            raise InputError(f"{fighter.name} has more than the lab's limit of {most:,} HP.", "hp")
    first, second = (_in_line(match.rules, side) for side in match.sides)
    slow = [set(map(tactics.turns.is_slow, side)) for side in sides]
    match = replace(
        match,
        sides=(first, second),
        staggered=any(len(each) > 1 for each in slow),
        rollers=(_side_roller(tactics, first), _side_roller(tactics, second)),
    )
    if not match.staggered and slow[0] != slow[1]:
        return replace(match, initiative="second" if True in slow[0] else "first")
    if initiative == "speed":
        order = _order(*(max(map(tactics.turns.quickness, side)) for side in sides))
        return replace(match, initiative="coin" if order == "together" else order)
    return replace(match, initiative="first" if initiative == "attacker" else initiative)


def _side_roller(tactics: Tactics[F, B, S, E], side: tuple[Squad, ...]) -> Roller:
    """A side that rolls initiative together, with the mean of its fighters' figures."""
    every = [tactics.turns.roller(tactics.own(s.fighter)) for s in side for _ in range(s.count)]
    scores = [each.score for each in every if each.score is not None]
    name, bonus = every[0].side, round(fmean(each.bonus for each in every))
    return Roller(name, name, bonus, round(fmean(scores)) if scores else None)


def _in_line(rules: AnyRules, side: tuple[Squad, ...]) -> tuple[Squad, ...]:
    """The side, without guards for those who are absent, or a formation for one alone."""
    if not isinstance(rules, GurpsRules):
        shields = sum(squad.count for squad in side if squad.fighter.has_shield)
        side = tuple(
            replace(each, fighter=osr.in_line(osr.OsrTactics.own(each.fighter), rules, shields))
            for each in side
        )
    if not any(each.fighter.guards or each.fighter.formation for each in side):
        return side
    counts, in_line = {each.fighter.name: each.count for each in side}, Counter[object]()
    for each in side:
        in_line[each.fighter.formation] += each.count * each.fighter.has_shield

    def placed(fighter: AnyFighter) -> AnyFighter:
        guards = tuple(
            name for name in fighter.guards if counts.get(name, 0) > (name == fighter.name)
        )
        stands = fighter.has_shield and in_line[fighter.formation] > 1
        return replace(fighter, guards=guards, formation=fighter.formation if stands else None).but(
            post=None
        )

    return tuple(replace(each, fighter=placed(each.fighter)) for each in side)
