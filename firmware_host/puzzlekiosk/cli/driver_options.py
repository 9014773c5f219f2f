"""The options of `init` that come from the drivers' records."""

from collections.abc import Mapping

import click

from puzzlekiosk.errors import InputError
from puzzlekiosk.messages.english import listed
from puzzlekiosk_hw.drivers import DEFAULT_DRIVER, DRIVERS
from puzzlekiosk_hw.drivers.hub75 import BONNETS

_ADDRESSES = {name: driver.address for name, driver in DRIVERS.items() if driver.address}
_HELP_OF_KEY = {address.key: address.help for address in _ADDRESSES.values()}
_CONTROLLERS = [name for name, driver in DRIVERS.items() if driver.controller]
_DRIVERS_OF_BUILD = {"tv": ["screen"], "hub75": ["hub75", *_CONTROLLERS]}


def _takers(key: str) -> str:
    return " or ".join(name for name, address in _ADDRESSES.items() if address.key == key)


OPTIONS = (
    click.Option(
        ["--driver"],
        type=click.Choice(list(DRIVERS), case_sensitive=False),
        default=DEFAULT_DRIVER,
        help=f"What sends the picture. {listed(_CONTROLLERS)} light a WLED board, and need no Pi.  "
        "[default: the build's]",
    ),
    click.Option(
        ["--bonnet"],
        type=click.Choice(list(BONNETS), case_sensitive=False),
        help="For hub75: whether the board on the Pi has one socket or three.  [default: plain]",
    ),
    *(click.Option([f"--{key}"], help=f"For {_takers(key)}: {text}.") for key, text in _HELP_OF_KEY.items()),
)


def pair_up(build: str | None, driver: str | None) -> tuple[str, str]:
    """Returns the build and the driver. If only one is given, the other follows from it."""
    build = build or ("hub75" if driver == "hub75" else "reference")
    suited = _DRIVERS_OF_BUILD.get(build, [DEFAULT_DRIVER, *(name for name in DRIVERS if name != "hub75")])
    if driver and driver not in suited:
        raise InputError(f"--build {build} cannot use --driver {driver}; its own is {suited[0]}")
    return build, driver or suited[0]


def address_of(driver: str, given: Mapping[str, str | None]) -> str | None:
    wanted = _ADDRESSES[driver].key if driver in _ADDRESSES else ""
    for key in _HELP_OF_KEY:
        if bool(given[key]) != (key == wanted):
            raise InputError(f"--{key} and --driver {_takers(key)} go together")
    return given.get(wanted)
