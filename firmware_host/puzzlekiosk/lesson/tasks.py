"""What a pupil is asked to write in the Code view, easiest first. The catalogues hold the instructions."""

from typing import Literal, NotRequired, TypedDict

from puzzlekiosk.puzzles.hanoi.rules import Rule

PuzzleName = Literal["hanoi", "slide"]


class Task(TypedDict):
    puzzle: PuzzleName
    starter: str
    hints: int  # how many the catalogues have
    discs: NotRequired[int]  # where the task is just one tower
    most: NotRequired[int]  # of discs, or of moves from the goal, that it is tried with
    has_map: NotRequired[bool]
    rule: NotRequired[Rule]
    function: NotRequired[str]  # that the pupil writes, and the trial calls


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

_SOLVER = """\
def solve(board, goal):
    return search(board, goal, 6)

def search(board, goal, left):
    if board == goal:
        return []
    if left == 0:
        return None
    for tile in movable(board):
        after = move(board, tile)
        rest = search(after, goal, left - 1)
        ...
    return None
"""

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
    "estimate": {"puzzle": "slide", "function": "estimate", "hints": 3, "starter": _ESTIMATE},
    "solver": {"puzzle": "slide", "function": "solve", "most": 6, "hints": 3, "starter": _SOLVER},
}
