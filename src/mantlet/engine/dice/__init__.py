"""Dice notation, sources of dice, and exact distributions."""

from mantlet.engine.dice.distribution import Distribution
from mantlet.engine.dice.exact import exact
from mantlet.engine.dice.notation import Dice, parse_dice, plain_signs
from mantlet.engine.dice.sources import DiceSource, RandomDice, Roll, RollRequest, TypedDice

__all__ = [
    "Dice",
    "DiceSource",
    "Distribution",
    "RandomDice",
    "Roll",
    "RollRequest",
    "TypedDice",
    "exact",
    "parse_dice",
    "plain_signs",
]
