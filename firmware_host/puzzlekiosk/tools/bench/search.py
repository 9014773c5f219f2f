"""How soon the 15-puzzle's tables are ready, and how long shortest solutions take."""

from collections.abc import Iterator, Sequence
from math import ceil
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from puzzlekiosk.messages.english import counted
from puzzlekiosk.puzzles.slide.answer import Answer
from puzzlekiosk.puzzles.slide.rules import Board, random_board
from puzzlekiosk.runtime.progress_bar import progress_bar
from puzzlekiosk.search import tables
from puzzlekiosk.search.native import HAS_CORE, NO_CORE
from puzzlekiosk.search.solver import Solver

Task = tuple[Board, Board]  # a start and its goal
Figures = Iterator[tuple[str, str]]

# The goal reflected in its diagonal looks nearly solved to the tables, and takes 72 moves.
HARD_TASK = tuple(cell % 4 * 4 + cell // 4 for cell in range(16)), tuple(range(16))
HARD_LIMIT_S = 20


def seeded_tasks(count: int, seed: int, goal: Board | None) -> list[Task]:
    """With no goal given, each board gets a random goal."""
    random = Random(seed)
    goals = [goal or tuple(sorted(range(16), key=lambda _: random.random())) for _ in range(count)]
    return [(random_board(own, random), own) for own in goals]


def measure(tasks: Sequence[Task], threads: int | None, size: str | None, with_hard: bool) -> Figures:
    """With a size, it builds those tables afresh and uses them. Otherwise it uses the kiosk's tables."""
    if not HAS_CORE:
        yield "Search", f"not measured, because {NO_CORE}"
        return
    with TemporaryDirectory(prefix="puzzlekiosk-", ignore_cleanup_errors=True) as scratch:
        solver = Solver(threads, Path(scratch) if size else None)  # refuses bad threads before a long build
        yield from _building(size or "small", Path(scratch))
        yield from _searching(solver, tasks, with_hard)


def _building(size: str, folder: Path) -> Figures:
    with progress_bar(f"Building the {size} tables") as progress:
        start_s = perf_counter()
        tables.build(size, folder, progress)
        seconds = perf_counter() - start_s
    megabytes = sum(path.stat().st_size for path in folder.iterdir()) / 1e6
    yield f"Building the {size} tables", f"{_duration(seconds)}, {megabytes:.0f} MB"


def _searching(solver: Solver, tasks: Sequence[Task], with_hard: bool) -> Figures:
    start_s = perf_counter()
    solver.prepare()
    yield "Loading and checking the tables", _duration(perf_counter() - start_s)
    yield "Solver", solver.description

    results: list[tuple[Answer, float]] = []
    with progress_bar(f"Solving {counted(len(tasks), 'board')}") as progress:
        for task in tasks:
            progress(len(results) / len(tasks))
            results.append(_timed(solver, task))
    seconds = sorted(seconds for _, seconds in results)
    moves = sum(len(answer.tiles or ()) for answer, _ in results)
    nodes = sum(answer.nodes for answer, _ in results)
    yield counted(len(tasks), "board"), f"{_duration(sum(seconds))}, {moves:,} moves, {nodes:,} nodes"
    yield "Median board", _duration(median(seconds))
    yield "99 boards in 100 within", _duration(seconds[ceil(0.99 * len(seconds)) - 1])
    yield "Slowest board", _duration(seconds[-1])

    if with_hard:
        with progress_bar("Solving a very hard board") as progress:
            progress(0)
            answer, taken_s = _timed(solver, HARD_TASK, HARD_LIMIT_S)
        yield "A very hard board", _duration(taken_s) if answer.optimal else f"over {HARD_LIMIT_S} s"


def _timed(solver: Solver, task: Task, limit_s: float = float("inf")) -> tuple[Answer, float]:
    start_s = perf_counter()
    answer = solver.solve(*task, lambda _: perf_counter() - start_s < limit_s)
    return answer, perf_counter() - start_s


def _duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.{2 if seconds < 0.01 else 1}f} ms"
