"""A frame: what the matrix should show, before gamma, brightness and the limits."""

import numpy as np
from numpy.typing import NDArray

# Shape (height, width, 3), red, green, blue, with row 0 at the top. Values are as a screen would take them:
# the light given is (value / 255) ** GAMMA.
Frame = NDArray[np.uint8]

GAMMA = 2.2


def blank_frame(width: int, height: int) -> Frame:
    return np.zeros((height, width, 3), np.uint8)
