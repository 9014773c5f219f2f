"""Checks of the service that keeps the kiosk running, and of copies that would get in its way."""

import os
from pathlib import Path, PurePosixPath

from puzzlekiosk.errors import PuzzleKioskError
from puzzlekiosk.folders import HOME_VARIABLE, state_folder
from puzzlekiosk.runtime.lock import is_locked
from puzzlekiosk.tools.install.plan import plan_install
from puzzlekiosk.tools.install.privacy import copies_of, is_open_to_others
from puzzlekiosk.tools.install.service import SERVICE, installed_settings, service_account
from puzzlekiosk.tools.needs import Needs
from puzzlekiosk_hw.probes.findings import (
    INSTALL_AND_REBOOT,
    STOP_SERVICE,
    Finding,
    Findings,
    ok,
    problem,
    warning,
)
from puzzlekiosk_hw.probes.machine import Machine, Process

_READ_LOG = "`journalctl -u puzzlekiosk -e` says why, and `puzzlekiosk stats` does even after a power cut."


def check_service(machine: Machine, needs: Needs) -> Findings:
    settings_path = installed_settings(machine)
    if settings_path is None:
        if needs.board:
            yield warning("service", "The kiosk does not start at boot.", f"{INSTALL_AND_REBOOT}.")
        return
    try:
        stale = [change.path for change in plan_install(machine, needs, settings_path).changes]
    except (PuzzleKioskError, OSError) as error:
        yield warning("service", f"Its files cannot be compared: {error}", "Try with sudo.")
        return
    if stale:
        yield warning(
            "service", f"These do not match the settings: {', '.join(stale)}.", f"{INSTALL_AND_REBOOT}."
        )
    else:
        yield _how_it_runs(machine, settings_path)


def check_settings_rights(machine: Machine, needs: Needs) -> Findings:
    settings_path = installed_settings(machine)
    if settings_path is None or not (path := machine.path(settings_path)).is_file():
        return
    cure = "Run `sudo puzzlekiosk install`. The settings must be in a place such as /etc, not on a FAT card."
    if not service_account(machine, needs).may(os.R_OK, path):
        yield problem("settings", f"The service may not read {settings_path}.", cure)
    exposed = [each.name for each in (path, *copies_of(path)) if is_open_to_others(each)]
    if exposed and needs.settings.page.token:
        yield warning("settings", f"Other users can read the page's token in {', '.join(exposed)}.", cure)


def _how_it_runs(machine: Machine, settings_path: Path) -> Finding:
    """Asks systemd, since a service that keeps failing and restarting has a process most of the time."""
    state = machine.unit_state(SERVICE)
    restarts = state.get("NRestarts", "0")
    if state.get("ActiveState") == "activating":
        if restarts == "0" and state.get("SubState") == "start":
            return warning("service", "It is still starting.", "Run `doctor` again in a minute.")
        return problem("service", "It has failed, and is being started again.", _READ_LOG)
    if not any(process.unit == SERVICE for process in other_copies(machine)):
        return warning(
            "service",
            "It is installed, but not running.",
            "Run `sudo systemctl start puzzlekiosk`. If it stops, `journalctl -u puzzlekiosk` says why.",
        )
    if restarts != "0":
        return warning("service", f"It is running, but has failed before (restarts: {restarts}).", _READ_LOG)
    return ok("service", f"It is running, with {settings_path}.")


def check_other_copies(machine: Machine, needs: Needs) -> Findings:
    copies = other_copies(machine)
    by_hand = [process for process in copies if process.unit != SERVICE]
    for process in by_hand:
        yield problem(
            "second copy",
            f"A copy that was started by hand, process {process.pid}, has the LEDs and the buttons.",
            f"End it with Ctrl-C, or with `sudo kill {process.pid}`.",
        )
    if copies and not by_hand:
        yield ok("second copy", f"Only the service runs. Before `run` or `setup`: `{STOP_SERVICE}`.")
    elif not copies and machine.exists("/proc"):
        yield ok("second copy", "No other copy is running.")


def other_copies(machine: Machine) -> list[Process]:
    """The running copies of `run` and `setup`. Command lines are searched, to find any user's copy."""

    def has_devices(arguments: tuple[str, ...]) -> bool:
        names = [PurePosixPath(argument).name for argument in arguments]
        words = [name for name in names[1:] if not name.startswith("-")]
        return names[0].startswith("python") and words[:2] in (
            ["puzzlekiosk", "run"],
            ["puzzlekiosk", "setup"],
        )

    copies = [process for process in machine.other_processes() if has_devices(process.arguments)]
    if has_own_home(machine) and not is_locked(state_folder()):
        # A copy with another PUZZLEKIOSK_HOME is another kiosk, and does not stop `run` either.
        return [process for process in copies if process.unit == SERVICE]
    return copies


def has_own_home(machine: Machine) -> bool:
    return machine.is_live and bool(os.environ.get(HOME_VARIABLE))
