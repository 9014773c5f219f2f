"""The real solver process. Its supervisor is given virtual time, so nothing here waits out a time-out."""

import psutil

from puzzlekiosk.kiosk.effects import StartSearch
from puzzlekiosk.kiosk.events import SearchAnswered, SearchEnded
from puzzlekiosk.puzzles.slide.puzzle import Slide
from puzzlekiosk.runtime.solver_process import LONGEST_PAUSE_MS, SILENCE_LIMIT_MS, ProcessSearcher
from support.fake_pi import wait_until

EASY = (Slide(3, 3), (1, 2, 3, 4, 5, 6, 0, 7, 8), (1, 2, 3, 4, 5, 6, 7, 8, 0))
HARD = (Slide(4, 4), (15, 14, 3, 7, 11, 10, 6, 2, 12, 9, 5, 4, 13, 8, 1, 0), tuple(range(16)))


def test_it_is_replaced_when_killed_or_stuck_and_a_new_search_cancels_the_old():
    searcher, others = ProcessSearcher(), set(psutil.Process().children())

    def solver():
        [process] = set(psutil.Process().children()) - others
        return process

    try:
        searcher.start(StartSearch(1, *HARD))
        searcher.poll(0)
        solver().kill()
        fault, ended = wait_until(lambda: searcher.poll(0))
        assert ("died" in fault.message, ended) == (True, SearchEnded(1))

        now_ms = LONGEST_PAUSE_MS
        searcher.poll(now_ms)
        stuck = solver()
        stuck.suspend()
        searcher.start(StartSearch(2, *EASY))
        assert searcher.poll(now_ms) == searcher.poll(now_ms + SILENCE_LIMIT_MS) == []
        now_ms += SILENCE_LIMIT_MS + 1
        fault, ended = searcher.poll(now_ms)
        assert ("stuck" in fault.message, ended) == (True, SearchEnded(2))
        wait_until(lambda: not stuck.is_running())

        now_ms += LONGEST_PAUSE_MS
        for number in (3, 5):
            searcher.start(StartSearch(number, *EASY))
            assert wait_until(lambda: searcher.poll(now_ms)) == [SearchAnswered(number, (7, 8), True)]
            searcher.start(StartSearch(number + 1, *HARD))
            idle_s = solver().cpu_times().user
            wait_until(lambda idle_s=idle_s: solver().cpu_times().user > idle_s + 0.05)
    finally:
        searcher.close()


def test_one_that_cannot_start_is_tried_less_and_less_often():
    def spawn():
        raise OSError("out of memory")

    searcher = ProcessSearcher(spawn)
    tries_s = [now_ms / 1000 for now_ms in range(0, 200_000, 100) if searcher.poll(now_ms)]
    assert tries_s == [0, 0.5, 1.5, 3.5, 7.5, 15.5, 31.5, 63.5, 123.5, 183.5]
