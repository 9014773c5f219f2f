"""The work behind `slide.race`, and `slide.solve` with someone's own estimate. The goal must be in reach."""

import logging
import math
import time
from dataclasses import replace

from puzzlekiosk.judging.slide import estimates
from puzzlekiosk.judging.slide.estimates import OwnEstimate
from puzzlekiosk.lesson.race import Guest, run_entrant
from puzzlekiosk.messages import Message, numeral
from puzzlekiosk.puzzles.slide.answer import Answer, KeepGoing
from puzzlekiosk.puzzles.slide.notation import write_board
from puzzlekiosk.puzzles.slide.quick import quick_solution
from puzzlekiosk.puzzles.slide.rules import Board
from puzzlekiosk.runtime.progress_bar import progress_bar
from puzzlekiosk.search.solver import shared_solver

PROOF_LIMIT_S = 10

log = logging.getLogger(__name__)


def solve(start: Board, goal: Board, estimate: OwnEstimate, method: str, time_limit_s: float) -> Answer:
    """Always gives moves. They are `optimal` only if our own solver finds none shorter."""
    name, deadline_s = estimates.name_of(estimate), time.monotonic() + time_limit_s
    used, answer = estimates.search(
        estimates.fitted(estimate, goal),
        name,
        method,
        start,
        goal,
        lambda nodes: time.monotonic() < deadline_s,
    )
    if used != method:
        log.warning("%s guesses far too high for IDA*, so A* took over", name)
    if answer.tiles is None:
        lacking = "memory" if time.monotonic() < deadline_s else "time"
        log.warning("the search with %s ran out of %s, so these moves were found without it", name, lacking)
        return replace(answer, tiles=quick_solution(start, goal))
    return replace(answer, optimal=len(answer.tiles) == _shortest(start, goal, deadline_s))


def race(start: Board, goal: Board, estimate: OwnEstimate) -> None:
    from puzzlekiosk.runtime.own_lesson import open_lesson  # `solve` need not wait for the page's libraries

    guest = enter(start, goal, estimate)
    print(*summary(guest), sep="\n")
    open_lesson(guest, view="race", start=write_board(start), goal=write_board(goal))


def enter(start: Board, goal: Board, estimate: OwnEstimate) -> Guest:
    name, method, guess = estimates.name_of(estimate), "ida", estimates.fitted(estimate, goal)

    def search(keep_going: KeepGoing) -> Answer:
        nonlocal method
        method, answer = estimates.search(guess, name, method, start, goal, keep_going)
        return answer

    result = run_entrant(method, search, time.perf_counter)
    is_shortest = result.length is not None and result.length == _shortest(start, goal, math.inf)
    with progress_bar("Trying your estimate on every board") as show:
        examination = estimates.examine(
            guess, name, goal, lambda progress: show(progress.tried / progress.of)
        )
    return Guest(name, start, goal, replace(result, method=f"{method}-own", optimal=is_shortest), examination)


def summary(guest: Guest) -> list[str]:
    result, (finding, board) = guest.result, guest.examination
    method = Message(f"lesson.method.{result.method.removesuffix('-own')}")
    if result.length is None:
        outcome: str = Message(f"lesson.ranOut.{result.ran_out}")
    else:
        outcome = Message("verdict.solved", count=result.length)
        outcome = Message("verdict.shortest", solved=outcome) if result.optimal else outcome
    nodes = Message("counted.nodes", count=numeral(result.nodes))
    lines = [f"{method} with {guest.name}: {outcome}, after {nodes}.", finding]
    return lines + [f"    {row}" for row in write_board(board).split("/")] if board else lines


def _shortest(start: Board, goal: Board, deadline_s: float) -> int | None:
    """The length of a shortest solution, or None if that was not proved in time."""
    deadline_s = min(deadline_s, time.monotonic() + PROOF_LIMIT_S)
    answer = shared_solver().solve(start, goal, lambda nodes: time.monotonic() < deadline_s)
    return len(answer.tiles) if answer.tiles is not None and answer.optimal else None
