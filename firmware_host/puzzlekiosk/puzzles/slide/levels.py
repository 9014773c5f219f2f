"""Boards at an exact distance from the goal, dealt with no search."""

from random import Random

from puzzlekiosk.puzzles.slide.rules import GAP, Board, apply_move, legal_moves, shape_of


def scramble(board: Board, goal: Board, moves: int, random: Random) -> tuple[Board, tuple[int, ...]] | None:
    """A board `moves` further from the goal and the way back, or None if this way finds none.

    Every move takes its tile one cell further from home. No solution can mend more than one such cell a move,
    so the way back is a shortest one.
    """
    if moves == 0:
        return board, ()
    shape = shape_of(goal)
    for tile in sorted(legal_moves(board), key=lambda _: random.random()):
        home = goal.index(tile)
        further = shape.distance(board.index(GAP), home) > shape.distance(board.index(tile), home)
        if further and (found := scramble(apply_move(board, tile), goal, moves - 1, random)):
            return found[0], (*found[1], tile)
    return None
