"""What a game teaches as it is played, and ways to play by ear or with one switch."""

from itertools import product
from random import Random

import numpy as np
import pytest

from puzzlekiosk.art import palette
from puzzlekiosk.art.result import draw_bars
from puzzlekiosk.kiosk.effects import PlaySound, StartSearch
from puzzlekiosk.kiosk.warmth import COLDER, WARMER
from puzzlekiosk.puzzles.hanoi.map import point_of
from puzzlekiosk.puzzles.hanoi.puzzle import Hanoi
from puzzlekiosk.puzzles.hanoi.rules import apply_move, legal_moves, tower
from puzzlekiosk.puzzles.hanoi.shortest import subtask
from puzzlekiosk.puzzles.puzzle import Level
from puzzlekiosk.puzzles.scene import Size
from puzzlekiosk.runtime.searchers import answer
from puzzlekiosk_hw.pure.frame import blank_frame
from support.kiosk import PANELS, Stand, solver

FAR = "play slide 1 2 3/7 0 6/5 4 8"  # 6 moves


def where(frame, colour):
    return (frame == colour).all(axis=2)


def ticks(frame, colour):
    columns = where(frame, colour).any(axis=0)
    return int(columns[0] + (columns[1:] & ~columns[:-1]).sum())


def last_sound(stand):
    return stand.made(PlaySound)[-1].notes


def positions(discs):
    for pegs in product(range(3), repeat=discs):
        yield tuple(tuple(disc for disc in range(discs, 0, -1) if pegs[disc - 1] == peg) for peg in range(3))


def test_the_sub_tower_that_is_shown_is_the_next_that_the_shortest_way_completes():
    goal = tower(4, 2)
    for position in set(positions(4)) - {goal}:
        task = subtask(position, goal)
        for move in Hanoi().plan(position, goal).moves:
            if set(task.discs) <= set(position[task.peg]):
                break
            assert position[move.source][-1] in task.discs
            position = apply_move(position, move)
        assert set(task.discs) <= set(position[task.peg])


@pytest.mark.parametrize("presses", ["help", "help help"])
def test_help_dims_the_large_disc_and_puts_the_blocks_ghost_on_the_middle_peg(presses):
    stand = Stand().do("play hanoi 4")
    plain, helped = stand.picture.frame, stand.press(presses).picture.frame
    assert where(plain, palette.BLUE).any()
    assert not where(helped, palette.BLUE).any()
    assert (helped[-8:-1, 11:21] != plain[-8:-1, 11:21]).any(axis=2).sum() > 15
    assert (helped[8:, 22:] == plain[8:, 22:]).all()


def test_a_large_disc_travels_to_the_small_one_bounces_and_stays_in_hand():
    stand = Stand().do("play hanoi 3", "move AC", "press left").wait(1000)
    in_hand, path = stand.picture.frame, []
    small_top = np.nonzero(where(in_hand, palette.YELLOW))[0].min()
    stand.press("right")
    for _ in range(125):
        rows, columns = np.nonzero(where(stand.wait(10).picture.frame[:-1], palette.RED))
        path.append((rows.max(), columns.min()))
    lowest, column = max(path)
    assert (small_top - 3 <= lowest < small_top, column >= 22) == (True, True)
    assert (stand.picture.frame == in_hand).all()
    assert (stand["held"], stand["moves"]) == (0, 1)


def test_a_press_during_the_bounce_counts_at_once():
    stand = (
        Stand().do("play hanoi 3", "move AC", "press left", "press right").wait(200).press("down").wait(400)
    )
    assert (
        stand.picture.frame == Stand().do("play hanoi 3", "move AC", "move AB").wait(600).picture.frame
    ).all()


def test_the_meter_has_a_tick_for_each_move_left_and_is_warm_or_cold():
    stand = Stand().do(FAR)
    assert ticks(stand.picture.frame[-2:], palette.GREY) == 6
    assert ticks(stand.do("move 2").picture.frame[-2:], palette.COLD) == 7
    assert ticks(stand.do("move 2").picture.frame[-2:], palette.WARM) == 6
    assert ticks(stand.do("play hanoi 3", "move AC").picture.frame[:4], palette.WARM) == 6
    assert ticks(stand.do("play hanoi 3", "move AB").picture.frame[:4], palette.COLD) == 7  # no nearer


def test_the_distance_is_that_of_a_plain_search():
    stand, random = Stand().do("play hanoi 4"), Random(2)
    for _ in range(60):
        position = tuple(map(tuple, stand["position"]))
        assert stand["distance"] == plain_distance(position, tower(4, 2))
        stand.do(f"move {random.choice(legal_moves(position))}")


def plain_distance(start, goal):
    layer, moves = {start}, 0
    while goal not in layer:
        layer, moves = {apply_move(each, move) for each in layer for move in legal_moves(each)}, moves + 1
    return moves


def test_the_meter_never_shows_a_distance_that_is_not_proved():
    def shown():
        return [
            ticks(stand.picture.frame[-2:], colour) for colour in (palette.GREY, palette.WARM, palette.COLD)
        ]

    def prove():
        stand.send(*answer(solver(), stand.made(StartSearch)[-1], lambda nodes: True, lambda better: None))

    stand = Stand(searching=False).do(FAR, "hint")
    assert (shown(), stand["distance"], stand["remaining"] is not None) == ([0, 0, 0], None, True)
    prove()
    assert shown() == [6, 0, 0]
    stand.do("move 2").wait(100)
    assert (shown(), stand["distance"]) == ([0, 0, 0], None)
    prove()
    assert (shown(), last_sound(stand)[1:]) == ([0, 0, 7], COLDER)


def test_a_setting_hides_the_meter_from_eye_and_ear():
    stand = Stand(meter=False).do(FAR, "move 2")
    assert not stand.picture.frame[-2:].any()
    assert len(last_sound(stand)) == 1


def test_tones_tell_pegs_rows_and_warmer_from_colder():
    lifts = [last_sound(Stand().do("play hanoi 1/2/3").press(button)) for button in ("left", "down", "right")]
    assert [notes[0].hertz for notes in lifts] == sorted({notes[0].hertz for notes in lifts})
    stand = Stand().do("play hanoi 3").press("left right")
    assert last_sound(stand)[1:] == (*lifts[2], *WARMER)
    assert last_sound(stand.press("right left"))[1:] == (*lifts[0], *COLDER)
    stand.do("play slide 1 0 3/4 2 6/7 5 8")
    rows = [last_sound(stand.do(f"move {tile}"))[0].hertz for tile in (2, 5, 5)]
    assert rows[0] > rows[1] > rows[2]


@pytest.mark.parametrize(("moves", "best", "teal", "red"), [(9, 7, 7, 2), (7, 7, 7, 0), (3, None, 3, 0)])
def test_a_result_is_two_bars_with_a_tick_for_each_move(moves, best, teal, red):
    draw_bars(frame := blank_frame(30, 20), moves, best, 5000)
    assert (ticks(frame[:10], palette.TEAL), ticks(frame[:10], palette.RED)) == (teal, red)
    assert ticks(frame[10:], palette.TEAL) == (best or 0)


@pytest.mark.parametrize(("moves", "best"), [(128, 127), (5000, 3)])
def test_a_long_bar_still_shows_both_what_was_needed_and_what_was_not(moves, best):
    draw_bars(frame := blank_frame(30, 20), moves, best, 5000)
    assert all(where(*pair).any() for pair in ((frame[:10], palette.RED), (frame[10:], palette.TEAL)))


def test_a_win_goes_on_to_the_bars_and_stays_there():
    stand = Stand().do("play hanoi 2", "move AC", "move CB", "move AC", "move BC")
    frame = stand.wait(6000).picture.frame
    assert (
        ticks(frame[12:22], palette.TEAL),
        ticks(frame[12:22], palette.RED),
        ticks(frame[22:], palette.TEAL),
    ) == (3, 1, 3)
    assert (stand.wait(7000).picture.frame[12:] == stand.wait(6000).picture.frame[12:]).all()


def test_on_the_map_each_position_has_a_place_and_each_move_is_a_step():
    room = Size(31, 31)
    assert len({point_of(position, room) for position in positions(4)}) == 81
    for position in positions(4):
        for move in legal_moves(position):
            assert (
                np.abs(
                    np.subtract(point_of(position, room), point_of(apply_move(position, move), room))
                ).max()
                == 2
            )


@pytest.mark.parametrize("panel", PANELS, ids=str)
def test_hanoi_goes_on_to_the_most_discs_and_to_scattered_starts(panel):
    levels = Hanoi().levels_on(Size(*panel))
    assert levels[:3] == [Level(2), Level(3), Level(4)]
    assert Level(Stand(panel)["offers"]["hanoi"][-1]) in levels
    starts = {Hanoi().deal(levels[-1], Random(seed)).start for seed in range(20)}
    assert len(starts) > 10
    assert all(sum(map(bool, start)) > 1 for start in starts)


def choose(stand, button):
    """With the one switch, which is wired as UP."""
    for _ in range(7):
        if stand["lamps"] == [button]:
            assert stand.picture.lamps == {button}
            return stand.edge("up", True).wait(100).edge("up", False).wait(100)
        stand.wait(1500)
    raise AssertionError(f"{button} is never offered")


def test_one_switch_wins_a_game():
    stand = Stand(one_switch=True).press("up")
    for button in ["left", "left", "down", "left", "right", "down", "right"]:
        choose(stand, button)
    assert (stand["mode"], stand["stars"]) == ("won", 3)
    assert choose(stand.wait(3000), "down")["level"] == 2


def test_one_switch_can_press_help_twice_and_go_home():
    stand = Stand(one_switch=True).do(FAR)
    assert choose(choose(stand, "help"), "help")["mode"] == "show"
    assert choose(stand, "home")["mode"] in ("menu", "won")


def test_after_its_turn_on_help_the_scan_begins_at_the_first_button():
    stand = choose(Stand(one_switch=True).do("play hanoi 1/2/3"), "help")
    assert [set(stand.wait(wait_ms).picture.lamps) for wait_ms in (700, 1500)] == [{"help"}, {"left"}]


def test_the_button_on_offer_shows_on_the_matrix_too_but_staff_keep_their_buttons():
    stand = Stand(one_switch=True).do("play hanoi 1/2/3")
    assert len({stand.wait(1500).picture.frame.tobytes() for _ in range(10)}) == len(
        Stand().do("play hanoi 1/2/3")["lamps"]
    )
    assert stand.press("staff right")["staff"].startswith("volume")
