"""One side in a batch of fights: a row for each fighter, and a column for each fight."""

from itertools import accumulate, count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mantlet.engine import morale
from mantlet.lab.results import Losses
from mantlet.lab.simulate.side_tables import PLACES, POST_CODES, VOLLEY_BITS, SideTables
from mantlet.lab.simulate.tables import Draws, Ints, Lookup, pick
from mantlet.lab.states.side import FIRST_STANDING, FLED
from mantlet.lab.tactics.protocol import FAR, MOST_IN_MELEE

Mask = NDArray[np.bool_]
Counts = NDArray[np.int16]
_GONE = 2**14  # is added to the rank of one who has left the fight
_BEYOND = PLACES.index(MOST_IN_MELEE)


class Sent(NamedTuple):
    """How many of a side stood to act in each fight, and their volleys by rank or one for all.

    Each foe's `rank`, and how many were `standing`, are as they were when targets were picked.
    """

    actors: Counts
    volleys: Ints | int
    rank: Counts
    standing: Counts


class Ranks:
    """The fighters' states. Each one's `rank` is their place among the `standing`, from 0.

    Those whom a condition has sidelined have turns, but are not among the standing. Damage to a
    shield is counted in `dents` until it tells, which keeps the tables small.
    """

    def __init__(self, tables: SideTables, fights: int, random: np.random.Generator) -> None:
        self.tables, self.random = tables, random
        self.states = tables.musters(tables.lineup.repeat(fights), random).reshape(-1, fights)
        self.dents = np.zeros((len(self.states) if tables.states.has_dents else 0, fights), np.intp)
        self.checks = np.zeros(fights, np.int16)
        size = len(tables.lineup)
        self._checks_due = np.array(
            [
                [
                    morale.checks_due(tables.states.morale, morale.Strength(size, n, wounded=hurt))
                    for n in range(size + 1)
                ]
                for hurt in (False, True)
            ]
        )
        self.recount()

    def recount(self) -> None:
        """Rank those who are standing now, and open any formation where they are not."""
        if self.tables.beside is not None:
            self._take_posts(self.tables.beside)
        self._up = self._able()
        ups = self._up.astype(np.int16)
        self.rank: Counts = (1 - ups) * np.int16(_GONE)
        self.standing: Counts = np.zeros(ups.shape[1], np.int16)
        for rank, up in zip(self.rank, ups, strict=True):  # far faster than cumsum
            rank += self.standing
            self.standing += up

    def _take_posts(self, beside: Ints) -> None:
        holding, is_there = self._each(self.tables.holds_a_line), (beside >= 0)[..., None]
        standing = (holding[beside] * is_there).sum(axis=1) * holding
        codes = is_there.sum(axis=1) * POST_CODES + standing
        self.states = self.tables.posted(self.states.ravel(), codes.ravel()).reshape(codes.shape)

    def _able(self) -> Mask:
        if self.tables.states.known.met_sidelined:
            return self._each(self.tables.is_able).astype(np.bool_)
        return self.states >= FIRST_STANDING

    def any_uncounted_condition(self) -> bool:
        """Whether anyone has a condition that is not being counted down."""
        return self.tables.states.known.met_uncounted and bool(
            self._each(self.tables.has_uncounted_condition).any()
        )

    def change(self, table: Lookup) -> None:
        """Put every state through a table."""
        known = np.arange(len(self.tables.states.every_state))
        if len(known) > self.states.size or (table(known) != known).any():  # often none changes
            self.states = self._each(table)
            if (self._up != self._able()).any():
                self.recount()

    def _each(self, table: Lookup) -> Ints:
        return table(self.states.ravel()).reshape(self.states.shape)

    def wave(self, slow: bool | None) -> Mask:
        """Those who have a turn in this wave."""
        here = self.states >= FIRST_STANDING if self.tables.states.known.met_sidelined else self._up
        return here if slow is None else here & (self._each(self.tables.is_slow) == slow)

    def _turn_order(self) -> tuple[Counts, Counts]:
        """Each one's rank, with the sidelined after the standing; and how many have a turn."""
        if not self.tables.states.known.met_sidelined:
            return self.rank, self.standing
        sidelined = self.wave(None) & ~self._up
        so_far = self.standing + sidelined.cumsum(axis=0, dtype=np.int16)
        return np.where(sidelined, so_far - 1, self.rank), so_far[-1]

    def act(self, acting: Mask, foe: "Ranks", slow: bool | None, far: bool) -> Sent:
        """Everyone's turn, in the fights where this side is `acting`."""
        tables = self.tables
        if (volley := tables.only_volley()) is not None:
            return Sent(self.standing * acting, volley, foe.rank, foe.standing)
        flat, fights, (rank, actors) = self.states.ravel(), len(acting), self._turn_order()
        (places,) = (self.wave(slow) & acting).ravel().nonzero()
        ranks, fight = pick(rank.ravel(), places).astype(np.intp), places % fights
        out_of_reach: Ints | int = 0
        if tables.states.tires:
            out_of_reach = (far | (ranks // foe.standing[fight] >= MOST_IN_MELEE)).astype(np.intp)
        turns = tables.turn.draw(self.random, pick(flat, places), out_of_reach)
        flat[places] = turns >> VOLLEY_BITS
        volleys = np.full(flat.size, tables.states.volleys(()))
        volleys[ranks * fights + fight] = turns & ((1 << VOLLEY_BITS) - 1)
        return Sent(actors * acting, volleys, foe.rank, foe.standing)

    def take(self, sent: Sent, swings: list[Lookup], far: bool, turn_next: bool) -> None:
        """Take volleys. The foes pair off with the standing in order, and the rest gang up.

        `turn_next` says that no other volley can come before this side's own turn.
        """
        tables, flat, fights = self.tables, self.states.ravel(), len(sent.actors)
        waiting = sent.actors.copy()
        for place in count():
            (struck,) = (sent.rank < waiting).ravel().nonzero()
            if not len(struck):
                return
            if isinstance(sent.volleys, int):
                volleys = np.array([sent.volleys])
            else:
                fight = struck % fights
                sender = pick(sent.rank.ravel(), struck) + pick(sent.actors - waiting, fight)
                volleys = pick(sent.volleys, sender.astype(np.intp) * fights + fight)
            if place == MOST_IN_MELEE and not self._any_reach(sent, swings):
                return
            states = pick(flat, struck)
            column = PLACES.index(FAR if far else min(place, MOST_IN_MELEE))
            routine = [blows for swing in swings if (blows := swing(volleys, column)).any()]
            for blows in routine:
                effect_row = tables.effect_row[turn_next and blows is routine[-1]]
                rows = effect_row(states, int(blows[0]) if len(blows) == 1 else blows)
                effects = tables.effects(rows, self.random)
                if tables.states.has_dents:
                    self._dent(struck, states, tables.split(effects, 1))
                    effects = tables.split(effects, 0)
                states = tables.suffer.draw(self.random, states, effects)
            flat[struck] = states
            waiting -= np.minimum(waiting, sent.standing)

    def _dent(self, struck: Ints, states: Ints, more: Ints) -> None:
        """Add to the dents of those who are struck, and change the `states` in which they tell."""
        (hit,) = more.nonzero()
        places, flat = pick(struck, hit), self.dents.ravel()
        dents = pick(flat, places) + pick(more, hit)
        (telling,) = (dents >= self.tables.dents_left(pick(states, hit))).nonzero()
        if len(telling):
            failing = hit[telling]
            states[failing] = self.tables.dented(self.random, states[failing], dents[telling])
            dents[telling] = 0
        flat[places] = dents

    @staticmethod
    def _any_reach(sent: Sent, swings: list[Lookup]) -> bool:
        """Whether any volley can be sent from beyond the melee."""
        return any(swing(np.atleast_1d(sent.volleys), _BEYOND).any() for swing in swings)

    def check_morale(self, undecided: Mask, rolls: Draws) -> None:
        """Make the checks that have fallen due."""
        size, fallen = len(self.states), (self.states < FLED).sum(axis=0, dtype=np.int16)
        minds_wounds = (self._checks_due[0] != self._checks_due[1]).any()
        wounded = self.tables.is_hurt(self.states[0]) if minds_wounds else 0
        owed = self._checks_due[wounded, fallen] * undecided
        while len(shaken := np.flatnonzero(self.checks < owed)):
            self.checks[shaken] += 1
            rolled = np.tile(rolls(np.zeros_like(shaken), self.random), size)
            after = self.tables.after_morale(self.states[:, shaken].ravel(), rolled)
            self.states[:, shaken] = after.reshape(size, -1)
            self.recount()

    def fallen(self, fights: Ints) -> Ints:
        """How many have fallen in each of these fights."""
        counts: Ints = (self.states.take(fights, axis=1) < FLED).sum(axis=0)
        return counts

    def losses(self, fights: Ints, wins: int) -> Losses:
        """This side's part in some fights that are over."""
        ended = self.states.take(fights, axis=1)
        is_fallen, flat, squads = ended < FLED, ended.ravel(), self.tables.states.squads
        fallen, by_kind = is_fallen.sum(axis=0), ()
        if len(squads) > 1:
            starts = [0, *accumulate(squad.count for squad in squads[:-1])]
            by_kind = tuple(np.add.reduceat(is_fallen.sum(axis=1), starts).tolist())
        return Losses(
            wins,
            int(fallen.sum()),
            int(fallen @ fallen),
            int(self.tables.has_fled(flat).sum()),
            int(self.tables.hp_left(flat).sum()),
            int(self.tables.shield_lost(flat).sum()),
            int(self.tables.is_helpless(flat).sum()),
            by_kind=by_kind,
        )

    def keep(self, going: Ints) -> None:
        """Take all but these fights out of the batch."""
        self.states = self.states.take(going, axis=1, mode="wrap")
        self.dents = self.dents.take(going, axis=1, mode="wrap")
        self.rank = self.rank.take(going, axis=1, mode="wrap")
        self._up = self.rank < _GONE
        self.checks, self.standing = pick(self.checks, going), pick(self.standing, going)

    def go_on(self, states: Ints, dents: Ints, checks: Counts) -> None:
        """Be those who were left like this by a day's last fight, once they have rested."""
        self.states, self.dents, self.checks = states, np.ascontiguousarray(dents), checks
        self.states = self._each(self.tables.rested)
        self.recount()
