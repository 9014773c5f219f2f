"""A*: always go on from the board whose moves made and estimated moves left add up to least."""

from heapq import heappop, heappush

from puzzlekiosk.puzzles.slide.answer import Answer, KeepGoing, no_limit
from puzzlekiosk.puzzles.slide.estimates import Estimator, linear_conflict
from puzzlekiosk.puzzles.slide.packed import MAX_BOARDS_HELD, NODES_BETWEEN_CHECKS, moves_like, moves_to
from puzzlekiosk.puzzles.slide.rules import GAP, Board


def solve(
    start: Board,
    goal: Board,
    keep_going: KeepGoing = no_limit,
    estimator: Estimator = linear_conflict,
    nodes_between_checks: int = NODES_BETWEEN_CHECKS,
) -> Answer:
    """The goal must be within reach."""
    estimate, target, next_boards = estimator(goal), bytes(goal), moves_like(goal)
    reached_by: dict[bytes, int] = {}
    # Among equal totals, the board that seems nearest the goal comes first.
    waiting = [(0, 0, GAP, bytes(start))]
    nodes = most_held = 0
    while target not in reached_by:
        total, left, last_tile, board = heappop(waiting)
        # No move changes an estimate by more than 1, so a board's first turn comes by a shortest way.
        if board in reached_by:
            continue
        reached_by[board] = last_tile
        for tile, child in next_boards(board, last_tile) if board != target else ():
            nodes += 1
            if most_held >= MAX_BOARDS_HELD or not (nodes % nodes_between_checks or keep_going(nodes)):
                return Answer(None, False, nodes, stopped=True, most_boards_held=most_held)
            if child not in reached_by:
                child_left = estimate(child)
                heappush(waiting, (total - left + 1 + child_left, child_left, tile, child))
        most_held = max(most_held, len(reached_by) + len(waiting))
    return Answer(moves_to(target, reached_by), True, nodes, most_boards_held=most_held)
