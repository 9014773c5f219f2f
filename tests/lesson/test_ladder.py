"""The tasks in which pupils write backtracking: each mistake's own sentence, and their search as a tree."""

from itertools import permutations

import pytest

from puzzlekiosk import slide
from puzzlekiosk.lesson import trace_view
from puzzlekiosk.lesson.backtracking import Walk
from puzzlekiosk.lesson.listings import listing
from puzzlekiosk.lesson.tasks import TASKS
from puzzlekiosk.lesson.workshop import Workshop
from puzzlekiosk.messages import Message, catalogue
from support.answers import OLD_SOLVER, answer

EASY = "4 1 3/7 2 6/0 5 8"
LISTING = "\n".join(line["text"] for line in listing("search", "python"))
ONE_LIST = """\
def solve(board, goal, limit):
    way = []
    def go(board, left):
        if board == goal: return True
        for tile in movable(board) if left else []:
            way.append(tile)
            if go(move(board, tile), left - 1): return True
            way.pop()
    return way if go(board, limit) else None
"""
SEEN = """\
seen = set()
def solve(board, goal, limit):
    if board == goal: return []
    if limit == 0: return None
    seen.add(board)
    for tile in movable(board):
        if (after := move(board, tile)) not in seen and (rest := solve(after, goal, limit - 1)) is not None:
            seen.clear()
            return [tile] + rest
    seen.remove(board)
"""
UNDOING = """\
def solve(board, goal, bound, path=[]):
    if board == goal: return []
    best, path = None, path + [board]
    for tile in movable(board):
        if bound < 1: break
        board = move(board, tile)
        if board not in path and (rest := solve(board, goal, bound - 1, path)) is not None:
            best = [tile] + rest
            bound = len(best) - 1
        board = move(board, tile)
    return best
"""
DEEPENING = answer("solver").replace("solve(", "within(") + (
    "def solve(board, goal, limit):\n"
    "    return next((way for n in range(limit + 1) if (way := within(board, goal, n)) is not None), None)"
)
BREADTH_FIRST = """\
def solve(board, goal, limit):
    queue = [(list(board), [])]
    for here, way in queue:
        if tuple(here) == goal: return way
        onward = [tile for tile in movable(here) if len(way) < limit and [tile] != way[-1:]]
        queue += [(list(move(here, tile)), way + [tile]) for tile in onward]
"""


def changed(code, *pairs):
    code = answer(code) if code in TASKS else code
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in code
        code = code.replace(old, new)
    return code


def run(task, code, start=EASY, goal=""):
    workshop = Workshop(lambda: 0, [].append)
    outcome = workshop.run(task, code, TASKS[task].get("board", start), goal)
    return outcome, workshop.trace


def mark(task, code):
    return Workshop(lambda: 0, [].append).mark(task, code, EASY, "")


REUSED = ("after = move", "board = move", "(after", "(board")
# The task, the code, its advice, and how far from the goal the first board is that shows it.
MISTAKES = [
    ("one-away", changed("one-away", "after", "board"), "boardNotBack", 1),
    ("two-away", changed("two-away", *REUSED), "boardNotBack", 2),
    ("solver", changed("solver", *REUSED), "boardNotBack", 1),
    ("solver", changed(OLD_SOLVER, *REUSED), "boardNotBack", 1),
    ("solver", changed(ONE_LIST, "way.pop()", "pass"), "tileNotBack", 1),
    ("one-away", changed("one-away", "return [tile]", "print(tile)"), "unnoticed", 1),
    ("solver", changed("solver", "return [tile]", "[tile]"), "noReturn", 1),
    ("solver", changed("solver", "return []", "pass"), "noReturn", 0),
    ("solver", changed(OLD_SOLVER, "return [tile]", "[tile]"), "noReturn", 1),
    ("shortest", changed("shortest", "return best", ""), "noReturn", 1),
    ("one-away", changed("one-away", "if after", "if board"), "unnoticed", 1),
    ("path", changed("path", "if after in", "if board in"), "unnoticed", 1),
    ("two-away", changed("two-away", "[tile] + rest", "rest.insert(0, tile)"), "changeIsNone", 2),
    ("path", changed("path", "path + [board]", "path.append(board)"), "changeIsNone", 1),
    ("path", changed("path", "continue", "break"), "tilesLeft", 2),
    (
        "solver",
        changed("solver", "limit - 1", "limit", "rest =", "limit -= 1\n        rest ="),
        "limitNotBack",
        1,
    ),
    (
        "solver",
        changed(ONE_LIST, "return True\n            way", "way.pop(); return True\n            way"),
        "noCopy",
        1,
    ),
    ("solver", changed("solver", "rest is not None", "rest"), "emptyIsFalse", 1),
    ("solver", changed("solver", "if rest is not None", "if True"), "noneAdded", 1),
    ("one-away", changed("one-away", "    return None", "        return None"), "tilesLeft", 1),
    ("solver", changed("solver", "rest\n    return", "rest\n        return"), "tilesLeft", 1),
    ("two-away", changed("two-away", "[tile] + rest", "rest"), "tileLeftOut", 2),
    ("solver", changed("solver", "limit == 0", "limit <= 1"), "oneTooFew", 1),
    ("solver", changed("solver", "limit):\n", "limit):\n    if limit == 0: return None\n"), "oneTooFew", 0),
    ("solver", changed("solver", "limit == 0", "limit < 0"), "oneTooMany", 1),
    ("shortest", changed("shortest", "bound < 1", "bound < 0"), "oneTooMany", 1),
    ("solver", changed(OLD_SOLVER, "left == 0", "left == 1"), "lowLimit", 6),
    ("solver", changed("solver", "limit - 1", "limit"), "limitStays", 1),
    ("two-away", changed("two-away", "[tile] + rest", "rest + [tile]"), "backwards", 2),
    ("solver", changed("solver", "[tile] + rest", "rest + [tile]"), "backwards", 2),
    ("solver", changed(OLD_SOLVER, "[tile] + rest", "rest + [tile]"), "backwards", 1),
    ("path", changed("path", "path = path + [board]", "path.append(board)"), "sharedSeen", 7),
    ("path", changed("path", "path = path + [board]", "path += [board]"), "sharedSeen", 7),
    ("path", changed(SEEN, "seen.remove(board)", ""), "sharedSeen", 7),
    ("solver", changed(SEEN, "seen.remove(board)", ""), "sharedSeen", 7),
    ("shortest", changed("shortest", "path = path + [board]", "path.append(board)"), "sharedSeen", 6),
    ("shortest", TASKS["shortest"]["starter"], "firstSolution", 5),
    ("shortest", changed("shortest", "best = [tile]", "best = best or [tile]"), "wrongOneKept", 5),
    ("shortest", changed("shortest", "len(best) - 1", "len(best) - 3"), "lowBound", 5),
]


@pytest.mark.parametrize(("task", "code", "mistake", "distance"), MISTAKES, ids=lambda each: str(each)[:12])
def test_each_mistake_has_its_own_sentence_on_the_smallest_case(task, code, mistake, distance):
    outcome, trace = run(task, code)
    assert (outcome["tone"], outcome["verdict"].rpartition(Message(f"mistake.{mistake}"))[1:]) == (
        "bad",
        (Message(f"mistake.{mistake}"), ""),
    ), outcome["verdict"]
    assert (slide.solve(outcome["example"]).length, trace.steps[0].position) == (distance, outcome["example"])


def test_every_piece_of_advice_is_tested_and_no_two_are_alike():
    advice = {key: text for key, text in catalogue("en").items() if key.startswith("mistake.")}
    assert set(advice) == {f"mistake.{mistake}" for _, _, mistake, _ in MISTAKES}
    assert len(set(advice.values())) == len(advice)


@pytest.mark.parametrize(
    ("task", "code", "words"),
    [
        ("one-away", changed("one-away", "return None", "return []"), "should give back None, and not []"),
        ("one-away", changed("one-away", "[tile]", "tile"), "no list of moves"),
        ("two-away", changed("two-away", "[tile] + rest", "[tile, rest]"), "it gives back [3, [6]]: item 2"),
        ("solver", answer("solver") + "solve('1 2/0 3', '1 2/3 0', 1)", "a board is a tuple"),
        ("path", TASKS["path"]["starter"], "comes to the same board twice"),
        ("shortest", changed("shortest", "bound = len(best) - 1", ""), "Lower the bound with each solution"),
        ("shortest", answer("one-away"), "def solve(board, goal, limit, path):"),
    ],
    ids=lambda each: each[:12],
)
def test_what_a_task_asks_for_is_insisted_on(task, code, words):
    result = mark(task, code)
    assert (result["tone"] != "good", words in result["verdict"]) == (True, True), result["verdict"]


@pytest.mark.parametrize("order", list(permutations(range(4)))[::3])
def test_a_shared_set_and_a_first_solution_fail_whatever_the_order_of_moves(order):
    def ordered(code):
        key = f"lambda t: {order}[(-3, -1, 1, 3).index(board.index(t) - board.index(0))]"
        return changed(code, "movable(board)", f"sorted(movable(board), key={key})")

    assert mark("path", ordered(changed(SEEN, "seen.remove(board)", "")))["mark"] == "wrong"
    assert mark("shortest", ordered(answer("path")))["mark"] == "wrong"


@pytest.mark.parametrize(
    ("task", "code"),
    [
        ("shortest", LISTING),
        ("path", LISTING),
        ("solver", LISTING),
        ("shortest", UNDOING),
        ("shortest", DEEPENING),
        ("shortest", BREADTH_FIRST),
        ("path", SEEN),
        ("solver", answer("solver") + "print(solve((1, 2, 3, 4, 0, 5), (1, 2, 3, 4, 5, 0), 3))"),
        ("solver", ONE_LIST),
        ("solver", OLD_SOLVER),
        ("two-away", OLD_SOLVER),
    ],
    ids=lambda each: each[:12],
)
def test_other_right_answers_pass_and_every_step_can_be_shown(task, code):
    outcome, trace = run(task, code)
    assert outcome["tone"] == "good", outcome["verdict"]
    views = [trace_view.view(trace, step) for step in range(0, len(trace.steps), 7)]
    assert all(("search" in view) == (code != BREADTH_FIRST) for view in views)


def test_a_task_is_tried_with_the_pages_goal():
    outcome, _ = run("solver", answer("solver"), "1 3 4/8 0 2/7 6 5", "spiral")
    assert slide.check(outcome["moves"], "1 3 4/8 0 2/7 6 5", "spiral").solved


def test_none_is_right_for_a_board_beyond_the_limit():
    outcome, trace = run("solver", answer("solver"), "2 6 3/7 0 5/1 8 4")
    assert (outcome["tone"], trace.steps[-1].caption.code) == ("good", "trial.tooFar")


def test_the_listing_as_a_pupils_program_grows_the_tree_of_the_backtracking_view():
    def seen(picture):
        shown = [{**node, "step": node["step"] is None, "is_here": None} for node in picture["nodes"]]
        return {**picture, "nodes": shown}

    _, trace = run("shortest", LISTING)
    board, limit = slide.read_board(TASKS["shortest"]["board"]), TASKS["shortest"]["limit"]
    walk = Walk(board, slide.read_board("1 2 3/4 5 0"), limit, "UDLR")
    ours = [walk.view([*walk.towards(step)][-1]) for step in range(80)]
    theirs = [seen(trace_view.view(trace, step)["search"]) for step in range(len(trace.steps))]
    assert ours[-1]["ended"]
    assert seen(ours[-1]["tree"]) == theirs[-1]
    assert all(seen(view["tree"]) in theirs for view in ours if view["kind"] == "advance")


@pytest.mark.parametrize(
    ("line", "bound"), [("len(best) - 2", 4), ("len(best) - 1", 5), ("len(best)", 6), ("bound", 8)]
)
def test_the_line_in_a_pupils_tree_drops_no_further_than_their_bound(line, bound):
    only_shorter = "if rest is not None and (best is None or len(rest) + 1 < len(best))"
    _, trace = run(
        "shortest", changed("shortest", "len(best) - 1", line, "if rest is not None", only_shorter)
    )
    picture = trace_view.view(trace, len(trace.steps))["search"]
    assert picture["bound"] == (picture["limit"] if line == "bound" else bound)


def test_each_node_of_a_pupils_tree_leads_to_the_step_that_tried_its_tile():
    _, trace = run("path", answer("path"))
    nodes = [node for node in trace_view.view(trace, len(trace.steps))["search"]["nodes"] if node["step"]]
    assert len(nodes) > 8
    assert [trace.steps[node["step"]].caption for node in nodes] == [
        f"It tries tile {node['tile']}." for node in nodes
    ]
