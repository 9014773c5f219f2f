"""What a pupil would put in place of each starter's dots."""

from puzzlekiosk.lesson.tasks import TASKS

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
    "solver": [("...", "if rest is not None:\n            return [tile] + rest")],
}


def answer(task):
    code = TASKS[task]["starter"]
    for dots, filled in INSTEAD[task]:
        code = code.replace(dots, filled)
    return code
