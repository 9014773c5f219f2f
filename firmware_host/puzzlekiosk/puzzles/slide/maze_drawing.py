"""The explanation of backtracking as pixels: the board, the goal, the moves that are left, and the tree.

A tile that may slide has a ring in the colour of its branch.
"""

from dataclasses import replace

from puzzlekiosk.art import palette
from puzzlekiosk.art.paint import Box, Point, area, blend, dim, ease_in_out, ease_out, fill, stamp_centred
from puzzlekiosk.art.palette import Colour
from puzzlekiosk.art.pictures import Drawing, box, less, oval
from puzzlekiosk.art.shapes import arrow, cross
from puzzlekiosk.art.theme import Theme
from puzzlekiosk.puzzles.film import Moment, draw_finale
from puzzlekiosk.puzzles.scene import Pose, Scene, Size
from puzzlekiosk.puzzles.slide.drawing import draw_board, draw_goal
from puzzlekiosk.puzzles.slide.layout import Layout, layout
from puzzlekiosk.puzzles.slide.maze import Maze
from puzzlekiosk.puzzles.slide.maze_tree import Tree
from puzzlekiosk.puzzles.slide.rules import GAP, Board, Shape, shape_of, tile_direction
from puzzlekiosk_hw.pure.frame import Frame
from puzzlekiosk_hw.pure.protocols import Button

BRANCHES = ((0, 200, 235), (235, 70, 235), (140, 140, 255), (0, 170, 140))
BACK = (255, 110, 0)
NAVY, GOLD = (0, 45, 150), (225, 185, 0)
# In two colours, so that the rings stand out. A tile in the wrong place breaks the face's outline.
SMILE = Drawing(
    (NAVY,) * 4,
    [
        (GOLD, less(oval(0.5, 0.5, 0.5), oval(0.5, 0.5, 0.4))),
        (GOLD, box(0.36, 0.35, 0.42, 0.5)),
        (GOLD, box(0.58, 0.35, 0.64, 0.5)),
        (GOLD, box(0.36, 0.71, 0.64, 0.77)),
        (GOLD, box(0.24, 0.59, 0.3, 0.65)),
        (GOLD, box(0.3, 0.65, 0.36, 0.71)),
        (GOLD, box(0.64, 0.65, 0.7, 0.71)),
        (GOLD, box(0.7, 0.59, 0.76, 0.65)),
    ],
)
LEAST_TREE = Size(8, 5)
LEAST_BESIDE = 9
BUTTONS: dict[str, Button] = {"U": "up", "D": "down", "L": "left", "R": "right"}


def button_for(board: Board, tile: int) -> Button:
    return BUTTONS[tile_direction(board, tile)]


class MazeDrawing:
    def __init__(self, maze: Maze, panel: Size, theme: Theme) -> None:
        self._shape = shape_of(maze.goal)
        self._plan, tree, self._beside = _rooms(panel, self._shape)
        self._tree = tree and Tree(maze, tree)
        is_pictured = theme.has_pictures and self._plan.tile.height >= max(self._shape)
        picture = (*theme.pictures, SMILE)[0] if is_pictured else None
        self._scene = Scene[Board, int](Pose(maze.goal), Pose(maze.goal), 1, maze.goal, theme, picture)

    def draw_goal(self, maze: Maze, frame: Frame, moment: Moment) -> None:
        """The goal's picture, whole at first and then with its gap."""
        whole = min(max(2.5 - 4 * moment.share, 0), 1)
        draw_board(frame, replace(self._scene, whole=whole), self._shape, self._plan)
        self._draw_beside(frame, maze)

    def draw_mixing(self, maze: Maze, frame: Frame, moment: Moment) -> None:
        """Fades from the goal to the start. Showing the moves that mix it would give the solution away."""
        goal = frame.copy()
        self.draw_goal(maze, goal, moment._replace(share=1))
        self._draw(frame, maze, maze)
        blend(frame, goal, 1 - ease_in_out(moment.share))

    def draw_asking(self, maze: Maze, frame: Frame, moment: Moment) -> None:
        branches = maze.branches(maze.way)
        onward = {tile: BRANCHES[branches.index(tile)] for tile in maze.untried}
        self._draw_board(frame, maze, maze)
        for tile, colour in (onward or {maze.way[-1]: BACK}).items():
            self._draw_ring(frame, maze.board, tile, palette.dimmed(colour, 0.92 + 0.08 * moment.pulse))
        if self._tree:
            ways = {(*maze.way, tile): colour for tile, colour in onward.items()}
            self._tree.draw(frame, maze, ways or {maze.way: BACK})

    def draw_sliding(self, before: Maze, maze: Maze, frame: Frame, moment: Moment) -> None:
        self._draw(frame, before, maze, ease_out(moment.share))

    def draw_found(self, maze: Maze, frame: Frame, moment: Moment) -> None:
        self._draw(frame, maze, maze, whole=min(2 * moment.share, 1))

    def draw_end(self, maze: Maze, frame: Frame, moment: Moment) -> None:
        self._draw(frame, maze, maze, whole=1)
        draw_finale(frame, moment)

    def button_at(self, maze: Maze, point: Point) -> Button | None:
        """The button that a touch stands for: that of the nearest movable tile, or end of a branch."""
        plan, board = self._plan, maze.board
        ways = {tile: (*maze.way, tile) for tile in maze.branches(maze.way)}
        ways |= dict.fromkeys(maze.way[-1:], maze.way[:-1])  # the way back
        points = self._tree.points(maze) if self._tree else {}
        places = [(points[way], tile) for tile, way in ways.items() if way in points]
        for tile in ways:
            x, y = plan.corner(board.index(tile))
            places.append(((x + plan.tile.width // 2, y + plan.tile.height // 2), tile))
        away, tile = min((max(abs(x - point[0]), abs(y - point[1])), tile) for (x, y), tile in places)
        return button_for(board, tile) if away <= plan.pitch.height // 2 + 1 else None

    def _draw(self, frame: Frame, before: Maze, maze: Maze, gone: float = 1, whole: float = 0) -> None:
        self._draw_board(frame, before, maze, gone, whole)
        if self._tree:
            self._tree.draw(frame, maze, {}, self._tree.between(before, maze, gone) if gone < 1 else None)

    def _draw_board(self, frame: Frame, before: Maze, maze: Maze, gone: float = 1, whole: float = 0) -> None:
        scene = replace(
            self._scene, before=Pose(before.board), after=Pose(maze.board), progress=gone, whole=whole
        )
        draw_board(frame, scene, self._shape, self._plan)
        self._draw_beside(frame, maze, is_stuck=maze.is_dead_end and gone == 1)

    def _draw_beside(self, frame: Frame, maze: Maze, is_stuck: bool = False) -> None:
        """The goal, and under it a pip for each move that is left. At a dead end the goal is crossed out."""
        if not self._beside:
            return
        x, y, side, height = self._beside
        fill(frame, x, y, side, side, palette.RED if is_stuck else palette.GREEN)
        goal = area(frame, x + 1, y + 1, side - 2, side - 2)
        goal[:] = palette.BLACK
        draw_goal(goal, self._scene, self._shape)
        if is_stuck:
            dim(goal, 0.5)
            stamp_centred(goal, cross(side - 4), palette.RED)
        pitch = (side + 1) // maze.limit
        size = min(max(pitch - 1, 1), height - side - 2)
        for pip in range(maze.limit if pitch else 0):
            colour = palette.WHITE if pip < maze.limit - len(maze.way) else (56, 56, 56)
            fill(frame, x + pip * pitch, y + side + 2, size, size, colour)

    def _draw_ring(self, frame: Frame, board: Board, tile: int, colour: Colour) -> None:
        """A ring round the tile, and an arrow in the gap. Tiles that touch have room only for the arrow."""
        plan = self._plan
        x, y = plan.corner(board.index(tile))
        if plan.pitch.height > plan.tile.height >= 3:
            ring = area(frame, x - 1, y - 1, plan.tile.width + 2, plan.tile.height + 2)
            ring[[0, -1]] = ring[:, [0, -1]] = colour
        gap, way = area(frame, *plan.corner(board.index(GAP)), *plan.tile), button_for(board, tile)
        head = arrow(way, max((len(gap) + 1) // 3, 1))
        rows, columns = head.shape
        edge = {"up": gap[-rows:], "down": gap[:rows], "left": gap[:, -columns:], "right": gap[:, :columns]}
        stamp_centred(edge[way], head, colour)


def _rooms(panel: Size, shape: Shape) -> tuple[Layout, Box | None, Box | None]:
    """Places the board, the tree, and the goal with its pips. A wide panel has the tree at the side."""
    width, height = panel
    is_wide = width >= 2 * height
    room = Size(width // 2, height) if is_wide else Size(width, height * 19 // 32)
    margin = int(min(room) >= 16)  # for the rings
    pitch = min((room.width - margin) // shape.columns, (room.height - margin) // shape.rows)
    tile = pitch - 1 if margin and pitch > 3 else pitch
    board = Box(margin, margin, pitch * (shape.columns - 1) + tile, pitch * (shape.rows - 1) + tile)
    left, top = board.width + 2 * margin + 1, board.height + 2 * margin + 1
    tree = Box(left, 0, width - left, height) if is_wide else Box(0, top, width, height - top)
    if tile < 2 or tree.width < LEAST_TREE.width or tree.height < LEAST_TREE.height:
        return layout(panel, shape), None, None
    side = min(width - left - 1, board.height * 2 // 3)
    beside = Box(width - side, margin, side, board.height) if not is_wide and side >= LEAST_BESIDE else None
    if not (beside or is_wide):
        board = board._replace(x=(width - board.width) // 2)
    return Layout(shape.columns, board, Size(pitch, pitch), Size(tile, tile), None, None), tree, beside
