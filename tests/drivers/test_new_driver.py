"""A driver is one new piece: flipdot.py goes through the commands with nothing changed but the registry."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from support.commands import invoke
from support.live import needs_linux
from support.scratch_pi import ScratchPi
from support.waiting import wait_until

pytestmark = needs_linux

FRAME_BYTES = 16 * 16 * 3


class Cabinet:
    def __init__(self, folder):
        self.pi, self.config, self.log = ScratchPi(folder / "pi"), folder / "kiosk.toml", folder / "dots.rgb"
        self.command = [sys.executable, Path(__file__).with_name("flipdot.py"), self.pi.root]
        self.environment = os.environ | {"GPIOZERO_PIN_FACTORY": "mock"}

    def do(self, *arguments):
        command = [*self.command, *arguments]
        return subprocess.run(command, capture_output=True, text=True, env=self.environment, check=False)

    def configure(self, display=""):
        self.config.write_text(
            f'[display]\nwidth = 16\nheight = 16\nmax_milliamps = 14\ndriver = "flipdot"\n{display}'
        )


@pytest.fixture
def cabinet(tmp_path):
    return Cabinet(tmp_path)


def test_init_writes_its_keys_and_doctor_and_install_meet_its_needs(cabinet):
    # Too weak a supply for NeoPixels.
    init = ("init", cabinet.config, "--supply-amps", "0.5", "--driver", "flipdot")
    assert "--log and --driver flipdot go together" in cabinet.do(*init).stderr
    assert cabinet.do(*init, "--log", cabinet.log).returncode == 0
    assert f'driver = "flipdot"\nlog = "{cabinet.log}"\nvolts = 12\n' in cabinet.config.read_text()

    findings = json.loads(cabinet.do("doctor", "--config", cabinet.config, "--json").stdout)["findings"]
    problems = {finding["message"] for finding in findings if finding["status"] == "problem"}
    assert {"made-up-flipdot is not installed.", "Not found."} <= problems

    plan = cabinet.do("install", "--dry-run", "--root", cabinet.pi.root, "--config", cabinet.config).stdout
    assert "+dtoverlay=flipdot,volts=12\n" in plan
    assert '+SUBSYSTEM=="flipdot", GROUP="dots"' in plan
    assert "+SupplementaryGroups=gpio dots\n" in plan


@pytest.mark.parametrize(
    ("display", "refusal"),
    [
        ("", 'display.log is missing: driver "flipdot" needs a file to write'),
        ('log = "a.rgb"\nvolts = 5', "display.volts: found 5; allowed: a whole number from 12 to 24"),
        ('log = "a.rgb"\n[buttons]\nup = 4', "the flipdot's clock and buttons.up both use GPIO4"),
    ],
)
def test_the_settings_judge_its_keys_and_pins(cabinet, display, refusal):
    cabinet.configure(display)
    result = cabinet.do("run", "--config", cabinet.config)
    assert (result.returncode, refusal in result.stderr) == (2, True), result.stderr


def test_run_gives_it_frames_within_its_own_current_model(cabinet):
    def totals(data):
        return [sum(data[start : start + FRAME_BYTES]) for start in range(0, len(data), FRAME_BYTES)]

    # The 14 mA leave 1 mA when the dark dots have had theirs, and the attract loop wants more.
    allowed = 255 * 1000 // 400
    assert max(totals(unlimited_frames(cabinet))) > allowed
    cabinet.configure(f'log = "{cabinet.log}"')
    command = [*cabinet.command, "run", "--config", cabinet.config]
    with subprocess.Popen(command, env=cabinet.environment) as process:
        try:
            wait_until(
                lambda: cabinet.log.exists() and max(totals(cabinet.log.read_bytes()), default=0) > 300
            )
        finally:
            process.terminate()
    assert process.returncode == 0
    assert max(totals(cabinet.log.read_bytes())) <= allowed


def unlimited_frames(cabinet):
    cabinet.config.write_text("[display]\nwidth = 16\nheight = 16")
    wire = cabinet.config.with_name("wire")
    invoke("replay", "-", "--config", cabinet.config, "--wire", wire, stdin="wait 1000")
    return wire.read_bytes()
