"""Finds each board of a text, with its line. Anything else is a heading, or is reported."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from puzzlekiosk.errors import InputError, reason
from puzzlekiosk.messages import Message
from puzzlekiosk.messages.english import quoted
from puzzlekiosk.puzzles.slide.rules import Board, Shape, shape_of
from puzzlekiosk.reading.slide.cells import SQUARE_COUNTS, WORD, cell_words
from puzzlekiosk.reading.slide.groups import read_groups
from puzzlekiosk.reading.slide.layout import read_grid, read_line
from puzzlekiosk.reading.slide.lines import Kind, Line, read_lines
from puzzlekiosk.reading.slide.tables import is_numbered_heading, other_reading, without_extra_columns

_HEADINGS = (Kind.TITLE, Kind.GOAL_LABEL, Kind.NUMBER)
_HEADS = re.compile(r".*:|\D+[0-9]+\W*")  # `Hard:` or `Board 2`


class Entry(NamedTuple):
    """A board, or else the reason why these lines are not one."""

    line: int
    board: Board | None
    problem: str | None = None
    goal: Board | None = None  # the board, if it was refused only for being labelled as a goal
    note: str | None = None  # a warning: another way to read the board, or why the line is skipped
    last_line: int = 0


def read_boards(text: str, size: Shape | None = None, may_have_heading: bool = True) -> list[Entry]:
    """The entries of a text. Given a size, a board needs no rows, and other sizes are refused."""
    groups = list(read_groups(list(read_lines(text)), size))
    if may_have_heading and is_numbered_heading(groups):
        note = Entry(groups[0][0].number, None, note=Message("board.heading"))
        return [note, *_entries(without_extra_columns(groups[1:]), size)]
    return _entries(without_extra_columns(groups), size)


def _entries(groups: list[list[Line]], size: Shape | None) -> list[Entry]:
    total, place = sum(group[0].kind not in _HEADINGS for group in groups), 0
    entries, headings, titles = list[Entry](), list[tuple[Line, bool]](), set[str]()
    for group, following in zip(groups, [*groups[1:], []], strict=False):
        first, is_board = group[0], bool(following) and following[0].kind not in _HEADINGS
        if first.kind not in _HEADINGS:
            place += 1
            entries += _under_headings(_entry(group, size), headings, (place, total))
            headings = []
        elif first.kind is not Kind.TITLE:
            headings.append((first, bool(first.size or not place or (is_board and following[0].touches))))
        elif (
            not entries
            or first.text in titles
            or following[1:]
            or (following and _HEADS.fullmatch(first.text))
        ):
            titles.add(first.text)
        else:  # Other words between boards may be a board gone wrong.
            entries.append(Entry(first.number, None, Message("board.notBoard", text=quoted(first.text))))
    return entries + [_count(line) for line, _ in headings if line.kind is Kind.NUMBER and place]


def _count(line: Line) -> Entry:
    return Entry(line.number, None, note=Message("board.count", text=quoted(line.text.strip())))


def _entry(group: list[Line], size: Shape | None) -> Entry:
    first, said, texts = group[0], group[0].size, [line.text for line in group]
    if first.kind is Kind.REFUSED:
        return Entry(first.number, None, first.text)
    if len(group) > 3 and all(len(cell_words(text)) == 1 for text in texts):
        texts = [" ".join(WORD.findall(" ".join(texts)))]
    try:
        if len(texts) == 1:
            # A size line applies only to boards that fit it, since a file may go on with square boards.
            fits = size or (said and len(cell_words(texts[0])) not in SQUARE_COUNTS - {said.cells})
            board = read_line(texts[0], said if fits else None)
        else:
            board = read_grid(texts, stacked=all(line.kind is not Kind.LISTED_ROW for line in group))
        if size and shape_of(board) != size:
            raise InputError(Message("board.otherSize", shape=str(shape_of(board)), size=str(size)))
    except InputError as error:
        return Entry(first.number, None, reason(error), last_line=group[-1].number)
    return Entry(first.number, board, note=other_reading(texts[0], board), last_line=group[-1].number)


def _under_headings(
    entry: Entry, headings: list[tuple[Line, bool]], ordinals: Sequence[int]
) -> Iterator[Entry]:
    """Checks a board against its headings. A number above it is its size, its place or the count of boards.

    Each heading is paired with whether it must belong to this board, and not to the board before.
    """
    for heading, is_its_own in headings:
        if heading.kind is Kind.GOAL_LABEL:
            entry = entry._replace(
                board=None, problem=Message("board.isGoal"), goal=entry.board or entry.goal
            )
        elif entry.board and not _tells_truly(heading, shape := shape_of(entry.board), ordinals):
            said = str(heading.size or heading.text)
            wrong = Entry(heading.number, None, Message("board.sizeLine", size=said, shape=str(shape)))
            yield wrong if is_its_own else _count(heading)
    yield entry


def _tells_truly(heading: Line, shape: Shape, ordinals: Sequence[int]) -> bool:
    """Whether the heading fits the board. A size may have the width first, since the rows show which."""
    if heading.size:
        return heading.size in (shape, shape[::-1])
    number = int(heading.text.replace(",", ""))
    return shape == (number, number) or number in (shape.cells - 1, shape.cells, *ordinals)
