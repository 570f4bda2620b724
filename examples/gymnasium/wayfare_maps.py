"""The maps to fly on, given as `wayfare referee` takes them."""

import re
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
import orjson
from numpy.typing import NDArray
from wayfare_client import Client

Floats = NDArray[np.float64]
MapSource = str | Path | dict[str, Any]
"""A name, a range such as `hills-0..99`, a set-up, or a file or folder as for `--input`."""
MapSources = MapSource | Sequence[MapSource]

# The ground's height is kept for each strip of this width.
STRIP = 100
STATE_FIELDS = ("x", "y", "h_speed", "v_speed", "fuel", "rotate", "power")


def expand(sources: MapSources) -> list[str | bytes]:
    """Each map's name, or else its set-up as the service takes it."""
    if isinstance(sources, dict):
        return [orjson.dumps(sources, option=orjson.OPT_SERIALIZE_NUMPY)]
    if not isinstance(sources, str | Path):
        return [each for source in sources for each in expand(source)]
    if numbered := re.fullmatch(r"(\w+)-(\d+)\.\.(\d+)", str(sources)):
        return [f"{numbered[1]}-{number}" for number in range(int(numbered[2]), int(numbered[3]) + 1)]
    if isinstance(sources, str) and re.fullmatch(r"[\w-]+", sources):
        return [sources]
    path = Path(sources)
    return expand(sorted(path.glob("[!.]*"))) if path.is_dir() else [path.read_bytes()]


def skyline_of(surface: list[list[int]]) -> Floats:
    points = np.array(surface)
    along = np.linspace(0, len(points) - 1, 5000)
    x, y = (np.interp(along, np.arange(len(points)), points[:, axis]) for axis in (0, 1))
    skyline = np.zeros(7000 // STRIP)
    np.maximum.at(skyline, (x // STRIP).astype(int).clip(max=len(skyline) - 1), y)
    return skyline


class Map:
    def __init__(self, source: str | bytes, client: Client) -> None:
        if isinstance(source, str):
            found = client.call(f"/lander/scenarios/{source}")
            self.setup: dict[str, Any] = {"scenario": source}
        else:
            # Only the service knows every form of a set-up, and its defaults.
            found = client.call("/lander/sessions", source)
            client.call(f"/lander/sessions/{found['session_id']}", method="DELETE")
            self.setup = {field: found[field] for field in ("surface", "state", "exact")}
        self.surface: list[list[int]] = found["surface"]
        self.start = [float(found["state"][field]) for field in STATE_FIELDS]
        level = [(one, other) for one, other in pairwise(self.surface) if one[1] == other[1]]
        if not level:
            raise ValueError("The surface has no level stretch to land on.")
        one, other = max(level, key=lambda ends: abs(ends[0][0] - ends[1][0]))
        self.pad = [float(value) for value in (*sorted([one[0], other[0]]), one[1])]
        self.skyline = skyline_of(self.surface)
