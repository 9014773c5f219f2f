"""A report as a picture. Only this module needs matplotlib."""

import io
from pathlib import Path
from textwrap import shorten
from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator

from puzzlekiosk.outputs import Output, head_of
from puzzlekiosk.puzzles.slide.rules import GAP, Board, shape_of
from puzzlekiosk.tools.study.report import Report

# Okabe and Ito's colours, which colour-blind readers can tell apart; the markers do the same in grey print.
BLUE, ORANGE, GREEN, GREY = "#0072b2", "#d55e00", "#009e73", "#555555"
LINE_STYLES = ((BLUE, "o"), (ORANGE, "s"), (GREEN, "^"))
PALE = "#d6e8f5"
BOARDS_IN_A_ROW = 5
CREATOR = "puzzlekiosk study, with Matplotlib"
MOST_BYTES = 2**22


def is_plot(path: Path) -> bool:
    return CREATOR.encode() in head_of(path, MOST_BYTES)


def save_plot(report: Report, output: Output | Path) -> None:
    figure = Figure(figsize=(8, 5), dpi=120, layout="constrained")
    grid = figure.add_gridspec(2, 1, height_ratios=(1, 6.5))
    heading, body = figure.add_subfigure(grid[0]), figure.add_subfigure(grid[1])
    heading.text(0.5, 0.55, report.title, ha="center", size=16, weight="bold")
    heading.text(0.5, 0.12, shorten(report.scope, 100), ha="center", color=GREY)
    if report.plot == "boards":
        _boards(report, list(body.subplots(2, BOARDS_IN_A_ROW).flat))
    else:
        draw = {"bars": _bars, "solutions": _solutions, "estimates": _estimates, "tiles": _tiles}[report.plot]
        draw(report, body.subplots())
    picture = io.BytesIO()  # Matplotlib wants to seek, which a pipe cannot.
    figure.savefig(picture, format=output.suffix[1:].lower(), metadata={"Creator": CREATOR})
    with output.open("wb") as file:
        file.write(picture.getvalue())


def _bars(report: Report, axes: Axes) -> None:
    places, heights = _column(report, 0), _column(report, 1)
    bars = axes.bar(list(map(str, places)), np.array(heights, float), color=BLUE)
    axes.set_xticks(range(0, len(places), 1 + len(places) // 22))
    _label(axes, *report.columns)
    axes.set_ylim(top=1.08 * max([1, *heights]))
    if max(heights, default=0) > 1e6:
        axes.set(ylim=(0.5, 2.0 * max(heights)), yscale="log")
    elif len(places) <= 12:
        axes.bar_label(bars, [f"{height:,}" for height in heights], padding=2)


def _solutions(report: Report, axes: Axes) -> None:
    _lines(report, axes, ["most", "mean"])
    _label(axes, "distance", "shortest solutions")


def _estimates(report: Report, axes: Axes) -> None:
    distances = _column(report, 0)
    axes.plot(distances, distances, "--", color=GREY, label="true distance")
    _lines(report, axes, list(report.columns[:1:-1]))
    _label(axes, "distance", "moves")


def _tiles(report: Report, axes: Axes) -> None:
    means = dict(zip(_column(report, 0), _column(report, 1), strict=True))
    least, most = min(means.values()), max(means.values())
    for tile, (x, y) in _lay_out(axes, report.goal):
        share = (means[tile] - least) / (most - least or 1)
        ink = "white" if share > 0.55 else "black"
        axes.add_patch(_square(x, y, colormaps["Blues"](0.12 + 0.8 * share)))
        axes.text(x, y - 0.1, str(tile), ha="center", va="center", size=24, weight="bold", color=ink)
        axes.text(x, y + 0.25, f"{means[tile]:.2f} moves", ha="center", va="center", color=ink)


def _boards(report: Report, panels: list[Axes]) -> None:
    for axes in panels:
        axes.set_axis_off()
    for axes, board, moves in zip(panels, _column(report, 0), _column(report, 1), strict=False):
        axes.set_title(f"{moves} moves", pad=0)
        for tile, (x, y) in _lay_out(axes, board):
            axes.add_patch(_square(x, y, PALE))
            axes.text(x, y + 0.03, str(tile), ha="center", va="center", size=44 / shape_of(board).rows)


def _lay_out(axes: Axes, board: Board) -> list[tuple[int, tuple[int, int]]]:
    """Makes the axes a board, and says where each tile's centre is."""
    side = shape_of(board).rows
    axes.set(xlim=(-0.75, side - 0.25), ylim=(side - 0.4, -0.6), aspect="equal")
    axes.set_axis_off()
    return [(tile, (cell % side, cell // side)) for cell, tile in enumerate(board) if tile != GAP]


def _square(x: int, y: int, colour: Any) -> Rectangle:
    return Rectangle((x - 0.47, y - 0.47), 0.94, 0.94, facecolor=colour)


def _lines(report: Report, axes: Axes, names: list[str]) -> None:
    for name, (colour, marker) in zip(names, LINE_STYLES, strict=False):
        values = _column(report, report.columns.index(name))
        axes.plot(_column(report, 0), values, color=colour, marker=marker, markersize=4, label=name)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.legend(frameon=False)


def _label(axes: Axes, across: str, up: str) -> None:
    axes.set_xlabel(across, size=12)
    axes.set_ylabel(up, size=12)
    axes.set_ylim(bottom=0)
    axes.yaxis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10], integer=True))
    axes.yaxis.set_major_formatter("{x:,.0f}")
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(axis="y", color="#e5e5e5")
    axes.set_axisbelow(True)


def _column(report: Report, index: int) -> list[Any]:
    return [row[index] for row in report.rows]
