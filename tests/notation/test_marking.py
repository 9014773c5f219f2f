"""A folder of pupils' outputs in, a table and a CSV out."""

import csv
import json
import os

import pytest

from puzzlekiosk import checking
from puzzlekiosk.puzzles.slide.puzzle import Slide
from puzzlekiosk.puzzles.slide.rules import Shape, gap_last
from puzzlekiosk.tools import marking
from support.answers import hand_in
from support.commands import invoke

WORK = {
    "pupil10.txt": b"AB AC BC",
    "pupil2.txt": "Move disk 1 from A to C\r\nC -> B\r\nA -> C\r\nB -> C".encode("utf-16"),
    "Ana/out.txt": b"AC AB CB",
    "李明.txt": "把1号盘从A移到B\n把2号盘从A移到B".encode("gbk"),
    "essay.docx": b"PK\3\4\0\0\xff",
    "empty.txt": b"",
    ".DS_Store": b"\0",
    "__MACOSX/._pupil2.txt": b"\0",
}


@pytest.fixture
def folder(tmp_path):
    for name, data in WORK.items():
        (tmp_path / "work" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "work" / name).write_bytes(data)
    return tmp_path / "work"


def marked(folder, *options):
    return invoke("check", "hanoi", "2", "--folder", str(folder), *map(str, options))


def test_every_file_gets_a_row_whatever_the_others_hold(folder):
    done = marked(folder)
    assert [line.split()[:3] for line in done.stdout.splitlines()[1:]] == [
        ["Ana/out.txt", "unfinished", "3"],
        ["empty.txt", "unreadable", "0"],
        ["essay.docx", "unreadable", "0"],
        ["pupil2.txt", "solved", "4"],
        ["pupil10.txt", "shortest", "3"],
        ["李明.txt", "illegal", "1"],
    ]
    assert "a perfect tower, but on peg B" in done.stdout
    assert done.exit_code == 2


def test_the_csv_and_the_json_agree_and_the_csv_is_not_marked_next_time(folder):
    lines = [json.loads(line) for line in marked(folder, "--json").stdout.splitlines()]
    for _ in range(2):
        marked(folder, "--csv", folder / "marks.csv")
    assert (folder / "marks.csv").read_bytes().startswith(b"\xef\xbb\xbffile,solved,moves,")
    with (folder / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    for row, line in zip(rows, lines, strict=True):
        for key, value in line.items():
            assert row[key] == (
                "" if value is None else value if isinstance(value, str) else json.dumps(value)
            )


@pytest.mark.parametrize("name", ["=SUM(1,1).txt", "+1.txt", "-a", "@me", "007", "1-2", "1e5"])
def test_a_name_stays_text_in_a_spreadsheet(tmp_path, name):
    (tmp_path / name).write_text("AB AC BC")
    done = marked(tmp_path, "--csv", "-")
    assert (done.exit_code, next(csv.DictReader(done.stdout.splitlines()))["file"]) == (0, f"'{name}")


@pytest.mark.skipif(os.name == "nt", reason="needs names and files that Windows does not have")
def test_odd_files_neither_stop_it_nor_steer_the_terminal(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    (tmp_path / "gone").symlink_to("nowhere")
    (tmp_path / "loop").symlink_to("loop")
    (tmp_path / "z\x1b[2J\n.txt").write_text("AB AC BC")
    done = marked(tmp_path)
    assert "\x1b" not in done.stdout
    assert "3 unreadable, 1 shortest" in done.stderr


@pytest.mark.skipif(os.name == "nt", reason="needs links")
def test_no_link_is_followed_out_of_the_folder_and_each_gets_a_row(tmp_path, folder):
    (tmp_path / "private").mkdir()
    (tmp_path / "private/diary.txt").write_text("AB\nconfidential\nAC")
    links = {
        "file": "../private/diary.txt",
        "sub": tmp_path / "private",
        "twice": "file",
        "through": "sub/diary.txt",
        "up": "..",
        "inside.txt": "pupil10.txt",
        "round": ".",
    }
    for name, target in links.items():
        (folder / name).symlink_to(target)
    (tmp_path / "shortcut").symlink_to(folder)
    text = marked(tmp_path / "shortcut", "--csv", "-").stdout
    rows = {row["file"]: row["verdict"] for row in csv.DictReader(text.splitlines())}
    assert [name for name, verdict in rows.items() if "out of the folder" in verdict] == sorted([*links][:5])
    assert "a link to a folder" in rows["round"]
    assert rows["inside.txt"] == rows["pupil10.txt"]
    assert (len(rows), "confidential" in text) == (6 + len(links), False)


@pytest.mark.parametrize("name", ["pupil10.txt", "empty.txt", "Ana/../Ana/out.txt", "../hard.csv"])
def test_the_marks_never_land_on_a_pupils_work(tmp_path, folder, name):
    os.link(folder / "empty.txt", tmp_path / "hard.csv")
    before = (folder / name).read_bytes()
    done = marked(folder, "--csv", folder / name)
    assert (done.exit_code, done.stdout, (folder / name).read_bytes()) == (2, "", before)
    assert "one of this command's inputs" in done.stderr


def test_marks_to_which_the_teacher_has_added_a_column_are_kept(tmp_path, folder):
    marked(folder, "--csv", tmp_path / "marks.csv")
    own = (tmp_path / "marks.csv").read_bytes()
    for edited in (own.replace(b",mark,", b",effort,mark,"), own.replace(b"\r\n", b",B+\r\n")):
        (tmp_path / "marks.csv").write_bytes(edited)
        assert "something other" in marked(folder, "--csv", tmp_path / "marks.csv").stderr
        assert (tmp_path / "marks.csv").read_bytes() == edited


def test_moves_are_not_marked_shortest_unless_that_is_proved(tmp_path, monkeypatch):
    monkeypatch.setattr(checking, "PROOF_LIMIT_S", 0)
    board = "24 23 22 21 20/19 18 17 16 15/14 13 12 11 10/9 8 7 6 5/4 3 2 1 0"
    start = (*range(24, 0, -1), 0)
    (tmp_path / "ana.txt").write_text(
        " ".join(map(str, Slide(5, 5).plan(start, gap_last(Shape(5, 5))).moves))
    )
    done = invoke("check", "slide", board, "--folder", tmp_path, "--csv", "-")
    [row] = csv.DictReader(done.stdout.splitlines())
    assert (row["solved"], row["shortest"], row["mark"]) == ("true", "", "solved")


def test_a_folder_with_no_files_or_too_many_is_refused(tmp_path, folder, monkeypatch):
    (tmp_path / "none").mkdir()
    assert "has no files" in marked(tmp_path / "none").stderr
    monkeypatch.setattr(marking, "MAX_FILES", 5)
    assert "the limit is 5" in marked(folder).stderr


@pytest.mark.parametrize(
    ("puzzle", "rule", "start", "goal", "moves", "said"),
    [
        ("hanoi", "classic", "1", "C", "A C", "task 't', hanoi 1//"),
        ("hanoi", "adjacent", "2", "C", "A B", "hanoi 2 1// goal //2 1 rule adjacent"),
        ("slide", "classic", "1 2 3/4 5 6/7 0 8", "", "8", "task 't', slide 1 2 3/4 5 6/7 0 8"),
        ("hanoi", "classic", "2", "C", "A C\nA C", "move 2 (A to C) is illegal"),
        ("hanoi", "classic", "3", "C", "A B\nA C\nB C", "hanoi 3 2 1//"),
        ("hanoi", "classic", "2", "C", "A B\nA C\nB C", "the shortest possible"),
    ],
)
def test_a_hand_in_for_another_puzzle_is_not_marked_wrong(tmp_path, puzzle, rule, start, goal, moves, said):
    about = {"name": "Ana", "task": "t", "puzzle": puzzle, "rule": rule, "start": start, "goal": goal}
    lines = ["# puzzlekiosk hand-in 1", *(f"# {key}: {value}" for key, value in about.items()), moves]
    (tmp_path / "ana.txt").write_bytes("\r\n".join(lines).encode("utf-8-sig"))
    assert said in " ".join(marked(tmp_path).stdout.split())


def test_both_versions_of_a_hand_in_are_marked_by_their_moves_and_say_so(tmp_path):
    moves, crash = ["A B", "A C", "B C"], "raise SystemExit('it was run')"
    (tmp_path / "1.txt").write_text(hand_in("Ana", {"two": crash}, 1, moves))
    (tmp_path / "2.txt").write_text(hand_in("Bo", dict.fromkeys(["one", "two", "solver"], crash), 2, moves))
    (tmp_path / "3.txt").write_text(hand_in("Cy", {"two": crash}))
    (tmp_path / "4.txt").write_text(hand_in("Di", {"two": crash}, 3, moves))
    rows = list(csv.DictReader(marked(tmp_path, "--csv", "-").stdout.splitlines()))
    assert [row["mark"] for row in rows] == ["shortest", "shortest", "unreadable", "unreadable"]
    said = ["the moves handed in for task 'two', and not its code"] * 2 + ["no moves were handed in", "newer"]
    assert [words in row["verdict"] for words, row in zip(said, rows, strict=True)] == [True] * 4
