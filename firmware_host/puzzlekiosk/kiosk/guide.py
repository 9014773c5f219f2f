"""Always knows a way to the goal: a quick one at once, and the shortest when a search has proved it."""

from collections.abc import Iterator
from typing import Any

from puzzlekiosk.kiosk.context import Context
from puzzlekiosk.kiosk.effects import CancelSearch, StartSearch
from puzzlekiosk.kiosk.events import SearchAnswered, SearchEnded
from puzzlekiosk.puzzles.puzzle import AnyProblem, Plan

ARRIVED: Plan[Any] = Plan((), 0, optimal=True)


class Route:
    """What is left of a plan."""

    def __init__(self, plan: Plan[Any]) -> None:
        self._moves: Iterator[Any] = iter(plan.moves)
        self.next_move = next(self._moves, None)
        self.length = plan.length
        self.optimal = plan.optimal

    def advance(self) -> None:
        self.next_move = next(self._moves, None)
        self.length -= 1


class Guide:
    def __init__(self, context: Context, problem: AnyProblem) -> None:
        self._context, self._puzzle, self._problem = context, problem.puzzle, problem
        self._position = problem.start
        self._search_id: int | None = None
        self.route: Route | None = None
        self.best: int | None = None  # from the start, and only when proved
        self.par = 0  # the best that is known, proved or not
        dealt = ARRIVED if problem.start == problem.goal else problem.plan
        self._take(dealt or self._puzzle.plan(problem.start, problem.goal))
        self._search()

    @property
    def searching(self) -> bool:
        return self._search_id is not None

    @property
    def remaining(self) -> int | None:
        return self.route.length if self.route else None

    @property
    def distance(self) -> int | None:
        """The fewest moves to the goal, only when that is proved."""
        return self.route.length if self.route and self.route.optimal else None

    def next_move(self) -> Any:
        return self._route().next_move

    def follow(self, position: Any) -> None:
        """The game has moved on. A route is kept for as long as it is followed."""
        route, last = self.route, self._position
        self._position = position
        if route and route.length and self._puzzle.apply_move(last, route.next_move) == position:
            route.advance()
        else:
            self.route = None
        if position == self._problem.goal:
            self._take(ARRIVED)
        elif not self._puzzle.searched:
            self._route()
        self._search()

    def hear(self, event: SearchAnswered | SearchEnded) -> None:
        if event.search_id != self._search_id:
            return
        if isinstance(event, SearchEnded) or event.optimal:
            self._search_id = None
        if isinstance(event, SearchAnswered):
            self._take(Plan(event.moves, len(event.moves), event.optimal))

    def stop(self) -> None:
        if self.searching:
            self._search_id = None
            self._context.emit(CancelSearch())

    def _route(self) -> Route:
        # Made only when asked for: most positions off the route get their answer from the search first.
        return self.route or self._take(self._puzzle.plan(self._position, self._problem.goal))

    def _take(self, plan: Plan[Any]) -> Route:
        if self.route is None or plan.length < self.route.length:
            self.route = Route(plan)
        if plan.optimal:
            self.route.optimal = True  # one as short is kept, so that a hint does not change before the eyes
        if self._position == self._problem.start and self.best is None:
            self.par, self.best = self.route.length, self.route.length if self.route.optimal else None
        return self.route

    def _search(self) -> None:
        if not self._puzzle.searched or self.distance is not None:
            self.stop()
            return
        self._search_id = next(self._context.search_ids)
        self._context.emit(StartSearch(self._search_id, self._puzzle, self._position, self._problem.goal))
