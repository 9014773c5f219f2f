from collections import Counter
from itertools import accumulate, islice, product
from random import Random
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzlekiosk.errors import InputError
from puzzlekiosk.puzzles.hanoi import rules
from puzzlekiosk.puzzles.hanoi.recursive import Call, move_tower, stack_at
from puzzlekiosk.puzzles.hanoi.rules import apply_move, tower
from puzzlekiosk.puzzles.hanoi.shortest import distance, moves_by_disc, position_after, shortest_moves
from support.plain_search import distances_from, play


def position_of(pegs):
    return tuple(tuple(disc for disc in range(len(pegs), 0, -1) if pegs[disc - 1] == peg) for peg in range(3))


def every_position(discs):
    return [position_of(pegs) for pegs in product(range(3), repeat=discs)]


def running_calls(generator):
    while generator is not None:
        yield Call(**generator.gi_frame.f_locals)
        generator = generator.gi_yieldfrom


def test_three_discs():
    assert " ".join(map(str, move_tower(*Call(3)))) == "AC AB CB AC BA BC AC"


@pytest.mark.parametrize("discs", range(1, 9))
def test_the_stack_computed_directly_is_the_one_that_the_recursion_reaches(discs):
    moves = move_tower(*Call(discs))
    for number, _ in enumerate(moves, 1):
        assert stack_at(discs, number) == tuple(running_calls(moves))
    assert number == 2**discs - 1


@given(st.integers(1, 2**64 - 1))
def test_any_move_of_64_discs_agrees_with_the_closed_formula(number):
    source, target = (number & (number - 1)) % 3, ((number | (number - 1)) + 1) % 3
    # The formula takes an even tower to B, so B and C change names.
    expected = (-source % 3, -target % 3)
    assert next(shortest_moves(tower(64, 0), tower(64, 2), skip=number - 1)) == expected
    assert stack_at(64, number)[-1][1:3] == expected


@pytest.mark.parametrize("number", [0, 8])
def test_there_is_no_stack_outside_the_solution(number):
    with pytest.raises(IndexError):
        stack_at(3, number)


@pytest.mark.parametrize("discs", range(6))
def test_every_pair_of_positions_agrees_with_breadth_first_search(discs):
    positions = every_position(discs)
    after = {
        position: {move: apply_move(position, move) for move in rules.legal_moves(position)}
        for position in positions
    }
    looked_up = SimpleNamespace(
        legal_moves=after.get, apply_move=lambda position, move: after[position][move]
    )
    for goal in positions:
        for start, expected in distances_from(looked_up, goal).items():
            position, moves = start, list(shortest_moves(start, goal))
            for move in moves:
                position = after[position][move]
            assert (position, len(moves), distance(start, goal)) == (goal, expected, expected)


def test_the_largest_disc_moves_twice_where_that_is_shorter():
    start, goal = ((3,), (2, 1), ()), ((2, 1), (3,), ())
    assert (distance(start, goal), moves_by_disc(start, goal)[3]) == (5, 2)


def test_skipping_and_counting_agree_with_making_the_moves():
    for start, goal in islice(product(every_position(4), repeat=2), 0, None, 29):
        moves = list(shortest_moves(start, goal))
        positions = list(accumulate(moves, apply_move, initial=start))
        for skip in range(len(moves) + 2):
            assert list(shortest_moves(start, goal, skip)) == moves[skip:]
            assert position_after(start, goal, skip) == positions[min(skip, len(moves))]
        moved = Counter(position[move.source][-1] for position, move in zip(positions, moves, strict=False))
        assert Counter(moves_by_disc(start, goal)) == moved


@pytest.mark.parametrize("seed", range(30))
def test_64_discs_can_be_joined_anywhere(seed):
    random = Random(seed)
    start, goal = (position_of(random.choices(range(3), k=64)) for _ in range(2))
    length = distance(start, goal)
    skip = random.choice([0, length - 3, *(random.randrange(length) for _ in range(6))])
    here = position_after(start, goal, skip)
    assert (distance(start, here), distance(here, goal)) == (skip, length - skip)
    next_moves = islice(shortest_moves(start, goal, skip), 10)
    assert play(rules, here, next_moves) == position_after(start, goal, skip + 10)


def test_bad_requests_are_refused_before_the_first_move():
    with pytest.raises(InputError, match="start has 3 discs but the goal has 4"):
        shortest_moves(tower(3, 0), tower(4, 2))
    with pytest.raises(InputError, match="0 or more"):
        shortest_moves(tower(3, 0), tower(3, 2), skip=-1)
