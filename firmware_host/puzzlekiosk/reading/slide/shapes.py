"""What tells a board's shape, where its lines alone do not: a size, or the tiles themselves."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby

from puzzlekiosk.errors import InputError
from puzzlekiosk.puzzles.slide.rules import SIDES, Shape
from puzzlekiosk.reading.slide.cells import WIDEST_ROW, WORD, cell_words, numbers_in
from puzzlekiosk.reading.slide.layout import read_grid
from puzzlekiosk.reading.slide.lines import Kind, Line

ROWS = (Kind.ROW, Kind.LISTED_ROW)

_TWO_SIDES = re.compile(r"[\s,;]*([0-9]{1,2})(?:\s*[x*,;]\s*|\s+)([0-9]{1,2})[\s,;:]*")


def with_sizes(lines: list[Line], size: Shape | None) -> Iterator[Line]:
    """Each line learns its size: from the option, or from a size line such as `2x3` or `2 3` above it."""
    said, index, reach = size, -1, SIDES[-1]
    filled = [line for line in lines if line.kind is not Kind.EMPTY]
    for line in lines:
        index += line.kind is not Kind.EMPTY
        if (shape := _two_sides(line)) and _is_size_line(
            line, shape, filled[max(index - reach, 0) : index], filled[index + 1 : index + 1 + reach]
        ):
            said = size or shape
            yield line._replace(kind=Kind.SIZE, size=shape)
        elif said is None:
            yield line
        elif line.kind in ROWS and len(cell_words(line.text)) >= max(said.cells - 1, max(said) + 1):
            yield line._replace(kind=Kind.BOARD, size=said)
        else:
            yield line._replace(size=said)


def _two_sides(line: Line) -> Shape | None:
    if line.kind in ROWS and (found := _TWO_SIDES.fullmatch(line.text)):
        rows, columns = map(int, found.groups())
        # A larger square is known by its count of cells.
        if (rows != columns or rows == 2) and rows in SIDES and columns in SIDES:
            return Shape(rows, columns)
    return None


def _is_size_line(line: Line, shape: Shape, above: Sequence[Line], below: Sequence[Line]) -> bool:
    """`2 3` and `2 x 3` may as well be rows. Only a board beside them can tell."""
    width = len(cell_words(below[0].text)) if below else 0
    if width == shape.cells or width * whole_height(below) == shape.cells:
        return not _ends_a_grid([*above, line])
    # The board below is mistyped, or written in another way.
    if not ("x" in line.text or (width in shape and width > 2)):
        return False
    return not any(_ends_a_grid([*above, line, *below[:more]], more + 1) for more in range(len(below) + 1))


def _ends_a_grid(lines: Sequence[Line], least_rows: int = 1) -> bool:
    for height in range(max(least_rows, 2), min(len(lines), SIDES[-1]) + 1):
        if any(line.kind not in ROWS for line in lines[-height:]):
            break
        with suppress(InputError):
            return bool(read_grid([line.text for line in lines[-height:]], stacked=True))
    return False


def with_wide_rows(lines: list[Line]) -> Iterator[Line]:
    """A row of eight cells or more passes for a board. But boards share their tiles, and rows do not."""
    for is_wide, run in groupby(lines, _is_wide):
        group = list(run)
        are_rows = is_wide and len(group) > 1 and _are_wide_rows(group[0], group[1])
        yield from (line._replace(kind=Kind.ROW) for line in group) if are_rows else group


def _is_wide(line: Line) -> bool:
    if line.kind is Kind.ROW:  # of eight cells, if one is an empty gap
        return len(WORD.findall(line.text)) == WIDEST_ROW
    return line.kind is Kind.BOARD and "/" not in line.text


def _are_wide_rows(*lines: Line) -> bool:
    """With room for a row's number, an empty gap and a mistyped tile."""
    first, second = (numbers_in(WORD.findall(line.text)) for line in lines)
    widths = range(WIDEST_ROW, SIDES[-1] + 2)
    return len(first) in widths and len(second) in widths and len({*first} & {*second}) <= 2


def whole_height(rows: Sequence[Line]) -> int:
    """How many of the first rows have a whole board's tiles, each once. 0 if no number of them does."""
    tiles: set[int] = set()
    height = width = 0
    for count, row in enumerate(rows[: SIDES[-1]], 1):
        words = cell_words(row.text)
        width, new = max(width, len(words)), set(numbers_in(words)) - {0}
        if row.kind not in ROWS or len(words) < width - 1 or tiles & new:
            break
        tiles |= new
        if count > 1 and tiles - {count * width} == set(range(1, count * width)):
            height = count
    return height
