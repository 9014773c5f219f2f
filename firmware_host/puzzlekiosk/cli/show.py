"""`puzzlekiosk show`: plays someone's moves on the matrix."""

import signal
import sys
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NoReturn

import click

from puzzlekiosk.cli.solving.arguments import (
    DASHES_ALLOWED,
    FROM_A_FILE,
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
from puzzlekiosk.cli.solving.progress import ProgressLine
from puzzlekiosk.errors import InputError

if TYPE_CHECKING:
    from contextlib import AbstractContextManager

    from puzzlekiosk.puzzles.puzzle import AnyProblem
    from puzzlekiosk.puzzles.slide.rules import Shape
    from puzzlekiosk.reading.proposals import Question
    from puzzlekiosk.showing.following import Stage

_FILE = click.Path(dir_okay=False, path_type=Path)


stage_options = combined(
    click.option(
        "--delay", "delay_ms", type=int, metavar="MS", help="Milliseconds for each move.  [default: 1000]"
    ),
    click.option("--config", type=click.Path(path_type=Path), help="The matrix's settings file."),
    click.option(
        "--port", type=click.IntRange(0, 65535), metavar="N", help="The page's port.  [default: any free one]"
    ),
    click.option("--no-browser", is_flag=True, help="Print the page's address, and do not open it."),
    click.option("--gif", type=_FILE, help="Save the show as an animation."),
    click.option("--wire", type=_FILE, help="Save every frame's bytes, as the LEDs would get them."),
    click.option("--leds", is_flag=True, help="Play on the LEDs that --config describes."),
    click.option("--serial", metavar="PORT", help="Play on the running cabinet at this serial port."),
)
WHERE = (
    "The show opens in your browser, unless you give --gif, --wire, --leds or --serial. "
    "The verdict and the exit status are those of `check`."
)


@click.group("show")
def command() -> None:
    """Play someone's moves on the matrix as they come, then judge them as `check` does.

    \b
    Examples:
      python -u my_hanoi.py | puzzlekiosk show hanoi 4
      puzzlekiosk show slide "1 2 3/4 0 5/7 8 6" --moves "5 6" --gif mine.gif
    """


@command.command(context_settings=DASHES_ALLOWED, epilog=WHERE)
@slide_arguments
@mover_option
@moves_options
@stage_options
def slide(
    board: str | None,
    goal: str | None,
    size: "Shape | None",
    directions: Literal["tile", "gap"] | None,
    **rest: Any,
) -> None:
    """Play moves on a sliding puzzle: tiles, letters, words or arrows.

    BOARD is the start: the tiles row by row, with 0 for the gap.

    \b
    Examples:
      puzzlekiosk show slide "1 2 3/4 0 5/7 8 6" --moves "5 6"
      python -u my_search.py | puzzlekiosk show slide 123405786 --directions gap
    """
    _show(slide_question(board, goal, size, directions), **rest)


@command.command(context_settings=DASHES_ALLOWED, epilog=WHERE)
@hanoi_arguments
@moves_options
@stage_options
def hanoi(discs: str | None, start: str | None, goal: str | None, pegs: int, rule: str, **rest: Any) -> None:
    """Play moves on the Tower of Hanoi: AC, 1 3, or "Move disk 1 from A to C".

    DISCS is the number of discs. Leave it out if --from or --to lists the discs.

    \b
    Examples:
      python -u my_hanoi.py | puzzlekiosk show hanoi 4
      puzzlekiosk show hanoi 2 --moves "AB AC BC" --gif mine.gif
    """
    _show(hanoi_question(discs, start, goal, pegs, rule), **rest)


def _show(
    question: "Question",
    moves: str | None,
    as_json: bool,
    require_shortest: bool,
    **where: Any,
) -> NoReturn:
    from puzzlekiosk.checking import Checker
    from puzzlekiosk.cli.solving.verdicts import report, status_of
    from puzzlekiosk.runtime.cabinet import stop_signals
    from puzzlekiosk.showing.following import show
    from puzzlekiosk.showing.pipe import standard_input

    progress, stage = ProgressLine(), _stage(question.problem, **where)
    checker = Checker(question, lambda nodes: progress.show(f"searching: {nodes:,} nodes"))
    text = typed_moves(moves)
    with progress, ExitStack() as handlers:
        # These signals act as Ctrl-C does, so that the LEDs go dark and no half-written file is left.
        for number in stop_signals():
            handlers.callback(signal.signal, number, signal.signal(number, signal.default_int_handler))
        verdict = show(checker, standard_input() if text is None else text, stage)
    with naming_files(moves, FROM_A_FILE):
        report(verdict, checker.impossible, as_json)
    sys.exit(status_of(verdict, require_shortest))


def _stage(
    problem: "AnyProblem",
    delay_ms: int | None,
    config: Path | None,
    port: int | None,
    no_browser: bool,
    gif: Path | None,
    wire: Path | None,
    leds: bool,
    serial: str | None,
) -> "AbstractContextManager[Stage]":
    from puzzlekiosk.kiosk.options import MAX_DELAY_MS
    from puzzlekiosk.runtime.settings import load_settings
    from puzzlekiosk.showing import live
    from puzzlekiosk.showing.panel import settings_for

    if bool(gif or wire) + leds + (serial is not None) + (port is not None) > 1:
        raise InputError("give one place for the show: files (--gif, --wire), --leds, --serial or --port")
    if not 0 <= (delay_ms or 0) <= MAX_DELAY_MS:
        raise InputError(f"--delay is from 0 to {MAX_DELAY_MS} ms, not {delay_ms}")
    if serial is not None:
        return live.cabinet_at(serial, load_settings(config), delay_ms)
    if leds and config is None:
        raise InputError(
            "--leds needs --config, a file that gives max_milliamps; `puzzlekiosk init` writes one"
        )
    settings = settings_for(problem, config)
    if leds:
        settings.insist_on_current_limit(config)
        return live.leds(settings, delay_ms)
    if gif or wire:
        from puzzlekiosk.showing.camera import files

        return files(settings, delay_ms, config, gif, wire)
    return live.simulator(settings, delay_ms, port or 0, not no_browser)
