"""Boards and positions that a program gives as lists. An item is one cell or disc: nothing is guessed."""

from collections.abc import Iterable, Mapping, Set
from itertools import islice
from typing import Any

from puzzlekiosk.errors import InputError
from puzzlekiosk.messages import Message
from puzzlekiosk.messages.english import quoted
from puzzlekiosk.puzzles.hanoi.notation import checked_position, refusal
from puzzlekiosk.puzzles.hanoi.rules import PEGS, Position
from puzzlekiosk.puzzles.slide.rules import SIDES, Board
from puzzlekiosk.reading.hanoi.positions import disc_words, in_peg_order, read_position
from puzzlekiosk.reading.slide.boards import read_board
from puzzlekiosk.reading.slide.cells import board_of, unsupported
from puzzlekiosk.reading.text import plain

MAX_ITEMS = 1000


def is_list(value: object) -> bool:
    """Or an array, a range or anything else with items. An array of no dimensions is a number."""
    return isinstance(value, Iterable) and not isinstance(value, str) and getattr(value, "ndim", 1) > 0


def listed_board(board: Any) -> Board:
    """From its cells, from rows of cells, or from lines of text."""
    if isinstance(board, Set | Mapping):
        raise InputError(f"a {type(board).__name__} does not give the order of the tiles; use a list")
    items = _items(board)
    if len(items) == 1 and is_list(items[0]):
        items = _items(items[0])
    if 0 < len(items) < min(SIDES) and all(isinstance(item, str) for item in items):
        return read_board("\n".join(items))
    rows = [_items(item) for item in items]
    widths = [len(row) for row in rows]
    if len(set(widths)) > 1:
        raise InputError(Message("board.rows", widths=widths[:8]))
    if rows and widths[0] not in (1, len(rows)):
        raise unsupported(len(rows), widths[0])
    return board_of([plain(str(cell)).strip() or "_" for row in rows for cell in row])


def listed_position(position: Any) -> Position:
    """From three pegs, or from pegs by their names. A peg is its discs, or text."""
    if named := isinstance(position, Mapping):
        pegs = in_peg_order([(plain(str(name)).strip(), peg) for name, peg in position.items()])
    else:
        pegs = _items(position)
    if pegs and all(isinstance(peg, str) for peg in pegs):
        return read_position(str([[peg] for peg in pegs]))
    if len(pegs) != len(PEGS) or not (named or all(isinstance(peg, Iterable) for peg in pegs)):
        raise refusal("position.notThree", text=quoted(str(pegs)))
    words = (disc_words(plain(" ".join(map(str, _items(peg))))) for peg in pegs)
    return checked_position([list(map(int, peg)) for peg in words])


def _items(value: Any) -> list[Any]:
    if not is_list(value):
        return [value]
    items = list(islice(value.tolist() if hasattr(value, "tolist") else value, MAX_ITEMS + 1))
    if len(items) > MAX_ITEMS:
        raise InputError(f"too many items in a list; the limit is {MAX_ITEMS:,}")
    return items
