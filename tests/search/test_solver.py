import json
import subprocess
import sys
from random import Random

import pytest

from puzzlekiosk.errors import InputError, NoSolutionError
from puzzlekiosk.puzzles.slide import rules
from puzzlekiosk.puzzles.slide.quick import quick_solution
from puzzlekiosk.search import solver as solver_module
from puzzlekiosk.search.solver import Solver
from puzzlekiosk.tools.bench import search as bench
from support.commands import invoke
from support.plain_search import play

GOAL = rules.gap_last(rules.Shape(4, 4))
HARD = (1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15, 4, 8, 12, 0)
EASY = "5 1 7 3/9 2 11 4/13 6 15 8/0 10 14 12"
WITHOUT_CORE = """
import sys
sys.modules["puzzlekiosk.search._core"] = None
from puzzlekiosk.cli.main import main
main()
"""


def run_without_core(*arguments):
    command = [sys.executable, "-c", WITHOUT_CORE, *arguments]
    return subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)


def test_a_stopped_search_gives_the_quick_solution():
    answer = Solver().solve(HARD, GOAL, lambda nodes: False)
    assert (answer.tiles, answer.optimal, answer.stopped) == (quick_solution(HARD, GOAL), False, True)


@pytest.mark.parametrize("side", [3, 4])
def test_solved_and_impossible_boards(side):
    goal = rules.gap_last(rules.Shape(side, side))
    answer = Solver().solve(goal, goal)
    assert (answer.tiles, answer.optimal) == ((), True)
    with pytest.raises(NoSolutionError):
        Solver().solve((2, 1, *goal[2:]), goal)


def test_one_thread_repeats_itself_exactly(small_folder):
    start = rules.random_board(GOAL, Random(3))
    assert Solver(1).solve(start, GOAL) == Solver(1).solve(start, GOAL)


@pytest.mark.parametrize("threads", [0, -1, 257])
def test_a_senseless_number_of_threads_is_refused(threads):
    with pytest.raises(InputError, match="from 1 to 256"):
        Solver(threads)


def test_without_the_core_the_commands_work_and_say_so(home):
    solved = run_without_core("solve", "slide", EASY, "--json")
    answer = json.loads(solved.stdout)
    assert (solved.returncode, answer["length"], answer["optimal"]) == (0, 15, True)
    built = run_without_core("tables", "build")
    assert built.returncode == 2
    assert all("the C core is missing" in result.stderr for result in (solved, built))
    assert not home.exists()


def test_without_the_core_a_hard_board_still_gets_an_answer(monkeypatch):
    monkeypatch.setattr(solver_module, "HAS_CORE", False)
    monkeypatch.setattr(solver_module, "PYTHON_NODE_BUDGET", 10_000)
    solver = Solver()
    answer = solver.solve(HARD, GOAL)
    assert (play(rules, HARD, answer.tiles), answer.optimal) == (GOAL, False)
    assert "without the C core" in solver.description


def test_bench_solves_a_file_or_the_same_seeded_boards(small_folder, monkeypatch):
    from_file = invoke("bench", "search", "--file", "-", "--size", "small", stdin=f"{EASY}\n{EASY}\n")
    assert "2 boards" in from_file.stdout
    assert ", 30 moves, " in from_file.stdout

    arguments = ("bench", "search", "--boards", 2, "--seed", 5, "--threads", 1)
    monkeypatch.setattr(bench, "_building", lambda size, folder: ())  # timed once above
    first, second = (invoke(*arguments).stdout.partition("2 boards")[2].split("\n")[0] for _ in range(2))
    assert first.split(", ")[1:] == second.split(", ")[1:] != []


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("", (), "has no boards"),
        ("1 2 3/4 5 6/7 0 8", (), "line 1: only 15-puzzles"),
        (f"{EASY}\n1 1 7 3/9 2 11 4/13 6 15 8/0 10 14 12", (), "line 2"),
        ("2 1 3 4/5 6 7 8/9 10 11 12/13 14 15 0", (), "line 1"),
        (EASY, ("--seed", 1), "do not go with --file"),
    ],
)
def test_bench_refuses_what_it_cannot_time(text, options, cause):
    result = invoke("bench", "--file", "-", *options, stdin=text)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr
