import json
import os
import shutil
import sys
from collections import namedtuple
from datetime import datetime, timedelta
from importlib.util import find_spec
from pathlib import Path

import pytest
from gpiozero import Device
from gpiozero.pins.mock import MockFactory, MockPin

from puzzlekiosk.runtime.settings import Settings
from puzzlekiosk.runtime.storage import database
from puzzlekiosk.search import tables
from puzzlekiosk.search.native import HAS_CORE, NO_CORE
from puzzlekiosk.tools.doctor import examine, explain_failure, stored
from puzzlekiosk.tools.install import tables as service_tables
from puzzlekiosk.tools.install.service import UNIT_FILE
from puzzlekiosk_hw.probes import accounts, libraries
from puzzlekiosk_hw.probes.board import WS281X_REVISIONS
from support.commands import invoke, run_process
from support.fake_pi import FakePi, needs_lgpio, needs_pi_libraries
from support.scratch_pi import CMDLINE_TXT, CONFIG_TXT, ScratchPi

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")
needs_systemd = pytest.mark.skipif(not shutil.which("systemd-sysusers"), reason="needs systemd")

SPI = 'driver = "spi"'
SERVICE_COMMAND = "/opt/puzzlekiosk/bin/python -m puzzlekiosk run --config /etc/puzzlekiosk.toml"


@pytest.fixture(autouse=True)
def versions(monkeypatch, home):
    """A Pi with the `pi` extra, mock pins, and sudo."""
    installed = {
        "gpiozero": "2.0.1.post3", "lgpio": "0.2.2.0", "gpiod": "2.5.0", "Adafruit-Blinka": "10.0.0",
        "adafruit-circuitpython-neopixel": "6.4.2", "adafruit-circuitpython-neopixel-spi": "1.0.16",
        "rpi_ws281x": "5.0.0", "Adafruit-Blinka-Raspberry-Pi5-Neopixel": "1.0.0rc2",
    }  # fmt: skip
    monkeypatch.setattr(libraries, "installed_version", installed.get)
    monkeypatch.setattr(accounts, "own_account", lambda: accounts.Account(0, frozenset(), True))
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    monkeypatch.setattr(Device, "pin_factory", MockFactory())
    return installed


@pytest.fixture
def no_sudo(monkeypatch):
    monkeypatch.setattr(accounts, "own_account", lambda: accounts.Account(os.geteuid() + 1, frozenset()))


@pytest.fixture
def make_pi(tmp_path):
    def make(board="pi4", display="", rest=""):
        pi = ScratchPi(tmp_path / "root", board)
        pi.set_up(display, rest)
        return pi

    return make


def said(pi, check, status="problem"):
    findings = examine(pi.machine, None)
    assert all(bool(finding.cure) == (finding.status != "ok") for finding in findings)
    return " ".join(f"{f.message} {f.cure}" for f in findings if (f.check, f.status) == (check, status))


def serial(port):
    return f'[serial]\nport = "{port}"'


@needs_systemd
@pytest.mark.parametrize("board", ["pi3", "zero2", "pi4", "pi5"])
@pytest.mark.parametrize("display", ["", SPI])
def test_install_and_a_reboot_cure_a_fresh_card(make_pi, monkeypatch, board, display):
    monkeypatch.setattr(service_tables, "build_tables", lambda *_: True)
    pi = make_pi(board, display, serial("/dev/ttyAMA0" if board == "pi5" else "/dev/serial0"))
    assert "puzzlekiosk install" in said(pi, "serial port")
    assert invoke("install", "--root", pi.root, "--yes").exit_code == 0
    pi.reboot()
    pi.start_process(700, SERVICE_COMMAND, "puzzlekiosk.service")
    assert [finding.check for finding in examine(pi.machine, None) if finding.status != "ok"] == ["tables"]


@pytest.mark.parametrize(
    ("board", "display", "conflict"),
    [("pi4", "", True), ("pi3", "pin = 13", True), ("pi4", "pin = 21", False), ("pi4", SPI, False),
     ("pi5", "", False)],
)  # fmt: skip
def test_the_audio_conflict_is_only_on_pwm_pins(make_pi, board, display, conflict):
    assert ("snd_bcm2835" in said(make_pi(board, display), "audio")) == conflict


def test_neopixel_needs_root_before_the_pi_5(make_pi, no_sudo):
    assert "sudo" in said(make_pi(), "permissions")


def test_a_closed_device_node_is_named_with_its_group(make_pi, no_sudo):
    assert "/dev/pio0. Run `sudo adduser $USER gpio`" in said(make_pi("pi5"), "permissions")


@needs_systemd
def test_the_services_own_permissions_and_files_are_checked(make_pi, monkeypatch):
    monkeypatch.setattr(service_tables, "build_tables", lambda *_: True)
    pi = make_pi("pi5")
    assert "does not start at boot" in said(pi, "service", "warning")
    invoke("install", "--root", pi.root, "--yes")
    assert "journalctl" in said(pi, "service", "warning")
    pi.path("/dev/pio0").chmod(0o600)
    assert "The service may not use /dev/pio0" in said(pi, "permissions")
    pi.set_up(SPI)
    assert "config.txt" in said(pi, "service", "warning")


@needs_systemd
def test_a_service_that_keeps_failing_is_not_taken_for_one_that_runs(make_pi, monkeypatch):
    monkeypatch.setattr(service_tables, "build_tables", lambda *_: True)
    pi = make_pi("pi5")
    invoke("install", "--root", pi.root, "--yes")
    pi.start_process(700, SERVICE_COMMAND, "puzzlekiosk.service")
    for active, sub, restarts, status, words in [
        ("activating", "start", 0, "warning", "still starting"),
        ("activating", "auto-restart", 0, "problem", "journalctl"),
        ("activating", "start", 9, "problem", "journalctl"),
        ("active", "running", 2, "warning", "restarts: 2"),
        ("active", "running", 0, "ok", "is running"),
    ]:
        answer = f"NRestarts={restarts}\nActiveState={active}\nSubState={sub}"
        pi.write("/usr/bin/systemctl", f"#!/bin/sh\necho '{answer}'", 0o755)
        assert words in said(pi, "service", status)


@pytest.mark.parametrize(("days_ago", "shown"), [(1, True), (30, False)])
def test_a_recent_fault_is_shown(make_pi, home, days_ago, shown):
    at = (datetime.now() - timedelta(days_ago)).isoformat(" ", "seconds")
    database.add(home / database.FILE_NAME, {}, [database.LoggedFault(at, "button up is stuck")])
    assert ("button up is stuck" in said(make_pi(), "faults", "warning")) == shown


@pytest.mark.parametrize(("days_of_use", "shown"), [(7, True), (8, False)])
@pytest.mark.parametrize(
    ("at", "name", "clock_is_set"),
    [
        ("2025-03-01 09:00:00", "2025-03-01 09:00:00", False),
        ("2025-03-01 undated 000001 a", "undated 1 after 2025-03-01", False),
        ("2025-03-01 undated 000001 a", "undated 1 after 2025-03-01", True),
    ],
)
def test_with_no_true_date_a_faults_age_is_in_days_of_use(
    make_pi, home, at, name, clock_is_set, days_of_use, shown
):
    later = [f"2025-03-01 undated {2 + number:06} b{number}" for number in range(days_of_use)]
    counts = {database.CountKey(day, "visits", "", 0): 1 for day in ("2025-03-01", *later)}
    database.add(home / database.FILE_NAME, counts, [database.LoggedFault(at, "button up is stuck")])
    pi = make_pi()
    pi.write("/proc/device-tree/model", "Raspberry Pi 4")
    if clock_is_set:
        pi.write("/run/systemd/timesync/synchronized", "")
    assert (f"({name}): button up is stuck" in said(pi, "faults", "warning")) == shown


@pytest.mark.parametrize("revision", [0xA52082, 0x9020E1, 0xD03112])
def test_a_revision_that_the_library_lacks_is_sent_to_spi(make_pi, revision):
    pi = make_pi(revision)
    assert 'driver = "spi"' in said(pi, "revision")
    pi.set_up(SPI)
    assert not said(pi, "revision")


@needs_pi_libraries
def test_our_list_of_revisions_is_the_installed_librarys():
    library = Path(find_spec("_rpi_ws281x").origin).read_bytes()
    codes = WS281X_REVISIONS | {0xA52082, 0x9020E1, 0xD03112}
    assert {code for code in codes if code.to_bytes(4, sys.byteorder) in library} == WS281X_REVISIONS


def test_only_some_pins_can_drive_leds_before_the_pi_5(make_pi):
    assert "header pin 12 is GPIO18" in said(make_pi("pi4", "pin = 4"), "LED pin")
    assert 'driver = "spi"' in said(make_pi("pi4", "pin = 10"), "LED pin")
    assert not said(make_pi("pi5", "pin = 4"), "LED pin")


@pytest.mark.parametrize(
    ("name", "version"),
    [("Adafruit-Blinka", "8.30.0"), ("Adafruit-Blinka", "11.0.0"), ("lgpio", "0.0.0.2"), ("lgpio", None),
     ("gpiozero", "2.0.1"), ("gpiod", "1.6.3"), ("Adafruit-Blinka-Raspberry-Pi5-Neopixel", None),
     ("board", "1.0"), ("neopixel", "0.0.1")],
)  # fmt: skip
def test_a_missing_old_or_mistaken_library_is_named(make_pi, versions, name, version):
    versions[name] = version
    assert name in said(make_pi("pi5"), "back ends")


def test_a_pi_5_without_pio_is_told_to_update(make_pi):
    pi = make_pi("pi5")
    pi.write("/proc/sys/kernel/osrelease", "6.18.40+rpt-rpi-2712")
    assert "dmesg" in said(pi, "PIO", "warning")
    pi.path("/dev/pio0").unlink()
    assert "rpi-eeprom-update" in said(pi, "PIO")


def test_a_misspelt_spi_buffer_and_a_wandering_clock_are_found(make_pi):
    pi = make_pi("pi4", SPI)
    assert "dtparam=spi=on" in said(pi, "SPI buffer")
    pi.write(CONFIG_TXT, "dtparam=spi=on\ncore_freq=500\n")
    pi.write(CMDLINE_TXT, "rootwait spidev.bufsize=65536")
    pi.reboot()
    assert "holds 4096" in said(pi, "SPI buffer")
    assert "core_freq_min=500" in said(pi, "SPI clock")


def test_the_firmware_is_believed_over_a_file_that_awaits_a_reboot(make_pi):
    pi = make_pi("pi3", SPI)
    pi.write(CONFIG_TXT, "core_freq=250\n")
    assert not said(pi, "SPI clock")
    pi.write("/usr/bin/vcgencmd", "#!/bin/sh\necho core_freq=400\n", 0o755)
    assert "full white" in said(pi, "SPI clock")


def test_pins_that_the_system_has_are_found(make_pi):
    pi = make_pi("pi4", "", "[buttons]\nup = 9\nleft = 0\n[lamps]\nup = 2")
    assert not said(pi, "pins")
    assert "HAT" in said(pi, "pins", "warning")
    assert "lamps.up is on GPIO2" in said(pi, "pins", "warning")
    pi.write("/dev/spidev0.0")
    assert "buttons.up is on GPIO9 (header pin 21), which SPI has. Move it to a free pin (GPIO5" in said(
        pi, "pins"
    )


@pytest.mark.parametrize(
    ("board", "port", "cause"),
    [("pi5", "/dev/serial0", "debug socket"), ("pi4", "/dev/ttyAMA0", "Bluetooth")],
)
def test_a_uart_that_is_not_the_headers_is_named(make_pi, board, port, cause):
    assert cause in said(make_pi(board, "", serial(port)), "serial port")


def test_a_login_prompt_on_the_port_is_found_by_its_real_name(make_pi):
    pi = make_pi("pi4", "", serial("/dev/serial0"))
    pi.write(CONFIG_TXT, "enable_uart=1\n")
    pi.reboot()
    pi.write("/proc/cmdline", "console=ttyS0,115200 console=tty1")
    assert "login prompt" in said(pi, "serial console")


def test_a_usb_port_is_given_its_lasting_name(make_pi):
    pi = make_pi("pi4", "", serial("/dev/ttyACM0"))
    assert "Plug" in said(pi, "serial port", "warning")
    pi.write("/dev/ttyACM0")
    pi.path("/dev/serial/by-id").mkdir(parents=True)
    pi.path("/dev/serial/by-id/usb-Arduino").symlink_to("../../ttyACM0")
    assert '"/dev/serial/by-id/usb-Arduino"' in said(pi, "serial port", "warning")


def test_under_voltage_now_is_a_problem_and_earlier_a_warning(make_pi):
    pi = make_pi()
    pi.write("/sys/class/hwmon/hwmon1/in0_lcrit_alarm", "1\n")
    assert "too low now" in said(pi, "voltage")
    pi.write("/usr/bin/vcgencmd", "#!/bin/sh\necho throttled=0x50000\n", 0o755)
    assert "since the boot" in said(pi, "voltage", "warning")


def test_a_stuck_button_is_named(make_pi, monkeypatch):
    class ShortedPin(MockPin):
        def _get_state(self):
            return self.info.name != "GPIO26"

    monkeypatch.setattr(Device, "pin_factory", MockFactory(pin_class=ShortedPin))
    assert said(make_pi(), "buttons").startswith(
        "The right button, on GPIO26 (header pin 37), reads as pressed"
    )


def test_a_button_that_visitors_never_get_through_is_named(make_pi, monkeypatch):
    monkeypatch.setattr(stored, "silent_buttons", lambda _: ["help", "up"])
    warned = said(make_pi("pi4", "", '[buttons]\nup = "none"'), "buttons", "warning")
    assert "help button" in warned
    assert "up button" not in warned


def test_a_second_copy_is_found_and_its_pins_are_left_alone(make_pi):
    pi = make_pi()
    pi.start_process(800, "sudo puzzlekiosk run")
    pi.start_process(801, "/usr/bin/python3 -m puzzlekiosk solve hanoi 3")
    assert not said(pi, "second copy")
    pi.start_process(802, "/opt/puzzlekiosk/bin/python3 /usr/local/bin/puzzlekiosk run --config k.toml")
    assert "sudo kill 802" in said(pi, "second copy")
    assert "Not read" in said(pi, "buttons", "ok")


@pytest.mark.skipif(not HAS_CORE, reason=NO_CORE)
def test_missing_and_damaged_tables_are_found(make_pi, home):
    pi = make_pi()
    assert "tables build" in said(pi, "tables", "warning")
    tables.build("small", home / "tables")
    victim = max((home / "tables").iterdir(), key=lambda path: path.stat().st_size)
    victim.write_bytes(victim.read_bytes()[:-1])
    assert victim.name in said(pi, "tables", "warning")


def test_storage_that_forgets_is_full_or_was_damaged_is_found(make_pi, home, monkeypatch):
    pi = make_pi()
    pi.write("/proc/cmdline", "overlayroot=tmpfs")
    pi.write("/proc/mounts", "overlayroot / overlay rw 0 0\n")
    assert "recurse=0" in said(pi, "storage", "warning")
    pi.write("/proc/mounts", f"overlayroot / overlay rw 0 0\n/dev/mmcblk0p3 {home} ext4 rw 0 0\n")
    assert not said(pi, "storage", "warning")
    home.write_text("a file")
    assert "cannot be written" in said(pi, "storage", "warning")
    home.unlink()
    home.mkdir()
    (home / "statistics.sqlite.damaged-1").touch()
    monkeypatch.setattr(shutil, "disk_usage", lambda _: namedtuple("Usage", "free")(3_000_000))
    assert "Only 3 MB" in said(pi, "storage", "warning")
    assert "damaged-1" in said(pi, "storage", "warning")


def test_opening_hours_need_a_clock_that_was_set(make_pi):
    pi = make_pi("pi4", "", '[hours]\nmonday = "closed"')
    pi.write("/proc/device-tree/model", "Raspberry Pi 4")
    assert "ignores its opening hours" in said(pi, "clock", "warning")
    pi.write("/run/systemd/timesync/synchronized")
    assert said(pi, "clock", "ok")


def test_a_slow_serial_line_to_the_leds_is_found(make_pi):
    assert "3.3 frames" in said(
        make_pi("pi4", 'driver = "adalight"\ndevice = "COM3"'), "frame rate", "warning"
    )


def test_broken_settings_are_a_finding_and_no_pin_is_opened_on_a_guess(make_pi):
    pi = make_pi("pi4", "", "[buttons]\nup = 18")
    assert "display.pin and buttons.up both use GPIO18" in said(pi, "settings")
    assert not said(pi, "buttons", "ok")


def test_a_failed_start_is_explained(make_pi, no_sudo):
    pi = make_pi()
    assert "needs root" in explain_failure(Settings(), pi.machine)
    pi.write("/proc/cpuinfo", "model name : PC")
    assert "`puzzlekiosk sim`" in said(pi, "board")
    assert explain_failure(Settings(), pi.machine) == ""  # The drivers say that it is no Pi.


def test_the_command_on_a_laptop_with_a_wled_panel(tmp_path):
    settings = tmp_path / "kiosk.toml"
    invoke("init", settings, "--supply-amps", 10, "--driver", "ddp", "--host", "127.0.0.1")
    findings = json.loads(invoke("doctor", "--config", settings, "--json").stdout)["findings"]
    assert [(finding["check"], finding["status"]) for finding in findings[:2]] == [
        ("settings", "ok"),
        ("board", "ok"),
    ]
    settings.write_text("[display]\nwidht = 16")
    result = invoke("doctor", "--config", settings)
    assert result.exit_code == 1
    assert "Cure:" in result.stdout
    assert json.loads(invoke("doctor", "--config", settings, "--json").stdout)["ok"] is False


@needs_pi_libraries
@needs_lgpio
def test_the_real_libraries_find_a_renumbered_chip_and_a_held_button(tmp_path):
    pi = FakePi(tmp_path, "pi5", pins="lgpio", header_chip=15)
    pi.press(17)
    settings = tmp_path / "kiosk.toml"
    settings.write_text("[display]\nmax_milliamps = 5000")
    findings = json.loads(run_process("doctor", "--config", settings, "--json", env=pi.environment).stdout)[
        "findings"
    ]
    messages = {finding["check"]: finding["message"] for finding in findings}
    assert "Raspberry Pi 5" in messages["board"]
    assert "gpiochip15" in messages["GPIO chip"]
    assert not pi.frames()
    assert "home button" in messages["buttons"]


@pytest.mark.parametrize("name", ["preferences.json", "last-good-settings.toml"])
def test_damaged_preferences_and_last_good_settings_are_found(make_pi, home, name):
    home.mkdir(exist_ok=True)
    (home / name).write_text("junk")
    assert name in said(make_pi(), "storage", "warning")
    assert (home / name).read_text() == "junk"


def test_a_32_bit_system_is_named_with_a_cure_that_helps(make_pi, versions, monkeypatch):
    pi = make_pi()
    monkeypatch.setattr(sys, "maxsize", 2**31 - 1)
    del versions["lgpio"]
    assert "32-bit" in said(pi, "board")
    assert "64-bit" in said(pi, "back ends")
    assert "32-bit" in explain_failure(Settings(), pi.machine)
    assert "32-bit" in invoke("install", "--root", pi.root).stderr


@needs_systemd
def test_a_tv_build_installs_and_doctor_knows_its_parts(make_pi, versions, monkeypatch):
    pi = make_pi()
    monkeypatch.setattr(service_tables, "build_tables", lambda *_: True)
    monkeypatch.setitem(sys.modules, "evdev", None)
    assert invoke("init", pi.path("/etc/puzzlekiosk.toml"), "--build", "tv", "--force").exit_code == 0
    assert invoke("install", "--root", pi.root, "--yes").exit_code == 0
    unit = pi.read("/etc/systemd/system/puzzlekiosk.service")
    assert "User=puzzlekiosk\nSupplementaryGroups=video tty audio input\n" in unit
    assert "switch it on" in said(pi, "screen")
    assert "evdev is not installed" in said(pi, "back ends")
    assert "`usb` or `pi` extra" in said(pi, "USB buttons")
    pi.write("/dev/fb0", mode=0o600)
    pi.write("/sys/class/graphics/fb0/bits_per_pixel", "8")
    assert "8 bits" in said(pi, "screen")
    assert "The service may not use /dev/fb0" in said(pi, "permissions")
    pi.write("/sys/class/graphics/fb0/bits_per_pixel", "16")
    assert "16 bits" in said(pi, "screen", "ok")

    pi.write("/dev/tty0", mode=0o600)  # as on Debian 13
    assert "The service may not use /dev/tty0" in said(pi, "permissions")
    rule = 'SUBSYSTEM=="tty", KERNEL=="tty0", GROUP="tty", MODE="0620"\n'
    assert rule in pi.read("/etc/udev/rules.d/99-puzzlekiosk.rules")
    pi.write("/etc/group", f"tty:x:{os.getegid()}:\n")
    pi.write("/dev/tty0", mode=0o620)
    assert "tty0" not in said(pi, "permissions")

    assert "alsa-utils" in said(pi, "sound", "warning")
    pi.write("/usr/bin/aplay")
    assert "vc4-kms-v3d" in said(pi, "sound", "warning")
    pi.write("/proc/asound/cards", " 0 [Headphones     ]: bcm2835\n 1 [vc4hdmi0       ]: vc4-hdmi\n")
    assert "on vc4hdmi0," in said(pi, "sound", "ok")


@needs_systemd
def test_a_serial_port_of_the_group_plugdev_is_open_to_the_service(make_pi, monkeypatch, no_sudo):
    pi = make_pi("pi5", rest=serial("/dev/ttyUSB0"))
    monkeypatch.setattr(service_tables, "build_tables", lambda *_: True)
    pi.write("/dev/ttyUSB0", mode=0o660)
    if os.geteuid() == 0:
        os.chown(pi.path("/dev/ttyUSB0"), 0, 46)
    pi.write("/etc/group", f"plugdev:x:{pi.path('/dev/ttyUSB0').stat().st_gid}:\n")
    assert invoke("install", "--root", pi.root, "--yes").exit_code == 0
    assert "This user may not use /dev/ttyUSB0. Run `sudo adduser $USER plugdev`" in said(pi, "permissions")
    assert "The service may not use /dev/ttyUSB0" not in said(pi, "permissions")


@needs_systemd
def test_a_hub75_build_installs_on_a_pi_5_and_doctor_knows_its_parts(make_pi, versions, monkeypatch):
    pi = make_pi("pi5", 'driver = "hub75"\nbonnet = "triple"')
    monkeypatch.setattr(service_tables, "build_tables", lambda *_: True)
    assert invoke("install", "--root", pi.root, "--yes").exit_code == 0
    assert "User=puzzlekiosk\nSupplementaryGroups=gpio input\n" in pi.read(UNIT_FILE)
    assert 'SUBSYSTEM=="*-pio", GROUP="gpio"' in pi.read("/etc/udev/rules.d/99-puzzlekiosk.rules")
    assert "Piomatter is not installed" in said(pi, "back ends")
    versions["Adafruit-Blinka-Raspberry-Pi5-Piomatter"] = "1.1.0"
    assert "Piomatter 1.1.0 is installed, which does not work" in said(pi, "back ends")
    assert ("E pad" in said(pi, "HUB75", "ok"), "clash with nothing" in said(pi, "pins", "ok")) == (
        True,
        True,
    )
    pi.write("/proc/modules", "w1_gpio 12288 0 - Live 0x0\n")
    assert "GPIO4 (header pin 7), which 1-Wire has. Turn 1-Wire off" in said(pi, "pins")
    pi.path("/dev/pio0").unlink()
    assert "rpi-eeprom-update" in said(pi, "PIO")


def test_on_an_older_pi_each_command_points_hub75_to_wled(make_pi, monkeypatch):
    pi = make_pi("pi4", 'driver = "hub75"')
    monkeypatch.setattr("puzzlekiosk.tools.init.THIS_MACHINE", pi.machine)
    init = ("init", pi.path("/new.toml"), "--build", "hub75", "--supply-amps", 4)
    for words in (said(pi, "board"), invoke("install", "--root", pi.root).stderr, invoke(*init).stderr):
        assert "needs a Pi 5" in words
        assert "--build hub75 --driver ddp --host" in words
    assert not pi.path("/new.toml").exists()
    assert invoke(*init, "--driver", "ddp", "--host", "wled.local").exit_code == 0


def test_doctor_says_what_hub75_panels_can_draw(make_pi):
    pi = make_pi(display='driver = "ddp"\nhost = "wled.local"\nled_type = "hub75"\nwidth = 64')
    assert "8 A" in said(pi, "HUB75", "ok")
