"""A search as a tree that grows to the right, for a panel with room beside the board."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from puzzlekiosk.art import palette
from puzzlekiosk.art.paint import Point, fill, pixels_between
from puzzlekiosk_hw.pure.frame import Frame

GIVEN_UP = (95, 60, 150)


class Tree:
    def __init__(self, depths: Sequence[int], deepest: int) -> None:
        """`depths` is the depth after each step. A branch is as far down as the dead ends before it."""
        self._deepest, self._dead_ends = deepest, 0
        path: tuple[int, ...] = (0,)
        self._paths = [path]  # after each step, the branch that it is on at each depth
        for before, depth, after in zip(depths, depths[1:], [*depths[2:], 0], strict=False):
            path = (*path, self._dead_ends) if depth > before else path[:-1]
            self._dead_ends += before < depth > after
            self._paths.append(path)
        self._grown_at: NDArray[np.intp] | None = None  # for each pixel, the step that reaches it

    def draw(self, frame: Frame, step: int, bound: float, solutions: Sequence[int]) -> None:
        if self._grown_at is None:
            self._grown_at = np.full(frame.shape[:2], len(self._paths))
            for number, path in reversed(list(enumerate(self._paths))):
                for ends in pairwise(self._points(frame, path)[-2:]):
                    self._grown_at[pixels_between(*ends)] = number
        frame[self._grown_at <= step] = GIVEN_UP
        fill(frame, round(max(bound, 0) * self._pitch(frame)) + 1, 0, 1, len(frame), palette.RED)
        for number, colour in (*((found, palette.GREEN) for found in solutions), (step, palette.WHITE)):
            for ends in pairwise(self._points(frame, self._paths[number])):
                frame[pixels_between(*ends)] = palette.GREEN if number in solutions else colour

    def _pitch(self, frame: Frame) -> int:
        return max((frame.shape[1] - 2) // max(self._deepest, 1), 1)

    def _points(self, frame: Frame, path: Sequence[int]) -> list[Point]:
        pitch, branches = self._pitch(frame), max(self._dead_ends - 1, 1)
        return [(depth * pitch, branch * (len(frame) - 1) // branches) for depth, branch in enumerate(path)]
