"""GURPS states, merged in four ways. Turns are also played unmerged, to check them.

- Damage to a shield changes nothing until it reaches the shield's HP. It is counted beside a
  `base` state, and one question to the engine serves every amount of it.
- A turn gives back spent defenses, and replaces the last maneuver. Neither is kept where only
  that turn could see it.
- The stunned defend just as those who have recovered do. The roll to recover is put off until
  their next turn, which leaves one state in place of two.
- What a wound does, and how a turn opens and closes, does not depend on a fighter's shield, weapons
  or policy. So the rows of a comparison share those answers.
"""

from collections import defaultdict
from functools import partial
from itertools import islice
from typing import TypeVar

from msgspec.structs import replace

from mantlet.engine.play import Play
from mantlet.gurps.attack.effect import Effect, Spent, Toll
from mantlet.gurps.conditions import STOCK
from mantlet.gurps.model import Fighter
from mantlet.gurps.rules import Rules
from mantlet.gurps.shields import shield_of
from mantlet.lab.match import Squad
from mantlet.lab.states.bodies import Bodies, Step, body_of
from mantlet.lab.states.side import (
    FIRST_STANDING,
    NO_EFFECT,
    CannotMergeError,
    Chances,
    Numbering,
    SideStates,
    Turn,
)
from mantlet.lab.tactics.gurps import GurpsTactics, Situation
from mantlet.lab.tactics.gurps_blows import Blows

K = TypeVar("K")
V = TypeVar("V")
_LEAVE_DEFENSES_ALONE = frozenset({"other", "ready", "change-posture", "feint"})
_ROLL_PUT_OFF = replace(STOCK.new("recovering"), turns=None)
_NOTHING = Effect()
_ALL_SPENT = Effect(Spent(block=True, parry="weapon", retreat="foe", increased="dodge"))
_SAMPLED = 25
Fighters = list[tuple[Fighter, float]]


class GurpsStates(SideStates[Fighter, Blows, Situation, Effect]):
    """See `SideStates`."""

    def __init__(
        self,
        tactics: GurpsTactics,
        squads: tuple[Squad, ...],
        blows: Numbering[Blows | None],
        horizon: int | None = None,
        bodies: Bodies | None = None,
    ) -> None:
        self._bodies = bodies or Bodies()
        super().__init__(tactics, squads, blows, horizon, self._bodies)
        self._detail, self._recover = tactics.rules.detail, tactics.turns.recover
        self._rules = tactics.rules
        self._own = {squad.fighter.name: tactics.own(squad.fighter) for squad in squads}
        self._bare = {name: body_of(each, each.status) for name, each in self._own.items()}
        self.has_dents = any(each.shield for each in self._own.values())
        self._damaged, self._with_base = self._bodies.damaged, self._bodies.with_base
        self._shield_hp: dict[int, int] = {}
        self._dented: dict[tuple[int, int], Chances] = {}
        self._lasting_in: dict[int, Chances] = {}
        self._by_dents: dict[tuple[int, bool], dict[int, Chances]] = {}
        self._wounds: dict[tuple[int, int, bool, int], Chances] = {}
        self._check_bodies()

    def _check_bodies(self) -> None:
        """Play a sample of what other sides have learned, to see that it holds for this one."""
        for (state, effect), chances in _sample(self._suffered):
            what = self._effects.things[effect]
            if what and self._after(what, self.fighter(state)) != chances:
                raise CannotMergeError
        for (step, name, status), known in _sample(self._bodies.steps):
            played = self._play_step(step, replace(self._own[name], status=status))
            if [(each.status, p) for each, p in played] != known:
                raise CannotMergeError

    def number(self, fighter: Fighter) -> int:
        status, wear = fighter.status, fighter.status.shield
        if replace(self._own[fighter.name], status=status) != fighter:
            raise CannotMergeError
        damage = wear.damage if wear.damage and _shield_hp(fighter, self._rules) else 0
        if damage or (wear.damage and wear.ruined):
            status = replace(status, shield=replace(wear, damage=0))
        return self._state(super().number(replace(self._bare[fighter.name], status=status)), damage)

    def _state(self, base: int, damage: int) -> int:
        if not damage or base < FIRST_STANDING:
            return base
        if (state := self._with_base[base].get(damage)) is None:
            state = self._with_base[base][damage] = self._states((base, damage))
            self._damaged[state] = base, damage
        return state

    def fighter(self, state: int) -> Fighter:
        base, damage = self._apart(state)
        body = super().fighter(base)
        fighter = replace(self._own[body.name], status=body.status)
        return _with_damage(fighter, damage) if damage else fighter

    def _apart(self, state: int) -> tuple[int, int]:
        """A state's base, and the damage to its shield."""
        return self._damaged.get(state) or (state, 0)

    def _base(self, state: int) -> int:
        return self._apart(state)[0]

    def act_from_afar(self, state: int) -> Turn:
        if state not in self._damaged:
            return super().act_from_afar(state)
        base, damage = self._damaged[state]
        turn = super().act_from_afar(base)
        return [((self._state(after, damage), sent), p) for (after, sent), p in turn]

    def _opening(self, fighter: Fighter) -> Fighters:
        return self._step("open", fighter)

    def _closing(self, fighter: Fighter) -> Fighters:
        return self._step("close", fighter)

    def _step(self, step: Step, fighter: Fighter) -> Fighters:
        key = step, fighter.name, fighter.status
        if (statuses := self._bodies.steps.get(key)) is None:
            played = self._play_step(step, fighter)
            if any(replace(each, status=fighter.status) != fighter for each, _ in played):
                raise CannotMergeError
            statuses = self._bodies.steps[key] = [(each.status, p) for each, p in played]
        return [(replace(fighter, status=status), p) for status, p in statuses]

    def _play_step(self, step: Step, fighter: Fighter) -> Fighters:
        return self._checked_open(fighter) if step == "open" else self._checked_close(fighter)

    def _checked_open(self, fighter: Fighter) -> Fighters:
        opened = self._open(fighter)
        if self._is_unchecked("open", opened[0][0]):
            worn = _most_damaged(fighter, self._rules)
            twin = self._chances(partial(self._tactics.suffer, worn, _ALL_SPENT))[0][0]
            if twin.status.maneuver == "attack":
                twin = twin.but(maneuver="other")
            expected = [(_with_damage(each, worn.status.shield.damage), p) for each, p in opened]
            if self._open(twin) != expected or self._turns.new_round(twin) != twin:
                raise CannotMergeError
        return opened

    def _open(self, fighter: Fighter) -> Fighters:
        return self._chances(lambda play: self._turns.open(self._catch_up(fighter, play), play))

    def _checked_close(self, fighter: Fighter) -> Fighters:
        status, put_off = fighter.status, fighter
        if status.stunned:
            put_off = fighter.but(stunned=False, conditions=(*status.conditions, _ROLL_PUT_OFF))
        closed = self._chances(partial(self._turns.close, put_off))
        if self._is_unchecked("close", fighter):
            worn = _most_damaged(fighter, self._rules)
            expected = [
                (_with_damage(later, worn.status.shield.damage), p * q)
                for each, p in closed
                for later, q in self._chances(partial(self._catch_up, each))
            ]
            if super()._closing(worn) != expected:
                raise CannotMergeError
        if status.maneuver in _LEAVE_DEFENSES_ALONE:
            return [(each.but(maneuver="attack"), p) for each, p in closed]
        return closed

    def _is_unchecked(self, step: Step, fighter: Fighter) -> bool:
        """Whether a step is met for the first time in this status, at any amount of shock."""
        known = len(checked := self._bodies.checked)
        checked.add((step, fighter.name, replace(fighter.status, shock=0)))
        return len(checked) > known

    def _catch_up(self, fighter: Fighter, play: Play) -> Fighter:
        """Make any roll to recover that was put off. One who was stunned again makes none."""
        status = fighter.status
        if _ROLL_PUT_OFF not in status.conditions:
            return fighter
        others = tuple(each for each in status.conditions if each != _ROLL_PUT_OFF)
        fighter = fighter.but(stunned=True, conditions=others)
        return fighter if status.stunned else self._recover(fighter, play)

    def new_round(self, state: int) -> int:
        if super().new_round(base := self._base(state)) != base:
            raise CannotMergeError
        return state

    def turns_left(self, state: int) -> int:
        return super().turns_left(self._base(state))

    def situation(self, state: int, blow: int) -> int:
        return super().situation(self._base(state), blow)

    def effects_in(self, situation: int, turn_next: bool = False) -> Chances:
        if not turn_next:
            return super().effects_in(situation)
        if situation not in self._lasting_in:
            effects = self._tactics.effects(self._situations.things[situation])
            self._lasting_in[situation] = effects.map(self._lasting).floats()
        return self._lasting_in[situation]

    def _lasting(self, effect: Effect) -> int:
        """The effect without the defenses that it spends, or the details that are switched off."""
        spent, toll, detail = effect.spent, effect.toll, self._detail
        if not detail.weapon_wear:
            toll = replace(toll, weapon_damage=0)
        if not detail.falls:
            toll = replace(toll, knockback=0, drops=None)
        if not (detail.fumbles or detail.weapon_wear):
            spent = replace(spent, mishap=None, fumbled_parry=False)
        if not (spent.mishap or spent.fumbled_parry):
            spent = replace(spent, block=False, parry=None, retreat=None, increased=None)
        return self._effect_number(Effect(spent, toll, effect.rider))

    def _effect_number(self, effect: Effect) -> int:
        return NO_EFFECT if effect == _NOTHING else self._effects(effect)

    def split(self, effect: int) -> tuple[int, int]:
        what = self._effects.things[effect]
        if what is None or not what.toll.shield_damage:
            return effect, 0
        rest = replace(what, toll=replace(what.toll, shield_damage=0))
        return self._effect_number(rest), what.toll.shield_damage

    def dents_left(self, state: int) -> int:
        if state not in self._shield_hp:
            fighter = self.fighter(state)
            hp = _shield_hp(fighter, self._rules)
            self._shield_hp[state] = hp and hp - fighter.status.shield.damage
        return self._shield_hp[state]

    def dented(self, state: int, dents: int) -> Chances:
        base, damage = self._apart(state)
        key = base, damage + dents
        if not self._detail.battered_shields:  # then more than is needed does no more
            key = base, min(key[1], max(1, self.dents_left(base)))
        if key not in self._dented:
            blow = Effect(toll=Toll(shield_damage=key[1]))
            self._dented[key] = self._after(blow, self.fighter(base))
        return self._dented[key]

    def suffer(self, state: int, effect: int) -> Chances:
        """The same, for an effect that has been `split` from its dents."""
        base, damage = self._apart(state)
        chances = super().suffer(base, effect)
        return [(self._state(after, damage), p) for after, p in chances] if damage else chances

    def _struck(self, state: int, blow: int, turn_next: bool) -> Chances:
        base, damage = self._apart(state)
        situation, left = self.situation(base, blow), self.dents_left(state)
        struck: Chances = []
        for dents in self._dents_in(situation, turn_next):
            if not dents or dents < left:
                wounds = self._wounded(base, situation, turn_next, dents)
                struck += [(self._state(after, damage + dents), p) for after, p in wounds]
                continue
            for broken, q in self.dented(state, dents):
                wounds = self._wounded(broken, situation, turn_next, dents)
                struck += [(after, p * q) for after, p in wounds]
        return struck

    def _dents_in(self, situation: int, turn_next: bool) -> dict[int, Chances]:
        """A situation's effects, by the dents that are split from them."""
        if (groups := self._by_dents.get((situation, turn_next))) is None:
            groups = self._by_dents[situation, turn_next] = defaultdict(list)
            for effect, p in self.effects_in(situation, turn_next):
                rest, dents = self.split(effect)
                groups[dents].append((rest, p))
        return groups

    def _wounded(self, state: int, situation: int, turn_next: bool, dents: int) -> Chances:
        """The states after those of a situation's effects that come with so many dents."""
        if (wounds := self._wounds.get(key := (state, situation, turn_next, dents))) is None:
            spread: dict[int, float] = defaultdict(float)
            for effect, p in self._dents_in(situation, turn_next)[dents]:
                for after, q in self.suffer(state, effect):
                    spread[after] += p * q
            wounds = self._wounds[key] = list(spread.items())
        return wounds

    def _after(self, effect: Effect, fighter: Fighter) -> Chances:
        """A rider that would end a stun cannot wait for the roll to recover."""
        if effect.rider and _ROLL_PUT_OFF in fighter.status.conditions:
            carried = effect.rider.effect
            if carried.ends or (
                carried.condition and STOCK.having((carried.condition,), "berserk")
            ):
                raise CannotMergeError
        return super()._after(effect, fighter)


def _sample(answers: dict[K, V]) -> list[tuple[K, V]]:
    """Some answers, from the first that was learned to the last."""
    return list(islice(answers.items(), 0, None, max(1, len(answers) // _SAMPLED)))


def _shield_hp(fighter: Fighter, rules: Rules) -> int:
    """The damage at which the shield starts to fail; or 0 if there is none, or it has."""
    shield, wear = shield_of(fighter, rules), fighter.status.shield
    return shield.hp if shield and wear.damage < shield.hp and not wear.ruined else 0


def _most_damaged(fighter: Fighter, rules: Rules) -> Fighter:
    """The fighter with all the damage to the shield that is counted apart."""
    return _with_damage(fighter, hp - 1) if (hp := _shield_hp(fighter, rules)) else fighter


def _with_damage(fighter: Fighter, damage: int) -> Fighter:
    wear = fighter.status.shield
    return fighter if wear.damage == damage else fighter.but(shield=replace(wear, damage=damage))
