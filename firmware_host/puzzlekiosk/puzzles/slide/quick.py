"""A solution at once, though not always the shortest.

A board near its goal is solved whole, by a search with a small budget. Any other is solved as people do
it: put an outer row or column in place, leave it alone, and go on with the smaller puzzle that remains.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from heapq import heappop, heappush
from itertools import accumulate, pairwise

from puzzlekiosk.puzzles.slide.rules import (
    GAP,
    Board,
    Shape,
    apply_move,
    check_solvable,
    neighbours,
    shape_of,
    with_gap_at,
)

WHOLE_BOARD_BUDGET = 1200  # positions, or about a millisecond
# A move still to make counts for this many moves made. More finds a way sooner, and less a shorter way.
WHOLE_BOARD_GREED, LINE_GREED = 1.5, 3


def quick_solution(start: Board, goal: Board, begun: Iterable[int] = ()) -> tuple[int, ...]:
    """The tiles to move, in order. The solution goes on from the moves in `begun`."""
    check_solvable(start, goal)
    shape, boards = shape_of(goal), list(accumulate(begun, apply_move, initial=start))
    everywhere = set(range(len(goal)))
    if whole := _bring_home(boards[-1], goal, everywhere, everywhere, WHOLE_BOARD_GREED, WHOLE_BOARD_BUDGET):
        boards += whole[1:]
    else:
        # On a long way a tile takes up to five moves a cell, and less greed would try every detour.
        greed = max(LINE_GREED, max(shape) - 1)
        for cells, free in _stages(shape, goal):
            boards += _bring_home(boards[-1], goal, cells, free, greed)[1:]
    return tuple(after[before.index(GAP)] for before, after in pairwise(_without_loops(boards)))


def _stages(shape: Shape, goal: Board) -> Iterator[tuple[set[int], set[int]]]:
    """The cells to fill next, with the cells that the gap may use meanwhile."""
    free = set(range(len(goal)))
    rows = [list(range(first, first + shape.columns)) for first in range(0, shape.cells, shape.columns)]
    while len(free) > 6:
        if len(rows) < len(rows[0]):
            rows = [list(column) for column in zip(*rows, strict=True)]
        line = rows.pop(-1 if goal.index(GAP) in rows[0] else 0)
        # Tiles go in by twos, because the last alone could not get past its neighbour.
        for end in range(2 - len(line) % 2, len(line) + 1, 2):
            cells = set(line[max(end - 2, 0) : end])
            yield cells, free
            free = free - cells
    yield free, free


def _bring_home(
    board: Board,
    goal: Board,
    cells: set[int],
    free: set[int],
    greed: float,
    budget: int | None = None,
) -> list[Board]:
    """The boards on a way to fill `cells` as in the goal, by weighted A*. Empty if the budget runs out.

    A position lists the cell of the gap and of each tile that matters, so it forgets all other tiles.
    """
    beside, apart = neighbours(shape_of(goal)), _distances(shape_of(goal))
    tiles = [GAP, *(goal[cell] for cell in sorted(cells) if goal[cell] != GAP)]
    from_home = [apart[goal.index(tile)] for tile in tiles]
    first = bytes(map(board.index, tiles))
    came_from = {first: first}
    queue = [(0.0, sum(away[cell] for away, cell in zip(from_home[1:], first[1:], strict=True)), 0, first)]
    while budget is None or len(came_from) < budget:
        _, to_go, made, position = heappop(queue)
        if to_go == 0:
            return list(accumulate(_gap_cells(position, came_from)[1:], with_gap_at, initial=board))
        gap = position[0]
        for cell in beside[gap]:
            if cell in free and (after := position.translate(_swap(gap, cell))) not in came_from:
                came_from[after] = position
                moved = position.find(cell)
                left = to_go if moved < 0 else to_go + from_home[moved][gap] - from_home[moved][cell]
                heappush(queue, (made + greed * left, left, made + 1, after))
    return []


def _gap_cells(position: bytes, came_from: dict[bytes, bytes]) -> list[int]:
    cells = [position[0]]
    while came_from[position] != position:
        position = came_from[position]
        cells.append(position[0])
    return cells[::-1]


def _without_loops(boards: Sequence[Board]) -> Iterator[Board]:
    """One stage may begin by undoing the end of the last."""
    last_visit = {board: index for index, board in enumerate(boards)}
    index = 0
    while index < len(boards):
        yield boards[index]
        index = last_visit[boards[index]] + 1


@cache
def _distances(shape: Shape) -> list[list[int]]:
    return [[shape.distance(cell, other) for other in range(shape.cells)] for cell in range(shape.cells)]


@cache
def _swap(cell: int, other: int) -> bytes:
    return bytes.maketrans(bytes((cell, other)), bytes((other, cell)))
