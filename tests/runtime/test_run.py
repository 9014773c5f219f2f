"""The real `run` and `sim` processes."""

import json
import os
import signal
import socket
from importlib.util import find_spec

import psutil
import pytest
from websockets.sync.client import connect

from puzzlekiosk.runtime.cabinet import Cabinet
from puzzlekiosk.runtime.lock import is_locked, only_copy
from puzzlekiosk.runtime.service import POWER_OFF_STATUS
from puzzlekiosk.runtime.settings import Settings
from puzzlekiosk.runtime.storage import database
from puzzlekiosk_hw.pure.errors import DeviceError
from support.browser import running_simulator
from support.commands import invoke, run_process
from support.fake_pi import FakePi, needs_pi_libraries, wait_until
from support.live import Service, needs_linux

LEFT_PIN, RIGHT_PIN, HOME_LAMP_PIN, BUZZER_PIN = 6, 26, 23, 25

pytestmark = needs_linux


@pytest.fixture
def service(tmp_path):
    with Service(tmp_path) as service:
        yield service


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@needs_pi_libraries
@pytest.mark.parametrize(("board", "stop"), [("pi4", signal.SIGTERM), ("pi5", signal.SIGINT)])
def test_a_game_on_a_pi_through_the_real_libraries(tmp_path, board, stop):
    pi = FakePi(tmp_path, board)
    with Service(tmp_path, pi) as service:
        service.configure(rest=f"[lamps]\nhome = {HOME_LAMP_PIN}\n[sound]\npin = {BUZZER_PIN}")
        process, terminal = service.start(), service.terminal
        assert psutil.Process(process.pid).net_connections("tcp") == []
        assert terminal.ask("quit").startswith("error")
        terminal.ask("play hanoi 3")

        replay = invoke("replay", "-", "--wire", tmp_path / "wire", stdin="play hanoi 3\nwait 2000")
        assert replay.exit_code == 0
        simulated = (tmp_path / "wire").read_bytes()[-3072:]
        pi.wait_for(lambda wire: wire == simulated)

        for pin in (LEFT_PIN, RIGHT_PIN):
            pi.press(pin)
        wait_until(lambda: terminal.status()["position"] == [[3, 2], [], [1]])
        wait_until(lambda: any(hertz for _, hertz in pi.outputs(BUZZER_PIN)))
        assert any(level for level, _ in pi.outputs(HOME_LAMP_PIN))

        children = psutil.Process(process.pid).children()
        process.send_signal(stop)
        assert process.wait(60) == 0
        assert pi.frames()[-1] == bytes(3072)
        assert pi.outputs(HOME_LAMP_PIN)[-1][0] == 0
        wait_until(lambda: all(map(has_ended, children)))
        assert database.read_totals(service.home / database.FILE_NAME)[0]["presses"] == 2
        assert service.log.read_text() == ""


def test_no_named_pipe_hangs_the_start(service):
    def start_and_read_faults():
        process = service.start()
        assert service.terminal.ask("play slide 4x4").startswith("ok")
        process.terminate()
        assert process.wait(60) == 0
        return " ".join(message for _, message in database.read(service.home / database.FILE_NAME)[1])

    service.home.mkdir()
    stored = (database.FILE_NAME, "preferences.json", "last-good-settings.toml")
    for name in (*stored, f"{database.FILE_NAME}-journal", ".crash"):
        os.mkfifo(service.home / name)
    faults = start_and_read_faults()
    assert all(f"{name}.damaged-1" in faults for name in stored)

    os.mkfifo(service.config.with_name("logo.png"))
    service.configure(rest='[theme]\npictures = ["logo.png"]')
    assert "logo.png is a pipe" in start_and_read_faults()

    service.config.unlink()
    os.mkfifo(service.config)
    assert "kiosk.toml is a pipe" in start_and_read_faults()


def test_on_a_pc_it_says_why_and_points_to_the_simulator(tmp_path):
    (tmp_path / "kiosk.toml").write_text("[display]\nmax_milliamps = 2000")
    result = run_process("run", "--config", tmp_path / "kiosk.toml")
    assert result.returncode == 3
    assert all(words in result.stderr for words in ("Raspberry Pi", "puzzlekiosk sim"))
    assert "Traceback" not in result.stderr


@pytest.mark.parametrize("command", ["run", "sim"])
def test_real_leds_need_a_current_limit(service, command):
    service.configure(display="")
    result = invoke(command, "--config", service.config)
    assert (result.exit_code, "max_milliamps" in result.stderr) == (2, True)


def test_a_second_copy_is_refused_for_as_long_as_the_first_runs(service, home):
    with only_copy(home):
        result = invoke("run", "--config", service.config)
    assert (result.exit_code, "running already" in result.stderr) == (3, True)
    assert not is_locked(home)


def test_no_child_outlives_a_killed_service_which_comes_back_despite_broken_settings(service):
    process = service.start()
    [solver] = psutil.Process(process.pid).children()
    service.terminal.ask("show slide 3x3")
    wait_until(lambda: solver.nice() > psutil.Process(process.pid).nice() or solver.nice() == 19)
    solver.suspend()  # so that it cannot leave by itself
    process.kill()
    wait_until(lambda: has_ended(solver))

    service.config.write_text("[display\n")
    process = service.start()
    assert "using the last good ones" in service.log.read_text()
    assert service.systemd.recv(64) == b"WATCHDOG=1"
    for button in ("staff", "left", "down", "up"):
        service.terminal.write(f"press {button}")
    assert process.wait(60) == POWER_OFF_STATUS


def test_the_cause_of_a_hang_and_of_a_failed_start_outlasts_the_journal(service):
    process = service.start()
    process.send_signal(signal.SIGABRT)  # as the watchdog does
    process.wait(60)
    service.config.write_text("[display]\nmax_milliamps = 5000")
    for _ in range(2):
        assert run_process("run", "--config", service.config, env=service.environment).returncode == 3
    hang, failure = database.read(service.home / database.FILE_NAME)[1]
    assert "hung or crashed" in hang.message
    assert "loop.py" in (service.home / "last-crash.txt").read_text()
    cause = "not a Raspberry Pi" if find_spec("neopixel") else "Pi's libraries are not installed"
    assert cause in failure.message


def test_the_service_plays_on_without_its_page_or_port_but_by_hand_they_are_errors(service):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        service.configure(rest=f"[page]\nenabled = true\nport = {taken.getsockname()[1]}")
        service.config.write_text(service.config.read_text().replace(str(service.terminal.port), "no://such"))
        process = service.start()
        wait_until(lambda: all(f"fault: {part}" in service.log.read_text() for part in ("serial", "page")))
        process.terminate()
        assert process.wait(60) == 0
    with Cabinet(Settings()) as cabinet, pytest.raises(DeviceError), cabinet.doing_without("serial"):
        cabinet.add_serial("no://such")


def test_a_lost_port_or_page_lets_go_of_its_buttons_and_comes_back(service):
    service.configure(rest="[kiosk]\nstuck_ms = 1000")
    terminal = service.terminal
    with running_simulator(service.home, "--config", service.config) as simulator:
        address = simulator.url.replace("http", "ws") + "/socket"
        terminal.ask("play hanoi 3")
        with connect(address, max_queue=None) as page:
            page.send(json.dumps({"type": "line", "text": "hold home"}))
            wait_until(lambda: terminal.status()["mode"] == "menu")
            terminal.ask("play hanoi 3")
            wait_until(lambda: "home" not in terminal.status()["lamps"])  # A stuck button's lamp is out.
        wait_until(lambda: "home" in terminal.status()["lamps"])

        terminal.ask("hold help")
        wait_until(lambda: "help" not in terminal.status()["lamps"])
        service.forget_the_past()
        wait_until(lambda: (terminal.write("delay 1000"), terminal.reply(0.2))[1])
        terminal.write("status")
        status = wait_until(lambda: (reply := terminal.reply()).startswith("ok {") and reply)
        assert "help" in json.loads(status[3:])["lamps"]

        service.wled.settimeout(60)
        assert service.wled.recv(2000)[0] & 0xC0 == 0x40  # The simulator mirrors to the panel.
        terminal.write("quit")
        assert simulator.wait(60) == 0
