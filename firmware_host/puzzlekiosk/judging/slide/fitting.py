"""Finds the form in which an estimate wants its board, by trying each form on a few boards.

A wrong form may give numbers too. So each is tried again with a strange value for the gap. If the guesses
then change, the estimate recognised the form's own gap, and that form is preferred.
"""

import math
from collections.abc import Callable, Sequence
from functools import cache
from numbers import Real
from random import Random
from typing import Any, NamedTuple

from puzzlekiosk.judging.slide.forms import Form, Role, caller, families
from puzzlekiosk.puzzles.slide.rules import Board, apply_move, legal_moves

DECIMALS = 9  # 3.0000000000000004 is a sum's rounding, and no guess of more than 3
WALKS, WALK_MOVES = 3, (1, 2, 4, 9, 20)

Guard = Callable[[Callable[[], Any]], Any]  # makes the call, and gives None if it fails


class Fit(NamedTuple):
    form: Form
    is_clear: bool  # The guesses differ from board to board, so the estimate does read the board.


def number_in(value: object) -> float | None:
    if type(value) is int:
        return value
    value = value.item() if getattr(value, "shape", None) in ((), (1,)) else value  # type: ignore[attr-defined]
    if not isinstance(value, Real) or math.isnan(number := round(float(value), DECIMALS)):
        return None
    return int(number) if number.is_integer() else number


def fit(function: Callable[..., Any], roles: Sequence[Role], goal: Board, guard: Guard) -> Fit | None:
    """The form that suits the function best, or None if no form gives numbers."""
    boards = samples(goal)

    def guesses(form: Form) -> tuple[float | None, ...]:
        guess, found = caller(function, roles, form, goal), list[float | None]()
        for board in boards:
            found.append(number_in(guard(lambda board=board: guess(board))))  # type: ignore[misc]
            if found[:3] == [None] * 3:
                break
        return tuple(found)

    @cache
    def merit(form: Form) -> tuple[bool, ...]:
        found = guesses(form)
        numbers = [each for each in found if each is not None]
        is_whole, is_clear = len(numbers) == len(boards), len(set(numbers)) > 1
        minds_gap = is_clear and found != guesses(form.with_strange_gap())
        is_safe = is_whole and all(each <= most for each, most in zip(numbers, boards.values(), strict=True))
        return 2 * len(numbers) > len(boards), is_clear, minds_gap, minds_gap and is_safe

    best = Form()
    for family in families(goal):
        for form in family:
            best = max(best, form, key=merit)
            if all(merit(best)):
                break
        if all(merit(best)[:3]):
            break
    return Fit(best, merit(best)[1]) if merit(best)[0] else None


@cache
def samples(goal: Board) -> dict[Board, int]:
    """A few boards near the goal, each with an upper bound on its distance."""
    random, found = Random(0), {goal: 0}
    for _ in range(WALKS):
        way = [goal]
        for moves in range(1, WALK_MOVES[-1] + 1):
            onward = [apply_move(way[-1], tile) for tile in legal_moves(way[-1])]
            onward = [board for board in onward if board not in way[-2:]]
            way.append(onward[int(random.random() * len(onward))])
            if moves in WALK_MOVES:
                found[way[-1]] = min(moves, found.get(way[-1], moves))
    return found
