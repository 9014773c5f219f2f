"""The manual's recipe for a third puzzle, followed in a copy of the program, and then every command."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import puzzlekiosk
from puzzlekiosk.cli.main import COMMANDS
from puzzlekiosk.search.native import HAS_CORE, NO_CORE
from support import switches
from support.browser import running_simulator
from support.live import Service, needs_linux

SETTINGS = '[display]\nmax_milliamps = 5000\n[kiosk]\ngames = ["switches", "8"]\n'
SCRIPT = "press home\npress right\npress help\npress help\nwait 3000\nstatus\nwait 60000\n"
# What each command is given, and what it must say.
CALLS = {
    "replay": ("replay script.txt --config kiosk.toml --png last.png", '"mode": "won", "puzzle": "switches"'),
    "print": ("print label --config kiosk.toml -o -", "<h2>switches</h2>"),
    "soak": ("soak --days 0.02 --seed 1 --config kiosk.toml", "Every promise held"),
    "solve": ("solve hanoi 1", "AC"),
    "check": ("check hanoi 1 --moves AC", "the shortest possible"),
    "show": ("show hanoi 1 --moves AC --delay 0 --wire w --config kiosk.toml", "the shortest possible"),
    "study": ("study discs 2", "2"),
    "init": ("init - --supply-amps 10", "[kiosk]"),
    "doctor": ("doctor --config kiosk.toml --json", "kiosk.toml"),
    "stats": ("stats", "No counts have been saved"),
    "tables": ("tables --help", "build"),
    "site": ("site --help", "--serve"),
    "bench": ("bench search --boards 1", "oard" if HAS_CORE else NO_CORE),
    "setup": ("setup --config kiosk.toml --miswire 1 --no-browser", "http://"),
    "install": (
        "install --dry-run --board pi4 --config kiosk.toml",
        "dry run" if sys.platform == "linux" else "",
    ),
}


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    folder = tmp_path_factory.mktemp("three-puzzles")
    package = shutil.copytree(Path(puzzlekiosk.__file__).parent, folder / "puzzlekiosk")
    (package / "puzzles" / "switches").mkdir()
    shutil.copy(switches.__file__, package / "puzzles" / "switches" / "__init__.py")
    catalog = package / "puzzles" / "catalog.py"
    text = catalog.read_text(encoding="utf-8").replace("Slide(4, 4))", "Slide(4, 4), Switches())")
    catalog.write_text(f"from puzzlekiosk.puzzles.switches import Switches\n{text}", encoding="utf-8")
    return folder


@pytest.fixture(autouse=True)
def in_use(program, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join([str(program), os.environ.get("PYTHONPATH", "")]))
    monkeypatch.chdir(tmp_path)
    (tmp_path / "kiosk.toml").write_text(SETTINGS)
    (tmp_path / "script.txt").write_text(SCRIPT)


def test_no_command_is_left_out():
    assert {*CALLS, "sim", "run"} == set(COMMANDS)


@pytest.mark.parametrize("name", CALLS)
def test_the_command_works(name, home):
    arguments, said = CALLS[name]
    command = [sys.executable, "-m", "puzzlekiosk", *arguments.split()]
    done = subprocess.run(command, input="", capture_output=True, encoding="utf-8", timeout=120, check=False)
    assert said in done.stdout, done.stderr
    assert "Traceback" not in done.stderr


def test_the_simulator_offers_it(shared_home):
    from websockets.sync.client import connect

    with running_simulator(shared_home) as process, connect(f"ws{process.url[4:]}/socket") as page:
        messages = (json.loads(message) for message in page if isinstance(message, str))
        assert "switches" in next(each for each in messages if each["type"] == "status")["status"]["offers"]


@needs_linux
def test_a_cabinet_plays_it(tmp_path):
    with Service(tmp_path) as service:
        service.start()
        assert service.terminal.ask("play switches 011") == "ok switches 011 goal 111"
        assert service.terminal.ask("move 0") == "ok move 0"
        assert service.terminal.status()["mode"] == "won"
