import csv
import io
import sys
from collections import Counter
from functools import cache
from unittest.mock import patch

import pytest
from PIL import Image

from puzzlekiosk.errors import NoSolutionError
from puzzlekiosk.puzzles.slide import rules
from puzzlekiosk.puzzles.slide.answer import Answer
from puzzlekiosk.puzzles.slide.rules import Shape, gap_last
from puzzlekiosk.search.solver import Solver
from puzzlekiosk.tools.study import topics
from puzzlekiosk.tools.study.plots import save_plot
from puzzlekiosk.tools.study.survey import Survey
from support.commands import invoke
from support.plain_search import all_shortest, distances_from


@cache
def every_3x3():
    return Survey(gap_last(Shape(3, 3)), sample=0, seed=0)


@cache
def near_4x4():
    """The boards within eight moves of the goal stand in for a sample, since plain search can check them."""
    distances = distances_from(rules, gap_last(Shape(4, 4)), limit=8)
    with patch("puzzlekiosk.tools.study.survey.random_board", side_effect=list(distances)):
        return Survey(gap_last(Shape(4, 4)), sample=len(distances), seed=0), distances


def csv_rows(*arguments):
    result = invoke("study", *arguments, "--csv", "-")
    assert result.exit_code == 0, result.stderr
    return list(csv.reader(io.StringIO(result.stdout)))


def test_the_8_puzzle_has_its_known_figures():
    assert topics.distances(every_3x3()).finding == (
        "The mean distance is 21.97 moves, the commonest 24 and the greatest 31."
    )
    assert set(topics.hardest(every_3x3()).rows[:2]) == {
        ((8, 6, 7, 2, 5, 4, 3, 0, 1), 31, 40),
        ((6, 4, 7, 8, 5, 0, 3, 2, 1), 31, 40),
    }
    rows = topics.solutions(every_3x3()).rows
    assert round(sum(boards * mean for _, boards, _, mean, _ in rows[1:])) == 500_880
    assert max(most for *_, most in rows) == 64


def test_counts_agree_with_listing_every_shortest_solution():
    survey, distances = near_4x4()
    listed = {board: all_shortest(rules, board, distances) for board in distances}
    assert topics.distances(survey).rows == sorted(Counter(distances.values()).items())
    assert {board: survey.solutions(bytes(board)).number for board in distances} == {
        board: len(solutions) for board, solutions in listed.items()
    }
    for tile, mean in topics.tiles(survey).rows:
        total = sum(
            moves.count(tile) / len(solutions) for solutions in listed.values() for moves in solutions
        )
        assert mean == pytest.approx(total / len(listed))


def test_no_estimate_passes_the_true_distance():
    report = topics.estimates(near_4x4()[0])
    assert report.columns == ("distance", "boards", "misplaced", "manhattan", "conflict")
    assert report.rows[1] == (1, 2, 1, 1, 1)
    assert all(
        misplaced <= manhattan <= conflict <= moves
        for moves, _, misplaced, manhattan, conflict in report.rows
    )


def test_a_sample_follows_its_seed():
    first, again, other = (list(Survey(gap_last(Shape(4, 4)), 5, seed)) for seed in (1, 1, 2))
    assert first == again != other
    assert len(set(first)) == 5


def test_forgetting_between_boards_changes_no_result(monkeypatch):
    survey, distances = near_4x4()
    furthest = [bytes(board) for board in distances][-20:]
    expected = [survey.solutions(board) for board in furthest]
    monkeypatch.setattr("puzzlekiosk.tools.study.survey.MAX_REMEMBERED", 0)
    assert [survey.solutions(board) for board in survey.each(furthest)] == expected


def test_an_unproved_answer_is_never_studied(monkeypatch):
    monkeypatch.setattr(Solver, "solve", lambda *_: Answer((1, 2), False, 0, stopped=True))
    with pytest.raises(NoSolutionError, match="proved-shortest"):
        topics.distances(Survey(gap_last(Shape(4, 4)), 1, 0))


def test_the_table_and_the_csv_file_say_the_same(tmp_path):
    result = invoke("study", "discs", 3, "--csv", tmp_path / "discs.csv")
    assert result.stdout.splitlines()[1:7] == [
        "3 discs, from peg A to peg C",
        "",
        "disc  moves",
        "   1      4",
        "   2      2",
        "   3      1",
    ]
    assert (tmp_path / "discs.csv").read_bytes() == b"disc,moves\n1,4\n2,2\n3,1\n"


def test_64_discs_keep_every_digit_in_a_narrow_terminal(monkeypatch):
    monkeypatch.setenv("COLUMNS", "20")
    assert "   1  9,223,372,036,854,775,808\n" in invoke("study", "discs", 64).stdout


def test_commands_take_goals_and_positions():
    assert csv_rows("distances", "--goal", "spiral")[-1] == ["30", "148"]
    assert csv_rows("discs", "--from", "3/2 1/", "--to", "2 1/3/")[-1] == ["3", "2"]
    half_a_turn = "1 2 3 4/5 6 7 8/9 10 0 15/13 14 12 11"
    assert csv_rows("solutions", half_a_turn)[1:] == [["12", "1"], ["15", "1"]]


@pytest.mark.parametrize(
    "topic", [topics.distances, topics.hardest, topics.solutions, topics.estimates, topics.tiles]
)
def test_every_topic_has_a_plot(topic, tmp_path):
    report = topic(near_4x4()[0])
    save_plot(report, tmp_path / "plot.svg")
    drawn = (tmp_path / "plot.svg").read_text(encoding="utf-8")
    assert report.scope in drawn
    assert drawn.count("<path") > len(report.rows)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("arguments", [("discs", 64), ("discs", "--from", "1//", "--to", "1//")])
def test_extreme_values_can_be_plotted(arguments, tmp_path):
    assert invoke("study", *arguments, "--plot", tmp_path / "plot.PNG").exit_code == 0
    with Image.open(tmp_path / "plot.PNG") as picture:
        assert picture.size == (960, 600)


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (("distances", "--plot", "plot.doc"), 2, ".png"),
        (("distances", "--csv", "no/such/folder.csv"), 2, "there is no folder"),
        (("distances", "--size", "5x5"), 2, "5x5"),
        (("distances", "--size", "4x4", "--sample", 10_001), 2, "10000"),
        (("distances", "--size", "4x4", "--goal", "123456780"), 2, "the goal is 3x3"),
        (("solutions", "123456780", "--size", "4x4"), 2, "the board is 3x3"),
        (("solutions", "1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0"), 1, "impossible"),
        (("discs", 65), 2, "1 to 64"),
    ],
)
def test_refusals(arguments, status, message):
    result = invoke("study", *arguments)
    assert (result.exit_code, result.stdout) == (status, "")
    assert message in result.stderr


def test_without_matplotlib_a_plot_is_refused_before_the_work(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    result = invoke("study", "distances", "--plot", tmp_path / "plot.png")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "pip install matplotlib" in result.stderr
