"""A backtracking search in which someone chooses every step. Its limit is fixed, and it ends at a solution.

way       the tiles that have been slid since the start
dead end  a way as long as the limit that is not at the goal
"""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from puzzlekiosk.puzzles.slide.rules import Board, apply_move, legal_moves, tile_direction

Way = tuple[int, ...]


@dataclass(frozen=True)
class Maze:
    start: Board
    goal: Board
    solution: Way  # a shortest solution, whose length is the limit
    way: Way = ()
    tried: tuple[frozenset[int], ...] = (frozenset(),)  # at each board of the way, the tiles taken back
    dead_ends: int = 0

    @property
    def limit(self) -> int:
        return len(self.solution)

    @cached_property
    def board(self) -> Board:
        return board_after(self.start, self.way)

    @property
    def is_found(self) -> bool:
        return self.board == self.goal

    @property
    def is_dead_end(self) -> bool:
        return len(self.way) == self.limit and not self.is_found

    @property
    def untried(self) -> list[int]:
        return [tile for tile in self.branches(self.way) if tile not in self.tried[-1]]

    @property
    def choices(self) -> list[int]:
        """The tiles that may slide. Only when nothing is left to try may the last one slide back."""
        return self.untried or list(self.way[-1:])

    def branches(self, way: Way) -> tuple[int, ...]:
        return _onward(self.start, way) if len(way) < self.limit else ()

    def is_tried(self, way: Way) -> bool:
        """Whether the way has been given up, or begins with a way that has."""
        for depth, tile in enumerate(way[: len(self.tried)]):
            if self.way[depth : depth + 1] != (tile,):
                return tile in self.tried[depth]
        return False

    def after(self, tile: int) -> "Maze":
        if self.untried:
            maze = replace(self, way=(*self.way, tile), tried=(*self.tried, frozenset()))
            return replace(maze, dead_ends=self.dead_ends + maze.is_dead_end)
        return replace(self, way=self.way[:-1], tried=(*self.tried[:-2], self.tried[-2] | {tile}))


@lru_cache(maxsize=512)
def board_after(start: Board, way: Way) -> Board:
    return apply_move(board_after(start, way[:-1]), way[-1]) if way else start


def _onward(start: Board, way: Way) -> tuple[int, ...]:
    """The tiles that lead on, sorted by the direction that they slide, as the tree shows them."""
    board = board_after(start, way)
    tiles = (tile for tile in legal_moves(board) if (tile,) != way[-1:])
    return tuple(sorted(tiles, key=lambda tile: "LUDR".index(tile_direction(board, tile))))
