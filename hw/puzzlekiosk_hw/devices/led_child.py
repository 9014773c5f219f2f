"""The LED process: reads frames from standard input and gives them to the LED library.

It says DONE once the libraries are loaded and after each frame, or ends after EXPLANATION and one line; the
libraries' own output may come in between. When its input ends, even because the kiosk was killed, it
blanks the LEDs and ends. It imports neither numpy nor the kiosk, so that it is small and starts quickly.
"""

import ctypes
import json
import os
import pkgutil
import signal
import sys
import time
from collections.abc import Callable

from puzzlekiosk_hw.pure.errors import NO_PI_LIBRARIES, DeviceError

DONE = b"\x06"
EXPLANATION = b"\x15"
NOT_A_PI = (
    "this computer is not a Raspberry Pi that Blinka knows, so it has no pins for LEDs; `puzzlekiosk sim` "
    'runs the simulator, and driver = "ddp" or "adalight" lights a WLED panel'
)

SPI_HERTZ = 6_400_000
# Newer LEDs take a frame as ended after 280 microseconds of quiet; the library's own 80 is too short.
SPI_RESET_SECONDS = 300e-6

_BYTE_SECONDS = 10e-6
_LATCH_SECONDS = 0.001
_FLASH_RULE_SECONDS = 1
_PR_SET_PDEATHSIG = 1

_USE_SPI = 'use driver = "spi"'
_SPI_CURE = "add dtparam=spi=on to /boot/firmware/config.txt and restart"
_PIO_TAKEN = "the Pi 5's PIO has no free state machine; stop the other programs that use /dev/pio0"
# What the libraries say, and the cause and cure.
_CURES = {
    "running with sudo": f"before the Pi 5, the neopixel driver needs root; use sudo, or {_USE_SPI}",
    "code -9 ": f"before the Pi 5, the neopixel driver needs /dev/vcio; use sudo, or {_USE_SPI}",
    "code -3 ": f"rpi_ws281x does not know this board's revision; {_USE_SPI}",
    "code -11 ": "this pin cannot drive LEDs; use pin = 18 (a GPIO number: pin 12 of the header) or 21",
    "code -13 ": f"SPI is off or not allowed; {_SPI_CURE}",
    "code -14 ": f"the frame does not fit the SPI buffer; use pin = 18, or {_USE_SPI}",
    "(error -22)": "/dev/pio0 is missing; update the system and the Pi 5's EEPROM",
    "(error -13)": "this user may not open /dev/pio0; `sudo puzzlekiosk install` adds the udev rule",
    "PANIC": _PIO_TAKEN,
    "pio_add_program": _PIO_TAKEN,
    "spidev0.0 does not exist": f"SPI is off; {_SPI_CURE}",
    "denied: '/dev/spidev": "this user may not use SPI; add the user to the group spi",
    "Message too long": (
        "a frame does not fit in one SPI transfer; add spidev.bufsiz=65536 to the one line of "
        "/boot/firmware/cmdline.txt and restart"
    ),
    "resource busy": "another program has the LED pin; stop it, or a second copy of puzzlekiosk",
    "No module named": NO_PI_LIBRARIES,
    "The platform library": NO_PI_LIBRARIES,
}

Write = Callable[[bytearray], None]


def spi_frame_bytes(wire_length: int) -> int:
    """The size of one frame's transfer: a byte for each bit, and a reset at each end."""
    return 8 * wire_length + 2 * round(SPI_HERTZ * SPI_RESET_SECONDS / 8)


def open_neopixel(pin: int, led_count: int, bytes_per_led: int) -> Write:
    import board
    import neopixel
    from neopixel_write import neopixel_write

    if not hasattr(board, f"D{pin}"):
        raise DeviceError(f"this board has no GPIO{pin}; use pin = 18")
    pixels = neopixel.NeoPixel(getattr(board, f"D{pin}"), led_count, bpp=bytes_per_led, auto_write=False)
    # The bytes are ready as they are, and assigning them pixel by pixel costs more than all the drawing.
    return _latching(lambda wire: neopixel_write(pixels.pin, wire))


def open_spi(led_count: int, bytes_per_led: int) -> Write:
    # PureIO splits a longer write, and the LEDs take the pause for the end of the frame. Sent whole,
    # a frame either fits the kernel's buffer or is refused.
    os.environ["SPI_BUFSIZE"] = str(spi_frame_bytes(led_count * bytes_per_led))
    import board
    import neopixel_spi

    class Pixels(neopixel_spi.NeoPixel_SPI):  # type: ignore[misc]
        def _transmogrify(self, buffer: bytearray) -> None:
            # The library's loop over each bit takes twenty times as long.
            self._spibuf[:] = b"".join(map(patterns.__getitem__, buffer))

    patterns = [bytes(0xF0 if bit == "1" else 0xC0 for bit in f"{value:08b}") for value in range(256)]
    write: Write = Pixels(
        board.SPI(),
        led_count,
        bpp=bytes_per_led,
        auto_write=False,
        frequency=SPI_HERTZ,
        reset_time=SPI_RESET_SECONDS,
    )._transmit
    return _latching(write)


def _latching(write: Write) -> Write:
    """A Pi 5 may return before the bytes are out, and then the next frame would run into this one."""

    def write_and_wait(wire: bytearray) -> None:
        latched = time.monotonic() + len(wire) * _BYTE_SECONDS + _LATCH_SECONDS
        write(wire)
        time.sleep(max(0, latched - time.monotonic()))

    return write_and_wait


def _require_pi() -> None:
    # Otherwise Blinka may ask on the terminal whether to install packages, and wait.
    os.environ["BLINKA_SKIP_DEPENDENCY_CHECK"] = "1"
    from adafruit_blinka.agnostic import detector

    if not detector.board.any_raspberry_pi:
        raise DeviceError(NOT_A_PI)


def _serve(write: Write, wire_length: int, send_seconds: int) -> None:
    # Given another buffer object, Blinka would restart its driver.
    buffer = bytearray(wire_length)

    def send(wire: bytes) -> None:
        buffer[:] = wire
        # The kernel ends this process if the library hangs, even when the kiosk is no longer there to do it.
        signal.alarm(send_seconds)
        write(buffer)
        signal.alarm(0)

    os.write(sys.stdout.fileno(), DONE)
    while len(wire := sys.stdin.buffer.read(wire_length)) == wire_length:
        send(wire)
        try:
            os.write(sys.stdout.fileno(), DONE)
        except BrokenPipeError:
            break
    if any(buffer):
        time.sleep(_FLASH_RULE_SECONDS)
        send(bytes(wire_length))


def explain(said: str, otherwise: str = "the LED library failed") -> str:
    said = " ".join(said.split())
    cure = next((cure for words, cure in _CURES.items() if words in said), otherwise)
    return f"{cure} (the library said: {said})" if said else cure


def main(opener: str, arguments: list[object], wire_length: int, send_seconds: int) -> None:
    """`opener` names a function that takes the arguments, and returns a function that writes a frame."""
    # A shutdown signals every process at once, and the kiosk still needs this one to blank the LEDs.
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # If this process is suspended when the kiosk dies, it must be woken to see that its input has ended.
    ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGCONT)
    try:
        _require_pi()
        write = pkgutil.resolve_name(opener)(*arguments)
        _serve(write, wire_length, send_seconds)
    except Exception as error:
        # No blanking here: after a failed start, a second frame makes rpi_ws281x crash.
        said = str(error) if isinstance(error, DeviceError) else explain(str(error))
        os.write(sys.stdout.fileno(), EXPLANATION + said.encode() + b"\n")
        sys.exit(1)
    finally:
        signal.alarm(send_seconds)  # A library can also hang as it shuts down.


if __name__ == "__main__":
    main(*json.loads(sys.argv[1]))
