"""The tree of a maze's ways as pixels. A tree too large to fit shows only the present way's forks."""

from collections.abc import Mapping

from puzzlekiosk.art import palette
from puzzlekiosk.art.paint import Box, Point, area, fill
from puzzlekiosk.art.palette import Colour
from puzzlekiosk.puzzles.slide.maze import Maze, Way
from puzzlekiosk_hw.pure.frame import Frame

UNTRIED, TRIED, TAKEN = (72, 72, 80), (175, 20, 0), (205, 205, 205)
LEAST_PITCH = 2
DEEPEST_WHOLE = 4


class Tree:
    def __init__(self, maze: Maze, box: Box) -> None:
        self._box = box
        self._drawn: tuple[Maze, Mapping[Way, Colour]] | None = None  # Branches change only at a step.
        ways = _all_ways(maze, ()) if maze.limit <= DEEPEST_WHOLE else []
        leaves = [way for way in ways if len(way) == maze.limit]
        self._reach = int(box.height >= 10) * max(box.height // 13, 1)  # the marker's radius
        self._levels = min(maze.limit, (box.height - 1 - 2 * self._reach) // LEAST_PITCH)
        pitch = (box.width + 1) // max(len(leaves), 1)
        self._line = max(min(self._reach, pitch - 1), 1)  # the thickness of a branch
        self._whole: dict[Way, Point] = {}
        for way in reversed(ways) if leaves and pitch >= LEAST_PITCH and self._levels == maze.limit else ():
            below = [self._whole[*way, tile][0] for tile in maze.branches(way)]
            left = box.x + (box.width - pitch * (len(leaves) - 1)) // 2
            x = (below[0] + below[-1]) // 2 if below else left + pitch * leaves.index(way)
            self._whole[way] = x, self._y(len(way))

    def points(self, maze: Maze) -> dict[Way, Point]:
        if self._whole:
            return self._whole
        deepest = min(len(maze.way) + 1, maze.limit)
        top, middle = max(deepest - self._levels, 0), self._box.x + self._box.width // 2
        points = {maze.way[:top]: (middle, self._y(0))}
        for depth in range(top, deepest):
            tiles, pitch = maze.branches(maze.way[:depth]), max(self._box.width // 5, LEAST_PITCH)
            for at, tile in enumerate(tiles):
                x = middle + (2 * at - len(tiles) + 1) * pitch // 2
                points[*maze.way[:depth], tile] = x, self._y(depth + 1 - top)
        return points

    def draw(
        self, frame: Frame, maze: Maze, colours: Mapping[Way, Colour], marker: Point | None = None
    ) -> None:
        """`colours` gives a colour to each branch that may be taken now."""
        if self._drawn != (maze, colours):
            self._drawn, self._branches = (maze, colours), frame * 0
            self._draw_branches(self._branches, maze, colours)
        area(frame, *self._box)[:] = area(self._branches, *self._box)
        (x, y), side = marker or self.points(maze)[maze.way], 2 * self._reach + 1
        colour = palette.RED if maze.is_dead_end and not marker else _way_colour(maze)
        fill(frame, x - side // 2, y - side // 2, side, side, colour)

    def _draw_branches(self, frame: Frame, maze: Maze, colours: Mapping[Way, Colour]) -> None:
        points = self.points(maze)
        taken = {maze.way[: depth + 1]: _way_colour(maze) for depth in range(len(maze.way))}
        tried = {way: TRIED for way in points if maze.is_tried(way)}
        # Branches share pixels, so the more important ones are drawn later.
        layers = dict.fromkeys(points, UNTRIED), tried, taken, colours
        for way, colour in (branch for layer in layers for branch in layer.items()):
            if way and way in points and way[:-1] in points:
                (from_x, from_y), (x, y) = points[way[:-1]], points[way]
                fill(frame, min(x, from_x), from_y, abs(x - from_x) + self._line, self._line, colour)
                fill(frame, x, from_y, self._line, y - from_y + 1, colour)

    def between(self, before: Maze, after: Maze, share: float) -> Point:
        """The marker's place as it moves along a branch, which goes across and then down."""
        upper, lower = sorted((before, after), key=lambda maze: len(maze.way))
        points = self.points(after)
        (from_x, from_y), (x, y) = (points.get(maze.way, points[after.way]) for maze in (upper, lower))
        gone = round((abs(x - from_x) + y - from_y) * (share if lower is after else 1 - share))
        across = min(gone, abs(x - from_x))
        return from_x + (across if x > from_x else -across), from_y + gone - across

    def _y(self, level: int) -> int:
        return self._box.y + self._reach + level * (self._box.height - 1 - 2 * self._reach) // self._levels


def _way_colour(maze: Maze) -> Colour:
    return palette.GREEN if maze.is_found else TAKEN


def _all_ways(maze: Maze, way: Way) -> list[Way]:
    return [way, *(below for tile in maze.branches(way) for below in _all_ways(maze, (*way, tile)))]
