"""Who may use a file, worked out from its owner and mode, so that the answer can be for any user."""

import os
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from puzzlekiosk_hw.probes.machine import Machine

NO_SUCH_USER = -1


@dataclass(frozen=True)
class Account:
    uid: int
    gids: frozenset[int]
    overrides_modes: bool = False  # root does, unless it has given up its capabilities as the service has

    def may(self, access: int, path: Path) -> bool:
        """`access` is made of os.R_OK, os.W_OK and os.X_OK."""
        if self.overrides_modes:
            return True
        status = path.stat()
        shift = 6 if status.st_uid == self.uid else 3 if status.st_gid in self.gids else 0
        return status.st_mode >> shift & access == access

    def obstacle_to_reading(self, path: Path) -> Path | None:
        """The first folder or file on the way that is closed to this user."""
        for way in (path, path.resolve()):
            for folder in reversed(way.parents):
                if not self.may(os.X_OK, folder):
                    return folder
        return None if self.may(os.R_OK, path) else path


def own_account() -> Account:
    return Account(
        os.geteuid(), frozenset((os.getegid(), *os.getgroups())), overrides_modes=os.geteuid() == 0
    )


def named_account(machine: Machine, user: str, groups: Collection[str]) -> Account:
    """A user as systemd would start it. A user that does not exist yet may use only what everyone may."""
    gids = frozenset(gid for name, gid in _numbers(machine, "/etc/group").items() if name in (user, *groups))
    return Account(0 if user == "root" else _numbers(machine, "/etc/passwd").get(user, NO_SUCH_USER), gids)


def group_number(machine: Machine, name: str) -> int | None:
    return _numbers(machine, "/etc/group").get(name)


def group_of(machine: Machine, node: str) -> str | None:
    """The group that owns a device node. None if that is root's group, which nobody should join."""
    gid = machine.path(node).stat().st_gid
    return next(
        (name for name, number in _numbers(machine, "/etc/group").items() if number == gid != 0), None
    )


def _numbers(machine: Machine, table: str) -> dict[str, int]:
    rows = (line.split(":") for line in machine.read(table).splitlines())
    return {row[0]: int(row[2]) for row in rows if len(row) > 2 and row[2].isdecimal()}
