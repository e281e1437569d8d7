"""Battles by the hundred thousand."""

import random
import tracemalloc
from collections.abc import Iterator
from functools import partial

import mantlet
from benchmarks import peers
from benchmarks.timing import Row, best, forget
from mantlet.lab.workers import processes

_ROLLED = 20_000  # the plain loop's time is in step with its count, so a sample is scaled up


def _changes(size: int) -> dict[str, object]:
    return {
        "attacker.count": size, "defender.count": size,
        "attacker.hp": 8, "attacker.damage": "1d8", "attacker.attack_bonus": 2,
    }  # fmt: skip


def scenario(size: int) -> mantlet.Scenario:
    """Orcs against shield-bearers, closely matched."""
    return mantlet.load("fighter-and-orc", _changes(size))


def _peak_bytes(battles: int) -> int:
    forget()
    tracemalloc.start()
    mantlet.battle(scenario(10), battles, seed=1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def _on_two_workers() -> mantlet.Result:
    with processes(2) as pool:
        return mantlet.battle(scenario(10), 100_000, seed=1, executor=pool)


def ten_against_ten() -> Iterator[Row]:
    ours, result = best(lambda: mantlet.battle(scenario(10), 100_000, seed=1), 5)
    shared, same = best(_on_two_workers, 5)
    random.seed(1)
    sample, wins = best(lambda: sum(peers.plain_battle(10) for _ in range(_ROLLED)), 2)
    assert same == result
    assert abs(wins / _ROLLED - result.p_attacker_wins) < 4 * 0.5 / _ROLLED**0.5
    peer = sample * 100_000 / _ROLLED
    yield Row("100,000 battles of 10 a side, one core, against a plain loop", ours, peer)
    yield Row("The same on two workers, against that loop on one", shared, peer)

    more, _ = best(lambda: mantlet.battle(scenario(10), 1_000_000, seed=1), 1)
    yield Row("Ten times the battles", more, ours)
    larger, _ = best(lambda: mantlet.battle(scenario(100), 100_000, seed=1), 1)
    yield Row("Ten times the fighters", larger, ours)
    ratio = _peak_bytes(500_000) / _peak_bytes(50_000)
    yield Row("Peak memory at ten times the battles", figure=f"{ratio:.2f}x")


def _knights(dr: int, full: bool) -> mantlet.Result:
    sword = {"skill": 14, "damage": "1d+2 cut"}
    fighters = [
        fighter | {"side": side}
        for side in ("Red", "Blue")
        for fighter in ({"weapon": sword | {"damage": "2d cut"}}, {"dr": dr, "weapon": sword})
    ]
    scenario = mantlet.load({"system": "gurps", "fighters": fighters})
    return mantlet.battle(scenario, 2000 if full else None, seed=1, full=full)


def stalling() -> Iterator[Row]:
    work = "A battle that stalls once the squires fall, against one that ends"
    for full in (False, True):
        (stalls, stalled), (ends, ended) = (best(partial(_knights, dr, full), 2) for dr in (8, 2))
        assert (stalled.p_unfinished > 0.8, ended.p_unfinished) == (True, 0)
        yield Row("The same with `--full`" if full else work, stalls, ends)
