"""`puzzlekiosk study`: patterns in shortest solutions."""

import importlib.util
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import click

from puzzlekiosk.cli.solving.arguments import combined, goal_option, hanoi_end_options, hanoi_ends
from puzzlekiosk.errors import InputError, NoSolutionError

if TYPE_CHECKING:
    from puzzlekiosk.outputs import Output
    from puzzlekiosk.tools.study.report import Report
    from puzzlekiosk.tools.study.survey import Survey

    Csv = Output | Literal["-"] | None

MAX_SAMPLE = 10_000
PLOT_SUFFIXES = (".png", ".svg", ".pdf")


def _csv_output(_context: click.Context, _option: click.Parameter, path: Path | None) -> "Csv":
    """A study may take minutes, so a file that cannot be written is refused before it starts."""
    from puzzlekiosk.outputs import Output
    from puzzlekiosk.tools.study.report import is_csv_of_study

    if path is None:
        return None
    return "-" if path == Path("-") else Output(path, is_csv_of_study)


def _plot_output(_context: click.Context, _option: click.Parameter, path: Path | None) -> "Output | None":
    if path is None:
        return None
    if path.suffix.lower() not in PLOT_SUFFIXES:
        raise click.BadParameter(f"the name must end in one of {', '.join(PLOT_SUFFIXES)}")
    if importlib.util.find_spec("matplotlib") is None:
        raise InputError(f"plots need matplotlib; get it with: {sys.executable} -m pip install matplotlib")
    from puzzlekiosk.outputs import Output
    from puzzlekiosk.tools.study.plots import is_plot

    return Output(path, is_plot)


_FILE = click.Path(dir_okay=False, allow_dash=True, path_type=Path)
_output_options = combined(
    click.option(
        "--csv", type=_FILE, callback=_csv_output, help="Also save the table as CSV; - prints the CSV."
    ),
    click.option("--plot", type=_FILE, callback=_plot_output, help="Also save a plot: .png, .svg or .pdf."),
)
_slide_options = combined(
    click.option(
        "--size",
        type=click.Choice(["3x3", "4x4"], case_sensitive=False),
        help="3x3 (the default) studies every board, 4x4 a random sample.",
    ),
    goal_option,
    click.option(
        "--sample",
        type=click.IntRange(1, MAX_SAMPLE),
        default=100,
        show_default=True,
        metavar="N",
        help="How many 4x4 boards to study.",
    ),
    click.option("--seed", default=0, show_default=True, help="The same seed gives the same sample."),
    _output_options,
)


@click.group("study")
def command() -> None:
    """Look for patterns in shortest solutions: a table, CSV or a plot.

    All but `discs` study the sliding puzzle. A board's distance is the fewest moves that solve it.

    \b
    Examples:
      puzzlekiosk study distances --plot distances.png
      puzzlekiosk study estimates --size 4x4 --csv estimates.csv
    """


def _add_topic(name: str, purpose: str, example: str) -> None:
    @command.command(name, help=f"{purpose}\n\n\b\nExample:\n  puzzlekiosk study {name} {example}")
    @_slide_options
    def study_topic(csv: "Csv", plot: "Output | None", **which_boards: Any) -> None:
        from puzzlekiosk.tools.study import topics

        _give(getattr(topics, name)(_survey(**which_boards)), csv, plot)


_add_topic("distances", "How many boards lie at each distance from the goal.", "--goal spiral")
_add_topic("hardest", "The ten boards furthest from the goal.", "--plot hardest.png")
_add_topic(
    "estimates", "How near each estimate comes to the true distance from the goal.", "--size 4x4 --sample 500"
)
_add_topic("tiles", "How often each tile moves in a shortest solution.", "--csv tiles.csv")


@command.command()
@click.argument("board", required=False)
@_slide_options
def solutions(board: str | None, csv: "Csv", plot: "Output | None", **which_boards: Any) -> None:
    """How many shortest solutions the boards have.

    With a BOARD, it counts that board's shortest solutions by their first move.

    \b
    Example:
      puzzlekiosk study solutions "8 6 7/2 5 4/3 0 1"
    """
    from puzzlekiosk.puzzles.slide.notation import why_impossible
    from puzzlekiosk.reading.slide.boards import read_board
    from puzzlekiosk.tools.study import topics

    if board is None:
        _give(topics.solutions(_survey(**which_boards)), csv, plot)
        return
    start = read_board(board)
    size = _size_of(start)
    if which_boards.pop("size") not in (None, size):
        raise InputError(f"the board is {size}; leave --size out")
    survey = _survey(size, **which_boards)
    if reason := why_impossible(start, survey.goal):
        raise NoSolutionError(reason)
    _give(topics.solutions_of(survey, start), csv, plot)


@command.command()
@click.argument("discs", required=False)
@hanoi_end_options
@_output_options
def discs(discs: str | None, start: str | None, goal: str | None, csv: "Csv", plot: "Output | None") -> None:
    """How often each disc of the Tower of Hanoi moves in the shortest solution.

    DISCS is the number of discs. Leave it out if --from or --to lists the discs.

    \b
    Examples:
      puzzlekiosk study discs 8
      puzzlekiosk study discs --from "3/2 1/" --to "2 1/3/"
    """
    from puzzlekiosk.tools.study import topics

    _give(topics.discs(*hanoi_ends(discs, start, goal)), csv, plot)


def _survey(size: str | None, goal: str | None, sample: int, seed: int) -> "Survey":
    from puzzlekiosk.reading.slide.boards import read_board, read_goal
    from puzzlekiosk.reading.slide.cells import read_size
    from puzzlekiosk.runtime.progress_bar import progress_bar
    from puzzlekiosk.tools.study.survey import Survey

    progress = click.get_current_context().with_resource(progress_bar("Studying"))
    if size is None and goal is not None and any(map(str.isdigit, goal)):
        size = _size_of(read_board(goal))
    return Survey(read_goal(goal, read_size(size or "3x3")), sample, seed, progress)


def _give(report: "Report", csv: "Csv", plot: "Output | None") -> None:
    from puzzlekiosk.tools.study.report import as_csv, print_table

    click.get_current_context().close()  # takes the progress bar down
    if csv == "-":
        click.echo(as_csv(report), nl=False)
    else:
        print_table(report, sys.stdout)
        sys.stdout.flush()
        if csv is not None:
            csv.write(as_csv(report).encode())
    if plot is not None:
        from puzzlekiosk.tools.study.plots import save_plot

        save_plot(report, plot)


def _size_of(board: tuple[int, ...]) -> str:
    from puzzlekiosk.puzzles.slide.rules import shape_of

    if (size := str(shape_of(board))) not in ("3x3", "4x4"):
        raise InputError(f"a study is of 3x3 or 4x4 boards, not {size}")
    return size
