"""The race: every classic search on one board, each with the same budget of nodes, time and memory."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, NotRequired, TypedDict

from puzzlekiosk.puzzles.slide.answer import KeepGoing, no_limit
from puzzlekiosk.puzzles.slide.backtrack import DEFAULT_DEPTH, DEFAULT_ORDER
from puzzlekiosk.puzzles.slide.methods import SEARCHES, solve_by
from puzzlekiosk.puzzles.slide.notation import write_board
from puzzlekiosk.puzzles.slide.packed import MAX_BOARDS_HELD
from puzzlekiosk.puzzles.slide.rules import Board

ENTRANTS = tuple(SEARCHES)
MAX_NODES = 1_000_000
MAX_SECONDS = 3

# "depth": backtracking found nothing within its depth limit.
RanOut = Literal["nodes", "time", "memory", "depth", "cancelled"]


@dataclass(frozen=True)
class Result:
    method: str
    length: int | None  # backtracking can have a solution and yet run out
    optimal: bool
    nodes: int
    seconds: float
    most_boards_held: int
    ran_out: RanOut | None


class Running(TypedDict):
    method: str
    nodes: int


class Chart(TypedDict):
    start: str
    goal: str
    entrants: tuple[str, ...]
    budgets: dict[Literal["nodes", "seconds", "boards"], int]
    results: list[Result]
    running: NotRequired[Running]


def empty_chart(start: Board, goal: Board) -> Chart:
    return {
        "start": write_board(start),
        "goal": write_board(goal),
        "entrants": ENTRANTS,
        "budgets": {"nodes": MAX_NODES, "seconds": MAX_SECONDS, "boards": MAX_BOARDS_HELD},
        "results": [],
    }


def run_entrant(
    method: str,
    start: Board,
    goal: Board,
    clock_seconds: Callable[[], float],
    keep_going: KeepGoing = no_limit,
    depth: int = DEFAULT_DEPTH,
    order: str = DEFAULT_ORDER,
) -> Result:
    """Raises NoSolutionError if the goal cannot be reached."""
    ran_out: RanOut | None = None
    began = clock_seconds()

    def within_budget(nodes: int) -> bool:
        nonlocal ran_out
        if nodes >= MAX_NODES:
            ran_out = "nodes"
        elif clock_seconds() - began >= MAX_SECONDS:
            ran_out = "time"
        elif not keep_going(nodes):
            ran_out = "cancelled"
        return ran_out is None

    answer = solve_by(method, start, goal, within_budget, depth, order)
    seconds = clock_seconds() - began
    if ran_out is None and not answer.optimal:
        ran_out = "memory" if answer.stopped else "depth"
    length = None if answer.tiles is None else len(answer.tiles)
    return Result(method, length, answer.optimal, answer.nodes, seconds, answer.most_boards_held, ran_out)
