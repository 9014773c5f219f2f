"""Pupils' programs, run and judged as the Code view does."""

from itertools import pairwise

import pytest

from puzzlekiosk import hanoi, slide
from puzzlekiosk.lesson import trace_view, tracer
from puzzlekiosk.lesson.tasks import TASKS
from puzzlekiosk.lesson.workshop import Workshop
from puzzlekiosk.messages import Message
from support.answers import answer

EASY, HARDER = "4 1 3/7 2 6/0 5 8", "2 6 3/7 0 5/1 8 4"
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
TEXTBOOK = """\
def hanoi(n, a, b, c):
    if n > 0:
        hanoi(n - 1, a, c, b)
        print("Move disk", n, "from", a, "to", c)
        hanoi(n - 1, b, a, c)

if __name__ == "__main__":
    hanoi(4, "left", "middle", "right")
"""


@pytest.fixture(autouse=True)
def short_limits(monkeypatch):
    for limit in ("MAX_EVENTS", "MAX_LINES_RUN"):
        monkeypatch.setattr(tracer, limit, getattr(tracer, limit) // 10)


def run(task, code, start=EASY, heard=None):
    workshop = Workshop(lambda: 0, [].append if heard is None else heard.append)
    outcome = workshop.run(task, code, start, "")
    steps = workshop.trace.steps if workshop.trace else []
    assert outcome["has_steps"] == bool(steps)
    assert isinstance(outcome["verdict"], Message), "the page could not translate it"
    return outcome, [trace_view.view(workshop.trace, step) for step in range(len(steps))]


@pytest.mark.parametrize("task", TASKS)
def test_a_starter_runs_without_a_fault_but_is_not_the_answer(task):
    outcome, _ = run(task, TASKS[task]["starter"])
    assert (outcome["tone"], outcome["line"]) == ("bad", None)


@pytest.mark.parametrize("task", TASKS)
def test_an_answer_is_praised_and_check_agrees_that_its_moves_are_shortest(task):
    outcome, views = run(task, answer(task))
    moves, start = "\n".join(outcome["moves"]), outcome["start"]
    if TASKS[task]["puzzle"] == "slide":
        verdict = slide.check(moves, start)
    else:
        verdict = hanoi.check(moves, int(start), rule=TASKS[task].get("rule", "classic"))
    assert (outcome["tone"], verdict.solved, verdict.moves) == ("good", True, verdict.shortest)
    assert (views[-1]["position"], views[-1]["moves"]) == (views[-1]["goal"], str(verdict.moves))


def test_functions_that_do_not_recur_yet_are_in_the_tree_and_the_stack():
    _, views = run("four", answer("four"))
    first_move = next(view for view in views if view["kind"] == "move")
    assert [(call["name"], call["line"]) for call in first_move["stack"]] == [
        ("program", 11),
        ("three_discs", 7),
        ("two_discs", 2),
    ]
    assert [call["level"] for call in first_move["tree"]] == [0, 1, 2, 2, 1, 2, 2]


def test_a_textbooks_program_needs_no_change():
    outcome, _ = run("recursion", TEXTBOOK)
    assert (outcome["verdict"], outcome["start"]) == ("solved in 15 moves, the shortest possible", "4")
    assert outcome["printed"][0] == "Move disk 1 from left to middle"


def test_the_way_of_the_neighbours_passes_every_spot_of_the_map_by_its_lines():
    spots = run("neighbours", answer("neighbours"))[0]["spots"]
    steps = {(abs(one[0] - other[0]), abs(one[1] - other[1])) for one, other in pairwise(spots)}
    assert (len(set(spots)), spots[0], spots[-1], steps) == (27, (0, 0, 3), (14, 0, 3), {(1, 1), (2, 0)})


@pytest.mark.parametrize(
    ("task", "code", "line", "words"),
    [
        ("two", 'move("A", "B")\nmove("A", "B")', 2, "disc 2 cannot go on the smaller disc 1"),
        ("two", 'move("A", "B")\n\nmove("A", "D")', 3, "there is no peg 'D'"),
        ("one", "move(A, C)", 1, "NameError"),
        ("one", 'move("A")', 1, "TypeError: move() missing"),
        ("one", 'x = 1\nmove（"A", "C")', 2, "invalid character"),
        ("one", "if True:\nmove()", 2, "IndentationError"),
        ("recursion", "n = int(input())", 1, "write the value in the code"),
        ("recursion", "def f(n):\n    f(n - 1)\nf(3)", 1, "base case"),
        ("recursion", "x = 0\nwhile x < 1: x *= 2", 2, "loop that never ends"),
        ("recursion", "while True: print('a')", 1, "loop that never ends"),
        ("recursion", "while True: print('A' * 1000)", 1, "printed characters"),
        ("recursion", "raise KeyboardInterrupt", 1, "KeyboardInterrupt"),
        ("recursion", answer("recursion").replace("(3,", "(65,"), None, "1 to 64 discs"),
        ("recursion", "#\n" * 500, None, "500 lines"),
        ("recursion", "#" * 20_001, None, "20,000 characters"),
        ("recursion", "\0", None, "cannot read"),
        ("neighbours", answer("recursion"), 3, "no disc goes from A to C"),
        ("solver", "def solve(board):\n    pass", None, "def solve(board, goal):"),
        ("solver", "def solve(board, goal):\n    return move(board, 3)", 2, "tile 3 is not next to the gap"),
        ("solver", "def solve(board, goal):\n    return [7, 3]", None, "move 2 (tile 3) is illegal"),
        ("solver", "def solve(board, goal):\n    return [7, board]", None, "item 2 of the list"),
        ("solver", BREADTH_FIRST.replace("ways[goal]", "ways[0]"), 9, "KeyError"),
        ("estimate", "def estimate(board, goal):\n    pass", None, "must return a number"),
        ("estimate", "def estimate(board, goal):\n    return 0 // (board[0] - 8)", 2, "ZeroDivisionError"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_fault_is_named_with_its_line(task, code, line, words):
    outcome, _ = run(task, code)
    assert (outcome["tone"], outcome["line"], words in outcome["verdict"]) == ("bad", line, True)


def test_a_search_too_long_to_trace_still_gets_its_verdict():
    heard = []
    outcome, views = run("solver", BREADTH_FIRST, HARDER, heard)
    assert outcome["verdict"] == f"solved in {slide.solve(HARDER).length} moves, the shortest possible"
    assert [view["kind"] for view in views].count("note") == 2
    assert len(heard) == 1


def test_each_call_of_a_solver_shows_its_own_board():
    _, views = run("solver", answer("solver"))
    calls = [view for view in views if view["kind"] == "call" and view["stack"][-1]["name"] == "search"]
    assert all(view["stack"][-1]["arguments"][0] == ("board", view["position"]) for view in calls)
    assert [call["discs"] for call in calls[-1]["stack"][3:]] == list(slide.solve(EASY).tiles)


def test_an_estimate_is_set_beside_the_true_distance_and_ends_on_the_board_where_it_is_too_high():
    _, views = run("estimate", TASKS["estimate"]["starter"])
    assert "Your guess is 7. The true distance is 6." in [view["caption"] for view in views]
    assert slide.solve(views[-1]["position"]).length == 1


def test_a_solver_may_yield_its_moves_on_an_oblong_board():
    code = BREADTH_FIRST.replace("return ways[goal]", "yield from ways[goal]; return")
    assert run("solver", code, "4 1 2/5 3 0")[0]["verdict"] == "solved in 6 moves, the shortest possible"


def test_an_impossible_board_runs_no_code():
    outcome, views = run("solver", "raise ValueError", "2 1 3/4 5 6/7 8 0")
    assert (outcome["verdict"].code, views) == ("page.unreachable", [])
