"""The odds of one attack."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Annotated, Literal, NotRequired, TypedDict

from mantlet.api import odds as api
from mantlet.engine.steps import Reason, Step
from mantlet.gurps.attack import odds as gurps_odds
from mantlet.gurps.model import DefenseId
from mantlet.narration.gurps import names as gurps
from mantlet.narration.rounds import not_played
from mantlet.osr.games import SYSTEMS, System
from mantlet.readers.keys import doc
from mantlet.render.odds_steps import osr_steps
from mantlet.scenario import GurpsScenario, OsrScenario, Scenario

InjuryChances = Annotated[dict[str, float], doc("The chance of each amount of injury.")]
Unplayed = Annotated[list[str], doc("What could change the result, and is not in it.")]
EffectChance = Annotated[
    float, doc("With `on_hit`: the chance that some hit carries it, and it is not resisted.")
]
Rulings = Annotated[list[str], doc("The ids of the rulings that bear on it.")]


class DefenseChance(TypedDict):
    """One defense. `p_lands` is the chance that the body is the first thing struck."""

    target: NotRequired[Annotated[int, doc("The number to roll at or under. `none` has none.")]]
    reasons: Sequence[Reason]
    uses_up: str
    p_lands: float


class _Carried(TypedDict):
    p_effect: NotRequired[EffectChance]


def _carried(p_effect: Fraction | None) -> _Carried:
    return {} if p_effect is None else {"p_effect": float(p_effect)}


class GuardOdds(TypedDict):
    """The guard who steps in first, and what it costs them. The ally's odds count it."""

    who: str
    defense: DefenseId
    target: int
    reasons: Sequence[Reason]
    p_injury: float
    mean_injury: float
    mean_shield_damage: float


class _Guarded(TypedDict):
    guard: NotRequired[GuardOdds]


def _guarded(result: api.GurpsOdds) -> _Guarded:
    guard, effects = result.exchange.guard, result.defenses[result.best].guard_effects
    if guard is None or effects is None or (offer := guard.tries) is None:
        return {}
    odds: GuardOdds = {
        "who": guard.name,
        "defense": offer.defense,
        "target": offer.target,
        "reasons": gurps.why(offer.lines),
        "p_injury": float(effects.mean(lambda each: each.toll.injury > 0)),
        "mean_injury": float(effects.mean(lambda each: each.toll.injury)),
        "mean_shield_damage": float(effects.mean(lambda each: each.toll.shield_damage)),
    }
    return {"guard": odds}


class DefenseOdds(DefenseChance, _Carried):
    """What one defense comes to, over every way that the dice can fall."""

    p_injury: float
    mean_injury: float
    p_major_wound: float
    p_crippling: float
    mean_shield_damage: float
    mean_weapon_damage: float
    p_weapon_breaks: float
    p_critical_miss: float
    injury: InjuryChances


class _Attack(TypedDict):
    attack_skill: int
    attack_reasons: Sequence[Reason]
    best: DefenseId
    p_lands: float


class _LeftOut(TypedDict):
    p_critical_miss: float
    unplayed: Unplayed


class _Grounds(TypedDict):
    not_on_offer: Annotated[dict[str, str], doc("Why each other defense cannot be used.")]
    rulings: Rulings


class _FourthEdition(_Attack, _Carried, _Guarded, _LeftOut, _Grounds):
    system: Literal["gurps"]
    p_injury: float
    mean_injury: float
    defenses: dict[DefenseId, DefenseOdds]


class _ThirdEdition(_Attack, _LeftOut, _Grounds):
    system: Literal["gurps3"]
    defenses: dict[DefenseId, DefenseChance]


class GurpsOdds(_FourthEdition):
    """A GURPS attack against each defense. The figures at the top are those of the `best`."""

    assumed: Sequence[str]


class Gurps3Odds(_ThirdEdition):
    """A third-edition attack, which has no figures for injury."""

    assumed: Sequence[str]


class SwingOdds(TypedDict):
    """One attack of a routine. `p_through` is the chance that it gets past the shield too."""

    damage: str
    p_hit: float
    p_through: float


class _Routine(_Carried):
    p_injury: float
    mean_injury: float
    p_down: float
    p_shield_lost: float
    p_guard_shield_lost: Annotated[float | None, doc("If a guard lends a shield.")]
    injury: InjuryChances
    attacks: list[SwingOdds]
    steps: list[Step]
    unplayed: Unplayed
    rulings: Rulings


class OsrOdds(_Routine):
    """An old-school attacker's whole routine."""

    system: System
    assumed: Sequence[str]


Odds = GurpsOdds | Gurps3Odds | OsrOdds


def odds_reply(scenario: Scenario) -> Odds:
    """The odds of the scenario's attack."""
    if isinstance(scenario, OsrScenario):
        return osr_reply(scenario, api.odds(scenario))
    return gurps_reply(scenario, api.odds(scenario))


def gurps_reply(scenario: GurpsScenario, result: api.GurpsOdds) -> GurpsOdds | Gurps3Odds:
    """GURPS odds, with what their scenario assumed."""
    figures = gurps_figures(result)
    if figures["system"] == "gurps":
        return GurpsOdds(**figures, assumed=scenario.assumed)
    return Gurps3Odds(**figures, assumed=scenario.assumed)


def gurps_figures(result: api.GurpsOdds) -> _FourthEdition | _ThirdEdition:
    """GURPS odds, apart from any scenario."""
    exchange, best = result.exchange, result.defenses[result.best]
    attack: _Attack = {
        "attack_skill": exchange.skill,
        "attack_reasons": gurps.why(exchange.lines),
        "best": result.best,
        "p_lands": float(best.p_lands),
    }
    left_out: _LeftOut = {
        "p_critical_miss": float(best.p_critical_miss),
        "unplayed": list(map(not_played, result.unplayed)),
    }
    grounds: _Grounds = {
        "not_on_offer": {refusal.defense: refusal.reason for refusal in exchange.refusals},
        "rulings": list(dict.fromkeys(gurps.rulings_of(exchange, exchange.offers))),
    }
    if exchange.rules.edition == 3:
        chances = {name: _defense_chance(each, result) for name, each in result.defenses.items()}
        return {"system": "gurps3", **attack, **left_out, "defenses": chances, **grounds}
    return {
        "system": "gurps",
        **attack,
        "p_injury": float(best.p_injury),
        "mean_injury": float(best.mean_injury),
        **_carried(best.p_effect),
        **_guarded(result),
        **left_out,
        "defenses": {name: _defense_odds(each, result) for name, each in result.defenses.items()},
        **grounds,
    }


def _defense_chance(each: gurps_odds.DefenseOdds, result: api.GurpsOdds) -> DefenseChance:
    chance: DefenseChance = {
        "reasons": gurps.why(each.offer.lines),
        "uses_up": gurps.uses_up(each.offer, result.exchange),
        "p_lands": float(each.p_lands),
    }
    return chance if each.target is None else {"target": each.target, **chance}


def _defense_odds(each: gurps_odds.DefenseOdds, result: api.GurpsOdds) -> DefenseOdds:
    return {
        **_defense_chance(each, result),
        "p_injury": float(each.p_injury),
        "mean_injury": float(each.mean_injury),
        **_carried(each.p_effect),
        "p_major_wound": float(each.p_major_wound),
        "p_crippling": float(each.p_crippling),
        "mean_shield_damage": float(each.mean_shield_damage),
        "mean_weapon_damage": float(each.mean_weapon_damage),
        "p_weapon_breaks": float(each.p_weapon_breaks),
        "p_critical_miss": float(each.p_critical_miss),
        "injury": _by_amount(each.injury),
    }


def osr_reply(scenario: OsrScenario, result: api.OsrOdds) -> OsrOdds:
    """Old-school odds, with their scenario's game and what it assumed."""
    system = next(each for each in SYSTEMS if each == scenario.system)
    return {"system": system, **osr_figures(result), "assumed": scenario.assumed}


def osr_figures(result: api.OsrOdds) -> _Routine:
    """Old-school odds, apart from any scenario."""
    lent = result.p_guard_shield_lost
    rulings = (ruling for swing in result.swings for ruling in swing.exchange.rulings)
    return {
        "p_injury": float(result.p_injury),
        "mean_injury": float(result.mean_injury),
        **_carried(result.p_effect),
        "p_down": float(result.p_down),
        "p_shield_lost": float(result.p_shield_lost),
        "p_guard_shield_lost": None if lent is None else float(lent),
        "injury": _by_amount(result.injury),
        "attacks": [
            {
                "damage": str(swing.exchange.blow.damage),
                "p_hit": float(swing.p_hit),
                "p_through": float(swing.p_through),
            }
            for swing in result.swings
        ],
        "steps": osr_steps(result),
        "unplayed": list(map(not_played, result.unplayed)),
        "rulings": list(dict.fromkeys(rulings)),
    }


def _by_amount(injury: Mapping[int, Fraction]) -> dict[str, float]:
    return {str(amount): float(injury[amount]) for amount in sorted(injury)}
