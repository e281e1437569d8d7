"""Holding exact figures against those of dice that are rolled."""

from math import sqrt

from mantlet.lab.results import result_of
from mantlet.lab.simulate.pieces import simulate

SMALL_GURPS = {
    "attacker.hp": 6, "defender.hp": 6, "attacker.shield.hp": 4, "defender.shield.hp": 5,
    "attacker.weapon.damage": "1d+2 cut", "defender.weapon.damage": "1d+2 imp",
}  # fmt: skip


def assert_agree(exact, played):
    """Within 4.5 standard errors, on every figure that has one."""
    assert exact.method == "exact"
    pairs = [(exact.rounds, played.rounds)]
    pairs += [(a.p_win, b.p_win) for a, b in zip(exact.sides, played.sides, strict=True)]
    for truth, estimate in pairs:
        assert abs(truth.value - estimate.value) <= 2.3 * estimate.margin
    for truth, estimate in zip(exact.sides, played.sides, strict=True):
        assert abs(truth.shields_lost - estimate.shields_lost) <= 2.3 / played.fights**0.5
        assert abs(truth.hp_left - estimate.hp_left) <= 25 / played.fights**0.5


def rolled(match, fights):
    return result_of(simulate(match, fights, 5, rolled=True), ["a", "b"], match.kinds, exact=False)


def assert_shares_agree(counts, exact):
    """How often each outcome was rolled, within 4.5 standard errors."""
    times = counts.total()
    assert counts.keys() <= dict(exact).keys()
    for outcome, p in dict(exact).items():
        assert abs(counts[outcome] - times * p) <= 4.5 * sqrt(times * p * (1 - p)) + 1
