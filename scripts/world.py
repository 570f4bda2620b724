"""The game worlds of the benchmarks, and orders for their units."""

import random

from calls import Call, cell, post

COSTS = {"g": 2, "f": 3, "h": 5, "s": 8}
SIDE = 1024
LEGEND = {"costs": [{"symbols": symbol, "cost": cost} for symbol, cost in COSTS.items()]}
ONE_EDIT = [{"row": 110, "col": 110, "tile": "wall"}]
TALL_DUNGEON = b"@\n" + b".\n" * 999_997 + b"#\n$"


def make_world(side: int, generator: random.Random) -> list[str]:
    """Patches of grass, forest, hills, swamp and lakes, with a road every 64 cells."""
    rows = [bytearray(b"g" * side) for _ in range(side)]
    for _ in range(2500 * side**2 // 1024**2):
        symbol = generator.choice([b"g", b"f", b"f", b"h", b"s", b"#"])
        row, col, radius = (
            generator.randrange(side),
            generator.randrange(side),
            generator.randint(4, 24),
        )
        for line in range(max(0, row - radius), min(side, row + radius)):
            half = int((radius**2 - (line - row) ** 2) ** 0.5)
            left, right = max(0, col - half), min(side, col + half)
            rows[line][left:right] = symbol * (right - left)
    for index, cells in enumerate(rows):
        cells[32::64] = b"." * len(cells[32::64])
        if index % 64 == 32:
            cells[:] = b"." * side
    return [cells.decode() for cells in rows]


def open_cell(world: list[str], row: int, col: int, reach: int, generator: random.Random) -> dict[str, int]:
    while True:
        near = [generator.randint(max(0, at - reach), min(len(world) - 1, at + reach)) for at in (row, col)]
        if world[near[0]][near[1]] != "#":
            return {"row": near[0], "col": near[1]}


def unit_order(world: list[str], reach: int, generator: random.Random) -> dict[str, object]:
    """A unit of size 2 goes to within 3 cells of a near target. It and 49 others are walls."""
    start = open_cell(world, 0, 0, len(world) - 2, generator)
    goal, *others = [open_cell(world, start["row"], start["col"], reach, generator) for _ in range(50)]
    edits = [
        {**start, "rows": 2, "cols": 2, "tile": "wall"},
        *({**other, "tile": "wall"} for other in others),
    ]
    return {
        "start": start,
        "goal": goal,
        "edits": edits,
        "size": 2,
        "within": 3,
        "leave_start": True,
        "moves": "octile",
    }


def swamp(side: int) -> dict[str, object]:
    """The fields of a map whose every cell costs 2."""
    return {
        "grid": ["~" * side] * side,
        "legend": {"costs": [{"symbols": "~", "cost": 2}]},
    }


def near_route(map_id: str, edits: list[dict[str, object]]) -> Call:
    return post(
        "/maze/path",
        map_id=map_id,
        start=cell(100, 100),
        goal=cell(120, 125),
        edits=edits,
    )


def far_trips(world: list[str], count: int, generator: random.Random) -> list[dict[str, object]]:
    """Each has a start and a goal that are at least the world's side apart."""
    trips: list[dict[str, object]] = []
    while len(trips) < count:
        start, goal = (open_cell(world, 0, 0, len(world), generator) for _ in range(2))
        if abs(start["row"] - goal["row"]) + abs(start["col"] - goal["col"]) >= len(world):
            trips.append({"start": start, "goal": goal})
    return trips
