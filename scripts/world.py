"""The game world of the benchmarks."""

import random

COSTS = {"g": 2, "f": 3, "h": 5, "s": 8}
LEGEND = {"costs": [{"symbols": symbol, "cost": cost} for symbol, cost in COSTS.items()]}


def make_world(side: int, generator: random.Random) -> list[str]:
    """Patches of grass, forest, hills, swamp and lakes, with a road every 64 cells."""
    rows = [bytearray(b"g" * side) for _ in range(side)]
    for _ in range(2500 * side**2 // 1024**2):
        symbol = generator.choice([b"g", b"f", b"f", b"h", b"s", b"#"])
        row, col, radius = generator.randrange(side), generator.randrange(side), generator.randint(4, 24)
        for line in range(max(0, row - radius), min(side, row + radius)):
            half = int((radius**2 - (line - row) ** 2) ** 0.5)
            left, right = max(0, col - half), min(side, col + half)
            rows[line][left:right] = symbol * (right - left)
    for index, cells in enumerate(rows):
        cells[32::64] = b"." * len(cells[32::64])
        if index % 64 == 32:
            cells[:] = b"." * side
    return [cells.decode() for cells in rows]
