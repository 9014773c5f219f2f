"""Which libraries are installed, learnt without importing them: some prompt or crash on import."""

import re
from dataclasses import dataclass
from importlib import metadata


@dataclass(frozen=True)
class Library:
    names: tuple[str, ...]  # of distributions, any one of which will do
    least: tuple[int, ...]
    below: tuple[int, ...] | None = None

    def accepts(self, version: str) -> bool:
        numbers = tuple(map(int, re.findall(r"[0-9]+", version)))
        return numbers >= self.least and (self.below is None or numbers < self.below)


GPIOZERO = Library(("gpiozero",), (2, 0, 1, 3))  # 2.0.1.post3; plain 2.0.1 ignores the chip that it is given
LGPIO = Library(("adafruit-lgpio", "lgpio"), (0, 2, 2))  # lgpio 0.0.0.2 is an empty file
GPIOD = Library(("gpiod",), (2, 2, 2), below=(3,))
BLINKA = Library(("Adafruit-Blinka",), (10,), below=(11,))
NEOPIXEL = Library(("adafruit-circuitpython-neopixel",), (6, 4))
NEOPIXEL_SPI = Library(("adafruit-circuitpython-neopixel-spi",), (1, 0, 16), below=(1, 0, 17))
WS281X = Library(("rpi_ws281x",), (5,))
PIO = Library(("Adafruit-Blinka-Raspberry-Pi5-Neopixel",), (1,))

# Unrelated projects that hide Adafruit's modules of the same names.
NAMESAKES = ("board", "neopixel")


def installed_version(name: str) -> str | None:
    try:
        return metadata.version(name)
    except metadata.PackageNotFoundError:
        return None
