"""What a solver may give back: tiles, directions or boards, alone or among other things."""

from collections import deque
from collections.abc import Iterator
from itertools import islice
from typing import Any, Literal, NamedTuple

from puzzlekiosk.judging.running.values import copy_of, parts_of
from puzzlekiosk.judging.slide.forms import Form
from puzzlekiosk.puzzles.slide.notation import write_board
from puzzlekiosk.puzzles.slide.rules import GAP, Board, shape_of, with_gap_at
from puzzlekiosk.reading.slide.paths import Shown
from puzzlekiosk.reading.slide.words import Step, words_of
from puzzlekiosk.reading.text import plain

MAX_MOVES = 200_000  # more than a way that visits every board
_ONE_DIRECTION = (["U"], ["D"], ["L"], ["R"])

Kind = Literal["tiles", "boards", "gap", "tile", "cells"]  # "gap" and "tile" are directions of that mover


class Meaning(NamedTuple):
    part: object  # the index, key or attribute of the answer that holds the way; None for the whole
    kind: Kind


class _Next(Shown):
    def __str__(self) -> str:
        return write_board(self.board)


def parts_in(answer: object) -> dict[object, list[Any]]:
    """Each list in the answer that may be the way, by its index, key or attribute."""
    parts = [] if isinstance(answer, list | deque) and len(answer) > 3 else list(parts_of(answer))
    found = {label: _items_in(part) for label, part in [(None, answer), *parts]}
    return {label: items for label, items in found.items() if items is not None}


def steps_in(items: list[Any], kind: Kind, form: Form, start: Board) -> list[object]:
    """The items as steps, with None for any that is not of this kind. A leading start is dropped."""
    if items and isinstance(items[0], str) and kind in ("gap", "tile"):
        items = [token for item in items for token in (_tokens(item) if isinstance(item, str) else [item])]
    if kind == "cells":
        return list(_gaps_way(items, start))
    steps = [_step_in(item, kind, form, start) for item in items]
    has_start = steps[:1] == [_Next(start, 0, 0, False)] or (kind in ("gap", "tile") and steps[:1] == [None])
    return steps[1:] if has_start else steps


def _gaps_way(cells: list[Any], board: Board) -> Iterator[object]:
    """Reads each item as the cell that the gap goes to: an index, or a row and a column."""
    for cell in cells:
        match copy_of(cell):
            case (int(row), int(column)) if 0 <= column < shape_of(board).columns:
                cell = row * shape_of(board).columns + column
        is_cell = type(cell) is int and 0 <= cell < len(board)
        yield _Next(board := with_gap_at(board, cell), 0, 0, False) if is_cell else None


def _items_in(value: Any) -> list[Any] | None:
    if isinstance(value, str):
        return [value]
    if isinstance(value, list | tuple | deque | Iterator):
        return list(islice(value, MAX_MOVES))
    way: list[Any] = []
    while hasattr(value, "parent") and len(way) < MAX_MOVES:
        way.append(value)
        value = value.parent
    return way[::-1] or None


def _tokens(text: str) -> list[object]:
    words = words_of(plain(text)) if len(text) < MAX_MOVES else None
    return [None] if not words or words.unknown else list(words.tokens)


def _step_in(item: Any, kind: Kind, form: Form, start: Board) -> object:
    for each in (item, *(part for _, part in parts_of(item) if kind != "tiles")):
        if kind == "boards":
            if board := form.read(each, start):
                return _Next(board, 0, 0, False)
        elif kind == "tiles":
            if isinstance(tile := copy_of(each, 0), int | str) and str(tile).isdecimal() and tile != GAP:
                return Step(int(tile))
        elif isinstance(name := copy_of(each, 0), str) and (ways := _tokens(name)) in _ONE_DIRECTION:
            return Step(None, str(ways[0]), "gap" if kind == "gap" else "tile")
    return None
