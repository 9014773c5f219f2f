"""`puzzlekiosk check`: judges someone's moves, or their program."""

import sys
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NoReturn

import click

from puzzlekiosk.cli.solving.arguments import (
    DASHES_ALLOWED,
    FROM_A_FILE,
    Function,
    combined,
    hanoi_arguments,
    hanoi_question,
    mover_option,
    moves_options,
    naming_files,
    slide_arguments,
    slide_question,
    typed_moves,
)
from puzzlekiosk.cli.solving.progress import SLOW_TO_READ_CHARACTERS, ProgressLine
from puzzlekiosk.errors import InputError

if TYPE_CHECKING:
    from puzzlekiosk.judging.trials import Trial
    from puzzlekiosk.puzzles.hanoi.rules import Rule
    from puzzlekiosk.puzzles.slide.rules import Shape
    from puzzlekiosk.reading.proposals import Question


folder_options = combined(
    click.option(
        "--folder",
        type=click.Path(exists=True, file_okay=False, path_type=Path),
        metavar="DIR",
        help="Mark the moves in every file of this folder and its subfolders. No program is run.",
    ),
    click.option(
        "--csv",
        "csv_path",
        metavar="FILE",
        help="With --folder: also save the marks as CSV; - prints them. It replaces earlier marks, but never "
        "a pupil's file, a gradebook, or marks to which you have added a column.",
    ),
)
EXIT_STATUS = "The exit status is 0 if the moves or the program pass, 1 if not, and 2 if there is no verdict."


def program_option(name: str, purpose: str) -> Callable[[Function], Function]:
    rights = "It is run with your own rights, so give only a file that you trust."
    return click.option(name, metavar="FILE", help=f"{purpose} {rights}")


@click.group("check", epilog=EXIT_STATUS)
def command() -> None:
    """Judge someone's moves, or the Python program that makes them.

    It names the first illegal move, or compares the number of moves with the shortest solution.

    \b
    Examples:
      puzzlekiosk check slide "1 2 3/4 0 5/7 8 6" --moves "5 6"
      python my_hanoi.py | puzzlekiosk check hanoi 3
      puzzlekiosk check hanoi --program my_hanoi.py
    """


@command.command(context_settings=DASHES_ALLOWED, epilog=EXIT_STATUS)
@slide_arguments
@mover_option
@moves_options
@folder_options
@program_option("--program", "Try this Python solver of the 3x3, on the easiest boards first.")
@program_option("--estimate", "Try this Python estimate on all 181,440 boards of the 3x3.")
def slide(
    board: str | None,
    goal: str | None,
    size: "Shape | None",
    directions: Literal["tile", "gap"] | None,
    program: str | None,
    estimate: str | None,
    **rest: Any,
) -> None:
    """Judge moves on a sliding puzzle: tiles, letters, words or arrows.

    BOARD is the start: the tiles row by row, with 0 for the gap. Leave it out with --program or --estimate.

    \b
    Examples:
      puzzlekiosk check slide "1 2 3/4 0 5/7 8 6" --moves "5 6"
      puzzlekiosk check slide 123405786 --moves "right, down" --directions gap
      puzzlekiosk check slide --estimate my_estimate.py
    """
    if (file := estimate if program is None else program) is not None:
        from puzzlekiosk.tools.own_program import boards_trial

        others = {"BOARD": board, "--size": size not in (None, (3, 3)), "--directions": directions}
        others |= {"--estimate": program is not None and estimate}
        _check_program(file, boards_trial("estimate" if program is None else "solve", goal), others, **rest)
    _check(slide_question(board, goal, size, directions), **rest)


@command.command(context_settings=DASHES_ALLOWED, epilog=EXIT_STATUS)
@hanoi_arguments
@moves_options
@folder_options
@program_option("--program", "Try this Python program for 1 to 8 discs.")
def hanoi(
    discs: str | None,
    start: str | None,
    goal: str | None,
    pegs: int,
    rule: "Rule",
    program: str | None,
    **rest: Any,
) -> None:
    """Judge moves on the Tower of Hanoi: AC, 1 3, or "Move disk 1 from A to C".

    DISCS is the number of discs. Leave it out with --program, or if --from or --to lists the discs.

    \b
    Examples:
      puzzlekiosk check hanoi 2 --moves "AB AC BC"
      python my_hanoi.py | puzzlekiosk check hanoi 3 --to B
      puzzlekiosk check hanoi 4 --folder homework --csv marks.csv
      puzzlekiosk check hanoi --program my_hanoi.py
    """
    if program is not None:
        from puzzlekiosk.judging.trials import Towers

        others = {"DISCS": discs, "--from": start, "--to": goal, "--pegs": pegs != 3}
        _check_program(program, Towers(rule), others, **rest)
    _check(hanoi_question(discs, start, goal, pegs, rule), **rest)


def _check_program(
    file: str,
    trial: "Trial",
    others: Mapping[str, object],
    as_json: bool,
    require_shortest: bool,
    **rest: Any,
) -> NoReturn:
    """`others` are the arguments that have no meaning for a program."""
    from puzzlekiosk.cli.solving.verdicts import report_mark
    from puzzlekiosk.tools.own_program import check_file

    if rest["folder"]:
        raise InputError(
            "a folder's programs are not run here, since they would have your rights; "
            "drop them on the lesson's Class view, which runs them in the browser's sandbox"
        )
    for name, value in {**others, "--moves": rest["moves"], "--csv": rest["csv_path"]}.items():
        if value:
            raise InputError(f"leave out {name}: a program is tried alone, on cases that `check` chooses")
    with ProgressLine() as progress:
        marked = check_file(file, trial, lambda done: progress.show(f"{done.tried / done.of:.0%} tried"))
    sys.exit(report_mark(marked, as_json, require_shortest))


def _check(
    question: "Question",
    moves: str | None,
    as_json: bool,
    require_shortest: bool,
    folder: Path | None,
    csv_path: str | None,
) -> NoReturn:
    from puzzlekiosk.checking import Checker
    from puzzlekiosk.cli.solving.verdicts import mark_folder, report, status_of

    if csv_path and not folder:
        raise InputError("--csv needs --folder")
    if folder and moves is not None:
        raise InputError("give --moves or --folder, not both")
    if as_json and csv_path == "-":
        raise InputError("--json and --csv - would both write to standard output; give --csv a file")
    progress = ProgressLine()
    question = replace(question, may_lack_name=True) if folder else question
    checker = Checker(question, lambda nodes: progress.show(f"searching: {nodes:,} nodes"))
    if folder:
        verdicts = mark_folder(checker, folder, csv_path, as_json)
    else:
        with progress:
            try:
                verdicts = [checker.check(_text_of(moves))]
            except InputError as error:
                verdicts = [checker.unreadable(str(error))]
        with naming_files(moves, FROM_A_FILE):
            report(verdicts[0], checker.impossible, as_json)
    sys.exit(max(status_of(verdict, require_shortest) for verdict in verdicts))


def _text_of(moves: str | None) -> str:
    from puzzlekiosk.files import STANDARD_INPUT, read_text

    if (text := typed_moves(moves)) is not None:
        return text
    text = read_text(STANDARD_INPUT)
    if len(text) > SLOW_TO_READ_CHARACTERS:
        click.echo("checking the moves; Ctrl-C stops", err=True)
    return text
