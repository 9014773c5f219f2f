"""`puzzlekiosk check`: judges someone's moves."""

import re
import sys
from typing import TYPE_CHECKING, Literal, NoReturn

import click

from puzzlekiosk.cli.main import ANSWER_IS_NO
from puzzlekiosk.cli.solving.arguments import (
    DASHES_ALLOWED,
    directions_option,
    hanoi_arguments,
    hanoi_ends,
    naming_files,
    slide_arguments,
)
from puzzlekiosk.cli.solving.progress import SLOW_TO_READ_CHARACTERS
from puzzlekiosk.errors import InputError

if TYPE_CHECKING:
    from puzzlekiosk.reading.attempt import Attempt

PROOF_LIMIT_S = 30.0
_FROM_A_FILE = "leave out --moves, and give it as standard input with <"

moves_option = click.option("--moves", metavar="TEXT", help="The moves (default: standard input).")


@click.group("check")
def command() -> None:
    """Judge someone's moves: the first illegal one, or their number against the shortest.

    The exit status is 0 if they are legal and reach the goal.

    \b
    Examples:
      puzzlekiosk check slide "1 2 3/4 0 5/7 8 6" --moves "5 6"
      python my_hanoi.py | puzzlekiosk check hanoi 3
    """


@command.command(context_settings=DASHES_ALLOWED)
@slide_arguments
@moves_option
@directions_option("Whose direction the letters give (default: whichever fits).")
def slide(
    board: str | None, goal: str | None, moves: str | None, directions: Literal["tile", "gap"] | None
) -> None:
    """Judge moves on an 8- or 15-puzzle: tiles, letters, words or arrows.

    \b
    Examples:
      puzzlekiosk check slide "1 2 3/4 0 5/7 8 6" --moves "5 6"
      puzzlekiosk check slide 123405786 --moves "right, down" --directions gap
    """
    from puzzlekiosk.cli.solving.slide import Search
    from puzzlekiosk.puzzles.slide.notation import why_impossible, write_board
    from puzzlekiosk.puzzles.slide.rules import side_of
    from puzzlekiosk.reading.slide.boards import read_board, read_goal
    from puzzlekiosk.reading.slide.judge import judge

    if board is None:
        raise InputError('give the board that the moves start from, such as "1 2 3/4 0 5/7 8 6"')
    _refuse_stray_moves(board, "[udlr]+|up|down|left|right")
    start = read_board(board)
    end = read_goal(goal, side_of(start))
    with naming_files(moves, _FROM_A_FILE):
        verdict = judge(start, end, _text_of(moves), directions)
    click.echo(f"board: {write_board(start)}\ngoal: {write_board(end)}")
    shortest = None
    if reason := why_impossible(start, end):
        click.echo(reason, err=True)
    elif verdict.solved:
        answer = Search(time_limit_s=PROOF_LIMIT_S).run(start, end).answer
        if answer.optimal and answer.tiles is not None:
            shortest = len(answer.tiles)
        else:
            click.echo("the shortest length could not be proved in time", err=True)
    _report(verdict, write_board(verdict.end), shortest)


@command.command(context_settings=DASHES_ALLOWED)
@hanoi_arguments
@moves_option
def hanoi(discs: str | None, start: str | None, goal: str | None, moves: str | None) -> None:
    """Judge moves on the Tower of Hanoi: AC, 1 3, or "Move disk 1 from A to C".

    \b
    Examples:
      puzzlekiosk check hanoi 2 --moves "AB AC BC"
      python my_hanoi.py | puzzlekiosk check hanoi 3 --to B
    """
    from puzzlekiosk.puzzles.hanoi.notation import write_position
    from puzzlekiosk.puzzles.hanoi.shortest import distance
    from puzzlekiosk.reading.hanoi.judge import judge

    _refuse_stray_moves(discs, r"[abc]\W{0,3}[abc]")
    first, last = hanoi_ends(discs, start, goal)
    with naming_files(moves, _FROM_A_FILE):
        verdict = judge(first, last, _text_of(moves))
    click.echo(f"start: {write_position(first)}\ngoal: {write_position(last)}")
    _report(verdict, write_position(verdict.end), distance(first, last))


def _refuse_stray_moves(puzzle: str | None, move: str) -> None:
    """Moves without quotes, or without --moves, arrive as the last words of the puzzle."""
    # A lone D may be tile 13 of a board in hex.
    if puzzle and re.search(rf"\s(?!d$)(?:{move})$", puzzle, re.IGNORECASE):
        raise InputError('put all the moves in quotes after --moves, as in --moves "..."')


def _text_of(moves: str | None) -> str:
    from puzzlekiosk.files import STANDARD_INPUT, read_text
    from puzzlekiosk.reading.text import unescaped

    if moves not in (None, STANDARD_INPUT):
        return unescaped(str(moves))
    if sys.stdin and sys.stdin.isatty():
        click.echo("Type the moves, then Ctrl-D (on Windows, Ctrl-Z and Enter).", err=True)
    text = read_text(STANDARD_INPUT)
    if len(text) > SLOW_TO_READ_CHARACTERS:
        click.echo("checking the moves; Ctrl-C stops", err=True)
    return text


def _report(verdict: "Attempt", end: str, shortest: int | None) -> NoReturn:
    click.echo(f"read as: {verdict.reading}\nresult: {verdict.outcome(shortest)}")
    if not verdict.solved:
        click.echo(f"stopped at: {end}")
    sys.exit(0 if verdict.solved else ANSWER_IS_NO)
