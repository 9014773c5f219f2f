"""The questions that `study` answers. Each function makes one report."""

from collections import Counter, defaultdict
from collections.abc import Callable
from heapq import nlargest
from statistics import fmean
from typing import TypeVar

from puzzlekiosk.messages.english import counted
from puzzlekiosk.puzzles.hanoi import shortest
from puzzlekiosk.puzzles.hanoi.notation import write_position
from puzzlekiosk.puzzles.hanoi.rules import PEG_NAMES, Position
from puzzlekiosk.puzzles.slide.estimates import ESTIMATES
from puzzlekiosk.puzzles.slide.notation import write_board
from puzzlekiosk.puzzles.slide.rules import Board
from puzzlekiosk.tools.study.report import Report
from puzzlekiosk.tools.study.survey import Survey

HARDEST_LISTED = 10

Measure = TypeVar("Measure")


def distances(survey: Survey) -> Report:
    boards_at = Counter(map(survey.distance, survey))
    commonest = max(sorted(boards_at), key=boards_at.__getitem__)
    return Report(
        "Boards at each distance from the goal",
        _scope(survey),
        f"The mean distance is {fmean(boards_at.elements()):.2f} moves, the commonest {commonest} "
        f"and the greatest {max(boards_at)}.",
        ("distance", "boards"),
        [(moves, boards_at[moves]) for moves in range(min(boards_at), max(boards_at) + 1)],
        plot="bars",
    )


def hardest(survey: Survey) -> Report:
    distance_of = {board: survey.distance(board) for board in survey}
    listed = nlargest(HARDEST_LISTED, distance_of, key=distance_of.__getitem__)
    boards_at = Counter(distance_of.values())
    tallies = [
        f"{boards_at[moves]:,} at {moves}" for moves in dict.fromkeys(distance_of[board] for board in listed)
    ]
    return Report(
        "The boards furthest from the goal",
        _scope(survey),
        f"Boards at these distances: {', '.join(tallies)}.",
        ("board", "distance", "shortest solutions"),
        [(tuple(board), distance_of[board], survey.solutions(board).number) for board in survey.each(listed)],
        plot="boards",
    )


def solutions(survey: Survey) -> Report:
    groups = _by_distance(survey, lambda board: (survey.solutions(board).number, board))
    most, richest = max(map(max, groups.values()))
    numbers = {moves: [number for number, _ in group] for moves, group in groups.items()}
    only_one = fmean(number == 1 for group in numbers.values() for number in group)
    return Report(
        "How many shortest solutions a board has",
        _scope(survey),
        f"{only_one:.1%} of the boards have only one. None has more than the {most:,} of "
        f"{write_board(tuple(richest))}.",
        ("distance", "boards", "with only one", "mean", "most"),
        [(moves, len(group), group.count(1), fmean(group), max(group)) for moves, group in numbers.items()],
        plot="solutions",
    )


def solutions_of(survey: Survey, start: Board) -> Report:
    board = bytes(start)
    [found] = map(survey.solutions, survey.each([board]))
    return Report(
        "A board's shortest solutions, by their first move",
        f"from {write_board(start)} to {write_board(survey.goal)}",
        f"It has {counted(found.number, 'shortest solution')} of {counted(survey.distance(board), 'move')}.",
        ("first tile", "shortest solutions"),
        sorted((tile, survey.solutions(child).number) for tile, child in survey.best_moves(board)),
        plot="bars",
    )


def estimates(survey: Survey) -> Report:
    functions = [estimator(survey.goal) for estimator in ESTIMATES.values()]
    groups = _by_distance(survey, lambda board: [estimate(board) for estimate in functions])
    true_total = sum(moves * len(group) for moves, group in groups.items())
    shares = [
        f"{name} {sum(values[index] for group in groups.values() for values in group) / true_total:.0%}"
        for index, name in enumerate(ESTIMATES)
    ]
    return Report(
        "Each estimate's mean against the true distance",
        _scope(survey),
        f"As a share of the true distance: {', '.join(shares)}.",
        ("distance", "boards", *ESTIMATES),
        [(moves, len(group), *map(fmean, zip(*group, strict=True))) for moves, group in groups.items()],
        plot="estimates",
    )


def tiles(survey: Survey) -> Report:
    # Each board counts once, and all its shortest solutions alike, so no solver's habits show in the result.
    found = [survey.solutions(board) for board in survey]
    means = {
        tile: fmean(tile_moves[tile] / number for number, tile_moves in found)
        for tile in range(1, len(survey.goal))
    }
    least, *_, most = sorted(means.values())
    return Report(
        "How often each tile moves in a shortest solution",
        _scope(survey),
        f"The busiest tile makes {most:.2f} moves and the idlest {least:.2f}, of {sum(means.values()):.2f}.",
        ("tile", "mean moves"),
        list(means.items()),
        plot="tiles",
        goal=survey.goal,
    )


def discs(start: Position, goal: Position) -> Report:
    moves = shortest.moves_by_disc(start, goal)
    return Report(
        "How often each disc moves in the shortest solution",
        f"{counted(len(moves), 'disc')}, from {_described(start)} to {_described(goal)}",
        f"Moves in all: {sum(moves.values()):,}. Of those, the smallest disc makes {moves[1]:,}.",
        ("disc", "moves"),
        list(moves.items()),
        plot="bars",
    )


def _described(position: Position) -> str:
    pegs = [name for name, discs in zip(PEG_NAMES, position, strict=False) if discs]
    return f"peg {pegs[0]}" if len(pegs) == 1 else write_position(position)


def _scope(survey: Survey) -> str:
    return f"{survey.scope}, goal {write_board(survey.goal)}"


def _by_distance(survey: Survey, measure: Callable[[bytes], Measure]) -> dict[int, list[Measure]]:
    groups = defaultdict(list)
    for board in survey:
        groups[survey.distance(board)].append(measure(board))
    return dict(sorted(groups.items()))
