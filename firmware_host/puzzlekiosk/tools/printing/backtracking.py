"""The worksheet's problems on backtracking, with their answers."""

from collections.abc import Iterator
from itertools import count

from puzzlekiosk.lesson.search_picture import Node, Place, Search
from puzzlekiosk.lesson.search_tree import Tree
from puzzlekiosk.puzzles.slide.backtrack import Entry, move_gap, search, solution_at
from puzzlekiosk.puzzles.slide.maze import Way
from puzzlekiosk.puzzles.slide.rules import GAP, Board, gap_last, shape_of
from puzzlekiosk.tools.printing import figures
from puzzlekiosk.tools.printing.problems import FILLED_LIMIT, LOOP_LIMIT, Searching


def exercises(problem: Searching) -> list[tuple[str, dict[str, object]]]:
    small, large = (
        _whole(problem.near, FILLED_LIMIT, problem.order),
        _whole(problem.loop, LOOP_LIMIT, problem.order),
    )
    ways = list(small)
    # One square at each fork is left empty, so that its siblings leave only one right answer.
    empty = {way[:-1]: way for way in ways if len(way) > 1}.values()
    [solution] = _goals(small)
    cuts = [_cut(problem.loop, order, large) for order in (problem.order, problem.order[::-1])]
    filling: dict[str, object] = {
        "pictures": [figures.tiles(board) for board in (problem.near, gap_last(shape_of(problem.near)))],
        "tree": figures.tree(small, empty=empty),
        "filled": figures.tree(small, goals=[solution]),
        "way": " ".join(map(str, solution)),
    }
    trees = {
        "tree": figures.tree(large, goals=_goals(large)),
        "crossed": figures.tree(large, goals=_goals(large), crossed=cuts[0][1]),
    }
    forward = ways.index(solution)
    return [
        ("fill", filling),
        ("steps", {"forward": forward, "back": forward - len(solution)}),
        ("cut", {**trees, "limit": LOOP_LIMIT, "lengths": cuts[0][0], "cut": len(cuts[0][1])}),
        ("mirror", {"lengths": cuts[1][0], "cut": len(cuts[1][1])}),
    ]


def _whole(start: Board, limit: int, order: str) -> dict[Way, Node]:
    """Every way up to the limit, in the order of the search."""
    tree, steps, goal = Tree(), count(1), gap_last(shape_of(start))

    def grow(path: list[Board]) -> None:
        for direction in order if len(path) <= limit and path[-1] != goal else "":
            if (board := move_gap(path[-1], direction)) and board not in path:
                tree.go(path[-1][board.index(GAP)], next(steps))
                grow([*path, board])
        tree.back("solution" if path[-1] == goal else "exhausted")

    grow([start])
    [root] = tree.way
    whole = Search(root, start, limit, order, most_leaves=root.boards)
    nodes = whole.picture(Place(next(steps), (), None, limit))["nodes"]
    ways = list[Way]()
    for node in nodes:
        ways.append(() if node["parent"] is None else (*ways[node["parent"]], node["tile"]))
    return dict(zip(ways, nodes, strict=True))


def _goals(tree: dict[Way, Node]) -> list[Way]:
    return [way for way, node in tree.items() if node["state"] == "solution"]


def _cut(start: Board, order: str, tree: dict[Way, Node]) -> tuple[list[int], list[Way]]:
    """The lengths that the search finds, and the ways that it never comes to."""
    reached = list(_reached(start, order))
    return [len(way) for way in reached if way in _goals(tree)], [
        way for way in tree if way not in [(), *reached]
    ]


def _reached(start: Board, order: str) -> Iterator[Way]:
    for step in search((Entry(start),), gap_last(shape_of(start)), LOOP_LIMIT, order):
        if step.kind in ("advance", "solution"):
            yield solution_at(step._replace(stack=step.stack[:-1]) if step.kind == "advance" else step)
