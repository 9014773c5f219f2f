import os
from pathlib import Path

import click

DAYS_SHOWN = 14


@click.command("stats")
@click.option(
    "--days",
    type=click.IntRange(min=1),
    metavar="N",
    help=f"Show only the latest N days of use.  [default: {DAYS_SHOWN} in the tables, all in CSV]",
)
@click.option("--csv", "csv_path", metavar="FILE", help="Write the counts as CSV; - is standard output.")
def command(days: int | None, csv_path: str | None) -> None:
    """Show the anonymous daily statistics, the latest faults, and any button that seems dead.

    It reads the service's statistics if one is installed, and otherwise those of `sim` and `run`.

    \b
    Examples:
      puzzlekiosk stats
      puzzlekiosk stats --csv counts.csv
    """
    from rich.console import Console

    from puzzlekiosk.folders import HOME_VARIABLE, SERVICE_FOLDER, state_folder
    from puzzlekiosk.outputs import Output
    from puzzlekiosk.runtime.storage.saver import SAVE_AFTER_MS
    from puzzlekiosk.tools import stats

    has_service = not os.environ.get(HOME_VARIABLE) and SERVICE_FOLDER.exists()
    folder = SERVICE_FOLDER if has_service else state_folder()
    counts, faults = stats.read_statistics(folder)
    if csv_path:
        text = stats.as_csv(stats.latest_days(counts, days) if days else counts)
        if csv_path == "-":
            click.echo(text, nl=False)
        else:
            Output(Path(csv_path), stats.is_csv_of_counts).write(text.encode())
        return
    if counts or faults:
        click.echo(f"Counted in {folder}")
        Console().print(*stats.report(counts, faults, days or DAYS_SHOWN), sep="\n")
    else:
        click.echo(f"No counts have been saved yet in {folder}")
    click.echo(
        f"A running kiosk saves new counts when a visit ends, or after {SAVE_AFTER_MS // 60_000} minutes.",
        err=True,
    )
