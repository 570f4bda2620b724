"""Forty clients send 16 MB climbs for a minute, while one more flies the lander. Exits 1 if a promise is broken.

Usage: overload.py BINARY
"""

import json
import random
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from server import Server, report, serving

CLIENTS = 40
SECONDS = 60
SIDE = 4000


def send_climbs(server: Server, body: bytes, deadline: float) -> Counter[str]:
    """Retries at once, as a careless client would. A reset connection raises, which fails the run."""
    outcomes: Counter[str] = Counter()
    while time.monotonic() < deadline:
        answer = server.post("/maze/climb?path_format=none", body)
        outcomes[f"{answer.status} {answer.body.get('code', 'solved')}"] += 1
    return outcomes


def time_steps(server: Server, deadline: float) -> list[float]:
    latencies = []
    while time.monotonic() < deadline:
        step = {"session_id": server.post("/lander/sessions", b"").body["session_id"], "pilot": "descent"}
        for _ in range(20):
            began = time.monotonic()
            answer = server.post("/lander/step", json.dumps(step).encode())
            latencies.append((time.monotonic() - began) * 1000)
            if answer.status != 200:
                raise RuntimeError(f"a step was refused: {answer.body}")
            time.sleep(0.02)
    return sorted(latencies)


def main() -> int:
    digits = bytes(ord("0") + byte % 10 for byte in range(256))
    generator = random.Random(1)
    body = b"\n".join(generator.randbytes(SIDE).translate(digits) for _ in range(SIDE))
    with serving(sys.argv[1]) as server:
        deadline = time.monotonic() + SECONDS
        with ThreadPoolExecutor(CLIENTS) as pool:
            clients = [pool.submit(send_climbs, server, body, deadline) for _ in range(CLIENTS)]
            latencies = time_steps(server, deadline)
            outcomes = sum((client.result() for client in clients), Counter[str]())
        time.sleep(1)
        ticks = server.cpu_ticks()
        time.sleep(1)
        ticks, mib = server.cpu_ticks() - ticks, server.peak_memory() / 2**20

    slow = latencies[len(latencies) * 95 // 100]
    checks = {
        f"climbs: {dict(outcomes)}": {name[:3] for name in outcomes} <= {"200", "503"} and "200 solved" in outcomes,
        f"lander steps: {slow:.1f} ms at the 95th percentile of {len(latencies)}": slow < 100,
        f"peak memory: {mib:.0f} MiB": mib < 1024,
        f"CPU ticks from 1 s to 2 s after the end: {ticks}": ticks <= 2,
    }
    return report(checks)


if __name__ == "__main__":
    sys.exit(main())
