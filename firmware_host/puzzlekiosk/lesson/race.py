"""The race: every classic search on one board, each with the same budget of nodes, time and memory."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, NotRequired, TypedDict

from puzzlekiosk.judging.slide.estimates import Examination
from puzzlekiosk.puzzles.slide.answer import Answer, KeepGoing, no_limit
from puzzlekiosk.puzzles.slide.methods import SEARCHES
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


@dataclass(frozen=True)
class Guest:
    """How someone's own estimate fared. It ran in their process, so it has a result for this board only."""

    name: str
    start: Board
    goal: Board
    result: Result
    examination: Examination


class GuestShown(TypedDict):
    name: str
    method: str
    start: str
    goal: str
    finding: str
    too_high_on: str | None


class Running(TypedDict):
    method: str
    nodes: int


class Chart(TypedDict):
    start: str
    goal: str
    entrants: tuple[str, ...]
    budgets: dict[Literal["nodes", "seconds", "boards"], int]
    results: list[Result]
    guest: GuestShown | None
    running: NotRequired[Running]


def empty_chart(start: Board, goal: Board, guest: Guest | None = None) -> Chart:
    """The chart before the race. Only someone's own estimate can have a result by then."""
    results = [guest.result] if guest and (guest.start, guest.goal) == (start, goal) else []
    return {
        "start": write_board(start),
        "goal": write_board(goal),
        "entrants": (*(result.method for result in results), *ENTRANTS),
        "budgets": {"nodes": MAX_NODES, "seconds": MAX_SECONDS, "boards": MAX_BOARDS_HELD},
        "results": results,
        "guest": _shown(guest) if guest else None,
    }


def _shown(guest: Guest) -> GuestShown:
    return {
        "name": guest.name,
        "method": guest.result.method,
        "start": write_board(guest.start),
        "goal": write_board(guest.goal),
        "finding": guest.examination.finding,
        "too_high_on": write_board(guest.examination.board) if guest.examination.board else None,
    }


def run_entrant(
    method: str,
    search: Callable[[KeepGoing], Answer],
    clock_seconds: Callable[[], float],
    keep_going: KeepGoing = no_limit,
) -> Result:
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

    answer = search(within_budget)
    seconds = clock_seconds() - began
    if ran_out is None and (answer.stopped or answer.tiles is None):
        ran_out = "memory" if answer.stopped else "depth"
    length = None if answer.tiles is None else len(answer.tiles)
    return Result(method, length, answer.optimal, answer.nodes, seconds, answer.most_boards_held, ran_out)
