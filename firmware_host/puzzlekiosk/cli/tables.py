"""`puzzlekiosk tables`"""

import click

SIZE = click.Choice(["small", "medium", "large"], case_sensitive=False)


@click.group()
def command() -> None:
    """Look after the tables that make the 15-puzzle's search fast.

    \b
    Example:
      puzzlekiosk tables build
    """


@command.command()
@click.option(
    "--size",
    type=SIZE,
    help="3, 90 or 250 MB; larger tables search faster.  [default: the largest that the memory allows]",
)
def build(size: str | None) -> None:
    """Build the tables, or mend damaged ones.

    They are kept in your cache folder, or under PUZZLEKIOSK_HOME if that is set. Good tables are not built
    again.

    \b
    Examples:
      puzzlekiosk tables build
      puzzlekiosk tables build --size medium
    """
    from puzzlekiosk.folders import tables_folder
    from puzzlekiosk.runtime.progress_bar import progress_bar
    from puzzlekiosk.search import tables

    size, folder = size or tables.largest_affordable(), tables_folder()
    with progress_bar(f"Building the {size} tables") as progress:
        built = tables.build(size, folder, progress)
    click.echo(f"The {size} tables are {'now' if built else 'already'} in {folder}")
