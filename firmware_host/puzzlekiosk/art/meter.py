"""The meter: a tick for each move that is left, between the player and a green goal."""

from typing import NamedTuple

import numpy as np

from puzzlekiosk.art import palette
from puzzlekiosk.art.paint import fill
from puzzlekiosk_hw.pure.frame import Frame

SLACK = 2  # room for wrong moves before the ticks have to close up


class Meter(NamedTuple):
    distance: int | None  # None while it is not proved
    farthest: int  # the most that it has been, so that the ticks keep their places
    change: int = 0  # with the last move


def draw_meter(frame: Frame, meter: Meter) -> None:
    """With more moves than columns it is a bar, and only its colour shows every single move."""
    height, width = frame.shape[:2]
    goal_width = max(height, 2)
    fill(frame, width - goal_width, 0, goal_width, height, palette.GREEN)
    if not meter.distance:
        return
    room = width - goal_width - 1
    pitch = min(room // (meter.farthest + SLACK), max(room // 7, 2))
    colour = palette.WARM if meter.change < 0 else palette.COLD if meter.change > 0 else palette.GREY
    if pitch > 1:
        columns = np.arange(meter.distance * pitch - 1)
        frame[:, room - 1 - columns[columns % pitch < pitch - 1]] = colour
    else:
        length = -(-meter.distance * room // max(meter.farthest, room))
        fill(frame, room - length, 0, length, height, colour)
