"""Pupils' programs, run and judged as the Code view does."""

from functools import cache
from itertools import count, pairwise

import pytest

from puzzlekiosk import hanoi, slide
from puzzlekiosk.judging.running import tracer
from puzzlekiosk.lesson import trace_view
from puzzlekiosk.lesson.tasks import TASKS
from puzzlekiosk.lesson.workshop import Workshop
from puzzlekiosk.messages import Message
from support.answers import BREADTH_FIRST, OLD_SOLVER, answer

EASY, HARDER = "4 1 3/7 2 6/0 5 8", "2 6 3/7 0 5/1 8 4"
DEEPENING = "return next(way for left in range(7) if (way := search(board, goal, left)) is not None)"
ENDLESS = "def solve(board, goal):\n    while True: pass"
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


@cache  # An estimate takes a second to try, and two tests look at it.
def run(task, code, start=EASY):
    workshop = Workshop(lambda: 0, [].append)
    outcome = workshop.run(task, code, start, "")
    steps = workshop.trace.steps if workshop.trace else []
    assert outcome["has_steps"] == bool(steps)
    assert isinstance(outcome["verdict"], Message), "the page could not translate it"
    if not start.startswith("2 1"):  # The Class view gives the same mark.
        assert Workshop(lambda: 0, [].append).mark(task, code, start, "")["mark"] == outcome["mark"]
    return outcome, [trace_view.view(workshop.trace, step) for step in range(len(steps))]


@pytest.mark.parametrize("task", TASKS)
def test_a_starter_runs_without_a_fault_but_is_not_the_answer(task):
    outcome, _ = run(task, TASKS[task]["starter"])
    assert (outcome["tone"], outcome["line"]) == ("bad", None)


@pytest.mark.parametrize("task", TASKS)
def test_an_answer_is_praised_and_check_agrees_that_its_moves_are_shortest(task):
    outcome, views = run(task, answer(task), TASKS[task].get("board", EASY))
    moves, start = "\n".join(outcome["moves"]), outcome["start"]
    if TASKS[task]["puzzle"] == "slide":
        verdict = slide.check(moves, start)
    else:
        verdict = hanoi.check(moves, int(start), rule=TASKS[task].get("rule", "classic"))
    shortest = verdict.shortest + 2 * (task == "path")  # That task takes the first way that it finds.
    assert (outcome["tone"], verdict.solved, verdict.moves) == ("good", True, shortest)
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
    assert (outcome["mark"], outcome["start"], len(outcome["moves"])) == ("shortest", "4", 15)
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
        ("one", "move(A, C)", 1, 'goes in quotes: "A"'),
        ("one", 'move("A")', 1, "move needs two pegs"),
        ("one", 'x = 1\nmove（"A", "C")', 2, "invalid character"),
        ("one", "if True:\nmove()", 2, "IndentationError"),
        ("two", "def both():\n    move('A', 'B')", None, "the function both is never called"),
        ("recursion", "def f(n):\n    f(n - 1)\nf(3)", 1, "base case"),
        ("recursion", "x = 0\nwhile x < 1: x *= 2", 2, "loop that never ends"),
        ("recursion", "while True: print('a')", 1, "loop that never ends"),
        ("recursion", "while True: print('A' * 1000)", 1, "printed characters"),
        ("recursion", "raise KeyboardInterrupt", 1, "KeyboardInterrupt"),
        (
            "recursion",
            answer("recursion").replace("n == 1", "n == 2"),
            1,
            "with one disc, on line 1, the stack",
        ),
        ("recursion", "\0", None, "cannot read"),
        ("neighbours", answer("recursion"), 3, "no disc goes from A to C"),
        ("solver", "def solve(board, goal):\n    pass", None, "no list of moves"),
        ("solver", "def solve(board, goal):\n    return move(board, 3)", 2, "tile 3 is not next to the gap"),
        (
            "solver",
            "def solve(board, goal):\n    return [] if board == goal else [6, 1]",
            None,
            "move 2 (tile 1) is illegal",
        ),
        ("solver", "def solve(board, goal):\n    return [board, 7][:: 1]", None, "item 1 of the list"),
        ("solver", BREADTH_FIRST.replace("ways[goal]", "ways[0]"), 9, "KeyError"),
        ("estimate", "def estimate(board, goal):\n    pass", None, "must return a number"),
        ("estimate", "def estimate(board, goal):\n    return 0 // (board[0] - 8)", 2, "ZeroDivisionError"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_fault_is_named_with_its_line(task, code, line, words):
    outcome, _ = run(task, code)
    assert (outcome["tone"], outcome["line"], words in outcome["verdict"]) == ("bad", line, True)


@pytest.mark.parametrize(
    ("task", "code", "words"),
    [
        ("recursion", "n = int(input())", "no way was found"),
        ("recursion", "#\n" * 1000, "1,000 lines"),
        ("recursion", "#" * 50_001, "50,000 characters"),
        ("solver", "def solve():\n    pass", "def solve(board, goal):"),
    ],
    ids=lambda value: value[:20],
)
def test_what_cannot_be_tried_neither_passes_nor_fails(task, code, words):
    outcome, _ = run(task, code)
    assert (outcome["mark"], outcome["tone"], words in outcome["verdict"]) == ("unsure", "unsure", True)


def test_the_tasks_function_is_called_whatever_the_program_itself_calls():
    for call in ("", 'move_tower(65, "A", "C", "B")', 'move_tower(2, "A", "C", "C")'):
        outcome, views = run("recursion", answer("recursion").replace('move_tower(3, "A", "C", "B")', call))
        assert (outcome["mark"], outcome["start"], views[-1]["moves"]) == ("shortest", "3", "7")


def test_the_smallest_run_that_fails_is_on_view_and_the_pupils_own_is_handed_in():
    outcome, views = run(
        "recursion", answer("recursion").replace("spare, target, source)", "spare, target, spare)")
    )
    assert (outcome["verdict"][:12], views[0]["position"], outcome["start"]) == (
        "with 3 discs",
        "3 2 1//",
        "3",
    )
    outcome, views = run(
        "recursion", answer("recursion").replace("source, spare, target", "source, target, spare")
    )
    assert (outcome["verdict"][:12], views[0]["position"], outcome["start"]) == ("with 2 discs", "2 1//", "3")


def test_a_recursive_generator_shows_its_calls():
    code = answer("recursion").replace("move(source, target)", "yield source, target")
    _, views = run("recursion", code.replace("        move_tower", "        yield from move_tower"))
    moves = [view for view in views if view["kind"] == "move"]
    assert [[call["discs"] for call in view["stack"][1:]] for view in moves[:4]] == [
        [3, 2, 1],
        [3, 2],
        [3, 2, 1],
        [3],
    ]
    assert [view["kind"] for view in views].count("return") == 8


def test_a_search_too_long_to_trace_still_gets_its_verdict():
    _, views = run("solver", BREADTH_FIRST, HARDER)
    assert views[-1]["caption"] == f"solved in {slide.solve(HARDER).length} moves, the shortest possible"
    assert [view["kind"] for view in views].count("note") == 2


def test_a_long_trial_says_that_it_is_alive_and_ends_in_time():
    heard, ticks = [], count()
    result = Workshop(lambda: next(ticks) / 10, heard.append).mark("solver", ENDLESS, EASY, "")
    assert (result["mark"], "ran out of time" in result["verdict"], len(heard) > 50) == ("unsure", True, True)


def test_each_call_of_a_solver_shows_its_own_board():
    _, views = run("solver", OLD_SOLVER.replace("return search(board, goal, 6)", DEEPENING))
    calls = [view for view in views if view["kind"] == "call" and view["stack"][-1]["name"] == "search"]
    assert all(view["stack"][-1]["arguments"][0] == ("board", view["position"]) for view in calls)
    assert [call["discs"] for call in calls[-1]["stack"][3:]] == list(slide.solve(EASY).tiles)


def test_an_estimate_is_set_beside_the_true_distance_on_the_board_where_it_is_too_high():
    outcome, views = run("estimate", TASKS["estimate"]["starter"])
    assert "Your guess is 2. The true distance is 1." in [view["caption"] for view in views]
    assert (slide.solve(views[-1]["position"]).length, outcome["example"]) == (1, views[0]["position"])
    _, views = run("estimate", answer("estimate"), EASY)
    assert "Your guess is 6. The true distance is 6." in [view["caption"] for view in views]


def test_a_solver_may_yield_its_moves_on_an_oblong_board():
    code = BREADTH_FIRST.replace("return ways[goal]", "yield from ways[goal]; return")
    assert run("solver", code, "4 1 2/5 3 0")[1][-1]["caption"] == "solved in 6 moves, the shortest possible"


def test_an_impossible_board_runs_no_code():
    outcome, views = run("solver", "raise ValueError", "2 1 3/4 5 6/7 8 0")
    assert (outcome["verdict"].code, views) == ("page.unreachable", [])
