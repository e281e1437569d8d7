"""Exact duels in strict turns, of millions of joint states: visit each one once.

The fight is an absorbing Markov chain. Each side's graph is split into strongly connected
components, which fall into layers that it passes through in order. The expected visits to a pair
of layers follow from the pairs before it. Only the moves within a component (nothing happens;
stunned and back) need a linear solve, and few of those differ. Healing makes components large.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from itertools import groupby, product
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from mantlet.lab.match import Match
from mantlet.lab.results import Tally
from mantlet.lab.solve.chain import EXITS, IN_OWN_TURN, Chain, Ints, layers
from mantlet.lab.solve.countdown import Floats
from mantlet.lab.solve.ends import tally_of_ends
from mantlet.lab.solve.obstacles import NotExactError
from mantlet.lab.states.merging import both_sides
from mantlet.lab.states.side import Numbering

_LARGEST_COMPONENT = 12
_MOST_LAYER_PAIRS = 150_000
_ENDLESS_VISITS = 1e11
_Shape = tuple[int, int]  # a component's size, and its kind among those of that size


def _basis(weights: Floats) -> Floats:
    """An orthonormal basis for the volleys that this side takes, which is far fewer than they.

    Blows that differ only in skill are all mixtures of a miss, a hit and a critical hit.
    """
    by_volley = weights.transpose(0, 2, 1).reshape(-1, weights.shape[1])
    _, strengths, mixtures = np.linalg.svd(np.linalg.qr(by_volley, mode="r"), full_matrices=False)
    basis: Floats = mixtures[strengths > 1e-12 * strengths[0]].T
    return basis


class _Group(NamedTuple):
    """Components of one layer and one size. Those of one kind have equal transitions."""

    nodes: slice
    size: int
    kinds: Ints


class _Layer(NamedTuple):
    """One layer's components, and what flows into them from earlier layers.

    `inflow` takes [source, volley taken] to [node, volley sent].
    """

    nodes: slice
    by_size: list[_Group]
    by_kind: list[_Group]
    sources: Ints
    inflow: Floats


class _Layered:
    """A chain with its nodes in the order of the sweep, and its volleys in the two bases."""

    def __init__(
        self, chain: Chain, edges: tuple[Ints, Ints, Floats], taken: Floats, sent: Floats
    ) -> None:
        source, target, raw = edges
        count, staying = len(chain.nodes.things), target >= 0
        weights = taken.T @ raw[staying] @ sent
        pairs = list(zip(source[staying].tolist(), target[staying].tolist(), strict=True))
        edge_of = {pair: edge for edge, pair in enumerate(pairs)}
        staying_put = {a: weights[edge].sum() for (a, b), edge in edge_of.items() if a == b}
        hp, self.heals = [*map(chain.states.hp_left, chain.nodes.things)], False

        kinds: dict[int, Numbering[bytes]] = defaultdict(Numbering)
        self.components: dict[int, list[Floats]] = defaultdict(list)  # by size, and then kind
        shaped: list[list[tuple[_Shape, list[int]]]] = []
        for layer in layers(count, pairs):
            shaped.append([])
            for component in layer:
                heals = len({hp[node] for node in component}) > 1
                self.heals |= heals
                if len(component) > _LARGEST_COMPONENT:
                    raise NotExactError("heals", chain.who) if heals else NotExactError("time")
                component.sort(key=lambda a: staying_put.get(a, 0))
                inner = np.zeros((len(component), taken.shape[1], len(component), sent.shape[1]))
                for i, a in enumerate(component):
                    for j, b in enumerate(component):
                        if (a, b) in edge_of:
                            inner[i, :, j] = weights[edge_of[a, b]]
                size = len(component)
                kind = kinds[size]((inner.round(14) + 0.0).tobytes())
                if kind == len(self.components[size]):
                    self.components[size].append(inner)
                shaped[-1].append(((size, kind), component))
            shaped[-1].sort()

        order = [node for layer in shaped for _, component in layer for node in component]
        place = np.argsort(order)
        self.states = [chain.nodes.things[node] for node in order]
        moves = place[source[staying]], place[target[staying]], weights
        self.layers: list[_Layer] = []
        for members in shaped:
            start = self.layers[-1].nodes.stop if self.layers else 0
            self.layers.append(_layer(start, [shape for shape, _ in members], *moves))
        self.groups = sum(len(each.by_kind) for each in self.layers)
        self.exits = np.zeros((count, taken.shape[1], len(EXITS)))
        leaving = raw[~staying].sum(axis=2) @ taken
        self.exits[place[source[~staying]], :, ~target[~staying]] = leaving
        self.any_volley = taken.sum(axis=0)

        self.waiting, self.opening = np.zeros(count), np.zeros((count, sent.shape[1]))
        self.faints_at_once = np.zeros(len(EXITS))
        for node, chance in chain.waiting:
            self.waiting[place[node]] += chance
        for node, volley, chance in chain.opening:
            if node >= 0:
                self.opening[place[node]] += chance * sent[volley]
            else:
                self.faints_at_once[~node] += chance


def _layer(start: int, shapes: list[_Shape], source: Ints, target: Ints, weights: Floats) -> _Layer:
    """The layer of components with these shapes, whose first node is `start`."""

    def groups(key: Callable[[_Shape], object]) -> Iterator[_Group]:
        first = 0
        for _, alike in groupby(shapes, key):
            sizes, kinds = zip(*alike, strict=True)
            yield _Group(slice(first, first := first + sum(sizes)), sizes[0], np.array(kinds))

    stop = start + sum(size for size, _ in shapes)
    arriving = np.flatnonzero((target >= start) & (target < stop) & (source < start))
    sources, row = np.unique(source[arriving], return_inverse=True)
    inflow = np.zeros((stop - start, weights.shape[2], len(sources), weights.shape[1]))
    inflow[target[arriving] - start, :, row] = weights[arriving].transpose(0, 2, 1)
    flat = inflow.reshape((stop - start) * weights.shape[2], len(sources) * weights.shape[1])
    return _Layer(slice(start, stop), [*groups(itemgetter(0))], [*groups(tuple)], sources, flat)


def _fundamental_matrix(leader: Floats, follower: Floats, heals: bool) -> Floats:
    """The fundamental matrix of one component of each side: from inflow to expected visits.

    Both axes run over [the follower's node, the volley, the leader's node]. The volleys on their
    way to the leader come first.
    """
    (a, to_leader, _, to_follower), b = leader.shape, len(follower)
    step = np.zeros((b, to_leader + to_follower, a) * 2)
    step[:, to_leader:, :, :, :to_leader] = np.einsum("arcs,bd->dscbra", leader, np.eye(b))
    step[:, :to_leader, :, :, to_leader:] = np.einsum("bsdr,ac->drcbsa", follower, np.eye(a))
    step = step.reshape(b * (to_leader + to_follower) * a, -1)
    with suppress(np.linalg.LinAlgError):
        visits: Floats = np.linalg.inv(np.eye(len(step)) - step).astype(np.float64)
        if np.abs(visits).max() < _ENDLESS_VISITS:
            return visits
    if heals:  # then some of these states may be safe for ever, while others are not
        raise NotExactError("endless")
    return np.zeros_like(step)  # a stalemate: what flows in never comes out


class _Follower:
    """The follower's whole chain, swept against one layer of the leader's at a time."""

    def __init__(self, leader: _Layered, follower: _Layered) -> None:
        self._leader, self._follower, self._split = leader, follower, len(leader.any_volley)
        self._fundamentals = cache(self._against)

    def _against(self, size: int, kind: int) -> dict[int, Floats]:
        """The fundamental matrices for one of the leader's components, by the follower's shape."""
        mine, heals = (
            self._leader.components[size][kind],
            self._leader.heals or self._follower.heals,
        )
        return {
            theirs: np.array([_fundamental_matrix(mine, each, heals) for each in kinds])
            for theirs, kinds in self._follower.components.items()
        }

    def sweep(self, visits: Floats, groups: list[_Group]) -> None:
        """Turn what flows in into visits. Both are [follower's node, volley, leader's node]."""
        split, width = self._split, visits.shape[2]
        against = [(g, self._fundamentals(g.size, int(g.kinds[0]))) for g in groups]
        for layer in self._follower.layers:
            block = visits[layer.nodes]
            answers = layer.inflow @ visits[layer.sources, split:].reshape(-1, width)
            block[:, :split] += answers.reshape(len(block), split, width)
            for theirs, (mine, fundamentals) in product(layer.by_size, against):
                pairs = block[theirs.nodes, :, mine.nodes]
                by_component = pairs.reshape(len(theirs.kinds), -1, len(mine.kinds))
                pairs[:] = (fundamentals[theirs.size][theirs.kinds] @ by_component).reshape(
                    pairs.shape
                )


def _sweep(leader: _Layered, follower: _Layered) -> tuple[Floats, float]:
    """The chance of each end, with the ways out first on both axes; and the mean rounds."""
    size, other = len(leader.states), len(follower.states)
    split, volleys = len(leader.any_volley), len(leader.any_volley) + len(follower.any_volley)
    to_leader = np.zeros((size, split, other))  # [the leader's node, the volley, the follower's]
    leader_fell, follower_fell = np.zeros((len(EXITS), other)), np.zeros((size, len(EXITS)))
    exits, following = follower.exits.reshape(-1, len(EXITS)), _Follower(leader, follower)
    for mine in leader.layers:
        # Ordering a group's nodes by place in their component lines them all up for one product.
        places = np.arange(size - mine.nodes.start)
        order = np.concatenate(
            [places[g.nodes].reshape(-1, g.size).T.ravel() for g in mine.by_kind]
        )
        nodes = mine.nodes.start + order
        arriving = mine.inflow @ to_leader[mine.sources].reshape(-1, other)
        arriving = arriving.reshape(len(nodes), -1, other)[order]
        visits = np.zeros((other, volleys, len(nodes)))
        visits[:, split:] = (arriving + leader.opening[nodes, :, None] * follower.waiting).T
        following.sweep(visits, mine.by_kind)
        to_leader[nodes] = visits[:, :split].T
        follower_fell[nodes] = visits[:, split:].reshape(-1, len(nodes)).T @ exits
    leader_fell += np.tensordot(leader.exits, to_leader, ([0, 1], [0, 1]))

    # The leader starts a new round each time that a volley leaves them standing.
    volleys_taken = float(to_leader.sum(axis=(0, 2)) @ leader.any_volley)
    rounds = 1 + volleys_taken - float(leader_fell[:IN_OWN_TURN].sum())
    ends = np.zeros((len(EXITS) + size, len(EXITS) + other))
    ends[: len(EXITS), len(EXITS) :] = leader_fell + np.outer(
        leader.faints_at_once, follower.waiting
    )
    ends[len(EXITS) :, : len(EXITS)] = follower_fell
    return ends, rounds


def chains_of(match: Match, budget: int) -> tuple[Chain, Chain]:
    """Both sides' chains, from the engine's rules."""
    first, second = map(Chain, match.run(both_sides))
    while first.explore(second, budget) | second.explore(first, budget):
        pass
    return first, second


def solve_by_layer(match: Match, chains: tuple[Chain, Chain]) -> Tally:
    """Solve a duel in strict turns. A fight that cannot end leaves the tally short."""
    edges = [
        mine.edges(len(theirs.states.volleys.things)) for mine, theirs in (chains, chains[::-1])
    ]
    bases = [_basis(weights) for _, _, weights in edges]
    first, second = (_Layered(chains[me], edges[me], bases[me], bases[1 - me]) for me in (0, 1))
    if first.groups * second.groups > _MOST_LAYER_PAIRS:
        raise NotExactError("time")
    ends, rounds = np.zeros((1, 1)), 0.0
    for order, chance in match.orders.items():
        ended, length = _sweep(first, second) if order == "first" else _sweep(second, first)
        ends = ends + chance * (ended if order == "first" else ended.T)
        rounds += chance * length
    states = [[*EXITS, *side.states] for side in (first, second)]
    return tally_of_ends(ends, [chain.states for chain in chains], states, rounds)
