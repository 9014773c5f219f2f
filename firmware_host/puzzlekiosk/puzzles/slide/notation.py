"""The one strict way to write a board, `1 2 3/4 0 5/7 8 6`, and its moves as letters."""

from collections.abc import Iterable, Iterator, Sequence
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
    inversions,
    is_solvable,
    shape_of,
    side_of,
    tile_direction,
)

Mover = Literal["tile", "gap"]  # whose direction a letter gives

MOVERS: tuple[Mover, ...] = ("tile", "gap")
NAMED_GOALS: dict[str, dict[int, Board]] = {
    "gap-last": {3: gap_last(3), 4: gap_last(4)},
    "gap-first": {3: tuple(range(9)), 4: tuple(range(16))},
    "spiral": {3: (1, 2, 3, 8, 0, 4, 7, 6, 5), 4: (1, 2, 3, 4, 12, 13, 14, 5, 11, 0, 15, 6, 10, 9, 8, 7)},
}


def write_board(board: Board, shape: Shape | None = None) -> str:
    _, columns = shape or shape_of(board)
    return "/".join(" ".join(map(str, board[at : at + columns])) for at in range(0, len(board), columns))


def checked_board(cells: Sequence[int]) -> Board:
    if sorted(cells) != list(range(len(cells))):
        raise InputError(_faults(cells))
    return tuple(cells)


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
    side, pairs = side_of(start), inversions(start, goal)
    reason = Message("parity.pairs", count=pairs)
    if side % 2 == 0:
        rows = abs(start.index(GAP) // side - goal.index(GAP) // side)
        reason = Message("parity.rows", pairs=reason, count=rows, sum=pairs + rows)
    others = [
        Message(f"goal.named.{name}", board=write_board(boards[side]))
        for name, boards in NAMED_GOALS.items()
        if is_solvable(start, boards[side])
    ]
    return Message("parity.impossible", reason=reason, goals=others)
