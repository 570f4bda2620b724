"""Times sizes, ranges, links and tables on a stored world. Exits 1 if a promise is broken.

Usage: units.py BINARY
"""

import json
import random
import sys
import time

from game import SIDE, open_cell, unit_order
from server import Server, report, serving
from world import LEGEND, make_world

ROUNDS = 5
SECONDS_TO_PREPARE = 2
PATH = "/maze/path?path_format=corners"

Requests = list[dict[str, object]]


def mean_ms(server: Server, path: str, *groups: Requests) -> list[float]:
    """Each group's best mean round trip. The groups take turns."""
    bodies = [[json.dumps(request).encode() for request in group] for group in groups]

    def time_group(group: list[bytes]) -> float:
        began = time.perf_counter()
        if {server.fetch("POST", path, body) for body in group} != {200}:
            raise RuntimeError(f"{path} refused a request")
        return (time.perf_counter() - began) * 1000 / len(group)

    for group in bodies:
        time_group(group)
        time.sleep(SECONDS_TO_PREPARE)
    rounds = [[time_group(group) for group in bodies] for _ in range(ROUNDS)]
    return [min(times) for times in zip(*rounds, strict=True)]


def near_routes(server: Server, world: list[str], map_id: str, generator: random.Random) -> dict[str, bool]:
    orders = [{"map_id": map_id, **unit_order(world, 32, generator)} for _ in range(300)]
    reachable = [order for order in orders if server.post(PATH, json.dumps(order).encode()).body["reachable"]]
    plain = [{key: order[key] for key in ("map_id", "start", "goal", "moves")} for order in reachable]
    plain_ms, order_ms = mean_ms(server, PATH, plain, reachable)
    name = "with size 2, within 3, leave_start and 50 edits"
    return {f"a near route: {plain_ms:.2f} ms, and {order_ms:.2f} ms {name}": order_ms <= 2 * plain_ms}


def long_routes(server: Server, world: list[str], map_id: str, generator: random.Random) -> dict[str, bool]:
    def anywhere() -> dict[str, int]:
        return open_cell(world, 0, 0, SIDE, generator)

    links = [{"from": anywhere(), "to": anywhere()} for _ in range(20)]
    linked_id = server.post("/maze/maps", json.dumps({"map_id": map_id, "links": links}).encode()).body["map_id"]
    pairs = [(anywhere(), anywhere()) for _ in range(150)]
    far = [(a, b) for a, b in pairs if abs(a["row"] - b["row"]) + abs(a["col"] - b["col"]) >= SIDE]
    checks = {}
    for moves in "cardinal", "octile":
        mazes: Requests = [{"map_id": map_id}, {"map_id": linked_id}, {"map_id": map_id, "links": links}]
        groups = [[{**maze, "start": start, "goal": goal, "moves": moves} for start, goal in far] * 3 for maze in mazes]
        without, stored, sent = mean_ms(server, PATH, *groups)
        name = (
            f"a long {moves} route: {without:.1f} ms, {stored:.1f} ms with 20 stored links, {sent:.1f} ms with 20 sent"
        )
        checks[name] = max(stored, sent) <= 1.5 * without
    return checks


def tables(server: Server, world: list[str], map_id: str, generator: random.Random) -> dict[str, bool]:
    def solve_ms(path: str, **fields: object) -> float:
        return server.post(path, json.dumps({"map_id": map_id, "moves": "octile", **fields}).encode()).solve_ms

    spread = [open_cell(world, 0, 0, SIDE, generator) for _ in range(200)]
    close = [open_cell(world, SIDE // 2, SIDE // 2, 32, generator) for _ in range(200)]
    fields = sum(solve_ms("/maze/distances", start=source, include="none") for source in spread[:100])
    whole = solve_ms("/maze/table", sources=spread[:100], targets=spread[100:])
    near = solve_ms("/maze/table", sources=close[:100], targets=close[100:])
    bounded = solve_ms("/maze/table", sources=spread[:100], targets=spread[100:], max_cost=50)
    return {
        f"a table of 100 by 100: {whole:.0f} ms, against {fields:.0f} ms for its 100 fields": whole <= fields,
        f"the same within 64 cells: {near:.0f} ms": near < fields / 10,
        f"the same with a max_cost of 50: {bounded:.0f} ms": bounded < fields / 10,
    }


def main() -> int:
    generator = random.Random(1)
    world = make_world(SIDE, generator)
    checks: dict[str, bool] = {}
    with serving(sys.argv[1], "--map-cache-mb", "512") as server:
        map_id = server.post("/maze/maps", json.dumps({"grid": world, "legend": LEGEND}).encode()).body["map_id"]
        for part in near_routes, long_routes, tables:
            checks |= part(server, world, map_id, generator)
    return report(checks)


if __name__ == "__main__":
    sys.exit(main())
