import re
import subprocess
import sys
from pathlib import Path

import pytest

from puzzlekiosk.runtime.settings import Settings, change_settings, load_settings, read_settings
from support.commands import invoke


def init(*options):
    result = invoke("init", "-", *options)
    assert result.exit_code == 0, result.output
    return read_settings(result.stdout, "printed")


def test_the_reference_build_is_the_defaults_with_lamps_and_a_buzzer():
    settings = init("--supply-amps", 10)
    assert settings.display.max_milliamps == 5000
    assert settings.panel_map().panels == Settings().panel_map().panels
    assert (settings.buttons, settings.kiosk) == (Settings().buttons, Settings().kiosk)
    assert settings.lamps.pins() == {"up": 12, "left": 13, "down": 19, "right": 20, "home": 23, "help": 24}
    assert settings.sound.pin == 25


@pytest.mark.parametrize(
    ("build", "amps", "milliamps"),
    [("reference", "4", 3200), ("reference", "60 A", 5000), ("Classroom", "2,5", 2000),
     ("classroom", "2000mA", 1600), ("classroom", "１０", 2400)],
)  # fmt: skip
def test_the_limit_is_within_both_the_supply_and_the_fuses(build, amps, milliamps):
    assert init("--build", build, "--supply-amps", amps).display.max_milliamps == milliamps


def test_a_wled_build_uses_no_pins():
    settings = init(
        "--build", "classroom", "--supply-amps", 3, "--driver", "adalight", "--device", r"\\.\COM10"
    )
    assert (settings.display.width, settings.display.device, settings.pins()) == (16, r"\\.\COM10", {})


@pytest.mark.parametrize(
    ("options", "size", "panel", "driver"),
    [
        ("--build hub75", (64, 64), (64, 64), "hub75"),
        ("--driver hub75 --size 64×32 --bonnet Triple", (64, 32), (64, 32), "hub75"),
        ("--build hub75 --size 128X96 --driver ddp --host wled", (128, 96), (64, 32), "ddp"),
        ("--size 48x16", (48, 16), (16, 16), "neopixel"),
        ("--build classroom --size 32x8", (32, 8), (32, 8), "neopixel"),
        ("--build classroom --size 20x10", (20, 10), (20, 10), "neopixel"),
        ("--build tv --size 64x64", (64, 64), (64, 64), "screen"),
    ],
)
def test_a_size_is_made_of_the_panels_that_shops_sell(options, size, panel, driver):
    settings = init("--supply-amps", 10, *options.split())
    assert (settings.panel, settings.display.driver) == (size, driver)
    assert {(each.width, each.height) for each in settings.panel_map().panels} == {panel}
    assert settings.display.led_type == ("hub75" if "hub75" in options else "ws2812")
    assert settings.display.bonnet == ("triple" if "Triple" in options else "plain")


def test_every_commented_line_works_once_its_mark_is_removed():
    text = invoke("init", "-", "--build", "classroom", "--supply-amps", 3).stdout
    settings = read_settings(re.sub(r'(?m)^# (?=(\w+|".*") = )', "", text), "edited")
    assert (len(settings.lamps.pins()), settings.serial.port) == (6, "/dev/ttyACM0")
    assert settings.hours.exceptions


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ((), "never guessed"),
        (("--supply-amps", "5000"), "up to 100"),
        (("--supply-amps", "nan"), "up to 100"),
        (("--supply-amps", "1"), "too weak"),
        (("--supply-amps", "10", "--driver", "ddp"), "--host"),
        (("--supply-amps", "10", "--size", "64"), "from 8 to 128"),
        (("--supply-amps", "10", "--size", "129x8"), "from 8 to 128"),
        (("--supply-amps", "60", "--size", "64x64"), "fuses and wires"),
        (("--supply-amps", "10", "--size", "32x32", "--build", "hub75"), "do not make 32x32"),
        (("--supply-amps", "10", "--bonnet", "triple"), "--build hub75"),
        (("--supply-amps", "10", "--build", "hub75", "--driver", "spi"), "cannot use"),
        (("--supply-amps", "10", "--build", "classroom", "--driver", "hub75"), "cannot use"),
        (("--supply-amps", "10", "--host", "wled"), "--driver ddp"),
        (("--supply-amps", "10", "--driver", "ddp", "--host", 'a"\nb'), "display.host"),
    ],
)
def test_bad_options_write_nothing(tmp_path, options, cause):
    result = invoke("init", tmp_path / "kiosk.toml", *options)
    assert (result.exit_code, list(tmp_path.iterdir())) == (2, [])
    assert cause in result.stderr


@pytest.mark.parametrize("side", [32, 16, 8])
def test_the_guided_set_up_keeps_every_comment(tmp_path, side):
    path = tmp_path / "kiosk.toml"
    invoke("init", path, "--supply-amps", 10)
    comments = re.findall("#.*", path.read_text(encoding="utf-8"))
    corners = [(x, y) for x in range(0, 32, side) for y in range(0, 32, side)]
    panels = [{"x": x, "y": y, "width": side, "height": side} for x, y in corners]
    settings = change_settings(path, {"display": {"color_order": "RGB", "panels": panels}})
    assert [(panel.x, panel.y) for panel in settings.display.panels] == corners
    assert re.findall("#.*", path.read_text(encoding="utf-8")) == comments


def test_existing_settings_are_never_lost(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("kiosk.toml").write_text("# mine")
    assert invoke("init", "--supply-amps", 10).exit_code == 2
    assert invoke("init", "--supply-amps", 10, "--force").exit_code == 0
    assert Path("kiosk.toml.old").read_text() == "# mine"
    assert load_settings(Path("kiosk.toml")).display.max_milliamps == 5000
    assert invoke("init", "--build", "tv", "--force").exit_code == 0
    assert Path("kiosk.toml.old-1").read_text() == "# mine"
    assert load_settings(Path("kiosk.toml.old")).display.max_milliamps == 5000


def test_the_list_of_commands_does_not_load_the_drivers():
    code = "from puzzlekiosk.cli.main import *; puzzlekiosk(['-h'], standalone_mode=0); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert ("puzzlekiosk.cli.init" in loaded, "puzzlekiosk_hw.drivers" in loaded) == (True, False)


def test_wleds_limiter_is_not_said_to_protect_hub75_panels():
    result = invoke(
        "init", "-", "--build", "hub75", "--supply-amps", "8", "--driver", "ddp", "--host", "wled"
    )
    assert "does not cover HUB75" in result.stdout
