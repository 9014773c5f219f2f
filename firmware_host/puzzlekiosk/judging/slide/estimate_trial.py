"""The trial of an estimate: on every 3x3 board, against the true distance."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from puzzlekiosk.errors import InputError
from puzzlekiosk.judging.marks import Marked, Progress, Report, unsure
from puzzlekiosk.judging.running.halting import Halt, Names, StepCounter, halt_of
from puzzlekiosk.judging.running.program import Program
from puzzlekiosk.judging.slide import choosing, estimates
from puzzlekiosk.judging.slide.choosing import Chosen
from puzzlekiosk.judging.slide.fitting import fit, samples
from puzzlekiosk.judging.slide.forms import caller, is_goal_guessed
from puzzlekiosk.messages import Message
from puzzlekiosk.puzzles.slide import lookup
from puzzlekiosk.puzzles.slide.notation import write_board
from puzzlekiosk.puzzles.slide.rules import Board

NAME = "estimate"
LIKE_IT = r"heur|manh|mispl|hamming|dist|estim|conflict|euclid|wrong|out_?of|^h(\d|_.*|n|val.*)?$"
BOARDS = 181_440
MOST_STEPS = 5_000_000  # for one board, which leaves room to build a table
COUNTED_DISTANCES, COUNTED_OF_EACH = 31, 12  # Steps are counted only on a sample, since counting is slow.


class Tried(NamedTuple):
    marked: Marked
    chosen: Chosen | None = None
    board: Board | None = None  # the board that the verdict is about


class _OutOfTimeError(Exception):
    pass


def try_estimate(program: Program, goal: Board, report: Report) -> Tried:
    if (crash := choosing.own_crash(program, goal)) is not None:
        return Tried(crash)
    working, faults = list[Chosen](), list[Tried]()
    for group in choosing.candidates(program, NAME, LIKE_IT):
        found = [_within(program, each, goal, partial(_fit, program, each, goal)) for each in group]
        faults += [each for each in found if isinstance(each, Tried) and len(group) == 1]
        if working := choosing.outermost([each for each in found if isinstance(each, Chosen)]):
            break
        if faults:
            return faults[0]
    if len(working) != 1:
        return Tried(choosing.no_function([each.entry.name for each in working], NAME))
    chosen = working[0]
    tried: Tried = _within(program, chosen, goal, partial(_examine, program, chosen, goal, report))
    if not tried.marked and is_goal_guessed(chosen.entry.parameters, chosen.roles) and tried.board == goal:
        return Tried(choosing.no_function([], NAME))
    return tried


def _within(program: Program, chosen: Chosen, goal: Board, work: Callable[[Names], Any]) -> Any:
    answer, halt = program.within(chosen.entry, work, MOST_STEPS)
    return Tried(choosing.halted(program, halt, goal, 0)) if halt else answer


def _fit(program: Program, chosen: Chosen, goal: Board, names: Names) -> Chosen | Tried | None:
    """The estimate with its form, a fault that no form can be blamed for, or None if it is no estimate."""
    function, halts, answers = chosen.entry.find(names), list[Halt](), list[object]()

    def guard(call: Callable[[], Any]) -> Any:
        is_hopeless = sum(halt.limit is not None for halt in halts) >= 2
        counter = StepCounter(names, program.in_time, MOST_STEPS // (1000 if is_hopeless else 1))
        answer = counter.run(call, program.errors)
        if counter.halt:
            halts.append(counter.halt)
        else:
            answers.append(answer)
        return answer

    found = fit(function, chosen.roles, goal, guard)
    if found and (found.is_clear or chosen.is_set or not halts):
        return chosen._replace(form=found.form)
    if chosen.is_set:
        return chosen
    for halt in halts:
        if halt.limit or halt.is_a(NameError, ZeroDivisionError, RecursionError):
            is_ours = halt.is_a(UnboundLocalError) and len({*halts}) > 1
            return None if is_ours else Tried(choosing.halted(program, halt, goal, 0))
    if (
        len(answers) >= len(samples(goal))
        and set(map(type, answers)) == {type(None)}
        and not chosen.entry.is_method
    ):
        why = Message("estimate.noNumber", name=chosen.entry.name, value="None", board=write_board(goal))
        return Tried(Marked("error", list(goal), 1, why))
    return Tried(choosing.no_form(chosen.entry.name, halts)) if halts else None


def _examine(program: Program, chosen: Chosen, goal: Board, report: Report, names: Names) -> Tried:
    guess, name = caller(chosen.entry.find(names), chosen.roles, chosen.form, goal), chosen.entry.name
    for distance in range(COUNTED_DISTANCES):
        for board in {lookup.board_at(distance, goal, at / COUNTED_OF_EACH) for at in range(COUNTED_OF_EACH)}:
            counter = StepCounter(names, program.in_time, MOST_STEPS)
            counter.run(partial(guess, board), program.errors)
            if (halt := counter.halt) and halt.limit:
                return Tried(choosing.halted(program, halt, board, 0), chosen, board)

    def go_on(progress: Progress) -> None:
        report(progress)
        if not program.in_time():
            raise _OutOfTimeError(progress.tried)

    try:
        finding, worst = estimates.examine(guess, name, goal, go_on)
    except _OutOfTimeError as late:
        return Tried(unsure(Message("trial.time"), late.args[0]))
    except program.errors as error:
        if not hasattr(error, "met"):
            raise
        board, tried, too_high_on = error.met
        halt = halt_of(error, names)
        marked = choosing.halted(program, halt, board, tried, too_high_on)
        # If the estimate returned no number, the error already names the board.
        if isinstance(error, InputError) and not halt.line:
            marked = Marked("error", marked.failed_at, marked.tried, halt.why)
        return Tried(marked, chosen, board)
    if worst == goal:
        finding = Message("trial.otherGoal", finding=finding)
    marked = Marked(
        "inadmissible" if worst else "admissible", list(worst) if worst else None, BOARDS, finding
    )
    return Tried(marked, chosen, worst)
