"""LEDs on the SPI data pin, through adafruit-circuitpython-neopixel-spi, with one transfer a frame."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from puzzlekiosk_hw.devices.led_child import open_spi, spi_frame_bytes
from puzzlekiosk_hw.drivers.driver import Driver, DriverNeeds, Node
from puzzlekiosk_hw.probes.board import CMDLINE_TXT, CONFIG_TXT
from puzzlekiosk_hw.probes.findings import INSTALL_AND_REBOOT, Findings, ok, problem
from puzzlekiosk_hw.probes.header import SPI_DATA_PIN, SPI_NODE, SPI_PINS, describe_pin
from puzzlekiosk_hw.probes.libraries import BLINKA, Library
from puzzlekiosk_hw.pure.errors import DeviceError
from puzzlekiosk_hw.pure.protocols import Display, Sink

if TYPE_CHECKING:
    from puzzlekiosk_hw.probes.machine import Machine
    from puzzlekiosk_hw.pure.wire import WireFormat

NEOPIXEL_SPI = Library(("adafruit-circuitpython-neopixel-spi",), (1, 0, 16), below=(1, 0, 17))

# The Pi's SPI controller counts a transfer's length in 16 bits.
MAX_TRANSFER_BYTES = 65532


@dataclass(frozen=True)
class Spi(Driver):
    name = "spi"

    def open(self, wire_format: "WireFormat", sink: Sink) -> Display:
        from puzzlekiosk_hw.devices.led_process import open_led_process

        if spi_frame_bytes(len(wire_format.blank)) > MAX_TRANSFER_BYTES:
            most_leds = (MAX_TRANSFER_BYTES - spi_frame_bytes(0)) // (8 * wire_format.bytes_per_led)
            raise DeviceError(
                f"one SPI transfer holds at most {most_leds} of these LEDs, whatever spidev.bufsiz is, "
                f'not {wire_format.panel_map.led_count}; use driver = "neopixel" or "ddp"'
            )
        arguments = (wire_format.panel_map.led_count, wire_format.bytes_per_led)
        return open_led_process(wire_format, sink, open_spi, arguments)

    def init_lines(self, address: str) -> str:
        return f"# The spi driver always uses {describe_pin(SPI_DATA_PIN)}."

    def pins(self) -> dict[int, str]:
        return dict.fromkeys(SPI_PINS, 'display.driver = "spi"')

    def needs(self) -> DriverNeeds:
        return DriverNeeds(
            (BLINKA, NEOPIXEL_SPI),
            nodes=(Node(SPI_NODE, "spidev", "spi"),),
            config_lines=("dtparam=spi=on", *self._core_clock()),
            spi_frame_bytes=spi_frame_bytes(self.led_count * self.bytes_per_led),
        )

    def check_pin(self) -> Findings:
        yield ok("LED pin", f"The data wire goes on {describe_pin(SPI_DATA_PIN)}.")

    def check_device(self, machine: "Machine") -> Findings:
        needs = self.needs()
        frame_bytes, buffer_bytes = needs.spi_frame_bytes, machine.spi_buffer_bytes()
        if not machine.exists(SPI_NODE) or buffer_bytes is None:
            yield problem(
                "SPI buffer",
                f"SPI is off: there is no {SPI_NODE}.",
                f"{INSTALL_AND_REBOOT}: it adds dtparam=spi=on to {CONFIG_TXT}.",
            )
        elif buffer_bytes < frame_bytes:
            yield problem(
                "SPI buffer",
                f"A frame is {frame_bytes} bytes, and the kernel's SPI buffer holds {buffer_bytes}.",
                f"{INSTALL_AND_REBOOT}: it puts spidev.bufsiz={needs.spi_buffer_bytes}, spelt just so, "
                f"on the first line of {CMDLINE_TXT}.",
            )
        else:
            yield ok("SPI buffer", f"A frame of {frame_bytes} bytes fits in {buffer_bytes}.")

    def check_signal(self, machine: "Machine") -> Findings:
        def in_force(line: str) -> bool:
            running = machine.firmware_says("get_config", line.partition("=")[0])
            return running == line if "=" in running else line in machine.read(CONFIG_TXT).split()

        if not all(map(in_force, self._core_clock())):
            yield problem(
                "SPI clock",
                "The SPI clock changes with the processor's load. The LEDs can then go full white, "
                "which no current limit can stop.",
                f"Switch the LEDs' supply off. {INSTALL_AND_REBOOT}: "
                f"it adds {' and '.join(self._core_clock())} to {CONFIG_TXT}.",
            )
        else:
            yield ok("SPI clock", "The SPI clock is steady.")

    def _core_clock(self) -> tuple[str, ...]:
        """The lines of config.txt that fix the core's clock, which the SPI clock follows before the Pi 5."""
        if self.generation >= 5:
            return ()
        return ("core_freq=500", "core_freq_min=500") if self.generation == 4 else ("core_freq=250",)
