"""The files that belong to the service alone: its unit, its user, udev rules and the like."""

import re
import sys
from importlib import resources
from pathlib import Path, PurePosixPath
from string import Template

from puzzlekiosk.folders import HOME_VARIABLE, SERVICE_FOLDER
from puzzlekiosk.runtime.service import POWER_OFF_STATUS
from puzzlekiosk.tools.needs import Needs
from puzzlekiosk_hw.drivers.driver import Node
from puzzlekiosk_hw.probes.accounts import Account, named_account
from puzzlekiosk_hw.probes.board import AUDIO_MODULE
from puzzlekiosk_hw.probes.machine import Machine

SERVICE = "puzzlekiosk.service"
GROUP = "puzzlekiosk"  # which may read the settings
UNIT_FILE = f"/etc/systemd/system/{SERVICE}"
USERS_FILE = "/etc/sysusers.d/puzzlekiosk.conf"
UDEV_FILE = "/etc/udev/rules.d/99-puzzlekiosk.rules"
MODULES_FILE = "/etc/modprobe.d/puzzlekiosk.conf"
WATCHDOG_FILE = "/etc/systemd/system.conf.d/puzzlekiosk.conf"
OWN_FILES = (UNIT_FILE, USERS_FILE, UDEV_FILE, MODULES_FILE, WATCHDOG_FILE)

_HEADING = "# Written by `puzzlekiosk install`, which overwrites it.\n"
_FIRST_UNPRIVILEGED_PORT = 1024
_AFTER_NETWORK = "Wants=network-online.target\nAfter=network-online.target\n"


def service_user(needs: Needs) -> str:
    return "root" if needs.leds.root else "puzzlekiosk"


def service_account(machine: Machine, needs: Needs) -> Account:
    return named_account(machine, service_user(needs), (GROUP, *needs.groups))


def own_files(needs: Needs, settings_path: Path) -> dict[str, str]:
    """The text of each file, by its path. A file that these settings do not need is left out."""
    nodes = [Node("/dev/gpiochip*", "gpio", "gpio")] * needs.pi + list(needs.leds.nodes)
    lines = {
        UNIT_FILE: _unit(needs, settings_path).splitlines(),
        USERS_FILE: [
            *(f"g {group} -" for group in needs.groups),
            # The group is made even for a service that runs as root, since the settings are given to it.
            f"g {GROUP} -" if needs.leds.root else f'u puzzlekiosk - "Puzzle kiosk" {SERVICE_FOLDER}',
        ],
        UDEV_FILE: list(map(_udev_rule, nodes)),
        MODULES_FILE: [f"blacklist {AUDIO_MODULE}"] if needs.leds.audio_off else [],
        # The Pi's own watchdog, which reboots it if the kernel hangs, counts to about 16 s at most.
        WATCHDOG_FILE: ["[Manager]", "RuntimeWatchdogSec=14"] if needs.board else [],
    }
    return {path: _HEADING + "\n".join(text) + "\n" for path, text in lines.items() if text}


def installed_settings(machine: Machine) -> Path | None:
    """The settings file that the service starts with, if there is a service."""
    found = re.search(r'^ExecStart=.* --config "(.*)"$', machine.read(UNIT_FILE), re.MULTILINE)
    return Path(re.sub(r"\\(.)|%(%)|\$(\$)", r"\1\2\3", found[1])) if found else None


def _udev_rule(node: Node) -> str:
    only = f' KERNEL=="{PurePosixPath(node.path).name}",' * node.shares_subsystem
    mode = "0660" if node.is_read else "0620"
    return f'SUBSYSTEM=="{node.subsystem}",{only} GROUP="{node.group}", MODE="{mode}"'


def _unit(needs: Needs, settings_path: Path) -> str:
    page = needs.settings.page
    capabilities = [
        *needs.leds.capabilities,
        *(["CAP_NET_BIND_SERVICE"] if page.enabled and 0 < page.port < _FIRST_UNPRIVILEGED_PORT else []),
    ]
    template = resources.files("puzzlekiosk.tools") / "templates" / SERVICE
    return Template(template.read_text(encoding="utf-8")).substitute(
        ordering=_AFTER_NETWORK if needs.own_address else "",
        python=_quoted(sys.executable),
        settings=_quoted(str(settings_path)).replace("$", "$$"),
        user=service_user(needs),
        group=GROUP,
        groups=" ".join(needs.groups),
        capabilities=" ".join(capabilities),
        home_variable=HOME_VARIABLE,
        folder=SERVICE_FOLDER,
        power_off_status=POWER_OFF_STATUS,
    )


def _quoted(text: str) -> str:
    return '"' + re.sub(r'["\\]', r"\\\g<0>", text).replace("%", "%%") + '"'
