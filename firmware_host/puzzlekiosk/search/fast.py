"""IDA* on the 15-puzzle's tables. The core works a slice at a time; threads and stopping are decided here."""

from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from itertools import count, product

from puzzlekiosk.puzzles.slide.answer import Answer, KeepGoing
from puzzlekiosk.puzzles.slide.rules import GAP, Board, shape_of
from puzzlekiosk.search.closing_in import ClosingIn, OnBetter, WrongSolutionError, unheard
from puzzlekiosk.search.native import core
from puzzlekiosk.search.sizes import REFLECTED_GAP
from puzzlekiosk.search.tables import Tables

SHAPES = ((4, 4), (3, 4), (4, 3))
SLICE_NODES = 100_000  # some milliseconds on a PC, so that even a Pi should stop within 100 ms
# Beams only give something to show for a search that is cut short, which is likelier on smaller tables.
BEAM_SHARES = {"small": 1 / 8, "medium": 1 / 32, "large": 1 / 128}
LONGEST_SOLUTION = 82  # 80 to a goal with its gap in a corner, which is two moves from any other

# The eight ways to turn and mirror the board, as the place that each cell comes from.
SYMMETRIES = [
    [(cell % 4 * 4 + cell // 4 if reflect else cell) ^ flip for cell in range(16)]
    for reflect, flip in product((False, True), (0b0000, 0b0011, 0b1100, 0b1111))
]


class DamagedTableError(Exception):
    """A table has gone bad while in use."""


def solve(
    start: Board,
    goal: Board,
    tables: Tables,
    threads: int,
    keep_going: KeepGoing,
    on_better: OnBetter = unheard,
) -> Answer:
    """The goal must be reachable. Gives no tiles if it is stopped before it has any."""
    tiles = len(goal)
    start, goal = _turned(_padded(start), _padded(goal))
    walls = sum(1 << cell for cell, tile in enumerate(goal) if tile >= tiles)
    # Beams know of no walls, and a 3x4 is proved too soon to need them.
    search = ClosingIn(start, goal, keep_going, on_better, 0 if walls else BEAM_SHARES[tables.size])
    guide = tables.guide_within(goal.index(GAP), walls)
    estimate, root = core.root(guide, search.task[0])

    def search_round(bound: int, going: KeepGoing) -> tuple[int, bytes]:
        if not 0 < bound <= LONGEST_SOLUTION:
            raise DamagedTableError
        return _Round(guide, threads, going).run(root, bound)

    try:
        return search.run(estimate, search_round)
    except WrongSolutionError:
        raise DamagedTableError from None


@dataclass
class _Round:
    guide: "core.Guide"
    threads: int
    keep_going: KeepGoing
    nodes: int = 0
    directions: bytes = b""
    stopped: bool = False

    @property
    def is_over(self) -> bool:
        return self.stopped or bool(self.directions)

    def run(self, root: bytes, bound: int) -> tuple[int, bytes]:
        # A round that ends within one slice is slower with threads than without.
        stack = self._take(core.search(self.guide, root, bound, SLICE_NODES))
        while stack and self.threads == 1 and not self.is_over:
            stack = self._take(core.search(self.guide, stack, bound, SLICE_NODES))
        if stack and not self.is_over:
            self._share(stack, bound)
        return self.nodes, self.directions

    def _share(self, stack: bytes, bound: int) -> None:
        waiting = [stack]
        running: set[Future[tuple[int, bytes, bytes]]] = set()
        with ThreadPoolExecutor(self.threads) as pool:
            while (waiting or running) and not self.is_over:
                if waiting and (idle := self.threads - len(running) - len(waiting)):
                    waiting += _deal(waiting.pop(), idle + 1)
                running |= {pool.submit(core.search, self.guide, own, bound, SLICE_NODES) for own in waiting}
                finished, running = wait(running, return_when=FIRST_COMPLETED)
                waiting = [left for future in finished if (left := self._take(future.result()))]

    def _take(self, result: tuple[int, bytes, bytes]) -> bytes:
        """Adds up a slice's work, and returns the stack that it left."""
        nodes, stack, directions = result
        self.nodes += nodes
        self.directions = self.directions or directions
        self.stopped = self.stopped or not (self.directions or self.keep_going(self.nodes))
        return stack


def _deal(stack: bytes, hands: int) -> list[bytes]:
    """Deals the nodes out like cards, since those at the bottom have far more work below them."""
    nodes = [stack[at : at + core.NODE_BYTES] for at in range(0, len(stack), core.NODE_BYTES)]
    return [b"".join(nodes[hand::hands]) for hand in range(min(hands, len(nodes)))]


def _padded(board: Board) -> Board:
    """The board as a 4x4. The added tiles are at home, and are to stay there."""
    (rows, columns), own, more = shape_of(board), iter(board), count(len(board))
    return tuple(next(own if cell // 4 < rows and cell % 4 < columns else more) for cell in range(16))


def _turned(start: Board, goal: Board) -> tuple[Board, Board]:
    """Both boards seen from a side where the goal's gap has tables. The same tiles move from any side."""
    cells = next(cells for cells in SYMMETRIES if any(goal[cells[gap]] == GAP for gap in REFLECTED_GAP))
    return tuple(start[cell] for cell in cells), tuple(goal[cell] for cell in cells)
