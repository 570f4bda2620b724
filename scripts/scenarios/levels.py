"""Times `wayfare check` on generated levels, and measures its walks. Exits 1 if a promise is broken.

Usage: levels.py BINARY
"""

import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import pairwise
from pathlib import Path

from server import report, serving

ROWS = 24
COLS = 80
LEVELS = 2000
WALKS = 200


def make_level(generator: random.Random, things: str) -> str:
    """Rooms joined by corridors, a few of which are missing, with `things` strewn in the rooms."""
    cells = [["#"] * COLS for _ in range(ROWS)]
    centres, room_cells = [], set()
    for _ in range(12):
        height, width = generator.randint(3, 7), generator.randint(5, 14)
        top, left = generator.randint(1, ROWS - height - 1), generator.randint(1, COLS - width - 1)
        centres.append((left + width // 2, top + height // 2))
        room_cells |= {(row, col) for row in range(top, top + height) for col in range(left, left + width)}
    for (from_col, from_row), (to_col, to_row) in pairwise(sorted(centres)):
        if generator.random() < 0.93:
            cells[from_row][from_col : to_col + 1] = "." * (to_col + 1 - from_col)
            for row in range(min(from_row, to_row), max(from_row, to_row)):
                cells[row][to_col] = "."
    places = sorted(room_cells)
    generator.shuffle(places)
    for (row, col), thing in zip(places, things.ljust(len(places), "."), strict=False):
        cells[row][col] = thing
    return "".join("".join(row) + "\n" for row in cells)


def time_check(folder: str, *flags: str) -> tuple[float, str]:
    began = time.monotonic()
    done = subprocess.run([sys.argv[1], "check", folder, *flags], capture_output=True, text=True, check=False)
    return time.monotonic() - began, done.stdout.splitlines()[-1]


def walk_savings(generator: random.Random) -> list[float]:
    """For each level, the share of the nearest-first walk's steps that the checked walk saves."""
    savings: list[float] = []
    with serving(sys.argv[1]) as server:
        while len(savings) < WALKS:
            body = json.dumps({"grid": make_level(generator, "@ggg" + "$" * generator.randint(17, 200))}).encode()
            nearest_first = server.post("/roguelike/gold?path_format=corners", body).body
            if nearest_first["gold"] >= 17:
                walk = server.post("/roguelike/check?walk=true", body).body["walk"]
                savings.append(1 - walk["steps"] / nearest_first["steps"])
    return savings


def main() -> int:
    generator = random.Random(1)
    with tempfile.TemporaryDirectory() as folder:
        for number in range(LEVELS):
            Path(folder, f"{number}.txt").write_text(make_level(generator, "@>" + "$" * 12 + "g" * 10))
        plain, summary = time_check(folder)
        repairing, _ = time_check(folder, "--repair")
    saving = statistics.mean(walk_savings(generator))
    checks = {
        f"{LEVELS} levels in {plain:.2f} s: {summary}": plain < 1,
        f"with --repair in {repairing:.1f} s": repairing < 20,
        f"walks over 17 to 200 pieces: {saving:.1%} shorter than nearest first": saving >= 0.1,
    }
    return report(checks)


if __name__ == "__main__":
    sys.exit(main())
