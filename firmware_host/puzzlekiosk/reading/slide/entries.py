"""Groups lines into boards, so that a bad one spoils no other."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from puzzlekiosk.errors import InputError, reason
from puzzlekiosk.messages import Message
from puzzlekiosk.messages.english import quoted
from puzzlekiosk.puzzles.slide.rules import SIDES, Board, Shape, shape_of
from puzzlekiosk.reading.slide.cells import (
    SQUARE_COUNTS,
    WORD,
    cell_words,
    numbers_in,
)
from puzzlekiosk.reading.slide.layout import read_grid, read_line
from puzzlekiosk.reading.slide.lines import Kind, Line, read_lines
from puzzlekiosk.reading.slide.shapes import ROWS, whole_height, with_sizes, with_wide_rows
from puzzlekiosk.reading.slide.tables import with_columns_joined, without_extra_columns

Group = list[Line]

_SIZE = re.compile(r"[\s,;]*([0-9]{1,6})(?:\.0*)?(?:(?:\s*[x*,;]\s*|\s+)(\1))?[\s,;:)]*")
_FIELD_END = re.compile("[,;\t]")
_NUMBERED_TITLE = re.compile(r"\D+[0-9]+\W*")


class Entry(NamedTuple):
    """A board, or else the reason why these lines are not one."""

    line: int
    board: Board | None
    problem: str | None = None
    goal: Board | None = None  # the board, if it was refused only for being labelled as a goal


def read_boards(text: str, size: Shape | None = None) -> list[Entry]:
    """With a size, a board needs no rows, and one of another size is refused."""
    lines = with_columns_joined(list(with_sizes(list(with_wide_rows(list(read_lines(text)))), size)))
    groups = list(_grids(_blocks(without_extra_columns(lines))))
    total = sum(not _is_heading(group) for group in groups)
    entries: list[Entry] = []
    headings: Group = []
    titles: set[str] = set()
    place = 0
    for group, following in zip(groups, [*groups[1:], []], strict=False):
        first = group[0]
        if not _is_heading(group):
            place += 1
            entries += _under_headings(_entry(group, size), headings, ordinals=(place, total))
            headings = []
        elif first.kind is not Kind.TITLE:
            headings.append(first)
        elif not entries or first.text in titles or _heads_a_board(first.text, following):
            titles.add(first.text)
        else:
            entries.append(Entry(first.number, None, Message("board.notBoard", text=quoted(first.text))))
    return entries + [_entry([line], size) for line in headings if line.kind is Kind.ROW]


def _is_heading(group: Group) -> bool:
    return len(group) == 1 and (
        group[0].kind in (Kind.TITLE, Kind.GOAL_LABEL, Kind.SIZE) or _is_size(group[0])
    )


def _is_size(line: Line) -> bool:
    return line.kind is Kind.ROW and bool(_SIZE.fullmatch(line.text))


def _heads_a_board(title: str, following: Group) -> bool:
    """Other words between boards may be a board gone wrong, so they are reported."""
    return bool(following) and (
        title.endswith(":") or bool(_NUMBERED_TITLE.fullmatch(title)) or following[0].kind in ROWS
    )


def _entry(group: Group, size: Shape | None) -> Entry:
    first = group[0]
    if first.kind is Kind.REFUSED:
        return Entry(first.number, None, first.text)
    try:
        if len(group) == 1:
            # A size line is for the boards that it fits, since a file may go on with square ones.
            fits = size or (
                first.size and len(cell_words(first.text)) not in SQUARE_COUNTS - {first.size.cells}
            )
            board = read_line(first.text, first.size if fits else None)
        else:
            stacked = all(line.kind is Kind.ROW for line in group)
            board = read_grid([line.text for line in group], stacked=stacked)
    except InputError as error:
        return Entry(first.number, None, reason(error))
    if size and shape_of(board) != size:
        return Entry(
            first.number, None, Message("board.otherSize", shape=str(shape_of(board)), size=str(size))
        )
    return Entry(first.number, board)


def _under_headings(entry: Entry, headings: Group, ordinals: Sequence[int]) -> Iterator[Entry]:
    """A number above a board is its size, its place in the file, or the count of boards."""
    for heading in headings:
        if heading.kind is Kind.GOAL_LABEL:
            entry = Entry(entry.line, None, Message("board.isGoal"), entry.board or entry.goal)
        elif entry.board and not _tells_truly(heading, shape := shape_of(entry.board), ordinals):
            size = heading.size if heading.kind is Kind.SIZE else re.findall("[0-9]+", heading.text)[0]
            yield Entry(heading.number, None, Message("board.sizeLine", size=str(size), shape=str(shape)))
    yield entry


def _tells_truly(heading: Line, shape: Shape, ordinals: Sequence[int]) -> bool:
    """Rows show which side is which, so a size line above them may have the width first."""
    if not (size := _SIZE.fullmatch(heading.text)):
        return heading.size in (shape, shape[::-1])
    number = int(size[1])
    return shape == (number, number) or (not size[2] and number in (shape.cells - 1, shape.cells, *ordinals))


def _blocks(lines: list[Line]) -> Iterator[Group]:
    """Rows that touch stay together. Every other line stands alone."""
    block: Group = []
    for index, line in enumerate(lines):
        nearby = lines[max(index - 1, 0) : index] + lines[index + 1 : index + 2]
        if line.kind in ROWS and (
            not _is_size(line) or _is_packed_row(line, nearby) or _is_row_of_two(line, nearby)
        ):
            block.append(line)
            continue
        if block:
            yield block
            block = []
        if line.kind is not Kind.EMPTY:
            yield [line]
    if block:
        yield block


def _is_packed_row(line: Line, nearby: Group) -> bool:
    """`123` is a row, not a count, among others like it."""
    return (
        len(line.text.strip(" \t,;")) > 1
        and len(WORD.findall(line.text)) == 1
        and (
            any(other.kind in ROWS and 1 < len(other.text.strip(" \t,;")) < 5 for other in nearby)
            or (len(set(line.text.strip())) in (3, 4) and line.text.strip() != "10x10")
        )
    )


def _is_row_of_two(line: Line, nearby: Group) -> bool:
    """`3,` is a tile and the gap, among rows of two cells."""
    return len(_FIELD_END.findall(line.text)) == 1 and any(
        other.kind in ROWS and len(_FIELD_END.findall(other.text)) == len(WORD.findall(other.text)) - 1 == 1
        for other in nearby
    )


def _grids(blocks: Iterator[Group]) -> Iterator[Group]:
    """Splits grids that touch, and joins a grid that has empty lines inside. Both only if the rows add up."""
    pending: list[Group] = []
    for block in blocks:
        width = _width(block)
        if pending and _are_apart(_joined(pending)[0], block):
            yield from _joined(pending)
            pending = []
        if block[0].kind in ROWS and len(block) < width and whole_height(block) in (0, len(block)):
            pending.append(block)
            rows = [row for part in pending for row in part]
            while len(rows) > _width(rows):
                rows = rows[len(pending[0]) :]
                yield pending.pop(0)
            if len(rows) == _width(rows):
                yield rows
                pending = []
            continue
        yield from _joined(pending)
        pending = []
        height = _height(block, width)
        yield from (block[start : start + height] for start in range(0, len(block), height))
    yield from _joined(pending)


def _are_apart(above: Group, below: Group) -> bool:
    """One of them is a whole board already, and the other has some of its tiles."""
    if not any(whole_height(rows) == len(rows) for rows in (above, below)):
        return False
    first, second = (
        {*numbers_in(WORD.findall(" ".join(row.text for row in rows)))} for rows in (above, below)
    )
    return bool(first & second - {0}) or below[0].kind not in ROWS


def _height(block: Group, width: int) -> int:
    """Of each grid in a block. Its tiles tell, unless they are mistyped; then grids are taken for square."""
    height = whole_height(block)
    if (
        height
        and len(block) % height == 0
        and (len(block) == height or whole_height(block[height:]) == height)
    ):
        return height
    if width in SIDES and len(block) % width == 0:
        return width
    if height and len(block) % height == 0 and len(block) > 2 * height:
        return height
    return len(block)


def _joined(blocks: list[Group]) -> list[Group]:
    return [[row for block in blocks for row in block]] if blocks else []


def _width(rows: Group) -> int:
    return max((len(cell_words(row.text)) for row in rows if row.kind in ROWS), default=0)
