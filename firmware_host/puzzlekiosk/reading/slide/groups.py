"""Finds where each board begins and ends, so that a bad board spoils no other.

Rows belong together when they have each tile once. Where that fails, empty lines separate the boards.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import takewhile

from puzzlekiosk.messages import Message
from puzzlekiosk.puzzles.slide.rules import SIDES, Shape
from puzzlekiosk.reading.slide.cells import SQUARE_COUNTS, WIDEST_ROW, WORD, cell_words, numbers_in
from puzzlekiosk.reading.slide.lines import Kind, Line

ROWS = (Kind.ROW, Kind.LISTED_ROW)

_REACH = 120  # lines: the largest board may be written a cell a line
_EIGHT_TILES = set(range(1, 9))
_GRID_REACH = 24  # This many rows with no empty line between them are taken for square grids.
_NUMBERS = re.compile(r"[\s,;]*([0-9]{1,6})(?:\.0*)?(?:(?:\s*[x*,;]\s*|\s+)([0-9]{1,2}))?[\s,;:)]*")
_THOUSANDS = re.compile(r"\s*(?=\S{5,10}\s*$)[1-9][0-9]{0,2}(?:,[0-9]{3})+\s*")


def read_groups(lines: list[Line], size: Shape | None) -> Iterator[list[Line]]:
    """Groups the lines of each board, whose first line carries any stated size. Other lines stand alone."""
    at, said = 0, size
    while at < len(lines):
        rows = lines[at : at + _REACH]
        group = rows[: _whole_height(rows, said)]
        if not group or _goes_on(group, rows[len(group) :], said):
            group = [number] if (number := _as_number(rows, 0)) else _by_layout(rows, said)
        at, said = at + len(group), size or group[0].size or said
        yield group if group[0].kind is Kind.NUMBER else [group[0]._replace(size=said), *group[1:]]


@lru_cache(maxsize=1024)
def _cells(text: str) -> tuple[int, frozenset[int]]:
    """How many cells a line has, and which tiles."""
    words = cell_words(text)
    return len(words), frozenset(numbers_in(words)) - {0}


def _has_cells(line: Line) -> bool:
    return line.kind in ROWS or (line.kind is Kind.BOARD and "/" not in line.text)


def _whole_height(rows: Sequence[Line], size: Shape | None) -> int:
    """How many of the first rows have a whole board's tiles, each once. 0 if no number of them does."""
    tiles, height, width = set[int](), 0, 0
    for count, row in enumerate(takewhile(_has_cells, rows), 1):
        cells, new = _cells(row.text)
        width = max(width, cells)
        if cells < width - 1 or tiles & new or (count > 1 and not row.touches):
            break
        tiles |= new
        is_board = count > 1 if width > 1 else count in ({size.cells} if size else SQUARE_COUNTS)
        if is_board and tiles - {count * width} == set(range(1, count * width)):
            height = count
    return height


def _goes_on(grid: Sequence[Line], rest: Sequence[Line], size: Shape | None) -> bool:
    """Whether the next line belongs to the grid too: two good rows above a mistyped third are no 2x3."""
    if not rest or not _has_cells(rest[0]) or _whole_height(rest, size):
        return False
    width, (cells, new) = max(_cells(row.text)[0] for row in grid), _cells(rest[0].text)
    is_new = not any(new & _cells(row.text)[1] for row in grid)
    if width == 1:
        return cells == 1 and is_new and max(new, default=0) < 2 * len(grid)
    is_like = abs(cells - width) < 2
    belongs = (is_like or rest[0].kind in ROWS) if rest[0].touches else (is_like and is_new)
    return belongs and not _as_number(rest, 0)


def _as_number(rows: Sequence[Line], at: int) -> Line | None:
    """The line as a size or a count, or None. `2 3` and `123` may be rows, so nearby lines decide."""
    line, below = rows[at], rows[at + 1].text if rows[at + 1 :] else ""
    if line.kind is not Kind.ROW or not (found := _NUMBERS.fullmatch(line.text)):
        is_count = line.kind in (Kind.ROW, Kind.BOARD) and _THOUSANDS.fullmatch(line.text)
        return line._replace(kind=Kind.NUMBER) if is_count else None
    width, later = _cells(below)[0], rows[at + 1 :]
    if not found[2]:
        nearby = (rows[at - 1].text if at else "", below)
        is_packed = len(found[1]) > 1 and any(2 < len(text.strip(" \t,;")) < 5 for text in nearby)
        in_column = sum(row.kind is Kind.ROW and _cells(row.text)[0] == 1 for row in rows[:6]) == 6
        is_row = (
            ("," in line.text and width == 2)
            or is_packed
            or len(set(found[1])) in (3, 4)
            or (in_column and (at or not _whole_height(later, None)))
        )
        return None if is_row else line._replace(kind=Kind.NUMBER, text=found[1])
    together = [row._replace(touches=True) for row in rows[max(at - 2, 0) : at + 3]]
    if any(_whole_height(together[top : top + 3], None) == 3 for top in range(min(at, 2) + 1)):
        return None  # `4 x 5` is a row of a 3x3 with empty lines in it
    shape = Shape(int(found[1]), int(found[2]))
    is_above_it = shape.cells in (width, width * _whole_height(later, None))
    fits = "x" in line.text or is_above_it or (width in shape and width > 2 and not at)
    # A square needs no size, since its cells show it.
    if shape.rows == shape.columns > 2 and (fits or not at):
        return line._replace(kind=Kind.NUMBER, text=found[1])
    return line._replace(kind=Kind.NUMBER, size=shape) if fits and set(shape) <= set(SIDES) else None


def _by_layout(rows: list[Line], size: Shape | None) -> list[Line]:
    """The next board's lines by layout alone: it is on one line, mistyped, in hex or has numbered rows."""
    first, (width, tiles) = rows[0], _cells(rows[0].text)
    rows = [*takewhile(_has_cells, rows[: _GRID_REACH if width > 1 else _REACH])]
    if len(tiles) < width - 2 and (side := _side_of_first(rows)):
        return [first._replace(kind=Kind.REFUSED, text=Message("board.sideBySide")), *rows[1:side]]
    # A row of eight or more cells looks like a board. But two boards share tiles, and two rows do not.
    cells, others = _cells(rows[1].text) if rows[1:] else (0, tiles)
    is_wide = {width, cells} <= set(range(WIDEST_ROW, SIDES[-1] + 2)) and len(tiles & others) <= 2
    is_wide &= _EIGHT_TILES not in (tiles, others)  # A whole 3x3 is a board, even beside a row of totals.
    if not is_wide and (first.kind not in ROWS or (size and width >= max(size.cells - 1, max(size) + 1))):
        return [first]
    end, last_break = 1, 0  # Empty lines may stand inside a grid, if its rows then make a square.
    while end < len(rows) and (is_wide or rows[end].kind in ROWS) and not _as_number(rows, end):
        if not rows[end].touches:
            if end >= width or _whole_height(rows[end:], size) not in (0, width - 1 if end == 1 else 0):
                break
            last_break = end
        width, end = max(width, _cells(rows[end].text)[0]), end + 1
    end = last_break if last_break and end > width else end
    return rows[: width if width in SIDES and (end % width == 0 or end == _GRID_REACH) else end]


def _side_of_first(rows: Sequence[Line]) -> int:
    """The side of the first of several square grids that stand side by side, or else 0."""
    for side in range(3, min(len(rows), 5) + 1):
        left = [row._replace(text=" ".join(WORD.findall(row.text)[:side])) for row in rows[:side]]
        if _cells(rows[0].text)[0] >= 2 * side and _whole_height(left, None) == side:
            return side
    return 0
