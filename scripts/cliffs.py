"""Times requests that are one step away from a fast path, each beside its peer or its baseline, and checks the results.

Usage: cliffs.py BINARY [orders | tables | large | hopeless | arrays | directions | repair | mixes | angles | warthog]...
`warthog` needs WARTHOG, the path of ShortestPathLab's warthog-jps program, and is left out unless it is named.
"""

import io
import json
import math
import os
import random
import subprocess
import sys
import tempfile
from collections import Counter
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from calls import Call, best_of_rounds, cell, encode, keep_busy_until_prepared, post, require, store_map, time_call
from routes import QUERIES, moving_ai_maps, print_header, print_row, spread_queries, store_prepared, tcod_field, wall_ms
from server import Server, serving
from world import COSTS, LEGEND, SIDE, far_trips, make_world

Fields = dict[str, Any]


def solve_ms(server: Server, call: Call) -> float:
    answer = server.post(call.path, call.body)
    require(answer.status == 200, str(answer.body))
    return answer.solve_ms


def ratios(server: Server, baseline: Call, *calls: Call) -> list[str]:
    """The baseline's solve time in µs, and then how many times as long each call takes."""
    baseline_ms, *times = best_of_rounds(*(partial(solve_ms, server, call) for call in (baseline, *calls)))
    return [f"{baseline_ms * 1000:.0f}", *(f"{ms / baseline_ms:.2f}" for ms in times)]


def results_of(server: Server, call: Call) -> list[Fields]:
    results: list[Fields] = server.post(call.path, call.body).body["results"]
    return results


def rows_of(path: Path) -> list[str]:
    return path.read_text().splitlines()[4:]


def busiest_cell(server: Server, map_id: str, queries: list[Fields]) -> Fields:
    """The cell that most routes pass, where an edit does the most harm."""
    routes = results_of(server, post("/maze/paths?path_format=cells", map_id=map_id, queries=queries))
    passed = Counter((at["row"], at["col"]) for route in routes for at in route["path"])
    return cell(*passed.most_common(1)[0][0])


def wall_beside_floor(rows: list[str], generator: random.Random) -> Fields:
    while True:
        row, col = generator.randrange(1, len(rows)), generator.randrange(len(rows[0]))
        if rows[row][col] in "@T" and rows[row - 1][col] == ".":
            return cell(row, col)


def named_and_prepared(server: Server, name: str, path: Path, queries: list[Fields], edits: list[Fields]) -> None:
    server.fetch("DELETE", f"/maze/maps/{name}")
    time_call(server, Call("PUT", f"/maze/maps/{name}", encode(grid=path.read_text(), edits=edits)))
    keep_busy_until_prepared(server, [post("/maze/paths", map_id=name, queries=queries)])


def check_costs(server: Server, call: Call, path: Path, stored_edits: list[Fields]) -> None:
    """A stored map gives some routes the costs that a table does on the same grid, sent with the request."""
    fields = json.loads(call.body)
    del fields["map_id"]
    fields |= {"grid": path.read_text(), "edits": stored_edits + fields.get("edits", [])}
    for query, result in list(zip(fields.pop("queries"), results_of(server, call), strict=True))[::20]:
        table = encode(sources=[query["start"]], targets=query.get("goals") or [query["goal"]], **fields)
        least = min(cost for cost in server.post("/maze/table", table).body["costs"][0] if cost is not None)
        require(math.isclose(result["cost"], least, rel_tol=1e-7), f"{query} should cost {least}")


def orders(server: Server) -> None:
    titles = ["within 1", "two goals", "a link", "add_cost", "add_cost, busiest cell", "a dug cell"]
    print_header("map", f"{QUERIES} plain routes, µs", *titles, "a costly stored cell", "a cell dug by a change")
    for path in moving_ai_maps():
        generator = random.Random(1)
        queries: list[Fields] = spread_queries(path.with_suffix(".map.scen"))[0]
        map_id = store_prepared(server, path, queries, "octile")
        some, other, third = (query["goal"] for query in generator.sample(queries, 3))
        dug = [{**wall_beside_floor(rows_of(path), generator), "tile": "floor"}]
        costly = [{**third, "tile": "floor", "cost": 5}]
        two_goals = [
            {"start": query["start"], "goals": [query["goal"], generator.choice(queries)["goal"]]} for query in queries
        ]
        named_and_prepared(server, "costly", path, queries, costly)
        named_and_prepared(server, "dug", path, queries, [])
        time_call(server, Call("PATCH", "/maze/maps/dug", encode(edits=dug)))

        def batch(map_id: str = map_id, queries: list[Fields] = queries, **fields: object) -> Call:
            return post("/maze/paths", map_id=map_id, queries=queries, **fields)

        calls = [
            batch(within=1),
            batch(queries=two_goals),
            batch(links=[{"from": some, "to": other}]),
            batch(edits=[{**third, "add_cost": 5}]),
            batch(edits=[{**busiest_cell(server, map_id, queries), "add_cost": 5}]),
            batch(edits=dug),
            batch("costly"),
            batch("dug"),
        ]
        print_row(path.stem, *ratios(server, batch(), *calls))
        for call, stored_edits in zip(calls, [*[[]] * 6, costly, dug], strict=True):
            check_costs(server, call, path, stored_edits)


def tables(server: Server) -> None:
    sides = [(10, False), (100, False), (10, True), (100, True)]
    print_header("map", *(f"{side} by {side}{', with edits and a link' * is_edited}" for side, is_edited in sides))
    for path in moving_ai_maps():
        generator = random.Random(2)
        queries: list[Fields] = spread_queries(path.with_suffix(".map.scen"))[0]
        map_id = store_prepared(server, path, queries, "octile")
        some, other, third = (query["goal"] for query in generator.sample(queries, 3))
        changes = {"edits": [{**third, "add_cost": 5}], "links": [{"from": some, "to": other}]}
        row = []
        for side, is_edited in sides:
            sources, targets = ([query[end] for query in generator.sample(queries, side)] for end in ("start", "goal"))
            pairs = [{"start": source, "goal": target} for source in sources for target in targets]
            fields = {"map_id": map_id, **(changes if is_edited else {})}
            table = post("/maze/table", sources=sources, targets=targets, **fields)
            routes = post("/maze/paths", queries=pairs, **fields)
            costs = server.post(table.path, table.body).body["costs"]
            expected = np.array([result.get("cost") for result in results_of(server, routes)], dtype=float)
            is_equal = np.allclose(np.array(costs, dtype=float).ravel(), expected, rtol=1e-7, equal_nan=True)
            require(is_equal, "The table differs from the routes.")
            row.append(ratios(server, routes, table)[1])
        print_row(path.stem, *row)


def rooms(side: int, generator: random.Random) -> list[str]:
    """Each is 23 cells wide, with a door in each wall."""
    cells = np.full((side, side), ".")
    cells[::24] = cells[:, ::24] = "#"
    for row in range(0, side - 24, 24):
        for col in range(0, side - 24, 24):
            cells[row, col + generator.randrange(1, 24)] = cells[row + generator.randrange(1, 24), col] = "."
    return ["".join(row) for row in cells]


def large(_server: Server) -> None:
    print_header("map", "a long route at first, ms", "once it is busy", "times as fast")
    for side, name in (2048, None), (1600, "world"):
        generator = random.Random(3)
        world = make_world(side, generator)
        plain = [row.translate(str.maketrans("gfhs", "...#")) for row in world]
        for ground, grid in ("terrain", world), ("rooms", rooms(side, generator)), ("round rocks", plain):
            fields, trips = {"grid": grid, "legend": LEGEND}, far_trips(grid, 40, generator)
            with serving(sys.argv[1]) as server, serving(sys.argv[1], "--map-cache-mb", "16") as cramped:
                timers = []
                for each in cramped, server:
                    if name:
                        time_call(each, Call("PUT", f"/maze/maps/{name}", encode(**fields)))
                    map_id = name or store_map(each, **fields)
                    calls = [post("/maze/path?moves=octile&path_format=none", map_id=map_id, **trip) for trip in trips]
                    timers.append(partial(mean_solve_ms, each, calls[20:]))
                keep_busy_until_prepared(server, calls[:20])
                before, after = best_of_rounds(*timers, rounds=2)
            title = f"{side} by {side}, {'named' if name else 'snapshot'}, {ground}"
            print_row(title, f"{before:.2f}", f"{after:.2f}", f"{before / after:.1f}")


def mean_solve_ms(server: Server, calls: list[Call]) -> float:
    return sum(solve_ms(server, call) for call in calls) / len(calls)


def hopeless(server: Server) -> None:
    print_header("an unreachable goal", "without max_cost, µs", "times as long with a large one")
    world = make_world(SIDE, random.Random(4))
    world[900] = "#" * SIDE
    trip = {"start": cell(32, 32), "goal": cell(992, 992), "moves": "octile"}
    sent = {"grid": world, "legend": LEGEND}
    for how, maze in ("sent", sent), ("stored", {"map_id": store_map(server, **sent)}):
        for path in "/maze/reachable", "/maze/path", "/maze/path?allow_partial=true":
            bounded = post(path, max_cost=100_000, **trip, **maze)
            require(not server.post(path, bounded.body).body["reachable"], "The goal was reached.")
            print_row(f"{path}, {how}", *ratios(server, post(path, **trip, **maze), bounded))


def arrays(server: Server) -> None:
    world = make_world(SIDE, random.Random(5))
    prices = {".": 1, "#": 0, **COSTS}
    costs = np.array([[prices[symbol] for symbol in row] for row in world], dtype=np.int32)
    field = post(
        "/maze/distances?moves=octile&format=npy",
        map_id=store_map(server, grid=world, legend=LEGEND),
        start=cell(32, 32),
    )

    def own_field() -> Any:
        return np.load(io.BytesIO(server.download(*field)))

    reached = np.isfinite(own_field())
    # libtcod lets a diagonal cut a wall's corner, so its costs are a little lower.
    excess = own_field()[reached].mean() * 1000 / tcod_field(costs, (32, 32))[reached].mean()
    require(1 <= excess < 1.01, f"The field costs {excess} times libtcod's.")
    own_ms, peer_ms = best_of_rounds(
        partial(wall_ms, own_field), partial(wall_ms, partial(tcod_field, costs, (32, 32)))
    )
    print_header("work", "baseline, µs", "times as long")
    print_row("a field as a numpy array, beside libtcod", f"{peer_ms * 1000:.0f}", f"{own_ms / peer_ms:.2f}")

    file = io.BytesIO()
    np.save(file, costs.astype(np.uint8))
    path = "/maze/reachable?start=32,32&goal=32,32"
    as_array = Call("POST", f"{path}&numbers=costs", file.getvalue())
    print_row("reading a .npy of bytes, beside text", *ratios(server, post(path, grid=world, legend=LEGEND), as_array))


def directions(server: Server) -> None:
    print_header("map", "1,000 searches, µs", "times as long with directions", "checking them", "kB")
    for path in moving_ai_maps():
        queries = spread_queries(path.with_suffix(".map.scen"))[0]
        fields = {"map_id": store_prepared(server, path, queries, "octile"), "queries": queries * (1000 // QUERIES)}
        search, listed = post("/maze/paths", **fields), post("/maze/paths?path_format=directions", **fields)
        found = results_of(server, listed)
        routes = [{name: route[name] for name in ("start", "directions", "links_taken")} for route in found]
        check = post("/maze/paths/check", map_id=fields["map_id"], routes=routes)
        costs = [[each["cost"] for each in results] for results in (found, results_of(server, check))]
        require(costs[0] == costs[1], "A check gave another cost.")
        search_ms, *times = best_of_rounds(*(partial(time_call, server, call) for call in (search, listed, check)))
        sizes = f"{len(server.download(*listed)) / 1000:.0f}"
        print_row(path.stem, f"{search_ms * 1000:.0f}", *(f"{ms / search_ms:.2f}" for ms in times), sizes)


def repair(server: Server) -> None:
    print_header("256 by 256, half walls", "edits", "ms")
    for moves in "king", "cardinal":
        for title, weights in ("bare", [50, 50, 0, 0]), ("with gold and monsters", [50, 48, 1, 1]):
            generator = random.Random(6)
            rows = ["".join(generator.choices("#.$m", weights, k=256)) for _ in range(256)]
            rows[128] = f"{rows[128][:128]}@{rows[128][129:]}"
            path = f"/roguelike/check?require=connected&moves={moves}"
            call = post(f"{path}&repair=true", grid=rows)
            (ms,) = best_of_rounds(partial(solve_ms, server, call), rounds=3)
            answer = server.post(call.path, call.body).body
            require(server.post(path, encode(grid=answer["repaired"])).body["ok"], "The repair did not mend it.")
            print_row(f"{moves}, {title}", len(answer["repair"]), f"{ms:.0f}")


def route_command_ms(fields: Fields, moves: str) -> float:
    with tempfile.NamedTemporaryFile(suffix=".json") as file:
        Path(file.name).write_bytes(encode(**fields))
        command = [sys.argv[1], "route", file.name, "--moves", moves, "--path-format", "none"]
        return wall_ms(partial(subprocess.run, command, capture_output=True, check=True))


def mixes(server: Server) -> None:
    print_header("among round rocks, beside plain king moves", "sent", "stored and busy", "wayfare route")
    for side in 128, SIDE:
        generator = random.Random(7)
        grid = [row.translate(str.maketrans("gfhs", "...#")) for row in make_world(side, generator)]
        trips = [{"start": cell(32, 32), "goal": cell(side - 32, col)} for col in range(32, side, 64)]

        def edges(share: float, side: int = side, generator: random.Random = generator) -> list[str]:
            return ["".join(generator.choices("01248", [1 - share, *[share / 4] * 4], k=side)) for _ in range(side)]

        cases: list[tuple[str, str, Fields, Fields]] = [
            ("plain, in µs", "king", {}, {}),
            ("a profile that doubles the floor", "king", {}, {"profile": {"floor": 2}}),
            ("a thin wall on one cell in 1,000", "king", {"thin_walls": edges(0.001)}, {}),
            ("a one-way edge on one in 1,000", "king", {"no_exit": edges(0.001)}, {}),
            ("a thin wall on one cell in 20", "king", {"thin_walls": edges(0.05)}, {}),
            ("hexagons", "hex_odd_r", {}, {}),
        ]
        baseline: list[float] = []
        for title, moves, of_map, of_request in cases:
            path, map_id = f"/maze/path?path_format=none&moves={moves}", store_map(server, grid=grid, **of_map)
            sent = [post(path, grid=grid, **of_map, **of_request, **trip) for trip in trips]
            stored = [post(path, map_id=map_id, **of_request, **trip) for trip in trips]
            keep_busy_until_prepared(server, stored)
            times = best_of_rounds(
                partial(mean_solve_ms, server, sent),
                partial(mean_solve_ms, server, stored),
                partial(route_command_ms, json.loads(sent[-1].body), moves),
                rounds=3,
            )
            figures = [f"{ms / plain:.1f}" for ms, plain in zip(times, baseline, strict=False)]
            print_row(f"{side}, {title}", *(figures or [f"{ms * 1000:.0f}" for ms in times]))
            baseline = baseline or times


def angles(server: Server) -> None:
    titles = ["longer than the shortest", f"{QUERIES} octile routes, µs", "any_angle", "within 8, µs", "in sight"]
    print_header("map", *titles)
    for path in moving_ai_maps():
        queries: list[Fields] = spread_queries(path.with_suffix(".map.scen"))[0]
        map_id = store_prepared(server, path, queries, "octile")
        batch = partial(post, "/maze/paths?path_format=corners", map_id=map_id)
        excess = ""
        if shortest := json.loads((path.parent.parent / "any-angle.json").read_text()).get(path.stem):
            pairs = [{"start": cell(*row[:2]), "goal": cell(*row[2:4])} for row in shortest]
            found = results_of(server, batch(queries=pairs, moves="any_angle"))
            shares = [result["cost"] / row[4] for result, row in zip(found, shortest, strict=True)]
            require(min(shares) > 1 - 1e-4, "A route is shorter than the shortest.")
            excess = f"{np.mean(shares) - 1:.2%}"
        taut = ratios(server, batch(queries=queries), batch(queries=queries, moves="any_angle"))
        shots = ratios(server, batch(queries=queries, within=8), batch(queries=queries, within=8, line_of_sight=True))
        print_row(path.stem, excess, *taut, *shots)


def warthog_ms(path: Path, scenarios: str) -> float:
    """The time that it reports for its searches."""
    command = [os.environ["WARTHOG"], "--alg", "jpsP+", "--map", str(path), "--scen", scenarios, "--checkopt"]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
    column = lines[0].split("\t").index("nanos")
    return sum(int(line.split("\t")[column]) for line in lines[1:]) / 1e6


def warthog(_server: Server) -> None:
    print_header("map", "warthog's jpsP+, µs", "Wayfare, µs", "times faster")
    with serving(sys.argv[1], "--workers", "1") as server:
        for path in moving_ai_maps():
            queries = spread_queries(path.with_suffix(".map.scen"))[0]
            call = post("/maze/paths", map_id=store_prepared(server, path, queries, "octile"), queries=queries)
            header, *lines = path.with_suffix(".map.scen").read_text().splitlines()
            with tempfile.NamedTemporaryFile("w", suffix=".scen") as file:
                picked = (lines[index * len(lines) // QUERIES] for index in range(QUERIES))
                print(header, *picked, sep="\n", file=file, flush=True)
                (peer,) = best_of_rounds(partial(warthog_ms, path, file.name))
            (own,) = best_of_rounds(partial(solve_ms, server, call))
            print_row(path.stem, *(f"{ms * 1000 / QUERIES:.1f}" for ms in (peer, own)), f"{peer / own:.1f}")


def main() -> None:
    in_order = orders, tables, large, hopeless, arrays, directions, repair, mixes, angles, warthog
    parts = {part.__name__: part for part in in_order}
    with serving(sys.argv[1]) as server:
        for name in sys.argv[2:] or list(parts)[:-1]:
            parts[name](server)


if __name__ == "__main__":
    main()
