"""One client times small requests, while many others each repeat a large one. It needs wrk on the PATH."""

import random
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor

from calls import Call, cell, encode, percentile, post, repeat, store_map
from server import Server, serving
from world import ONE_EDIT, TALL_DUNGEON, near_route, swamp

SECONDS = 4


def long_session(server: Server) -> str:
    """Hovers for 2,000 turns over a surface of 1,000 points."""
    setup = encode(
        surface=[[7 * x, 100] for x in range(1000)],
        state={"x": 500, "y": 1500, "fuel": 10000, "power": 4},
    )
    session_id: str = server.post("/lander/sessions", setup).body["session_id"]
    extra_litres = [(turn * 711 + 500) // 1000 for turn in range(2001)]
    commands = [{"power": 3 + extra_litres[turn + 1] - extra_litres[turn]} for turn in range(2000)]
    server.post("/lander/step", encode(session_id=session_id, commands=commands))
    return session_id


def crowds(server: Server, map_id: str) -> list[tuple[int, str, Call]]:
    """How many clients there are, and what they ask for. `map_id` has 1000 by 1000 cells."""
    generator, vast_id = random.Random(1), store_map(server, **swamp(5000))
    dungeon = "@" + "\n".join("".join(generator.choices("......$#g", k=300)) for _ in range(300))[1:]
    flight = {
        "surface": [[7 * x, 100] for x in range(1000)],
        "state": {"x": 500, "y": 2900, "fuel": 900},
    }
    sources = [cell(index // 2, index * 37 % 5000) for index in range(10_000)]
    corners = [cell(0, 0), cell(4999, 4999)]
    queries = [{"start": corners[index % 2], "goals": corners} for index in range(2000)]
    few_cells = post("/maze/distances", map_id=vast_id, sources=sources, max_cost=0, include="none")
    return [
        (8, "drawings", Call("POST", "/roguelike/gold?format=svg", dungeon.encode())),
        (
            8,
            "simulations",
            post(
                "/lander/simulate",
                flights=[{**flight, "commands": [{"power": 4}] * 100}] * 15,
            ),
        ),
        (
            8,
            "long histories",
            Call("GET", f"/lander/sessions/{long_session(server)}?history=true"),
        ),
        (16, "a near route with an edit", near_route(vast_id, ONE_EDIT)),
        (16, "a field from 10,000 sources", few_cells),
        (
            16,
            "2,000 queries with goals in far corners",
            post("/maze/paths", map_id=vast_id, queries=queries),
        ),
        (
            16,
            "4 MB of spaced text",
            Call("POST", "/maze/reachable", (b". " * 1399 + b".\n") * 1400),
        ),
        (
            16,
            "a dungeon of 1,000,000 by 1",
            Call("POST", "/roguelike/gold", TALL_DUNGEON),
        ),
        (256, "whole fields", post("/maze/distances", map_id=map_id, include="none")),
        (
            256,
            "fields with a far max_cost",
            post("/maze/distances", map_id=map_id, include="none", max_cost=1e6),
        ),
    ]


def medians_beside(server: Server, clients: int, large: Call, small_calls: list[Call]) -> list[float]:
    with (
        tempfile.NamedTemporaryFile(suffix=".lua") as script,
        ThreadPoolExecutor() as pool,
    ):
        script.write(b'wrk.method = "%s" wrk.body = [==[%s]==]' % (large.method.encode(), large.body))
        script.flush()
        wrk = [
            "wrk",
            "-t1",
            f"-c{clients}",
            f"-d{SECONDS + 1}s",
            "-s",
            script.name,
            server.url + large.path,
        ]
        with subprocess.Popen(wrk, stdout=subprocess.DEVNULL):
            time.sleep(1)
            timers = [pool.submit(repeat, server, call, SECONDS, 0.01) for call in small_calls]
            return [percentile(timer.result(), 50) for timer in timers]


def run(binary: str) -> None:
    print("| clients | ask for | a tiny dungeon, ms | reading a session, ms | a near route, ms |\n" + "|---" * 5 + "|")
    # Sixteen of the tall dungeons take 512 MB once they are read.
    with serving(binary, "--max-buffered-mb", "1024") as server:
        map_id = store_map(server, **swamp(1000))
        session = Call(
            "GET",
            "/lander/sessions/" + server.post("/lander/sessions", b"").body["session_id"],
        )
        small_calls = [
            Call("POST", "/roguelike/gold", b"@.$"),
            session,
            near_route(map_id, []),
        ]
        for clients, name, large in crowds(server, map_id):
            medians = " | ".join(f"{ms:.1f}" for ms in medians_beside(server, clients, large, small_calls))
            print(f"| {clients} | {name} | {medians} |", flush=True)
