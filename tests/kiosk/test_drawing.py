"""What the matrix shows. `python docs/pictures/make.py screens` remakes the golden frames: look at them."""

from itertools import combinations, pairwise
from pathlib import Path
from random import Random

import numpy as np
import pytest
from PIL import Image

from puzzlekiosk.art import palette
from puzzlekiosk.art.paint import area
from puzzlekiosk.art.pictures import Photo
from puzzlekiosk.art.theme import Theme
from puzzlekiosk.kiosk.options import Preferences
from puzzlekiosk.puzzles.catalog import GAMES, PUZZLES
from puzzlekiosk.puzzles.hanoi.layout import rooms
from puzzlekiosk.puzzles.hanoi.towers import HALF_LIT
from puzzlekiosk.puzzles.scene import Pose, Scene, Size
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


def towers_of(stand):
    """Without the map and the goal that a large panel has beside them."""
    frame = stand.picture.frame
    return area(frame, *rooms(Size(frame.shape[1], len(frame)), sum(map(len, stand["goal"])), True).towers)


def box_of(frame, disc):
    """Left, top, right and bottom, the last two just past the disc."""
    rows, columns = np.nonzero((frame == palette.DISCS[disc - 1]).all(axis=2))
    box = columns.min(), rows.min(), columns.max() + 1, rows.max() + 1
    assert len(rows) == (box[2] - box[0]) * (box[3] - box[1]), "a disc is whole, and nothing covers it"
    return box


def width_of(frame, box):
    """A half-lit edge counts as half a pixel."""
    left, top, right, _ = box
    half_lit = palette.dimmed(frame[top, left].tolist(), HALF_LIT)
    return right - left + (frame[top] == half_lit).all(axis=1).sum() / 2


@pytest.mark.parametrize("panel", [*PANELS, (24, 24), (17, 9), (40, 20), (12, 40), (128, 128)], ids=str)
def test_discs_differ_in_size_and_stack_with_no_gap(panel):
    for discs in Stand(panel)["offers"]["hanoi"]:
        frame = towers_of(Stand(panel).do(f"play hanoi {discs}"))
        boxes = [box_of(frame, disc) for disc in range(1, discs + 1)]
        for above, below in pairwise(boxes):
            assert above[3] == below[1]
            assert width_of(frame, above) < width_of(frame, below) or panel == (8, 8)
        assert tuple(frame[boxes[-1][3], boxes[-1][0]]) == palette.GREY


@pytest.mark.parametrize("panel", PANELS, ids=str)
def test_a_disc_goes_up_across_and_down_over_equally_spaced_pegs(panel):
    stand = Stand(panel).do("show hanoi 3")
    path = [box_of(towers_of(stand.wait(5)), 1)[:2] for _ in range(199)]
    top = min(y for _, y in path)
    first_x, last_x = path[0][0], path[-1][0]
    assert all(y == top or x in (first_x, last_x) for x, y in path)
    assert [x for x, _ in path] == sorted(x for x, _ in path)
    assert box_of(towers_of(stand.wait(1990)), 1)[0] * 2 == first_x + last_x
    for _ in range(80):
        frame = towers_of(stand.wait(50))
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
        *((pips, palette.BEHIND_PIPS) for pips in palette.ROWS),
        (palette.WARM, palette.COLD),
        (palette.TEAL, palette.RED),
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

        return wires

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


@pytest.mark.parametrize("panel", [(32, 32), (64, 64)], ids=str)
@pytest.mark.parametrize(
    "game", ["hanoi 4 pegs 4", "hanoi 3 rule cyclic", "slide 2x2", "slide 2x3", "slide 5x5"]
)
def test_a_show_of_a_variant_never_meets_the_flash_limiter(panel, game):
    stand, assert_calm = watched(panel)
    stand.do("delay 500", f"show {game}").wait(12_000)
    assert stand["moves"] > 0
    assert_calm()


@pytest.mark.parametrize("panel", [(32, 32), (8, 8)], ids=str)
def test_the_staff_menus_scrolling_never_meets_the_flash_limiter(panel):
    stand, assert_calm = watched(panel)
    stand.press("staff left left left left", 2500)
    assert_calm()


def stripes(count):
    rows, columns = np.indices((256, 256)) * count // 256
    return Photo(np.repeat((rows + columns)[..., None] % 2 * 255, 3, axis=2).astype(np.uint8))


HARSH = Theme([palette.WHITE], [stripes(6)])
ATTRACT_MS = 100_000  # a whole round


@pytest.mark.parametrize(
    ("panel", "theme"),
    [*((panel, Theme()) for panel in PANELS), ((32, 32), HARSH)],
    ids=[*map(str, PANELS), "harsh"],
)
def test_attract_keeps_moving_and_never_meets_the_flash_limiter(panel, theme):
    stand, assert_calm = watched(panel, theme=theme)
    stand.wait(ATTRACT_MS)
    wires = assert_calm()
    assert sum(one == other for one, other in pairwise(wires)) <= 0.3 * len(wires)


@pytest.mark.parametrize("panel", PANELS, ids=str)
@pytest.mark.parametrize("pause_ms", [None, 500, 950])
def test_the_explanations_never_meet_the_flash_limiter_unaided_or_by_hand(panel, pause_ms):
    stand, assert_calm = watched(panel)
    stand.press("home", 5000).press("help")
    random = Random(31)
    while stand["mode"] == "show":
        arrows = [] if "home" in stand["lamps"] else stand["lamps"]
        stand.press(random.choice(arrows) if pause_ms and arrows else "").wait(pause_ms or 5000)
    assert_calm()


@pytest.mark.parametrize("line", ["explain hanoi 9", "explain slide 1 2 3 4/5 0 6 8/9 11 7 12/13 10 14 15"])
def test_other_explanations_never_meet_the_flash_limiter(line):
    stand, assert_calm = watched((32, 32), theme=HARSH)
    stand.do(line).wait(70_000 if "slide" in line else 200_000)
    assert_calm()


@pytest.mark.parametrize("panel", PANELS, ids=str)
def test_a_bounce_and_the_cards_of_a_win_never_meet_the_flash_limiter(panel):
    stand, assert_calm = watched(panel)
    stand.do("play hanoi 2").press("left right left right right right", 1000).wait(1000)
    stand.press("help help").wait(25_000)
    assert stand["mode"] == "won"
    assert_calm()
