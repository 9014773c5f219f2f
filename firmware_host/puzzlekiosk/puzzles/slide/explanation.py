"""Backtracking with no words, as a maze. Each slide is a step in the tree of ways that lies under the board.

The film asks only for what a backtracking search may do next, so the visitor carries out such a search.
"""

from collections.abc import Callable, Generator
from dataclasses import replace
from functools import partial
from typing import Any

from puzzlekiosk.art.theme import Theme
from puzzlekiosk.puzzles.film import FANFARE, Film, Moment, Shot, Shots
from puzzlekiosk.puzzles.scene import Size
from puzzlekiosk.puzzles.slide.maze import Maze
from puzzlekiosk.puzzles.slide.maze_drawing import MazeDrawing, button_for
from puzzlekiosk.puzzles.slide.rules import Shape, gap_last
from puzzlekiosk_hw.pure.frame import Frame
from puzzlekiosk_hw.pure.protocols import Button, Note

DEEPEST = 10
DEEPEST_BY_HAND, STEPS_BY_HAND = 4, 10  # A deeper maze finishes by itself after this many steps.
MOST_HURRIED, HURRIED_MS = 40, 450
ENOUGH_DEAD_ENDS = 3  # With nobody playing, the film takes only correct turns after this many dead ends.
CHOOSE_MS, SLIDE_MS, DEAD_END_MS = 1300, 450, 700
GOAL_MS, MIX_MS, FOUND_MS, END_MS = 2000, 1000, 1500, 6000
CUE_HERTZ: dict[Button, int] = {"up": 1568, "right": 1047, "left": 659, "down": 392}
DEAD_END = (Note(196, 200),)


def usual_maze() -> Maze:
    """Its ten ways fit across 32 LEDs. Searched from the left, the solution comes after four dead ends."""
    return Maze((1, 0, 3, 4, 2, 6, 7, 5, 8), gap_last(Shape(3, 3)), solution=(2, 5, 8))


def explain(maze: Maze, panel: Size, theme: Theme) -> Film:
    drawing = MazeDrawing(maze, panel, theme)

    def shots() -> Shots:
        yield _shot(maze, GOAL_MS, drawing.draw_goal)
        yield _shot(maze, MIX_MS, drawing.draw_mixing)
        found = yield from _search(maze, drawing, CHOOSE_MS, ENOUGH_DEAD_ENDS)
        # A press in the last shot starts a game, so this shot lets someone still pressing see the picture.
        yield replace(_shot(found, FOUND_MS, drawing.draw_found), notes=FANFARE)
        yield _shot(found, END_MS, drawing.draw_end)

    return Film(maze.start, maze.goal, shots())


def glimpse(panel: Size, theme: Theme) -> Film:
    """For passers-by: a wrong way, a step back, and the correct way."""
    maze = Maze((1, 2, 3, 4, 5, 6, 0, 7, 8), gap_last(Shape(3, 3)), solution=(7, 8))
    drawing = MazeDrawing(maze, panel, theme)

    def shots() -> Shots:
        found = yield from _search(maze, drawing, SLIDE_MS, 1)
        yield _shot(found, 2 * FOUND_MS, drawing.draw_found)

    return Film(maze.start, maze.goal, shots())


def _search(maze: Maze, drawing: MazeDrawing, choose_ms: int, dead_ends: int) -> Generator[Shot, Any, Maze]:
    steps = 0
    while not maze.is_found and (maze.limit <= DEEPEST_BY_HAND or steps < STEPS_BY_HAND):
        tiles = {button_for(maze.board, tile): tile for tile in _by_preference(maze, dead_ends)}
        cue = tuple(note for button in tiles for note in (Note(0, 90), Note(CUE_HERTZ[button], 70)))
        touched = partial(drawing.button_at, maze)
        button = yield replace(
            _shot(maze, choose_ms, drawing.draw_asking), asks=tuple(tiles), notes=cue, touched=touched
        )
        before, maze, steps = maze, maze.after(tiles[button]), steps + 1
        yield replace(_sliding(before, maze, SLIDE_MS, drawing), gives_way=not maze.is_found)
        if maze.is_dead_end:
            yield replace(_shot(maze, DEAD_END_MS, drawing.draw_asking), gives_way=True, notes=DEAD_END)
    rest = [maze]
    while not rest[-1].is_found:
        rest.append(rest[-1].after(_by_preference(rest[-1], 0)[0]))
    stride = len(rest) // MOST_HURRIED + 1
    for at in range(1, len(rest)):
        if at % stride == 0 or at >= len(rest) - maze.limit:
            yield _sliding(rest[at - 1], rest[at], HURRIED_MS, drawing)
    return rest[-1]


def _by_preference(maze: Maze, dead_ends: int) -> list[int]:
    """From the left, but the correct choice is last until a dead end, and first after `dead_ends`."""

    def place(tile: int) -> int:
        is_right = (*maze.way, tile) == maze.solution[: len(maze.way) + 1]
        return is_right * (-1 if maze.dead_ends >= dead_ends else maze.dead_ends == 0)

    return sorted(maze.choices, key=place)


def _sliding(before: Maze, maze: Maze, duration_ms: int, drawing: MazeDrawing) -> Shot:
    note = Note(round(440 * 2 ** (len(maze.way) / 6)), 60)  # higher as the way gets longer
    return replace(_shot(maze, duration_ms, partial(drawing.draw_sliding, before)), notes=(note,))


def _shot(maze: Maze, duration_ms: int, draw: Callable[[Maze, Frame, Moment], None]) -> Shot:
    return Shot(duration_ms, maze.board, partial(draw, maze), len(maze.way), tried=maze.dead_ends)
