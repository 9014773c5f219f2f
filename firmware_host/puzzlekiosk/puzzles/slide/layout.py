"""Where the board goes on a panel, and what else there is room for."""

from dataclasses import dataclass
from functools import lru_cache

from puzzlekiosk.art.paint import Box, Point
from puzzlekiosk.puzzles.scene import Size
from puzzlekiosk.puzzles.slide.rules import Shape

LARGE = 48
LEAST_BESIDE = 12  # the least room beside the board that is worth a move counter
LEAST_GOAL = 13
MOST_PIPS = 6  # as on a die
MOST_ROWS_UNDER_A_GOAL = 4  # A board with more rows needs the whole height for itself.


@dataclass(frozen=True)
class Layout:
    columns: int
    board: Box
    pitch: Size
    tile: Size
    meter: Box | None
    spare: Box | None  # beside the board or above it, for the goal and the counter

    def corner(self, cell: int) -> Point:
        row, column = divmod(cell, self.columns)
        return self.board.x + column * self.pitch.width, self.board.y + row * self.pitch.height

    def goal_and_counter(self) -> tuple[Box | None, Box | None]:
        if self.spare is None:
            return None, None
        x, y, width, height = self.spare
        if width >= 2 * height >= 2 * LEAST_GOAL:
            return Box(x, y, height, height), Box(x + height, y + 2, width - height, height - 4)
        if (side := min(width, height * 2 // 3)) >= LEAST_GOAL:
            return Box(x + (width - side) // 2, y, side, side), Box(x, y + side + 2, width, height - side - 2)
        return None, Box(x, y + (height - 7) // 2, width, 7)


def _spacing(room: int, count: int, pictured: bool) -> tuple[int, int]:
    """A cell's pitch and a tile's size. Plain tiles get an odd size if they can, to centre their faces."""
    pitch = (room + 1) // count
    if pitch <= 3:
        return (pitch if pitch == 3 else 2), 2
    tile = pitch - 1 if pictured else pitch - 1 - pitch % 2
    return (tile + 1 if tile > 3 else pitch), tile


@lru_cache(maxsize=32)
def layout(panel: Size, shape: Shape, pictured: bool = False) -> Layout:
    is_roomy = min(panel) >= LARGE and panel.width < panel.height * 3 // 2
    above = panel.height * 7 // 32 if is_roomy and shape.rows <= MOST_ROWS_UNDER_A_GOAL else 0
    below = 3 if above else int(panel.height >= 12) + (panel.height >= 24 and shape.rows < 4)
    pitch_y, height = min(
        _spacing(panel.width, shape.columns, pictured),
        _spacing(panel.height - above - below, shape.rows, pictured),
    )
    # Plain tiles too low for pips are stretched into strips, where there is room.
    pitch_x, width = (
        _spacing(panel.width, shape.columns, False) if height < 3 and not pictured else (pitch_y, height)
    )
    across, down = (shape.columns - 1) * pitch_x + width, (shape.rows - 1) * pitch_y + height
    top = above + max(panel.height - above - below - 1 - down, 0) // 2
    beside = not above and panel.width - across - top >= max(LEAST_BESIDE, across // 2)
    left = top if beside else (panel.width - across) // 2
    spare = Box(left + across + 2, top, panel.width - left - across - 2, down) if beside else None
    bar = min(max(panel.height - top - down - 1, 1), max(below, 2))
    return Layout(
        shape.columns,
        Box(left, top, across, down),
        Size(pitch_x, pitch_y),
        Size(width, height),
        Box(left, panel.height - bar, panel.width - 2 * left, bar) if below else None,
        Box(1, 0, panel.width - 2, above - 1) if above else spare,
    )


def is_legible(panel: Size, shape: Shape) -> bool:
    """The board fits, and each tile has room to tell its column: by a digit, by pips, or by single pixels."""
    plan = layout(panel, shape)
    width, height = plan.tile
    fits = plan.board.width <= panel.width and plan.board.height + bool(plan.meter) <= panel.height
    most_columns = 10 if height >= 5 else MOST_PIPS if height >= 3 else (width + 1) // 2
    return fits and shape.columns <= max(most_columns, 4)
