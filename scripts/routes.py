"""Times routes, fields and reading over HTTP, beside pyastar2d and libtcod, and checks every answer.

Usage: routes.py BINARY [octile | terrain | table | reading]...
With BASELINE set to another build's binary, `octile` and `reading` time that one too.
"""

import io
import json
import math
import os
import random
import statistics
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pyastar2d  # type: ignore[import-untyped]
import tcod.path
from numpy.typing import NDArray
from server import Server, serving
from world import COSTS, LEGEND, make_world

ROUNDS = 7
QUERIES = 200
LONG_ROUTES = 40
SIDE = 1024
# A stored map is prepared in the background, which this leaves time for.
SECONDS_TO_PREPARE = 4

Place = tuple[int, int]
Timer = Callable[[], float]


def cell(place: Place) -> dict[str, int]:
    return {"row": place[0], "col": place[1]}


def encode(**fields: object) -> bytes:
    return json.dumps(fields, separators=(",", ":")).encode()


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def print_header(*titles: str) -> None:
    print()
    print_row(*titles)
    print("|---" * len(titles) + "|")


def best_of_rounds(*timers: Timer) -> list[float]:
    """They take turns, so that a slow spell of the machine falls on all of them."""
    rounds = [[timer() for timer in timers] for _ in range(ROUNDS)]
    return [min(times) for times in zip(*rounds, strict=True)]


def wall_ms(*works: Callable[[], object]) -> float:
    """The mean time of the works."""
    began = time.perf_counter()
    for work in works:
        work()
    return (time.perf_counter() - began) * 1000 / len(works)


def require(holds: bool, complaint: str) -> None:
    if not holds:
        raise RuntimeError(complaint)


def batch_us(server: Server, body: bytes, costs: list[float]) -> float:
    """The solve time for each query."""
    answer = server.post("/maze/paths?moves=octile", body)
    for result, cost in zip(answer.body["results"], costs, strict=True):
        require(math.isclose(result["cost"], cost, rel_tol=1e-4), f"{result} should cost {cost}")
    return answer.solve_ms * 1000 / len(costs)


def spread_queries(scenarios: Path) -> tuple[list[dict[str, object]], list[float]]:
    lines = [line.split()[4:] for line in scenarios.read_text().splitlines()[1:]]
    picked = [lines[index * len(lines) // QUERIES] for index in range(QUERIES)]
    queries: list[dict[str, object]] = [
        {"start": cell((int(line[1]), int(line[0]))), "goal": cell((int(line[3]), int(line[2])))} for line in picked
    ]
    return queries, [float(line[4]) for line in picked]


def octile(server: Server, baselines: list[Server]) -> None:
    print_header("map", "sent with the grid, µs", "stored, µs", *["baseline, µs"] * len(baselines))
    table = []
    for path in sorted(Path(os.environ.get("MOVINGAI_DIR", "../shared/grids/movingai")).glob("*.map")):
        queries, costs = spread_queries(path.with_suffix(".map.scen"))
        sent = encode(grid=path.read_text(), queries=queries)
        map_id = server.post("/maze/maps", path.read_bytes()).body["map_id"]
        reverse = [{"start": query["goal"], "goal": query["start"]} for query in queries]
        for _ in range(20):
            batch_us(server, encode(map_id=map_id, queries=reverse), costs)
        time.sleep(SECONDS_TO_PREPARE)
        times = best_of_rounds(
            partial(batch_us, server, sent, costs),
            partial(batch_us, server, encode(map_id=map_id, queries=queries), costs),
            *[partial(batch_us, baseline, sent, costs) for baseline in baselines],
        )
        table.append(times)
        print_row(path.stem, *[f"{each:.1f}" for each in times])
    require(bool(table), "Set MOVINGAI_DIR to a folder of .map and .map.scen files.")
    print_row("geometric mean", *[f"{statistics.geometric_mean(times):.1f}" for times in zip(*table, strict=True)])


def long_trips(weights: NDArray[np.float32], generator: random.Random) -> list[tuple[Place, Place]]:
    """Their ends are joined, and at least the world's side apart."""
    side = len(weights)
    trips: list[tuple[Place, Place]] = []
    while len(trips) < LONG_ROUTES:
        start, goal = [(generator.randrange(side), generator.randrange(side)) for _ in range(2)]
        is_long = abs(start[0] - goal[0]) + abs(start[1] - goal[1]) >= side
        if is_long and weights[start] < math.inf and pyastar2d.astar_path(weights, start, goal) is not None:
            trips.append((start, goal))
    return trips


def route_requests(trips: list[tuple[Place, Place]], **maze: object) -> list[bytes]:
    return [encode(start=cell(start), goal=cell(goal), **maze) for start, goal in trips]


def round_trip(server: Server, path: str, bodies: list[bytes]) -> Timer:
    return partial(wall_ms, *[partial(server.fetch, "POST", path, body) for body in bodies])


def tcod_field(costs: NDArray[np.int32], source: Place) -> NDArray[Any]:
    """In thousandths."""
    distances = tcod.path.maxarray(costs.shape, dtype=np.int32)
    distances[source] = 0
    return tcod.path.dijkstra2d(distances, costs, cardinal=1000, diagonal=1414, out=distances)


def print_race(work: str, peer: str, peer_ms: float, own_ms: float) -> None:
    print_row(work, peer, f"{peer_ms:.1f}", f"{own_ms:.1f}", f"{peer_ms / own_ms:.1f}")


def race_routes(server: Server, world: list[str], map_id: str, weights: NDArray[np.float32]) -> None:
    generator, path = random.Random(2), "/maze/path?path_format=corners"
    trips, earlier_trips = long_trips(weights, generator), long_trips(weights, generator)
    sent, stored = route_requests(trips, grid=world, legend=LEGEND), route_requests(trips, map_id=map_id)
    round_trip(server, path, route_requests(earlier_trips, map_id=map_id) * 5)()
    time.sleep(SECONDS_TO_PREPARE)
    for trip, *bodies in zip(trips, sent, stored, strict=True):
        cost = sum(float(weights[row, col]) for row, col in pyastar2d.astar_path(weights, *trip)[1:])
        require(all(server.post(path, body).body["cost"] == cost for body in bodies), f"{trip} should cost {cost}")
    peer_ms, sent_ms, stored_ms = best_of_rounds(
        partial(wall_ms, *[partial(pyastar2d.astar_path, weights, *trip) for trip in trips]),
        round_trip(server, path, sent),
        round_trip(server, path, stored),
    )
    print_race("a long cardinal route, sent with the grid", "pyastar2d", peer_ms, sent_ms)
    print_race("the same on a stored map", "pyastar2d", peer_ms, stored_ms)


def race_field(server: Server, map_id: str, costs: NDArray[np.int32]) -> None:
    source = (SIDE // 2 + 32, SIDE // 2 + 32)
    path, body = "/maze/distances?moves=octile&include=", encode(map_id=map_id, start=cell(source))
    own = np.array(server.post(path + "costs", body).body["costs"], dtype=float)
    # libtcod lets a diagonal cut a wall's corner, so its costs are a little lower.
    excess = float(np.nansum(own) * 1000 / tcod_field(costs, source)[~np.isnan(own)].sum(dtype=float))
    require(1 <= excess < 1.01, f"The field costs {excess} times libtcod's.")
    peer_ms, search_ms, flow_ms = best_of_rounds(
        partial(wall_ms, partial(tcod_field, costs, source)),
        round_trip(server, path + "none", [body]),
        round_trip(server, path + "flow", [body]),
    )
    print_race("an octile field of costs, found but not listed", "libtcod", peer_ms, search_ms)
    print_race("the same with an arrow for every cell", "libtcod", peer_ms, flow_ms)


def terrain(server: Server, _baselines: list[Server]) -> None:
    world = make_world(SIDE, random.Random(1))
    prices = {".": 1, "#": 0, **COSTS}
    costs = np.array([[prices[symbol] for symbol in row] for row in world], dtype=np.int32)
    map_id = server.post("/maze/maps", encode(grid=world, legend=LEGEND)).body["map_id"]
    print_header("work", "peer", "peer ms", "Wayfare ms", "times faster")
    race_routes(server, world, map_id, np.where(costs == 0, np.inf, costs).astype(np.float32))
    race_field(server, map_id, costs)


def cost_table(server: Server, _baselines: list[Server]) -> None:
    """A million different costs, as numpy.savetxt writes them."""
    generator, path = random.Random(3), "/maze/path?path_format=corners"
    weights = np.random.default_rng(1).uniform(1, 10, (1000, 1000)).astype(np.float32)
    file = io.BytesIO()
    np.savetxt(file, weights)
    map_id = server.post("/maze/maps?numbers=costs", file.getvalue()).body["map_id"]
    trips, earlier_trips = long_trips(weights, generator)[:10], long_trips(weights, generator)
    sent = [f"{path}&numbers=costs&start={start[0]},{start[1]}&goal={goal[0]},{goal[1]}" for start, goal in trips]
    stored = route_requests(trips, map_id=map_id)
    round_trip(server, path, route_requests(earlier_trips, map_id=map_id))()
    time.sleep(SECONDS_TO_PREPARE)
    for trip, sent_path, body in zip(trips, sent, stored, strict=True):
        cost = sum(float(weights[row, col]) for row, col in pyastar2d.astar_path(weights, *trip)[1:])
        for answer in server.post(sent_path, file.getvalue()), server.post(path, body):
            require(math.isclose(answer.body["cost"], cost, rel_tol=1e-6), f"{trip} should cost {cost}")
    peer_ms, sent_ms, stored_ms = best_of_rounds(
        partial(wall_ms, *[partial(pyastar2d.astar_path, weights, *trip) for trip in trips]),
        partial(wall_ms, *[partial(server.fetch, "POST", sent_path, file.getvalue()) for sent_path in sent]),
        round_trip(server, path, stored),
    )
    print_header("work", "peer", "peer ms", "Wayfare ms", "times faster")
    print_race("a long cardinal route, sent with the 25 MB table", "pyastar2d", peer_ms, sent_ms)
    print_race("the same on the stored table", "pyastar2d", peer_ms, stored_ms)


def reading_ms(server: Server, body: bytes) -> float:
    answer = server.post("/maze/reachable?start=0,0&goal=0,0", body)
    require(answer.body.get("reachable") is True and answer.body["rows"] == 4000, str(answer.body))
    return answer.solve_ms


def reading(server: Server, baselines: list[Server]) -> None:
    def rows_of(ids: list[str]) -> list[str]:
        generator = random.Random(1)
        rows = [",".join(["0", *generator.choices(ids, k=3999)]) for _ in range(100)]
        return rows * 40

    def flat(rows: list[str]) -> bytes:
        return ('{"cols":4000,"grid":[' + ",".join(rows) + "]" + legend + "}").encode()

    legend = ',"legend":{"wall":[1,17],"other":"floor"}'
    digits, ids = rows_of(["0", "0", "1"]), rows_of(["0", "1", "2", "5", "17", "23", "104"])
    bodies = {
        "CSV of 0 and 1": "\n".join(digits).encode(),
        "CSV of tile ids": ('{"grid":' + json.dumps("\n".join(ids)) + legend + "}").encode(),
        "flat list of 0 and 1": flat(digits),
        "flat list of tile ids": flat(ids),
    }
    print_header("16 million cells as", "ms", *["baseline, ms"] * len(baselines))
    for name, body in bodies.items():
        times = best_of_rounds(*[partial(reading_ms, each, body) for each in [server, *baselines]])
        print_row(name, *[f"{each:.0f}" for each in times])


def main() -> None:
    parts = {"octile": octile, "terrain": terrain, "table": cost_table, "reading": reading}
    with ExitStack() as stack:
        binaries = filter(None, [sys.argv[1], os.environ.get("BASELINE")])
        server, *baselines = [stack.enter_context(serving(binary)) for binary in binaries]
        for name in sys.argv[2:] or parts:
            parts[name](server, baselines)


if __name__ == "__main__":
    main()
