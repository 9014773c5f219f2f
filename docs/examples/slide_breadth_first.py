"""Try every board one move away, then every board two moves away, until one of them is the goal."""

from collections import deque

from puzzlekiosk import slide

START = (4, 1, 3, 7, 2, 6, 0, 5, 8)
GOAL = (1, 2, 3, 4, 5, 6, 7, 8, 0)


def neighbours(board):
    gap = board.index(0)
    for cell, tile in enumerate(board):
        if abs(cell // 3 - gap // 3) + abs(cell % 3 - gap % 3) == 1:
            after = list(board)
            after[gap], after[cell] = tile, 0
            yield tile, tuple(after)


def solve(start):
    way_to, waiting = {start: []}, deque([start])
    while GOAL not in way_to:
        board = waiting.popleft()
        for tile, after in neighbours(board):
            if after not in way_to:
                way_to[after] = [*way_to[board], tile]
                waiting.append(after)
    return way_to[GOAL]


print(slide.show(solve(START), START))
