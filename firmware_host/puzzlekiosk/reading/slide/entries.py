"""Groups lines into boards, so that a bad one spoils no other."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from puzzlekiosk.errors import InputError, reason
from puzzlekiosk.messages import Message
from puzzlekiosk.messages.english import quoted
from puzzlekiosk.puzzles.slide.rules import SIDES, Board, side_of
from puzzlekiosk.reading.slide.cells import (
    WORD,
    cell_words,
    unsupported,
)
from puzzlekiosk.reading.slide.layout import read_grid, read_line
from puzzlekiosk.reading.slide.lines import Kind, Line, read_lines
from puzzlekiosk.reading.slide.tables import oversized_side, with_columns_joined, without_extra_column

Group = list[Line]

_ROWS = (Kind.ROW, Kind.LISTED_ROW)
_SIZE = re.compile(r"[\s,;]*([0-9]{1,6})(?:\.0*)?(?:(?:\s*[x*,;]\s*|\s+)(\1))?[\s,;:)]*")
_NUMBERED_TITLE = re.compile(r"\D+[0-9]+\W*")


class Entry(NamedTuple):
    """A board, or else the reason why these lines are not one."""

    line: int
    board: Board | None
    problem: str | None = None
    goal: Board | None = None  # the board, if it was refused only for being labelled as a goal


def read_boards(text: str) -> list[Entry]:
    lines = with_columns_joined(list(read_lines(text)))
    if side := oversized_side(lines):
        return [Entry(lines[0].number, None, reason(unsupported(side, side)))]
    groups = list(_grids(_blocks(without_extra_column(lines))))
    total = sum(not _is_heading(group) for group in groups)
    entries: list[Entry] = []
    headings: Group = []
    titles: set[str] = set()
    place = 0
    for group, following in zip(groups, [*groups[1:], []], strict=False):
        first = group[0]
        if not _is_heading(group):
            place += 1
            entries += _under_headings(_entry(group), headings, ordinals=(place, total))
            headings = []
        elif first.kind is not Kind.TITLE:
            headings.append(first)
        elif not entries or first.text in titles or _heads_a_board(first.text, following):
            titles.add(first.text)
        else:
            entries.append(Entry(first.number, None, Message("board.notBoard", text=quoted(first.text))))
    return entries + [_entry([line]) for line in headings if line.kind is Kind.ROW]


def _is_heading(group: Group) -> bool:
    return len(group) == 1 and (group[0].kind in (Kind.TITLE, Kind.GOAL_LABEL) or _is_size(group[0]))


def _is_size(line: Line) -> bool:
    return line.kind is Kind.ROW and bool(_SIZE.fullmatch(line.text))


def _heads_a_board(title: str, following: Group) -> bool:
    """Other words between boards may be a board gone wrong, so they are reported."""
    return bool(following) and (
        title.endswith(":") or bool(_NUMBERED_TITLE.fullmatch(title)) or following[0].kind in _ROWS
    )


def _entry(group: Group) -> Entry:
    first = group[0]
    if first.kind is Kind.REFUSED:
        return Entry(first.number, None, first.text)
    try:
        if len(group) == 1:
            return Entry(first.number, read_line(first.text))
        stacked = all(line.kind is Kind.ROW for line in group)
        return Entry(first.number, read_grid([line.text for line in group], stacked=stacked))
    except InputError as error:
        return Entry(first.number, None, reason(error))


def _under_headings(entry: Entry, headings: Group, ordinals: Sequence[int]) -> Iterator[Entry]:
    """A number above a board is its size, its place in the file, or the count of boards."""
    for heading in headings:
        size = _SIZE.fullmatch(heading.text)
        if not size:
            problem = Message("board.isGoal")
            entry = Entry(entry.line, None, problem, entry.board or entry.goal)
        elif entry.board:
            side = side_of(entry.board)
            if int(size[1]) not in ((side,) if size[2] else (side, side**2 - 1, side**2, *ordinals)):
                yield Entry(heading.number, None, Message("board.sizeLine", size=size[1], side=side))
    yield entry


def _blocks(lines: list[Line]) -> Iterator[Group]:
    """Rows that touch stay together. Every other line stands alone."""
    block: Group = []
    for index, line in enumerate(lines):
        if line.kind in _ROWS and (
            not _is_size(line)
            or _is_packed_row(line, lines[max(index - 1, 0) : index] + lines[index + 1 : index + 2])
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
            any(other.kind in _ROWS and 1 < len(other.text.strip(" \t,;")) < 5 for other in nearby)
            or len(set(line.text.strip())) in (3, 4)
        )
    )


def _grids(blocks: Iterator[Group]) -> Iterator[Group]:
    """Splits grids that touch, and joins a grid that has empty lines inside. Both only if the rows add up."""
    pending: list[Group] = []
    for block in blocks:
        width = _width(block)
        if block[0].kind in _ROWS and len(block) < width:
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
        if width in SIDES.values() and len(block) % width == 0:
            yield from (block[start : start + width] for start in range(0, len(block), width))
        else:
            yield block
    yield from _joined(pending)


def _joined(blocks: list[Group]) -> list[Group]:
    return [[row for block in blocks for row in block]] if blocks else []


def _width(rows: Group) -> int:
    return max((len(cell_words(row.text)) for row in rows if row.kind in _ROWS), default=0)
