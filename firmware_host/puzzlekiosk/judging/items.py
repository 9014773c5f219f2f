"""Moves that a program gives one by one. An item is one move: nothing is passed over or guessed."""

from collections.abc import Callable, Iterator, Mapping, Set
from dataclasses import replace
from itertools import islice
from numbers import Integral
from typing import Any

from puzzlekiosk.errors import InputError
from puzzlekiosk.judging.attempt import Attempt, unreadable
from puzzlekiosk.judging.deciding import decide
from puzzlekiosk.messages import Message
from puzzlekiosk.messages.english import quoted
from puzzlekiosk.puzzles.hanoi.puzzle import Hanoi
from puzzlekiosk.puzzles.hanoi.rules import MAX_DISCS, PEG_NAMES, Move, disc_count
from puzzlekiosk.puzzles.slide.notation import Mover
from puzzlekiosk.reading.hanoi.moves import read_lone_move
from puzzlekiosk.reading.hanoi.steps import PegStep
from puzzlekiosk.reading.lists import is_list
from puzzlekiosk.reading.printout import check_move_count
from puzzlekiosk.reading.proposals import Question, Reading
from puzzlekiosk.reading.slide.words import Step, read_lone_step

READING = "one move for each item"


def why_no_items(items: Any) -> str | None:
    if is_list(items) and not isinstance(items, Set | Mapping):
        return None
    return f"the moves are {quoted(repr(items))}; give a list of them, or call a function that yields them"


def judge_items(question: Question, items: Any, on_move: Callable[[Any], None] = lambda _: None) -> Attempt:
    """Judges the items up to the first that is illegal or unreadable. `on_move` gets each legal move."""
    problem, how, why_not = question.problem, READING, why_no_items(items)
    if not why_not and question.goal_name and not question.may_lack_name:
        why_not = Message("position.pegName", text=quoted(question.goal_name))
    if why_not:
        return unreadable(problem, why_not)

    def steps() -> Iterator[Any]:
        nonlocal how, why_not
        numbering = None
        for number, item in enumerate(items, 1):
            try:
                check_move_count(number)
                if not isinstance(problem.puzzle, Hanoi):
                    step: Any = _tile(item, question.mover)
                elif (step := _pegs(item, problem.puzzle.pegs)).disc is not None:
                    numbering = numbering or _numbering(step.disc, disc_count(problem.start))
                    step = step._replace(numbering=numbering)
                elif step.names != PEG_NAMES:
                    how = Message("read.pegs.012")
            except InputError as error:
                why_not = f"move {number}: {error}"
                return
            yield step

    attempt = decide(problem, [Reading(steps(), READING)], on_move)
    if not (attempt.moves or attempt.mistake or attempt.solved):
        why_not = why_not or Message("moves.empty")
    return replace(attempt, how=how, solved=attempt.solved and not why_not, unreadable=why_not)


def _numbering(first: int, discs: int) -> range:
    """The discs' numbers, judging by the first one moved, which is the smallest."""
    # With only two discs, numbering from the largest cannot be told from a slip.
    is_from_largest = first in (discs, discs - 1) and first > 1 and discs > 2
    return range(first, -MAX_DISCS, -1) if is_from_largest else range(min(first, 1), MAX_DISCS + 1)


def _pegs(item: Any, count: int) -> PegStep:
    if isinstance(item, Move) and set(item) <= set(range(count)):
        return PegStep(item)
    if not isinstance(item, str):
        pegs = list(islice(item, 3)) if is_list(item) and not isinstance(item, Set | Mapping) else []
        if len(pegs) != 2:
            raise InputError(f"{quoted(repr(item))} is not a move; give two pegs, such as 'AC' or ('A', 'C')")
        if any(isinstance(peg, Integral) and peg not in range(count) for peg in pegs):
            raise InputError(f"{quoted(repr(item))} is not a move; pegs are numbered from 0 to {count - 1}")
        if all(isinstance(peg, Integral) for peg in pegs):
            return PegStep(Move(*map(int, pegs)), "0123")
        item = " ".join(PEG_NAMES[int(peg)] if isinstance(peg, Integral) else str(peg) for peg in pegs)
    move, disc = read_lone_move(item, count)
    return PegStep(move, disc=disc)


def _tile(item: Any, mover: Mover | None) -> Step:
    if isinstance(item, Integral):
        return Step(int(item))
    if not isinstance(item, str):
        raise InputError(f"{quoted(repr(item))} is not a move; give the tile that slides, such as 5")
    step, named = read_lone_step(item)
    if step.tile is None and not (mover or named):
        raise InputError(f"say what moves {quoted(item)}, with directions='tile' or directions='gap'")
    return step._replace(mover=named or mover or "tile")
