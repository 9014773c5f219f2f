"""A museum's own pictures, colours and levels."""

from itertools import combinations

import numpy as np
import pytest
from PIL import Image

from puzzlekiosk.art.pictures import BUILT_IN, Photo
from puzzlekiosk.errors import InputError
from puzzlekiosk.puzzles.scene import Size
from puzzlekiosk.puzzles.slide.layout import layout
from puzzlekiosk.puzzles.slide.rules import Shape, gap_last
from puzzlekiosk.puzzles.slide.tiles import pictured_faces, whole_picture
from puzzlekiosk.runtime.settings import load_settings, pictures
from support.commands import invoke
from support.kiosk import PANELS, Stand
from support.live import needs_linux
from support.pictures import png_that_claims

RED, GREEN, BLUE, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)
QUARTERS = Image.fromarray(np.array([[RED, GREEN], [BLUE, WHITE]], np.uint8))


def settings_of(folder, text):
    (folder / "kiosk.toml").write_text(text, encoding="utf-8")
    return load_settings(folder / "kiosk.toml")


def stand_of(folder, text):
    options = settings_of(folder, text).kiosk_options()
    return Stand((options.width, options.height), theme=options.theme, levels=options.levels)


def shown(folder, name):
    [picture] = settings_of(folder, f'[theme]\npictures = ["{name}"]').kiosk_options().theme.pictures
    return picture.render(8).astype(int)


def quarters(width, height):
    return QUARTERS.resize((width, height), Image.Resampling.NEAREST)


def turned(path):
    exif = Image.Exif()
    exif[0x0112] = 6  # to be turned a quarter clockwise
    quarters(400, 300).rotate(90, expand=True).save(path, exif=exif)


SAVED = {
    "phone.jpg": lambda path: quarters(4032, 3024).save(path),
    "TURNED.JPEG": turned,
    "print.jpg": lambda path: quarters(300, 300).convert("CMYK").save(path),
    "progressive.jpg": lambda path: quarters(300, 300).save(path, progressive=True),
    "tiny.png": QUARTERS.save,
    "banner 标志.png": lambda path: quarters(2000, 100).save(path),
    "poster.png": lambda path: quarters(2500, 2100).save(path),
    "palette.png": lambda path: quarters(64, 64).quantize(4).save(path),
    "opaque.png": lambda path: quarters(64, 64).convert("RGBA").save(path),
    "really-a-png.jpg": lambda path: quarters(64, 64).save(path, "PNG"),
}


@pytest.mark.parametrize("name", SAVED)
def test_a_picture_looks_the_same_however_it_was_saved(tmp_path, name):
    SAVED[name](tmp_path / name)
    assert np.abs(shown(tmp_path, name)[1::5, 1::5] - np.asarray(QUARTERS)).max() < 12


def test_sixteen_bits_of_grey_are_not_clipped(tmp_path):
    Image.fromarray(np.full((9, 9), 128 * 257, np.uint16)).save(tmp_path / "grey.png")
    assert np.abs(shown(tmp_path, "grey.png") - 128).max() <= 1


@pytest.mark.parametrize("ink", [(0, 0, 0), WHITE, (0, 0, 128), RED])
def test_a_transparent_logo_is_shown_whole_and_stands_out(tmp_path, ink):
    logo = Image.new("RGBA", (900, 900))
    logo.paste((*ink, 255), (100, 400, 500, 600))
    logo.save(tmp_path / "logo.png")
    frame = shown(tmp_path, "logo.png")
    assert np.abs(frame[3:5] - ink).max() <= 1
    assert np.abs(frame[0, 0] - ink).max() > 150


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("missing.png", "No such file|cannot find"),
        ("castle", "the built-in ones are house, fish"),
        ("photo.heic", "not a PNG or a JPEG"),
        ("cut.png", "damaged"),
        ("wide.png", "limit is 120 million pixels"),
        ("poster.png", "limit is 50 million pixels"),
        ("progressive.jpg", "limit is 33 million pixels"),
        pytest.param("thread.png", "needs too much memory; save", marks=needs_linux),
        ("moving.gif", "not a PNG or a JPEG"),
        ("heavy.png", "limit is 50 MiB"),
    ],
)
def test_a_bad_picture_is_refused_by_name(tmp_path, name, cause):
    (tmp_path / "photo.heic").write_bytes(b"\0\0\0\x18ftypheic")
    Image.effect_noise((99, 99), 50).save(tmp_path / "cut.png")
    (tmp_path / "cut.png").write_bytes((tmp_path / "cut.png").read_bytes()[:2000])
    png_that_claims(tmp_path / "wide.png", 11_000, 11_000, "1")
    png_that_claims(tmp_path / "poster.png", 10_000, 10_000)
    png_that_claims(tmp_path / "thread.png", 1, 40_000_000)
    QUARTERS.save(tmp_path / "moving.gif")
    Image.new("RGB", (17, 19)).save(jpeg := tmp_path / "progressive.jpg", progressive=True, subsampling=0)
    jpeg.write_bytes(jpeg.read_bytes().replace(b"\x08\0\x13\0\x11", b"\x08" + 2 * (6000).to_bytes(2)))
    with (tmp_path / "heavy.png").open("wb") as file:
        file.truncate(pictures.MAX_BYTES + 1)
    with pytest.raises(InputError, match=f"kiosk.toml: theme.pictures: .*{name}.*({cause})"):
        shown(tmp_path, name)


def test_a_small_logo_on_a_large_sheet_keeps_its_detail(tmp_path):
    sheet = Image.new("RGBA", (3000, 1500))
    sheet.paste(quarters(16, 16), (2040, 1016))  # across the corners of four pieces
    sheet.save(tmp_path / "logo.png")
    assert np.abs(shown(tmp_path, "logo.png")[1::5, 1::5] - np.asarray(QUARTERS)).max() < 12


def test_a_picture_that_takes_too_long_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(pictures, "MOST_S_IN_ALL", 0)
    QUARTERS.save(tmp_path / "logo.png")
    with pytest.raises(InputError, match="takes too long"):
        shown(tmp_path, "logo.png")


def test_every_board_uses_the_museums_pictures_and_each_level_the_next(tmp_path):
    Image.new("RGB", (9, 9), (200, 0, 0)).save(tmp_path / "red.png")
    stand = stand_of(tmp_path, '[theme]\npictures = ["red.png", "Fish"]')

    def is_red(least=450):
        frame = stand.wait(3000).picture.frame.astype(int)
        return (frame[..., 0] > 2 * frame[..., 2]).sum() > least

    assert all(stand.do(line) and is_red() for line in ("play slide 4x4", "show slide 3x3"))
    stand.do("explain slide")
    assert is_red(200)  # Its board leaves room for the tree.
    stand.press("home")
    assert is_red(80)  # the icons
    stand.press("home down")
    assert is_red()
    stand.press("help help").wait(6000).press("down")
    assert not is_red()


@pytest.mark.parametrize("none", ['"none"', '["None"]', "false"])
def test_with_no_pictures_the_first_level_and_the_menu_have_numbers(tmp_path, none):
    def pictures_in(stand):
        """The menu, and the first level's board beside the same board with no level, which has numbers."""
        menu, level = (
            stand.press("home").wait(1000).picture.frame,
            stand.press("down").wait(4000).picture.frame,
        )
        board = " ".join(map(str, stand["position"]))
        return menu, not np.array_equal(level, stand.do(f"play slide {board}").wait(4000).picture.frame)

    usual_menu, is_usually_pictured = pictures_in(Stand())
    menu, is_pictured = pictures_in(stand_of(tmp_path, f"[theme]\npictures = {none}"))
    assert (is_usually_pictured, is_pictured) == (True, False)
    assert not np.array_equal(menu, usual_menu)


def faces_of(picture, panel, side):
    plan = layout(Size(*panel), Shape(side, side), pictured=True)
    return plan, pictured_faces(
        picture, plan.tile, plan.pitch.width, Shape(side, side), gap_last(Shape(side, side))
    )


@pytest.mark.parametrize("panel", PANELS, ids=str)
@pytest.mark.parametrize("side", [3, 4])
@pytest.mark.parametrize("grey", [0, 128, 255])
def test_the_tiles_of_a_blank_picture_differ_from_one_another_and_from_the_gap(panel, side, grey):
    _, faces = faces_of(Photo(np.full((256, 256, 3), grey, np.uint8)), panel, side)
    for one, other in combinations([*faces.values(), faces[1] * 0], 2):
        assert np.abs(one.astype(int) - other).max() >= 60


def test_a_mark_leaves_most_of_its_tile_as_it_was_and_no_dark_patch_passes_for_the_gap():
    _, faces = faces_of(Photo(np.full((256, 256, 3), (200, 0, 0), np.uint8)), (32, 32), 3)
    assert min((face == (200, 0, 0)).all(axis=2).mean() for face in faces.values()) > 0.8
    _, faces = faces_of(Photo(np.tril(np.full((3, 256, 256), 255, np.uint8)).transpose(1, 2, 0)), (32, 32), 3)
    assert faces[2].min() >= 60


@pytest.mark.parametrize(
    ("panel", "side"), [((32, 32), 3), ((32, 32), 4), ((64, 64), 4), ((16, 16), 3)], ids=str
)
@pytest.mark.parametrize("name", BUILT_IN)
def test_the_built_in_pictures_need_no_marks(name, panel, side):
    plan, faces = faces_of(BUILT_IN[name], panel, side)
    whole = whole_picture(BUILT_IN[name], Size(*plan.board[2:]))
    for cell, tile in enumerate(gap_last(Shape(side, side))[:-1]):
        x, y = np.subtract(plan.corner(cell), plan.board[:2])
        assert (faces[tile] == whole[y : y + plan.tile.height, x : x + plan.tile.width]).all(), tile


def test_discs_take_the_museums_colours_in_turn(tmp_path):
    frame = stand_of(tmp_path, '[theme]\ndisc_colors = ["#FFD600", "f0f"]').do("play hanoi 3").picture.frame
    assert [tuple(frame[row, 4]) for row in (20, 24, 28)] == [(255, 214, 0), (255, 0, 255), (255, 214, 0)]


def test_levels_are_dealt_as_the_settings_list_them(tmp_path):
    stand = stand_of(
        tmp_path, '[kiosk]\n[levels]\nhanoi = [3, "4 scattered", 12, 6]\n"8" = [1, 31]\n15 = "40, scattered"'
    )

    def climb(button, levels):
        seen = []
        stand.do("delay 0").press(f"home {button}")
        for _ in range(levels):
            seen.append(stand.status)
            stand.press("help help").wait(3000).press(button)
        return seen

    towers = [status["position"] for status in climb("left", 4)]
    assert [sum(map(len, pegs)) for pegs in towers] == [3, 4, 6, 6]
    assert [sum(map(bool, pegs)) > 1 for pegs in towers] == [False, True, False, False]
    assert [status["best"] for status in climb("down", 2)] == [1, 31]
    assert climb("right", 1)[0]["best"] == 40


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[levels]\nhanoi = [0]", "levels.hanoi: found [0]; allowed: numbers of discs up to 12"),
        ("[levels]\nhanoi = [2.5]", "numbers of discs"),
        ('[levels]\nhanoi = ["1 scattered"]', "numbers of discs"),
        ("[levels]\nhanoi = [11]", "a 32x32 panel has room for none"),
        ('[levels]\n"8" = [32]', "distances from 1 to 31"),
        ('[levels]\n"15" = [41]', "distances from 1 to 40"),
        ("[levels]\nhanio = [3]", "the nearest is levels.hanoi"),
        (f"[levels]\nhanoi = {[3] * 51}", "at most 50"),
        ('[theme]\ndisc_colors = ["red"]', 'such as ["#ffd600"'),
        ('[theme]\ndisc_colors = ["#101010"]', "too dark"),
        ("[theme]\npictures = [3]", "names of files"),
    ],
)
def test_a_bad_value_says_what_is_allowed(tmp_path, text, cause):
    (tmp_path / "kiosk.toml").write_text(text)
    result = invoke("replay", "-", "--config", tmp_path / "kiosk.toml", stdin="")
    assert (result.exit_code, cause in result.stderr) == (2, True), result.stderr
