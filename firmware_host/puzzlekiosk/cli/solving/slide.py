"""The work of `solve slide`."""

import json
import sys
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

import click

from puzzlekiosk.cli.main import ANSWER_IS_NO, BAD_INPUT
from puzzlekiosk.cli.solving.progress import SLOW_TO_READ_CHARACTERS, ProgressLine
from puzzlekiosk.errors import InputError
from puzzlekiosk.files import name_of, read_text
from puzzlekiosk.messages.english import counted
from puzzlekiosk.puzzles.slide.answer import Answer, usual_limit_s
from puzzlekiosk.puzzles.slide.methods import solve_by
from puzzlekiosk.puzzles.slide.notation import Mover, directions_of, why_impossible, write_board
from puzzlekiosk.puzzles.slide.packed import MAX_BOARDS_HELD
from puzzlekiosk.puzzles.slide.rules import Board, Shape, shape_of
from puzzlekiosk.reading.slide.boards import read_goal
from puzzlekiosk.reading.slide.entries import Entry, read_boards
from puzzlekiosk.reading.text import naming_encoding

if TYPE_CHECKING:
    from puzzlekiosk.search.solver import Solver


@dataclass(frozen=True)
class Result:
    start: Board
    goal: Board
    answer: Answer
    seconds: float = 0.0
    solvable: bool = True
    problem: str | None = None  # why there is no solution to give


@dataclass
class BoardSolver:
    """How each board is to be solved."""

    method: str | None = None
    depth: int = 0
    order: str = ""
    time_limit_s: float | None = None
    threads: int | None = None
    _ready_goals: set[Board] = field(default_factory=set, init=False)

    @cached_property
    def _solver(self) -> "Solver":
        from puzzlekiosk.search.solver import Solver

        return Solver(self.threads)

    def run(self, start: Board, goal: Board) -> Result:
        if reason := why_impossible(start, goal):
            return Result(start, goal, Answer(None, False, 0), solvable=False, problem=reason)
        solver = None if self.method else self._solver
        if solver and goal not in self._ready_goals:
            solver.solve(goal, goal)  # Loads the tables now, so that the board's time leaves that out.
            self._ready_goals.add(goal)
        limit_s = usual_limit_s(shape_of(goal)) if self.time_limit_s is None else self.time_limit_s
        with ProgressLine() as progress:
            nodes_left = deque[int](maxlen=1)

            def keep_going(nodes: int) -> bool:
                progress.show(f"searching: {nodes:,} nodes", *(left / nodes for left in nodes_left))
                return progress.seconds < limit_s

            if solver:
                answer = solver.solve(start, goal, keep_going)
            else:
                answer = solve_by(
                    str(self.method), start, goal, keep_going, self.depth, self.order, nodes_left.append
                )
            seconds = progress.seconds
        return Result(start, goal, answer, seconds, problem=self._why_none(answer, seconds, limit_s))

    def _why_none(self, answer: Answer, seconds: float, limit_s: float) -> str | None:
        if answer.tiles is not None:
            return None
        if not answer.stopped:
            return (
                f"none within the depth limit of {self.depth}; there is a longer solution, so raise --depth"
            )
        if seconds >= limit_s:
            return f"none within the time limit of {limit_s:g} s"
        return f"none within the memory limit of {MAX_BOARDS_HELD:,} boards; try --method ida, or no --method"


def boards_in(file: str, size: Shape | None = None) -> list[Entry]:
    text = read_text(file)
    if len(text) > SLOW_TO_READ_CHARACTERS:
        click.echo(f"reading {name_of(file)}; Ctrl-C stops", err=True)
    if entries := read_boards(text, size):
        return [
            each._replace(problem=naming_encoding(each.problem, text)) if each.problem else each
            for each in entries
        ]
    why = f"{name_of(file)} has no boards; write one a line, like 8 3 1/4 0 2/5 6 7"
    raise InputError(naming_encoding(why, text))


def solve_each(
    entries: Sequence[Entry],
    source: str | None,
    goal: str | None,
    search: BoardSolver,
    mover: Mover | None,
    as_json: bool,
) -> int:
    """Returns the exit status. A bad board is reported, and the rest are still solved."""
    goals = _goals(goal, {shape_of(entry.board) for entry in entries if entry.board})
    status, separator = 0, ""
    for entry in _with_progress(entries):
        where = f"{source}, line {entry.line}: " if source else ""
        if entry.note:
            click.echo(f"warning: {where}{entry.note}", err=True)
        if not (entry.board or entry.problem):
            continue
        try:
            if entry.board is None:
                raise InputError(entry.problem)
            shape = shape_of(entry.board)
            result = search.run(entry.board, goals.get(shape) or read_goal(goal, shape))
        except InputError as error:
            click.echo(f"error: {where}{error}", err=True)
            status = BAD_INPUT
            continue
        if as_json:
            line = {"line": entry.line} if source else {}
            click.echo(json.dumps(_as_json(result, search.method, mover) | line))
        else:
            click.echo(separator + _as_text(result, mover))
            separator = "\n"
        if result.problem:
            click.echo(where + result.problem, err=True)
            status = max(status, ANSWER_IS_NO)
    return status


def _with_progress(entries: Sequence[Entry]) -> Iterator[Entry]:
    """Shows progress only if the answers go to a file or a pipe, since a terminal shows each as it comes."""
    with ProgressLine() as progress:
        for done, entry in enumerate(entries):
            if not sys.stdout.isatty():
                progress.show(f"{done:,} of {len(entries):,} boards done")
            yield entry


def _goals(text: str | None, shapes: set[Shape]) -> dict[Shape, Board]:
    """The goal for each shape that it suits. If it suits none, that is one error, not one for each board."""
    goals = {}
    for shape in sorted(shapes):
        try:
            goals[shape] = read_goal(text, shape)
        except InputError:
            if not goals and shape == max(shapes):
                raise
    return goals


def _as_json(result: Result, method: str | None, mover: Mover | None) -> dict[str, Any]:
    answer, tiles = result.answer, result.answer.tiles
    fields: dict[str, Any] = {
        "start": result.start,
        "goal": result.goal,
        "solvable": result.solvable,
        "tiles": tiles,
        "length": None if tiles is None else len(tiles),
        "optimal": answer.optimal and tiles is not None,
        "nodes": answer.nodes,
        "seconds": round(result.seconds, 6),
        **shape_of(result.goal)._asdict(),
        "lower_bound": answer.least_moves(result.start, result.goal) if result.solvable else None,
    }
    if method == "backtrack":
        fields["improvements"] = answer.improvements
    if mover:
        fields[f"{mover}_directions"] = (
            None if tiles is None else "".join(directions_of(result.start, tiles, mover))
        )
    return fields


def _as_text(result: Result, mover: Mover | None) -> str:
    """`check` reads this back: it passes over the lines labelled board, goal, result and search."""
    answer = result.answer
    lines = [f"board: {write_board(result.start)}", f"goal: {write_board(result.goal)}"]
    if not result.solvable:
        return "\n".join([*lines, "result: impossible"])
    if answer.tiles is None:
        lines.append("result: no solution within the limit")
    else:
        moves = directions_of(result.start, answer.tiles, mover) if mover else map(str, answer.tiles)
        lines.append(" ".join([f"{mover} directions:" if mover else "tiles:", *moves]))
        least = answer.least_moves(result.start, result.goal)
        proof = (
            "the shortest possible" if answer.optimal else f"not proved shortest; none has fewer than {least}"
        )
        lines.append(f"result: {counted(len(answer.tiles), 'move')}, {proof}")
    found = f"; found lengths {', '.join(map(str, answer.improvements))}" if answer.improvements else ""
    return "\n".join([*lines, f"search: {answer.nodes:,} nodes in {result.seconds:.3f} s{found}"])
