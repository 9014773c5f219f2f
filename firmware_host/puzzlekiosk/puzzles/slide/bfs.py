"""Breadth-first search: every board one move away, then every board two moves away, and so on."""

from collections import deque

from puzzlekiosk.puzzles.slide.answer import Answer, KeepGoing, no_limit
from puzzlekiosk.puzzles.slide.packed import MAX_BOARDS_HELD, NODES_BETWEEN_CHECKS, moves_like, moves_to
from puzzlekiosk.puzzles.slide.rules import GAP, Board


def solve(start: Board, goal: Board, keep_going: KeepGoing = no_limit) -> Answer:
    """The goal must be within reach."""
    target, next_boards = bytes(goal), moves_like(goal)
    reached_by = {bytes(start): GAP}
    waiting = deque(reached_by)
    nodes = 0
    while target not in reached_by:
        board = waiting.popleft()
        for tile, child in next_boards(board, reached_by[board]):
            nodes += 1
            if len(reached_by) >= MAX_BOARDS_HELD or not (nodes % NODES_BETWEEN_CHECKS or keep_going(nodes)):
                return Answer(None, False, nodes, stopped=True, most_boards_held=len(reached_by))
            if child not in reached_by:
                reached_by[child] = tile
                waiting.append(child)
    return Answer(moves_to(target, reached_by), True, nodes, most_boards_held=len(reached_by))
