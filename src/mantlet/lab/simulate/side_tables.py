"""One side's rules as tables over its numbered states."""

from collections.abc import Hashable
from functools import partial
from typing import Any

import numpy as np

from mantlet.engine import morale
from mantlet.engine.formations import Lineup, post_of
from mantlet.lab.match import Match, Squad
from mantlet.lab.simulate.tables import Draws, Ints, Lookup, Moves, QuickDraws
from mantlet.lab.states.merging import likeness, side_key, side_states
from mantlet.lab.states.side import (
    FIRST_STANDING,
    FLED,
    NO_BLOW,
    NO_EFFECT,
    Chances,
    Numbering,
    States,
)
from mantlet.lab.tactics.protocol import FAR, MOST_IN_MELEE, B, E, F, S, Tactics

VOLLEY_BITS = 16  # a turn's outcome is the new state, shifted by this, and the volley sent
PLACES = range(FAR, MOST_IN_MELEE + 1)
POST_CODES = 3  # a post's code is this times the neighbors, plus those of them who stand
_MOST_KEPT, _MOST_STATES = 100, 100_000  # past either, the cache starts again


def _neighbors(squads: tuple[Squad, ...]) -> Ints | None:
    """Each fighter's two neighbors by their rows, with -1 for none; or None if there is no line."""
    if not any(squad.fighter.formation for squad in squads):
        return None
    fighters = [squad.fighter for squad in squads for _ in range(squad.count)]
    beside = Lineup.of(fighters).beside
    return np.array([[*beside.get(row, ()), -1, -1][:2] for row in range(len(fighters))])


class SideTables:
    """A side's tables. They hold no fight, so they serve any number of fights.

    The largest, for wounds, is that of any side that it is `like`.
    """

    def __init__(self, states: States, like: "SideTables | None" = None) -> None:
        self.states, squads, every = states, states.squads, states.every_state
        self.musters, self.effects = Draws(), QuickDraws()
        self.lineup = np.repeat(
            [self.musters.add(states.mustered(squad)) for squad in squads],
            [squad.count for squad in squads],
        )
        self.turn = Moves(self._turn, every, range(1 + states.tires))
        self.effect_row = {
            turn_next: Lookup(partial(self._effect_row, turn_next), every, states.every_blow)
            for turn_next in (False, True)
        }
        self.suffer: Moves = (
            like.suffer if like else Moves(states.suffer, every, states.every_effect)
        )
        self.split = Lookup(
            lambda effect, part: states.split(effect)[part], states.every_effect, (0, 1)
        )
        self.dents_left = Lookup(lambda state, _: states.dents_left(state), every)
        self._dent_counts: list[int] = []
        self._dented = Moves(states.dented, every, self._dent_counts)
        self.new_round: Lookup = (
            like.new_round if like else Lookup(lambda state, _: states.new_round(state), every)
        )
        self.in_melee = Lookup(lambda state, _: states.in_melee(state), every)
        self.after_morale = Lookup(self._after_morale, every, range(morale.TWO_DICE.faces.stop))
        self.hp_left = Lookup(lambda state, _: states.hp_left(state), every)
        self.is_hurt = Lookup(lambda state, _: states.is_hurt(state), every)
        self.shield_lost = Lookup(lambda state, _: states.shield_lost(state), every)
        self.is_slow = Lookup(lambda state, _: states.is_slow(state), every)
        self.is_able = Lookup(lambda state, _: states.is_able(state), every)
        self.has_fled = Lookup(lambda state, _: states.has_fled(state), every)
        self.is_helpless = Lookup(lambda state, _: states.is_helpless(state), every)
        self.has_uncounted_condition = Lookup(
            lambda state, _: states.has_uncounted_condition(state), every
        )
        self.rested = Lookup(lambda state, _: states.rested(state), every)
        self.holds_a_line = Lookup(lambda state, _: states.holds_a_line(state), every)
        self.posted = Lookup(self._posted, every, range(POST_CODES**2))
        self.beside = _neighbors(squads)
        self._checked = FIRST_STANDING
        (_, volley), _ = states.act(FIRST_STANDING)[0]
        self._only_volley: int | None = volley
        self.minds_morale = any(squad.fighter.morale is not None for squad in squads)
        self._swings: list[Lookup] = []
        self._unharmed = self.effects.add([(NO_EFFECT, 1.0)])
        self._effect_rows: dict[tuple[int, bool], int] = {}

    def only_volley(self) -> int | None:
        """The volley, if every state met so far sends the same one and is left as it was."""
        states = self.states
        while self._only_volley is not None and self._checked < len(states.every_state):
            if states.act(self._checked) != [((self._checked, self._only_volley), 1)]:
                self._only_volley = None
            self._checked += 1
        return self._only_volley

    def dented(self, random: np.random.Generator, states: Ints, dents: Ints) -> Ints:
        """The states once so many dents tell."""
        self._dent_counts += range(len(self._dent_counts), dents.max() + 1)
        return self._dented.draw(random, states, dents)

    def _turn(self, state: int, far: int) -> Chances:
        turn = self.states.act_from_afar(state) if far else self.states.act(state)
        return [(after << VOLLEY_BITS | sent, p) for (after, sent), p in turn]

    def _effect_row(self, turn_next: bool, state: int, blow: int) -> int:
        if blow == NO_BLOW or not self.states.is_able(state):
            return self._unharmed
        key = self.states.situation(state, blow), turn_next
        if key not in self._effect_rows:
            self._effect_rows[key] = self.effects.add(self.states.effects_in(*key))
        return self._effect_rows[key]

    def _posted(self, state: int, code: int) -> int:
        return self.states.posted(state, post_of(*divmod(code, POST_CODES)))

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


class TableCache:
    """The tables of recent matches. A side that fights again, against any foe, keeps its own."""

    def __init__(self) -> None:
        self._forget()

    def _forget(self) -> None:
        self._kept: dict[Hashable, SideTables] = {}
        self._first_of_its_like: dict[Hashable, SideTables] = {}
        self._blows: Numbering[Any] = Numbering(None)

    def both_sides(
        self, tactics: Tactics[F, B, S, E], match: Match
    ) -> tuple[SideTables, SideTables]:
        """Both sides' tables."""
        states = sum(len(each.states.every_state) for each in self._kept.values())
        if states > _MOST_STATES or len(self._kept) > _MOST_KEPT:
            self._forget()
        return self._side(tactics, match, 0), self._side(tactics, match, 1)

    def _side(self, tactics: Tactics[F, B, S, E], match: Match, side: int) -> SideTables:
        key = side_key(match, side)
        if key not in self._kept:
            like = self._first_of_its_like.get(kind := likeness(match, side))
            states = side_states(tactics, match, side, self._blows, like.states if like else None)
            self._kept[key] = SideTables(states, like)
            self._first_of_its_like.setdefault(kind, self._kept[key])
        return self._kept[key]
