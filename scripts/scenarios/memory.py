"""The peak of memory under the largest grids with costs, and what stays once their maps are deleted."""

import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from calls import encode, post
from server import Server, serving
from world import ONE_EDIT, swamp

SIDE = 5000
CLIENTS = 10
SECONDS = 40
SWAMP = encode(**swamp(SIDE))
# With over 256 different costs, each cell takes 8 bytes.
FIRST_ROW = ",".join(str(2 + 7 * col % 300) for col in range(SIDE))
TABLE = "\n".join([FIRST_ROW] + [",".join(["1"] * SIDE)] * (SIDE - 1)).encode()


def work_until(deadline: float, server: Server, number: int) -> Counter[int]:
    statuses: Counter[int] = Counter()
    query, body = ("?numbers=costs", TABLE) if number % 2 else ("", SWAMP)
    while time.monotonic() < deadline:
        stored = server.post(f"/maze/maps{query}", body)
        statuses.update([stored.status, server.fetch("POST", f"/maze/reachable{query}", body)])
        if map_id := stored.body.get("map_id"):
            field = post("/maze/distances", map_id=map_id, edits=ONE_EDIT, include="none")
            statuses.update([server.fetch(*field), server.fetch("DELETE", f"/maze/maps/{map_id}")])
        time.sleep(0.2)
    return statuses


def run(binary: str) -> None:
    with serving(binary) as server, ThreadPoolExecutor(CLIENTS) as pool:
        at_first, deadline = server.memory("VmRSS"), time.monotonic() + SECONDS
        statuses = sum(
            pool.map(lambda number: work_until(deadline, server, number), range(CLIENTS)),
            Counter[int](),
        )
        time.sleep(15)
        figures = [bytes / 1e6 for bytes in (at_first, server.peak_memory(), server.memory("VmRSS"))]
        print(
            "{:.0f} MB at first, {:.0f} at the peak, {:.0f} when idle again:".format(*figures),
            dict(statuses),
        )
