"""How each route's time and memory grow from 1.7 to 16.8 million cells, over HTTP."""

import json
import random
from collections.abc import Callable

from server import serving
from world import LEGEND, make_world

SIDES = (1295, 4096)
Rows = list[bytes]


def scattered(side: int, **percents: int) -> Rows:
    """Floor with other symbols strewn over it, and a clearing at two corners."""
    symbols = {"walls": b"#", "gold": b"$", "monsters": b"m"}
    table = b"".join(symbols[name] * (percent * 256 // 100) for name, percent in percents.items()).ljust(256, b".")
    generator = random.Random(1)
    rows = [generator.randbytes(side).translate(table) for _ in range(side)]
    for row in range(8):
        rows[row], rows[~row] = b"." * 8 + rows[row][8:], rows[~row][:-8] + b"." * 8
    return rows


def spiral(side: int) -> Rows:
    """One corridor from the top left to the goal in the middle."""
    cells = bytearray(b"#" * side * side)
    at, lengths = (
        0,
        [side - 1] + [length for length in range(side - 1, 0, -2) for _ in range(2)],
    )
    for turn, length in enumerate(lengths):
        stride = (1, side, -1, -side)[turn % 4]
        first, last = sorted((at, at + stride * length))
        cells[first : last + 1 : abs(stride)] = b"." * (length + 1)
        at += stride * length
    cells[at] = ord("E")
    return [bytes(cells[row * side : (row + 1) * side]) for row in range(side)]


def pillars(side: int) -> Rows:
    """A hall of pillars between a start and a goal that only its far corner joins."""
    rows = [(b".#" * side)[:side] if row % 2 else b"." * side for row in range(side - 2)]
    return [
        rows[0][:-1] + b"S",
        *rows[1:],
        b"." + b"#" * (side - 1),
        b"." * (side - 1) + b"E",
    ]


def heights(side: int) -> Rows:
    generator, digits = random.Random(1), (b"0123456789" * 26)[:256]
    return [generator.randbytes(side).translate(digits) for _ in range(side)]


def text(rows: Rows) -> bytes:
    return b"\n".join(rows)


def dungeon(rows: Rows) -> bytes:
    return b"@" + text(rows)[1:]


def separated(rows: Rows) -> Rows:
    return [",".join(row.decode()).replace(".", "0").replace("#", "1").encode() for row in rows]


def maze(side: int) -> Rows:
    return scattered(side, walls=30)


def game_field(side: int) -> bytes:
    crossroads = {"row": 32, "col": 32}
    return json.dumps(
        {
            "grid": make_world(side, random.Random(1)),
            "legend": LEGEND,
            "start": crossroads,
        }
    ).encode()


def game_route(side: int) -> bytes:
    """Between the first grass on the diagonal and the last."""
    world = make_world(side, random.Random(1))
    grass = [{"row": at, "col": at} for at in range(side) if world[at][at] == "g"]
    return json.dumps({"grid": world, "legend": LEGEND, "start": grass[0], "goal": grass[-1]}).encode()


CASES: list[tuple[str, str, Callable[[int], bytes]]] = [
    ("reachable, bare text", "/maze/reachable", lambda side: text(maze(side))),
    (
        "reachable, JSON string",
        "/maze/reachable",
        lambda side: json.dumps({"grid": text(maze(side)).decode()}).encode(),
    ),
    (
        "reachable, row list",
        "/maze/reachable",
        lambda side: b'{"grid":["' + b'","'.join(maze(side)) + b'"]}',
    ),
    (
        "reachable, matrix",
        "/maze/reachable",
        lambda side: b'{"grid":[[' + b"],[".join(separated(maze(side))) + b"]]}",
    ),
    ("reachable, CSV", "/maze/reachable", lambda side: text(separated(maze(side)))),
    ("reachable, spiral", "/maze/reachable?start=0,0", lambda side: text(spiral(side))),
    ("path, cardinal", "/maze/path", lambda side: text(maze(side))),
    ("path, octile", "/maze/path?moves=octile", lambda side: text(maze(side))),
    ("path, king", "/maze/path?moves=king", lambda side: text(maze(side))),
    ("path, 1% walls", "/maze/path", lambda side: text(scattered(side, walls=1))),
    (
        "path, spiral",
        "/maze/path?start=0,0&path_format=corners",
        lambda side: text(spiral(side)),
    ),
    ("path, pillars and a detour", "/maze/path", lambda side: text(pillars(side))),
    ("path with costs, cardinal", "/maze/path", game_route),
    ("path with costs, octile", "/maze/path?moves=octile", game_route),
    ("flow field with costs, cardinal", "/maze/distances?include=flow", game_field),
    (
        "flow field with costs, octile",
        "/maze/distances?include=flow&moves=octile",
        game_field,
    ),
    ("climb", "/maze/climb", lambda side: text(heights(side))),
    (
        "gold",
        "/roguelike/gold",
        lambda side: dungeon(scattered(side, walls=10, gold=2, monsters=5)),
    ),
    (
        "walk, 1% gold",
        "/roguelike/gold?path_format=corners",
        lambda side: dungeon(scattered(side, walls=5, gold=1)),
    ),
    (
        "walk, all gold",
        "/roguelike/gold?path_format=corners",
        lambda side: dungeon([b"$" * side] * side),
    ),
]


def measure(binary: str, path: str, body: bytes) -> tuple[float, int]:
    """The least solve time of three in milliseconds, and the first one's peak memory beyond its body."""
    with serving(binary, "--timeout-secs", "60") as server:
        idle = server.peak_memory()
        answers = [server.post(path, body)]
        extra = server.peak_memory() - idle - len(body)
        answers += [server.post(path, body) for _ in range(2)]
    if any(answer.status != 200 or answer.body.get("reachable") is False for answer in answers):
        raise RuntimeError(f"{path}: {answers[0].body}")
    return min(answer.solve_ms for answer in answers), extra


def run(binary: str) -> None:
    print("| request | 1.7M cells, ms | 16.8M cells, ms | growth | extra memory: bodies | bytes a cell |")
    print("|---" * 6 + "|")
    for name, path, make in CASES:
        small, _ = measure(binary, path, make(SIDES[0]))
        body = make(SIDES[1])
        large, extra = measure(binary, path, body)
        memory = f"{extra / len(body):.2f} | {extra / SIDES[1] ** 2:.1f}"
        print(
            f"| {name} | {small:.1f} | {large:.1f} | {large / small:.0f} | {memory} |",
            flush=True,
        )
