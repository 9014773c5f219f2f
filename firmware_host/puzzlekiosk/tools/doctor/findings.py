"""What a check says. Anything that is not in order comes with its cure."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from puzzlekiosk.tools.needs import Needs
from puzzlekiosk_hw.probes.machine import Machine

INSTALL_AND_REBOOT = "Run `sudo puzzlekiosk install` and reboot"
STOP_SERVICE = "sudo systemctl stop puzzlekiosk"
USE_SPI = 'move the data wire to GPIO10 (header pin 19) and set driver = "spi"'


@dataclass(frozen=True)
class Finding:
    check: str
    status: Literal["ok", "warning", "problem"]  # with a problem, the kiosk will not start or not work right
    message: str
    cure: str | None = None


Findings = Iterator[Finding]
Check = Callable[[Machine, Needs], Findings]


def ok(check: str, message: str) -> Finding:
    return Finding(check, "ok", message)


def warning(check: str, message: str, cure: str) -> Finding:
    return Finding(check, "warning", message, cure)


def problem(check: str, message: str, cure: str) -> Finding:
    return Finding(check, "problem", message, cure)


def problems_among(findings: Iterable[Finding]) -> list[Finding]:
    return [finding for finding in findings if finding.status == "problem"]
