"""Any moment of a trace, in the same shape as a moment of our own recursion."""

from bisect import bisect_right
from collections.abc import Iterator

from puzzlekiosk.judging.running.tracer import PROGRAM
from puzzlekiosk.lesson.recursion import TREE_LEVELS, RecursionView, StackCall, TreeCall
from puzzlekiosk.lesson.trace import Place, Trace
from puzzlekiosk.puzzles.hanoi.rules import MAX_DISCS

MAX_LEAVES = 9  # side by side in the tree


def step_of_move(trace: Trace, move_number: int) -> int:
    return trace.moves[move_number - 1].step if move_number else 0


def view(trace: Trace, step: int) -> RecursionView:
    last_step = len(trace.steps) - 1
    step = min(step, last_step)
    kind, place, position, moves, caption, tone = trace.steps[step]
    stack = _stack(trace, place)
    path = [each.call for each in stack if trace.calls[each.call].first_step] or [0]
    if trace.calls[0].name == PROGRAM and len(trace.calls[0].inner) == 1:
        path = path[1:] or trace.calls[0].inner  # a top level with one call would waste a row
    coming = trace.moves[moves] if moves < len(trace.moves) else None
    levels_above, tree = _tree(trace, path, step)
    in_play = trace.moves[moves - 1].disc if kind == "move" else trace.calls[path[-1]].discs
    seen: RecursionView = {
        "is_own": True,
        "step": str(step),
        "last_step": str(last_step),
        "kind": kind,
        "caption": caption,
        "tone": tone,
        "pegs": trace.pegs,
        "in_play": MAX_DISCS if in_play is None or tone else in_play,
        "position": position,
        "goal": trace.goal,
        "moves": str(moves),
        "all_moves": str(len(trace.moves)),
        "next_move": coming and {"discs": coming.disc, "source": coming.source, "target": coming.target},
        "code": trace.code,
        "stack": [_in_stack(trace, each) for each in stack],
        "tree": tree,
        "levels_above_tree": levels_above,
        "step_over": str(_step_over(trace, step)),
        "next_move_step": str(coming.step if coming else last_step),
        "last_move_step": str(step_of_move(trace, moves - (kind == "move"))),
    }
    return {**seen, "search": trace.search.picture(step)} if trace.search else seen


def _stack(trace: Trace, place: Place | None) -> list[Place]:
    return [*_stack(trace, trace.calls[place.call].called_at), place] if place else []


def _in_stack(trace: Trace, place: Place) -> StackCall:
    call = trace.calls[place.call]
    return {
        "name": call.name,
        "arguments": call.arguments,
        "discs": call.discs,
        "line": place.line,
        "row": place.row,
    }


def _step_over(trace: Trace, step: int) -> int:
    """The end of the call that has just been made, or is about to be."""
    for ahead in trace.steps[step : step + 2]:
        if ahead.kind == "call" and ahead.place:
            return trace.calls[ahead.place.call].last_step or len(trace.steps) - 1
    return min(step + 1, len(trace.steps) - 1)


def _tree(trace: Trace, path: list[int], step: int) -> tuple[int, list[TreeCall]]:
    """As many levels around the current call as there is room for, and how many are left out above."""
    for levels in range(TREE_LEVELS, 1, -1):
        # Of the two calls that could be the top, take the one that fills more levels.
        tops = range(max(0, len(path) - levels), max(0, len(path) - levels + 1) + 1)
        shapes = {top: list(_branches(trace, (path[top],), levels, step)) for top in tops}
        top = max(tops, key=lambda top: (max(map(len, shapes[top])), -top if top == 0 else top))
        if len(leaves := shapes[top]) <= MAX_LEAVES:
            break
    places: dict[tuple[int, ...], list[float]] = {}
    for index, leaf in enumerate(leaves):
        for length in range(len(leaf)):
            places.setdefault(leaf[: length + 1], []).append((index + 0.5) / len(leaves))
    tree: list[TreeCall] = []
    for branch, below in places.items():
        call = trace.calls[branch[-1]]
        is_done = call.last_step is not None and step > call.last_step
        tree.append(
            {
                "discs": call.discs,
                "way": call.way,
                "level": len(branch) - 1,
                "across": (below[0] + below[-1]) / 2,
                "state": "waiting" if step < call.first_step else "done" if is_done else "running",
                "step": str(call.first_step),
            }
        )
    return top, tree


def _branches(trace: Trace, branch: tuple[int, ...], levels: int, step: int) -> Iterator[tuple[int, ...]]:
    """The calls from the top to each leaf. Where a loop makes many calls, only those near this step."""
    inner = trace.calls[branch[-1]].inner if len(branch) < levels else []
    begun = bisect_right(inner, step, key=lambda call: trace.calls[call].first_step)
    first = max(0, begun - 1) // MAX_LEAVES * MAX_LEAVES
    if not inner:
        yield branch
    for call in inner[first : first + MAX_LEAVES]:
        yield from _branches(trace, (*branch, call), levels, step)
