"""A scenario: a game, its rules, the fighters, and the first side's attack."""

from typing import Any, Generic, Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from mantlet.engine.formations import Lineup
from mantlet.engine.initiative import Initiative
from mantlet.engine.remarks import Remark, led_by
from mantlet.errors import InputError, blame, pick_name
from mantlet.gurps import model as gurps_model
from mantlet.gurps import rules as gurps_rules
from mantlet.gurps.parts import HouseRule
from mantlet.osr import model as osr_model
from mantlet.osr import rules as osr_rules
from mantlet.osr.games import GAMES
from mantlet.osr.parts import ShieldRule

AnyFighter = gurps_model.Fighter | osr_model.Fighter
AnyAttack = gurps_model.Attack | osr_model.Attack
AnyHouseRule = HouseRule | ShieldRule
AnyRules = gurps_rules.Rules | osr_rules.Rules

R = TypeVar("R", gurps_rules.Rules, osr_rules.Rules)
F = TypeVar("F", gurps_model.Fighter, osr_model.Fighter)
A = TypeVar("A", gurps_model.Attack, osr_model.Attack)
H = TypeVar("H", HouseRule, ShieldRule)


class Origin(Struct, frozen=True):
    """Where a fighter came from: their keys, with any sheet read in, and what was assumed.

    In a comparison a foe has this `weight`, and `meets` the fighter of this level. `place` is the
    scenario's key that gave them, such as `defender`, `fighters[2]` or `roster`.
    """

    keys: dict[str, Any]
    assumed: tuple[str, ...] = ()
    spare_shields: tuple[dict[str, Any], ...] = ()
    weight: float = 1
    meets: int | None = None
    place: str = ""


class _Scenario(Struct, Generic[R, F, A, H], frozen=True):
    system: str
    rules: R
    fighters: tuple[F, ...]
    counts: tuple[int, ...]
    attack: A
    initiative: Initiative
    title: str = ""
    origins: dict[str, Origin] = {}
    opening: dict[str, Any] = {}  # the keys that `attack` was built from
    bystanders: int = 0  # how many fighters `between` has left out
    house_rules: tuple[H, ...] = ()  # the GM's own, in play or not
    guards: tuple[F, ...] = ()  # the bystanders who guard the defender

    @property
    def assumed(self) -> list[str]:
        """What was assumed about each fighter."""
        known = [(each.name, self.origins.get(each.name)) for each in self.fighters]
        return [led_by(f"{name}:", *o.assumed) for name, o in known if o and o.assumed]

    @property
    def sides(self) -> list[str]:
        """The sides, in the order of their first fighters."""
        return list(dict.fromkeys(fighter.side for fighter in self.fighters))

    @property
    def attacker(self) -> F:
        """The first fighter."""
        return self._pair()[0]

    @property
    def defender(self) -> F:
        """The first fighter of another side."""
        return self._pair()[1]

    def _pair(self) -> tuple[F, F]:
        for fighter in self.fighters:
            if fighter.side != self.fighters[0].side:
                return self.fighters[0], fighter
        raise InputError(
            Remark(
                "two sides are needed.",
                "Give an [attacker] and a [defender], or [[fighters]] with different values of "
                "`side`.",
            )
        )

    def between(self, attacker: str | None = None, defender: str | None = None) -> Self:
        """The scenario with just two of its fighters, picked by name."""
        named = {fighter.name: fighter for fighter in self.fighters}
        with blame("attacker"):
            one = named[pick_name("fighter", attacker, named)] if attacker else None
        with blame("defender"):
            two = named[pick_name("fighter", defender, named)] if defender else None
        one = one or self._foe_of(two)
        two = two or self._foe_of(one)
        guards = self.guards if two is self.defender else ()
        if (left_out := sum(self.counts) - 2) > 0:
            (one, _), (two, guards) = self._in_the_ranks(one), self._in_the_ranks(two)
            guards = tuple(each for each in guards if each.name != one.name)
        if one.side == two.side:
            two = replace(two, side=f"against {one.side}")
        bystanders = self.bystanders + max(0, left_out)
        return replace(
            self, fighters=(one, two), counts=(1, 1), bystanders=bystanders, guards=guards
        )

    def _in_the_ranks(self, fighter: F) -> tuple[F, tuple[F, ...]]:
        """A fighter at their post, and those who guard them. Of several alike, it is the second."""
        if not any(each.guards or each.formation for each in self.fighters):
            return fighter, ()
        kinds = zip(self.fighters, self.counts, strict=True)
        side = [each for each, count in kinds if each.side == fighter.side for _ in range(count)]
        place, lineup = side.index(fighter) + (side.count(fighter) > 1), Lineup.of(side)
        posted = lineup.posted(side)
        guards = {posted[each].name: posted[each] for each in lineup.guards_of(place, posted)}
        if neighbor := guards.get(fighter.name):
            guards[fighter.name] = replace(neighbor, name=f"Another {fighter.name}")
        return posted[place], tuple(guards.values())

    def _foe_of(self, fighter: F | None) -> F:
        first, second = self._pair()
        return second if fighter and fighter.side == first.side else first


class GurpsScenario(
    _Scenario[gurps_rules.Rules, gurps_model.Fighter, gurps_model.Attack, HouseRule], frozen=True
):
    """A GURPS scenario. `counts` says how many there are of each fighter."""


class OsrScenario(
    _Scenario[osr_rules.Rules, osr_model.Fighter, osr_model.Attack, ShieldRule], frozen=True
):
    """An old-school scenario."""


Scenario = GurpsScenario | OsrScenario


GAME_TITLES = {"gurps": "GURPS"} | {system: game.name for system, game in GAMES.items()}


def game_name(system: str) -> str:
    """The display name of a `system`, such as `Old-School Essentials` for `ose`."""
    return GAME_TITLES.get(system, "GURPS Third Edition")


def game_of(system: str) -> str:
    """`gurps` or `osr`."""
    return "gurps" if system.startswith("gurps") else "osr"
