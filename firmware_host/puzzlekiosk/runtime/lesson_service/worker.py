"""The process that works for one lesson page. Long work ends early when the page asks for something else."""

import base64
import inspect
import time
from dataclasses import asdict
from functools import lru_cache, singledispatchmethod
from random import Random
from typing import Any

from puzzlekiosk.errors import InputError, PuzzleKioskError
from puzzlekiosk.lesson import parity, race, recursion, routes
from puzzlekiosk.lesson.backtracking import Walk
from puzzlekiosk.lesson.positions import insist_on_possible, read_positions
from puzzlekiosk.puzzles.catalog import PUZZLES
from puzzlekiosk.puzzles.hanoi.recursive import move_tower
from puzzlekiosk.puzzles.puzzle import AnyPuzzle, Plan
from puzzlekiosk.puzzles.slide.backtrack import check_options
from puzzlekiosk.puzzles.slide.notation import write_board
from puzzlekiosk.puzzles.slide.packed import MAX_BOARDS_HELD
from puzzlekiosk.puzzles.slide.rules import Board, gap_last, random_board, side_of
from puzzlekiosk.reading.hanoi.positions import read_discs
from puzzlekiosk.reading.problems import judge, read_move
from puzzlekiosk.reading.slide.boards import read_board, read_goal
from puzzlekiosk.reading.text import decode
from puzzlekiosk.runtime.child import Link
from puzzlekiosk.runtime.lesson_service import requests
from puzzlekiosk.runtime.lesson_service.gif import record_show
from puzzlekiosk.runtime.settings import Settings
from puzzlekiosk.search.solver import Solver

PROGRESS_EVERY_S = 0.2
PROOF_S = 10  # how long the page waits for a 15-puzzle's solution to be proved shortest
PROOF_AFTER_A_MOVE_S = 0.3

PUZZLE_NAMED = {puzzle.name: puzzle for puzzle in PUZZLES}


class Worker:
    def __init__(self, settings: Settings, link: Link) -> None:
        self._settings, self._link = settings, link
        self._listing = recursion.Listing.of(inspect.getsource(move_tower))
        self._walk = lru_cache(maxsize=1)(Walk)
        self._solver = Solver()
        self._request_id, self._report_at_s = 0, 0.0

    def serve(self, request: requests.Job) -> None:
        self._request_id, self._report_at_s = request.id, time.monotonic() + PROGRESS_EVERY_S
        try:
            self._link.send({"id": request.id, "result": self._answer(request)})
        except PuzzleKioskError as error:
            self._link.send({"id": request.id, "error": str(error)})

    @singledispatchmethod
    def _answer(self, request: requests.Job) -> object:
        return None

    @_answer.register
    def _recursion(self, request: requests.Recursion) -> object:
        discs, step = read_discs(request.discs), request.step
        if request.move is not None:
            step = recursion.step_of_move(discs, recursion.read_move_number(request.move, discs))
        return recursion.view(discs, step, self._listing)

    @_answer.register
    def _backtrack(self, request: requests.Backtrack) -> object:
        start, goal = request.positions()
        insist_on_possible(start, goal)
        walk = self._walk(start, goal, request.depth, request.order)
        for moment in walk.towards(request.step, request.run_to):
            if self._report_is_due() and not self._report(walk.view(moment)):
                break
        return walk.view(moment)

    @_answer.register
    def _race(self, request: requests.Race) -> object:
        start, goal = request.positions()
        insist_on_possible(start, goal)
        check_options(request.depth, request.order)
        results: list[dict[str, Any]] = []
        chart = {
            "start": write_board(start),
            "goal": write_board(goal),
            "entrants": race.ENTRANTS,
            "budgets": {"nodes": race.MAX_NODES, "seconds": race.MAX_SECONDS, "boards": MAX_BOARDS_HELD},
            "results": results,
        }
        for method in race.ENTRANTS if request.run else ():

            def report(nodes: int, method: str = method) -> bool:
                return self._report({**chart, "running": {"method": method, "nodes": nodes}})

            def keep_going(nodes: int) -> bool:
                return not self._report_is_due() or report(nodes)

            if not report(0):
                break
            result = race.run_entrant(
                method, start, goal, time.perf_counter, keep_going, request.depth, request.order
            )
            results.append(asdict(result))
        return chart

    @_answer.register
    def _parity(self, request: requests.Parity) -> object:
        if request.shuffle:
            goal = _fitting_goal(request.goal, request.shuffle)
            return parity.view(random_board(goal, Random()), goal)
        if request.start_is_new:
            start = read_board(request.start)
            return parity.view(start, _fitting_goal(request.goal, side_of(start)))
        return parity.view(*request.positions())

    @_answer.register
    def _play(self, request: requests.Play) -> object:
        position, goal = request.positions()
        puzzle = PUZZLE_NAMED[request.puzzle].fitted_to(goal)
        moves = [] if request.move is None else [read_move(puzzle, request.move, position)]
        stop = routes.route(puzzle, position, moves)[-1]
        for move in moves:
            position = puzzle.apply_move(position, move)
        plan = self._plan(puzzle, position, goal, PROOF_AFTER_A_MOVE_S)
        return {**stop, **routes.outlook(plan), "goal": puzzle.write_position(goal)}

    @_answer.register
    def _shortest(self, request: requests.Shortest) -> object:
        start, goal = request.positions()
        puzzle = PUZZLE_NAMED[request.puzzle].fitted_to(goal)
        plan = self._plan(puzzle, start, goal, PROOF_S)
        stops = routes.route(puzzle, start, plan.moves)
        return [{**stop, **routes.outlook(plan, moves_made)} for moves_made, stop in enumerate(stops)]

    @_answer.register
    def _check(self, request: requests.Check) -> object:
        start, goal = request.positions()
        puzzle = PUZZLE_NAMED[request.puzzle].fitted_to(goal)
        verdict = judge(puzzle, start, goal, request.moves)
        plan = self._plan(puzzle, start, goal, PROOF_S) if verdict.solved else None
        return {
            "route": routes.route(puzzle, start, verdict.moves),
            "moves": len(verdict.moves),
            "solved": verdict.solved,
            "problem": verdict.problem,
            "reading": verdict.reading,
            "shortest": str(plan.length) if plan and plan.optimal else None,
        }

    @_answer.register
    def _decode(self, request: requests.Decode) -> object:
        return decode(request.data)

    @_answer.register
    def _gif(self, request: requests.Gif) -> object:
        start, goal = request.positions()
        positions = [start, *(read_positions(request.puzzle, text, request.goal)[0] for text in request.then)]

        def keep_going(share_done: float) -> bool:
            return not self._report_is_due() or self._report(round(100 * share_done))

        data = record_show(self._settings, PUZZLE_NAMED[request.puzzle], positions, goal, keep_going)
        return data and base64.b64encode(data).decode("ascii")

    def _plan(self, puzzle: AnyPuzzle, start: Any, goal: Any, patience_s: float) -> Plan[Any]:
        if not puzzle.searched:
            return puzzle.plan(start, goal)
        insist_on_possible(start, goal)
        if side_of(start) > 3:
            self._solver.prepare()
        give_up_at_s = time.monotonic() + patience_s

        def keep_going(nodes: int) -> bool:
            return time.monotonic() < give_up_at_s and (not self._report_is_due() or self._report(nodes))

        answer = self._solver.solve(start, goal, keep_going)
        assert answer.tiles is not None
        return Plan(answer.tiles, len(answer.tiles), answer.optimal)

    def _report_is_due(self) -> bool:
        return time.monotonic() >= self._report_at_s

    def _report(self, progress: object) -> bool:
        """Tells the page how far the work has come, and answers whether it is still wanted."""
        self._link.send({"id": self._request_id, "progress": progress})
        self._report_at_s = time.monotonic() + PROGRESS_EVERY_S
        return not self._link.waiting


def _fitting_goal(text: str, side: int) -> Board:
    """The goal as it was, unless the board's size has changed under it."""
    try:
        return read_goal(text or None, side)
    except InputError:
        return gap_last(side)
