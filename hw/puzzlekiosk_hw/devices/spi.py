"""LEDs on the SPI data pin, through adafruit-circuitpython-neopixel-spi, with one transfer a frame."""

from puzzlekiosk_hw.devices.led_child import spi_frame_bytes
from puzzlekiosk_hw.devices.led_process import open_led_process
from puzzlekiosk_hw.pure.errors import DeviceError
from puzzlekiosk_hw.pure.protocols import Display, Sink
from puzzlekiosk_hw.pure.wire import WireFormat

__all__ = ["open_spi", "spi_frame_bytes"]

_DATA_PIN = 10
# The Pi's SPI controller counts a transfer's length in 16 bits.
_MAX_TRANSFER_BYTES = 65532


def open_spi(wire_format: WireFormat, sink: Sink) -> Display:
    if spi_frame_bytes(len(wire_format.blank)) > _MAX_TRANSFER_BYTES:
        most_leds = (_MAX_TRANSFER_BYTES - spi_frame_bytes(0)) // (8 * wire_format.bytes_per_led)
        raise DeviceError(
            f"one SPI transfer holds at most {most_leds} of these LEDs, whatever spidev.bufsiz is, "
            f'not {wire_format.panel_map.led_count}; use driver = "neopixel" or "ddp"'
        )
    return open_led_process(wire_format, sink, "spi", _DATA_PIN)
