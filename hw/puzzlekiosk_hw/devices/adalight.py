"""A WLED board, or another receiver of the Adalight protocol, on a serial port."""

import contextlib
import time

import serial

from puzzlekiosk_hw.devices.paced import PacedDisplay
from puzzlekiosk_hw.devices.ports import PORT_ERRORS, describe_failure, open_port, write_some
from puzzlekiosk_hw.pure.errors import DeviceError
from puzzlekiosk_hw.pure.protocols import Display, Rgb, Sink
from puzzlekiosk_hw.pure.wire import WireFormat

# Opening the port restarts many boards, and one that woke in mid-frame would take pixels for commands.
BOOT_SECONDS = 2.0
STALL_SECONDS = 3.0
# WLED goes back to its own effects when frames are 2.5 s apart.
_LONGEST_FRAME_SECONDS = 2.0
_BITS_PER_BYTE = 10
_PIECE_BYTES = 256


def open_adalight(
    wire_format: WireFormat, sink: Sink, device: str, baud: int = 115200, chain_order: bool = False
) -> Display:
    led_count = wire_format.panel_map.led_count
    if 3 * led_count * _BITS_PER_BYTE > baud * _LONGEST_FRAME_SECONDS:
        raise DeviceError(
            f"at {baud} baud a frame of {led_count} LEDs takes more than {_LONGEST_FRAME_SECONDS:g} s; "
            "raise display.baud, and the receiver's rate to match"
        )
    link = _AdalightLink(wire_format, device, baud, chain_order)
    link.open()
    return PacedDisplay(wire_format, link, sink)


class _AdalightLink:
    def __init__(self, wire_format: WireFormat, device: str, baud: int, chain_order: bool) -> None:
        self._wire_format = wire_format
        self._device = device
        self._baud = baud
        self._chain_order = chain_order
        high, low = divmod(wire_format.panel_map.led_count - 1, 256)
        self._header = b"Ada" + bytes([high, low, high ^ low ^ 0x55])
        self._port: serial.Serial | None = None
        self._unsent = b""

    def open(self) -> serial.Serial:
        try:
            self._port = open_port(self._device, self._baud)
        except (*PORT_ERRORS, ValueError) as error:
            raise DeviceError(describe_failure(self._device, error)) from error
        self._booted = time.monotonic() + BOOT_SECONDS
        return self._port

    def send(self, rgb: Rgb) -> None:
        data = self._wire_format.in_chain_order(rgb) if self._chain_order else rgb
        port = self._port or self.open()
        _sleep_until(self._booted)
        try:
            # Receivers print greetings and logs, and some stop when nobody takes them.
            port.reset_input_buffer()
            self._write_unsent(port)
            self._unsent = self._header + data
            # Waiting for the bytes to leave keeps old frames from piling up in the port's buffer.
            arrival = time.monotonic() + len(self._unsent) * _BITS_PER_BYTE / self._baud
            self._write_unsent(port)
        except PORT_ERRORS as error:
            self.close()
            raise DeviceError(describe_failure(self._device, error)) from error
        _sleep_until(arrival)

    def close(self) -> None:
        if self._port is not None:
            with contextlib.suppress(*PORT_ERRORS):
                self._port.close()
        self._port, self._unsent = None, b""

    def _write_unsent(self, port: serial.Serial) -> None:
        """A stalled receiver keeps its port and its half frame, since it counts bytes to find the next."""
        progressed = time.monotonic()
        while self._unsent:
            if written := write_some(port, self._unsent[:_PIECE_BYTES]):
                self._unsent = self._unsent[written:]
                progressed = time.monotonic()
            elif time.monotonic() - progressed > STALL_SECONDS:
                raise DeviceError(f"serial port {self._device}: the receiver does not read; restart it")


def _sleep_until(moment: float) -> None:
    time.sleep(max(0, moment - time.monotonic()))
