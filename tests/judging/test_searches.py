"""Searches that give a right answer to each single case, and yet break their task."""

import pytest

from puzzlekiosk.judging import trials
from puzzlekiosk.judging.slide.rungs import Rung
from support.answers import answer

GAP_LAST, SPIRAL = (1, 2, 3, 4, 5, 6, 7, 8, 0), (1, 2, 3, 8, 0, 4, 7, 6, 5)
SHORTEST = Rung(way="shortest")
KEEPS_BEST = """\
best = None
def search(board, goal, way, bound):
    global best
    if len(way) > bound or (best is not None and len(way) >= len(best)): return
    if board == goal:
        best = way
        return
    for tile in movable(board):
        if [tile] != way[-1:]: search(move(board, tile), goal, way + [tile], bound)
def solve(board, goal, bound, path):
    global best
    best = None
    search(board, goal, [], bound)
    return best
"""
LAST_OF_ITS_LAYER = """\
def solve(board, goal, bound, path):
    layer = [(board, [])]
    for _ in range(bound + 1):
        if ways := [way for here, way in layer if here == goal]: return ways[-1]
        layer = [(move(here, t), way + [t]) for here, way in layer for t in movable(here) if [t] != way[-1:]]
"""
ONE_WAY = """\
way = []
def go(board, goal, left):
    if board == goal: return True
    for tile in movable(board) if left else []:
        way.append(tile)
        if go(move(board, tile), goal, left - 1): return True
        way.pop()
def solve(board, goal, limit):
    way.clear()
    return way if go(board, goal, limit) else None
"""
DEFAULT_SET = """\
def solve(board, goal, limit, path, seen=set()):
    if board == goal: return []
    if limit == 0 or board in seen: return None
    seen.add(board)
    for tile in movable(board):
        if (rest := solve(move(board, tile), goal, limit - 1, path)) is not None:
            seen.clear()
            return [tile] + rest
    seen.remove(board)
"""
FOUND = """\
found = None
def solve(board, goal):
    global found
    found = None
    for tile in movable(board):
        if move(board, tile) == goal: found = [tile]
    return found
"""


def changed(code, old, new):
    assert old in code
    return code.replace(old, new)


def mark(code, rung, goal=GAP_LAST):
    return trials.mark(code, trials.Boards("solve", goal, rung=rung), lambda: True, lambda progress: None)


@pytest.mark.parametrize("goal", [GAP_LAST, SPIRAL])
@pytest.mark.parametrize("order", ["movable(board)", "movable(board)[::-1]"])
@pytest.mark.parametrize(
    ("code", "right", "wrong"),
    [(answer("shortest"), "len(best) - 1", "len(best)"), (KEEPS_BEST, ">= len(best)", "> len(best)")],
    ids=["bound", "comparison"],
)
def test_only_a_shorter_way_may_replace_the_best(code, right, wrong, order, goal):
    code = changed(code, "movable(board)", order)
    assert mark(code, SHORTEST, goal).mark == "shortest"
    marked = mark(changed(code, right, wrong), SHORTEST, goal)
    assert (marked.mark, "Lower the bound" in marked.verdict) == ("wrong", True), marked.verdict


def test_a_search_that_does_not_backtrack_may_choose_any_shortest_way():
    assert mark(LAST_OF_ITS_LAYER, SHORTEST).mark == "shortest"


@pytest.mark.parametrize(
    ("code", "rung", "reset"),
    [
        (KEEPS_BEST, SHORTEST, "    best = None\n"),
        (ONE_WAY, Rung(), "    way.clear()\n"),
        (ONE_WAY, None, "    way.clear()\n"),
        (DEFAULT_SET, Rung(way="plain"), "            seen.clear()\n"),
        (FOUND, Rung(moves=1), "    found = None\n"),
    ],
    ids=["best", "way", "outside a task", "default", "one away"],
)
def test_a_search_must_be_right_when_it_is_called_again(code, rung, reset):
    assert mark(code, rung)
    marked = mark(changed(code, reset, ""), rung)
    assert (marked.mark, "left over" in marked.verdict) == ("wrong", True), marked.verdict
