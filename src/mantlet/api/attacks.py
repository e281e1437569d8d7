"""A scenario's attack, resolved and told."""

from typing import Any, TypeAlias, overload

from msgspec.structs import replace

from mantlet.api.resuming import check_choices
from mantlet.engine.choices import ChoiceSource
from mantlet.engine.dice import DiceSource, RandomDice
from mantlet.engine.steps import Step
from mantlet.errors import InputError
from mantlet.gurps.attack import resolve as gurps
from mantlet.gurps.model import DefenseId
from mantlet.narration.gurps.story import GurpsNarrator
from mantlet.narration.osr.story import OsrNarrator
from mantlet.narration.told import Story, ToldPlay
from mantlet.osr.attack import resolve as osr
from mantlet.scenario import GurpsScenario, OsrScenario, Scenario

GurpsStrike: TypeAlias = gurps.Strike
OsrStrike: TypeAlias = osr.Strike
AnyStrike = GurpsStrike | OsrStrike
MAX_VOLLEY = 1000


@overload
def attack(
    scenario: GurpsScenario,
    dice: DiceSource | None = None,
    defense: DefenseId | None = None,
    *,
    choices: ChoiceSource | None = None,
) -> GurpsStrike: ...
@overload
def attack(
    scenario: OsrScenario,
    dice: DiceSource | None = None,
    defense: DefenseId | None = None,
    *,
    choices: ChoiceSource | None = None,
) -> OsrStrike: ...
def attack(
    scenario: Scenario,
    dice: DiceSource | None = None,
    defense: DefenseId | None = None,
    *,
    choices: ChoiceSource | None = None,
) -> AnyStrike:
    """Resolve the scenario's attack.

    A choice that `choices` does not answer is made by `defense`, or else by the fighter's policy.
    """
    return volley(scenario, 1, dice, defense, choices=choices)[0]


def volley(
    scenario: Scenario,
    times: int,
    dice: DiceSource | None = None,
    defense: DefenseId | None = None,
    *,
    choices: ChoiceSource | None = None,
) -> list[AnyStrike]:
    """The same attack from several attackers in one turn.

    Each meets the defender as the last left them. Once `defense` is used up, the policy picks.
    """
    if not 1 <= times <= MAX_VOLLEY:
        raise InputError(f"a volley is 1 to {MAX_VOLLEY:,} attacks, not {times:,}.", "times")
    scenario = scenario.between()
    check_choices(choices, scenario.rules)
    narrator = GurpsNarrator() if isinstance(scenario, GurpsScenario) else OsrNarrator()
    play = ToldPlay(narrator, dice or RandomDice(), choices)
    everyone: tuple[Any, ...] = (*scenario.fighters, *scenario.guards)
    play.left_to_policy = [each.name for each in everyone if not each.asked]
    if isinstance(scenario, GurpsScenario):
        play.lucky = [each.name for each in everyone if each.luck_left]
        made = {"defense": defense, "guard": scenario.attack.guard}
        play.declared = [name for name, answer in made.items() if answer]
        return list(_gurps_volley(scenario, times, play, defense))
    if defense is not None:
        raise InputError("only GURPS has a choice of defense.", "defense")
    return list(_osr_volley(scenario, times, play))


def _gurps_volley(
    scenario: GurpsScenario, times: int, play: ToldPlay, defense: DefenseId | None
) -> list[GurpsStrike]:
    attacker, defender, strikes = scenario.attacker, scenario.defender, []
    guards = scenario.guards
    for number in range(times):
        strike = gurps.strike(
            attacker, defender, scenario.attack, scenario.rules, play, defense,
            insist=not number, guards=guards,
        )  # fmt: skip
        strikes.append(strike)
        defender, guards = strike.defender, strike.guards
        if defender.status.retreated:  # the next attacker has the same name, and is another foe
            defender = defender.but(retreated=f"{attacker.name} {number + 1}")
        if scenario.attack.location == "shield" and defender.status.shield.state == "destroyed":
            break
    return strikes


def _osr_volley(scenario: OsrScenario, times: int, play: ToldPlay) -> list[OsrStrike]:
    attacker, defender, first = scenario.attacker, scenario.defender, scenario.attack
    strikes, guards = [], scenario.guards
    for number in range(times):
        nth = replace(first, nth_attacker=first.nth_attacker + number)
        strikes.append(osr.strike(attacker, defender, nth, scenario.rules, play, guards=guards))
        defender, guards = strikes[-1].defender, strikes[-1].guards
    return strikes


def tell(strike: AnyStrike) -> list[Step]:
    """A resolved attack in sentences, each with the reasons for its numbers."""
    narrator = OsrNarrator() if isinstance(strike, OsrStrike) else GurpsNarrator()
    return list(Story(narrator).of(strike.story))


def figures(strike: AnyStrike) -> dict[str, int]:
    """What a resolved attack cost the defender, and any guard who stepped in."""
    if isinstance(strike, OsrStrike):
        return {"injury": strike.injury}
    own = {
        "injury": strike.injury,
        "shield_damage": strike.shield_damage,
        "weapon_damage": strike.weapon_damage,
    }
    if strike.guard is None:
        return own
    toll = strike.guard_toll
    return own | {"guard_injury": toll.injury, "guard_shield_damage": toll.shield_damage}
