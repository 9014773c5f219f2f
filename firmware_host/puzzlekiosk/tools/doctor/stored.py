"""Checks of what the kiosk stores."""

import os
import shutil
from datetime import timedelta
from pathlib import Path

from puzzlekiosk.errors import InputError, PuzzleKioskError
from puzzlekiosk.folders import HOME_VARIABLE, SERVICE_FOLDER, state_folder
from puzzlekiosk.runtime.clock import Clock, SystemClock
from puzzlekiosk.runtime.health import silent_buttons
from puzzlekiosk.runtime.storage import days, fallback, preferences
from puzzlekiosk.runtime.storage.database import DamagedFileError
from puzzlekiosk.search import tables
from puzzlekiosk.tools.doctor.service import has_own_home
from puzzlekiosk.tools.install.service import UNIT_FILE
from puzzlekiosk.tools.needs import Needs
from puzzlekiosk.tools.stats import Counts, printable, read_statistics
from puzzlekiosk_hw.probes.findings import Findings, ok, warning
from puzzlekiosk_hw.probes.machine import Machine

_LEAST_FREE_BYTES = 100 * 10**6
_RECENT_DAYS = 7


def check_tables(machine: Machine, needs: Needs) -> Findings:
    serviced = _uses_service_folder(machine)
    report = tables.report(_folder(machine) / "tables" if serviced else None)
    build = "Run `sudo puzzlekiosk install`." if serviced else "Run `puzzlekiosk tables build`."
    if not report.core:
        yield warning(
            "tables",
            "The C core is missing, so the 15-puzzle's hints are seldom proved shortest.",
            "Install a C compiler and Python's headers (python3-dev), and then puzzlekiosk again.",
        )
    elif report.problems:
        yield warning("tables", "; ".join(report.problems), build)
    elif report.size in (None, "small") and report.size != report.best_size:
        yield warning(
            "tables", f"The {report.best_size} tables are not built, so hard boards are slow.", build
        )
    else:
        yield ok("tables", f"The {report.size} tables are sound.")


def check_storage(machine: Machine, needs: Needs) -> Findings:
    folder, serviced = _folder(machine), _uses_service_folder(machine)
    nearest = next(path for path in (folder, *folder.parents) if os.path.exists(path))  # noqa: PTH110
    free_bytes = shutil.disk_usage(nearest).free
    # The service's folder is closed to other users on purpose.
    can_tell = not serviced or os.geteuid() == 0
    if not nearest.is_dir() or (can_tell and not os.access(nearest, os.W_OK)):
        yield warning(
            "storage",
            f"{nearest} cannot be written, so no count or staff setting is kept.",
            f"Make it a writable folder, or set {HOME_VARIABLE}. A card that turns read-only is worn out.",
        )
    elif machine.is_overlaid(SERVICE_FOLDER if serviced else folder.as_posix()):
        yield warning(
            "storage",
            f"The overlay file system covers {folder}, so counts and staff settings are lost at each boot.",
            "To keep them, mount a partition there and write overlayroot=tmpfs:recurse=0 in cmdline.txt. "
            "docs/cabinet.md has the steps, and those for turning the overlay off afterwards.",
        )
    elif free_bytes < _LEAST_FREE_BYTES:
        cure = "Make room; `sudo apt clean` and `sudo journalctl --vacuum-size=50M` are a start."
        yield warning("storage", f"Only {free_bytes // 10**6} MB are free for {folder}.", cure)
    else:
        yield ok("storage", f"{free_bytes / 10**9:.1f} GB are free for {folder}.")
    if damaged := sorted(path.name for path in folder.glob("*.damaged-*")):
        yield warning(
            "storage",
            f"Damaged files were set aside in {folder}: {', '.join(damaged[:5])}.",
            "Delete them once you have looked. If more appear, replace the card.",
        )


def check_stored_settings(machine: Machine, needs: Needs) -> Findings:
    folder = _folder(machine)
    cure = "Restart the kiosk: it sets a damaged file aside. One from a newer version needs that version."
    path = folder / preferences.FILE_NAME
    try:
        preferences.read(path, needs.settings.kiosk_options())
    except (DamagedFileError, OSError) as error:
        yield warning("storage", f"The staff's preferences in {path} cannot be read: {error}.", cure)
    # The copy is closed to other users on purpose.
    if os.access(folder / fallback.FILE_NAME, os.R_OK):
        try:
            fallback.read_copy(folder)
        except InputError as error:
            yield warning("storage", f"The last good settings cannot be used: {error}", cure)


def check_statistics(machine: Machine, needs: Needs) -> Findings:
    try:
        counts, faults = read_statistics(_folder(machine))
    except (PuzzleKioskError, OSError) as error:
        yield warning("storage", f"The counts cannot be read: {error}", "Try with sudo.")
        return
    if faults and _is_recent(faults[-1].at, counts, SystemClock(machine.root)):
        yield warning(
            "faults",
            f"The latest ({days.day_name(faults[-1].at)}): {printable(faults[-1].message)}",
            "If it is not mended yet, `puzzlekiosk stats` and `journalctl -u puzzlekiosk -e` show more.",
        )
    for button in filter(needs.settings.fitted_buttons().__contains__, silent_buttons(counts)):
        yield warning(
            "buttons",
            f"Visitors press the other buttons, but the {button} button never counts.",
            "Try it in the staff menu's button test; look for a loose wire or a worn switch.",
        )


def _is_recent(moment: str, counts: Counts, clock: Clock) -> bool:
    """Where the moment or today has no true date, the days of use since then are counted instead."""
    if clock.wall_is_trusted() and not days.is_undated(moment):
        return moment >= f"{clock.wall_time() - timedelta(_RECENT_DAYS):%Y-%m-%d}"
    return len({key.day for key in counts if key.day > moment}) <= _RECENT_DAYS


def _uses_service_folder(machine: Machine) -> bool:
    return machine.exists(UNIT_FILE) and not has_own_home(machine)


def _folder(machine: Machine) -> Path:
    return machine.path(SERVICE_FOLDER) if _uses_service_folder(machine) else state_folder()
