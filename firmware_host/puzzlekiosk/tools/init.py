"""Commented settings for one of the builds in wiring.md, and for its power supply."""

from dataclasses import dataclass, replace
from importlib import resources
from pathlib import Path
from string import Template

import tomlkit

from puzzlekiosk.errors import InputError
from puzzlekiosk.runtime.settings import Settings, read_settings, replace_settings
from puzzlekiosk.runtime.settings.model import REFERENCE_MILLIAMPS, VERSION
from puzzlekiosk.runtime.settings.sections import DisplaySection
from puzzlekiosk.tools.install.privacy import give_to_service
from puzzlekiosk.tools.install.service import installed_settings
from puzzlekiosk_hw.drivers.hub75 import Hub75, snake
from puzzlekiosk_hw.probes.header import pin_line
from puzzlekiosk_hw.probes.machine import THIS_MACHINE
from puzzlekiosk_hw.pure.panels import Panel

SUPPLY_SHARE = 0.8
REFERENCE_LAMPS = {"up": 12, "left": 13, "down": 19, "right": 20, "home": 23, "help": 24}
REFERENCE_BUZZER_PIN = 25

_PANEL_KEYS = ("x", "y", "width", "height", "first", "direction", "serpentine")


@dataclass(frozen=True)
class Build:
    size: tuple[int, int]
    fused_milliamps: int  # the most that the fuses and wires of wiring.md are sized for
    lamps_and_buzzer: bool = False
    led_type: str = "ws2812"


BUILDS = {
    "reference": Build((32, 32), REFERENCE_MILLIAMPS, lamps_and_buzzer=True),
    "classroom": Build((16, 16), 2400),
    "hub75": Build((64, 64), REFERENCE_MILLIAMPS, led_type="hub75"),
    "tv": Build((32, 32), 0),
}


def settings_text(
    build_name: str,
    supply_amps: float,
    driver_name: str,
    address: str | None,
    size: tuple[int, int] | None = None,
    **keys: object,
) -> str:
    """`address` and `keys` are settings of the driver. A driver with no LEDs ignores `supply_amps`."""
    build = BUILDS[build_name]
    width, height = size or build.size
    is_hub75 = build.led_type == "hub75"
    panels = snake(width, height) if is_hub75 else _neopixel_panels(width, height)
    keys |= {"driver": driver_name, "width": width, "height": height, "led_type": build.led_type}
    keys["panels"] = listed = [{key: getattr(panel, key) for key in _PANEL_KEYS} for panel in panels]
    draft = Settings().model_copy(update={"display": DisplaySection.model_validate(keys)})
    driver, load = draft.driver(), draft.load()
    on_pins = bool(load) and not driver.controller and not is_hub75
    values = {
        "driver": driver.name,
        "driver_lines": driver.init_lines(tomlkit.string(address or "").as_string()),
        "buttons": "\n".join(
            pin_line(name, pin) if on_pins else f'{name} = "none"'
            for name, pin in Settings().buttons.pins().items()
        ),
    }
    if load:
        unfitted = "" if on_pins and build.lamps_and_buzzer else "# "
        lamps = "\n".join(unfitted + pin_line(name, pin) for name, pin in REFERENCE_LAMPS.items())
        devices = _filled(
            "leds.toml",
            **values,
            # A HUB75 panel lights only two rows at a time, and has too few shades for a dim picture.
            brightness=50 if is_hub75 else 25,
            supply_amps=f"{supply_amps:g}",
            fused_milliamps=build.fused_milliamps,
            max_milliamps=_current_limit(build_name, supply_amps, load.dark_milliamps(width * height)),
            color_order="RGB" if is_hub75 else "GRB",
            led_type=build.led_type,
            panels=tomlkit.dumps({"display": {"panels": listed}}).strip(),
            lamps="" if is_hub75 else lamps,
            buzzer=unfitted + pin_line("pin", REFERENCE_BUZZER_PIN),
        )
    else:
        devices = _filled("tv.toml", **values)
    usb = "true" if is_hub75 or not load else "false"
    text = _filled(
        "settings.toml",
        build=build_name,
        version=VERSION,
        width=width,
        height=height,
        devices=devices,
        usb=usb,
    )
    read_settings(text, "the new settings")
    return text


def refuse_an_older_pi(driver_name: str) -> None:
    """HUB75 needs a Pi 5. Settings that cannot work must not be written, as install-pi.sh would keep them."""
    if driver_name == Hub75.name:
        driver = Settings.model_validate({"display": {"driver": driver_name}}).driver(THIS_MACHINE.board())
        for finding in driver.check_board():
            raise InputError(f"{finding.message} {finding.cure}")


def write_settings(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    replace_settings(path, text)
    if (installed := installed_settings(THIS_MACHINE)) and THIS_MACHINE.path(installed) == path.absolute():
        give_to_service(THIS_MACHINE, installed)


def _current_limit(build_name: str, supply_amps: float, dark_milliamps: int) -> int:
    fused_milliamps = BUILDS[build_name].fused_milliamps
    max_milliamps = min(int(supply_amps * 1000 * SUPPLY_SHARE), fused_milliamps)
    if fused_milliamps < 1.5 * dark_milliamps:
        raise InputError(
            f"so many LEDs draw {dark_milliamps} mA even when dark, and the {build_name} build's fuses "
            f"and wires are sized for {fused_milliamps} mA; choose a smaller --size, or --build hub75"
        )
    if max_milliamps < 1.5 * dark_milliamps:
        raise InputError(
            f"a {supply_amps:g} A supply is too weak for the {build_name} build, whose LEDs draw "
            f"{dark_milliamps} mA even when dark; wiring.md gives its supply"
        )
    return max_milliamps


def _filled(name: str, /, **values: object) -> str:
    template = resources.files("puzzlekiosk.tools") / "templates" / name
    return Template(template.read_text(encoding="utf-8")).substitute(values)


def _neopixel_panels(width: int, height: int) -> list[Panel]:
    """Guesses the panels that shops sell: 16x16, or else 32x8 in columns. `setup` corrects the guess."""
    for usual in (Panel(), Panel(width=32, height=8, direction="columns")):
        if width % usual.width == height % usual.height == 0:
            ys, xs = range(0, height, usual.height), range(0, width, usual.width)
            return [replace(usual, x=x, y=y) for y in ys for x in xs]
    return [Panel(width=width, height=height)]
