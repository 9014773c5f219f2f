"""Press a button: a hand does, and rings spread from it. On a low panel, arrows run down to the buttons."""

import math
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from puzzlekiosk.art import palette
from puzzlekiosk.art.paint import blend, fill, stamp
from puzzlekiosk.art.shapes import HAND, arrow, enlarged
from puzzlekiosk_hw.pure.frame import Frame

PRESS_MS = 1500
SKIN = (200, 200, 200)


def is_pressed(since_ms: int) -> bool:
    return 0.3 < since_ms / PRESS_MS % 1 < 0.8


def draw_invitation(frame: Frame, since_ms: int) -> None:
    height, width = frame.shape[:2]
    if min(width, height) < 24:
        _draw_arrows(frame, since_ms)
        return
    scale = max(min(width, height) // 30, 1)
    away = _distances(width, height, width / 2, height - 6 * scale)
    for ring, colour in enumerate(((0, 165, 150), (200, 60, 160))):
        age = max(since_ms / PRESS_MS % 1 - 0.3 - ring / 8, 0) / 0.55
        if not 0 < age < 1:
            continue
        light = np.clip(1.1 - np.abs(away - 9 * scale - age * max(width, height) * 0.7), 0, 1) * (1 - age)
        np.maximum(frame, (light[..., None] * colour).astype(np.uint8), out=frame)
    # The button, from the side. The finger meets its cap and takes it down.
    finger = round(10.5 + 5.5 * math.cos(2 * math.pi * (since_ms / PRESS_MS - 0.05)))
    cap, colour = min(finger, 8), palette.YELLOW if is_pressed(since_ms) else palette.RED
    for half, top, paint in (
        (6, cap, colour),
        (8, cap - 1, colour),
        (9, cap - 2, colour),
        (11, 2, palette.GREY),
    ):
        fill(frame, width // 2 - half * scale, height - top * scale, 2 * half * scale, top * scale, paint)
    hand = enlarged(HAND, scale)
    stamp(frame, hand, width // 2 - 5 * scale, height - finger * scale - len(hand), SKIN)


def _draw_arrows(frame: Frame, since_ms: int) -> None:
    height, width = frame.shape[:2]
    pointer = arrow("down", max(min(width // 7, height // 3), 2))
    count = min(width // (pointer.shape[1] + 1), 3)
    for index, colour in zip(range(count), (palette.YELLOW, palette.TEAL, (255, 80, 200)), strict=False):
        x = (2 * index + 1) * width // (2 * count) - pointer.shape[1] // 2
        y = (since_ms / PRESS_MS - index / 5) % 1 * (height + len(pointer)) - len(pointer)
        lower = frame.copy()
        stamp(frame, pointer, x, math.floor(y), colour)
        stamp(lower, pointer, x, math.floor(y) + 1, colour)
        blend(frame, lower, y % 1)


@lru_cache(maxsize=4)
def _distances(width: int, height: int, x: float, y: float) -> NDArray[np.float64]:
    rows, columns = np.indices((height, width)) + 0.5
    distances: NDArray[np.float64] = np.hypot(columns - x, rows - y)
    return distances
