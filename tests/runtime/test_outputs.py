"""What holds for every file that a command writes for its user."""

import errno
import os
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from zipfile import ZipFile

import pytest
from PIL import Image

from puzzlekiosk.folders import is_stored, tables_folder
from puzzlekiosk.kiosk.options import Options, Preferences
from puzzlekiosk.runtime.browser_runtime import runtime_folder
from puzzlekiosk.runtime.storage import database, failures, fallback
from puzzlekiosk.runtime.storage.batch import Batch, CountKey
from puzzlekiosk.runtime.storage.store import Store
from support.commands import PUZZLEKIOSK, invoke, run_process

needs_posix = pytest.mark.skipif(sys.platform == "win32", reason="needs modes, links and pipes")

SMALL = '[display]\nwidth = 8\nheight = 8\n[kiosk]\ngames = ["hanoi"]\n'
SHOW = "show hanoi 1 --moves AC --delay 0 --config small.toml"
# Each command, and the name of its output in the archive of what release 0.2.0 wrote.
WRITERS = {
    "check hanoi 1 --folder work --csv": "marks.csv",
    "stats --csv": "stats.csv",
    "study discs 2 --csv": "study.csv",
    "study discs 1 --plot": "plot.png",
    "study discs 2 --plot": "plot.svg",
    "study discs 3 --plot": "plot.pdf",
    "print label --config small.toml -o": "label.html",
    "print worksheet --seed 1 -o": "label.html",
    "print grid --config small.toml -o": "grid.svg",
    "replay script --png": "replay.png",
    "replay script --gif": "replay.gif",
    "replay script --wire": "replay.wire",
    f"{SHOW} --gif": "replay.gif",
    f"{SHOW} --wire": "replay.wire",
}
every_writer = pytest.mark.parametrize(("command", "name"), WRITERS.items())


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch, home):
    monkeypatch.chdir(tmp_path)
    Path("work").mkdir()
    Path("work/ana.txt").write_text("AC")
    Path("script").write_text("wait 100")
    Path("small.toml").write_text(SMALL)
    return tmp_path


def run(command, *more):
    return invoke(*command.split(), *more)


def released(name):
    with ZipFile(Path(__file__).with_name("outputs_of_0.2.0.zip")) as archive:
        return archive.read(name)


def earlier(command, name):
    """What may be replaced. A sheet or a plot is known only by a stamp, which 0.2.0 did not write."""
    if not command.startswith("print") and "--plot" not in command:
        return released(name)
    assert run(command, f"earlier-{name}").exit_code == 0
    return Path(f"earlier-{name}").read_bytes()


def everything():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def assert_refused(command, path, why):
    before, result = everything(), run(command, path)
    assert (result.exit_code, why in result.stderr) == (2, True), result.stderr
    assert everything() == before


@needs_posix
@every_writer
def test_it_replaces_its_earlier_output_keeping_the_link_and_the_mode(command, name):
    real = Path("kept")
    real.write_bytes(earlier(command, name))
    Path(name).symlink_to(real)
    for mode in (0o600, 0o666):
        real.chmod(mode)
        before, result = real.stat(), run(command, name)
        assert result.exit_code == 0, result.stderr
        assert (Path(name).is_symlink(), real.stat().st_mode) == (True, before.st_mode)
        assert real.stat().st_ino != before.st_ino


@every_writer
def test_on_a_full_disk_the_old_file_stays_whole(command, name, monkeypatch):
    def full_disk(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    Path(name).write_bytes(earlier(command, name))
    monkeypatch.setattr(os, "fsync", full_disk)
    assert_refused(command, name, f"cannot write {name}: No space left")


@every_writer
def test_an_unrelated_file_is_not_replaced(command, name):
    for kind in ("png", "gif"):
        Image.new("RGB", (960, 600)).save(f"photo.{kind}")
    database.add(Path("other.sqlite"), {}, [])
    for data in (
        b"name,term 1,term 2\r\nAna,7,9\r\n",
        "1 2 3".encode("utf-16"),
        b'<!doctype html>\n<html lang="en">\n<svg xmlns="http://www.w3.org/2000/svg">',
        random.Random(1).randbytes(3072),
        *(Path(each).read_bytes() for each in ("photo.png", "photo.gif", "other.sqlite")),
        released("plot.png"),  # which anyone's use of Matplotlib could have made
    ):
        Path(name).write_bytes(data)
        assert_refused(command, name, "holds something other than this command's output")


@needs_posix
@every_writer
def test_no_output_lands_where_the_kiosk_stores_its_counts(command, name, home):
    home.mkdir()
    Path(name).symlink_to(home / database.FILE_NAME)
    assert_refused(command, name, "stores its own files")


@needs_posix
@every_writer
def test_a_pipe_is_written_directly(command, name):
    os.mkfifo(name)
    with ThreadPoolExecutor() as reader:
        heard = reader.submit(Path(name).read_bytes)
        with Path(name).open("wb"):  # so that the reader ends even if the command never opens it
            assert run(command, name).exit_code == 0
    assert Path(name).is_fifo()
    assert heard.result()[:4] == released(name)[:4] or (name == "replay.wire" and heard.result())


def test_whatever_the_kiosk_stores_is_known_and_the_users_files_beside_it_are_not(home):
    home.mkdir()
    (home / "preferences.json").write_text("damaged")
    counts = {CountKey("2027-01-01", "games", "hanoi", 1): 1}
    Store(home, Options()).save(Batch(counts, preferences=Preferences(10), recording="# script"))
    others = (failures.DRAFT, failures.LAST_CRASH, fallback.FILE_NAME, f"{database.FILE_NAME}-journal")
    stored = [*(path for path in home.rglob("*") if path.is_file()), *(home / name for name in others)]
    stored += [tables_folder() / "table", runtime_folder() / "editor.js"]
    assert (len(stored), [path for path in stored if not is_stored(path)]) == (10, [])
    assert run("stats --csv", home / "statistics.csv").exit_code == 0
    assert_refused("init --build tv --force", home / database.FILE_NAME, "stores its own files")
    assert_refused("site", home, "stores its own files")


@needs_posix
@pytest.mark.parametrize("name_again", [os.link, os.symlink])
@pytest.mark.parametrize("name", ["script", "small.toml", "logo.png"])
def test_no_output_lands_on_an_input_by_another_name(name, name_again):
    Path("logo.png").write_bytes(released("replay.png"))
    Path("small.toml").write_text(SMALL + '[theme]\npictures = ["logo.png"]')
    name_again(name, "other")
    assert_refused("replay script --config small.toml --png", "other", "one of this command's inputs")


def test_no_output_lands_on_standard_input():
    Path("moves").write_bytes(b"AC")
    with Path("moves").open() as moves:
        done = run_process("show", "hanoi", 1, "--wire", "moves", stdin=moves)
    assert (done.returncode, Path("moves").read_bytes()) == (2, b"AC")
    assert "one of this command's inputs" in done.stderr


@needs_posix
def test_devices_and_standard_output_are_written_directly():
    assert run("replay script --png /dev/null --wire /dev/null").exit_code == 0
    Path("log").write_text("before\n")
    with Path("log").open("a") as log:
        subprocess.run([*PUZZLEKIOSK, "stats", "--csv", "/dev/stdout"], stdout=log, check=True)
    assert Path("log").read_text() == "before\nday,kind,subject,level,amount\n"


def test_a_replay_that_is_stopped_replaces_nothing(monkeypatch):
    def interrupt(replay, _):
        replay.exhibit.show()
        raise KeyboardInterrupt

    command = "replay script --png a.png --gif a.gif --wire a.wire"
    assert run(command).exit_code == 0
    monkeypatch.setattr("puzzlekiosk.tools.replay.Replay.run", interrupt)
    before = everything()
    assert (run(command).exit_code, everything()) == (130, before)


def test_a_wire_file_is_known_at_any_brightness():
    Path("bright.toml").write_text("[display]\nbrightness = 100\nmax_milliamps = 100000")
    Path("script").write_text("play slide 3x3\nwait 1000")
    for config in ("--config bright.toml", "--config bright.toml", "", "--config small.toml", ""):
        assert run(f"replay script {config} --wire wire").exit_code == 0


def test_the_longest_name_can_be_written():
    assert run("stats --csv", "a" * 251 + ".csv").exit_code == 0


@pytest.mark.parametrize(
    ("command", "usual"),
    [
        ("print label --config small.toml", "label-en.html"),
        ("print worksheet --seed 1", "worksheet-1-en.html"),
        ("print grid --config small.toml", "grid.svg"),
    ],
)
def test_a_sheet_with_no_name_given_replaces_only_a_sheet_that_nobody_has_changed(command, usual):
    usual = Path(usual)
    unstamped = released("label.html" if usual.suffix == ".html" else "grid.svg")
    assert all(f"Wrote {usual}." in run(command).stdout for _ in range(2))
    for theirs in (usual.read_bytes().replace(b"</title>", b", by Ana</title>"), b"My own sign", unstamped):
        usual.write_bytes(theirs)
        assert f"Wrote {usual.stem}-2{usual.suffix}." in run(command).stdout
        assert usual.read_bytes() == theirs
        assert_refused(f"{command} -o", usual, "holds something other than this command's output")
