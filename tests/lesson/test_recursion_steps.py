"""Steps that are computed directly, against a trace of the real recursion."""

import gc
import inspect
import sys
from itertools import islice

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from puzzlekiosk.errors import InputError
from puzzlekiosk.lesson import recursion
from puzzlekiosk.puzzles.hanoi.notation import write_position
from puzzlekiosk.puzzles.hanoi.recursive import move_tower
from puzzlekiosk.puzzles.hanoi.rules import PEG_NAMES, apply_move, tower

LISTING = recursion.Listing.of(inspect.getsource(move_tower))


def view(discs, step):
    return recursion.view(discs, step, LISTING)


def as_shown(frame):
    discs = frame.f_locals["discs"]
    pegs = [PEG_NAMES[frame.f_locals[name]] for name in ("source", "target", "spare")]
    arguments = [("", value) for value in (str(discs), *pegs)]
    line = frame.f_lineno - frame.f_code.co_firstlineno + 1
    return {"name": "move_tower", "arguments": arguments, "discs": discs, "line": line, "row": line - 1}


def traced_steps(discs):
    """Python's own stack at each call, move and return of a real run."""
    steps, frames, position = [], [], tower(discs, 0)

    def note(kind):
        steps.append((kind, [as_shown(frame) for frame in frames], write_position(position)))

    def trace(frame, event, value):
        if frame.f_code is not move_tower.__code__:
            return None
        if event == "line" and frame not in frames:
            frames.append(frame)
            note("call")
        elif event == "return" and value is None:  # a yield is a "return" with a move
            frames.pop()
            note("return")
        return trace

    gc.collect()  # or another test's unfinished recursion may be closed during the trace, and join it
    other_trace = sys.gettrace()
    sys.settrace(trace)
    try:
        for move in move_tower(discs, 0, 2, 1):
            position = apply_move(position, move)
            note("move")
    finally:
        sys.settrace(other_trace)
    return steps


@pytest.mark.parametrize("discs", range(1, 7))
def test_every_step_has_the_stack_lines_and_towers_that_python_reaches(discs):
    views = [view(discs, step) for step in range(1, int(view(discs, 0)["last_step"]) + 1)]
    assert [(each["kind"], each["stack"], each["position"]) for each in views] == traced_steps(discs)


def test_the_stack_at_a_move_of_64_discs_is_the_one_that_the_recursion_reaches():
    stream = move_tower(64, 0, 2, 1)
    for number, _ in enumerate(islice(stream, 70), 1):
        stack, running = [], stream
        while running:
            stack.append(as_shown(running.gi_frame))
            running = running.gi_yieldfrom
        assert view(64, recursion.step_of_move(64, number))["stack"] == stack


@settings(max_examples=30)
@example(1)
@example(2**63)
@example(2**64 - 1)
@given(st.integers(1, 2**64 - 1))
def test_a_jump_lands_on_its_move_between_the_moves_beside_it(number):
    here = view(64, recursion.step_of_move(64, number))
    before = view(64, int(here["last_move_step"]))
    assert (here["kind"], here["moves"], before["moves"]) == ("move", str(number), str(number - 1))
    assert before["next_move"] == {
        name: here["caption"].values[name] for name in ("discs", "source", "target")
    }
    assert here["in_play"] == (number & -number).bit_length()


def test_stepping_over_shows_the_three_parts_of_the_recursion():
    here, seen = view(4, 2), []
    for _ in range(4):
        here = view(4, int(here["step_over"]))
        seen.append((here["position"], len(here["stack"])))
    assert seen == [("4/3 2 1/", 1), ("/3 2 1/4", 1), ("//4 3 2 1", 1), ("//4 3 2 1", 0)]


@given(st.integers(1, 64), st.floats(0, 1))
def test_the_tree_always_holds_the_top_of_the_stack_and_stays_small(discs, share):
    here = view(discs, int(share * int(view(discs, 0)["last_step"])))
    running = [node["discs"] for node in here["tree"] if node["state"] == "running"]
    assert running == [call["discs"] for call in here["stack"][here["levels_above_tree"] :]]
    assert bool(running) == bool(here["stack"])
    assert len(here["tree"]) == 2 ** min(discs, recursion.TREE_LEVELS) - 1


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("0", 0),
        (" 1,000 000", 10**6),
        ("1.000.000", 10**6),
        ("１２", 12),
        ("2^63", 2**63),
        ("2**64 - 1", 2**64 - 1),
        ("2^3+1", 9),
    ],
)
def test_move_numbers_as_people_write_them(text, number):
    assert recursion.read_move_number(text, 2**64 - 1) == number


@pytest.mark.parametrize("text", ["", "8", "-1", "1.5", "2^3", "2^0-2", "last", "9" * 4000])
def test_what_is_no_move_of_three_discs_is_refused_with_the_range(text):
    with pytest.raises(InputError, match="is not a move number from 0 to 7"):
        recursion.read_move_number(text, 7)
