"""The worksheet's problems on the recursion itself, with their answers."""

from collections.abc import Iterator

from puzzlekiosk.lesson import listings
from puzzlekiosk.puzzles.hanoi.puzzle import Hanoi
from puzzlekiosk.puzzles.hanoi.recursive import Call, stack_at
from puzzlekiosk.puzzles.hanoi.rules import PEG_NAMES, Move, apply_move, legal_moves, tower
from puzzlekiosk.tools.printing.problems import Recursing

BUGGY_LINE = "move_tower(n - 1, source, target, spare)"


def exercises(problem: Recursing) -> list[tuple[str, dict[str, object]]]:
    call, given, counted = problem.call, Call(problem.given_discs), Call(problem.counted_discs)
    stack = stack_at(problem.stack_discs, problem.stack_move)
    neighbours = Hanoi(rule="adjacent").plan(*(tower(problem.neighbour_discs, peg) for peg in (0, 2)))
    parts = {
        "first": _written(call.aside),
        "move": " → ".join(str(Move(*call[1:3]))),
        "second": _written(call.on_top),
    }
    known = {"discs": given.discs, "moves": given.move_count, "more": given.discs + 1}
    return [
        ("parts", {"call": _written(call), **parts}),
        ("double", {**known, "total": Call(given.discs + 1).move_count}),
        ("calls", {"call": _written(counted), "calls": counted.move_count, "height": counted.discs}),
        (
            "stack",
            {"call": _written(stack[0]), "number": problem.stack_move, "stack": list(map(_written, stack))},
        ),
        (
            "bug",
            {
                "call": _written(Call(3)),
                "line": problem.buggy_line,
                "written": BUGGY_LINE,
                **_first_fault(problem),
            },
        ),
        ("neighbours", {"discs": problem.neighbour_discs, "total": neighbours.length}),
    ]


def _written(call: Call) -> str:
    return f"{listings.tower_name('python')}({call.discs}, {', '.join(PEG_NAMES[peg] for peg in call[1:])})"


def _first_fault(problem: Recursing) -> dict[str, object]:
    def moves(call: Call) -> Iterator[Move]:
        wrong = call._replace(discs=call.discs - 1)
        if call.discs:
            yield from moves(wrong if problem.buggy_line == listings.ASIDE else call.aside)
            yield Move(call.source, call.target)
            yield from moves(wrong if problem.buggy_line == listings.ON_TOP else call.on_top)

    position = tower(3, 0)
    for number, move in enumerate(moves(Call(3)), 1):
        if move not in legal_moves(position):
            return {"number": number, "move": " → ".join(str(move))}
        position = apply_move(position, move)
    raise AssertionError("both bugs lead to an illegal move")
