"""`puzzlekiosk solve`: shortest solutions."""

import sys
from typing import Literal

import click

from puzzlekiosk.cli.solving.arguments import (
    DASHES_ALLOWED,
    directions_option,
    hanoi_arguments,
    hanoi_ends,
    naming_files,
    slide_arguments,
)
from puzzlekiosk.errors import InputError
from puzzlekiosk.puzzles.hanoi.rules import Rule
from puzzlekiosk.puzzles.slide.backtrack import DEFAULT_DEPTH, DEFAULT_ORDER, MAX_DEPTH, check_options
from puzzlekiosk.puzzles.slide.methods import METHODS
from puzzlekiosk.puzzles.slide.rules import Shape

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, one line for each answer.")


@click.group("solve")
def command() -> None:
    """Find the shortest solution of a puzzle.

    \b
    Examples:
      puzzlekiosk solve slide "8 3 1/4 0 2/5 6 7"
      puzzlekiosk solve hanoi 4
    """


@command.command(context_settings=DASHES_ALLOWED)
@slide_arguments
@click.option("--file", metavar="FILE", help="Solve each board in a file; - is standard input.")
@directions_option(
    "Write U, D, L and R for the way that the tile, or the gap, moves.  [default: tile numbers]"
)
@click.option(
    "--method",
    type=click.Choice(list(METHODS), case_sensitive=False),
    metavar="METHOD",
    help=f"Use a classic method in place of the fastest: {', '.join(METHODS)}. "
    "Plain astar and ida estimate by linear conflict, and table takes boards of up to 10 cells.",
)
@click.option(
    "--depth",
    type=int,
    metavar="N",
    help=f"For backtrack: the most moves to try, up to {MAX_DEPTH}.  [default: {DEFAULT_DEPTH}]",
)
@click.option(
    "--order",
    metavar="DRLU",
    help=f"For backtrack: the order in which the gap's directions are tried.  [default: {DEFAULT_ORDER}]",
)
@click.option(
    "--time-limit",
    type=float,
    metavar="SECONDS",
    help="After this long on a board, give the best solution so far.  "
    "[default: none for 4x4, 3x4 and up to 10 cells; otherwise 5]",
)
@click.option(
    "--threads", type=click.IntRange(min=1), metavar="N", help="How many cores to use.  [default: all]"
)
@json_option
def slide(
    board: str | None,
    goal: str | None,
    size: Shape | None,
    file: str | None,
    directions: Literal["tile", "gap"] | None,
    method: str | None,
    depth: int | None,
    order: str | None,
    time_limit: float | None,
    threads: int | None,
    as_json: bool,
) -> None:
    """Solve a sliding puzzle, from 2x2 to 10x10.

    BOARD is the tiles row by row, with 0 for the gap. With no BOARD and no --file, boards are read from
    standard input. The answer lists the tiles to slide. The exit status is 1 if a board gets no solution,
    and 2 if one cannot be read.

    \b
    Examples:
      puzzlekiosk solve slide "8 3 1/4 0 2/5 6 7"
      puzzlekiosk solve slide 283164705 --goal spiral --directions gap
      puzzlekiosk solve slide "4 1 3/7 2 6/0 5 8" --method backtrack --depth 20
      puzzlekiosk solve slide "4 1 2 5 0 3" --size 2x3
      puzzlekiosk solve slide --file boards.csv --json
    """
    from puzzlekiosk.cli.solving.slide import BoardSolver, boards_in, solve_each
    from puzzlekiosk.files import STANDARD_INPUT, name_of
    from puzzlekiosk.reading.slide.boards import read_board
    from puzzlekiosk.reading.slide.entries import Entry
    from puzzlekiosk.reading.text import plain

    if method != "backtrack" and (depth is not None or order is not None):
        raise InputError("--depth and --order belong to --method backtrack")
    if time_limit is not None and not time_limit >= 0:
        raise InputError(f"--time-limit is a number of seconds, 0 or more, not {time_limit:g}")
    depth = DEFAULT_DEPTH if depth is None else depth
    order = DEFAULT_ORDER if order is None else "".join(filter(str.isalnum, plain(order))).upper()
    check_options(depth, order)
    if board is not None and file is not None:
        raise InputError("give a board or --file, not both")
    if board is None and file is None and sys.stdin and sys.stdin.isatty():
        raise InputError('give a board, such as "8 3 1/4 0 2/5 6 7", or --file')
    if board is None or board == STANDARD_INPUT:
        file = STANDARD_INPUT if file is None else file
        source, entries = name_of(file), boards_in(file, size)
    else:
        with naming_files(board, "give it with --file"):
            source, entries = None, [Entry(1, read_board(board, size))]
    search = BoardSolver(method, depth, order, time_limit, threads)
    sys.exit(solve_each(entries, source, goal, search, directions, as_json))


@command.command(context_settings=DASHES_ALLOWED)
@hanoi_arguments
@click.option(
    "--skip",
    type=click.IntRange(min=0),
    default=0,
    metavar="K",
    help="Leave out the first K moves, which takes no time.",
)
@click.option("--take", type=click.IntRange(min=0), metavar="M", help="Stop after M moves.")
@json_option
def hanoi(
    discs: str | None,
    start: str | None,
    goal: str | None,
    pegs: int,
    rule: Rule,
    skip: int,
    take: int | None,
    as_json: bool,
) -> None:
    """Solve the Tower of Hanoi.

    DISCS is the number of discs, up to 64. Leave it out if --from or --to lists the discs. Each move is
    printed on a line of its own: AC takes the top disc of peg A to peg C.

    \b
    Examples:
      puzzlekiosk solve hanoi 4
      puzzlekiosk solve hanoi --from "3/2 1/" --to "2 1/3/"
      puzzlekiosk solve hanoi 8 --pegs 4
      puzzlekiosk solve hanoi 64 --skip 1000000000000 --take 5
    """
    from puzzlekiosk.cli.solving.hanoi import stream_solution
    from puzzlekiosk.reading.hanoi.positions import checked_rule

    stream_solution(*hanoi_ends(discs, start, goal, pegs), checked_rule(pegs, rule), skip, take, as_json)
