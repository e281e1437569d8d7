"""The choice of defense once a blow has hit, and the options that can be switched before it."""

from mantlet.engine.play import Play
from mantlet.gurps.attack.odds import choose_defense
from mantlet.gurps.attack.rolls import AttackRoll, DefenseChoice
from mantlet.gurps.attack.to_hit import Exchange, confront, known_defense
from mantlet.gurps.model import DEFENSE_OPTIONS, DefenseId, DefenseOption, Fighter

# The answers that take an option, and those that give one up.
SWITCHES: dict[str, tuple[DefenseOption, bool]] = {
    **{option: (option, True) for option in DEFENSE_OPTIONS},
    **{f"no-{option}": (option, False) for option in DEFENSE_OPTIONS},
}


def switched(defender: Fighter, exchange: Exchange, switch: str) -> Exchange:
    """The exchange with one of the defender's options taken, or given up."""
    option, is_on = SWITCHES[switch]
    return confront(defender, exchange.blow.but(**{option: is_on}), exchange.rules)


def settle_defense(
    defender: Fighter, play: Play, exchange: Exchange, hit: AttackRoll, usual: DefenseId
) -> tuple[Exchange, DefenseId]:
    """The exchange with the options that the defender takes, and their defense."""
    while (
        picked := play.choose(DefenseChoice(defender.name, usual, exchange, hit, defender))
    ) in SWITCHES:
        by_policy = usual == choose_defense(defender, exchange)
        exchange = switched(defender, exchange, picked)
        usual = choose_defense(defender, exchange) if by_policy else usual
    return exchange, known_defense(picked, exchange.rules)
