"""`puzzlekiosk print`: a sign for the cabinet, and worksheets."""

from pathlib import Path
from random import randrange

import click

from puzzlekiosk.messages import languages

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
    help="The HTML file to write, or - for standard output; by default a new file in this folder.",
)


@click.group("print")
def command() -> None:
    """Make a sign or a worksheet, which any browser prints on A4 or Letter.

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

    _save(make_label(load_settings(config), language), output or Path(f"label-{language}.html"))


@command.command()
@click.option(
    "--seed",
    type=click.IntRange(0, MAX_SEED),
    help="The same seed gives the same problems. By default a new one, which is printed on each page.",
)
@_language
@_output
def worksheet(seed: int | None, language: str, output: Path | None) -> None:
    """Eighteen graded problems on three pages, and an answer sheet.

    \b
    Example:
      puzzlekiosk print worksheet --seed 7
    """
    from puzzlekiosk.tools.printing.worksheet import make_worksheet

    seed = randrange(10_000) if seed is None else seed
    _save(make_worksheet(seed, language), output or Path(f"worksheet-{seed}-{language}.html"))


def _save(html: str, path: Path) -> None:
    # As bytes, so that Chinese survives a console with another code page.
    with click.open_file(path, "wb") as file:
        file.write(html.encode("utf-8"))
    if path != Path("-"):
        click.echo(f"Wrote {path}. Open it in a browser and print it.")
