"""The odds of one attack."""

from typing import Annotated, Literal, NotRequired, TypedDict

from mantlet.engine.steps import Reason, Step
from mantlet.gurps.model import Defense
from mantlet.osr.games import System
from mantlet.readers.keys import doc

InjuryChances = Annotated[dict[str, float], doc("The chance of each amount of injury.")]
Unplayed = Annotated[list[str], doc("What could change the result, and is not in it.")]
Rulings = Annotated[list[str], doc("The ids of the rulings that bear on it.")]


class DefenseChance(TypedDict):
    """One defense. `p_lands` is the chance that the body is the first thing struck."""

    target: NotRequired[Annotated[int, doc("The number to roll at or under. `none` has none.")]]
    reasons: list[Reason]
    uses_up: str
    p_lands: float


class DefenseOdds(DefenseChance):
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


class _EitherEdition(TypedDict):
    attack_skill: int
    attack_reasons: list[Reason]
    best: Defense
    p_lands: float
    p_critical_miss: float
    not_on_offer: Annotated[dict[str, str], doc("Why each other defense cannot be used.")]
    unplayed: Unplayed
    rulings: Rulings
    assumed: list[str]


class GurpsOdds(_EitherEdition):
    """A GURPS attack against each defense. The figures at the top are those of the `best`."""

    system: Literal["gurps"]
    p_injury: float
    mean_injury: float
    defenses: dict[Defense, DefenseOdds]


class Gurps3Odds(_EitherEdition):
    """A third-edition attack, which has no figures for injury."""

    system: Literal["gurps3"]
    defenses: dict[Defense, DefenseChance]


class SwingOdds(TypedDict):
    """One attack of a routine. `p_through` is the chance that it gets past the shield too."""

    damage: str
    p_hit: float
    p_through: float


class OsrOdds(TypedDict):
    """An old-school attacker's whole routine."""

    system: System
    p_injury: float
    mean_injury: float
    p_down: float
    p_shield_lost: float
    injury: InjuryChances
    attacks: list[SwingOdds]
    steps: list[Step]
    unplayed: Unplayed
    rulings: Rulings
    assumed: list[str]


Odds = GurpsOdds | Gurps3Odds | OsrOdds
