"""Forty clients send 16 MB climbs for a minute, while one more flies the lander."""

import random
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from calls import percentile, time_steps
from server import Server, serving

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


def run(binary: str) -> None:
    digits = bytes(ord("0") + byte % 10 for byte in range(256))
    generator = random.Random(1)
    body = b"\n".join(generator.randbytes(SIDE).translate(digits) for _ in range(SIDE))
    with serving(binary) as server:
        deadline = time.monotonic() + SECONDS
        with ThreadPoolExecutor(CLIENTS) as pool:
            clients = [pool.submit(send_climbs, server, body, deadline) for _ in range(CLIENTS)]
            latencies = time_steps(server, SECONDS)
            outcomes = sum((client.result() for client in clients), Counter[str]())
        time.sleep(1)
        ticks = server.cpu_ticks()
        time.sleep(1)
        ticks, mib = server.cpu_ticks() - ticks, server.peak_memory() / 2**20

    print(f"climbs: {dict(outcomes)}")
    print(f"lander steps: {percentile(latencies, 95):.1f} ms at the 95th percentile of {len(latencies)}")
    print(f"peak memory: {mib:.0f} MiB")
    print(f"CPU ticks from 1 s to 2 s after the end: {ticks}")
