"""Someone's own estimate: solving with it, and holding it against breadth-first search."""

from random import Random

import pytest

from puzzlekiosk import InputError, NoSolutionError, slide
from puzzlekiosk.puzzles.slide.rules import Shape, apply_move, gap_last, legal_moves
from puzzlekiosk.tools import own_estimate

GOAL = gap_last(Shape(3, 3))
BOARD = "7 2 4/5 0 6/8 3 1"


def manhattan(board, goal):
    cells = ((cell, goal.index(tile)) for cell, tile in enumerate(board) if tile)
    return sum(abs(cell // 3 - home // 3) + abs(cell % 3 - home % 3) for cell, home in cells)


def counts_the_gap(board, goal):
    return sum(tile != home for tile, home in zip(board, goal, strict=True))


@pytest.fixture(scope="module")
def true():
    found, layer = {GOAL: 0}, {GOAL}
    while layer:
        distance = found[next(iter(layer))] + 1
        layer = {apply_move(board, tile) for board in layer for tile in legal_moves(board)} - found.keys()
        found |= dict.fromkeys(layer, distance)
    return found


@pytest.mark.parametrize("method", [None, "astar"])
def test_optimal_is_true_only_of_a_shortest_solution(true, method):
    seen = set()
    for board in Random(1).sample(sorted(board for board in true if true[board] < 21), 12):
        for factor in (1, 1.5, 5):
            solution = slide.solve(board, estimate=lambda *at, k=factor: k * manhattan(*at), method=method)
            assert list(solution.boards())[-1] == GOAL
            assert solution.optimal == (solution.length == true[board])
            seen.add((factor, solution.optimal))
    assert ((1, False) in seen, (5, False) in seen) == (False, True)


def test_a_guess_that_is_too_high_is_counted_and_shown_on_a_board(true):
    lines = own_estimate.summary(
        own_estimate.enter(slide.read_board("4 1 3/7 2 6/0 5 8"), GOAL, counts_the_gap)
    )
    too_high = [board for board in true if counts_the_gap(board, GOAL) > true[board]]
    assert f"On {len(too_high)} of 181,440 boards, counts_the_gap guesses too high" in lines[1]
    assert slide.read_board("\n".join(lines[2:])) in too_high


def test_a_safe_guess_is_called_safe(true):
    guest = own_estimate.enter(slide.read_board(BOARD), GOAL, lambda board, goal: true[board])
    assert ("never guesses too high" in guest.examination.finding, guest.examination.board) == (True, None)
    assert (guest.result.length, guest.result.optimal) == (true[slide.read_board(BOARD)], True)


def test_when_time_runs_out_it_says_that_the_moves_are_not_the_estimates(caplog):
    solution = slide.solve(BOARD, estimate=lambda board, goal: 0, time_limit_s=0)
    assert (list(solution.boards())[-1], solution.optimal) == (GOAL, False)
    assert "found without it" in caplog.text


def test_a_classic_method_needs_no_estimate():
    assert slide.solve(BOARD, method="astar-manhattan").length == slide.solve(BOARD).length
    with pytest.raises(NoSolutionError, match="bfs"):
        slide.solve(BOARD, method="bfs", time_limit_s=0)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"estimate": 7}, "your function itself"),
        ({"estimate": lambda board, goal: None}, "gave None for the board 7 2 4"),
        ({"estimate": lambda board, goal: -1}, "0 or more"),
        ({"estimate": manhattan, "method": "bfs"}, "'ida' or 'astar'"),
        ({"method": "magic"}, "there is no method"),
    ],
)
def test_bad_arguments_are_refused(options, words):
    with pytest.raises(InputError, match=words):
        slide.solve(BOARD, **options)
