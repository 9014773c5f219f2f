"""A folder laid out as a fresh Raspberry Pi OS card, with the /proc, /sys and /dev of a running Pi."""

import os

from puzzlekiosk_hw.probes.board import EXAMPLE_REVISIONS
from puzzlekiosk_hw.probes.machine import Machine

CONFIG_TXT, CMDLINE_TXT = "/boot/firmware/config.txt", "/boot/firmware/cmdline.txt"
STOCK_CONFIG = (
    "#dtparam=spi=on\ndtparam=audio=on\ndtoverlay=vc4-kms-v3d\n\n[cm5]\ndtoverlay=dwc2,dr_mode=host\n"
)
STOCK_CMDLINE = "console=serial0,115200 console=tty1 root=PARTUUID=0123abcd-02 rootwait\n"


class ScratchPi:
    def __init__(self, root, board="pi4"):
        """`board` is a name, or a revision code."""
        self.root, self.machine = root, Machine(root)
        revision = EXAMPLE_REVISIONS.get(board, board)
        self.write(
            "/proc/cpuinfo", f"processor\t: 0\n\nRevision\t: {revision:06x}\nModel\t\t: Raspberry Pi\n"
        )
        self.write("/etc/os-release", 'PRETTY_NAME="Debian GNU/Linux 12 (bookworm)"\n')
        self.write("/etc/passwd", "root:x:0:0:root:/root:/bin/bash\n")
        self.write("/etc/group", f"root:x:0:\ngpio:x:{os.getegid()}:\n")
        self.write("/proc/sys/kernel/osrelease", "6.12.47+rpt-rpi-v8\n")
        self.write("/sys/class/hwmon/hwmon1/name", "rpi_volt\n")
        self.write("/sys/class/hwmon/hwmon1/in0_lcrit_alarm", "0\n")
        self.write(CONFIG_TXT, STOCK_CONFIG)
        self.write(CMDLINE_TXT, STOCK_CMDLINE)
        self.write("/dev/gpiochip0", mode=0o660)
        self._is_pi5 = board == "pi5"
        if self._is_pi5:
            self.write("/dev/pio0", mode=0o660)
        self.reboot()

    def path(self, name):
        return self.machine.path(name)

    def read(self, name):
        return self.path(name).read_bytes().decode()

    def write(self, name, text="", mode=0o644):
        self.path(name).parent.mkdir(parents=True, exist_ok=True)
        self.path(name).write_bytes(text.encode())
        self.path(name).chmod(mode)

    def set_up(self, display="", rest=""):
        self.write("/etc/puzzlekiosk.toml", f"[display]\nmax_milliamps = 5000\n{display}\n{rest}\n")

    def snapshot(self):
        """Every file but the shadow passwords, which only root can read."""
        files = (path for path in self.root.rglob("*") if path.is_file() and "shadow" not in path.name)
        return {path: path.read_bytes() for path in files}

    def start_process(self, pid, command, unit="session-1.scope"):
        self.write(f"/proc/{pid}/cmdline", command.replace(" ", "\0") + "\0")
        self.write(f"/proc/{pid}/cgroup", f"0::/system.slice/{unit}\n")

    def reboot(self):
        """Does with the boot files what the firmware and the kernel would."""
        config, heeded = [], True
        for line in self.read(CONFIG_TXT).splitlines():
            heeded = line == "[all]" if line.startswith("[") else heeded
            config += [line] * heeded
        words = self.read(CMDLINE_TXT).splitlines()[0].split()
        self.write("/proc/cmdline", " ".join(words))
        blacklisted = "blacklist snd_bcm2835" in self.machine.read("/etc/modprobe.d/puzzlekiosk.conf")
        self.write("/proc/modules", "" if blacklisted else "snd_bcm2835 24576 0 - Live 0x0\n")
        if "dtparam=spi=on" in config:
            self.write("/dev/spidev0.0", mode=0o660)
            size = dict(word.partition("=")[::2] for word in words).get("spidev.bufsiz", 4096)
            self.write("/sys/module/spidev/parameters/bufsiz", f"{size}\n")
        if self._is_pi5 and "dtparam=uart0=on" in config:
            self.write("/dev/ttyAMA0", mode=0o666)
        serial0 = "ttyAMA10" if self._is_pi5 else "ttyS0" if "enable_uart=1" in config else None
        if serial0 and not self.path("/dev/serial0").exists():
            self.write(f"/dev/{serial0}", mode=0o666)
            self.path("/dev/serial0").symlink_to(serial0)
