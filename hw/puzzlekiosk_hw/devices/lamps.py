"""The buttons' lamps, each lit by a high GPIO pin through a driver chip."""

import contextlib
from collections.abc import Mapping

from puzzlekiosk_hw.devices.pins import PinFactory, explained
from puzzlekiosk_hw.pure.protocols import Button


class GpioLamps:
    def __init__(self, factory: PinFactory, pins: Mapping[Button, int]) -> None:
        from gpiozero import LED

        self._lit: frozenset[Button] = frozenset()
        self._outputs = {}
        with contextlib.ExitStack() as opened:
            for lamp, pin in pins.items():
                with explained(f"the {lamp} lamp on GPIO{pin}"):
                    self._outputs[lamp] = opened.enter_context(LED(pin, pin_factory=factory))
            self._opened = opened.pop_all()

    def light(self, lit: frozenset[Button]) -> None:
        for lamp in (lit ^ self._lit) & self._outputs.keys():
            with explained(f"the {lamp} lamp"):
                self._outputs[lamp].value = lamp in lit
        self._lit = lit

    def close(self) -> None:
        with self._opened:
            self.light(frozenset())
