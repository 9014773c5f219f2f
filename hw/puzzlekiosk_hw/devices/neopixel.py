"""LEDs on a GPIO pin, through adafruit-circuitpython-neopixel: by DMA up to the Pi 4, by PIO on the Pi 5."""

from puzzlekiosk_hw.devices.led_process import open_led_process
from puzzlekiosk_hw.pure.errors import DeviceError
from puzzlekiosk_hw.pure.protocols import Display, Sink
from puzzlekiosk_hw.pure.wire import WireFormat

_MAX_FRAME_BYTES = 65532


def open_neopixel(wire_format: WireFormat, sink: Sink, pin: int = 18) -> Display:
    if len(wire_format.blank) > _MAX_FRAME_BYTES:
        raise DeviceError(
            f"the neopixel driver takes at most {_MAX_FRAME_BYTES // wire_format.bytes_per_led} of these "
            f'LEDs, not {wire_format.panel_map.led_count}; use driver = "ddp"'
        )
    return open_led_process(wire_format, sink, "neopixel", pin)
