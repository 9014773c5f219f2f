"""What the matrix shows. `python docs/pictures/make.py screens` remakes the golden frames: look at them."""

from itertools import combinations, pairwise
from pathlib import Path
from random import Random

import numpy as np
import pytest
from PIL import Image

from puzzlekiosk.art import palette
from puzzlekiosk.kiosk.options import Preferences
from puzzlekiosk.puzzles.catalog import GAMES, PUZZLES
from puzzlekiosk.puzzles.puzzle import Pose, Scene
from puzzlekiosk.puzzles.slide.puzzle import Slide
from puzzlekiosk_hw.pure.panels import PanelMap
from puzzlekiosk_hw.pure.pipeline import Pipeline
from support.flash_checker import most_blinks, most_swings, pictures_of
from support.kiosk import PANELS, Stand
from support.screens import sheet_of

GOLDEN = Path(__file__).parent / "golden"


@pytest.mark.parametrize("panel", PANELS, ids=str)
def test_every_screen_matches_its_golden_frame(panel):
    golden = np.asarray(Image.open(GOLDEN / "{}x{}.png".format(*panel)).convert("RGB"))
    assert np.array_equal(sheet_of(panel), golden)


def box_of(frame, disc):
    """Left, top, right and bottom, the last two just past the disc."""
    rows, columns = np.nonzero((frame == palette.DISCS[disc - 1]).all(axis=2))
    box = columns.min(), rows.min(), columns.max() + 1, rows.max() + 1
    assert len(rows) == (box[2] - box[0]) * (box[3] - box[1]), "a disc is whole, and nothing covers it"
    return box


@pytest.mark.parametrize("panel", [*PANELS, (24, 24), (17, 9), (40, 20), (12, 40), (128, 128)], ids=str)
def test_discs_differ_in_size_and_stack_with_no_gap(panel):
    for discs in Stand(panel)["offers"]["hanoi"]:
        frame = Stand(panel).do(f"play hanoi {discs}").picture.frame
        boxes = [box_of(frame, disc) for disc in range(1, discs + 1)]
        for above, below in pairwise(boxes):
            assert above[3] == below[1]
            assert above[2] - above[0] < below[2] - below[0] or panel == (8, 8)
        assert tuple(frame[boxes[-1][3], boxes[-1][0]]) == palette.GREY


@pytest.mark.parametrize("panel", PANELS, ids=str)
def test_a_disc_goes_up_across_and_down_over_equally_spaced_pegs(panel):
    stand = Stand(panel).do("show hanoi 3")
    path = [box_of(stand.wait(5).picture.frame, 1)[:2] for _ in range(199)]
    top = min(y for _, y in path)
    first_x, last_x = path[0][0], path[-1][0]
    assert all(y == top or x in (first_x, last_x) for x, y in path)
    assert [x for x, _ in path] == sorted(x for x, _ in path)
    assert box_of(stand.wait(1990).picture.frame, 1)[0] * 2 == first_x + last_x
    for _ in range(80):
        frame = stand.wait(50).picture.frame
        assert len({box_of(frame, disc) for disc in (1, 2, 3)}) == 3


@pytest.mark.parametrize("panel", PANELS, ids=str)
@pytest.mark.parametrize("cells", [9, 16])
def test_no_two_tiles_look_alike(panel, cells):
    goal, pictures = (*range(1, cells), 0), set()
    for first, second in combinations(range(cells), 2):
        board = list(goal)
        board[first], board[second] = board[second], board[first]
        frame = np.zeros((panel[1], panel[0], 3), np.uint8)
        Slide(3, 3).fitted_to(goal).draw(frame, Scene(Pose(tuple(board)), Pose(tuple(board)), 1, goal))
        pictures.add(frame.tobytes())
    assert len(pictures) == cells * (cells - 1) // 2


# Machado, Oliveira and Fernandes (2009), at full severity, on linear light.
EYES = {
    "usual": np.eye(3),
    "protan": np.array([[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]]),
    "deutan": np.array([[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]]),
    "tritan": np.array([[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]]),
}
TO_XYZ_OF_WHITE = np.array([[0.4339, 0.3762, 0.1899], [0.2126, 0.7152, 0.0722], [0.0177, 0.1095, 0.8728]])


def seen_at_5_percent(colour, eyes):
    """CIE L*a*b* of the bytes that an LED gets."""
    wire = Pipeline(PanelMap(1, 1), "RGB", 5, 100).render(np.array([[colour]], np.uint8), 0)
    light = np.clip(eyes @ np.frombuffer(wire, np.uint8) / 12, 0, 1)
    x, y, z = np.cbrt(np.maximum(TO_XYZ_OF_WHITE @ light, 0.0026))
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


@pytest.mark.parametrize("eyes", EYES)
def test_colours_survive_colour_blindness_at_5_percent_brightness(eyes):
    pairs = [
        *combinations((*palette.ROWS, palette.BLACK), 2),
        *combinations(palette.DISCS[:5], 2),
        *pairwise(palette.DISCS),
        *((disc, palette.DARK_GREY) for disc in palette.DISCS),
        *zip(palette.ROWS, palette.DARK_ROWS, strict=True),
        *((ground, other) for ground in palette.DIM_ROWS for other in (palette.NUMERAL, palette.BLACK)),
    ]
    for first, second in pairs:
        difference = seen_at_5_percent(first, EYES[eyes]) - seen_at_5_percent(second, EYES[eyes])
        assert np.linalg.norm(difference) > 20, (first, second)


def watched(panel, **options):
    """A kiosk whose every frame goes to LEDs, and a check of all that they and the lamps have shown."""
    stand = Stand(panel, searching=False, **options)
    pipeline, shown = Pipeline(PanelMap(*panel), "GRB", 25, 20_000), []
    stand.on_frame = lambda now_ms, picture: shown.append(
        (now_ms, pipeline.render(picture.frame, now_ms), picture.lamps)
    )

    def assert_calm():
        times_ms, wires, lamps = zip(*shown, strict=True)
        assert pipeline.flash_interventions == 0
        assert most_blinks(times_ms, lamps) <= 3
        if panel == (32, 32):
            assert most_swings(times_ms, pictures_of(b"".join(wires), *panel), 25) <= 6

    return stand, assert_calm


@pytest.mark.parametrize("panel", PANELS, ids=str)
@pytest.mark.parametrize("game", ["hanoi", "8", "15"])
def test_two_moves_a_second_never_meet_the_flash_limiter(panel, game):
    stand, assert_calm = watched(panel, preferences=Preferences(games=(game,), delay_ms=500))
    stand.wait(2500).press("down down", 700).press("help help").wait(4500).press("down", 1400)
    stand.press("help help").wait(7000)
    stand.do({"hanoi": "play hanoi 4", "8": "play slide 3x3", "15": "play slide 4x4"}[game]).wait(600)
    random, puzzle = Random(3), PUZZLES[GAMES.index(game)]
    for _ in range(14):
        position = puzzle.read_position(puzzle.write_position(stand["position"]))
        presses = puzzle.presses_for(Pose(position), random.choice(puzzle.legal_moves(position)))
        stand.press(" ".join(presses), 500 // len(presses))
    assert_calm()


@pytest.mark.parametrize("panel", [(32, 32), (8, 8)], ids=str)
def test_the_staff_menus_scrolling_never_meets_the_flash_limiter(panel):
    stand, assert_calm = watched(panel)
    stand.press("staff left left left left", 2500)
    assert_calm()
