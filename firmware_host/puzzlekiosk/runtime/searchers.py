"""Who answers the kiosk's searches. In virtual time that is a plain call."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Protocol

from puzzlekiosk.kiosk.effects import StartSearch
from puzzlekiosk.kiosk.events import SearchAnswered, SearchEnded
from puzzlekiosk.puzzles.puzzle import Plan
from puzzlekiosk.puzzles.slide.answer import KeepGoing
from puzzlekiosk_hw.pure.protocols import DeviceFault

if TYPE_CHECKING:
    from puzzlekiosk.search.solver import Solver

TIME_LIMIT_S = 120  # in real time

Outcome = SearchAnswered | SearchEnded
Result = Outcome | DeviceFault


class Searcher(Protocol):
    def start(self, search: StartSearch) -> None: ...

    def cancel(self) -> None: ...

    def poll(self, now_ms: int) -> Sequence[Result]: ...


class InlineSearcher:
    """Takes no virtual time, and gives the same answer every time."""

    def __init__(self, node_budget: int) -> None:
        self._node_budget = node_budget
        self._search: StartSearch | None = None
        self._solver: Solver | None = None

    def start(self, search: StartSearch) -> None:
        self._search = search

    def cancel(self) -> None:
        self._search = None

    def poll(self, now_ms: int) -> list[Outcome]:
        search, self._search = self._search, None
        if search is None:
            return []
        self._solver = self._solver or make_solver(threads=1)
        return answer(self._solver, search, lambda nodes: nodes < self._node_budget, lambda better: None)


def make_solver(threads: int) -> "Solver":
    from puzzlekiosk.search.solver import Solver  # The frame loop's process never loads the C core.

    return Solver(threads)


def answer(
    solver: "Solver", search: StartSearch, keep_going: KeepGoing, meanwhile: Callable[[Outcome], object]
) -> list[Outcome]:
    """Returns the search's last events. `meanwhile` gets each better solution that is found before then."""

    def on_better(moves: tuple[int, ...]) -> None:
        meanwhile(SearchAnswered(search.search_id, moves, optimal=False))

    return outcomes(search, solver.search(search.puzzle, search.start, search.goal, keep_going, on_better))


def outcomes(search: StartSearch, plan: Plan[Any]) -> list[Outcome]:
    answered = SearchAnswered(search.search_id, tuple(plan.moves), plan.optimal)
    return [answered] if plan.optimal else [answered, SearchEnded(search.search_id)]
