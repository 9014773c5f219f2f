"""Someone's own estimate of the moves left: searching with it, and comparing it with the true distances."""

import io
import math
import reprlib
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout, suppress
from dataclasses import replace
from itertools import count, repeat
from typing import Any, NamedTuple

from puzzlekiosk.errors import InputError
from puzzlekiosk.judging.marks import Progress, Report
from puzzlekiosk.judging.running.program import parameters_of
from puzzlekiosk.judging.running.values import text_of
from puzzlekiosk.judging.slide.fitting import fit, number_in
from puzzlekiosk.judging.slide.forms import Form, Role, caller, roles_of
from puzzlekiosk.messages import Message, numeral
from puzzlekiosk.puzzles.slide import astar, ida, lookup
from puzzlekiosk.puzzles.slide.answer import Answer, KeepGoing
from puzzlekiosk.puzzles.slide.estimates import Estimate
from puzzlekiosk.puzzles.slide.notation import write_board
from puzzlekiosk.puzzles.slide.quick import quick_solution
from puzzlekiosk.puzzles.slide.rules import Board, shape_of, shaped

OwnEstimate = Callable[..., float]
Guess = Callable[[Board], Any]  # someone's estimate, fitted to a goal and to our boards

METHODS = ("ida", "astar")
# By the number of cells, where it is known (OEIS A151944; 12 is for 3x4, and 16 for 4x4).
LONGEST_SOLUTION = {4: 6, 6: 21, 8: 36, 9: 31, 10: 55, 12: 53, 16: 80}
MOST_CELLS_EXAMINED = 9
NODES_BETWEEN_CHECKS = 10  # Someone's estimate may be very slow.
BOARDS_BETWEEN_REPORTS = 2000
HIGHEST_GUESS = 10**9  # stands for infinity


class Examination(NamedTuple):
    finding: str
    board: Board | None  # the nearest board on which the estimate is too high


class Met(NamedTuple):
    """Where `examine` met an error. It is attached to the error as the attribute `met`."""

    board: Board
    tried: int
    too_high_on: Board | None


def name_of(estimate: OwnEstimate) -> str:
    if not callable(estimate):
        got = reprlib.repr(estimate)
        raise InputError(f"estimate is your function itself, as in estimate=my_estimate, not {got}")
    return str(getattr(getattr(estimate, "func", estimate), "__name__", type(estimate).__name__))[:40]


def fitted(estimate: OwnEstimate, goal: Board) -> Guess:
    """The estimate as a function of our board, in whichever form it wants. If none fits, it gets ours."""

    def guard(call: Callable[[], object]) -> object:
        with suppress(Exception), redirect_stdout(io.StringIO()):
            return call()
        return None

    name_of(estimate)
    roles: list[Role] = roles_of(parameters_of(estimate)) or ["board", "goal"]
    found = fit(estimate, roles, goal, guard)
    return caller(estimate, roles, found.form if found else Form(), goal)


def checked(value: object, name: str, board: Board) -> float:
    if (number := number_in(value)) is not None and number >= 0:
        return number
    raise InputError(Message("estimate.noNumber", name=name, value=text_of(value), board=write_board(board)))


def search(
    estimate: Guess, name: str, method: str, start: Board, goal: Board, keep_going: KeepGoing
) -> tuple[str, Answer]:
    """The method that ended the search, and its answer, never called optimal. The goal must be in reach."""
    if method not in METHODS:
        raise InputError(f"method is 'ida' or 'astar', not {reprlib.repr(method)}")

    def estimator(goal: Board) -> Estimate:
        shape = shape_of(goal)

        def guess(cells: Sequence[int]) -> int:
            board = shaped(cells, shape)
            # The goal counts as 0 whatever the estimate says, or the search would not stop there.
            return math.ceil(min(checked(estimate(board), name, board), HIGHEST_GUESS)) * (board != goal)

        return guess

    nodes = 0
    if method == "ida":
        longest = LONGEST_SOLUTION.get(len(goal)) or len(quick_solution(start, goal))
        answer = ida.solve(start, goal, keep_going, estimator, NODES_BETWEEN_CHECKS, longest)
        answer = replace(answer, lower_bound=0)
        if answer.tiles is not None or answer.stopped:
            return "ida", replace(answer, optimal=False)
        # Only guesses far too high lead here. IDA* would go round in circles, but A* remembers its boards.
        nodes = answer.nodes
    answer = astar.solve(start, goal, lambda more: keep_going(nodes + more), estimator, NODES_BETWEEN_CHECKS)
    return "astar", replace(answer, optimal=False, nodes=nodes + answer.nodes)


def examine(estimate: Guess, name: str, goal: Board, report: Report) -> Examination:
    """Tries the estimate on every board that can reach the goal, the nearest first."""
    if len(goal) > MOST_CELLS_EXAMINED:
        return Examination(Message("estimate.unexamined", name=name), None)
    worst, too_high, tried, guessed, distances = None, 0, 0, 0.0, 0
    for distance in count():
        if not (layer := lookup.boards_at(distance, goal)):
            break
        for first in range(0, len(layer), BOARDS_BETWEEN_REPORTS):
            report(Progress(tried, math.factorial(len(goal)) // 2))
            boards = layer[first : first + BOARDS_BETWEEN_REPORTS]
            guesses = _guesses(estimate, name, boards, tried, worst and worst[2])
            high = [each for each in guesses if each > distance] if max(guesses) > distance else []
            if high and (not worst or (worst[0] == distance and max(high) > worst[1])):
                worst = distance, max(high), boards[guesses.index(max(high))]
            too_high, tried = too_high + len(high), tried + len(boards)
            guessed, distances = guessed + sum(guesses), distances + distance * len(boards)
    if not worst:
        means = {"mean": numeral(guessed / tried, 2), "true": numeral(distances / tried, 2)}
        return Examination(Message("estimate.safe", name=name, boards=numeral(tried), **means), None)
    numbers = {"high": numeral(too_high), "boards": numeral(tried), "guess": reprlib.repr(worst[1])}
    return Examination(
        Message("estimate.tooHigh", name=name, true=worst[0], board=write_board(worst[2]), **numbers),
        worst[2],
    )


def _guesses(
    estimate: Guess, name: str, boards: list[Board], tried: int, too_high_on: Board | None
) -> list[Any]:
    guesses: list[Any] = []
    try:
        guesses.extend(map(estimate, boards))
        if set(map(type, guesses)) != {int} or min(guesses) < 0:
            values, guesses = guesses, []
            guesses.extend(map(checked, values, repeat(name), boards))
    except BaseException as error:
        error.met = Met(boards[len(guesses)], tried + len(guesses), too_high_on)  # type: ignore[attr-defined]
        raise
    return guesses
