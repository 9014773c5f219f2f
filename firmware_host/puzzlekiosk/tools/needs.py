"""What some settings ask of a board. `doctor` checks these, and `install` provides them."""

from dataclasses import dataclass

from puzzlekiosk.runtime.settings import Settings
from puzzlekiosk.runtime.settings.model import HEADER_UARTS
from puzzlekiosk_hw.devices.spi import spi_frame_bytes
from puzzlekiosk_hw.probes.board import Board

PWM_PINS = (12, 13, 18, 19)
PCM_PIN = 21
SPI_NODE, PIO_NODE = "/dev/spidev0.0", "/dev/pio0"
AUDIO_MODULE = "snd_bcm2835"
CONFIG_TXT, CMDLINE_TXT = "/boot/firmware/config.txt", "/boot/firmware/cmdline.txt"

_USUAL_SPI_BUFFER_BYTES = 65_536
_ALWAYS_THERE = ("127.0.0.1", "::1", "localhost", "0.0.0.0", "::")


@dataclass(frozen=True)
class Needs:
    settings: Settings
    board: Board | None

    @property
    def generation(self) -> int:
        return self.board.generation if self.board else 0

    @property
    def pi(self) -> bool:
        return bool(self.settings.pins())

    @property
    def ws281x(self) -> bool:
        """Before the Pi 5, the neopixel driver programs DMA through /dev/mem, and so needs root."""
        return self.settings.display.driver == "neopixel" and 0 < self.generation < 5

    @property
    def pio(self) -> bool:
        return self.settings.display.driver == "neopixel" and self.generation >= 5

    @property
    def spi(self) -> bool:
        return self.settings.display.driver == "spi"

    @property
    def audio_off(self) -> bool:
        return self.ws281x and self.settings.display.pin in PWM_PINS

    @property
    def spi_frame_bytes(self) -> int:
        display = self.settings.display
        return spi_frame_bytes(display.width * display.height * len(display.color_order))

    @property
    def spi_buffer_bytes(self) -> int:
        return max(_USUAL_SPI_BUFFER_BYTES, 1 << self.spi_frame_bytes.bit_length())

    @property
    def core_clock(self) -> tuple[str, ...]:
        """Lines of config.txt. Before the Pi 5, the SPI clock follows the core's, so that is held still."""
        if not self.spi or self.generation >= 5:
            return ()
        return ("core_freq=500", "core_freq_min=500") if self.generation == 4 else ("core_freq=250",)

    @property
    def header_uart(self) -> str | None:
        """The line of config.txt that turns on the serial port of header pins 8 and 10, if that is in use."""
        if not any(port in HEADER_UARTS for port in self.serial_ports.values()):
            return None
        return "dtparam=uart0=on" if self.generation >= 5 else "enable_uart=1"

    @property
    def serial_ports(self) -> dict[str, str]:
        """By key."""
        display = self.settings.display
        ports = {
            "display.device": display.device if display.driver == "adalight" else None,
            "serial.port": self.settings.serial.port,
        }
        return {key: port for key, port in ports.items() if port}

    @property
    def own_address(self) -> bool:
        """The page is to listen on an address that the Pi has only once its network is up."""
        page = self.settings.page
        return page.enabled and not self.ws281x and page.host not in _ALWAYS_THERE

    @property
    def groups(self) -> tuple[str, ...]:
        wanted = {"gpio": self.pi, "spi": self.spi, "dialout": bool(self.serial_ports)}
        return tuple(group for group, needed in wanted.items() if needed)
