"""Boards and positions that a program gives as lists. An item is one cell or disc: nothing is guessed."""

from collections.abc import Iterable, Mapping, Set
from itertools import islice
from typing import Any

from puzzlekiosk.errors import InputError
from puzzlekiosk.messages import Message
from puzzlekiosk.puzzles.hanoi.notation import checked_position
from puzzlekiosk.puzzles.hanoi.rules import Position
from puzzlekiosk.puzzles.slide.rules import SIDES, Board, Oblong, Shape
from puzzlekiosk.reading.hanoi.positions import disc_words, in_peg_order, read_position, wrong_count
from puzzlekiosk.reading.slide.boards import read_board
from puzzlekiosk.reading.slide.cells import board_of, supported
from puzzlekiosk.reading.text import plain

MAX_ITEMS = 1000


def is_list(value: object) -> bool:
    """Whether the value has items, as a list, a range or an array has. Text does not count."""
    return isinstance(value, Iterable) and not isinstance(value, str) and getattr(value, "ndim", 1) > 0


def listed_board(board: Any, size: Shape | None = None) -> Board:
    """A board from its cells, rows of cells or lines of text. `size` shapes a flat list that fits it."""
    if isinstance(board, Oblong):
        return board
    if isinstance(board, Set | Mapping):
        raise InputError(f"a {type(board).__name__} does not give the order of the tiles; use a list")
    items = _items(board)
    if len(items) == 1 and is_list(items[0]):
        items = _items(items[0])
    if 0 < len(items) <= SIDES[-1] and all(isinstance(item, str) for item in items) and not _are_cells(items):
        return read_board("\n".join(items), size)
    rows = [_items(item) for item in items]
    widths = [len(row) for row in rows]
    if len(set(widths)) > 1:
        raise InputError(Message("board.rows", widths=widths[:8]))
    if rows and widths[0] != 1:
        size = supported(len(rows), widths[0])
    elif size and size.cells != len(rows):
        size = None
    return board_of([plain(str(cell)).strip() or "_" for row in rows for cell in row], size)


def _are_cells(texts: list[str]) -> bool:
    """Whether each text is one cell, and not a line such as `123` or `1 2 3`."""
    return (len(texts) > 8 and not any(" " in text.strip() for text in texts)) or all(
        len(text.strip()) < 2 for text in texts
    )


def listed_position(position: Any, count: int = 3) -> Position:
    """A position from `count` pegs, in a list or by name. Each peg is a list of discs, or text."""
    if named := isinstance(position, Mapping):
        pegs = in_peg_order([(plain(str(name)).strip(), peg) for name, peg in position.items()], count)
    else:
        pegs = _items(position)
    if pegs and all(isinstance(peg, str) for peg in pegs):
        return read_position(str([[peg] for peg in pegs]), pegs=count)
    if len(pegs) != count or not (named or all(isinstance(peg, Iterable) for peg in pegs)):
        raise wrong_count(str(pegs), count)
    words = (disc_words(plain(" ".join(map(str, _items(peg))))) for peg in pegs)
    return checked_position([list(map(int, peg)) for peg in words])


def _items(value: Any) -> list[Any]:
    if not is_list(value):
        return [value]
    items = list(islice(value.tolist() if hasattr(value, "tolist") else value, MAX_ITEMS + 1))
    if len(items) > MAX_ITEMS:
        raise InputError(f"too many items in a list; the limit is {MAX_ITEMS:,}")
    return items
