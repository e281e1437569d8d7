"""Old-school tactics: attack with the whole routine, every round."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from msgspec.structs import replace

from mantlet.engine.conditions import into_a_new_fight
from mantlet.engine.dice import Distribution
from mantlet.engine.effects import PowerEffect
from mantlet.engine.play import NO_DICE, Play
from mantlet.engine.powers import why_spent
from mantlet.engine.unplayed import LeftOut, left_out
from mantlet.errors import RuleError
from mantlet.lab.tactics.protocol import FAR, MOST_IN_MELEE, is_able, untimed
from mantlet.narration.osr.story import OsrNarrator
from mantlet.osr.attack.declare import (
    Blow,
    armed_for,
    is_area,
    way_for,
    why_no_attack,
    why_no_damage,
)
from mantlet.osr.attack.effect import Effect, suffer
from mantlet.osr.attack.exchange import Exchange
from mantlet.osr.attack.odds import confront, effects
from mantlet.osr.attack.resolve import resolve, take_up
from mantlet.osr.conditions import STOCK
from mantlet.osr.limits import renewed
from mantlet.osr.model import Attack, Fighter
from mantlet.osr.rules import Rules
from mantlet.osr.turn import OsrTurns
from mantlet.scenario import AnyAttack, AnyFighter


def plain_attack(*, melee: bool) -> Attack:
    """A fighter's usual attack, from the front."""
    return Attack("melee" if melee else None)


def in_line(fighter: Fighter, rules: Rules, shields: int) -> Fighter:
    """The fighter on a side with so many shields. Where it counts, bearers form a wall."""
    is_willing = fighter.shields and fighter.beside_shield is not False and not fighter.formation
    if shields > 1 and is_willing and "beside_shield" in rules.reads:
        return replace(fighter, beside_shield=None, formation="wall")
    return fighter


class OsrTactics:
    """See `Tactics`."""

    hp_limit = 10_000
    tires = False
    suffer = staticmethod(suffer)

    def __init__(self, rules: Rules, fighters: Iterable[tuple[AnyFighter, AnyAttack]]) -> None:
        self.rules, self.turns = rules, OsrTurns(rules)
        listed = list(fighters)
        self._attacks = {f.name: attack for f, attack in listed if isinstance(attack, Attack)}
        self._conditions = {f.name: f.status.conditions for f, _ in listed}

    def narrator(self) -> OsrNarrator:
        return OsrNarrator()

    @staticmethod
    def own(fighter: AnyFighter) -> Fighter:
        assert isinstance(fighter, Fighter)
        return fighter

    def why_no_attack(self, attacker: Fighter, defender: Fighter) -> str:
        attacker = attacker.but(conditions=untimed(attacker.status.conditions))
        armed = armed_for(attacker, self._attack_of(attacker))
        return why_no_attack(attacker, self.rules) or why_no_damage(armed)

    def unplayed(self, fighter: Fighter, foe: Fighter) -> Iterator[LeftOut]:
        yield from left_out(fighter)
        if limited := [way.name for way in fighter.ways if way.uses is not None]:
            used = way_for(fighter, self._attacks[fighter.name]).name
            yield LeftOut(fighter.name, tuple(name for name in limited if name != used))

    def riders(self, fighter: Fighter) -> list[PowerEffect]:
        attack = self._attack_of(fighter)
        carried = (attack.on_hit or swing.on_hit for swing in armed_for(fighter, attack).routine)
        return [each for each in carried if each]

    def caveats(self, fighter: Fighter, foe: Fighter) -> Iterator[str]:
        name, attack = fighter.name, self._attack_of(fighter)
        blows = self.send(fighter, NO_DICE)[1] if foe.hurt_only_by else ()
        if blows and not any(blow.harms(foe.hurt_only_by) for blow in blows):
            yield f"{name}'s {blows[0].weapon.lower()} cannot hurt {foe.name}."
        if attack.backstab:
            yield f"{name}'s backstab counts on every attack."
        if any(each.bonuses.each_turn > 0 for each in fighter.status.conditions):
            yield f"{name} does not rise again after falling."
        for rider in self.riders(fighter):
            if rider.condition and (gone := STOCK.having((rider.condition,), "fled")):
                yield f"One who is {gone.name} takes no side, and counts as having fled."
        if fighter.shields and fighter.beside_shield and "beside_shield" in self.rules.reads:
            yield f"{fighter.name} counts as beside another shield for the whole fight."
        if fighter.guards and not self.steps_in(fighter):
            yield f"Without a shield and a rule that lends it, {name}'s guarding does nothing."
        if fighter.formation == "wall" and not {"beside_shield", "guards"} & self.rules.reads:
            yield f"Without a rule that counts a shield beside another, {name}'s wall does nothing."
        has_save = fighter.save_against("breath") is not None
        if fighter.shields and not has_save and "save" in self.rules.reads:
            yield f"{fighter.name} has no save, so gets nothing from a rule that needs one."

    def fills_an_area(self, fighter: Fighter) -> bool:
        return is_area(fighter, self._attack_of(fighter))

    def stripped(self, fighter: Fighter) -> Fighter:
        return (
            replace(fighter, powers=(), skills=()) if fighter.powers or fighter.skills else fighter
        )

    def send(self, fighter: Fighter, play: Play) -> tuple[Fighter, tuple[Blow, ...]]:
        with suppress(RuleError):  # `why_no_attack` has told of it
            return take_up(fighter, self._attack_of(fighter), self.rules, play)
        return fighter, ()

    def _attack_of(self, fighter: Fighter) -> Attack:
        """The fighter's attack while it has uses left, and then their usual one."""
        attack = self._attacks[fighter.name]
        if used := fighter.status.used:
            way = way_for(fighter, attack)
            if why_spent(used, way.name, way.uses):
                return Attack(
                    None, attack.direction, attack.nth_attacker, modifiers=attack.modifiers
                )
        return attack

    def placed(self, blow: Blow, place: int) -> Blow | None:
        if blow.kind != "melee" or place == 0:
            return blow
        if place == FAR or place >= MOST_IN_MELEE:
            return None
        if not any(part.surrounded for part in self.rules.parts):
            return blow
        attack = blow.attack
        return replace(blow, attack=replace(attack, nth_attacker=attack.nth_attacker + place))

    def strike(
        self,
        attacker: Fighter,
        defender: Fighter,
        blows: Sequence[Blow],
        play: Play,
        guards: tuple[Fighter, ...] = (),
    ) -> tuple[Fighter, Fighter, tuple[Fighter, ...]]:
        for blow in blows:
            if is_able(self.turns, defender):
                swung = resolve(defender, blow, self.rules, play, guards=guards)
                defender, guards = swung.defender, swung.guards
        return attacker, defender, guards

    def steps_in(self, fighter: Fighter) -> bool:
        return fighter.has_shield and "guards" in self.rules.reads

    def rested(self, fighter: Fighter) -> Fighter:
        conditions = into_a_new_fight(self._conditions[fighter.name])
        healed = replace(fighter.status, injury=0, owes_attack=False, conditions=conditions)
        return replace(fighter, status=renewed(healed, "fight", self.rules))

    def exerted(self, fighter: Fighter, blows: Sequence[Blow], play: Play) -> Fighter:
        return fighter

    def situation(self, fighter: Fighter, blow: Blow) -> Exchange:
        return confront(fighter, blow, self.rules)

    def effects(self, situation: Exchange) -> Distribution[Effect]:
        return effects(situation)

    def in_melee(self, fighter: Fighter) -> Fighter:
        return fighter

    def shield_lost(self, fighter: Fighter) -> bool:
        return fighter.status.shield_lost
