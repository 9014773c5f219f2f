from random import Random

import pytest

from puzzlekiosk.errors import NoSolutionError
from puzzlekiosk.puzzles.slide import rules
from puzzlekiosk.puzzles.slide.quick import quick_solution
from support.plain_search import distances_from, play


@pytest.mark.parametrize(("cells", "longest"), [(9, 60), (16, 150)])
def test_any_board_reaches_any_goal(cells, longest):
    random = Random(cells)
    for gap in [*range(cells)] * 5:
        tiles = random.sample(range(1, cells), cells - 1)
        goal = (*tiles[:gap], 0, *tiles[gap:])
        start = rules.random_board(goal, random)
        moves = quick_solution(start, goal)
        assert play(rules, start, moves) == goal
        assert len(moves) <= longest


@pytest.mark.parametrize("side", [3, 4])
def test_a_board_near_the_goal_gets_a_shortest_solution(side):
    goal = rules.gap_last(rules.Shape(side, side))
    for start, distance in distances_from(rules, goal, 7).items():
        assert len(quick_solution(start, goal)) == distance


def test_an_impossible_board_is_refused():
    with pytest.raises(NoSolutionError):
        quick_solution((2, 1, *range(3, 16), 0), rules.gap_last(rules.Shape(4, 4)))
