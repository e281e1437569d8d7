"""One side's states, numbered as they are met, and the engine's exact odds between them.

Solvers see only the numbers, so they serve any game.
"""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Sized
from typing import Generic, TypeVar

from mantlet.engine.morale import Trigger
from mantlet.engine.play import Chancing, Play
from mantlet.lab.match import Match, Squad
from mantlet.lab.tactics.protocol import MOST_IN_MELEE, B, E, F, S, Tactics, open_and_send

T = TypeVar("T", bound=Hashable)
Chances = list[tuple[int, float]]
Turn = list[tuple[tuple[int, int], float]]  # the chance of each state and volley
Volley = tuple[int, ...]

# Everyone who has left the fight is in one of these states, plus 1 if their shield was lost.
FALLEN, FLED = 0, 2
FIRST_STANDING = 4
NO_BLOW = NO_EFFECT = 0


class TooBigError(Exception):
    """An exact solution would pass its budget."""


class Numbering(Generic[T]):
    """Things, numbered in the order that they are first met."""

    def __init__(self, *first: T) -> None:
        self.things: list[T] = list(first)
        self._numbers = {thing: number for number, thing in enumerate(first)}

    def __call__(self, thing: T) -> int:
        number = self._numbers.get(thing)
        if number is None:
            number = self._numbers[thing] = len(self.things)
            self.things.append(thing)
        return number


class States(ABC):
    """The states of one side's fighters. Each question is put to the engine once.

    `volleys` numbers the runs of blows that this side sends. The three lists that are only
    `Sized` grow as states, blows and effects are met.
    """

    squads: tuple[Squad, ...]
    morale: tuple[Trigger, ...]
    volleys: Numbering[Volley]
    every_state: Sized
    every_blow: Sized
    every_effect: Sized
    _worn_by: dict[tuple[int, int], bool]

    @abstractmethod
    def mustered(self, squad: Squad) -> Chances:
        """The states in which one of this squad may start."""

    @abstractmethod
    def only_counts_down(self) -> bool:
        """Whether nothing but their HP ever changes for any of this side."""

    @abstractmethod
    def act(self, state: int) -> Turn:
        """What a whole turn may lead to."""

    @abstractmethod
    def placed(self, blow: int, place: int) -> int:
        """The blow as it comes from this place in a mob."""

    @abstractmethod
    def situation(self, state: int, blow: int) -> int:
        """The situation when this blow meets this state."""

    @abstractmethod
    def effects_in(self, situation: int, lasting: bool = False) -> Chances:
        """The chance of each effect in a situation, or of each one's `lasting` part."""

    @abstractmethod
    def suffer(self, state: int, effect: int) -> Chances:
        """The chance of each state after an effect."""

    @abstractmethod
    def new_round(self, state: int) -> int:
        """The state as the next round starts."""

    @abstractmethod
    def closed_with(self, state: int) -> int:
        """The state once the sides have closed to melee."""

    @abstractmethod
    def hp_left(self, state: int) -> int:
        """The HP left in a state. Those who have left the fight count as none."""

    @abstractmethod
    def is_hurt(self, state: int) -> bool:
        """Whether a standing fighter is at half HP or less."""

    @abstractmethod
    def is_slow(self, state: int) -> bool:
        """Whether a standing fighter goes after all who are not."""

    @abstractmethod
    def morale_score(self, state: int) -> int | None:
        """The morale of a standing fighter, if they have a score."""

    @abstractmethod
    def shield_lost(self, state: int) -> bool:
        """Whether the shield is lost in a state."""

    @abstractmethod
    def wear(self, state: int) -> Hashable:
        """What has been lost for good in a state."""

    def receive(self, state: int, blows: Volley, turn_next: bool = True) -> dict[int, float]:
        """The chance of each state after a volley. `turn_next` says that no other can follow it."""
        spread = {state: 1.0}
        for number, blow in enumerate(blows, 1):
            before, spread = spread, {s: p for s, p in spread.items() if s < FIRST_STANDING}
            for standing, chance in before.items():
                if standing < FIRST_STANDING:
                    continue
                situation = self.situation(standing, blow)
                for effect, p in self.effects_in(situation, turn_next and number == len(blows)):
                    for after, q in self.suffer(standing, effect):
                        spread[after] = spread.get(after, 0) + chance * p * q
        return spread

    def steady_volley(self, state: int) -> int | None:
        """What a state sends, if it will send just that every turn, and at no cost to itself."""
        (after, sent), _ = (turns := self.act(state))[0]
        if len(turns) > 1 or self.wear(after) != self.wear(state) or self.act(after) != turns:
            return None
        return sent

    def is_proof(self, state: int, foe: "States", volley: int | None) -> bool:
        """Whether a steady volley of the foe's, from any place, can cost this state nothing."""
        if volley is None:
            return False
        places = range(min(MOST_IN_MELEE, sum(squad.count for squad in foe.squads)))
        blows = (foe.placed(blow, place) for blow in foe.volleys.things[volley] for place in places)
        return not any(self._wears(state, blow) for blow in blows if blow != NO_BLOW)

    def _wears(self, state: int, blow: int) -> bool:
        if (state, blow) not in self._worn_by:
            effects, before = self.effects_in(self.situation(state, blow)), self.wear(state)
            struck = (after for effect, _ in effects for after, _ in self.suffer(state, effect))
            self._worn_by[state, blow] = any(self.wear(after) != before for after in struck)
        return self._worn_by[state, blow]


class EngineStates(States, Generic[F, B, S, E]):
    """See `States`. Both sides share one numbering of `blows`.

    The engine is asked about a state's `core`, which is the same without its dents.
    """

    def __init__(
        self, tactics: Tactics[F, B, S, E], squads: tuple[Squad, ...], blows: Numbering[B | None]
    ) -> None:
        self.squads, self.morale, self.volleys = squads, tactics.turns.morale, Numbering()
        self._tactics, self._turns, self._blows = tactics, tactics.turns, blows
        self._cores: dict[Hashable, int] = {}
        self._fighters: dict[int, F] = {}
        self._dent_limits: dict[int, int] = {}
        self._states = Numbering(*((gone, 0) for gone in range(FIRST_STANDING)))
        self._situations: Numbering[S] = Numbering()
        self._effects: Numbering[E | None] = Numbering(None)
        self.every_state, self.every_blow = self._states.things, blows.things
        self.every_effect = self._effects.things
        self._chances = Chancing()
        self._acts: dict[int, Turn] = {}
        self._met: dict[tuple[int, int], int] = {}
        self._effects_in: dict[tuple[int, bool], Chances] = {}
        self._dents_of: dict[int, tuple[int, int]] = {}
        self._suffered: dict[tuple[int, int], Chances] = {}
        self._renewed: dict[int, int] = {}
        self._worn_by = {}

    def number(self, fighter: F) -> int:
        """The state that this fighter is in."""
        if self._turns.is_out(fighter):
            return FALLEN + self._tactics.shield_lost(fighter)
        fighter, dents, limit = self._tactics.undented(fighter)
        key = fighter.name, fighter.hp, fighter.status
        if (core := self._cores.get(key)) is None:
            core = self._cores[key] = self._states((len(self._states.things), 0))
            self._fighters[core], self._dent_limits[core] = fighter, limit
        return self._dented(core, dents)

    def _dented(self, core: int, dents: int) -> int:
        return self._states((core, dents)) if dents and core >= FIRST_STANDING else core

    def _core(self, state: int) -> F:
        return self._fighters[self._states.things[state][0]]

    def _whole(self, state: int) -> F:
        dents = self._states.things[state][1]
        return self._tactics.dented(self._core(state), dents) if dents else self._core(state)

    def mustered(self, squad: Squad) -> Chances:
        fighter = self._tactics.own(squad.fighter)
        return self._chances(lambda play: self.number(self._tactics.muster(fighter, play)))

    def only_counts_down(self) -> bool:
        tactics = self._tactics
        return all(tactics.only_counts_down(tactics.own(each.fighter)) for each in self.squads)

    def act(self, state: int) -> Turn:
        core, dents = self._states.things[state]
        if dents:
            return [((self._dented(after, dents), sent), p) for (after, sent), p in self.act(core)]
        if state not in self._acts:
            fighter, tactics = self._fighters[state], self._tactics

            def turn(play: Play) -> tuple[int, int]:
                after, blows = open_and_send(tactics, tactics.wind_up(fighter, play), play)
                after = tactics.wind_down(after, play)
                return self.number(after), self.volleys(tuple(map(self._blows, blows)))

            self._acts[state] = self._chances(turn)
        return self._acts[state]

    def placed(self, blow: int, place: int) -> int:
        sent = self._blows.things[blow]
        return NO_BLOW if sent is None else self._blows(self._tactics.placed(sent, place))

    def situation(self, state: int, blow: int) -> int:
        if (key := (self._states.things[state][0], blow)) not in self._met:
            sent = self._blows.things[blow]
            assert sent is not None
            self._met[key] = self._situations(self._tactics.situation(self._core(state), sent))
        return self._met[key]

    def effects_in(self, situation: int, lasting: bool = False) -> Chances:
        if (situation, lasting) not in self._effects_in:
            effects = self._tactics.effects(self._situations.things[situation])
            effects = effects.map(self._tactics.lasting) if lasting else effects
            self._effects_in[situation, lasting] = effects.map(self._effects).floats()
        return self._effects_in[situation, lasting]

    def suffer(self, state: int, effect: int) -> Chances:
        if effect == NO_EFFECT:
            return [(state, 1.0)]
        core, dents = self._states.things[state]
        rest, more = self._dents_of.get(effect) or self._split(effect)
        dents, limit = dents + more, self._dent_limits[core]
        if not dents or not limit:
            return self._engine_suffer(core, effect)
        if dents >= limit:
            return self._engine_suffer(state, effect)
        return [(self._dented(after, dents), p) for after, p in self._engine_suffer(core, rest)]

    def _split(self, effect: int) -> tuple[int, int]:
        rest, dents = self._tactics.dents_of(self._effect(effect))
        self._dents_of[effect] = self._effects(rest), dents
        return self._dents_of[effect]

    def _effect(self, number: int) -> E:
        effect = self._effects.things[number]
        assert effect is not None
        return effect

    def _engine_suffer(self, state: int, effect: int) -> Chances:
        chances = self._suffered.get((state, effect))
        if chances is None:
            fighter, what, suffer = self._whole(state), self._effect(effect), self._tactics.suffer
            chances = self._chances(lambda play: self.number(suffer(fighter, what, play)))
            self._suffered[state, effect] = chances
        return chances

    def new_round(self, state: int) -> int:
        core, dents = self._states.things[state]
        if core >= FIRST_STANDING and core not in self._renewed:
            self._renewed[core] = self.number(self._turns.new_round(self._fighters[core]))
        return self._dented(self._renewed.get(core, core), dents)

    def closed_with(self, state: int) -> int:
        if state < FIRST_STANDING:
            return state
        return self.number(self._tactics.closed_with(self._whole(state)))

    def hp_left(self, state: int) -> int:
        return max(0, self._core(state).hp_left) if state >= FIRST_STANDING else 0

    def is_hurt(self, state: int) -> bool:
        return state >= FIRST_STANDING and self._core(state).hurt

    def is_slow(self, state: int) -> bool:
        return state >= FIRST_STANDING and self._turns.is_slow(self._core(state))

    def morale_score(self, state: int) -> int | None:
        return self._core(state).morale if state >= FIRST_STANDING else None

    def shield_lost(self, state: int) -> bool:
        if state < FIRST_STANDING:
            return bool(state % 2)
        return self._tactics.shield_lost(self._core(state))

    def wear(self, state: int) -> Hashable:
        return self._tactics.wear(self._whole(state)) if state >= FIRST_STANDING else None


def states_of(match: Match) -> tuple[States, States]:
    """Both sides' states, empty until they are used."""
    return match.run(_numbered_only)


def both_sides(tactics: Tactics[F, B, S, E], match: Match) -> list[EngineStates[F, B, S, E]]:
    """Both sides' states, for those who need the fighters behind the numbers."""
    blows: Numbering[B | None] = Numbering(None)
    return [EngineStates(tactics, side, blows) for side in match.sides]


def _numbered_only(tactics: Tactics[F, B, S, E], match: Match) -> tuple[States, States]:
    first, second = both_sides(tactics, match)
    return first, second
