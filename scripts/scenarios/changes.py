"""Long routes on a world that changes, and what its log of changes costs."""

import random
import statistics
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from calls import (
    Call,
    best_of_rounds,
    cell,
    encode,
    keep_busy_until_prepared,
    mean_ms,
    post,
    repeat,
    store_map,
    time_call,
)
from server import Server, serving
from world import LEGEND, SIDE, far_trips, make_world

PATH = "/maze/path?path_format=corners&moves=octile"
Edit = dict[str, object]


def random_change(generator: random.Random) -> Edit:
    """It closes a cell, opens one, or makes one as cheap as a road."""
    place = {"row": generator.randrange(SIDE), "col": generator.randrange(SIDE)}
    tiles: list[Edit] = [
        {"tile": "wall"},
        {"tile": "floor", "cost": 2},
        {"tile": "floor"},
    ]
    return {**place, **generator.choice(tiles)}


def change(server: Server, edit: Edit) -> float:
    return time_call(server, Call("PATCH", "/maze/maps/world", encode(edits=[edit])))


def routes_between_changes(writer: Server, reader: Server, routes: list[Call], generator: random.Random) -> float:
    times = []
    for route in routes:
        change(writer, random_change(generator))
        times.append(time_call(reader, route))
    return statistics.mean(times)


def race(base: Callable[[], float], others: dict[str, Callable[[], float]]) -> None:
    base_ms, *times = best_of_rounds(base, *others.values(), rounds=5)
    for name, ms in zip(others, times, strict=True):
        print(
            f"{name}: {ms:.1f} ms, {ms / base_ms:.2f} times the {base_ms:.1f} ms on a snapshot",
            flush=True,
        )


def time_routes(writer: Server, follower: Server, world: list[str], generator: random.Random) -> None:
    trips, map_id = (
        far_trips(world, 40, generator),
        store_map(writer, grid=world, legend=LEGEND),
    )
    on_snapshot, on_named = ([post(PATH, map_id=each, **trip) for trip in trips] for each in (map_id, "world"))
    for server, routes in (
        (writer, on_snapshot),
        (writer, on_named),
        (follower, on_named),
    ):
        keep_busy_until_prepared(server, routes)
    walls = [(row, col) for row in range(SIDE) for col in range(SIDE) if world[row][col : col + 2] == "#g"]
    digs = [{"row": row, "col": col, "tile": "floor"} for row, col in generator.sample(walls, len(trips))]
    dug = [post(PATH, map_id=map_id, edits=[dig], **trip) for trip, dig in zip(trips, digs, strict=True)]
    base = partial(mean_ms, writer, on_snapshot)
    race(base, {"a wall dug by the request": partial(mean_ms, writer, dug)})

    readers = {"on the writer": writer, "on another replica": follower}
    timers = {
        name: partial(routes_between_changes, writer, each, on_named, generator) for name, each in readers.items()
    }
    race(base, {f"a change before each, {name}": timer for name, timer in timers.items()})
    changes = []
    for index in range(3000):
        changes.append(change(writer, random_change(generator)))
        if index % 100 == 0:
            time_call(follower, Call("GET", "/maze/maps/world"))
    race(
        base,
        {f"the same after 3,000 changes, {name}": timer for name, timer in timers.items()},
    )
    print(f"a change: median {statistics.median(changes):.2f} ms, mean {statistics.mean(changes):.2f} ms")


def size_and_load_ms(binary: str, store: str) -> tuple[int, float]:
    def load_ms() -> float:
        with serving(binary, "--store", store) as server:
            return time_call(server, Call("GET", "/maze/maps/world"))

    with serving(binary, "--store", store) as server:
        size = server.get("/maze/maps?limit=1")["maps"][0]["bytes"]
    return size, best_of_rounds(load_ms)[0]


def run(binary: str) -> None:
    generator = random.Random(1)
    world = make_world(SIDE, generator)
    with tempfile.TemporaryDirectory() as folder:
        store = f"{folder}/store.db"
        with (
            serving(binary, "--store", store) as writer,
            serving(binary, "--store", store) as follower,
        ):
            time_call(
                writer,
                Call("PUT", "/maze/maps/world", encode(grid=world, legend=LEGEND)),
            )
            fresh_bytes, fresh_ms = size_and_load_ms(binary, store)
            time_routes(writer, follower, world, generator)
            field = post(
                "/maze/distances",
                map_id="world",
                start=cell(32, 32),
                moves="octile",
                include="none",
            )
            with ThreadPoolExecutor(2) as searchers, ThreadPoolExecutor(4) as writers:
                searches = [searchers.submit(repeat, writer, field, 20) for _ in range(2)]
                list(
                    writers.map(
                        partial(change, writer),
                        [random_change(generator) for _ in range(100_000)],
                    )
                )
            fields = sum(len(search.result()) for search in searches)
            print(
                f"the writer's peak memory, with {fields} whole fields among changes: {writer.peak_memory() / 1e6:.0f} MB"
            )
        size, ms = size_and_load_ms(binary, store)
    print(
        f"after 100,000 more: {size / fresh_bytes:.2f} times the size, and {ms / fresh_ms:.2f} times the time to load"
    )
