"""The odds of a scenario's attack."""

from typing import TypeAlias, overload

from msgspec.structs import replace

from mantlet.engine.unplayed import left_out_of_attack
from mantlet.gurps.attack import odds as gurps_odds
from mantlet.gurps.attack.declare import declare
from mantlet.gurps.attack.guards import check_guard, with_guards
from mantlet.gurps.attack.to_hit import confront
from mantlet.osr.attack import odds as osr_odds
from mantlet.osr.attack.declare import way_for
from mantlet.scenario import GurpsScenario, OsrScenario, Scenario

GurpsOdds: TypeAlias = gurps_odds.Odds
OsrOdds: TypeAlias = osr_odds.Odds
AnyOdds = GurpsOdds | OsrOdds


@overload
def odds(scenario: GurpsScenario) -> GurpsOdds: ...
@overload
def odds(scenario: OsrScenario) -> OsrOdds: ...
def odds(scenario: Scenario) -> AnyOdds:
    """The exact odds of the scenario's attack, as Fractions."""
    scenario = scenario.between()
    if isinstance(scenario, OsrScenario):
        found = osr_odds.odds(
            scenario.attacker, scenario.defender, scenario.attack, scenario.rules, scenario.guards
        )
        way = way_for(scenario.attacker, scenario.attack).name
        return replace(
            found, unplayed=left_out_of_attack(scenario.attacker, scenario.defender, way)
        )
    blow = declare(scenario.attacker, scenario.attack, scenario.rules)
    unplayed = blow.left_out(scenario.attacker, scenario.defender)
    exchange = with_guards(confront(scenario.defender, blow, scenario.rules), scenario.guards)
    check_guard(scenario.attack, scenario.rules, exchange.guards)
    return replace(gurps_odds.odds_of(exchange), unplayed=unplayed)
