"""Answers one page's requests. The clock, the search and the GIF writer are passed in, to keep it pure."""

import base64
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache, partial, singledispatchmethod
from random import Random
from typing import Any, get_args

from puzzlekiosk.errors import InputError, NoSolutionError, PuzzleKioskError, reason
from puzzlekiosk.judging.hand_ins import read_hand_in
from puzzlekiosk.judging.remarks import Remarks, remarks_on
from puzzlekiosk.judging.steps import read_move
from puzzlekiosk.judging.texts import judge
from puzzlekiosk.kiosk.options import Options
from puzzlekiosk.lesson import listings, parity, race, recursion, requests, routes, show, tasks, trace_view
from puzzlekiosk.lesson.adapters import ADAPTERS
from puzzlekiosk.lesson.backtracking import ORDERS, SearchView, Walk
from puzzlekiosk.lesson.plans import PLANS
from puzzlekiosk.lesson.replies import Checked, Handed, Offers, Opened, Played, Progress, Reply, Result, SoFar
from puzzlekiosk.lesson.trace import Trace
from puzzlekiosk.puzzles.hanoi.rules import MAX_DISCS, PEG_NAMES, RULES
from puzzlekiosk.puzzles.puzzle import Action, AnyPuzzle, Plan
from puzzlekiosk.puzzles.slide.answer import KeepGoing
from puzzlekiosk.puzzles.slide.backtrack import MAX_DEPTH, check_options
from puzzlekiosk.puzzles.slide.methods import solve_by
from puzzlekiosk.puzzles.slide.notation import NAMED_GOALS
from puzzlekiosk.puzzles.slide.rules import Board, Shape, gap_last, random_board, shape_of
from puzzlekiosk.reading.hanoi.positions import read_discs
from puzzlekiosk.reading.problems import read_question
from puzzlekiosk.reading.slide.boards import read_board, read_goal
from puzzlekiosk.reading.text import decode
from puzzlekiosk_hw.pure.frame import Frame

PROGRESS_EVERY_S = 0.2
PROOF_S = 10  # how long the page waits for a 15-puzzle's solution to be proved shortest
PROOF_AFTER_A_MOVE_S = 0.3


def own_search(puzzle: AnyPuzzle, start: Any, goal: Any, keep_going: KeepGoing) -> Plan[Any]:
    return puzzle.search(start, goal, keep_going)


@dataclass(kw_only=True)
class Lesson:
    clock_s: Callable[[], float]
    make_gif: Callable[[Iterable[tuple[int, Frame]], int], bytes]  # takes timed frames, and the length in ms
    search: Callable[[AnyPuzzle, Any, Any, KeepGoing], Plan[Any]] = own_search
    report: Callable[[Progress], bool] = lambda progress: True  # returning False stops the work early
    options: Options = field(default_factory=Options)  # of the kiosk that a GIF shows
    seed: int = 0
    own: Trace | race.Guest | None = None  # what someone's own code did, in their own process

    def __post_init__(self) -> None:
        self._walk = lru_cache(maxsize=1)(Walk)
        self._random = Random(self.seed)
        self._request_id, self._report_at_s = 0, 0.0

    def answer(self, request: requests.Job) -> Reply:
        return next(filter(None, self.answer_in_slices(request)))

    def answer_in_slices(self, request: requests.Job) -> Iterator[Reply | None]:
        """Gives None at each pause, and then the reply.

        In a browser the worker reads its messages in a pause, so that the matrix can follow. Backtracking
        pauses before each report, and a race before each entrant.
        """
        self._request_id, self._report_at_s = request.id, self.clock_s() + PROGRESS_EVERY_S
        result: Result | None
        try:
            if isinstance(request, requests.Backtrack):
                result = yield from self._backtrack(request)
            elif isinstance(request, requests.Race):
                result = yield from self._race(request)
            else:
                result = self._result(request)
        except PuzzleKioskError as error:
            yield {"id": request.id, "error": reason(error)}
        else:
            yield {"id": request.id, "result": result}

    def _backtrack(self, request: requests.Backtrack) -> Generator[None, None, SearchView]:
        start, goal = request.positions()
        request.adapter.insist_on_possible(start, goal)
        walk = self._walk(start, goal, request.depth, request.order)
        for moment in walk.towards(request.step, request.run_to):
            if self._report_is_due():
                yield
                if not self._report(walk.view(moment)):
                    break
        return walk.view(moment)

    def _race(self, request: requests.Race) -> Generator[None, None, race.Chart]:
        start, goal = request.positions()
        request.adapter.insist_on_possible(start, goal)
        check_options(request.depth, request.order)
        chart = race.empty_chart(start, goal, self.own if isinstance(self.own, race.Guest) else None)
        for method in race.ENTRANTS[request.first :] if request.run else ():

            def report(nodes: int, method: str = method, chart: race.Chart = chart) -> bool:
                return self._report({**chart, "running": {"method": method, "nodes": nodes}})

            def keep_going(nodes: int) -> bool:
                return not self._report_is_due() or report(nodes)

            yield
            if not report(0):
                break
            search = partial(solve_by, method, start, goal, depth=request.depth, order=request.order)
            ran = race.run_entrant(method, search, self.clock_s, keep_going)
            chart = {**chart, "results": [*chart["results"], ran]}
        return chart

    @singledispatchmethod
    def _result(self, request: requests.Job) -> Result | None:
        return None

    @_result.register
    def _limits(self, request: requests.Limits) -> Offers:
        return {
            "discs": MAX_DISCS,
            "played_discs": routes.MAX_DISCS,
            "depth": MAX_DEPTH,
            "orders": ORDERS,
            "goals": list(NAMED_GOALS),
            "gif_moves": requests.MAX_GIF_MOVES,
            "position_characters": requests.MAX_POSITION_CHARACTERS,
            "moves_characters": requests.MAX_MOVES_CHARACTERS,
            "search_code": {each: listings.listing("search", each) for each in get_args(listings.Notation)},
            "search_lines": listings.SEARCH_LINES,
            "tasks": tasks.TASKS,
            "plans": PLANS,
            "traced": self.own.calls[0].name if isinstance(self.own, Trace) else None,
            "can_quit": self.own is not None,
        }

    @_result.register
    def _recursion(self, request: requests.Recursion) -> recursion.RecursionView:
        step = request.step
        if isinstance(trace := self.own, Trace) and not request.ours:
            if request.move is not None:
                step = trace_view.step_of_move(
                    trace, recursion.read_move_number(request.move, len(trace.moves))
                )
            return trace_view.view(trace, step)
        discs = read_discs(request.discs)
        if request.move is not None:
            step = recursion.step_of_move(discs, recursion.read_move_number(request.move, 2**discs - 1))
        return recursion.view(discs, step, request.notation)

    @_result.register
    def _parity(self, request: requests.Parity) -> parity.ParityView:
        if request.shuffle:
            goal = _fitting_goal(request.goal, Shape(request.shuffle, request.shuffle))
            return parity.view(random_board(goal, self._random), goal)
        if request.start_is_new:
            start = read_board(request.start)
            return parity.view(start, _fitting_goal(request.goal, shape_of(start)))
        return parity.view(*request.positions())

    @_result.register
    def _play(self, request: requests.Play) -> Played:
        problem = request.problem()
        puzzle, position, goal = problem.puzzle, problem.start, problem.goal
        pose = request.adapter.pose(position, request.lifted)
        if request.peg or request.arrow:
            action = request.adapter.action(puzzle, pose, request.peg, request.arrow)
        elif request.move is None:
            action = Action(held=pose.held)
        else:
            action = Action(read_move(puzzle, request.move, position))
        moves = [] if action.move is None else [action.move]
        stop = request.adapter.route(puzzle, position, moves)[-1]
        for move in moves:
            position = puzzle.apply_move(position, move)
        with suppress(NoSolutionError):  # an impossible board may still be tried
            stop = routes.with_outlook(stop, self._plan(puzzle, position, goal, PROOF_AFTER_A_MOVE_S))
        return {
            "stop": stop,
            "lifted": None if action.held is None else PEG_NAMES[action.held],
            "goal": puzzle.write_position(goal),
        }

    @_result.register
    def _shortest(self, request: requests.Shortest) -> list[routes.RouteStop]:
        problem = request.problem()
        puzzle, start, goal = problem.puzzle, problem.start, problem.goal
        plan = self._plan(puzzle, start, goal, PROOF_S)
        stops = request.adapter.route(puzzle, start, plan.moves)
        return [routes.with_outlook(stop, plan, moves_made) for moves_made, stop in enumerate(stops)]

    @_result.register
    def _check(self, request: requests.Check) -> Checked:
        parts = hand_in.parts if (hand_in := read_hand_in(request.moves)) else []
        rules: list[Any] = [part.rule for part in parts if part.start == request.start and part.rule in RULES]
        problem_for = partial(request.adapter.problem, request.start, rule=rules[-1] if rules else "classic")
        attempt = judge(read_question(problem_for, request.goal or None), request.moves)
        if attempt.unreadable:
            raise InputError(attempt.unreadable)
        puzzle, start, goal = attempt.problem.puzzle, attempt.problem.start, attempt.problem.goal
        try:
            remarks = remarks_on(attempt, partial(self._plan, puzzle, patience_s=PROOF_S))
        except PuzzleKioskError as error:  # an impossible board
            remarks = Remarks(None, None, reason(error))
        return {
            "route": request.adapter.route(puzzle, start, attempt.moves),
            "goal": puzzle.write_position(goal),
            "moves": len(attempt.moves),
            "solved": attempt.solved,
            "problem": attempt.mistake,
            "reading": attempt.how,
            "advice": remarks.advice,
            "shortest": str(remarks.shortest) if attempt.solved and remarks.shortest is not None else None,
        }

    @_result.register
    def _decode(self, request: requests.Decode) -> Opened:
        text = decode(request.data)
        if not (hand_in := read_hand_in(text)):
            return {"text": text, "name": "", "parts": None}
        parts = [
            Handed(
                task=part.task,
                puzzle=part.puzzle,
                start=part.start,
                goal=part.goal,
                passed=part.passed == "yes",
                code="\n".join(part.code),
                moves=list(part.moves.values()),
            )
            for part in hand_in.parts
        ]
        return {"text": text, "name": hand_in.name, "parts": parts}

    @_result.register
    def _gif(self, request: requests.Gif) -> str | None:
        problem = request.problem()
        puzzle, start, goal = problem.puzzle, problem.start, problem.goal
        same_goal = puzzle.write_position(goal)  # with this goal, a position of another size is refused
        positions = [start, *(request.adapter.problem(text, same_goal).start for text in request.then)]
        end_ms, stopped = show.length_ms(positions), False

        def while_wanted() -> Iterator[tuple[int, Frame]]:
            nonlocal stopped
            for now_ms, frame in show.frames(self.options, puzzle, positions, goal):
                yield now_ms, frame
                if stopped := self._report_is_due() and not self._report(round(100 * now_ms / end_ms)):
                    return

        data = self.make_gif(while_wanted(), end_ms)
        return None if stopped else base64.b64encode(data).decode("ascii")

    def _plan(self, puzzle: AnyPuzzle, start: Any, goal: Any, patience_s: float) -> Plan[Any]:
        if not puzzle.searched:
            return puzzle.plan(start, goal)
        ADAPTERS[puzzle.name].insist_on_possible(start, goal)
        give_up_at_s = 0.0

        def keep_going(nodes: int) -> bool:
            nonlocal give_up_at_s
            # Counted from the first call, since a search may have had to load its tables.
            give_up_at_s = give_up_at_s or self.clock_s() + min(patience_s, puzzle.patience_s)
            return self.clock_s() < give_up_at_s and (not self._report_is_due() or self._report(nodes))

        return self.search(puzzle, start, goal, keep_going)

    def _report_is_due(self) -> bool:
        return self.clock_s() >= self._report_at_s

    def _report(self, so_far: SoFar) -> bool:
        """Tells the page how far the work has come, and answers whether it is still wanted."""
        self._report_at_s = self.clock_s() + PROGRESS_EVERY_S
        return self.report({"id": self._request_id, "progress": so_far})


def _fitting_goal(text: str, shape: Shape) -> Board:
    """The goal in `text`, or the usual goal if the board no longer has its size."""
    try:
        return read_goal(text or None, shape)
    except InputError:
        return gap_last(shape)
