# ruff: noqa: F811
"""The manual's recipe for a third puzzle, followed in a copy of the program, and then every command."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import puzzlekiosk
import puzzlekiosk_sim
from puzzlekiosk.cli.main import COMMANDS
from puzzlekiosk.search.native import HAS_CORE, NO_CORE
from support import switches
from support.browser import open_page, running_simulator  # noqa: F401
from support.lesson import Teacher
from support.live import Service, needs_linux

SETTINGS = '[display]\nmax_milliamps = 5000\n[kiosk]\ngames = ["switches", "8"]\n'
SCRIPT = "press home\npress right\npress help\npress help\nwait 3000\nstatus\nwait 60000\n"
TEXTS = {
    "game.switches": "Three lights",
    "label.rule.switches": "Turn them all on.",
    "label.question.switches": "Does the order matter?",
    "lesson.switches": "Three lights",
    "lesson.play.switches": "Press a light.",
    "lesson.move.switches": "light {text}",
    "lesson.check.example.switches": "0 1 2",
}
# What each command is given, and what it must say.
CALLS = {
    "replay": ("replay script.txt --config kiosk.toml --png last.png", '"mode": "won", "puzzle": "switches"'),
    "print": ("print label --config kiosk.toml -o -", "<h2>Three lights</h2>"),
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
    sim = shutil.copytree(Path(puzzlekiosk_sim.__file__).parent, folder / "puzzlekiosk_sim")

    def add_to_list(path, an_import, last, new):
        text = path.read_text(encoding="utf-8").replace(last, f"{last[:-1]}, {new}{last[-1]}")
        path.write_text(f"{an_import}\n{text}", encoding="utf-8")

    shutil.copy(switches.__file__, package / "puzzles")
    an_import = "from puzzlekiosk.puzzles.switches import Switches"
    add_to_list(package / "puzzles/catalog.py", an_import, "Slide(4, 4))", "Switches()")
    shutil.copy(Path(switches.__file__).with_suffix(".js"), sim / "page/lesson/figures")
    an_import = 'import { switchesFigure } from "./switches.js";'
    add_to_list(sim / "page/lesson/figures/figures.js", an_import, "slideFigure]", "switchesFigure")
    for path in (package / "messages").glob("*.json"):
        path.write_text(json.dumps(json.loads(path.read_bytes()) | TEXTS), encoding="utf-8")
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


def test_the_lesson_plays_finishes_and_checks_it(shared_home, open_page):
    with running_simulator(shared_home) as process:
        teacher = Teacher(open_page(f"{process.url}/#lesson?view=play")).arrive()
        teacher.choose("Puzzle", "Three lights")
        assert teacher.caption.inner_text() == "Press a light."
        teacher.find(".switches button").nth(1).click()
        teacher.settle()
        assert (teacher.caption.inner_text(), teacher.texts(".switches")) == ("Your move: light 1.", ["○●○"])
        teacher.click("Computer, finish!")
        teacher.press("End")
        assert (teacher.caption.inner_text(), teacher.texts(".switches")) == ("Solved! Moves: 3.", ["●●●"])
        for moves, verdict in (("0 0 0 1 2", "It can be done in 3."), ("0 7", "Move 2 (7) is illegal")):
            teacher.open("check", puzzle="switches", moves=moves)
            assert verdict in teacher.find(".verdict").inner_text()


@needs_linux
def test_a_cabinet_plays_it(tmp_path):
    with Service(tmp_path) as service:
        service.start()
        assert service.terminal.ask("play switches 011") == "ok switches 011 goal 111"
        assert service.terminal.ask("move 0") == "ok move 0"
        assert service.terminal.status()["mode"] == "won"
