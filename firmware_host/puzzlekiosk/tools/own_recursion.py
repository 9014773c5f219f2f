"""The work behind `hanoi.trace`."""

from collections.abc import Callable, Mapping, Sequence

from puzzlekiosk.errors import InputError
from puzzlekiosk.judging.hanoi.game import game_in
from puzzlekiosk.judging.hanoi.lent import lent_move
from puzzlekiosk.judging.hanoi.ways import run_out
from puzzlekiosk.judging.running.program import Function, Script
from puzzlekiosk.judging.running.values import text_of
from puzzlekiosk.lesson.tower_trace import TowerWriter
from puzzlekiosk.lesson.trace import Trace
from puzzlekiosk.messages import Message
from puzzlekiosk.puzzles.hanoi.rules import MAX_DISCS
from puzzlekiosk.runtime.own_lesson import open_lesson


def trace(function: Callable[..., object], args: Sequence[object], kwargs: Mapping[str, object]) -> None:
    traced = record(function, args, kwargs)
    for finding in traced.findings:
        print(f"{traced.calls[0]}: {finding}")
    open_lesson(traced, view="recursion")


def record(function: Callable[..., object], args: Sequence[object], kwargs: Mapping[str, object]) -> Trace:
    if not callable(function):
        example = f"trace(my_hanoi, 3, 'A', 'C', 'B'), but it got {text_of(function)}"
        raise InputError(f"trace needs your function and then its arguments, as in {example}")
    program = Function(function, {"move": lent_move()}, lambda: True, is_undone=False)
    # Nobody would see the prompt of an `input`.
    run = program.trace(Script(then=lambda names: run_out(function(*args, **kwargs)), typed=None))
    if not run.calls:
        raise InputError(f"your function cannot be called with those arguments: {run.halt and run.halt.why}")
    game = game_in(run)
    if game.asked_discs != game.discs:
        raise InputError(Message("trace.discs", most=MAX_DISCS, discs=game.asked_discs))
    return TowerWriter(game, program.source_of).write()
