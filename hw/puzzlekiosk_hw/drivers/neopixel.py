"""LEDs on a GPIO pin, through adafruit-circuitpython-neopixel: by DMA up to the Pi 4, by PIO on the Pi 5."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated

from puzzlekiosk_hw.drivers.driver import Driver, DriverNeeds
from puzzlekiosk_hw.drivers.keys import Pin
from puzzlekiosk_hw.drivers.pio import PIO_NODE, check_pio
from puzzlekiosk_hw.probes.board import AUDIO_MODULE, WS281X_REVISIONS
from puzzlekiosk_hw.probes.findings import INSTALL_AND_REBOOT, Findings, ok, problem
from puzzlekiosk_hw.probes.header import SPI_DATA_PIN, describe_pin, gpio_at_header, pin_line
from puzzlekiosk_hw.probes.libraries import BLINKA, Library
from puzzlekiosk_hw.pure.errors import DeviceError
from puzzlekiosk_hw.pure.protocols import Display, Sink

if TYPE_CHECKING:
    from puzzlekiosk_hw.probes.machine import Machine
    from puzzlekiosk_hw.pure.wire import WireFormat

NEOPIXEL = Library(("adafruit-circuitpython-neopixel",), (6, 4))
WS281X = Library(("rpi_ws281x",), (5,))
PIO = Library(("Adafruit-Blinka-Raspberry-Pi5-Neopixel",), (1,))

PWM_PINS = (12, 13, 18, 19)
PCM_PIN = 21
MAX_FRAME_BYTES = 65532
USE_SPI = 'move the data wire to GPIO10 (header pin 19) and set driver = "spi"'


@dataclass(frozen=True)
class Neopixel(Driver):
    pin: Annotated[int, Pin] = 18

    name = "neopixel"

    def open(self, wire_format: "WireFormat", sink: Sink) -> Display:
        from puzzlekiosk_hw.devices.led_child import open_neopixel
        from puzzlekiosk_hw.devices.led_process import open_led_process

        if len(wire_format.blank) > MAX_FRAME_BYTES:
            raise DeviceError(
                f"the neopixel driver takes at most {MAX_FRAME_BYTES // wire_format.bytes_per_led} of these "
                f'LEDs, not {wire_format.panel_map.led_count}; use driver = "ddp"'
            )
        arguments = (self.pin, wire_format.panel_map.led_count, wire_format.bytes_per_led)
        return open_led_process(wire_format, sink, open_neopixel, arguments)

    def init_lines(self, address: str) -> str:
        return pin_line("pin", self.pin)

    def pins(self) -> dict[int, str]:
        return {self.pin: "display.pin"}

    def needs(self) -> DriverNeeds:
        if self.generation >= 5:
            return DriverNeeds((BLINKA, NEOPIXEL, PIO), nodes=(PIO_NODE,))
        if self.board is None:
            return DriverNeeds()
        return DriverNeeds(
            (BLINKA, NEOPIXEL, WS281X),
            # rpi_ws281x programs DMA through /dev/mem.
            root=problem(
                "permissions",
                "On this board the neopixel driver needs root, or it fails with code -5 or -9.",
                f"Put sudo before the command; the service has what it needs. To do without root, {USE_SPI}.",
            ),
            capabilities=("CAP_SYS_RAWIO",),
            audio_off=self.pin in PWM_PINS,
        )

    def check_board(self) -> Findings:
        if not (self.board and 3 <= self.generation < 5):
            return
        if self.board.revision in WS281X_REVISIONS:
            yield ok("revision", "The neopixel driver knows this board.")
        else:
            yield problem(
                "revision",
                f"The neopixel driver does not know the {self.board}: it fails with code -3.",
                f"SPI works on every board: {USE_SPI}.",
            )

    def check_pin(self) -> Findings:
        pin, usable = self.pin, (*PWM_PINS, PCM_PIN)
        if self.generation >= 5 or pin in usable:
            yield ok("LED pin", f"The data wire goes on {describe_pin(pin)}.")
        elif pin == SPI_DATA_PIN:
            yield problem(
                "LED pin",
                f"On {describe_pin(pin)} the neopixel driver is slow, and fails with code -14 past 339 LEDs.",
                'Leave the wire where it is, and set driver = "spi".',
            )
        else:
            yield problem(
                "LED pin",
                f"Before the Pi 5, the neopixel driver cannot use {describe_pin(pin)}: "
                "it fails with code -11.",
                f"Set display.pin to one of {', '.join(map(str, usable))}. These are GPIO numbers: "
                f"header pin 12 is GPIO{gpio_at_header(12)}.",
            )

    def check_device(self, machine: "Machine") -> Findings:
        if self.generation >= 5:
            yield check_pio(machine, self.name, USE_SPI)

    def check_signal(self, machine: "Machine") -> Findings:
        if not self.needs().audio_off:
            return
        if machine.has_module(AUDIO_MODULE):
            yield problem(
                "audio",
                f"The sound driver {AUDIO_MODULE} uses the same PWM as the LEDs, "
                "which then flicker at random.",
                f"{INSTALL_AND_REBOOT}: it turns the headphone socket off. Or use {describe_pin(PCM_PIN)}.",
            )
        else:
            yield ok("audio", "The sound driver that would disturb the LEDs is off.")
