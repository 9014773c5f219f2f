"""A visitor at the buttons."""

from random import Random

import pytest

from puzzlekiosk.kiosk.context import REFUSAL, WIN
from puzzlekiosk.kiosk.effects import Count, PlaySound
from puzzlekiosk.kiosk.options import Preferences
from puzzlekiosk.puzzles.catalog import PUZZLES
from puzzlekiosk.puzzles.slide.puzzle import Slide
from support.kiosk import Stand, solver
from support.switches import Switches

THREE_DISCS = "left right left down right down left right down left down right left right"
NEARLY = "play slide 1 2 3/4 5 6/0 7 8"


def test_the_first_press_only_wakes_the_menu():
    stand = Stand()
    assert stand["mode"] == "attract"
    assert stand.press("left")["mode"] == "menu"
    assert stand["lamps"] == ["down", "left", "right", "help"]


@pytest.mark.parametrize(("button", "cells"), [("left", 3), ("down", 9), ("up", 9), ("right", 16)])
def test_each_menu_button_starts_the_game_above_it(button, cells):
    status = Stand().press(f"home {button}").status
    assert (status["mode"], status["level"], len(status["position"])) == ("play", 1, cells)


def test_up_turns_the_menu_when_there_is_a_fourth_game():
    games = Preferences(games=("hanoi", "8", "15", "switches"))
    stand = Stand(puzzles=[*PUZZLES, Switches()], preferences=games).press("home")
    assert "up" in stand["lamps"]
    assert stand.press("up down")["puzzle"] == "switches"


@pytest.mark.parametrize("pause_ms", [0, 300])
def test_three_discs_are_won_with_fourteen_presses(pause_ms):
    stand = Stand().do("play hanoi 3").press(THREE_DISCS, pause_ms)
    assert (stand["mode"], stand["moves"], stand["stars"]) == ("won", 7, 3)
    assert stand["position"] == [[], [], [3, 2, 1]]


def test_lamps_light_only_what_can_be_pressed():
    stand = Stand().do("play hanoi 3")
    assert stand.picture.lamps == {"left", "home", "help"}
    assert stand.press("left right left").picture.lamps == {"left", "down", "home", "help"}
    assert stand.do(NEARLY).picture.lamps == {"down", "left", "home", "help"}


def test_a_disc_is_put_back_or_refused_at_no_cost():
    stand = Stand().do("play hanoi 3").press("left right left right")
    assert (stand["moves"], stand["held"]) == (1, 0)
    assert (stand.press("left")["moves"], stand["held"]) == (1, None)
    assert stand.press("left up")["position"] == [[3], [2], [1]]


def test_a_refusal_nudges_at_most_once_a_second():
    stand = Stand().do(NEARLY)
    still = stand.picture.frame
    assert (stand.press("up").picture.frame != still).any()
    assert (stand.wait(300).press("up").picture.frame == still).all()
    stand.press("up " * 19, 100)
    assert [sound.notes for sound in stand.made(PlaySound)] == [REFUSAL] * 3


@pytest.mark.parametrize(("arrows_move", "button"), [("tile", "left"), ("gap", "right")])
def test_a_setting_makes_the_arrows_move_the_gap(arrows_move, button):
    stand = Stand(arrows_move=arrows_move)
    assert stand.do(NEARLY).press(f"{button} {button}")["mode"] == "won"
    assert stand.do("play hanoi 1").press("left right")["mode"] == "won"


def test_a_move_taken_straight_back_costs_nothing():
    stand = Stand().do(NEARLY).wait(2000)
    assert stand["started_ms"] is None
    assert (stand.press("down")["moves"], stand["started_ms"]) == (1, 2000)
    assert stand.press("up")["moves"] == 0
    assert stand.press("left left")["stars"] == 3


def test_help_shows_a_move_and_makes_none():
    stand = Stand().do(NEARLY)
    plain = stand.picture.frame
    assert (stand.press("help")["hint"], stand["moves"]) == ("7", 0)
    assert (stand.picture.frame != plain).any()
    assert {"left" in stand.wait(300).picture.lamps for _ in range(4)} == {True, False}
    assert stand.wait(2000).press("help")["moves"] == 0
    assert stand.press("left left")["stars"] == 2


def test_a_second_help_hands_over_and_an_arrow_takes_back():
    stand = Stand().do("play hanoi 4").press("left help", 1000).press("help")
    assert (stand["mode"], stand["moves"]) == ("show", 1)
    assert stand.wait(2500).press("right")["mode"] == "play"
    assert stand.wait(5000)["moves"] == 3
    assert stand.press("help help").wait(12_000)["mode"] == "won"


def test_a_demonstration_lights_the_lamps_as_if_pressed():
    stand = Stand().do("show hanoi 2")
    seen = [
        stand.wait(100).picture.lamps - {"home"},
        *(stand.wait(500).picture.lamps - {"home"} for _ in range(5)),
    ]
    assert seen == [{button} for button in ["left", "down", "left", "right", "down", "right"]]


@pytest.mark.parametrize("side", [3, 4])
def test_boards_are_exactly_as_far_from_solved_as_their_level_says(side):
    puzzle = Slide(side, side)
    for level in puzzle.levels[:-1]:
        for problem in (puzzle.deal(level, Random(seed)) for seed in range(5)):
            assert len(solver().solve(problem.start, problem.goal).tiles) == level.size


def test_a_win_is_kept_from_a_hammering_child_then_leads_a_level_up():
    stand = Stand().press("home left").press("left down left right down right")
    assert stand.press("left right " * 14, 100)["mode"] == "won"
    assert (stand.wait(200).press("right")["level"], stand["position"][0]) == (2, [3, 2, 1])


def test_a_level_that_the_panel_cannot_show_is_not_offered():
    stand = Stand((16, 16)).press("home left")
    for discs in (2, 3, 4, 4, 4):
        assert sum(map(len, stand["position"])) == discs
        stand.press("help help").wait(20_000).press("left")


def test_the_picture_catches_up_with_any_number_of_presses():
    hammered = (
        Stand(meter=False).do("play hanoi 4").press("left right left down right down left " * 3).wait(310)
    )
    position = "/".join(" ".join(map(str, peg)) for peg in hammered["position"])
    calm = Stand(meter=False).do(f"play hanoi {position}")
    if hammered["held"] is not None:
        calm.press(("left", "down", "right")[hammered["held"]], 500)
    assert (hammered.picture.frame == calm.picture.frame).all()


@pytest.mark.parametrize(("line", "button"), [("play hanoi 3", "left"), (NEARLY, "left"), ("home", "left")])
def test_a_press_shows_in_the_very_next_frame(line, button):
    stand = Stand().do(line).wait(1000)
    before = stand.picture.frame
    assert (stand.press(button).picture.frame != before).any()


def test_each_disc_has_a_pitch_and_a_win_a_tune():
    stand = Stand().do("play hanoi 3").press(THREE_DISCS)
    *presses, tune = (sound.notes for sound in stand.made(PlaySound))
    moves = presses[1::2]
    small, middle, large = (moves[index][0].hertz for index in (0, 1, 3))
    assert small > middle > large
    assert (moves[2][0], tune) == (moves[0][0], WIN)


def test_attract_and_a_silenced_kiosk_make_no_sound():
    assert not Stand().wait(120_000).made(PlaySound)
    assert not Stand(sound=False).press("home left").press(THREE_DISCS).made(PlaySound)


def test_games_are_counted_but_attract_and_shows_are_not():
    stand = Stand().wait(60_000).do("show hanoi 2").wait(5000).do("home")
    assert not stand.made(Count)
    stand.press("down").do("hint").follow_hint(1500).follow_hint(3000).press("left").follow_hint().wait(
        60_000
    )
    counts = [(count.kind, count.level, count.amount) for count in stand.made(Count) if count.subject == "8"]
    assert counts == [
        *[("games", 1, 1), *[("hints", 1, 1)] * 3, ("played_ms", 1, 1500), ("wins", 1, 1)],
        *[("games", 2, 1), ("hints", 2, 1), ("played_ms", 2, 0), ("gave_up", 2, 1)],
    ]
