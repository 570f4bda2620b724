"""Draws a flight as an array of pixels, for Gymnasium's `rgb_array`."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

Image = NDArray[np.uint8]

METRES_A_PIXEL = 10
WIDTH, HEIGHT = 7000 // METRES_A_PIXEL, 3000 // METRES_A_PIXEL
# Where the centre of each pixel is, in metres.
XS = (np.arange(WIDTH)[None, :] + 0.5) * METRES_A_PIXEL
YS = (np.arange(HEIGHT)[::-1, None] + 0.5) * METRES_A_PIXEL

SKY, GROUND, PAD = (241, 244, 247), (123, 135, 148), (0, 158, 115)
CRAFT, FLAME = (31, 41, 51), (213, 94, 0)


def draw_map(surface: list[list[int]], pad: list[float]) -> Image:
    """A point is in the ground if the surface lies above it an odd number of times."""
    is_ground = np.zeros((HEIGHT, WIDTH), bool)
    for (left, left_y), (right, right_y) in map(sorted, pairwise(surface)):
        if left < right:
            is_ground ^= (left <= XS) & (right > XS) & (np.interp(XS, [left, right], [left_y, right_y]) > YS)
    image = np.where(is_ground[..., None], GROUND, SKY).astype(np.uint8)
    pad_left, pad_right, pad_y = pad
    image[(pad_left <= XS) & (pad_right >= XS) & (np.abs(YS - pad_y + 15) <= 20)] = PAD
    return image


def with_craft(background: Image, state: NDArray[np.float64]) -> Image:
    """The craft is a triangle that stands on its position. Its flame is as long as its power."""
    x, y, _, _, _, rotate, power = state
    sine, cosine = np.sin(np.radians(rotate)), np.cos(np.radians(rotate))
    upward = (YS - y) * cosine - (XS - x) * sine
    sideways = np.abs((XS - x) * cosine + (YS - y) * sine)
    image = background.copy()
    image[(upward >= 0) & (upward + 2.5 * sideways <= 150)] = CRAFT
    image[(upward < 0) & (sideways <= 20) & (-upward <= 30 * power)] = FLAME
    return image
