"""Exact duels."""

import resource
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context

import numpy as np

import mantlet
from benchmarks import peers
from benchmarks.timing import Row, best
from mantlet.lab.fights import simplified
from mantlet.lab.match import Match, match_of
from mantlet.lab.solve.by_layer import chains_of, solve_by_layer
from mantlet.lab.solve.chain import Chain


def old_school() -> Iterator[Row]:
    for hp in (30, 100, 300):
        scenario = mantlet.load(
            "fighter-and-orc",
            {
                "attacker.hp": hp,
                "defender.hp": hp,
                "attacker.attack_bonus": 4,
                "attacker.damage": "1d10",
            },
        )
        ours, result = best(partial(mantlet.duel, scenario), 30)
        blows = peers.osr_blow(10, 10, 3), peers.osr_blow(13, 8)
        peer, wins = best(partial(peers.osr_duel, hp, *blows), 3)
        assert abs(result.p_attacker_wins - wins) < 1e-9
        yield Row(f"Old-school duel at {hp} hp, against icepool", ours, peer)
        chances = [np.array([float(b.probability(n)) for n in range(11)]) for b in blows]
        peer, wins = best(partial(peers.numpy_race, hp, *chances), 30)
        assert abs(result.p_attacker_wins - wins) < 1e-9
        yield Row("The same, against NumPy given the odds of a blow", ours, peer)


def swordsmen(shield: str | bool, hp: int = 12) -> mantlet.Scenario:
    """Two like swordsmen, of whom the attacker strikes first."""
    fighter = {
        "hp": hp, "ht": 11, "dr": 2, "dodge": 8,
        "shield": shield and {"name": shield, "skill": 12},
        "weapon": {"skill": 13, "damage": "2d+1 cut"},
    }  # fmt: skip
    return mantlet.load(
        {"system": "gurps", "initiative": "attacker", "attacker": fighter, "defender": fighter}
    )


def model(scenario: mantlet.Scenario) -> Match:
    """The match as the exact solver sees it."""
    return simplified(match_of(scenario))[0]


def stepped_by_numpy(chains: tuple[Chain, Chain]) -> float:
    """The attacker's chance to win, from the same transitions as the solver uses."""
    nodes = [len(chain.nodes.things) for chain in chains]
    volleys = [len(chain.states.volleys.things) for chain in chains]
    answers = []
    for me, chain in enumerate(chains):
        node, taken, target, sent, chance = chain.answers()
        answers.append(np.zeros((nodes[me], volleys[1 - me], nodes[me], volleys[me])))
        up = target >= 0
        np.add.at(answers[me], (node[up], taken[up], target[up], sent[up]), chance[up])
    joint = np.zeros((nodes[1], volleys[0], nodes[0]))
    for node, sent, chance in chains[0].opening:
        joint[chains[1].waiting[0][0], sent, node] += chance
    return peers.stepped_duel(joint, answers)


def gurps_bare() -> Iterator[Row]:
    scenario = swordsmen(False)
    match = model(scenario)
    chains = chains_of(match, 2**30)
    solving, tally = best(lambda: solve_by_layer(match, chains), 5)
    whole, _ = best(lambda: mantlet.duel(scenario), 5)
    peer, wins = best(lambda: stepped_by_numpy(chains), 5)
    assert abs(tally.sides[0].wins - wins) < 1e-8
    yield Row(
        "GURPS duel, no shields, against stepping the same transitions in NumPy", solving, peer
    )
    yield Row("The same, with building the transitions counted against us alone", whole, peer)


def _solve_with_shields() -> tuple[float, mantlet.Result, int]:
    seconds, result = best(lambda: mantlet.duel(mantlet.load("sword-and-board")), 3)
    return seconds, result, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024


def gurps_shields() -> Iterator[Row]:
    with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
        ours, result, megabytes = fresh.submit(_solve_with_shields).result()
    peer, rough = best(
        lambda: mantlet.duel(mantlet.load("sword-and-board"), simulate=100_000, seed=1), 3
    )
    assert result.method == "exact"
    assert abs(result.p_attacker_wins + result.p_defender_wins - 1) < 1e-9
    assert abs(rough.p_attacker_wins - result.p_attacker_wins) < 4 * 0.5 / 100_000**0.5
    work = f"`duel sword-and-board`, exact ({megabytes} MB), against simulating 100,000"
    yield Row(work, ours, peer)
