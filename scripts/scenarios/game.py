"""Plays a game's back end against a stored world, then flies the lander while worlds come and go.

Exits 1 if a promise is broken. Usage: game.py BINARY [FLAG]...
"""

import json
import random
import sys
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from overload import time_steps
from server import Server, report, serving
from world import LEGEND, make_world

SIDE = 1024
SECONDS = 30
REQUESTS_A_SECOND = 200


def open_cell(world: list[str], row: int, col: int, reach: int, generator: random.Random) -> dict[str, int]:
    while True:
        near = [generator.randint(max(0, at - reach), min(SIDE - 1, at + reach)) for at in (row, col)]
        if world[near[0]][near[1]] != "#":
            return {"row": near[0], "col": near[1]}


def make_request(world: list[str], map_id: str, doors: list[dict[str, object]], generator: random.Random) -> bytes:
    """Nine in ten goals are within 64 cells of their start."""
    start = open_cell(world, 0, 0, SIDE, generator)
    goal = open_cell(world, start["row"], start["col"], 64 if generator.random() < 0.9 else SIDE, generator)
    return json.dumps({"map_id": map_id, "edits": doors, "start": start, "goal": goal, "moves": "octile"}).encode()


def unit_order(world: list[str], reach: int, generator: random.Random) -> dict[str, object]:
    """A unit of size 2 goes to within 3 cells of a near target. It and 49 others are walls."""
    start = open_cell(world, 0, 0, SIDE - 2, generator)
    goal, *others = [open_cell(world, start["row"], start["col"], reach, generator) for _ in range(50)]
    edits = [{**start, "rows": 2, "cols": 2, "tile": "wall"}, *({**other, "tile": "wall"} for other in others)]
    return {
        "start": start,
        "goal": goal,
        "edits": edits,
        "size": 2,
        "within": 3,
        "leave_start": True,
        "moves": "octile",
    }


def play(server: Server, requests: list[bytes]) -> tuple[list[float], Counter[int]]:
    """Each request is timed from when it was due, so a slow answer cannot hide those behind it."""

    def send(body: bytes, due: float) -> tuple[float, int]:
        status = server.fetch("POST", "/maze/path?path_format=corners", body)
        return (time.monotonic() - due) * 1000, status

    began = time.monotonic()
    with ThreadPoolExecutor(64) as pool:
        calls = []
        for index, body in enumerate(requests):
            due = began + index / REQUESTS_A_SECOND
            time.sleep(max(0, due - time.monotonic()))
            calls.append(pool.submit(send, body, due))
    return sorted(call.result()[0] for call in calls), Counter(call.result()[1] for call in calls)


def churn_maps(server: Server, body: bytes, stop: threading.Event) -> int:
    """The server has no cache, so reading a map loads it."""
    count = 0
    while not stop.is_set():
        path = "/maze/maps/" + server.post("/maze/maps", body).body["map_id"]
        if (server.fetch("GET", path), server.fetch("DELETE", path)) != (200, 204):
            raise RuntimeError("a map was lost")
        count += 1
    return count


def main() -> int:
    generator = random.Random(1)
    world = make_world(SIDE, generator)
    body = json.dumps({"grid": world, "legend": LEGEND}).encode()
    doors: list[dict[str, object]] = [
        {"row": 32 + 64 * generator.randrange(16), "col": generator.randrange(SIDE), "tile": "wall"} for _ in range(100)
    ]
    with serving(sys.argv[1], *sys.argv[2:]) as server:
        map_id = server.post("/maze/maps", body).body["map_id"]
        requests = [make_request(world, map_id, doors, generator) for _ in range(SECONDS * REQUESTS_A_SECOND)]
        times, statuses = play(server, requests)
        stairs = [{end: open_cell(world, 0, 0, SIDE, generator) for end in ("from", "to")} for _ in range(20)]
        map_id = server.post("/maze/maps", json.dumps({"map_id": map_id, "links": stairs}).encode()).body["map_id"]
        orders = [{"map_id": map_id, **unit_order(world, 64, generator)} for _ in range(10 * REQUESTS_A_SECOND)]
        order_times, order_statuses = play(server, [json.dumps(order).encode() for order in orders])

    with serving(sys.argv[1], "--map-cache-mb", "0", *sys.argv[2:]) as server, ThreadPoolExecutor() as pool:
        stop = threading.Event()
        churners = [pool.submit(churn_maps, server, body, stop) for _ in range(2)]
        try:
            steps = time_steps(server, time.monotonic() + 10)
        finally:
            stop.set()
        churned = sum(churner.result() for churner in churners)

    median, slow = times[len(times) // 2], times[len(times) * 99 // 100]
    order_median, slow_order = order_times[len(order_times) // 2], order_times[len(order_times) * 99 // 100]
    slow_step = steps[len(steps) * 95 // 100]
    checks = {
        f"routes: {dict(statuses)}": set(statuses) == {200},
        f"routes: median {median:.1f} ms, 99th percentile {slow:.1f} ms": median < 5 and slow < 50,
        f"units' orders: {dict(order_statuses)}": set(order_statuses) == {200},
        f"units' orders: median {order_median:.1f} ms, 99th percentile {slow_order:.1f} ms": slow_order < 50,
        f"lander steps beside {churned} maps stored and loaded: {slow_step:.1f} ms at the 95th percentile": (
            slow_step < 50
        ),
    }
    return report(checks)


if __name__ == "__main__":
    sys.exit(main())
