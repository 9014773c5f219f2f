import json

import pytest
from PIL import Image

from support.commands import invoke, run_process

FRAME_BYTES = 32 * 32 * 3


def replies(script, *options):
    result = invoke("replay", "-", *options, stdin=script)
    assert result.exit_code == 0, result.stderr
    return [line for line in result.stdout.splitlines() if line.startswith(("ok", "error"))]


def statuses(script, *options):
    return [json.loads(line[3:]) for line in replies(script, *options) if line.startswith("ok {")]


def test_three_discs_take_seven_moves_and_seven_seconds():
    before, last, after = statuses("show hanoi 3\nwait 5999\nstatus\nwait 1\nstatus\nwait 1000\nstatus")
    assert (before["moves"], last["moves"]) == (6, 7)
    assert (after["position"], after["moves"]) == ([[], [], [3, 2, 1]], 7)
    assert after["ended_ms"] - after["started_ms"] == 7000


def test_a_long_show_does_not_drift():
    [status] = statuses("show hanoi 9\nwait 511000\nstatus")
    assert (status["moves"], status["ended_ms"] - status["started_ms"]) == (511, 511_000)


def test_three_discs_are_won_with_fourteen_presses():
    pegs = {"A": "left", "B": "down", "C": "right"}
    presses = "".join(f"press {pegs[peg]}\n" for peg in "ACABCBACBABCAC")
    [status] = statuses(f"play hanoi 3\n{presses}wait 2000\nstatus")
    assert (status["mode"], status["moves"]) == ("won", 7)


def test_a_search_takes_no_time():
    first, last = statuses("show slide 5 1 7 3/9 2 11 4/13 6 15 8/0 10 14 12\nstatus\nwait 15000\nstatus")
    assert (first["moves"], first["optimal"]) == (1, True)
    assert (last["moves"], last["position"]) == (15, last["goal"])


def test_the_same_seed_and_script_give_the_same_bytes(tmp_path):
    script = "wait 1000\nplay slide 3x3\nwait 500\nhint\nwait 450\nwait 50\nshow slide 3x3\nwait 1000\n"
    wires = [tmp_path / name for name in "abc"]
    replies(script, "--seed", 5, "--wire", wires[0])
    run_process("replay", "-", "--seed", 5, "--wire", wires[1], input=script)
    replies(script, "--seed", 6, "--wire", wires[2])
    first, again, other = (path.read_bytes() for path in wires)
    assert len(first) == 90 * FRAME_BYTES
    assert first == again != other


def test_drawing_changes_no_reply(tmp_path):
    script = "play slide 3x3\npress help\npress help\nwait 4000\nstatus"
    assert replies(script) == replies(script, "--wire", tmp_path / "wire")


def test_pictures_are_written_even_with_no_wait(tmp_path):
    replies("play hanoi 3", "--png", tmp_path / "a.png", "--wire", tmp_path / "wire")
    replies("show hanoi 2\nwait 300", "--gif", tmp_path / "a.gif")
    with Image.open(tmp_path / "a.png") as png, Image.open(tmp_path / "a.gif") as gif:
        assert len(png.getcolors(10**6)) > 10
        assert gif.n_frames > 3
    assert (tmp_path / "wire").read_bytes() == b""


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gbk"])
def test_scripts_are_read_as_people_save_them(encoding):
    typed = "#!/bin/sh\r\n# 汉诺塔\r\n\r\n  SHOW Hanoi ３\r\tＷＡＩＴ　２０００ ms\r\nStatus"
    assert statuses(typed.encode(encoding)) == statuses("show hanoi 3\nwait 2000\nstatus")


@pytest.mark.parametrize(
    "line", ["wait", "wait -1", "wait 1.5", "wait 1 2", "wait 86400001", "wait " + "9" * 5000]
)
def test_a_bad_wait_is_refused_and_takes_no_time(line):
    refusal, status = replies(f"{line}\nstatus")
    assert refusal.startswith("error")
    assert json.loads(status[3:])["now_ms"] == 0


def test_quit_ends_the_script_and_nothing_is_stored(home):
    assert len(replies("play hanoi 1\nmove A C\nwait 700000\nquit\nstatus")) == 4
    assert not home.exists()


def test_the_script_is_never_written_over(tmp_path):
    script = tmp_path / "script.txt"
    script.write_text("wait 100")
    assert invoke("replay", script, "--wire", script).exit_code == 2
    assert script.read_text() == "wait 100"
