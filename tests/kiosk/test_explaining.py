"""The two explanations, and attract."""

from collections import Counter
from itertools import groupby
from random import Random

import pytest

from puzzlekiosk import hanoi
from puzzlekiosk.art import palette
from puzzlekiosk.kiosk.context import REFUSAL
from puzzlekiosk.kiosk.effects import Count, PlaySound, SendLine
from puzzlekiosk.kiosk.options import Preferences
from puzzlekiosk.puzzles.hanoi.recursive import move_tower
from puzzlekiosk.puzzles.hanoi.tones import peg_note
from puzzlekiosk.tools.soak.promises import check_position
from puzzlekiosk_hw.pure.protocols import Note
from support.kiosk import PANELS, Stand


def watch(stand):
    """The status of each shot, until the explanation ends."""
    statuses = [stand.status]
    while statuses[-1]["ended_ms"] is None and statuses[-1]["mode"] == "show":
        statuses.append(stand.wait(stand.kiosk.next_deadline_ms() - stand.now_ms).status)
        check_position(statuses[-1])
    return statuses


def calls_of_the_solver(discs):
    """The stack that `move_tower` really has at each move, as Python's own frames show it."""
    stacks, moves = [], move_tower(discs, 0, 2, 1)
    for _ in moves:
        stacks.append([])
        call = moves
        while call:
            own = call.gi_frame.f_locals
            stacks[-1].append([own["discs"], "ABC"[own["source"]], "ABC"[own["target"]]])
            call = call.gi_yieldfrom
    return stacks


def by_hand(stand, choose=lambda lamps: lamps[0], press=Stand.press):
    """Presses only what is lit, as soon as it is. Gives the status before each press."""
    statuses = []
    while "home" not in (status := stand.status)["lamps"]:
        check_position(status)
        if status["lamps"]:
            statuses.append(status)
            press(stand, choose(status["lamps"]))
        else:
            stand.wait(stand.kiosk.next_deadline_ms() - stand.now_ms)
    return statuses


def counted(stand):
    sums = Counter()
    for count in stand.made(Count):
        sums[count.kind, count.subject] += count.amount
    return {key: amount for key, amount in sums.items() if key[0] != "presses"}


@pytest.mark.parametrize("puzzle", ["hanoi", "slide"])
def test_unaided_it_gets_to_the_goal_and_keeps_it(puzzle):
    stand = Stand().do(f"explain {puzzle}")
    statuses = watch(stand)
    assert {status["mode"] for status in statuses} == {"show"}
    assert 35_000 < stand.now_ms < 110_000
    assert statuses[-2]["position"] == statuses[-1]["position"] == stand["goal"]
    assert statuses[-1]["now_ms"] - statuses[-2]["now_ms"] >= 3000
    assert SendLine(None, f"event ended {stand['moves']}") in stand.effects
    assert counted(stand) == {("explained", puzzle): 1}
    assert stand.wait(55_000)["mode"] == "attract"


def test_each_tower_up_to_six_discs_takes_the_same_three_steps():
    stand = Stand().do("explain hanoi")
    statuses = by_hand(stand)
    steps = ["left", "down", "left", "right", "down", "right"]
    assert [status["lamps"] for status in statuses] == [[button] for button in steps * 5]
    assert [status["moves"] for status in statuses[4::6]] == [2, 4, 8, 16, 32]
    assert (stand["position"], stand["moves"]) == ([[], [], [6, 5, 4, 3, 2, 1]], 63)
    assert counted(stand)["explained_by_hand", "hanoi"] == 1


@pytest.mark.parametrize("discs", [1, 2, 3, 4, 6])
def test_every_move_is_shown_and_the_calls_are_the_recursive_solvers_own(discs):
    statuses = [each for each in watch(Stand().do(f"explain hanoi {discs}")) if len(each["goal"][2]) == discs]
    after_a_move = [next(group) for _, group in groupby(statuses, lambda status: status["moves"])][1:]
    solution = hanoi.solve(discs)
    assert [each["position"] for each in after_a_move] == [
        list(map(list, solution.position_after(made + 1))) for made in range(solution.length)
    ]
    assert [each["calls"] for each in after_a_move] == calls_of_the_solver(discs)


def test_there_are_calls_and_dead_ends_only_in_their_explanations():
    stand = Stand()
    said = [(stand.do(line)["calls"], stand["tried"]) for line in ("show hanoi 3", "explain slide", "home")]
    assert said == [(None, None), (None, 0), (None, None)]
    assert (stand.do("explain hanoi 1")["calls"], stand["tried"]) == ([[1, "A", "C"]], None)


@pytest.mark.parametrize("words", ["", "4x4", "2x3", "1 2 3/4 5 6/7 0 8"])
@pytest.mark.parametrize("arrows_move", ["tile", "gap"])
def test_whoever_presses_only_lit_buttons_carries_out_a_backtracking_search(words, arrows_move):
    for seed in range(6):
        stand = Stand(seed=seed, arrows_move=arrows_move).do(f"explain slide {words}")
        statuses = [*by_hand(stand, Random(seed).choice), stand.status]
        columns, limit = stand["parameters"]["columns"], stand["moves"]
        way, seen, dead_ends = [statuses[0]["position"]], set(), 0
        for status in statuses[1:]:
            ahead = (
                []
                if len(way) > limit
                else [each for each in beside(way[-1], columns) if [each] != way[-2:-1]]
            )
            untried = [each for each in ahead if str([*way, each]) not in seen]
            assert status["position"] in (untried or way[-2:-1])
            way = [*way, status["position"]] if untried else way[:-1]
            seen.add(str(way))
            dead_ends += len(way) > limit and way[-1] != stand["goal"]
            assert (status["moves"], status["tried"]) == (len(way) - 1, dead_ends)
        assert way[-1] == stand["goal"]


def beside(board, columns):
    gap = board.index(0)
    cells = [
        at
        for at in range(len(board))
        if abs(at // columns - gap // columns) + abs(at % columns - gap % columns) == 1
    ]
    return [[board[at] if tile == 0 else 0 if tile == board[at] else tile for tile in board] for at in cells]


def test_the_film_waits_and_then_takes_the_step_itself_with_its_lamp():
    stand = Stand().do("explain hanoi").wait(4900)
    assert (stand["held"], stand.picture.lamps) == (None, {"left"})
    assert (stand.wait(150)["held"], stand.picture.lamps) == (0, set())
    assert stand.wait(200).picture.lamps == {"left"}
    assert stand.wait(1000)["moves"] == 1
    # A visitor who joins in gets its patience back.
    assert stand.press("left right").wait(5000)["lamps"] == ["down"]
    assert (stand["moves"], stand["held"]) == (2, None)


def test_a_wrong_press_gets_a_nudge_and_the_note_of_the_right_one_and_ends_nothing():
    stand = Stand().do("explain hanoi").wait(1200)
    still = stand.picture.frame
    for _ in range(40):
        assert (stand.press("right")["mode"], stand["held"], stand["moves"]) == ("show", None, 0)
        assert (stand.picture.frame[:, 1:] == still[:, :-1]).all()
        assert stand.made(PlaySound)[-1].notes == (*REFUSAL, Note(0, 120), peg_note(0))
        stand.wait(1200)
    assert stand.press("left up")["moves"] == 1


def test_by_ear_each_question_ends_with_a_note_for_each_lit_button():
    stand, notes = Stand().do("explain slide"), {}
    while "home" not in stand["lamps"]:
        stand.wait(stand.kiosk.next_deadline_ms() - stand.now_ms)
        if stand.kiosk.explanation._projector.shot.asks:
            cue = frozenset(note.hertz for note in stand.made(PlaySound)[-1].notes if note.hertz)
            assert notes.setdefault(tuple(stand["lamps"]), cue) == cue
            assert len(cue) == len(stand["lamps"])
    assert len(set(notes.values())) == len(notes) > 4


@pytest.mark.parametrize("panel", [(32, 32), (64, 64), (16, 16)], ids=str)
@pytest.mark.parametrize("puzzle", ["hanoi", "slide"])
def test_it_works_by_touch(panel, puzzle):
    def touch(stand, button):
        width, height = panel
        points = [(x, y) for y in range(height) for x in range(width)]
        meant = [
            point for point in points if stand.kiosk.explanation.presses_at(point, stand.now_ms) == (button,)
        ]
        assert len(meant) >= 9
        stand.do("tap {} {}".format(*meant[0]))

    stand = Stand(panel).do(f"explain {puzzle}")
    by_hand(stand, press=touch)
    assert (stand["position"], counted(stand)["explained_by_hand", puzzle]) == (stand["goal"], 1)


@pytest.mark.parametrize("puzzle", ["hanoi", "slide"])
def test_it_works_with_one_switch_whichever_button_that_is(puzzle):
    stand = Stand(one_switch=True).do(f"explain {puzzle}")
    while stand["position"] != stand["goal"] or stand["moves"] < (63 if puzzle == "hanoi" else 3):
        assert stand.wait(1700).press("home")["mode"] == "show"
    assert counted(stand.wait(3000))["explained_by_hand", puzzle] == 1


@pytest.mark.parametrize(
    "board",
    [
        "123456708",
        "4 1 3/7 2 6/0 5 8",
        "1 2 3 4/5 0 6 8/9 11 7 12/13 10 14 15",
        "283164705 goal spiral",
        "1 2 3/7 0 8/5 6 4",
    ],
)
def test_any_near_board_is_explained_in_little_more_than_a_minute(board):
    stand = Stand().do(f"explain slide {board}")
    watch(stand)
    assert stand.now_ms < 80_000
    assert (stand["position"], stand["moves"]) == (stand["goal"], Stand().do(f"play slide {board}")["best"])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("explain", "needs a puzzle"),
        ("explain chess", "no puzzle 'chess'"),
        ("explain hanoi 10", "room for 9 discs"),
        ("explain hanoi 3/2 1/", "a whole tower"),
        ("explain slide 867254301", "from 1 to 10 moves"),
        ("explain slide 123456780", "from 1 to 10 moves"),
        ("explain slide 10x10", "no room"),
        ("explain slide 213456780", "impossible"),
    ],
)
def test_what_cannot_be_explained_is_refused(line, cause):
    stand = Stand().do("play hanoi")
    before = stand.status
    assert cause in stand.say(line)
    assert stand.status == before


def test_a_size_alone_gets_the_usual_board():
    assert Stand().say("explain slide 3x3") == Stand().say("explain slide")


@pytest.mark.parametrize(
    ("words", "cells"),
    [("2x2", 4), ("2x3", 6), ("4x4", 16), ("5x5", 25), ("3x3 goal spiral", 9), ("goal 0 1 2/3 4 5", 6)],
)
def test_with_no_start_any_size_and_goal_is_explained_on_a_near_board(words, cells):
    goal = Stand(searching=False).do(f"play slide {words}")["goal"]
    for seed in range(3):
        stand = Stand(seed=seed).do(f"explain slide {words}")
        assert (len(stand["position"]), stand["goal"], stand["explaining"]) == (cells, goal, True)
        assert stand["position"] != goal
        while stand["ended_ms"] is None:
            stand.wait(10_000)
        assert stand["position"] == goal
        assert (stand.press("left")["mode"], stand["explaining"]) == ("play", False)


def test_help_in_the_menu_leads_to_both_and_back():
    stand = Stand().press("home")
    assert "help" in stand["lamps"]
    assert [stand.press("help")["puzzle"] for _ in range(3)] == ["hanoi", "slide", None]
    stand.press("help")
    assert [puzzle for puzzle, _ in groupby(status["puzzle"] for status in watch(stand))] == [
        "hanoi",
        "slide",
        None,
    ]
    assert stand["mode"] == "menu"


def test_help_explains_only_the_games_on_offer():
    stand = Stand(preferences=Preferences(games=("15",))).press("home help")
    assert stand["puzzle"] == "slide"
    by_hand(stand)
    assert len(stand.wait(2000).press("up")["position"]) == 16


@pytest.mark.parametrize("arrow", ["up", "down", "left", "right"])
def test_at_the_end_any_arrow_starts_that_puzzle_but_not_a_press_too_many(arrow):
    stand = Stand().do("explain slide")
    while stand["position"] != stand["goal"] or not stand["moves"]:
        stand.press(stand["lamps"][0] if stand["lamps"] else "").wait(100)
    assert stand.wait(1000).press(arrow)["mode"] == "show"
    assert stand.wait(1000).press(arrow)["mode"] == "play"
    by_hand(stand.press("home help"))
    assert arrow in stand.picture.lamps
    assert (stand.press(arrow)["mode"], stand["puzzle"], stand["level"]) == ("play", "hanoi", 1)
    stand.do("explain hanoi 3").wait(45_000).press(arrow)
    assert (stand["mode"], stand["position"]) == ("play", [[3, 2, 1], [], []])


def test_a_visitor_who_strays_far_is_offered_the_explanation_once_and_then_plays_again():
    round_trip = "left right right down down left"
    stand = Stand().press("home left").press(round_trip)
    assert stand.press("help")["hint"]
    assert not shows_the_sign(stand.wait(4000))
    assert shows_the_sign(stand.press(round_trip).wait(500))
    assert (stand.press("help")["explaining"], stand.press("help")["level"], stand["moves"]) == (True, 1, 0)
    assert not shows_the_sign(stand.press(round_trip).press(round_trip).wait(12_000).press(round_trip))
    assert stand.press("help")["hint"]
    assert not shows_the_sign(stand.do("play hanoi 2 pegs 4").press(f"{round_trip} " * 9))


def shows_the_sign(stand):
    return (stand.picture.frame[:9] == palette.BLOCK).all(axis=2).any()


def test_the_menu_has_the_sign_of_help_which_can_be_touched():
    stand = Stand().press("home").wait(1000)
    assert (shows_the_sign(stand), stand.do("tap 27 4")["explaining"]) == (True, True)
    assert Stand((16, 16)).press("home").wait(6500).do("tap 8 8")["explaining"]


def test_a_visit_is_counted_from_its_first_touch_to_its_last():
    stand = Stand().wait(9000).press("left", 20_000).do("tap 1 20").wait(200_000).press("staff home")
    assert counted(stand) == {("visits", ""): 1, ("visit_ms", ""): 20_000}
    assert counted(stand.wait(100_000).press("left help").wait(400_000)) == {
        ("visits", ""): 2,
        ("visit_ms", ""): 20_000,
        ("explained", "hanoi"): 1,  # The maze followed with nobody there.
    }


def test_a_teacher_can_pause_and_step_an_explanation():
    stand = Stand().do("explain hanoi 2", "pause").wait(30_000)
    assert (stand["paused"], stand["moves"]) == (True, 0)
    assert stand.do("step", "step", "step")["moves"] == 1
    assert stand.do("resume").wait(25_000)["position"] == stand["goal"]
    assert stand.say("resume") == "error the show has ended"


def test_attract_shows_short_whole_moments_in_silence_and_still_only_wakes_the_menu():
    stand = Stand()
    inviting = [len(stand.wait(250).picture.lamps) == 6 for _ in range(800)]
    assert max(len(list(run)) for is_inviting, run in groupby(inviting) if not is_inviting) <= 4 * 20
    statuses = [stand.wait(500).status for _ in range(240)]
    assert {status["mode"] for status in statuses} == {"attract"}
    assert [[3, "A", "C"], [2, "A", "B"]] in [status["calls"] for status in statuses]
    assert any(status["tried"] and status["position"] == status["goal"] for status in statuses)
    assert not stand.made(PlaySound) + stand.made(Count)
    assert Stand().wait(80_000).press("left")["mode"] == "menu"


@pytest.mark.parametrize("panel", PANELS, ids=str)
def test_every_tower_that_fits_can_be_explained(panel):
    stand = Stand(panel)
    for discs in stand["offers"]["hanoi"]:
        stand.do(f"explain hanoi {discs}")
        while stand["ended_ms"] is None:
            assert stand.wait(2900).picture.frame.any()
        assert (stand["position"], stand["moves"]) == ([[], [], list(range(discs, 0, -1))], 2**discs - 1)
