"""Exact duels in strict turns, of millions of joint states: visit each one once.

The fight is an absorbing Markov chain. Each side's graph is split into strongly connected
components, which fall into layers that it passes through in order. The expected visits to a pair
of layers follow from the pairs before it. Only the moves within a component (nothing happens;
stunned and back) need a linear solve, and few of those differ. Healing makes components large.
"""

from contextlib import suppress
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
_SHORT_CHAIN = 300
_ENDLESS_VISITS = 1e11


def _basis(weights: Floats) -> Floats:
    """An orthonormal basis for the volleys that this side takes, which is far fewer than they.

    Blows that differ only in skill are all mixtures of a miss, a hit and a critical hit.
    """
    by_volley = weights.transpose(0, 2, 1).reshape(-1, weights.shape[1])
    _, strengths, mixtures = np.linalg.svd(np.linalg.qr(by_volley, mode="r"), full_matrices=False)
    basis: Floats = mixtures[strengths > 1e-12 * strengths[0]].T
    return basis


class _Group(NamedTuple):
    """Components of one layer with equal transitions, and what flows into them from earlier layers.

    `inflow` takes [source, volley taken] to [node, volley sent].
    """

    nodes: slice
    components: int
    kind: int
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

        kinds: Numbering[bytes] = Numbering()
        self.components: dict[int, Floats] = {}
        alike: list[tuple[int, list[list[int]]]] = []
        for layer in layers(count, pairs):
            by_kind: dict[int, list[list[int]]] = {}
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
                kind = kinds((inner.round(14) + 0.0).tobytes())
                self.components.setdefault(kind, inner)
                by_kind.setdefault(kind, []).append(component)
            alike += by_kind.items()

        order = [node for _, components in alike for component in components for node in component]
        place = np.argsort(order)
        self.states = [chain.nodes.things[node] for node in order]
        self.groups = _groups(alike, place[source[staying]], place[target[staying]], weights)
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


def _groups(
    alike: list[tuple[int, list[list[int]]]], source: Ints, target: Ints, weights: Floats
) -> list[_Group]:
    groups, start = [], 0
    for kind, components in alike:
        stop = start + sum(map(len, components))
        arriving = np.flatnonzero((target >= start) & (target < stop) & (source < start))
        sources, row = np.unique(source[arriving], return_inverse=True)
        inflow = np.zeros((len(sources), weights.shape[1], stop - start, weights.shape[2]))
        inflow[row, :, target[arriving] - start] = weights[arriving]
        flat = inflow.reshape(len(sources) * weights.shape[1], (stop - start) * weights.shape[2])
        groups.append(_Group(slice(start, stop), len(components), kind, sources, flat.T))
        start = stop
    return groups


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
    """The follower's whole chain, swept against like components of the leader's."""

    def __init__(self, leader: _Layered, follower: _Layered, kind: int) -> None:
        self.split = len(leader.any_volley)
        heals = leader.heals or follower.heals
        fundamental = {
            theirs: _fundamental_matrix(leader.components[kind], component, heals)
            for theirs, component in follower.components.items()
        }
        self.steps = [(group, fundamental[group.kind]) for group in follower.groups]
        volleys = self.split + len(follower.any_volley)
        size = len(follower.states) * volleys * len(leader.components[kind])
        # The sweep is linear, so a short chain's is worked out once, as a matrix.
        self.matrix: Floats | None = None
        if size <= _SHORT_CHAIN:
            whole = np.eye(size).reshape(len(follower.states), volleys, -1)
            self.matrix = self.sweep(whole, size).reshape(size, size)

    def sweep(self, visits: Floats, components: int) -> Floats:
        """Turn what flows in into visits. Both are [follower's node, volley, leader's node]."""
        if self.matrix is not None:
            return (self.matrix @ visits.reshape(-1, components)).reshape(visits.shape)
        split, width = self.split, visits.shape[2]
        for group, fundamental in self.steps:
            block = visits[group.nodes]
            answers = group.inflow @ visits[group.sources, split:].reshape(-1, width)
            block[:, :split] += answers.reshape(len(block), split, width)
            by_component = block.reshape(group.components, -1, components)
            by_component[:] = fundamental @ by_component
        return visits


def _sweep(leader: _Layered, follower: _Layered) -> tuple[Floats, float]:
    """The chance of each end, with the ways out first on both axes; and the mean rounds."""
    size, other = len(leader.states), len(follower.states)
    split, volleys = len(leader.any_volley), len(leader.any_volley) + len(follower.any_volley)
    to_leader = np.zeros((size, split, other))  # [the leader's node, the volley, the follower's]
    leader_fell, follower_fell = np.zeros((len(EXITS), other)), np.zeros((size, len(EXITS)))
    exits = follower.exits.reshape(-1, len(EXITS))
    followers = {kind: _Follower(leader, follower, kind) for kind in leader.components}
    for mine in leader.groups:
        # Ordering the nodes by place in their component lines them all up for one product.
        nodes = np.arange(size)[mine.nodes].reshape(mine.components, -1).T.ravel()
        arriving = mine.inflow @ to_leader[mine.sources].reshape(-1, other)
        arriving = arriving.reshape(len(nodes), -1, other)[nodes - mine.nodes.start]
        visits = np.zeros((other, volleys, len(nodes)))
        visits[:, split:] = (arriving + leader.opening[nodes, :, None] * follower.waiting).T
        visits = followers[mine.kind].sweep(visits, mine.components)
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
    if len(first.groups) * len(second.groups) > _MOST_LAYER_PAIRS:
        raise NotExactError("time")
    ends, rounds = np.zeros((1, 1)), 0.0
    for order, chance in match.orders.items():
        ended, length = _sweep(first, second) if order == "first" else _sweep(second, first)
        ends = ends + chance * (ended if order == "first" else ended.T)
        rounds += chance * length
    states = [[*EXITS, *side.states] for side in (first, second)]
    return tally_of_ends(ends, [chain.states for chain in chains], states, rounds)
