"""GURPS states, merged in three ways. Turns are also played unmerged, to check all three.

- Damage to a shield changes nothing until it reaches the shield's HP. It is counted beside a
  `base` state, and one question to the engine serves every amount of it.
- A turn gives back spent defenses, and replaces the last maneuver. Neither is kept where only
  that turn could see it.
- The stunned defend just as those who have recovered do. The roll to recover is put off until
  their next turn, which leaves one state in place of two.
"""

from collections import defaultdict
from functools import partial

from msgspec.structs import replace

from mantlet.engine.play import Play
from mantlet.gurps.attack.effect import Effect, Spent
from mantlet.gurps.conditions import STOCK
from mantlet.gurps.model import Fighter
from mantlet.gurps.rules import Rules
from mantlet.gurps.shields import shield_of
from mantlet.gurps.status import Status
from mantlet.lab.match import Squad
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

_LEAVE_DEFENSES_ALONE = frozenset({"other", "ready", "change-posture", "feint"})
_ROLL_PUT_OFF = replace(STOCK.new("recovering"), turns=None)
_NOTHING = Effect()
_ALL_SPENT = Effect(Spent(block=True, parry="weapon", retreat="foe", increased="dodge"))
Fighters = list[tuple[Fighter, float]]


class GurpsStates(SideStates[Fighter, Blows, Situation, Effect]):
    """See `SideStates`."""

    def __init__(
        self,
        tactics: GurpsTactics,
        squads: tuple[Squad, ...],
        blows: Numbering[Blows | None],
        horizon: int | None = None,
    ) -> None:
        super().__init__(tactics, squads, blows, horizon)
        self._detail, self._recover = tactics.rules.detail, tactics.turns.recover
        self._rules = tactics.rules
        self._damaged: dict[int, tuple[int, int]] = {}  # a state's base, and its shield's damage
        self._with_base: dict[int, dict[int, int]] = defaultdict(dict)  # the reverse
        self._shield_hp: dict[int, int] = {}
        self._split_effects: dict[int, tuple[int, int]] = {}
        self._lasting_in: dict[int, Chances] = {}
        self._checked: set[tuple[str, str, Status]] = set()

    def number(self, fighter: Fighter) -> int:
        damage, hp = fighter.status.shield.damage, _shield_hp(fighter, self._rules)
        damage = damage if hp else 0
        base = super().number(_with_damage(fighter, 0) if damage else fighter)
        self._shield_hp[base] = hp
        return self._state(base, damage)

    def _state(self, base: int, damage: int) -> int:
        if not damage or base < FIRST_STANDING:
            return base
        if (state := self._with_base[base].get(damage)) is None:
            state = self._with_base[base][damage] = self._states((base, damage))
            self._damaged[state] = base, damage
        return state

    def fighter(self, state: int) -> Fighter:
        if state not in self._damaged:
            return super().fighter(state)
        base, damage = self._damaged[state]
        return _with_damage(super().fighter(base), damage)

    def _base(self, state: int) -> int:
        return self._damaged[state][0] if state in self._damaged else state

    def act_from_afar(self, state: int) -> Turn:
        if state not in self._damaged:
            return super().act_from_afar(state)
        base, damage = self._damaged[state]
        turn = super().act_from_afar(base)
        return [((self._state(after, damage), sent), p) for (after, sent), p in turn]

    def _opening(self, fighter: Fighter) -> Fighters:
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

    def _closing(self, fighter: Fighter) -> Fighters:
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

    def _is_unchecked(self, step: str, fighter: Fighter) -> bool:
        """Whether a step is met for the first time in this status, at any amount of shock."""
        known = len(self._checked)
        self._checked.add((step, fighter.name, replace(fighter.status, shock=0)))
        return len(self._checked) > known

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

    def suffer(self, state: int, effect: int) -> Chances:
        if effect == NO_EFFECT:
            return [(state, 1.0)]
        base, damage = self._damaged.get(state) or (state, 0)
        rest, more = self._split_effects.get(effect) or self._split(effect)
        damage, hp, suffer = damage + more, self._shield_hp[base], SideStates.suffer
        if not damage or damage >= hp:
            return suffer(self, state, effect)
        return [(self._state(after, damage), p) for after, p in suffer(self, base, rest)]

    def _after(self, effect: Effect, fighter: Fighter) -> Chances:
        """A rider that would end a stun cannot wait for the roll to recover."""
        if effect.rider and _ROLL_PUT_OFF in fighter.status.conditions:
            carried = effect.rider.effect
            if carried.ends or (
                carried.condition and STOCK.having((carried.condition,), "berserk")
            ):
                raise CannotMergeError
        return super()._after(effect, fighter)

    def _split(self, number: int) -> tuple[int, int]:
        """An effect without its damage to the shield, and that damage."""
        effect = self._effects.things[number]
        assert effect is not None
        rest = replace(effect, toll=replace(effect.toll, shield_damage=0))
        self._split_effects[number] = self._effect_number(rest), effect.toll.shield_damage
        return self._split_effects[number]


def _shield_hp(fighter: Fighter, rules: Rules) -> int:
    """The damage at which the shield starts to fail; or 0 if there is none, or it has."""
    shield = shield_of(fighter, rules)
    return shield.hp if shield and fighter.status.shield.damage < shield.hp else 0


def _most_damaged(fighter: Fighter, rules: Rules) -> Fighter:
    """The fighter with all the damage to the shield that is counted apart."""
    return _with_damage(fighter, hp - 1) if (hp := _shield_hp(fighter, rules)) else fighter


def _with_damage(fighter: Fighter, damage: int) -> Fighter:
    wear = fighter.status.shield
    return fighter if wear.damage == damage else fighter.but(shield=replace(wear, damage=damage))
