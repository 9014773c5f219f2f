"""Closes in on the shortest solution from both sides.

round  of IDA*: finds a solution within a bound, or proves that there is none
beam   finds a solution; each beam is twice as wide as the last, and so may find a shorter solution

No one can tell how long a round will take, so the beams run in its pauses, for a share of its nodes.
"""

from collections.abc import Callable
from functools import partial

from puzzlekiosk.puzzles.slide.answer import Answer, KeepGoing
from puzzlekiosk.puzzles.slide.quick import quick_solution
from puzzlekiosk.puzzles.slide.rules import GAP, Board, shape_of
from puzzlekiosk.search.native import core

FIRST_WIDTH = 512
MOST_MOVES_A_CELL = 25
GROWTH = 6  # about how many times as long a round takes as the one before
HOPELESS_NODES = 1e9
SHARE_BESIDE_A_PROOF, SHARE_OTHERWISE = 1 / 8, 8  # the beams' nodes for each of the rounds'

Tiles = tuple[int, ...]
OnBetter = Callable[[Tiles], object]  # hears of each solution that is not yet proved shortest
Round = Callable[[int, KeepGoing], tuple[int, bytes]]  # from a bound to the nodes, and the gap's moves if any


class WrongSolutionError(Exception):
    """A round's moves did not lead to the goal."""


def unheard(tiles: Tiles) -> None:
    pass


def solve(start: Board, goal: Board, keep_going: KeepGoing, on_better: OnBetter = unheard) -> Answer:
    """For any shape, with no tables. The goal must be within reach."""
    search = ClosingIn(start, goal, keep_going, on_better)
    return search.run(core.estimate(search.task), partial(core.deepen, search.task))


class ClosingIn:
    def __init__(
        self,
        start: Board,
        goal: Board,
        keep_going: KeepGoing,
        on_better: OnBetter,
        share: float | None = None,
    ) -> None:
        self._start, self._goal, self._keep_going, self._on_better = start, goal, keep_going, on_better
        self._share, self._columns = share, shape_of(goal).columns
        self.task = bytes(map(goal.index, start)), self._columns, goal.index(GAP)
        self._best: Tiles | None = () if start == goal else None
        self._bound = self._round_nodes = self._beam_nodes = 0
        self._stopped, self._width = False, FIRST_WIDTH

    def run(self, bound: int, search_round: Round) -> Answer:
        """Every solution's length is even or odd as the first `bound` is, so the bound rises by two."""
        self._bound = bound
        while not (self._stopped or self._is_proved):
            nodes, directions = search_round(self._bound, self._pause)
            self._round_nodes += nodes
            if directions:
                self._best, is_home = self._follow(directions)
                if not is_home:
                    raise WrongSolutionError
            elif not (self._stopped or self._is_proved):
                self._bound += 2
        nodes = self._round_nodes + self._beam_nodes
        return Answer(self._best, self._is_proved, nodes, not self._is_proved, lower_bound=self._bound)

    @property
    def _is_proved(self) -> bool:
        return self._best is not None and len(self._best) <= self._bound

    def _pause(self, nodes: int) -> bool:
        """A round calls this now and then, and ends when it returns False."""
        round_nodes = self._round_nodes + nodes
        while self._goes_on(round_nodes, 0):
            if self._is_proved or not self._beam_is_due(round_nodes):
                return not self._is_proved
            self._run_beam(round_nodes)
        return False

    def _goes_on(self, round_nodes: int, more_nodes: int) -> bool:
        self._stopped = self._stopped or not self._keep_going(round_nodes + self._beam_nodes + more_nodes)
        return not self._stopped

    @property
    def _longest(self) -> int:
        return len(self._best) - 2 if self._best else MOST_MOVES_A_CELL * len(self._goal)

    def _beam_is_due(self, round_nodes: int) -> bool:
        in_sight = round_nodes * GROWTH ** ((self._longest - self._bound) // 2) < HOPELESS_NODES
        usual = SHARE_BESIDE_A_PROOF if in_sight else SHARE_OTHERWISE
        share = usual if self._share is None else self._share
        needed = self._beam_nodes + 2 * self._width * self._bound
        return needed <= share * round_nodes and self._width * self._longest <= core.MOST_BEAM_STEPS

    def _run_beam(self, round_nodes: int) -> None:
        nodes, directions = core.beam(
            self.task, self._width, self._longest, partial(self._goes_on, round_nodes)
        )
        self._beam_nodes += nodes
        self._width *= 2
        if not self._stopped:
            begun, _ = self._follow(directions)  # a beam may end short of the goal
            tiles = quick_solution(self._start, self._goal, begun=begun)
            if self._best is None or len(tiles) < len(self._best):
                self._best = tiles
                self._on_better(tiles)

    def _follow(self, directions: bytes) -> tuple[Tiles, bool]:
        """The tiles that the gap's moves pass, and whether they end at the goal."""
        board, gap, tiles = list(self._start), self._start.index(GAP), []
        steps = -self._columns, -1, 1, self._columns
        for direction in directions:
            cell = gap + steps[direction]
            tiles.append(board[cell])
            board[gap], board[cell], gap = board[cell], GAP, cell
        return tuple(tiles), board == list(self._goal)
