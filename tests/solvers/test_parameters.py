"""Other shapes, pegs and rules, against lengths from the literature."""

from itertools import permutations
from random import Random

import pytest

from puzzlekiosk.errors import InputError
from puzzlekiosk.puzzles.hanoi.puzzle import Hanoi
from puzzlekiosk.puzzles.hanoi.rules import Move, tower
from puzzlekiosk.puzzles.puzzle import Level
from puzzlekiosk.puzzles.slide.puzzle import Slide
from puzzlekiosk.puzzles.slide.rules import is_solvable


@pytest.mark.parametrize(
    ("puzzle", "lengths"),
    [
        (Hanoi(pegs=4), [1, 3, 5, 9]),
        (Hanoi(rule="adjacent"), [2, 8, 26, 80]),
        (Hanoi(rule="cyclic"), [2, 7, 21, 59]),
    ],
    ids=str,
)
def test_a_tower_takes_the_known_number_of_moves(puzzle, lengths):
    problems = (puzzle.deal(Level(discs), Random(0)) for discs in (1, 2, 3, 4))
    assert [puzzle.plan(problem.start, problem.goal).length for problem in problems] == lengths


def test_a_rule_names_the_move_that_it_forbids():
    with pytest.raises(InputError, match="no disc goes from A to C"):
        Hanoi(rule="cyclic").apply_move(tower(2, 0), Move(0, 2))


@pytest.mark.parametrize(
    ("puzzle", "farthest"), [(Slide(2, 2), 6), (Slide(2, 3), 21), (Slide(3, 2), 21)], ids=str
)
def test_the_farthest_board_is_as_far_as_oeis_a151944_says(puzzle, farthest):
    goal = (*range(1, puzzle.shape.cells), 0)
    boards = [board for board in permutations(goal) if is_solvable(board, goal, puzzle.shape)]
    assert max(puzzle.search(board, goal, lambda nodes: True).length for board in boards) == farthest
