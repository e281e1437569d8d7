"""Exact fights of one fighter against a file of like foes who only count down.

The fighter's state is their gear and their HP. The foes fall one at a time, and the one in front
never heals, so the expected visits to each of that foe's HP follow from those to the HP above.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from functools import reduce
from typing import Generic

import numpy as np
from msgspec.structs import replace

from mantlet.engine.play import NO_DICE, Chancing
from mantlet.lab.match import Match, Order
from mantlet.lab.results import Losses, Tally
from mantlet.lab.solve.race import Floats, hp_lost, starting_hp
from mantlet.lab.states import Numbering, TooBigError
from mantlet.lab.tactics.protocol import B, E, F, S, Tactics, open_and_send

_PLENTY = 10**9  # HP that no blow could take
_MOST_STATES = 1500
_MOST_WORK = 3e10
_ENDLESS_VISITS = 1e9
_HURT, _SAVED, _FELLED = range(3)  # what a blow does if HP are plenty; and if it would be the last


class _Runner(Generic[F, B, S, E]):
    """The lone fighter's moves, as matrices over [gear, HP]. HP 0 is the fallen."""

    def __init__(self, tactics: Tactics[F, B, S, E], fighter: F, blows: list[B]) -> None:
        self._tactics, self._chances = tactics, Chancing()
        self._statuses: Numbering[Hashable] = Numbering()
        self._fighters: list[F] = []
        hp = starting_hp(tactics.turns.muster, fighter)
        self.height = len(hp)
        self._gear(fighter)

        turns, renewed = [], []
        struck: dict[B, list[tuple[int, int, int, int, float]]] = {blow: [] for blow in blows}
        for gear, each in enumerate(self._fighters):
            if len(self._fighters) * self.height > _MOST_STATES:
                raise TooBigError
            acted, volley = open_and_send(tactics, each, NO_DICE)
            turns.append((volley, self._gear(tactics.wind_down(acted, NO_DICE))))
            renewed.append(self._gear(tactics.turns.new_round(each)))
            for blow, moves in struck.items():
                moves += self._struck(gear, blow)

        gears = np.eye(len(self._fighters))
        self.start = np.outer(gears[0], hp).ravel()
        self.hp = np.tile(np.arange(self.height), len(gears))
        self.shield_lost = np.repeat([*map(tactics.shield_lost, self._fighters)], self.height)
        self.new_round = gears[renewed]
        self.turns: dict[tuple[B, ...], Floats] = defaultdict(lambda: np.zeros_like(gears))
        for gear, (volley, after) in enumerate(turns):
            self.turns[volley][gear, after] = 1
        self.blows = {blow: self._matrix(moves) for blow, moves in struck.items()}

    def _gear(self, fighter: F) -> int:
        hale = self._at(fighter, _PLENTY)
        if (gear := self._statuses(hale.status)) == len(self._fighters):
            self._fighters.append(hale)
        return gear

    def _at(self, fighter: F, hp: int) -> F:
        changed = self._tactics.at_hp(fighter, hp)
        assert changed is not None
        return changed

    def _struck(self, gear: int, blow: B) -> Iterator[tuple[int, int, int, int, float]]:
        """Each outcome of a blow: its kind, the gear before and after, its size and its chance."""
        tactics, hale = self._tactics, self._fighters[gear]
        frail, is_plain = self._at(hale, 1), tactics.only_counts_down(hale)

        def fates(fighter: F, effect: E) -> list[tuple[F, float]]:
            return self._chances(lambda play: tactics.suffer(fighter, effect, play))

        for effect, p in tactics.effects(tactics.situation(hale, blow)).floats():
            for after, q in fates(hale, effect):
                size = min(_PLENTY - after.hp_left, self.height)
                left = gear if is_plain else self._gear(after)
                yield _HURT, gear, left, size, p * q
                if is_plain:
                    yield _FELLED, gear, left, size, p * q
                elif size:
                    for last, r in fates(frail, effect):
                        kind = _FELLED if tactics.turns.is_out(last) else _SAVED
                        yield kind, gear, self._gear(last), size, p * q * r

    def _matrix(self, moves: list[tuple[int, int, int, int, float]]) -> Floats:
        gears, hp = len(self._fighters), np.arange(self.height)
        sizes = np.zeros((3, gears, gears, self.height + 2))  # the last column stays empty
        for kind, gear, after, size, chance in moves:
            sizes[kind, gear, after, size] += chance
        at_least = sizes[..., ::-1].cumsum(axis=-1)[..., ::-1][..., : self.height]
        matrix: Floats = sizes[_HURT][..., np.maximum(hp[:, None] - hp, -1)]
        matrix[..., hp, hp] += at_least[_SAVED]
        matrix[..., 0] = at_least[_FELLED]
        matrix[..., 0, 0] = np.eye(gears)
        return matrix.transpose(0, 2, 1, 3).reshape(gears * self.height, -1)

    def then(self, chances: Floats, change: Floats) -> Floats:
        """Rows of chances after a change of gear, which only the standing make."""
        after: Floats = change.T @ chances.reshape(-1, len(change), self.height)
        after[..., 0] = 0
        return after.reshape(chances.shape)

    def before(self, change: Floats, moves: Floats) -> Floats:
        """The moves of those who first make a change of gear."""
        both: Floats = (change @ moves.reshape(len(change), -1)).reshape(moves.shape)
        both[:: self.height] = 0
        return both


class _Gauntlet(Generic[F, B, S, E]):
    """The fight, one foe at a time."""

    def __init__(self, tactics: Tactics[F, B, S, E], match: Match, lone: int) -> None:
        (runner,), (foes,) = match.sides[lone], match.sides[1 - lone]
        foe, self.count = tactics.own(foes.fighter), foes.count
        sent = open_and_send(tactics, foe, NO_DICE)[1]
        volleys = [
            [blow for each in sent if (blow := tactics.placed(each, place)) is not None]
            for place in range(self.count)
        ]
        blows = list(dict.fromkeys(blow for volley in volleys for blow in volley))
        self.runner = _Runner(tactics, tactics.own(runner.fighter), blows)
        self.foe_hp, states = starting_hp(tactics.turns.muster, foe), len(self.runner.start)
        if self.count * (states + len(self.foe_hp)) * (states**2 + 10_000) > _MOST_WORK:
            raise TooBigError
        self.dealt = {
            volley: hp_lost(tactics, foe, volley, len(self.foe_hp)) for volley in self.runner.turns
        }
        self.taken: list[Floats] = [np.eye(states)]  # a round's blows from each number of foes
        products: dict[tuple[B, ...], Floats] = {}
        for volley in map(tuple, volleys):
            if volley and volley not in products:
                products[volley] = reduce(np.matmul, map(self.runner.blows.__getitem__, volley))
            self.taken.append(self.taken[-1] @ products[volley] if volley else self.taken[-1])

    def run(self, share: float, early: float, tied: float, late: float) -> Tally:
        """A share of the fights, in which the runner goes before, with or after the foes so often.

        The runner's side comes first in the tally.
        """
        runner, fallen = self.runner, self.runner.hp == 0
        hp = np.arange(len(self.foe_hp))
        fresh = float(self.foe_hp @ hp)
        arriving, beaten = share * runner.start, np.zeros(len(runner.start))
        rounds, foes_left = 0.0, np.zeros(2)
        for count in range(self.count, 0, -1):
            taken, behind = self.taken[count], (count - 1) * fresh
            visits = self._visits(arriving, taken, early + tied, late)
            rounds += float(visits.sum())
            # The chance, and the chance times the HP, that the runner falls to the foe in front.
            ends = late * (np.stack([np.ones(len(hp)), hp]) @ visits) @ taken
            onward = np.zeros(len(arriving))
            for volley, turn in runner.turns.items():
                dealt = self.dealt[volley]
                lives, left = (np.convolve(dealt, each)[: len(hp)] for each in (hp > 0, hp))
                spared = runner.then(np.stack([lives, left]) @ visits, turn)
                ends = ends + (early + tied) * spared @ taken
                kills = (1 - lives) @ visits
                acted = runner.then(kills, turn)
                onward += early * acted @ self.taken[count - 1] + tied * acted @ taken
                onward += late * runner.then(kills @ taken, turn)
            chance, hp_left = ends @ fallen
            beaten += ends[0] * fallen
            foes_left += hp_left + chance * behind, chance * count
            if count > 1:
                beaten += onward * fallen
                foes_left += onward @ fallen * np.array([behind, count - 1])
            arriving = runner.then(onward, runner.new_round)
        wins, draws, losses = float(onward @ ~fallen), float(onward @ fallen), float(beaten.sum())
        shield_lost = float((onward + beaten) @ runner.shield_lost)
        mine = Losses(wins, draws + losses, 0, 0, float(onward @ runner.hp), shield_lost)
        theirs = Losses(
            losses, share * self.count - float(foes_left[1]), hp_left=float(foes_left[0])
        )
        return Tally(0, (mine, theirs), draws, rounds)

    def _visits(self, arriving: Floats, taken: Floats, first: float, late: float) -> Floats:
        """The expected rounds that start in each state, for each HP of the foe in front."""
        runner, steps = self.runner, []
        for volley, turn in runner.turns.items():
            step = first * runner.before(turn, taken) + late * runner.then(taken, turn)
            steps.append((self.dealt[volley], runner.then(step, runner.new_round)))
        staying = sum(dealt[0] * step for dealt, step in steps)
        try:
            settled = np.linalg.inv(np.eye(len(taken)) - staying)
        except np.linalg.LinAlgError:
            raise TooBigError from None
        if settled.max() > _ENDLESS_VISITS:
            raise TooBigError  # a stalemate
        most = len(self.foe_hp)
        visits = np.zeros((2 * most, len(taken)))
        visits[:most] = np.outer(self.foe_hp, arriving @ settled)
        onward = [(dealt[1:], step @ settled) for dealt, step in steps]
        for hp in range(most - 2, 0, -1):
            row = visits[hp]
            for dealt, step in onward:
                row += dealt @ visits[hp + 1 : hp + 1 + len(dealt)] @ step
        return visits[:most]


def lone_side(tactics: Tactics[F, B, S, E], match: Match) -> int | None:
    """The side that runs the gauntlet, if the match is one."""
    if match.staggered or any(len(side) > 1 for side in match.sides):
        return None
    fighters = [tactics.own(side[0].fighter) for side in match.sides]
    for lone, fighter in enumerate(fighters):
        counts = tactics.at_hp(fighter, 1) is not None
        if counts and match.sizes[lone] == 1 and tactics.only_counts_down(fighters[1 - lone]):
            return lone
    return None


def solve_gauntlet(tactics: Tactics[F, B, S, E], match: Match, lone: int) -> Tally:
    """Solve a gauntlet. Raises TooBigError if it is too large, or could never end."""
    gauntlet = _Gauntlet(tactics, match, lone)
    turn_about: tuple[Order, ...] = ("first", "together", "second")
    orders = [match.orders.get(order, 0.0) for order in turn_about[:: -1 if lone else 1]]
    # An order that is rolled once holds for the whole fight.
    runs = [(1.0, orders)] if match.initiative == "side" else zip(orders, np.eye(3), strict=True)
    tally = sum((gauntlet.run(share, *run) for share, run in runs if share), Tally(1))
    return replace(tally, sides=tally.sides[::-1]) if lone else tally
