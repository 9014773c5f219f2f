"""Putting shapes on a frame. Whatever falls outside it is cut off."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzlekiosk.art.palette import Colour
from puzzlekiosk.art.shapes import Mask
from puzzlekiosk_hw.pure.frame import Frame

PULSE_MS = 1200

Point = tuple[int, int]


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int


def area(frame: Frame, x: int, y: int, width: int, height: int) -> Frame:
    """A part of the frame, which can be drawn on as a frame of its own."""
    return frame[max(y, 0) : max(y + height, 0), max(x, 0) : max(x + width, 0)]


def fill(frame: Frame, x: int, y: int, width: int, height: int, colour: Colour) -> None:
    area(frame, x, y, width, height)[:] = colour


def framed(frame: Frame, colour: Colour) -> Frame:
    """Draws a line round the edge, and returns what is within it, less a dark margin."""
    frame[[0, -1]] = frame[:, [0, -1]] = colour
    return frame[2:-2, 2:-2]


def _overlap(target: Frame, x: int, y: int) -> tuple[slice, slice]:
    """The part of something at (x, y) that landed on `target`."""
    left, top = max(-x, 0), max(-y, 0)
    return slice(top, top + target.shape[0]), slice(left, left + target.shape[1])


def paste(frame: Frame, picture: Frame, x: int, y: int) -> None:
    target = area(frame, x, y, picture.shape[1], picture.shape[0])
    target[:] = picture[_overlap(target, x, y)]


def stamp(frame: Frame, shape: Mask, x: int, y: int, colour: Colour) -> None:
    target = area(frame, x, y, shape.shape[1], shape.shape[0])
    target[shape[_overlap(target, x, y)]] = colour


def stamp_centred(frame: Frame, shape: Mask, colour: Colour) -> None:
    x, y = (frame.shape[1] - shape.shape[1]) // 2, (frame.shape[0] - shape.shape[0]) // 2
    stamp(frame, shape, x, y, colour)


@lru_cache(maxsize=4096)
def pixels_between(start: Point, end: Point) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The rows and the columns of a straight line, as an index into a frame."""
    steps = max(abs(end[0] - start[0]), abs(end[1] - start[1]))
    columns, rows = np.floor(np.linspace(start, end, steps + 1) + 0.5).astype(np.intp).T
    return rows, columns


def blend(frame: Frame, other: Frame, share_of_other: float) -> None:
    weight = round(share_of_other * 256)
    frame[:] = (frame.astype(np.uint16) * (256 - weight) + other.astype(np.uint16) * weight) >> 8


def dim(frame: Frame, share_left: float) -> None:
    frame[:] = (frame.astype(np.uint16) * round(share_left * 256)) >> 8


def progress(now_ms: int, start_ms: int, duration_ms: int) -> float:
    """How far something has got, from 0 to 1."""
    if now_ms >= start_ms + duration_ms:
        return 1.0
    return max(now_ms - start_ms, 0) / max(duration_ms, 1)


def pulse(now_ms: int) -> float:
    """Slowly from 1 to 0 and back, for whatever asks for attention."""
    return (1 + math.cos(2 * math.pi * (now_ms % PULSE_MS) / PULSE_MS)) / 2


def ease_out(share: float) -> float:
    return 1 - (1 - share) ** 2


def ease_in_out(share: float) -> float:
    return share * share * (3 - 2 * share)
