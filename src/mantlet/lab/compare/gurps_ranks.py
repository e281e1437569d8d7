"""What a GURPS party can try in standing together: guarding, a wall, and training for one."""

from collections.abc import Collection, Iterator
from typing import Any

from msgspec.structs import replace

from mantlet.errors import InputError
from mantlet.gurps.attack.guards import can_step_in
from mantlet.gurps.model import Fighter
from mantlet.gurps.rules import Rules
from mantlet.gurps.traits import Held
from mantlet.lab.compare.bouts import Change, Programme
from mantlet.lab.compare.protocol import Option
from mantlet.lab.compare.rows import BASELINE

GUARDING, WALL, TRAINING = FOR_A_PARTY = "guarding", "wall", "shield-wall-training"
_MOST_WARDS = 4


class RanksOptions:
    """The options that are `asked` for, each with its own baseline.

    `caveats` must be read with any verdict on them, and `notes` need not be.
    """

    def __init__(self, programme: Programme, rules: Rules, asked: Collection[str]) -> None:
        self._hero: Fighter = programme.hero
        self._party: list[tuple[Fighter, int]] = list(programme.bouts[0].ours)
        self._rules = rules
        self.caveats, self.notes = list[str](), list[str]()
        makers = {GUARDING: self._guarding, WALL: self._wall, TRAINING: self._training}
        self.options = [each for name, make in makers.items() if name in asked for each in make()]

    def _option(self, group: str, title: str, change: Change, against: str = "") -> Option:
        name = title.casefold() if group == BASELINE else f"{group}: {title.casefold()}"
        option = Option(group, name, title, self._rules, change)
        return replace(option, against=against or option.against)

    def _guarding(self) -> Iterator[Option]:
        """The fighter guards if they have the means, or else the first ally who has."""
        party = (self._hero, *(each for each, _ in self._party))
        able = (each for each in party if each.has_shield or can_step_in(each, self._rules))
        hero = next(able, self._hero)
        allies = [each.name for each, count in self._party if count > (each.name == hero.name)]
        if not allies:
            raise InputError(f"{hero.name} has nobody to guard. Add an ally to that side.", "try")
        traits = hero.traits
        if not can_step_in(hero, self._rules):
            means = "block" if hero.has_shield else "parry"
            traits += (Held(f"sacrificial-{means}"),)
            self.caveats.append(f"To guard with, {hero.name} is given Sacrificial {means.title()}.")
        self.notes.append("Foes pair off with the party in order, and do not pick on the weak.")

        def guarding(*wards: str) -> Change:
            return lambda f: replace(f, guards=wards, traits=traits) if f.name == hero.name else f

        alone = self._option(BASELINE, f"{hero.name} guards nobody", guarding())
        yield replace(alone, for_all=True)
        for ally in hero.guards or allies[:_MOST_WARDS]:
            option = self._option(
                GUARDING, f"{hero.name} guards {ally}", guarding(ally), alone.name
            )
            yield replace(option, for_all=True)

    def _wall(self) -> Iterator[Option]:
        if sum(count for each, count in self._party if each.has_shield) < 2:
            raise InputError("a wall takes two or more shields on one side.", "try")
        self.notes.append("Nobody retreats here unless the attack says so, which flatters a wall.")
        apart = self._option(BASELINE, "No wall", _with(formation=None))
        yield apart
        yield self._option(WALL, "A shield wall", _with(formation="wall"), apart.name)
        if not all(each.shield_wall_training for each, _ in self._party if each.has_shield):
            trained = _with(formation="wall", shield_wall_training=True)
            yield self._option(WALL, "A wall, with Shield-Wall Training", trained, apart.name)

    def _training(self) -> Iterator[Option]:
        if not any(each.guards or each.formation for each, _ in self._party):
            self.caveats.append(
                "Nobody guards an ally or stands in a wall, so Shield-Wall Training only eases a "
                "large shield."
            )
        without = _with(shield_wall_training=False)
        untrained = self._option(BASELINE, "Without Shield-Wall Training", without)
        yield untrained
        trained = _with(shield_wall_training=True)
        yield self._option(TRAINING, "Shield-Wall Training", trained, untrained.name)


def _with(**changes: Any) -> Change:
    return lambda fighter: replace(fighter, **changes)
