"""What a pupil would put in place of each starter's dots."""

from random import Random

from puzzlekiosk.lesson.tasks import TASKS
from release.questions import PUPILS_WORK

_JOIN = "if rest is not None:\n            return [tile] + rest"
INSTEAD = {
    "one": [('"B"', '"C"')],
    "two": [("...", 'move("A", "C")\nmove("B", "C")')],
    "three": [("...", 'move("A", "C")\ntwo_discs("B", "C", "A")')],
    "four": [
        ("    ...", "    move(source, target)\n    two_discs(spare, target, source)"),
        ("...", 'move("A", "C")\nthree_discs("B", "C", "A")'),
    ],
    "recursion": [("...", "move(source, target)\n        move_tower(n - 1, spare, target, source)")],
    "neighbours": [
        (
            "...",
            'move(source, "B")\n        move_tower(n - 1, target, source)\n'
            '        move("B", target)\n        move_tower(n - 1, source, target)',
        )
    ],
    "estimate": [("if board", "if board[place] and board")],
    "one-away": [("...", "if after == goal:\n            return [tile]")],
    "two-away": [("...", _JOIN)],
    "solver": [("...", f"rest = solve(after, goal, limit - 1)\n        {_JOIN}")],
    "path": [
        ("        ...", "        if after in path:\n            continue"),
        ("...", "path = path + [board]"),
    ],
    "shortest": [("return [tile] + rest", "best = [tile] + rest\n            bound = len(best) - 1")],
}


def answer(task):
    code = TASKS[task]["starter"]
    for dots, filled in INSTEAD[task]:
        code = code.replace(dots, filled)
    return code


def hand_in(name, codes, version=2, moves=()):
    """Each task has the same moves, for three discs."""
    lines = [f"# puzzlekiosk hand-in {version}", f"# name: {name}"]
    for task, code in codes.items():
        puzzle, rule = TASKS[task]["puzzle"], TASKS[task].get("rule", "classic")
        start, goal = (TASKS[task].get("discs", 3), "C") if puzzle == "hanoi" else ("123456708", "")
        about = {"task": task, "puzzle": puzzle, "rule": rule, "start": start, "goal": goal}
        lines += [f"# {key}: {value}" for key, value in about.items()]
        lines += [*(f"#| {line}" for line in code.split("\n")), *moves]
    return "\n".join(lines)


# The answer to "solver" in release 0.2.0, when it was given no limit.
OLD_SOLVER = PUPILS_WORK["task=solver"] + "\n"

BREADTH_FIRST = """\
def solve(board, goal):
    ways, queue = {board: []}, [board]
    for here in queue:
        for tile in movable(here):
            if (there := move(here, tile)) not in ways:
                ways[there] = ways[here] + [tile]
                queue.append(there)
        if goal in ways:
            return ways[goal]
"""

MANHATTAN = """\
def estimate(board, goal):
    total = 0
    for place, tile in enumerate(board):
        if tile:
            home = goal.index(tile)
            total += abs(place // 3 - home // 3) + abs(place % 3 - home % 3)
    return total
"""


def class_of(pupils, folder):
    """Their hand-ins, with every task. One answer in eight is unfinished, and some lack their base case."""
    random, files = Random(30), []
    for number in range(1, pupils + 1):
        codes = {task: answer(task) for task in TASKS} | {"estimate": MANHATTAN}
        codes |= {task: TASKS[task]["starter"] for task in TASKS if random.random() < 1 / 8}
        if random.random() < 1 / 5:
            codes["recursion"] = codes["recursion"].replace("n == 1", "n == 2")
        files.append(folder / f"{number}.txt")
        files[-1].write_text(hand_in(f"Pupil {number}", codes))
    return files
