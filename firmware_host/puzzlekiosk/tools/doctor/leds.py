"""Checks of the way from the program to the LEDs."""

from puzzlekiosk.runtime.settings.pins import SPI_DATA_PIN, describe_pin, gpio_at_header
from puzzlekiosk.tools.doctor.findings import INSTALL_AND_REBOOT, USE_SPI, Findings, ok, problem, warning
from puzzlekiosk.tools.needs import (
    AUDIO_MODULE,
    CMDLINE_TXT,
    CONFIG_TXT,
    PCM_PIN,
    PIO_NODE,
    PWM_PINS,
    SPI_NODE,
    Needs,
)
from puzzlekiosk_hw.probes.board import WS281X_REVISIONS
from puzzlekiosk_hw.probes.machine import Machine

_LEAST_SMOOTH_FPS = 12
_SERIAL_BITS_PER_LED = 30
_WIRE_MICROSECONDS_PER_LED = 30


def check_revision(machine: Machine, needs: Needs) -> Findings:
    if not (needs.ws281x and needs.board and needs.generation >= 3):
        return
    if needs.board.revision in WS281X_REVISIONS:
        yield ok("revision", "The neopixel driver knows this board.")
    else:
        yield problem(
            "revision",
            f"The neopixel driver does not know the {needs.board}: it fails with code -3.",
            f"SPI works on every board: {USE_SPI}.",
        )


def check_led_pin(machine: Machine, needs: Needs) -> Findings:
    pin, usable = needs.settings.display.pin, (*PWM_PINS, PCM_PIN)
    if needs.spi or needs.pio or (needs.ws281x and pin in usable):
        yield ok("LED pin", f"The data wire goes on {describe_pin(SPI_DATA_PIN if needs.spi else pin)}.")
    elif needs.ws281x and pin == SPI_DATA_PIN:
        yield problem(
            "LED pin",
            f"On {describe_pin(pin)} the neopixel driver is slow, and fails with code -14 past 339 LEDs.",
            'Leave the wire where it is, and set driver = "spi".',
        )
    elif needs.ws281x:
        yield problem(
            "LED pin",
            f"Before the Pi 5, the neopixel driver cannot use {describe_pin(pin)}: it fails with code -11.",
            f"Set display.pin to one of {', '.join(map(str, usable))}. These are GPIO numbers: "
            f"header pin 12 is GPIO{gpio_at_header(12)}.",
        )


def check_audio(machine: Machine, needs: Needs) -> Findings:
    if needs.audio_off and machine.has_module(AUDIO_MODULE):
        yield problem(
            "audio",
            f"The sound driver {AUDIO_MODULE} uses the same PWM as the LEDs, which then flicker at random.",
            f"{INSTALL_AND_REBOOT}: it turns the headphone socket off. Or use {describe_pin(PCM_PIN)}.",
        )
    elif needs.audio_off:
        yield ok("audio", "The sound driver that would disturb the LEDs is off.")


def check_pio(machine: Machine, needs: Needs) -> Findings:
    if needs.pio and not machine.exists(PIO_NODE):
        yield problem(
            "PIO",
            f"There is no {PIO_NODE}, so the neopixel driver fails with error -22: the firmware is too old.",
            f"Run `sudo apt update && sudo apt full-upgrade && sudo rpi-eeprom-update -a` "
            f"and reboot; or {USE_SPI}.",
        )
    elif needs.pio and machine.kernel().startswith("6.18."):
        yield warning(
            "PIO",
            "PIO transfers are reported to stall on some 6.18 kernels.",
            f"If the LEDs freeze, look at `dmesg` and update the kernel; or {USE_SPI}.",
        )
    elif needs.pio:
        yield ok("PIO", f"{PIO_NODE} is there.")


def check_spi(machine: Machine, needs: Needs) -> Findings:
    if not needs.spi:
        return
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


def check_spi_clock(machine: Machine, needs: Needs) -> Findings:
    def in_force(line: str) -> bool:
        running = machine.firmware_says("get_config", line.partition("=")[0])
        return running == line if "=" in running else line in machine.read(CONFIG_TXT).split()

    if not all(map(in_force, needs.core_clock)):
        yield problem(
            "SPI clock",
            "The SPI clock changes with the processor's load. The LEDs can then go full white, "
            "which no current limit can stop.",
            f"Switch the LEDs' supply off. {INSTALL_AND_REBOOT}: "
            f"it adds {' and '.join(needs.core_clock)} to {CONFIG_TXT}.",
        )
    elif needs.spi:
        yield ok("SPI clock", "The SPI clock is steady.")


def check_frame_rate(machine: Machine, needs: Needs) -> Findings:
    display = needs.settings.display
    leds = display.width * display.height
    if display.driver == "adalight":
        fps = display.baud / (leds * _SERIAL_BITS_PER_LED)
        cure = "Raise display.baud, and the same rate in WLED: 921600 works on most boards."
    elif display.driver == "ddp":
        return
    else:
        fps = 1_000_000 / (leds * _WIRE_MICROSECONDS_PER_LED)
        cure = 'Share the panels among the outputs of a WLED board, and set driver = "ddp".'
    if fps < min(display.fps, _LEAST_SMOOTH_FPS):
        yield warning("frame rate", f"{leds} LEDs get at most {fps:.1f} frames a second this way.", cure)
