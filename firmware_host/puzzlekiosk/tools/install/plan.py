"""What installing or uninstalling would change, and the making of those changes."""

import difflib
import shlex
import subprocess
from dataclasses import dataclass
from pathlib import Path

from puzzlekiosk.disk import write_atomically
from puzzlekiosk.errors import InputError, PuzzleKioskError
from puzzlekiosk.tools.install import boot
from puzzlekiosk.tools.install.privacy import give_to_service
from puzzlekiosk.tools.install.service import OWN_FILES, SERVICE, UNIT_FILE, USERS_FILE, own_files
from puzzlekiosk.tools.needs import Needs
from puzzlekiosk_hw.probes.board import CMDLINE_TXT, CONFIG_TXT
from puzzlekiosk_hw.probes.machine import Machine

BACKUP_SUFFIX = ".before-puzzlekiosk"

Command = tuple[str, ...]


@dataclass(frozen=True)
class Change:
    path: str
    old: str | None  # None: no such file
    new: str | None

    def describe(self, in_full: bool) -> str:
        """The boot files' lines are always shown, since a slip there keeps the Pi from starting."""
        if self.new is None:
            return f"remove {self.path}"
        if self.path.endswith(BACKUP_SUFFIX):
            return f"back up {self.path.removesuffix(BACKUP_SUFFIX)} as {self.path}"
        title = f"{'create' if self.old is None else 'change'} {self.path}"
        if self.path in OWN_FILES and not in_full:
            return title
        lines = difflib.unified_diff((self.old or "").splitlines(), self.new.splitlines(), lineterm="", n=1)
        shown = [f"    {line}" for line in list(lines)[2:] if not line.startswith("@@")]
        return "\n".join([title, *shown])


@dataclass(frozen=True)
class InstallPlan:
    first: tuple[Command, ...]
    changes: tuple[Change, ...]
    then: tuple[Command, ...]
    settings_path: Path | None = None  # The service's group gets this file, once `then` has made the group.

    def describe(self, in_full: bool) -> list[str]:
        return [
            *(f"run {shlex.join(command)}" for command in self.first),
            *(change.describe(in_full) for change in self.changes),
            *(f"run {shlex.join(command)}" for command in self.then),
            *([f"close {self.settings_path} and its copies to other users"] if self.settings_path else []),
        ]

    def carry_out(self, machine: Machine) -> None:
        for command in self.first:
            run(command)
        for change in self.changes:
            if change.new is None:
                machine.path(change.path).unlink()
            else:
                write_atomically(machine.path(change.path), change.new.encode(errors="surrogateescape"))
        for command in self.then:
            run(command)
        if self.settings_path:
            give_to_service(machine, self.settings_path)


def plan_install(machine: Machine, needs: Needs, settings_path: Path) -> InstallPlan:
    ours = own_files(needs, settings_path)
    wanted: dict[str, str | None] = {}
    for path, edit in ((CONFIG_TXT, boot.config_for), (CMDLINE_TXT, boot.cmdline_for)):
        old = _read(machine, path) or ""
        if (text := edit(needs, old)) != old:
            if not old:
                raise InputError(
                    f"{machine.path(path)} is missing: is this Raspberry Pi OS, Bookworm or later?"
                )
            wanted[path + BACKUP_SUFFIX] = _read(machine, path + BACKUP_SUFFIX) or old
            wanted[path] = text
    wanted |= {path: ours.get(path) for path in OWN_FILES}
    root = _root_option(machine)
    commands = (("systemd-sysusers", *root, Path(USERS_FILE).name), ("systemctl", *root, "enable", SERVICE))
    return InstallPlan((), _changes(machine, wanted), commands, settings_path)


def plan_uninstall(machine: Machine) -> InstallPlan:
    wanted: dict[str, str | None] = dict.fromkeys(OWN_FILES)
    if config := _read(machine, CONFIG_TXT):
        wanted[CONFIG_TXT] = boot.config_without_ours(config)
    cmdline, original = _read(machine, CMDLINE_TXT), _read(machine, CMDLINE_TXT + BACKUP_SUFFIX)
    if cmdline and original:
        wanted[CMDLINE_TXT] = boot.cmdline_without_ours(cmdline, original)
    wanted |= dict.fromkeys((CONFIG_TXT + BACKUP_SUFFIX, CMDLINE_TXT + BACKUP_SUFFIX))
    if not machine.exists(UNIT_FILE):
        return InstallPlan((), _changes(machine, wanted), ())
    disable = ("systemctl", *(_root_option(machine) or ["--now"]), "disable", SERVICE)
    reload = [("systemctl", "daemon-reload")] if machine.is_live else []
    return InstallPlan((disable,), _changes(machine, wanted), tuple(reload))


def run(command: Command) -> None:
    try:
        subprocess.run(command, check=True, capture_output=True, text=True, errors="replace")
    except FileNotFoundError:
        raise PuzzleKioskError(f"there is no {command[0]} here; the service needs systemd") from None
    except subprocess.CalledProcessError as error:
        raise PuzzleKioskError(f"`{shlex.join(command)}` failed: {error.stderr.strip()}") from None


def _changes(machine: Machine, wanted: dict[str, str | None]) -> tuple[Change, ...]:
    changes = (Change(path, _read(machine, path), text) for path, text in wanted.items())
    return tuple(change for change in changes if change.old != change.new)


def _root_option(machine: Machine) -> list[str]:
    return [] if machine.is_live else [f"--root={machine.root}"]


def _read(machine: Machine, name: str) -> str | None:
    """Keeps every byte, and gives None for a missing file. An unreadable file raises an error."""
    try:
        return machine.path(name).read_bytes().decode(errors="surrogateescape")
    except FileNotFoundError:
        return None
