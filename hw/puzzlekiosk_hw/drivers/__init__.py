"""The drivers. The settings and every command learn all that they need of a driver from its class.

A driver imports its device only in `open`, so that `init --help` can list all drivers without the libraries.
"""

from puzzlekiosk_hw.drivers.driver import Driver
from puzzlekiosk_hw.drivers.hub75 import Hub75
from puzzlekiosk_hw.drivers.neopixel import Neopixel
from puzzlekiosk_hw.drivers.screen import Screen
from puzzlekiosk_hw.drivers.spi import Spi
from puzzlekiosk_hw.drivers.wled import Adalight, Ddp

DRIVERS: dict[str, type[Driver]] = {each.name: each for each in (Neopixel, Spi, Ddp, Adalight, Screen, Hub75)}
DEFAULT_DRIVER = Neopixel.name
