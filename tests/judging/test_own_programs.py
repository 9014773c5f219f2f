"""The commands and the Python functions that try a program."""

import json
import sys
from functools import cache, partial
from time import sleep

import pytest

from puzzlekiosk import InputError, hanoi, slide
from puzzlekiosk.judging.running import tracer
from puzzlekiosk.tools import own_program
from support import pupils
from support.answers import answer
from support.commands import invoke

ASKING = """\
def tower(n, a, b, c):  # 汉诺塔
    if n:
        tower(n - 1, a, c, b)
        print(a, "->", c)
        tower(n - 1, b, a, c)
tower(int(input("How many? ")), "A", "B", "C")
"""
made = []


def collecting(n, source, target, spare):
    if n:
        collecting(n - 1, source, spare, target)
        made.append((source, target))
        sleep(1000)
        collecting(n - 1, spare, target, source)
    return made


@cache
def remembering(n, a, b, c):
    return (*remembering(n - 1, a, c, b), a + c, *remembering(n - 1, b, a, c)) if n else ()


def one_line_loop(n, a, b, c):
    while True: pass  # noqa: E701  # fmt: skip


def endless(n, a, b, c):
    while True:
        yield from ()


def in_rows(board):
    return sum(tile not in (0, 3 * r + c + 1) for r, row in enumerate(board) for c, tile in enumerate(row))


def as_text(board, goal):
    return sum(a != b and a != "_" for a, b in zip(board.strip(), goal, strict=True))


@pytest.fixture
def check(tmp_path):
    def check(code, *arguments, encoding="utf-8"):
        (file := tmp_path / "mine.py").write_bytes(code.replace("\n", "\r\n").encode(encoding))
        result = invoke("check", *arguments[:2], file, *arguments[2:], "--json")
        return result.exit_code, json.loads(result.stdout)

    return check


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_is_tried_however_it_was_saved(check, encoding):
    verdict = "right for 1 to 8 discs, each time by the shortest way"
    said = {"mark": "shortest", "failed_at": None, "tried": 8, "verdict": verdict}
    assert check(ASKING, "hanoi", "--program", encoding=encoding) == (0, said)


@pytest.mark.parametrize(
    ("code", "arguments", "status", "mark", "failed_at"),
    [
        (answer("neighbours"), "hanoi --program --rule adjacent", 0, "shortest", None),
        (ASKING, "hanoi --program --rule adjacent", 1, "wrong", 1),
        (answer("shortest"), "slide --program --require-shortest", 0, "shortest", None),
        (answer("path"), "slide --program", 0, "solved", [1, 2, 3, 4, 6, 8, 7, 0, 5]),
        (answer("path"), "slide --program --require-shortest", 1, "solved", [1, 2, 3, 4, 6, 8, 7, 0, 5]),
        ("h = lambda board: 1", "slide --estimate --goal gap-first", 1, "inadmissible", list(range(9))),
        ("print('A -> C')", "hanoi --program", 2, "unsure", None),
        ("import os\nos._exit(0)", "hanoi --program", 2, "unsure", None),
    ],
    ids=lambda value: str(value)[:16],
)
def test_the_exit_status_follows_the_mark(check, code, arguments, status, mark, failed_at):
    found, said = check(code, *arguments.split())
    assert (found, said["mark"], said["failed_at"]) == (status, mark, failed_at)


def test_what_no_count_of_steps_can_stop_is_ended_and_gets_no_mark(check, monkeypatch):
    monkeypatch.setattr(own_program, "GRACE_S", 1 - own_program.TIME_LIMIT_S)
    status, said = check("sum(range(10**15))", "hanoi", "--program")
    assert (status, said["mark"], "ran out of time" in said["verdict"]) == (2, "unsure", True)


if sys.platform == "linux":

    def test_memory_is_limited(check):
        assert "ran out of memory" in check("bytearray(3 * 2**30)", "hanoi", "--program")[1]["verdict"]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("hanoi --program mine.py --folder .", "Class view"),
        ("hanoi 3 --program mine.py", "leave out DISCS"),
        ("slide --program mine.py --estimate mine.py", "leave out --estimate"),
        ("slide --estimate missing.py", "missing.py: No such file"),
    ],
)
def test_a_bad_command_runs_nothing(arguments, words):
    result = invoke("check", *arguments.split())
    assert (result.exit_code, words in result.stderr) == (2, True)


def test_the_help_says_whose_rights_the_file_has():
    for puzzle in ("hanoi", "slide"):
        assert "your own rights" in " ".join(invoke("check", puzzle, "--help").stdout.split())


@pytest.mark.parametrize(
    "function",
    [
        *(pupils.sentences, pupils.arrows, pupils.backwards, pupils.two_pegs, pupils.chinese, pupils.lists),
        *(pupils.no_move_of_its_own, pupils.wrapper, collecting, remembering),
        partial(pupils.chatty, source="A", target="C", spare="B"),
        lambda n: pupils.sentences(n, 1, 3, 2),
    ],
    ids=lambda function: getattr(function, "__name__", "partial"),
)
def test_a_function_is_tried_and_its_module_is_as_it_was(function):
    before = dict(vars(pupils)), dict(globals())
    result = hanoi.check_program(function)
    assert (bool(result), result.mark, result.tried, str(result)) == (True, "shortest", 8, result.verdict)
    assert (vars(pupils), globals(), made) == (*before, [])


@pytest.mark.parametrize(
    ("function", "mark", "failed_at"),
    [
        (pupils.swapped, "wrong", 2),
        (pupils.perfect_on_wrong_peg, "wrong", 1),
        (pupils.no_recursion, "wrong", 2),
        (pupils.mistyped, "error", 2),
        (pupils.no_base_case, "error", 1),
        (one_line_loop, "error", 1),
        (endless, "error", 1),
    ],
)
def test_a_faulty_function_fails_at_its_smallest_size(function, mark, failed_at, monkeypatch):
    monkeypatch.setattr(tracer, "MAX_LINES_RUN", 10_000)
    result = hanoi.check_program(function)
    assert (bool(result), result.mark, result.failed_at) == (False, mark, failed_at)


def test_a_function_whose_steps_are_not_counted_is_stopped_too(monkeypatch):
    monkeypatch.setattr(own_program, "GRACE_S", 0.2 - own_program.TIME_LIMIT_S)
    elsewhere = eval("lambda: [0 for _ in iter(int, 1) if False]", {})
    assert slide.check_estimate(lambda board, goal: elsewhere()).mark == "unsure"


def test_a_path_a_solver_and_an_estimate_from_python(tmp_path):
    (file := tmp_path / "mine.py").write_text(answer("estimate"))
    assert (slide.check_estimate(file).tried, slide.check_estimate(in_rows).mark) == (181_440, "admissible")
    assert slide.check_estimate(in_rows, goal="spiral").mark == "inadmissible"
    assert slide.check_estimate(as_text, goal="spiral").mark == "admissible"
    assert slide.check_program(lambda board, goal: list(slide.solve(board, goal).boards())).mark == "shortest"
    with pytest.raises(InputError, match="your function itself"):
        hanoi.check_program(7)


@pytest.mark.parametrize(
    "estimate", [in_rows, as_text, (lambda inner: lambda *given: inner(*given))(in_rows)]
)
def test_solve_takes_an_estimate_in_any_form(estimate):
    solution = slide.solve("4 1 3/7 2 6/0 5 8", estimate=estimate)
    assert (solution.length, solution.optimal) == (6, True)


def test_a_file_that_was_never_saved_is_said_to_be_empty(tmp_path):
    (path := tmp_path / "mine.py").write_text("\n")
    result = invoke("check", "hanoi", "--program", path)
    assert (result.exit_code, "the file is empty" in result.stdout) == (2, True)
