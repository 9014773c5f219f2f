"""Checks of pins, buttons, serial ports and the way to the LEDs."""

import os
import re
from contextlib import closing

from puzzlekiosk.messages.english import listed
from puzzlekiosk.runtime.settings.model import HEADER_UARTS
from puzzlekiosk.runtime.settings.pins import UART_PINS
from puzzlekiosk.tools.doctor.service import other_copies
from puzzlekiosk.tools.needs import Needs
from puzzlekiosk_hw.devices.buttons import GpioButtons
from puzzlekiosk_hw.devices.pins import explained, header_chip, open_pins
from puzzlekiosk_hw.devices.usb import Finder, control_named
from puzzlekiosk_hw.probes.board import CMDLINE_TXT, CONFIG_TXT
from puzzlekiosk_hw.probes.findings import INSTALL_AND_REBOOT, STOP_SERVICE, Findings, ok, problem, warning
from puzzlekiosk_hw.probes.header import SPI_NODE, SPI_PINS, describe_pin
from puzzlekiosk_hw.probes.machine import Machine
from puzzlekiosk_hw.pure.errors import DeviceError

_LEAST_SMOOTH_FPS = 12
_EEPROM_PINS, _I2C_PINS, _ONE_WIRE_PIN = (0, 1), (2, 3), 4


def check_pin_clashes(machine: Machine, needs: Needs) -> Findings:
    """Finds pins that the system uses too. Two keys with one pin are refused when the settings are read."""
    used, header_uart = needs.settings.pins(), _header_uart(needs)
    taken: dict[int, str] = {}
    for pins, interface, is_on in (
        (SPI_PINS, "SPI", not needs.leds.spi_frame_bytes and machine.exists(SPI_NODE)),
        (UART_PINS, "the serial port", not needs.header_uart and machine.exists(header_uart)),
        (_I2C_PINS, "I2C", machine.exists("/dev/i2c-1")),
        ((_ONE_WIRE_PIN,), "1-Wire", machine.has_module("w1_gpio")),
    ):
        taken |= dict.fromkeys(pins if is_on else (), interface)
    free = [f"GPIO{pin}" for pin in needs.settings.free_pins() if pin not in taken]
    move = f"Move it to a free pin ({', '.join(free[:3])})" if free else "Move it to another pin"
    findings = []
    for pin, key in used.items():
        subject = f"{key} is on {describe_pin(pin)}"
        is_fixed = " = " in key  # The driver or the bonnet decides this pin, so it cannot be moved.
        if pin in taken:
            cure = f"{'Turn' if is_fixed else f'{move}, or turn'} {taken[pin]} off in `sudo raspi-config`."
            findings.append(problem("pins", f"{subject}, which {taken[pin]} has.", cure))
        elif pin in _EEPROM_PINS:
            findings.append(
                warning("pins", f"{subject}, which the Pi reads at boot to find a HAT.", f"{move}.")
            )
        elif pin in _I2C_PINS and not (is_fixed or key.startswith("buttons")):
            findings.append(warning("pins", f"{subject}, which a resistor holds high.", f"{move}."))
    yield from findings or [ok("pins", f"The {len(used)} pins in use clash with nothing.")]


def check_gpio_chip(machine: Machine, needs: Needs) -> Findings:
    if factory := os.environ.get("GPIOZERO_PIN_FACTORY"):
        yield ok("GPIO chip", f"None is looked for, since GPIOZERO_PIN_FACTORY is {factory}.")
    elif needs.pi:
        try:
            with explained("gpiod"):
                chip = header_chip()
        except DeviceError as error:
            yield problem(
                "GPIO chip",
                f"The header's chip was not found: {error}.",
                "Try with sudo. `gpiodetect` should list a chip whose label starts with pinctrl.",
            )
        else:
            yield ok("GPIO chip", f"The header is /dev/gpiochip{chip}, found by its label.")


def check_buttons(machine: Machine, needs: Needs) -> Findings:
    pins = needs.settings.buttons.pins()
    if not pins:
        return
    if other_copies(machine):
        yield ok("buttons", f"Not read, since the running kiosk has them. To read them: `{STOP_SERVICE}`.")
        return
    try:
        with closing(open_pins()) as factory, closing(GpioButtons(factory, pins, lambda _: True)) as buttons:
            held = buttons.held()
    except DeviceError as error:
        yield problem("buttons", f"They cannot be read: {error}.", "Cure the findings above first.")
        return
    for button in filter(held.__contains__, pins):
        yield problem(
            "buttons",
            f"The {button} button, on {describe_pin(pins[button])}, reads as pressed.",
            "If nobody is pressing it: free it, look for a short to ground, "
            "and see that its wires are on COM and NO, not on NC.",
        )
    if not held:
        yield ok("buttons", f"None of {listed(list(pins))} is pressed.")


def check_usb(machine: Machine, needs: Needs) -> Findings:
    usb = needs.settings.usb
    if not usb.enabled:
        return
    names = []
    try:
        for name in usb.buttons():
            control_named(name)
        for controller in Finder(usb.ignore).new_controllers():
            names.append(controller.device.name.strip())
            controller.close()
    except DeviceError as error:
        yield problem("USB buttons", f"{error}.", "Mend that, or set usb.enabled = false.")
        return
    if names:
        yield ok("USB buttons", f"The kiosk takes {listed(list(dict.fromkeys(names)))}.")
    else:
        cure = "Plug one in, and try with sudo. The kiosk takes it whenever it comes."
        yield warning("USB buttons", "No keyboard, gamepad or encoder is found.", cure)


def check_hub75(machine: Machine, needs: Needs) -> Findings:
    settings = needs.settings
    if settings.display.led_type == "hub75" and (load := settings.load()):
        leds = needs.driver.led_count
        amps = (load.dark_milliamps(leds) + 3 * leds * load.channel_microamps / 1000) / 1000
        if needs.driver.controller:
            rest = f"WLED's own effects do not, and at full white these panels may draw {amps:.0f} A."
        else:
            rest = (
                "If bands of a 64x64 panel are dark, the bonnet's E pad or switch is not set; see wiring.md."
            )
        yield ok("HUB75", f"The kiosk keeps to {settings.current_limit()} mA. {rest}")


def check_header_uart(machine: Machine, needs: Needs) -> Findings:
    for key, port in needs.serial_ports.items():
        if needs.board and port in HEADER_UARTS and port != _header_uart(needs):
            if needs.generation >= 5:
                actual = "is not on the header: /dev/serial0 is the debug socket"
            elif port == "/dev/ttyAMA0":
                actual = "is Bluetooth's, unless an overlay has moved it"
            else:
                continue
            if machine.follow(port) != machine.follow(_header_uart(needs)):
                yield problem(
                    "serial port",
                    f"{key} is {port}, which on this board {actual}.",
                    f'For header pins 8 and 10, set it to "{_header_uart(needs)}".',
                )


def check_serial_console(machine: Machine, needs: Needs) -> Findings:
    for port in needs.serial_ports.values():
        if machine.follow(port) in machine.consoles():
            yield problem(
                "serial console",
                f"A login prompt is on {port}, and takes some of the bytes.",
                f"{INSTALL_AND_REBOOT}: it removes console=serial0 from {CMDLINE_TXT}.",
            )
        else:
            yield ok("serial console", f"No login prompt is on {port}.")


def check_serial_ports(machine: Machine, needs: Needs) -> Findings:
    for key, port in needs.serial_ports.items():
        if not port.startswith("/"):
            continue
        lasting = [link for link in machine.find("/dev/serial/by-id/*") if machine.follow(link) == port]
        if not machine.exists(port) and port in HEADER_UARTS:
            cure = f"{INSTALL_AND_REBOOT}: it adds {needs.header_uart} to {CONFIG_TXT}."
            yield problem("serial port", f"{key}: there is no {port}.", cure)
        elif not machine.exists(port):
            cure = "Plug the device in; `ls /dev/serial/by-id` lists those that are."
            yield warning("serial port", f"{key}: there is no {port} now.", cure)
        elif lasting and re.fullmatch(r"/dev/tty(ACM|USB)[0-9]+", port):
            message = f"{key}: the number in {port} can change when the device is plugged in again."
            yield warning("serial port", message, f'Set it to "{lasting[0]}".')
        else:
            yield ok("serial port", f"{port} is there.")


def check_frame_rate(machine: Machine, needs: Needs) -> Findings:
    leds, speed = needs.driver.led_count, needs.driver.top_speed()
    if speed and speed.fps < min(needs.settings.display.fps, _LEAST_SMOOTH_FPS):
        message = f"{leds} LEDs get at most {speed.fps:.1f} frames a second this way."
        yield warning("frame rate", message, speed.cure)


def _header_uart(needs: Needs) -> str:
    return "/dev/ttyAMA0" if needs.generation >= 5 else "/dev/serial0"
