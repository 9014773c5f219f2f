"""What /proc, /sys, /dev and /etc say. Under another root folder, the same questions go to a stand-in."""

import os
import re
import subprocess
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PurePath, PurePosixPath

from puzzlekiosk_hw.probes.board import Board

LIVE_ROOT = Path("/")

_UNDER_VOLTAGE_NOW, _UNDER_VOLTAGE_SINCE_BOOT = 1 << 0, 1 << 16


@dataclass(frozen=True)
class Process:
    pid: int
    arguments: tuple[str, ...]
    unit: str | None  # the systemd service that it belongs to


@dataclass(frozen=True)
class Machine:
    root: Path = LIVE_ROOT

    @property
    def is_live(self) -> bool:
        return self.root == LIVE_ROOT

    def path(self, name: str | PurePath) -> Path:
        return self.root / str(name).lstrip("/")

    def exists(self, name: str | PurePath) -> bool:
        return os.path.exists(self.path(name))  # noqa: PTH110 unlike Path's, it never raises

    def read(self, name: str | PurePath) -> str:
        """Empty if the file is missing or unreadable."""
        try:
            return self.path(name).read_text(encoding="utf-8", errors="replace")
        except OSError:
            return ""

    def find(self, pattern: str) -> list[str]:
        return sorted(f"/{path.relative_to(self.root).as_posix()}" for path in self.root.glob(pattern[1:]))

    def board(self) -> Board | None:
        if self.is_live:
            # The LED drivers ask Blinka's detector. Asking it too, we never disagree with them.
            with suppress(ImportError, OSError, TypeError, ValueError):
                from adafruit_platformdetect import Detector

                if revision := int(Detector().get_cpuinfo_field("Revision"), 16):
                    return Board(revision)
        found = re.search(r"^Revision\s*: *([0-9a-f]+)$", self.read("/proc/cpuinfo"), re.MULTILINE)
        return Board(int(found[1], 16)) if found and int(found[1], 16) else None

    def system_name(self) -> str:
        found = re.search(r'^PRETTY_NAME="(.*)"', self.read("/etc/os-release"), re.MULTILINE)
        return found[1] if found else "an unnamed system"

    def kernel(self) -> str:
        return self.read("/proc/sys/kernel/osrelease").strip()

    def has_module(self, name: str) -> bool:
        return any(line.startswith(f"{name} ") for line in self.read("/proc/modules").splitlines())

    def consoles(self) -> set[str]:
        """The devices on which the kernel prints and systemd offers a login."""
        names = re.findall(r"(?<!\S)console=([^\s,]+)", self.read("/proc/cmdline"))
        return {self.follow(f"/dev/{name}") for name in names}

    def follow(self, device: str) -> str:
        """The node that a link such as /dev/serial0 stands for."""
        return f"/dev/{self.path(device).resolve().name}"

    def hdmi_sound_cards(self) -> list[str]:
        """ALSA's names for a Pi's HDMI sockets."""
        return re.findall(r"\[(vc4hdmi[0-9]*) *\]", self.read("/proc/asound/cards"))

    def screen_sizes(self, framebuffer: str) -> list[list[tuple[int, int]]]:
        """For each screen that shows this framebuffer, the sizes that it takes, the preferred one first.

        A screen whose size is forced on the kernel's command line is left out.
        """
        forced = re.findall(r"video=(?:([^\s:]+):)?[0-9]+x[0-9]+", self.read("/proc/cmdline"))
        sockets = self.find(f"/sys/class/graphics/{PurePosixPath(framebuffer).name}/device/drm/card*/card*-*")
        return [
            [(int(x), int(y)) for x, y in re.findall(r"([0-9]+)x([0-9]+)", self.read(f"{socket}/modes"))]
            for socket in sockets
            if self.read(f"{socket}/enabled").strip() == "enabled" and not socket.endswith(tuple(forced))
        ]

    def spi_buffer_bytes(self) -> int | None:
        size = self.read("/sys/module/spidev/parameters/bufsiz").strip()
        return int(size) if size.isdecimal() else None

    def is_overlaid(self, name: str | PurePath) -> bool:
        """Whether writes there go to memory, as under raspi-config's overlay file system."""
        if "overlayroot=tmpfs" not in self.read("/proc/cmdline"):
            return False
        mounts = [line.split() for line in self.read("/proc/mounts").splitlines()]
        kinds = {mount[1]: mount[2] for mount in mounts if PurePosixPath(name).is_relative_to(mount[1])}
        return not kinds or kinds[max(kinds, key=len)] == "overlay"

    def firmware_says(self, *question: str) -> str:
        """Such as "core_freq=500". Empty where vcgencmd is missing, or closed to this user."""
        return self._ask("/usr/bin/vcgencmd", *question)

    def unit_state(self, unit: str) -> dict[str, str]:
        """ActiveState, SubState and NRestarts. Empty where systemd cannot be asked."""
        answer = self._ask("/usr/bin/systemctl", "show", "--property=ActiveState,SubState,NRestarts", unit)
        return dict(line.partition("=")[::2] for line in answer.splitlines())

    def under_voltage(self) -> tuple[bool, bool] | None:
        """Whether the Pi's own supply is too low now, and has been since the boot. None if unknown."""
        if answer := re.fullmatch(r"throttled=0x([0-9a-f]+)", self.firmware_says("get_throttled")):
            flags = int(answer[1], 16)
            return bool(flags & _UNDER_VOLTAGE_NOW), bool(flags & _UNDER_VOLTAGE_SINCE_BOOT)
        for sensor in self.find("/sys/class/hwmon/hwmon*"):
            if self.read(f"{sensor}/name").strip() == "rpi_volt":
                alarm = self.read(f"{sensor}/in0_lcrit_alarm").strip() == "1"
                return alarm, alarm
        return None

    def other_processes(self) -> list[Process]:
        processes = []
        for folder in self.find("/proc/[0-9]*"):
            pid = int(folder.rpartition("/")[2])
            if pid != os.getpid():
                unit = re.search(r"([^/\n]+\.service)$", self.read(f"{folder}/cgroup"), re.MULTILINE)
                arguments = tuple(self.read(f"{folder}/cmdline").split("\0"))
                processes.append(Process(pid, arguments, unit[1] if unit else None))
        return processes

    def _ask(self, program: str, *question: str) -> str:
        with suppress(OSError, subprocess.SubprocessError):
            command = [str(self.path(program)), *question]
            return subprocess.check_output(command, text=True, timeout=5, stderr=subprocess.DEVNULL).strip()
        return ""


THIS_MACHINE = Machine()
