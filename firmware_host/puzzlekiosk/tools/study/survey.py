"""Boards with their distances from one goal, and all of their shortest solutions, counted but not listed."""

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, count, takewhile
from operator import add
from random import Random
from typing import NamedTuple

from puzzlekiosk.errors import NoSolutionError
from puzzlekiosk.puzzles.slide import lookup
from puzzlekiosk.puzzles.slide.estimates import linear_conflict
from puzzlekiosk.puzzles.slide.packed import moves_like
from puzzlekiosk.puzzles.slide.rules import GAP, Board, apply_move, random_board
from puzzlekiosk.search.solver import Solver

MAX_REMEMBERED = 200_000  # every 3x3 board; 4x4 boards share too little to be worth keeping more

Progress = Callable[[float], None]  # is told the fraction done


class Solutions(NamedTuple):
    """All the shortest solutions of one board."""

    number: int
    tile_moves: tuple[int, ...]  # by tile, how often it moves in all of them together


class Survey:
    """Every 3x3 board, or a seeded sample of 4x4 boards."""

    def __init__(self, goal: Board, sample: int, seed: int, progress: Progress = lambda _: None) -> None:
        self.goal = goal
        self._progress = progress
        self._solver = Solver()
        self._next_boards = moves_like(goal)
        self._estimate = linear_conflict(goal)
        self._forget()
        if len(goal) == 9:
            layers = takewhile(bool, (lookup.boards_at(moves, goal) for moves in count()))
            self._distances = {bytes(board): moves for moves, layer in enumerate(layers) for board in layer}
            self._boards = list(self._distances)
            self.scope = f"all {len(self._boards):,} solvable 3x3 boards"
        else:
            random = Random(seed)
            self._boards = [bytes(random_board(goal, random)) for _ in range(sample)]
            self.scope = f"a sample of {sample:,} solvable 4x4 boards (seed {seed})"

    def __iter__(self) -> Iterator[bytes]:
        return self.each(self._boards)

    def each(self, boards: Sequence[bytes]) -> Iterator[bytes]:
        """The boards to work on, with progress shown and memory bounded."""
        for done, board in enumerate(boards):
            if done % (1 + len(boards) // 1000) == 0:
                self._progress(done / len(boards))
            if len(self._distances) > MAX_REMEMBERED:
                self._forget()
            yield board

    def distance(self, board: bytes) -> int:
        if board not in self._distances:
            answer = self._solver.solve(tuple(board), self.goal)
            if answer.tiles is None or not answer.optimal:
                raise NoSolutionError(
                    "a study needs proved-shortest solutions, and one was out of reach "
                    f"({self._solver.description})"
                )
            for made, on_the_way in enumerate(accumulate(answer.tiles, apply_move, initial=tuple(board))):
                self._distances[bytes(on_the_way)] = len(answer.tiles) - made
        return self._distances[board]

    def best_moves(self, board: bytes) -> list[tuple[int, bytes]]:
        """The moves that begin a shortest solution, each with the board that it makes."""
        left = self.distance(board) - 1
        return [
            (tile, child)
            for tile, child in self._next_boards(board, GAP)
            # The estimate rules some moves out without a search.
            if (child in self._distances or self._estimate(child) <= left) and self.distance(child) == left
        ]

    def solutions(self, board: bytes) -> Solutions:
        if board not in self._solutions:
            number, tile_moves = 0, [0] * len(board)
            for tile, child in self.best_moves(board):
                rest = self.solutions(child)
                number += rest.number
                tile_moves = list(map(add, tile_moves, rest.tile_moves))
                tile_moves[tile] += rest.number
            self._solutions[board] = Solutions(number, tuple(tile_moves))
        return self._solutions[board]

    def _forget(self) -> None:
        self._distances = {bytes(self.goal): 0}
        self._solutions = {bytes(self.goal): Solutions(1, (0,) * len(self.goal))}
