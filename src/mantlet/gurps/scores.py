"""A fighter's defense scores against a plain attack, as a sheet or a card lists them."""

from msgspec.structs import replace

from mantlet.engine.dice import Dice
from mantlet.gurps.attack.declare import declare
from mantlet.gurps.attack.defenses import Defender, Offer
from mantlet.gurps.damage_dice import Damage
from mantlet.gurps.model import Attack, DefenseId, Fighter, Weapon
from mantlet.gurps.rules import Rules
from mantlet.gurps.shields import wield
from mantlet.gurps.status import Status

_PLAIN_THRUST = Weapon("weapon", 10, Damage(Dice.of(1, 6), "cr"), "thrust")


def plain_defenses(fighter: Fighter, rules: Rules) -> dict[DefenseId, Offer]:
    """The active defenses on offer against a thrust from the front, by a foe of the same size."""
    blow = declare(Fighter(sm=fighter.sm, weapons=(_PLAIN_THRUST,)), Attack(), rules)
    considered = map(
        Defender(fighter, wield(fighter, rules), blow, rules).consider, rules.house.defenses
    )
    return {each.defense: each for each in considered if isinstance(each, Offer)}


def sheet_block(fighter: Fighter) -> int | None:
    """Block as a sheet has it: by the book, standing and unhurt, before DB."""
    block = plain_defenses(replace(fighter, status=Status(), weapons=()), Rules(on=())).get("block")
    return None if block is None else block.target - block.db
