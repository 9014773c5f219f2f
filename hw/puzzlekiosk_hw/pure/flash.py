"""The flash rule: no 5x5 block of LEDs swings more than 6 times within a second.

A block has four signals: its mean luminance, and its mean red, green and blue. A swing is a change in one
of them against the direction of the last swing, measured from the furthest point reached since, of 0.1 of
white in luminance or 0.4 in a colour. The arithmetic is in whole numbers, so it is exact.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from puzzlekiosk_hw.pure.wire import Light, WireFormat

BLOCK_SIDE = 5
MAX_SWINGS = 6

# A second, and two frames to spare for the time that a frame takes to reach the LEDs.
WINDOW_MS = 1070

_PARTS = 10_000
# Rows: luminance, red, green, blue. All in parts of _PARTS.
_WEIGHTS = np.array([[2126, 7152, 722], [_PARTS, 0, 0], [0, _PARTS, 0], [0, 0, _PARTS]], np.int32)
_SWING_SIZES = np.array([[1000], [4000], [4000], [4000]], np.int32)
_LONG_AGO_MS = np.iinfo(np.int64).min


class FlashGuard:
    """Follows what a display shows, from black, and refuses a frame that would be one swing too many.

    The caller leaves the last frame up in its place. A whole frame is always a true picture, and always
    within the current limit, which a mixture of two frames would not be. After WINDOW_MS of refusals, any
    frame is admitted.
    """

    def __init__(self, wire_format: WireFormat, light_of_level: Sequence[int] = range(256)) -> None:
        """`light_of_level` is each level's light, in any unit up to 8000, for LEDs that are not linear."""
        self._light_of_level = np.array(light_of_level, np.int32)
        white = light_of_level[wire_format.white_level]
        height, width = wire_format.panel_map.height, wire_format.panel_map.width
        self._block_height, self._block_width = min(BLOCK_SIDE, height), min(BLOCK_SIDE, width)
        self._swing_sizes = _SWING_SIZES * (self._block_height * self._block_width * white)
        self._furthest = self._signals(np.zeros((height, width, 3), np.uint8))
        self._directions = np.full_like(self._furthest, -1)
        # One row for each signal: the times of its latest swings, oldest first.
        self._swung_ms = np.full((self._furthest.size, MAX_SWINGS), _LONG_AGO_MS)
        self._last_swung = np.zeros(0, np.intp)

    def admit(self, light: Light, now_ms: int) -> bool:
        """Whether this may be shown now. If so, it counts as shown."""
        signals = self._signals(light)
        retreats = (self._furthest - signals) * self._directions
        swings = retreats >= self._swing_sizes
        swung = np.flatnonzero(swings)
        if swung.size:
            if self._swung_ms[swung, 0].max() >= now_ms - WINDOW_MS:
                return False
            self._swung_ms[swung, :-1] = self._swung_ms[swung, 1:]
            self._swung_ms[swung, -1] = now_ms
            self._directions[swings] *= -1
        np.copyto(self._furthest, signals, where=swings | (retreats < 0))
        self._last_swung = swung
        return True

    def arrived(self, now_ms: int) -> None:
        """The frame last admitted has reached the LEDs only now."""
        self._swung_ms[self._last_swung, -1] = now_ms

    def _signals(self, light: Light) -> NDArray[np.int32]:
        """Sums over every block: one row for each signal, one column for each block."""
        channels = self._light_of_level.take(light.transpose(2, 0, 1))
        rows = channels.shape[1] - self._block_height + 1
        columns = channels.shape[2] - self._block_width + 1
        strips = channels[:, :rows].copy()
        for down in range(1, self._block_height):
            strips += channels[:, down : down + rows]
        blocks = strips[:, :, :columns].copy()
        for across in range(1, self._block_width):
            blocks += strips[:, :, across : across + columns]
        signals: NDArray[np.int32] = np.einsum("sc,cb->sb", _WEIGHTS, blocks.reshape(3, -1))
        return signals
