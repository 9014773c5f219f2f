"""The backtracking solver's steps, forwards and back, in memory that does not grow with the search."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Literal, TypedDict

from puzzlekiosk.puzzles.slide.backtrack import Entry, Stack, Step, check_options, search, solution_at
from puzzlekiosk.puzzles.slide.notation import write_board
from puzzlekiosk.puzzles.slide.rules import Board

MAX_CHECKPOINTS = 1024
FIRST_SPACING = 256
STEPS_BETWEEN_YIELDS = 4096


@dataclass(frozen=True)
class Moment:
    """All that the search knows after so many steps."""

    number: int
    stack: Stack
    bound: int
    step: Step | None = None
    lengths: tuple[int, ...] = ()
    best: tuple[int, ...] = ()
    kinds: Counter[str] = field(default_factory=Counter)


class StackRow(TypedDict):
    board: str
    tried: int


class SearchView(TypedDict):
    step: int
    kind: str
    direction: str | None
    start: str
    board: str
    goal: str
    order: str
    stack: list[StackRow]
    repeats: int | None
    bound: int
    lengths: tuple[int, ...]
    best: tuple[int, ...]
    kinds: dict[str, int]
    ended: bool


class Walk:
    """One search, of a goal that can be reached. Going back is going on from an earlier checkpoint."""

    def __init__(self, start: Board, goal: Board, depth: int, order: str) -> None:
        check_options(depth, order)
        self._start, self._goal, self._order = start, goal, order
        solved = Moment(0, (), depth, lengths=(0,))
        self._latest = solved if start == goal else Moment(0, (Entry(start),), depth)
        self.checkpoints = [self._latest]
        self._spacing = FIRST_SPACING

    def towards(self, number: int, then_to: Literal["solution", "end"] | None = None) -> Iterator[Moment]:
        """Moments on the way, milliseconds apart. The last is the one asked for, or the search's end."""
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
        step, stack = moment.step, moment.stack
        # A repeated board is never stood on, and a retreat shows the board that it leaves.
        board = self._start if step is None else stack[-1].board if step.kind == "repeat" else step.board
        boards = [entry.board for entry in stack]
        return {
            "step": moment.number,
            "kind": step.kind if step else "start",
            "direction": step.direction if step else None,
            "start": write_board(self._start),
            "board": write_board(board),
            "goal": write_board(self._goal),
            "order": self._order,
            "stack": [{"board": write_board(entry.board), "tried": entry.tried} for entry in stack],
            "repeats": boards.index(step.board) if step and step.kind == "repeat" else None,
            "bound": moment.bound,
            "lengths": moment.lengths,
            "best": moment.best,
            "kinds": dict(moment.kinds),
            "ended": not stack,
        }

    def _nearest(self, number: int) -> Moment:
        checkpoint = self.checkpoints[min(number // self._spacing, len(self.checkpoints) - 1)]
        return self._latest if checkpoint.number < self._latest.number <= number else checkpoint

    def _after(self, moment: Moment, steps: int) -> Moment:
        """So many steps on, or fewer if a solution comes first."""
        kinds, lengths, best = moment.kinds.copy(), moment.lengths, moment.best
        for step in islice(search(moment.stack, self._goal, moment.bound, self._order), steps):
            kinds[step.kind] += 1
            if step.kind == "solution":
                best = solution_at(step)
                lengths += (len(best),)
                break
        return Moment(kinds.total(), step.stack, step.bound, step, lengths, best, kinds)

    def _remember(self, moment: Moment) -> None:
        self._latest = moment
        if moment.number == self.checkpoints[-1].number + self._spacing:
            self.checkpoints.append(moment)
        if len(self.checkpoints) > MAX_CHECKPOINTS:
            self.checkpoints = self.checkpoints[::2]
            self._spacing *= 2
