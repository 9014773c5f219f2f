"""The shortest way in any puzzle that is small enough to be searched whole."""

from collections import deque

from puzzlekiosk.puzzles.puzzle import Plan, Puzzle
from puzzlekiosk.puzzles.scene import MoveT, PositionT


def shortest_way(puzzle: Puzzle[PositionT, MoveT], start: PositionT, goal: PositionT) -> Plan[MoveT]:
    """The goal must be within reach."""
    ways: dict[PositionT, tuple[MoveT, ...]] = {start: ()}
    waiting = deque(ways)
    while goal not in ways:
        position = waiting.popleft()
        for move in puzzle.legal_moves(position):
            if (after := puzzle.apply_move(position, move)) not in ways:
                ways[after] = (*ways[position], move)
                waiting.append(after)
    return Plan(ways[goal], len(ways[goal]), optimal=True)
