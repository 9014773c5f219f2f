"""The Pi 5's programmable I/O, which the neopixel and hub75 drivers both use."""

from typing import TYPE_CHECKING

from puzzlekiosk_hw.drivers.driver import Node
from puzzlekiosk_hw.probes.findings import Finding, ok, problem, warning

if TYPE_CHECKING:
    from puzzlekiosk_hw.probes.machine import Machine

PIO_NODE = Node("/dev/pio0", "*-pio", "gpio")


def check_pio(machine: "Machine", driver: str, other_way: str = "") -> Finding:
    otherwise = f"; or {other_way}." if other_way else "."
    if not machine.exists(PIO_NODE.path):
        return problem(
            "PIO",
            f"There is no {PIO_NODE.path}, so the {driver} driver fails with error -22: "
            "the firmware is too old.",
            f"Run `sudo apt update && sudo apt full-upgrade && sudo rpi-eeprom-update -a` "
            f"and reboot{otherwise}",
        )
    if machine.kernel().startswith("6.18."):
        return warning(
            "PIO",
            "PIO transfers are reported to stall on some 6.18 kernels.",
            f"If the LEDs freeze, look at `dmesg` and update the kernel{otherwise}",
        )
    return ok("PIO", f"{PIO_NODE.path} is there.")
