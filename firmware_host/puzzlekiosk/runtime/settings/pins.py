"""The names of the Pi's pins. gpiozero has the table; it is imported only when a name must be looked up."""

import re
from typing import Any

from puzzlekiosk.runtime.settings.values import means_none, spelling

HIGHEST_GPIO = 27
SPI_DATA_PIN = 10
SPI_PINS = (7, 8, 9, 10, 11)
UART_PINS = (14, 15)

_ANY_40_PIN_BOARD = 0xC03115
_ALLOWED = f'a GPIO number from 0 to {HIGHEST_GPIO}, or a name such as "GPIO18" or "BOARD12"'


def _find(name: str) -> Any:
    from gpiozero.pins.pi import PiBoardInfo

    return next((pin for _, pin in PiBoardInfo.from_revision(_ANY_40_PIN_BOARD).find_pin(name)), None)


def header_number(gpio: int) -> int:
    return int(_find(f"GPIO{gpio}").number)


def gpio_at_header(number: int) -> int | None:
    pin = _find(f"BOARD{number}")
    return int(pin.name.removeprefix("GPIO")) if pin and pin.name.startswith("GPIO") else None


def describe_pin(gpio: int) -> str:
    return f"GPIO{gpio} (header pin {header_number(gpio)})"


def read_pin(value: object) -> int:
    name = re.fullmatch(r"(|gpio|bcm|d|board|j8:|wpi) ?([0-9]{1,2})", spelling(value))
    if not name:
        raise ValueError(_ALLOWED)
    scheme, number = name[1], int(name[2])
    if scheme in ("board", "j8:", "wpi"):
        pin = _find(f"{scheme.upper()}{number}")
        if pin is None:
            raise ValueError(_ALLOWED)
        if not pin.name.startswith("GPIO"):
            raise ValueError(f"{_ALLOWED}; header pin {number} is {pin.name}, not a GPIO")
        return int(pin.name.removeprefix("GPIO"))
    if number > HIGHEST_GPIO:
        hint = f'; for header pin {number}, write "BOARD{number}"' if gpio_at_header(number) else ""
        raise ValueError(_ALLOWED + hint)
    return number


def read_optional_pin(value: object) -> int | None:
    return None if means_none(value) else read_pin(value)
