"""What eight seats cost the GM, over loopback. The idle row needs Linux."""

import multiprocessing
import os
import statistics
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing.sharedctypes import SynchronizedArray
from pathlib import Path
from unittest.mock import patch

import httpx

import mantlet
from benchmarks.timing import Row
from tests.servers import Server

_SEATS = [["Brenna"], ["Pip"], ["Sela"]] * 2 + [[], []]
_ATTACK = {"type": "attack", "who": "Orc 1", "whom": "Brenna", "defense": "block"}
_ROUNDS, _SECONDS, _IDLE_SECONDS = 4, 3, 40


def _follow(url: str, token: str, drawn: SynchronizedArray, number: int) -> None:
    """What a seat's page does: wait for news, and then fetch itself."""
    headers, stamp = {"Authorization": f"Bearer {token}"}, ""
    with httpx.Client(base_url=url, headers=headers, timeout=60) as client:
        while True:
            if stamp != (stamp := client.get(f"/api/seat?since={stamp}").json()["stamp"]):
                client.get(f"/seat?token={token}").raise_for_status()
                drawn[number] = time.monotonic()


def _phones(url: str, tokens: list[str], drawn: SynchronizedArray) -> None:
    os.nice(19)  # real phones take none of the server's two cores
    for number, token in enumerate(tokens):
        threading.Thread(target=_follow, args=(url, token, drawn, number)).start()


@contextmanager
def _open_seats(gm: httpx.Client) -> Iterator[SynchronizedArray]:
    """Eight seats, in another process. It gives the time at which each was last redrawn."""
    bodies = ({"fighters": each, "acts": True} for each in _SEATS)
    seats = [gm.post("/api/fights/den/seats", json=body).json() for body in bodies]
    drawn = multiprocessing.Array("d", len(seats))
    arguments = str(gm.base_url), [each["token"] for each in seats], drawn
    (phones := multiprocessing.Process(target=_phones, args=arguments)).start()
    _until_all_are_drawn(drawn, 0)
    try:
        yield drawn
    finally:
        phones.kill()
        for each in seats:
            gm.delete(f"/api/fights/den/seats/{each['id']}")


def _until_all_are_drawn(drawn: SynchronizedArray, since: float) -> float:
    while min(drawn) <= since:
        time.sleep(0.01)
    return max(drawn) - since


def _actions(gm: httpx.Client) -> list[float]:
    """Attacks without a pause, each timed from its request until the Table has come back."""
    times, end = [], time.monotonic() + _SECONDS
    while (start := time.monotonic()) < end:
        body = {"action": _ATTACK, "hold": True, "choose": False, "seed": 1}
        gm.post("/api/fights/den/actions", json=body).raise_for_status()
        gm.get("/fights/den").raise_for_status()
        times.append(time.monotonic() - start)
        gm.post("/api/fights/den/undo", json={}).raise_for_status()
    return times


def _share_of_a_core(server: Server) -> float:
    def used() -> float:
        ticks = Path(f"/proc/{server.process.pid}/stat").read_text().split()[13:15]
        return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")

    before = used()
    time.sleep(_IDLE_SECONDS)
    return (used() - before) / _IDLE_SECONDS


def seat_load() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as home, patch.dict(os.environ, MANTLET_HOME=home):
        mantlet.SavedFight("den").start(mantlet.load("bridge-skirmish"))
        with Server() as server, httpx.Client(base_url=server.url) as gm:
            _actions(gm)  # to warm up
            alone, seated = [], []
            for _ in range(_ROUNDS):
                alone += _actions(gm)
                with _open_seats(gm):
                    seated += _actions(gm)
            work = "The GM's attack with eight seats open, against with none"
            yield Row(work, statistics.mean(seated), statistics.mean(alone))
            with _open_seats(gm) as drawn:
                waits = []
                for number in range(20):
                    time.sleep(0.3 + number / 100)
                    start = time.monotonic()
                    gm.post("/api/fights/den/actions", json={"action": {"type": "next"}})
                    waits.append(_until_all_are_drawn(drawn, start))
                work = "From an action until all eight have their page, the worst of 20"
                yield Row(work, figure=f"{max(waits):.2f} s")
                busy = _share_of_a_core(server)
            figure = f"{busy:.1%} and {_share_of_a_core(server):.1%} of a core"
            yield Row("The server while eight seats wait, and with none", figure=figure)
