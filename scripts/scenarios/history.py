"""Named maps with a long or awkward history, each against a fresh one, and a small change among long checks."""

import statistics
import tempfile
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
    time_call,
)
from server import Server, serving


def put(server: Server, name: str, **fields: object) -> None:
    time_call(server, Call("PUT", f"/maze/maps/{name}", encode(**fields)))


def patch(name: str, **fields: object) -> Call:
    return Call("PATCH", f"/maze/maps/{name}", encode(**fields))


def price(name: str, cost: float) -> Call:
    return patch(name, edits=[{"row": 5, "col": 5, "tile": "floor", "cost": cost}])


def open_ground(side: int) -> list[str]:
    return ["." * side] * side


def loading_many_links(binary: str) -> None:
    def link(index: int) -> dict[str, object]:
        return {
            "from": cell(index % 2048, index // 2048),
            "to": cell(2047 - index % 2048, 1000),
        }

    def load_ms(name: str) -> float:
        with serving(binary, "--store", store) as server:
            return time_call(server, Call("GET", f"/maze/maps/{name}"))

    with tempfile.TemporaryDirectory() as folder:
        store = f"{folder}/store.db"
        with serving(binary, "--store", store) as server:
            put(
                server,
                "old",
                grid=open_ground(2048),
                links=[link(index) for index in range(9990)],
            )
            for index in range(11_000):
                time_call(
                    server,
                    patch("old", links=[link(9990 + index)], remove_links=[link(index)]),
                )
            put(server, "fresh", map_id="old")
        old, fresh = best_of_rounds(partial(load_ms, "old"), partial(load_ms, "fresh"))
    print(f"loading after 11,000 changes of a link: {old:.1f} ms, against {fresh:.1f} ms")


def many_costs_in_turn(binary: str, cache_mb: int) -> None:
    with serving(binary, "--map-cache-mb", str(cache_mb)) as server:
        put(server, "world", grid=open_ground(4096))
        times = [time_call(server, price("world", 2 + index)) for index in range(400)]
    first, last = statistics.median(times[:100]), statistics.median(times[300:])
    print(f"a cell's 400th cost, with a cache of {cache_mb} MiB: {last:.2f} ms, against {first:.2f} ms at first")


def a_cost_that_comes_and_goes(binary: str) -> None:
    doors = ("." * 20 + "#" * 44) * 8
    rooms = [doors if row % 64 == 63 else ("." * 63 + "#."[row % 64 == 30]) * 8 for row in range(512)]
    trips = [{"start": cell(index * 12 // 64 * 64, 0), "goal": cell(510, index * 64 % 512)} for index in range(40)]
    with serving(binary) as server:
        put(server, "old", grid=rooms, moves="octile")
        put(server, "fresh", map_id="old")
        old, fresh = ([post("/maze/paths", map_id=name, queries=trips)] for name in ("old", "fresh"))
        keep_busy_until_prepared(server, fresh)
        for cost in 2, 1:
            time_call(server, price("old", cost))
            keep_busy_until_prepared(server, old)
        old_ms, fresh_ms = best_of_rounds(partial(mean_ms, server, old), partial(mean_ms, server, fresh))
    print(f"40 routes after a cost has come and gone: {old_ms:.2f} ms, against {fresh_ms:.2f} ms")


def a_change_among_long_checks(binary: str) -> None:
    coil = ["." * 2000, "#" * 1999 + ".", "." * 2000, "." + "#" * 1999] * 500
    pairs = [{"start": cell(0, col), "goal": cell(1998, col)} for col in range(100)]
    with serving(binary) as server, ThreadPoolExecutor(4) as clients:
        put(server, "tiny", grid=open_ground(8))
        for index in range(4):
            put(server, f"large-{index}", grid=coil)
        changes = [
            patch(
                f"large-{index}",
                edits=[cell(0, 200) | {"tile": "floor"}],
                keep_connected=pairs,
            )
            for index in range(4)
        ]
        checks = [clients.submit(repeat, server, change, 5) for change in changes]
        times = repeat(server, price("tiny", 2), 5, pause=0.01)
        check_ms = statistics.median(ms for check in checks for ms in check.result())
    print(f"a small change among checks of {check_ms:.0f} ms: at most {max(times):.0f} ms")


def run(binary: str) -> None:
    loading_many_links(binary)
    for cache_mb in 256, 30:
        many_costs_in_turn(binary, cache_mb)
    a_cost_that_comes_and_goes(binary)
    a_change_among_long_checks(binary)
