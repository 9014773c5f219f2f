"""What some settings ask of a board. `doctor` checks these needs, and `install` provides for them."""

from dataclasses import dataclass

from puzzlekiosk.runtime.settings import Settings
from puzzlekiosk.runtime.settings.model import HEADER_UARTS
from puzzlekiosk_hw.drivers.driver import Driver, DriverNeeds
from puzzlekiosk_hw.probes.board import Board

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
    def driver(self) -> Driver:
        return self.settings.driver(self.board)

    @property
    def leds(self) -> DriverNeeds:
        return self.driver.needs()

    @property
    def header_uart(self) -> str | None:
        """The line of config.txt that turns on the serial port of header pins 8 and 10, if that is in use."""
        if not any(port in HEADER_UARTS for port in self.serial_ports.values()):
            return None
        return "dtparam=uart0=on" if self.generation >= 5 else "enable_uart=1"

    @property
    def serial_ports(self) -> dict[str, str]:
        """The serial ports in use, by the key that names each."""
        ports = {**self.driver.serial_ports(), "serial.port": self.settings.serial.port}
        return {key: port for key, port in ports.items() if port}

    @property
    def own_address(self) -> bool:
        """The page is to listen on an address that the Pi has only once its network is up."""
        page = self.settings.page
        return page.enabled and not self.leds.root and page.host not in _ALWAYS_THERE

    @property
    def groups(self) -> tuple[str, ...]:
        groups = ["gpio"] * self.pi + [node.group for node in self.leds.nodes] + list(self.leds.groups)
        groups += ["input"] * self.settings.usb.enabled
        # The udev rules of OpenOCD and flashrom give some USB serial ports to plugdev.
        return tuple(dict.fromkeys(groups + ["dialout", "plugdev"] * bool(self.serial_ports)))
