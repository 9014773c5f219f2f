"""Steps that are computed directly, against a trace of the real recursion."""

import sys
from contextlib import suppress

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from puzzlekiosk.errors import InputError
from puzzlekiosk.lesson import recursion
from puzzlekiosk.puzzles.hanoi.notation import write_position
from puzzlekiosk.puzzles.hanoi.rules import PEG_NAMES, Move, apply_move, tower


def view(discs, step):
    return recursion.view(discs, step, "python")


def as_shown(frame):
    values = [str(frame.f_locals[name]) for name in ("n", "source", "target", "spare")]
    arguments, line = [("", value) for value in values], frame.f_lineno
    return {
        "name": "move_tower",
        "arguments": arguments,
        "discs": int(values[0]),
        "line": line,
        "row": line - 1,
    }


class EnoughError(Exception):
    pass


def traced_steps(discs, most_moves=None):
    """Python's own stack at each call, move and return, as it runs the code that the class is shown."""
    steps, frames, positions = [], [], [tower(discs, 0)]

    def note(kind):
        steps.append((kind, [as_shown(frame) for frame in frames], write_position(positions[-1])))

    def move(source, target):
        if len(positions) - 1 == most_moves:
            raise EnoughError
        positions.append(apply_move(positions[-1], Move(PEG_NAMES.index(source), PEG_NAMES.index(target))))
        note("move")

    def trace(frame, event, value):
        if frame.f_globals is not names:
            return None
        if event == "line" and frame not in frames:
            frames.append(frame)
            note("call")
        elif event == "return":
            frames.pop()
            note("return")
        return trace

    names = {"move": move}
    exec("\n".join(line["text"] for line in view(1, 0)["code"]), names)
    other_trace = sys.gettrace()
    sys.settrace(trace)
    try:
        with suppress(EnoughError):
            names["move_tower"](discs, "A", "C", "B")
    finally:
        sys.settrace(other_trace)
    return steps


@pytest.mark.parametrize("discs", range(1, 7))
def test_every_step_has_the_stack_lines_and_towers_that_python_reaches(discs):
    views = [view(discs, step) for step in range(1, int(view(discs, 0)["last_step"]) + 1)]
    assert [(each["kind"], each["stack"], each["position"]) for each in views] == traced_steps(discs)


def test_the_stack_at_a_move_of_64_discs_is_the_one_that_the_recursion_reaches():
    stacks = [stack for kind, stack, _ in traced_steps(64, 70) if kind == "move"]
    assert [view(64, recursion.step_of_move(64, number))["stack"] for number in range(1, 71)] == stacks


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
