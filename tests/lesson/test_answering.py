"""The lesson by itself, as a browser would run it: with no process, and a clock that is handed in."""

import pickle
import subprocess
import sys
from itertools import count
from typing import get_args

import pytest

from puzzlekiosk.lesson import race, requests
from puzzlekiosk.lesson.answering import Lesson
from puzzlekiosk.lesson.requests import Backtrack, Follow, Gif, Parity, Play, Race, Shortest
from support.lesson import ENDLESS

EASY = "4 1 3/7 2 6/0 5 8"

WITHOUT_A_SYSTEM = """
import pickle, sys
sys.modules.update(dict.fromkeys(["sqlite3", "subprocess", "ctypes", "socket", "pydantic"]))
from puzzlekiosk.lesson.answering import Lesson
asked = pickle.load(sys.stdin.buffer)
lesson = Lesson(clock_s=lambda: 0, make_gif=lambda frames, _: bytes([len(list(frames))]))
pickle.dump([lesson.answer(request) for request in asked], sys.stdout.buffer)
"""


def lesson(**handed_in):
    usual = {"clock_s": lambda: 0, "make_gif": lambda frames, _: bytes([len(list(frames))])}
    return Lesson(**usual | handed_in)


def test_every_request_is_answered_without_a_database_a_process_a_library_or_a_socket():
    asked = [
        requests.Stop(),
        requests.Limits(),
        requests.Recursion(discs="3", move="4"),
        Backtrack(start=EASY, depth=8, order="DRLU", run_to="end"),
        Race(start=EASY, depth=8, order="DRLU", run=True),
        Parity(start=EASY, shuffle=4),
        Play(puzzle="hanoi", start="3", peg="A"),
        Shortest(start="5 1 7 3/9 2 11 4/13 6 15 8/0 10 14 12"),
        requests.Check(puzzle="hanoi", start="2", moves="AB AC BC"),
        requests.Decode(data="把1号盘从A移到C".encode("gbk")),
        Gif(puzzle="hanoi", start="1", then=["//1"]),
    ]
    assert set(map(type, asked)) == set(get_args(requests.Job))
    command = [sys.executable, "-c", WITHOUT_A_SYSTEM]
    output = subprocess.run(command, input=pickle.dumps(asked), stdout=subprocess.PIPE, check=True)
    replies = pickle.loads(output.stdout)
    assert [reply for reply in replies if "error" in reply] == []
    assert replies == list(map(lesson().answer, asked))


def test_the_seed_decides_a_random_board():
    boards = [lesson(seed=seed).answer(Parity(start=EASY, shuffle=4))["result"] for seed in (1, 1, 2)]
    assert boards[0] == boards[1] != boards[2]


@pytest.mark.parametrize(
    ("press", "position", "lifted"),
    [
        ({"peg": "A"}, "3 2//1", "A"),
        ({"arrow": "right"}, "3 2//1", "C"),
        ({"lifted": "A", "peg": "A"}, "3 2//1", None),
        ({"lifted": "A", "arrow": "up"}, "3/2/1", None),
        ({"lifted": "B", "peg": "C"}, "3 2//1", "C"),  # there was nothing on B to lift
    ],
)
def test_a_peg_does_what_it_does_on_the_cabinet(press, position, lifted):
    played = lesson().answer(Play(puzzle="hanoi", start="3 2//1", **press))["result"]
    assert (played["stop"]["position"], played["lifted"]) == (position, lifted)


@pytest.mark.parametrize(
    ("press", "code"), [({"peg": "B"}, "rule.emptyPeg"), ({"lifted": "A", "peg": "C"}, "rule.smaller")]
)
def test_a_peg_that_the_puzzle_refuses_gets_the_reason(press, code):
    assert lesson().answer(Play(puzzle="hanoi", start="3 2//1", **press))["error"].code == code


@pytest.mark.parametrize("start", ["3", "3 discs", " 3 ", "A 3 2 1", "321//"])
def test_a_tower_is_a_count_or_a_position(start):
    assert Follow(puzzle="hanoi", start=start).shown("page").position == ((3, 2, 1), (), ())


def stopped_at_third_pause(request):
    heard, is_wanted = [], True
    running = lesson(clock_s=count().__next__, report=lambda progress: heard.append(progress) or is_wanted)
    slices = running.answer_in_slices(request)
    assert [next(slices) for _ in range(3)] == [None] * 3
    is_wanted = False
    (reply,) = slices
    return [each["progress"] for each in heard], reply["result"]


def test_a_search_without_end_pauses_and_can_be_stopped_in_a_pause():
    heard, view = stopped_at_third_pause(Backtrack(**ENDLESS, order="DRLU", run_to="end"))
    assert [each["step"] for each in heard] == [0, 256, 512]
    assert (view["step"], view["ended"]) == (512, False)


def test_a_race_pauses_between_its_entrants():
    heard, chart = stopped_at_third_pause(Race(**ENDLESS, order="DRLU", run=True))
    assert [result.method for result in chart["results"]] == list(race.ENTRANTS[:2])
    assert heard[0]["results"] == []


def test_a_hard_board_is_not_called_shortest_once_the_time_is_up():
    route = lesson(clock_s=count().__next__).answer(Shortest(start=ENDLESS["start"], goal=ENDLESS["goal"]))
    assert (route["result"][0]["proved"], route["result"][-1]["solved"]) == (False, True)


def test_a_gif_that_is_stopped_gives_nothing():
    stopping = lesson(clock_s=count().__next__, report=lambda progress: progress["progress"] < 50)
    assert stopping.answer(Gif(id=7, puzzle="hanoi", start="1", then=["//1"])) == {"id": 7, "result": None}


@pytest.mark.parametrize(
    ("puzzle", "start", "then", "code"),
    [("slide", ENDLESS["start"], EASY, "goal.size"), ("hanoi", "2", "//1", "position.otherCount")],
)
def test_a_gif_of_positions_that_differ_in_size_is_refused(puzzle, start, then, code):
    assert lesson().answer(Gif(puzzle=puzzle, start=start, then=[then]))["error"].code == code
