"""Sums of equal grade leave both fighters alike, so exact odds may follow just one of them."""

import random
from itertools import product

from scenes import gurps, osr

import mantlet
from mantlet.gurps.rules import HOUSE_RULES
from mantlet.readers.shield_rules import OSR_RULES


class OneOfEachGrade:
    """Seeded dice that land on every sum as often, and then `pick` among those of its grade."""

    def __init__(self, seed, pick):
        self.random, self.pick, self.graded = random.Random(seed), pick, set()

    def roll(self, name, dice, grade=None, target=None):
        faces = self.random.choice(dice.faces)
        if grade is None:
            return faces
        self.graded.add(name)
        return self.pick(each for each in dice.faces if grade(each) == grade(faces))


def graded_rolls(scene, defense, seeds):
    """Play the lowest sum of each grade against the highest. Returns the rolls that had grades."""
    names = set()
    for seed in seeds:
        dice = [OneOfEachGrade(seed, pick) for pick in (min, max)]
        low, high = (mantlet.attack(scene, each, defense) for each in dice)
        assert (low.attacker, low.defender) == (high.attacker, high.defender), seed
        names |= dice[0].graded
    return names


def test_gurps():
    names = set()
    for defense in ("dodge", "block", "parry", "desperate-block"):
        for damage in ("3d+4 cr", "3d cut", "6d+9 cut"):
            scene = gurps(
                rules=[*HOUSE_RULES, "critical-tables"],
                attack__location="random",
                attacker__weapon__damage=damage,
            )
            names |= graded_rolls(scene, defense, (f"{defense} {damage} {n}" for n in range(40)))
    assert names >= {
        "attack", "defense", "critical", "location", "arm", "knockdown", "balance", "death", "gear",
    }  # fmt: skip


def test_every_shield_rule_in_every_old_school_game():
    names = set()
    for system, rule in product(("ose", "bfrpg", "sw", "od2"), OSR_RULES.built_in):
        for kind in ("melee", "magic"):
            scene = osr(
                rule, system=system, attack__kind=kind, defender__save=12, defender__block="always"
            )
            names |= graded_rolls(scene, None, (f"{system} {rule} {n}" for n in range(4)))
    assert names >= {"attack", "shield", "save", "break"}
