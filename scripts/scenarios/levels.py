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
MAPS = 1000


def make_level(generator: random.Random, things: str) -> str:
    """Rooms joined by corridors, a few of which are missing, with `things` strewn in the rooms."""
    cells = [["#"] * COLS for _ in range(ROWS)]
    centres, room_cells = [], set()
    for _ in range(12):
        height, width = generator.randint(3, 7), generator.randint(5, 14)
        top, left = (
            generator.randint(1, ROWS - height - 1),
            generator.randint(1, COLS - width - 1),
        )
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


def make_tmx(generator: random.Random) -> str:
    """A fifth of its 50 by 50 cells collide."""
    tiles = ",".join(str(generator.randint(1, 200)) for _ in range(50 * 50))
    objects = "".join(
        f'<object type="{kind}" x="{16 * col}" y="{16 * generator.randrange(50)}" width="16" height="16"/>'
        for col, kind in enumerate(["Player"] + ["Coin"] * 12)
    )
    return (
        '<map orientation="orthogonal" width="50" height="50" tilewidth="16" tileheight="16">'
        '<tileset firstgid="1" source="tiles.tsx"/>'
        f'<layer name="Ground" width="50" height="50"><data encoding="csv">{tiles}</data></layer>'
        f'<objectgroup name="Things">{objects}</objectgroup></map>'
    )


def time_check(name: str, command: list[str]) -> None:
    began = time.monotonic()
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    print(f"{name} in {time.monotonic() - began:.2f} s: {done.stdout.splitlines()[-1]}")


def run(binary: str) -> None:
    generator = random.Random(1)
    with tempfile.TemporaryDirectory() as folder:
        for number in range(LEVELS):
            Path(folder, f"{number}.txt").write_text(make_level(generator, "@>" + "$" * 12 + "g" * 10))
        time_check("text", [binary, "check", folder])
        time_check("text with repairs", [binary, "check", folder, "--repair"])
    with tempfile.TemporaryDirectory() as folder:
        collides = '<properties><property name="collides" type="bool" value="true"/></properties>'
        tiles = "".join(f'<tile id="{tile}">{collides}</tile>' for tile in range(40))
        Path(folder, "tiles.tsx").write_text(f'<tileset tilewidth="16" tileheight="16">{tiles}</tileset>')
        for number in range(MAPS):
            Path(folder, f"{number}.tmx").write_text(make_tmx(generator))
        legend = '{"wall": ["collides"], "rogue": ["Player"], "gold": ["Coin"]}'
        time_check("Tiled maps", [binary, "check", folder, "--legend", legend])
