"""Other shapes and rules, as they are typed into the commands and the API."""

import json
import pickle
from itertools import product
from random import Random

import pytest

from puzzlekiosk import InputError, NoSolutionError, hanoi, slide
from puzzlekiosk.puzzles.slide.rules import Shape, shape_of
from puzzlekiosk.reading.slide.boards import read_board
from support.commands import invoke

WIDE, TALL = "4 1 2/0 5 3", "4 1/2 0/5 3"


def lines(rows, between=" ", gap="0", width=0):
    return "\n".join(between.join(str(tile or gap).rjust(width) for tile in row) for row in rows)


FORMS = {
    "slashes": lambda rows: lines(rows).replace("\n", "/"),
    "grid": lines,
    "columns": lambda rows: lines(rows, gap="_", width=2),
    "csv": lambda rows: lines(rows, ",", gap=""),
    "json": json.dumps,
    "size line": lambda rows: f"{len(rows)}x{len(rows[0])}\n{lines(rows)}",
    "size line and flat": lambda rows: f"{len(rows)}x{len(rows[0])}\n" + lines(rows).replace("\n", " "),
    "game ID": lambda rows: f"{len(rows[0])}x{len(rows)}:" + lines(rows, ",").replace("\n", ","),
}


def solved(*arguments, stdin=None):
    result = invoke("solve", "slide", *arguments, "--json", stdin=stdin)
    return [json.loads(line) for line in result.stdout.splitlines()]


@pytest.mark.parametrize("form", FORMS)
def test_every_shape_reads_back(form):
    random = Random(1)
    for rows, columns in product(range(2, 11), repeat=2):
        tiles = random.sample(range(rows * columns), rows * columns)
        text = FORMS[form]([tiles[first : first + columns] for first in range(0, len(tiles), columns)])
        board = read_board(text)
        assert (list(board), shape_of(board)) == (tiles, (rows, columns)), text


def test_a_file_may_mix_shapes():
    text = "# week 1\n1 2\n0 3\n\n4 1 2\n0 5 3\n\n1 2 3 4 5 6 7 0 8\n\n3x2\n1 2 3 4 0 5\n"
    found = [(each["rows"], each["columns"], each["length"]) for each in solved(stdin=text)]
    assert found == [(2, 2, 1), (2, 3, 4), (3, 3, 1), (3, 2, 1)]


def test_size_tells_the_shape_of_a_flat_board():
    (wide,), (tall,) = (solved("1 2 3 4 0 5", "--size", size) for size in ("2x3", "3 × 2"))
    assert (wide["rows"], wide["tiles"], tall["rows"], tall["tiles"]) == (2, [5], 3, [5])
    (square,) = solved("1 2 3 4 5 6 7 8 9 10 11 12 13 14 0 15", "--size", "2x8")
    assert square["columns"] == 8


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["slide", "1 2 3 4 0 5"], "6 cells make no square"),
        (["slide", WIDE, "--size", "3x2"], "the board is 2x3, where 3x2 is wanted"),
        (["slide", "1 2 3 4 0", "--size", "2x3"], "a 2x3 board has 6 cells, and this has 5"),
        (["slide", WIDE, "--size", "1x6"], "2 to 10 rows"),
        (["slide", WIDE, "--size", "2x11"], "2 to 10 rows"),
        (["slide", WIDE, "--goal", TALL], "2x3"),
        (["hanoi", 3, "--pegs", 4, "--rule", "cyclic"], "not both"),
        (["hanoi", "3/2/1/4/5", "--pegs", 4], "four pegs"),
    ],
)
def test_refusals_name_the_cause(arguments, cause):
    result = invoke("solve", *arguments)
    assert (result.exit_code, cause in result.stderr) == (2, True), result.stderr


def test_parity_counts_the_gaps_row_only_with_an_even_number_of_columns():
    for board, counts_the_gap in (("2 1/3 4/5 0", True), ("2 1 3/4 5 0", False)):
        with pytest.raises(NoSolutionError, match="1 pair of tiles") as raised:
            slide.solve(board)
        assert ("the gap 0 rows" in str(raised.value)) == counts_the_gap


def test_an_unproved_answer_has_a_lower_bound():
    board = " ".join(map(str, [*range(24, 0, -1), 0]))
    (answer,) = solved(board, "--time-limit", 0.01)
    assert (answer["optimal"], answer["lower_bound"] < answer["length"]) == (False, True)
    assert answer["lower_bound"] >= 104  # its Manhattan distance


def test_a_board_keeps_its_shape_through_the_api():
    solution = slide.solve([[4, 1, 2], [None, 5, 3]])
    assert (list(solution), solution.lower_bound, solution.directions("gap")) == ([4, 1, 2, 3], 4, "URRD")
    start, *_, goal = pickle.loads(pickle.dumps(list(solution.boards())))
    assert (slide.write_board(start), slide.write_board(goal)) == (WIDE, "1 2 3/4 5 0")
    assert slide.check(solution, start, goal).shortest == 4
    assert shape_of(slide.read_board(TALL)) == Shape(3, 2)
    assert slide.read_board(TALL) != start


@pytest.mark.parametrize(
    ("options", "length"), [(["--pegs", 4], 9), (["--rule", "adjacent"], 80), (["--rule", "cyclic"], 59)]
)
def test_check_and_show_take_what_solve_gives(options, length, tmp_path):
    moves = invoke("solve", "hanoi", 4, *options).stdout
    verdict = json.loads(invoke("check", "hanoi", 4, *options, "--json", stdin=moves).stdout)
    assert (verdict["solved"], verdict["moves"], verdict["shortest"]) == (True, length, length)
    shown = invoke("show", "hanoi", 4, *options, "--delay", 0, "--gif", tmp_path / "a.gif", stdin=moves)
    assert (shown.exit_code, f"{length} moves" in shown.stdout) == (0, True)


def test_show_takes_a_size(tmp_path):
    shown = invoke(
        "show", "slide", "4 1 2 0 5 3", "--size", "2x3", "--gif", tmp_path / "a.gif", stdin="4 1 2 3"
    )
    assert (shown.exit_code, "4 moves" in shown.stdout) == (0, True)


@pytest.mark.parametrize(
    "moves", ["AB AD BD", "1 2\n1 4\n2 4", "(0, 1), (0, 3), (1, 3)", [(0, 1), "AD", "BD"]]
)
def test_a_fourth_peg_has_its_letter_and_its_numbers(moves):
    assert hanoi.check(moves, 2, pegs=4).solved


def test_the_api_holds_to_the_rule():
    assert hanoi.check(["AC"], 1, rule="adjacent").illegal_move == 1
    assert hanoi.check("AB BA AB BC", 1, rule="adjacent").first_detour == 2
    assert hanoi.check("AB BA", 1, rule="cyclic").illegal_move == 2
    for options in ({"pegs": 5}, {"pegs": 4.5}, {"rule": "spiral"}, {"rule": None}):
        with pytest.raises(InputError):
            hanoi.solve(3, **options)
