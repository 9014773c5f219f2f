"""The sliding puzzle as the engine sees it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

from puzzlekiosk.art.paint import Point
from puzzlekiosk.art.pictures import BUILT_IN, Picture
from puzzlekiosk.art.theme import Theme
from puzzlekiosk.errors import InputError
from puzzlekiosk.messages import Message
from puzzlekiosk.puzzles.film import Film
from puzzlekiosk.puzzles.puzzle import Action, Level, Plan, Problem, Puzzle
from puzzlekiosk.puzzles.scene import Pose, Scene, Size
from puzzlekiosk.puzzles.slide import drawing, explanation, ida, lookup, notation, rules
from puzzlekiosk.puzzles.slide.answer import MOST_CELLS_LOOKED_UP, KeepGoing, no_limit, usual_limit_s
from puzzlekiosk.puzzles.slide.layout import is_legible, layout
from puzzlekiosk.puzzles.slide.levels import scramble
from puzzlekiosk.puzzles.slide.maze import Maze
from puzzlekiosk.puzzles.slide.quick import quick_solution
from puzzlekiosk.puzzles.slide.rules import GAP, Board, Shape
from puzzlekiosk_hw.pure.frame import Frame
from puzzlekiosk_hw.pure.protocols import Button, Note

# Moves from the goal at each level. A random board comes after these.
DISTANCES, MORE_DISTANCES = (2, 4, 8, 14), {(3, 3): (18,), (4, 4): (22, 30)}
# By a board's sides, the shorter first. Up to 3x3, no board is farther from the goal (OEIS A151944).
FARTHEST_LEVEL = {(2, 2): 6, (2, 3): 21, (2, 4): 36, (3, 3): 31, (2, 5): 20, (4, 4): 40}
FARTHEST_OTHERWISE = 24
FARTHEST_SCRAMBLED_3X3 = 18  # few boards are further by the Manhattan distance alone
# A built-in picture is for a board that is near enough, and whose tiles are large enough, to show it well.
FARTHEST_PICTURED, SMALLEST_PICTURED_TILE = 18, 4
ROW_HERTZ = (1568, 1175, 784, 587, 523, 440, 392, 330, 294, 262)  # a higher row has a higher note


@dataclass(frozen=True)
class Slide(Puzzle[Board, int]):
    rows: int
    columns: int

    name = "slide"
    buttons = ("up", "down", "left", "right")
    directional = True
    press_ms = 150

    @property
    def shape(self) -> Shape:
        return Shape(self.rows, self.columns)

    @property
    def game(self) -> str:
        return {(3, 3): "8", (4, 4): "15"}.get(self.shape, str(self.shape))

    @property
    def searched(self) -> bool:
        return True

    @property
    def patience_s(self) -> float:
        return usual_limit_s(self.shape)

    @property
    def levels(self) -> Sequence[Level]:
        distances = (*DISTANCES, *MORE_DISTANCES.get(self.shape, ()))
        return [*(Level(each) for each in distances if each <= self._farthest), Level(0, scattered=True)]

    @property
    def _farthest(self) -> int:
        return FARTHEST_LEVEL.get((min(self.shape), max(self.shape)), FARTHEST_OTHERWISE)

    def check_level(self, level: Level) -> None:
        if not (level.size == 0 if level.scattered else 1 <= level.size <= self._farthest):
            raise ValueError(f'distances from 1 to {self._farthest} moves, or "scattered" for any board')

    def levels_on(self, panel: Size, wanted: Sequence[Level] = ()) -> list[Level]:
        return list(wanted or self.levels) if is_legible(panel, self.shape) else []

    def deal(self, level: Level, random: Random) -> Problem[Board, int]:
        goal = rules.gap_last(self.shape)
        if level.scattered:
            return Problem(self, rules.random_board(goal, random), goal)
        if len(goal) < 9 or (len(goal) == 9 and level.size > FARTHEST_SCRAMBLED_3X3):
            start = lookup.board_at(level.size, goal, random.random())
            return Problem(self, start, goal, self.search(start, goal, no_limit))
        found = scramble(goal, goal, level.size, random)
        assert found, "every level's distance can be scrambled"
        start, tiles = found
        return Problem(self, start, goal, Plan(tiles, level.size, optimal=True))

    def legal_moves(self, position: Board) -> Sequence[int]:
        return rules.legal_moves(position)

    def apply_move(self, position: Board, move: int) -> Board:
        return rules.apply_move(position, move)

    def plan(self, start: Board, goal: Board) -> Plan[int]:
        tiles = quick_solution(start, goal)
        return Plan(tiles, len(tiles), optimal=False)

    def search(self, start: Board, goal: Board, keep_going: KeepGoing) -> Plan[int]:
        """This searches in Python. Where there is a C core, `search.solver` takes its place."""
        is_small = len(goal) <= MOST_CELLS_LOOKED_UP
        tiles = (lookup.solve(start, goal) if is_small else ida.solve(start, goal, keep_going)).tiles
        # A search that was cut short leaves the quick way, which is not called shortest.
        return self.plan(start, goal) if tiles is None else Plan(tiles, len(tiles), optimal=True)

    def press(self, pose: Pose[Board], button: Button) -> Action[int] | None:
        board = pose.position
        behind = rules.cell_toward(self.shape, board.index(GAP), rules.OPPOSITE[button[0].upper()])
        return None if behind is None else Action(board[behind])

    def presses_at(self, pose: Pose[Board], panel: Size, point: Point, pictured: bool) -> tuple[Button, ...]:
        """A tile in line with the gap also pushes the tiles between them."""
        plan = layout(panel, self.shape, pictured)
        row = (point[1] - plan.board.y) // plan.pitch.height
        column = (point[0] - plan.board.x) // plan.pitch.width
        gap_row, gap_column = divmod(pose.position.index(GAP), self.columns)
        down, right = gap_row - row, gap_column - column
        if row not in range(self.rows) or column not in range(self.columns) or (down and right):
            return ()
        way: Button = "down" if down > 0 else "up" if down else "right" if right > 0 else "left"
        return (way,) * abs(down + right)

    def read_position(self, text: str) -> Board:
        cells = zip(range(self.shape.cells), text.replace("/", " ").split(), strict=True)
        return notation.checked_board([int(tile) for _, tile in cells], self.shape)

    def write_position(self, position: Board) -> str:
        return notation.write_board(position)

    def fitted_to(self, position: Board) -> "Slide":
        return Slide(*rules.shape_of(position))

    def sizes(self, panel: Size) -> Sequence[int]:
        return [self.rows] if self.rows == self.columns and is_legible(panel, self.shape) else []

    def why_not_shown(self, position: Board, panel: Size) -> str | None:
        if is_legible(panel, self.shape):
            return None
        return Message("rule.noRoom", panel=str(panel), shape=str(self.shape))

    def draw(self, frame: Frame, scene: Scene[Board, int]) -> None:
        drawing.draw(frame, scene, self.shape)

    def draw_icon(self, frame: Frame, theme: Theme) -> None:
        drawing.draw_icon(frame, self.shape, self.game)

    def draw_pictured_icon(self, frame: Frame, picture: Picture) -> None:
        drawing.draw_pictured_icon(frame, self.shape, picture)

    def picture(self, theme: Theme, panel: Size, number: int, level: Level | None) -> Picture | None:
        if theme.pictures:
            return theme.pictures[number % len(theme.pictures)]
        if not theme.has_pictures or level is None or level.scattered or level.size > FARTHEST_PICTURED:
            return None
        if layout(panel, self.shape, pictured=True).tile.height < SMALLEST_PICTURED_TILE:
            return None
        return list(BUILT_IN.values())[(number + self.rows - 3) % len(BUILT_IN)]

    def sound(self, position: Board, action: Action[int]) -> Sequence[Note]:
        return [Note(ROW_HERTZ[position.index(GAP) // self.columns], 60)]

    def explain(self, problem: Problem[Board, int] | None, panel: Size, theme: Theme) -> Film | None:
        if problem is None:
            return explanation.explain(explanation.usual_maze(), panel, theme)
        # IDA* proves any board that is near enough within its first thousand nodes.
        tiles = ida.solve(problem.start, problem.goal, lambda nodes: False).tiles
        if not tiles or len(tiles) > explanation.DEEPEST:
            raise InputError(Message("explain.near", limit=explanation.DEEPEST))
        return explanation.explain(Maze(problem.start, problem.goal, tuple(tiles)), panel, theme)

    def attractions(self, panel: Size, theme: Theme, random: Random) -> Iterator[Film]:
        """A picture that puts itself together, and a short way through the maze."""
        level = self.levels[:4][-1]
        problem = self.deal(level, random)
        picture = self.picture(theme, panel, int(random.random() * 100), level)
        scene = Scene[Board, int](Pose(problem.start), Pose(problem.start), 1, problem.goal, theme, picture)
        yield self.solving(problem, scene, move_ms=620)
        if self.shape == (3, 3):
            yield explanation.glimpse(panel, theme)
