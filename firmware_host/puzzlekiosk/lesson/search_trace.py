"""Follows someone's own search through its trace, so that it is drawn as our own is."""

from typing import NamedTuple

from puzzlekiosk.judging.slide.tries import Tries, Try
from puzzlekiosk.lesson.search_picture import Place, Search, TreePicture
from puzzlekiosk.lesson.search_tree import End, Tree
from puzzlekiosk.puzzles.slide.rules import Board, legal_moves


class TracedSearch(NamedTuple):
    search: Search
    places: list[Place]  # for each step of the trace, as far as the search goes

    def picture(self, step: int) -> TreePicture:
        return self.search.picture(self.places[min(step, len(self.places) - 1)])


class Follower:
    def __init__(self, tries: Tries, goal: Board, limit: int | None, lowers_bound: bool) -> None:
        self._tries, self._goal, self._reached = tries, goal, iter(tries.reached)
        self._limit = max(each.depth for each in tries.all) if limit is None else limit
        self._lowering = _lowering(tries.all, goal) if lowers_bound else None
        self._tree, self._way = Tree(), [0]  # indexes into `tries.all`
        self._callees: dict[int, int] = {}  # by try: the call that was handed its board
        self._places = [Place(0, (0,), 0, self._limit)]
        self._is_backtracking = len(tries.all) > 1

    def moved(self, step: int) -> None:
        """The pupil's search has called `move`."""
        if (at := next(self._reached, None)) is None:
            return
        parent, tile, board, depth = self._tries.all[at]
        if at not in self._way and parent not in self._way:
            self._is_backtracking = False  # It jumped to another branch, as breadth-first search does.
        if not self._is_backtracking:
            return
        here, bound = 0, self._places[-1].bound
        while self._way[-1] not in (at, parent):
            here = self._back()
        if at != self._way[-1]:
            self._tree.go(tile, here := step)
            self._way.append(at)
            if board == self._goal and self._lowering is not None:
                bound = min(bound, depth - self._lowering)
        self._note(step, here, bound)

    def called(self, call: int, board: Board) -> None:
        if board == self._tries.all[self._way[-1]].board:
            self._callees.setdefault(self._way[-1], call)

    def returned(self, call: int, step: int) -> None:
        if left := [at for at in self._way[1:] if self._callees.get(at) == call]:
            while left[0] in self._way:
                here = self._back()
            self._note(step, here, self._places[-1].bound)

    def finish(self, step: int, has_returned: bool) -> TracedSearch | None:
        """None unless the search backtracked with `move`. A search that halted is drawn where it stopped."""
        last = self._places[-1]
        while self._way:
            self._back()
        if has_returned:
            self._note(step, 0, last.bound)
        search = Search(self._tree.way[0], self._tries.all[0].board, self._limit)
        return TracedSearch(search, self._places) if self._is_backtracking else None

    def _back(self) -> int:
        """Goes back one move, and returns the step of the branch that was left."""
        branch, (_, _, board, depth) = self._tree.way[-1], self._tries.all[at := self._way.pop()]
        end: End = "exhausted"
        if board == self._goal:
            end = "solution"
        elif not (branch.below or at in self._callees) and any(
            self._tries.all[each].board == board for each in self._way
        ):
            end = "repeat"
        elif depth >= self._places[-1].bound and len(branch.below) < len(legal_moves(board)):
            end = "bound"
        self._tree.back(end)
        return branch.step

    def _note(self, step: int, here: int, bound: int) -> None:
        self._places += [self._places[-1]] * (step - len(self._places))
        way = tuple(branch.step for branch in self._tree.way[: len(self._way)])
        self._places[step:] = [Place(step, way, here, bound)]


def _lowering(tries: list[Try], goal: Board) -> int:
    """How far below a solution's length the pupil sets the bound: 2, unless later tries went deeper."""
    best, drops = None, [2]
    for each in tries:
        drops += [] if best is None else [max(best - each.depth, 0)]
        best = each.depth if each.board == goal else best
    return min(drops)
