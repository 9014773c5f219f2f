"""The names of the Pi's pins. gpiozero has the table; it is imported only when a name must be looked up."""

from typing import Any

SPI_PINS = (7, 8, 9, 10, 11)
SPI_DATA_PIN = 10
SPI_NODE = "/dev/spidev0.0"

_ANY_40_PIN_BOARD = 0xC03115


def find_header_pin(name: str) -> Any:
    from gpiozero.pins.pi import PiBoardInfo

    return next((pin for _, pin in PiBoardInfo.from_revision(_ANY_40_PIN_BOARD).find_pin(name)), None)


def header_number(gpio: int) -> int:
    return int(find_header_pin(f"GPIO{gpio}").number)


def gpio_at_header(number: int) -> int | None:
    pin = find_header_pin(f"BOARD{number}")
    return int(pin.name.removeprefix("GPIO")) if pin and pin.name.startswith("GPIO") else None


def describe_pin(gpio: int) -> str:
    return f"GPIO{gpio} (header pin {header_number(gpio)})"


def pin_line(key: str, gpio: int) -> str:
    """For a settings file."""
    return f"{f'{key} = {gpio}':24} # header pin {header_number(gpio)}"
