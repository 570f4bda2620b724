"""Times OpenCV from a maze's text to whether its corners connect. Prints two times in milliseconds."""

import json
import sys
import time
from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

RUNS = 7


def parse(text: bytes) -> NDArray[np.uint8]:
    lines = np.frombuffer(text, np.uint8).reshape(-1, text.index(b"\n") + 1)
    cells = lines[:, :-1]
    floor: NDArray[np.bool_] = cells == ord(".")
    known = np.count_nonzero(floor) + np.count_nonzero(cells == ord("W"))
    if known != cells.size or (lines[:, -1] != ord("\n")).any():
        raise ValueError("not a maze")
    return floor.view(np.uint8)


def flood_fill(text: bytes) -> bool:
    floor = parse(text)
    cv2.floodFill(floor, None, (0, 0), (2,), flags=4)
    return bool(floor[-1, -1] == 2)


def connected_components(text: bytes) -> bool:
    _, labels = cv2.connectedComponents(parse(text), connectivity=4)
    return bool(labels[0, 0] == labels[-1, -1])


def best_time(solve: Callable[[bytes], bool], text: bytes, expected: bool) -> float:
    times = []
    for _ in range(RUNS):
        began = time.perf_counter()
        answer = solve(text)
        times.append((time.perf_counter() - began) * 1000)
        if answer != expected:
            raise ValueError(f"{solve.__name__} disagrees")
    return min(times)


def main() -> None:
    cv2.setNumThreads(1)
    text, expected = Path(sys.argv[1]).read_bytes(), sys.argv[2] == "true"
    print(json.dumps([best_time(solve, text, expected) for solve in (flood_fill, connected_components)]))


if __name__ == "__main__":
    main()
