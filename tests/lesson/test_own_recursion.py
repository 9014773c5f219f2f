"""Someone's own function, traced: right ones in many styles, and each kind of bug."""

import inspect
import pickle
import sys

import pytest

from puzzlekiosk import InputError, hanoi
from puzzlekiosk.judging.running import tracer
from puzzlekiosk.lesson import trace_view
from puzzlekiosk.tools.own_recursion import record
from support import pupils

PEGS = ("A", "C", "B")


def traced(function, *args):
    return record(function, args, {})


def views(trace):
    return [trace_view.view(trace, step) for step in range(len(trace.steps))]


def current_line(view):
    return view["code"][view["stack"][-1]["row"]]["text"].strip()


@pytest.mark.parametrize("style", pupils.RIGHT)
def test_a_right_function_is_seen_to_make_the_shortest_solution(style, capsys):
    call, pegs, goal = pupils.RIGHT[style]
    trace = traced(*call())
    assert (trace.pegs, trace.findings) == (list(pegs), ["solved in 7 moves, the shortest possible"])
    made = [(trace.pegs.index(move.source), trace.pegs.index(move.target)) for move in trace.moves]
    assert made == list(hanoi.solve(3, "ABC"[list(pegs).index(goal)]))
    assert views(trace)[-1]["stack"] == []
    assert capsys.readouterr().out == ""


def test_at_each_move_the_stack_is_pythons_own(monkeypatch):
    stacks = []

    def note(*_):
        frames = [each for each in inspect.stack(0) if each.function == "no_move_of_its_own"]
        stacks.append([(each.frame.f_locals["n"], each.lineno) for each in reversed(frames)])

    moves = [view for view in views(traced(pupils.no_move_of_its_own, 4, *PEGS)) if view["kind"] == "move"]
    monkeypatch.setattr(pupils, "move", note, raising=False)
    pupils.no_move_of_its_own(4, *PEGS)
    assert [[(call["discs"], call["line"]) for call in view["stack"]] for view in moves] == stacks
    assert (len(stacks), {current_line(view)[:10] for view in moves}) == (15, {"move(a, b)"})


def test_a_caller_waits_on_its_own_line_also_after_a_helper_has_returned():
    seen = views(traced(pupils.two_pegs, 2, 1, 3))
    waiting = {view["code"][call["row"]]["text"] for view in seen for call in view["stack"][:-1]}
    assert [line.strip()[:9] for line in waiting] == ["two_pegs("] * 2


def test_the_tree_has_their_calls_and_not_ours():
    tree = trace_view.view(traced(pupils.three_calls, 2, "A", "B", "C"), 0)["tree"]
    assert [(call["level"], call["discs"], "".join(call["way"])) for call in tree] == [
        (0, 2, "AC"),
        *((1, 1, way) for way in ("AB", "AC", "BC")),
    ]


@pytest.mark.parametrize(
    ("function", "words", "line"),
    [
        (pupils.swapped, "move 2 (A to C) is illegal: disc 2 cannot go on the smaller disc 1", "print("),
        (pupils.mistyped, "TypeError", "print("),
        (pupils.no_base_case, "still growing: n went past 0, to -96", "def no_base_case"),
        (pupils.no_fewer, "each call must have fewer discs", "def no_fewer"),
        (pupils.prints_first, "still growing", "def prints_first"),
    ],
)
def test_a_bug_is_named_and_the_last_step_stands_on_its_line(function, words, line):
    trace = traced(function, 3, *PEGS)
    last = views(trace)[-1]
    assert (words in trace.findings[-1], last["caption"], last["tone"]) == (True, trace.findings[-1], "bad")
    assert current_line(last).startswith(line)


def test_with_no_base_case_the_stack_is_seen_to_grow():
    heights = [len(view["stack"]) for view in views(traced(pupils.no_base_case, 3, *PEGS))]
    assert heights[:-1] == list(range(tracer.MAX_DEPTH + 1))


@pytest.mark.parametrize(
    ("function", "words"),
    [
        (pupils.silent, "no move was made"),
        (pupils.asks, "EOFError"),
        (pupils.spins, "lines had run"),
        (pupils.stubborn, "lines had run"),
        (pupils.repeats, "printed lines"),
        (pupils.rambles, "printed characters"),
    ],
)
def test_whatever_it_does_the_trace_ends_and_leaves_python_as_it_was(function, words, monkeypatch):
    for limit in ("MAX_EVENTS", "MAX_LINES_RUN", "MAX_PRINTED_CHARACTERS"):
        monkeypatch.setattr(tracer, limit, getattr(tracer, limit) // 20)
    before = (sys.gettrace(), sys.stdout, sys.stdin, set(vars(pupils)))
    assert words in traced(function, 3).findings[-1]
    assert (sys.gettrace(), sys.stdout, sys.stdin, set(vars(pupils))) == before


def test_legal_moves_that_miss_the_goal_get_the_verdict_of_check():
    assert traced(pupils.unfinished, 3, *PEGS).findings[0].startswith("not solved")
    assert "a perfect tower, but on peg B" in traced(pupils.perfect_on_wrong_peg, 3, *PEGS).findings[0]


def test_ctrl_c_gets_through():
    with pytest.raises(KeyboardInterrupt):
        traced(pupils.interrupted, 3)


def test_twelve_discs_fit():
    assert traced(pupils.no_move_of_its_own, 12, *PEGS).findings[0].startswith("solved in 4095 moves")


def test_nothing_of_theirs_goes_to_the_pages_process():
    trace = traced(pupils.no_move_of_its_own, 3, *pupils.Peg)
    assert pupils.__name__.encode() not in pickle.dumps(trace)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        ((None,), "your function and then its arguments"),
        ((pupils.sentences, 3), "cannot be called with those arguments"),
        ((pupils.sentences, 70, *PEGS), "1 to 64 discs"),
    ],
)
def test_what_cannot_be_traced_is_refused(call, words):
    with pytest.raises(InputError, match=words):
        hanoi.trace(*call)
