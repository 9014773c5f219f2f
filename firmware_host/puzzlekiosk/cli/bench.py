"""`puzzlekiosk bench`"""

import importlib
from collections.abc import Iterable
from typing import TYPE_CHECKING

import click

from puzzlekiosk.cli.tables import SIZE
from puzzlekiosk.errors import InputError

if TYPE_CHECKING:
    from puzzlekiosk.tools.bench.search import Task

PARTS = ("search", "frames", "reading", "meter", "latency")  # the modules of tools.bench
BOARDS, MAX_BOARDS = 1000, 100_000
NAME_WIDTH = 48


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(PARTS, case_sensitive=False), metavar="[PART]...")
@click.option(
    "--file", metavar="FILE", help="Solve this file's boards, not random ones; - is standard input."
)
@click.option(
    "--boards",
    type=click.IntRange(1, MAX_BOARDS),
    metavar="N",
    help=f"How many random boards.  [default: {BOARDS}]",
)
@click.option("--seed", type=int, help="The same seed gives the same boards.  [default: 0]")
@click.option(
    "--goal", metavar="BOARD", help="The goal of every board.  [default: random; with --file, gap-last]"
)
@click.option(
    "--threads", type=click.IntRange(min=1), metavar="N", help="How many cores to use.  [default: all]"
)
@click.option("--size", type=SIZE, help="Build these tables afresh in a temporary folder, and use them.")
def command(
    parts: tuple[str, ...],
    file: str | None,
    boards: int | None,
    seed: int | None,
    goal: str | None,
    threads: int | None,
    size: str | None,
) -> None:
    """Time the 15-puzzle search and the drawing of a frame on this machine.

    With no PART, it measures search and frames. The options are all for search.

    \b
    Parts:
      search   building the tables, and solving 15-puzzles
      frames   drawing one frame of each kind of scene
      reading  reading long files of boards and moves
      meter    from a move until its distance to the goal is proved
      latency  from a press to its picture in the simulator (takes two minutes)

    \b
    Examples:
      puzzlekiosk bench
      puzzlekiosk bench search --file boards.txt --goal gap-first --threads 1
      puzzlekiosk bench latency
    """
    if file is not None and (boards, seed) != (None, None):
        raise InputError("--boards and --seed choose random boards, so they do not go with --file")
    parts = parts or ("search", "frames")
    if "search" not in parts and any(
        given is not None for given in (file, boards, seed, goal, threads, size)
    ):
        raise InputError("these options belong to the part called search")
    if "search" in parts:
        from puzzlekiosk.tools.bench import search

        tasks = _tasks(file, boards or BOARDS, seed or 0, goal)
        _print(search.measure(tasks, threads, size, with_hard=file is None and boards is None))
    for part in filter(parts.__contains__, PARTS[1:]):
        if part == "latency":
            click.echo("Pressing the simulator's buttons for about two minutes...", err=True)
        _print(importlib.import_module(f"puzzlekiosk.tools.bench.{part}").measure())


def _tasks(file: str | None, count: int, seed: int, goal_text: str | None) -> list["Task"]:
    from puzzlekiosk.files import name_of, read_text
    from puzzlekiosk.puzzles.slide.notation import why_impossible
    from puzzlekiosk.puzzles.slide.rules import Shape
    from puzzlekiosk.reading.slide.boards import read_goal
    from puzzlekiosk.reading.slide.entries import read_boards
    from puzzlekiosk.tools.bench.search import seeded_tasks

    goal = read_goal(goal_text, Shape(4, 4))
    if file is None:
        return seeded_tasks(count, seed, None if goal_text is None else goal)
    tasks = []
    for line, board, problem, _, note, _ in read_boards(read_text(file)):
        if board is not None:
            problem = why_impossible(board, goal) if len(board) == 16 else "only 15-puzzles are timed"
        if board is None or problem:
            raise InputError(f"{name_of(file)}, line {line}: {problem or note}")
        tasks.append((board, goal))
    if not tasks:
        raise InputError(f"{name_of(file)} has no boards")
    return tasks


def _print(figures: Iterable[tuple[str, str]]) -> None:
    for name, value in figures:
        click.echo(f"{name:<{NAME_WIDTH}}  {value}")
