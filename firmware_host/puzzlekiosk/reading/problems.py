"""Reads the start and goal of any puzzle. A puzzle with no lenient reader uses its strict notation."""

import re
from collections.abc import Callable
from functools import singledispatch
from random import Random
from typing import Any

from puzzlekiosk.errors import InputError
from puzzlekiosk.messages import Message
from puzzlekiosk.messages.english import quoted
from puzzlekiosk.puzzles.hanoi.puzzle import Hanoi
from puzzlekiosk.puzzles.puzzle import AnyProblem, AnyPuzzle, Problem
from puzzlekiosk.puzzles.slide.notation import why_impossible
from puzzlekiosk.puzzles.slide.puzzle import Slide
from puzzlekiosk.puzzles.slide.rules import Shape, random_board, shape_of
from puzzlekiosk.reading.hanoi.positions import SEVERAL_PEGS, checked_rule, read_ends, read_towers
from puzzlekiosk.reading.proposals import Question
from puzzlekiosk.reading.slide.boards import read_board, read_goal
from puzzlekiosk.reading.slide.cells import SIZE, read_size
from puzzlekiosk.reading.text import plain

USUAL_DISCS = 3
# Matches `pegs 4` and `rule cyclic`, but not the labelled positions `pegs: 3/2 1/` and `pegs 3 2 1//`.
_VARIANT = re.compile(r"\b(pegs(?= [0-9]+(?: *$| +[a-z]))|rule) (\w+) ?")
_PEG_NAME = re.compile(r"(?!.*[0-9] +[0-9])[^][(){}/|;,:\\\n\t]{1,40}")


@singledispatch
def read_problem(puzzle: AnyPuzzle, start: str | None, goal: str | None, random: Random) -> AnyProblem:
    """Raises InputError if the text is unreadable or the goal cannot be reached."""
    dealt = puzzle.deal(puzzle.levels[0], random)

    def read(text: str | None, usual: Any) -> Any:
        try:
            return usual if text is None else puzzle.read_position(text.strip())
        except InputError:
            raise
        except ValueError:
            example = puzzle.write_position(usual)
            raise InputError(Message("rule.position", text=quoted(str(text)), example=example)) from None

    return Problem(puzzle, read(start, dealt.start), read(goal, dealt.goal))


def read_variant(puzzle: AnyPuzzle, text: str) -> tuple[AnyPuzzle, str]:
    """Takes `pegs 4` or `rule cyclic` out of a protocol line. Returns that variant, and the rest."""
    if not isinstance(puzzle, Hanoi) or not (said := dict(_VARIANT.findall(text))):
        return puzzle, text
    return hanoi_variant(said.get("pegs", 3), said.get("rule", "classic")), _VARIANT.sub("", text)


def is_size(text: str) -> bool:
    return bool(SIZE.fullmatch(plain(text).strip()))


def hanoi_variant(pegs: object, rule: object) -> Hanoi:
    known = checked_rule(pegs, rule)
    return Hanoi(int(str(pegs)), known)


def read_question(read: Callable[[str | None], AnyProblem], goal: str | None) -> Question:
    """`read` makes the problem for a goal. For Hanoi, `goal` may also be the moves' own name for a peg."""
    name = plain(goal or "").strip().strip("'\"")
    if not _PEG_NAME.fullmatch(name):
        return Question(read(goal))
    try:
        return Question(read(goal), goal_name=name, may_lack_name=True)
    except InputError:
        if not isinstance((problem := read(None)).puzzle, Hanoi):
            raise
        return Question(problem, goal_name=name)


@read_problem.register
def _towers(puzzle: Hanoi, start: str | None, goal: str | None, random: Random) -> AnyProblem:
    if start is not None:
        return Problem(puzzle, *read_towers(start, goal, puzzle.pegs))
    told = goal and SEVERAL_PEGS.search(plain(goal).strip())
    return Problem(puzzle, *read_ends(None if told else USUAL_DISCS, None, goal, puzzle.pegs))


@read_problem.register
def _boards(puzzle: Slide, start: str | None, goal: str | None, random: Random) -> AnyProblem:
    if start is None:
        shape = shape_of(read_board(goal)) if goal and re.search("[0-9]", plain(goal)) else puzzle.shape
    elif is_size(start):
        shape = read_size(start)
    else:
        problem = slide_problem(start, goal)
        if reason := why_impossible(problem.start, problem.goal):
            raise InputError(reason)
        return problem
    last = read_goal(goal, shape)
    return Problem(puzzle.fitted_to(last), random_board(last, random), last)


def slide_problem(start: str, goal: str | None, size: Shape | None = None) -> AnyProblem:
    """The problem as it is written, with no check that it can be solved."""
    first = read_board(start, size)
    return Problem(Slide(*shape_of(first)), first, read_goal(goal, shape_of(first)))
