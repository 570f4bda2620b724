"""Times and weighs requests that share one stored world. Exits 1 if a promise is broken.

Usage: sharing.py BINARY
"""

import json
import sqlite3
import statistics
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

from neighbours import Call, repeat
from server import Server, report, serving

SECONDS = 4
CLIENTS = 16
SIDE = 5000
TINY_DUNGEON = ("POST", "/roguelike/gold", b"@.$")
ONE_EDIT = [{"row": 110, "col": 110, "tile": "wall"}]
TALL_DUNGEON = b"@\n" + b".\n" * 999_997 + b"#\n$"


def cell(row: int, col: int) -> dict[str, int]:
    return {"row": row, "col": col}


def post(path: str, **fields: object) -> Call:
    return "POST", path, json.dumps(fields).encode()


def store_swamp(server: Server, side: int) -> str:
    legend = {"costs": [{"symbols": "~", "cost": 2}]}
    _, path, body = post("/maze/maps", grid=["~" * side] * side, legend=legend)
    map_id: str = server.post(path, body).body["map_id"]
    return map_id


def near_route(map_id: str, edits: list[dict[str, object]]) -> Call:
    return post("/maze/path", map_id=map_id, start=cell(100, 100), goal=cell(120, 125), edits=edits)


def cost_of_an_edit(server: Server, map_id: str) -> dict[str, bool]:
    times: tuple[list[float], list[float]] = [], []
    for _ in range(20):
        for edits, sample in zip(([], ONE_EDIT), times, strict=True):
            sample += repeat(server, near_route(map_id, edits), time.monotonic() + 0.1, 0)
    plain, edited = map(statistics.median, times)
    return {f"a near route: {plain:.2f} ms, and {edited:.2f} ms with an edit": edited < 2 * plain}


def tiny_dungeon_beside(server: Server, name: str, call: Call) -> dict[str, bool]:
    deadline = time.monotonic() + SECONDS
    with ThreadPoolExecutor(CLIENTS) as pool:
        clients = [pool.submit(repeat, server, call, deadline, 0) for _ in range(CLIENTS)]
        median = statistics.median(repeat(server, TINY_DUNGEON, deadline, 0.01))
        answered = sum(len(client.result()) for client in clients)
    return {f"a tiny dungeon beside {name} ({answered} answered): median {median:.1f} ms": median < 10}


def large_calls(map_id: str) -> dict[str, Call]:
    sources = [cell(index // 2, index * 37 % SIDE) for index in range(10_000)]
    corners = [cell(0, 0), cell(SIDE - 1, SIDE - 1)]
    queries = [{"start": corners[index % 2], "goals": corners} for index in range(2000)]
    return {
        "near routes with an edit": near_route(map_id, ONE_EDIT),
        "10,000 sources": post("/maze/distances", map_id=map_id, sources=sources, max_cost=0, include="none"),
        "2,000 queries with far goals": post("/maze/paths", map_id=map_id, queries=queries),
        "4 MB of spaced text": ("POST", "/maze/reachable", (b". " * 1399 + b".\n") * 1400),
        "dungeons of 1,000,000 by 1": ("POST", "/roguelike/gold", TALL_DUNGEON),
    }


def many_new_maps(binary: str, is_locked: bool) -> dict[str, bool]:
    with tempfile.TemporaryDirectory() as folder:
        path = str(Path(folder, "store.db"))
        with serving(binary, "--store", path) as server, closing(sqlite3.connect(path)) as other_program:
            call = post("/maze/maps", map_id=store_swamp(server, 1300), edits=ONE_EDIT)
            if is_locked:
                other_program.execute("BEGIN IMMEDIATE")
            with ThreadPoolExecutor(900) as pool:
                statuses = Counter(pool.map(lambda _: server.fetch(*call), range(900)))
            peak = server.peak_memory() / 1e6
    name = "900 edited maps at once" + (", while the store is locked" if is_locked else "")
    return {f"{name}: {dict(statuses)}, peak {peak:.0f} MB": set(statuses) <= {201, 503} and peak < 700}


def tall_repair(binary: str) -> dict[str, bool]:
    with serving(binary) as server:
        status = server.fetch("POST", "/roguelike/check?repair=true", TALL_DUNGEON)
        peak = server.peak_memory() / 1e6
    return {f"the repair of a dungeon of 1,000,000 by 1: peak {peak:.0f} MB": status == 200 and peak < 200}


def main() -> int:
    binary = sys.argv[1]
    # Sixteen of the tall dungeons take 512 MB once they are read.
    with serving(binary, "--max-buffered-mb", "1024") as server:
        map_id = store_swamp(server, SIDE)
        checks = cost_of_an_edit(server, map_id)
        for name, call in large_calls(map_id).items():
            checks |= tiny_dungeon_beside(server, name, call)
    for is_locked in (False, True):
        checks |= many_new_maps(binary, is_locked)
    return report(checks | tall_repair(binary))


if __name__ == "__main__":
    sys.exit(main())
