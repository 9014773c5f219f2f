"""`show` on the virtual clock."""

import json
from itertools import cycle

import pytest
from PIL import Image

from puzzlekiosk import InputError, hanoi, slide
from puzzlekiosk.showing import camera
from support.commands import invoke
from support.flash_checker import assert_within_limits

FRAME_BYTES = 3072
BOARD = "1 2 3/4 0 5/7 8 6"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize(
    ("arguments", "text"),
    [
        (["hanoi", 2], "Two discs\r\n1 2\r\n1 3\r\n2 3\r\n".encode("utf-16")),
        (["hanoi", "--from", "2/1/", "--to", "B", "--json"], "BC AB CB"),
        (["hanoi", 1, "--require-shortest"], "AB BC"),
        (["hanoi", 2], "AC AC"),
        (["hanoi", 2, "--json"], "AC\noops\nAB"),
        (["slide", BOARD, "--directions", "tile"], "RD"),
        (["slide", BOARD, "--goal", "1 2 3/4 5 0/7 8 6", "--moves", "5"], ""),
        (["slide", "2 1 3/4 5 6/7 8 0"], "8"),
    ],
)
def test_it_prints_and_exits_as_check_does(arguments, text):
    shown, checked = (
        invoke(*command, stdin=text)
        for command in (["show", *arguments, "--wire", "w", "--delay", 0], ["check", *arguments])
    )
    assert (shown.exit_code, shown.stdout, shown.stderr) == (
        checked.exit_code,
        checked.stdout,
        checked.stderr,
    )


def test_the_frames_are_paced_within_the_limits_and_end_as_the_kiosks_own_show_does(folder, home):
    solution = invoke("solve", "hanoi", 3).stdout
    assert json.loads(
        invoke("show", "hanoi", 3, "--wire", "w", "--delay", 200, "--json", stdin=solution).stdout
    )["solved"]
    invoke("replay", "-", "--wire", "own", stdin="delay 200\nshow hanoi 3\nwait 3400")
    wire = (folder / "w").read_bytes()
    frames = [wire[start : start + FRAME_BYTES] for start in range(0, len(wire), FRAME_BYTES)]
    assert len(frames) == (600 + 7 * 200 + 2000) * 30 // 1000
    assert frames[-1] == (folder / "own").read_bytes()[-FRAME_BYTES:] != frames[0]
    assert_within_limits([number * 1000 // 30 for number in range(len(frames))], frames)
    assert not home.exists()


def test_a_gif_from_python_has_the_length_of_the_moves_and_names_an_illegal_one(capsys):
    assert slide.show(iter([5, 1]), BOARD, gif="mine.gif", delay_ms=400).illegal_move == 2
    assert "tile 1 is not next to the gap" in capsys.readouterr().err
    with Image.open("mine.gif") as gif:
        durations = [gif.seek(number) or gif.info["duration"] for number in range(gif.n_frames)]
    assert sum(durations) == 600 + 400 + 2000 + 2000


def test_a_gif_from_python_replaces_none_of_the_programs_own_files(folder):
    Image.new("RGB", (9, 9)).save("holiday.gif")
    (folder / "kiosk.toml").touch()
    for name, why in (("holiday.gif", "something other"), ("kiosk.toml", "inputs")):
        before = (folder / name).read_bytes()
        with pytest.raises(InputError, match=why):
            hanoi.show(["AC"], 1, gif=name, config="kiosk.toml")
        assert (folder / name).read_bytes() == before


def test_more_discs_get_a_larger_panel_unless_the_settings_name_one(folder):
    assert invoke("show", "hanoi", 12, "--moves", "AB", "--wire", "w", "--delay", 0).exit_code == 1
    assert (folder / "w").stat().st_size == (600 + 1000 // 30 + 2000) * 30 // 1000 * 64 * 64 * 3
    (folder / "kiosk.toml").write_text("[display]\nwidth = 32")
    for options, words in (([13], "64x64 panel has room for 12"), ([12, "--config", "kiosk.toml"], "32x32")):
        result = invoke("show", "hanoi", *options, "--moves", "AB")
        assert (result.exit_code, words in result.stderr) == (2, True)


def test_whatever_goes_wrong_the_old_file_stays(folder, monkeypatch):
    def failing(error):
        yield "AC"
        raise error

    def interrupt(*_):
        raise KeyboardInterrupt

    hanoi.show(["AC"], 1, gif="mine.gif", delay_ms=0)
    old = (folder / "mine.gif").read_bytes()
    for error in (ZeroDivisionError(), KeyboardInterrupt(), InputError("their own")):
        with pytest.raises(type(error)) as caught:
            hanoi.show(failing(error), 3, gif="mine.gif")
        assert (caught.value, caught.traceback[-1].name) == (error, "failing")
    with pytest.raises(InputError, match="666 moves"):
        hanoi.show(cycle(["AC", "CA"]), 3, gif="mine.gif")
    assert hanoi.show(["AC", "oops"], 3, gif="mine.gif").error
    monkeypatch.setattr(camera.CabinetPicture, "draw", interrupt)
    assert invoke("show", "hanoi", 1, "--moves", "AC", "--gif", "mine.gif", "--wire", "w").exit_code == 130
    assert {path.name: path.read_bytes() for path in folder.iterdir()} == {"mine.gif": old}


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--gif", "a", "--leds"], "one place"),
        (["--gif", "a", "--wire", "a"], "named twice"),
        (["--gif", "no/a.gif"], "no folder"),
        (["--delay", -1], "from 0 to 60000"),
        (["--leds"], "max_milliamps"),
        (["--leds", "--config", "kiosk.toml"], "max_milliamps is missing"),
    ],
)
def test_bad_options_are_refused(folder, options, words):
    (folder / "kiosk.toml").touch()
    result = invoke("show", "hanoi", 1, "--moves", "AC", *options)
    assert (result.exit_code, words in result.stderr) == (2, True)


@pytest.mark.parametrize("option", [{"delay_ms": "fast"}, {"delay_ms": float("nan")}, {"gif": True}])
def test_bad_arguments_are_refused(option):
    with pytest.raises(InputError, match=next(iter(option))):
        hanoi.show(["AC"], 1, **option)
