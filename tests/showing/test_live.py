"""`show`, `trace` and `race` as real processes: on a page, on a Pi's LEDs, and down a cable."""

import json
import os
import re
import select
import signal
import subprocess
import sys
import threading
from contextlib import ExitStack, closing, nullcontext
from itertools import repeat

import psutil
import pytest

from puzzlekiosk import hanoi
from puzzlekiosk.runtime.settings import Settings
from puzzlekiosk.showing import live
from puzzlekiosk.showing.following import Pipe, show
from support.browser import open_page  # noqa: F401
from support.commands import PUZZLEKIOSK, invoke
from support.fake_pi import FakePi, needs_pi_libraries
from support.lesson import Teacher
from support.live import Service, Terminal, needs_linux
from support.waiting import wait_until

pytestmark = needs_linux

ENDLESS = """
from itertools import cycle
from puzzlekiosk import hanoi
try:
    hanoi.show(cycle(["AB", "BA"]), 3, delay_ms=50)
except KeyboardInterrupt:
    print("and my program goes on")
"""
TRACED = """
from puzzlekiosk import hanoi
def mine(n, a, b, c):
    mine(n - 1, a, c, b)  # <b>no base case</b>
    print(a, "->", b)
hanoi.trace(mine, 2, "A", "C", "B")
"""
RACED = """
from puzzlekiosk import slide
def wild(board, goal):
    return 9
slide.race("4 1 3/7 2 6/0 5 8", estimate=wild)
"""


@pytest.fixture
def start(tmp_path):
    with ExitStack() as processes:

        def start(*command, env=os.environ):
            pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
            environment = {**env, "BROWSER": "true"}
            process = subprocess.Popen(
                list(map(str, command)), text=True, env=environment, cwd=tmp_path, **pipes
            )
            processes.enter_context(process)
            processes.callback(process.kill)
            return process

        yield start


@pytest.fixture
def script(start, tmp_path):
    def script(text):
        (tmp_path / "mine.py").write_text(text)
        return start(sys.executable, "mine.py")

    return script


def address_in(stream):
    return next(filter(None, (re.search(r"http://\S+", line) for line in stream)))[0]


def write(process, text):
    process.stdin.write(text)
    process.stdin.flush()


def expect(locator):
    return pytest.importorskip("playwright.sync_api").expect(locator)


def test_a_page_gets_the_first_move_while_the_program_runs_and_keeps_the_mistake(start, open_page):  # noqa: F811
    process = start(*PUZZLEKIOSK, "show", "hanoi", 2, "--delay", 50, "--json")
    write(process, "Move disk 1 from A to C\n")
    page = open_page(address_in(process.stderr))
    expect(page.locator("#moves")).to_have_text("1")
    write(process, "Move disk 2 from A to C\n")
    expect(page.locator("#refusal")).to_contain_text("disc 2 cannot go on the smaller disc 1")
    process.stdin.close()
    assert (process.wait(60), json.load(process.stdout)["illegal_move"]) == (1, 2)
    expect(page.locator("#cabinet.finished")).to_be_visible()


def test_a_mistake_that_cannot_be_acted_out_is_said_in_the_pages_language(start, open_page):  # noqa: F811
    process = start(*PUZZLEKIOSK, "show", "hanoi", 2, "--delay", 50, "--moves", "Move disk 2 from A to C")
    page = open_page(address_in(process.stderr), locale="zh-CN")
    expect(page.locator("#refusal")).to_contain_text("第 1 步")
    assert process.wait(60) == 1


def test_endless_text_with_no_moves_is_refused_without_waiting_for_a_page(monkeypatch):
    monkeypatch.setattr("puzzlekiosk.showing.live._PageFeeder._await_page", None)
    with live.simulator(Settings(), None, browser=False) as stage:
        verdict = show(
            hanoi._checker(3, None, 3, "classic"), Pipe(repeat(b"hello\n" * 10_000)), nullcontext(stage)
        )
    assert "too large" in verdict.error


def test_ctrl_c_ends_an_endless_generator_and_leaves_no_process(script, open_page):  # noqa: F811
    process = script(ENDLESS)
    page = open_page(address_in(process.stderr))
    expect(page.locator("#moves")).to_have_text(re.compile(r"\d\d"))
    children = psutil.Process(process.pid).children()
    process.send_signal(signal.SIGINT)
    assert (process.communicate(timeout=60), process.returncode) == (("and my program goes on\n", ""), 0)
    assert psutil.wait_procs(children, 60)[1] == []


def test_a_traced_function_is_shown_as_text_until_quit(script, open_page):  # noqa: F811
    process = script(TRACED)
    teacher = Teacher(open_page(address_in(process.stdout)))
    expect(teacher.caption).to_contain_text("mine(2, 'A', 'C', 'B')")
    assert "<b>no base case</b>" in teacher.texts(".code li")[1]
    teacher.press("End")
    expect(teacher.caption).to_contain_text("base case")
    assert teacher.texts(".stack li")[-1].startswith("mine(n=-97")
    teacher.page.once("dialog", lambda dialog: dialog.accept())
    teacher.control("Quit").click()
    assert (process.wait(60), process.stderr.read()) == (0, "")


def test_an_estimate_joins_the_race(script, open_page):  # noqa: F811
    process = script(RACED)
    teacher = Teacher(open_page(address_in(process.stdout)))
    expect(teacher.caption).to_contain_text("The shortest solution has 6 moves")
    assert (teacher.texts("th.guest"), len(teacher.texts("td.length"))) == (["IDA* wild (yours)"], 9)
    expect(teacher.find(".examination")).to_contain_text("it guesses 9, but the true distance is 0")
    expect(teacher.find(".examination .board")).to_be_visible()


@needs_pi_libraries
def test_the_real_leds_get_the_simulated_bytes_and_go_dark_at_ctrl_c(start, tmp_path):
    pi, config = FakePi(tmp_path, "pi4"), tmp_path / "kiosk.toml"
    config.write_text("[display]\nmax_milliamps = 5000")
    show = ["show", "hanoi", 3, "--delay", 100, "--config", config]
    invoke(*show, "--wire", tmp_path / "wire", stdin="AC AB")
    process = start(*PUZZLEKIOSK, *show, "--leds", env=pi.environment)
    write(process, "AC\nAB\n")
    last = (tmp_path / "wire").read_bytes()[-3072:]
    pi.wait_for(lambda wire: wire == last)
    process.send_signal(signal.SIGINT)
    assert (process.wait(60), pi.frames()[-1]) == (130, bytes(3072))
    assert "Traceback" not in process.stderr.read()


def join(one, other, done):
    """A null-modem cable between two pseudo-terminals."""
    far = {one._near: other._near, other._near: one._near}
    while not done.is_set():
        for end in select.select(list(far), [], [], 0.05)[0]:
            os.write(far[end], os.read(end, 4096))


def test_a_running_cabinet_shows_the_moves_that_come_down_its_cable(start, tmp_path):
    (tmp_path / "laptop").mkdir()
    with Service(tmp_path) as service, closing(Terminal(tmp_path / "laptop")) as laptop:
        service.start()
        done = threading.Event()
        cable = threading.Thread(target=join, args=(service.terminal, laptop, done))
        cable.start()
        try:
            process = start(
                *PUZZLEKIOSK, "show", "slide", "123405786", "--serial", laptop.port, "--delay", 50
            )
            said, complaint = process.communicate("5\n6\n", timeout=60)
        finally:
            done.set()
            cable.join()
        assert (process.returncode, complaint, "the shortest possible" in said) == (0, "", True)
        status = wait_until(service.terminal.status)
        assert (status["mode"], status["moves"], status["position"]) == ("show", 2, status["goal"])


def test_a_cable_with_no_cabinet_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr("puzzlekiosk.showing.live.ANSWER_S", 0.1)
    with closing(Terminal(tmp_path)) as silent:
        result = invoke("show", "hanoi", 1, "--moves", "AC", "--serial", silent.port)
    assert (result.exit_code, "does not answer at 115200 baud" in result.stderr) == (3, True)
    assert invoke("show", "hanoi", 1, "--moves", "AC", "--serial", silent.port).exit_code == 3
