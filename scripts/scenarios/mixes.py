"""Profiles, edges and hexagons on a stored world, each beside its baseline."""

import random
import statistics
from functools import partial

from calls import Call, best_of_rounds, encode, keep_busy_until_prepared, mean_ms, post, store_map, time_call
from server import Server, serving
from world import COSTS, LEGEND, SIDE, far_trips, make_world, open_cell

PATH = "/maze/path?path_format=corners"
KINDS = {"costs": [{"symbols": symbol, "kind": symbol, "cost": cost} for symbol, cost in COSTS.items()]}
# The share of cells that have an edge.
EDGE_SHARE = 0.05

Trips = list[dict[str, object]]


def prepared(server: Server, trips: Trips, **fields: object) -> list[Call]:
    calls = [post(PATH, **trip, **fields) for trip in trips]
    keep_busy_until_prepared(server, calls)
    return calls


def compare(server: Server, work: str, calls: list[Call], baseline: list[Call]) -> None:
    ms, baseline_ms = best_of_rounds(*(partial(mean_ms, server, group) for group in (calls, baseline)), rounds=5)
    print(f"{work}: {ms:.2f} ms, {ms / baseline_ms:.2f} times its baseline", flush=True)


def profiles(server: Server, world: list[str], trips: Trips, generator: random.Random) -> None:
    profile = {"f": 1, "s": 2}
    priced = {"costs": [{"symbols": symbol, "cost": cost} for symbol, cost in (COSTS | profile).items()]}
    map_id = store_map(server, grid=world, legend=KINDS)
    under_it = prepared(server, trips, map_id=map_id, profile=profile)
    stored = prepared(server, trips, map_id=store_map(server, grid=world, legend=priced))
    compare(server, "a long route under a profile", under_it, stored)

    prepared(server, trips, map_id=map_id)
    starts = [open_cell(world, 0, 0, SIDE, generator) for _ in range(300)]
    near = [{"start": at, "goal": open_cell(world, at["row"], at["col"], 32, generator)} for at in starts]
    without = [post(PATH, map_id=map_id, **trip) for trip in near]
    compare(server, "a near one", [post(PATH, map_id=map_id, profile=profile, **trip) for trip in near], without)
    unseen = [time_call(server, post(PATH, map_id=map_id, profile={"g": 3 + cost}, **near[0])) for cost in range(20)]
    print(f"the first under a new profile: {statistics.median(unseen):.1f} ms")


def changes(server: Server, world: list[str], trips: Trips, generator: random.Random) -> None:
    def change_ms() -> float:
        edits = [{**open_cell(world, 0, 0, SIDE, generator), "kind": generator.choice("gs")} for _ in range(200)]
        calls = [Call("PATCH", "/maze/maps/world", encode(edits=[edit])) for edit in edits]
        return statistics.median(time_call(server, call) for call in calls)

    time_call(server, Call("PUT", "/maze/maps/world", encode(grid=world, legend=KINDS)))
    alone = change_ms()
    for cost in range(4, 8):
        prepared(server, trips, map_id="world", profile={"f": cost})
    print(f"a change with four busy profiles: {change_ms() / alone:.2f} times the {alone:.2f} ms with none")


def masks(server: Server, world: list[str], trips: Trips, generator: random.Random) -> None:
    map_id = store_map(server, grid=world, legend=LEGEND)
    for moves in "cardinal", "king":
        baseline = prepared(server, trips, map_id=map_id, moves=moves)
        for field in "thin_walls", "no_exit":
            weights = [1 - EDGE_SHARE] + [EDGE_SHARE / 4] * 4
            rows = ["".join(generator.choices("01248", weights, k=SIDE)) for _ in world]
            marked = store_map(server, grid=world, legend=LEGEND, **{field: rows})
            compare(server, f"{moves} with {field}", prepared(server, trips, map_id=marked, moves=moves), baseline)
            fields = [
                [post("/maze/distances?include=none", map_id=each, start=trips[0]["start"], moves=moves)]
                for each in (marked, map_id)
            ]
            compare(server, "  a whole field, which visits as many cells", fields[0], fields[1])
    for moves in "hex_odd_r", "hex_axial":
        compare(server, f"{moves}, beside king", prepared(server, trips, map_id=map_id, moves=moves), baseline)


def run(binary: str) -> None:
    generator = random.Random(1)
    world = make_world(SIDE, generator)
    trips = far_trips(world, 60, generator)
    with serving(binary, "--map-cache-mb", "1024") as server:
        for part in profiles, changes, masks:
            part(server, world, trips, generator)
