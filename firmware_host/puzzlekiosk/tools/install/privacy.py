"""Keeps the settings, which may hold the page's token, from all but their owner and the service."""

import glob
import os
import stat
from contextlib import suppress
from pathlib import Path

from puzzlekiosk.tools.install.service import GROUP
from puzzlekiosk_hw.probes.accounts import group_number
from puzzlekiosk_hw.probes.machine import Machine


def copies_of(path: Path) -> list[Path]:
    """The backups that `init` and editors leave beside the file, or beside the file that it links to."""
    return sorted(
        {
            copy
            for each in (path, path.resolve())
            for copy in each.parent.resolve().glob(f"{glob.escape(each.name)}[.~]*")
            if copy.is_file() and not copy.is_symlink() and copy != path.resolve()
        }
    )


def is_open_to_others(path: Path) -> bool:
    return bool(path.stat().st_mode & stat.S_IROTH)


def give_to_service(machine: Machine, settings_path: Path) -> None:
    """The mode is narrowed only once the group is the service's, so that the service is never shut out.

    Where that cannot be done, as on the boot partition, `doctor` says so.
    """
    path, group = machine.path(settings_path), group_number(machine, GROUP)
    if group is None or not (path.is_file() and path.resolve().is_relative_to(machine.root.resolve())):
        return
    for copy in copies_of(path):
        with suppress(OSError):
            copy.chmod(copy.stat().st_mode & stat.S_IRWXU)
    with suppress(OSError):
        os.chown(path, -1, group)
        path.chmod(path.stat().st_mode & stat.S_IRWXU | stat.S_IRGRP)
