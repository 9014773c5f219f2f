"""Checks of the Pi, its clock and libraries, and who may use its devices."""

import os
import sys

from puzzlekiosk.messages.english import listed
from puzzlekiosk.runtime.clock import SystemClock
from puzzlekiosk.tools.install.service import UNIT_FILE, service_account
from puzzlekiosk.tools.needs import Needs
from puzzlekiosk_hw.drivers.driver import Node
from puzzlekiosk_hw.probes import accounts, libraries
from puzzlekiosk_hw.probes.findings import INSTALL_AND_REBOOT, Findings, ok, problem, warning
from puzzlekiosk_hw.probes.machine import Machine

_REINSTALL = (
    "In puzzlekiosk's folder, run `sudo sh install-pi.sh`, which installs the `pi` and `hub75` extras."
)
_USE_64_BITS = "Write Raspberry Pi OS Lite, 64-bit, to the card, and install puzzlekiosk on that."


def check_board(machine: Machine, needs: Needs) -> Findings:
    if needs.board is None and needs.pi:
        yield problem(
            "board",
            "This is not a Raspberry Pi, and the settings use a Pi's pins.",
            "`puzzlekiosk sim` runs the simulator on any computer, and can light a WLED panel.",
        )
    elif needs.board is None:
        yield ok("board", "This is not a Raspberry Pi, and the settings need none.")
    elif needs.generation < 3:
        yield warning("board", f"The {needs.board} is too slow.", "Use a Pi 3, 4, 5 or Zero 2 W.")
    elif _is_32_bit():
        # A 32-bit system does work if someone has built lgpio for it by hand.
        yield (problem if needs.pi and not _has(libraries.LGPIO) else warning)(
            "board",
            f"The {needs.board} runs a 32-bit system, for which the pins' library, lgpio, is not offered.",
            _USE_64_BITS,
        )
    else:
        yield ok("board", f"{needs.board}, {machine.system_name()}, kernel {machine.kernel()}.")


def check_back_ends(machine: Machine, needs: Needs) -> Findings:
    for_pins = (libraries.GPIOZERO, libraries.LGPIO, libraries.GPIOD) if needs.pi else ()
    good, cure = [], _USE_64_BITS if _is_32_bit() else _REINSTALL
    for_usb = (libraries.EVDEV,) if needs.settings.usb.enabled else ()
    for library in (*for_pins, *for_usb, *needs.leds.libraries):
        found = {name: version for name in library.names if (version := libraries.installed_version(name))}
        name, version = next(iter(found.items()), (library.names[-1], None))
        if version is None:
            yield problem("back ends", f"{name} is not installed.", cure)
        elif not library.accepts(version):
            yield problem("back ends", f"{name} {version} is installed, which does not work here.", cure)
        else:
            good.append(f"{name} {version}")
    for name in filter(libraries.installed_version, libraries.NAMESAKES):
        yield problem(
            "back ends",
            f"The package `{name}` is not Adafruit's, and hides their module of that name.",
            f"Run `sudo {sys.executable} -m pip uninstall {name}`. {_REINSTALL}",
        )
    if good:
        yield ok("back ends", f"{listed(good)}.")


def check_permissions(machine: Machine, needs: Needs) -> Findings:
    me = accounts.own_account()
    if needs.leds.root and me.uid != 0:
        yield needs.leds.root
        return
    users = {"This user": (me, "Run `sudo adduser $USER {group}` and log in again, or use sudo.")}
    if machine.exists(UNIT_FILE):
        users["The service"] = (service_account(machine, needs), f"{INSTALL_AND_REBOOT}: it adds the rules.")
    findings = [
        problem("permissions", f"{user} may not use {node.path}.", cure.format(group=node.group))
        for node in _nodes(machine, needs)
        for user, (account, cure) in users.items()
        if not account.may(os.R_OK * node.is_read | os.W_OK, machine.path(node.path))
    ]
    yield from findings or [ok("permissions", "The devices can be opened.")]


def check_voltage(machine: Machine, needs: Needs) -> Findings:
    cure = "Give the Pi its own official supply and a short cable. Power no LED or lamp from the Pi."
    match machine.under_voltage():
        case (True, _):
            yield problem("voltage", "The Pi's supply is too low now. That can corrupt the card.", cure)
        case (_, True):
            yield warning("voltage", "The Pi's supply has been too low since the boot.", cure)
        case (False, False):
            yield ok("voltage", "The Pi reports no under-voltage.")
        case None if needs.board:
            yield warning(
                "voltage",
                "The Pi does not say how its supply is.",
                "Ask `sudo vcgencmd get_throttled`: 0x0 is good.",
            )


def _is_32_bit() -> bool:
    """Python is asked, since a 32-bit Raspberry Pi OS runs a 64-bit kernel."""
    return sys.maxsize < 2**32


def _has(library: libraries.Library) -> bool:
    return any(map(libraries.installed_version, library.names))


def _nodes(machine: Machine, needs: Needs) -> list[Node]:
    """The device files that the settings need and that exist."""
    nodes = [Node(path, "gpio", "gpio") for path in machine.find("/dev/gpiochip*")[: needs.pi]]
    nodes += [node for node in needs.leds.nodes if machine.exists(node.path)]
    if needs.settings.usb.enabled:
        nodes += [Node(path, "input", "input") for path in machine.find("/dev/input/event*")[:1]]
    ports = filter(machine.exists, needs.serial_ports.values())
    return nodes + [Node(port, "tty", accounts.group_of(machine, port) or "dialout") for port in ports]


def check_clock(machine: Machine, needs: Needs) -> Findings:
    if needs.settings.hours.always_open:
        return
    clock = SystemClock(machine.root)
    if clock.wall_is_trusted():
        yield ok("clock", f"Opening hours go by this time: {clock.wall_time().astimezone():%A %H:%M %Z}.")
    else:
        yield warning(
            "clock",
            "Nothing has set the clock since the boot, so the kiosk ignores its opening hours.",
            "Connect the Pi to a network, or fit a real-time clock with a battery.",
        )
