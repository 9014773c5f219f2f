"""`install` is only ever aimed at a scratch folder here."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from puzzlekiosk.errors import InputError
from puzzlekiosk.runtime.settings import Settings
from puzzlekiosk.tools import install_refusals as refusals
from puzzlekiosk.tools.install import tables
from puzzlekiosk.tools.install.service import UDEV_FILE, UNIT_FILE, installed_settings
from puzzlekiosk.tools.needs import Needs
from puzzlekiosk_hw.probes import machine
from support.commands import invoke
from support.scratch_pi import CMDLINE_TXT, CONFIG_TXT, STOCK_CMDLINE, STOCK_CONFIG, ScratchPi

pytestmark = pytest.mark.skipif(
    not all(map(shutil.which, ("systemctl", "systemd-sysusers", "systemd-analyze"))), reason="needs systemd"
)

SPI, HEADER_SERIAL = 'driver = "spi"', '[serial]\nport = "/dev/serial0"'
ENABLED = "/etc/systemd/system/multi-user.target.wants/puzzlekiosk.service"
BUILD_TABLES = tables.build_tables


@pytest.fixture(autouse=True)
def no_tables(monkeypatch):
    monkeypatch.setattr(tables, "build_tables", lambda *_: True)


def install(pi, *options, status=0, stdin="y\n"):
    result = invoke("install", "--root", pi.root, *options, stdin=stdin)
    assert result.exit_code == status, result.output
    return result.output


def installed(root, board="pi4", display="", rest=""):
    pi = ScratchPi(root, board)
    pi.set_up(display, rest)
    install(pi)
    return pi


def unit_of(pi):
    return dict(
        line.split("=", 1) for line in pi.read(UNIT_FILE).splitlines() if "=" in line and line[0] != "#"
    )


@pytest.mark.parametrize(
    ("board", "display", "user", "groups", "capabilities"),
    [
        ("pi4", "", "root", "gpio", "CAP_SYS_RAWIO"),
        ("zero2", "pin = 21", "root", "gpio", "CAP_SYS_RAWIO"),
        ("pi3", SPI, "puzzlekiosk", "gpio spi", ""),
        ("pi5", "", "puzzlekiosk", "gpio", ""),
        ("pi4", 'driver = "adalight"\ndevice = "/dev/ttyUSB0"', "puzzlekiosk", "gpio dialout plugdev", ""),
    ],
)
def test_the_service_has_the_least_privilege_and_systemd_accepts_it(
    tmp_path, board, display, user, groups, capabilities
):
    pi = installed(tmp_path, board, display)
    unit = unit_of(pi)
    assert (unit["User"], unit["SupplementaryGroups"]) == (user, groups)
    assert unit["CapabilityBoundingSet"] == capabilities
    assert f"{user}:" in pi.read("/etc/passwd")
    assert all(f"{group}:" in pi.read("/etc/group") for group in groups.split())
    assert pi.path(ENABLED).is_symlink()
    verdict = subprocess.run(
        ["systemd-analyze", "verify", pi.path(UNIT_FILE)], capture_output=True, text=True
    )
    assert (verdict.returncode, verdict.stderr) == (0, "")


def test_the_service_is_watched_never_gives_up_and_can_write_where_it_stands(tmp_path):
    pi = installed(tmp_path)
    unit = unit_of(pi)
    assert (unit["Type"], unit["WatchdogSec"], unit["Restart"]) == ("notify", "15", "always")
    assert (unit["StartLimitIntervalSec"], unit["OOMPolicy"]) == ("0", "continue")
    assert unit["WorkingDirectory"] == f"/run/{unit['RuntimeDirectory']}"
    assert unit["Environment"] == f"PUZZLEKIOSK_HOME=/var/lib/{unit['StateDirectory']}"
    assert unit["ExecStart"] == f'"{sys.executable}" -m puzzlekiosk run --config "/etc/puzzlekiosk.toml"'
    assert not {"PrivateDevices", "ProtectClock"} & set(unit)
    assert "RuntimeWatchdogSec=14" in pi.read("/etc/systemd/system.conf.d/puzzlekiosk.conf")


@pytest.mark.parametrize(("host", "after"), [("192.0.2.7", "network-online.target"), ("0.0.0.0", None)])
def test_the_service_waits_for_the_network_only_if_its_page_needs_an_address(tmp_path, host, after):
    unit = unit_of(installed(tmp_path, "pi5", "", f'[page]\nenabled = true\nhost = "{host}"'))
    assert unit.get("After") == unit.get("Wants") == after


def test_the_manuals_drop_in_lets_the_service_start_without_its_partition(tmp_path):
    def needs_the_mount():
        verify = ["systemd-analyze", "verify", pi.path(UNIT_FILE)]
        dump = subprocess.run(verify, env=os.environ | {"SYSTEMD_LOG_LEVEL": "debug"}, capture_output=True)
        assert dump.returncode == 0
        return b"RequiresMountsFor: /var/lib/puzzlekiosk" in dump.stdout

    pi = installed(tmp_path)
    assert needs_the_mount()
    manual = (Path(__file__).parents[2] / "docs/cabinet.md").read_text(encoding="utf-8")
    text, path = re.search(r"printf '(.*)' \|\s+sudo tee (\S+)", manual).groups()
    pi.write(path, text.replace("\\n", "\n"))
    assert not needs_the_mount()


@pytest.mark.parametrize(("status", "said"), [("10", "--no-block poweroff\n"), ("0", ""), ("ABRT", "")])
def test_only_the_staff_menus_exit_status_powers_off(tmp_path, status, said):
    pi = installed(tmp_path)
    pi.write("/bin/systemctl", '#!/bin/sh\necho "$@"\n', 0o755)
    line = unit_of(pi)["ExecStopPost"].removeprefix("+").replace("$$", "$")
    environment = {"PATH": str(pi.path("/bin")), "EXIT_STATUS": status}
    assert subprocess.check_output(line, shell=True, env=environment, text=True) == said


def test_pwm_leds_get_the_audio_turned_off_and_others_do_not(tmp_path):
    pi = installed(tmp_path)
    assert "blacklist snd_bcm2835" in pi.read("/etc/modprobe.d/puzzlekiosk.conf")
    assert "dtparam=audio=on" not in pi.read(CONFIG_TXT).splitlines()
    pi.set_up("pin = 21")
    install(pi)
    assert pi.read(CONFIG_TXT) == STOCK_CONFIG
    assert not pi.path("/etc/modprobe.d/puzzlekiosk.conf").exists()


def test_a_pi_5_gets_the_pio_rule_and_keeps_its_boot_files(tmp_path):
    pi = installed(tmp_path, "pi5")
    assert 'SUBSYSTEM=="*-pio", GROUP="gpio", MODE="0660"' in pi.read(UDEV_FILE)
    assert sorted(path.name for path in pi.path("/boot/firmware").iterdir()) == ["cmdline.txt", "config.txt"]
    assert pi.read(CONFIG_TXT) == STOCK_CONFIG


@pytest.mark.parametrize(
    ("board", "clock"),
    [
        ("pi3", ["core_freq=250"]),
        ("zero2", ["core_freq=250"]),
        ("pi4", ["core_freq=500", "core_freq_min=500"]),
        ("pi5", []),
    ],
)
def test_spi_gets_its_buffer_and_a_steady_clock(tmp_path, board, clock):
    pi = installed(tmp_path, board, SPI)
    added = pi.read(CONFIG_TXT).removeprefix(STOCK_CONFIG).splitlines()
    assert added[1:-1] == ["[all]", "dtparam=spi=on", *clock]
    assert pi.read(CMDLINE_TXT) == STOCK_CMDLINE.replace("\n", " spidev.bufsiz=65536\n")


def test_changes_are_shown_first_and_none_is_made_without_a_yes(tmp_path):
    pi = ScratchPi(tmp_path)
    pi.set_up(SPI, HEADER_SERIAL)
    before = pi.snapshot()
    for output in (
        install(pi, "--dry-run"),
        install(pi, stdin="n\n", status=1),
        install(pi, stdin="", status=1),
    ):
        assert f"change {CONFIG_TXT}" in output
        assert "+dtparam=spi=on" in output
        assert f"-{STOCK_CMDLINE}" in output
        assert pi.snapshot() == before


def test_a_second_run_changes_nothing_and_the_backups_stay_the_originals(tmp_path):
    pi = installed(tmp_path, "pi4", SPI, HEADER_SERIAL)
    before = pi.snapshot()
    assert "Make these changes" not in install(pi, stdin="")
    assert pi.snapshot() == before
    pi.set_up()
    install(pi, "--yes", stdin="")
    assert "core_freq" not in pi.read(CONFIG_TXT)
    assert pi.read(CONFIG_TXT + ".before-puzzlekiosk") == STOCK_CONFIG
    assert pi.read(CMDLINE_TXT + ".before-puzzlekiosk") == STOCK_CMDLINE


@pytest.mark.parametrize("display", ["", SPI])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_uninstall_puts_the_boot_files_back_byte_for_byte(tmp_path, display, line_end):
    pi = ScratchPi(tmp_path)
    pi.set_up(display, HEADER_SERIAL)
    pi.path(CONFIG_TXT).write_bytes(b"# Gr\xfc\xdfe\n" + STOCK_CONFIG.replace("\n", line_end).encode())
    pi.write(CMDLINE_TXT, STOCK_CMDLINE.replace("\n", " spidev.bufsiz=8192" + line_end))
    before = pi.snapshot()
    install(pi)
    install(pi, "--uninstall")
    changed = {path.name for path, data in pi.snapshot().items() if before.get(path) != data}
    assert changed <= {"passwd", "passwd-", "group", "group-", ".pwd.lock"}
    assert not pi.path(ENABLED).is_symlink()
    assert "nothing to uninstall" in install(pi, "--uninstall")


def test_the_technicians_later_edits_survive(tmp_path):
    pi = installed(tmp_path, "pi4", SPI, HEADER_SERIAL)
    pi.write(CONFIG_TXT, pi.read(CONFIG_TXT) + "dtoverlay=i2c-rtc,ds3231\n")
    pi.write(CMDLINE_TXT, "quiet " + pi.read(CMDLINE_TXT))
    assert "Make these changes" not in install(pi)
    install(pi, "--uninstall")
    assert pi.read(CONFIG_TXT) == STOCK_CONFIG + "dtoverlay=i2c-rtc,ds3231\n"
    assert sorted(pi.read(CMDLINE_TXT).split()) == sorted(["quiet", *STOCK_CMDLINE.split()])


def test_a_strange_settings_path_reaches_the_service_whole(tmp_path):
    pi = ScratchPi(tmp_path)
    name = '/srv/100% "Hall" $A\\b/展厅.toml'
    pi.write(name, "[display]\nmax_milliamps = 5000")
    install(pi, "--config", pi.path(name))
    assert installed_settings(pi.machine) == pi.path(name)
    assert '100%% \\"Hall\\" $$A\\\\b' in pi.read(UNIT_FILE)


@pytest.mark.parametrize(
    ("board", "file", "text", "cause"),
    [
        ("pi4", "/etc/puzzlekiosk.toml", "", "max_milliamps is missing"),
        ("pi4", "/etc/puzzlekiosk.toml", "[display]\nmax_milliamps = 5000\npin = 4", "code -11"),
        (0xA52082, "/etc/motd", "", 'driver = "spi"'),
        ("pi4", "/proc/cpuinfo", "model name : PC", "no Raspberry Pi"),
        ("pi4", "/proc/cmdline", "overlayroot=tmpfs", "vanish"),
    ],
)
def test_what_cannot_work_is_refused_before_any_change(tmp_path, board, file, text, cause):
    pi = ScratchPi(tmp_path, board)
    pi.set_up()
    pi.write(file, text)
    before = pi.snapshot()
    assert cause in install(pi, status=2)
    assert pi.snapshot() == before


@pytest.mark.parametrize("word", ["overlayroot=tmpfs", "overlayroot=tmpfs:recurse=0"])
def test_the_refusals_cure_turns_the_overlay_off_and_is_the_manuals(tmp_path, word):
    pi = ScratchPi(tmp_path)
    pi.set_up()
    pi.write(CMDLINE_TXT, f"{word} {STOCK_CMDLINE}")
    pi.reboot()
    cure = re.search(r"^sudo (sed .*) /boot\S+$", install(pi, status=2), re.MULTILINE)
    subprocess.run([*shlex.split(cure[1]), pi.path(CMDLINE_TXT)], check=True)
    assert pi.read(CMDLINE_TXT) == STOCK_CMDLINE
    assert refusals.OVERLAY_OFF in (Path(__file__).parents[2] / "docs/cabinet.md").read_text(encoding="utf-8")


def test_a_path_that_would_break_the_unit_is_refused(tmp_path):
    pi = ScratchPi(tmp_path)
    pi.write("/a\nUser=root.toml", "[display]\nmax_milliamps = 5000")
    assert "plain characters" in install(pi, "--config", pi.path("/a\nUser=root.toml"), status=2)


@pytest.mark.parametrize("board", ["pi4", "pi5"])
def test_there_is_always_the_group_that_the_manual_gives_the_settings_to(tmp_path, board):
    assert "\npuzzlekiosk:" in installed(tmp_path, board).read("/etc/group")


def test_missing_settings_and_boot_files_are_named(tmp_path):
    pi = ScratchPi(tmp_path)
    assert "puzzlekiosk init" in install(pi, status=2)
    pi.set_up(SPI)
    pi.path(CMDLINE_TXT).unlink()
    assert "cmdline.txt is missing" in install(pi, status=2)


def test_settings_in_a_closed_home_folder_are_refused(tmp_path):
    pi = ScratchPi(tmp_path, "pi5")
    pi.write("/home/pi/kiosk.toml")
    pi.path("/home/pi").chmod(0o700)
    with pytest.raises(InputError, match="is closed to it; keep the settings in /etc"):
        refusals.refuse_unreadable(
            pi.machine, Needs(Settings(), pi.machine.board()), pi.path("/home/pi/kiosk.toml")
        )


def test_private_settings_are_no_obstacle_but_a_private_picture_is(tmp_path):
    pi = ScratchPi(tmp_path, "pi5")
    needs = Needs(Settings.model_validate({"theme": {"pictures": ["logo.png"]}}), pi.machine.board())
    with TemporaryDirectory(dir="/tmp") as name:  # pytest's own folders are closed
        Path(name).chmod(0o755)
        for file in ("kiosk.toml", "logo.png"):
            Path(name, file).touch(0o600)
        with pytest.raises(InputError, match=r"logo\.png is closed to it; let every user read it"):
            refusals.refuse_unreadable(pi.machine, needs, Path(name, "kiosk.toml"))


def test_the_tables_are_built_where_the_service_can_read_them(tmp_path, monkeypatch):
    monkeypatch.setattr(tables, "build_tables", BUILD_TABLES)
    pi = ScratchPi(tmp_path, "pi5")
    pi.set_up()
    install(pi, "--tables", "small")
    built = [path for path in pi.path("/var/lib/puzzlekiosk/tables").iterdir() if path.stat().st_size]
    assert built
    assert all(path.stat().st_mode & 0o004 for path in built)


def test_on_the_running_system_it_needs_root_and_talks_to_systemd(tmp_path, monkeypatch):
    """The scratch folder is taken for the live root, and the only commands on the path are recorders."""
    pi = ScratchPi(tmp_path, "pi5")
    pi.set_up()
    for name in ("systemctl", "systemd-sysusers"):
        pi.write(f"/bin/{name}", f'#!/bin/sh\necho {name} "$@" >> "{tmp_path}/commands"\n', 0o755)
    monkeypatch.setenv("PATH", str(pi.path("/bin")))
    monkeypatch.setattr(machine, "LIVE_ROOT", tmp_path)
    monkeypatch.setattr(refusals, "refuse_unreadable", lambda *_: None)
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    assert "needs root" in install(pi, status=2)
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    assert "asks the board itself" in install(pi, "--board", "pi4", status=2)
    install(pi)
    install(pi, "--uninstall")
    assert pi.read("/commands").splitlines() == [
        "systemd-sysusers puzzlekiosk.conf",
        "systemctl enable puzzlekiosk.service",
        "systemctl --now disable puzzlekiosk.service",
        "systemctl daemon-reload",
    ]
