"""What a pupil is asked to write in the Code view, easiest first. The catalogues hold the instructions."""

from typing import NotRequired, TypedDict

from puzzlekiosk.judging.slide.rungs import Rung
from puzzlekiosk.puzzles.hanoi.rules import Rule


class Task(TypedDict):
    puzzle: str
    starter: str
    hints: int  # how many the catalogues have
    discs: NotRequired[int]  # if the task is a single tower of this size
    most: NotRequired[int]  # the largest case tried: in discs, or in moves from the goal
    has_map: NotRequired[bool]
    rule: NotRequired[Rule]
    function: NotRequired[str]  # the one that the pupil writes, and the trial calls
    rung: NotRequired[Rung]
    board: NotRequired[str]  # a correct search is shown on this board, and not on the page's
    limit: NotRequired[int]  # the depth limit with which the search is shown


_TWO_DISCS = """\
def two_discs(source, target, spare):
    move(source, spare)
    move(source, target)
    move(spare, target)
"""

_THREE = f"""\
{_TWO_DISCS}
two_discs("A", "B", "C")
...
"""

_FOUR = f"""\
{_TWO_DISCS}
def three_discs(source, target, spare):
    two_discs(source, spare, target)
    ...

three_discs("A", "B", "C")
...
"""

_RECURSION = """\
def move_tower(n, source, target, spare):
    if n == 1:
        move(source, target)
    else:
        move_tower(n - 1, source, spare, target)
        ...

move_tower(3, "A", "C", "B")
"""

_NEIGHBOURS = """\
def move_tower(n, source, target):
    if n == 1:
        move(source, "B")
        move("B", target)
    else:
        move_tower(n - 1, source, target)
        ...

move_tower(3, "A", "C")
"""

_ESTIMATE = """\
def estimate(board, goal):
    wrong = 0
    for place in range(len(board)):
        if board[place] != goal[place]:
            wrong += 1
    return wrong
"""

_ONE_AWAY = """\
def solve(board, goal):
    for tile in movable(board):
        after = move(board, tile)
        ...
    return None
"""

_TWO_AWAY = """\
def one_away(board, goal):
    for tile in movable(board):
        if move(board, tile) == goal:
            return [tile]
    return None

def solve(board, goal):
    for tile in movable(board):
        after = move(board, tile)
        rest = one_away(after, goal)
        ...
    return None
"""

_SOLVER = """\
def solve(board, goal, limit):
    if board == goal:
        return []
    if limit == 0:
        return None
    for tile in movable(board):
        after = move(board, tile)
        ...
    return None
"""

_PATH = """\
def solve(board, goal, limit, path):
    if board == goal:
        return []
    if limit == 0:
        return None
    ...
    for tile in movable(board):
        after = move(board, tile)
        ...
        rest = solve(after, goal, limit - 1, path)
        if rest is not None:
            return [tile] + rest
    return None
"""

_SHORTEST = """\
def solve(board, goal, bound, path):
    if board == goal: return []
    best = None
    path = path + [board]
    for tile in movable(board):
        if bound < 1: break
        after = move(board, tile)
        if after in path: continue
        rest = solve(after, goal, bound - 1, path)
        if rest is not None:
            return [tile] + rest
    return best
"""

_SEARCH: Task = {"puzzle": "slide", "function": "solve", "hints": 3, "starter": ""}
_LOOP = "2 4 3/0 1 5"  # On this board the first solution found is not the shortest.

TASKS: dict[str, Task] = {
    "one": {"puzzle": "hanoi", "discs": 1, "hints": 2, "starter": 'move("A", "B")\n'},
    "two": {"puzzle": "hanoi", "discs": 2, "hints": 2, "starter": 'move("A", "B")\n...\n'},
    "three": {"puzzle": "hanoi", "discs": 3, "hints": 3, "starter": _THREE},
    "four": {"puzzle": "hanoi", "discs": 4, "hints": 3, "starter": _FOUR},
    "recursion": {
        "puzzle": "hanoi",
        "function": "move_tower(n, source, target, spare)",
        "most": 8,
        "hints": 3,
        "has_map": True,
        "starter": _RECURSION,
    },
    "neighbours": {
        "puzzle": "hanoi",
        "rule": "adjacent",
        "function": "move_tower(n, source, target)",
        "most": 5,
        "hints": 3,
        "has_map": True,
        "starter": _NEIGHBOURS,
    },
    "one-away": {**_SEARCH, "rung": Rung(moves=1), "board": "1 2 3/4 5 6/7 0 8", "starter": _ONE_AWAY},
    "two-away": {**_SEARCH, "rung": Rung(moves=2), "board": "1 2 3/4 0 5/7 8 6", "starter": _TWO_AWAY},
    "solver": {**_SEARCH, "rung": Rung(), "most": 6, "limit": 6, "starter": _SOLVER},
    "path": {**_SEARCH, "rung": Rung(way="plain"), "board": _LOOP, "limit": 8, "starter": _PATH},
    "shortest": {**_SEARCH, "rung": Rung(way="shortest"), "board": _LOOP, "limit": 8, "starter": _SHORTEST},
    "estimate": {"puzzle": "slide", "function": "estimate", "hints": 3, "starter": _ESTIMATE},
}
