"""Requests for the benchmarks, and ways to repeat and time them."""

import json
import time
from collections.abc import Callable, Sequence
from typing import NamedTuple

from server import Server


class Call(NamedTuple):
    method: str
    path: str
    body: bytes = b""


def cell(row: int, col: int) -> dict[str, int]:
    return {"row": row, "col": col}


def encode(**fields: object) -> bytes:
    return json.dumps(fields, separators=(",", ":")).encode()


def post(path: str, **fields: object) -> Call:
    return Call("POST", path, encode(**fields))


def require(holds: bool, complaint: str) -> None:
    if not holds:
        raise RuntimeError(complaint)


def store_map(server: Server, **fields: object) -> str:
    map_id: str = server.post("/maze/maps", encode(**fields)).body["map_id"]
    return map_id


def time_call(server: Server, call: Call) -> float:
    """In milliseconds. The call must succeed."""
    began = time.perf_counter()
    status = server.fetch(*call)
    require(status < 300, f"{call.path} answered {status}")
    return (time.perf_counter() - began) * 1000


def repeat(server: Server, call: Call, seconds: float, pause: float = 0) -> list[float]:
    times, deadline = [], time.monotonic() + seconds
    while time.monotonic() < deadline:
        times.append(time_call(server, call))
        time.sleep(pause)
    return times


def time_steps(server: Server, seconds: float) -> list[float]:
    """Flies one lander after another, at up to 50 steps a second."""
    times, deadline = [], time.monotonic() + seconds
    while time.monotonic() < deadline:
        step = post(
            "/lander/step",
            session_id=server.post("/lander/sessions", b"").body["session_id"],
            pilot="descent",
        )
        for _ in range(20):
            times.append(time_call(server, step))
            time.sleep(0.02)
    return times


def percentile(times: Sequence[float], rank: int) -> float:
    return sorted(times)[len(times) * rank // 100]


def best_of_rounds(*timers: Callable[[], float], rounds: int = 7) -> list[float]:
    """They take turns, so that a slow spell of the machine falls on all of them."""
    results = [[timer() for timer in timers] for _ in range(rounds)]
    return [min(times) for times in zip(*results, strict=True)]


def mean_ms(server: Server, calls: Sequence[Call]) -> float:
    return sum(time_call(server, call) for call in calls) / len(calls)


def keep_busy_until_prepared(server: Server, calls: Sequence[Call]) -> None:
    def prepared_maps() -> int:
        return server.log.read_text().count("prepared a map")

    before, deadline = prepared_maps(), time.monotonic() + 60
    while prepared_maps() == before:
        require(time.monotonic() < deadline, "The map was never prepared.")
        mean_ms(server, calls)
