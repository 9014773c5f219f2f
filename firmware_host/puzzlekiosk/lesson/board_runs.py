"""Traces a solver or an estimate for the Code view: on the board where it fails, or else on the page's."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial, singledispatchmethod
from itertools import accumulate
from typing import Any

from puzzlekiosk.judging.marks import Marked
from puzzlekiosk.judging.running.halting import Names
from puzzlekiosk.judging.running.program import Program, Script
from puzzlekiosk.judging.slide import estimate_trial, estimates
from puzzlekiosk.judging.slide.choosing import Chosen
from puzzlekiosk.judging.slide.forms import caller
from puzzlekiosk.judging.slide.rungs import Rung
from puzzlekiosk.judging.slide.solver import Tried
from puzzlekiosk.judging.slide.tries import Tries
from puzzlekiosk.lesson.board_trace import BoardWriter
from puzzlekiosk.lesson.outcome import Outcome, printed_by, tone_of
from puzzlekiosk.lesson.routes import MAX_ROUTE_MOVES
from puzzlekiosk.lesson.search_trace import Follower
from puzzlekiosk.lesson.tasks import Task
from puzzlekiosk.lesson.trace import Trace
from puzzlekiosk.messages import Message, numeral
from puzzlekiosk.puzzles.puzzle import Plan
from puzzlekiosk.puzzles.slide import ida, lookup
from puzzlekiosk.puzzles.slide.answer import Answer
from puzzlekiosk.puzzles.slide.estimates import manhattan
from puzzlekiosk.puzzles.slide.puzzle import Slide
from puzzlekiosk.puzzles.slide.rules import Board, apply_move, shape_of

MAX_GUESSES_TRACED = 40
OWN_NODES = 200_000  # for each search: a second or two in a browser


@dataclass
class BoardRuns:
    program: Program
    start: Board  # This and `goal` are the page's boards.
    goal: Board
    trials_goal: Board
    outcome: Outcome
    task: Task

    @singledispatchmethod
    def show(self, tried: Any) -> tuple[Marked, Trace]:
        raise TypeError(tried)

    @show.register
    def _solver(self, tried: Tried) -> tuple[Marked, Trace]:
        marked, solver, board = tried
        if not solver:
            return marked, self._ended(self._begun(Script(), self.start, self.goal), marked)
        start, goal = (board, self.trials_goal) if board else (self.start, self.goal)
        usual = solver._replace(limit=None if solver.limit is None else self.task["limit"])
        solver, tries, rung = solver if board else usual, Tries(start), self.task.get("rung", Rung())
        follow = partial(
            Follower, tries, goal, rung.moves or solver.limit, rung.way == "shortest" and bool(marked)
        )
        writer = self._begun(solver._replace(tries=tries).script(start, goal), start, goal, follow=follow)
        if marked.mark in ("error", "unsure"):
            return marked, self._ended(writer, marked)
        answer = usual.ask(self.start, self.goal)
        attempt = solver.attempt(answer)
        moves = [*attempt.moves, *filter(None, [attempt.refused])]
        self.outcome["moves"] = [str(tile) for tile in moves[:MAX_ROUTE_MOVES]]
        if shown := (solver.attempt(solver.ask(start, goal)) if board else attempt).moves:
            writer.add_solution(shown[:MAX_ROUTE_MOVES])
        if board:
            return marked, self._ended(writer, marked)
        shortest = self._plan.length if self._plan.optimal else None
        verdict = answer.halt.said if answer.halt else attempt.unreadable or attempt.outcome(shortest)
        if attempt.solved and shortest is None:
            verdict = Message("join.clauses", first=verdict, second=Message("program.unproved"))
        limit = rung.moves or usual.limit
        if answer.text == "None" and limit and (shortest is None or shortest > limit):
            writer.add_verdict(Message("trial.tooFar", limit=limit), "")
        else:
            writer.add_verdict(verdict, "good" if attempt.solved else "bad")
        return marked, writer.write()

    @show.register
    def _estimate(self, tried: estimate_trial.Tried) -> tuple[Marked, Trace]:
        marked, chosen, board = tried
        if not chosen:
            return marked, self._ended(self._begun(Script(), self.start, self.goal), marked)
        if board:
            distances = {board: lookup.distance(board, self.trials_goal)}
            return marked, self._ended(self._guesses(chosen, [board], self.trials_goal, distances), marked)
        way = list(accumulate(self._plan.moves, apply_move, initial=self.start))
        distances = {each: left for left, each in enumerate(way[::-1]) if self._plan.optimal}
        writer = self._guesses(chosen, way[:MAX_GUESSES_TRACED], self.goal, distances)
        answer, halt = self.program.within(
            chosen.entry, lambda names: self._search(chosen, names), OWN_NODES * 25
        )
        if marked and not halt:
            marked = replace(
                marked, verdict=Message("program.estimate", finding=marked.verdict, raced=self._raced(answer))
            )
            self.outcome["moves"] = [str(tile) for tile in answer.tiles or ()]
            writer.add_solution(answer.tiles or ())
        return marked, self._ended(writer, marked)

    @cached_property
    def _plan(self) -> Plan[int]:
        return Slide(*shape_of(self.goal)).search(self.start, self.goal, lambda nodes: nodes < OWN_NODES)

    def _guesses(
        self, chosen: Chosen, boards: list[Board], goal: Board, distances: dict[Board, int]
    ) -> BoardWriter:
        def then(names: Names) -> object:
            return list(map(caller(chosen.entry.find(names), chosen.roles, chosen.form, goal), boards))

        return self._begun(Script(then=then), boards[0], goal, chosen.entry.name, distances)

    def _search(self, chosen: Chosen, names: Names) -> Answer:
        def keep_going(nodes: int) -> bool:
            return nodes < OWN_NODES * 5 and self.program.in_time()

        guess = caller(chosen.entry.find(names), chosen.roles, chosen.form, self.goal)
        return estimates.search(guess, chosen.entry.name, "ida", self.start, self.goal, keep_going)[1]

    def _raced(self, answer: Answer) -> str:
        usual = ida.solve(self.start, self.goal, lambda nodes: nodes < OWN_NODES, manhattan)
        return Message(
            "program.raced.none" if answer.tiles is None else "program.raced",
            nodes=Message("counted.nodes", count=numeral(answer.nodes)),
            moves=Message("counted.moves", count=len(answer.tiles or ())),
            usual=Message("program.over", count=numeral(usual.nodes))
            if usual.stopped
            else numeral(usual.nodes),
        )

    def _begun(
        self,
        script: Script,
        start: Board,
        goal: Board,
        estimate: str = "",
        distances: dict[Board, int] | None = None,
        follow: Callable[[], Follower | None] = lambda: None,
    ) -> BoardWriter:
        run = self.program.trace(script)
        self.outcome["printed"] = printed_by(run)
        writer = BoardWriter(run, self.program.source_of, start, goal)
        writer.add_calls(estimate, distances or {}, follow())
        # A correct search may outrun the trace's limits, so reaching one is no fault.
        if run.halt and run.halt.limit not in (None, "depth"):
            writer.add_note(Message("program.cut"))
        elif run.halt:
            writer.add_halt(run.halt.why)
        return writer

    def _ended(self, writer: BoardWriter, marked: Marked) -> Trace:
        if not (marked.mark == "error" and writer.has_halted):
            writer.add_verdict(marked.verdict, tone_of(marked))
        return writer.write()
