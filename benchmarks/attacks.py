"""One attack: exact odds, the whole command, and a long saved fight."""

import compileall
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path

from icepool import d6

import mantlet
from benchmarks import peers
from benchmarks.timing import Row, best
from mantlet.gurps.attack.declare import declare
from mantlet.gurps.attack.odds import defense_odds
from mantlet.gurps.attack.to_hit import confront


def exact_odds() -> Iterator[Row]:
    scenario, damage = mantlet.load("sword-and-board"), 2 @ d6 + 1
    assert isinstance(scenario, mantlet.GurpsScenario)

    def ours() -> dict[tuple[int, int], Fraction]:
        blow = declare(scenario.attacker, scenario.attack, scenario.rules)
        odds = defense_odds(confront(scenario.defender, blow, scenario.rules), "desperate-block")
        return dict(
            odds.effects.map(lambda effect: (effect.toll.injury, effect.toll.shield_damage))
        )

    def theirs() -> dict[tuple[int, int], Fraction]:
        die = peers.gurps_block(14, 9, 2, damage, desperate=True)
        return {outcome: Fraction(count, die.denominator()) for outcome, count in die.items()}

    (mine, answer), (peer, expected) = best(ours, 200), best(theirs, 200)
    assert answer == expected
    yield Row("Exact odds of a Desperate Block, against icepool", mine, peer)


def start_up() -> Iterator[Row]:
    compileall.compile_dir(Path(mantlet.__file__).parent, quiet=1)  # as installing does

    def process(*command: str) -> float:
        return best(lambda: subprocess.run(command, check=True, capture_output=True), 25)[0]

    bare, command = (
        process(sys.executable, "-c", "pass"),
        str(Path(sys.executable).with_name("mantlet")),
    )
    for example in ("halfling-and-ogre", "fighter-and-orc"):
        ours = process(command, "odds", example)
        yield Row(f"`mantlet odds {example}`, against `python -c pass`", ours, bare)


def long_fight() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        times = []
        for length in (10_000, 100):
            first = mantlet.SavedFight(f"first {length}", Path(folder))
            first.start(mantlet.load("bridge-skirmish"))
            first.act({"type": "attack", "who": "Pip", "whom": "Ogre"})
            (start, attack), _ = first.history()
            saved = mantlet.SavedFight(f"long {length}", Path(folder))
            saved.restore([start, *[attack] * length], length)
            action = {"type": "heal", "who": "Ogre", "amount": 1}
            times.append(best(lambda: (saved.act(action), saved.now(25)), 50)[0])  # noqa: B023
    yield Row("An action after 10,000 others, against one after 100", times[0], times[1])
