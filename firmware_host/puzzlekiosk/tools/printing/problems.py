"""A worksheet's problems, easiest first. Each has only one shortest solution, so it is easy to mark."""

from collections import Counter
from collections.abc import Sequence
from itertools import permutations, product
from random import Random
from typing import NamedTuple, TypeVar

from puzzlekiosk.lesson.listings import ASIDE, ON_TOP
from puzzlekiosk.puzzles.hanoi import shortest
from puzzlekiosk.puzzles.hanoi.recursive import Call
from puzzlekiosk.puzzles.hanoi.rules import PEGS, Position, tower
from puzzlekiosk.puzzles.slide import backtrack, lookup
from puzzlekiosk.puzzles.slide.rules import GAP, Board, Shape, apply_move, gap_last, legal_moves, random_board

Item = TypeVar("Item")

FILLED_LIMIT, LOOP_LIMIT = 3, 7
_SMALL_GOAL = gap_last(Shape(2, 3))
_ORDERS = ["".join(order) for order in permutations(backtrack.DEFAULT_ORDER)]


class Counting(NamedTuple):
    """Questions on a tower too tall to work through."""

    discs: int
    disc: int
    move_number: int


class Recursing(NamedTuple):
    """Questions on the code."""

    call: Call
    given_discs: int
    counted_discs: int
    stack_discs: int
    stack_move: int
    buggy_line: int
    neighbour_discs: int


class Searching(NamedTuple):
    near: Board  # a 3x3, whose tree is to be filled in
    loop: Board  # a 2x3, on which this order finds a longer way first
    order: str


class Problems(NamedTuple):
    hanoi: list[tuple[Position, Position]]
    counting: Counting
    slide: list[tuple[Board, Board]]
    parity: tuple[Board, Board]  # only one of them can be solved
    recursing: Recursing
    searching: Searching


def deal(seed: int) -> Problems:
    random = Random(seed)
    hanoi = [
        *(_whole_tower(discs, random) for discs in (2, 3)),
        *(_unfinished_tower(discs, moves, random) for discs, moves in ((3, 6), (4, 12))),
        _largest_moves_twice(4, 9, random),
    ]
    discs = _pick(range(6, 11), random)
    counting = Counting(discs, _pick(range(2, discs - 1), random), _pick(range(12, 61, 4), random))
    slide = [_scrambled(side, moves, random) for side, moves in ((3, 3), (3, 5), (3, 8), (4, 10), (3, 14))]
    return Problems(hanoi, counting, slide, _parity_pair(random), _recursing(random), _searching(random))


def _searching(random: Random) -> Searching:
    pairs = list(product(sorted(lookup.boards_at(LOOP_LIMIT - 2, _SMALL_GOAL)), _ORDERS))
    loop, order = _pick([pair for pair in pairs if len(_lengths(*pair)) > 1], random)
    while True:
        near, goal = _scrambled(3, FILLED_LIMIT, random)
        steps = backtrack.search((backtrack.Entry(near),), goal, FILLED_LIMIT, order)
        # The search must have to take a move back before it finds the solution.
        if next(step.kind for step in steps if step.kind in ("bound", "solution")) == "bound":
            return Searching(near, loop, order)


def _lengths(board: Board, order: str) -> tuple[int, ...]:
    return backtrack.solve(board, _SMALL_GOAL, depth=LOOP_LIMIT, order=order).improvements


def _recursing(random: Random) -> Recursing:
    call = Call(_pick(range(4, 8), random), *_pick(list(permutations(PEGS))[2:], random))
    given, counted = _pick((3, 4), random), _pick(range(4, 8), random)  # more would give away problem 6
    # An odd move is the smallest disc's, so the stack is at its highest.
    stack_move, buggy_line = _pick(range(3, 15, 2), random), _pick((ASIDE, ON_TOP), random)
    return Recursing(call, given, counted, 4, stack_move, buggy_line, _pick(range(3, 6), random))


def _whole_tower(discs: int, random: Random) -> tuple[Position, Position]:
    source, target = _pick(list(permutations(PEGS, 2)), random)
    return tower(discs, source), tower(discs, target)


def _unfinished_tower(discs: int, moves: int, random: Random) -> tuple[Position, Position]:
    goal = tower(discs, _pick(PEGS, random))
    return _pick(
        [start for start in _positions(discs) if shortest.distance(start, goal) == moves], random
    ), goal


def _largest_moves_twice(discs: int, fewest_moves: int, random: Random) -> tuple[Position, Position]:
    positions = _positions(discs)
    while True:
        start, goal = _pick(positions, random), _pick(positions, random)
        # The solver moves the largest disc twice only if once is longer, so this solution is unique.
        moves = shortest.moves_by_disc(start, goal)
        if moves[discs] == 2 and fewest_moves <= sum(moves.values()) <= fewest_moves + 3:
            return start, goal


def _positions(discs: int) -> list[Position]:
    return [
        tuple(tuple(disc for disc in range(discs, 0, -1) if pegs[disc - 1] == peg) for peg in PEGS)
        for pegs in product(PEGS, repeat=discs)
    ]


def _scrambled(side: int, moves: int, random: Random) -> tuple[Board, Board]:
    goal = gap_last(Shape(side, side))
    # The boards at one distance and at the next, each with its number of shortest solutions.
    nearer, layer = Counter[Board](), Counter([goal])
    for _ in range(moves):
        further = Counter[Board]()
        for board, solutions in layer.items():
            children = (apply_move(board, tile) for tile in legal_moves(board))
            further.update({child: solutions for child in children if child not in nearer})
        nearer, layer = layer, further
    return _pick(sorted(board for board, solutions in layer.items() if solutions == 1), random), goal


def _parity_pair(random: Random) -> tuple[Board, Board]:
    solvable = random_board(gap_last(Shape(3, 3)), random)
    first, second = _pick(list(permutations(sorted(set(solvable) - {GAP}), 2)), random)
    swapped = tuple({first: second, second: first}.get(tile, tile) for tile in solvable)
    return _pick([(solvable, swapped), (swapped, solvable)], random)


def _pick(items: Sequence[Item], random: Random) -> Item:
    # Not Random.choice, which may deal otherwise in another Python version.
    return items[int(random.random() * len(items))]
