"""Backtracking with no words. It is the lesson's own search, with every step that moves a tile.

The gap draws a trail behind it, and each move is a tick toward a red wall, which is the bound. At the wall
the trail turns red and is taken back. Each time that the picture comes whole, the wall closes in.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise

import numpy as np

from puzzlekiosk.art import palette
from puzzlekiosk.art.paint import Point, area, dim, ease_in_out, fill, pixels_between
from puzzlekiosk.art.palette import Colour
from puzzlekiosk.puzzles.film import Moment, Shot
from puzzlekiosk.puzzles.scene import Pose, Scene
from puzzlekiosk.puzzles.slide.backtrack import Entry, Step, search
from puzzlekiosk.puzzles.slide.drawing import draw_board
from puzzlekiosk.puzzles.slide.layout import Layout
from puzzlekiosk.puzzles.slide.rules import GAP, Board, shape_of
from puzzlekiosk.puzzles.slide.tree import Tree
from puzzlekiosk_hw.pure.frame import Frame
from puzzlekiosk_hw.pure.protocols import Note

# Of all 3x3 boards, this has one of the smallest searches that meets dead ends and finds two solutions.
USUAL_BOARD: Board = (1, 2, 3, 7, 0, 6, 5, 4, 8)
USUAL_DEPTH, ORDER = 8, "LDRU"
DEEPEST = 10  # the whole search is run before it is shown
SLOW_STEPS, SLOW_MS, QUICK_MS = 12, 620, 280
# A search of more quick steps is sampled evenly, and more slowly, since the trail then jumps.
MOST_QUICK_STEPS, SAMPLES, SAMPLE_MS = 142, 80, 420
CHANGE_MS, WALL_MS, FOUND_MS = 1200, 500, 2600
# Of the board, under the trail. At the lower one not even white against black is a flash.
SEARCHING_LIGHT, SAFE_LIGHT = 0.45, 0.34
TRAIL = (195, 195, 195)
DEAD_END, FOUND = (Note(196, 120),), (Note(784, 110), Note(1047, 110), Note(1319, 220))


@dataclass(frozen=True)
class View:
    """The search between two steps."""

    path: tuple[Board, ...]  # from the start
    bound: int


class Explanation:
    def __init__(self, start: Board, scene: Scene[Board, int], depth: int) -> None:
        self._scene, self._depth, self._shape = scene, depth, shape_of(start)
        self._light = SAFE_LIGHT if scene.picture and not scene.picture.calm else SEARCHING_LIGHT
        self._views = [View((start,), depth)]
        for step in search((Entry(start),), scene.goal, depth, ORDER):
            self._views += self._views_after(self._views[-1], step)
        self._solutions = [number for number, view in enumerate(self._views) if view.path[-1] == scene.goal]
        best = self._views[self._solutions[-1]].path
        self.shortest = tuple(before[after.index(GAP)] for before, after in pairwise(best))
        self._tree = Tree([len(view.path) - 1 for view in self._views], depth)

    def _views_after(self, view: View, step: Step) -> Sequence[View]:
        path = tuple(entry.board for entry in step.stack)
        if step.kind == "solution":
            found = View((*path, step.board), step.bound)
            return found, replace(found, path=path)
        moved = step.kind in ("advance", "bound", "exhausted") and path
        return [replace(view, path=path)] if moved else []

    def shots(self) -> Iterator[Shot]:
        """They end back on the start."""
        first, goal = self._views[0], self._scene.goal
        yield Shot(CHANGE_MS, first.path[0], partial(self._draw_light, first, 0, 1, self._light))
        steps = list(pairwise(self._views))
        is_long = len(steps) > SLOW_STEPS + MOST_QUICK_STEPS
        every, quick_ms = (len(steps) // SAMPLES + 1, SAMPLE_MS) if is_long else (1, QUICK_MS)
        for number, (last, view) in enumerate(steps):
            is_slow, is_found = number < SLOW_STEPS, view.path[-1] == goal
            if not (is_slow or is_found or number % every == 0):
                continue
            note = Note(round(440 * 2 ** (len(view.path) / 6)), 40)
            draw = partial(self._draw_step, last, view, number + 1)
            yield Shot(
                SLOW_MS if is_slow else quick_ms, view.path[-1], draw, len(view.path) - 1, notes=(note,)
            )
            if is_found:
                draw = partial(self._draw_found, last, view, number + 1)
                yield Shot(FOUND_MS, goal, draw, len(view.path) - 1, notes=FOUND)
            elif is_slow and len(view.path) > view.bound and len(view.path) > len(last.path):
                draw = partial(self._draw_light, view, number + 1, self._light, self._light)
                yield Shot(WALL_MS, view.path[-1], draw, len(view.path) - 1, notes=DEAD_END)
        yield Shot(
            CHANGE_MS,
            first.path[0],
            partial(self._draw_light, self._views[-1], len(steps), self._light, 1),
        )

    def _draw_light(
        self, view: View, number: int, before: float, after: float, frame: Frame, moment: Moment
    ) -> None:
        plan = self._draw_board(
            frame, view.path[-1], view.path[-1], 1, before + (after - before) * moment.share
        )
        colour = palette.RED if len(view.path) > view.bound else TRAIL
        self._draw_search(
            frame, plan, view, number, len(view.path) - 1, palette.dimmed(colour, 0.8 + 0.2 * moment.pulse)
        )

    def _draw_step(self, last: View, view: View, number: int, frame: Frame, moment: Moment) -> None:
        gone = ease_in_out(moment.share)
        plan = self._draw_board(frame, last.path[-1], view.path[-1], gone, self._light)
        is_retreat = len(view.path) < len(last.path)
        length = len(last.path) - 1 + (-gone if is_retreat else gone)
        shown = replace(last, path=max(last.path, view.path, key=len))
        self._draw_search(frame, plan, shown, number, length, palette.RED if is_retreat else TRAIL)

    def _draw_found(self, last: View, view: View, number: int, frame: Frame, moment: Moment) -> None:
        """The picture lights up, and then the wall comes in."""
        lit = ease_in_out(min(4 * moment.share, 4 * (1 - moment.share), 1))
        light = self._light + (0.8 - self._light) * lit
        plan = self._draw_board(frame, view.path[-1], view.path[-1], 1, light, whole=lit)
        wall = last.bound + (view.bound - last.bound) * ease_in_out(min(max(moment.share * 3 - 1.2, 0), 1))
        green = palette.dimmed(palette.GREEN, 0.8 + 0.2 * moment.pulse)
        self._draw_search(frame, plan, view, number, len(view.path) - 1, green, wall)

    def _draw_board(
        self, frame: Frame, before: Board, after: Board, gone: float, light: float, whole: float = 0
    ) -> Layout:
        scene = replace(self._scene, before=Pose(before), after=Pose(after), progress=gone, whole=whole)
        plan = draw_board(frame, scene, self._shape)
        dim(frame, light)
        return plan

    def _draw_search(
        self,
        frame: Frame,
        plan: Layout,
        view: View,
        number: int,
        length: float,
        head: Colour,
        wall: float | None = None,
    ) -> None:
        """`length` is the trail's, in moves. With a `wall`, which is then moving, all of it lights up."""
        body, wall = (TRAIL, view.bound) if wall is None else (head, wall)
        _draw_trail(frame, plan, view.path, length, body, head)
        if plan.meter:
            _draw_bound(area(frame, *plan.meter), self._depth, length, wall, body)
        if plan.spare and plan.spare.width >= 2 * self._depth + 2:
            solutions = [found for found in self._solutions if found <= number]
            self._tree.draw(area(frame, *plan.spare), number, wall, solutions)


def _draw_trail(
    frame: Frame, plan: Layout, path: Sequence[Board], length: float, body: Colour, head: Colour
) -> None:
    """Where it comes to a cell again it keeps a little to one side, so that it does not hide itself."""
    points: list[Point] = []
    cells = [board.index(GAP) for board in path]
    for index, cell in enumerate(cells):
        x, y = plan.corner(cell)
        aside = (0, 1, -1)[cells[:index].count(cell) % 3] * ((min(plan.tile) - 1) // 4)
        x, y = x + plan.tile.width // 2 + aside, y + plan.tile.height // 2 + aside
        if index:
            x, y = (x, points[-1][1]) if abs(cell - cells[index - 1]) == 1 else (points[-1][0], y)
        points.append((x, y))
    tip = points[0]
    for index, (start, end) in enumerate(pairwise(points)):
        x, y = np.rint(np.add(start, np.subtract(end, start) * min(length - index, 1))).astype(int).tolist()
        tip = x, y
        frame[pixels_between(start, tip)] = head if index == len(points) - 2 else body
    reach = int(min(plan.tile) >= 7)
    # A cross, since a square would add a flash each time that it passed.
    fill(frame, tip[0] - reach, tip[1], 2 * reach + 1, 1, head)
    fill(frame, tip[0], tip[1] - reach, 1, 2 * reach + 1, head)


def _draw_bound(frame: Frame, depth: int, length: float, wall: float, colour: Colour) -> None:
    height, width = frame.shape[:2]
    pitch = max(width // (depth + 1), 1)
    for tick in range(depth):
        light = min(max(length - tick, 0), 1)
        fill(frame, tick * pitch, 0, max(pitch - 1, 1), height, palette.mix(palette.DARK_GREY, colour, light))
    fill(frame, round(max(wall, 0) * pitch), 0, width, height, palette.RED)
