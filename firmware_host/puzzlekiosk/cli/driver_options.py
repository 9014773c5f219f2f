"""The options of `init` that come from the drivers' records."""

from collections.abc import Mapping

import click

from puzzlekiosk.errors import InputError
from puzzlekiosk.messages.english import listed
from puzzlekiosk_hw.drivers import DEFAULT_DRIVER, DRIVERS

_ADDRESSES = {name: driver.address for name, driver in DRIVERS.items() if driver.address}
_HELP_OF_KEY = {address.key: address.help for address in _ADDRESSES.values()}
_CONTROLLERS = [name for name, driver in DRIVERS.items() if driver.controller]


def _takers(key: str) -> str:
    return " or ".join(name for name, address in _ADDRESSES.items() if address.key == key)


OPTIONS = (
    click.Option(
        ["--driver"],
        type=click.Choice(list(DRIVERS), case_sensitive=False),
        default=DEFAULT_DRIVER,
        show_default=True,
        help=f"{listed(_CONTROLLERS)} light a WLED board, and need no Pi.",
    ),
    *(click.Option([f"--{key}"], help=f"For {_takers(key)}: {text}.") for key, text in _HELP_OF_KEY.items()),
)


def address_of(driver: str, given: Mapping[str, str | None]) -> str | None:
    wanted = _ADDRESSES[driver].key if driver in _ADDRESSES else ""
    for key in _HELP_OF_KEY:
        if bool(given[key]) != (key == wanted):
            raise InputError(f"--{key} and --driver {_takers(key)} go together")
    return given.get(wanted)
