"""The one strict way to write a board, `1 2 3/4 0 5/7 8 6`, and its moves as letters."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Literal

from puzzlekiosk.errors import InputError
from puzzlekiosk.messages import Message
from puzzlekiosk.puzzles.miscounts import miscounts
from puzzlekiosk.puzzles.slide.rules import (
    GAP,
    OPPOSITE,
    Board,
    Shape,
    apply_move,
    gap_last,
    gap_rows,
    inversions,
    is_solvable,
    shape_of,
    shaped,
    tile_direction,
)

Mover = Literal["tile", "gap"]  # whose direction a letter gives

MOVERS: tuple[Mover, ...] = ("tile", "gap")


def _spiral(shape: Shape) -> Board:
    """Clockwise from the top left corner, with the gap at its end."""
    rows = [list(range(first, first + shape.columns)) for first in range(0, shape.cells, shape.columns)]
    path: list[int] = []
    while rows:
        path += rows.pop(0)
        rows = [list(column) for column in zip(*rows, strict=True)][::-1]
    return shaped(((path.index(cell) + 1) % shape.cells for cell in range(shape.cells)), shape)


NAMED_GOALS: dict[str, Callable[[Shape], Board]] = {
    "gap-last": gap_last,
    "gap-first": lambda shape: shaped(range(shape.cells), shape),
    "spiral": _spiral,
}


def write_board(board: Board) -> str:
    _, columns = shape_of(board)
    return "/".join(" ".join(map(str, board[at : at + columns])) for at in range(0, len(board), columns))


def checked_board(cells: Sequence[int], shape: Shape) -> Board:
    if sorted(cells) != list(range(len(cells))):
        raise InputError(_faults(cells))
    return shaped(cells, shape)


def _faults(cells: Sequence[int]) -> str:
    tiles = miscounts([cell for cell in cells if cell != GAP], range(1, len(cells)), "miscount.tile")
    if tiles and cells.count(GAP) == 1:
        return tiles
    gaps = Message("miscount.gaps", count=cells.count(GAP))
    return Message("join.clauses", first=tiles, second=gaps) if tiles else gaps


def directions_of(board: Board, tiles: Iterable[int], mover: Mover) -> Iterator[str]:
    for tile in tiles:
        after = apply_move(board, tile)
        direction = tile_direction(board, tile)
        yield direction if mover == "tile" else OPPOSITE[direction]
        board = after


def why_impossible(start: Board, goal: Board) -> str | None:
    """The parity count that rules the goal out, and the named goals that the board can reach instead."""
    if is_solvable(start, goal):
        return None
    shape, pairs = shape_of(start), inversions(start, goal)
    reason = Message("parity.pairs", count=pairs)
    if (rows := gap_rows(start, goal)) is not None:
        reason = Message("parity.rows", pairs=reason, count=rows, sum=pairs + rows)
    others = [
        Message(f"goal.named.{name}", board=write_board(named(shape)))
        for name, named in NAMED_GOALS.items()
        if is_solvable(start, named(shape))
    ]
    return Message("parity.impossible", reason=reason, goals=others or [Message("goal.swapped")])
