"""The two ways to a WLED board: the network, and a serial port."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated

from puzzlekiosk_hw.drivers.driver import Address, Driver, Speed
from puzzlekiosk_hw.drivers.keys import BAUD, HOST, SERIAL_PORT, Number
from puzzlekiosk_hw.pure.adalight import line_seconds, quiet_seconds
from puzzlekiosk_hw.pure.protocols import Display, Sink

if TYPE_CHECKING:
    from puzzlekiosk_hw.pure.wire import WireFormat

_SET_UP_WLED = (
    "# WLED lights the panel itself when the kiosk stops, and heeds no limit in this file. So keep WLED's\n"
    "# own brightness limiter on, set to the supply or to one panel's fuse, whichever is less.\n"
    "# That limiter does not cover HUB75 panels, whose supply and wires must bear full white.\n"
    '# Also tick "Force max brightness". See wiring.md.\n'
)


@dataclass(frozen=True)
class Ddp(Driver):
    host: Annotated[str | None, HOST] = None
    port: Annotated[int, Number(1, 65535)] = 4048

    name = "ddp"
    address = Address("host", "the address of the WLED board", "the WLED board's address")
    controller = True

    def open(self, wire_format: "WireFormat", sink: Sink) -> Display:
        from puzzlekiosk_hw.devices.ddp import open_ddp

        return open_ddp(wire_format, sink, str(self.host), self.port, self.chain_order)

    def init_lines(self, address: str) -> str:
        return f"{_SET_UP_WLED}host = {address}\nport = {self.port}"

    def top_speed(self) -> None:
        return None


@dataclass(frozen=True)
class Adalight(Driver):
    device: Annotated[str | None, SERIAL_PORT] = None
    baud: Annotated[int, BAUD] = 115_200

    name = "adalight"
    address = Address("device", "the board's serial port", "the WLED board's serial port")
    controller = True

    def open(self, wire_format: "WireFormat", sink: Sink) -> Display:
        from puzzlekiosk_hw.devices.adalight import open_adalight

        return open_adalight(wire_format, sink, str(self.device), self.baud, self.chain_order)

    def init_lines(self, address: str) -> str:
        return f"{_SET_UP_WLED}device = {address}\nbaud = {self.baud}  # as set in WLED"

    def serial_ports(self) -> dict[str, str]:
        return {"display.device": str(self.device)}

    def top_speed(self) -> Speed:
        return Speed(
            1 / (line_seconds(self.led_count, self.baud) + quiet_seconds(self.led_count)),
            'Use driver = "ddp", or try a higher rate in both display.baud and WLED. '
            "If the picture breaks up or the board restarts, go back to a lower one.",
        )
