"""Reads a pin by any of its names."""

import re

from puzzlekiosk.runtime.settings.values import means_none, spelling
from puzzlekiosk_hw.probes.header import find_header_pin, gpio_at_header

HIGHEST_GPIO = 27
UART_PINS = (14, 15)
# First the pins that no interface uses. Then those of SPI, the serial port, the LEDs and I2C.
BEST_FIRST = (5, 6, 12, 13, 16, 17, 19, 20, *range(22, 28), 21, 4, *range(7, 12), *UART_PINS, 18, 2, 3)

_ALLOWED = f'a GPIO number from 0 to {HIGHEST_GPIO}, or a name such as "GPIO18" or "BOARD12"'


def read_pin(value: object) -> int:
    name = re.fullmatch(r"(|gpio|bcm|d|board|j8:|wpi) ?([0-9]{1,2})", spelling(value))
    if not name:
        raise ValueError(_ALLOWED)
    scheme, number = name[1], int(name[2])
    if scheme in ("board", "j8:", "wpi"):
        pin = find_header_pin(f"{scheme.upper()}{number}")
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
