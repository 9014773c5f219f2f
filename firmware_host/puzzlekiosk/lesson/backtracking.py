"""The backtracking solver's steps, forwards and back, in a fixed amount of memory.

The listing that a class sees tries only the tiles that can move. So the solver's tries to move the gap off
the board do not count as steps here.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, TypedDict

from puzzlekiosk.lesson.search_picture import MOST_WHOLE_BOARDS, Place, Search, TreePicture
from puzzlekiosk.lesson.search_tree import ROOT, Branch, Tree, joined
from puzzlekiosk.puzzles.slide.backtrack import Entry, Stack, check_options, move_gap, search, solution_at
from puzzlekiosk.puzzles.slide.notation import write_board
from puzzlekiosk.puzzles.slide.rules import GAP, Board

MAX_CHECKPOINTS = 1024
FIRST_SPACING = 256
STEPS_BETWEEN_YIELDS = 4096
ORDERS = ["DURL", "DRLU", "ULRD", "UDLR"]  # the page offers these; `movable` uses the last


@dataclass(frozen=True)
class Moment:
    """All that the search knows after so many steps."""

    number: int
    stack: Stack
    bound: int
    board: Board  # the one that the step tried, or went back from
    kind: str = "start"
    way: tuple[Branch, ...] = (ROOT,)
    lengths: tuple[int, ...] = ()
    best: tuple[int, ...] = ()
    kinds: Counter[str] = field(default_factory=Counter)


class SearchView(TypedDict):
    step: int
    kind: str
    tile: int
    start: str
    board: str
    goal: str
    tree: TreePicture
    depth: int
    bound: int
    lengths: tuple[int, ...]
    best: tuple[int, ...]
    kinds: dict[str, int]
    ended: bool


class Walk:
    """One search for a goal that can be reached. A step back reruns it from an earlier checkpoint."""

    def __init__(self, start: Board, goal: Board, depth: int, order: str) -> None:
        check_options(depth, order)
        self._start, self._goal, self._depth, self._order = start, goal, depth, order
        solved = Moment(0, (), depth, start, way=(ROOT._replace(end="solution", found=0),), lengths=(0,))
        self._latest = solved if start == goal else Moment(0, (Entry(start),), depth, start)
        self.checkpoints = [self._latest]
        self._spacing = FIRST_SPACING

    def towards(self, number: int, then_to: Literal["solution", "end"] | None = None) -> Iterator[Moment]:
        """Yields a moment every few milliseconds. The last is the one asked for, or the search's end."""
        moment = self._nearest(number)
        yield moment
        while moment.stack and (moment.number < number or then_to):
            steps = min(self._spacing - moment.number % self._spacing, STEPS_BETWEEN_YIELDS)
            solutions = len(moment.lengths)
            moment = self._after(moment, steps if then_to else min(steps, number - moment.number))
            self._remember(moment)
            yield moment
            if then_to == "solution" and len(moment.lengths) > solutions and moment.number > number:
                return

    def view(self, moment: Moment) -> SearchView:
        boards, last = [entry.board for entry in moment.stack], moment.way[-1]
        here = last if moment.kind in ("start", "advance") or not boards else last.below[-1]
        way = tuple(branch.step for branch in moment.way if not branch.end)
        tree = Search(self._small_tree or joined(moment.way), self._start, self._depth, self._order)
        return {
            "step": moment.number,
            "kind": moment.kind,
            "tile": here.tile,
            "start": write_board(self._start),
            "board": write_board(boards[-1] if boards and moment.kind != "solution" else moment.board),
            "goal": write_board(self._goal),
            "tree": tree.picture(Place(moment.number, way, here.step, moment.bound)),
            "depth": max(0, len(boards) - 1),
            "bound": moment.bound,
            "lengths": moment.lengths,
            "best": moment.best,
            "kinds": dict(moment.kinds),
            "ended": not boards,
        }

    @cached_property
    def _small_tree(self) -> Branch | None:
        """The finished tree of the whole search, or None if it is too large to lay out whole."""
        moment = self.checkpoints[0]
        while moment.stack and joined(moment.way).boards <= MOST_WHOLE_BOARDS:
            moment = self._after(moment, MOST_WHOLE_BOARDS)
        return None if moment.stack else moment.way[0]

    def _nearest(self, number: int) -> Moment:
        checkpoint = self.checkpoints[min(number // self._spacing, len(self.checkpoints) - 1)]
        return self._latest if checkpoint.number < self._latest.number <= number else checkpoint

    def _after(self, moment: Moment, steps: int) -> Moment:
        """The moment `steps` steps later, or at the next solution if that comes first."""
        kinds, lengths, best = moment.kinds.copy(), moment.lengths, moment.best
        tree, number, before = Tree(moment.way, MOST_WHOLE_BOARDS), moment.number, moment.stack
        for step in search(moment.stack, self._goal, moment.bound, self._order):
            (board, tried), before, kind = before[-1], step.stack, step.kind
            if kind == "edge":
                continue
            number += 1
            if step.direction:
                tree.go(board[step.board.index(GAP)], number)
            elif tried and not any(move_gap(board, direction) for direction in self._order[tried:]):
                kind = "exhausted"  # No move was left to try, so the bound cut nothing off.
            if kind != "advance":
                tree.back(kind)
            kinds[kind] += 1
            if kind == "solution":
                best = solution_at(step)
                lengths += (len(best),)
            if kind == "solution" or number == moment.number + steps:
                break
        return Moment(number, step.stack, step.bound, step.board, kind, tuple(tree.way), lengths, best, kinds)

    def _remember(self, moment: Moment) -> None:
        self._latest = moment
        if moment.number == self.checkpoints[-1].number + self._spacing:
            self.checkpoints.append(moment)
        if len(self.checkpoints) > MAX_CHECKPOINTS:
            self.checkpoints = self.checkpoints[::2]
            self._spacing *= 2
