"""The tree that someone's search grows, as its calls of `move` show it."""

import sys
from typing import NamedTuple

from puzzlekiosk.judging.slide.choosing import with_shape
from puzzlekiosk.puzzles.slide.rules import GAP, Board, apply_move, legal_moves

MAX_TRIES = 100_000


class Try(NamedTuple):
    parent: int  # an index into the tries; the start is its own parent
    tile: int
    board: Board
    depth: int


class Tries:
    def __init__(self, start: Board) -> None:
        self.all = [Try(0, GAP, start, 0)]
        self.reached: list[int | None] = []  # the try that each call of `move` led to
        # Every board passed to `move` was the start, or the very object that `move` returned.
        self.is_sure = True
        self.missed_going_back = False  # An illegal move would have been legal one move earlier.
        self._latest = {start: 0}
        # By a board's `id`: its try, the frame that made it, and the board itself, to keep the `id` in use.
        self._made: dict[int, tuple[int, object, Board]] = {id(start): (0, False, start)}

    def move(self, board: Board, tile: int) -> Board:
        whole, caller = with_shape(self.all[0].board, board), sys._getframe(1)
        at, maker, _ = self._made.get(id(board)) or (self._latest.get(whole), None, whole)
        self.is_sure &= at == 0 or maker is not None
        self.reached.append(None)
        if at and tile not in legal_moves(whole):
            self.missed_going_back = tile in legal_moves(self.all[self.all[at].parent].board)
        after = apply_move(whole, tile)
        if at is None or len(self.reached) > MAX_TRIES:
            self.is_sure = False
            return after
        if maker is caller and tile == self.all[at].tile:  # The search is taking its own move back.
            at, caller = self.all[at].parent, False  # type: ignore[assignment]
        else:
            self.all.append(Try(at, tile, after, self.all[at].depth + 1))
            at = self._latest[after] = len(self.all) - 1
        self._made[id(after)], self.reached[-1] = (at, caller, after), at
        return after

    move.__qualname__ = "move"  # Python's errors quote this name.

    @property
    def is_depth_first(self) -> bool:
        """Whether each try goes on from a board on the way to the try before it."""
        way = [0]
        for at, each in enumerate(self.all[1:], 1):
            if way[each.depth - 1 : each.depth] != [each.parent]:
                return False
            way[each.depth :] = [at]
        return True

    def way_to(self, end: Try) -> list[Try]:
        """The tries that lead to this one, and it, without the start."""
        way = [end]
        while way[-1].depth:
            way.append(self.all[way[-1].parent])
        return way[-2::-1] if end.depth else []
