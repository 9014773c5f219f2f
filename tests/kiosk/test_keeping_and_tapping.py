"""A game waits for whoever keeps it, also under a lesson; and a tap plays what is drawn there."""

import numpy as np
import pytest

from puzzlekiosk.art.theme import Theme
from puzzlekiosk.kiosk.effects import Count, StartSearch
from puzzlekiosk.kiosk.events import LessonShown
from puzzlekiosk.puzzles.hanoi.rules import tower
from puzzlekiosk.runtime.searchers import answer
from puzzlekiosk_hw.pure.protocols import SourceLost
from support.kiosk import PANELS, Stand, solver

HOUR_MS = 3_600_000


def lesson(source, discs):
    return LessonShown(source, "hanoi", tower(discs, 0), tower(discs, 2))


@pytest.mark.parametrize(
    "lines",
    [("show hanoi 4", "pause"), ("play slide",), ("explain hanoi", "pause"), ("play hanoi 1", "move A C")],
)
def test_what_is_kept_waits_until_its_keeper_has_gone(lines):
    stand = Stand().do(*lines, "keep").wait(10_000)
    before = stand.status
    assert stand.wait(HOUR_MS).status == {**before, "now_ms": stand.now_ms}
    stand.send(SourceLost("test"))
    assert stand.wait(50_000)["mode"] == before["mode"]
    assert stand.wait(6_000)["mode"] == "attract"


def test_the_next_game_is_not_kept_and_the_menu_cannot_be():
    stand = Stand().do("play hanoi", "keep", "home")
    assert stand.say("keep").startswith("error")
    assert stand.press("left").wait(56_000)["mode"] == "attract"


def test_a_game_comes_back_from_under_the_lessons():
    stand = Stand().do("show hanoi 4").wait(2500)
    position = stand["position"]
    stand.send(lesson("page-1", 2), lesson("page-2", 3))
    assert (stand.wait(HOUR_MS)["position"][0], stand["set_aside"]) == ([3, 2, 1], True)
    stand.send(SourceLost("page-2"))
    assert stand["position"][0] == [2, 1]
    stand.send(SourceLost("page-1"))
    assert (stand["position"], stand["paused"], stand["set_aside"]) == (position, True, False)
    assert stand.do("resume").wait(15_000)["moves"] == 15


def test_keep_takes_the_matrix_back_with_what_the_search_found_meanwhile():
    stand = Stand(searching=False).do("play slide 8 6 7/2 5 4/3 0 1")
    stand.send(lesson("page-1", 2))
    stand.send(*answer(solver(), stand.made(StartSearch)[-1], lambda nodes: True, print))
    assert (stand.do("keep")["mode"], stand["best"]) == ("play", 31)


def test_a_new_game_takes_the_place_of_one_that_was_set_aside():
    stand = Stand().do("play hanoi 3", "move A C")
    stand.send(lesson("page-1", 2))
    stand.do("play hanoi 5").send(SourceLost("page-1"))
    assert (stand["position"][0], stand["set_aside"]) == ([5, 4, 3, 2, 1], False)
    assert [count.kind for count in stand.made(Count)].count("gave_up") == 1


@pytest.mark.parametrize("panel", PANELS, ids=str)
@pytest.mark.parametrize("arrows_move", ["tile", "gap"])
def test_a_tap_on_a_tile_slides_it(panel, arrows_move):
    def begun():
        return Stand(panel, meter=False, arrows_move=arrows_move).do("play slide 1 2 3/4 0 5/6 7 8")

    for tiles in ((2, 7), (4, 5), (5, 4), (7, 2)):
        before, (moved, other) = begun(), (begun().do(f"move {tile}").wait(3000) for tile in tiles)
        left_dark = np.argwhere(other.picture.frame.any(axis=2) & ~moved.picture.frame.any(axis=2))
        y, x = np.median(left_dark, axis=0).astype(int)
        assert before.do(f"tap {x} {y}")["position"] == moved["position"]


def test_a_tap_pushes_a_line_of_tiles_and_misses_the_others():
    stand = Stand().do("play slide 0 1 2/3 4 5/6 7 8")
    assert [stand.say(f"tap {place}") for place in ("16 16", "5 5", "26 5")] == [
        "ok missed",
        "ok missed",
        "ok",
    ]
    assert stand["position"][:3] == [1, 2, 0]
    assert "from 0 to 31" in stand.say("tap 32 0")


@pytest.mark.parametrize("panel", PANELS[:-1], ids=str)
@pytest.mark.parametrize(("variant", "pegs"), [("", "ABC"), ("pegs 4", "ABCD")])
def test_a_tap_on_a_peg_lifts_and_drops(panel, variant, pegs):
    def tap_on_smallest(stand):
        frame = stand.wait(3000).picture.frame
        y, x = np.argwhere((frame == Theme().disc(1)).all(axis=2))[-1]
        return f"tap {x} {y}"

    def begun():
        return Stand(panel, meter=False).do(f"play hanoi 2 {variant}")

    for peg in pegs[1:]:
        stand, moved = begun(), begun().do(f"move A {peg}")
        assert stand.say(tap_on_smallest(stand)) == "ok holding"
        assert stand.do(tap_on_smallest(moved))["position"] == moved["position"]


def test_a_tap_wakes_the_kiosk_and_chooses_from_the_menu():
    for place, parameters in (("3 10", {"pegs": 3, "rule": "classic"}), ("28 10", {"rows": 4, "columns": 4})):
        assert Stand().do("tap 0 0", f"tap {place}")["parameters"] == parameters
    assert Stand().do("tap 0 0", "tap 30 2")["mode"] == "show"  # HELP's sign
