"""Putting shapes on a frame. Whatever falls outside it is cut off."""

import numpy as np

from puzzlekiosk.art.palette import Colour
from puzzlekiosk.art.shapes import Mask
from puzzlekiosk_hw.pure.frame import Frame


def area(frame: Frame, x: int, y: int, width: int, height: int) -> Frame:
    """A part of the frame, which can be drawn on as a frame of its own."""
    return frame[max(y, 0) : max(y + height, 0), max(x, 0) : max(x + width, 0)]


def fill(frame: Frame, x: int, y: int, width: int, height: int, colour: Colour) -> None:
    area(frame, x, y, width, height)[:] = colour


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
