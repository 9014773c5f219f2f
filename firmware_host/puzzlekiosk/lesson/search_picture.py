"""One moment of a search's tree, laid out for the page and for print.

A small tree is laid out whole, so that nothing shifts as it grows. A large one is folded: the way runs down
the middle, with what is finished on its left and what is untried on its right.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, TypedDict

from puzzlekiosk.lesson.search_tree import Branch
from puzzlekiosk.puzzles.slide.backtrack import move_gap
from puzzlekiosk.puzzles.slide.rules import GAP, STEPS, Board

MOST_WHOLE_BOARDS = 80
MOST_LEVELS = 20  # more cannot be read from the back of a room
MOST_BESIDE = 3  # branches on one side of a folded way
# Shares of the width. A folded branch needs room for its count.
MIDDLE, LEFT_ROOM, RIGHT_PITCH, FOLDED_COLUMNS = 0.62, 0.44, 0.095, 13


class Place(NamedTuple):
    """Where the search is. A branch is named by the step on which it was tried."""

    step: int
    way: tuple[int, ...]
    here: int | None  # the branch that this step is about
    bound: int


class Node(TypedDict):
    tile: int
    parent: int | None  # an index into the nodes
    level: int
    across: float  # from 0 on the left to 1
    state: str  # way, untried, cut, or why it was given up
    step: int | None  # None if it has not been tried
    folded: int  # how many boards it stands for, if those below it are not drawn
    found: int | None  # the length of the shortest solution through it
    is_here: bool
    has_cut: bool  # The search stopped here only because a solution had lowered the bound.


class TreePicture(TypedDict):
    nodes: list[Node]
    top: int  # the first level on view
    bottom: int
    columns: int  # how many nodes may stand side by side
    limit: int
    bound: int


@dataclass(eq=False)
class _Twig:
    tile: int
    boards: tuple[Board, ...]  # from the start to its own
    branch: Branch | None  # None if it is never tried
    twigs: list["_Twig"] = field(default_factory=list)
    across: float = MIDDLE

    @property
    def level(self) -> int:
        return len(self.boards) - 1

    @property
    def slots(self) -> list["_Twig"]:
        """A repeated board is only a mark on its parent."""
        return [twig for twig in self.twigs if not (twig.branch and twig.branch.end == "repeat")]

    def walk(self) -> Iterator["_Twig"]:
        yield self
        for twig in self.slots:
            yield from twig.walk()


@dataclass(frozen=True)
class Search:
    root: Branch
    start: Board
    limit: int
    order: str = "".join(STEPS)  # that of `movable`
    most_leaves: int = 14  # of a tree that is laid out whole

    def picture(self, place: Place) -> TreePicture:
        top = (whole := self._whole()) or self._folded(place)
        columns = sum(not twig.slots for twig in top.walk()) if whole else FOLDED_COLUMNS
        deepest = max(twig.level for twig in top.walk())
        first = max(0, deepest - MOST_LEVELS)
        nodes: list[Node] = []

        def add(twig: _Twig, parent: int | None) -> None:
            node = self._node(twig, parent, place)
            nodes.extend([node] * (twig.level >= first))
            index = len(nodes) - 1 if twig.level >= first else None
            for each in twig.twigs if node["step"] is not None else ():
                if each in twig.slots or (each.branch and each.branch.step <= place.step):
                    add(each, index)

        add(top, None)
        bottom = max(deepest, min(self.limit if whole or place.way else place.bound, MOST_LEVELS))
        return {
            "nodes": nodes,
            "top": first,
            "bottom": bottom,
            "columns": columns,
            "limit": self.limit,
            "bound": place.bound,
        }

    def _whole(self) -> _Twig | None:
        """Lays out the whole tree. None if the search is unfinished, or the tree would not fit."""
        if not self.root.end or self.root.boards > MOST_WHOLE_BOARDS:
            return None
        top = _Twig(GAP, (self.start,), self.root)
        for twig in top.walk():
            self._open(twig, self.limit)
        leaves = [twig for twig in top.walk() if not twig.slots]
        for at, leaf in enumerate(leaves):
            leaf.across = (at + 0.5) / len(leaves)
        for twig in reversed(list(top.walk())):
            if slots := twig.slots:
                twig.across = (slots[0].across + slots[-1].across) / 2
        return top if len(leaves) <= self.most_leaves else None

    def _folded(self, place: Place) -> _Twig:
        """The current way runs down the middle. Once the search is over, the best solution does."""
        top = twig = _Twig(GAP, (self.start,), self.root)

        def is_middle(branch: Branch | None) -> bool:
            if branch and place.way:
                return branch.step in place.way
            return bool(branch and branch.found and branch.found == self.root.found)

        while True:
            self._open(twig, place.bound)
            slots = twig.slots
            begun = sum(bool(each.branch and each.branch.step <= place.step) for each in slots)
            middle = next((at for at, each in enumerate(slots) if is_middle(each.branch)), None)
            under = begun - 1 if middle is None else middle  # The last branch stays until the next begins.
            for at, each in enumerate(slots):
                pitch = LEFT_ROOM / min(max(under, 2), MOST_BESIDE) if at < under else RIGHT_PITCH
                each.across = MIDDLE + (at - under) * pitch
                if abs(at - under) > MOST_BESIDE + (under < 0):
                    twig.twigs.remove(each)
            if middle is None:
                return top
            twig = slots[middle]

    def _open(self, twig: _Twig, bound: int) -> None:
        """Hangs the tried branches under `twig`, and after them the moves not yet tried."""
        branch, board = twig.branch, twig.boards[-1]
        if not branch or not (branch.below or (not branch.end and twig.level < bound)):
            return
        boards = filter(None, (move_gap(board, direction) for direction in self.order))
        onward = {board[after.index(GAP)]: after for after in boards}
        twig.twigs = [_Twig(each.tile, (*twig.boards, onward[each.tile]), each) for each in branch.below]
        twig.twigs += [
            _Twig(tile, (*twig.boards, after), None)
            for tile, after in onward.items()
            if after not in twig.boards and all(each.tile != tile for each in branch.below)
        ]

    def _node(self, twig: _Twig, parent: int | None, place: Place) -> Node:
        branch = twig.branch if twig.branch and twig.branch.step <= place.step else None
        done = branch if branch and branch.step not in place.way else None
        untried = "cut" if twig.level > place.bound and not twig.branch else "untried"
        return {
            "tile": twig.tile,
            "parent": parent,
            "level": twig.level,
            "across": twig.across,
            "state": done.end if done else "way" if branch else untried,
            "step": branch.step if branch else None,
            "folded": done.boards if done and done.boards > 1 and not twig.twigs else 0,
            "found": done.found if done else None,
            "is_here": bool(branch and branch.step == place.here),
            "has_cut": bool(done and done.end == "bound" and done.boards == 1 and twig.level < self.limit),
        }
