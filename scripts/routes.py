"""Times routes, fields and reading over HTTP, beside pyastar2d and libtcod, and checks every answer.

Usage: routes.py BINARY [octile | moves | terrain | table | reading]...
With BASELINE set to another build's binary, `octile`, `terrain` and `reading` time that one too.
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
from calls import (
    Call,
    best_of_rounds,
    cell,
    encode,
    keep_busy_until_prepared,
    mean_ms,
    require,
)
from numpy.typing import NDArray
from server import Server, serving
from world import COSTS, LEGEND, SIDE, make_world

QUERIES = 200
LONG_ROUTES = 40

Place = tuple[int, int]
Timer = Callable[[], float]


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def print_header(*titles: str) -> None:
    print()
    print_row(*titles)
    print("|---" * len(titles) + "|")


def wall_ms(*works: Callable[[], object]) -> float:
    """The mean time of the works."""
    began = time.perf_counter()
    for work in works:
        work()
    return (time.perf_counter() - began) * 1000 / len(works)


def posts(path: str, bodies: list[bytes]) -> list[Call]:
    return [Call("POST", path, body) for body in bodies]


def batch_us(server: Server, body: bytes, costs: list[float], moves: str = "octile") -> float:
    """The solve time for each query."""
    answer = server.post(f"/maze/paths?moves={moves}", body)
    for result, cost in zip(answer.body["results"], costs, strict=True):
        require(
            math.isclose(result["cost"], cost, rel_tol=1e-4),
            f"{result} should cost {cost}",
        )
    return answer.solve_ms * 1000 / len(costs)


def spread_queries(scenarios: Path) -> tuple[list[dict[str, object]], list[float]]:
    lines = [line.split()[4:] for line in scenarios.read_text().splitlines()[1:]]
    picked = [lines[index * len(lines) // QUERIES] for index in range(QUERIES)]
    queries: list[dict[str, object]] = [
        {
            "start": cell(int(line[1]), int(line[0])),
            "goal": cell(int(line[3]), int(line[2])),
        }
        for line in picked
    ]
    return queries, [float(line[4]) for line in picked]


def moving_ai_maps() -> list[Path]:
    paths = sorted(Path(os.environ.get("MOVINGAI_DIR", "../shared/grids/movingai")).glob("*.map"))
    require(bool(paths), "Set MOVINGAI_DIR to a folder of .map and .map.scen files.")
    return paths


def store_prepared(server: Server, path: Path, queries: list[dict[str, object]], moves: str) -> str:
    """Stores a map, keeps it busy with the reverse of the queries until it is prepared, and returns its id."""
    map_id: str = server.post("/maze/maps", path.read_bytes()).body["map_id"]
    reverse = [{"start": query["goal"], "goal": query["start"]} for query in queries]
    keep_busy_until_prepared(
        server,
        posts(f"/maze/paths?moves={moves}", [encode(map_id=map_id, queries=reverse)]),
    )
    return map_id


def octile(server: Server, baselines: list[Server]) -> None:
    titles = ["sent with the grid, µs", "stored, µs", "stored, with corners listed, µs"]
    print_header("map", *titles, *[f"baseline: {title}" for title in titles] * len(baselines))
    table = []
    for path in moving_ai_maps():
        queries, costs = spread_queries(path.with_suffix(".map.scen"))
        timers = []
        for each in server, *baselines:
            map_id = store_prepared(each, path, queries, "octile")
            bodies = [
                encode(grid=path.read_text(), queries=queries),
                encode(map_id=map_id, queries=queries),
                encode(map_id=map_id, queries=queries, path_format="corners"),
            ]
            timers += [partial(batch_us, each, body, costs) for body in bodies]
        table.append(best_of_rounds(*timers))
        print_row(path.stem, *[f"{each:.1f}" for each in table[-1]])
    print_row(
        "geometric mean",
        *[f"{statistics.geometric_mean(times):.1f}" for times in zip(*table, strict=True)],
    )


def every_move(server: Server, _baselines: list[Server]) -> None:
    """How many times as fast a prepared map is as the same map, just stored."""
    kinds = ["cardinal", "king", "octile", "octile_cut_corners"]
    print_header("map", *kinds)
    for path in moving_ai_maps():
        queries, _ = spread_queries(path.with_suffix(".map.scen"))
        print_row(
            path.stem,
            *[f"{gain_from_preparing(server, path, queries, moves):.2f}" for moves in kinds],
        )


def gain_from_preparing(server: Server, path: Path, queries: list[dict[str, object]], moves: str) -> float:
    prepared = encode(map_id=store_prepared(server, path, queries, moves), queries=queries)
    costs = [result["cost"] for result in server.post(f"/maze/paths?moves={moves}", prepared).body["results"]]
    # With room for a map but not for its landmarks, a server never prepares it.
    with serving(sys.argv[1], "--map-cache-mb", "2") as cramped:
        unprepared = encode(
            map_id=cramped.post("/maze/maps", path.read_bytes()).body["map_id"],
            queries=queries,
        )
        before, after = best_of_rounds(
            partial(batch_us, cramped, unprepared, costs, moves),
            partial(batch_us, server, prepared, costs, moves),
        )
    return before / after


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
    return [encode(start=cell(*start), goal=cell(*goal), **maze) for start, goal in trips]


def round_trip(server: Server, path: str, bodies: list[bytes]) -> Timer:
    return partial(mean_ms, server, posts(path, bodies))


def tcod_field(costs: NDArray[np.int32], source: Place) -> NDArray[Any]:
    """In thousandths."""
    distances = tcod.path.maxarray(costs.shape, dtype=np.int32)
    distances[source] = 0
    return tcod.path.dijkstra2d(distances, costs, cardinal=1000, diagonal=1414, out=distances)


def print_race(work: str, peer: str, peer_ms: float, own_ms: float, *baselines_ms: float) -> None:
    print_row(
        work,
        peer,
        f"{peer_ms:.1f}",
        f"{own_ms:.1f}",
        f"{peer_ms / own_ms:.1f}",
        *[f"{ms:.1f}" for ms in baselines_ms],
    )


def race_routes(maps: list[tuple[Server, str]], world: list[str], weights: NDArray[np.float32]) -> None:
    """`maps` has the world's id on each server, with the one under test first."""
    generator, path = random.Random(2), "/maze/path?path_format=corners"
    octile_path = path + "&moves=octile"
    trips, earlier_trips = (
        long_trips(weights, generator),
        long_trips(weights, generator),
    )
    sent = route_requests(trips, grid=world, legend=LEGEND)
    stored = [(server, route_requests(trips, map_id=map_id)) for server, map_id in maps]
    for server, map_id in maps:
        for each_path in path, octile_path:
            keep_busy_until_prepared(server, posts(each_path, route_requests(earlier_trips, map_id=map_id)))
    server, own_stored = stored[0]
    for trip, *bodies in zip(trips, sent, own_stored, strict=True):
        cost = sum(float(weights[row, col]) for row, col in pyastar2d.astar_path(weights, *trip)[1:])
        require(
            all(server.post(path, body).body["cost"] == cost for body in bodies),
            f"{trip} should cost {cost}",
        )
    peer_ms, *times = best_of_rounds(
        partial(wall_ms, *[partial(pyastar2d.astar_path, weights, *trip) for trip in trips]),
        *[round_trip(each, path, sent) for each, _ in stored],
        *[round_trip(each, path, bodies) for each, bodies in stored],
        *[round_trip(each, octile_path, bodies) for each, bodies in stored],
    )
    count = len(maps)
    print_race(
        "a long cardinal route, sent with the grid",
        "pyastar2d",
        peer_ms,
        *times[:count],
    )
    print_race("the same on a stored map", "pyastar2d", peer_ms, *times[count : 2 * count])
    own_ms, *baselines_ms = [f"{ms:.1f}" for ms in times[2 * count :]]
    print_row("the same with octile moves", "", "", own_ms, "", *baselines_ms)


def race_field(server: Server, map_id: str, costs: NDArray[np.int32]) -> None:
    source = (SIDE // 2 + 32, SIDE // 2 + 32)
    path, body = (
        "/maze/distances?moves=octile&include=",
        encode(map_id=map_id, start=cell(*source)),
    )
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


def terrain(server: Server, baselines: list[Server]) -> None:
    world = make_world(SIDE, random.Random(1))
    prices = {".": 1, "#": 0, **COSTS}
    costs = np.array([[prices[symbol] for symbol in row] for row in world], dtype=np.int32)
    body = encode(grid=world, legend=LEGEND)
    maps = [(each, each.post("/maze/maps", body).body["map_id"]) for each in [server, *baselines]]
    print_header(
        "work",
        "peer",
        "peer ms",
        "Wayfare ms",
        "times faster",
        *["baseline, ms"] * len(baselines),
    )
    race_routes(maps, world, np.where(costs == 0, np.inf, costs).astype(np.float32))
    race_field(*maps[0], costs)


def cost_table(server: Server, _baselines: list[Server]) -> None:
    """A million different costs, as numpy.save and numpy.savetxt write them."""
    generator, path = random.Random(3), "/maze/path?path_format=corners"
    weights = np.random.default_rng(1).uniform(1, 10, (1000, 1000)).astype(np.float32)
    file, array_file = io.BytesIO(), io.BytesIO()
    np.savetxt(file, weights)
    np.save(array_file, weights)
    map_id = server.post("/maze/maps?numbers=costs", file.getvalue()).body["map_id"]
    trips, earlier_trips = (
        long_trips(weights, generator)[:10],
        long_trips(weights, generator),
    )
    sent = [f"{path}&numbers=costs&start={start[0]},{start[1]}&goal={goal[0]},{goal[1]}" for start, goal in trips]
    stored = route_requests(trips, map_id=map_id)
    keep_busy_until_prepared(server, posts(path, route_requests(earlier_trips, map_id=map_id)))
    for trip, sent_path, body in zip(trips, sent, stored, strict=True):
        cost = sum(float(weights[row, col]) for row, col in pyastar2d.astar_path(weights, *trip)[1:])
        for answer in (
            *[server.post(sent_path, each.getvalue()) for each in (file, array_file)],
            server.post(path, body),
        ):
            require(
                math.isclose(answer.body["cost"], cost, rel_tol=1e-6),
                f"{trip} should cost {cost}",
            )
    peer_ms, array_ms, sent_ms, stored_ms = best_of_rounds(
        partial(wall_ms, *[partial(pyastar2d.astar_path, weights, *trip) for trip in trips]),
        *[
            partial(mean_ms, server, [Call("POST", path, each.getvalue()) for path in sent])
            for each in (array_file, file)
        ],
        round_trip(server, path, stored),
    )
    print_header("work", "peer", "peer ms", "Wayfare ms", "times faster")
    print_race(
        "a long cardinal route, sent with the 4 MB .npy file",
        "pyastar2d",
        peer_ms,
        array_ms,
    )
    print_race("the same, sent with 25 MB of text", "pyastar2d", peer_ms, sent_ms)
    print_race("the same on the stored table", "pyastar2d", peer_ms, stored_ms)


def reading_ms(server: Server, body: bytes) -> float:
    answer = server.post("/maze/reachable?start=0,0&goal=0,0", body)
    require(
        answer.body.get("reachable") is True and answer.body["rows"] == 4000,
        str(answer.body),
    )
    return answer.solve_ms


def reading(server: Server, baselines: list[Server]) -> None:
    def rows_of(ids: list[str]) -> list[str]:
        generator = random.Random(1)
        rows = [",".join(["0", *generator.choices(ids, k=3999)]) for _ in range(100)]
        return rows * 40

    def flat(rows: list[str]) -> bytes:
        return ('{"cols":4000,"grid":[' + ",".join(rows) + "]" + legend + "}").encode()

    legend = ',"legend":{"wall":[1,17],"other":"floor"}'
    digits, ids = (
        rows_of(["0", "0", "1"]),
        rows_of(["0", "1", "2", "5", "17", "23", "104"]),
    )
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
    parts = {
        "octile": octile,
        "moves": every_move,
        "terrain": terrain,
        "table": cost_table,
        "reading": reading,
    }
    with ExitStack() as stack:
        binaries = filter(None, [sys.argv[1], os.environ.get("BASELINE")])
        server, *baselines = [stack.enter_context(serving(binary)) for binary in binaries]
        for name in sys.argv[2:] or parts:
            parts[name](server, baselines)


if __name__ == "__main__":
    main()
