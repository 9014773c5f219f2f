"""A made-up driver, which writes its frames to a file. As a script, it is `puzzlekiosk` with that driver.

The first argument is the folder that stands in for the Pi.
"""

import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from puzzlekiosk_hw.drivers import DRIVERS
from puzzlekiosk_hw.drivers.driver import Address, Driver, DriverNeeds, Node
from puzzlekiosk_hw.drivers.keys import Number, Text
from puzzlekiosk_hw.probes import machine
from puzzlekiosk_hw.probes.findings import ok, problem
from puzzlekiosk_hw.probes.libraries import Library
from puzzlekiosk_hw.pure.load import Load

NODE = "/dev/flipdot0"


@dataclass(frozen=True)
class Flipdot(Driver):
    log: Annotated[str | None, Text(r".+\.rgb", "a name that ends in .rgb")] = None
    volts: Annotated[int, Number(12, 24)] = 12

    name = "flipdot"
    load = Load(channel_microamps=400, idle_microamps=50)
    address = Address("log", "a file to write", "the file to write")

    def open(self, wire_format, sink):
        return Log(Path(self.log))

    def init_lines(self, address):
        return f"log = {address}\nvolts = {self.volts}"

    def pins(self):
        return {4: "the flipdot's clock"}

    def needs(self):
        return DriverNeeds(
            (Library(("made-up-flipdot",), (1,)),),
            nodes=(Node(NODE, "flipdot", "dots"),),
            config_lines=(f"dtoverlay=flipdot,volts={self.volts}",),
        )

    def check_device(self, machine):
        yield ok("dots", "Found.") if machine.exists(NODE) else problem("dots", "Not found.", "Fit them.")


class Log:
    def __init__(self, path):
        self.show = path.open("ab", buffering=0).write

    def close(self):
        pass


if __name__ == "__main__":
    from puzzlekiosk.cli.main import main

    DRIVERS[Flipdot.name] = Flipdot
    machine.THIS_MACHINE = machine.Machine(Path(sys.argv.pop(1)))
    main()
