"""Four pegs, adjacent moves and cyclic moves, against breadth-first search and the literature."""

from itertools import islice, permutations, product
from random import Random
from types import SimpleNamespace

import pytest

from puzzlekiosk import InputError, hanoi
from puzzlekiosk.puzzles.hanoi import shortest
from puzzlekiosk.puzzles.hanoi.puzzle import MOST_SHOWN_ON_FOUR, Hanoi
from puzzlekiosk.puzzles.hanoi.rules import Move, tower
from support.plain_search import distances_from, play

VARIANTS = {"four": {"pegs": 4}, "adjacent": {"rule": "adjacent"}, "cyclic": {"rule": "cyclic"}}
WAYS = {
    "four": list(permutations(range(4), 2)),
    "adjacent": [(0, 1), (1, 0), (1, 2), (2, 1)],
    "cyclic": [(0, 1), (1, 2), (2, 0)],
}
each_variant = pytest.mark.parametrize("name", VARIANTS)


def plain_rules(name):
    """Written apart from the product's."""

    def legal_moves(pegs):
        return [(a, b) for a, b in WAYS[name] if pegs[a] and (not pegs[b] or pegs[a][-1] < pegs[b][-1])]

    def apply_move(pegs, move):
        assert tuple(move) in legal_moves(pegs)
        a, b = move
        return tuple(peg[:-1] if i == a else peg + pegs[a][-1:] * (i == b) for i, peg in enumerate(pegs))

    return SimpleNamespace(legal_moves=legal_moves, apply_move=apply_move)


def every_position(name, discs):
    pegs = range(VARIANTS[name].get("pegs", 3))
    return [
        tuple(tuple(discs - index for index, on in enumerate(places) if on == peg) for peg in pegs)
        for places in product(pegs, repeat=discs)
    ]


@pytest.mark.parametrize(
    ("name", "lengths"),
    [
        ("four", [1, 3, 5, 9, 13, 17, 25, 33, 41, 49]),
        ("adjacent", [2, 8, 26, 80, 242]),
        ("cyclic", [2, 7, 21, 59, 163]),
    ],
)
def test_a_tower_takes_the_known_number_of_moves(name, lengths):
    for discs, length in enumerate(lengths, 1):
        solution = hanoi.solve(discs, **VARIANTS[name])
        assert solution.length == len(list(solution)) == length
        assert play(plain_rules(name), solution.start, solution) == solution.goal
        assert len(solution.goal[-1]) == discs


@pytest.mark.parametrize(("name", "discs"), [("four", 3), ("adjacent", 4), ("cyclic", 4)])
def test_every_pair_of_positions_agrees_with_breadth_first_search(name, discs):
    rules, puzzle = plain_rules(name), Hanoi(**VARIANTS[name])
    for start in every_position(name, discs):
        assert sorted(puzzle.legal_moves(start)) == sorted(rules.legal_moves(start))
        for goal, distance in distances_from(rules, start).items():
            plan = puzzle.plan(start, goal)
            moves = list(plan.moves)
            assert (plan.length, len(moves), plan.optimal) == (distance, distance, True)
            assert play(rules, start, moves) == goal


@each_variant
def test_more_discs_agree_with_breadth_first_search(name):
    rules, random, positions = plain_rules(name), Random(1), every_position(name, 7)
    for start in (positions[0], *random.sample(positions, 2)):
        distances = distances_from(rules, start)
        for goal in (positions[-1], *random.sample(positions, 15)):
            solution = hanoi.solve(start, goal, **VARIANTS[name])
            assert solution.length == len(list(solution)) == distances[goal]
            assert play(rules, start, solution) == goal


@each_variant
def test_skipping_moves_agrees_with_making_them(name):
    positions = every_position(name, 5)
    for start, goal in [(positions[0], positions[-1]), Random(2).sample(positions, 2)]:
        solution = hanoi.solve(start, goal, **VARIANTS[name])
        moves = list(solution)
        for skip in range(len(moves) + 2):
            assert list(solution.moves(skip)) == moves[skip:]
            assert solution.position_after(skip) == play(plain_rules(name), start, moves[:skip])


@pytest.mark.parametrize(
    ("name", "length"),
    [("four", 18_433), ("adjacent", 3**64 - 1), ("cyclic", None)],
    ids=VARIANTS,
)
def test_64_discs_are_a_lazy_stream(name, length):
    if length is None:  # Atkinson's recurrences, for one step round and for two
        one = length = 0
        for _ in range(64):
            one, length = 2 * length + 1, 2 * length + one + 2
    solution = hanoi.solve(64, **VARIANTS[name])
    assert solution.length == length
    for skip in (0, length // 2, length - 50):
        after = play(plain_rules(name), solution.position_after(skip), islice(solution.moves(skip), 50))
        assert after == solution.position_after(skip + 50)
    assert after == solution.goal


def test_four_pegs_are_searched_up_to_a_limit_that_covers_every_panel():
    assert MOST_SHOWN_ON_FOUR <= shortest.MOST_DISCS_SEARCHED
    with pytest.raises(InputError, match=r"limit is 12 discs.* here there are 13"):
        hanoi.solve([list(range(13, 1, -1)), [1], [], []], pegs=4)
    assert hanoi.solve([[2], [1], [], list(range(40, 2, -1))], pegs=4).length == 2


def test_four_pegs_have_a_plan_at_once_and_the_shortest_after_a_search():
    puzzle, start, goal = Hanoi(pegs=4), ((6, 5, 4, 3), (2,), (1,), ()), tower(6, 3, 4)
    quick, searched = puzzle.plan(start, goal), puzzle.search(start, goal, lambda nodes: True)
    assert (quick.optimal, play(plain_rules("four"), start, quick.moves)) == (False, goal)
    assert (searched.optimal, searched.length) == (True, distances_from(plain_rules("four"), start)[goal])


@pytest.mark.parametrize("rule", ["adjacent", "cyclic"])
def test_a_rule_names_the_move_that_it_forbids(rule):
    with pytest.raises(InputError, match="no disc goes from A to C"):
        Hanoi(rule=rule).apply_move(tower(2, 0), Move(0, 2))
