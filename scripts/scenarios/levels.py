"""`wayfare check` on generated levels."""

import random
import subprocess
import tempfile
import time
from itertools import pairwise
from pathlib import Path

ROWS = 24
COLS = 80
LEVELS = 2000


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


def run(binary: str) -> None:
    generator = random.Random(1)
    with tempfile.TemporaryDirectory() as folder:
        for number in range(LEVELS):
            Path(folder, f"{number}.txt").write_text(make_level(generator, "@>" + "$" * 12 + "g" * 10))
        for command in ["check"], ["check", "--repair"]:
            began = time.monotonic()
            done = subprocess.run([binary, *command, folder], capture_output=True, text=True, check=False)
            print(f"{' '.join(command)} in {time.monotonic() - began:.2f} s: {done.stdout.splitlines()[-1]}")
