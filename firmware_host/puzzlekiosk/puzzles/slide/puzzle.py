"""The sliding puzzle as the engine sees it."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from puzzlekiosk.puzzles.breadth_first import shortest_way
from puzzlekiosk.puzzles.puzzle import Action, Level, Plan, Pose, Problem, Puzzle, Scene, Size
from puzzlekiosk.puzzles.slide import drawing, eight, ida, notation, rules
from puzzlekiosk.puzzles.slide.answer import KeepGoing
from puzzlekiosk.puzzles.slide.levels import scramble
from puzzlekiosk.puzzles.slide.quick import quick_solution
from puzzlekiosk.puzzles.slide.rules import GAP, Board, Shape
from puzzlekiosk_hw.pure.frame import Frame
from puzzlekiosk_hw.pure.protocols import Button

# Moves from the goal at each level. A random board comes after these.
DISTANCES = {(3, 3): (2, 4, 8, 14, 18), (4, 4): (2, 4, 8, 14, 22, 30)}
FIRST_DISTANCES = (2, 4)
MOST_CELLS_SEARCHED_WHOLE = 8


@dataclass(frozen=True)
class Slide(Puzzle[Board, int]):
    rows: int
    columns: int

    name = "slide"
    buttons = ("up", "down", "left", "right")
    directional = True
    searched = True
    press_ms = 150

    @property
    def shape(self) -> Shape:
        return Shape(self.rows, self.columns)

    @property
    def game(self) -> str:
        return str(self.shape.cells - 1) if self.rows == self.columns else f"{self.rows}x{self.columns}"

    @property
    def levels(self) -> Sequence[Level]:
        return [*map(Level, DISTANCES.get(self.shape, FIRST_DISTANCES)), Level(0, scattered=True)]

    def deal(self, level: Level, random: Random) -> Problem[Board, int]:
        goal = (*range(1, self.shape.cells), GAP)
        if level.scattered:
            return Problem(self, rules.random_board(goal, random, self.shape), goal)
        found = scramble(self.shape, goal, goal, level.size, random)
        assert found, "every level's distance can be scrambled"
        start, tiles = found
        return Problem(self, start, goal, Plan(tiles, level.size, optimal=True))

    def legal_moves(self, position: Board) -> Sequence[int]:
        return rules.legal_moves(position, self.shape)

    def apply_move(self, position: Board, move: int) -> Board:
        return rules.apply_move(position, move, self.shape)

    def plan(self, start: Board, goal: Board) -> Plan[int]:
        tiles = quick_solution(start, goal, self.shape)
        return Plan(tiles, len(tiles), optimal=False)

    def search(self, start: Board, goal: Board, keep_going: KeepGoing) -> Plan[int]:
        """In Python alone. Where there is a C core, `search.solver` takes the 4x4 boards."""
        if self.shape.cells <= MOST_CELLS_SEARCHED_WHOLE:
            return shortest_way(self, start, goal)
        if self.shape not in DISTANCES:
            return self.plan(start, goal)
        tiles = (eight.solve(start, goal) if self.rows == 3 else ida.solve(start, goal, keep_going)).tiles
        return self.plan(start, goal) if tiles is None else Plan(tiles, len(tiles), optimal=True)

    def press(self, pose: Pose[Board], button: Button) -> Action[int] | None:
        board = pose.position
        behind = rules.cell_toward(self.shape, board.index(GAP), rules.OPPOSITE[button[0].upper()])
        return None if behind is None else Action(board[behind])

    def read_position(self, text: str) -> Board:
        cells = zip(range(self.shape.cells), text.replace("/", " ").split(), strict=True)
        return notation.checked_board([int(tile) for _, tile in cells])

    def write_position(self, position: Board) -> str:
        return notation.write_board(position, self.shape)

    def fitted_to(self, position: Board) -> "Slide":
        return self if len(position) == self.shape.cells else Slide(*rules.shape_of(position))

    def sizes(self, panel: Size) -> Sequence[int]:
        return [self.rows] if self.rows == self.columns else []

    def draw(self, frame: Frame, scene: Scene[Board, int]) -> None:
        drawing.draw(frame, scene, self.shape)

    def draw_icon(self, frame: Frame) -> None:
        drawing.draw_icon(frame, self.shape)
