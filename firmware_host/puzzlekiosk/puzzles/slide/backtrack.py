"""Backtracking: try every path up to a bound, and lower the bound with each solution.

stack      the path being tried, from the start; an entry's depth is its index
bound      the most moves that a path may have
direction  the way that the gap goes
"""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import pairwise
from typing import Literal, NamedTuple

from puzzlekiosk.errors import InputError
from puzzlekiosk.messages import Message
from puzzlekiosk.puzzles.slide.answer import Answer, KeepGoing, no_limit
from puzzlekiosk.puzzles.slide.packed import NODES_BETWEEN_CHECKS
from puzzlekiosk.puzzles.slide.rules import GAP, Board, Shape, cell_toward, neighbours, shape_of, with_gap_at

DEFAULT_DEPTH = 20
MAX_DEPTH = 200
DEFAULT_ORDER = "DRLU"


class Entry(NamedTuple):
    board: Board
    tried: int = 0  # how many directions have been tried, which is also the index of the next


Stack = tuple[Entry, ...]


class Step(NamedTuple):
    """One turn of the search, and its state afterwards: `search` can go on from any step."""

    kind: Literal["advance", "edge", "repeat", "solution", "bound", "exhausted"]
    board: Board  # the board that was tried; at an edge or a retreat, the board that the search stood on
    direction: str | None  # None for the retreats, "bound" and "exhausted"
    stack: Stack
    bound: int


def search(stack: Stack, goal: Board, bound: int, order: str) -> Iterator[Step]:
    on_the_path = {entry.board for entry in stack}
    while stack:
        board, tried = stack[-1]
        moves = len(stack) - 1
        if moves >= bound or tried == len(order):
            stack = stack[:-1]
            on_the_path.remove(board)
            yield Step("bound" if moves >= bound else "exhausted", board, None, stack, bound)
            continue
        direction = order[tried]
        stack = (*stack[:-1], Entry(board, tried + 1))
        child = move_gap(board, direction)
        if child is None:
            yield Step("edge", board, direction, stack, bound)
        elif child in on_the_path:
            yield Step("repeat", child, direction, stack, bound)
        elif child == goal:
            bound = (moves + 1) - 2  # solutions differ by an even number of moves
            yield Step("solution", child, direction, stack, bound)
        else:
            stack = (*stack, Entry(child))
            on_the_path.add(child)
            yield Step("advance", child, direction, stack, bound)


def move_gap(board: Board, direction: str) -> Board | None:
    """None at the edge."""
    cell = cell_toward(shape_of(board), board.index(GAP), direction)
    return None if cell is None else with_gap_at(board, cell)


def most_nodes_left(step: Step, order: str) -> int:
    """An upper limit. It ignores loops and later solutions, which can only make the nodes fewer."""
    shape, gaps = shape_of(step.board), [entry.board.index(GAP) for entry in step.stack]
    return sum(
        _most_nodes(shape, gap, cell, step.bound - depth)
        for depth, (gap, entry) in enumerate(zip(gaps, step.stack, strict=True))
        for direction in order[entry.tried :]
        if (cell := cell_toward(shape, gap, direction)) is not None and [cell] != gaps[depth - 1 : depth]
    )


@cache
def _most_nodes(shape: Shape, gap: int, cell: int, moves: int) -> int:
    """The nodes of a branch `moves` deep that starts by taking the gap to `cell`, and never undoes a move."""
    onward = (each for each in neighbours(shape)[cell] if each != gap)
    return 1 + sum(_most_nodes(shape, cell, each, moves - 1) for each in onward) if moves > 0 else 0


def solution_at(step: Step) -> tuple[int, ...]:
    """The tiles moved on the way to a "solution" step."""
    boards = [*(entry.board for entry in step.stack), step.board]
    return tuple(before[after.index(GAP)] for before, after in pairwise(boards))


def check_options(depth: int, order: str) -> None:
    if not 0 <= depth <= MAX_DEPTH:
        raise InputError(Message("backtrack.depth", limit=MAX_DEPTH, depth=depth))
    if sorted(order) != sorted(DEFAULT_ORDER):
        raise InputError(Message("backtrack.order", text=repr(order[:20])))


def solve(
    start: Board,
    goal: Board,
    keep_going: KeepGoing = no_limit,
    depth: int = DEFAULT_DEPTH,
    order: str = DEFAULT_ORDER,
    on_left: Callable[[int], object] | None = None,
) -> Answer:
    """An answer with no tiles that was not stopped means that there is no solution within the depth.

    `on_left` hears how many nodes are left at most, just before `keep_going` is asked.
    """
    check_options(depth, order)
    if start == goal:
        return Answer((), True, 0, most_boards_held=1, improvements=(0,))
    best: tuple[int, ...] | None = None
    lengths: tuple[int, ...] = ()
    nodes, most_held, stopped = 0, 1, False
    for step in search((Entry(start),), goal, depth, order):
        if step.kind == "solution":
            best = solution_at(step)
            lengths += (len(best),)
        if step.kind in ("advance", "solution"):
            nodes += 1
            most_held = max(most_held, len(step.stack) + (step.kind == "solution"))
            if on_left and not nodes % NODES_BETWEEN_CHECKS:
                on_left(most_nodes_left(step, order))
            if stopped := not (nodes % NODES_BETWEEN_CHECKS or keep_going(nodes)):
                break
    return Answer(best, best is not None and not stopped, nodes, stopped, most_held, lengths)
