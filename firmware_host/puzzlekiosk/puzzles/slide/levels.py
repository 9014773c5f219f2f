"""Boards at an exact distance from the goal, dealt with no search."""

from random import Random

from puzzlekiosk.puzzles.slide.rules import GAP, Board, apply_move, legal_moves, side_of


def scramble(board: Board, goal: Board, moves: int, random: Random) -> tuple[Board, tuple[int, ...]] | None:
    """A board `moves` further from the goal and the way back, or None if this way finds none.

    Every move takes its tile one cell further from home. No solution can mend more than one such cell a move,
    so the way back is a shortest one.
    """
    if moves == 0:
        return board, ()
    side = side_of(board)

    def cells_from_home(tile: int, cell: int) -> int:
        home = goal.index(tile)
        return abs(cell // side - home // side) + abs(cell % side - home % side)

    for tile in sorted(legal_moves(board), key=lambda _: random.random()):
        further = cells_from_home(tile, board.index(GAP)) > cells_from_home(tile, board.index(tile))
        if further and (found := scramble(apply_move(board, tile), goal, moves - 1, random)):
            return found[0], (*found[1], tile)
    return None
