"""What a study found, and its two forms as text."""

import re
from dataclasses import dataclass
from typing import Literal, TextIO

from rich.console import Console
from rich.table import Column, Table

from puzzlekiosk.outputs import beginning_with, csv_text
from puzzlekiosk.puzzles.slide.estimates import ESTIMATES
from puzzlekiosk.puzzles.slide.notation import write_board
from puzzlekiosk.puzzles.slide.rules import Board

Value = int | float | Board

# The first line of every study's CSV, so that any study may replace the table of another.
_HEADINGS = (
    "distance,boards",
    "distance,boards,with only one,mean,most",
    ",".join(("distance,boards", *ESTIMATES)),
    "board,distance,shortest solutions",
    "first tile,shortest solutions",
    "tile,mean moves",
    "disc,moves",
)
is_csv_of_study = beginning_with(rf"({'|'.join(map(re.escape, _HEADINGS))})\r?\n")


@dataclass(frozen=True)
class Report:
    title: str
    scope: str  # which boards or positions
    finding: str
    columns: tuple[str, ...]
    rows: list[tuple[Value, ...]]
    plot: Literal["bars", "boards", "solutions", "estimates", "tiles"]
    goal: Board = ()  # for the "tiles" plot, which lays the tiles out as the goal does


def print_table(report: Report, stream: TextIO) -> None:
    table = Table(*(Column(name, justify="right") for name in report.columns), box=None, pad_edge=False)
    for row in report.rows:
        table.add_row(*(_written(value, number_format=",", places=2) for value in row))
    # Wider than any table, because a narrow terminal must not cut digits off.
    console = Console(file=stream, width=1000, markup=False, highlight=False, emoji=False)
    for part in (report.title, report.scope, "", table, "", report.finding):
        console.print(part)


def as_csv(report: Report) -> str:
    rows = ([_written(value, number_format="", places=4) for value in row] for row in report.rows)
    return csv_text([report.columns, *rows])


def _written(value: Value, number_format: str, places: int) -> str:
    if isinstance(value, tuple):
        return write_board(value)
    return format(value, f"{number_format}.{places}f" if isinstance(value, float) else number_format)
