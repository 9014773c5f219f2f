"""Boards as bytes, for the searches in Python: a third of a tuple's memory, and a move is one `translate`."""

from collections.abc import Callable, Mapping

from puzzlekiosk.puzzles.slide.rules import GAP, SIDES, Board, neighbours, shape_of

# What breadth-first search and A* may remember: all of the 8-puzzle, and little enough for a Pi Zero 2 W.
MAX_BOARDS_HELD = 500_000
NODES_BETWEEN_CHECKS = 1000

_SWAP_WITH_GAP = [bytes.maketrans(bytes((GAP, tile)), bytes((tile, GAP))) for tile in range(SIDES[-1] ** 2)]


def moves_like(goal: Board) -> Callable[[bytes, int], list[tuple[int, bytes]]]:
    """`next_boards`, for boards of the goal's shape."""
    beside = neighbours(shape_of(goal))

    def next_boards(board: bytes, last_tile: int) -> list[tuple[int, bytes]]:
        """Each move with the board that it makes, but for sliding `last_tile` straight back."""
        return [
            (tile, board.translate(_SWAP_WITH_GAP[tile]))
            for cell in beside[board.index(GAP)]
            if (tile := board[cell]) != last_tile
        ]

    return next_boards


def moves_to(board: bytes, reached_by: Mapping[bytes, int]) -> tuple[int, ...]:
    """Follows the tile that each board was reached by back to the start, which has GAP."""
    tiles = []
    while (tile := reached_by[board]) != GAP:
        tiles.append(tile)
        board = board.translate(_SWAP_WITH_GAP[tile])
    return tuple(reversed(tiles))
