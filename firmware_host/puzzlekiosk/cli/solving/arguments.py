"""The arguments and options that several commands share, such as those that name a puzzle."""

import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import reduce
from pathlib import Path
from typing import TYPE_CHECKING

import click

from puzzlekiosk.errors import InputError

if TYPE_CHECKING:
    from puzzlekiosk.puzzles.hanoi.rules import Position
    from puzzlekiosk.puzzles.slide.notation import Mover
    from puzzlekiosk.puzzles.slide.rules import Shape
    from puzzlekiosk.reading.proposals import Question

Function = Callable[..., None]

# A board or a position may begin with - or -1, which must not be taken for an option.
DASHES_ALLOWED = {"ignore_unknown_options": True}
FROM_A_FILE = "leave out --moves, and give it as standard input with <"


def combined(*decorators: Callable[[Function], Function]) -> Callable[[Function], Function]:
    """One decorator that adds all these options, in this order."""
    return lambda function: reduce(lambda inner, decorator: decorator(inner), reversed(decorators), function)


def _joined(context: click.Context, _: click.Parameter, words: Sequence[str]) -> str | None:
    """A board typed without quotes arrives as many words."""
    for word in words:
        if re.match("--?[A-Za-z]", word) and not re.fullmatch("-[0-9A-Fa-f/]{15,}", word):
            known = [name for option in context.command.params for name in option.opts]
            raise click.NoSuchOption(word.partition("=")[0], possibilities=known, ctx=context)
    return " ".join(words) if words else None


@contextmanager
def naming_files(text: str | None, advice: str) -> Iterator[None]:
    """If `text` cannot be read and is the name of a file, the error says so and gives `advice`."""
    try:
        yield
    except InputError:
        with suppress(OSError):
            if text and Path(text).is_file():
                raise InputError(f"{text} is a file; {advice}") from None
        raise


def _size(context: click.Context, _: click.Parameter, text: str | None) -> "Shape | None":
    if text is None:
        return None
    from puzzlekiosk.reading.slide.cells import read_size

    return read_size(text)


def directions_option(purpose: str) -> Callable[[Function], Function]:
    return click.option(
        "--directions", type=click.Choice(["tile", "gap"], case_sensitive=False), help=purpose
    )


goal_option = click.option(
    "--goal",
    metavar="BOARD",
    help="gap-last (the default), gap-first, spiral, or any board to reach.",
)
slide_arguments = combined(
    click.argument("board", nargs=-1, callback=_joined, metavar="BOARD"),
    goal_option,
    click.option(
        "--size", metavar="RxC", callback=_size, help="Rows and columns, as 2x3, if the board has no / in it."
    ),
)
hanoi_end_options = combined(
    click.option(
        "--from",
        "start",
        metavar="POSITION",
        help='The start: the peg of a whole tower, or each peg\'s discs from the bottom up, as "3/2 1/".  '
        "[default: A]",
    ),
    click.option(
        "--to", "goal", metavar="POSITION", help="The goal, written likewise.  [default: the last peg]"
    ),
)
hanoi_arguments = combined(
    click.argument("discs", nargs=-1, callback=_joined, metavar="DISCS"),
    hanoi_end_options,
    click.option(
        "--pegs", type=click.IntRange(3, 4), default=3, metavar="N", help="How many pegs; 4 adds peg D."
    ),
    click.option(
        "--rule",
        type=click.Choice(["classic", "adjacent", "cyclic"], case_sensitive=False),
        default="classic",
        help="adjacent forbids the moves AC and CA; cyclic allows only AB, BC and CA.  [default: classic]",
    ),
)
moves_options = combined(
    click.option("--moves", metavar="TEXT", help="The moves, in quotes.  [default: standard input]"),
    click.option("--json", "as_json", is_flag=True, help="Print the verdict as one line of JSON."),
    click.option(
        "--require-shortest",
        is_flag=True,
        help="Exit with 1 if there is a shorter solution, and 2 if that is not known.",
    ),
)
mover_option = directions_option(
    "Whether letters, words and arrows give the tile's direction or the gap's.  [default: whichever fits]"
)


def hanoi_ends(
    discs: str | None, start: str | None, goal: str | None, pegs: int = 3
) -> "tuple[Position, Position]":
    from puzzlekiosk.reading.hanoi.positions import read_discs, read_ends, read_towers

    if discs is not None and start is None:
        return read_towers(discs, goal, pegs)
    return read_ends(None if discs is None else read_discs(discs), start, goal, pegs)


def typed_moves(moves: str | None) -> str | None:
    """The text of --moves, or None if the moves are to come from standard input."""
    from puzzlekiosk.files import STANDARD_INPUT
    from puzzlekiosk.reading.text import unescaped

    if moves not in (None, STANDARD_INPUT):
        return unescaped(str(moves))
    if sys.stdin and sys.stdin.isatty():
        click.echo("Type the moves, then Ctrl-D (on Windows, Ctrl-Z and Enter).", err=True)
    return None


def hanoi_question(
    discs: str | None, start: str | None, goal: str | None, pegs: int, rule: str
) -> "Question":
    from puzzlekiosk.puzzles.puzzle import Problem
    from puzzlekiosk.reading.problems import hanoi_variant, read_question

    _refuse_stray_moves(discs, r"[a-d]\W{0,3}[a-d]")
    puzzle = hanoi_variant(pegs, rule)
    return read_question(lambda goal: Problem(puzzle, *hanoi_ends(discs, start, goal, pegs)), goal)


def slide_question(
    board: str | None, goal: str | None, size: "Shape | None", mover: "Mover | None"
) -> "Question":
    from puzzlekiosk.reading.problems import slide_problem
    from puzzlekiosk.reading.proposals import Question

    if board is None:
        raise InputError('give the board that the moves start from, such as "1 2 3/4 0 5/7 8 6"')
    _refuse_stray_moves(board, "[udlr]+|up|down|left|right")
    return Question(slide_problem(board, goal, size), mover)


def _refuse_stray_moves(puzzle: str | None, move: str) -> None:
    """Moves without quotes, or without --moves, arrive as the last words of the puzzle."""
    # A lone D may be tile 13 of a board in hex.
    if puzzle and re.search(rf"\s(?!d$)(?:{move})$", puzzle, re.IGNORECASE):
        raise InputError('put all the moves in quotes after --moves, as in --moves "..."')
