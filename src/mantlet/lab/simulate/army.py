"""One side's rules as tables over its numbered states."""

from typing import Any

import numpy as np

from mantlet.engine import morale
from mantlet.lab.match import Match, Squad
from mantlet.lab.simulate.tables import Draws, Lookup, Moves, QuickDraws
from mantlet.lab.states import (
    FIRST_STANDING,
    FLED,
    NO_BLOW,
    NO_EFFECT,
    Chances,
    EngineStates,
    Numbering,
    States,
)
from mantlet.lab.tactics.protocol import FAR, MOST_IN_MELEE, B, E, F, S, Tactics
from mantlet.scenario import AnyRules

VOLLEY_BITS = 16  # a turn's outcome is the new state, shifted by this, and the volley sent
PLACES = range(FAR, MOST_IN_MELEE + 1)


_MOST_KEPT = 4


class Army:
    """A side's tables. They hold no fight, so they serve any number of fights."""

    def __init__(self, states: States) -> None:
        self.states, squads, every = states, states.squads, states.every_state
        self.musters, self.effects = Draws(), QuickDraws()
        self.lineup = np.repeat(
            [self.musters.add(states.mustered(squad)) for squad in squads],
            [squad.count for squad in squads],
        )
        self.turn = Moves(lambda state, _: self._turn(state), every)
        self.effect_row = Lookup(self._effect_row, every, states.every_blow)
        self.suffer = Moves(states.suffer, every, states.every_effect)
        self.new_round = Lookup(lambda state, _: states.new_round(state), every)
        self.closed = Lookup(lambda state, _: states.closed_with(state), every)
        self.after_morale = Lookup(self._after_morale, every, range(morale.TWO_DICE.faces.stop))
        self.hp_left = Lookup(lambda state, _: states.hp_left(state), every)
        self.is_hurt = Lookup(lambda state, _: states.is_hurt(state), every)
        self.shield_lost = Lookup(lambda state, _: states.shield_lost(state), every)
        self.is_slow = Lookup(lambda state, _: states.is_slow(state), every)
        # Where all are alike and only count down, a turn needs no table.
        self.only_volley: int | None = None
        if len(squads) == 1 and states.only_counts_down():
            self.only_volley = states.steady_volley(states.mustered(squads[0])[0][0])
        self.minds_morale = any(squad.fighter.morale is not None for squad in squads)
        self._swings: list[Lookup] = []
        self._unharmed = self.effects.add([(NO_EFFECT, 1.0)])
        self._effect_rows: dict[int, int] = {}

    def _turn(self, state: int) -> Chances:
        return [(after << VOLLEY_BITS | sent, p) for (after, sent), p in self.states.act(state)]

    def _effect_row(self, state: int, blow: int) -> int:
        if blow == NO_BLOW or state < FIRST_STANDING:
            return self._unharmed
        situation = self.states.situation(state, blow)
        if situation not in self._effect_rows:
            self._effect_rows[situation] = self.effects.add(self.states.effects_in(situation))
        return self._effect_rows[situation]

    def _after_morale(self, state: int, roll: int) -> int:
        if morale.holds(self.states.morale_score(state), roll):
            return state
        return FLED + self.states.shield_lost(state)

    def swings(self) -> list[Lookup]:
        """For each attack of a routine, its blow by volley and by index into `PLACES`."""
        volleys = self.states.volleys.things
        self._swings += map(
            self._swing, range(len(self._swings), max(map(len, volleys), default=0))
        )
        return self._swings

    def _swing(self, swing: int) -> Lookup:
        volleys = self.states.volleys.things

        def blow(volley: int, place: int) -> int:
            if swing >= len(volleys[volley]):
                return NO_BLOW
            return self.states.placed(volleys[volley][swing], PLACES[place])

        return Lookup(blow, volleys, PLACES)


class Barracks:
    """The armies of recent matches. A side that fights again, against any foe, keeps its tables."""

    def __init__(self) -> None:
        self._armies: dict[tuple[AnyRules, tuple[Squad, ...]], Army] = {}
        self._blows: Numbering[Any] = Numbering(None)

    def armies(self, tactics: Tactics[F, B, S, E], match: Match) -> tuple[Army, Army]:
        """Both sides' tables."""
        keys = [(match.rules, side) for side in match.sides]
        if not any(key in self._armies for key in keys):
            self._armies, self._blows = {}, Numbering(None)
        for key in keys:
            kept = self._armies.pop(key, None)
            self._armies[key] = kept or Army(EngineStates(tactics, key[1], self._blows))
        self._armies = dict(list(self._armies.items())[-_MOST_KEPT:])
        return self._armies[keys[0]], self._armies[keys[1]]
