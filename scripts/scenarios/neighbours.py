"""Times small requests beside eight clients that ask for much. Exits 1 if a median is over 20 ms.

Usage: neighbours.py BINARY
"""

import json
import random
import statistics
import sys
import time
from concurrent.futures import ThreadPoolExecutor

from server import Server, serving

CLIENTS = 8
SECONDS = 5

Call = tuple[str, str, bytes]


def long_session(server: Server) -> str:
    """Hovers for 2,000 turns over a surface of 1,000 points."""
    setup = {"surface": [[7 * x, 100] for x in range(1000)], "state": {"x": 500, "y": 1500, "fuel": 10000, "power": 4}}
    session_id: str = server.post("/lander/sessions", json.dumps(setup).encode()).body["session_id"]
    extra_litres = [(turn * 711 + 500) // 1000 for turn in range(2001)]
    commands = [{"power": 3 + extra_litres[turn + 1] - extra_litres[turn]} for turn in range(2000)]
    server.post("/lander/step", json.dumps({"session_id": session_id, "commands": commands}).encode())
    return session_id


def large_calls(server: Server) -> dict[str, Call]:
    generator = random.Random(1)
    dungeon = "@" + "\n".join("".join(generator.choices("......$#g", k=300)) for _ in range(300))[1:]
    flight = {"surface": [[7 * x, 100] for x in range(1000)], "state": {"x": 500, "y": 2900, "fuel": 900}}
    flights = [{**flight, "commands": [{"power": 4}] * 100}] * 15
    return {
        "drawings": ("POST", "/roguelike/gold?format=svg", dungeon.encode()),
        "simulations": ("POST", "/lander/simulate", json.dumps({"flights": flights}).encode()),
        "long histories": ("GET", f"/lander/sessions/{long_session(server)}?history=true", b""),
    }


def repeat(server: Server, call: Call, deadline: float, pause: float) -> list[float]:
    """Returns the milliseconds of each call."""
    times = []
    while (began := time.monotonic()) < deadline:
        if (status := server.fetch(*call)) != 200:
            raise RuntimeError(f"{call[1]} answered {status}")
        times.append((time.monotonic() - began) * 1000)
        time.sleep(pause)
    return times


def main() -> int:
    medians = []
    print("| beside eight clients of | a small dungeon, median ms | reading a session, median ms |\n|---|---|---|")
    with serving(sys.argv[1]) as server, ThreadPoolExecutor(CLIENTS + 2) as pool:
        session_id = server.post("/lander/sessions", b"").body["session_id"]
        small_calls = [("POST", "/roguelike/gold", b"@.$"), ("GET", f"/lander/sessions/{session_id}", b"")]
        for name, call in large_calls(server).items():
            deadline = time.monotonic() + SECONDS
            large = [pool.submit(repeat, server, call, deadline, 0) for _ in range(CLIENTS)]
            small = [pool.submit(repeat, server, small_call, deadline, 0.01) for small_call in small_calls]
            row = [statistics.median(client.result()) for client in small]
            for client in large:
                client.result()
            print(f"| {name} | {row[0]:.1f} | {row[1]:.1f} |")
            medians += row
    return 0 if max(medians) < 20 else 1


if __name__ == "__main__":
    sys.exit(main())
