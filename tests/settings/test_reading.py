import re
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzlekiosk import InputError
from puzzlekiosk.kiosk.options import Options
from puzzlekiosk.runtime.settings import Settings, change_settings, load_settings, read_settings
from puzzlekiosk.runtime.settings.reader import known_keys
from puzzlekiosk_hw.pure.panels import PanelMap

CLEAN = """\
# 展厅
[display]
width = 16
height = 16
brightness = 30
max_milliamps = 2000
color_order = "RGB"
driver = "neopixel"
pin = 21

[[display.panels]]
first = "bottom-right"
serpentine = false

[serial]
port = "COM3"

[kiosk]
games = ["hanoi", "8"]
"""


def refusal(text):
    with pytest.raises(InputError) as caught:
        read_settings(text, "kiosk.toml")
    assert all(line.startswith("kiosk.toml: ") for line in str(caught.value).split("\n"))
    return str(caught.value)


def test_the_defaults_are_the_reference_builds():
    settings = load_settings(None)
    assert settings == read_settings("", "empty")
    assert settings.kiosk_options() == Options(panels=PanelMap(32, 32).panels)
    assert settings.current_limit() == 5000
    assert settings.buttons.pins() == {
        "up": 5,
        "left": 6,
        "down": 16,
        "right": 26,
        "home": 17,
        "help": 27,
        "staff": 22,
    }
    assert (settings.display.pin, settings.lamps.pins(), settings.sound.pin) == (18, {}, None)


def test_the_kiosk_gets_what_was_set():
    text = CLEAN + 'arrows_move = "gap"\ndelay_ms = 250\n[sound]\nenabled = false\nvolume = 10'
    options = read_settings(text, "").kiosk_options(allow_quit=True)
    assert (options.width, options.arrows_move, options.sound, options.allow_quit) == (16, "gap", False, True)
    assert options.max_brightness_percent == 30
    assert vars(options.preferences) == {
        "brightness_percent": 30, "volume_percent": 10, "delay_ms": 250, "games": ("hanoi", "8"),
    }  # fmt: skip


def test_only_real_leds_insist_on_a_current_limit():
    settings = read_settings("[display]\nwidth = 128\nheight = 128", "")
    assert settings.pipeline().wire_format.panel_map.led_count == 128 * 128
    with pytest.raises(InputError, match=r"kiosk\.toml: display\.max_milliamps is missing"):
        settings.insist_on_current_limit("kiosk.toml")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gbk"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_files_as_editors_save_them(tmp_path, encoding, line_end):
    path = tmp_path / "kiosk.toml"
    path.write_bytes(CLEAN.rstrip().replace("\n", line_end).encode(encoding))
    assert load_settings(path) == read_settings(CLEAN, "")


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        *(
            ("21", pin)
            for pin in ('"GPIO21"', '"gpio 21"', '"BCM21"', '"Board40"', '"J8:40"', '"WPI29"', "D21")
        ),
        ('"RGB"', '"rgb"'),
        ('"RGB"', '"ＲＧＢ"'),
        ("# 展厅", "```toml"),
        ('"neopixel"', "NeoPixel  # unquoted"),
        ('"bottom-right"', "“Bottom Right”"),
        ("false", "False"),
        ("false", '"NO"'),
        ("30", '"30"'),
        ("30", "30%"),
        ("30", "030"),
        ("2000", "2000 mA"),
        ("width = 16", "width　＝　１６"),
        ("[display]", "【display】"),
        ('"COM3"', "COM3"),
        ('["hanoi", "8"]', '[8, "Hanoi"]'),
        ('["hanoi", "8"]', "hanoi, 8"),
    ],
)
def test_values_as_people_type_them(clean, typed):
    assert read_settings(CLEAN.replace(clean, typed), "") == read_settings(CLEAN, "")


def test_text_keeps_its_letter_case_and_characters():
    settings = read_settings('[serial]\nport = "/dev/Ａb"\necho = Yes\n[page]\ntoken = "Abcdef-Ghijkl"', "")
    assert (settings.serial.port, settings.page.token) == ("/dev/Ａb", "Abcdef-Ghijkl")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "[display]\nbrightness = 255",
            "display.brightness: found 255; allowed: a whole number from 1 to 100",
        ),
        ("[display]\nbrightness = true", "found true"),
        ("[kiosk]\ndelay_ms = 1.000", "found 1.0"),
        ("[display]\nmax_milliamps = 5,000", 'found "5,000"'),
        ("[display]\nmax_milliamps = 5 A", 'found "5 A"'),
        ("[display]\nmax_milliamps = 5", "1024 LEDs draw 1024 mA when dark"),
        ("[display]\nwidth = 129", "from 8 to 128"),
        ('[display]\ndriver = "wled"', 'found "wled"; allowed: one of "neopixel", "spi", "ddp", "adalight"'),
        ('[display]\ncolor_order = "RGG"', 'such as "GRB"'),
        ('[display]\ndriver = "ddp"', "display.host is missing"),
        ('[display]\ndriver = "adalight"', "display.device is missing"),
        ("[buttons]\nup = 29", 'for header pin 29, write "BOARD29"'),
        ('[buttons]\nup = "BOARD6"', "header pin 6 is GND"),
        ("[lamps]\nup = 5", "buttons.up and lamps.up both use GPIO5 (header pin 29)"),
        ('[display]\ndriver = "spi"\n[sound]\npin = 8', '"spi" and sound.pin both use GPIO8'),
        ('[serial]\nport = "/dev/serial0"\n[lamps]\nup = 14', "serial.port and lamps.up both use GPIO14"),
        ("[display]\nwidht = 8", "display.widht is not a known key; the nearest is display.width"),
        ('[display]\ncolour_order = "RGB"', "the nearest is display.color_order"),
        ("[Display]", "the nearest is display"),
        ("[sound]\nbrightness = 3", "the nearest is display.brightness"),
        ("[[display.panels]]\n[[display.panels]]\nx = -1", "display.panels.x (panel 2): found -1"),
        ("[[display.panels]]\n[[display.panels]]", "panel 2 overlaps panel 1"),
        ("[[display.panels]]", "hole at x = 16, y = 0"),
        ("[display.panels]\nx = 0", "in double brackets"),
        ("[kiosk]\ngames = []", '"8", "15", and boards from "2x2" to "10x10"'),
        ("[kiosk]\ngames = [24]", "found [24]"),
        ('[page]\ntoken = "short"', "12 to 128"),
        ("[display]\nwidth = 8\nwidth = 9", "line 3"),
        ("[display]\nwidth: 8", "line 2: cannot read 'width: 8'"),
        ('[serial]\nport = "\\\\.\\COM10"', "single quotes"),
        ("version = 2\n[lasers]", "upgrade puzzlekiosk"),
        pytest.param("#" * 1001, "line 1 is longer than 1000", id="long line"),
        pytest.param("#\n" * 40_000, "at most 64 KiB", id="long file"),
        pytest.param("a = " + "[\n" * 5000, "nested too deeply", id="deep brackets"),
    ],
)
def test_an_error_names_the_key_what_was_found_and_what_is_allowed(text, message):
    assert message in refusal(text)


def test_deeply_dotted_keys_are_refused_without_a_crash():
    assert refusal("display.fps = " + ("{a" + ".a" * 450 + " = [\n") * 4 + "]}" * 4)


def test_several_mistakes_are_reported_together():
    assert len(refusal("[display]\nfps = 0\npin = 99\n[sound]\nvolume = -1").splitlines()) == 3


@pytest.mark.parametrize(
    "text",
    [
        '[page]\ntoken = "my secret word"',
        '[page]\ntoken = "secret-words-1',
        '[page]\ntokn: "secret-words-1"',
        '[page]\ntoken =\n"secret-words-1"',
        '[page]\ntoken = "x"\ntoken = "secret-words-1"',
        '[[page]]\ntoken = "secret-words-1"',
        'page.token = "secret-words-1',
        'page = { token = "secret-words-1"',
        '[hours.exceptions]\n# [page]\ntoken = "secret-words-1"',
        '[kiosk.name]\ntoken = "secret-words-1"',
    ],
)
def test_a_token_is_never_repeated_in_an_error(text):
    assert "secret" not in refusal(text)


@pytest.mark.parametrize(
    "name", ["Salle\xa02", "Salle\u202f2", "展厅\u3000二", "تالار\u200cها", "👩\u200d🔬 lab", "🩷"]
)
def test_a_name_may_have_any_space_or_script(name):
    settings = read_settings(f'[kiosk]\nname = "{name}\xa0"\n[theme]\npictures = ["{name}.png"]', "")
    assert (settings.kiosk.name, settings.theme.pictures) == (name, (f"{name}.png",))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[kiosk]\nname = "a\\nb"', "no line break or control character, and it has U+000A"),
        ('[kiosk]\nname = "a\u202eb"', "U+202E right-to-left override"),
        (f'[kiosk]\nname = "{"a" * 101}"', "up to 100 characters"),
        ('[theme]\npictures = ["art\\new.png"]', "backslash in single quotes"),
        ('[display]\nhost = "wled\u200b.local"', "with no U+200B zero width space"),
        ('[serial]\nport = "/dev/tty\\tACM0"', "U+0009"),
        (f'[serial]\nport = "{"a" * 501}"', "up to 500 characters"),
        ('[page]\ntoken = "choose-your\xadown-words"', "with no U+00AD soft hyphen"),
    ],
)
def test_refused_text_is_told_its_true_cause(text, cause):
    assert cause in refusal(text)


VALUES = st.text(max_size=12) | st.sampled_from(
    ["0", "-1", "1e999", "nan", "true", '""', '"none"', "[]", "[[1]]", "{}", "{a = 1}", "[{}]", "10:00:00",
     "2027-01-01", "0x" + "f" * 900, "16", '"BOARD99"']
)  # fmt: skip


@given(st.dictionaries(st.sampled_from(known_keys()), VALUES, max_size=3))
def test_any_value_for_any_key_loads_or_is_refused(values):
    with suppress(InputError):
        settings = read_settings("\n".join(f"{key} = {value}" for key, value in values.items()), "")
        assert settings.kiosk_options().width == settings.panel_map().width


def test_the_manual_has_every_key():
    manual = (Path(__file__).parents[2] / "docs" / "settings.md").read_text(encoding="utf-8")
    words = set(re.findall(r"[\w-]+", " ".join(re.findall(r"`[^`\n]+`", manual))))
    names = {re.sub("[0-9]+x[0-9]+", "2x3", key.rpartition(".")[2]) for key in known_keys()}
    assert names <= words


def test_changes_keep_comments_and_other_keys(tmp_path):
    path = tmp_path / "kiosk.toml"
    path.write_bytes(CLEAN.replace('"RGB"', "rgb  # guessed").encode("utf-16"))
    panels = [{"x": x, "width": 8} for x in (8, 0)]
    settings = change_settings(path, {"display": {"color_order": "BGR", "panels": panels}})
    assert settings == load_settings(path)
    assert (settings.display.color_order, settings.display.pin, settings.serial.port) == ("BGR", 21, "COM3")
    assert [panel.x for panel in settings.display.panels] == [8, 0]
    assert all(comment in path.read_text(encoding="utf-8") for comment in ("# 展厅", "# guessed"))


def test_each_change_keeps_what_the_file_held(tmp_path):
    (path := tmp_path / "kiosk.toml").write_text(CLEAN, encoding="utf-8")
    for fps in (11, 12):
        change_settings(path, {"display": {"fps": fps}})
    assert (tmp_path / "kiosk.toml.old-1").read_text(encoding="utf-8") == CLEAN
    assert load_settings(tmp_path / "kiosk.toml.old").display.fps == 11


def test_a_change_can_start_a_file(tmp_path):
    assert change_settings(tmp_path / "new.toml", {"display": {"fps": 30}}) == Settings()


@pytest.mark.parametrize(("text", "fps"), [(CLEAN, 0), ("version = 2", 30)])
def test_a_bad_change_or_a_newer_file_is_left_alone(tmp_path, text, fps):
    path = tmp_path / "kiosk.toml"
    path.write_text(text, encoding="utf-8")
    with pytest.raises(InputError):
        change_settings(path, {"display": {"fps": fps}})
    assert path.read_text(encoding="utf-8") == text
