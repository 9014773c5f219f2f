"""The trial of learners' programs. Each in `learners/` is headed: name | mark | smallest case | words.

The programs were written for this project, and their marks are model-labelled.
"""

import builtins
import re
import sys
from itertools import count
from pathlib import Path

import pytest

from puzzlekiosk import slide
from puzzlekiosk.judging import trials
from puzzlekiosk.judging.running import tracer
from puzzlekiosk.judging.slide import estimate_trial, solver_trial
from puzzlekiosk.messages import Message

GOAL = (1, 2, 3, 4, 5, 6, 7, 8, 0)
TRIALS = {
    "hanoi": trials.Towers(),
    "estimates": trials.Boards("estimate", GOAL),
    "solvers": trials.Boards("solve", GOAL),
}


def learners(kind):
    text = (Path(__file__).with_name("learners") / f"{kind}.txt").read_text(encoding="utf-8")
    for each in re.split("^#### ", text, flags=re.MULTILINE)[1:]:
        heading, code = each.split("\n", 1)
        yield *(part.strip() for part in heading.split("|")), code


CASES = {f"{kind}: {name}": (kind, *rest) for kind in TRIALS for name, *rest in learners(kind)}


def marked(code, trial=TRIALS["hanoi"], in_time=lambda: True):
    return trials.mark(code, trial, in_time, lambda progress: None)


@pytest.fixture(autouse=True)
def short_limits(monkeypatch):
    monkeypatch.setattr(tracer, "MAX_LINES_RUN", 100_000)
    monkeypatch.setattr(estimate_trial, "MOST_STEPS", 100_000)
    monkeypatch.setattr(solver_trial, "MOST_STEPS", 4_000_000)


@pytest.mark.parametrize("name", CASES)
def test_a_program_gets_its_mark_at_its_smallest_case_and_leaves_nothing_behind(name, capfd):
    kind, mark, smallest, words, code = CASES[name]
    before = (sys.gettrace(), sys.stdout, sys.stdin, sys.argv, dict(vars(builtins)))
    result = marked(code, TRIALS[kind])
    case = slide.solve(result.failed_at).length if isinstance(result.failed_at, list) else result.failed_at
    assert (result.mark, "-" if case is None else str(case)) == (mark, smallest), result.verdict
    assert (words in result.verdict, type(result.verdict)) == (True, Message), result.verdict
    assert (sys.gettrace(), sys.stdout, sys.stdin, sys.argv, vars(builtins)) == before
    assert tuple(capfd.readouterr()) == ("", "")


@pytest.mark.parametrize(
    "name", ["hanoi: an endless loop on one line", "estimates: misplaced flat two", "solvers: never ends"]
)
def test_running_out_of_time_is_never_a_pass_or_a_fail(name):
    kind, *_, code = CASES[name]
    ticks = count()
    result = marked(code, TRIALS[kind], lambda: next(ticks) < 20)
    assert (result.mark, result.failed_at, "ran out of time" in result.verdict) == ("unsure", None, True)


@pytest.mark.parametrize("rule", ["adjacent", "cyclic"])
def test_a_rule_is_held_to(rule):
    assert marked(CASES["hanoi: from to aux base one"][-1], trials.Towers(rule)).mark == "wrong"


def test_the_long_way_is_the_shortest_between_neighbours():
    result = marked(CASES["hanoi: always through the middle"][-1], trials.Towers("adjacent"))
    assert (result.mark, result.tried) == ("shortest", 8)


def test_another_goal_is_taken_at_its_word():
    trial = trials.Boards("estimate", tuple(range(9)))
    assert marked(CASES["estimates: manhattan for another goal"][-1], trial).mark == "admissible"
