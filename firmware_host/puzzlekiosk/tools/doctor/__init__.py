"""Looks for what keeps a cabinet from working. It changes nothing, and lights no LED."""

import sys
from collections.abc import Callable
from pathlib import Path

from puzzlekiosk.errors import InputError
from puzzlekiosk.runtime.settings import SERVICE_SETTINGS, Settings, load_settings
from puzzlekiosk.tools.doctor import service, stored, system, wiring
from puzzlekiosk.tools.install.service import installed_settings
from puzzlekiosk.tools.needs import Needs
from puzzlekiosk_hw.probes.findings import Finding, Findings, ok, problem, problems_among, warning
from puzzlekiosk_hw.probes.machine import THIS_MACHINE, Machine

Check = Callable[[Machine, Needs], Findings]

# These only read files, so they are safe in a process whose devices have just failed.
_CAUSES_ON_A_PI: tuple[Check, ...] = (
    lambda _, needs: needs.driver.check_board(),
    system.check_back_ends,
    lambda _, needs: needs.driver.check_pin(),
    lambda machine, needs: needs.driver.check_device(machine),
    system.check_permissions,
    wiring.check_pin_clashes,
    wiring.check_header_uart,
)
_ON_A_PI: tuple[Check, ...] = (
    *_CAUSES_ON_A_PI,
    lambda machine, needs: needs.driver.check_signal(machine),
    wiring.check_serial_console,
    wiring.check_gpio_chip,
    wiring.check_buttons,
    system.check_voltage,
)
# A screen and USB buttons work on any Linux computer.
_WITHOUT_PINS: tuple[Check, ...] = (
    system.check_back_ends,
    lambda machine, needs: needs.driver.check_device(machine),
    system.check_permissions,
)
_ANYWHERE: tuple[Check, ...] = (
    wiring.check_usb,
    wiring.check_hub75,
    wiring.check_frame_rate,
    wiring.check_serial_ports,
    stored.check_tables,
    stored.check_storage,
    stored.check_stored_settings,
    stored.check_statistics,
    system.check_clock,
    service.check_service,
    service.check_settings_rights,
    service.check_other_copies,
)


def examine(machine: Machine, settings_path: Path | None) -> list[Finding]:
    """With no path, it checks the service's settings, or the defaults if there are none."""
    if settings_path is None:
        usual = machine.path(installed_settings(machine) or SERVICE_SETTINGS)
        settings_path = usual if usual.exists() else None
    settings, finding = _check_settings(settings_path)
    needs = Needs(settings or Settings(), machine.board())
    has_devices = (
        not needs.pi and sys.platform == "linux" and (needs.leds.nodes or needs.settings.usb.enabled)
    )
    checks = (
        system.check_board,
        *(_ON_A_PI if needs.board else _WITHOUT_PINS if has_devices else ()),
        *_ANYWHERE,
    )
    if settings is None:
        # The settings are unreadable, so only the checks that need none are run. No pin is opened on a guess.
        files = (stored.check_tables, stored.check_storage, stored.check_stored_settings)
        checks = (system.check_board, system.check_voltage, *files, stored.check_statistics)
    return [finding, *(finding for check in checks for finding in check(machine, needs))]


def explain_failure(settings: Settings, machine: Machine = THIS_MACHINE) -> str:
    """Why a Pi's device may not have started, with the cures. Empty if no cause is found."""
    needs = Needs(settings, machine.board())
    checks = (system.check_board, *_CAUSES_ON_A_PI) if needs.board else ()
    causes = problems_among(finding for check in checks for finding in check(machine, needs))
    return "\n".join(f"{cause.message} {cause.cure}" for cause in causes)


def _check_settings(path: Path | None) -> tuple[Settings | None, Finding]:
    settings = None
    if path is None:
        return Settings(), warning(
            "settings",
            f"There is no {SERVICE_SETTINGS}, so the defaults are checked.",
            f"Name a file with --config, or write one with `sudo puzzlekiosk init {SERVICE_SETTINGS}`.",
        )
    try:
        settings = load_settings(path)
        settings.insist_on_current_limit(path)
    except InputError as error:
        is_closed = isinstance(error.__cause__, PermissionError)
        cure = "Try with sudo." if is_closed else "Correct the file, and run `doctor` again."
        return settings, problem("settings", str(error), cure)
    display = settings.display
    limit = f", at most {display.max_milliamps} mA" if settings.load() else ""
    return settings, ok(
        "settings",
        f"{path}: {display.width}x{display.height}, driver {display.driver}{limit}.",
    )
