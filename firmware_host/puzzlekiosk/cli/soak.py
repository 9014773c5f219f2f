import math
from pathlib import Path

import click

MAX_DAYS = 3650
COLUMNS = ("visitors", "inputs", "games", "wins", "faults", "frames")


@click.command("soak")
@click.option(
    "--days",
    type=click.FloatRange(0, MAX_DAYS, min_open=True),
    default=1.0,
    show_default=True,
    metavar="N",
    help="How many days to simulate; a fraction will do.",
)
@click.option("--seed", type=int, help="The same seed repeats an earlier run.  [default: a new one]")
@click.option(
    "--years-on",
    type=click.IntRange(0, 100),
    default=0,
    metavar="N",
    help="Start as if the kiosk had been running for this many years.",
)
@click.option("--config", type=click.Path(path_type=Path), help="The settings file to try.")
def command(days: float, seed: int | None, years_on: int, config: Path | None) -> None:
    """Put the kiosk through days of simulated visitors and faults, on a virtual clock.

    It checks the kiosk's promises: that it never crashes, keeps to its limits on current and flashing,
    returns to attract mode, and loses no saved count. It touches no device and no stored statistics. The
    exit status is 1 if a promise is broken.

    \b
    Example:
      puzzlekiosk soak --days 1 --seed 7
    """
    import logging
    import secrets
    import shlex
    from tempfile import TemporaryDirectory

    from puzzlekiosk.runtime.progress_bar import progress_bar
    from puzzlekiosk.runtime.settings import load_settings
    from puzzlekiosk.tools.soak.promises import BrokenPromiseError
    from puzzlekiosk.tools.soak.schedule import soak

    if math.isnan(days):
        raise click.BadParameter("it must be a number", param_hint="--days")
    settings = load_settings(config)
    seed = secrets.randbits(31) if seed is None else seed
    logging.disable(logging.WARNING)  # The faults are planted, so their reports are no news.
    click.get_current_context().call_on_close(lambda: logging.disable(logging.NOTSET))
    print("day", *(f"{name:>9}" for name in COLUMNS), " memory blocks", flush=True)
    try:
        with (
            TemporaryDirectory(prefix="puzzlekiosk-soak-") as folder,
            progress_bar(f"Seed {seed}") as progress,
        ):
            for number, day in enumerate(soak(settings, Path(folder), days, seed, years_on, progress), 1):
                tallies = (f"{day.tally[name]:9}" for name in COLUMNS)
                print(f"{number:3}", *tallies, f"{day.memory_blocks:14}", flush=True)
    except BrokenPromiseError as error:
        again = ["puzzlekiosk", "soak", "--days", str(days), "--seed", str(seed)]
        again += ["--years-on", str(years_on)] * bool(years_on) + ["--config", str(config)] * bool(config)
        click.echo(f"Failed: {error}\nRepeat it with: {shlex.join(again)}")
        raise click.exceptions.Exit(1) from None
    click.echo(f"Every promise held, with seed {seed}.")
