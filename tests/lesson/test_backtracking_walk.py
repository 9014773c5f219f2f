from collections import deque
from itertools import islice
from random import Random

import pytest

from puzzlekiosk.lesson import backtracking
from puzzlekiosk.lesson.backtracking import Walk
from puzzlekiosk.puzzles.slide.backtrack import Entry, search
from puzzlekiosk.puzzles.slide.rules import Shape, gap_last

START, GOAL = (4, 1, 3, 7, 2, 6, 0, 5, 8), gap_last(Shape(3, 3))


def arrive(walk, number, then_to=None):
    return deque(walk.towards(number, then_to), maxlen=1).pop()


@pytest.mark.parametrize(
    ("depth", "order", "lengths"),
    [(20, "DRLU", (20, 18, 16, 12, 6)), (20, "ULRD", (16, 14, 6)), (5, "DRLU", ())],
)
def test_running_on_meets_each_better_solution_in_turn(depth, order, lengths):
    walk = Walk(START, GOAL, depth, order)
    moment = arrive(walk, 0)
    for found in range(1, len(lengths) + 1):
        moment = arrive(walk, moment.number, "solution")
        assert (moment.step.kind, moment.lengths) == ("solution", lengths[:found])
    end = walk.view(arrive(walk, moment.number, "solution"))
    assert (end["ended"], end["lengths"]) == (True, lengths)
    assert end["best"] == ((7, 4, 1, 2, 5, 8) if lengths else ())


def test_any_step_in_any_order_is_the_solvers_own_while_checkpoints_stay_few(monkeypatch):
    monkeypatch.setattr(backtracking, "MAX_CHECKPOINTS", 8)
    monkeypatch.setattr(backtracking, "FIRST_SPACING", 4)
    steps = [None, *islice(search((Entry(START),), GOAL, 12, "DRLU"), 2000)]
    walk, random = Walk(START, GOAL, 12, "DRLU"), Random(1)
    for number in [*range(70), *range(70, -1, -1), 2000, *random.sample(range(2000), 100)]:
        moment = arrive(walk, number)
        assert (moment.number, moment.step) == (number, steps[number])
        assert moment.kinds["edge"] == sum(step.kind == "edge" for step in steps[1 : number + 1])
        assert len(walk.checkpoints) <= 8


def test_the_first_steps_give_every_reason_for_turning_back():
    walk = Walk(START, GOAL, 2, "DRLU")
    views = [walk.view(arrive(walk, number)) for number in range(9)]
    assert [(view["kind"], view["direction"], len(view["stack"])) for view in views] == [
        ("start", None, 1),
        ("edge", "D", 1),
        ("advance", "R", 2),
        ("edge", "D", 2),
        ("advance", "R", 3),
        ("bound", None, 2),
        ("repeat", "L", 2),
        ("advance", "U", 3),
        ("bound", None, 2),
    ]
    assert (views[6]["repeats"], views[6]["board"]) == (0, "4 1 3/7 2 6/5 0 8")
    assert walk.view(arrive(walk, 9))["kind"] == "exhausted"


def test_a_board_that_is_its_goal_is_answered_at_once():
    walk = Walk(GOAL, GOAL, 20, "DRLU")
    view = walk.view(arrive(walk, 5, "end"))
    assert (view["step"], view["ended"], view["lengths"]) == (0, True, (0,))
