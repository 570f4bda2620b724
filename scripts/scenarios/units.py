"""Sizes, ranges, links and tables on a stored world."""

import os
import random
import time
from collections.abc import Callable
from functools import partial

from calls import best_of_rounds, encode, mean_ms, post, store_map
from server import Server, serving
from world import LEGEND, SIDE, far_trips, make_world, open_cell, unit_order

SECONDS_TO_PREPARE = 2
PATH = "/maze/path?path_format=corners"

Requests = list[dict[str, object]]


def route_ms(server: Server, *groups: Requests) -> list[float]:
    """Each group's best mean round trip."""
    timers = [partial(mean_ms, server, [post(PATH, **request) for request in group]) for group in groups]
    for timer in timers:
        timer()
        time.sleep(SECONDS_TO_PREPARE)
    return best_of_rounds(*timers, rounds=5)


def near_routes(server: Server, world: list[str], map_id: str, generator: random.Random) -> None:
    orders = [{"map_id": map_id, **unit_order(world, 32, generator)} for _ in range(300)]
    reachable = [order for order in orders if server.post(PATH, encode(**order)).body["reachable"]]
    plain = [{key: order[key] for key in ("map_id", "start", "goal", "moves")} for order in reachable]
    plain_ms, order_ms = route_ms(server, plain, reachable)
    print(f"a near route: {plain_ms:.2f} ms, and {order_ms:.2f} ms with size 2, within 3, leave_start and 50 edits")


def long_routes(server: Server, world: list[str], map_id: str, generator: random.Random) -> None:
    anywhere = partial(open_cell, world, 0, 0, SIDE, generator)
    links = [{"from": anywhere(), "to": anywhere()} for _ in range(20)]
    linked_id = store_map(server, map_id=map_id, links=links)
    trips = far_trips(world, 40, generator)
    for moves in "cardinal", "octile":
        mazes: Requests = [
            {"map_id": map_id},
            {"map_id": linked_id},
            {"map_id": map_id, "links": links},
        ]
        groups = [[{**maze, **trip, "moves": moves} for trip in trips] for maze in mazes]
        without, stored, sent = route_ms(server, *groups)
        print(f"a long {moves} route: {without:.1f} ms, {stored:.1f} with 20 stored links, {sent:.1f} with 20 sent")


def with_cores(server: Server, timer: Callable[[], float]) -> str:
    ticks, ms = server.cpu_ticks(), timer()
    cpu_ms = (server.cpu_ticks() - ticks) * 1000 / os.sysconf("SC_CLK_TCK")
    return f"{ms:.0f} ms on {cpu_ms / ms:.1f} cores"


def tables(server: Server, world: list[str], map_id: str, generator: random.Random) -> None:
    def solve_ms(path: str, **fields: object) -> float:
        return server.post(path, encode(map_id=map_id, moves="octile", **fields)).solve_ms

    spread = [open_cell(world, 0, 0, SIDE, generator) for _ in range(200)]
    close = [open_cell(world, SIDE // 2, SIDE // 2, 32, generator) for _ in range(200)]
    fields = sum(solve_ms("/maze/distances", start=source, include="none") for source in spread[:100])
    table = partial(solve_ms, "/maze/table", sources=spread[:100], targets=spread[100:])
    print(f"a table of 100 by 100: {with_cores(server, table)}, against {fields:.0f} ms for its 100 fields")
    print(f"the same within 64 cells: {table(sources=close[:100], targets=close[100:]):.0f} ms")
    print(f"the same with a max_cost of 50: {table(max_cost=50):.0f} ms")
    workers = [open_cell(world, 0, 0, SIDE, generator) for _ in range(40)]
    jobs = partial(solve_ms, "/maze/table", sources=workers, targets=spread)
    whole, nearest = best_of_rounds(jobs, partial(jobs, nearest=5), rounds=3)
    print(f"the nearest 5 of 200 jobs for 40 workers: {nearest:.0f} ms, {whole / nearest:.0f} times as fast as all")
    batch = partial(solve_ms, "/maze/paths", queries=far_trips(world, 500, generator))
    print(f"a batch of 500 long routes: {with_cores(server, batch)}")


def run(binary: str) -> None:
    generator = random.Random(1)
    world = make_world(SIDE, generator)
    with serving(binary, "--map-cache-mb", "512") as server:
        map_id = store_map(server, grid=world, legend=LEGEND)
        for part in near_routes, long_routes, tables:
            part(server, world, map_id, generator)
