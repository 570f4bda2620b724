"""A game's back end asks for routes on a stored world. Then the lander flies while worlds come and go."""

import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor

from calls import Call, percentile, post, store_map, time_call, time_steps
from server import Server, serving
from world import LEGEND, SIDE, make_world, open_cell, unit_order

SECONDS = 30
REQUESTS_A_SECOND = 200
PATH = "/maze/path?path_format=corners"


def route(
    world: list[str],
    map_id: str,
    doors: list[dict[str, object]],
    generator: random.Random,
) -> Call:
    """Nine in ten goals are within 64 cells of their start."""
    start = open_cell(world, 0, 0, SIDE, generator)
    goal = open_cell(
        world,
        start["row"],
        start["col"],
        64 if generator.random() < 0.9 else SIDE,
        generator,
    )
    return post(PATH, map_id=map_id, edits=doors, start=start, goal=goal, moves="octile")


def play(server: Server, name: str, calls: list[Call]) -> None:
    """Each request is timed from when it was due, so a slow answer cannot hide those behind it."""

    def send(call: Call, due: float) -> float:
        time_call(server, call)
        return (time.monotonic() - due) * 1000

    began = time.monotonic()
    with ThreadPoolExecutor(64) as pool:
        sent = []
        for index, call in enumerate(calls):
            due = began + index / REQUESTS_A_SECOND
            time.sleep(max(0, due - time.monotonic()))
            sent.append(pool.submit(send, call, due))
    times = [each.result() for each in sent]
    print(f"{len(times)} {name}: median {percentile(times, 50):.1f} ms, 99th percentile {percentile(times, 99):.1f} ms")


def churn_maps(server: Server, store: Call, stop: threading.Event) -> int:
    """The server has no cache, so reading a map loads it."""
    count = 0
    while not stop.is_set():
        path = "/maze/maps/" + server.post(store.path, store.body).body["map_id"]
        for method in "GET", "DELETE":
            time_call(server, Call(method, path))
        count += 1
    return count


def run(binary: str) -> None:
    generator = random.Random(1)
    world = make_world(SIDE, generator)
    doors: list[dict[str, object]] = [
        {
            "row": 32 + 64 * generator.randrange(16),
            "col": generator.randrange(SIDE),
            "tile": "wall",
        }
        for _ in range(100)
    ]
    with serving(binary) as server:
        map_id = store_map(server, grid=world, legend=LEGEND)
        play(
            server,
            "routes",
            [route(world, map_id, doors, generator) for _ in range(SECONDS * REQUESTS_A_SECOND)],
        )
        stairs = [{end: open_cell(world, 0, 0, SIDE, generator) for end in ("from", "to")} for _ in range(20)]
        map_id = store_map(server, map_id=map_id, links=stairs)
        orders = [post(PATH, map_id=map_id, **unit_order(world, 64, generator)) for _ in range(10 * REQUESTS_A_SECOND)]
        play(server, "units' orders", orders)

    with serving(binary, "--map-cache-mb", "0") as server, ThreadPoolExecutor() as pool:
        stop, store = threading.Event(), post("/maze/maps", grid=world, legend=LEGEND)
        churners = [pool.submit(churn_maps, server, store, stop) for _ in range(2)]
        try:
            steps = time_steps(server, 10)
        finally:
            stop.set()
        churned = sum(churner.result() for churner in churners)
    print(f"lander steps beside {churned} maps stored and loaded: 95th percentile {percentile(steps, 95):.1f} ms")
