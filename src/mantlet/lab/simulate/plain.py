"""One fight at a time, with rolled dice: the same turns and attacks as a table plays."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice, product
from typing import Generic

from msgspec.structs import replace

from mantlet.engine.conditions import morale_under
from mantlet.engine.dice import RandomDice
from mantlet.engine.formations import Lineup
from mantlet.engine.morale import Strength, check_morale, checks_due
from mantlet.engine.play import Play
from mantlet.engine.steps import Step, told
from mantlet.lab.match import Match, Order
from mantlet.lab.results import Losses, Tally, with_side
from mantlet.lab.simulate.stalemates import Stalemates
from mantlet.lab.states.side import Numbering, SideStates
from mantlet.lab.tactics.protocol import (
    FAR,
    B,
    E,
    F,
    S,
    Tactics,
    is_able,
    open_and_send,
)
from mantlet.narration.told import ToldPlay

_STALEMATE_CHECK = 4  # rounds between looks for a fight that cannot end
_PHASES: dict[Order, list[list[int]]] = {
    "first": [[0], [1]],
    "second": [[1], [0]],
    "together": [[0, 1]],
}


class Band(Generic[F, B, S, E]):
    """One side in one fight."""

    def __init__(self, tactics: Tactics[F, B, S, E], match: Match, index: int, play: Play) -> None:
        self.tactics, self.turns, self.play = tactics, tactics.turns, play
        self.squads = match.sides[index]
        self.fighters = [
            tactics.turns.muster(tactics.own(squad.fighter), play)
            for squad in self.squads
            for _ in range(squad.count)
        ]
        self.fled: set[int] = set()
        self._checks = 0
        is_drawn_up = any(each.fighter.guards or each.fighter.formation for each in self.squads)
        self._lineup = Lineup.of(self.fighters) if is_drawn_up else None
        self._steps_in = [is_drawn_up and tactics.steps_in(each) for each in self.fighters]

    def take_posts(self) -> None:
        """Open any formation where someone has fallen or fled."""
        if self._lineup and self._lineup.beside:
            self.fighters = self._lineup.posted(self.fighters, self.fled)

    def guards_of(self, ward: int) -> list[int]:
        """Those who may meet a blow for this one."""
        guards = self._lineup.guards_of(ward, self.fighters) if self._lineup else ()
        return [each for each in guards if self._steps_in[each] and each not in self.fled]

    def rest(self) -> None:
        """Get ready for a day's next fight. Those who have fallen or fled stay out."""
        for index in self.with_sidelined(self.standing()):
            self.fighters[index] = self.tactics.rested(self.fighters[index])

    def standing(self) -> list[int]:
        """Those who are able to fight."""
        turns, fled = self.turns, self.fled
        return [i for i, each in enumerate(self.fighters) if is_able(turns, each) and i not in fled]

    def with_sidelined(self, standing: list[int]) -> list[int]:
        """All who have turns: the standing, and then those whom a condition keeps from fighting."""
        if len(standing) == len(self.fighters):
            return standing
        return standing + [
            index
            for index, each in enumerate(self.fighters)
            if each.status.conditions and not self.turns.is_out(each)
            if index not in standing and index not in self.fled
        ]

    def wave(self, standing: list[int], slow: bool | None) -> dict[int, int]:
        """Those who have a turn in this wave, each with their rank."""
        is_slow = self.turns.is_slow
        ranks = enumerate(self.with_sidelined(standing))
        return {i: rank for rank, i in ranks if slow is None or slow == is_slow(self.fighters[i])}

    def open_turns(
        self, actors: dict[int, int], foes: list[int], far: bool
    ) -> list[tuple[int, int, list[B]]]:
        """Each sender, target and blows. They pair off in order, and the rest gang up."""
        sent = []
        for index, rank in actors.items():
            place, foe = divmod(rank, len(foes))
            self.fighters[index], blows = open_and_send(
                self.tactics, self.fighters[index], self.play
            )
            placed = (self.tactics.placed(blow, FAR if far else place) for blow in blows)
            sent.append((index, foes[foe], [blow for blow in placed if blow is not None]))
        return sent

    def strike(self, foe: "Band[F, B, S, E]", sent: list[tuple[int, int, list[B]]]) -> None:
        """Land the blows that were sent."""
        for mine, theirs, blows in sent:
            places = foe.guards_of(theirs)
            guards = tuple([foe.fighters[place] for place in places])
            self.fighters[mine], foe.fighters[theirs], guards = self.tactics.strike(
                self.fighters[mine], foe.fighters[theirs], blows, self.play, guards
            )
            for place, guard in zip(places, guards, strict=True):
                foe.fighters[place] = guard

    def close_turns(self, actors: Iterable[int]) -> None:
        """End the turns that were opened."""
        for index in actors:
            self.fighters[index] = self.turns.close(self.fighters[index], self.play)

    def check_morale(self) -> None:
        """Make the checks that have fallen due."""
        strength = Strength(len(self.fighters), self._fallen(), wounded=self.fighters[0].hurt)
        while self._checks < checks_due(self.turns.morale, strength):
            self._checks += 1
            scores = {str(index): self._morale(index) for index in self.standing()}
            self.fled.update(map(int, check_morale(self.fighters[0].side, scores, self.play)))

    def start_round(self, standing: list[int], in_melee: bool) -> None:
        """Start a later round. `in_melee` says that the approach has just ended."""
        for index in self.with_sidelined(standing):
            fighter = self.turns.new_round(self.fighters[index])
            self.fighters[index] = self.tactics.in_melee(fighter) if in_melee else fighter

    def losses(self, won: bool) -> Losses:
        """The side's part in the tally."""
        standing, fallen = self.standing(), self._fallen()
        hp_left = sum(max(0, self.fighters[index].hp_left) for index in standing)
        shields = sum(map(self.tactics.shield_lost, self.fighters))
        sidelined = self.with_sidelined(standing)[len(standing) :]
        helpless = sum(not self.fighters[index].status.fleeing for index in sidelined)
        fled = len(self.fighters) - len(standing) - fallen - helpless
        is_out = map(self.turns.is_out, self.fighters)
        kinds = (sum(islice(is_out, squad.count)) for squad in self.squads)
        by_kind = tuple(kinds) if len(self.squads) > 1 else ()
        return Losses(won, fallen, fallen**2, fled, hp_left, shields, helpless, by_kind)

    def _morale(self, index: int) -> int | None:
        fighter = self.fighters[index]
        return morale_under(fighter.status.conditions, fighter.morale)

    def _fallen(self) -> int:
        return sum(map(self.turns.is_out, self.fighters))


class PlainFight(Generic[F, B, S, E]):
    """A match, which is ready for its first fight."""

    def __init__(self, tactics: Tactics[F, B, S, E], match: Match, play: Play) -> None:
        self.tactics, self.match, self.play = tactics, match, play
        blows: Numbering[B | None] = Numbering(None)
        self._states = [SideStates(tactics, side, blows) for side in match.sides]
        self._stalemates = Stalemates(*self._states)
        self.start_afresh()

    def start_afresh(self, kept: int | None = None) -> None:
        """Muster both sides for another fight, but for any that is `kept`, which only rests."""
        self.bands: list[Band[F, B, S, E]] = [
            self.bands[index] if index == kept else Band(self.tactics, self.match, index, self.play)
            for index in (0, 1)
        ]
        if kept is not None:
            self.bands[kept].rest()
        self.round = 0
        self._last_losses: list[Losses] = []
        self._recount()

    def phases(self) -> Iterator[list[int]]:
        """Play to the end, and pause after each side's turn. Yields the sides that took it."""
        match = self.match
        order = match.roll_order(self.play)
        while all(self._up) and self.round < match.rounds:
            if self.round:
                order = self._next_round(order)
            self.round += 1
            if self.play.keeps_story:
                self.play.note(told("turn", f"Round {self.round}."))
            for slow, sides in product(match.waves, _PHASES[order]):
                actors = {side: self.bands[side].wave(self._up[side], slow) for side in sides}
                if all(self._up) and any(actors.values()):
                    self._take_turns(actors)
                    yield sides
            if all(self._up) and self._is_stalemate():
                self.round = match.rounds  # it would last until it was called off

    def tally(self) -> Tally:
        """The fight so far, summed up."""
        first, second = map(bool, self._up)
        losses = (
            self.bands[0].losses(first and not second),
            self.bands[1].losses(second and not first),
        )
        return Tally(1, losses, not (first or second), self.round, self.round**2)

    def _recount(self) -> None:
        self._up = [band.standing() for band in self.bands]
        for band in self.bands:
            band.take_posts()

    def _next_round(self, order: Order) -> Order:
        for band, up in zip(self.bands, self._up, strict=True):
            band.start_round(up, in_melee=self.round == self.match.approach)
        self._recount()
        return self.match.roll_order(self.play) if self.match.initiative == "side" else order

    def _take_turns(self, actors: dict[int, dict[int, int]]) -> None:
        bands, up, far = self.bands, self._up, self.round <= self.match.approach
        sides = list(actors)
        sent = {side: bands[side].open_turns(actors[side], up[1 - side], far) for side in sides}
        at_once = len(sides) > 1  # then no blow lands before the other side's turn is spent
        for side in sides if at_once else ():
            bands[side].close_turns(actors[side])
        for side in sides:
            bands[side].strike(bands[1 - side], sent[side])
        if not at_once:
            bands[sides[0]].close_turns(actors[sides[0]])
        self._recount()
        if self.match.morale and all(self._up) and self._in_contact(sides):
            for band in bands:
                band.check_morale()
            self._recount()

    def _in_contact(self, sides: list[int]) -> bool:
        return self.round > 1 or len(sides) > 1 or not self.match.surprised_sides()[sides[0]]

    def _is_stalemate(self) -> bool:
        if self.round % _STALEMATE_CHECK or self.round <= self.match.approach:
            return False
        before, self._last_losses = self._last_losses, [b.losses(False) for b in self.bands]
        if before != self._last_losses:
            return False
        mine, theirs = (
            [states.number(band.fighters[index]) for index in band.with_sidelined(up)]
            for states, band, up in zip(self._states, self.bands, self._up, strict=True)
        )
        return self._stalemates.holds(mine, theirs)


def play_many(tactics: Tactics[F, B, S, E], match: Match, fights: int, seed: str) -> Tally:
    """Many fights, one after another."""
    fight, tally = PlainFight(tactics, match, Play(RandomDice(seed))), Tally()
    for number in range(fights):
        if number:
            fight.start_afresh()
        tally += _play_a_day(fight)
    return tally


def _play_a_day(fight: PlainFight[F, B, S, E]) -> Tally:
    """One fight; or a day's, until the side that goes on does not win."""
    ours, day = fight.match.goes_on, Tally()
    for left in reversed(range(fight.match.day)):
        deque(fight.phases(), maxlen=0)
        if not (left and (latest := fight.tally()).sides[ours].wins):
            break
        day += with_side(replace(latest, fights=0), ours, Losses())
        fight.start_afresh(kept=ours)
    if day == Tally():
        return fight.tally()
    day += fight.tally()
    foes = day.sides[1 - ours]
    day = with_side(day, 1 - ours, replace(foes, fallen_squared=foes.fallen**2))
    return replace(day, rounds_squared=day.rounds**2)


def play_narrated(
    tactics: Tactics[F, B, S, E], match: Match, seed: int
) -> tuple[Tally, list[Step]]:
    """One fight, and its story."""
    play = ToldPlay(tactics.narrator(), RandomDice(seed))
    fight = PlainFight(tactics, match, play)
    hp = [band.fighters[0].hp_left for band in fight.bands]
    for _ in fight.phases():
        for side, band in enumerate(fight.bands):
            if (fighter := band.fighters[0]).hp_left < hp[side] and band.standing():
                left = f"{fighter.name} has {fighter.hp_left} HP left."
                play.note(told("hit-points", left, fighter.name))
            hp[side] = fighter.hp_left
    return fight.tally(), list(play.steps)
