"""The classic methods by name, for `solve --method` and the lesson's race."""

from collections.abc import Callable
from functools import partial

from puzzlekiosk.errors import InputError
from puzzlekiosk.puzzles.slide import astar, backtrack, bfs, ida
from puzzlekiosk.puzzles.slide.answer import MOST_CELLS_LOOKED_UP, Answer, KeepGoing, no_limit
from puzzlekiosk.puzzles.slide.estimates import manhattan, misplaced
from puzzlekiosk.puzzles.slide.rules import Board, check_solvable

Method = Callable[[Board, Board, KeepGoing], Answer]


def _look_up(start: Board, goal: Board, keep_going: KeepGoing) -> Answer:
    from puzzlekiosk.puzzles.slide import lookup  # only this method pays for importing numpy

    if len(start) > MOST_CELLS_LOOKED_UP:
        raise InputError(
            f"the table method is for boards of up to {MOST_CELLS_LOOKED_UP} cells, such as 3x3: "
            "a 4x4 table would have 10 million million entries"
        )
    return lookup.solve(start, goal)


# Plain "astar" and "ida" use the best estimate, linear conflict.
SEARCHES: dict[str, Method] = {
    "backtrack": backtrack.solve,
    "bfs": bfs.solve,
    "astar-misplaced": partial(astar.solve, estimator=misplaced),
    "astar-manhattan": partial(astar.solve, estimator=manhattan),
    "astar": astar.solve,
    "ida-misplaced": partial(ida.solve, estimator=misplaced),
    "ida-manhattan": partial(ida.solve, estimator=manhattan),
    "ida": ida.solve,
}
METHODS: dict[str, Method] = {**SEARCHES, "table": _look_up}


def solve_by(
    method: str,
    start: Board,
    goal: Board,
    keep_going: KeepGoing = no_limit,
    depth: int = backtrack.DEFAULT_DEPTH,
    order: str = backtrack.DEFAULT_ORDER,
    on_left: Callable[[int], object] | None = None,
) -> Answer:
    """Only backtracking has a depth limit and an order, and can tell how many nodes are left."""
    if method not in METHODS:
        raise InputError(f"there is no method {method!r}; the methods are {', '.join(METHODS)}")
    check_solvable(start, goal)
    if method == "backtrack":
        return backtrack.solve(start, goal, keep_going, depth, order, on_left)
    return METHODS[method](start, goal, keep_going)
