"""What a check says. Anything that is not in order comes with its cure."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

INSTALL_AND_REBOOT = "Run `sudo puzzlekiosk install` and reboot"
STOP_SERVICE = "sudo systemctl stop puzzlekiosk"


@dataclass(frozen=True)
class Finding:
    check: str
    status: Literal["ok", "warning", "problem"]  # with a problem, the kiosk will not start or not work right
    message: str
    cure: str | None = None


Findings = Iterable[Finding]


def ok(check: str, message: str) -> Finding:
    return Finding(check, "ok", message)


def warning(check: str, message: str, cure: str) -> Finding:
    return Finding(check, "warning", message, cure)


def problem(check: str, message: str, cure: str) -> Finding:
    return Finding(check, "problem", message, cure)


def problems_among(findings: Findings) -> list[Finding]:
    return [finding for finding in findings if finding.status == "problem"]
