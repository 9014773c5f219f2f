"""The service with its real worker process, asked as a page would ask."""

import base64
import io
from itertools import count

import psutil
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageChops, ImageSequence, ImageStat

from puzzlekiosk.kiosk.events import LessonShown
from puzzlekiosk.lesson import parity
from puzzlekiosk.messages import Message
from puzzlekiosk.puzzles.slide.rules import Shape, gap_last
from puzzlekiosk.runtime import lesson_service
from puzzlekiosk.runtime.lesson_service import LessonService
from puzzlekiosk.runtime.lessons import PageMessage
from puzzlekiosk.runtime.settings import Settings
from puzzlekiosk_hw.pure.protocols import MessageReceived
from support.waiting import wait_until

EASY = "4 1 3/7 2 6/0 5 8"
SWAP = "1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0"
SEARCH = {"depth": 20, "order": "DRLU"}
ENDLESS = {
    "start": "15 14 3 7/11 10 6 2/12 9 5 4/13 8 1 0",
    "goal": "gap-first",
    "depth": 200,
    "order": "DRLU",
}


def in_english(value):
    if isinstance(value, dict):
        return Message(value["code"], **{name: in_english(each) for name, each in value["values"].items()})
    return list(map(in_english, value)) if isinstance(value, list) else value


class Pages:
    def __init__(self):
        self.service, self.heard, self._ids = LessonService(Settings()), [], count(1)

    def send(self, ask, source="page-1", **request):
        body = {"type": "lesson", "id": next(self._ids), "ask": ask, **request}
        self.service.receive(MessageReceived(source, body))
        return body["id"]

    def reply(self, request_id, *kinds):
        def arrived():
            self.heard += self.service.poll()
            bodies = [out.body for out in self.heard if isinstance(out, PageMessage)]
            return [body for body in bodies if body["id"] == request_id and set(kinds) & set(body)]

        return wait_until(arrived)[0]

    def ask(self, ask, **request):
        reply = self.reply(self.send(ask, **request), "result", "error")
        return in_english(reply["error"]) if "error" in reply else reply["result"]

    def worker(self, source="page-1"):
        return psutil.Process(self.service._workers[source].child._process.pid)


@pytest.fixture(scope="module")
def pages():
    pages = Pages()
    yield pages
    pages.service.close()


def test_the_computer_finishes_a_lost_game_by_moving_the_largest_disc_twice(pages):
    route = pages.ask("shortest", puzzle="hanoi", start="3/2 1/", goal="2 1/3/")
    assert [stop["move"]["disc"] for stop in route[1:]] == [3, 1, 2, 1, 3]
    assert [stop["to_go"] for stop in route] == list("543210")


def test_a_fifteen_puzzle_is_finished_by_a_proved_shortest_way(pages):
    route = pages.ask("shortest", start="5 1 7 3/9 2 11 4/13 6 15 8/0 10 14 12")
    assert (len(route) - 1, route[0]["proved"], route[-1]["solved"]) == (15, True, True)


def test_all_of_a_long_answer_is_judged_and_its_beginning_played(pages):
    verdict = pages.ask("check", puzzle="hanoi", start="1", moves="AB BA " * 3000 + "AC")
    assert (verdict["moves"], verdict["shortest"], len(verdict["route"])) == (6001, "1", 4096)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gbk"])
def test_a_pupils_file_is_read_in_its_own_encoding(pages, encoding):
    data = base64.b64encode("把1号盘从A移到C\r\n".encode(encoding)).decode()
    assert pages.ask("decode", data=data)["text"] == "把1号盘从A移到C\n"


@pytest.mark.parametrize(
    ("ask", "request_", "cause"),
    [
        ("recursion", {"discs": "65"}, "from 1 to 64"),
        ("recursion", {"discs": "3", "step": "-1"}, "step: "),
        ("backtrack", {"start": EASY, "depth": 201, "order": "DRLU"}, "0 to 200"),
        ("backtrack", {"start": SWAP, **SEARCH}, "cannot reach its goal"),
        ("race", {"start": EASY, "depth": 20, "order": "DD", "run": False}, "each of the letters"),
        ("parity", {"start": "1 2 3 4 5 5 7 8 0"}, "5 is there twice"),
        ("parity", {"start": EASY, "goal": SWAP}, "the goal is 4x4"),
        ("play", {"start": EASY, "move": "1"}, "not next to the gap"),
        ("play", {"puzzle": "hanoi", "start": "²0²"}, "from 1 to 64"),
        ("check", {"start": EASY, "moves": "7 " * 200_000}, "moves: "),
        ("gif", {"puzzle": "hanoi", "start": "64", "then": []}, "room for"),
        ("decode", {"data": "A"}, "data: "),
        ("follow", {"puzzle": "hanoi", "start": "1 2//"}, "on the smaller disc"),
        ("gif", {"start": EASY, "then": [EASY] * 128}, "then: "),
        ("gif", {"start": EASY, "then": [" " * 4097]}, "then: "),
        ("shortest", {"start": " " * 4097}, "start: "),
        ("play", {"start": "\ud800"}, "start: "),
        ("play", {"start": EASY, "arrow": "help"}, "arrow: "),
        ("dance", {}, "ask: "),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_requests_are_refused_with_the_cause(pages, ask, request_, cause):
    assert cause in pages.ask(ask, **request_)


def test_a_new_start_of_another_size_takes_the_usual_goal(pages):
    assert pages.ask("parity", start=SWAP, goal=EASY, start_is_new=True)["goal_name"] == "gap-last"
    shuffled = pages.ask("parity", start=EASY, goal="spiral", shuffle=4)
    assert (shuffled["solvable"], shuffled["goal_name"], shuffled["start"].count("/")) == (True, "spiral", 3)


@given(
    st.sampled_from([3, 4]).flatmap(
        lambda side: st.tuples(*[st.permutations(gap_last(Shape(side, side)))] * 2)
    )
)
def test_the_count_on_show_is_even_just_when_the_board_can_be_solved(boards):
    view = parity.view(*map(tuple, boards))
    assert (view["count"] % 2 == 0) == view["solvable"]


def test_a_gif_moves_for_a_second_a_move_and_ends_on_the_last_position(pages):
    def pictures(start, *then):
        data = pages.ask("gif", puzzle="hanoi", start=start, goal="//2 1", then=then)
        frames = ImageSequence.Iterator(Image.open(io.BytesIO(base64.b64decode(data))))
        return [(frame.convert("RGB"), frame.info["duration"]) for frame in frames]

    show, still = pictures("2 1//", "2/1/"), pictures("2/1/")
    assert len(show) > 5
    assert sum(duration for _, duration in show) == 4000
    first, last = (
        sum(ImageStat.Stat(ImageChops.difference(show[end][0], still[-1][0])).sum) for end in (0, -1)
    )
    assert last < first / 4


@pytest.mark.parametrize(("ask", "more"), [("backtrack", {"run_to": "end"}), ("race", {"run": True})])
def test_long_work_reports_progress_and_gives_way_to_the_next_request(pages, ask, more):
    long = pages.send(ask, **ENDLESS, **more)
    pages.reply(long, "progress")
    assert pages.ask("recursion", discs="3", move="4")["position"] == "/2 1/3"
    assert "result" in pages.reply(long, "result", "error")


def test_a_worker_that_dies_is_owned_up_to_and_replaced(pages):
    long = pages.send("backtrack", **ENDLESS, run_to="end")
    pages.reply(long, "progress")
    pages.worker().kill()
    assert "the solver stopped" in in_english(pages.reply(long, "error")["error"])
    assert pages.ask("backtrack", start=EASY, step=2, **SEARCH)["kind"] == "advance"


def test_pages_are_few_and_one_that_leaves_takes_its_worker_and_its_position_along(monkeypatch):
    monkeypatch.setattr(lesson_service, "MAX_PAGES", 1)
    pages = Pages()
    pages.send("backtrack", **ENDLESS, run_to="end")
    assert "close one of them" in pages.ask("stop", source="page-2")
    worker = pages.worker()
    for source in ("page-1", "page-2"):
        pages.send("follow", source, puzzle="hanoi", start="2/1/")
    pages.service.forget("page-1")
    assert pages.service.poll() == [LessonShown("page-2", "hanoi", ((2,), (1,), ()), ((), (), (2, 1)))]
    wait_until(lambda: not worker.is_running())


def test_a_stopped_worker_is_replaced(pages, monkeypatch):
    question = {"puzzle": "hanoi", "start": "1//", "goal": "//1"}
    answer = pages.ask("shortest", **question)
    pages.worker().suspend()
    with monkeypatch.context() as patch:
        patch.setattr(lesson_service, "SILENCE_LIMIT_S", 0)
        assert pages.ask("shortest", **question) == Message("page.stopped")
    assert pages.ask("shortest", **question) == answer


def test_a_worker_with_nothing_to_do_gives_signs_of_life(pages):
    pages.ask("shortest", puzzle="hanoi", start="1//", goal="//1")
    worker = pages.service._workers["page-1"]
    heard_s = worker.heard_s
    wait_until(lambda: not pages.service.poll() and worker.heard_s > heard_s)
