import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from msgspec.structs import replace
from scenes import osr

import mantlet
from mantlet.lab.fights import simplified
from mantlet.lab.match import match_of
from mantlet.lab.results import result_of, share
from mantlet.lab.simulate import plain, vectorized
from mantlet.lab.simulate.pieces import simulate
from mantlet.lab.simulate.tables import Draws
from mantlet.lab.workers import processes


def test_alias_tables_draw_in_proportion():
    draws = Draws()
    row = draws.add([(5, 0.7), (6, 0.05), (7, 0.25)])
    drawn = draws(np.full(200_000, row), np.random.default_rng(1))
    assert np.bincount(drawn)[5:] / 200_000 == pytest.approx([0.7, 0.05, 0.25], abs=0.005)


def test_wilsons_interval():
    estimate = share(8, 10, exact=False)
    assert (estimate.low, estimate.high) == pytest.approx((0.4902, 0.9433), abs=1e-4)


@pytest.mark.parametrize(
    ("example", "changes", "settings", "fights"),
    [
        ("goblin-mob", {}, {"morale": True}, 600),
        ("goblin-mob", {"rules": ["adnd"], "initiative": "coin"}, {}, 600),
        ("turtle-under-arrows", {}, {"morale": True, "approach": 3}, 200),
        (
            "hunkered-line",
            {"attacker.count": 4, "defender.count": 4},
            {"morale": True, "approach": 2},
            400,
        ),
        (
            "sword-and-board",
            {"attacker.count": 7, "attacker.weapon.damage": "1d cut"},
            {"rounds": 3},
            500,
        ),
    ],
)
def test_the_tables_play_as_the_plain_loop_does(example, changes, settings, fights):
    match = replace(simplified(match_of(mantlet.load(example, changes)))[0], **settings)
    massed, plain = (
        result_of(simulate(match, count, 3, rolled=rolled), ["a", "b"], match.kinds, False)
        for count, rolled in ((10_000, False), (fights, True))
    )
    pairs = [(massed.rounds, plain.rounds)]
    for one, other in zip(massed.sides, plain.sides, strict=True):
        pairs += [(one.p_win, other.p_win), (one.fallen, other.fallen)]
        assert one.fled == pytest.approx(other.fled, abs=2.5 * one.size / fights**0.5)
    for one, other in pairs:
        assert abs(one.value - other.value) <= 2.3 * (one.margin + other.margin) + 1e-9


def test_one_round_of_a_mob_in_closed_form():
    """Six of nine can reach, and the last three of those get round the shield."""
    scene = osr("plus-two", "bypass", initiative="attacker", attacker__count=9, defender__hp=1)
    result = mantlet.battle(scene, 100_000, rounds=1, seed=1)
    assert result.p_attacker_wins == pytest.approx(1 - 0.7**3 * 0.6**3, abs=0.004)


def test_morale_breaks_at_the_first_loss_in_closed_form():
    """The hero fells one of two with each hit, and the other holds on 2d6 at or under 7."""
    scene = osr(
        system="sw",
        attacker__attack_bonus=30,
        attacker__ac=60,
        defender__count=2,
        defender__hp=1,
        defender__morale=7,
    )
    assert mantlet.battle(scene, 50_000, seed=1).sides[1].fled == pytest.approx(15 / 36, abs=0.01)
    assert mantlet.battle(scene, 5_000, seed=1, morale=False).sides[1].fled == 0


def test_a_seed_gives_one_result_on_any_workers():
    scene = mantlet.load("bridge-skirmish", {"fighters.4.count": 40, "fighters.0.count": 30})
    alone = mantlet.battle(scene, 12_000, rounds=2, seed=9)
    with ThreadPoolExecutor(3) as threads, processes(2) as pool:
        assert mantlet.battle(scene, 12_000, rounds=2, seed=9, executor=threads) == alone
        assert mantlet.battle(scene, 12_000, rounds=2, seed=9, executor=pool) == alone


def test_two_hundred_a_side():
    heard = []
    scene = osr(attacker__count=200, defender__count=200)
    result = mantlet.battle(scene, 2600, seed=1, progress=lambda *counts: heard.append(counts))
    assert result.p_attacker_wins + result.p_defender_wins + result.p_draw == pytest.approx(1)
    assert result.sides[0].fallen.value > 150
    assert heard == [(1, 2), (2, 2)]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("battle goblin-mob -n 999999999999", "will not do"),
        ("battle goblin-mob -n 0", "will not do"),
        ("duel sword-and-board --hp 5000", "limit of 1,000 HP"),
        ("battle goblin-mob --set fighters.0.count=1000000", "count"),
        ("battle goblin-mob --set fighters.2.side=Third", "two sides"),
        ("sweep fighter-and-orc defender.hp=1..9999999", "2,500"),
        ("sweep fighter-and-orc defender.hp=1..60 attacker.hp=1..60", "2,500"),
    ],
)
def test_absurd_work_is_refused(cli, line, cause):
    assert cause in cli.refusal(line)


@pytest.mark.skipif(not Path("/proc/self/task").exists(), reason="finds the workers through /proc")
@pytest.mark.parametrize(
    ("send", "number", "status"),
    [("killpg", "SIGINT", 130), ("kill", "SIGTERM", -15), ("kill", "SIGKILL", -9)],
)
def test_workers_end_with_their_parent_and_leave_no_file(tmp_path, send, number, status):
    line = "-m mantlet battle goblin-mob -n 100000000 --workers 2 -o out.html"
    run = subprocess.Popen(
        [sys.executable, *line.split()], cwd=tmp_path,
        start_new_session=True, stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    )  # fmt: skip

    def family():
        found = []
        for process in Path("/proc").glob("[0-9]*"):
            try:
                if (
                    os.getpgid(int(process.name)) == run.pid
                    and "zombie" not in (process / "status").read_text()
                ):
                    found.append(process)
            except OSError:
                continue
        return found

    while len(family()) < 3 and run.poll() is None:
        time.sleep(0.05)
    time.sleep(0.5)
    getattr(os, send)(run.pid, getattr(signal, number))
    assert b"Traceback" not in run.communicate(timeout=60)[1]
    deadline = time.monotonic() + 20
    while family() and time.monotonic() < deadline:  # a fork server outlasts its workers a little
        time.sleep(0.05)
    assert (run.returncode, family(), list(tmp_path.iterdir())) == (status, [], [])


@pytest.mark.parametrize("battles", [20, 2000])
def test_a_battle_that_stalls_partway_is_seen_to(battles, monkeypatch):
    def side(name):
        sword = {"skill": 14, "damage": "1d+1 cut"}
        knight = {"name": f"{name} knight", "side": name, "dr": 8, "weapon": sword}
        squire = {"name": f"{name} squire", "side": name, "weapon": sword | {"damage": "2d cut"}}
        return [squire, knight]

    rounds = []
    for loop, name in ((vectorized._Batch, "play_round"), (plain.PlainFight, "_next_round")):
        played = getattr(loop, name)
        monkeypatch.setattr(loop, name, lambda *a, play=played: rounds.append(1) or play(*a))
    scenario = mantlet.load({"system": "gurps", "fighters": side("Red") + side("Blue")})
    assert mantlet.battle(scenario, battles, seed=1).p_unfinished > 0.8
    assert len(rounds) < 2000  # played out, each would last 10,000


@pytest.mark.parametrize("full", [False, True])
def test_a_battle_stalls_though_one_who_is_never_struck_could_be_hurt(full, monkeypatch):
    """The squire is the odd one out, and cannot hurt the knight whom he helps to attack."""
    sword = {"skill": 14, "damage": "1d+2 cut"}
    knights = [{"name": side, "side": side, "dr": 8, "weapon": sword} for side in ("Red", "Blue")]
    squire = {"name": "Squire", "side": "Red", "weapon": sword}
    rounds = []
    for loop, name in ((vectorized._Batch, "play_round"), (plain.PlainFight, "_next_round")):
        played = getattr(loop, name)
        monkeypatch.setattr(loop, name, lambda *a, play=played: rounds.append(1) or play(*a))
    scenario = mantlet.load({"system": "gurps", "fighters": [*knights, squire]})
    assert mantlet.battle(scenario, 20 if full else 1000, seed=1, full=full).p_unfinished == 1
    assert len(rounds) < 400
