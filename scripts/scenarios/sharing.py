"""What edits of one stored world cost, in time and in memory."""

import sqlite3
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from pathlib import Path

from calls import Call, best_of_rounds, cell, mean_ms, post, store_map, time_call
from server import Server, serving
from world import ONE_EDIT, TALL_DUNGEON, near_route, swamp


def cost_of_edits(server: Server) -> None:
    map_id = store_map(server, **swamp(5000))
    timers = [partial(mean_ms, server, [near_route(map_id, edits)] * 200) for edits in ([], ONE_EDIT)]
    print("a near route: {:.2f} ms, and {:.2f} ms with an edit".format(*best_of_rounds(*timers)))

    map_id = store_map(server, **swamp(1024))
    columns = [{"row": 20, "col": index % 1000, "rows": 1000, "tile": "wall"} for index in range(10_000)]
    calls = [post("/maze/path", map_id=map_id, goal=cell(0, 9), edits=columns, size=size) for size in (1, 16)]
    times = best_of_rounds(*[partial(time_call, server, call) for call in calls], rounds=3)
    print("10,000 edits of 1,000 rows: {:.0f} ms at size 1, and {:.0f} ms at size 16".format(*times))


def many_new_maps(binary: str, is_locked: bool) -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = str(Path(folder, "store.db"))
        with (
            serving(binary, "--store", path) as server,
            closing(sqlite3.connect(path)) as other_program,
        ):
            call = post("/maze/maps", map_id=store_map(server, **swamp(1300)), edits=ONE_EDIT)
            if is_locked:
                other_program.execute("BEGIN IMMEDIATE")
            with ThreadPoolExecutor(900) as pool:
                statuses = Counter(pool.map(lambda _: server.fetch(*call), range(900)))
            name = "900 edited maps at once" + (", while the store is locked" if is_locked else "")
            print(f"{name}: {dict(statuses)}, peak {server.peak_memory() / 1e6:.0f} MB")


def run(binary: str) -> None:
    with serving(binary) as server:
        cost_of_edits(server)
    for is_locked in (False, True):
        many_new_maps(binary, is_locked)
    with serving(binary) as server:
        time_call(server, Call("POST", "/roguelike/check?repair=true", TALL_DUNGEON))
        print(f"the repair of a dungeon of 1,000,000 by 1: peak {server.peak_memory() / 1e6:.0f} MB")
