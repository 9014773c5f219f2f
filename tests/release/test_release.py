"""What worked against each release still works, and what it stored opens whole. See make.py."""

import json
import re
import shutil
from pathlib import Path

import numpy
import pytest

from release import doors
from support.commands import invoke

FIRST, SECOND = RELEASES = [Path(__file__).parent / commit for commit in ("e168db0", "3d54508")]
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)


def kept(release, name):
    return [json.loads(line) for line in (release / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()]


def cases(name, label=lambda case: case[0]):
    return [pytest.param(*case, id=label(case)[:60]) for case in kept(FIRST, name)]


def without_additions(new, old, key=None):
    """Later releases may add keys, and things on offer."""
    if isinstance(new, dict) and isinstance(old, dict):
        if key == "offers":
            return {name: [size for size in new[name] if size in old[name]] for name in new if name in old}
        return {name: without_additions(new[name], old[name], name) for name in new if name in old}
    if isinstance(new, list) and isinstance(old, list):
        return [*map(without_additions, new, old), *new[len(old) :]]
    return new


def assert_replays(script, changes, *options):
    """A kept status holds only what differs from the last one in the same mode."""
    expected, last = [], {}
    for item in changes:
        if isinstance(item, dict):
            whole, gone = last.get(item["mode"], {}) | item, ["without", *item.get("without", ())]
            item = last[item["mode"]] = {key: whole[key] for key in whole if key not in gone}
        expected.append(item)
    assert without_additions(doors.replay(script, *options), expected) == expected


@each_release
def test_every_command_flag_and_argument_is_still_there(release):
    for command, old in kept(release, "flags"):
        new = dict(doors.parameters())[command]
        assert {name for name in new if new[name].required} <= {name for name in old if old[name]["required"]}
        for name, was in old.items():
            assert getattr(new[name], "is_flag", False) == was["is_flag"], (command, name)
            # The command itself now picks grid.svg, or a free name beside it. Its own tests check that.
            is_picked = command == "print grid" and new[name].name == "output"
            assert is_picked or was["default"] in (None, new[name].default), (command, name)
            for value in was["takes"]:
                new[name].type.convert(value, new[name], None)  # raises if it is no longer taken


@pytest.mark.parametrize(("arguments", "stdin", "old"), cases("calls", lambda case: " ".join(case[0])))
def test_solve_and_check_answer_as_they_did(arguments, stdin, old):
    assert without_additions(doors.command(arguments, stdin), old) == old


@pytest.mark.parametrize(("name", "script", "old"), cases("protocol"))
def test_the_protocol_replies_as_it_did(name, script, old):
    assert_replays(script.replace("; ", "\n"), old, "--seed", 7)


@pytest.mark.parametrize(("expression", "old"), cases("api"))
def test_the_python_api_gives_what_it_gave(expression, old):
    assert doors.evaluate(expression) == old


@pytest.mark.parametrize(("name", "old"), cases("signatures"))
def test_the_python_api_takes_what_it_took(name, old):
    # A default may give way to None, for one that depends on newer arguments. The test above checks those.
    was = {re.sub(r"=.* \(", "=None (", each): each for each in old}
    new = [was.get(each, each) for each in doors.signature(name)]
    added = [each for each in new if each not in old]
    assert [each for each in new if each in old] == old
    assert all("=" in each for each in added)
    by_place = [each for each in old if "POSITIONAL" in each]
    assert new[: len(by_place)] == by_place


@each_release
def test_its_settings_have_the_same_effect(release):
    for name, script, old in kept(release, "settings"):
        assert_replays(script.replace("; ", "\n"), old, "--config", release / name)


def test_its_settings_send_each_pixel_to_the_same_led(tmp_path):
    """The picture may change, so it is compared with itself on one plain panel."""
    text = (FIRST / "settings.toml").read_text(encoding="utf-8")
    one_panel = "[[display.panels]]\nwidth = 32\nserpentine = false\n"
    plain = re.sub(r"(?s)\[\[display.panels.*(?=\[buttons)", one_panel, text).replace("BRGW", "RGBW")
    (tmp_path / "plain.toml").write_text(plain, encoding="utf-8")
    frames = []
    for config in (FIRST / "settings.toml", tmp_path / "plain.toml"):
        doors.replay("play slide 413726058\nwait 500", "--config", config, "--wire", tmp_path / "wire")
        frames.append(numpy.fromfile(tmp_path / "wire", numpy.uint8).reshape(10, 512, 4)[-1])
    chain, picture = frames[0], frames[1].reshape(16, 32, 4)[..., [2, 0, 1, 3]]
    right = [(y, x) for x in range(31, 15, -1) for y in range(15, -1, -1)]
    left = [(y, 15 - x if y % 2 else x) for y in range(16) for x in range(16)]
    assert chain.any()
    assert chain.tolist() == [picture[place].tolist() for place in right + left]


@each_release
def test_its_preferences_and_statistics_open_whole_and_are_added_to(release, home):
    home.mkdir()
    for name in ("preferences.json", "statistics.sqlite"):
        shutil.copy(release / name, home)
    rows = set((release / "statistics.csv").read_text(encoding="utf-8").splitlines())
    assert set(invoke("stats", "--csv", "-").stdout.splitlines()) == rows
    assert "the cable is out" in invoke("stats").stdout
    with doors.simulator() as ask:
        assert set(doors.staff_menu(ask)) >= set(kept(release, "staff"))
        ask("home")
        ask("press up")
    after = set(invoke("stats", "--csv", "-").stdout.splitlines())
    assert after > rows
    assert sorted(added.partition(",")[2] for added in after - rows) == ["presses,up,0,1", "visits,,0,1"]


@each_release
def test_its_recording_replays_every_kind_of_entry(release):
    assert_replays((release / "error-1.txt").read_text(encoding="utf-8"), kept(release, "recording"))


@each_release
def test_its_tables_are_the_files_that_are_built_and_used_today(release, shared_home):
    pytest.importorskip("puzzlekiosk.search._core", reason="needs the C core")
    old = dict(kept(release, "tables"))
    assert without_additions(doors.small_tables(shared_home), old) == old
    assert "already" in invoke("tables", "build", "--size", "small").stdout


@pytest.mark.parametrize(
    ("task", "problem"),
    [("two", ["hanoi", 2]), ("recursion", ["hanoi", 3]), ("solver", ["slide", "4 1 3/7 2 6/0 5 8"])],
)
def test_the_moves_of_its_hand_ins_are_marked(task, problem):
    result = invoke("check", *problem, "--json", stdin=(SECOND / "hand-ins" / f"{task}.txt").read_bytes())
    assert json.loads(result.stdout)["solved"], result.output
