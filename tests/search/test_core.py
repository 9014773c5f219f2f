"""The C core against methods that share nothing with it. `.ci/native` runs these in other builds too."""

import threading
import zlib
from array import array
from collections import deque
from itertools import pairwise, permutations, product
from random import Random

import pytest

from puzzlekiosk.puzzles.slide import ida, rules
from puzzlekiosk.puzzles.slide.answer import no_limit
from puzzlekiosk.search import closing_in, fast, table_file
from puzzlekiosk.search.native import core
from puzzlekiosk.search.sizes import SIZES, Pattern
from support.plain_search import distances_from, play

pytestmark = pytest.mark.usefixtures("small_folder")

GAP_FIRST = tuple(range(16))
REFLECTION = tuple(cell % 4 * 4 + cell // 4 for cell in range(16))  # 72 moves from GAP_FIRST, and very slow


def goal_with_gap(cell, random):
    tiles = random.sample(range(1, 16), 15)
    return (*tiles[:cell], 0, *tiles[cell:])


def wander(board, moves, random):
    tile = None
    for _ in range(moves):
        tile = random.choice([other for other in rules.legal_moves(board) if other != tile])
        board = rules.apply_move(board, tile)
    return board


def small_view(folder):
    patterns = SIZES["small"].patterns(0)
    return {each.mask: table_file.read(table_file.path_of(folder, each.name)) for each in patterns}


def shortest(start, goal, tables, threads=1):
    answer = fast.solve(start, goal, tables, threads, no_limit)
    assert answer.optimal
    assert play(rules, start, answer.tiles) == goal
    return len(answer.tiles)


@pytest.mark.parametrize("gap", [0, 2, 8, 10, 15])
def test_lengths_agree_with_breadth_first_search(small, gap):
    goal = goal_with_gap(gap, Random(gap))
    for start, distance in list(distances_from(rules, goal, 10).items())[::13]:
        assert shortest(start, goal, small) == distance


@pytest.mark.parametrize("gap", range(16))
def test_lengths_agree_with_the_python_solver(small, gap):
    random = Random(gap)
    goal = goal_with_gap(gap, random)
    for moves in (17, 24, 27, 30):
        start = wander(goal, moves, random)
        assert shortest(start, goal, small) == len(ida.solve(start, goal, no_limit).tiles)


def test_far_boards_are_as_far_in_both_directions_and_one_move_from_their_neighbours(small):
    random = Random(1)
    for gap in (0, 7, 9):
        goal = goal_with_gap(gap, random)
        start = wander(goal, 150, random)
        length = shortest(start, goal, small)
        assert shortest(goal, start, small) == length
        near = {shortest(rules.apply_move(start, tile), goal, small) for tile in rules.legal_moves(start)}
        assert length - 1 in near
        assert near <= {length - 1, length + 1}


@pytest.mark.parametrize("gap", [0, 1, 5])
def test_symmetric_boards_lose_nothing_by_their_pruned_moves(small, gap):
    """Each board swaps two pairs of tiles across the diagonal. Its neighbours are not symmetric."""
    goal = (*range(1, gap + 1), 0, *range(gap + 1, 16))
    for cells in [(2, 6), (3, 11), (6, 7), (7, 11), (1, 2), (1, 11)]:
        swapped = {*cells, *(REFLECTION[cell] for cell in cells)}
        start = tuple(goal[REFLECTION[cell] if cell in swapped else cell] for cell in range(16))
        near = [shortest(rules.apply_move(start, tile), goal, small) for tile in rules.legal_moves(start)]
        assert shortest(start, goal, small) == min(near) + 1


def pattern_distances(cells, gap):
    """From the cells of the gap and of each tile, to how often those tiles must move."""
    distances, queue = {}, deque([((gap, *cells), 0)])
    while queue:
        position, distance = queue.popleft()
        if position in distances:
            continue
        distances[position] = distance
        for near in rules.neighbours(rules.Shape(4, 4))[position[0]]:
            after = (near, *(position[0] if cell == near else cell for cell in position[1:]))
            if near in position:
                queue.append((after, distance + 1))
            else:
                queue.appendleft((after, distance))
    return distances


def test_a_patterns_table_holds_its_true_distances(small):
    """The tiles of the two large patterns stay at home, so each estimate is the small pattern's distance."""
    corner = (0, 1, 4, 5)
    distances = pattern_distances(corner[1:], 0)
    for cells in permutations(corner):
        tiles = dict(zip(cells, corner, strict=True))
        board = bytes(tiles.get(cell, cell) for cell in range(16))
        assert core.root(small.guides[0], board)[0] == distances[cells]


def test_every_machine_builds_the_same_tables(small_folder):
    """If the tables are meant to change, raise table_file.FORMAT_VERSION."""
    checksum = 0
    for part in SIZES["small"].parts():
        checksum = zlib.crc32(table_file.read(table_file.path_of(small_folder, part.name)), checksum)
    assert (table_file.FORMAT_VERSION, checksum) == (1, 3725406553)


@pytest.mark.parametrize("threads", [2, 7])
def test_threads_share_a_round_without_losing_or_repeating_a_node(small, threads, monkeypatch):
    monkeypatch.setattr(fast, "SLICE_NODES", 2000)
    estimate, root = core.root(small.guides[0], bytes(REFLECTION))
    nodes, _ = fast._Round(small.guides[0], threads, no_limit).run(root, estimate + 12)
    assert nodes == core.search(small.guides[0], root, estimate + 12, 2**62)[0] > 20_000

    start = wander(GAP_FIRST, 120, Random(threads))
    assert shortest(start, GAP_FIRST, small, threads) == shortest(start, GAP_FIRST, small)


@pytest.mark.parametrize("threads", [1, 3])
def test_a_search_reports_after_every_slice_and_stops_when_told(small, threads):
    reports, callers, threads_before = [0], set(), set(threading.enumerate())

    def keep_going(nodes):
        reports.append(nodes)
        callers.add(threading.current_thread())
        return nodes < 600_000

    answer = fast.solve(REFLECTION, GAP_FIRST, small, threads, keep_going)
    assert (answer.optimal, answer.stopped) == (False, True)
    assert answer.lower_bound < 72 <= len(answer.tiles)
    assert reports[-2] < 600_000 <= reports[-1]
    assert all(0 <= after - before < fast.SLICE_NODES + 100 for before, after in pairwise(reports))
    assert callers == {threading.current_thread()}
    assert set(threading.enumerate()) <= threads_before


def test_an_exception_in_the_progress_function_stops_a_build():
    def interrupt(fraction):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        Pattern(tuple(range(8, 15)), 0).make(interrupt)


@pytest.mark.parametrize("filling", [0x00, 0xFF, 0x5A])
def test_nonsense_in_a_table_gives_no_answer_rather_than_a_wrong_one(small_folder, filling):
    pruning = SIZES["small"].pruning.make(None)
    view = {mask: bytes([filling]) * len(table) for mask, table in small_view(small_folder).items()}
    assert core.root(core.guide(0, pruning, view, view), bytes(REFLECTION))[0] == -1


@pytest.mark.parametrize("shape", [(2, 2), (2, 3), (5, 2), (3, 7), (10, 10)], ids=str)
def test_rounds_and_beams_of_any_shape_agree_with_breadth_first_search(shape):
    random, cells = Random(1), shape[0] * shape[1]
    goal = rules.shaped(random.sample(range(cells), cells), rules.Shape(*shape))
    for start, distance in list(distances_from(rules, goal, limit=6).items())[1::7]:
        task = bytes(map(goal.index, start)), shape[1], goal.index(0)
        assert core.estimate(task) <= distance
        assert core.deepen(task, max(distance - 2, 0), no_limit)[1] == b""
        assert len(core.deepen(task, distance, no_limit)[1]) == distance
        assert len(core.beam(task, 2000, 20, no_limit)[1]) == distance


def test_the_largest_board_closes_in_and_passes_on_an_exception():
    goal = rules.gap_last(rules.Shape(10, 10))
    start = rules.random_board(goal, Random(2))
    answer = closing_in.solve(start, goal, lambda nodes: nodes < 3_000_000)
    assert play(rules, start, answer.tiles) == goal
    task = bytes(map(goal.index, start)), 10, 99
    for function, *limits in [(core.deepen, 5000), (core.beam, 1000, 2000)]:
        with pytest.raises(ZeroDivisionError):
            function(task, *limits, lambda nodes: 1 / 0)


def test_a_15_puzzle_that_is_cut_short_has_a_near_answer(small):
    answer = fast.solve(REFLECTION, GAP_FIRST, small, 1, lambda nodes: nodes < 5_000_000)
    assert play(rules, REFLECTION, answer.tiles) == GAP_FIRST
    assert answer.lower_bound < 72 <= len(answer.tiles) <= 76


def test_the_core_refuses_what_would_take_it_out_of_bounds(small):
    guide, table = small.guides[0], bytes(8)
    root, pruning = core.root(guide, bytes(REFLECTION))[1], core.pruning_table(10)
    for function, *arguments in [
        (core.pattern_table, 0x01FF, 15, print),
        (core.pattern_table, 0x0003, 1, print),
        (core.pattern_table, 0x0003, 16, print),
        (core.pruning_table, 64),
        (core.guide, 0, pruning, {0x00FE: table}, {}),
        (core.guide, 0, pruning, {}, {}),
        (core.guide, 0, pruning, {0x00FE: memoryview(table)[1:]}, {}),
        (core.root, guide, bytes(16)),
        (core.root, guide, bytes(range(1, 17))),
        (core.root, guide, bytes(range(9))),
        (core.search, guide, root[:-1], 50, 1),
        (core.search, guide, root, 101, 1),
        (core.estimate, (bytes(6), 3, 0)),
        (core.estimate, (bytes(range(6)), 4, 0)),
        (core.estimate, (bytes(range(6)), 0, 0)),
        (core.estimate, (bytes(range(6)), 3, 6)),
        (core.estimate, (bytes(range(22)), 2, 0)),
        (core.estimate, (bytes(range(110)), 10, 0)),
        (core.deepen, (bytes(range(6)), 3, 0), 5001, no_limit),
        (core.beam, (bytes(range(6)), 3, 0), 0, 10, no_limit),
        (core.beam, (bytes(range(6)), 3, 0), 10, 0, no_limit),
        (core.beam, (bytes(range(6)), 3, 0), 2**20, 5000, no_limit),
    ]:
        with pytest.raises(ValueError, match=r"\w+ \w+"):
            function(*arguments)


def search_on(guide, stack, bound):
    """The core takes back the stack that it leaves."""
    left = core.search(guide, stack, bound, 300)[1]
    core.search(guide, left, bound, 300)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda states: states[:0],
        lambda states: states[: 4 * 15],
        lambda states: states[:-4],
        lambda states: [*states, 0],
        lambda states: [*states, 0, 0, 0, 0],
        lambda states: [*states[:2], len(states) // 4, *states[3:]],
        lambda states: [*states[:2], 2, *states[3:]],
        lambda states: [*states[: 4 * 3 + 2], 4, *states[4 * 3 + 3 :]],
    ],
    ids=["empty", "15 states", "cut", "ragged", "unreached", "past the end", "a jump", "round the edge"],
)
def test_a_pruning_table_that_makes_no_sense_is_refused(small_folder, spoil):
    view, states = small_view(small_folder), array("I", core.pruning_table(10))
    with pytest.raises(ValueError, match="pruning table"):
        core.guide(0, array("I", spoil(states)).tobytes(), view, view)


def test_a_changed_pruning_table_is_refused_or_leads_only_to_real_positions(small_folder):
    random, view, sound = Random(1), small_view(small_folder), core.pruning_table(10)
    refusals = []
    for _ in range(1500):
        states = array("I", sound)
        near = random.randrange(len(states) // 4 + 2)
        states[random.randrange(len(states))] = random.choice((0, near, near, random.getrandbits(32)))
        try:
            guide = core.guide(0, states.tobytes(), view, view)
        except ValueError as error:
            refusals.append(str(error))
        else:
            search_on(guide, core.root(guide, bytes(REFLECTION))[1], 70)
    assert set(refusals) == {"the pruning table makes no sense"}
    assert 500 < len(refusals) < 1400


@pytest.mark.parametrize("gap", [0, 1, 5])
def test_a_node_with_any_byte_changed_is_refused_or_leads_only_to_real_positions(small, gap):
    random, guide, size = Random(gap), small.guides[gap], core.NODE_BYTES
    stack = core.search(guide, core.root(guide, bytes(REFLECTION))[1], 90, 2000)[1]
    refused = set()
    for place, change in product(range(size), (1, 4, 16, 128, 255)):
        node = bytearray(stack[random.randrange(0, len(stack), size) :][:size])
        node[place] ^= change
        try:
            left = core.search(guide, bytes(node), 99, 300)[1]
        except ValueError:
            refused.add(place)
        else:
            search_on(guide, left, 99)
    assert len(refused) == 2 * (8 + 12 + 1) + 4  # each view's board, placings and gap; the state


def test_a_stack_of_noise_or_out_of_order_or_from_another_guide_is_refused(small):
    guide, size = small.guides[0], core.NODE_BYTES
    root = core.root(guide, bytes(REFLECTION))[1]
    deeper = core.search(guide, root, 90, 2000)[1]
    noise = [Random(seed).randbytes(size) for seed in range(200)]
    other = core.root(small.guides[5], bytes(REFLECTION))[1]
    for stack in [deeper + root, other, bytes(size), root + noise[0], *noise]:
        with pytest.raises(ValueError, match="stack"):
            core.search(guide, stack, 90, 1000)


def test_noise_in_the_patterns_keeps_the_deepest_search_within_bounds(small, small_folder):
    random, pruning = Random(2), core.pruning_table(10)
    for _ in range(5):
        view = {mask: random.randbytes(len(table)) for mask, table in small_view(small_folder).items()}
        guide, board = core.guide(0, pruning, view, view), bytes(random.sample(range(16), 16))
        for root in (core.root(guide, board)[1], core.root(small.guides[0], board)[1]):
            _, left, directions = core.search(guide, root * 100, 99, 50_000)
            assert len(directions) <= 100
            search_on(guide, left, 99)
