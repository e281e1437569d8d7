"""One side's states, numbered as they are met, and the engine's exact odds between them.

Solvers and tables see only the numbers, so they serve any game.
"""

from collections.abc import Hashable
from functools import partial
from typing import Any, Generic, TypeVar

from msgspec.structs import replace

from mantlet.engine.conditions import morale_under
from mantlet.engine.formations import Post
from mantlet.engine.play import NO_DICE, FloatOdds, Play
from mantlet.lab.match import Squad
from mantlet.lab.tactics.protocol import B, E, F, S, Tactics, is_able, take_turn

T = TypeVar("T", bound=Hashable)
Chances = list[tuple[int, float]]
Turn = list[tuple[tuple[int, int], float]]  # the chance of each state and volley
Volley = tuple[int, ...]  # the blows of one turn

# Everyone who has left the fight is in one of these states, plus 1 if their shield was lost.
# A condition ends it only for one who fights alone. Others are sidelined in a state of their own,
# since they may come round.
FALLEN, FLED, HELPLESS = 0, 2, 4
FIRST_STANDING = 6
_ENDLESS = 10**9  # the turns left of a condition that outlasts the horizon
NO_BLOW = NO_EFFECT = 0


class CannotMergeError(Exception):
    """The engine has told apart two states that were being treated as one."""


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


class Known(Generic[F, E]):
    """States and effects by number, and what each effect does in each state.

    Sides that differ only in how they fight may share one.
    """

    def __init__(self) -> None:
        self.states: Numbering[Hashable] = Numbering(*range(FIRST_STANDING))
        self.effects: Numbering[E | None] = Numbering(None)
        self.fighters: dict[int, F] = {}
        self.by_status: dict[Hashable, int] = {}
        self.suffered: dict[tuple[int, int], Chances] = {}
        self.met_sidelined = self.met_uncounted = False  # among the states that hold a fighter


class SideStates(Generic[F, B, S, E]):
    """The states of one side's fighters. Each question is put to the engine once.

    Every distinct fighter is a state, so this assumes nothing about a turn. Each game's subclass
    merges states for speed, and raises CannotMergeError if the engine tells them apart.
    Both sides share one numbering of `blows`. The lists `every_*` grow as things are met.

    A condition with as many turns left as the `horizon` is not counted down, so a state that
    `has_uncounted_condition` holds only until that round.

    A side that `has_dents` can have the damage to its shields counted beside its states.
    """

    has_dents = False

    def __init__(
        self,
        tactics: Tactics[F, B, S, E],
        squads: tuple[Squad, ...],
        blows: Numbering[B | None],
        horizon: int | None = None,
        known: Known[F, E] | None = None,
    ) -> None:
        self._horizon, self._is_alone = horizon, sum(squad.count for squad in squads) == 1
        self.tires = tactics.tires
        self.known: Known[F, E] = known or Known()
        self.squads, self.morale = squads, tactics.turns.morale
        self.volleys: Numbering[Volley] = Numbering()
        self._tactics, self._turns, self._blows = tactics, tactics.turns, blows
        self._states, self._effects = self.known.states, self.known.effects
        self._situations: Numbering[S] = Numbering()
        self.every_state, self.every_blow = self._states.things, blows.things
        self.every_effect = self._effects.things
        self._chances = FloatOdds()
        self._fighters, self._by_status = self.known.fighters, self.known.by_status
        self._suffered = self.known.suffered
        self._acts: dict[int, Turn] = {}
        self._rests: dict[F, Turn] = {}
        self._exerted: dict[tuple[int, int], int] = {}
        self._met: dict[tuple[int, int], int] = {}
        self._effects_in: dict[int, Chances] = {}
        self._renewed: dict[int, int] = {}

    def number(self, fighter: F) -> int:
        """The state that this fighter is in."""
        if self._turns.is_out(fighter):
            return FALLEN + self._tactics.shield_lost(fighter)
        key = fighter.name, fighter.status  # far quicker to hash than a whole fighter
        state = self._by_status.get(key)
        if state is not None and self._fighters[state] == fighter:
            return state
        if fighter.status.conditions:
            if not is_able(self._turns, fighter):
                if self._is_alone:
                    end = FLED if fighter.status.fleeing else HELPLESS
                    return end + self._tactics.shield_lost(fighter)
                self.known.met_sidelined = True
            fighter = self._within_horizon(fighter)
        state = self._by_status[key] = self._states(fighter)
        self._fighters[state] = fighter
        return state

    def _within_horizon(self, fighter: F) -> F:
        conditions, horizon = fighter.status.conditions, self._horizon
        if not horizon or all((each.turns or 0) < horizon for each in conditions):
            return fighter
        self.known.met_uncounted = True
        merged = (e if (e.turns or 0) < horizon else replace(e, turns=_ENDLESS) for e in conditions)
        return self._tactics.own(fighter.but(conditions=tuple(merged)))

    def fighter(self, state: int) -> F:
        """The fighter in a standing state."""
        return self._fighters[state]

    def mustered(self, squad: Squad) -> Chances:
        """The states in which one of this squad may start."""
        fighter = self._tactics.own(squad.fighter)
        return self._chances(lambda play: self.number(self._turns.muster(fighter, play)))

    def act(self, state: int) -> Turn:
        """What a whole turn may lead to."""
        turn = self.act_from_afar(state)
        if not self.tires:
            return turn
        return [((self._exert(after, sent), sent), p) for (after, sent), p in turn]

    def _exert(self, state: int, volley: int) -> int:
        if state >= FIRST_STANDING and (state, volley) not in self._exerted:
            sent = map(self._blows.things.__getitem__, self.volleys.things[volley])
            blows = [blow for blow in sent if blow is not None]
            tired = self._tactics.exerted(self.fighter(state), blows, NO_DICE)
            self._exerted[state, volley] = self.number(tired)
        return self._exerted.get((state, volley), state)

    def act_from_afar(self, state: int) -> Turn:
        """The same for one who cannot reach a foe in melee, and so spends no effort."""
        if state not in self._acts:
            self._acts[state] = self._whole_turn(self.fighter(state))
        return self._acts[state]

    def _whole_turn(self, fighter: F) -> Turn:
        turn: dict[tuple[int, int], float] = {}
        for opened, p in self._opening(fighter):
            if (rest := self._rests.get(opened)) is None:
                rest = self._rests[opened] = self._rest_of_turn(opened)
            for outcome, q in rest:
                turn[outcome] = turn.get(outcome, 0) + p * q
        return list(turn.items())

    def _opening(self, fighter: F) -> list[tuple[F, float]]:
        return self._chances(partial(self._turns.open, fighter))

    def _rest_of_turn(self, opened: F) -> Turn:
        def act(play: Play) -> tuple[F, int]:
            acted, blows = take_turn(self._tactics, opened, play)
            return acted, self.volleys(tuple(map(self._blows, blows)))

        return [
            ((self.number(closed), sent), p * q)
            for (acted, sent), p in self._chances(act)
            for closed, q in self._closing(acted)
        ]

    def _closing(self, fighter: F) -> list[tuple[F, float]]:
        return self._chances(partial(self._turns.close, fighter))

    def placed(self, blow: int, place: int) -> int:
        """The blow as it comes from this place in a mob."""
        sent = self._blows.things[blow]
        return NO_BLOW if sent is None else self._blows(self._tactics.placed(sent, place))

    def situation(self, state: int, blow: int) -> int:
        """The situation when this blow meets this state."""
        if (state, blow) not in self._met:
            sent = self._blows.things[blow]
            assert sent is not None
            situation = self._tactics.situation(self.fighter(state), sent)
            self._met[state, blow] = self._situations(situation)
        return self._met[state, blow]

    def effects_in(self, situation: int, turn_next: bool = False) -> Chances:
        """The chance of each effect. `turn_next` says that the target's own turn comes next."""
        if situation not in self._effects_in:
            effects = self._tactics.effects(self._situations.things[situation])
            self._effects_in[situation] = effects.map(self._effects).floats()
        return self._effects_in[situation]

    def suffer(self, state: int, effect: int) -> Chances:
        """The chance of each state after an effect."""
        chances = self._suffered.get((state, effect))
        if chances is None:
            if (what := self._effects.things[effect]) is None:
                return [(state, 1.0)]
            chances = self._suffered[state, effect] = self._after(what, self.fighter(state))
        return chances

    def _after(self, effect: E, fighter: F) -> Chances:
        suffer = self._tactics.suffer
        return self._chances(lambda play: self.number(suffer(fighter, effect, play)))

    def split(self, effect: int) -> tuple[int, int]:
        """An effect without its dents, and how many those are."""
        return effect, 0

    def dents_left(self, state: int) -> int:
        """How many more dents it takes to change a state."""
        return 0

    def dented(self, state: int, dents: int) -> Chances:
        """The chance of each state after at least that many."""
        return [(state, 1.0)]

    def _struck(self, state: int, blow: int, turn_next: bool) -> Chances:
        effects = self.effects_in(self.situation(state, blow), turn_next)
        return [(after, p * q) for each, p in effects for after, q in self.suffer(state, each)]

    def receive(self, state: int, blows: Volley, turn_next: bool = True) -> dict[int, float]:
        """The chance of each state after a volley. `turn_next` says that no other can follow it."""
        spread = {state: 1.0}
        for number, blow in enumerate(blows, 1):
            before, spread = spread, {}
            for standing, chance in before.items():
                if not self.is_able(standing):
                    spread[standing] = spread.get(standing, 0) + chance
                    continue
                for after, p in self._struck(standing, blow, turn_next and number == len(blows)):
                    spread[after] = spread.get(after, 0) + chance * p
        return spread

    def new_round(self, state: int) -> int:
        """The state as the next round starts."""
        if state >= FIRST_STANDING and state not in self._renewed:
            self._renewed[state] = self._renew(self.fighter(state))
        return self._renewed.get(state, state)

    def _renew(self, fighter: F) -> int:
        return self.number(self._turns.new_round(fighter))

    def in_melee(self, state: int) -> int:
        """The state once the rounds of approach are over."""
        if state < FIRST_STANDING:
            return state
        return self.number(self._tactics.in_melee(self.fighter(state)))

    def holds_a_line(self, state: int) -> bool:
        """Whether the fighter in a state can keep a place in a formation."""
        return state >= FIRST_STANDING and self.fighter(state).holds_a_line

    def posted(self, state: int, post: Post | None) -> int:
        """The state at this post."""
        if state < FIRST_STANDING:
            return state
        return self.number(self._tactics.own(self.fighter(state).but(post=post)))

    def rested(self, state: int) -> int:
        """The state between two fights of a day. Those who have fallen or fled stay out."""
        if state < FIRST_STANDING:
            return state
        return self.number(self._tactics.rested(self.fighter(state)))

    def is_able(self, state: int) -> bool:
        """Whether the fighter in a state has not fallen, fled or been left helpless."""
        if state < FIRST_STANDING:
            return False
        return not self.known.met_sidelined or is_able(self._turns, self.fighter(state))

    def has_fled(self, state: int) -> bool:
        """Whether the fighter in a state has fled, or been charmed or turned."""
        if state < FIRST_STANDING:
            return FLED <= state < HELPLESS
        return self.known.met_sidelined and self.fighter(state).status.fleeing

    def is_helpless(self, state: int) -> bool:
        """Whether the fighter in a state has neither fallen nor fled, and still cannot fight."""
        return state >= HELPLESS and not (self.is_able(state) or self.has_fled(state))

    def turns_left(self, state: int) -> int:
        """The most turns that any condition has left to run in a state."""
        conditions = self.fighter(state).status.conditions if state >= FIRST_STANDING else ()
        return max((each.turns or 0 for each in conditions), default=0)

    def has_uncounted_condition(self, state: int) -> bool:
        """Whether a state has a condition that is not being counted down."""
        return self.known.met_uncounted and self.turns_left(state) == _ENDLESS

    def hp_left(self, state: int) -> int:
        """The HP left in a state. Those who are not able to fight count as none."""
        return max(0, self.fighter(state).hp_left) if self.is_able(state) else 0

    def is_hurt(self, state: int) -> bool:
        """Whether a standing fighter is at half HP or less."""
        return state >= FIRST_STANDING and self.fighter(state).hurt

    def is_slow(self, state: int) -> bool:
        """Whether a standing fighter goes after all who are not."""
        return state >= FIRST_STANDING and self._turns.is_slow(self.fighter(state))

    def morale_score(self, state: int) -> int | None:
        """The morale of an able fighter, if they have a score."""
        if not self.is_able(state):
            return None
        fighter = self.fighter(state)
        return morale_under(fighter.status.conditions, fighter.morale)

    def shield_lost(self, state: int) -> bool:
        """Whether the shield is lost in a state."""
        if state < FIRST_STANDING:
            return bool(state % 2)
        return self._tactics.shield_lost(self.fighter(state))

    def tallied(self, state: int) -> tuple[bool, bool, bool, int, bool]:
        """All that a result counts of a state: the fighter's fate, HP and any lost shield."""
        able = self.is_able(state)
        fled, helpless = not able and self.has_fled(state), not able and self.is_helpless(state)
        return able, fled, helpless, self.hp_left(state), self.shield_lost(state)


States = SideStates[Any, Any, Any, Any]  # for code that sees only the numbers
