"""The GPIO pins that buttons, lamps and the buzzer share, through gpiozero."""

import contextlib
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from puzzlekiosk_hw.pure.errors import NO_PI_LIBRARIES, DeviceError

# A gpiozero pin factory. gpiozero has no type annotations.
PinFactory = Any

_HEADER_LABELS = ("pinctrl-bcm2835", "pinctrl-bcm2711", "pinctrl-rp1")


def open_pins() -> PinFactory:
    """The factory that GPIOZERO_PIN_FACTORY names, or else lgpio's on the header's chip. Close it last.

    gpiozero would fall back through back ends that do not work on a Pi 5, and hide the first error.
    """
    with explained("the GPIO pins"):
        from gpiozero import Device

        named = os.environ.get("GPIOZERO_PIN_FACTORY", "").lower()
        if named in ("", "lgpio"):
            chip = None if named else header_chip()
            return _import_lgpio_factory()(chip=chip)
        Device.ensure_pin_factory()
        return Device.pin_factory


def header_chip() -> int:
    """The number of the header's GPIO chip, which changes from kernel to kernel while its label does not."""
    import gpiod

    denied = False
    paths = {path.resolve() for path in Path("/dev").glob("gpiochip[0-9]*")}
    for path in sorted(paths):
        try:
            with contextlib.closing(gpiod.Chip(str(path))) as chip:
                if chip.get_info().label in _HEADER_LABELS:
                    return int(path.name.removeprefix("gpiochip"))
        except PermissionError:
            denied = True
    if denied:
        raise DeviceError("this user may not open the GPIO chips; add the user to the group gpio")
    raise DeviceError(
        "this computer has no Raspberry Pi GPIO header for buttons, lamps or a buzzer; "
        "`puzzlekiosk sim` runs the simulator"
    )


@contextlib.contextmanager
def explained(what: str) -> Iterator[None]:
    """Turn any failure of the pin libraries, whose errors have no common root, into a DeviceError."""
    try:
        yield
    except DeviceError:
        raise
    except ImportError as error:
        raise DeviceError(f"{what}: {NO_PI_LIBRARIES} ({error})") from error
    except Exception as error:
        cure = "; another program, or an interface in config.txt, may have the pin"
        raise DeviceError(f"{what}: {str(error) or type(error).__name__}{cure}") from error


def _import_lgpio_factory() -> Any:
    # Importing lgpio makes a pipe in the working folder, and fails if it cannot. An open pipe can be deleted.
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        from gpiozero.pins.lgpio import LGPIOFactory
    return LGPIOFactory
