"""`puzzlekiosk init`."""

import re
import sys
from pathlib import Path

import click
from click.core import ParameterSource

from puzzlekiosk.errors import InputError
from puzzlekiosk.messages.english import quoted

MAX_SUPPLY_AMPS = 100


class _WithDriverOptions(click.Command):
    """Adds the drivers' options only when asked, so that `puzzlekiosk --help` does not load the drivers."""

    def get_params(self, ctx: click.Context) -> list[click.Parameter]:
        from puzzlekiosk.cli.driver_options import OPTIONS

        params, before_force = super().get_params(ctx), len(self.params) - 1
        return [*params[:before_force], *OPTIONS, *params[before_force:]]


@click.command(cls=_WithDriverOptions)
@click.argument(
    "file", type=click.Path(dir_okay=False, allow_dash=True, path_type=Path), default="kiosk.toml"
)
@click.option(
    "--build",
    type=click.Choice(["reference", "classroom", "hub75", "tv"], case_sensitive=False),
    default="reference",
    show_default=True,
    help="reference is 32x32 NeoPixels with lamps and a buzzer, classroom one 16x16 NeoPixel panel, "
    "hub75 a 64x64 HUB75 panel, and tv any screen.",
)
@click.option("--size", metavar="WxH", help="The matrix's size in LEDs, as 64x32.  [default: the build's]")
@click.option(
    "--supply-amps", metavar="A", help="The amps on the label of the LEDs' 5 V supply. A TV needs none."
)
@click.option("--force", is_flag=True, help="Replace FILE, and keep the old one with .old after its name.")
def command(
    file: Path,
    build: str,
    size: str | None,
    supply_amps: str | None,
    driver: str,
    bonnet: str | None,
    force: bool,
    **addresses: str | None,
) -> None:
    """Write commented settings for a build and its power supply.

    FILE is kiosk.toml unless you name another; - prints the settings. Other commands take the file with
    --config.

    \b
    Examples:
      sudo puzzlekiosk init /etc/puzzlekiosk.toml --supply-amps 10
      puzzlekiosk init --build hub75 --size 64x32 --supply-amps 4
      puzzlekiosk init --build classroom --supply-amps 3 --driver ddp --host wled.local
    """
    from puzzlekiosk.cli.driver_options import address_of, pair_up
    from puzzlekiosk.tools.init import refuse_an_older_pi, settings_text, write_settings
    from puzzlekiosk_hw.drivers import DRIVERS

    build, driver = pair_up(_if_given("build"), _if_given("driver"))
    address = address_of(driver, addresses)
    if bonnet and driver != "hub75":
        raise InputError("--bonnet is for --build hub75, on a Pi 5")
    refuse_an_older_pi(driver)
    printing, sides = str(file) == "-", None if size is None else _read_size(size)
    if not printing and file.is_file() and not force:
        raise InputError(f"{file} exists already; --force replaces it and keeps a copy")
    amps = _read_amps(supply_amps or _ask_amps()) if DRIVERS[driver].load else 0
    text = settings_text(build, amps, driver, address, sides, **({"bonnet": bonnet} if bonnet else {}))
    if printing:
        click.echo(text, nl=False)
        return
    write_settings(file, text)
    click.echo(f"Wrote {file}. Give it to other commands with --config.")


def _if_given(option: str) -> str | None:
    context = click.get_current_context()
    return None if context.get_parameter_source(option) == ParameterSource.DEFAULT else context.params[option]


def _read_size(text: str) -> tuple[int, int]:
    from puzzlekiosk.runtime.settings.sections import MAX_SIDE, MIN_SIDE
    from puzzlekiosk.tools.setup.questions import read_size

    if not (size := read_size(text, MIN_SIDE, (MAX_SIDE, MAX_SIDE))):
        raise InputError(
            f"--size: found {quoted(text)}; allowed: width and height from {MIN_SIDE} to {MAX_SIDE}, as 64x32"
        )
    return size


def _ask_amps() -> str:
    if not (sys.stdin and sys.stdin.isatty()):
        raise InputError("give --supply-amps, from the label of the LEDs' power supply; it is never guessed")
    return str(click.prompt("How many amps does the label of the LEDs' 5 V supply give", err=True))


def _read_amps(text: str) -> float:
    from puzzlekiosk.reading.text import plain

    found = re.fullmatch(r"([0-9]{1,6}(?:[.,][0-9]{1,2})?) *(a|amps?|ma|)", plain(text).strip())
    amps = float(found[1].replace(",", ".")) / (1000 if found[2] == "ma" else 1) if found else 0
    if not 0 < amps <= MAX_SUPPLY_AMPS:
        raise InputError(
            f"--supply-amps: found {quoted(text)}; allowed: up to {MAX_SUPPLY_AMPS}, as 10 or 2.5"
        )
    return amps
