"""A Raspberry Pi for any process that is started with `FakePi(...).environment`, and for its children.

The real libraries run. Only the devices beneath them are faked, by fake_pi_devices.py.
"""

import importlib.util
import json
import os
import shutil
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

from support.waiting import wait_until

REVISIONS = {"pi3": "a020d3", "zero2": "902120", "pi4": "c03115", "pi5": "d04170"}
_LIBRARIES = ("neopixel", "neopixel_spi", "gpiod", "_rpi_ws281x")

needs_pi_libraries = pytest.mark.skipif(
    sys.platform != "linux" or not all(map(importlib.util.find_spec, _LIBRARIES)),
    reason="needs Linux and the pi extra",
)
needs_lgpio = pytest.mark.skipif(not importlib.util.find_spec("lgpio"), reason="needs lgpio, of the pi extra")


class Sent(NamedTuple):
    time_ms: float
    wire: bytes
    pin: int
    pid: int
    transfer: bytes  # on SPI, the bytes as they were clocked out


class FakePi:
    """`pins` is "mock" for gpiozero's mock pins, or "lgpio" for its lgpio factory over a faked chip."""

    def __init__(self, folder, board="pi4", pins="mock", spi_buffer_bytes=65536, header_chip=0):
        self.folder = Path(folder) / "fake-pi"
        self.folder.mkdir(parents=True)
        shutil.copy(Path(__file__).with_name("fake_pi_devices.py"), self.folder / "sitecustomize.py")
        machine = {
            "revision": REVISIONS[board],
            "label": {"pi4": "pinctrl-bcm2711", "pi5": "pinctrl-rp1"}.get(board, "pinctrl-bcm2835"),
            "spi_buffer_bytes": spi_buffer_bytes,
            "header_chip": header_chip,
        }
        self.variables = {
            "FAKE_PI": json.dumps(machine),
            "PYTHONPATH": os.pathsep.join(filter(None, [str(self.folder), os.environ.get("PYTHONPATH")])),
            "BLINKA_FORCECHIP": "BCM2XXX",
            "GPIOZERO_PIN_FACTORY": "mock" if pins == "mock" else "",
            "GPIOZERO_MOCK_PIN_CLASS": "mockpwmpin",
        }
        for name in ("frames", "inputs", "outputs", "fault"):
            (self.folder / name).touch()

    @property
    def environment(self):
        return os.environ | self.variables

    def sent(self):
        """Every frame that has reached the LEDs."""
        return [
            Sent(time_ms, bytes.fromhex(wire), pin, pid, bytes.fromhex(transfer))
            for time_ms, wire, pin, pid, transfer in self._records("frames")
        ]

    def frames(self):
        return [each.wire for each in self.sent()]

    def wait_for(self, predicate):
        """Wait until the bytes that the LEDs show satisfy the predicate, and return them."""
        return wait_until(lambda: (shown := self.frames()[-1:]) and predicate(shown[0]) and shown[0])

    def press(self, gpio):
        self._drive(gpio, 0)

    def release(self, gpio):
        self._drive(gpio, 1)

    def outputs(self, gpio):
        """(level or duty, hertz or None) after each change of an output pin."""
        return [(level, hertz) for pin, level, hertz in self._records("outputs") if pin == gpio]

    def fail(self, fault):
        """Break a device from now on, or mend it with None.

        LEDs: "hang", "crash"; before the Pi 5 "unknown-revision", or rpi_ws281x's code, such as "-5";
        on a Pi 5 "no-pio", "pio-denied", "pio-full"; on SPI "spi-off", "spi-denied".
        GPIO: "gpio-denied", "gpio-busy".
        """
        (self.folder / "fault").write_text(fault or "", encoding="ascii")

    def _drive(self, gpio, level):
        with (self.folder / "inputs").open("a", encoding="ascii") as file:
            file.write(f"{gpio} {level}\n")

    def _records(self, name):
        return map(json.loads, (self.folder / name).read_text(encoding="ascii").split("\n")[:-1])
