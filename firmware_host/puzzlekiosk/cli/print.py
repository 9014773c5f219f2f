"""`puzzlekiosk print`: a sign for the cabinet, worksheets, and cutting templates."""

import re
from collections.abc import Callable, Iterable
from pathlib import Path
from random import randrange

import click

from puzzlekiosk.messages import languages
from puzzlekiosk.reading.text import plain

MAX_SEED = 999_999_999


def _check_output(_context: click.Context, _option: click.Parameter, path: Path | None) -> Path | None:
    if path not in (None, Path("-")) and path.suffix.lower() not in (".html", ".htm"):
        raise click.BadParameter("the name must end in .html; a browser prints that, or saves it as a PDF")
    return path


_language = click.option(
    "--language",
    "--lang",
    type=click.Choice(languages(), case_sensitive=False),
    default="en",
    show_default=True,
    help="The language of the words.",
)
_output = click.option(
    "--output",
    "-o",
    type=click.Path(dir_okay=False, allow_dash=True, path_type=Path),
    callback=_check_output,
    help="The HTML file to write, or - for standard output.  [default: a file in this folder]",
)


@click.group("print")
def command() -> None:
    """Make a worksheet, a sign for the cabinet, or cutting templates.

    Worksheets and signs are HTML files, which any browser prints on A4 or Letter.

    \b
    Examples:
      puzzlekiosk print label --config kiosk.toml
      puzzlekiosk print worksheet --seed 7 --language zh
    """


@command.command()
@click.option("--config", type=click.Path(path_type=Path), help="The cabinet's settings file.")
@_language
@_output
def label(config: Path | None, language: str, output: Path | None) -> None:
    """A one-page sign that matches the cabinet's games, matrix and buttons.

    \b
    Example:
      puzzlekiosk print label --config kiosk.toml --language zh
    """
    from puzzlekiosk.runtime.settings import load_settings
    from puzzlekiosk.tools.printing.label import make_label

    settings = load_settings(config)
    _save(make_label(settings, language), output, f"label-{language}.html", settings.files(config))


@command.command()
@click.option(
    "--seed",
    type=click.IntRange(0, MAX_SEED),
    metavar="N",
    help="The same seed gives the same problems. Each page shows its seed.  [default: a new one]",
)
@_language
@_output
def worksheet(seed: int | None, language: str, output: Path | None) -> None:
    """Twenty-two graded problems on four pages, and their answers.

    \b
    Example:
      puzzlekiosk print worksheet --seed 7
    """
    from puzzlekiosk.tools.printing.worksheet import make_worksheet

    seed = randrange(10_000) if seed is None else seed
    _save(make_worksheet(seed, language), output, f"worksheet-{seed}-{language}.html")


def _millimetres(least: float, most: float) -> Callable[[object], float]:
    def mm(value: object) -> float:
        found = re.fullmatch(r"([0-9]{1,3}(?:[.,][0-9]{1,2})?) *(?:mm)?", plain(str(value)).strip())
        if not found or not least <= (length := float(found[1].replace(",", "."))) <= most:
            raise click.BadParameter(f"give millimetres, from {least:g} to {most:g}")
        return length

    return mm


@command.command()
@click.option("--config", type=click.Path(path_type=Path), help="The cabinet's settings file.")
@click.option(
    "--pitch",
    type=_millimetres(1, 100),
    help="The distance from one LED to the next.  [default: 10; HUB75: 3]",
)
@click.option(
    "--depth",
    type=_millimetres(1, 100),
    help="The distance from the LEDs to the diffuser.  [default: the pitch]",
)
@click.option(
    "--thickness",
    type=_millimetres(0.1, 10),
    default=1,
    show_default=True,
    help="How thick the grid's strips are.",
)
@click.option(
    "--hole",
    type=_millimetres(6, 100),
    default=30,
    show_default=True,
    help="The diameter of an arrow button's hole.",
)
@click.option(
    "--output",
    "-o",
    type=click.Path(dir_okay=False, allow_dash=True, path_type=Path),
    help="The SVG file to write, or - for standard output.  [default: grid.svg]",
)
def grid(
    config: Path | None,
    pitch: float | None,
    depth: float | None,
    thickness: float,
    hole: float,
    output: Path | None,
) -> None:
    """Cutting templates for the light grid and the button plate, at full size.

    Lengths are in millimetres. Give the SVG file to a laser cutter, or print it at 100%.

    \b
    Example:
      puzzlekiosk print grid --config kiosk.toml --thickness 1.5
    """
    from puzzlekiosk.runtime.settings import load_settings
    from puzzlekiosk.tools.printing.grid import make_grid

    if output not in (None, Path("-")) and output.suffix.lower() != ".svg":
        raise click.BadParameter("the name must end in .svg", param_hint="--output")
    settings = load_settings(config)
    svg = make_grid(settings, pitch, depth, thickness, hole)
    _save(svg, output, "grid.svg", settings.files(config), "Give it to a laser cutter, or print it at 100%.")


def _save(
    text: str,
    path: Path | None,
    usual_name: str,
    inputs: Iterable[Path] = (),
    then: str = "Open it in a browser and print it.",
) -> None:
    from puzzlekiosk.outputs import Output
    from puzzlekiosk.tools.printing.sheet_files import free_name, is_sheet, stamped

    data = stamped(text.encode())  # Bytes keep Chinese whole on a console with another code page.
    if path == Path("-"):
        click.echo(data, nl=False)
        return
    path = path or free_name(Path(usual_name))
    Output(path, is_sheet, inputs).write(data)
    click.echo(f"Wrote {path}. {then}")
